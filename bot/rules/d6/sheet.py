"""A D6 character: the sheet, both tracks of harm, and what holds for this round."""

import re
from typing import Literal, Self, get_args

from msgspec import Struct, field

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted, require_clean
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.force.state import MOST_UP, NOTHING_UP, Attempt, ForceState
from bot.rules.d6.moving.state import STILL, Stride
from bot.rules.d6.skills import ATTRIBUTES, FORCE_SKILLS, is_advanced
from bot.rules.d6.vehicles.sheet import CraftSheet
from bot.rules.d6.vehicles.state import CraftState
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import belongings
from bot.rules.fight.combatant import Combatant, Outcome

Level = Literal["Healthy", "Wounded", "Wounded twice", "Incapacitated", "Mortally Wounded"]
LEVELS: tuple[Level, ...] = get_args(Level)
Stance = Literal["accepted", "refused", "turned"]

POINTS_ON_A_SKILL = 2
POINTS_ON_A_DEFENSE = 5
MOST_DARK_SIDE_POINTS = 50
MOST_POWERS = 80
MOST_LISTED = 40
MOST_SHOTS = 200

_LARGEST_TOTAL = 10 * limits.NUMBER
_DROIDS_NAME = re.compile(r"\bdroid(?:eka)?s?[ \d]*$", re.IGNORECASE)  # "Probe droid 2", but no "Droid hunter".


class Armor(Struct, frozen=True):
    """What is worn. `penalty` comes off Dexterity and its skills, and off Perception too if it `dulls`."""

    name: str = ""
    physical: Code = Code()
    energy: Code = Code()
    penalty: Code = Code()
    dulls: bool = False


class Sheet(Struct, frozen=True, kw_only=True):
    """What does not change in a fight. Attributes are capitalised and skills are not."""

    codes: dict[str, Code] = field(default_factory=dict)
    armor: Armor = Armor()
    character_points: int = 0
    force_points: int = 0
    weapons: tuple[Weapon, ...] = ()
    # What a skill of the table's own is based on: its attribute or, if it is advanced, its prerequisite.
    based_on: dict[str, str] = field(default_factory=dict)
    species: str = ""
    droid: bool | None = None  # With none, the character's name tells.
    force_sensitive: bool = False
    dark_side_points: int = 0
    dark_side: Stance = "accepted"  # What becomes of the dice that those points offer.
    powers: tuple[str, ...] = ()
    improved: tuple[str, ...] = ()  # The codes that have been raised since Character Points were last gained.
    supplies: dict[str, int] = field(default_factory=dict)  # See `belongings`.
    # These change no dice.
    credits: int | None = None
    move: int | None = None
    abilities: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    craft: CraftSheet | None = None

    @property
    def strength(self) -> Code:
        """The one attribute that every person's sheet has."""
        return self.codes["Strength"]

    @property
    def feels_the_force(self) -> bool:
        """Whether its owner is Force-sensitive, as anyone with a Force skill is."""
        return self.force_sensitive or any(skill in self.codes for skill in FORCE_SKILLS)

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        if self.craft:
            self.craft.validate()
        elif "Strength" not in self.codes:
            raise Refusal("A D6 character needs Strength, as in `strength:3D`.")
        limits.at_most(self.codes, limits.SKILLS + len(ATTRIBUTES), "attributes and skills on a character")
        for name, code in self.codes.items():
            require_clean(name, "A skill's name")
            code.validate(quoted(name), 1)
        if self.armor.name:
            require_clean(self.armor.name, "An armour's name")
        for code in (self.armor.physical, self.armor.energy, self.armor.penalty):
            code.validate("Armour")
        limits.bounded(self.character_points, "Character Points")
        limits.bounded(self.force_points, "Force Points")
        limits.at_most(self.weapons, limits.WEAPONS, "weapons on a character")
        for weapon in self.weapons:
            weapon.validate()
            if (weapon.mount is None) != (self.craft is None):
                raise Refusal(f"{quoted(weapon.name)} does not belong there: craft have guns, and people do not.")
            if weapon.mount and (weapon.is_close or weapon.adds_strength or weapon.stun != "no"):
                raise Refusal(f"{quoted(weapon.name)} is a craft's gun, so it is no melee weapon and does not stun.")
        self._validate_the_rest()

    def _validate_the_rest(self) -> None:
        for skill, basis in self.based_on.items():
            require_clean(basis, "A skill's name")
            if (
                skill not in self.codes
                or skill in (*ATTRIBUTES, *FORCE_SKILLS)
                or is_advanced(skill) == (basis in ATTRIBUTES)
            ):
                raise Refusal(f"{quoted(skill)} cannot be based on {quoted(basis)}.")
        if self.species:
            require_clean(self.species, "A species")
        limits.bounded(self.dark_side_points, "Dark Side Points", high=MOST_DARK_SIDE_POINTS)
        limits.bounded(self.move or 0, "Move")
        limits.bounded(self.credits or 0, "Credits", high=limits.CREDITS)
        limits.at_most(self.improved, limits.SKILLS + len(ATTRIBUTES), "raised skills on a character")
        for name in self.improved:
            require_clean(name, "A skill's name")
        limits.at_most(self.powers, MOST_POWERS, "Force powers on a character")
        for power in self.powers:
            require_clean(power, "A power's name")
        belongings.validate(self)
        for what, texts in (("special abilities", self.abilities), ("notes", self.notes)):
            limits.at_most(texts, MOST_LISTED, f"{what} on a character")
            for text in texts:
                require_clean(text, f"Each of a character's {what}", limits.LABEL_LENGTH)


class StaminaPoints(Struct, frozen=True):
    """The body under `d6`."""

    points: int = 1
    maximum: int = 1
    stunned_rounds: int = 0
    stun_waits: bool = False  # The stun came after their turn, so this round does not count.

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.bounded(self.maximum, "The most Stamina Points", 1, _LARGEST_TOTAL)
        limits.bounded(self.points, "Stamina Points", -_LARGEST_TOTAL, self.maximum)
        limits.bounded(self.stunned_rounds, "A count of rounds, days or medpacs", high=_LARGEST_TOTAL)


class WoundLevels(Struct, frozen=True):
    """The body under `d6-wounds`."""

    level: Level = "Healthy"
    stuns: tuple[int, ...] = ()  # For each recent stun, the round ends until its penalty lifts.
    unconscious_rounds: int = 0
    days_rested: int = 0

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.at_most(self.stuns, limits.DICE, "stuns")
        for count in (self.unconscious_rounds, self.days_rested, *self.stuns):
            limits.bounded(count, "A count of rounds, days or medpacs", high=_LARGEST_TOTAL)


class Defense(Struct, frozen=True):
    """A dodge or parry, which stands until the round ends."""

    skill: str
    total: int
    full: bool = False
    points_left: int = 0
    can_lose: int = 0  # What Take lower would take off a reaction, which has no card of its own.
    stops_bolts: bool = False  # A lightsaber parry, made with lightsaber combat up.


class FailedGrip(Struct, frozen=True):
    """A failed roll to keep hold of `weapon`, which Character Points can still save."""

    weapon: str | None
    total: int
    difficulty: int
    points_left: int = POINTS_ON_A_SKILL


class DarkPrice(Struct, frozen=True):
    """What a failed call on the dark side took, while its caller may still give something else."""

    points: int  # What was asked. They were paid, unless a die was.
    before_the_die: dict[str, Code] = field(default_factory=dict)  # The codes that lost it, as they were.


class Untreated(Struct, frozen=True):
    """A body as it was before first aid that the GM may yet rule to have failed."""

    stamina: StaminaPoints
    levels: WoundLevels
    stable: bool


class ThisRound(Struct, frozen=True):
    """What is forgotten when the round ends."""

    actions_lost: bool = False
    dodge: Defense | None = None
    parry: Defense | None = None
    force_point: bool = False
    dark_point: bool = False  # A Force Point from the dark side, which is on top of their own.
    dark_price: DarkPrice | None = None
    character_points: bool = False
    declared: int = 0  # How many actions they have said that they take, if they have.
    other_actions: int = 0  # Taken besides the standing dodge and parry: drawing, rising, a defence since replaced.
    attacks: int = 0  # Made in an encounter's round. Outside one, only `actions` counts them.
    began_aiming: bool = False
    failed_grip: FailedGrip | None = None  # After a wound or a blast. An attack keeps its own target's.
    untreated: Untreated | None = None
    raised: tuple[str, ...] = ()  # The powers that have been put up.
    attempt: Attempt | None = None

    @property
    def force_points(self) -> int:
        """How many Force Points are doubling their codes."""
        return self.force_point + self.dark_point

    @property
    def actions_taken(self) -> int:
        """The actions so far that count against the round's later rolls."""
        return len(self.defenses) + self.attacks + self.other_actions

    @property
    def defenses(self) -> list[Defense]:
        """The dodge and the parry, where they have been made."""
        return [defense for defense in (self.dodge, self.parry) if defense is not None]

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.bounded(self.declared, "A round's actions", high=limits.DICE)
        limits.bounded(self.attacks, "A round's attacks", high=limits.DICE)
        limits.bounded(self.other_actions, "A round's actions", high=limits.DICE)
        for defense in self.defenses:
            require_clean(defense.skill, "A skill's name")
            limits.bounded(defense.total, "A dodge or parry", high=_LARGEST_TOTAL)
            limits.bounded(defense.can_lose, "A dodge or parry", high=defense.total)
            limits.bounded(defense.points_left, "The points left on a roll", high=POINTS_ON_A_DEFENSE)
        if self.failed_grip:
            limits.bounded(self.failed_grip.total, "A grip roll", high=_LARGEST_TOTAL)
            limits.bounded(self.failed_grip.difficulty, "A grip roll", high=_LARGEST_TOTAL)
            limits.bounded(self.failed_grip.points_left, "The points left on a roll", high=POINTS_ON_A_SKILL)
        if self.dark_price:
            limits.bounded(self.dark_price.points, "The dark side's price")
            limits.at_most(self.dark_price.before_the_die, limits.SKILLS + 1, "lowered skills")
            for name, code in self.dark_price.before_the_die.items():
                require_clean(name, "A skill's name")
                code.validate(quoted(name), 1)
        if self.untreated:
            self.untreated.stamina.validate()
            self.untreated.levels.validate()
        limits.at_most(self.raised, MOST_UP, "powers up at once")
        for power in self.raised:
            require_clean(power, "A power's name")
        if self.attempt:
            self.attempt.validate()


NEW_ROUND = ThisRound()


class D6Character(Combatant, frozen=True, kw_only=True):
    """A sheet, and what play has done to its owner.

    Everyone has both `stamina` and `levels`, so that a table can switch between `d6` and `d6-wounds`. Only the table's
    `Track` reads or changes them, and it uses one.
    """

    sheet: Sheet
    stamina: StaminaPoints = StaminaPoints()
    levels: WoundLevels = WoundLevels()
    round: ThisRound = NEW_ROUND
    force: ForceState = NOTHING_UP
    stride: Stride = STILL
    rounds_dying: int = 0
    stable: bool = False
    medpacs_today: int = 0
    medpacs_useless: bool = False
    rounds_aimed: int = 0
    on_stun: str = ""  # The weapon that they have set to stun on the turn card.
    is_in_the_order: bool = False  # They have joined the encounter, where picking a weapon up takes an action.
    dropped: tuple[str, ...] = ()  # Read it as `on_the_ground`, since the sheet may have changed.
    shots: tuple[tuple[str, int], ...] = ()  # For each recent shot, its weapon and the round ends until that is ready.
    craft: CraftState | None = None  # A craft has this in place of a body.

    @property
    def is_craft(self) -> bool:
        """Whether this is a starship or a vehicle."""
        return self.craft is not None

    @property
    def is_droid(self) -> bool:
        """Whether this is a droid: as the sheet says, or else by a name that ends in the word."""
        if self.sheet.droid is None:
            return not self.is_craft and _DROIDS_NAME.search(self.name) is not None
        return self.sheet.droid

    def renamed(self, name: str) -> Self:
        """Give them another name. A droid who was known as one only by the old name stays one."""
        return replace(self, name=name, sheet=replace(self.sheet, droid=self.is_droid or self.sheet.droid))

    @property
    def weapon_names(self) -> tuple[str, ...]:
        """The names of the weapons on the sheet."""
        return tuple(weapon.name for weapon in self.sheet.weapons)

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
        return tuple(name for name in self.dropped if name != self.in_hand and name in self.weapon_names)

    @property
    def set_to_stun(self) -> bool:
        """Whether the weapon in hand is set to stun."""
        return self.on_stun == self.in_hand

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        super().validate()
        if self.on_stun:
            require_clean(self.on_stun, "A weapon's name")
        self.sheet.validate()
        if self.kind not in ("pc", "npc"):
            raise Refusal(f"A D6 character is a pc or an npc, not a {self.kind}.")
        if self.in_hand is not None and all(weapon.name != self.in_hand for weapon in self.sheet.weapons):
            raise Refusal(f"{self.name} holds a weapon that is not on the sheet.")
        limits.at_most(self.dropped, limits.WEAPONS, "dropped weapons")
        limits.at_most(self.shots, MOST_SHOTS, "recent shots")
        for name, rounds in self.shots:
            require_clean(name, "A weapon's name")
            limits.bounded(rounds, "A fire rate", 1)
        self.stamina.validate()
        self.levels.validate()
        self.round.validate()
        self.force.validate()
        self.stride.validate()
        if (self.craft is None) != (self.sheet.craft is None):
            raise Refusal(f"{self.name} is partly a craft and partly a character.")
        if self.craft:
            self.craft.validate()
        for count in (self.rounds_dying, self.medpacs_today, self.rounds_aimed):
            limits.bounded(count, "A count of rounds, days or medpacs", high=_LARGEST_TOTAL)


D6Outcome = Outcome[D6Character]
