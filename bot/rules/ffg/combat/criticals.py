"""Buying Critical Injuries with an attack's advantage and Triumphs."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.common.values import replace
from bot.rules.ffg.combat.attack import CRITICAL, FULL_HITS, FfgAttack, Purchase, Spend
from bot.rules.ffg.combat.parry import elements_against
from bot.rules.ffg.elements import RaisesCriticalRating
from bot.rules.ffg.injuries import STEP
from bot.rules.ffg.play import FfgPlay, present
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import wiped_out

MOST_OFFERS = 8
FIRST_FEW = 3  # Of many possible activations, these and the most that can be paid for are offered.


def affordable(play: FfgPlay, attack: FfgAttack) -> list[Purchase]:
    """List each critical that what is left of the roll can buy. One on a minion drops it, so +10 is no use there."""
    found = []
    for id_ in _open_to_criticals(attack):
        who = present(play, id_)
        if who is None or wiped_out(who, play.rulings):
            continue
        for payment in critical_payments(rating_against(attack, who), attack.purse.advantage, attack.purse.triumph):
            if payment.extra and who.kind == "minion":
                continue
            name, spend = CRITICAL, payment
            if payment.extra:
                name += f" +{STEP * payment.extra}"
            if id_ != attack.target.id:
                name += f" on {who.name}"
                spend = replace(payment, targets=(id_,))
            found.append(Purchase(f"critical.{id_}.{spend.extra}.{spend.triumph}", name, spend))
    return [*found, *_top_ups(play, attack)][:MOST_OFFERS]


def rating_against(attack: FfgAttack, who: FfgCharacter) -> int | None:
    """Return the advantage that a critical on someone costs, which a talent of theirs, or Massive, can raise."""
    if attack.weapon.crit is not None and who.sheet.craft is not None:
        return attack.weapon.crit + who.sheet.craft.massive
    if attack.weapon.crit is None or not who.in_play:
        return attack.weapon.crit
    return attack.weapon.crit + sum(each.amount for each in elements_against(attack, who, RaisesCriticalRating))


def _top_ups(play: FfgPlay, attack: FfgAttack) -> Iterator[Purchase]:
    """Offer +10s on a critical that has been bought and not yet rolled."""
    waiting = [attack.target_of(spend) for spend in attack.spends if spend.quality == CRITICAL and not spend.done]
    for id_ in dict.fromkeys(waiting):
        who = present(play, id_)
        if who is None or who.kind == "minion":
            continue
        for payment in critical_payments(rating_against(attack, who), attack.purse.advantage, attack.purse.triumph):
            name = f"{CRITICAL} +{STEP * (payment.extra + 1)} more"
            if id_ != attack.target.id:
                name += f" on {who.name}"
            key = f"top-up.{id_}.{payment.extra}.{payment.triumph}"
            yield Purchase(key, name, replace(payment, targets=(id_,)), tops_up=True)


def topped_up(attack: FfgAttack, top_up: Spend) -> FfgAttack:
    """Add a further payment to the latest critical that waits for the same hit."""
    spends = list(attack.spends)
    for place, spend in reversed(list(enumerate(spends))):
        same_hit = attack.target_of(spend) == attack.target_of(top_up) and spend.offhand == top_up.offhand
        if spend.quality == CRITICAL and not spend.done and same_hit:
            cost = spend.cost + top_up.cost
            extra = spend.extra + top_up.extra + 1
            spends[place] = replace(spend, advantage=cost.advantage, triumph=cost.triumph, extra=extra)
            break
    return replace(attack, spends=tuple(spends))


def _open_to_criticals(attack: FfgAttack) -> list[int]:
    """List the targets of hits that have had no critical. Until an attack lands, any hit may get past soak."""
    if attack.state == "landed":
        return list(dict.fromkeys(attack.openings))
    hits: Counter[int] = Counter()
    if attack.hit:
        hits[attack.target.id] += 1
    for spend in attack.spends:
        if spend.quality in FULL_HITS:
            hits[attack.target_of(spend)] += 1
        elif spend.quality == CRITICAL:
            hits[attack.target_of(spend)] -= 1
    return [id_ for id_, count in hits.items() if count > 0]


def critical_payments(rating: int | None, advantage: int, triumph: int) -> list[Spend]:
    """List ways to pay for a critical, each further activation being +10. Advantage goes before Triumphs."""
    by_advantage = advantage // rating if rating else 0
    most = by_advantage + triumph
    activations = {*range(1, min(most, FIRST_FEW) + 1), by_advantage, most} - {0}
    payments = []
    for count in sorted(activations):
        with_advantage = min(count, by_advantage)
        payments.append(Spend(CRITICAL, with_advantage * (rating or 0), count - with_advantage, extra=count - 1))
    if by_advantage and triumph:  # The advantage may be wanted for something else.
        payments.insert(1, Spend(CRITICAL, triumph=1))
    return payments
