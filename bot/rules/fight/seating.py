"""Seating the party in a craft, each where their skills do the most good."""

from bot.rules.common.options import Station
from bot.rules.common.refusal import Refusal
from bot.rules.fight import crews
from bot.rules.fight.combatant import Combatant, Outcome, alive
from bot.rules.fight.crewing import party_to_board
from bot.rules.fight.fight import Fight

BY_SKILL = "by-skill"  # As a choice in a craft's menu of stations.


def seat_by_skill(fight: Fight, craft: Combatant) -> Fight:
    """Board the party, and give new stations to them and to any NPC who is already at one."""
    aboard = crews.crew_of(alive(craft), fight.combatants)
    crew = [who for who in aboard if who.side == "pc" or crews.station_of(who) != "passenger"]
    crew += [who for who in party_to_board(fight, craft) if not who.offstage]
    if not crew:
        raise Refusal(f"Nobody is there to board {craft.name}.")
    stations = _stations(fight, craft, crew)
    moving = [who for who in crew if who not in aboard or crews.station_of(who) != stations[who.id]]
    if not moving:
        raise Refusal(f"Everyone aboard {craft.name} is at their best station already.")
    staying = {who.id: who for who in aboard if who not in moving}  # So that two can swap seats.
    for who in sorted(moving, key=lambda who: crews.STATIONS.index(stations[who.id])):
        fight = fight.after(crews.board(who, craft, stations[who.id], staying), with_vitals=False)
        boarded = fight.game.vehicles.boarded_by(fight.combatants[craft.id], who)
        fight = fight.after(Outcome(boarded), with_vitals=False)
    return fight


def _stations(fight: Fight, craft: Combatant, crew: list[Combatant]) -> dict[int, Station]:
    """Give the helm to the best pilot, and then each gun and the engines to whoever is best at one of them.

    Of two who are as good at a station, it goes to the one who has less to offer elsewhere. The best pilot who is
    left is the copilot. Anyone else, and whoever is down, is a passenger.
    """
    rules = fight.game.vehicles
    skills = {"pilot": rules.piloting, "copilot": rules.piloting, "gunner": rules.gunnery, "engineer": rules.mechanics}
    ratings = {
        who.id: {station: rate(who, craft) for station, rate in skills.items()} for who in crew if fight.is_up(who)
    }

    def fitness(seat: tuple[int, Station]) -> tuple[int, int]:
        id_, station = seat
        return ratings[id_][station], -sum(ratings[id_].values())

    guns: list[Station] = ["gunner"] * len(craft.weapon_names)
    in_order: list[list[Station]] = [["pilot"], [*guns, "engineer"], ["copilot"]]
    seated: dict[int, Station] = {}
    for free in in_order:
        while seats := [(id_, station) for station in free for id_ in ratings if id_ not in seated]:
            id_, station = max(seats, key=fitness)
            seated[id_] = station
            free.remove(station)
    return {who.id: seated.get(who.id, "passenger") for who in crew}
