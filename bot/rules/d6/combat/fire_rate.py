"""How often a weapon fires: a craft's gun once a round, and any with a fractional fire rate less often than that."""

from bot.rules.common.values import replace
from bot.rules.d6.play import D6Feature, D6Play
from bot.rules.d6.sheet import MOST_SHOTS, D6Character, D6Outcome
from bot.rules.d6.vehicles import gunnery
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome


def _holder(play: D6Play, attacker: D6Character, weapon: Weapon) -> D6Character:
    """Find who keeps count of a weapon's shots. A gun's are its craft's, whoever is at it."""
    return crews.carrier_of(attacker, play.combatants) if weapon.mount else attacker


def objection(play: D6Play, attacker: D6Character, weapon: Weapon) -> str:
    """Name the rule that firing now would break, if any."""
    if not gunnery.is_spent(_holder(play, attacker, weapon), weapon):
        return ""
    return f"fire rate 1/{weapon.rounds_a_shot}" if weapon.rounds_a_shot > 1 else "gun already fired"


def note_shot(play: D6Play, attacker: int, weapon: Weapon) -> None:
    """Remember a shot for as long as it keeps its weapon from firing."""
    if weapon.mount or weapon.rounds_a_shot > 1:
        holder = _holder(play, play[attacker], weapon)
        play.put(replace(holder, shots=(*holder.shots, (weapon.name, weapon.rounds_a_shot))[-MOST_SHOTS:]))


def _count_down(who: D6Character, _: object) -> D6Outcome:
    left = tuple((name, rounds - 1) for name, rounds in who.shots if rounds > 1)
    return Outcome(replace(who, shots=left) if who.shots else who)


FIRE_RATE = D6Feature(at={"round ends": _count_down, "encounter ends": lambda who, _: Outcome(replace(who, shots=()))})
