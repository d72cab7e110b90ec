"""An FFG character: the sheet, and the harm they carry."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Annotated, get_args

from msgspec import Struct, field

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted, require_clean
from bot.rules.ffg.campaign.state import Campaign, Cause, Shift
from bot.rules.ffg.effects import CONDITIONS, OWED, Owed
from bot.rules.ffg.elements import ActsLast, E, Enhances, Forbidden, Forbids, Index, Roll, ShakesOff, When
from bot.rules.ffg.events import Track
from bot.rules.ffg.force.state import ForceState
from bot.rules.ffg.injuries import Injury
from bot.rules.ffg.skills import CHARACTERISTICS, SKILLS
from bot.rules.ffg.talents.rows import ROWS, InPlay, abilities_of, ability_named, unasked
from bot.rules.ffg.vehicles.state import LARGEST_SMALL_CRAFT, CraftEffect, CraftState, Frame
from bot.rules.ffg.weapons import Weapon, Wear
from bot.rules.fight import belongings
from bot.rules.fight.combatant import Combatant, Condition, Outcome
from bot.rules.fight.conditions import IMMOBILIZED, STAGGERED
from bot.rules.fight.vitals import DEAD, DESTROYED, INCAPACITATED

KINDS = ("pc", "minion", "rival", "nemesis")
MOST_OWED = 20
MOST_ABILITIES = 20
MOST_NOTES = 10
MOST_POWERS = 30
MOST_FORCE_RATING = 20
HIGHEST_ENHANCED = 6
ASSUMED_CHARACTERISTIC = 2  # For one that is not on the sheet.


class Armor(Bounded, frozen=True):
    """What is worn."""

    name: Annotated[str, Clean("A name")] = ""
    soak: Annotated[int, Between("Armour's soak")] = 0
    defense: Annotated[int, Between("Armour's defense")] = 0


class Sheet(Bounded, frozen=True, kw_only=True, dict=True):
    """What does not change in a fight. Names are spelled as in `data/ffg`."""

    wound_threshold: Annotated[int, Between("A wound threshold", 1)]  # For each minion, in a group.
    strain_threshold: Annotated[int | None, Between("A strain threshold", 1)] = None
    soak: Annotated[int, Between("Soak without armour", -limits.NUMBER)]  # Without `armor`.
    count: Annotated[int, Between("A minion group's size", 1, limits.CHARACTERS)] = 1
    species: Annotated[str, Clean("A name")] = ""
    droid: bool = False
    silhouette: Annotated[int, Between("Silhouette")] = 1
    melee_defense: Annotated[int, Between("Melee defense")] = 0  # With what talents add, as a stat block prints it.
    ranged_defense: Annotated[int, Between("Ranged defense")] = 0
    # Typed with a sign, so it comes on top of armour and cover.
    melee_defense_change: Annotated[int, Between("A change to melee defense", -limits.NUMBER)] = 0
    ranged_defense_change: Annotated[int, Between("A change to ranged defense", -limits.NUMBER)] = 0
    armor: Armor = Armor()
    cortosis: bool = False
    characteristics: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)  # A minion group has ranks in whichever are listed.
    # A skill's characteristic, where it is unusual.
    rolled_with: dict[str, str] = field(default_factory=dict)
    talents: Annotated[dict[str, int], AtMost(limits.TALENTS, "talents on a character")] = field(default_factory=dict)
    weapons: Annotated[tuple[Weapon, ...], AtMost(limits.WEAPONS, "weapons on a character")] = ()
    supplies: dict[str, int] = field(default_factory=dict)  # See `belongings`.
    gear: tuple[str, ...] = ()
    # Besides those that come with `species`.
    abilities: Annotated[tuple[str, ...], AtMost(MOST_ABILITIES, "abilities on a character")] = ()
    notes: Annotated[
        tuple[str, ...], AtMost(MOST_NOTES, "notes on a character"), Clean("A note", limits.LABEL_LENGTH)
    ] = ()
    force_rating: Annotated[int, Between("Force rating", high=MOST_FORCE_RATING)] = 0
    dark_sider: bool = False
    powers: Annotated[dict[str, int], AtMost(MOST_POWERS, "Force powers on a character")] = field(default_factory=dict)
    campaign: Campaign = field(default_factory=Campaign)
    craft: Frame | None = None  # If it is a starship or a vehicle.

    @cached_property
    def all_abilities(self) -> tuple[str, ...]:
        """The species' abilities, and the sheet's own."""
        return abilities_of(self.species, self.abilities)

    @cached_property
    def weapon_names(self) -> tuple[str, ...]:
        """The names of its weapons."""
        return tuple(weapon.name for weapon in self.weapons)

    @cached_property
    def acting(self) -> dict[str, int]:
        """The talents and abilities that the rules apply, with their ranks. The rest are left to the table."""
        talents = {name: ranks for name, ranks in self.talents.items() if ranks and name in ROWS}
        return talents | {name: 1 for name in self.all_abilities if ability_named(name)}

    @cached_property
    def unasked(self) -> Index:
        """What those talents and abilities do by themselves."""
        return unasked(tuple(self.acting.items()))

    def talent(self, name: str) -> int:
        """Give a talent's ranks, or 0 without it. A droid's soak has a rank of Enduring in it, listed or not."""
        if name == "Enduring" and self.species == "Droid":
            return max(self.talents.get(name, 0), 1)
        return self.talents.get(name, 0)

    def _validate_the_rest(self) -> None:
        limits.bounded(self.soak + self.armor.soak, "Soak")
        limits.at_most(self.skills | dict.fromkeys(self.rolled_with, 0), limits.SKILLS, "skills on a character")
        for ranks in (self.characteristics, self.skills, self.talents, self.powers):
            for name, value in ranks.items():
                require_clean(name, "A skill's, talent's or power's name")
                limits.bounded(value, name)
        for name in filter(None, [*self.rolled_with, *self.abilities]):
            require_clean(name, "A name")
        if unknown := {*self.characteristics, *self.rolled_with.values()} - {*CHARACTERISTICS}:
            raise Refusal(f"{quoted(min(unknown))} is not a characteristic.")
        if unknown := self.skills.keys() - SKILLS.keys() - self.rolled_with.keys():
            raise Refusal(f"{quoted(min(unknown))} is not a skill.")
        belongings.validate(self)
        if any((weapon.mount is None) != (self.craft is None) for weapon in self.weapons):
            raise Refusal("A craft's weapons are all mounted guns, and a character's never are.")
        if self.craft is not None:
            self.craft.require_fit_for(self.silhouette)


class Body(Struct, frozen=True, kw_only=True):
    """How harm meets a person or a craft, and what it is called."""

    wound_track: Track
    strain_track: Track
    dead: str
    wounded_out: str
    strained_out: str
    is_planetary: bool  # Its scale.
    feels: bool  # It tires, and can be stunned, dazed or caught off guard.


PERSON = Body(
    wound_track="wounds",
    strain_track="strain",
    dead=DEAD,
    wounded_out=INCAPACITATED,
    strained_out=INCAPACITATED,
    is_planetary=False,
    feels=True,
)
CRAFT = Body(
    wound_track="hull",
    strain_track="system strain",
    dead=DESTROYED,
    wounded_out="Crippled",
    strained_out="Shut down",
    is_planetary=True,
    feels=False,
)


class Care(Bounded, frozen=True):
    """The healing that has been used up."""

    doses: Annotated[int, Between("The day's doses", high=5)] = 0  # Stimpacks, or a droid's repair patches, today.
    treated: bool = False  # Medicine, this encounter.
    caught_breath: bool = False  # Strain recovery, since the last encounter.
    days_rested: Annotated[int, Between("Days of rest", high=6)] = 0  # Towards the week that earns a Resilience check.


class Turn(Bounded, frozen=True):
    """What a character has done in the turn that they are taking."""

    maneuvers: Annotated[int, Between("A turn's maneuvers")] = 0
    # Maneuvers bought with advantage or with the action, and not yet taken.
    paid_for: Annotated[int, Between("A turn's maneuvers")] = 0
    gave_up_action: bool = False


NEW_TURN = Turn()


@lru_cache(1024)  # An attack asks a dozen times, and these seldom differ.
def _passing_elements(
    injuries: tuple[Injury, ...], conditions: tuple[Condition, ...], owed: tuple[Owed, ...], force: ForceState
) -> Index:
    rows = [injury.row for injury in injuries if injury.active]
    names = [held.name for held in conditions] + [row.condition for row in rows]
    imposed = [CONDITIONS[name] for name in dict.fromkeys(names) if name in CONDITIONS]
    suffered = [element for effect in [*rows, *imposed] for element in effect.does]
    return Index([*suffered, *(die.dice for die in owed), *force.elements])


@lru_cache(1024)
def _conditions_held(injuries: tuple[Injury, ...], conditions: tuple[Condition, ...]) -> frozenset[str]:
    imposed = [injury.row.condition for injury in injuries if injury.active]
    return frozenset([held.name for held in conditions] + imposed)


class FfgCharacter(Combatant, frozen=True, kw_only=True):
    """A sheet with its wounds, strain and Critical Injuries. A whole minion group is one of these.

    Rules read soak, characteristics and thresholds from here and not from `sheet`, since injuries and a session's
    rolls change them. Whether someone is down depends on the table's rulings too, so that is asked of `vitals`.
    """

    sheet: Sheet
    wounds: Annotated[int, Between("Wounds", high=2 * limits.NUMBER * limits.CHARACTERS)] = 0
    strain: Annotated[int, Between("Strain")] = 0
    injuries: Annotated[tuple[Injury, ...], AtMost(limits.INJURIES, "Critical Injuries on a character")] = ()
    care: Care = Care()
    owed: Annotated[tuple[Owed, ...], AtMost(MOST_OWED, "dice owed to a character")] = ()
    wear: Annotated[tuple[Wear, ...], AtMost(limits.WEAPONS, "worn weapons on a character")] = ()
    # The second weapon of their last attack with two. `gear.in_off_hand` says if it is still held.
    off_hand: Annotated[str, Clean("A weapon's name")] = ""
    turn: Turn = NEW_TURN
    is_in_the_order: bool = False  # They have joined the encounter, so what they drop has to be picked up.
    force: ForceState = field(default_factory=ForceState)
    in_play: Annotated[tuple[InPlay, ...], AtMost(len(ROWS), "talents in play")] = ()
    # Talents that can be used only so often, and have not come back yet.
    used: Annotated[tuple[str, ...], AtMost(len(ROWS), "used talents")] = ()
    turn_had_attack: bool = False  # Their latest turn. It is noted only for someone with a talent that asks.
    shifts: Annotated[tuple[Shift, ...], AtMost(len(get_args(Cause)), "changes to a character's thresholds")] = ()
    craft: CraftState | None = None  # If it is a starship or a vehicle.

    @property
    def is_craft(self) -> bool:
        """Whether this is a starship or a vehicle."""
        return self.craft is not None

    @property
    def body(self) -> Body:
        """How harm meets them."""
        return PERSON if self.craft is None else CRAFT

    @property
    def craft_effects(self) -> tuple[CraftEffect, ...]:
        """A craft's Critical Hits and its passing effects. A person has none."""
        return () if self.craft is None else (*self.craft.hits, *self.craft.passing)

    @property
    def wound_threshold(self) -> int:
        """The wound threshold for this session, of each one for minions."""
        if self.craft is not None:
            return self.craft.threshold(self.sheet.wound_threshold)
        if not self.shifts:
            return self.sheet.wound_threshold
        return max(self.sheet.wound_threshold + sum(shift.wounds for shift in self.shifts), 1)

    @property
    def strain_threshold(self) -> int | None:
        """The strain threshold for this session. A flight of minions has none."""
        if self.craft is not None:
            return None if self.kind == "minion" else self.craft.threshold(self.sheet.strain_threshold or 1)
        if not self.shifts or self.sheet.strain_threshold is None:
            return self.sheet.strain_threshold
        return max(self.sheet.strain_threshold + sum(shift.strain for shift in self.shifts), 1)

    @property
    def wound_pool(self) -> int:
        """The wound threshold, of the whole group for minions."""
        return self.wound_threshold * self.sheet.count

    @property
    def soak(self) -> int:
        """Soak with armour, less any Brawn lost to injuries. For a craft, it is its armor."""
        if self.craft is not None:
            return max(self.sheet.soak - sum(hit.armor_lost for hit in self.craft.active), 0)
        brawn_lost = self.sheet.characteristics.get("Brawn", 0) - (self.characteristic("Brawn") or 0)
        return max(self.sheet.soak + self.sheet.armor.soak - brawn_lost, 0)

    @property
    def active_injuries(self) -> list[Injury]:
        """The injuries whose effect still holds."""
        return [injury for injury in self.injuries if injury.active]

    def elements(self, kind: type[E]) -> tuple[E, ...]:
        """List the elements of one kind that act on them now, from whatever effect."""
        found = self.sheet.unasked.of(kind)
        if self.injuries or self.conditions or self.owed or self.force.committed:
            found = _passing_elements(self.injuries, self.conditions, self.owed, self.force).of(kind) + found
        for held in self.in_play:
            found += held.effect.elements(kind)
        return found

    def elements_on(
        self,
        roll: Roll,
        kind: type[E],
        skill: str | None = None,
        characteristic: str = "",
        facts: Collection[When] = (),
    ) -> list[E]:
        """List those of them that bear on one roll."""
        if not (held := self.elements(kind)):
            return []
        return [each for each in held if each.on == roll and each.applies(skill, characteristic, facts)]

    def is_denied(self, what: Forbidden) -> bool:
        """Tell whether any effect forbids them something."""
        bans = self.elements(Forbids)
        return bool(bans) and any(ban.what == what for ban in bans)

    @property
    def weapon_names(self) -> tuple[str, ...]:
        """The names of the weapons on the sheet."""
        return self.sheet.weapon_names

    @property
    def weapon_in_hand(self) -> Weapon | None:
        """The weapon that they hold, if any."""
        for weapon in self.sheet.weapons:
            if weapon.name == self.in_hand:
                return weapon
        return None

    @property
    def on_the_ground(self) -> tuple[str, ...]:
        """The names of the weapons that they have dropped, and not picked up."""
        if not self.wear:
            return ()
        return tuple(wear.weapon for wear in self.wear if wear.dropped and wear.weapon != self.in_hand)

    @property
    def handheld(self) -> Weapon | None:
        """The same, unless it is a mounted gun, which nobody can sunder."""
        weapon = self.weapon_in_hand
        return weapon if weapon is not None and weapon.mount is None else None

    @property
    def guns(self) -> tuple[Weapon, ...]:
        """The weapons that are mounted."""
        return tuple(weapon for weapon in self.sheet.weapons if weapon.mount is not None)

    @property
    def unhealed(self) -> list[Injury]:
        """The injuries that add 10 to the next critical roll."""
        return [injury for injury in self.injuries if not injury.healed]

    @property
    def is_helpless(self) -> bool:
        """Whether they have neither an action nor a maneuver, and no talent that would give one back."""
        return self.has(STAGGERED) and self.has(IMMOBILIZED) and not self.elements(ShakesOff)

    @property
    def acts_last(self) -> bool:
        """Whether they wait for their side's last slot, because of an injury or since they could not use another."""
        return bool(self.injuries and self.elements(ActsLast)) or self.is_helpless

    def characteristic(self, name: str) -> int | None:
        """Give a characteristic as injuries leave it, if the sheet has it."""
        value = self.sheet.characteristics.get(name)
        if value is None:
            return None
        return self.lowered(name, value)

    def lowered(self, name: str, value: int) -> int:
        """Take from a characteristic what injuries have, though never its last point. Enhance adds to it."""
        if not (self.injuries or self.conditions or self.force.committed):
            return value
        if any(each.characteristic == name for each in self.elements(Enhances)) and value < HIGHEST_ENHANCED:
            value += 1
        lost = len([injury for injury in self.active_injuries if injury.characteristic == name])
        return max(value - lost, min(value, 1))

    def has(self, condition: str) -> bool:
        """Tell whether a condition holds, in its own right or through an injury."""
        if not self.conditions and not self.injuries:
            return False
        return condition in _conditions_held(self.injuries, self.conditions)

    def _validate_the_rest(self) -> None:
        super()._validate_the_rest()
        if self.kind not in KINDS:
            raise Refusal(f"An FFG character is a {', '.join(KINDS[:-1])} or {KINDS[-1]}, not {self.kind}.")
        if self.sheet.count > 1 and self.kind != "minion":
            raise Refusal("Only a minion group has a `count`.")
        if self.kind == "pc" and self.sheet.strain_threshold is None:
            raise Refusal(f"{self.name} needs a strain threshold: give `strain`, or a `species`.")
        for owed in self.owed:
            require_clean(owed.giver, "The name of an owed die's giver")
            if owed.key not in OWED:
                raise Refusal(f"{quoted(owed.key)} is not a die that can be owed.")
        if unknown := set(self.used) - ROWS.keys():
            raise Refusal(f"{quoted(min(unknown))} is not a talent that can be used up.")
        self._validate_craft()

    def _validate_craft(self) -> None:
        if (self.craft is None) != (self.sheet.craft is None):
            raise Refusal(f"{self.name} cannot be both a character and a craft.")
        if self.craft is None:
            return
        if self.sheet.strain_threshold is None:
            raise Refusal(f"{self.name} needs a system strain threshold.")
        if self.injuries:
            raise Refusal(f"{self.name} is a craft, and cannot have a Critical Injury.")
        if self.kind == "minion" and self.sheet.silhouette > LARGEST_SMALL_CRAFT:
            raise Refusal("A craft of silhouette 5 or more cannot be a minion. Give `kind:rival`.")


FfgOutcome = Outcome[FfgCharacter]
"""A character after a rule, and what happened to them."""
