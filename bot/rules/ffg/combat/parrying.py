"""The offers of Parry and Reflect: a victim's answer to each hit, before it lands.

An attack's target answers its hits while it is pending. A hit on anyone else, or one that is bought after the attack
has landed, waits by itself for its victim's answer.
"""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from bot.rules.common.values import replace
from bot.rules.ffg.combat import landing, parry
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.combat.soak import measure
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import can_spare
from bot.rules.fight.offers import Chosen, Offer


class Answer(Struct, frozen=True):
    """One thing that the victim of one hit can do about it."""

    place: int | None  # Of the spend that bought the hit. The first hit has none.
    victim: FfgCharacter
    hit: FfgAttack  # As if it were the attack's only one.
    parries: bool = True


def answers(play: FfgPlay, attack: FfgAttack) -> Iterator[tuple[AttackOffer, Answer]]:
    """List what can be done about the hits that have yet to land."""
    return _while_pending(play, attack) if attack.state == "pending" else _to_waiting_hits(play, attack)


def _while_pending(play: FfgPlay, attack: FfgAttack) -> Iterator[tuple[AttackOffer, Answer]]:
    """Offer the target the next hit that each talent could meet. The last of them all also applies the attack."""
    target = play.combatants.get(attack.target.id)
    if target is None or not (target.sheet.talent("Parry") or target.sheet.talent("Reflect")):
        return
    hits = list(parry.hits_on_the_target(attack))
    open_ = [
        (nth, Answer(place, target, hit))
        for nth, (place, hit, parried) in enumerate(hits, 1)
        if not parried and parry.can_parry(hit, target, play.rulings)
    ]
    offered = set()
    for nth, answer in open_:
        offer = _offer(attack, answer, play.rulings)
        if len(hits) > 1:
            offer = replace(offer, price=f"{offer.price}, hit {nth} of {len(hits)}")
        if offer.name not in offered:
            offered.add(offer.name)
            yield replace(offer, lands=len(open_) == 1), answer


def _to_waiting_hits(play: FfgPlay, attack: FfgAttack) -> Iterator[tuple[AttackOffer, Answer]]:
    """Offer the first hit that waits for each victim."""
    asked = set()
    for place, hit in parry.further_hits(attack):
        spend = attack.spends[place]
        victim = play.combatants.get(attack.target_of(spend))
        if spend.reaction != "awaited" or victim is None or victim.dead or victim.id in asked:
            continue
        asked.add(victim.id)
        for parries in (True, False) if parry.can_parry(hit, victim, play.rulings) else (False,):
            answer = Answer(place, victim, hit, parries)
            offer = replace(_offer(attack, answer, play.rulings), is_owed=True)
            if victim.id != attack.target.id:
                offer = replace(offer, name=f"{offer.name} ({victim.name})", victim=victim.id)
            yield offer, answer


def _offer(attack: FfgAttack, answer: Answer, rulings: Rulings) -> AttackOffer:
    key, take = "react" if answer.place is None else f"react.{answer.place}", partial(_take, attack, answer)
    if not answer.parries:
        return Offer(f"{key}.no", parry.TAKE_THE_HIT, "", take, by="target", holds=True, speaks_for_itself=True)
    strain, _ = parry.cost(answer.hit, answer.victim)
    price = f"{strain} strain"
    if rulings.hides(answer.victim):  # A lower price would give a talent away.
        price = "strain"
    hurts = measure(answer.victim, answer.hit, "", answer.hit.first_hit).taken > 0
    offer = Offer(key, parry.talent_against(answer.hit), price, take, by="target", holds=True, is_reaction=True)
    return replace(offer, is_usual=hurts and can_spare(answer.victim, strain, rulings))


def _take(attack: FfgAttack, answer: Answer, play: FfgPlay, _: Chosen) -> FfgAttack:
    """Note an answer. A hit that was only waiting for it then lands."""
    parried = parry.reduction(answer.hit, answer.victim) if answer.parries else 0
    if answer.place is None:
        return replace(attack, parried=parried)
    spends = list(attack.spends)
    spends[answer.place] = replace(spends[answer.place], parried=parried)
    if attack.state != "landed":
        return replace(attack, spends=tuple(spends))
    spends[answer.place] = replace(spends[answer.place], reaction="settled")
    return landing.settle(play, replace(attack, spends=tuple(spends)))


FEATURE = FfgFeature(on_attack=lambda play, attack: [offer for offer, _ in answers(play, attack)])
