"""Species: their limits, their Move, and the abilities that they are born with."""

from msgspec import Struct

import data
from bot.rules.common import likeness
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import capitalised, clean, lookup, quoted, squash
from bot.rules.d6.codes import Code, parse_code, parse_modifier
from bot.rules.d6.skills import ATTRIBUTES


class Species(Struct, frozen=True):
    """A row of `data/d6/species.toml`."""

    least: tuple[str, ...]
    most: tuple[str, ...]
    move: int
    fastest: int
    abilities: tuple[str, ...] = ()

    def limits(self, attribute: str) -> tuple[Code, Code]:
        """Give the least and the most that a member has in an attribute."""
        place = ATTRIBUTES.index(attribute)
        return parse_code(self.least[place], attribute), parse_code(self.most[place], attribute)


class Ability(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the same file's abilities. It says what each field means."""

    dice: str = ""
    skills: tuple[str, ...] = ()
    chosen: str = ""
    lasts: str = ""
    text: str = ""

    @property
    def code(self) -> Code:
        """What it adds to a roll."""
        return parse_modifier(self.dice)

    def is_for(self, skill: str, attribute: str | None) -> bool:
        """Tell whether it has dice for a skill, which is under this attribute."""
        return bool(self.dice) and (not self.skills or not {skill.partition(":")[0], attribute}.isdisjoint(self.skills))


class _File(Struct, frozen=True):
    species: dict[str, Species]
    abilities: dict[str, Ability]


_FILE = data.load("d6/species.toml", _File)
SPECIES, ABILITIES = _FILE.species, _FILE.abilities
RAGE = "Berserker Rage"
GREAT_STAMINA = "Great Stamina"
HEAT_VISION = "Heat Vision"
_SPELLINGS = {name: name for name in SPECIES} | {"Wookie": "Wookiee", "Mon Cal": "Mon Calamari", "Duro": "Duros"}


def abilities_of(species: str) -> tuple[str, ...]:
    """Name what a species is born with."""
    return SPECIES[species].abilities if species in SPECIES else ()


def spelled(typed: str) -> str:
    """Spell a species. One that has no row is only a name."""
    return lookup(typed, _SPELLINGS) or clean(capitalised(typed), "A species")


def refuse_misspelt(name: str) -> None:
    """Refuse a name that is a slip away from a species with a row, since it would silently lack its abilities."""
    known = {squash(each): each for each in SPECIES}
    if name not in SPECIES and (slips := likeness.slips_from(squash(name), known)):
        meant = known[slips[0]]
        cause = f"There is no species called {quoted(name)}. Did you mean {meant}?"
        raise Refusal(cause, [Suggestion("stats", meant, name)], "For another species, write `other species` first.")
