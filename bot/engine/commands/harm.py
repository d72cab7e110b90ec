"""Harm and healing by a stated amount, and the GM's last word."""

from bot.engine.context import Context
from bot.engine.finding import all_controlled, find, for_those_who_can
from bot.engine.permissions import guard_typed, require_gm
from bot.rules.common import limits
from bot.rules.common.events import FateDecided
from bot.rules.common.options import HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean
from bot.rules.common.values import replace
from bot.rules.fight.combatant import Combatant, Outcome, alive, people_first


def wound(context: Context, names: str | None, amount: int) -> None:
    """Deal harm that nothing soaks or resists."""
    for who in people_first(all_controlled(context, names, or_craft=True)):
        guard_typed(context, who, amount)
        context.record(context.game.wound(alive(who), amount))


def heal(context: Context, names: str | None, options: HealOptions) -> None:
    """Take away harm by a stated amount."""

    def heal_one(who: Combatant) -> None:
        outcome = context.game.heal(alive(who), options)
        if outcome.who == who:
            raise Refusal(f"That would heal nothing. `/status` shows how {who.name} is.")
        guard_typed(context, who, options.wounds, options.strain, options.stamina, options.stun)
        context.record(outcome)

    for_those_who_can(all_controlled(context, names, or_craft=True), heal_one)


def fate(context: Context, name: str, reason: str | None, *, survives: bool) -> None:
    """Let a character die, or survive for a reason."""
    require_gm(context, "decide a character's fate")
    who = find(context, name, or_craft=True)
    if not survives:
        outcome = Outcome(replace(alive(who), dead=True))
    elif reason is None:
        raise Refusal("Survival needs a `reason` in the story, as in `reason:dragged clear by the droid`.")
    else:
        outcome = context.game.survive(who)
        if context.fight.is_up(who) and not outcome.events:
            raise Refusal(f"{who.name} is up and in no danger, so there is nothing to survive.")
    why = "" if reason is None else clean(reason, "A reason", limits.LABEL_LENGTH)
    context.record(Outcome(outcome.who, (FateDecided(survives, why), *outcome.events)))
