"""The one type for whatever changes a character's dice, defense or turn for a while."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct, field

import data
from bot.rules.common import limits
from bot.rules.common.values import replace
from bot.rules.ffg.dice import Source, pool_of
from bot.rules.fight import conditions

Roll = Literal[
    "check",  # Any that its holder makes, attacks included.
    "attack",
    "melee attack",
    "next ally's check",
    "melee attack on them",
    "ranged attack on them",
    "attack on them",
    "attack on their ward",
    "attack on their craft",  # While they are its pilot.
    "check against them",  # One that they oppose.
    "spotting them",
    "initiative",
    "speech",
    "treatment",  # Of someone's wounds.
    "catching breath",
    "damage control",
    # These roll no dice.
    "assisting",
    "giving a stimpack",
    "giving care",  # To someone who rests, or lies in bacta.
    "resting",
]
When = Literal[
    "engaged",
    "close",
    "short",
    "medium",
    "long",
    "extreme",
    "bare hands",
    "not thrown",
    "only wounded",  # And with no Critical Injury.
    "injured",
    "target disoriented",
    "target yet to act",
    "no encounter",
    "craft's gun",
]
Chosen = Literal["", "before the roll", "as a maneuver", "at any time", "after a hit", "when targeted", "to reroll"]
Once = Literal["", "round", "encounter", "session"]
Lasts = Literal["now", "check", "turn", "until their turn", "round", "encounter", "healed", "removed", "always"]
Loss = Literal["moving", "maneuvering", "acting", "damage", "being attacked"]

MOST_MANEUVERS = 2


class Totals(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a talent adds to the numbers of the sheet itself."""

    wounds: int = 0
    strain: int = 0
    soak: int = 0
    melee_defense: int = 0
    ranged_defense: int = 0
    characteristic: str = ""  # Gains 1.
    armor_soak: int | None = None  # Only in armour, and with at least this soak.


class Cost(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What it takes to use a talent."""

    strain: int = 0
    each_rank: bool = False  # The owner picks how many ranks to use, and pays `strain` for each.
    destiny: bool = False
    advantage: int = 0
    triumph: int = 0
    once: Once = ""


# The numbers that grow with a talent's ranks.
_FOR_EACH_RANK = (
    *("boost", "success", "remove_setback", "lower_difficulty", "upgrade", "upgrade_difficulty", "lower_defense"),
    *("reach", "damage", "critical", "rounds", "defensive", "turns_aside", "less_strain", "critical_suffered"),
    *("raises_critical_rating", "heals_wounds", "heals_strain", "softens_falls", "craft_defense"),
)


class Effect(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """When something applies, what it changes, and how long it lasts.

    An effect is only data, read from `data/ffg`. A character has effects through injuries, conditions, owed dice,
    talents and their species, and `FfgCharacter.effects` lists them all, so a rule never asks where one came from.
    To make something new act, add a row. Add a field only for a kind of change that is not here yet.
    """

    name: str
    text: str = ""  # What it does, in words.
    remind: Literal["", "check", "turn"] = ""  # When to repeat `text`, because people have to honour it.

    # Which rolls its dice join.
    on: Roll = "check"
    only_with: tuple[str, ...] = ()  # Characteristics.
    skills: tuple[str, ...] = ()  # "Ranged", "Piloting" and "Knowledge" stand for all of their kind.
    when: tuple[When, ...] = ()  # One of these must be so of the attack.
    personal: bool = False  # It does nothing for a craft's gun.

    # A talent that is not `chosen` acts by itself.
    chosen: Chosen = ""
    cost: Cost = Cost()
    flat: tuple[str, ...] = ()  # Its numbers that do not grow with its ranks.

    # What it does to those rolls.
    boost: int = 0
    setback: int = 0
    difficulty: int = 0
    upgrade: int = 0
    upgrade_difficulty: int = 0
    upgrade_difficulty_for: dict[str, int] = field(default_factory=dict)  # Skills that have their own number.
    no_boost: bool = False
    remove_setback: int = 0
    lower_difficulty: int = 0
    success: int = 0
    advantage: int = 0
    rolls_with: str = ""  # A characteristic that may take the place of the skill's own.
    ignores_injuries_with: tuple[str, ...] = ()  # Characteristics.

    # What it does to its holder's attack.
    lower_defense: int = 0
    reach: int = 0  # In range bands, each of which upgrades the difficulty.
    damage: int = 0  # On the first hit.
    every_hit: bool = False  # Or on each.
    damage_from: str = ""  # A characteristic, or a skill's ranks, to add to that.
    deals_strain: bool = False
    ignores_soak: bool = False
    linked_by_force: bool = False  # Linked, with the Force rating as its own.
    critical: int = 0  # Added to the roll.
    critical_rating: int = 0
    inflicts: str = ""  # A condition.
    rounds: int = 0  # Of that. With none, it lasts until it is removed.

    # What it does to harm that its holder suffers.
    turns_aside: int = 0  # More damage that a Parry or a Reflect stops.
    turning_strain: int = 0  # What that costs someone who did not attack on their last turn.
    strikes_back: bool = False
    less_strain: int = 0
    softens_falls: int = 0  # Less damage, and as much less strain.
    critical_suffered: int = 0
    ignores_critical_up_to: int = 0
    raises_critical_rating: int = 0

    # What it heals, and whom a speech reaches.
    heals_wounds: int = 0
    heals_strain: int = 0
    addresses: Literal["", "allies", "foes"] = ""

    # What else it changes, whatever is rolled.
    melee_defense: int = 0
    ranged_defense: int = 0
    cover: int = 0  # Ranged defense that counts only if it is better than the armour's.
    guard: int = 0  # The same for melee defense.
    defensive: int = 0  # In place of the Defensive rating of a close weapon in hand.
    no_defense: bool = False
    craft_defense: int = 0  # In every zone of the craft that its holder flies.
    smaller: int = 0  # Off that craft's silhouette.
    strain_per_action: int = 0
    no_voluntary_strain: bool = False
    no_free_maneuver: bool = False
    most_maneuvers: int = MOST_MANEUVERS
    acts_last: bool = False
    raises: str = ""  # A characteristic, by 1.
    totals: Totals | None = None

    # How long. "check" and "turn" are the next one, and "always" outlasts an injury's healing.
    lasts: Lasts = "removed"
    lost_by: tuple[Loss, ...] = ()

    @property
    def is_an_aim(self) -> bool:
        """Whether any maneuver but another aim spoils it."""
        return "maneuvering" in self.lost_by

    def times(self, ranks: int) -> "Effect":
        """Return what a talent's row comes to at so many ranks."""
        grown = {name: getattr(self, name) * ranks for name in _FOR_EACH_RANK if name not in self.flat}
        return replace(self, **grown)

    def is_for(self, skill: str | None) -> bool:
        """Tell whether a skill is one of those that it is limited to, if it is limited."""
        if not self.skills:
            return True
        return skill is not None and (skill in self.skills or skill.partition(" (")[0] in self.skills)

    def applies(self, skill: str | None, characteristic: str, facts: Collection[When] = ()) -> bool:
        """Tell whether it bears on a roll of this skill and characteristic, of which these `facts` are so."""
        if self.only_with and characteristic not in self.only_with:
            return False
        if self.personal and "craft's gun" in facts:
            return False
        return self.is_for(skill) and (not self.when or any(fact in facts for fact in self.when))

    def dice(self, skill: str | None = None) -> Source:
        """Return what it does to a pool."""
        return Source(
            self.name,
            pool_of(self.boost, self.setback, self.difficulty, self.success, self.advantage),
            upgrade=self.upgrade,
            upgrade_difficulty=self.upgrade_difficulty_for.get(skill or "", self.upgrade_difficulty),
            removed=pool_of(limits.NUMBER if self.no_boost else 0, self.remove_setback, self.lower_difficulty),
        )


class _Tables(Struct, frozen=True):
    conditions: dict[str, list[Effect]]
    owed: dict[str, Effect]
    damage: list[Effect]


_TABLES = data.load("ffg/effects.toml", _Tables)
CONDITIONS = _TABLES.conditions
OWED = _TABLES.owed
DAMAGE_STEPS = _TABLES.damage

AIMING = "Aiming"
AIMING_TWICE = "Aiming twice"
CALLED_SHOT = "Called shot"
CALLED_SHOT_TWICE = "Called shot twice"
GUARDED = "Guarded stance"
BURNING = "Burning"

SPELLINGS = (
    conditions.SPELLINGS
    | {name: name for name in CONDITIONS}
    | dict.fromkeys(("Behind cover", "Taking cover", "Take cover", "Under cover"), conditions.IN_COVER)
    | dict.fromkeys(("Aim", "Taking aim", "Take aim"), AIMING)
    | dict.fromkeys(("Aim twice", "Aimed twice", "Double aim"), AIMING_TWICE)
    | dict.fromkeys(("Guarded", "Guarding"), GUARDED)
)
"""Each way to type a condition that acts, with its name."""

USUAL_ROUNDS = {name: 1 for name, effects in CONDITIONS.items() if effects[0].lasts == "turn"}


class Owed(Struct, frozen=True):
    """One die, or one upgrade, that waits for a check: a row of `OWED`, and whom or what it came from."""

    key: str
    giver: str
    counting: bool = False  # A turn has begun since it was given.

    @property
    def effect(self) -> Effect:
        """Its row, under a name that says where it came from."""
        row = OWED[self.key]
        return replace(row, name=f"{row.name} from {self.giver}")
