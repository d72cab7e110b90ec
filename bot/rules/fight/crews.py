"""Who is aboard which craft, at which station, and whose guns they fire.

Only a character says where they are, so boarding never changes a craft. Ask `craft_of` and `crew_of` rather than
reading `aboard`: the craft may have gone since, or be offstage.
"""

from collections.abc import Mapping
from typing import Literal

from bot.rules.common.events import Fact
from bot.rules.common.options import Station
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import named_by, possessive
from bot.rules.common.values import replace
from bot.rules.fight.combatant import C, Combatant, Outcome, Seat, alive, may_offer_aid
from bot.rules.fight.conditions import IN_COVER, PRONE, lose

STATIONS: tuple[Station, ...] = ("pilot", "copilot", "gunner", "engineer", "passenger")
SEATS_FOR_ONE: tuple[Station, ...] = ("pilot", "copilot")


class CrewChanged(Fact, tag="crew-changed"):
    """A character took a station or a gun, left a craft, or was aboard one that was lost or removed."""

    how: Literal["boarded", "left", "lost", "gun"]
    craft: str
    post: str = ""  # The station, or the gun.


def craft_of(who: C, combatants: Mapping[int, C]) -> C | None:
    """Find the craft that a character is aboard. For a craft's stock crew, that is the craft itself."""
    return who if who.is_craft else ridden_by(who, combatants)


def ridden_by(who: C, combatants: Mapping[int, C]) -> C | None:
    """Find the craft that a character is aboard. A craft rides in none."""
    craft = None if who.aboard is None else combatants.get(who.aboard.craft)
    if craft is None or craft.dead or craft.offstage != who.offstage:
        return None
    return craft


def carrier_of(who: C, combatants: Mapping[int, C]) -> C:
    """Find what moves when someone does: the craft that they are aboard, or else they themself."""
    return ridden_by(who, combatants) or who


def crew_of(craft: C, combatants: Mapping[int, C]) -> list[C]:
    """List the living characters aboard a craft, passengers too, by station."""
    aboard = [who for who in combatants.values() if who.aboard is not None and who.aboard.craft == craft.id]
    here = [who for who in aboard if not who.dead and who.offstage == craft.offstage]
    return sorted(here, key=lambda who: STATIONS.index(station_of(who)))


def pcs_on_foot(combatants: Mapping[int, C]) -> list[C]:
    """List the living PCs who are aboard nothing."""
    return [who for who in combatants.values() if not who.is_npc and not who.dead and not craft_of(who, combatants)]


def station_of(who: Combatant) -> Station:
    """Return the station of someone aboard. A stock crew mans them all, and counts as the pilot."""
    return "pilot" if who.aboard is None else who.aboard.station


def pilot_of(craft: C, combatants: Mapping[int, C]) -> C | None:
    """Find who flies a craft: its pilot, or else its stock crew, or else its copilot."""
    seated = {station_of(who): who for who in crew_of(craft, combatants)}
    if "pilot" not in seated and craft.has_stock_crew:
        return craft
    return seated.get("pilot") or seated.get("copilot")


def flies(who: C, craft: C, combatants: Mapping[int, C]) -> bool:
    """Tell whether someone is a craft's pilot."""
    pilot = pilot_of(craft, combatants)
    return pilot is not None and pilot.id == who.id


def at_the_controls(who: C, combatants: Mapping[int, C]) -> C | None:
    """Find who rolls for a combatant: a character does for themself, and its pilot for a craft."""
    return pilot_of(who, combatants) if who.is_craft else who


def takes_turns(who: C, combatants: Mapping[int, C]) -> bool:
    """Tell whether a combatant can have a place in the order. A craft can only while its stock crew flies it."""
    return at_the_controls(who, combatants) is who


def is_in_the_open(who: C, combatants: Mapping[int, C]) -> bool:
    """Tell whether a combatant is an obvious target: a character on foot, or a craft that is manned."""
    if who.rolls_dice:
        return ridden_by(who, combatants) is None
    return bool(crew_of(who, combatants))


def may_tend(who: C, other: C, combatants: Mapping[int, C]) -> bool:
    """Tell whether a turn card may offer first aid, range aside. It takes two people, on foot or in the same craft."""
    if who.is_craft or other.is_craft:
        return False
    return may_offer_aid(who, other) and ridden_by(who, combatants) == ridden_by(other, combatants)


def may_work(who: Combatant, craft: Combatant) -> bool:
    """Tell whether someone aboard can use a craft's guns and systems. In an NPC's craft, a passenger cannot."""
    return craft.side == "pc" or station_of(who) != "passenger"


def require_leave_to_work(who: Combatant, craft: Combatant) -> None:
    """Refuse a passenger in an NPC's craft."""
    if not may_work(who, craft):
        raise Refusal(f"{who.name} is only a passenger on {craft.name}. A GM gives stations, with `/vehicle crew`.")


def firing_from(who: C, weapon: str | None, target: C | None, combatants: Mapping[int, C]) -> C | None:
    """Find the craft whose gun an attack is made with, or None if it is made with a personal weapon.

    Anyone who may work it can name a gun. With no weapon named, all but passengers fire one.
    """
    craft = craft_of(who, combatants)
    if craft is who:
        _require_stock_crew(who, combatants)
        return who
    if craft is None or not craft.weapon_names or not may_work(who, craft):
        return None
    if target is not None and craft_of(target, combatants) == craft:
        return None  # The guns cannot be turned on the craft itself, or on anyone in it.
    if weapon is None:
        return None if station_of(who) == "passenger" else craft
    meant = named_by(weapon, [*craft.weapon_names, *who.weapon_names])
    return craft if any(name in craft.weapon_names for name in meant) else None


def _require_stock_crew(craft: C, combatants: Mapping[int, C]) -> None:
    if craft.has_stock_crew:
        return
    if crew := crew_of(craft, combatants):
        cause = f"{possessive(craft.name)} guns are fired by those aboard. Name one of them as `character`."
        raise Refusal(cause, [Suggestion("character", who.name) for who in crew])
    raise Refusal(f"Nobody is aboard {craft.name} to fire its guns. Board it with `/vehicle crew`.")


def board(who: C, craft: C, station: Station | None, combatants: Mapping[int, C]) -> Outcome[C]:
    """Take a station. With none named, it is the usual one. Nobody is still prone, or in cover, in their seat."""
    if alive(craft).kind == "minion":
        raise Refusal(f"{craft.name} is a flight of minions, which has its own crews. Nobody can board it.")
    others = [other for other in crew_of(craft, combatants) if other.id != alive(who).id]
    station = station or usual_station(who, craft, [station_of(other) for other in others])
    if holder := next((other for other in others if station_of(other) == station and station in SEATS_FOR_ONE), None):
        raise Refusal(
            f"{holder.name} is {possessive(craft.name)} {station} already. Move them first, or take another `station`."
        )
    if craft_of(who, combatants) == craft and station_of(who) == station:
        raise Refusal(f"{who.name} is aboard {craft.name} already, as {station}.")
    seated = replace(who, aboard=Seat(craft.id, station), last_seat=None)
    left_behind = [held.name for held in who.conditions if held.name in (PRONE, IN_COVER)]
    return Outcome(seated, (CrewChanged("boarded", craft.name, station),)).then(lose, *left_behind)


def usual_station(who: Combatant, craft: Combatant, taken: list[Station]) -> Station:
    """Choose the station that someone held last time, or else the first that wants filling."""
    known = who.aboard or who.last_seat
    if known and known.craft == craft.id and not (known.station in SEATS_FOR_ONE and known.station in taken):
        return known.station
    if "pilot" not in taken:
        return "pilot"
    if taken.count("gunner") < len(craft.weapon_names):
        return "gunner"
    if "engineer" not in taken:
        return "engineer"
    return "passenger" if "copilot" in taken else "copilot"


def leave(who: C, craft: Combatant, how: Literal["left", "lost"] = "left") -> Outcome[C]:
    """Be aboard no longer. The station is remembered, for boarding again."""
    return Outcome(replace(who, aboard=None, last_seat=who.aboard), (CrewChanged(how, craft.name),))


def man_gun(who: C, craft: Combatant, gun: str) -> Outcome[C]:
    """Choose the gun that is fired when none is named."""
    if who.aboard is None:
        who = replace(who, in_hand=gun)
    else:
        who = replace(who, aboard=replace(who.aboard, gun=gun))
    return Outcome(who, (CrewChanged("gun", craft.name, gun),))


def chosen_gun(who: Combatant, craft: Combatant) -> str | None:
    """Name the gun that someone aboard, or a stock crew, has chosen, if the craft still has it."""
    gun = who.in_hand if who.aboard is None else who.aboard.gun
    return gun if gun in craft.weapon_names else None
