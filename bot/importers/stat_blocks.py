"""Pasted stat blocks of either game: telling characters apart, and finding the name and the pieces of each."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from msgspec import Struct

from bot.importers.markup import BULLET
from bot.rules.common import limits
from bot.rules.common.typed import fold, tidy

LENGTH = 10_000

# A bracket with all that it holds, two deep. One that is never closed stays a plain character.
BRACKET = r"[(\[](?:[^()\[\]]|[(\[][^()\[\]]*+[)\]])*+[)\]]"
NATURAL_WEAPON = (
    r"\b(?:claw|teeth|bite|fang|tail|horn|tusk|fist|talon|jaw|beak|pincer|sting|stinger|tentacle|hoof|hoove)(?:s|e?d)?\b"
    r"(?!.*\b(?:gun|cannon|launcher|blaster|pistol|rifle|carbine)s?\b)"  # A "Stinger pistol" is no part of a body.
)

# What ends a piece. A bracket is matched whole so that it is skipped. The bar in `Defense 1|0` ends nothing, and nor
# does the comma in `2,000`.
_BREAK = re.compile(rf"({BRACKET}|\d,\d{{3}}\b)|[,;\n{BULLET}]|\.(?!\S)|(?<!\d)(?<!\d )\||\|(?! ?\d)")
_NAME_LABEL = re.compile(rf"^(?:{BULLET} )?(?:character )?name ?[:=](.*)$", re.IGNORECASE | re.MULTILINE)
_TITLE_OF_THE_PAGE = re.compile(r"(?:(?:session|chapter|act|scene|episode) \d.*|npcs|adversaries)\n", re.IGNORECASE)
_KIND = r"(pc|npc|minion|rival|nemesis)s?(?: group)?"
_KIND_TAG = re.compile(
    rf"[(\[] ?(?:(\d{{1,3}})x? )?{_KIND}(?:[ ,]{{1,2}}(?:group )?(?:of |x ?)?(\d{{1,3}}))? ?[)\]]", re.IGNORECASE
)
_KIND_BY_NAME = re.compile(rf"(?:,| -|:| \|) {_KIND}$|^{_KIND}(?::| -) ", re.IGNORECASE)
_COUNT_BY_NAME = re.compile(r" \(?[x×] ?(\d{1,2})\)?$|^(\d{1,2}) ?[x×] ")  # A capital X is part of a name.
_HOW_MANY = re.compile(
    r"^(?:(?:and|or) )?(?:(?:\d{1,3}(?: ?x)?|an?|one|two|three|four|five|six) )?| \(?x ?\d{1,3}\)?$", re.IGNORECASE
)
_SEVERAL = ("two", "three", "four", "five", "six")
_WORD = re.compile(r"[^\W\d]+")
_AROUND_A_NAME = f" .:,;|-{BULLET}"


class Block(Struct, frozen=True):
    """One character's text: the name, a kind if it is tagged as in `[Rival]`, a count as in `x4`, and the rest."""

    name: str
    kind: str
    count: int | None
    body: str


def split(text: str, once_a_block: re.Pattern[str], end_of_name: re.Pattern[str]) -> list[Block]:
    """Split text into characters, at each blank line after which the stat `once_a_block` is given again."""
    groups: list[list[str]] = [[]]
    since_the_stat: list[str] = []
    seen = False
    for paragraph in filter(None, (part.strip() for part in text.split("\n\n"))):
        since_the_stat.append(paragraph)
        if once_a_block.search(without_brackets(paragraph)):
            if seen:
                start = start_of_next(since_the_stat, end_of_name)
                groups[-1] += since_the_stat[:start]
                groups.append(since_the_stat[start:])
            else:
                groups[-1] += since_the_stat
            seen, since_the_stat = True, []
    groups[-1] += since_the_stat
    return [_block("\n".join(group), end_of_name) for group in groups]


def start_of_next(paragraphs: list[str], end_of_name: re.Pattern[str]) -> int:
    """Find the paragraph with the next character's name, which may be a heading some way above their numbers."""
    last = len(paragraphs) - 1
    if _name_in(paragraphs[last], end_of_name) or _NAME_LABEL.search(paragraphs[last]):
        return last
    titles = [at for at, paragraph in enumerate(paragraphs) if _is_title(paragraph, end_of_name)]
    tagged = [at for at in titles if _KIND_TAG.search(paragraphs[at])]
    return (tagged or titles or [last])[-1]


def _is_title(paragraph: str, end_of_name: re.Pattern[str]) -> bool:
    line = paragraph.partition("\n")[0]
    name = _name_in(_KIND_TAG.sub("", line), end_of_name)
    return 0 < len(name) <= limits.NAME_LENGTH and not line.startswith(BULLET) and not line.endswith((".", ";"))


def _name_in(text: str, end_of_name: re.Pattern[str]) -> str:
    """Give what stands on the first line before any stat."""
    name = text.partition("\n")[0]
    if first_stat := end_of_name.search(text):
        name = name[: first_stat.start()]
    return name.rstrip(_AROUND_A_NAME)


def _block(text: str, end_of_name: re.Pattern[str]) -> Block:
    """Take the name, the kind and the count out of one character's text."""
    if labelled := _NAME_LABEL.search(text):
        text = f"{labelled[1].strip()}\n{text[: labelled.start()]}{text[labelled.end() :]}"
    elif title := _TITLE_OF_THE_PAGE.match(text):
        text = f"{text[title.end() :]}\n;{title[0]}"
    kind = count = ""
    if tag := _KIND_TAG.search(text):
        kind, count = tag[2], tag[1] or tag[3] or ""
    text = _KIND_TAG.sub("", text, count=1).strip()
    name = _name_in(text, end_of_name)
    body = text[len(name) :].lstrip(" .:,;|-")
    if beside := _COUNT_BY_NAME.search(name):
        count = beside[1] or beside[2]
        name = _COUNT_BY_NAME.sub("", name)
    if beside := _KIND_BY_NAME.search(name):
        kind = kind or beside[1] or beside[2]
        name = _KIND_BY_NAME.sub("", name)
    return Block(name.strip(_AROUND_A_NAME), kind.lower(), int(count or 0) or None, body)


def without_count(item: str) -> str:
    """Drop the count from `2 knives`, `a knife` or `knife x2`."""
    return _HOW_MANY.sub("", item.strip(" :-"))


def count_of(item: str) -> int:
    """Read the count in `2 knives` or `knife x2`."""
    written = fold(" ".join(_HOW_MANY.findall(item.strip(" :-"))))
    if digits := re.search(r"\d+", written):
        return int(digits[0])
    return next((count for count, word in enumerate(_SEVERAL, start=2) if word in written), 1)


def stated_count(item: str) -> int | None:
    """Read the same, but only if one is written."""
    return None if without_count(item) == item.strip(" :-") else count_of(item)


def credits_among_gear(item: str) -> int | None:
    """Read `500 credits`."""
    found = re.fullmatch(
        r"([0-9]{1,3}(?:,?[0-9]{3}){0,2}) (?:standard |imperial )?credits(?: standard)?\.?", fold(item)
    )
    return int(found[1].replace(",", "")) if found else None


def singular(item: str) -> str:
    """Guess the singular of `grenades` or `knives`, to look it up with."""
    return re.sub(r"knives$", "knife", fold(item)).removesuffix("s")


def word_pairs(phrases: Iterable[str]) -> frozenset[tuple[str, str]]:
    """List the words that follow each other in a game's phrases."""
    return frozenset(pair for phrase in phrases for pair in pairwise(_WORD.findall(fold(phrase))))


def pieces(body: str, pairs: frozenset[tuple[str, str]]) -> list[str]:
    """Split a block at its commas, full stops and line ends, but not inside brackets or where a line only wrapped."""
    lines = [line for line in body.split("\n") if line.strip()]
    joined = []
    for line, next_line in pairwise([*lines, ""]):
        if _wraps(line, next_line, pairs):
            joined.append(f"{line} ")
        else:
            joined.append(f"{line}\n")
    one_a_line = _BREAK.sub(_end_piece, "".join(joined))
    return [piece for line in one_a_line.split("\n") if (piece := tidy(line))]


def whole_lines(body: str) -> list[str]:
    """Split a block into lines, but not where one wrapped inside a bracket."""
    return re.sub(BRACKET, lambda bracket: bracket[0].replace("\n", " "), body).split("\n")


def named_groups(spellings: dict[str, str]) -> str:
    """Make a pattern that matches any of some labels, each in a group of its own name."""
    return "|".join(f"(?P<{label}>{spelt})" for label, spelt in spellings.items())


def without_brackets(text: str) -> str:
    """Drop the brackets of some text, with all that they hold."""
    return re.sub(BRACKET, "", text)


def item_name(item: str) -> str:
    """Give the name in `2 knives (Damage +1)`."""
    return without_count(tidy(without_brackets(item)))


def in_brackets(text: str) -> str:
    """Give what the brackets of some text hold."""
    return ", ".join(bracket[1:-1] for bracket in re.findall(BRACKET, text))


def without_outer_brackets(text: str, is_a_block: Callable[[str], bool]) -> str:
    """Take the brackets off a whole block, as in `Skiff (Silhouette 2, Handling 0, Hull 5)`."""
    return re.sub(BRACKET, lambda found: f", {found[0][1:-1]}," if is_a_block(found[0]) else found[0], text)


def split_outside_brackets(text: str, at: str) -> list[str]:
    """Split text where a pattern matches, but not inside a bracket."""
    parts, start = [], 0
    for found in re.finditer(rf"(?P<bracket>{BRACKET})|{at}", text, re.IGNORECASE):
        if not found["bracket"]:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def _end_piece(found: re.Match[str]) -> str:
    if bracket := found[1]:
        return bracket.replace("\n", " ")
    return "\n"


def _wraps(line: str, next_line: str, pairs: frozenset[tuple[str, str]]) -> bool:
    """Tell whether a line runs on into the next."""
    if re.match(r"[-+(\[/|0-9]", next_line):
        return True
    if re.search(r"(?:^|[ :])-{1,3}$", line):  # A dash that stands for no value, as in `Running -`.
        return False
    if line.endswith(("+", "/", ":", "-")):
        return True
    if re.search(r", \d{1,3}$", line) and next_line[:1].islower():  # A count, as in `2 grenades`.
        return True
    ends_in_value = re.search(r"(?:\b[0-9]+[dD]?|[)\]])$", line)
    ends_in_model_number = re.search(r"[^\W\d]-[0-9]{2,}$", line)  # As in `DL-44`.
    if ends_in_value and not ends_in_model_number:
        return False
    last_word = _WORD.findall(fold(line))[-1:]
    next_word = _WORD.findall(fold(next_line))[:1]
    return next_line[:1].islower() or (*last_word, *next_word) in pairs
