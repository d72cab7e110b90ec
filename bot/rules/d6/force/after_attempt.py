"""What can be done once a power is rolled: a Character Point, the GM's Take lower, and keeping it up."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.options import ForceOptions
from bot.rules.common.values import replace
from bot.rules.d6 import ground
from bot.rules.d6.events import TookLower
from bot.rules.d6.force import calling, on_another, on_oneself, using
from bot.rules.d6.force.powers import CALLS_ON_THE_DARK_SIDE, FORCE_PUSH, Power, power_called
from bot.rules.d6.force.state import MOST_UP, Attempt, SkillRoll
from bot.rules.d6.play import D6Play, applying
from bot.rules.d6.points import POINT, has_point, spend_point
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import rolling
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Chosen, Offer, RollOffer, TurnOffer
from bot.rules.fight.tally import Tally


def use_and_keep(
    play: D6Play, who: D6Character, power: Power, options: ForceOptions, target: D6Character | None = None
) -> int:
    """Use a power, and keep its roll for a card of its own. Return the roll's id."""
    if not power.unlearned:
        play.take_action(who.id)
    track, resists = play.rulings, None
    if target:
        on_another.require_target(power, target, track)
        if power.resisted and power.resisted in using.skills_to_roll(who, power, options.skill):
            resists = on_another.resistance(who, power, target, track)
    total, in_encounter = resists.throw.total if resists else 0, play.encounter.round > 0
    if target and power.name == FORCE_PUSH and options.difficulty is None:
        total += on_another.for_the_distance(play, who, target)
    touches = bool(target and play.encounter.id and ground.can_touch(play, who, target))
    if target and power.touch and in_encounter and not touches:
        play.breaks(ground.OUT_OF_REACH)
    play.record(
        using.use(who, power, options, track, in_encounter=in_encounter, target=target, resisted=total, touches=touches)
    )
    if target and resists:
        play.note(target.id, resists)
    tally = None if power.unlearned else tally_of(play[who.id])
    if power.name in CALLS_ON_THE_DARK_SIDE:
        tally = calling.tally_of(play[who.id])
    return rolling.keep(play, KeptRoll(who.id, tally=tally))


def tally_of(who: D6Character) -> Tally | None:
    """Sum up the latest attempt, for the card that shows it."""
    if who.round.attempt is None:
        return None
    return Tally(who.round.attempt.total, None, 0, power=who.round.attempt.power)


def offers(play: D6Play, who: D6Character) -> Iterator[TurnOffer]:
    """List what can still be done with the latest attempt."""
    attempt = who.round.attempt
    if attempt is None:
        return
    for roll in _open_to_points(attempt) if has_point(who) else ():
        take = applying(_add_point, who, attempt, roll, play.rulings)
        yield Offer(f"power-point.{roll.skill}", POINT, f"{roll.skill} {roll.total}", take)
    for roll in attempt.rolls:
        if not attempt.fails and Tally(roll.total, roll.difficulty, 0, can_lose=roll.can_lose).hangs_on_the_wild_die:
            price = f"{roll.skill} {roll.total - roll.can_lose}"
            yield Offer(
                f"power-lower.{roll.skill}",
                "Take lower",
                price,
                applying(_lower, who, attempt, roll, play.rulings),
                "gm",
            )
    yield from on_oneself.enhancements(who, attempt)
    yield from on_another.offers(play, who, attempt)
    if _can_keep_up(who, attempt):
        settled = replace(who, round=replace(who.round, attempt=None))
        yield Offer("keep-up", "Keep up", f"−{len(attempt.skills)}D", applying(using.put_up, settled, attempt))


def on_its_card(play: D6Play, who: D6Character, roll: KeptRoll) -> Iterator[RollOffer]:
    """List the same for the attempt's own card, which goes on showing the attempt as they change it."""

    def take(offer: TurnOffer, play: D6Play, chosen: Chosen) -> KeptRoll:
        offer.take(play, chosen)
        return replace(roll, tally=tally_of(play[who.id]) or roll.tally)

    for offer in offers(play, who):
        yield Offer(offer.key, offer.name, offer.price, partial(take, offer), offer.by, speaks_for_itself=True)


def _open_to_points(attempt: Attempt) -> list[SkillRoll]:
    """List the rolls that a point could help: those that failed, and those that the GM has yet to judge."""
    return [roll for roll in attempt.rolls if roll.points_left and (roll.fails or roll.difficulty is None)]


def _can_keep_up(who: D6Character, attempt: Attempt) -> bool:
    power = power_called(attempt.power)
    has_room = not who.force.is_up(power.name) and len(who.force.up) < MOST_UP
    return has_room and attempt.is_whole and not attempt.fails and (power.up or not power.skills)


def _add_point(who: D6Character, attempt: Attempt, roll: SkillRoll, track: Track) -> D6Outcome:
    spent, total = spend_point(who, "roll", roll.total, roll.shown_difficulty, track)
    return spent.then(_settle_with, attempt, replace(roll, total=total, points_left=roll.points_left - 1), track)


def _lower(who: D6Character, attempt: Attempt, roll: SkillRoll, track: Track) -> D6Outcome:
    lowered = replace(roll, total=roll.total - roll.can_lose, can_lose=0)
    told = Outcome(who, (TookLower("roll", lowered.total, roll.shown_difficulty),))
    return told.then(_settle_with, attempt, lowered, track)


def _settle_with(who: D6Character, attempt: Attempt, changed: SkillRoll, track: Track) -> D6Outcome:
    rolls = tuple(changed if roll.skill == changed.skill else roll for roll in attempt.rolls)
    return using.settle(who, replace(attempt, rolls=rolls), track)
