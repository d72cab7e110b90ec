"""`/encounter set`, and the Place panel: a GM puts anybody anywhere, and sets the light and the ground."""

from typing import Literal

from bot.engine.commands import encounters
from bot.engine.context import Context
from bot.engine.finding import find, several
from bot.engine.permissions import require_gm
from bot.engine.reports import PlacingPanel, TurnView
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.fight import acting, crews, planning, positions, turn_order
from bot.rules.fight.combatant import Combatant

MOST_SUGGESTED = 5


def _require_gm_in_an_encounter(context: Context) -> None:
    require_gm(context, "place characters or set the scene")
    turn_order.running(context.fight)


def set_typed(
    context: Context, names: str | None, apart: str | None, target: str | None, scene: dict[str, str | None]
) -> TurnView | None:
    """Put characters at a range from a target, or set the scene. A `range` alone is how far apart the sides begin."""
    _require_gm_in_an_encounter(context)
    if apart is None and (names or target or not any(scene.values())):
        raise Refusal("Give a `range`, as in `character:Dax range:short target:Vorn`, or `concealment` or `terrain`.")
    if apart is not None and names is None and target is None and not context.fight.encounter.round:
        context.fight = positions.set_range(context.fight, apart)
    elif apart is not None:
        movers = several(context, names, most=limits.CHARACTERS, or_craft=True)
        other = _only_foe(context, movers[0]) if target is None else find(context, target, or_craft=True)
        context.fight = positions.put(context.fight, movers, other, apart)
    for what in ("concealment", "terrain"):
        if (typed := scene[what]) is not None:
            context.fight = positions.set_scene(context.fight, what, typed)
    return encounters.shown(context)


def _only_foe(context: Context, who: Combatant) -> Combatant:
    foes = acting.foes(context.fight, who)
    if len(foes) != 1:
        suggestions = [Suggestion("target", foe.name) for foe in foes[:MOST_SUGGESTED]]
        raise Refusal("That range from whom? Name them as `target`.", suggestions)
    return foes[0]


def put(context: Context, who: int, target: int, apart: str) -> None:
    """Put someone at a range from another, from the panel."""
    _require_gm_in_an_encounter(context)
    if not {who, target} <= _placeable(context).keys():
        raise Refusal("One of them has left the fight.")
    context.fight = positions.put(context.fight, [context.characters[who]], context.characters[target], apart)


def set_scene(context: Context, what: Literal["concealment", "terrain"], value: str) -> None:
    """Set the light or the ground, from the panel."""
    _require_gm_in_an_encounter(context)
    context.fight = positions.set_scene(context.fight, what, value)


def _placeable(context: Context) -> dict[int, Combatant]:
    return {who.id: who for who in context.fight.living if crews.is_in_the_open(who, context.characters)}


async def panel(context: Context, who: int, target: int) -> PlacingPanel:
    """Describe the panel. Until the GM picks others, it measures whoever's turn it is from their target."""
    _require_gm_in_an_encounter(context)
    fight, everyone = context.fight, _placeable(context)
    if len(everyone) < 2:
        raise Refusal("It takes two on stage to measure a range.")
    current = turn_order.current(fight)
    usual = current and crews.carrier_of(current, fight.combatants)
    mover = everyone.get(who) or everyone.get(usual.id if usual else 0) or next(iter(everyone.values()))
    others = {id_: each for id_, each in everyone.items() if id_ != mover.id}
    other = others.get(target) or planning.measured_from(fight, mover) or next(iter(others.values()))
    play, ground = fight.game.play(fight), fight.game.ground
    return PlacingPanel(
        {each.id: each.name for each in positions.nearest_first(fight, mover, list(everyone.values()))},
        mover.id,
        other.id,
        ground.between(play, mover, other),
        ground.ranges_from(play, mover, other),
        ground.concealments,
        ground.terrains,
        positions.line_of(fight, mover),
        positions.scene_of(fight),
    )
