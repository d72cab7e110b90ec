"""The special abilities in a D6 stat block, among which are a creature's weapons and its hide."""

import re
from itertools import pairwise

from bot.importers import d6_equipment
from bot.importers.d6_builder import STAT_NAMES, SheetBuilder
from bot.importers.d6_equipment import CODE
from bot.importers.markup import BULLET
from bot.rules.common.typed import capitalised, fold, tidy
from bot.rules.d6.codes import Code, parse_modifier
from bot.rules.d6.weapons import with_damage

_CAPITALISED = r"[A-Z][a-z][\w'-]{0,20}"
_TITLE_CASE = rf"{_CAPITALISED}(?:(?: of| to| by)? {_CAPITALISED}){{0,3}}"
_SENTENCE_CASE = rf"{_CAPITALISED}(?: [a-z'-]{{1,20}}){{1,3}}"
# An ability's name. In the middle of a line it is told by its capitals: `Low Light Vision:` or `Sense of smell:`.
_NAME = re.compile(
    rf"(?:^|{BULLET}) ?([^\W\d][\w'/-]{{0,20}}(?: [\w'/-]{{1,20}}){{0,3}})(?::| -(?= [^\W\d]))"
    rf"|(?<![\w'-])({_TITLE_CASE}|{_SENTENCE_CASE}):",
    re.MULTILINE,
)
_STRENGTH = rf"str(?:ength)?(?: ?[-+] ?(?:{CODE}|\d))?"
# A code that is called damage, or one with which the description begins.
_DAMAGE = re.compile(
    rf"(?<![\w+-])({_STRENGTH}|{CODE})( stun)? damage"
    rf"|^(?:do |does |damage:? )?(?=str\w{{0,5}} ?[-+]|\d)({_STRENGTH}|{CODE}(?![ \w]))"
)
_PROTECTS = re.compile(r"\b(?:physical|energy|protection|armou?r)\b|\bresist\w{0,3} (?:\w{1,9} ){0,3}damage")
_END_OF_SENTENCE = re.compile(r"\. ")


def named(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Split a section into what comes before any name, and each ability's name with its description."""
    names = [found for found in _NAME.finditer(text) if not _is_wrapped(found)]
    starts = [*(found.start() for found in names), len(text)]
    abilities = [
        (found[1] or found[2], tidy(text[found.end() : end].replace(BULLET, " ")).strip(" ,;"))
        for found, (_, end) in zip(names, pairwise(starts), strict=True)
    ]
    return text[: starts[0]], abilities


def _is_wrapped(found: re.Match[str]) -> bool:
    """Tell whether a line only happens to begin with a specialisation, such as `search: tracking`."""
    return bool(found[1] and found[1].islower() and STAT_NAMES.get(found[1]))


def take(builder: SheetBuilder, name: str, description: str) -> None:
    """Keep an ability, and arm or armour the character with it if its first sentence says so."""
    builder.abilities.append(f"{capitalised(name)}: {description}")
    sentence = fold(_END_OF_SENTENCE.split(description)[0]).rstrip(".")
    if damage := _DAMAGE.search(sentence):
        _take_weapon(builder, name, damage[1] or damage[3], stuns=bool(damage[2]))
    elif _PROTECTS.search(f"{fold(name)} {sentence}") and (
        armor := d6_equipment.read_armor(name, sentence, builder.notes)
    ):
        builder.wear(armor)
    elif re.search(r"\+ ?\d|\d ?d\b", fold(description)):
        builder.notes.add("Special abilities whose dice are left to the table", name)


def _take_weapon(builder: SheetBuilder, name: str, damage: str, *, stuns: bool) -> None:
    if less := re.fullmatch(r"str(?:ength)? ?(-.*)", damage):  # A sheet's weapon can only add to Strength.
        code = builder.codes.get("Strength", builder.default or Code()) + parse_modifier(less[1])
        if code.dice < 1:
            builder.notes.add("Special abilities whose dice are left to the table", name)
            return
        builder.notes.add("Worked out from Strength", name, f"deals {code}")
        damage = str(code)
    if stuns:
        damage += " stun"
    builder.carry(with_damage(d6_equipment.natural_weapon(name), damage))
