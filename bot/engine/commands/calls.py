"""`/call`, and every click on its card."""

from bot.engine.commands import rolls
from bot.engine.context import Context
from bot.engine.finding import for_those_who_can, several
from bot.engine.permissions import controls, require_control, require_gm, require_seat
from bot.engine.reports import CallPanel, Report
from bot.rules.common import limits
from bot.rules.common.options import CheckOptions, Show
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import either, tidy
from bot.rules.common.values import replace
from bot.rules.fight import calling, rolling
from bot.rules.fight.calling import Call
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.offers import CHARACTER_POINT


def call(context: Context, names: str | None, options: CheckOptions, show: Show) -> Report:
    """Ask the party, or some of it, for a check. With `show:me` it is rolled at once, and they never hear of it."""
    require_gm(context, "call for a roll")
    asked = _asked(context, names)
    spelled: dict[int, str] = {}  # The skill, as the sheet of each who can roll it has it.

    def declare(who: Combatant) -> None:  # So that a fault is the GM's to hear.
        spelled[who.id] = context.game.declare_check(context.game.play(context.fight), who, options)

    for_those_who_can([who for who in asked if names is not None or context.fight.is_up(who)], declare)
    options = replace(options, skill=next(iter(spelled.values())))
    if options.difficulty is not None:
        options = replace(options, difficulty=tidy(options.difficulty))
    rollers, left_out = [who for who in asked if who.id in spelled], [who for who in asked if who.id not in spelled]
    context.fight, made = calling.call(context.fight, options, show, rollers, left_out)
    context.ledger.write(("call", made.id), made)
    context.typed_a_secret = show == "gm"
    if show == "me":
        for id_ in made.rolls:
            context.fight = calling.answer(context.fight, made, id_)
    return context.finish(panel(context, made))


def _asked(context: Context, names: str | None) -> list[Combatant]:
    """List those who are named, or else the living PCs, of whom at least one must be up."""
    if names is not None:
        asked = [alive(who) for who in several(context, names, most=limits.CALLED)]
        if npc := next((who for who in asked if who.is_npc), None):
            raise Refusal(f"A call is for PCs, and {npc.name} is not one. Roll for them with `/check`.")
        return asked
    asked = context.fight.party
    if not any(map(context.fight.is_up, asked)):
        raise Refusal("No PC is up to roll. `/status` shows how they are, and `target` calls on one who is down.")
    if len(asked) > limits.CALLED:
        raise Refusal(
            f"A call can be for {limits.CALLED} characters, and there are {len(asked)}. Name some in `target`."
        )
    return asked


async def roll_mine(context: Context, id_: int) -> Report:
    """Roll for each of the caller's characters who has yet to. A GM's are those that no other player has."""
    made = await recall(context, id_)
    require_seat(context)
    owners = {context.caller.user, None} if context.is_gm else {context.caller.user}
    awaited = calling.awaited(context.fight, made)
    if mine := [roll for roll, who in awaited.items() if who.owner in owners]:
        return _roll(context, made, mine)
    if context.is_gm and awaited:
        names = either(who.name for who in awaited.values())
        raise Refusal(f"This waits for the player of {names}. Roll for the rest does it for them.")
    if _callers_rolls(context, made):
        raise Refusal("You have rolled for this already. Undo takes that back.")
    raise Refusal("This call is not for any character of yours.")


async def roll_the_rest(context: Context, id_: int) -> Report:
    """Roll for everyone who is still awaited."""
    made = await recall(context, id_)
    require_gm(context, "roll for the others")
    if awaited := calling.awaited(context.fight, made):
        return _roll(context, made, list(awaited))
    return context.finish(panel(context, made))


def _roll(context: Context, made: Call, ids: list[int]) -> Report:
    """Make some rolls, each as an action of its own, so that each can be undone alone."""
    context.command, context.show = "Roll", made.show
    by_character = {context.fight.rolls[id_].character: id_ for id_ in ids}

    def roll(who: Combatant) -> None:
        context.acting_for.clear()
        require_control(context, who)
        context.fight = calling.answer(context.fight, made, by_character[who.id])
        context.close_action()

    for_those_who_can([context.characters[id_] for id_ in by_character], roll)
    # The panel has all that the card may tell, and the beats may be of a blind roll.
    return replace(context.finish(panel(context, made)), beats=())


async def add_point(context: Context, id_: int, stamp: int) -> CallPanel:
    """Add a Character Point to the caller's roll. A click from before that roll last changed only redraws the card."""
    made = await recall(context, id_)
    mine = [roll for roll in _callers_rolls(context, made) if _takes_a_point(context, roll)]
    if made.show == "gm" or not mine:
        raise Refusal("You have no roll here that can take a Character Point.")
    if len(mine) > 1:
        raise Refusal("Several of these rolls are yours to add to. Open one from the card's menu.")
    if (latest := context.stamp(("roll", mine[0]))) <= stamp:
        await rolls.take(context, mine[0], latest, CHARACTER_POINT, ())
    return panel(context, made)


def _takes_a_point(context: Context, id_: int) -> bool:
    return any(offer.key == CHARACTER_POINT for offer in rolling.offers(context.fight, id_))


def _callers_rolls(context: Context, made: Call) -> list[int]:
    """List the rolls that have been made by characters whom the caller controls."""
    rollers = {id_: context.characters.get(roll.character) for id_, roll in calling.made(context.fight, made).items()}
    return [id_ for id_, who in rollers.items() if who is not None and controls(context, who)]


def last_action_of_caller(context: Context, made: Call) -> int:
    """Find what Undo on the card means: the latest change to a roll that the caller controls, or else the call."""
    if made.show != "me" and (mine := _callers_rolls(context, made)):
        return max(context.stamp(("roll", id_)) for id_ in mine)
    if not context.is_gm:
        raise Refusal("You have no roll here to undo.")
    return context.stamp(("call", made.id))


async def find(context: Context, id_: int) -> Call | None:
    """Bring a call's rolls into the fight, and return it, unless it has been undone or forgotten."""
    await context.ledger.fetch(("call", id_))
    if (made := context.ledger.read(("call", id_), Call)) is not None:
        await context.fetch(*(("roll", roll) for roll in made.rolls))
    return made


async def waiting_for_any(context: Context, ids: list[int]) -> Call | None:
    """Find the call that waits for one of these rolls, as it does again once that roll has been undone."""
    for roll in map(context.fight.rolls.get, ids):
        if roll is not None and roll.call is not None and not roll.story:
            return await find(context, roll.call)
    return None


async def recall(context: Context, id_: int) -> Call:
    """Do the same, refusing a call that has gone, and a player's way to one that was private."""
    if (made := await find(context, id_)) is None:
        raise Refusal(f"That call was undone, or is more than {limits.ACTIONS_KEPT:,} actions old.")
    if made.show == "me":
        require_gm(context, "open this")
    return made


async def show_again(context: Context, id_: int) -> Report:
    """Look at a call as it now stands."""
    shown = panel(context, await recall(context, id_))
    return Report(context.viewer, (), shown, context.show)


async def open_roll(context: Context, id_: int, roll: int) -> Report:
    """Look at one of a call's rolls, with all that can be done with it."""
    if roll not in panel(context, await recall(context, id_)).rolls:
        raise Refusal("That roll has been undone.")
    await rolls.recall(context, roll)
    require_seat(context)
    return await rolls.as_it_stands(context, roll)


async def to_read(context: Context, id_: int) -> Report:
    """Look at a call for Details, which is the only place that has a blind call's results."""
    made = await recall(context, id_)
    if made.show == "gm":
        require_gm(context, "see these results")
    return Report(context.viewer, (), replace(panel(context, made), rolls=calling.made(context.fight, made)))


def panel(context: Context, made: Call) -> CallPanel:
    """Describe a call whose rolls are in the fight. Its card is public even if they are blind, and then has none."""
    context.show = "me" if made.show == "me" else "everyone"
    fight = context.fight
    rolled = calling.made(fight, made)
    shown = {} if made.show == "gm" else rolled
    return CallPanel(
        replace(made, options=context.game.spelled_out(made.options)),
        stamp=max(context.stamp(("roll", id_)) for id_ in made.rolls),
        awaited={who.id: who.name for who in calling.awaited(fight, made).values()},
        rolled=[roll.story[0].subject.name for roll in rolled.values() if roll.story[0].subject],
        rolls=shown,
        open_rolls={id_ for id_ in shown if rolling.offers(fight, id_)},
        takes_points=any(_takes_a_point(context, id_) for id_ in shown),
    )
