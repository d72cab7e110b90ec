"""What each station can do, and when: for the turn card, and for `/vehicle act`."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.odds import idle_dice
from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from bot.rules.ffg import checks, ground, moving
from bot.rules.ffg.maneuvers import Bill, bill, priced
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import flying, maneuvers, piloting, repairs, systems
from bot.rules.ffg.vehicles.actions import ActionRow, FfgCrewAction
from bot.rules.ffg.vehicles.crew_actions import CREW_ACTIONS, FIGHT_THE_FIRE
from bot.rules.ffg.vehicles.gunnery import EVASIVE
from bot.rules.ffg.vehicles.zones import Zone
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import Range
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.crew_action import foes_of, to_pick_from
from bot.rules.fight.offers import CRAFT_MENU, DO, Chosen, Offer, TurnOffer

ACTIONS = (*maneuvers.MANEUVERS, *piloting.PILOTING, *CREW_ACTIONS)
MOST_REPAIRS = 4  # The menu has other things to hold.
_MOVES = (maneuvers.TOWARD, maneuvers.AWAY)
_PRESSING = (*_MOVES, maneuvers.FULL_SPEED, maneuvers.ACCELERATE, maneuvers.EVADE, piloting.BREAK_FREE, FIGHT_THE_FIRE)


def obstacle(row: ActionRow, craft: FfgCharacter, rulings: Rulings) -> str:
    """Say why a craft cannot do something now, in words that follow its name."""
    if row.aimed_at == "collision" or row is FIGHT_THE_FIRE:
        return row.obstacle(craft)
    if down := state(craft, rulings):
        return f"is {down.lower()}"
    if lost := systems.state_of(craft).denied_by("actions"):
        return f"has lost its {lost[0].lower()}"
    steers = row is maneuvers.FULL_SPEED or (row.pilot_only and row.takes == "maneuver")
    return (maneuvers.cannot_steer(craft) if steers else "") or row.obstacle(craft)


def carry_out(row: ActionRow, action: FfgCrewAction) -> None:
    """Pay for a maneuver or an action, take it, and keep its roll if it has one."""
    action.extras = row.extras
    is_the_pilots_action = row.takes == "action" and row.pilot_only and action.in_encounter
    if row.takes == "maneuver":
        maneuvers.pay(action, pilot_only=row.pilot_only)
    elif is_the_pilots_action and _is_used_up(row, action.craft) and action.who.id not in action.play.fight.turn.acted:
        action.play.breaks("the craft's second piloting action")
    row.do(action)
    if is_the_pilots_action:
        action.record(Outcome(systems.with_state(action.craft, pilot_acted=True)))
    action.finish()


def _is_used_up(row: ActionRow, craft: FfgCharacter) -> bool:
    """Tell whether a craft has had this round's share of what only a pilot can do, whoever was flying it."""
    if row.takes == "maneuver":
        return row.pilot_only and maneuvers.has_none_left(craft)
    return row.takes == "action" and row.pilot_only and systems.state_of(craft).pilot_acted


def offers(play: FfgPlay, who: FfgCharacter, craft: FfgCharacter) -> list[TurnOffer]:
    """List what someone's station can do now."""
    rulings = play.rulings
    if state(who, rulings):
        return []
    station = "pilot" if crews.flies(who, craft, play.combatants) else crews.station_of(who)
    open_now = [each for each in ACTIONS if station in each.stations and not obstacle(each, craft, rulings)]
    open_now = [each for each in open_now if not _is_used_up(each, craft)]
    # The menu is public, so a talent on a hidden sheet has to be typed.
    talents = () if rulings.hides(who) else who.sheet.acting
    open_now = [each for each in open_now if not each.is_a_talent or each.name in talents]
    other = flying.measured_from(play, who, craft) if station == "pilot" else None
    if play.encounter.fleeing:
        open_now = [each for each in open_now if each not in _MOVES]
    elif other is not None and not ground.steps_to(play, craft, other):
        open_now = [each for each in open_now if each is not maneuvers.TOWARD]
    if play.fight.turn.made or play.encounter.fleeing:  # A chase is rolled once, before anything else.
        open_now = [each for each in open_now if each.takes != "free roll"]
    if play.encounter.round > 1 or systems.speed(craft):
        open_now = [each for each in open_now if each is not maneuvers.FULL_SPEED]
    if (evading := systems.state_of(craft).held(EVASIVE)) and not evading.counting:  # It lasts as long as it can.
        open_now = [each for each in open_now if each is not maneuvers.EVADE]
    found: list[TurnOffer] = []
    for row in open_now:
        for offer in _offers_of(play, row, who, craft):
            counted = replace(offer, when="as the action") if row.takes == "action" else offer
            found += priced(who, offer) if row.takes == "maneuver" else [counted]
    if not rulings.hides(craft):  # The menu is public, and these would show which of its tracks are marked.
        found = [*_repairs(play, who, craft), *found]
    return checks.allowed(found, who, rulings)


def close_in(play: FfgPlay, who: FfgCharacter, target: FfgCharacter, reach: Range) -> TurnOffer | None:
    """Offer a pilot the maneuvers that bring another craft within reach, or as many of them as leave the action."""
    craft, other = crews.craft_of(who, play.combatants), crews.craft_of(target, play.combatants)
    if craft is None or other is None or play.encounter.fleeing or not crews.flies(who, craft, play.combatants):
        return None

    def take(rows: list[ActionRow], play: FfgPlay, _: Chosen) -> None:
        for row in rows:
            carry_out(row, FfgCrewAction(row.name, play, who, craft, CheckOptions(), other))

    trial = FfgPlay(play.fight, replace(play.rulings, dice=idle_dice()))
    rows: list[ActionRow] = []
    price, system_strain = Bill(0, 0, takes_the_action=False), 0
    while is_short := ground.is_beyond(ground.between(trial, trial[craft.id], other), reach):
        now = trial[craft.id]
        starting = maneuvers.FULL_SPEED if play.encounter.round <= 1 else maneuvers.ACCELERATE
        row = maneuvers.TOWARD if systems.speed(now) else starting
        more = bill(who, price.maneuvers + (row.takes == "maneuver"))
        if more is None or (more.takes_the_action and price.maneuvers):
            break
        if obstacle(row, now, play.rulings) or _is_used_up(row, now):
            break
        system_strain += maneuvers.strain_for_the_next(now) if row.takes == "maneuver" else 0
        rows, price = [*rows, row], more
        take([row], trial, ())
    notes = [f"{system_strain} system strain" if system_strain else "", "part of the way" if is_short else ""]
    offer = Offer("close-in", moving.CLOSE_IN, ", ".join(filter(None, notes)), partial(take, rows))
    return price.on(offer, counts=True) if price.maneuvers else None


def _offers_of(play: FfgPlay, row: ActionRow, who: FfgCharacter, craft: FfgCharacter) -> Iterator[TurnOffer]:
    def take(zone: Zone | None, play: FfgPlay, chosen: Chosen) -> None:
        target = play[chosen[0]] if chosen else None
        carry_out(row, FfgCrewAction(row.name, play, who, craft, CheckOptions(), target, zone))

    price = maneuvers.price(craft, row) if row.takes == "maneuver" else ""
    if price and play.rulings.hides(craft):
        price = "at a price"  # Its amount would give the top speed away.
    is_due = row is piloting.PILOTING_CHECK and systems.state_of(craft).held("knocked-off-course")
    key, menu = f"craft-act.{row.name}.", DO if row in _PRESSING or is_due else CRAFT_MENU
    offer = Offer(key, row.name, price, partial(take, None), menu=menu)
    if row.aimed_at == "zone":
        for zone in systems.zones_of(craft):
            if row is not maneuvers.ANGLE or maneuvers.zone_to_angle_from(craft, zone):
                yield Offer(f"{key}{zone}", f"{row.name}: {zone}", price, partial(take, zone), menu=CRAFT_MENU)
    elif row.aimed_at != "foe":
        yield offer
    elif foes := foes_of(play, craft):
        yield replace(offer, choices=to_pick_from(foes), question="which craft?", harms=False)


def _repairs(play: FfgPlay, who: FfgCharacter, craft: FfgCharacter) -> Iterator[TurnOffer]:
    """List the most pressing repairs, for anyone but a pilot or a gunner who has an engineer to do them."""

    def take(what: str, job: repairs.Job, play: FfgPlay, _: Chosen) -> None:
        action = FfgCrewAction(what, play, who, craft, CheckOptions())
        job(action)
        action.finish()

    station, is_down = crews.station_of(who), bool(state(craft, play.rulings))
    has_engineer = any(crews.station_of(other) == "engineer" for other in crews.crew_of(craft, play.combatants))
    if station in ("pilot", "gunner") and has_engineer and not is_down:
        return
    jobs = repairs.jobs(craft)
    for nth, what in enumerate(repairs.within_reach(craft, play.rulings, in_encounter=True)[:MOST_REPAIRS]):
        name = what if what in (repairs.MANUAL, repairs.EMERGENCY) else f"Repair: {what}"
        is_first = not nth and (station == "engineer" or is_down)
        yield Offer(
            f"craft-repair.{what}",
            name,
            "",
            partial(take, what, jobs[what]),
            menu=DO if is_first else CRAFT_MENU,
            when="as the action",
        )
