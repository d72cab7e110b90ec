"""Gathering what a turn's card shows, and answering a command with that card when it belongs there."""

import zlib
from collections.abc import Sequence

from bot.engine.commands import attacks, ordered_turns, rolls, turns, volleys
from bot.engine.context import Context
from bot.engine.loading import TURN
from bot.engine.reports import (
    Acting,
    AttackPanel,
    Boarding,
    Joining,
    LinedUp,
    MadePanel,
    Order,
    Panel,
    Ping,
    PlayedPanel,
    Report,
    RollPanel,
    Slot,
    TurnPanel,
    TurnView,
    VolleyPanel,
)
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import acting, crews, planning, positions, turn_order, volleying
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import AnyOffer
from bot.rules.fight.turn import Made, Turn


async def finish(context: Context, panel: Panel | None) -> Report:
    """Store what a command has done, and report it on the card where it belongs.

    A shot belongs on its volley's card, and whatever is rolled in one's own turn on the turn's.
    """
    if isinstance(panel, AttackPanel) and panel.attack.volley:
        panel = volleys.panel(context, await volleys.recall(context, panel.attack.volley), focus=panel)
    before: Panel | None = None
    if isinstance(panel, TurnView | MadePanel) and context.is_in_encounter and context.show == "everyone":
        if await turns.pass_if_no_longer_held(context) and not isinstance(panel, TurnView):
            before, panel = panel, TurnView()
        await ordered_turns.follow(context)
        if context.unattended.turns and not isinstance(panel, TurnView):
            before, panel = panel, TurnView()
        panel = await _on_the_turn_card(context, panel)
    if context.caller.turn and context.caller.turn != context.fight.turn.id:
        before = await past(context, context.caller.turn)
    played = await _played(context)
    report = context.finish(None if isinstance(panel, TurnView) else panel)
    if lapsed := list(dict.fromkeys(context.unattended.lapsed)):
        report = replace(report, lapsed=Ping(lapsed[0], "lapsed", tuple(lapsed[1:])))
    if played and played[0].turns[0].turn.id == context.caller.turn:  # It takes the place of the card that was clicked.
        before = played.pop(0)
    return replace(report, before=before, played=played) if before or played else report


async def _played(context: Context) -> list[PlayedPanel]:
    by_action: dict[int, list[TurnPanel]] = {}
    for id_, number in context.unattended.turns.items():
        if id_ != context.fight.turn.id:
            by_action.setdefault(number, []).append(await past(context, id_))
    return [PlayedPanel(number, panels) for number, panels in by_action.items()]


async def _on_the_turn_card(context: Context, panel: TurnView | MadePanel) -> Panel:
    if isinstance(panel, TurnView):
        return await present(context, panel)
    if _key_of(panel) in await _made_in(context, context.fight.turn):
        return await present(context, TurnView(), panel)
    return panel


def _key_of(panel: MadePanel) -> Made:
    match panel:
        case AttackPanel():
            return "attack", panel.attack.id
        case RollPanel():
            return "roll", panel.id
        case VolleyPanel():
            return "volley", panel.volley.id


async def present(context: Context, view: TurnView, focus: MadePanel | None = None) -> TurnPanel:
    """Describe the present turn. Its card tells the latest roll in full, unless the command was about another."""
    hits, declared = await turns.what_waits(context)
    turn = context.fight.turn
    made = await _made_in(context, turn)
    if focus is not None:
        made[_key_of(focus)] = focus
    fight = context.fight
    who = turn_order.current(fight)
    return TurnPanel(
        turn,
        _stamp(context, made),
        made,
        focus or next(reversed(made.values()), None),
        order(context),
        joining=None if fight.encounter.round else _joining(fight),
        acting=_acting(fight, who) if who and acting.is_free(fight, who) else None,
        hits_wait=bool(hits),
        is_held=bool(hits or declared),
        side_is_down=turn_order.side_is_down(fight),
        view=view,
    )


async def stamp(context: Context) -> int:
    """Return the number of the action that last changed the present turn, or anything rolled in it."""
    return _stamp(context, await _made_in(context, context.fight.turn))


def _stamp(context: Context, made: dict[Made, MadePanel]) -> int:
    return max([context.stamp(TURN), *(each.stamp for each in made.values())])


async def past(context: Context, id_: int) -> TurnPanel:
    """Describe a turn that has passed. One that was undone, or has left the history, has nothing in it."""
    await context.fetch(("past_turn", id_))
    turn = context.fight.past_turns.get(id_) or Turn(id_)
    made = await _made_in(context, turn)
    stamp = max([each.stamp for each in made.values()], default=context.stamp(("past_turn", id_)))
    return TurnPanel(turn, stamp, made, next(reversed(made.values()), None))


async def of(context: Context, id_: int) -> TurnPanel:
    """Describe any turn."""
    if id_ == context.fight.turn.id and context.is_in_encounter:
        return await present(context, TurnView())
    return await past(context, id_)


async def _made_in(context: Context, turn: Turn) -> dict[Made, MadePanel]:
    """Describe those of a turn's attacks, rolls and volleys that are still kept. A volley stands for its shots."""
    await context.fetch(*turn.made)
    panels: list[MadePanel] = []
    for kind, id_ in turn.made:
        if kind == "volley" and id_ in context.fight.volleys:
            panels.append(volleys.panel(context, await volleys.recall(context, id_)))
        elif kind == "attack" and id_ in context.fight.attacks and not context.fight.attacks[id_].volley:
            panels.append(attacks.panel(context, id_))
        elif kind == "roll" and id_ in context.fight.rolls:
            panels.append(rolls.panel(context, id_))
    return {_key_of(panel): panel for panel in panels}


def order(context: Context) -> Order:
    """Describe the order alone."""
    fight = context.fight
    encounter, current = turn_order.running(fight), turn_order.current(fight)
    in_play = encounter.used[-1:] if current or encounter.open_slot else ()
    slots = [
        Slot(each.side, fight.combatants[id_].name, each.score, used=id_ in encounter.used, now=id_ in in_play)
        for each in encounter.slots
        if (id_ := each.character)
    ]
    return Order(
        encounter.id,
        encounter.round,
        encounter.pass_number,
        slots,
        fight.game.slots_are_open,
        current.name if current else None,
        encounter.current,
        waiting=[who.name for who in turn_order.waiting(fight)],
        candidates={who.id: who.name for who in turn_order.candidates(fight)},
        open_to=encounter.open_slot,
        line=positions.line_of(fight, current),
        scene=positions.scene_of(fight),
        is_for_players=any(who.owner is not None for who in turn_order.candidates(fight)),
    )


def _joining(fight: Fight) -> Joining:
    """Describe the party's craft too, so that nobody starts a fight on the ground still aboard, or the reverse."""
    fleet = [craft for craft in fight.craft if craft.kind == "pc"]
    can_board = bool(fleet and crews.pcs_on_foot(fight.combatants))
    boarding = [
        Boarding(craft.id, craft.name, [who.name for who in crews.crew_of(craft, fight.combatants)], can_board)
        for craft in fleet
    ]
    apart = fight.game.ground.starting_range(fight.game.play(fight))
    return Joining(fight.game.initiative_skills, apart, boarding, _quoted(positions.start_offers(fight)))


def _acting(fight: Fight, who: Combatant) -> Acting:
    game, has_action = fight.game, who.id not in fight.turn.acted
    craft, reminders = crews.craft_of(who, fight.combatants), game.reminders(who)
    if craft is not None:
        reminders += game.vehicles.reminders(craft)
    play, foes = game.play(fight), positions.nearest_first(fight, who, acting.targets(fight, who) if has_action else [])
    return Acting(
        Beat(Subject.of(who), reminders, game.vitals(who)),
        None if craft is None or craft is who else Beat(Subject.of(craft), (), game.vitals(craft)),
        acting.usual_weapon(fight, who) or "",
        has_action,
        game.left_besides_action(game.play(fight), who),
        _quoted(acting.offers(fight, who)),
        {foe.id: f"{foe.name} · {game.ground.between(play, who, foe)}" for foe in foes},
        [member.name for member in volleying.squad_to_fire(fight, who)],
        _lined_up(fight, who) if has_action else None,
    )


def _lined_up(fight: Fight, who: Combatant) -> LinedUp | None:
    targets = planning.targets(fight, who)
    if not targets:
        return None
    names, adjustments = [foe.name for foe in targets], planning.adjustments(fight, who, targets[0])
    try:
        preview = planning.preview(fight, who, targets[0])
    except Refusal as refusal:
        return LinedUp(names, None, refusal.cause, adjustments)
    close_in = None if preview.close_in is None else _quoted([preview.close_in])[0]
    return LinedUp(names, preview, preview.breaks, adjustments, close_in)


def quote(offer: AnyOffer) -> str:
    """Sum up an offer with its name and price, so that a click can be held to what its card said."""
    return f"{zlib.crc32(f'{offer.key} {offer.name} {offer.price}'.encode()):x}"


def _quoted(offers: Sequence[AnyOffer]) -> list[AnyOffer]:
    return [replace(offer, key=quote(offer)) for offer in offers]
