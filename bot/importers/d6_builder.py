"""A D6 sheet, filled in by whichever format is being read."""

import re
from dataclasses import dataclass, field
from typing import Any

from bot.importers import d6_equipment
from bot.importers.drafting import Builder, ImportOptions
from bot.importers.notes import NOT_FOUND, NOT_USED, Spellings
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, quoted
from bot.rules.common.values import replace
from bot.rules.d6 import species
from bot.rules.d6.codes import Code
from bot.rules.d6.force import powers
from bot.rules.d6.listed import with_species
from bot.rules.d6.sheet import MOST_LISTED, MOST_POWERS, Armor, D6Character, Sheet
from bot.rules.d6.skills import ADVANCED, ATTRIBUTES, FORCE_SKILLS, SPELLINGS, attribute_of, is_advanced
from bot.rules.d6.stats import with_stats
from bot.rules.d6.weapons import Weapon
from bot.rules.fight.combatant import usual_side
from bot.rules.fight.drafts import Draft

STAT_NAMES = Spellings(
    SPELLINGS
    | {"know": "Knowledge", "perc": "Perception", "blasters": "blaster", "grenades": "grenade"}
    | dict.fromkeys(["climbing", "jumping"], "climbing/jumping")
    | {"computer programming": "computer programming/repair"}
)
_WRITTEN_IN_PLAY = ("character_points", "force_points", "credits", "move")
_OF_A_DROID = re.compile(
    r"(?:type|template|species)\b.*\bdroid(?:eka)?s?(?: unit)?(?: ?[(,/].*)?"
)  # No "Droid hunter".
_SPECIES = re.compile(r"species ?: ?([^,:]{1,40})", re.IGNORECASE)
_POWER_NAMES = Spellings(powers.SPELLINGS)


@dataclass
class SheetBuilder(Builder[Weapon]):
    """What a file says of a character."""

    default: Code | None = None  # The code in `All stats are 2D`.
    codes: dict[str, Code] = field(default_factory=dict)
    based_on: dict[str, str] = field(default_factory=dict)
    character_points: int | None = None
    force_points: int | None = None
    credits: int | None = None
    dark_side_points: int = 0
    force_sensitive: bool = False
    droid: bool | None = None
    species: str = ""
    move: int | None = None
    armor: Armor | None = None
    powers: list[str] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)

    def stat_named(self, label: str) -> str | None:
        """Spell an attribute, skill or specialisation as a sheet does, if the rules know it."""
        skill, _, specialisation = (part.strip() for part in fold(label).removeprefix("(s)").partition(":"))
        name = self._skill_named(skill)
        if name is None:
            return None
        if not specialisation:
            return self.notes.fit_name(name)
        if name in ATTRIBUTES:  # As in `Dexterity: blaster 4D`.
            return self.stat_named(specialisation)
        return self.notes.fit_name(f"{name}: {specialisation}")

    def _skill_named(self, text: str) -> str | None:
        if name := STAT_NAMES.get(text):
            return name
        if text.startswith("(a)"):
            plain = text.removeprefix("(a)").strip()
            if STAT_NAMES.get(plain) or attribute_of(plain):
                return STAT_NAMES.get(plain) or plain
            return ADVANCED + plain
        if attribute_of(text):
            return text
        # A skill with no code may run into what follows it, from the next line or column.
        words = text.split()
        for at in range(1, len(words)):
            if STAT_NAMES.get(" ".join(words[:at])) and (name := STAT_NAMES.get(" ".join(words[at:]))):
                return name
        return STAT_NAMES.closest(text, self.notes)

    def set_code(self, name: str, code: Code) -> None:
        """Set an attribute or skill that `stat_named` has spelled."""
        if code.dice < 1:
            self.notes.add("Raised to 1D, the least that a sheet holds", f"{name} {code}")
            code = Code(1)
        earlier = self.codes.setdefault(name, code)
        if earlier == code:
            return
        if name in ATTRIBUTES:
            raise Refusal(f"{name} is given twice, as {earlier} and {code}. Paste one character at a time.")
        self.notes.add(NOT_USED, f"{name} {code}")

    def add_own_skill(self, label: str, code: Code, attribute: str) -> None:
        """Keep a skill that the rules do not know, under the attribute where the file lists it."""
        name = self.notes.fit_name(fold(label))
        self.set_code(name, code)
        if not is_advanced(name):
            self.based_on[name] = attribute
        self.notes.add("Kept as skills of the table's own", name, f"under {attribute}")

    def wear(self, armor: Armor, written: str = "") -> None:
        """Put on armour, of which a sheet has one."""
        if self.armor:
            self.notes.add("Only the first armour is worn, not", written or armor.name)
        self.armor = self.armor or armor

    def add_detail(self, text: str) -> None:
        """Take a line such as `Type: Assassin Droid`, of which a sheet holds only a species, or being a droid."""
        if _OF_A_DROID.fullmatch(fold(text)):
            self.droid = True
            self.notes.add("Taken for a droid", text)
        elif named := _SPECIES.fullmatch(text):
            self.name_species(named[1])
        else:
            self.notes.add(NOT_USED, text)

    def name_species(self, text: str) -> None:
        """Give the character a species."""
        if fold(text):
            self.species = species.spelled(self.notes.fit_name(text))

    def add_power(self, text: str) -> None:
        """Add a Force power."""
        if fold(text):
            self.powers.append(_POWER_NAMES.get(text) or self.notes.fit_name(text))

    def draft(self, options: ImportOptions) -> Draft[Any]:
        """Also name the numbers that play changes, and that neither the file nor the typed stats gave."""
        draft = super().draft(options)
        unsaid = (name for name in _WRITTEN_IN_PLAY if getattr(self, name) is None)
        bare = with_species(Sheet(), self.species)  # A Move that only the species gave is unsaid too.
        held = draft.who.sheet
        return replace(draft, silent_on=tuple(n for n in unsaid if getattr(held, n) in (None, 0, getattr(bare, n))))

    def build(self, name: str, options: ImportOptions) -> D6Character:
        """Make the character, asking for Strength if there is none."""
        sheet = with_species(self._sheet(), self.species)
        if self.species == "Droid":
            sheet = replace(sheet, species="", droid=True)
        if options.stats is not None:
            sheet = with_stats(sheet, options.stats)
        if "Strength" not in sheet.codes:
            raise Refusal(f"I found no Strength for {quoted(name)}. Add it to the stat block, as in `Strength 3D`.")
        for missing in (attribute for attribute in ATTRIBUTES if attribute not in sheet.codes):
            self.notes.add(NOT_FOUND, missing)
        weapons = tuple(d6_equipment.specialised(weapon, [*sheet.codes]) for weapon in sheet.weapons)
        kind = self.settled_kind(options, for_a_gm="npc")
        return D6Character(
            name=name,
            kind=kind,
            side=usual_side(kind),
            sheet=replace(sheet, weapons=weapons),
            in_hand=self.held_among(weapons),
        )

    def _sheet(self) -> Sheet:
        codes = self.codes
        if self.default:
            codes = dict.fromkeys(ATTRIBUTES, self.default) | codes
        return Sheet(
            codes=codes,
            based_on=self.based_on,
            weapons=tuple(self.weapons),
            armor=self.armor or Armor(),
            character_points=self.character_points or 0,
            force_points=self.force_points or 0,
            credits=self.credits,
            dark_side_points=self.dark_side_points,
            force_sensitive=self.force_sensitive or any(skill in codes for skill in FORCE_SKILLS),
            droid=self.droid,
            supplies=self.supplies,
            move=self.move,
            powers=self.within_limits(self.powers, MOST_POWERS, "Force powers"),
            abilities=self.within_limits(self.abilities, MOST_LISTED, "Special abilities"),
            gear=self.within_limits(self.gear, MOST_LISTED, "Gear"),
        )
