"""`/vehicle`: making a craft, boarding it, flying it and mending it."""

from bot.engine import permissions, templates
from bot.engine.commands import creating, encounters, rolls
from bot.engine.context import Context
from bot.engine.finding import PARTY, all_controlled, controlled, find_craft, for_those_who_can, own
from bot.engine.reports import BOARD, LEAVE, Panel, SheetPanel, TurnView
from bot.rules.common import typed
from bot.rules.common.options import ActOptions, Kind, NewCraft, RepairOptions, Station
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.values import replace
from bot.rules.fight import crewing, crews, seating, stage, turn_order
from bot.rules.fight.combatant import Combatant, Outcome, alive
from bot.rules.fight.kinds import split_kind
from bot.rules.fight.portraits import split_portrait
from bot.rules.fight.seating import BY_SKILL


async def create(context: Context, options: NewCraft, side: str | None, scene: str | None) -> SheetPanel:
    """Make a craft, a flight of minions, or several numbered craft."""
    game = context.game
    portrait, stats = split_portrait(options.stats)
    kind, stats = split_kind(stats, game.sheets.kinds)
    of_the_party = side == PARTY or (side is None and (not context.is_gm or kind == "pc"))
    if not of_the_party:
        permissions.require_gm(context, "make an NPC craft; a player's is `side:party`")
    options = replace(options, name=typed.clean(options.name), kind=options.kind or kind, stats=stats)

    def draft_alone(alone: NewCraft) -> Combatant:
        return _draft(context, alone, None, of_the_party=of_the_party)

    options, template = await templates.settle(context, "craft", options, draft_alone, for_an_npc=not of_the_party)
    return create_from(context, options, template, scene, portrait, of_the_party=of_the_party)


def create_from(
    context: Context,
    options: NewCraft,
    template: Combatant | None,
    scene: str | None,
    portrait: str | None = None,
    *,
    of_the_party: bool = False,
) -> SheetPanel:
    """Do so once the template has been found."""
    draft = _draft(context, options, template, of_the_party=of_the_party)
    draft = replace(draft, portrait=creating.portrait_for(portrait, template))
    made = creating.admit_copies(context, draft, options.count, scene)
    return SheetPanel(made[0], last_id=made[-1].id)


def _draft(context: Context, options: NewCraft, template: Combatant | None, *, of_the_party: bool) -> Combatant:
    kind = _kind(context, options.kind, options.count, of_the_party=of_the_party)
    draft: Combatant = context.game.vehicles.draft(replace(options, kind=kind), template)
    return replace(draft, side="pc" if of_the_party else "npc")


def _kind(context: Context, kind: Kind | None, count: int | None, *, of_the_party: bool) -> Kind:
    """Settle a craft's kind, which is that of its stock crew. The party's own has none, and is a "pc"."""
    kinds = context.game.sheets.kinds
    if kind is not None and kind not in kinds:
        raise Refusal(f"Under this table's rules a craft's `kind` is {typed.either(kinds[1:])}. Or leave it out.")
    if kind == "pc" and not of_the_party:
        raise Refusal("`kind:pc` is the party's own craft, so give `side:party` too.")
    if kind is not None:
        return kind
    if of_the_party:
        return "pc"
    if "rival" not in kinds:
        return "npc"
    return "minion" if count and count > 1 else "rival"


def crew(
    context: Context, vehicle: str, names: str | None, station: Station | None, *, remove: bool, together: bool = False
) -> None:
    """Board a craft or leave it. A GM who names nobody means everyone aboard or, to board its craft, the party.

    `together` says that the rest of the party is boarding too.
    """
    craft = find_craft(context, vehicle)
    if remove and station is not None:
        raise Refusal("To leave a craft, give `remove:True` and no `station`.")
    means_everyone = names is None and context.is_gm and own(context) is None
    if means_everyone and remove:
        people = crews.crew_of(craft, context.characters)
    elif means_everyone and craft.side == "pc" and station is None:
        people, together = crewing.party_to_board(context.fight, craft), True
    else:
        people = all_controlled(context, names)
    if not people:
        raise Refusal(f"Nobody is there to {'leave' if remove else 'board'} {craft.name}.")
    if len(people) > 1 and station in crews.SEATS_FOR_ONE:
        raise Refusal(f"A craft has one {station}, so name one `character`.")
    if not remove:
        permissions.require_control(context, craft, "Only a GM can seat someone in it.")
    if craft.offstage and all(who.offstage for who in people):
        context.show = "me"
    elif not remove:
        context.fight = stage.reveal_all(context.fight, craft, *people)
    if remove:
        for_those_who_can(people, lambda who: _leave(context, who.id, craft.id))
    else:
        for_those_who_can(people, lambda who: _board(context, who.id, craft.id, station, together=together))


def clicked_crew(context: Context, id_: int, choice: str) -> None:
    """Do as `/vehicle crew` does, from a card. The `choice` is a station, `BOARD`, `BY_SKILL` or `LEAVE`."""
    craft = context.characters.get(id_)
    if craft is None or not context.viewer.knows_of(craft):
        raise Refusal("That craft has been removed, or has left the stage.")
    if choice == BY_SKILL:
        permissions.require_gm(context, "seat everyone")
        context.fight = seating.seat_by_skill(context.fight, craft)
        return
    station = next((station for station in crews.STATIONS if station == choice), None)
    crew(context, craft.name, None, station, remove=choice == LEAVE, together=choice == BOARD)


def clicked_crew_at_the_start(context: Context, encounter: int, craft: int, choice: str) -> TurnView | None:
    """Do the same from the card on which an encounter is joined."""
    encounters.running(context, encounter)
    clicked_crew(context, craft, choice)
    return encounters.shown(context)


def _board(context: Context, who: int, craft: int, station: Station | None, *, together: bool) -> None:
    everyone = context.characters
    if together:
        station = crewing.station_with_the_party(context.fight, everyone[who], everyone[craft])
    context.record(crews.board(everyone[who], everyone[craft], station, everyone), with_vitals=False)
    context.record(Outcome(context.game.vehicles.boarded_by(everyone[craft], everyone[who])), with_vitals=False)


def _leave(context: Context, who: int, craft: int) -> None:
    everyone = context.characters
    if everyone[who] not in crews.crew_of(everyone[craft], everyone):
        raise Refusal(f"{everyone[who].name} is not aboard {everyone[craft].name}.")
    context.record(crews.leave(everyone[who], everyone[craft]), with_vitals=False)


async def act(
    context: Context, vehicle: str | None, character: str | None, target: str | None, options: ActOptions
) -> Panel | None:
    """Take a maneuver or a crew action."""
    who, craft = _who_and_craft(context, vehicle, character)
    other = None if target is None else find_craft(context, target)
    if other is not None and context.game.vehicles.harms_target(options.action):
        require_say(context, other)
    return await rolls.keep(context, crewing.act(context.fight, options, who, craft, other))


def require_say(context: Context, target: Combatant) -> None:
    """Refuse a player's action that would damage a craft which is not theirs to damage."""
    if not permissions.may_harm_anyone(context):
        permissions.require_control(context, target, "That would damage it, so ask a GM to give the command.")


async def repair(context: Context, vehicle: str | None, character: str | None, options: RepairOptions) -> Panel | None:
    """Try damage control or a repair."""
    who, craft = _who_and_craft(context, vehicle, character)
    if crews.craft_of(who, context.characters) != craft:
        permissions.require_control(context, craft)
    return await rolls.keep(context, crewing.repair(context.fight, options, who, craft))


def _who_and_craft(context: Context, vehicle: str | None, character: str | None) -> tuple[Combatant, Combatant]:
    """Find who acts and on which craft, either of which follows from the other."""
    craft = None if vehicle is None else alive(find_craft(context, vehicle))
    if craft is not None and character is None and own(context) is None and context.is_gm:
        return _at_the_controls(context, craft), craft
    who = alive(controlled(context, character, or_craft=True))
    if not who.rolls_dice:
        raise Refusal(f"{who.name} has no crew of its own. Name it as `vehicle`, and someone aboard as `character`.")
    return who, craft or crews.craft_of(who, context.characters) or _the_partys_craft(context, who)


def _at_the_controls(context: Context, craft: Combatant) -> Combatant:
    """Find whom a GM means: whoever aboard has the turn, or else the pilot."""
    acting = turn_order.current(context.fight)
    if acting is not None and crews.craft_of(acting, context.characters) == craft:
        return acting
    pilot = crews.pilot_of(craft, context.characters)
    if pilot is None:
        raise Refusal(f"{craft.name} has no pilot. Name the `character`, or board it with `/vehicle crew`.")
    return pilot


def _the_partys_craft(context: Context, who: Combatant) -> Combatant:
    fleet = [craft for craft in context.fight.craft if craft.side == who.side]
    if len(fleet) == 1:
        return fleet[0]
    suggestions = [Suggestion("vehicle", craft.name) for craft in fleet[:5]]
    raise Refusal(f"{who.name} is aboard nothing. Name the `vehicle`, or board one with `/vehicle crew`.", suggestions)
