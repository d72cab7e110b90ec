"""Dodging and parrying. A dodge stands against every shot for the rest of the round, and a parry against every blow."""

from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks, conditions, surprise
from bot.rules.d6.difficulty import Against
from bot.rules.d6.events import Defended, DefendedAgain
from bot.rules.d6.force.powers import LIGHTSABER_COMBAT
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import POINTS_ON_A_DEFENSE, D6Character, D6Outcome, Defense
from bot.rules.d6.skills import PARRIES, skill_named
from bot.rules.d6.weapons import Weapon
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.tally import Tally

UNARMED_PARRY_PENALTY = 10
ARMED_PARRY_BONUS = 5


def defend(play: D6Play, who: D6Character, options: CheckOptions, *, full: bool, reacting: bool = False) -> KeptRoll:
    """Roll a dodge or parry, in place of any of its kind made this round. That one was an action all the same."""
    skill = skill_named(options.skill or "dodge", tuple(who.sheet.codes))
    if skill.partition(":")[0] not in ("dodge", *PARRIES):
        raise Refusal(f"Defend with `dodge`, `melee parry`, `brawling parry` or `lightsaber`, not {skill}.")
    if full and options.actions not in (None, 1):
        raise Refusal("A `full` defense is the round's only action, so leave `actions` out.")
    count(play, who, full=full)
    outcome = conditions.end(with_defense(who, skill, None), "aim")
    if replaced := (who.round.parry if _is_parry(skill) else who.round.dodge):
        outcome = Outcome(actions.take_another(outcome.who), (*outcome.events, DefendedAgain(replaced.total)))
        if options.actions is not None:
            options = replace(options, actions=max(options.actions, 1 + outcome.who.round.actions_taken))
    rolled, thrown = checks.roll(checks.plan(outcome.who, skill, options, play.rulings), play.rulings)
    outcome = Outcome(rolled.who, (*outcome.events, *rolled.events))
    can_lose = thrown.can_lose if reacting else 0
    stops_bolts = skill.startswith("lightsaber") and can_parry_bolts(who)
    play.record(outcome.then(stand_by, Defense(skill, thrown.total, full, POINTS_ON_A_DEFENSE, can_lose, stops_bolts)))
    return KeptRoll(who.id, tally=Tally(thrown.total, None, POINTS_ON_A_DEFENSE, skill, thrown.can_lose))


def count(play: D6Play, who: D6Character, *, full: bool) -> None:
    """Name any rule that a reaction breaks. A full one is the round's only action, and so uses up a turn."""
    if surprise.is_surprised(play, who) and play.encounter.current != who.id:
        play.breaks("surprised")
    if full and who.round.actions_taken and play.encounter.round:
        play.breaks("not the only action")
    if full and who.id not in play.fight.turn.acted:
        play.take_action(who.id)


def best_parry(who: D6Character) -> str:
    """Name the skill for parrying with what is in hand: a lightsaber, another melee weapon, or bare hands."""
    held = who.weapon_in_hand
    if held is None or not held.is_close or held.skill.startswith("brawling"):
        return "brawling parry"
    if held.lightsaber:
        return "lightsaber"
    return "melee parry"


def is_bolt(weapon: Weapon) -> bool:
    """Tell whether a weapon fires what a lightsaber can parry."""
    return weapon.skill.partition(":")[0] == "blaster" and not weapon.physical and not weapon.blast


def can_parry_bolts(who: D6Character) -> bool:
    """Tell whether a character has lightsaber combat up, and a lightsaber in hand."""
    return who.force.is_up(LIGHTSABER_COMBAT) and best_parry(who) == "lightsaber"


def stand_by(who: D6Character, defense: Defense) -> D6Outcome:
    """Make a total the round's dodge or parry."""
    guarded = with_defense(who, defense.skill, defense)
    return Outcome(guarded, (Defended(_is_parry(defense.skill), defense.total, defense.full, defense.stops_bolts),))


def _is_parry(skill: str) -> bool:
    return not skill.startswith("dodge")


def with_defense(who: D6Character, skill: str, defense: Defense | None) -> D6Character:
    """Put a dodge or parry in place of the one of its kind, unannounced."""
    if _is_parry(skill):
        return replace(who, round=replace(who.round, parry=defense))
    return replace(who, round=replace(who.round, dodge=defense))


def defense_against(weapon: Weapon, target: D6Character) -> Defense | None:
    """Find this round's parry against a melee weapon, or this round's dodge against any other.

    A bolt meets the better of a dodge and a parry that stops bolts.
    """
    standing = target.round.parry
    if weapon.is_close:
        return standing
    if standing and standing.stops_bolts and is_bolt(weapon):
        return max(target.round.defenses, key=lambda defense: (defense.full, defense.total))
    return target.round.dodge


def against_a_blast(who: D6Character, difficulty: int) -> int:
    """Give the total that escapes a blast if it is above the throw's: the dodge, and with a full one the difficulty."""
    dodge = who.round.dodge
    if dodge is None:
        return 0
    return dodge.total + (difficulty if dodge.full else 0)


def standing_defense(who: D6Character, tally: Tally) -> Defense | None:
    """Find the dodge or parry that a tally is of, unless its round is over or another has replaced it."""
    for defense in who.round.defenses:
        if (defense.skill, defense.total) == (tally.defends, tally.total):
            return defense
    return None


def difficulty_with(defense: Defense, weapon: Weapon, undefended: Against) -> Against:
    """Put a dodge or parry in place of an attack's difficulty, or a full one on top of it."""
    parts: Against = ((defense.skill, defense.total),)
    if defense.full:
        parts = (*undefended, (f"full {defense.skill}", defense.total))
    if not weapon.is_close:
        return parts
    unarmed_parry, unarmed_attack = defense.skill.startswith("brawling"), weapon.skill.startswith("brawling")
    if unarmed_parry and not unarmed_attack:
        return (*parts, ("unarmed against a weapon", -UNARMED_PARRY_PENALTY))
    if unarmed_attack and not unarmed_parry:
        return (*parts, ("armed against fists", ARMED_PARRY_BONUS))
    return parts
