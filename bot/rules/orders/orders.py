"""A character's standing orders. They are kept apart from the fight, so that giving them blocks no undo."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Struct

from bot.rules.common.bounds import Between, Bounded
from bot.rules.fight import acting, crews
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.stage import is_the_gms_npc

React = Literal["ask", "always", "wise", "never"]
Absent = Literal["wait", "cover", "fight"]


class Go(Struct, frozen=True):
    """An order to take the next turn as soon as it comes, with how things stood when it was given."""

    hurts: tuple[int, ...]  # See `Game.hurts`.
    encounter: int  # Or 0, for whichever comes next.


class Orders(Bounded, frozen=True, kw_only=True):
    """What may be done for a character with nobody asked."""

    owner: int | None = None  # Whose they are. They do not bind anyone to whom the character is handed on.
    react: React | None = None  # With none, it depends on the table: see `Book.react`.
    reserve: Annotated[int, Between("A reserve")] = 0
    absent: Absent = "wait"
    target: int = 0
    go: Go | None = None

    def has_lapsed(self, fight: Fight, who: Combatant) -> bool:
        """Tell whether an order to go no longer holds: its foe or its encounter is gone, or they have been hurt."""
        assert self.go is not None, "only an order to go lapses"
        foes = [foe.id for foe in acting.foes(fight, who)]
        is_hurt = any(now > then for now, then in zip(fight.game.hurts(who), self.go.hurts, strict=False))
        return is_hurt or self.target not in (0, *foes) or self.go.encounter not in (0, fight.encounter.id)


class Book(Struct, frozen=True):
    """The orders of everyone at a table."""

    given: Mapping[int, Orders]

    def of(self, who: Combatant) -> Orders:
        """Give a character's orders, or those that hold when they have none."""
        orders = self.given.get(who.id)
        return orders if orders is not None and orders.owner == who.owner else Orders(owner=who.owner)

    def react(self, fight: Fight, who: Combatant) -> React:
        """Say how a character reacts. In an encounter where no hit waits, a GM's NPC needs no orders to be wise."""
        is_unasked = is_the_gms_npc(who) and fight.game.settings.apply == "auto" and fight.encounter.id
        return self.of(who).react or ("wise" if is_unasked else "ask")


def reacting_for(fight: Fight, target: int) -> Combatant:
    """Find whose orders answer for a target: for a craft its pilot's, if it has one."""
    who = fight.combatants[target]
    return crews.at_the_controls(who, fight.combatants) or who
