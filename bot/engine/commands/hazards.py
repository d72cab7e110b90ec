"""`/hazard`, and the button that ends one."""

from bot.engine.commands import rolls
from bot.engine.context import Context
from bot.engine.finding import all_controlled, for_those_who_can
from bot.engine.permissions import controls, guard_typed, require_control
from bot.engine.reports import EVERYONE, RollPanel
from bot.rules.common.refusal import Refusal
from bot.rules.fight import conditions, hazards, rolling
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.exposure import LASTING, Lasting
from bot.rules.fight.hazards import HazardOptions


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
    """Drop each in turn. One character's check is kept, if it leaves anything to spend."""
    if options.rolled is not None and len(victims) > 1:
        raise Refusal("`rolled` is one character's roll, so name only one `target`.")
    play = context.game.play(context.fight)
    checks = [context.game.fall(play, play[who.id], options) for who in victims]
    kept = rolling.keep(play, checks[0]) if len(checks) == 1 and checks[0] else None
    context.fight = play.fight
    return None if kept is None else rolls.panel(context, kept)


def _expose(context: Context, who: Combatant, kind: Lasting, options: HazardOptions) -> None:
    guard_typed(context, who, options.breath)
    context.record(context.game.expose(who, kind, options))
    if not context.game.resists_hazards:
        guard_typed(context, who, options.amount)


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
    return context.game.hazard_amounts(next((each for each in LASTING if each == kind), None))
