"""A call: one check that the GM asks of several characters, each of whom rolls in their own time."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules.common.events import Fact
from bot.rules.common.options import CheckOptions, Show
from bot.rules.common.values import replace
from bot.rules.fight import rolling
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.kept_roll import KeptRoll


class Called(Fact, tag="called"):
    """The GM asked for a check."""

    skill: str


class Call(Struct, frozen=True, kw_only=True):
    """What was asked, and the ids of the rolls that answer it.

    A call never changes. Each of its rolls is kept from the start, with no story until it is made. So one roll can be
    undone whatever the others have done since, while the call can be undone only together with them all.
    """

    id: int
    options: CheckOptions
    show: Show
    rolls: tuple[int, ...]
    left_out: tuple[str, ...] = ()  # The names of those who could not roll it.


def call(
    fight: Fight, options: CheckOptions, show: Show, rollers: Sequence[Combatant], left_out: Sequence[Combatant]
) -> tuple[Fight, Call]:
    """Ask for a check, and set a roll aside for each of those who are to make it."""
    fight, id_ = fight.telling(Called(options.skill or "")).new_id()
    rolls = []
    for who in rollers:
        fight, roll = fight.new_id()
        fight = fight.with_roll(roll, KeptRoll(who.id, options, show, call=id_))
        rolls.append(roll)
    names = tuple(who.name for who in left_out)
    return fight, Call(id=id_, options=options, show=show, rolls=tuple(rolls), left_out=names)


def made(fight: Fight, call: Call) -> dict[int, KeptRoll]:
    """Return the rolls that have been made, by id."""
    return {id_: roll for id_ in call.rolls if (roll := fight.rolls.get(id_)) and roll.story}


def awaited(fight: Fight, call: Call) -> dict[int, Combatant]:
    """Return those who have yet to roll, by their roll's id. Nobody waits for one who has died or left the party."""
    waiting = {}
    for id_ in call.rolls:
        if (roll := fight.rolls.get(id_)) and not roll.story:
            who = fight.combatants.get(roll.character)
            if who is not None and not who.is_npc and not who.dead:
                waiting[id_] = who
    return waiting


def answer(fight: Fight, call: Call, id_: int) -> Fight:
    """Make one of a call's rolls, with the character as they are now. It takes nobody's turn."""
    asked, play = fight.rolls[id_], fight.game.play(fight)
    rolled = fight.game.check(play, play[asked.character], call.options)
    if call.options.fear:  # Its result is applied at once, so nothing may roll it again.
        asked = replace(asked, options=None)
    return rolling.with_story(play, id_, replace(rolled, options=asked.options, show=asked.show, call=asked.call))
