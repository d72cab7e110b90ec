"""What a roll's or an attack's offers depend on is kept in fields. It used to be read from the story."""

from bot.store.shapes.migration import Json, Migration, Table

_SPEECHES = ("Inspiring Rhetoric", "Scathing Tirade")
_EXTRAS = {"Fire Discipline": "fire-discipline", "Spoof Missiles": "spoof", "Scan": "scan", "Slice Systems": "slice"}


def _events(record: Json, *types: str) -> list[Json]:
    return [event for beat in record.get("story", []) for event in beat["events"] if event["type"] in types]


def _dice(record: Json) -> Json:
    thrown = next(iter(_events(record, "ffg.pool-rolled")), None)
    return {"thrown": thrown, "changes": len(_events(record, "ffg.rerolled"))}


def _attack(attack: Json, table: Table) -> Json:
    if table.rules.startswith("ffg"):
        return attack | _dice(attack)
    return attack | {"led": next(iter(_events(attack, "d6.fire-combined")), None)}


def _roll(roll: Json, table: Table) -> Json:
    if not table.rules.startswith("ffg"):
        return roll
    crew_action = next(iter(_events(roll, "craft-acted")), {"name": ""})
    extras = "" if crew_action.get("result") == "fails" else _EXTRAS.get(crew_action["name"], "")
    return roll | _dice(roll) | _speech(roll) | {"extras": extras, "force": _force(roll)}


def _speech(roll: Json) -> Json:
    speech = next((event["name"] for event in _events(roll, "ffg.talent-acted") if event["name"] in _SPEECHES), "")
    picked = next((event for event in _events(roll, "bought") if speech and event["name"] == speech), None)
    if picked is None:
        return {"speech": speech, "listeners": None}
    subjects = {beat["subject"]["name"]: beat["subject"]["id"] for beat in roll["story"] if beat["subject"]}
    return {"speech": speech, "listeners": [subjects[name] for name in picked.get("targets", []) if name in subjects]}


def _force(roll: Json) -> Json | None:
    used = next(iter(_events(roll, "ffg.force-used")), None)
    if used is None:
        return None
    so_far, paid_for, finished = {}, 0, False
    for event in _events(roll, "ffg.pips-taken", "ffg.force-spent"):
        so_far = event.get("so_far", {})
        if event["type"] == "ffg.pips-taken":
            paid_for += event["count"]
        else:
            paid_for, finished = max(paid_for - event["points"], 0), event.get("finishes", False)
    return {"used": used, "so_far": so_far, "paid_for": paid_for, "finished": finished}


MIGRATION = Migration(attack=_attack, roll=_roll)
