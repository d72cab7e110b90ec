"""Starting and ending an encounter, and who is in it."""

import zlib
from collections.abc import Sequence

from bot.engine.commands import recovery, stage
from bot.engine.context import Context
from bot.engine.finding import all_controlled, for_those_who_can, own
from bot.engine.loading import ENCOUNTER
from bot.engine.permissions import require_gm
from bot.engine.reports import Boarding, EncounterEndPanel, Slot, StagePanel, TurnPanel
from bot.rules.common import limits
from bot.rules.common.options import JoinOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import acting, crews, turn_order, volleying
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import AnyOffer, with_key
from bot.rules.fight.ranges import remembered_range
from bot.rules.fight.stage import on_stage

MOST_COMPARED = 8


def running(context: Context, id_: int | None = None) -> Encounter:
    """Return the encounter, refusing when there is none or when a button is from an earlier one."""
    if id_ not in (None, context.fight.encounter.id):
        raise Refusal("That encounter is over.")
    return turn_order.running(context.fight)


def panel(context: Context) -> TurnPanel:
    """Describe the order as it now is, and what can be done with the turn."""
    fight, shown = context.fight, order_panel(context)
    if not shown.round:
        return replace(shown, boarding=_boarding(fight))
    if (who := turn_order.current(fight)) is not None and fight.is_up(who):
        weapon, reach = acting.weapon_and_reach(fight, who)
        targets = {foe.id: _with_range(who, foe, reach) for foe in acting.foes(fight, who)}
        shown = replace(shown, squad=[member.name for member in volleying.squad_to_fire(fight, who)])
        return replace(
            shown,
            targets=targets,
            weapon=weapon or "",
            statuses=tuple(status.name for status in fight.game.vitals(who).statuses),
            offers=_quoted(acting.offers(fight, who)),
            craft=_craft_under(fight, who),
        )
    # In an open slot, only a player's tap says who is acting. They are offered the buttons that they all have.
    if played := [who for who in turn_order.candidates(fight) if who.owner is not None][:MOST_COMPARED]:
        first, *others = (_quoted(fight.game.turn_offers(fight.game.play(fight), who)) for who in played)
        buttons = [offer for offer in first if not offer.menu and all(with_key(theirs, offer.key) for theirs in others)]
        targets = {foe.id: foe.name for foe in acting.foes(fight, played[0])}
        return replace(shown, targets=targets, offers=buttons)
    return shown


def _boarding(fight: Fight) -> list[Boarding]:
    """Describe the party's craft, so that nobody starts a fight on the ground still aboard, or the reverse."""
    fleet = [craft for craft in fight.craft if craft.kind == "pc"]
    can_board = bool(fleet and crews.pcs_on_foot(fight.combatants))
    return [
        Boarding(craft.id, craft.name, [who.name for who in crews.crew_of(craft, fight.combatants)], can_board)
        for craft in fleet
    ]


def _craft_under(fight: Fight, who: Combatant) -> Beat | None:
    craft = crews.craft_of(who, fight.combatants)
    if craft is None:
        return None
    return Beat(Subject.of(craft), (), fight.game.vitals(craft))


def quote(offer: AnyOffer) -> str:
    """Mark an offer's key with its name and price, so that a click can be held to what its card said."""
    return f"{offer.key}~{zlib.crc32(f'{offer.name} {offer.price}'.encode()):x}"


def _quoted(offers: Sequence[AnyOffer]) -> list[AnyOffer]:
    return [replace(offer, key=quote(offer)) for offer in offers]


def _with_range(who: Combatant, foe: Combatant, reach: Sequence[str]) -> str:
    """Name a target with their last known range. If the weapon falls short of that, the attack is made from nearer."""
    band = remembered_range(who, foe)
    if not band or not reach:
        return foe.name
    if band not in reach:
        return f"{foe.name} · {band}, closing to {reach[-1]}"
    return f"{foe.name} · {band}"


def order_panel(context: Context) -> TurnPanel:
    """Describe the order alone."""
    fight, encounter = context.fight, running(context)
    current = turn_order.current(fight)
    return TurnPanel(
        id=encounter.id,
        stamp=context.stamp(ENCOUNTER),
        round=encounter.round,
        slots=_slots(context, in_use=bool(current or encounter.open_slot)),
        slots_are_open=fight.game.slots_are_open,
        skills=fight.game.initiative_skills,
        current=current.name if current else None,
        current_id=encounter.current,
        waiting=[who.name for who in turn_order.waiting(fight)],
        candidates={who.id: who.name for who in turn_order.candidates(fight)},
        may_yield=encounter.may_yield,
    )


def _slots(context: Context, *, in_use: bool) -> list[Slot]:
    used = context.fight.encounter.used
    return [
        Slot(
            slot.side,
            context.characters[slot.character].name,
            slot.score,
            used=slot.character in used,
            now=in_use and slot.character in used[-1:],
        )
        for slot in context.fight.encounter.slots
    ]


def start(context: Context) -> TurnPanel:
    """Open an encounter for joining."""
    require_gm(context, "start an encounter")
    context.fight = turn_order.start(context.fight)
    return panel(context)


def join(context: Context, name: str | None, options: JoinOptions, id_: int | None = None) -> TurnPanel:
    """Join with a character. A GM who names none, and has chosen none, brings in every NPC."""
    if name is None and context.is_gm and own(context) is None and options.rolled is None:
        return join_npcs(context, options, id_)
    running(context, id_)
    joining = all_controlled(context, name, most=limits.CHARACTERS, or_craft=True)
    if len(joining) > 1 and options.rolled is not None:
        raise Refusal("`rolled` is one character's roll, so name only them.")
    for_those_who_can(joining, lambda who: _join(context, who, options))
    return panel(context)


def _join(context: Context, who: Combatant, options: JoinOptions) -> None:
    context.fight = turn_order.join(context.fight, context.characters[who.id], options)


def join_npcs(context: Context, options: JoinOptions, id_: int | None = None) -> TurnPanel:
    """Roll for all the NPCs who are up and not yet in, other than those who are held back."""
    npcs = [who for who in _npcs_left(context, id_) if not who.is_held_back]
    if not npcs:
        raise Refusal(
            "No NPC is left to join, other than any who wait under a scene or were sent off: Choose NPCs has those. "
            "For a PC, use `/encounter join` and name the `character`."
        )
    for who in npcs:
        _join(context, who, options)
    return panel(context)


async def npcs_to_choose(context: Context, id_: int) -> StagePanel:
    """List the NPCs who could join."""
    if not (npcs := _npcs_left(context, id_)):
        raise Refusal(f"No NPC is left to join. Make one with `{context.game.sheets.new_command}`.")
    return StagePanel(npcs)


def join_chosen(context: Context, id_: int, picked: tuple[str, ...]) -> TurnPanel:
    """Roll for the scenes and NPCs that a GM has picked."""
    npcs = stage.picked_among(_npcs_left(context, id_), picked)
    if not npcs:
        raise Refusal("They are in the encounter already, or are no longer able to join.")
    for who in npcs:
        _join(context, who, JoinOptions())
    return panel(context)


def _npcs_left(context: Context, id_: int | None) -> list[Combatant]:
    require_gm(context, "roll for the NPCs")
    encounter = running(context, id_)
    npcs = [who for who in context.characters.values() if who.side == "npc" and context.fight.is_up(who)]
    return [who for who in npcs if not encounter.includes(who.id) and crews.takes_turns(who, context.characters)]


def leave(context: Context, names: str | None) -> TurnPanel:
    """Take characters out of the order."""

    def take_out(who: Combatant) -> None:
        context.fight = turn_order.leave(context.fight, who)

    running(context)
    for_those_who_can(all_controlled(context, names, with_dead=True, most=limits.CHARACTERS, or_craft=True), take_out)
    return panel(context)


def end(context: Context) -> EncounterEndPanel:
    """End the encounter, and offer to recover and to clear up after it."""
    require_gm(context, "end an encounter")
    context.fight = turn_order.end(context.fight)
    return EncounterEndPanel(
        context.stamp(ENCOUNTER), has_npcs=bool(on_stage(context.fight)), has_strain=bool(recovery.strained(context))
    )
