"""A range that is picked before an attack belongs to the turn's plan, and no longer to the character."""

from bot.store.shapes.migration import Json, Migration, Table, without


def _event(event: Json, _: Table) -> Json:
    if event["type"] != "range-picked":
        return event
    return {"type": "planned", "choice": f"Range: {event['band']}"}


MIGRATION = Migration(character=lambda who, _: without(who, "next_range"), event=_event)
