"""A pasted D6 stat block: attribute lines, a default with exceptions, or one paragraph."""

import re
from dataclasses import dataclass

from bot.importers import d6_abilities, d6_equipment
from bot.importers.d6_builder import STAT_NAMES, SheetBuilder
from bot.importers.d6_equipment import CODE
from bot.importers.d6_sections import ATTRIBUTE, HEADING, sections
from bot.importers.grids import Grid
from bot.importers.markup import BULLET
from bot.importers.notes import NOT_USED, UNKNOWN_SKILLS, Notes
from bot.importers.stat_blocks import (
    BRACKET,
    Block,
    credits_among_gear,
    pieces,
    split_outside_brackets,
    stated_count,
    without_count,
    word_pairs,
)
from bot.rules.common.options import Kind
from bot.rules.common.typed import fold, number, tidy
from bot.rules.d6.codes import parse_code, parse_modifier
from bot.rules.d6.force.powers import POWERS
from bot.rules.d6.skills import ATTRIBUTES, SKILLS, successors_of
from bot.rules.d6.stats import ARMOR
from bot.rules.d6.weapons import WEAPONS, Weapon

KINDS: dict[str, Kind] = {"pc": "pc", "npc": "npc"}
_PHRASES = ("character points", "force points", "dark side points", "this character is force sensitive")
_PAIRS = word_pairs([*SKILLS, *WEAPONS, *ARMOR, *POWERS, *_PHRASES])

_DEFAULT = (
    rf"all\s(?:other\s)?(?:stats|attributes)(?:\sare|\sat)?[\s:]{{0,3}}({CODE})(?:,?\s(?:except|but)(?:\sfor)?:?)?"
)
# A code in brackets after a skill's own is its value in armour, unless it says otherwise.
_LABEL_AND_CODE = re.compile(
    rf"((?:\([as]\) ?)?[^()\[\]]{{1,80}}?)[ :=]{{0,3}}(?<![\w+-])({CODE})(?: ?\(({CODE})(?: ([a-z/ ]{{2,30}}))?\))?",
    re.IGNORECASE,
)
_PIPS_ALONE = re.compile(rf"({ATTRIBUTE}) (\+[12])(?!\w)", re.IGNORECASE)
_BRACKETED_SPECIALISATION = re.compile(rf"([^()\[\]\d]{{1,40}}) \(([^()\d]{{2,40}})\) ({CODE})", re.IGNORECASE)
_STRAY_COMMA = re.compile(rf"(?<=[a-z]{{3}}), (?={CODE}(?:,|$| {ATTRIBUTE}\b))", re.MULTILINE | re.IGNORECASE)
_POINTS = re.compile(r"(?:(character|force|dark side) points?|(cp|fp|dsp))[ :]{0,3}(\d+)(?:/\d+)?", re.IGNORECASE)
_POINT_FIELDS = {"c": "character_points", "f": "force_points", "d": "dark_side_points"}
# A Move, and any other ways of moving that follow it: `35; 100 km/h (by day), 4 (swimming)`.
_MOVE = re.compile(
    rf"\bmove[\s:]{{1,3}}(\d{{1,4}})((?:/\d+| ?{BRACKET}| (?:\w{{1,9}}ing|km/?h|meters|in [^\n,.]{{1,20}})"
    r"|[;,] \d{1,4}(?= \(| km| in | \w{1,9}ing\b(?! \w)|[;\n]|$)){0,12})",
    re.IGNORECASE,
)
_SENSITIVE = re.compile(r"(?:this\scharacter\sis\s)?force[-\s]?sensitive[?: ]{0,3}(yes|y|no|n)?\b", re.IGNORECASE)
_DESCRIBED_GEAR = re.compile(r"[^.(]{1,60}\. (?:The|This|It|They) ")  # Any weapon that it speaks of is not carried.
_WITHOUT_ARMOR = re.compile(r"(?:without|w/o|no|out of) armou?r|unarmou?red", re.IGNORECASE)
_AFTER_A_DASH = re.compile(r"(.{1,40}?):? (?:-{1,3}|n/a) (.+)", re.IGNORECASE)
_BARE_DAMAGES = re.compile(
    rf"(?<=[a-z]):? ({CODE}(?:(?: ?/ ?{CODE}){{1,3}}(?: stun)?| stun)(?: damage)?)$", re.IGNORECASE
)
_EITHER = " (?:or|and|&) "
_POWER_GROUP = re.compile(r"\b(?:(?:control|sense|alter)(?:,? and |, | & |/)?){1,3}:", re.IGNORECASE)

# For `pasted`: to put each code after its label, tell the game, split characters apart, and find their names.
labelled = Grid(rf"\b{ATTRIBUTE}\b", rf"\b{CODE}").paired
ANY_STAT = re.compile(rf"\b{ATTRIBUTE}[\s:=]{{0,3}}{CODE}|\b{_DEFAULT}", re.IGNORECASE)
ONCE_A_BLOCK = re.compile(rf"\bstr(?:ength)?[\s:=]{{0,3}}{CODE}|\b{_DEFAULT}", re.IGNORECASE)
END_OF_NAME = re.compile(rf"{ANY_STAT.pattern}|{HEADING}", re.IGNORECASE | re.MULTILINE)


@dataclass
class _Place:
    """Where in a block the reader is: in which section, and under which attribute."""

    section: str = "stats"
    attribute: str | None = None


def read(block: Block) -> SheetBuilder:
    """Read a block, section by section. A skill is known by its name, so columns may be interleaved."""
    builder = SheetBuilder(block.name, KINDS.get(block.kind))
    if block.count:
        builder.notes.say(f"This is one character, and not {block.count}.")
    place = _Place()
    for place.section, text in sections(re.sub(_DEFAULT, r"all stats \1,", block.body, flags=re.IGNORECASE)):
        if place.section == "detail":
            builder.add_detail(text.strip(" ,.\n"))
        elif place.section == "prose":
            builder.notes.add(NOT_USED, text.strip(" ,.\n"))
        elif place.section == "powers":
            for power in pieces(_POWER_GROUP.sub(";", text), _PAIRS):
                builder.add_power(power)
        elif place.section == "abilities":
            unnamed, abilities = d6_abilities.named(text)
            _take_list(builder, unnamed, place)
            for name, description in abilities:
                d6_abilities.take(builder, name, description)
        else:
            _take_stats(builder, text, place)
    return builder


def _take_stats(builder: SheetBuilder, text: str, place: _Place) -> None:
    """Read what comes before a Move, then the Move, whose commas are its own, and then the rest."""
    start = 0
    for move in _MOVE.finditer(text):
        _take_list(builder, text[start : move.start()], place)
        if builder.move is None:
            builder.move = number(move[1], "Move")
            builder.notes.unused(move[2])
        else:
            builder.notes.unused(move[0])
        start = move.end()
    _take_list(builder, text[start:], place)


def _take_list(builder: SheetBuilder, text: str, place: _Place) -> None:
    """Read stats and items. Among equipment a bullet begins one item, whatever commas are in it."""
    items = []
    if place.section == "equipment":
        text, *items = text.split(BULLET)
    for piece in pieces(_STRAY_COMMA.sub(" ", text), _PAIRS):
        _take_piece(builder, piece, place)
    for item in items:
        _take_bulleted(builder, item, place)


def _take_bulleted(builder: SheetBuilder, item: str, place: _Place) -> None:
    """Read `Stinger: 4D damage`, a list with weapons or armour in it, or else one piece of gear."""
    name, colon, description = tidy(item).partition(":")
    if colon and "(" not in name:
        _equip(builder, name, description.strip(), place)
    elif any(_is_for_fighting(piece) for piece in pieces(item, _PAIRS)) and not _DESCRIBED_GEAR.match(tidy(item)):
        _take_list(builder, item, place)
    else:
        _equip(builder, tidy(item), "", place)


def _is_for_fighting(piece: str) -> bool:
    name, inside, _ = _first_item(piece)
    name, unread = without_count(name), Notes()
    if coded := _LABEL_AND_CODE.fullmatch(piece):
        name, inside = coded.group(1, 2)
    return bool(d6_equipment.read_armor(name, inside, unread) or d6_equipment.read_weapons(name, inside, unread))


def _take_piece(builder: SheetBuilder, piece: str, place: _Place) -> None:
    """Read from the front of a piece until it is used up, since a PDF leaves no comma before an attribute."""
    if place.section == "equipment":
        piece = _BARE_DAMAGES.sub(r" (\1)", piece)
    while piece := re.sub(r"^(?:and|or|&) |^armou?r ?(?::|$)", "", piece.strip(), flags=re.IGNORECASE).strip():
        if found := re.match(_DEFAULT, piece, re.IGNORECASE):
            builder.default = parse_code(found[1], "An attribute")
        elif found := _POINTS.match(piece):
            setattr(builder, _POINT_FIELDS[fold(found[0])[0]], number(found[3], "Points"))
            builder.notes.unused(piece[found.end(3) : found.end()])
        elif found := _SENSITIVE.match(piece):
            builder.force_sensitive = fold(found[1] or "yes").startswith("y")
        elif (dashed := _AFTER_A_DASH.fullmatch(piece)) and _is_untrained(dashed[1], dashed[2]):
            _equip(builder, dashed[1], "", place)
            piece = dashed[2]
            continue
        elif not (found := _take_code(builder, piece, place)):
            name, inside, piece = _first_item(piece)
            _equip_each(builder, name, inside, place)
            continue
        piece = piece[found.end() :]


def _is_untrained(before: str, after: str) -> bool:
    """Tell the dash of `Running - Sneak 4D`, which stands for no code, from that of `Blaster - hold-out 5D`."""
    next_label = re.split(r" -|:? \d| n/a", after, maxsplit=1)[0]
    is_a_skill = not re.search(r"[\d(]", before) and STAT_NAMES.get(before) not in ATTRIBUTES
    return is_a_skill and (STAT_NAMES.get(next_label) is not None or bool(_AFTER_A_DASH.fullmatch(after)))


def _label_and_code(piece: str, notes: Notes) -> tuple[re.Match[str], str, str] | None:
    """Find a label and its code at the front of a piece."""
    if (found := _BRACKETED_SPECIALISATION.match(piece)) and STAT_NAMES.get(found[1]):
        return found, f"{found[1]}: {found[2]}", found[3]
    if found := _PIPS_ALONE.match(piece):
        return found, found[1], found[2]
    found = _LABEL_AND_CODE.match(piece)
    if found is None:
        return None
    if found[4] and _WITHOUT_ARMOR.fullmatch(found[4]):
        notes.add("Taken without armour, which the bot allows for itself", found[0])
        return found, found[1].strip(" -"), found[3]
    if found[3]:
        notes.add("The code in brackets is not used, since the bot allows for armour itself", found[0])
    return found, found[1].strip(" -"), found[2]


def _take_code(builder: SheetBuilder, piece: str, place: _Place) -> re.Match[str] | None:
    """Read an attribute or skill from the front of a piece."""
    if (coded := _label_and_code(piece, builder.notes)) is None:
        return None
    found, label, code = coded
    if place.section == "stats" and STAT_NAMES.get(label.partition(" - ")[0]):
        label = label.replace(" - ", ": ", 1)  # A specialisation.
    is_weapon = d6_equipment.stock_weapon(without_count(label)) is not None
    either = [STAT_NAMES.get(one) or "" for one in re.split(_EITHER, label)]
    successors = [] if STAT_NAMES.get(label) else successors_of(label)  # Of a skill of the first edition.
    either = successors or either
    if (successors or len(either) > 1) and all(either) and place.section == "stats":
        builder.notes.add("Given each skill of", found[0])
        for one in either:
            builder.set_code(one, parse_modifier(code))
    elif not (is_weapon and place.section == "equipment") and (name := builder.stat_named(label)):
        builder.set_code(name, parse_modifier(code))
        if name in ATTRIBUTES:
            place.attribute = name
    elif is_weapon or d6_equipment.sounds_like_a_weapon(label):
        _equip(builder, label, code, place)
    elif place.section != "stats":
        return None
    elif place.attribute and builder.default is None and re.fullmatch(r"[^\W\d]\D{0,39}", label):
        builder.add_own_skill(label, parse_modifier(code), place.attribute)
    else:
        builder.notes.add(UNKNOWN_SKILLS, found[0])
    return found


def _first_item(piece: str) -> tuple[str, str, str]:
    """Split a piece into its first item's name, that item's particulars, and the rest."""
    if bracket := re.search(BRACKET, piece):
        return piece[: bracket.start()], bracket[0][1:-1], piece[bracket.end() :]
    if damage := re.search(r":? (?=str ?\+)", piece, re.IGNORECASE):
        return piece[: damage.start()], piece[damage.end() :], ""
    return piece, "", ""


def _equip_each(builder: SheetBuilder, name: str, inside: str, place: _Place) -> None:
    """Read `knife and blaster pistol (4D)` as two items, if the first is for fighting."""
    *others, last = split_outside_brackets(name, _EITHER)
    if not any(map(_is_for_fighting, others)):
        others, last = [], name
    for other in others:
        _equip(builder, other, "", place)
    _equip(builder, last, inside, place)


def _carry(builder: SheetBuilder, weapons: list[Weapon], counted_name: str) -> None:
    for nth, weapon in enumerate(weapons):  # A second is the first on stun.
        builder.carry(weapon, count=None if nth else stated_count(counted_name))


def _keep_as_gear(builder: SheetBuilder, counted_name: str, inside: str, written: str) -> None:
    """Take credits, a supply, or else gear as it is written."""
    count = int(inside) if re.fullmatch("[0-9]{1,4}", inside) else stated_count(counted_name)
    if builder.credits is None and (money := credits_among_gear(written)) is not None:
        builder.credits = money
    elif not builder.add_supply(without_count(counted_name), count):
        builder.gear.append(written)
    elif not inside.isdecimal():
        builder.notes.unused(inside)


def _equip(builder: SheetBuilder, counted_name: str, inside: str, place: _Place) -> None:
    name, written = without_count(counted_name), counted_name.strip(" :")
    if inside:
        written += f" ({inside})"
    if armor := d6_equipment.read_armor(name, inside, builder.notes):
        builder.wear(armor, written)
        d6_equipment.note_rest_of_armor(inside, builder.notes)
    elif weapons := d6_equipment.read_weapons(name, inside, builder.notes):
        _carry(builder, weapons, counted_name)
    elif STAT_NAMES.get(name) in ATTRIBUTES:
        builder.notes.add(NOT_USED, written, "(no code)")
    elif STAT_NAMES.get(name.removesuffix("n/a")) and not inside and place.section == "stats":
        return  # A skill with no code rolls its attribute, as it does unlisted.
    elif place.section == "abilities":
        builder.abilities.append(written)
    elif place.section == "equipment" or (builder.move is not None and name):  # A paragraph's gear follows its Move.
        _keep_as_gear(builder, counted_name, inside, written)
        if re.search(CODE, written, re.IGNORECASE):
            builder.notes.add("Gear whose dice are left to the table", _first_item(name)[0])
    else:
        builder.notes.unused(written.strip(" -"))
