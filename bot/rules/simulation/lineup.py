"""Who takes part in a simulated fight, and what a GM should know of them before trusting the result."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules.common.odds import idle_dice
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import crewing, crews, turn_order
from bot.rules.fight.by_id import AllById
from bot.rules.fight.combatant import Combatant, Outcome, craft_among, people_among
from bot.rules.fight.fight import Fight
from bot.rules.games import game_for
from bot.rules.simulation.trial import fighters, tactics_for


class Caveat(Struct, frozen=True):
    """What a character has and never uses, and what their sheet lacks for a proper attack."""

    name: str
    left_out: tuple[str, ...]
    trouble: str


def line_up(table: Fight, opponents: Sequence[Combatant]) -> Fight:
    """Make a fight of the living PCs, their allies and some NPCs, with nobody else in it and none of the table's dice.

    A running encounter goes on from where it is if any of these NPCs is in it. Otherwise it is ended first.
    """
    for ally in (who for who in opponents if who.is_ally):  # One who waits in the scene comes on with it.
        table = table.after(Outcome(replace(ally, offstage=False)))
    opponents = [who for who in opponents if not who.is_ally]
    if boarders := [who for who in opponents if _is_aboard_with_a_pc(who, table)]:
        # It is fought in the corridors, where no craft outside has any part in it.
        table = _on_foot([*boarders, *_party_and_allies(table)], table)
        opponents = [table.combatants[who.id] for who in boarders]
    opponents = _with_their_craft(opponents, table)
    is_under_way = any(table.encounter.includes(who.id) for who in opponents)
    if not is_under_way:
        table = _placed_for(opponents, table)
    party = _with_their_craft(_party_and_allies(table), table)
    cast = {who.id: replace(who, offstage=False) for who in (*party, *opponents)}
    fight = Fight(
        game=game_for(table.game.settings, idle_dice()),
        combatants=AllById(cast),
        attacks=AllById(),
        encounter=table.encounter.among(cast),
        destiny=table.destiny,
        next_id=table.next_id,
        narrated=False,
    )
    if fight.encounter.id and not is_under_way:
        fight = turn_order.end(fight)
    if all(who.is_ally for who in party):
        raise Refusal(f"There are no PCs to play. Make one with `{table.game.sheets.new_command}`.")
    sides_left = {who.side for who in _able(fight)}
    if "pc" not in sides_left:
        raise Refusal("Every PC is down, so there is no fight to play.")
    if "npc" not in sides_left:
        raise Refusal("None of those NPCs is up, so there is no fight to play.")
    return fight


def _party_and_allies(table: Fight) -> list[Combatant]:
    return [who for who in table.living if who.side == "pc" and not (who.is_ally and who.offstage)]


def _is_aboard_with_a_pc(who: Combatant, table: Fight) -> bool:
    craft = crews.ridden_by(who, table.combatants)
    return craft is not None and any(other.side == "pc" for other in crews.crew_of(craft, table.combatants))


def _on_foot(people: Sequence[Combatant], table: Fight) -> Fight:
    for who in people:
        if who.aboard:
            table = table.after(Outcome(replace(who, aboard=None)))
    return table


def _placed_for(opponents: Sequence[Combatant], table: Fight) -> Fight:
    """Put the PCs where a scene would find them: on foot if it has no craft, and aboard against starships."""
    tactics = tactics_for(table.game)
    foes = [who for who in opponents if crews.is_in_the_open(who, table.combatants)]
    ships = [craft for craft in table.craft if craft.kind == "pc" and tactics.is_starship(craft)]
    if not craft_among(foes):
        return _on_foot(_party_and_allies(table), table)
    if ships and not people_among(foes) and all(map(tactics.is_starship, foes)):
        on_foot = [who for who in people_among(_party_and_allies(table)) if not crews.craft_of(who, table.combatants)]
        for who in sorted(on_foot, key=lambda who: who.last_seat is None):
            ship = next((ship for ship in ships if who.last_seat and who.last_seat.craft == ship.id), ships[0])
            station = crewing.station_with_the_party(table, who, ship)
            table = table.after(crews.board(who, ship, station, table.combatants))
    return table


def _with_their_craft(chosen: Sequence[Combatant], table: Fight) -> list[Combatant]:
    """Take the living among these, with the craft that they are in and all aboard it. An empty craft stays out."""
    found = {}
    for who in chosen:
        craft = crews.craft_of(who, table.combatants)
        if craft is None:
            found[who.id] = who
        elif crews.is_in_the_open(craft, table.combatants):
            found |= {each.id: each for each in (craft, *crews.crew_of(craft, table.combatants))}
    return [who for who in found.values() if not who.dead]


def _able(fight: Fight) -> list[Combatant]:
    tactics = tactics_for(fight.game)
    return fighters(fight, out={who.id for who in fight.living if tactics.is_out(who)})


def caveats(fight: Fight) -> list[Caveat]:
    """List what the tactics make of the sheets of those who are up, where that is less than a player would."""
    tactics, standing = tactics_for(fight.game), _able(fight)
    found = []
    for who in standing:
        foe = next(other for other in standing if other.side != who.side)
        trouble = "" if crews.craft_of(who, fight.combatants) else tactics.trouble_attacking(who, foe)
        found.append(Caveat(who.name, tuple(tactics.left_out(who)), trouble))
    for craft in fight.craft:
        plain = tactics.plain_guns(craft)
        unused = [gun for gun in craft.weapon_names if gun not in plain]
        if craft.has_stock_crew and sum(plain.values()) > 1:
            unused.append("all but one gun a round")
        found.append(Caveat(craft.name, tuple(unused), "" if plain else "has no guns"))
    return [caveat for caveat in found if caveat.left_out or caveat.trouble]
