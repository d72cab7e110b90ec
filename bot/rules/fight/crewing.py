"""What a crew does besides shooting: maneuvers, crew actions and repairs. Each step returns the fight afterwards."""

from functools import partial

from bot.rules.common.options import ActOptions, RepairOptions, Station
from bot.rules.common.refusal import Refusal
from bot.rules.fight import crews, stage
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import CRAFT_MENU, Chosen, Offer, TurnOffer
from bot.rules.fight.play import AnyPlay
from bot.rules.fight.secrecy import is_hidden
from bot.rules.fight.turn_order import take_if_open


def party_to_board(fight: Fight, craft: Combatant) -> list[Combatant]:
    """List who boards when a GM names nobody, in the order in which they take their seats.

    Those who were last aboard another of the party's craft wait for that one, unless there is nobody else on foot.
    """
    others = {other.id for other in fight.craft if other.side == "pc" and other.id != craft.id}
    on_foot = crews.pcs_on_foot(fight.combatants)
    if usual := [who for who in on_foot if who.last_seat is None or who.last_seat.craft not in others]:
        return sorted(usual, key=lambda who: who.last_seat is None)  # Nobody new takes another's usual seat.
    return sorted(on_foot, key=lambda who: -fight.game.vehicles.piloting(who, craft))


def station_with_the_party(fight: Fight, who: Combatant, craft: Combatant) -> Station:
    """Choose a PC's station as the whole party boards. If it has one craft, the helm waits for its best pilot."""
    taken = [crews.station_of(other) for other in crews.crew_of(craft, fight.combatants) if other.id != who.id]
    rating = fight.game.vehicles.piloting
    is_the_only_craft = sum(other.side == "pc" for other in fight.craft) == 1
    is_outflown = any(rating(other, craft) > rating(who, craft) for other in crews.pcs_on_foot(fight.combatants))
    if is_the_only_craft and is_outflown and who.last_seat is None and who.aboard is None:
        taken.append("pilot")
    return crews.usual_station(who, craft, taken)


def act(fight: Fight, options: ActOptions, who: Combatant, craft: Combatant, target: Combatant | None) -> Fight:
    """Have someone aboard, or a stock crew, take a maneuver or a crew action. Only a roll brings anyone on stage."""
    revealed = stage.reveal_all(fight, alive(who), alive(craft), target)
    after = _act(revealed, options, who, craft, target)
    if revealed is fight or after.made_since(fight):
        return after
    return _act(fight, options, who, craft, target)


def _act(fight: Fight, options: ActOptions, who: Combatant, craft: Combatant, target: Combatant | None) -> Fight:
    play = fight.game.play(take_if_open(fight, who))
    who, craft = play[who.id], play[craft.id]
    if crews.craft_of(who, play.combatants) != craft:
        raise Refusal(f"{who.name} is not aboard {craft.name}. Board it with `/vehicle crew`.")
    crews.require_leave_to_work(who, craft)
    if target is not None and alive(target).id == craft.id:
        raise Refusal(f"{craft.name} cannot be its own `target`.")
    fight.game.vehicles.act(play, options, who, craft, target and play[target.id])
    return play.fight


def repair(fight: Fight, options: RepairOptions, who: Combatant, craft: Combatant) -> Fight:
    """Have a mechanic, or a stock crew, try a repair."""
    if crews.craft_of(alive(who), fight.combatants) == alive(craft):
        crews.require_leave_to_work(who, craft)
    play = fight.game.play(take_if_open(fight, who))
    fight.game.vehicles.repair(play, options, play[who.id], play[craft.id])
    return play.fight


def offers(fight: Fight, who: Combatant) -> list[TurnOffer]:
    """List what being aboard lets someone do on their turn."""
    craft = crews.craft_of(who, fight.combatants)
    if craft is None:
        return []
    found = fight.game.vehicles.offers(fight.game.play(fight), who, craft) if crews.may_work(who, craft) else []
    if crews.station_of(who) != "passenger":
        found += _other_guns(fight, who, craft)
    if who.aboard:
        found.append(Offer("leave-craft", f"Leave {craft.name}", "", partial(_leave, who, craft), menu=CRAFT_MENU))
    return found


def _other_guns(fight: Fight, who: Combatant, craft: Combatant) -> list[TurnOffer]:
    """Offer each gun that is not manned. The menu is public, so one on a hidden sheet goes by its place there."""
    manned, hidden = fight.game.vehicles.gun_for(who, craft), is_hidden(craft, fight.game.settings)
    return [
        Offer(
            f"gun.{nth}",
            f"Gun {nth + 1}" if hidden else f"Gun: {gun}",
            "",
            partial(_man, who, craft, gun),
            menu=CRAFT_MENU,
        )
        for nth, gun in enumerate(craft.weapon_names)
        if gun != manned
    ]


def _man(who: Combatant, craft: Combatant, gun: str, play: AnyPlay, _: Chosen) -> None:
    play.record(crews.man_gun(who, craft, gun))


def _leave(who: Combatant, craft: Combatant, play: AnyPlay, _: Chosen) -> None:
    play.record(crews.leave(who, craft))
