"""What a crew does besides shooting: maneuvers, crew actions and repairs. Each step returns the fight afterwards."""

from bot.rules.common.options import ActOptions, RepairOptions, Station
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import crews, rolling, stage
from bot.rules.fight.attack import Offer
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.craft_rules import ACT, REPAIR
from bot.rules.fight.fight import Fight
from bot.rules.fight.kept_roll import Checked, KeptRoll
from bot.rules.fight.secrecy import is_hidden
from bot.rules.fight.turn_order import take_if_open

GUN = "gun."
LEAVE = "leave-craft"

Step = tuple[Fight, int | None]
"""The fight afterwards, and the id under which a roll is kept, if there was one."""


def party_to_board(fight: Fight, craft: Combatant) -> list[Combatant]:
    """List who boards when a GM names nobody, in the order in which they take their seats.

    Those who were last aboard another of the party's craft wait for that one, unless there is nobody else on foot.
    """
    others = {other.id for other in fight.situation.craft if other.side == "pc" and other.id != craft.id}
    on_foot = crews.pcs_on_foot(fight.combatants)
    if usual := [who for who in on_foot if who.last_berth is None or who.last_berth.craft not in others]:
        return sorted(usual, key=lambda who: who.last_berth is None)  # Nobody new takes another's usual seat.
    return sorted(on_foot, key=lambda who: -fight.game.vehicles.piloting(who, craft))


def station_with_the_party(fight: Fight, who: Combatant, craft: Combatant) -> Station:
    """Choose a PC's station as the whole party boards. If it has one craft, the helm waits for its best pilot."""
    taken = [crews.station_of(other) for other in crews.crew_of(craft, fight.combatants) if other.id != who.id]
    rating = fight.game.vehicles.piloting
    is_the_only_craft = sum(other.side == "pc" for other in fight.situation.craft) == 1
    is_outflown = any(rating(other, craft) > rating(who, craft) for other in crews.pcs_on_foot(fight.combatants))
    if is_the_only_craft and is_outflown and who.last_berth is None and who.aboard is None:
        taken.append("pilot")
    return crews.usual_station(who, craft, taken)


def act(fight: Fight, options: ActOptions, who: Combatant, craft: Combatant, target: Combatant | None) -> Step:
    """Have someone aboard, or a stock crew, take a maneuver or a crew action."""
    start = fight
    fight = take_if_open(stage.reveal_all(fight, alive(who), alive(craft), target), who)
    who, craft = fight.combatants[who.id], fight.combatants[craft.id]
    if crews.craft_of(who, fight.combatants) != craft:
        raise Refusal(f"{who.name} is not aboard {craft.name}. Board it with `/vehicle crew`.")
    crews.require_leave_to_work(who, craft)
    if target is not None:
        target = fight.combatants[alive(target).id]
        if target.id == craft.id:
            raise Refusal(f"{craft.name} cannot be its own `target`.")
    checked = fight.game.vehicles.act(options, who, craft, target, fight.situation)
    return _keep(start, fight, checked)


def repair(fight: Fight, options: RepairOptions, who: Combatant, craft: Combatant) -> Step:
    """Have a mechanic, or a stock crew, try a repair."""
    start = fight
    if crews.craft_of(alive(who), fight.combatants) == alive(craft):
        crews.require_leave_to_work(who, craft)
    fight = take_if_open(fight, who)
    checked = fight.game.vehicles.repair(options, fight.combatants[who.id], fight.combatants[craft.id], fight.situation)
    return _keep(start, fight, checked)


def _keep(start: Fight, fight: Fight, checked: Checked[Combatant]) -> Step:
    if checked.tally is None and checked.purse is None:
        return rolling.record(fight, checked), None
    roll = KeptRoll(checked.outcome.who.id, None, "everyone", fight.beats_since(start), opponent=checked.opponent)
    return rolling.keep(fight, roll, checked)


def offers(fight: Fight, who: Combatant, menu: str) -> list[Offer]:
    """List what being aboard lets someone do on their turn. All that is no button is in this menu."""
    craft = crews.craft_of(who, fight.combatants)
    if craft is None:
        return []
    found = fight.game.vehicles.offers(who, craft, fight.situation) if crews.may_work(who, craft) else []
    if crews.station_of(who) != "passenger":
        manned = fight.game.vehicles.gun_for(who, craft)
        guns = [(nth, gun) for nth, gun in enumerate(craft.weapon_names) if gun != manned]
        # The menu is public, so a gun on a hidden sheet goes by its place there until it is manned.
        hidden = is_hidden(craft, fight.game.settings)
        found += [
            Offer(f"{GUN}{nth}", f"Gun {nth + 1}" if hidden else f"Gun: {gun}", "", menu=menu) for nth, gun in guns
        ]
    if not who.is_craft:
        found.append(Offer(LEAVE, f"Leave {craft.name}", "", menu=menu))
    return [replace(offer, menu=menu) if offer.menu else offer for offer in found]


def is_crews(offer: Offer) -> bool:
    """Tell whether a turn's offer is one of those from `offers`."""
    return offer.key.startswith((ACT, REPAIR, GUN, LEAVE))


def action_of(offer: Offer) -> ActOptions | None:
    """Read an offer as the `/vehicle act` that it stands for, if it does."""
    if not offer.key.startswith(ACT):
        return None
    action, _, arc = offer.key.removeprefix(ACT).partition(".")
    return ActOptions(action=action, arc=arc or None)


def take(fight: Fight, who: Combatant, offer: Offer, chosen: tuple[int, ...] = ()) -> Step:
    """Take one of those offers, against the craft that was `chosen` from its choices."""
    craft = crews.craft_of(who, fight.combatants)
    assert craft is not None, "only those aboard have these offers"
    if options := action_of(offer):
        return act(fight, options, who, craft, fight.combatants[chosen[0]] if chosen else None)
    if offer.key.startswith(REPAIR):
        return repair(fight, RepairOptions(what=offer.key.removeprefix(REPAIR)), who, craft)
    if offer.key == LEAVE:
        return fight.after(crews.leave(who, craft), with_vitals=False), None
    gun = craft.weapon_names[int(offer.key.removeprefix(GUN))]
    return fight.after(crews.man_gun(who, craft, gun), with_vitals=False), None
