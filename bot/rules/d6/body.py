"""A person and a craft, which answer the same questions. The other rules ask `body_of`, and never which it is."""

from collections.abc import Iterable

from bot.rules.common.accepting import Accepted
from bot.rules.common.events import EffectEnded, Healed
from bot.rules.common.options import HealOptions, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import checks, conditions, creation, grip
from bot.rules.d6.codes import Code
from bot.rules.d6.difficulty import Against
from bot.rules.d6.events import Unaffected
from bot.rules.d6.force import upkeep
from bot.rules.d6.sheet import POINTS_ON_A_DEFENSE, D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import building, gunnery, harm, repairs, systems
from bot.rules.d6.vehicles import stats as craft_stats
from bot.rules.d6.vehicles import turns as craft_turns
from bot.rules.d6.vehicles import vitals as craft_vitals
from bot.rules.d6.vehicles.guns import GUNS
from bot.rules.d6.vehicles.sheet import Arc, Mount
from bot.rules.d6.vitals import vitals
from bot.rules.d6.weapons import WEAPONS, Weapon
from bot.rules.fight import hazards
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.vitals import DESTROYED, Vitals

UNNAMED = Weapon("Hit", "blaster", Code(1), stun="setting")  # Deals a `/hit` with no weapon, whose damage is typed.


class Person:
    """Flesh or a droid, whose harm is on the table's track."""

    points_to_resist = POINTS_ON_A_DEFENSE
    has_stamina = True
    stock_weapons: Iterable[str] = WEAPONS

    def __init__(self, who: D6Character, track: Track) -> None:
        self.who, self.track = who, track

    def state(self) -> str:
        """Give the word for being out of the fight. Whoever feels no pain keeps their place in it."""
        state = self.track.state(self.who)
        return "" if state and upkeep.acts_through_harm(self.who) else state

    def vitals(self) -> Vitals:
        return vitals(self.who, self.track)

    def unnamed_weapon(self) -> Weapon:
        """Give what deals a `/hit` on them that names no weapon."""
        return UNNAMED

    def require_open_to(self, weapon: Weapon, *, stun: bool, called: bool) -> None:
        """Refuse an attack that makes no sense against them."""
        if weapon.mount and weapon.mount.effect != "damage" and not (weapon.is_ion and self.who.is_droid):
            raise Refusal(f"{weapon.name} works only on a craft, and {self.who.name} is not one.")

    def outrunning(self, weapon: Weapon) -> Against:
        """Give what their speed adds to the difficulty of a hit."""
        return ()

    def immunity(self, weapon: Weapon, *, stun: bool) -> Unaffected | None:
        """Say why a hit can do nothing, if so. Ion works only on circuits, and other stun only on flesh."""
        if weapon.is_ion:
            return None if self.who.is_droid else Unaffected("ion")
        return Unaffected("stun") if stun and self.who.is_droid else None

    def resistance(self, weapon: Weapon, *, stun: bool, arc: Arc = "front") -> Code:
        """Take Strength, and whatever armour counts against a weapon."""
        strength, armor = checks.strength(self.who), self.who.sheet.armor
        if stun and not self.track.armor_resists_stun():
            return strength
        return strength + (armor.physical if weapon.physical else armor.energy)

    def severity(self, margin: int, *, stun: bool) -> int:
        """Grade a margin of damage, so that two which do the same harm have the same grade."""
        return self.track.severity(margin, stun=stun)

    def suffer(
        self, weapon: Weapon, margin: int, *, stun: bool, has_acted: bool = False, grip_total: int | None = None
    ) -> D6Outcome:
        """Take what got past resistance, as stun or as harm. Being hit at all spoils an aim."""
        if stun:
            return self.track.stun(self.who, margin, has_acted=has_acted).then(conditions.end, "aim")
        hurt = self.track.hurt(self.who, margin, lightsaber=weapon.lightsaber, grip=grip_total)
        return hurt.then(conditions.end, "aim")

    def wound(self, amount: int) -> D6Outcome:
        """Take damage that nothing resists."""
        return grip.keeping_any_failed(self.suffer(UNNAMED, amount, stun=False), self.who.in_hand)

    def heal(self, options: HealOptions, accepted: Accepted) -> D6Outcome:
        """Take away harm, and rounds of stun, by the amounts that `/heal` states."""
        accepted.require(options)
        outcome = self.track.heal(self.who, options)
        if rounds := min(options.stun or 0, self.track.rounds_of_stun(self.who)):
            return outcome.noting(Healed("stun", rounds)).then(self.track.wake, rounds)
        return outcome

    def survive(self) -> D6Outcome:
        """Live after all, Incapacitated, stable and out of every hazard."""
        return hazards.end_all(self.track.survive(replace(self.who, dead=False, stable=True, rounds_dying=0)))

    def effects(self) -> Iterable[str]:
        """List what `end_effect` can end."""
        statuses = self.track.vitals(self.who).statuses
        return [*(status.name for status in statuses), *(kept.name for kept in self.who.force.up)]

    def end_effect(self, name: str) -> D6Outcome:
        if self.who.force.is_up(name):
            return upkeep.drop(self.who, name)
        return self.track.shake_off(self.who, name) if name in self.effects() else Outcome(self.who)

    def injuries(self) -> Iterable[str]:
        """List what `/heal injury` can name."""
        return ()

    def with_stats(self, line: str) -> D6Character:
        return creation.set_stats(self.who, line)

    def armed(self, options: WeaponOptions) -> D6Character:
        return creation.arm(self.who, options)

    def without_lost_weapons(self) -> D6Character:
        """Forget what play has done to weapons that are no longer on the sheet."""
        return self.who


class Craft:
    """A starship or a vehicle, whose harm is faults in its systems. `Person` says what each method is for."""

    points_to_resist = 0
    has_stamina = False
    stock_weapons: Iterable[str] = GUNS

    def __init__(self, who: D6Character, track: Track) -> None:
        self.who, self.track = who, track

    def state(self) -> str:
        return DESTROYED if self.who.dead else ""

    def vitals(self) -> Vitals:
        return craft_vitals.vitals(self.who)

    def unnamed_weapon(self) -> Weapon:
        return replace(UNNAMED, mount=Mount(), scale=systems.scale_of(self.who))

    def require_open_to(self, weapon: Weapon, *, stun: bool, called: bool) -> None:
        name = self.who.name
        if called:
            raise Refusal(f"`called` aims at a part of a person, and {name} is a craft. Leave it out.")
        if stun:
            raise Refusal(f"{name} is a craft, and stun does nothing to one. An ion weapon freezes its controls.")

    def outrunning(self, weapon: Weapon) -> Against:
        return gunnery.outrunning(weapon, self.who)

    def immunity(self, weapon: Weapon, *, stun: bool) -> Unaffected | None:
        return None

    def resistance(self, weapon: Weapon, *, stun: bool, arc: Arc = "front") -> Code:
        return gunnery.resistance(self.who, weapon, arc)

    def severity(self, margin: int, *, stun: bool) -> int:
        return harm.row_of(margin)

    def suffer(
        self, weapon: Weapon, margin: int, *, stun: bool, has_acted: bool = False, grip_total: int | None = None
    ) -> D6Outcome:
        return Outcome(self.who) if stun else harm.suffer(self.who, margin, gunnery.effect_of(weapon), self.track)

    def wound(self, amount: int) -> D6Outcome:
        return harm.suffer(self.who, amount, "damage", self.track)

    def heal(self, options: HealOptions, accepted: Accepted) -> D6Outcome:
        return repairs.heal(self.who, options)

    def survive(self) -> D6Outcome:
        return repairs.survive(self.who)

    def effects(self) -> Iterable[str]:
        return craft_turns.endable(self.who)

    def end_effect(self, name: str) -> D6Outcome:
        after = craft_turns.endable(self.who).get(name)
        return Outcome(self.who) if after is None else Outcome(after, (EffectEnded(name),))

    def injuries(self) -> Iterable[str]:
        return craft_vitals.by_system(self.who)

    def with_stats(self, line: str) -> D6Character:
        return replace(self.who, sheet=craft_stats.with_stats(self.who.sheet, line))

    def armed(self, options: WeaponOptions) -> D6Character:
        return building.arm(self.who, options)

    def without_lost_weapons(self) -> D6Character:
        return building.without_lost_guns(self.who)


def body_of(who: D6Character, track: Track) -> Person | Craft:
    """Find the rules for what a combatant is."""
    return Craft(who, track) if who.is_craft else Person(who, track)
