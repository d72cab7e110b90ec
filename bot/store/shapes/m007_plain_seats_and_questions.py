"""A volley's question no longer lists its answers, which are offers now. `last_berth` is called `last_seat`."""

from bot.store.shapes.migration import Json, Migration, Table, without


def _volley(volley: Json, _: Table) -> Json:
    questions = [{"target": each["target"], "reaction": each["reaction"]} for each in volley.get("questions", [])]
    return volley | {"questions": questions}


def _character(who: Json, _: Table) -> Json:
    return without(who, "last_berth") | {"last_seat": who.get("last_berth")}


MIGRATION = Migration(volley=_volley, character=_character)
