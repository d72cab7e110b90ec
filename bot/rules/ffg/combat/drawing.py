"""Drawing the weapons that were picked under Adjust, which is paid for with the roll."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import gear, maneuvers
from bot.rules.ffg.events import Maneuvered
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import paying
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight.combatant import Outcome

NO_MANEUVER = "no maneuver left to draw with"


class Drawn(NamedTuple):
    """An attacker who has drawn what they need, with its price in words."""

    outcome: FfgOutcome
    price: str = ""
    fits: bool = True  # The turn has room for it, and for the attack.


def draw(play: FfgPlay, who: FfgCharacter, weapons: Sequence[Weapon]) -> Drawn:
    """Draw each carried weapon that is in neither hand, for a maneuver or by a talent such as Quick Draw."""
    held = {weapon.name for weapon in gear.wielded(who)}
    stowed = [weapon for weapon in weapons if gear.carries(who, weapon) and weapon.name not in held]
    if not stowed:
        return Drawn(Outcome(who))
    outcome, talents, paid, strain, fits = Outcome(who), [], 0, 0, True
    for weapon in stowed:
        outcome = outcome.noting(Maneuvered(f"Draw {weapon.name}"))
        if talent := maneuvers.saving(outcome.who, "draw"):
            talents.append(paying.public_name(who, talent.effect.name, play.rulings))
            outcome = outcome.then(maneuvers.save, talent, play)
        else:
            fits = fits and maneuvers.can_keep_the_action(outcome.who)
            paid, strain = paid + 1, strain + maneuvers.strain_for(outcome.who)
            outcome = outcome.then(maneuvers.pay, play.rulings)
    parts = [*talents, counted(paid, "maneuver") if paid else "free", f"{strain} strain" if strain else ""]
    armed = replace(outcome.who, in_hand=weapons[0].name, off_hand="")
    return Drawn(Outcome(armed, outcome.events), ", ".join(filter(None, parts)), fits)
