"""A pasted FFG stat block: labelled values in any order, and lists under headings."""

import re
from collections.abc import Iterator

from bot.importers import ffg_descriptions, ffg_gear, ffg_profiles
from bot.importers.ffg_builder import KINDS, SheetBuilder
from bot.importers.ffg_labels import LABEL, stat_named
from bot.importers.ffg_names import is_skill, is_talent, near_skill, power_in, skills_in
from bot.importers.ffg_profiles import PROFILE
from bot.importers.ffg_weapons import CATALOGUE
from bot.importers.markup import BULLET
from bot.importers.notes import NOT_USED, UNKNOWN_SKILLS
from bot.importers.stat_blocks import (
    BRACKET,
    Block,
    in_brackets,
    named_groups,
    pieces,
    singular,
    split_outside_brackets,
    stated_count,
    whole_lines,
    without_brackets,
    without_count,
    word_pairs,
)
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, number, quoted, tidy
from bot.rules.ffg.skills import CHARACTERISTICS, SKILLS
from bot.rules.ffg.stats import TALENTS
from bot.rules.ffg.weapons import WEAPONS

_LONG_LABELS = "melee defense, ranged defense, melee defence, ranged defence, r defense, soak value, force rating"
_THRESHOLDS = [f"{track} threshold" for track in ("wound", "wounds", "w", "strain", "s")]
_PAIRS = word_pairs(
    [
        *SKILLS,
        *TALENTS,
        *WEAPONS,
        *_LONG_LABELS.split(", "),
        *_THRESHOLDS,
        "improved parry",
        "group size",
        "force powers",
        "force power",
    ]
)
# Each list with the headings that it goes by.
_LISTS = {
    "skills": r"(?:group |key )?skills?",
    "talents": r"talents?",
    "abilities": r"(?:special )?abilit(?:y|ies)",
    "powers": r"force powers|powers",
    "equipment": r"equipment|gear|armou?r",
    "weapons": r"weapons?|attacks?",
    "species": r"species",
    "kind": r"type|kind",
}
_LIST = rf"(?:{named_groups(_LISTS)})(?: ?\(group(?: only)?\))?"
_HEADING = rf"{_LIST} ?(?::|$|- )"
_ANY_LIST = rf"(?:{'|'.join(_LISTS.values())})(?: ?\(group(?: only)?\))?"
_PROSE = re.compile(
    r"(?:notes?|tactics|description|motivations?|appearance|personality|background|languages?|career|quote|loot) ?:",
    re.IGNORECASE,
)
_BEFORE_A_LIST = re.compile(rf"\. (?={_ANY_LIST} ?:|{LABEL}:? \d)", re.IGNORECASE)
_DESCRIBED_LISTS = ("talents", "abilities", "powers")
_WITH_ARMOR = re.compile(r"[(\[](\d{1,2}) (?:with|in|w/) ?[a-z ]{0,20}armou?r[)\]]", re.IGNORECASE)
_AFTER_A_NUMBER = re.compile(rf" ?(?:({BRACKET})|each\b|per minion\b)")
_LONGEST_NAME = 5  # In words. Anything longer in a list of talents or abilities is a sentence.
_NUMBERED = re.compile(r"(\D{1,60}?)[ :=]{0,9}+(?:\((\d)\)|(\d++)(?: ?[/|] ?(\d++))?(?!\w))")
_ALWAYS_AN_ABILITY = re.compile(r"droid$", re.IGNORECASE)
_POOL = re.compile(r" \([ygpa\d ]{1,12}\)$", re.IGNORECASE)  # The dice beside a skill, as in `Melee (YYG)`.
_NEW_STAT = re.compile(rf"(?:{'|'.join(CHARACTERISTICS)}|soak|wounds?|strain): \d", re.IGNORECASE)
_NO_VALUE = re.compile(rf"{LABEL}[ :]{{0,3}}(?:-(?! ?\d)|n/a|none)", re.IGNORECASE)
_SIX_NUMBERS = r"^[1-7](?:[ /,-]{1,3}[1-7]){5}$"
_AND_NUMBER = r"(?:[\s:=]{0,3}| - )\d"
_STAT = LABEL + _AND_NUMBER
# One abbreviation with a number may be part of a name, as in `Agent Int 7`.
_IN_FULL = rf"(?:{'|'.join(CHARACTERISTICS)}|soak(?: value)?|wounds?|strain|(?:wounds?|strain|[ws])\sthreshold|wt)"
_SURELY_A_STAT = rf"^{_STAT}|{_STAT}{{1,3}}[ ,;|]{{1,3}}{LABEL}|\b{_IN_FULL}{_AND_NUMBER}"

# For `pasted`: to tell the game, split characters apart, and find their names.
ANY_STAT = re.compile(rf"{_STAT}++(?! ?d\b)", re.IGNORECASE)
ONCE_A_BLOCK = re.compile(rf"\b(?:brawn|brn|bra|br){_AND_NUMBER}|{_SIX_NUMBERS}", re.IGNORECASE | re.MULTILINE)
END_OF_NAME = re.compile(
    rf"{_SURELY_A_STAT}|{_SIX_NUMBERS}|\b{_ANY_LIST} ?:|^{_HEADING}"
    r"|^(?:(?:melee|ranged|m/r) )?defen[cs]e\b|^[^\n(:]*\((?=[^\n]*\bdamage\b)",
    re.IGNORECASE | re.MULTILINE,
)


def read(block: Block) -> SheetBuilder:
    """Read a block, piece by piece."""
    builder = SheetBuilder(block.name, kind=KINDS.get(block.kind), count=block.count)
    heading = ""
    for whole in pieces("\n".join(_by_line(builder, block.body)), _PAIRS):
        piece = whole
        while piece := re.sub(r"^(?:and|or|&|/) ", "", piece.strip()):
            if found := re.match(_HEADING, piece, re.IGNORECASE):
                heading, piece = found.lastgroup or "", piece[found.end() :]
            elif found := _NO_VALUE.match(piece):
                piece = piece[found.end() :]
            elif (rest := _take_numbered(builder, piece, heading)) is not None:
                piece = _without_remark(builder, piece.removesuffix(rest), rest)
            else:
                piece = _take_named(builder, piece, heading)
    _note_what_the_kind_ignores(builder)
    return builder


def _without_remark(builder: SheetBuilder, numbered: str, rest: str) -> str:
    """Take the remark after a number off the front of what follows it. `Soak 3 (5 in armor)` gives the total."""
    remark = _AFTER_A_NUMBER.match(rest)
    if remark is None:
        return rest
    if fold(numbered).startswith("soak") and (total := _WITH_ARMOR.fullmatch(remark[1] or "")):
        builder.soak = int(total[1])
        builder.notes.add("Soak was taken with its armour", numbered + remark[0])
    else:
        builder.notes.unused(in_brackets(remark[0]))
    return rest[remark.end() :]


def _lines(body: str) -> Iterator[str]:
    """Split a block so that each list begins a line. A description or a note stays on one, though it wrapped."""
    lines: list[str] = []
    for whole in whole_lines(ffg_profiles.on_one_line(body)):
        if lines and _runs_on(lines[-1], whole):
            lines[-1] += f" {whole}"
        else:
            lines.append(whole)
    for line in lines:
        yield from split_outside_brackets(line, rf"(?<=[.;]) (?={_ANY_LIST} ?:)")


def _runs_on(line: str, next_line: str) -> bool:
    is_words = re.match(r"[a-z]", next_line) and not re.match(rf"{_HEADING}|{_STAT}|[^:]{{1,40}}: ", next_line)
    return bool(is_words and re.search(r"(?::| -) .*[a-z,]$", line[-200:]) and not PROFILE.search(line + next_line))


def _by_line(builder: SheetBuilder, body: str) -> Iterator[str]:
    """Read what takes a whole line, commas and all. Yield what is left, with its particulars put in brackets."""
    heading = ""
    for whole in _lines(body):
        line = _without_prose(builder, whole)
        if re.match(_SIX_NUMBERS, line):
            _take_characteristics(builder, line)
        elif found := re.match(rf"(?:{BULLET} )?{_HEADING}", line, re.IGNORECASE):
            heading, listed = found.lastgroup or "", line[found.end() :].strip()
            if listed.startswith("[") and re.fullmatch(BRACKET, listed):
                listed = listed[1:-1]
            yield f";{found[0]} {_bracketed(builder, listed, heading)}"
        elif _NEW_STAT.match(line):
            yield f";{line}"
        else:
            yield _bracketed(builder, line, heading)


def _without_prose(builder: SheetBuilder, line: str) -> str:
    if not _PROSE.match(line.lstrip(f"{BULLET} ")):
        return line
    prose, *lists = _BEFORE_A_LIST.split(line, maxsplit=1)
    builder.notes.add(NOT_USED, prose)
    return "".join(lists)


def _take_characteristics(builder: SheetBuilder, line: str) -> None:
    builder.notes.say(f"{quoted(line)} was taken for {', '.join(CHARACTERISTICS)}, in that order.")
    for name, digit in zip(CHARACTERISTICS, re.findall(r"\d", line), strict=True):
        _set_stat(builder, name, name, int(digit))


def _bracketed(builder: SheetBuilder, line: str, heading: str) -> str:
    """Put a weapon's profile in brackets, as the books do, and take off a talent's description."""
    if ANY_STAT.match(line) and not fold(line).startswith(("silhouette", "force rating")):  # Those may head a list.
        return line
    line = ffg_profiles.bracketed(line)
    first_name = re.split(r"[:\d]| - ", line.lstrip(f"{BULLET} "), maxsplit=1)[0]
    if heading in _DESCRIBED_LISTS or (heading != "skills" and is_talent(first_name)) or power_in(first_name):
        return ffg_descriptions.names_only(line, builder.notes)
    return line


def _take_numbered(builder: SheetBuilder, piece: str, heading: str) -> str | None:
    """Read a stat, skill or talent and its number from the front of a piece, and give what is left."""
    found = _NUMBERED.match(piece)
    if found is None or found[1].count("(") > found[1].count(")"):
        return None
    label, first, second = found[1].strip(" -"), found[2] or found[3], found[4]
    if stat := stat_named(label):
        _take_stat(builder, stat, label, [number(digits, quoted(label)) for digits in (first, second) if digits])
        return piece[found.end() :]
    if is_talent(label):
        builder.add_printed_talent(f"{label} {first}")
    elif all(map(is_skill, skills_in(label))) or (heading == "skills" and near_skill(label)):
        builder.add_skill(label, number(first, quoted(label)))
    elif heading == "skills":
        builder.notes.add(UNKNOWN_SKILLS, found[0])
    else:
        return None
    if second:
        builder.notes.add("Only the first number was taken from", found[0])
    return piece[found.end() :]


def _take_stat(builder: SheetBuilder, stat: str, label: str, values: list[int]) -> None:
    """Take a stat's number, or two with a slash between."""
    first, last = values[0], values[-1]
    written = f"{label} {first}/{last}"
    if stat in ("ranged_then_melee", "melee_then_ranged", "defense") and builder.melee_defense is not None:
        builder.notes.add(NOT_USED, written if len(values) > 1 else f"{label} {first}")
    elif stat == "ranged_then_melee":
        builder.ranged_defense, builder.melee_defense = first, last
    elif stat in ("melee_then_ranged", "defense"):
        builder.melee_defense, builder.ranged_defense = first, last
        if stat == "defense" and first != last:
            builder.notes.say(f"{quoted(written)} was taken for melee defense, then ranged.")
    elif stat == "force_rating":
        builder.force_rating = first
    elif stat in ("wounds", "strain"):
        _set_stat(builder, stat, label, last)
        if first != last:
            builder.notes.say(f"{quoted(written)} was taken for a threshold of {last}.")
    else:
        _set_stat(builder, stat, label, first)
        if first != last:
            builder.notes.say(f"{quoted(written)} was taken for {first}.")


def _set_stat(builder: SheetBuilder, stat: str, label: str, value: int) -> None:
    earlier = builder.characteristics.get(stat) if stat in CHARACTERISTICS else getattr(builder, stat)
    if earlier not in (None, value):
        raise Refusal(f"{quoted(label)} is given twice, as {earlier} and {value}. Keep one, or one character a paste.")
    if stat in CHARACTERISTICS:
        builder.set_characteristic(stat, value)
    else:
        setattr(builder, stat, value)


def _take_named(builder: SheetBuilder, piece: str, heading: str) -> str:
    """Read a weapon, or something that has no number, from the front of a piece, and give what is left."""
    if bracket := next((found for found in re.finditer(BRACKET, piece) if _is_profile(found[0], heading)), None):
        _take_weapon(builder, piece[: bracket.start()], bracket[0][1:-1], heading)
        return piece[bracket.end() :]
    bare = tidy(without_brackets(piece))
    if stat_named(piece) and heading != "abilities":
        raise Refusal(f"{quoted(piece)} has no number after it. Put each number after its label, as in `Brawn 3`.")
    skill = _POOL.sub("", piece)
    if piece.endswith("-") and is_skill(piece):  # A dash is no ranks.
        if builder.kind == "minion":
            builder.notes.add("Skills with no ranks given", piece)
    elif heading == "skills" and all(map(is_skill, skills_in(skill))):
        _group_skill(builder, skill)
        builder.notes.unused(in_brackets(piece.removeprefix(skill)))
    elif power := power_in(piece):
        builder.add_power(power)
    elif kind := KINDS.get(bare) or KINDS.get(singular(bare)):
        builder.kind = kind
        builder.notes.unused(in_brackets(piece))
    elif heading == "species" and not builder.species:
        builder.species = bare
        builder.notes.unused(in_brackets(piece))
    elif fold(piece) != "none" and not ffg_gear.take(builder, piece, heading):
        _take_talent_or_ability(builder, piece, bare, heading)
    return ""


def _take_weapon(builder: SheetBuilder, counted_name: str, profile: str, heading: str) -> None:
    name = without_count(counted_name)
    skill, _, rest = name.partition(" ")
    if heading == "skills" and rest and is_skill(skill) and not CATALOGUE.get(name):  # The line above ran into it.
        _group_skill(builder, skill)
        name = rest
    builder.add_weapon(ffg_profiles.read(name, profile, builder.notes), count=stated_count(counted_name))


def _is_profile(bracket: str, heading: str) -> bool:
    """Tell a weapon's profile from a talent's description, which may speak of damage too."""
    damage = PROFILE.search(bracket)
    if damage is None:
        return False
    if ffg_profiles.is_whole(bracket):
        return True
    if not re.search(r"\d", damage[0]):
        return False
    return bool(damage[1]) or heading == "weapons" or ("crit" in fold(bracket) and heading != "talents")


def _group_skill(builder: SheetBuilder, skill: str) -> None:
    """Take a skill with no ranks, which is how a minion's are printed."""
    if builder.kind is None and not builder.skills:
        builder.kind = "minion"
        builder.notes.say("Taken for a minion, since the skills have no ranks.")
    if builder.kind == "minion":
        builder.add_skill(skill, 1)
    else:
        builder.notes.add("Skills with no ranks given", skill)


def _take_talent_or_ability(builder: SheetBuilder, piece: str, bare: str, heading: str) -> None:
    is_a_name = 0 < len(bare.split()) <= _LONGEST_NAME
    graded = re.match(r"([^(]*\((?:improved|supreme)\))(.*)", piece, re.IGNORECASE)
    if heading == "talents" and is_talent(piece.rstrip("0123456789 ")):  # As in `Deadly Accuracy (Melee) 1`.
        builder.add_printed_talent(piece)
    elif heading == "talents" and graded:
        builder.add_printed_talent(graded[1])
        builder.notes.unused(graded[2])
    elif heading == "powers" and is_a_name:
        builder.add_power(bare, in_brackets(piece))
    elif power := power_in(bare):
        builder.add_power(power, in_brackets(piece))
    elif _ALWAYS_AN_ABILITY.match(bare) or (heading == "abilities" and is_a_name):
        builder.add_ability(bare)
        builder.notes.unused(in_brackets(piece))
    elif (heading == "talents" and is_a_name) or (not heading and is_talent(bare)):
        builder.add_printed_talent(bare)
        builder.notes.unused(in_brackets(piece))
    else:
        builder.notes.unused(piece)


def _note_what_the_kind_ignores(builder: SheetBuilder) -> None:
    if builder.kind != "minion":
        if builder.count:
            builder.notes.say(f"Only minions come in groups, so this is one character and not {builder.count}.")
        return
    if any(ranks > 1 for ranks in builder.skills.values()):
        builder.notes.say("A minion's ranks come from the size of the group, so those given are not used.")
    if builder.strain:
        builder.notes.say("Minions have no strain threshold, so the one given is not used.")
