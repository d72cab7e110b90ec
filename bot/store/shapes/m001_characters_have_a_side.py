"""A character's side is stored. It used to follow from their kind."""

from bot.store.shapes.migration import Json, Migration, Table


def _character(who: Json, _: Table) -> Json:
    if "side" in who:
        return who
    return who | {"side": "pc" if who.get("kind", "pc") == "pc" else "npc"}


MIGRATION = Migration(character=_character)
