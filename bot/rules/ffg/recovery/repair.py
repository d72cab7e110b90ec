"""Reloading and repairing weapons, at any time."""

from collections.abc import Callable

from bot.rules.common.catalogue import Catalogue
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import either
from bot.rules.ffg import checks, gear, lapsing, maneuvers
from bot.rules.ffg.events import WeaponChanged
from bot.rules.ffg.notation import difficulty_of
from bot.rules.ffg.play import FfgPlay, FfgRoll
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.weapons import Weapon, Wear
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.weapons import choose_weapon


def _needing(owner: FfgCharacter, typed: str | None, needs: Callable[[Wear], object], job: str) -> list[Weapon]:
    """List the weapons that a job is for: the one that is named, or else all that need it."""
    needy = tuple(weapon for weapon in owner.sheet.weapons if needs(gear.wear_of(owner, weapon)))
    if not needy:
        raise Refusal(f"{owner.name} has no weapon to {job}.")
    if typed is None:
        return list(needy)
    try:
        return [choose_weapon(typed, owner, needy, Catalogue({}, {}))]
    except Refusal as error:
        raise Refusal(f"{owner.name} can {job} {either(weapon.name for weapon in needy)}.") from error


def reload(play: FfgPlay, who: FfgCharacter, typed: str | None) -> None:
    """Give a weapon, or every weapon, a fresh supply. In one's own turn, each is a maneuver."""
    for weapon in _needing(who, typed, lambda wear: wear.shots or wear.empty, "reload"):
        if play.encounter.current == who.id:
            paid = maneuvers.count(play, who.id)
        else:
            paid = lapsing.lose_by(play[who.id], "maneuvering")
        play.show(paid.then(gear.reload, weapon).noting(WeaponChanged(weapon.name, "reloaded")))


def repair(
    play: FfgPlay, mechanic: FfgCharacter, owner: FfgCharacter, typed: str | None, options: CheckOptions
) -> FfgRoll:
    """Roll Mechanics, with a difficulty die for each step of damage. A pass repairs all of it."""
    weapons = _needing(owner, typed, lambda wear: wear.damage, "repair")
    if len(weapons) > 1:
        raise Refusal(f"Name the `weapon`: {either(weapon.name for weapon in weapons)}.")
    weapon = weapons[0]
    steps = gear.wear_of(owner, weapon).damage
    if steps == gear.DESTROYED:
        raise Refusal(f"{weapon.name} is destroyed. Replace it with `/character weapon`.")
    play.take_action(mechanic.id)
    rolled = checks.roll(play, mechanic, "Mechanics", options, [difficulty_of(steps)])
    play.record(rolled.outcome.then(checks.pay_for_action, play.rulings))
    if rolled.symbols.passed:
        play.show(gear.mend(play[owner.id], weapon))
    else:
        play.show(Outcome(play[owner.id], (WeaponChanged(weapon.name, "not repaired"),)))
    return rolled.kept
