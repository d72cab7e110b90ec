"""Everybody in an encounter has a place on a line. Each used to remember the range of their attacks, target by target.

One line cannot hold every set of ranges, so the latest are kept first. Whoever had none stays where their side begins.
"""

from bot.store.shapes.migration import Json, Migration, Table, without

_FFG_ON_FOOT = {"medium": 1, "long": 3, "extreme": 5}
_FFG_CRAFT = {"short": 2, "medium": 4, "long": 6, "extreme": 8}
_D6_ON_FOOT = {"point-blank": 2, "too close": 2, "short": 5, "medium": 20, "long": 50}
_D6_VEHICLES = {"point-blank": 2, "too close": 2, "short": 50, "medium": 100, "long": 200}
_D6_STARSHIPS = {"short": 300, "medium": 1_000, "long": 2_000}


def _character(who: Json, table: Table) -> Json:
    if not who.get("id"):  # It is a draft that waits for Save.
        return without(who, "ranges")
    place = _places(table.rules, table.characters | {who["id"]: who}).get(who["id"])
    return without(who, "ranges") | {"place": place}


def _places(rules: str, everyone: dict[int, Json]) -> dict[int, Json]:
    notes = [(who, note) for who in everyone.values() for note in who.get("ranges", []) if note["to"] in everyone]
    pairs = [
        (_or_their_craft(who, everyone), _or_their_craft(everyone[note["to"]], everyone), note["band"])
        for who, note in sorted(notes, key=lambda each: (-each[1]["version"], each[0]["id"]))
    ]
    pairs = [
        (one, other, band) for one, other, band in pairs if one is not other and _is_craft(one) == _is_craft(other)
    ]
    places: dict[int, Json] = {}
    while unsettled := [pair for pair in pairs if pair[0]["id"] not in places or pair[1]["id"] not in places]:
        tied = (pair for pair in unsettled if pair[0]["id"] in places or pair[1]["id"] in places)
        *two, band = next(tied, unsettled[0])
        fixed, moved = sorted(two, key=lambda who: (who["id"] not in places, who["side"] != "pc"))
        anchor = places.setdefault(fixed["id"], {"at": 0})
        apart = _distances(rules, fixed).get(band, 0)
        places[moved["id"]] = {"at": anchor["at"] + (-apart if moved["side"] == "pc" else apart)}
        if band == "engaged":
            places[moved["id"]]["engagement"] = anchor.get("engagement", fixed["id"])
    return places


def _or_their_craft(who: Json, everyone: dict[int, Json]) -> Json:
    return everyone.get(who["aboard"]["craft"], who) if who.get("aboard") else who


def _is_craft(who: Json) -> bool:
    return bool(who["sheet"].get("craft"))


def _distances(rules: str, who: Json) -> dict[str, int]:
    """Give the steps or the metres of each band on someone's line. Any other band is no distance at all."""
    if rules.startswith("ffg"):
        return _FFG_CRAFT if _is_craft(who) else _FFG_ON_FOOT
    if not _is_craft(who):
        return _D6_ON_FOOT
    return _D6_VEHICLES if who["sheet"]["craft"].get("space") is None else _D6_STARSHIPS


MIGRATION = Migration(character=_character)
