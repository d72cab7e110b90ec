"""An FFG sheet, filled in by whichever format is being read."""

import re
from collections import Counter
from dataclasses import dataclass, field

from bot.importers.drafting import MOST_PROFILES, Builder, ImportOptions, ask_for
from bot.importers.ffg_campaign import CampaignBuilder
from bot.importers.ffg_names import is_skill, power_in, rolled_with_in, skill_meant, skill_spelled, skills_in
from bot.importers.ffg_weapons import CATALOGUE, IncompleteWeapon, WeaponText, make_weapon
from bot.importers.notes import NOT_FOUND, UNKNOWN_SKILLS, Spellings
from bot.rules.common import limits
from bot.rules.common.options import Kind
from bot.rules.common.typed import capitalised, entries, fold, number, squash
from bot.rules.common.values import replace
from bot.rules.ffg.campaign.state import is_dark_sider
from bot.rules.ffg.force import powers
from bot.rules.ffg.sheet import MOST_ABILITIES, MOST_POWERS, Armor, FfgCharacter, Sheet
from bot.rules.ffg.skills import CHARACTERISTICS, SKILLS
from bot.rules.ffg.stats import ARMOR, read_stats, with_stats
from bot.rules.ffg.talents import names
from bot.rules.ffg.talents.learning import totals_from_talents, with_printed_talent
from bot.rules.ffg.weapons import Weapon, named_numbers, with_qualities
from bot.rules.fight.combatant import usual_side

KINDS: Spellings[Kind] = Spellings({"pc": "pc", "minion": "minion", "rival": "rival", "nemesis": "nemesis"})
CHARACTERISTIC_NAMES = Spellings({name: name for name in CHARACTERISTICS})

_NO_PROFILE = "Weapons that are not in the catalogue (add them with `/character weapon`)"


@dataclass
class SheetBuilder(Builder[Weapon]):
    """What a file says of a character. Soak and defense are totals, with armour and the weapon in hand."""

    likely_kind: Kind | None = None  # For a GM's import whose file only hints at a kind.
    wounds: int | None = None
    strain: int | None = None
    soak: int | None = None
    melee_defense: int | None = None
    ranged_defense: int | None = None
    defense_includes_weapon: bool = True
    armor: Armor = field(default_factory=Armor)
    force_rating: int = 0
    dark_sider: bool = False
    count: int | None = None
    silhouette: int | None = None
    species: str = ""
    droid: bool = False
    cortosis: bool = False
    characteristics: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    rolled_with: dict[str, str] = field(default_factory=dict)
    abilities: list[str] = field(default_factory=list)
    powers: list[str] = field(default_factory=list)
    _learnt: Sheet = field(default_factory=lambda: Sheet(wound_threshold=1, soak=0))  # Holds only what talents give.
    _upgrades: Counter[str] = field(default_factory=Counter)
    _profiles: list[WeaponText] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.campaign = CampaignBuilder(self.notes)

    def add_career_skill(self, text: str) -> None:
        """Mark a skill as one of the career's, if it is a published one or has been added."""
        name = skill_spelled(text)
        if name or text in self.rolled_with:
            self.campaign.career.append(name or text)

    def set_characteristic(self, text: str, value: int | None) -> None:
        """Set a characteristic."""
        if (name := CHARACTERISTIC_NAMES.get(text)) and value is not None:
            self.characteristics[name] = value

    def add_skill(self, text: str, ranks: int | None, characteristic: str = "") -> None:
        """Add ranks in a skill. One of the table's own making needs its characteristic."""
        rolled_with = CHARACTERISTIC_NAMES.get(characteristic)
        if not ranks and not is_skill(text):
            return
        if len(either := skills_in(text)) > 1:
            self.notes.add("Given each skill of", text)
            for skill in either:
                self.add_skill(skill, max((ranks or 0) - self.skills.get(self._skill_named(skill) or "", 0), 0))
            return
        name = self._skill_named(text)
        if name is None and rolled_with and text:
            name = self.notes.fit_name(text)
        if name is None:
            self.notes.add(UNKNOWN_SKILLS, text)
            return
        if rolled_with and rolled_with != SKILLS.get(name):
            self.rolled_with[name] = rolled_with
        if ranks:
            self.skills[name] = self.skills.get(name, 0) + ranks

    def _skill_named(self, text: str) -> str | None:
        """Spell a skill as a sheet does, and heed the characteristic in `Lightsaber (Agility)` or `(Ag)`."""
        name, characteristic = skill_meant(text, self.notes), rolled_with_in(text)
        if name and characteristic and characteristic != SKILLS[name]:
            self.rolled_with[name] = characteristic
        return name

    def add_printed_talent(self, text: str) -> None:
        """Take a talent as stat blocks print it, where `Parry (Improved) 3` is three ranks in all."""
        for entry in entries(text):
            if power := power_in(entry):
                self.add_power(power)
            else:
                self.add_talent(entry, None)

    def has_talent(self, text: str) -> bool:
        """Tell whether a talent has been added."""
        return (names.published(text) or text) in self._learnt.talents

    def add_talent(self, text: str, bought: int | None) -> None:
        """Add a talent: so many `bought` ranks, or else those that its text gives."""
        label = text.rstrip("0123456789").rstrip(" :×")
        if not label:
            self.notes.unused(text)
        if not label or bought == 0:
            return
        learnt = with_printed_talent(self._learnt, self.notes.fit_name(label) + text.removeprefix(label), bought)
        if len(learnt.talents) > limits.TALENTS:
            self.notes.add(f"Talents past the limit of {limits.TALENTS}", text)
        else:
            self._learnt = learnt

    def add_ability(self, text: str) -> None:
        """Take an ability. Stat blocks list much else among them: Droid, Silhouette, the Force rating and powers."""
        if fold(text) == "droid":
            self.droid = True
        elif squash(text) == "darksideforceuser":
            self.dark_sider = True
        elif size := re.fullmatch(r"silhouette:? ?([0-9]+)", fold(text)):
            self.silhouette = number(size[1], "Silhouette")
        elif fold(text) == "silhouette":
            self.notes.say("The file has a silhouette without its number, so 1 is assumed.")
        elif re.fullmatch(r"force rating:? ?[0-9]+", fold(text)):
            self.add_printed_talent(text)
        elif power := power_in(text):
            self.add_power(power)
        else:
            self._list(self.abilities, text, MOST_ABILITIES, "Abilities")

    def add_power(self, text: str, upgrades: str = "") -> None:
        """Add a Force power, with those upgrades in a list such as `Strength 2, hurl` that a sheet has."""
        self.add_bought_power(text)
        others = []
        for entry in entries(upgrades):
            (label, digits), *more = named_numbers(entry) or [(entry, "")]
            name = powers.exactly(f"{text} {label}", counted=True)
            if name is None or more or not re.fullmatch("[1-9]?", digits):
                others.append(entry)
                continue
            for _ in range(int(digits or 1)):
                self.add_upgrade(name)
        self.notes.unused(", ".join(others))
        if len(others) == len(entries(upgrades)):
            self.notes.add("Force powers read without their upgrades (add those with `/character set`)", text)

    def add_bought_power(self, text: str) -> None:
        """Add a Force power."""
        self._list(self.powers, powers.exactly(text, counted=False) or text, MOST_POWERS, "Force powers")

    def add_upgrade(self, name: str) -> None:
        """Add one purchase of a power's upgrade, named as a sheet names it."""
        self._list(self.powers, name, MOST_POWERS, "Force powers")
        self._upgrades[name] += 1

    def _list(self, listed: list[str], text: str, most: int, what: str) -> None:
        if not text:
            return
        name = self.notes.fit_name(capitalised(text))
        if squash(name) in map(squash, listed):
            return
        if len(listed) == most:
            self.notes.add(f"{what} past the limit of {most}", text)
        else:
            listed.append(name)

    def add_weapon(self, written: WeaponText, *, held: bool = False, count: int | None = None) -> None:
        """Add a weapon whose profile the file gives."""
        written = replace(written, name=written.name or "Weapon")
        self._profiles.append(written)
        limits.at_most(self._profiles, MOST_PROFILES, "weapons listed for a character")
        try:
            self._carry_counted(make_weapon(written, self._skill_named(written.skill), self.notes), held, count)
        except IncompleteWeapon as missing:
            why = f"has no usable {missing} {written.profile}"
            self.notes.add("Weapons left out (add them with `/character weapon`)", written.name, why)

    def add_stock_weapon(self, name: str, *, called: str = "", held: bool = False, count: int | None = None) -> None:
        """Add a weapon that the file only names."""
        if weapon := CATALOGUE.get(name):
            self._carry_counted(replace(weapon, name=called or weapon.name), held, count)
        elif weapon := CATALOGUE.under_a_model(name):
            self.notes.add("Given the catalogue's numbers", name, f"as a {weapon.name.lower()}")
            self._carry_counted(replace(weapon, name=called or name), held, count)
        else:
            self.notes.add(_NO_PROFILE, called or name)

    def wear(self, armor: Armor, written: str) -> None:
        """Name the armour that the file's soak and defense include, so that it is not added to them again."""
        if self.armor.name:
            self.notes.add("Only the first armour is worn, not", written)
        else:
            self.armor = replace(armor, name=self.notes.fit_name(armor.name))

    def _carry_counted(self, weapon: Weapon, held: bool, count: int | None) -> None:
        if count and weapon.rating("Limited Ammo") == 1 and not weapon.is_used_up:  # Each of two nets is one throw.
            weapon, count = with_qualities(weapon, {"Limited Ammo": min(count, limits.QUALITY_RATING)}), None
        elif count == 1 and weapon.rating("Limited Ammo") > 1:  # Some files hold a belt of grenades as one weapon.
            count = None
        self.carry(weapon, held=held, count=count)

    def build(self, name: str, options: ImportOptions) -> FfgCharacter:
        """Make the character, asking for whatever they cannot do without."""
        stats = []
        if options.stats is not None:
            stats = read_stats(options.stats, None, minion=self.kind == "minion")
        self.weapons = [self._without_feral_strength(weapon) for weapon in self.weapons]
        held = next((weapon for weapon in self.weapons if weapon.name == self.weapon_in_hand), None)
        typed = {stat for stat, _ in stats}
        self._name_typed_armor([ARMOR[name] for name in ARMOR if name in typed])
        sheet = with_stats(self._sheet(held), stats, minion=self.kind == "minion")
        has_strain = bool(self.strain) or "strain_threshold" in typed
        kind = self.settled_kind(options, for_a_gm=self.likely_kind or ("nemesis" if has_strain else "rival"))
        uses_brawn = not self.weapons or any(weapon.adds_brawn for weapon in self.weapons)
        examples = []  # Of each number that is missing.
        if not self.wounds and "wound_threshold" not in typed:
            examples.append("wounds 12")
        if kind in ("pc", "nemesis") and not has_strain:
            examples.append("strain 10")
        if self.soak is None and "soak" not in typed:
            examples.append("soak 3")
        if uses_brawn and "Brawn" not in sheet.characteristics:
            examples.append("brawn 2")
        ask_for(examples, name)
        self._note_doubts(sheet)
        return FfgCharacter(
            name=name, kind=kind, side=usual_side(kind), sheet=sheet, in_hand=self.held_among(sheet.weapons)
        )

    def _name_typed_armor(self, typed: list[Armor]) -> None:
        """Take armour given in `stats` for what the file's soak includes, if that is far enough above Brawn."""
        beyond_brawn = (self.soak or 0) - self.characteristics.get("Brawn", 0) - self._learnt.talent("Enduring")
        if typed and not self.armor.name and typed[0].soak <= beyond_brawn:
            self.armor = typed[0]

    def _defensive(self, held: Weapon) -> int:
        if held.is_close:
            return self._learnt.talent("Defensive Training") or held.rating("Defensive")
        return held.rating("Defensive")

    def _note_doubts(self, sheet: Sheet) -> None:
        for missing in (other for other in CHARACTERISTICS if other not in sheet.characteristics):
            self.notes.add(NOT_FOUND, missing)
        if sheet.powers and not sheet.force_rating:
            self.notes.say("There are Force powers but no Force rating. Give it with `/character set`.")

    def _without_feral_strength(self, weapon: Weapon) -> Weapon:
        """Take Feral Strength out of printed damage that has it, since each hit adds it. The catalogue tells."""
        ranks, stock = self._learnt.talent("Feral Strength"), CATALOGUE.get(weapon.name)
        if not ranks or weapon.skill not in ("Brawl", "Melee") or weapon.adds_brawn:
            return weapon
        if stock and stock.adds_brawn:
            plain = self.characteristics.get("Brawn", 0) + stock.damage
            if weapon.damage == plain + ranks:
                deals = f"deals {weapon.damage}"
                self.notes.add("Shown without Feral Strength, which each hit adds", weapon.name, deals)
            if weapon.damage in (plain, plain + ranks):
                return replace(weapon, damage=plain)
        self.notes.add("Feral Strength is added to each hit, though the damage may include it", weapon.name)
        return weapon

    def _sheet(self, held: Weapon | None) -> Sheet:
        melee_defense, ranged_defense = self.melee_defense or 0, self.ranged_defense or 0
        if held and self.defense_includes_weapon:  # The rules add these themselves, so they come off the totals.
            melee_defense -= self._defensive(held)
            ranged_defense -= held.rating("Deflection")
        if held and min(melee_defense, ranged_defense) < 0 and None not in (self.melee_defense, self.ranged_defense):
            self.notes.add("The file's defense is less than this weapon gives, so the weapon's is used", held.name)
        armor = self.armor
        by_talents = totals_from_talents(replace(self._learnt, armor=armor))
        melee, ranged = melee_defense - by_talents["melee_defense"], ranged_defense - by_talents["ranged_defense"]
        if self.melee_defense is not None or self.ranged_defense is not None:  # The totals outrank the armour's own.
            armor = replace(armor, defense=max(min(armor.defense, melee, ranged), 0))
        # What is the armour's comes off with it.
        melee_defense -= armor.defense if melee == armor.defense else 0
        ranged_defense -= armor.defense if ranged == armor.defense else 0
        sheet = Sheet(
            wound_threshold=self.wounds or 0,
            strain_threshold=self.strain or None,
            soak=(self.soak or 0) - armor.soak,
            armor=armor,
            droid=self.droid or "droid" in fold(self.species),
            melee_defense=max(melee_defense, 0),
            ranged_defense=max(ranged_defense, 0),
            cortosis=self.cortosis,
            characteristics={
                name: self.characteristics[name] for name in CHARACTERISTICS if name in self.characteristics
            },
            skills=self.skills,
            rolled_with=self.rolled_with,
            talents=self._learnt.talents,
            abilities=tuple(self.abilities),
            force_rating=max(self.force_rating, self._learnt.force_rating),  # A file's total has the talent in it.
            dark_sider=self.dark_sider,
            powers={name: self._upgrades.get(name, 1) for name in self.powers},
            weapons=tuple(self.weapons),
            supplies=self.supplies,
            gear=self.within_limits(self.gear, limits.GEAR, "Gear"),
            campaign=self.campaign.built(),
        )
        if sheet.campaign.morality is not None:
            sheet = replace(sheet, dark_sider=is_dark_sider(sheet.campaign.morality, was=sheet.dark_sider))
        if self.species:
            sheet = replace(sheet, species=self.notes.fit_name(self.species))
        if self.silhouette is not None:
            sheet = replace(sheet, silhouette=self.silhouette)
        if self.kind == "minion":
            sheet = replace(sheet, strain_threshold=None, count=self.count or 1, skills=dict.fromkeys(self.skills, 1))
        return sheet
