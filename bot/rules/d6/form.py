"""A D6 sheet as a form. `FormRules` says what each method is for."""

from collections.abc import Iterator

from msgspec import Struct

import data
from bot.rules.common.options import NewCharacter, NewD6
from bot.rules.common.typed import lookup
from bot.rules.common.values import replace
from bot.rules.d6 import creation, listed
from bot.rules.d6.force import powers
from bot.rules.d6.sheet import Armor, D6Character, Sheet
from bot.rules.d6.skills import ADVANCED, ATTRIBUTES, is_advanced
from bot.rules.d6.species import SPECIES
from bot.rules.d6.stats import ARMOR, with_code
from bot.rules.d6.weapons import WEAPONS
from bot.rules.fight import belongings
from bot.rules.fight.belongings import Kit
from bot.rules.fight.forms import Box, Boxes, Entry, FormRules, Prompt, Start, numbered


class _Template(Struct, frozen=True):
    attributes: str
    gear: str
    force_skills: str = ""
    given: str = ""


class _ReadyMade(Struct, frozen=True):
    name: str
    template: str
    skills: str
    powers: str = ""


class _Data(Struct, frozen=True):
    prompts: dict[Box, Prompt]
    templates: dict[str, _Template]
    ready_made: list[_ReadyMade]


_DATA = data.load("d6/form.toml", _Data)


def _start(name: str) -> Start:
    """Fill in a template. Everyone starts with 5 Character Points and a Force Point, and the Force-sensitive with 2."""
    template = _DATA.templates[name]
    codes = ", ".join(f"{each} {code}" for each, code in zip(ATTRIBUTES, template.attributes.split(), strict=True))
    points = "force points 2, force sensitive" if template.force_skills else "force points 1"
    boxes: Boxes = {"numbers": codes, "skills": template.force_skills, "gear": template.gear}
    return Start(name, boxes, f"character points 5, species Human, {points}, {template.given}")


def _ready_made(row: _ReadyMade) -> Start:
    start = _start(row.template)
    boxes: Boxes = {"name": row.name, "skills": row.skills, "talents": row.powers}
    return Start(f"{row.name} · {row.template}", start.boxes | boxes, start.given)


class D6Form(FormRules[D6Character]):
    """The form under `d6` and `d6-wounds`."""

    prompts = _DATA.prompts
    starts = tuple(map(_start, _DATA.templates))
    start_prompt = "Start from a template"
    ready_made = tuple(map(_ready_made, _DATA.ready_made))
    first_six = ATTRIBUTES
    supplies = (belongings.MEDPAC,)
    weapons = WEAPONS
    armor = ARMOR
    new_options = NewD6

    def kit(self, who: D6Character) -> Kit:
        return who.sheet

    def with_kit(self, who: D6Character, kit: Kit) -> D6Character:
        assert isinstance(kit, Sheet)
        return creation.with_sheet(who, kit)

    def credits(self, who: D6Character) -> int | None:
        return who.sheet.credits

    def draft(self, options: NewCharacter) -> D6Character:
        assert isinstance(options, NewD6)
        return creation.draft(options, None)

    def set_stats(self, who: D6Character, line: str) -> D6Character:
        return creation.set_stats(who, line)

    def own_entries(self, who: D6Character) -> Iterator[Entry]:
        sheet = who.sheet
        for name in ATTRIBUTES:
            if name in sheet.codes:
                yield numbered("attribute", name, sheet.codes[name], "numbers")
        yield numbered("points", "Character Points", sheet.character_points, "numbers")
        yield numbered("points", "Force Points", sheet.force_points, "numbers")
        yield numbered("points", "Dark Side Points", sheet.dark_side_points)
        if sheet.move is not None:
            yield numbered("points", "Move", sheet.move, "numbers")
        for name, code in sorted(sheet.codes.items()):
            if name not in ATTRIBUTES:
                spelled = ADVANCED + name.removeprefix(ADVANCED) if is_advanced(name) else name
                yield Entry("skill", name, str(code), "skills", f"{spelled} {code}")
        yield from (Entry("basis", f"Basis of {name}", basis) for name, basis in sheet.based_on.items())
        yield from (Entry("power", name, "", "talents", name) for name in sheet.powers)
        yield from _the_rest(sheet)

    def as_stat(self, box: Box, piece: str, who: D6Character | None) -> str:
        if box == "numbers" and lookup(piece, SPECIES) is not None:
            return f"species {piece}"
        if box == "talents" and not (
            listed.is_listed(piece) or listed.is_a_switch(piece) or piece[-1].isdigit() or _is_a_code(piece)
        ):
            return f"power {piece}"
        return piece

    def is_home_made(self, stat: str) -> bool:
        return stat.startswith("power ") and lookup(stat.removeprefix("power "), powers.SPELLINGS) is None

    def without(self, who: D6Character, entry: Entry) -> D6Character:
        sheet = who.sheet
        match entry.kind:
            case "skill":
                sheet = with_code(sheet, entry.name, "0")
            case "power":
                sheet = replace(sheet, powers=tuple(name for name in sheet.powers if name != entry.name))
            case "armor":
                sheet = replace(sheet, armor=Armor())
        return replace(who, sheet=sheet)


def _is_a_code(piece: str) -> bool:
    """Tell whether something under Powers ends in dice, as `control 2D` does."""
    return piece[-1] in "dD" and piece[:-1].rstrip()[-1:].isdigit()


def _the_rest(sheet: Sheet) -> Iterator[Entry]:
    armor = sheet.armor
    if armor.name and ARMOR.get(armor.name) == armor:
        yield Entry("armor", "Armour", armor.name, "gear", armor.name)
    elif armor != Armor():  # It takes several entries to type, so it is in no box.
        penalty = f", −{armor.penalty} Dexterity" if armor.penalty else ""
        yield Entry(
            "armor", "Armour", f"{armor.name} {armor.physical} physical, {armor.energy} energy{penalty}".strip()
        )
    if sheet.species:
        yield Entry("species", "Species", sheet.species)
    flags = {
        "Droid": sheet.droid,
        "Not a droid": sheet.droid is False,
        "Force-sensitive": sheet.force_sensitive,
        "Turned to the dark side": sheet.dark_side == "turned",
        "Refuses the dark side": sheet.dark_side == "refused",
    }
    yield from (Entry("flag", name) for name, is_set in flags.items() if is_set)
    yield from (Entry("ability", text) for text in sheet.abilities)
    yield from (Entry("note", f"Note: {note}") for note in sheet.notes)
