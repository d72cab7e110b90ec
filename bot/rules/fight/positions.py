"""The line that everybody stands on in an encounter: setting the scene, placing people, and who is where."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find
from bot.rules.common.values import replace
from bot.rules.fight import crews
from bot.rules.fight.combatant import Combatant, alive, craft_among, people_among
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import Chosen, Offer, TurnOffer
from bot.rules.fight.place import SceneSet
from bot.rules.fight.play import AnyPlay


class Spot(NamedTuple):
    """Those who stand together, and how far it is to the next of these along the line."""

    members: list[Combatant]
    are_engaged: bool
    to_the_next: str


def set_range(fight: Fight, typed: str) -> Fight:
    """Say how far apart the sides begin. Whoever has been placed or has moved stays where they are."""
    apart = fight.game.ground.read_range(typed)
    return fight.with_encounter(replace(fight.encounter, range=apart)).telling(SceneSet("range", apart))


def set_scene(fight: Fight, what: Literal["concealment", "terrain"], typed: str) -> Fight:
    """Say how dark it is, or what the ground is like, for everyone."""
    ground, encounter = fight.game.ground, fight.encounter
    choices = ground.concealments if what == "concealment" else ground.terrains
    value = find(typed, {choice: choice for choice in choices}, what, f"It is one of: {', '.join(choices)}.")
    level = choices.index(value)
    changed = replace(encounter, concealment=level) if what == "concealment" else replace(encounter, terrain=level)
    return fight.with_encounter(changed).telling(SceneSet(what, value))


def scene_of(fight: Fight) -> list[str]:
    """Name whatever is unusual about the light and the ground."""
    ground, encounter = fight.game.ground, fight.encounter
    light = [ground.concealments[encounter.concealment]] if encounter.concealment else []
    return [*light, f"{ground.terrains[encounter.terrain]} ground"] if encounter.terrain else light


def start_offers(fight: Fight) -> list[TurnOffer]:
    """List what a GM can settle before the first round."""
    play, ground = fight.game.play(fight), fight.game.ground
    menu = f"The sides begin at: {ground.starting_range(play)}"
    ranges = [
        Offer(f"range.{apart}", apart.capitalize(), "", partial(_begin_at, apart), menu=menu, command="Range")
        for apart in ground.starting_ranges(play)
    ]
    return [*ranges, *fight.game.start_offers(play)]


def _begin_at(apart: str, play: AnyPlay, _: Chosen) -> None:
    play.fight = set_range(play.fight, apart)


def put(fight: Fight, movers: Sequence[Combatant], target: Combatant, typed: str) -> Fight:
    """Put characters at a range from a target, at no cost."""
    if any(alive(who).id == target.id for who in movers):
        raise Refusal(f"{target.name} cannot be measured from themself. Name another `target`.")
    play = fight.game.play(fight)
    for who in movers:
        fight.game.ground.put(play, play[who.id], play[target.id], typed)
    return play.fight


def with_their_side(fight: Fight, who: Combatant) -> Fight:
    """Stand someone who joins late with those of their side who are in the fight, unless a GM has placed them."""
    play, ground = fight.game.play(fight), fight.game.ground
    allies = [fight.combatants[each.character] for each in fight.encounter.entrants if each.side == who.side]
    places = sorted(ground.place_of(play, ally).at for ally in _sharing_a_line(fight, who, allies) if fight.is_up(ally))
    if who.place is not None or not places or crews.ridden_by(who, fight.combatants):
        return fight
    play.put(replace(who, place=replace(ground.place_of(play, who), at=places[len(places) // 2])))
    return play.fight


def _sharing_a_line(fight: Fight, who: Combatant, among: Sequence[Combatant]) -> list[Combatant]:
    """Keep those on the same line as someone: the craft for anyone aboard one, and otherwise those on foot."""
    if crews.craft_of(who, fight.combatants):
        return craft_among(crews.carrier_of(other, fight.combatants) for other in among)
    return [other for other in people_among(among) if not crews.ridden_by(other, fight.combatants)]


def nearest_first(fight: Fight, who: Combatant, others: Sequence[Combatant]) -> list[Combatant]:
    """Order some combatants by how near they are."""
    play, ground = fight.game.play(fight), fight.game.ground
    here = ground.place_of(play, who).at
    return sorted(
        others, key=lambda it: (abs(ground.place_of(play, it).at - here), not ground.are_engaged(play, who, it))
    )


def line_of(fight: Fight, who: Combatant | None) -> list[Spot]:
    """List who is where on someone's line, from the party's end. With nobody given, an entrant or a PC is taken."""
    play, ground = fight.game.play(fight), fight.game.ground
    who = who or next((fight.combatants[slot.character] for slot in fight.encounter.slots), None)
    who = who or next((each for each in fight.living if each.side == "pc" and each.rolls_dice), None)
    if who is None:
        return []
    shown = [each for each in fight.living if each.side == "pc" or fight.is_up(each)]
    shown = [each for each in shown if crews.is_in_the_open(each, fight.combatants)]
    places = {each.id: ground.place_of(play, each) for each in _sharing_a_line(fight, who, shown)}
    groups: dict[tuple[int, int], list[Combatant]] = {}
    for id_, place in sorted(places.items(), key=lambda pair: (pair[1].at, fight.combatants[pair[0]].side != "pc")):
        groups.setdefault((place.at, place.engagement or id_), []).append(fight.combatants[id_])
    spots: list[Spot] = []
    for members in _with_the_unengaged_together(groups):
        if spots:
            spots[-1] = spots[-1]._replace(to_the_next=ground.between(play, spots[-1].members[0], members[0]))
        spots.append(Spot(members, len(members) > 1 and ground.are_engaged(play, *members[:2]), ""))
    return spots


def _with_the_unengaged_together(groups: dict[tuple[int, int], list[Combatant]]) -> list[list[Combatant]]:
    """Bring together those of one side who stand alone at the same point."""
    merged: dict[tuple[int, int | str], list[Combatant]] = {}
    for (at, engagement), members in groups.items():
        merged.setdefault((at, engagement if len(members) > 1 else members[0].side), []).extend(members)
    # At one point the party is drawn first, and then those who are engaged with a foe, and then the foes.
    in_order = sorted(merged, key=lambda key: (key[0], sorted({who.side != "pc" for who in merged[key]})))
    return [merged[key] for key in in_order]
