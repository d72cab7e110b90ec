"""The elements of which effects are made. Each does one thing, and says when it applies.

In `data/ffg`, an element's `type` is its class in plain words: `{ type = "adds dice", on = "attack", boost = 1 }`.
To make something new act, add a row there. Add a class here only for a kind of change that no element makes yet.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar, Union

from msgspec import Struct, field

from bot.rules.common import limits
from bot.rules.common.values import replace
from bot.rules.ffg.dice import Source, pool_of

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
    "their turn",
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
    "auto-fire",
    "two pistols",
]
Incidental = Literal["draw", "stand"]
Forbidden = Literal["running dry", "defense", "voluntary strain", "free maneuver", "maneuvers", "actions", "guns"]


def _in_words(class_name: str) -> str:
    return re.sub(r"\B(?=[A-Z])", " ", class_name).lower()


class Element(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag=_in_words):
    """One thing that an effect does, and the rolls to which it is limited."""

    for_each_rank: ClassVar[tuple[str, ...]] = ()  # Its numbers that grow with a talent's ranks.

    name: str = ""  # What a card calls it. Left out, it is its effect's name.
    on: Roll = "check"
    skills: tuple[str, ...] = ()  # "Ranged", "Piloting" and "Knowledge" stand for all of their kind.
    only_with: tuple[str, ...] = ()  # Characteristics.
    when: tuple[When, ...] = ()  # One of these must be so of the attack.
    personal: bool = False  # It does nothing for a craft's gun.

    def times(self, ranks: int) -> Self:
        """Return what it comes to at so many ranks."""
        return replace(self, **{number: getattr(self, number) * ranks for number in self.for_each_rank})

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


class Amount(Element, frozen=True):
    """The elements that are one number, for each rank."""

    for_each_rank = ("amount",)
    amount: int


# Checks


class ChangesPool(Element, frozen=True):
    """The elements that change the dice of a roll."""

    def source(self, skill: str | None = None) -> Source:
        """Return what it does to a pool."""
        raise NotImplementedError


class AddsDice(ChangesPool, frozen=True):
    """Adds dice, symbols or upgrades to a roll."""

    for_each_rank = ("boost", "setback", "success", "upgrade", "upgrade_difficulty")
    boost: int = 0
    setback: int = 0
    difficulty: int = 0
    success: int = 0
    advantage: int = 0
    upgrade: int = 0
    upgrade_difficulty: int = 0
    upgrade_difficulty_for: dict[str, int] = field(default_factory=dict)  # Skills that have their own number.
    flat_boost: int = 0  # However many the ranks.

    def source(self, skill: str | None = None) -> Source:
        """Return what it does to a pool."""
        added = pool_of(self.boost + self.flat_boost, self.setback, self.difficulty, self.success, self.advantage)
        harder = self.upgrade_difficulty_for.get(skill or "", self.upgrade_difficulty)
        return Source(self.name, added, self.upgrade, harder)


class RemovesDice(ChangesPool, frozen=True):
    """Takes dice out of a roll."""

    for_each_rank = ("setback", "difficulty")
    setback: int = 0
    difficulty: int = 0
    flat_difficulty: int = 0  # However many the ranks.
    every_boost: bool = False

    def source(self, skill: str | None = None) -> Source:
        """Return what it does to a pool."""
        boost = limits.NUMBER if self.every_boost else 0
        return Source(self.name, removed=pool_of(boost, self.setback, self.difficulty + self.flat_difficulty))


class SeesThrough(Element, frozen=True):
    """Takes setback off the scene's concealment."""

    setback: int


class RollsWith(Element, frozen=True):
    """Lets a characteristic take the place of the skill's own."""

    characteristic: str


class IgnoresInjuries(Element, frozen=True):
    """Leaves Critical Injuries out of checks with these characteristics."""

    characteristics: tuple[str, ...]


class Rerolls(Element, frozen=True):
    """Rolls a check again."""


class Addresses(Element, frozen=True):
    """Makes a check a speech, which heals allies' strain, inflicts it on foes, or gives troops a maneuver."""

    whom: Literal["allies", "foes", "troops"]


class OrdersMore(Element, frozen=True):
    """Doubles the number of troops whom a speech reaches."""


class Reminds(Element, frozen=True):
    """Repeats its effect's text, because people have to honour it."""

    at: Literal["check", "check with no skill", "turn"]
    text: str = ""


class Heals(Element, frozen=True):
    """Heals more wounds or strain, or a craft's hull trauma or system strain."""

    for_each_rank = ("wounds", "strain")
    wounds: int = 0
    strain: int = 0


# Its holder's attacks


class ChangesAttack(Element, frozen=True, kw_only=True):
    """The elements that change an attack in ways that depend on its weapon, its target or its hitting."""

    on: Roll = "attack"


class LowersDefense(ChangesAttack, frozen=True):
    """Lowers the target's defense."""

    for_each_rank = ("amount",)
    amount: int


class ExtendsRange(ChangesAttack, frozen=True):
    """Reaches further. Each band that is used upgrades the difficulty."""

    for_each_rank = ("bands",)
    bands: int


class AddsDamage(ChangesAttack, frozen=True):
    """Adds damage to the first hit, or to every hit."""

    for_each_rank = ("amount",)
    amount: int = 0
    equal_to: str = ""  # A characteristic, or a skill's ranks.
    every_hit: bool = False


class AddsToCriticals(ChangesAttack, frozen=True):
    """Adds to the rolls of the criticals that an attack inflicts."""

    for_each_rank = ("amount",)
    amount: int


class Inflicts(ChangesAttack, frozen=True):
    """Gives a condition to whoever is hit, or is reached by a speech."""

    for_each_rank = ("rounds",)
    condition: str
    rounds: int = 0  # With none, a hit's lasts until it is removed.
    past_soak: bool = False  # Only if the hit deals damage.


class DealsStrain(ChangesAttack, frozen=True):
    """Deals the damage as strain."""

    ignores_soak: bool = False


class GivesCriticalRating(ChangesAttack, frozen=True):
    """Gives the weapon this critical rating, unless its own is better."""

    rating: int


class GivesLinked(ChangesAttack, frozen=True):
    """Gives the weapon Linked, at its wielder's Force rating."""


class CostsStrain(ChangesAttack, frozen=True):
    """Makes the attacker pay strain for the attack."""

    amount: int


# Defense, and harm that its holder suffers


class AddsDefense(Element, frozen=True):
    """Adds to defense."""

    melee: int = 0
    ranged: int = 0


class ProvidesDefense(Element, frozen=True):
    """Gives defense that counts only if it is better than the armour's, as cover does."""

    melee: int = 0
    ranged: int = 0


class GivesDefensive(Amount, frozen=True):
    """Takes the place of the Defensive rating of a close weapon in hand."""


class TurnsAside(Amount, frozen=True):
    """Stops more damage with a Parry or a Reflect."""


class TurnsAsideCheaply(Element, frozen=True):
    """Sets what a Parry or a Reflect costs someone who did not attack on their last turn."""

    strain: int


class ParriesUnarmed(Element, frozen=True):
    """Allows a Parry with no weapon in hand, for 1 strain less."""


class StrikesBack(Element, frozen=True):
    """Lets a Parry or a Reflect be answered with a hit."""


class ResistsStrain(Amount, frozen=True):
    """Lessens strain that is not suffered by choice."""


class SoftensFalls(Amount, frozen=True):
    """Lessens the damage of a fall, and its strain."""


class AddsToCriticalsSuffered(Amount, frozen=True):
    """Adds to the rolls of the criticals that its holder suffers."""


class IgnoresCriticals(Element, frozen=True):
    """Ignores a Critical Injury whose roll is low enough."""

    up_to: int


class RaisesCriticalRating(Amount, frozen=True):
    """Raises the critical rating of attacks on its holder."""


# Turns, and the sheet


class Forbids(Element, frozen=True):
    """Takes something away. "maneuvers", "actions" and "guns" are a craft's."""

    what: Forbidden


class IgnoresTerrain(Element, frozen=True):
    """Difficult ground costs no more maneuvers than any other."""


class GrantsManeuver(Element, frozen=True):
    """Gives a turn one more free maneuver, beyond the usual two."""


class StrainsEachMove(Element, frozen=True):
    """Inflicts strain whenever its holder moves."""

    amount: int


class OnTheirTurn(Element, frozen=True, kw_only=True):
    """The elements that put something on a turn card, and change no roll."""

    on: Roll = "their turn"


class SavesManeuver(OnTheirTurn, frozen=True):
    """Makes a maneuver an incidental."""

    maneuver: Incidental


class RegainsAction(OnTheirTurn, frozen=True):
    """Gives back an action that was taken at a craft's controls, or on the Force."""

    spent: Literal["flying a starship", "driving a vehicle", "using the Force"]


class ShakesOff(OnTheirTurn, frozen=True):
    """Allows a Discipline check to stop being Staggered or Disoriented: a Formidable one, less some dice."""

    for_each_rank = ("easier",)
    easier: int = 1


class Frightens(OnTheirTurn, frozen=True):
    """Forces a fear check on an engaged foe."""

    for_each_rank = ("difficulty",)
    difficulty: int


class Coordinates(OnTheirTurn, frozen=True):
    """Gives a condition to an ally for each rank in Leadership. The first of its `bands` is engaged."""

    for_each_rank = ("bands",)
    condition: str
    bands: int = 1


class Stimulates(OnTheirTurn, frozen=True):
    """Allows a Medicine check that raises someone's characteristic for the encounter, and strains them."""

    strain: int


class AllowsCrewAction(OnTheirTurn, frozen=True):
    """Allows the crew action that has its talent's name."""


class LimitsManeuvers(Element, frozen=True):
    """Allows only so many maneuvers in a turn."""

    most: int


class ActsLast(Element, frozen=True):
    """Makes its holder wait for their side's last slot."""


class StrainsEachAction(Element, frozen=True):
    """Inflicts strain whenever its holder takes an action."""

    amount: int


class Enhances(Element, frozen=True):
    """Raises a characteristic by 1 while it lasts."""

    characteristic: str


class AddsToSheet(Element, frozen=True):
    """Adds to the numbers of the sheet itself, for each rank, when a talent is typed."""

    wounds: int = 0
    strain: int = 0
    soak: int = 0
    melee_defense: int = 0
    ranged_defense: int = 0
    characteristic: str = ""  # Gains 1.
    armor_soak: int | None = None  # Only in armour, and with at least this soak.


# Critical Injuries and Critical Hits


class Strains(Element, frozen=True):
    """Inflicts strain, or system strain, at once."""

    amount: int = 0
    if_unshielded: int = 0  # More, on a craft with no defense left.


class KnocksProne(Element, frozen=True):
    """Knocks its victim prone."""


class Disarms(Element, frozen=True):
    """Makes its victim drop what is in hand."""


class TurnsDestiny(Element, frozen=True):
    """Turns one of the victim's side's Destiny Points over."""


class Kills(Element, frozen=True):
    """Kills a character, or destroys a craft, at once."""


class LowersCharacteristic(Element, frozen=True):
    """Lowers a characteristic, picked by a d10, by 1."""


class Imposes(Element, frozen=True):
    """Makes a condition hold for as long as the injury does."""

    condition: str


class Bleeds(Element, frozen=True):
    """Inflicts a wound and a strain as each turn begins, and a critical for every 5 wounds past the threshold."""


class CountsDown(Element, frozen=True):
    """Takes something when so many rounds have ended, this one included. Air lasts a round for each silhouette."""

    loses: Literal["life", "hull", "air"]
    rounds: int = 0


# Craft


class AddsCraftDefense(Amount, frozen=True):
    """Adds defense in every zone of the craft that its holder flies."""


class ShrinksSilhouette(Element, frozen=True):
    """Makes the craft that its holder flies count as smaller."""

    amount: int


class ShakesCrew(Element, frozen=True):
    """Inflicts strain on those aboard, or a condition for a round."""

    strain: int = 0
    condition: str = ""
    only_droids: bool = False


class DrainsShields(Element, frozen=True):
    """Takes defense from the zone that was struck, and from the others."""

    struck: int
    others: int = 0


class StripsArmor(Element, frozen=True):
    """Takes armor from a craft that has no defense left."""

    amount: int


class ShiftsDefense(Element, frozen=True):
    """Changes one zone's defense for a short while."""

    amount: int


class Slows(Element, frozen=True):
    """Lowers top speed, though never below 1."""

    amount: int


class RaisesTopSpeed(Element, frozen=True):
    """Raises top speed."""

    amount: int


class LimitsSpeed(Element, frozen=True):
    """Holds top speed down to a number."""

    most: int


class LimitsHandling(Element, frozen=True):
    """Holds handling down to a number."""

    most: int


class HalvesThresholds(Element, frozen=True):
    """Halves both of a craft's thresholds."""


class Disables(Element, frozen=True):
    """Makes a part fail, which the attacker picks."""

    part: Literal["component", "gun"]


class Burns(Element, frozen=True):
    """Burns until the crew put it out."""


E = TypeVar("E", bound=Element)


class Index:
    """Elements sorted by kind once, so that a rule finds those that it reads without passing the rest."""

    def __init__(self, elements: Iterable[Element]) -> None:
        self._by_kind: dict[type, tuple[Any, ...]] = {}
        for element in elements:
            for kind in type(element).__mro__:
                self._by_kind[kind] = (*self._by_kind.get(kind, ()), element)

    def of(self, kind: type[E]) -> tuple[E, ...]:
        """List the elements of one kind, in the order in which they were given."""
        return self._by_kind.get(kind, ())


def _kinds(family: type[Element]) -> Iterator[type[Element]]:
    """List the kinds that data can name, which are the classes with no subclasses."""
    for kind in family.__subclasses__():
        yield from _kinds(kind) if kind.__subclasses__() else [kind]


if TYPE_CHECKING:
    AnyElement = Element
else:  # msgspec picks a class by its tag only from a union.
    AnyElement = Union[*_kinds(Element)]
