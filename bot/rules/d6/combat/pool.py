"""The roll to hit: the skill that is rolled, and the difficulty that it must reach."""

from msgspec import Struct

from bot.rules.common.options import AttackOptions
from bot.rules.common.values import replace
from bot.rules.d6 import bonuses, conditions
from bot.rules.d6.body import body_of
from bot.rules.d6.codes import Code
from bot.rules.d6.combat import parry
from bot.rules.d6.combat.called_shots import called_shot
from bot.rules.d6.combat.reach import TOO_CLOSE, Reach
from bot.rules.d6.conditions import Circumstance
from bot.rules.d6.difficulty import Against, Difficulty, split_typed, total_of
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import band_number, parse_difficulty, rolled_with
from bot.rules.d6.specialisations import is_specialised_in
from bot.rules.d6.species import HEAT_VISION
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import gunnery
from bot.rules.d6.weapons import RANGES, Weapon
from bot.rules.fight.conditions import PRONE

PRONE_DICE = 2
_DIFFICULTY_AT = RANGES | {TOO_CLOSE: "Very Difficult"}


class ToHit(Struct, frozen=True):
    """An attack's difficulty, with the target's cover kept apart because a shot may hit that instead."""

    difficulty: Difficulty
    reach: Reach
    undefended: int  # What a dodge or parry replaces, or a full one adds to.
    base: int  # The same after any dodge or parry, before all that is added.
    cover: Circumstance | None = None
    defense_can_lose: int = 0


def difficulty_to_hit(
    options: AttackOptions,
    weapon: Weapon,
    reach: Reach,
    attacker: D6Character,
    target: D6Character,
    track: Track,
    aboard: int = 0,
) -> ToHit:
    """Take the difficulty from the range or the melee weapon, then the target's defence, then the circumstances.

    A typed difficulty stands in place of all three, unless it begins with a sign. `aboard` is the dice of cover that
    the target has from a craft.
    """
    band, easy = reach.band, track.settings.easy
    named, added = split_typed(options.difficulty)
    called = Code(called_shot(options.called).difficulty)
    if named is not None:
        typed = parse_difficulty(named, easy)
        difficulty = Difficulty((("difficulty", typed),)).plus("added", added).plus("called shot", called)
        return ToHit(difficulty, reach, typed, typed)

    undefended: Against = ((f"{reach.named} range", band_number(_DIFFICULTY_AT[band], easy)),)
    if weapon.is_close:
        undefended = ((f"{weapon.difficulty} weapon", band_number(weapon.difficulty, easy)),)
    elif weapon.is_hurled:
        undefended = (("hurled", easy),)
    parts = undefended
    defense = parry.defense_against(weapon, target)
    if defense and not weapon.blast:  # A grenade is thrown at a spot, which does not dodge.
        parts = parry.difficulty_with(defense, weapon, undefended)
    difficulty = Difficulty(parts, (*_posture(target, band), *_sight(attacker, target, reach.concealment)))
    if weapon.scale or aboard:
        dodging = Code(gunnery.dice_larger(weapon, target) if defense else 0)
        difficulty = replace(difficulty, parts=(*parts, *body_of(target, track).outrunning(weapon)))
        difficulty = difficulty.plus("scale", dodging).plus("cover aboard", Code(aboard))
    difficulty = difficulty.plus("added", added).plus("called shot", called)
    cover = None if weapon.is_close else conditions.worst("cover", target)
    return ToHit(difficulty, reach, total_of(undefended), total_of(parts), cover, defense.can_lose if defense else 0)


def _posture(target: D6Character, band: str) -> Against:
    """Count the dice for a target who is low. Lying down helps at a distance, and is fatal close up."""
    if target.has(PRONE) and band in ("point-blank", "short"):
        return (("target prone", -PRONE_DICE),)
    if target.has(PRONE):
        return (("target prone", PRONE_DICE),)
    if crouching := conditions.worst("posture", target):
        if target.stride.speed != "stopped":
            crouching = conditions.KNOWN[conditions.CROUCHING_AND_MOVING]
        return ((crouching.name.lower(), crouching.dice),)
    return ()


def _sight(attacker: D6Character, target: D6Character, scene: Circumstance | None) -> Against:
    """Count the dice for what either cannot see. Smoke or darkness around either of them lies between them."""
    if not (scene or attacker.conditions or target.conditions):
        return ()
    found = [conditions.worst("smoke", attacker, target, scene=scene)]
    if not bonuses.has(attacker, HEAT_VISION):
        found.append(conditions.worst("darkness", attacker, target, scene=scene))
    dice = [(each.name.lower(), each.dice) for each in found if each]
    if blind := conditions.worst("sight", attacker):
        dice.append(("attacker blind", blind.dice))
    if blind := conditions.worst("sight", target):
        dice.append(("target blind", -blind.dice))
    elif facing := conditions.worst("facing", target):
        dice.append(("from behind", facing.dice))
    return tuple(dice)


def skill_for(weapon: Weapon, who: D6Character) -> str:
    """Name the skill that a weapon is used with, or the character's best specialisation in it if that is no worse."""
    codes = who.sheet.codes
    if not (special := who.sheet.specialisations):
        return weapon.skill
    fitting = [name for name in special if name.startswith(f"{weapon.skill}:") and is_specialised_in(name, weapon)]
    best = max(fitting, key=lambda name: codes[name].in_pips, default=weapon.skill)
    if rolled_with(best, codes) == best:
        return best
    return weapon.skill
