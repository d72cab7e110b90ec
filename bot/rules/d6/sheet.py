"""A D6 character: the sheet, both tracks of harm, and what holds for this round."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from msgspec import field

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted, require_clean
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code, Standing
from bot.rules.d6.force.state import MOST_UP, NOTHING_UP, Attempt, ForceState
from bot.rules.d6.moving.state import STILL, Stride
from bot.rules.d6.skills import ATTRIBUTES, FORCE_SKILLS, PREREQUISITES, is_advanced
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
_MOST_CODES = limits.SKILLS + len(ATTRIBUTES)
_MOST_LOWERED = AtMost(limits.SKILLS + 1, "lowered skills")
_COUNT = Between("A count of rounds, days or medpacs", high=_LARGEST_TOTAL)


def _require_sound(codes: dict[str, Code]) -> None:
    for name, code in codes.items():
        require_clean(name, "A skill's name")
        code.validate(quoted(name), 1)


class Armor(Bounded, frozen=True):
    """What is worn. `penalty` comes off Dexterity and its skills, and off Perception too if it `dulls`."""

    name: Annotated[str, Clean("An armour's name")] = ""
    physical: Annotated[Code, Standing("Armour")] = Code()
    energy: Annotated[Code, Standing("Armour")] = Code()
    penalty: Annotated[Code, Standing("Armour")] = Code()
    dulls: bool = False


class Sheet(Bounded, frozen=True, kw_only=True, dict=True):
    """What does not change in a fight. Attributes are capitalised and skills are not."""

    codes: dict[str, Code] = field(default_factory=dict)
    armor: Armor = Armor()
    character_points: Annotated[int, Between("Character Points")] = 0
    force_points: Annotated[int, Between("Force Points")] = 0
    weapons: Annotated[tuple[Weapon, ...], AtMost(limits.WEAPONS, "weapons on a character")] = ()
    # What a skill of the table's own is based on: its attribute or, if it is advanced, its prerequisite.
    based_on: dict[str, str] = field(default_factory=dict)
    species: Annotated[str, Clean("A species")] = ""
    droid: bool | None = None  # With none, the character's name tells.
    force_sensitive: bool = False
    dark_side_points: Annotated[int, Between("Dark Side Points", high=MOST_DARK_SIDE_POINTS)] = 0
    dark_side: Stance = "accepted"  # What becomes of the dice that those points offer.
    powers: Annotated[tuple[str, ...], AtMost(MOST_POWERS, "Force powers on a character"), Clean("A power's name")] = ()
    # The codes that have been raised since Character Points were last gained.
    improved: Annotated[
        tuple[str, ...], AtMost(_MOST_CODES, "raised skills on a character"), Clean("A skill's name")
    ] = ()
    supplies: dict[str, int] = field(default_factory=dict)  # See `belongings`.
    # These change no dice.
    credits: Annotated[int | None, Between("Credits", high=limits.CREDITS)] = None
    move: Annotated[int | None, Between("Move")] = None
    abilities: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    craft: CraftSheet | None = None

    @property
    def strength(self) -> Code:
        """The one attribute that every person's sheet has."""
        return self.codes["Strength"]

    @cached_property
    def advanced(self) -> dict[str, str]:
        """Its advanced skills, each with its prerequisite."""
        bases = PREREQUISITES | self.based_on
        return {skill: base for skill, base in bases.items() if skill in self.codes and is_advanced(skill)}

    @cached_property
    def specialisations(self) -> list[str]:
        """The names of its specialisations, such as `blaster: pistol`."""
        return [name for name in self.codes if ":" in name]

    @property
    def feels_the_force(self) -> bool:
        """Whether its owner is Force-sensitive, as anyone with a Force skill is."""
        return self.force_sensitive or any(skill in self.codes for skill in FORCE_SKILLS)

    def _validate_the_rest(self) -> None:
        if not self.craft and "Strength" not in self.codes:
            raise Refusal("A D6 character needs Strength, as in `strength:3D`.")
        limits.at_most(self.codes, _MOST_CODES, "attributes and skills on a character")
        _require_sound(self.codes)
        for weapon in self.weapons:
            if (weapon.mount is None) != (self.craft is None):
                raise Refusal(f"{quoted(weapon.name)} does not belong there: craft have guns, and people do not.")
            if weapon.mount and (weapon.is_close or weapon.adds_strength or weapon.stun != "no"):
                raise Refusal(f"{quoted(weapon.name)} is a craft's gun, so it is no melee weapon and does not stun.")
        for skill, basis in self.based_on.items():
            require_clean(basis, "A skill's name")
            if (
                skill not in self.codes
                or skill in (*ATTRIBUTES, *FORCE_SKILLS)
                or is_advanced(skill) == (basis in ATTRIBUTES)
            ):
                raise Refusal(f"{quoted(skill)} cannot be based on {quoted(basis)}.")
        belongings.validate(self)
        for what, texts in (("special abilities", self.abilities), ("notes", self.notes)):
            limits.at_most(texts, MOST_LISTED, f"{what} on a character")
            for text in texts:
                require_clean(text, f"Each of a character's {what}", limits.LABEL_LENGTH)


class StaminaPoints(Bounded, frozen=True):
    """The body under `d6`."""

    points: int = 1
    maximum: Annotated[int, Between("The most Stamina Points", 1, _LARGEST_TOTAL)] = 1
    stunned_rounds: Annotated[int, _COUNT] = 0
    stun_waits: bool = False  # The stun came after their turn, so this round does not count.

    def _validate_the_rest(self) -> None:
        limits.bounded(self.points, "Stamina Points", -_LARGEST_TOTAL, self.maximum)


class WoundLevels(Bounded, frozen=True):
    """The body under `d6-wounds`."""

    level: Level = "Healthy"
    # For each recent stun, the round ends until its penalty lifts.
    stuns: Annotated[tuple[int, ...], AtMost(limits.DICE, "stuns"), _COUNT] = ()
    unconscious_rounds: Annotated[int, _COUNT] = 0
    days_rested: Annotated[int, _COUNT] = 0


class Defense(Bounded, frozen=True):
    """A dodge or parry, which stands until the round ends."""

    skill: Annotated[str, Clean("A skill's name")]
    total: Annotated[int, Between("A dodge or parry", high=_LARGEST_TOTAL)]
    full: bool = False
    points_left: Annotated[int, Between("The points left on a roll", high=POINTS_ON_A_DEFENSE)] = 0
    can_lose: int = 0  # What Take lower would take off a reaction, which has no card of its own.
    stops_bolts: bool = False  # A lightsaber parry, made with lightsaber combat up.


class FailedGrip(Bounded, frozen=True):
    """A failed roll to keep hold of `weapon`, which Character Points can still save."""

    weapon: str | None
    total: Annotated[int, Between("A grip roll", high=_LARGEST_TOTAL)]
    difficulty: Annotated[int, Between("A grip roll", high=_LARGEST_TOTAL)]
    points_left: Annotated[int, Between("The points left on a roll", high=POINTS_ON_A_SKILL)] = POINTS_ON_A_SKILL


class DarkPrice(Bounded, frozen=True):
    """What a failed call on the dark side took, while its caller may still give something else."""

    points: Annotated[int, Between("The dark side's price")]  # What was asked. They were paid, unless a die was.
    before_the_die: Annotated[dict[str, Code], _MOST_LOWERED, _require_sound] = field(
        default_factory=dict
    )  # The codes that lost it, as they were.


class Untreated(Bounded, frozen=True):
    """A body as it was before first aid that the GM may yet rule to have failed."""

    stamina: StaminaPoints
    levels: WoundLevels
    stable: bool


class ThisRound(Bounded, frozen=True):
    """What is forgotten when the round ends."""

    actions_lost: bool = False
    dodge: Defense | None = None
    parry: Defense | None = None
    force_point: bool = False
    dark_point: bool = False  # A Force Point from the dark side, which is on top of their own.
    dark_price: DarkPrice | None = None
    character_points: bool = False
    # How many actions they have said that they take, if they have.
    declared: Annotated[int, Between("A round's actions", high=limits.DICE)] = 0
    # Taken besides the standing dodge and parry: drawing, rising, a defence since replaced.
    other_actions: Annotated[int, Between("A round's actions", high=limits.DICE)] = 0
    # Made in an encounter's round. Outside one, only `actions` counts them.
    attacks: Annotated[int, Between("A round's attacks", high=limits.DICE)] = 0
    began_aiming: bool = False
    failed_grip: FailedGrip | None = None  # After a wound or a blast. An attack keeps its own target's.
    untreated: Untreated | None = None
    # The powers that have been put up.
    raised: Annotated[tuple[str, ...], AtMost(MOST_UP, "powers up at once"), Clean("A power's name")] = ()
    attempt: Attempt | None = None

    @property
    def force_points(self) -> int:
        """How many Force Points are doubling their codes."""
        return self.force_point + self.dark_point

    @property
    def actions_taken(self) -> int:
        """The actions so far that count against the round's later rolls."""
        return (self.dodge is not None) + (self.parry is not None) + self.attacks + self.other_actions

    @property
    def defenses(self) -> list[Defense]:
        """The dodge and the parry, where they have been made."""
        return [defense for defense in (self.dodge, self.parry) if defense is not None]

    def _validate_the_rest(self) -> None:
        for defense in self.defenses:
            limits.bounded(defense.can_lose, "A dodge or parry", high=defense.total)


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
    rounds_dying: Annotated[int, _COUNT] = 0
    stable: bool = False
    medpacs_today: Annotated[int, _COUNT] = 0
    medpacs_useless: bool = False
    rounds_aimed: Annotated[int, _COUNT] = 0
    on_stun: Annotated[str, Clean("A weapon's name")] = ""  # The weapon that they have set to stun on the turn card.
    is_in_the_order: bool = False  # They have joined the encounter, where picking a weapon up takes an action.
    # Read it as `on_the_ground`, since the sheet may have changed.
    dropped: Annotated[tuple[str, ...], AtMost(limits.WEAPONS, "dropped weapons")] = ()
    # For each recent shot, its weapon and the round ends until that is ready.
    shots: Annotated[tuple[tuple[str, int], ...], AtMost(MOST_SHOTS, "recent shots")] = ()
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
        if not self.dropped:
            return ()
        return tuple(name for name in self.dropped if name != self.in_hand and name in self.weapon_names)

    @property
    def set_to_stun(self) -> bool:
        """Whether the weapon in hand is set to stun."""
        return self.on_stun == self.in_hand

    def _validate_the_rest(self) -> None:
        super()._validate_the_rest()
        if self.kind not in ("pc", "npc"):
            raise Refusal(f"A D6 character is a pc or an npc, not a {self.kind}.")
        for name, rounds in self.shots:
            require_clean(name, "A weapon's name")
            limits.bounded(rounds, "A fire rate", 1)
        if (self.craft is None) != (self.sheet.craft is None):
            raise Refusal(f"{self.name} is partly a craft and partly a character.")


D6Outcome = Outcome[D6Character]
