"""Starting and ending an encounter, and who is in it."""

from bot.engine.commands import recovery, stage, turns
from bot.engine.context import Context
from bot.engine.finding import all_controlled, for_those_who_can, own
from bot.engine.loading import ENCOUNTER
from bot.engine.permissions import require_gm
from bot.engine.reports import EncounterEndPanel, StagePanel, TurnView
from bot.rules.common import limits
from bot.rules.common.options import JoinOptions
from bot.rules.common.refusal import Refusal
from bot.rules.fight import crews, positions, turn_order
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.stage import to_clear


def running(context: Context, id_: int | None = None) -> Encounter:
    """Return the encounter, refusing when there is none or when a button is from an earlier one."""
    if id_ not in (None, context.fight.encounter.id):
        raise Refusal("That encounter is over.")
    return turn_order.running(context.fight)


def shown(context: Context) -> TurnView | None:
    """Answer a change to who is in the order: with the order until it begins, and then with a card of its own."""
    return None if context.fight.encounter.round else TurnView()


def show(context: Context) -> TurnView:
    """Bring the turn's card back, with the whole order on it."""
    running(context)
    return TurnView(with_order=True)


def start(context: Context, apart: str | None) -> TurnView | None:
    """Open an encounter for joining."""
    require_gm(context, "start an encounter")
    context.fight = turn_order.start(context.fight)
    if apart is not None:
        context.fight = positions.set_range(context.fight, apart)
    return shown(context)


def join(context: Context, name: str | None, options: JoinOptions, id_: int | None = None) -> TurnView | None:
    """Join with a character. A GM who names none, and has chosen none, brings in every NPC."""
    if name is None and context.is_gm and own(context) is None and options.rolled is None:
        return join_npcs(context, options, id_)
    running(context, id_)
    joining = all_controlled(context, name, most=limits.CHARACTERS, or_craft=True)
    if len(joining) > 1 and options.rolled is not None:
        raise Refusal("`rolled` is one character's roll, so name only them.")
    for_those_who_can(joining, lambda who: _join(context, who, options))
    return shown(context)


def _join(context: Context, who: Combatant, options: JoinOptions) -> None:
    context.fight = turn_order.join(context.fight, context.characters[who.id], options)


def join_npcs(context: Context, options: JoinOptions, id_: int | None = None) -> TurnView | None:
    """Roll for all the NPCs who are up and not yet in, other than those who are held back."""
    npcs = [who for who in _npcs_left(context, id_) if not who.is_held_back]
    if not npcs:
        raise Refusal(
            "No NPC is left to join, other than any who wait under a scene or were sent off: Choose NPCs has those. "
            "For a PC, use `/encounter join` and name the `character`."
        )
    for who in npcs:
        _join(context, who, options)
    return shown(context)


async def npcs_to_choose(context: Context, id_: int) -> StagePanel:
    """List the NPCs who could join."""
    if not (npcs := _npcs_left(context, id_)):
        raise Refusal(f"No NPC is left to join. Make one with `{context.game.sheets.new_command}`.")
    return StagePanel(npcs)


def join_chosen(context: Context, id_: int, picked: tuple[str, ...]) -> TurnView | None:
    """Roll for the scenes and NPCs that a GM has picked."""
    npcs = stage.picked_among(_npcs_left(context, id_), picked)
    if not npcs:
        raise Refusal("They are in the encounter already, or are no longer able to join.")
    for who in npcs:
        _join(context, who, JoinOptions())
    return shown(context)


def _npcs_left(context: Context, id_: int | None) -> list[Combatant]:
    require_gm(context, "roll for the NPCs")
    encounter = running(context, id_)
    npcs = [who for who in context.characters.values() if who.is_npc and context.fight.is_up(who)]
    return [who for who in npcs if not encounter.includes(who.id) and crews.takes_turns(who, context.characters)]


def leave(context: Context, names: str | None) -> TurnView | None:
    """Take characters out of the order."""

    def take_out(who: Combatant) -> None:
        context.fight = turn_order.leave(context.fight, who)

    running(context)
    for_those_who_can(all_controlled(context, names, with_dead=True, most=limits.CHARACTERS, or_craft=True), take_out)
    return shown(context)


async def end(context: Context) -> EncounterEndPanel:
    """End the encounter, and offer to recover and to clear up after it."""
    require_gm(context, "end an encounter")
    await turns.land_what_waits(context)
    context.fight = turn_order.end(context.fight)
    return EncounterEndPanel(
        context.stamp(ENCOUNTER), has_npcs=bool(to_clear(context.fight)), has_strain=bool(recovery.strained(context))
    )
