"""Dodges and parries made because of an attack: before its dice are rolled, or while its hit waits."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common import limits
from bot.rules.common.options import CheckOptions
from bot.rules.d6 import actions, checks
from bot.rules.d6.combat import parry, planning, rejudging
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.difficulty import split_typed
from bot.rules.d6.play import D6Feature, D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import dodging
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import attacking
from bot.rules.fight.offers import Chosen, Offer, TurnOffer
from bot.rules.fight.volley import Question, Reaction, Volley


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
    """Ask each target, unless a typed difficulty leaves a defence no part."""
    named_difficulty, _ = split_typed(volley.options.difficulty)
    for shot in volley.shots:
        target = play[shot.target.id]
        weapon = planning.weapon_fired(play, volley.options.weapon, play[shot.attacker.id], target)
        if named_difficulty is None or weapon.blast:
            yield Question(shot.target, _reaction_to(weapon, target))


def _reaction_to(weapon: Weapon, target: D6Character) -> Reaction:
    if weapon.is_close:
        return "parry"
    if parry.is_bolt(weapon) and (parry.can_parry_bolts(target) or _is_parrying_bolts(target)):
        return "deflect"
    return "dodge"


def _is_parrying_bolts(who: D6Character) -> bool:
    return who.round.parry is not None and who.round.parry.stops_bolts


def _answers(play: D6Play, volley: Volley, question: Question) -> Iterator[TurnOffer]:
    """List the reactions that a PC can make, unless they have a defence standing. Each stands for the round."""
    who, reaction = play[question.target.id], question.reaction
    standing = who.round.parry if reaction == "parry" else who.round.dodge
    if who.side != "pc" or standing or (reaction == "deflect" and _is_parrying_bolts(who)):
        return
    if not who.is_craft:
        yield from _on_foot(play, who, reaction)
    elif reaction == "dodge" and dodging.can_dodge(play, who):
        yield Offer("dodge", "Dodge", "", partial(_dodge_in, who))


def _on_foot(play: D6Play, who: D6Character, reaction: Reaction) -> Iterator[TurnOffer]:
    parry_skill = parry.best_parry(who)
    ways = [("Parry", who, parry_skill) if reaction == "parry" else ("Dodge", who, "dodge")]
    if reaction == "deflect" and parry.can_parry_bolts(who):
        ways.append(("Parry", who, parry_skill))
        # The parry and the redirect are declared together, so that both bear the cost of each.
        for_both = actions.declare(who, min(max(who.round.declared, who.round.actions_taken + 2), limits.DICE))
        if "control" in who.sheet.codes and checks.can_react_with(for_both, "control", play.rulings):
            ways.append(("Parry and redirect", for_both, parry_skill))
    for name, ready, skill in ways:
        if checks.can_react_with(ready, skill, play.rulings):
            yield Offer(name.lower(), name, "", partial(_defend, ready, skill))


def _defend(who: D6Character, skill: str, play: D6Play, _: Chosen) -> None:
    parry.defend(play, who, CheckOptions(skill=skill), full=False, reacting=True)


def _dodge_in(craft: D6Character, play: D6Play, _: Chosen) -> None:
    dodging.dodge(play, craft, CheckOptions(), full=False, reacting=True)


REACTIONS = D6Feature(questions=_questions, answers=_answers)
