"""A kept roll's `order` is called `options`."""

from bot.store.shapes.migration import Json, Migration, Table, without


def _roll(roll: Json, _: Table) -> Json:
    return without(roll, "order") | {"options": roll["order"]}


MIGRATION = Migration(roll=_roll)
