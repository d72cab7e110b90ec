"""Lethal Blows is among an attack's bonuses, like any other talent. Its ranks used to have a field of their own."""

from bot.store.shapes.migration import Json, Migration, Table, without


def _attack(attack: Json, _: Table) -> Json:
    if ranks := attack.get("lethal_blows"):
        bonus = {"name": "Lethal Blows", "critical": 10 * ranks}
        attack = attack | {"bonuses": [bonus, *attack.get("bonuses", [])]}
    return without(attack, "lethal_blows")


MIGRATION = Migration(attack=_attack)
