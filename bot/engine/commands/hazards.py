"""`/hazard`, and the button that ends one."""

from bot.engine.commands import rolls
from bot.engine.context import Context
from bot.engine.finding import all_controlled, for_those_who_can
from bot.engine.permissions import controls, guard_typed, require_control, require_game
from bot.engine.reports import EVERYONE, RollPanel
from bot.rules.common.refusal import Refusal
from bot.rules.d6 import hazards as d6_hazards
from bot.rules.d6.game import D6
from bot.rules.ffg import falling
from bot.rules.ffg import hazards as ffg_hazards
from bot.rules.ffg.game import Ffg
from bot.rules.fight import conditions, hazards, rolling
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.exposure import LASTING, Lasting
from bot.rules.fight.hazards import HazardOptions
from bot.rules.fight.kept_roll import KeptRoll


def hazard(context: Context, names: str | None, options: HazardOptions) -> RollPanel | None:
    """Have characters fall, or begin a hazard that lasts."""
    options.validate()
    victims = [alive(who) for who in all_controlled(context, names)]
    kind = options.kind
    if kind == "fall":
        return _fall(context, victims, options)
    for_those_who_can(victims, lambda who: _expose(context, who, kind, options))
    return None


def _fall(context: Context, victims: list[Combatant], options: HazardOptions) -> RollPanel | None:
    """Drop each in turn. One FFG character's check is kept, so that its threat can be spent."""
    if options.rolled is not None and len(victims) > 1:
        raise Refusal("`rolled` is one character's roll, so name only one `target`.")
    game = context.game
    for id_ in [who.id for who in victims]:
        who = context.characters[id_]  # An earlier check may have used a boost of theirs.
        if isinstance(game, D6):
            context.record(d6_hazards.fall(game.character(who), options, game.track))
            continue
        ffg = require_game(context, Ffg, "`/hazard`")
        checked = falling.fall(ffg.character(who), options, ffg.situation(context.fight), ffg.rulings)
        if len(victims) == 1 and checked.purse:
            context.fight, roll = rolling.keep(context.fight, KeptRoll(id_, None, "everyone"), checked)
            return rolls.panel(context, roll)
        context.fight = rolling.record(context.fight, checked)
    return None


def _expose(context: Context, who: Combatant, kind: Lasting, options: HazardOptions) -> None:
    game = context.game
    guard_typed(context, who, options.breath)
    if isinstance(game, D6):
        context.record(d6_hazards.expose(game.character(who), kind, options))
        return
    ffg = require_game(context, Ffg, "`/hazard`")
    context.record(ffg_hazards.expose(ffg.character(who), kind, options, ffg.rulings))
    guard_typed(context, who, options.amount)  # Nothing soaks it, so it would add up to their wounds.


def end(context: Context, kind: str, character: int) -> None:
    """End a hazard for one character, or for `EVERYONE` in it whom the caller controls."""
    exposed = [who for who in context.fight.living if any(each.kind == kind for each in hazards.exposures(who))]
    exposed = [who for who in exposed if character in (EVERYONE, who.id)]
    if not exposed:
        raise Refusal(f"That {kind} is over already. `/status` shows what is not.")
    context.command = f"End {kind}"
    for who in [who for who in exposed if controls(context, who)] or exposed:
        require_control(context, who)
        context.record(conditions.lose(who, kind.capitalize()))


async def amounts(context: Context, kind: str | None) -> list[str]:
    """List what `amount` could be for a kind of hazard, which until one is picked is a fall."""
    is_d6 = isinstance(context.game, D6)
    if lasting := next((each for each in LASTING if each == kind), None):
        examples = d6_hazards.EXAMPLES if is_d6 else ffg_hazards.EXAMPLES
        return hazards.suggestions(examples[lasting])
    if is_d6:
        return d6_hazards.fall_suggestions()
    return list(falling.BANDS)
