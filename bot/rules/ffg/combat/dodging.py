"""Dodge: an attack stops before its dice, so that its target can pay strain to make it harder."""

from bot.rules.common.events import Bought
from bot.rules.common.values import replace
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.vitals import can_choose_strain
from bot.rules.fight import volleying
from bot.rules.fight.combatant import Combatant, Outcome
from bot.rules.fight.fight import Fight
from bot.rules.fight.situation import Situation
from bot.rules.fight.volley import Question, Volley


def dodge_of(target: Combatant, game: Ffg) -> Choice | None:
    """Return the talent with which a character could answer an attack now, at all its ranks."""
    who = game.character(target)
    talents = [each for each in paying.choices(who, "when targeted") if each.effect.acts_on("attack on them")]
    if not talents or game.state(who) or not can_choose_strain(who):
        return None
    if any(held.name == talents[0].effect.name for held in who.in_play):
        return None
    return talents[0]


def ask(fight: Fight, game: Ffg, id_: int) -> Fight:
    """Stop a volley for each target who can dodge, unless its dice have been rolled by hand already.

    The card is public, so a hidden NPC is asked only whether they react, and then does so at all their ranks.
    """
    volley = fight.volleys[id_]
    if volley.options.rolled is not None:
        return fight
    questions = []
    for target in volley.targets:
        who = game.character(fight.combatants[target.id])
        if (dodge := dodge_of(who, game)) and game.rulings.hides(who):
            questions.append(Question(target, "react", ("react",)))
        elif dodge:
            questions.append(Question(target, "dodge", ("dodge",), most_strain=dodge.ranks))
    return fight.with_volley(replace(volley, questions=tuple(questions)))


def unanswered(fight: Fight, game: Ffg, volley: Volley) -> list[Question]:
    """List the questions that are still open. One lapses if its target can no longer dodge."""
    present = [question for question in volley.questions if question.target.id in fight.combatants]
    return [question for question in present if dodge_of(fight.combatants[question.target.id], game)]


def react(fight: Fight, game: Ffg, id_: int, question: Question, strain: int | None) -> Fight:
    """Pay for a dodge, which counts against the next attack. With no `strain` given, all its ranks are used."""
    who = game.character(fight.combatants[question.target.id])
    dodge = dodge_of(who, game)
    assert dodge is not None, "a question is open only while its target can dodge"
    if strain is not None:
        dodge = paying.choice(dodge.effect.name, min(strain, dodge.ranks), dodge.effect.chosen)
    return volleying.answered(fight, id_, dodged(fight, game, who, dodge), [question])


def dodged(fight: Fight, game: Ffg, who: FfgCharacter, dodge: Choice) -> FfgOutcome:
    """Pay for a dodge, and bring it into play."""
    situation: Situation[FfgCharacter] = Situation(encounter=fight.encounter, destiny=fight.destiny)
    outcome = Outcome(who, (Bought(dodge.effect.name, ""),)).then(paying.pay, dodge, situation, game.rulings)
    return outcome.then(paying.bring_into_play, dodge)
