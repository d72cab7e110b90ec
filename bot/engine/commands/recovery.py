"""Healing by the rules: aid between characters, and the passing of days."""

from typing import Any

from msgspec import Struct

from bot.engine.caller import Caller
from bot.engine.commands import rolls, sessions
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.finding import controlled, find, for_those_who_can, own, several
from bot.engine.permissions import controls, played_by_caller, require_control, require_gm, require_seat
from bot.engine.reports import Report, RollPanel
from bot.rules.common import limits
from bot.rules.common.accepting import refuse_foreign
from bot.rules.common.dice import Dice
from bot.rules.common.events import TimePassed
from bot.rules.common.options import AidOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.rules.common.typed import either
from bot.rules.common.values import replace
from bot.rules.fight import rolling
from bot.rules.fight.combatant import Combatant, Outcome, alive
from bot.rules.games import game_for

_NO_CHECK = ("stimpack", "patch")


def aid(context: Context, target: str | None, healer: str | None, options: AidOptions) -> RollPanel | None:
    """Give aid, which any player may do for anyone but the GM's NPCs."""
    if options.aid not in context.game.aids:
        instead = either(f"`/recover {aid}`" for aid in context.game.aids)
        refuse_foreign(context.settings.rules, f"`/recover {options.aid}`", f"Use {instead}.")
    require_seat(context)
    patients = several(context, target)
    for patient in patients:
        require_leave_to_aid(context, patient)
    if options.aid in _NO_CHECK and target is None and healer is None:
        _require_conscious(context, patients[0])
    return _aid_all(context, patients, healer, options)


def require_leave_to_aid(context: Context, patient: Combatant) -> None:
    """Refuse a player's aid to one of the GM's NPCs, whose numbers and daily limits are the GM's to change."""
    if patient.is_npc and patient.owner is None:
        require_control(context, patient, "Ask a GM, who can give the aid in your character's name.")


def strained(context: Context) -> list[Combatant]:
    """List the PCs who have strain, and have yet to roll to recover it since the last encounter."""
    return [who for who in context.fight.party if context.game.can_catch_breath(who)]


def recover_strain(context: Context) -> RollPanel | None:
    """Roll for each of the caller's PCs who has strain to recover. For a GM, that is the rest of the party."""
    require_seat(context)
    mine = [who for who in strained(context) if controls(context, who)]
    if not mine:
        raise Refusal("No PC of yours has strain to recover, or they have rolled for it already.")
    context.command = "Recover strain"
    return _aid_all(context, mine, None, AidOptions(aid="strain"))


def _aid_all(context: Context, patients: list[Combatant], healer: str | None, options: AidOptions) -> RollPanel | None:
    if len(patients) == 1:
        id_ = _aid(context, patients[0], healer, options)
        return None if id_ is None else rolls.panel(context, id_)
    if options.aid not in (*_NO_CHECK, "strain") or options.rolled is not None:
        raise Refusal("That is one roll for one patient, so name only one `target`.")

    def aid_one(patient: Combatant) -> None:
        if (id_ := _aid(context, context.characters[patient.id], healer, options)) is not None:
            _spend_as_usual(context, id_)

    for_those_who_can(patients, aid_one)
    return None


def _spend_as_usual(context: Context, id_: int) -> None:
    """Finish one of several rolls. Their card has no menus, so what each leaves is spent as anyone would spend it."""
    fight = context.fight
    while offers := [each for each in rolling.offers(fight, id_) if each.is_usual]:
        fight = rolling.take(fight, id_, offers[-1])
    context.fight = replace(fight, rolls=fight.rolls.without(id_))


def _aid(context: Context, patient: Combatant, healer: str | None, options: AidOptions) -> int | None:
    """Aid one patient. Keep the roll if there is anything to do with it, and return its id."""
    alive(patient)
    helper = None
    if options.aid == "strain":
        _may_catch_breath(context, patient, healer)
    elif options.aid in _NO_CHECK:
        helper = _giver(context, healer)
    else:
        helper = _healer(context, healer, options)
    play = context.game.play(context.fight)
    roll = context.game.aid(play, options, patient, helper)
    id_ = None if roll is None else rolling.keep(play, roll)
    context.fight = play.fight
    return id_


def _may_catch_breath(context: Context, who: Combatant, healer: str | None) -> None:
    require_control(context, who)
    if healer is not None and find(context, healer) != who:
        raise Refusal("Characters recover their own strain, so leave `healer` out.")
    if context.fight.encounter.id:
        raise Refusal("Strain is recovered after an encounter. A GM ends this one with `/encounter end`.")


def _healer(context: Context, name: str | None, options: AidOptions) -> Combatant | None:
    """Find who makes the check. A GM's healer need not have a sheet, if their dice or their roll is given."""
    if name is None and context.is_gm and own(context) is None:
        if options.dice is None and options.rolled is None:
            raise Refusal("Name the `healer`, or for one with no sheet give their `dice` or what they `rolled`.")
        return None
    return _require_conscious(context, alive(controlled(context, name)))


def _giver(context: Context, name: str | None) -> Combatant | None:
    """Find who gives a stimpack or a patch. It takes no check, so they need not be named, but someone has to be up."""
    if name is not None:
        return _require_conscious(context, alive(controlled(context, name)))
    usual = own(context)
    if context.is_gm:
        return None if usual is None or context.game.state(usual) else usual
    theirs = [usual] if usual else played_by_caller(context)
    up = [who for who in theirs if not context.game.state(who)]
    if not up:
        _require_conscious(context, theirs[0])
    return up[0] if len(up) == 1 else None


def _require_conscious(context: Context, helper: Combatant) -> Combatant:
    if state := context.game.state(helper):
        raise Refusal(f"{helper.name} is {state} and cannot treat anyone. Someone else has to.")
    return helper


class _Rest(Struct, frozen=True):
    """Everything that the passing of days depends on."""

    settings: Settings
    resting: tuple[Combatant, ...]
    days: int | None
    bacta: bool
    carer: Combatant | None

    def play(self, dice: Dice) -> list[Outcome[Any]]:
        game = game_for(self.settings, dice)
        return [game.rest(who, self.days, bacta=self.bacta, carer=self.carer) for who in self.resting]


async def pass_days(
    engine: Engine, caller: Caller, target: str | None, days: int | None, healer: str | None, *, bacta: bool
) -> Report:
    """Pass days at rest or in bacta, for one character or the party.

    Every character may roll every day. More rolls than one character's year are too many to make under the lock, so
    the worker makes them, and they count only if nobody who rests has changed in the meantime.
    """

    async def ask(context: Context) -> _Rest:
        resting, carer = _resting(context, target, days), None
        if healer is not None:
            if not bacta and not context.game.rest_takes_a_healer:
                refuse_foreign(context.settings.rules, "`healer`", "Leave it out.")
            carer = _require_conscious(context, alive(find(context, healer)))
        return _Rest(context.settings, resting, days, bacta, carer)

    async def record(context: Context) -> None:
        rest = await ask(context)
        if outcomes is not None and rest != asked:
            raise Refusal("The table changed while I was rolling for those days, so none passed. Try again.")
        context.tell(TimePassed(days or (0 if bacta else 1), bacta))
        for outcome in outcomes or rest.play(engine.dice):
            context.record(_with_talents_back(context, outcome))

    asked = await engine.look(caller, ask)
    outcomes = None
    if len(asked.resting) * (days or 1) > limits.DAYS:
        with engine.work_queue.join(caller) as worker:
            outcomes = await worker.run(asked.play, engine.dice)
    return await engine.act(caller, record)


def _with_talents_back(context: Context, rested: Outcome[Any]) -> Outcome[Any]:
    """Let a rest stand in for a new session, at a table that has none under way."""
    return rested if sessions.latest(context).under_way else rested.then(context.game.sessions.renew)


def _resting(context: Context, target: str | None, days: int | None) -> tuple[Combatant, ...]:
    """Find who rests, refusing if days cannot pass."""
    require_gm(context, "pass time")
    if context.fight.encounter.id:
        raise Refusal("Days cannot pass during an encounter. End it first, with `/encounter end`.")
    if days is not None:
        limits.bounded(days, "`days`", 1, limits.DAYS)
    party = context.fight.party
    if target is None and not party:
        raise Refusal("There are no living PCs. Name a `target`.")
    if target is None:
        return tuple(party)
    return tuple(alive(who) for who in several(context, target))
