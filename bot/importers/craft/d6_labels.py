"""The labels of a D6 craft, and the rewriting of columns, sentences and brackets so that each value follows one."""

import re

from bot.importers.craft.names import NUMBER_WORD, value_of
from bot.importers.grids import Grid
from bot.importers.stat_blocks import BRACKET, named_groups, without_outer_brackets

HULL = r"hull(?:\s(?:code|strength))?|body(?:\sstrength)?"
# Each label with its spellings. A GM's notes may leave out the colon after these.
NUMBERS = {
    "hull": HULL,
    "shields": r"(?<!ship\s)shields?",
    "maneuverability": r"man(?:eu|oeu)v(?:e?rability|er|re)|man",
    "fire_control": r"fire\scontrol|fc",
    "damage": "damage|dam|dmg",
    "air_range": r"atmospher(?:e|ic)\srange",
    "range": r"(?:space\s)?ranges?",
    "space": r"space(?:\sspeed)?",
    "move": "move",
}
_WORDS = {
    "craft": "craft",
    "scale": "scale",
    "crew_skill": r"crew\sskills?",
    "skill": "skill",
    "crew": "crew",
    "cover": "cover",
    "price": "cost",
    "hyperdrive": r"hyperdrive(?:\smultiplier)?",
    "arc": r"(?:fir(?:e|ing)\s)?arcs?",
    "ammo": "ammo|ammunition",
    "count": "count|qty|quantity",
    "weapons": r"weapons?(?: (?:before|during|after)\b[^:\n]{0,30})?|armament|guns",
    "remark": r"(?:game\s)?notes?|capsule|description|special|blast\sradius|(?:fire\srate|rate\sof\sfire)",
    # What the books list and no rule here uses.
    "detail": r"type|length|height|affiliation|era|source|gunners?|skeleton|passengers|cargo(?:\scapacity)?|consumables"
    r"|altitude\srange|hyperdrive\sbackup|nav\scomputer|atmosphere|sensors|passive|scan|search"
    r"|focus|[\w/]{1,12}\scomplement",
}
SCALES = r"character|speeder|walker|starfighter|capital(?:\sship)?|death\sstar"


LABEL = re.compile(
    rf"\b(?:(?:{named_groups(_WORDS)}) ?:|(?:{named_groups(NUMBERS)})(?: ?:|[ =](?=\+?\d))"
    rf"|(?P<bare>scale) (?={SCALES}))",
    re.IGNORECASE,
)
_CODE = r"(?:\d{1,3} ?D(?:\+\d)?|\+\d)(?!\w)"
_A_NUMBER = f"(?:{'|'.join(NUMBERS.values())})"
_ANY = f"(?:{_A_NUMBER}|{'|'.join(_WORDS.values())})"
_ALONE_ON_A_LINE = re.compile(
    rf"^(?:(weapons?|armament|guns|sensors):?$|({_ANY}):?\n\n?(?!{_ANY}(?::|$)))", re.IGNORECASE | re.MULTILINE
)
_IN_A_SENTENCE = re.compile(
    rf"\b({_A_NUMBER})(?:\s(?:code|rating|value))?(?:\s(?:of|is|are|at))?\s(?=\+?\d)", re.IGNORECASE
)
_CODE_FIRST = re.compile(
    rf"((?:[,;(]|\b(?:and|with|has|an?|doing|dealing|does|deals))\s?)"
    rf"({_CODE}) (?:of )?({_A_NUMBER})\b(?![\s:]{{1,2}}\+?\d)",
    re.IGNORECASE,
)
_SCALE_FIRST = re.compile(rf"\b({SCALES})[- ]scale\b(?! ?:| (?:{SCALES}))", re.IGNORECASE)
# As the books' short form begins: `Picket. Starfighter, hull 2D`.
_BARE_SCALE = re.compile(rf"(?<=[.,] )({SCALES})(?=, )", re.IGNORECASE)
_COVER = re.compile(r"\bcover (?=[13]/[24]|full)", re.IGNORECASE)
_SCALE_IS = re.compile(rf"\bscale (?:is|of) (?={SCALES})", re.IGNORECASE)
_CREW_OF = re.compile(rf"\bcrew (?:of )?(\d[\d,]{{0,8}}(?<!,)|{NUMBER_WORD})\b(?! ?D)", re.IGNORECASE)
_CREW_SKILL = re.compile(rf"\bcrew skills? (?:of |is |are )?(?=[a-z ]{{0,30}}{_CODE})", re.IGNORECASE)
_GUN_WORD = r"(?:cannon|laser|blaster|launcher|gun|batter(?:y|ie)|missile|torpedoe?|beam|projector)s?"
_BARE_DAMAGE = re.compile(rf"({_GUN_WORD}(?: {BRACKET})? ?\()(?={_CODE}[,;)])", re.IGNORECASE)
_HAS_DAMAGE = re.compile(rf"\b(?:{NUMBERS['damage']})[ :]{{1,2}}[-\d]", re.IGNORECASE)
_RANGES = re.compile(r"\d{1,4}(?:-\d{1,4})?(?:/[\d.]{1,5}){2}(?: ?k?m)?")
_GRID = Grid(rf"\b(?:{HULL}|shields|{NUMBERS['maneuverability']}|space|move)\b", rf"{_CODE}|\b\d{{1,4}}\b")
_A_HULL = re.compile(rf"\b(?:{HULL})\b", re.IGNORECASE)
_A_CODE_OF_A_CRAFT = re.compile(
    rf"\b(?:{HULL})(?:\s(?:rating|of|is)){{0,2}}[\s:=]{{1,3}}\d{{1,3}} ?D(?![^\W\d])|\dD(?:\+\d)? (?:{HULL})\b"
    rf"|\b(?:{NUMBERS['maneuverability']}|shields|space|{HULL})\n\dD\b",
    re.IGNORECASE,
)


def recognises(text: str) -> bool:
    """Tell whether text has a hull or a body with a die code."""
    return bool(_A_HULL.search(text) and _A_CODE_OF_A_CRAFT.search(text))


def labelled(text: str) -> str:
    """Rewrite text so that each value follows a label that `LABEL` finds."""
    text = _BARE_SCALE.sub(r"scale \1", without_outer_brackets(text, recognises))
    text = _ALONE_ON_A_LINE.sub(lambda found: f"{found[1]}:" if found[1] else f"{found[2]}: ", _GRID.paired(text))
    text = _CODE_FIRST.sub(r"\1\3 \2", _IN_A_SENTENCE.sub(r"\1 ", text))
    text = _SCALE_FIRST.sub(r"scale \1;", _SCALE_IS.sub("scale ", text))
    text = _CREW_SKILL.sub("crew skill: ", _COVER.sub("cover: ", text))
    text = _CREW_OF.sub(lambda found: f"crew: {value_of(found[1].replace(',', ''))};", text)
    return re.sub(BRACKET, _unbracketed, _BARE_DAMAGE.sub(r"\1damage ", text))


def _unbracketed(bracket: re.Match[str]) -> str:
    """Write out a gun's `(turret, fire control 2D, damage 4D)`. What has no label stays with the name."""
    if not _HAS_DAMAGE.search(bracket[0]):
        return bracket[0]
    written = re.split(r";|, (?!\d{1,3} (?:front|left|right|back|rear))", bracket[0][1:-1])
    parts = [_with_its_label(part.strip()) for part in written]
    bare = [part for part in parts if not LABEL.match(part)]
    labelled_parts = [part for part in parts if LABEL.match(part)]
    kept = f"({', '.join(bare)}) " if any(bare) else ""
    return f"{kept}{' '.join(labelled_parts)};"


def _with_its_label(part: str) -> str:
    if _RANGES.fullmatch(part):
        return f"range {part}"
    return re.sub(r"(?i)^(fire arc|arc|skill|ammo) (?!:)", r"\1: ", part)
