"""`vouched` goes. It let a player spread an attack after a GM's Apply, which nobody may do now."""

from bot.store.shapes.migration import Migration, without

MIGRATION = Migration(attack=lambda attack, _: without(attack, "vouched"))
