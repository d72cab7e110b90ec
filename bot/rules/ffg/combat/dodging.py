"""Dodge: an attack stops before its dice, so that its target can pay strain to make it harder."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.events import Bought
from bot.rules.ffg.play import FfgFeature, FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.vitals import can_choose_strain, state
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer, TurnOffer
from bot.rules.fight.volley import Question, Volley

FIRST_FEW = 3  # Of a Dodge's ranks, these and all of them are offered.


def dodge_of(who: FfgCharacter, rulings: Rulings) -> Choice | None:
    """Return the talent with which a character could answer an attack now, at all its ranks."""
    talents = [each for each in paying.choices(who, "when targeted") if each.effect.acts_on("attack on them")]
    if not talents or state(who, rulings) or not can_choose_strain(who):
        return None
    if any(held.name == talents[0].effect.name for held in who.in_play):
        return None
    return talents[0]


def _questions(play: FfgPlay, volley: Volley) -> Iterator[Question]:
    for target in volley.targets:
        yield Question(target, "react" if play.rulings.hides(play[target.id]) else "dodge")


def _answers(play: FfgPlay, volley: Volley, question: Question) -> list[TurnOffer]:
    return offers(play, play[question.target.id])


def offers(play: FfgPlay, who: FfgCharacter) -> list[TurnOffer]:
    """List a character's dodges, the dearest last.

    The card is public, so a hidden NPC is asked only whether they react, and then does so at all their ranks.
    """
    whole = dodge_of(who, play.rulings)
    if whole is None:
        return []
    if play.rulings.hides(who):
        return [Offer("react", "React", "", partial(_dodge, who, whole))]
    return [
        Offer(f"dodge.{part.ranks}", "Dodge", part.price, partial(_dodge, who, part)) for part in whole.parts(FIRST_FEW)
    ]


def _dodge(who: FfgCharacter, dodge: Choice, play: FfgPlay, _: Chosen) -> None:
    """Pay for a dodge, which counts against the next attack."""
    outcome = Outcome(who, (Bought(dodge.effect.name, ""),)).then(paying.pay, dodge, play)
    play.record(outcome.then(paying.bring_into_play, dodge))


FEATURE = FfgFeature(questions=_questions, answers=_answers)
