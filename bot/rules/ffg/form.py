"""An FFG sheet as a form. `FormRules` says what each method is for."""

import re
from collections.abc import Iterator

from msgspec import Struct

import data
from bot.rules.common.options import NewCharacter, NewFfg
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, lookup, nearest
from bot.rules.common.values import replace
from bot.rules.ffg import creation, gear
from bot.rules.ffg.force import powers
from bot.rules.ffg.sheet import Armor, FfgCharacter, Sheet
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.stats import ARMOR, RANKS, Listed, Stat, read_stats, with_stats
from bot.rules.ffg.talents import learning, names
from bot.rules.ffg.weapons import WEAPONS
from bot.rules.fight import belongings
from bot.rules.fight.belongings import Kit
from bot.rules.fight.forms import Box, Boxes, Entry, FormRules, Prompt, Start, numbered

_LABELLED = re.compile(r"(?:no|talent|power|ability|note|skill|force)\b")


class _Data(Struct, frozen=True):
    prompts: dict[Box, Prompt]
    ready_made: list[Start]


_DATA = data.load("ffg/form.toml", _Data)


def _start(name: str, species: creation.Species) -> Start:
    boxes: Boxes = {
        "numbers": ", ".join(f"{each} {n}" for each, n in zip(CHARACTERISTICS, species.characteristics, strict=True)),
        "skills": ", ".join(f"{skill} 1" for skill in species.skills),
        "talents": ", ".join(species.talents),
    }
    return Start(name, boxes, f"species {name}")


class FfgForm(FormRules[FfgCharacter]):
    """The form under `ffg` and `ffg-core`."""

    prompts = _DATA.prompts
    starts = tuple(_start(name, row) for name, row in creation.SPECIES.items() if name not in creation.SPECIES.rare)
    start_prompt = "Start from a species"
    ready_made = _DATA.ready_made
    first_six = CHARACTERISTICS
    supplies = (belongings.STIMPACK, belongings.PATCH, belongings.RELOAD)
    weapons = WEAPONS
    armor = ARMOR
    new_options = NewFfg

    def kit(self, who: FfgCharacter) -> Kit:
        return who.sheet

    def with_kit(self, who: FfgCharacter, kit: Kit) -> FfgCharacter:
        assert isinstance(kit, Sheet)
        return creation.with_sheet(who, kit)

    def with_wear_from(self, giver: FfgCharacter, taker: FfgCharacter, weapon: str) -> FfgCharacter:
        worn = [replace(wear, prepared=0, dropped=False) for wear in giver.wear if wear.weapon == weapon]
        return gear.with_wear(taker, *worn)

    def credits(self, who: FfgCharacter) -> int | None:
        return who.sheet.campaign.credits

    def draft(self, options: NewCharacter) -> FfgCharacter:
        assert isinstance(options, NewFfg)
        return creation.draft(options, None)

    def options(self, typed: Boxes, given: str) -> NewCharacter:
        options = super().options(typed, given)
        if not re.search(r"species|\bw(?:ou|t)", fold(options.stats or "")):
            raise Refusal("Under Characteristics, add a species, such as `Human`, or else `wounds 12, strain 12`.")
        return options

    def set_stats(self, who: FfgCharacter, line: str) -> FfgCharacter:
        return creation.set_stats(who, line)

    def own_entries(self, who: FfgCharacter) -> Iterator[Entry]:
        yield from _numbers(who.sheet)
        yield from _skills(who)
        yield from _talents(who.sheet)
        yield from _the_rest(who.sheet)

    def as_stat(self, box: Box, piece: str, who: FfgCharacter | None) -> str:
        if box == "numbers" and who is None and lookup(piece, creation.SPECIES) is not None:
            return f"species {piece}"
        if box == "talents" and _is_the_tables_own(piece, who):
            return f"talent {piece}"
        return piece

    def is_home_made(self, stat: str) -> bool:
        return stat.startswith("talent ")

    def without(self, who: FfgCharacter, entry: Entry) -> FfgCharacter:
        stat: Stat
        match entry.kind:
            case "talent" | "power" | "ability" | "skill":
                stat = Listed(entry.kind, entry.name), 0
            case "force rating":
                stat = "force_rating", 0
            case "armor":
                stat = Armor(), None
            case _:
                return who
        return creation.with_sheet(who, with_stats(who.sheet, [stat], minion=who.kind == "minion"))


def _is_the_tables_own(piece: str, who: FfgCharacter | None) -> bool:
    """Tell whether something under Talents is no published talent, ability or power, nor a slip for one."""
    name = RANKS.sub("", piece).rstrip("0123456789 +-")
    if who is not None and lookup(name, who.sheet.talents) is not None:
        return True
    if _LABELLED.match(fold(name)) or powers.sheet_name(name) or nearest(name, names.PUBLISHED):
        return False
    try:
        read_stats(piece, None, minion=False)
    except Refusal:
        return True
    return False


def _numbers(sheet: Sheet) -> Iterator[Entry]:
    for name in CHARACTERISTICS:
        if name in sheet.characteristics:
            yield numbered("characteristic", name, sheet.characteristics[name], "numbers")
    yield numbered("total", "Wound threshold", sheet.wound_threshold, "numbers")
    if sheet.strain_threshold is not None:
        yield numbered("total", "Strain threshold", sheet.strain_threshold, "numbers")
    yield numbered("total", "Soak", sheet.soak + sheet.armor.soak, "numbers")
    yield numbered("total", "Melee defense", learning.sheet_defense(sheet, close=True))
    yield numbered("total", "Ranged defense", learning.sheet_defense(sheet, close=False))


def _skills(who: FfgCharacter) -> Iterator[Entry]:
    sheet = who.sheet
    for name in sorted({*sheet.skills, *sheet.rolled_with}):
        rank = "" if who.kind == "minion" and name in sheet.skills else str(sheet.skills.get(name, 0))
        value = f"({sheet.rolled_with[name]}) {rank}".strip() if name in sheet.rolled_with else rank
        yield Entry("skill", name, value, "skills", f"{name} {value}".strip())


def _talents(sheet: Sheet) -> Iterator[Entry]:
    for name, ranks in sheet.talents.items():
        value = str(ranks) if ranks > 1 or names.is_ranked(name) else ""
        yield Entry("talent", name, value, "talents", f"{name} {value}".strip())
    if sheet.force_rating:
        yield numbered("force rating", "Force rating", sheet.force_rating, "talents")
    for name, number in sheet.powers.items():
        value = str(number) if number > 1 else ""
        yield Entry("power", name, value, "talents", f"power {name} {value}".strip())
    for name in sheet.abilities:
        yield Entry("ability", name, "", "talents", f"ability {name}")


def _the_rest(sheet: Sheet) -> Iterator[Entry]:
    if (armor := sheet.armor).name:
        text = armor.name
        if ARMOR.get(armor.name) != armor:
            text += f" (+{armor.soak} soak, +{armor.defense} defense)"
        yield Entry("armor", "Armour", text, "gear", text)
    yield numbered("total", "Count", sheet.count)
    yield numbered("total", "Silhouette", sheet.silhouette)
    flags = {"Droid": sheet.droid, "Cortosis": sheet.cortosis, "Dark-sider": sheet.dark_sider}
    yield from (Entry("flag", name) for name, is_set in flags.items() if is_set)
    yield from (Entry("note", f"Note: {note}") for note in sheet.notes)
    campaign = sheet.campaign
    held = {"XP": campaign.xp, "Morality": campaign.morality, "Contribution": campaign.contribution}
    held |= {f"Obligation {name}".strip(): size for name, size in campaign.obligations.items()}
    held |= {f"Duty {name}".strip(): size for name, size in campaign.duties.items()}
    yield from (numbered("campaign", name, number) for name, number in held.items() if number is not None)
    yield from (Entry("campaign", f"Career skill: {name}") for name in campaign.career)
    yield from (Entry("campaign", f"Specialisation: {name}") for name in campaign.specialisations)
