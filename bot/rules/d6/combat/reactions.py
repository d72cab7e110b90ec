"""Dodges and parries made because of an attack: before its dice are rolled, or while its hit waits."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6.combat import defending, parry, planning, rejudging, zones
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.combat.defending import Way
from bot.rules.d6.combat.odds import chance_to_hit
from bot.rules.d6.difficulty import split_typed
from bot.rules.d6.events import SquadDefended
from bot.rules.d6.odds import in_percent
from bot.rules.d6.play import AttackOffer, D6Feature, D6Play
from bot.rules.d6.sheet import D6Character, Defense
from bot.rules.fight import attacking, squads
from bot.rules.fight.beats import Subject
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer
from bot.rules.fight.secrecy import is_hidden
from bot.rules.fight.volley import MOST_WITH_ODDS, Question, Volley


def hold_defense(play: D6Play, defender: int) -> None:
    """Hold a character's dodge and parry against each hit that waits for them. One that is beaten becomes a miss."""
    for attack in list(play.fight.attacks.values()):
        if attack.state != "pending" or attack.target.id != defender or not isinstance(attack, D6Attack):
            continue
        held = rejudging.with_defense(attack, play[defender])
        if held != attack and attack.blow is not None:
            its_own = D6Play(play.fight, play.rulings)  # Each attack has a story of its own.
            its_own.note(defender, *rejudging.after_worsening(play, attack, held))
            play.fight = attacking.revise(its_own, held)


def _questions(play: D6Play, volley: Volley) -> Iterator[Question]:
    """Ask each target, unless a typed difficulty leaves a defence no part, and the others in a grenade's zones."""
    named_difficulty, _ = split_typed(volley.options.difficulty)
    for shot in volley.shots:
        target = play[shot.target.id]
        weapon = planning.weapon_fired(play, volley.options.weapon, play[shot.attacker.id], target)
        if named_difficulty is None or weapon.blast:
            yield Question(shot.target, defending.reaction_to(weapon, target))
        for other in zones.caught_by_a_hit(play, weapon, play[shot.attacker.id], target):
            if other.id != shot.attacker.id:
                yield Question(Subject.of(other), "dodge")


def _answers(play: D6Play, volley: Volley, question: Question) -> Iterator[TurnOffer]:
    """List the reactions that a PC can make. Nobody waits for an NPC, whose own are on the hit."""
    target = play[question.target.id]
    for way in defending.ways(play, target, question.reaction) if not target.is_npc else ():
        price, odds = "uses an action" if way.uses_an_action else "", _odds(play, volley, target, way)
        offer = Offer(way.name.lower(), way.name, price, partial(_answer, target.id, way), odds=odds)
        yield replace(offer, is_reaction=True, is_usual=_is_worth_it(play, volley, target, way))


def _is_worth_it(play: D6Play, volley: Volley, target: D6Character, way: Way) -> bool:
    """Tell whether a reaction promises more than the difficulty that it replaces, and gives up no declared action."""
    shot = volley.first_shot_at(target.id)
    if shot is None:  # They are only in a grenade's zones, where a dodge replaces nothing.
        return not way.uses_an_action
    attacker = play.combatants.get(shot.attacker.id)
    if attacker is None or way.uses_an_action:
        return False
    try:
        weapon = planning.weapon_fired(play, volley.options.weapon, attacker, target)
        return way.promise(weapon) > planning.attack(play, volley.options, attacker, target).to_hit.undefended
    except Refusal:  # The roll will say why.
        return False


def _odds(play: D6Play, volley: Volley, target: D6Character, way: Way) -> str:
    """Say what a reaction does to the chance of the first shot at them."""
    shot = volley.first_shot_at(target.id)
    attacker = play.combatants.get(shot.attacker.id) if shot else None
    if attacker is None or is_hidden(way.roller, play.rulings.settings):
        return ""
    if len(volley.targets) > MOST_WITH_ODDS or not play.fight.narrated:
        return ""
    guarded = parry.with_defense(target, way.skill, Defense(way.skill, 0, stops_bolts=way.skill == "lightsaber"))
    try:
        before, after = (planning.attack(play, volley.options, attacker, who) for who in (target, guarded))
    except Refusal:  # The roll will say why.
        return ""
    settings = play.rulings.settings
    return f"{in_percent(chance_to_hit(before, settings))} to {in_percent(chance_to_hit(after, settings, way.code))}"


def _answer(target: int, way: Way, play: D6Play, _: Chosen) -> None:
    defending.react(play, target, way)


def _on_attack(play: D6Play, attack: D6Attack) -> Iterator[AttackOffer]:
    """Offer an NPC's reaction on the hit that waits, for itself or for its whole squad."""
    target = play.combatants.get(attack.target.id)
    is_in_danger = attack.blow is not None or any(each.character == attack.target.id for each in attack.in_the_blast)
    is_open = attack.state == "pending" and attack.rolled and is_in_danger and play.encounter.round
    if not is_open or target is None or not target.is_npc:
        return
    ways = _ways_against(play, attack, target)
    for way in ways:
        is_worth_it = way.promise(attack.weapon) > (attack.undefended or 0) and not way.uses_an_action
        offer = _reaction(way.name, partial(_react, attack, way, ()))
        offer = replace(offer, menu=DO if way.is_extra else "", is_reaction=True)
        yield replace(offer, is_usual=is_worth_it and not attack.by_hand)
    if ways and (mates := _squad_mates(play, attack, target)):
        yield _reaction(f"Squad {ways[0].name.lower()}", partial(_react, attack, ways[0], mates))


def _reaction(name: str, take: Callable[[D6Play, Chosen], D6Attack]) -> AttackOffer:
    return Offer(name.lower(), name, "", take, "target", defends=True, speaks_for_itself=True)


def _ways_against(play: D6Play, attack: D6Attack, who: D6Character) -> list[Way]:
    return defending.ways(play, who, defending.reaction_to(attack.weapon, who))


def _squad_mates(play: D6Play, attack: D6Attack, who: D6Character) -> tuple[int, ...]:
    """List the others of an NPC's squad who are in the encounter, and can react."""
    squad = squads.squad_of(who.name)
    entrants = [play[each.character] for each in play.encounter.entrants if each.character != who.id]
    alike = [other for other in entrants if (other.side, other.owner) == (who.side, who.owner)]
    mates = [other for other in alike if squad and squads.squad_of(other.name) == squad]
    return tuple(mate.id for mate in mates if mate.is_present and _ways_against(play, attack, mate))


def _react(attack: D6Attack, way: Way, mates: tuple[int, ...], play: D6Play, _: Chosen) -> D6Attack:
    defending.react(play, attack.target.id, way)
    held = rejudging.with_defense(attack, play[attack.target.id])
    play.note(attack.target.id, *rejudging.after_worsening(play, attack, held))
    unheard, totals = D6Play(play.fight, play.rulings), []  # One line does for them all.
    for mate in mates:
        defending.react(unheard, mate, _ways_against(unheard, attack, play[mate])[0])
        play.put(unheard[mate])
        if defense := parry.defense_against(attack.weapon, play[mate]):
            totals.append(defense.total)
    if totals:
        play.note(attack.target.id, SquadDefended(tuple(totals)))
    return held


REACTIONS = D6Feature(questions=_questions, answers=_answers, on_attack=_on_attack)
