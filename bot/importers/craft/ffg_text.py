"""A pasted FFG craft: labelled numbers in any order, and guns with their profiles in brackets."""

import re

from bot.importers import ffg_profiles
from bot.importers.craft.ffg_builder import CraftBuilder
from bot.importers.craft.ffg_guns import ARC_WORD, GunText, in_catalogue, says_personal_scale
from bot.importers.craft.ffg_labels import DETAIL, LABEL, SPELLINGS
from bot.importers.craft.names import AFTER_A_CRAFT, BEFORE_A_GUN, GROUND_VEHICLE
from bot.importers.ffg_builder import KINDS
from bot.importers.ffg_names import is_skill
from bot.importers.ffg_profiles import PROFILE
from bot.importers.markup import BULLET
from bot.importers.notes import Notes, has_only
from bot.importers.stat_blocks import (
    BRACKET,
    Block,
    named_groups,
    pieces,
    split_outside_brackets,
    whole_lines,
    without_brackets,
)
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import entries, number, quoted, tidy
from bot.rules.ffg.vehicles.zones import ZONES

_NAMED_LABEL = named_groups(SPELLINGS)
_STAT = re.compile(
    rf"(?<![\w-])(?:{_NAMED_LABEL})[\s:=]{{0,3}}(?:(?P<dash>[-+] )?(?P<value>[-+]?\d{{1,4}})\b|-(?!\w)|none\b|n/a\b)",
    re.IGNORECASE,
)
_CREW = re.compile(
    r"\b(?:crew|pilot|(?:crew )?skills?(?: \(group(?: only)?\))?|talents?) ?:([^\n]{1,300})", re.IGNORECASE
)
_RATED = re.compile(r"[^\W\d][^\d]{0,40} \d")
_WEAPONS = r"\b(?:weapons?|armaments?|guns)(?: ?:|$)"
_DETAIL = re.compile(
    rf"\b{DETAIL} ?:\s?(?:(?!{LABEL}[ :]{{0,2}}[-+]?\d|{_WEAPONS}|skills?:)[^\n])*+", re.IGNORECASE | re.MULTILINE
)
_START_OF_GUNS = re.compile(rf"{_WEAPONS}|{BEFORE_A_GUN}", re.IGNORECASE | re.MULTILINE)
_ARCS = rf"(?:(?:{ARC_WORD}|and|or)\b[ ,/&]{{0,3}}){{1,16}}"
_FIRE_ARC = re.compile(
    rf"\b(?:fir(?:e|ing) )?arcs?[ :\[]{{1,3}}({_ARCS})\]?|(?<![^;,])\s?({_ARCS})(?:(?:fire )?arcs?)?(?![^;,])",
    re.IGNORECASE,
)
_COUNT = re.compile(r"\b(?:count|qty|quantity|number|no):? (\d{1,4})\b", re.IGNORECASE)
_SCALE_REMARK = re.compile(
    r"[ ,:-]{0,3}\b(?:this|these|all|uses?)\b[^.()]{0,60}personal[ -]scale[^.()]{0,40}", re.IGNORECASE
)
_OF_SCALE = "this|these|all|weapons?|s|entire|profiles?|uses?|personal|planetary|scale|not"
_END_OF_SENTENCE = re.compile(rf"\.\s|[;{BULLET}]|\n(?=[A-Z\d])|\bhas\s")
_BEFORE_A_NAME = re.compile(r"^(?:(?:and|plus|also|with|an?) ){1,3}", re.IGNORECASE)

# For `pasted`: to tell craft apart, and find their names.
ONCE_A_BLOCK = re.compile(r"\b(?:handling|hdl)[\s:=]{0,3}[-+]? ?\d", re.IGNORECASE)
END_OF_NAME = re.compile(
    rf"{LABEL}[\s:=]{{0,3}}[-+]?\d{{1,4}}\b|\b{DETAIL} ?:|{_WEAPONS}|{AFTER_A_CRAFT}", re.IGNORECASE | re.MULTILINE
)


def read(block: Block) -> CraftBuilder:
    """Read a block. The guns come out first, since their names and arcs have the words of its zones."""
    builder = CraftBuilder(block.name, kind=KINDS.get(block.kind), count=block.count)
    builder.starship = _is_starship(block)
    rest = _CREW.sub(lambda line: _take_crew(builder, line), _with_profiles_in_brackets(block.body))
    rest = _take_guns(builder, _DETAIL.sub(lambda detail: _set_aside(detail, builder.notes), rest))
    rest = _STAT.sub(lambda stat: _take_stat(builder, stat), rest)
    for piece in pieces(_START_OF_GUNS.sub(";", rest), frozenset()):
        _take_other(builder, piece)
    return builder


def _with_profiles_in_brackets(body: str) -> str:
    """Give each gun that is written along a line, or in a sentence, its brackets."""
    body = _START_OF_GUNS.sub(r"\g<0>\n", ffg_profiles.without_stops(body))
    lines: list[str] = []
    for line in whole_lines(body):
        if lines and _is_unfinished(lines[-1], line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return "\n".join(" ".join(map(ffg_profiles.bracketed, split_outside_brackets(line, r"(?<=\.) "))) for line in lines)


def _is_unfinished(line: str, next_line: str) -> bool:
    """Tell whether a line wrapped in the middle of a profile that has no brackets."""
    last_sentence = without_brackets(line[-300:]).rpartition(". ")[2]
    has_begun = PROFILE.search(last_sentence) or ffg_profiles.is_whole(last_sentence)
    goes_on = line.endswith((";", ",")) or re.match(r"[a-z\[]|\d{1,2}[;,.]|Damage|Crit|Range", next_line)
    return bool(has_begun and goes_on and not line.endswith("."))


def _set_aside(found: re.Match[str], notes: Notes, but_for: str = "") -> str:
    notes.unused(found[0], but_for=but_for)
    return "\n"


def _is_starship(block: Block) -> bool | None:
    """Tell from a block's name and labels. The books give a starship a hull type, and any other a vehicle type."""
    if re.search(r"\b(?:hull type|hyperdrive|navicomputer)\b", block.body, re.IGNORECASE):
        return True
    what_it_is = " ".join([block.name, *re.findall(r"(?:^(?:is )?an? |[Tt]ype: )[^.\n]{1,80}", block.body.strip())])
    if re.search(r"\b(?:vehicle type|altitude)\b", block.body, re.IGNORECASE) or GROUND_VEHICLE.search(what_it_is):
        return False
    return None


def _take_crew(builder: CraftBuilder, line: re.Match[str]) -> str:
    """Read a line of the crew's ratings, such as `Crew: Agility 3, Gunnery 2`. Leave `Crew: One pilot` as it is."""
    listed = entries(line[1].strip(" ."))
    if not all(_RATED.fullmatch(entry) or is_skill(entry) for entry in listed) or _STAT.search(line[1]):
        return line[0]
    builder.crew += listed
    return ""


def _take_stat(builder: CraftBuilder, found: re.Match[str]) -> str:
    """Read one number, and return what takes its place in the text."""
    stat = next(stat for stat in SPELLINGS if found[stat])
    value = number(found["value"] or "0", quoted(found[stat]), limits.LOWEST_MODIFIER)
    if stat == "handling" and found["dash"] == "- ":
        value = -abs(value)
        builder.notes.say(f"Handling was taken to be {value}.")
    if stat == "defense" and not builder.numbers.keys() & {*ZONES}:
        builder.defense = value
    elif stat == "handling" and stat in builder.numbers:
        raise Refusal("That gives handling twice. If it holds two craft, put a blank line between them.")
    elif stat == "defense" or builder.numbers.setdefault(stat, value) != value:
        builder.notes.unused(found[0])
    return ";"


def _take_other(builder: CraftBuilder, piece: str) -> None:
    """Read guns that are only named."""
    piece = _BEFORE_A_NAME.sub("", piece)
    for name in [piece] if in_catalogue(piece) else re.split(r"(?<=[a-z]s) and |\band an? ", piece):
        if in_catalogue(name.strip()):
            builder.add_stock_gun(GunText(name.strip()))
        else:
            builder.notes.unused(name)


def _take_guns(builder: CraftBuilder, text: str) -> str:
    """Read each gun that has a profile, and return the text that is left."""
    left, start = [], 0
    profiles = [found for found in re.finditer(BRACKET, text) if _is_profile(found[0])]
    for nth, profile in enumerate(profiles, start=1):
        before, name = _split_at_name(text[start : profile.start()])
        after = text[profile.end() :]
        if nth < len(profiles):
            after, _ = _split_at_name(text[profile.end() : profiles[nth].start()])
        personal = says_personal_scale(f"{name} {profile[0]} {after}")
        name = tidy(_without_scale(name, builder.notes))
        builder.add_gun(_gun(name, profile[0][1:-1], builder.notes, personal=personal))
        left.append(before)
        start = profile.end()
    return _without_scale("\n".join([*left, text[start:]]), builder.notes)


def _without_scale(text: str, notes: Notes) -> str:
    return _SCALE_REMARK.sub(lambda remark: _set_aside(remark, notes, _OF_SCALE), text)


def _is_profile(bracket: str) -> bool:
    return bool(PROFILE.search(bracket) or ffg_profiles.is_whole(bracket))


def _split_at_name(text: str) -> tuple[str, str]:
    """Split the text before a profile where the gun's name begins."""
    text = text.rstrip()
    marks = [*_END_OF_SENTENCE.finditer(text), *_START_OF_GUNS.finditer(text), *_STAT.finditer(text)]
    start = max((mark.end() for mark in marks), default=0)
    return text[:start], _BEFORE_A_NAME.sub("", tidy(text[start:]).strip(" ,.:-"))


def _gun(name: str, profile: str, notes: Notes, *, personal: bool) -> GunText:
    """Read `Fire Arc Forward; Damage 6; Critical 3; Range [Close]; Linked 1`, in any order."""
    arcs = " ".join(found[1] or found[2] for found in _FIRE_ARC.finditer(profile))
    count = _COUNT.search(profile)
    parts = ffg_profiles.parts_of(name, _COUNT.sub(";", _FIRE_ARC.sub(";", profile), count=1), notes)
    return GunText(
        name,
        parts.skill,
        parts.damage,
        parts.crit,
        parts.range,
        tuple(quality for quality in parts.qualities if not has_only(quality, _OF_SCALE)),
        arcs=arcs,
        personal=personal,
        count=int(count[1]) if count else None,
    )
