"""Harm and healing by a stated amount, and the GM's last word."""

from bot.engine.context import Context
from bot.engine.finding import all_controlled, find, for_those_who_can, several
from bot.engine.permissions import guard_typed, require_game, require_gm
from bot.rules.common import limits
from bot.rules.common.accepting import refuse_foreign
from bot.rules.common.events import FateDecided
from bot.rules.common.options import HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean
from bot.rules.common.values import replace
from bot.rules.d6.game import D6
from bot.rules.d6.recovery.rest import new_adventure
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.harm import inflict_strain
from bot.rules.fight.combatant import Combatant, Outcome, alive
from bot.rules.fight.secrecy import is_hidden


def _people_first(named: list[Combatant]) -> list[Combatant]:
    """Put craft last, so that what befalls those aboard is not overwritten by their own harm."""
    return sorted(named, key=lambda who: who.is_craft)


def wound(context: Context, names: str | None, amount: int) -> None:
    """Deal harm that nothing soaks or resists."""
    for who in _people_first(all_controlled(context, names, or_craft=True)):
        guard_typed(context, who, amount)
        context.record(context.game.wound(alive(who), amount))


def strain(context: Context, names: str | None, amount: int) -> None:
    """Deal strain that nothing soaks."""
    game = require_game(context, Ffg, "`/strain`", "Use `/stun` or `/wound`.")
    limits.bounded(amount, "`amount`", 1)
    for who in _people_first(all_controlled(context, names, or_craft=True)):
        guard_typed(context, who, amount)
        context.record(inflict_strain(game.character(alive(who)), amount, game.rulings, "Not soaked"))


def heal(context: Context, names: str | None, options: HealOptions) -> None:
    """Take away harm by a stated amount."""

    def heal_one(who: Combatant) -> None:
        outcome = context.game.heal(alive(who), options)
        if outcome.who == who:
            raise Refusal(f"That would heal nothing. `/status` shows how {who.name} is.")
        guard_typed(context, who, options.wounds, options.strain, options.stamina, options.stun)
        context.record(outcome)

    for_those_who_can(all_controlled(context, names, or_craft=True), heal_one)


def stamina(context: Context, name: str | None, rolled: str | None) -> None:
    """Roll Stamina Points afresh, for one character or for everyone alive."""
    require_gm(context, "roll Stamina Points afresh")
    instead = "Use `/heal` or `/recover rest`."
    game = require_game(context, D6, "`/stamina`", instead)
    if context.settings.rules != "d6":
        refuse_foreign(context.settings.rules, "`/stamina`", instead)
    if name is None:
        rolling = [who for who in context.fight.living if not who.is_craft]
    else:
        rolling = [alive(who) for who in several(context, name)]
    if rolled is not None and (name is None or len(rolling) > 1):
        raise Refusal("`rolled` is one character's roll, so name the `target`, and only one.")
    if not rolling:
        raise Refusal(f"There is nobody to roll for. Make a character with `{game.sheets.new_command}`.")
    if rolled is not None and is_hidden(rolling[0], context.settings):
        context.show = "me"  # Discord shows everyone the options typed into a public command.
    for who in rolling:
        context.record(new_adventure(game.character(who), rolled, game.track.rulings))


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
