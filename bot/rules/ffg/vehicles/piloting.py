"""A pilot's checks: hazards, gaining the advantage, breaking free and chases. Also collisions."""

from functools import partial

from bot.rules.common import limits
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted, number
from bot.rules.common.values import replace
from bot.rules.ffg import checks, ground, moving
from bot.rules.ffg.dice import Source, pool_of
from bot.rules.ffg.harm import suffer_critical
from bot.rules.ffg.injuries import Critical
from bot.rules.ffg.notation import parse_difficulty
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import harm, systems
from bot.rules.ffg.vehicles.actions import ActionRow, FfgCrewAction, difficulty
from bot.rules.ffg.vehicles.gunnery import ADVANTAGE
from bot.rules.ffg.vehicles.maneuvers import is_not_nimble
from bot.rules.ffg.vehicles.rows import TRACTOR
from bot.rules.ffg.vehicles.state import MOST_PASSING, CraftEffect
from bot.rules.ffg.vehicles.zones import Zone
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import PLANETARY_RANGES
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed

SLOWEST_FOR_ADVANTAGE = 4
FULL_THROTTLE_DIFFICULTY = 3
MINOR, MAJOR = "Minor Collision", "Major Collision"
_SPARED_BY_A_DEFENSE = {MINOR: 10, MAJOR: 5}


def hazard(craft: FfgCharacter) -> list[Source]:
    """Take the higher of speed and half the silhouette as the difficulty, and the lower as its upgrades."""
    lower, higher = sorted([systems.speed(craft), (craft.sheet.silhouette + 1) // 2])
    return [Source("Speed and size", pool_of(difficulty=higher), upgrade_difficulty=lower)]


def _piloting(action: FfgCrewAction, task: list[Source]) -> int:
    return action.successes_at(systems.frame_of(action.craft).piloting, task)


def _pass_a_hazard(action: FfgCrewAction) -> None:
    if _piloting(action, hazard(action.craft)):
        action.tell("passed")


def advantage_difficulty(craft: FfgCharacter, foe: FfgCharacter) -> int:
    """Count the dice for Gain the Advantage: by the two speeds, and one more for each pass by either."""
    slower_by = systems.speed(foe) - systems.speed(craft)
    by_speed = 1 if slower_by < 0 else min(2 + slower_by, 4)
    return by_speed + systems.state_of(craft).outflown.count(foe.id) + systems.state_of(foe).outflown.count(craft.id)


def _gain_the_advantage(action: FfgCrewAction) -> None:
    foe = action.target
    if not _piloting(action, [difficulty(advantage_difficulty(action.craft, foe))]):
        return
    outflown = (*systems.state_of(action.craft).outflown, foe.id)[-MOST_PASSING:]
    action.record(
        systems.renew(systems.with_state(action.craft, outflown=outflown), CraftEffect(ADVANTAGE, foe=foe.id))
    )
    action.tell(f"on {foe.name}")
    theirs = systems.state_of(action.target).held(ADVANTAGE)
    if theirs is not None and theirs.foe == action.craft.id:
        action.apply(foe.id, harm.end_effects, [theirs])


def _is_free(craft: FfgCharacter) -> str:
    return "" if systems.state_of(craft).held(TRACTOR) else "is not held by a tractor beam"


def _break_free(action: FfgCrewAction) -> None:
    held = systems.state_of(action.craft).held(TRACTOR)
    assert held is not None, "its obstacle has been asked"
    if _piloting(action, [difficulty(held.amount)]):
        action.change(systems.lose, TRACTOR)
        action.tell("free")


def bands_gained(winners_speed: int, losers_speed: int) -> int:
    """Count the bands that a round of a chase opens or closes: one, plus the winner's lead in speed."""
    return 1 + max(winners_speed - losers_speed, 0)


def _chase(action: FfgCrewAction, *, in_the_open: bool) -> None:
    """Roll for both pilots. The one with more successes moves a band, and one more for each point of greater speed."""
    other = action.target
    pilot = crews.pilot_of(other, action.play.combatants)
    if pilot is None or state(other, action.rulings):
        raise Refusal(f"{other.name} has no pilot or no power, so there is no chase.")
    ours = action.roll(
        systems.frame_of(action.craft).piloting, [] if in_the_open else hazard(action.craft), is_action=False
    )
    skill, task = systems.frame_of(other).piloting, [] if in_the_open else hazard(other)
    same_terrain = CheckOptions(dice=action.options.dice, difficulty=action.options.difficulty)
    if same_terrain.difficulty is not None:
        task = [parse_difficulty(same_terrain.difficulty)]
    theirs = checks.roll(action.play, action.play[pilot.id], skill, same_terrain, task)
    action.record(theirs.outcome)
    lead = max(ours.net_successes, 0) - max(theirs.symbols.net_successes, 0)
    winner, loser = (action.craft, other) if lead > 0 else (other, action.craft)
    if not lead or not systems.speed(winner):
        action.tell("neither gains")
        return
    bands = bands_gained(systems.speed(winner), systems.speed(loser))
    action.record(Outcome(action.play[winner.id], (CraftActed("Chase", f"gains {counted(bands, 'range band')}"),)))
    if action.in_encounter:  # Whoever takes the action is the pursuer, unless their side is known to be fleeing.
        quarry = action.craft if action.play.encounter.fleeing == action.craft.side else other
        _gain(action.play, winner, loser, bands if winner.id == quarry.id else -bands)


def _gain(play: FfgPlay, winner: FfgCharacter, loser: FfgCharacter, bands: int) -> None:
    """Open the gap between two craft by some bands, or close it."""
    nth = PLANETARY_RANGES.index(ground.between(play, play[winner.id], play[loser.id])) + bands
    ground.put(play, play[winner.id], play[loser.id], PLANETARY_RANGES[max(min(nth, len(PLANETARY_RANGES) - 1), 0)])
    moving.forget_picked_range(play)


def _full_throttle(action: FfgCrewAction) -> None:
    if _piloting(action, [difficulty(FULL_THROTTLE_DIFFICULTY)]):
        rounds = max(checks.ratings(action.who, "Cunning", action.rulings)[0], 1)
        action.change(systems.renew, CraftEffect("full-throttle", rounds=rounds, by=action.who.id))
        action.tell(f"top speed +1 for {counted(rounds, 'round')}")


def collide(
    craft: FfgCharacter, kind: str, rulings: Rulings, zone: Zone = "fore", roll: int | None = None
) -> FfgOutcome:
    """Roll a Critical Hit that the zone's defense lessens, and cancels if it brings the total to 0."""
    defense = 0 if state(craft, rulings) else systems.defense(craft, zone)
    spared = (("defense", -_SPARED_BY_A_DEFENSE[kind] * defense),)
    critical = Critical("collision", spared, at_least=0, roll=roll, by_hand=roll is not None, zone=zone)
    if craft.kind == "minion":
        return suffer_critical(craft, critical, rulings)
    rolled = harm.roll_total(craft, critical, rulings)
    if not rolled.total:
        return Outcome(craft, (CraftActed(kind, "the shields take it"),))
    return harm.suffer_rolled_hit(craft, rolled, critical, rulings)


def _collision(kind: str, action: FfgCrewAction) -> None:
    zone = "fore" if action.arc is None else systems.zone_on(action.craft, action.arc)
    roll = None
    if action.options.rolled is not None:
        roll = limits.bounded(number(action.options.rolled, "`rolled`"), "`rolled`, the bare d100,", 1, 100)
    action.change(collide, kind, action.rulings, zone, roll)
    if action.has_target:
        action.apply(action.target.id, collide, kind, action.rulings)


def _is_too_slow(craft: FfgCharacter) -> str:
    return is_not_nimble(craft, SLOWEST_FOR_ADVANTAGE)


PILOTING_CHECK = ActionRow(
    "Piloting Check", _pass_a_hazard, "action", ("pilot",), pilot_only=True, spellings=("Hazard", "Pilot")
)
BREAK_FREE = ActionRow("Break Free", _break_free, "action", ("pilot",), pilot_only=True, obstacle=_is_free)
_CHASE = ActionRow("Chase", lambda action: _chase(action, in_the_open=True), "free roll", ("pilot",), True, "foe")
PILOTING = (
    ActionRow("Gain the Advantage", _gain_the_advantage, "action", ("pilot",), True, "foe", _is_too_slow),
    PILOTING_CHECK,
    BREAK_FREE,
    ActionRow("Full Throttle", _full_throttle, "action", ("pilot",), pilot_only=True, is_a_talent=True),
    _CHASE,
    replace(_CHASE, name="Chase through Hazards", do=lambda action: _chase(action, in_the_open=False)),
    ActionRow(MINOR, partial(_collision, MINOR), "nothing", aimed_at="collision"),
    ActionRow(MAJOR, partial(_collision, MAJOR), "nothing", aimed_at="collision"),
)
