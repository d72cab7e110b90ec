"""The Force after its roll: committing and releasing dice, Sense's uses in a round, and Protect's ward."""

from collections.abc import Mapping

from bot.rules.common import likeness, limits
from bot.rules.common.events import EffectEnded
from bot.rules.common.typed import fold
from bot.rules.common.values import replace
from bot.rules.ffg.force import powers
from bot.rules.ffg.force.events import Warded
from bot.rules.ffg.force.state import Commitment, Ward
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight.combatant import Outcome

DEFENCE, OFFENCE = "Sense defence", "Sense offence"


def free_dice(who: FfgCharacter) -> int:
    """Count the Force dice that a character can roll: their rating, less those that are committed."""
    return max(who.sheet.force_rating - sum(commitment.dice for commitment in who.force.committed), 0)


def with_committed(who: FfgCharacter, *committed: Commitment) -> FfgCharacter:
    """Replace a character's commitments."""
    return replace(who, force=replace(who.force, committed=committed))


def with_ward(who: FfgCharacter, ward: Ward | None) -> FfgCharacter:
    """Replace the ward that a character holds."""
    return replace(who, force=replace(who.force, ward=ward))


def protect(who: FfgCharacter, target: FfgCharacter, amount: int) -> tuple[FfgCharacter, ...]:
    """Have a character hold a ward on a target. Return them, and then the target if that is someone else."""
    who = with_ward(who, Ward(target.id, target.name, amount))
    if target.id == who.id:
        return (_marked(who),)
    return who, _marked(target)


def _marked(who: FfgCharacter) -> FfgCharacter:
    return replace(who, force=replace(who.force, ever_warded=True))


def gain_conflict(who: FfgCharacter, amount: int) -> FfgOutcome:
    """Add Conflict, which waits for the end of the session."""
    return Outcome(replace(who, force=replace(who.force, conflict=min(who.force.conflict + amount, limits.NUMBER))))


def release(who: FfgCharacter, *statuses: str) -> FfgOutcome:
    """End those of these that a character is keeping up, which frees their dice."""
    ended = [status for status in who.force.statuses if status in statuses]
    if not ended:
        return Outcome(who)
    who = with_committed(who, *(kept for kept in who.force.committed if kept.status not in ended))
    if who.force.ward is not None and who.force.ward.status in ended:
        who = with_ward(who, None)
    return Outcome(who, tuple(map(EffectEnded, ended)))


def release_if_down(who: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """End all that a character is keeping up, if they are out of the fight."""
    if who.force.statuses and state(who, rulings):
        return release(who, *who.force.statuses)
    return Outcome(who)


def use_sense(who: FfgCharacter, name: str, play: FfgPlay) -> FfgOutcome:
    """Count an attack that Sense has just upgraded. Outside an encounter there are no rounds, and so no count."""
    if not who.force.committed:
        return Outcome(who)
    committed = list(who.force.committed)
    for place, commitment in enumerate(committed):
        if commitment.name == name and commitment.elements and play.encounter.id:
            committed[place] = replace(commitment, used=commitment.used + 1)
    return Outcome(with_committed(who, *committed))


def renew_sense(who: FfgCharacter) -> FfgOutcome:
    """Give Sense its uses back, as a round ends."""
    if not who.force.committed:
        return Outcome(who)
    return Outcome(with_committed(who, *(replace(commitment, used=0) for commitment in who.force.committed)))


def drop_ward(who: FfgCharacter) -> FfgOutcome:
    """End the Protect that a character holds, without a word."""
    if who.force.ward is None:
        return Outcome(who)
    return Outcome(with_ward(who, None))


def stand_down(who: FfgCharacter) -> FfgOutcome:
    """Do both, as an encounter ends or a rest begins."""
    return renew_sense(who).then(drop_ward)


def deals_energy(weapon: Weapon) -> bool:
    """Tell whether Protect works against a weapon. No sheet says so, so this goes by its skill and its name."""
    if weapon.skill in ("Brawl", "Melee"):
        return False
    words = [word for word in likeness.words_of(fold(weapon.name)) if word not in ("bowcaster", "rocket")]
    return not any(word.startswith(powers.PHYSICAL_WEAPONS) for word in words)


def protection(target: FfgCharacter, weapon: Weapon, combatants: Mapping[int, FfgCharacter]) -> tuple[int, int]:
    """Return how much the best ward on a target takes off a hit, and the id of its holder. With none, both are 0."""
    if not target.force.ever_warded:
        return 0, 0
    wards = [
        (who.force.ward.amount, who.id)
        for who in combatants.values()
        if who.force.ward is not None and who.force.ward.on == target.id and who.is_present
    ]
    if not wards or not deals_energy(weapon):
        return 0, 0
    return max(wards)


def use_ward(play: FfgPlay, target: FfgCharacter, weapon: Weapon) -> int:
    """Use up the best ward against a hit that is landing, and return how much it takes off."""
    amount, holder = protection(target, weapon, play.combatants)
    if amount:
        play.apply(holder, drop_ward)
        play.note(target.id, Warded(play[holder].name))
    return amount


def without_ward_on(target_id: int, who: FfgCharacter) -> FfgCharacter:
    """Return a character as they would be if they were not protecting this target."""
    return with_ward(who, None) if who.force.ward is not None and who.force.ward.on == target_id else who
