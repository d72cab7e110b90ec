"""Speeches, such as Inspiring Rhetoric: once the check is rolled, the speaker picks whom it reaches."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import checks, ground
from bot.rules.ffg.elements import Addresses, Inflicts, OrdersMore
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.harm import inflict_strain, suffer_strain
from bot.rules.ffg.play import FfgFeature, FfgPlay, FfgRoll, allies_of
from bot.rules.ffg.recovery.healing import heal_strain
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents.rows import ROWS, elements_of
from bot.rules.ffg.vitals import can_choose_strain
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer, RollOffer
from bot.rules.fight.purse import Purse

UNDER_ORDERS = "Under orders"
_SPEECHES = {name: speech for name in ROWS for speech in elements_of(name, Addresses)}


def _offers(play: FfgPlay, who: FfgCharacter, roll: FfgRoll) -> Iterator[RollOffer]:
    """Offer a listener for each success, and after that more strain on one of them for each advantage."""
    speech, thrown = _SPEECHES.get(roll.speech), roll.thrown
    if speech is None or thrown is None or who.offstage:
        return
    if speech.whom == "troops":
        yield from _orders(play, who, roll, speech) if thrown.symbols.passed and roll.listeners is None else ()
        return
    to_allies = speech.whom == "allies"
    in_earshot = [other for other in play.present if ground.is_within(play, who, other, "short")]
    others = tuple(other.id for other in in_earshot if other.id != who.id and (other.side == who.side) == to_allies)
    if roll.listeners is None:
        if thrown.symbols.passed and others:
            most, reach = f"up to {thrown.symbols.net_successes}", partial(_reach, roll, speech, thrown)
            yield Offer(
                "speech.reach", speech.name, most, reach, choices=others, question=f"whom, {most}?", picks="many"
            )
        return
    listeners, purse = tuple(id_ for id_ in others if id_ in roll.listeners), roll.purse or Purse()
    if listeners and purse.advantage:
        for more in sorted({1, purse.advantage}):
            name, price = f"{speech.name}, {more} more strain", Purse(more)
            press = partial(_press, replace(roll, purse=purse - price), speech, more)
            yield Offer(f"speech.{more}", name, price.price, press, choices=listeners, question="whom?")


def _orders(play: FfgPlay, who: FfgCharacter, roll: FfgRoll, speech: Addresses) -> Iterator[RollOffer]:
    """Offer a maneuver to the allies who can pay for it, as many as the speaker's Presence."""
    allies = [play[id_] for id_ in allies_of(play, who) if play.fight.is_up(play[id_])]
    if able := tuple(ally.id for ally in allies if can_choose_strain(ally) and not ally.has(UNDER_ORDERS)):
        most = checks.ratings(who, "Presence", play.rulings)[0] * (2 if who.elements(OrdersMore) else 1)
        give = partial(_give_orders, roll, speech, most)
        yield Offer("speech.reach", speech.name, "1 strain each", give, choices=able, question="whom?", picks="many")


def _give_orders(roll: FfgRoll, speech: Addresses, most: int, play: FfgPlay, chosen: Chosen) -> FfgRoll:
    troops = tuple(dict.fromkeys(chosen))
    if len(troops) > most:
        raise Refusal(f"{speech.name} reaches {counted(most, 'character')} at most.")
    play.record(Outcome(play[roll.character]))
    for id_ in troops:
        play.show(conditions.gain(play[id_], UNDER_ORDERS, 1).then(suffer_strain, 1, play.rulings, speech.name))
    return replace(roll, listeners=troops)


def _reach(roll: FfgRoll, speech: Addresses, thrown: PoolRolled, play: FfgPlay, chosen: Chosen) -> FfgRoll:
    who, listeners = play[roll.character], tuple(dict.fromkeys(chosen))
    if len(listeners) > (most := thrown.symbols.net_successes):
        raise Refusal(f"{speech.name} reaches one for each success, so pick {counted(most, 'character')} at most.")
    outcomes = [_move(play[id_], speech, 1, play.rulings) for id_ in listeners]
    _, ranks = checks.ratings(who, thrown.skill, play.rulings)
    for talent in who.elements_on("speech", Inflicts, thrown.skill):
        if ranks:
            outcomes = [outcome.then(conditions.gain, talent.condition, ranks) for outcome in outcomes]
    play.record(Outcome(who))
    play.show(*outcomes)
    return replace(roll, listeners=listeners)


def _press(paid: FfgRoll, speech: Addresses, strain: int, play: FfgPlay, chosen: Chosen) -> FfgRoll:
    play.record(Outcome(play[paid.character]))
    play.show(_move(play[chosen[0]], speech, strain, play.rulings))
    return paid


def _move(listener: FfgCharacter, speech: Addresses, strain: int, rulings: Rulings) -> FfgOutcome:
    if speech.whom == "allies":
        return heal_strain(listener, strain)
    return inflict_strain(listener, strain, rulings)


FEATURE = FfgFeature(on_roll=_offers)
