"""What each station can do, and when: for the turn card, and for refusing what cannot be done."""

from collections.abc import Iterator

from bot.rules.common.values import replace
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import maneuvers, piloting, repairs, systems
from bot.rules.ffg.vehicles.crew_actions import CREW_ACTIONS, FIGHT_THE_FIRE
from bot.rules.ffg.vehicles.deeds import Action
from bot.rules.ffg.vehicles.gunnery import EVASIVE
from bot.rules.ffg.vitals import state
from bot.rules.fight import crews
from bot.rules.fight.attack import Offer
from bot.rules.fight.craft_rules import act_key, repair_key
from bot.rules.fight.deed import foes_of, to_pick_from
from bot.rules.fight.situation import Situation

ACTIONS = (*maneuvers.MANEUVERS, *piloting.PILOTING, *CREW_ACTIONS)
MENU = "Craft"
MOST_REPAIRS = 4  # The menu has other things to hold.
_BUTTONS = (maneuvers.FULL_SPEED, maneuvers.ACCELERATE, maneuvers.EVADE, piloting.BREAK_FREE, FIGHT_THE_FIRE)


def obstacle(action: Action, craft: FfgCharacter, rulings: Rulings) -> str:
    """Say why a craft cannot do something now, in words that follow its name."""
    if action.aimed_at == "collision" or action is FIGHT_THE_FIRE:
        return action.obstacle(craft)
    if down := state(craft, rulings):
        return f"is {down.lower()}"
    if lost := systems.state_of(craft).denied_by("actions"):
        return f"has lost its {lost[0].lower()}"
    steers = action is maneuvers.FULL_SPEED or (action.pilot_only and action.takes == "maneuver")
    return (maneuvers.cannot_steer(craft) if steers else "") or action.obstacle(craft)


def offers(who: FfgCharacter, craft: FfgCharacter, situation: Situation[FfgCharacter], rulings: Rulings) -> list[Offer]:
    """List what someone's station can do now."""
    if state(who, rulings):
        return []
    station = "pilot" if crews.flies(who, craft, situation.combatants) else crews.station_of(who)
    open_now = [each for each in ACTIONS if station in each.stations and not obstacle(each, craft, rulings)]
    if situation.encounter.round > 1 or systems.speed(craft):
        open_now = [each for each in open_now if each is not maneuvers.FULL_SPEED]
    if (evading := systems.state_of(craft).held(EVASIVE)) and not evading.counting:  # It lasts as long as it can.
        open_now = [each for each in open_now if each is not maneuvers.EVADE]
    found = [offer for action in open_now for offer in _offers_of(action, who, craft, situation, rulings)]
    if not rulings.hides(craft):  # The menu is public, and these would show which of its tracks are marked.
        found = [*_repairs(who, craft, situation, rulings), *found]
    return found


def _offers_of(
    action: Action, who: FfgCharacter, craft: FfgCharacter, situation: Situation[FfgCharacter], rulings: Rulings
) -> Iterator[Offer]:
    price = maneuvers.price(who, craft, action) if action.takes == "maneuver" else ""
    if price and rulings.hides(craft):
        price = "at a price"  # Its amount would give the top speed away.
    is_due = action is piloting.PILOTING_CHECK and systems.state_of(craft).held("knocked-off-course")
    offer = Offer(act_key(action.name), action.name, price, menu="" if action in _BUTTONS or is_due else MENU)
    if action.aimed_at == "zone":
        for zone in systems.zones_of(craft):
            if action is not maneuvers.ANGLE or maneuvers.zone_to_angle_from(craft, zone):
                yield Offer(act_key(action.name, zone), f"{action.name}: {zone}", price, menu=MENU)
    elif action.aimed_at != "foe":
        yield offer
    elif foes := foes_of(craft, situation):
        yield replace(offer, choices=to_pick_from(foes), question="which craft?", harms=False)


def _repairs(
    who: FfgCharacter, craft: FfgCharacter, situation: Situation[FfgCharacter], rulings: Rulings
) -> Iterator[Offer]:
    """List the most pressing repairs, for anyone but a pilot or a gunner who has an engineer to do them."""
    station = crews.station_of(who)
    has_engineer = any(crews.station_of(other) == "engineer" for other in crews.crew_of(craft, situation.combatants))
    if station in ("pilot", "gunner") and has_engineer and not state(craft, rulings):
        return
    for nth, what in enumerate(repairs.within_reach(craft, rulings, in_encounter=True)[:MOST_REPAIRS]):
        name = what if what in (repairs.MANUAL, repairs.EMERGENCY) else f"Repair: {what}"
        is_first = not nth and (station == "engineer" or bool(state(craft, rulings)))
        yield Offer(repair_key(what), name, "", menu="" if is_first else MENU)
