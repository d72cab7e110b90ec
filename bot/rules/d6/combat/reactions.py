"""Dodges and parries made because of an attack: before its dice are rolled, or while its hit waits."""

from bot.rules.common import limits
from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks
from bot.rules.d6.combat import making, parry, rejudging
from bot.rules.d6.combat.attack import Combatants, D6Attack
from bot.rules.d6.difficulty import split_typed
from bot.rules.d6.game import D6
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import dodging
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import attacking, volleying
from bot.rules.fight.attack import Resolution
from bot.rules.fight.fight import Fight
from bot.rules.fight.volley import Answer, Question, Reaction, Volley


def hold_defense(fight: Fight, game: D6, defender: int) -> Fight:
    """Hold a character's dodge and parry against each hit that waits for them. One that is beaten becomes a miss."""
    for attack in list(fight.attacks.values()):
        if attack.state != "pending" or attack.target.id != defender or not isinstance(attack, D6Attack):
            continue
        target = game.character(fight.combatants[defender])
        held = rejudging.with_defense(attack, target)
        if held != attack and attack.blow is not None:
            fight = attacking.revise(fight, Resolution(held, (rejudging.after_worsening(attack, held, target),)))
    return fight


def ask(fight: Fight, game: D6, id_: int) -> Fight:
    """Stop a volley for each PC in its way who can still react.

    Nobody is asked if the dice have been rolled by hand already, or if a typed difficulty leaves a defence no part.
    """
    volley = fight.volleys[id_]
    named_difficulty, _ = split_typed(volley.options.difficulty)
    if volley.options.rolled is not None:
        return fight
    questions, everyone = [], game.situation(fight).combatants
    for shot in volley.shots:
        target = everyone[shot.target.id]
        weapon = making.weapon_fired(volley.options.weapon, everyone[shot.attacker.id], target, everyone)
        if named_difficulty is None or weapon.blast:
            questions.append(Question(shot.target, _reaction_to(weapon, target)))
    asked = replace(volley, questions=tuple(dict.fromkeys(questions)))
    return fight.with_volley(replace(asked, questions=tuple(unanswered(fight, game, asked))))


def _reaction_to(weapon: Weapon, target: D6Character) -> Reaction:
    if weapon.is_close:
        return "parry"
    if parry.is_bolt(weapon) and (parry.can_parry_bolts(target) or _is_parrying_bolts(target)):
        return "deflect"
    return "dodge"


def _is_parrying_bolts(who: D6Character) -> bool:
    return who.round.parry is not None and who.round.parry.stops_bolts


def unanswered(fight: Fight, game: D6, volley: Volley) -> list[Question]:
    """List the questions that are still open. One lapses if its target has since defended, or can no longer."""
    everyone = game.situation(fight).combatants
    asked = [
        replace(question, answers=_answers(who, question.reaction, game, everyone))
        for question in volley.questions
        if (who := everyone.get(question.target.id))
    ]
    return [question for question in asked if question.answers]


def _answers(who: D6Character, reaction: Reaction, game: D6, everyone: Combatants) -> tuple[Answer, ...]:
    """List the reactions that a PC can make, unless they have a defence standing."""
    standing = who.round.parry if reaction == "parry" else who.round.dodge
    if who.side != "pc" or standing or (reaction == "deflect" and _is_parrying_bolts(who)):
        return ()
    if who.is_craft:
        return ("dodge",) if reaction == "dodge" and dodging.can_dodge(who, everyone, game.track) else ()
    ways: list[Answer] = ["parry" if reaction == "parry" else "dodge"]
    if reaction == "deflect" and parry.can_parry_bolts(who):
        ways.append("parry")
        if "control" in who.sheet.codes and checks.can_react_with(_ready_to_redirect(who), "control", game.track):
            ways.append("parry and redirect")
    return tuple(way for way in ways if checks.can_react_with(_ready(who, way), _skill(who, way), game.track))


def _skill(who: D6Character, answer: Answer) -> str:
    return "dodge" if answer == "dodge" else parry.best_parry(who)


def _ready(who: D6Character, answer: Answer) -> D6Character:
    if answer == "parry and redirect":
        return _ready_to_redirect(who)
    return actions.count_attacks(who)


def _ready_to_redirect(who: D6Character) -> D6Character:
    """Declare the parry and the redirect together, so that both bear the cost of each."""
    who = actions.count_attacks(who)
    count = max(who.round.declared, who.round.actions_taken + 2)
    return actions.declare(who, min(count, limits.DICE))


def react(fight: Fight, game: D6, id_: int, question: Question, answer: Answer) -> Fight:
    """Roll one of a question's answers. It stands for the round, like any other dodge or parry."""
    target = game.character(fight.combatants[question.target.id])
    if target.is_craft:
        dodged = dodging.dodge(target, CheckOptions(), game.situation(fight), game.track, full=False, reacting=True)
        for outcome in (dodged.outcome, *dodged.effects):
            fight = volleying.answered(fight, id_, outcome, [question])
        return fight
    who = _ready(target, answer)
    defended = parry.defend(who, CheckOptions(skill=_skill(who, answer)), game.track, full=False, reacting=True)
    return volleying.answered(fight, id_, defended.outcome, [question])
