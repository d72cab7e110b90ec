"""Answering for a target by their orders, from the very offers that their card would have had."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.rules.fight import attacking, volleying
from bot.rules.fight.attack import Attack
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import AnyOffer, Offer, TurnOffer
from bot.rules.fight.volley import Question
from bot.rules.orders import guard
from bot.rules.orders.orders import Book, React, reacting_for

T = TypeVar("T")


def is_asked(fight: Fight, book: Book, target: int) -> bool:
    """Tell whether the table waits for a target's own answer."""
    return target not in fight.combatants or book.react(fight, reacting_for(fight, target)) == "ask"


def to_questions(fight: Fight, book: Book, id_: int) -> Fight:
    """Answer a volley's questions for all who have orders. The rest stay open."""
    for question in fight.volleys[id_].questions:
        if is_asked(fight, book, question.target.id):
            continue
        if answers := volleying.unanswered(fight, fight.volleys[id_]).get(question):
            choice = _choose(fight, book, question.target.id, answers, partial(_answer, id_, question))
            fight = _answer(id_, question, choice or answers[-1], fight)  # The last is Take it.
    return fight


def _answer(id_: int, question: Question, offer: TurnOffer, fight: Fight) -> Fight:
    return _with_defense_held(volleying.answer(fight, id_, question, offer), question.target.id)


def to_hit(fight: Fight, book: Book, id_: int) -> Fight:
    """Answer an attack's hits that have yet to land, for each victim who has orders."""
    attack = fight.attacks[id_]
    for victim in dict.fromkeys([attack.target.id, *attack.awaiting]):
        while not is_asked(fight, book, victim) and (choice := _answer_to_hit(fight, book, id_, victim)):
            fight = _take(id_, choice, fight)
    return fight


def _answer_to_hit(fight: Fight, book: Book, id_: int, victim: int) -> Offer[Attack] | None:
    attack = fight.attacks[id_]
    offers = attacking.offers(fight, attack) if attack.waits else []
    theirs = [offer for offer in offers if offer.by == "target" and _victim_of(attack, offer) == victim]
    take_the_hit = next((offer for offer in theirs if offer.is_owed and not offer.is_reaction), None)
    return _choose(fight, book, victim, theirs, partial(_take, id_)) or take_the_hit


def _victim_of(attack: Attack, offer: AnyOffer) -> int:
    return offer.victim or attack.target.id


def _take(id_: int, offer: Offer[Attack], fight: Fight) -> Fight:
    fight = attacking.take(fight, id_, offer)
    return _with_defense_held(fight, fight.attacks[id_].target.id) if offer.defends else fight


def _with_defense_held(fight: Fight, defender: int) -> Fight:
    play = fight.game.play(fight)
    fight.game.hold_defense(play, defender)
    return play.fight


def _choose(
    fight: Fight, book: Book, target: int, offers: Sequence[Offer[T]], take: Callable[[Offer[T], Fight], Fight]
) -> Offer[T] | None:
    who = reacting_for(fight, target)
    wanted = _wanted(book.react(fight, who), [offer for offer in offers if offer.is_reaction])
    return next((offer for offer in wanted if guard.allows(fight, book, who.id, partial(take, offer))), None)


def _wanted(react: React, reactions: Sequence[Offer[T]]) -> list[Offer[T]]:
    """Rank reactions: the wise ones, each followed by fewer ranks of itself, and then for `always` any other."""
    wise = [
        offer
        for nth, usual in enumerate(reactions)
        if usual.is_usual
        for offer in reactions[nth::-1]
        if offer.name == usual.name
    ]
    return {"wise": wise, "always": [*wise, *reactions]}.get(react, [])


def holding(fight: Fight, book: Book, attack: Attack) -> list[AnyOffer]:
    """List the choices that a hit waits for. Those of a victim who has orders hold nothing."""
    holds = [offer for offer in attacking.offers(fight, attack) if offer.holds]
    return [offer for offer in holds if offer.by != "target" or is_asked(fight, book, _victim_of(attack, offer))]


def awaited(fight: Fight, book: Book, attack: Attack) -> list[int]:
    """List the victims whose own answer a hit waits for."""
    return [_victim_of(attack, offer) for offer in holding(fight, book, attack) if offer.by == "target"]
