"""An attack holds the number of the action that made it. That used to be its id."""

from bot.store.shapes.migration import Json, Migration, Table


def _attack(attack: Json, _: Table) -> Json:
    return attack | {"action": attack.get("action") or attack.get("id", 0)}


MIGRATION = Migration(attack=_attack)
