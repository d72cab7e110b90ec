"""Reading what people type: case, accents, spacing and punctuation make no difference."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from bot.rules.common import likeness, limits
from bot.rules.common.refusal import Refusal, Suggestion

T = TypeVar("T")

_TYPOGRAPHY = str.maketrans("‘’“”„−–—‐‑‒", '\'\'"""------')
_EMOJI_JOINER = "\u200d"
_UNSEEN = ("Cc", "Cf", "Cs")  # Unicode categories: controls, format marks and surrogates.
_PUNCTUATION = re.compile(r"[\W_]+")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_DIGITS = r"(?P<amount>(?:[-+] ?)?[0-9]{1,12}(?:,[0-9]{3}\b){0,4})"
_AMOUNT = re.compile(rf"(?:^|(?<=[,;\n])) {{0,3}}(?P<unit>xp|credits?)[ :=]{{0,3}}{_DIGITS}", re.IGNORECASE)
_AMOUNT_FIRST = re.compile(rf"(?:^|(?<=[,;\n] )){_DIGITS} ?(?P<unit>xp|credits?)(?= ?(?:[,;\n]|$))", re.IGNORECASE)
_END_OF_A_PIECE = re.compile(r"[\r\n]|[,;](?![^()\r\n]{0,200}\))(?!(?<=[0-9],)[0-9]{3}\b)")
_VALUE = r"[0-9]{1,2}(?: ?d6?)?(?: ?\+ ?[0-9])?"
_BARE_VALUES = re.compile(
    r"(?<![^,;\n]) ?(?:"
    rf"(?P<run>{_VALUE}(?:[\s,;/]{{1,4}}{_VALUE}){{2,11}}|[1-6]{{6}})(?=[ .]{{0,3}}(?:[,;\r\n]|$))"
    rf"|(?P<before_words>{_VALUE}(?: {_VALUE}){{5}})(?= [^\W\d]))",
    re.IGNORECASE,
)
_QUOTED_LENGTH = 60
_REMEMBERED_NAMES = 4_096
_SUGGESTIONS = 5
_SHORTEST_SUGGESTIVE = 3
_SHORTEST_MISSPELT_WORD = 5


def tidy(text: str) -> str:
    """Put text on one line with single spaces, and drop what cannot be seen."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or c == _EMOJI_JOINER or unicodedata.category(c) not in _UNSEEN)
    return " ".join(unicodedata.normalize("NFC", text).split())


def straighten(text: str) -> str:
    """Replace typographic quotes and dashes with the keyboard's."""
    return text.translate(_TYPOGRAPHY)


def fold(text: str) -> str:
    """Reduce text to the form in which names are compared."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", straighten(text)) if not unicodedata.combining(c))
    return tidy(text).casefold()


def squash(text: str) -> str:
    """Fold text and drop its punctuation, so that `Ranged: Heavy` is `Ranged (Heavy)`."""
    folded = fold(text)
    return _PUNCTUATION.sub("", folded) or folded


def quoted(text: str) -> str:
    """Echo typed text in a refusal."""
    text = tidy(text)
    if len(text) > _QUOTED_LENGTH:
        text = f"{text[:_QUOTED_LENGTH]}…"
    return f"“{text}”"


def clean(text: str, what: str = "A name", limit: int = limits.NAME_LENGTH) -> str:
    """Tidy text that will be stored, refusing it when empty or too long."""
    text = tidy(text)
    if not fold(text).strip(_EMOJI_JOINER):
        raise Refusal(f"{what} cannot be empty.")
    if len(text) > limit:
        raise Refusal(f"{what} can be {limit} characters long, and {quoted(text)} is {len(text):,}.")
    return text


def require_clean(text: str, what: str, limit: int = limits.NAME_LENGTH) -> None:
    """Refuse text from a file that could not have been stored by typing it."""
    if clean(text, what, limit) != text:
        raise Refusal(f"{what} has stray spaces or hidden characters: {quoted(text)}.")


def is_number(text: str) -> bool:
    """Tell whether text is a whole number, signed or not."""
    return re.fullmatch(r"[-+]? ?[0-9]+", fold(text)) is not None


def is_signed(text: str) -> bool:
    """Tell whether a typed code or number changes the one that there is, rather than standing in its place."""
    return fold(text).startswith(("+", "-"))


def number(text: str, what: str, low: int = 0, high: int = limits.NUMBER) -> int:
    """Read a whole number within bounds."""
    digits = fold(text).replace(" ", "")
    if not is_number(text) or len(digits) > len(str(2**31)):
        raise Refusal(f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}.")
    return limits.bounded(int(digits), what, low, high)


def entries(line: str) -> list[str]:
    """Split a typed list at its commas, semicolons and line ends."""
    return [entry for part in re.split(r"[,;\r\n]", line) if (entry := tidy(straighten(part)).strip(" ."))]


def pieces(line: str) -> list[str]:
    """Split a list as `entries` does, but not within brackets or within a number such as 1,500."""
    line = re.sub(r"(?i)((?: x|×)[0-9]{1,2}),(?=[0-9])", r"\1, ", line)  # As in `stimpack x2,120 credits`.
    return [piece for part in _END_OF_A_PIECE.split(line) if (piece := tidy(straighten(part)).strip(" ."))]


def with_bare_values_named(line: str, names: Sequence[str]) -> str:
    """Rewrite `3 2 2 2 1 2` in a line of stats as `Brawn 3, Agility 2` and so on, given the names in their order."""

    def named(found: re.Match[str]) -> str:
        run = found["run"] or found["before_words"]
        values = list(run) if run.isdigit() else re.findall(_VALUE, run, re.IGNORECASE)
        if len(values) != len(names):
            raise Refusal(f"{quoted(run)} is {len(values)} numbers. Give {len(names)}: {', '.join(names)}.")
        return "".join(f" {name} {value}," for name, value in zip(names, values, strict=True))

    return _BARE_VALUES.sub(named, re.sub(r"[^\S\r\n]+", " ", line).replace("\ufeff", ""))


def _spelling(text: str) -> str:
    """Squash a name, but keep its numbers apart: "Act 1.1" is not "Act 11"."""
    return ".".join(map(squash, _BETWEEN_DIGITS.split(text)))


# The names on offer are the same from one command to the next, and each lookup goes through them all.
fold_known = lru_cache(_REMEMBERED_NAMES)(fold)
_known_spelling = lru_cache(_REMEMBERED_NAMES)(_spelling)


def _emoji(text: str) -> set[str]:
    if text.isascii():
        return set()
    return {c for c in text if unicodedata.category(c) == "So"}


def _with_emoji_of(typed: str, names: Collection[str]) -> Collection[str]:
    """Leave out the names that have another emoji than the one that was typed, which may be all that differs."""
    if wanted := _emoji(typed):
        return [name for name in names if not _emoji(name) or wanted <= _emoji(name)]
    return names


def _same_name(typed: str, names: Collection[str]) -> list[str]:
    """List the names that are `typed` exactly, or else those that are but for punctuation."""
    folded, spelled = fold(typed), _spelling(typed)
    exact = [name for name in names if fold_known(name) == folded]
    return exact or [name for name in _with_emoji_of(typed, names) if _known_spelling(name) == spelled]


def lookup(typed: str, options: Mapping[str, T]) -> T | None:
    """Return the option with exactly this name or, if there is only one, the option that has it but for punctuation."""
    names = _one_for_each(_same_name(typed, options), options)
    return options[names[0]] if len(names) == 1 else None


def find(
    typed: str,
    options: Mapping[str, T],
    what: str,
    hint: str = "",
    synonyms: Mapping[str, str] | None = None,
    *,
    rare: Collection[str] = (),
) -> T:
    """Return the one option that `typed` names: see `named_by`. Never guess: refuse, suggesting the nearest names.

    `synonyms` gives the word in the names for each other word that people use, in the singular and in lower case.
    They are tried only when no name fits, so they never hide a name of the table's own.
    A name in `rare` gives way, unless it is typed whole, when exactly one other option fits.
    """
    if typed in options:
        return options[typed]
    meant = []
    if rare and squash(typed) not in map(squash, rare):
        meant = _meant(typed, {name: option for name, option in options.items() if name not in rare}, synonyms)
    if len(meant) != 1:
        meant = _meant(typed, options, synonyms)
    if len(meant) == 1:
        return options[meant[0]]
    if meant:
        cause, hint = f"{quoted(typed)} could be {either(meant)}.", "Type more of the name."
    else:
        cause = f"There is no {what} called {quoted(typed)}."
        if meant := _one_for_each(nearest(typed, options), options):
            cause += f" Did you mean {either(meant)}?"
    raise Refusal(cause, [Suggestion(what, name, typed) for name in meant[:_SUGGESTIONS]], hint)


def _meant(typed: str, options: Mapping[str, T], synonyms: Mapping[str, str] | None) -> list[str]:
    names = named_by(typed, options)
    if not names and synonyms:
        names = named_by(_reworded(typed, synonyms), options)
    return _one_for_each(names, options)


def named_by(typed: str, names: Collection[str]) -> list[str]:
    """List the names that fit `typed` in the closest way that any does.

    The ways are: the whole name, the whole but for punctuation, its beginning, its plural, and some of its words or
    parts of them, as `heavy pistol` is of "Heavy blaster pistol" and `troopers` of "Stormtrooper".
    """
    if same := _same_name(typed, names):
        return same
    folded, squashed, names = fold(typed), _spelling(typed), _with_emoji_of(typed, names)
    spelled = {name: _known_spelling(name) for name in names}
    if begun := [name for name in names if squashed and spelled[name].startswith(squashed)]:
        return begun
    singulars = likeness.singulars(squashed)
    if same := [name for name in names if spelled[name] in singulars]:
        return same
    words = set(likeness.words_of(folded))
    return [name for name in names if likeness.has_words(likeness.words_of(fold_known(name)), words)]


def _reworded(typed: str, synonyms: Mapping[str, str]) -> str:
    """Replace the whole of some text, or else each of its words, with its synonym."""

    def synonym(word: str) -> str | None:
        return next((synonyms[singular] for singular in likeness.singulars(word) if singular in synonyms), None)

    return synonym(squash(typed)) or " ".join(synonym(word) or word for word in likeness.words_of(fold(typed)))


def _one_for_each(names: Iterable[str], options: Mapping[str, T]) -> list[str]:
    """Drop each name that is only another spelling of an earlier one."""
    kept: list[str] = []
    for name in names:
        if all(options[name] != options[other] for other in kept):
            kept.append(name)
    return kept


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    """List the names that contain `typed`, then those that it misspells, or else those with a word that it does."""
    wanted = squash(typed)[: limits.NAME_LENGTH]
    spelled = {squash(name): name for name in names}
    containing = [key for key in spelled if len(wanted) >= _SHORTEST_SUGGESTIVE and wanted in key]
    near = [spelled[key] for key in dict.fromkeys(containing + likeness.slips_from(wanted, spelled))]
    if not near and len(wanted) >= _SHORTEST_MISSPELT_WORD:
        words = {name: likeness.words_of(fold(name)) for name in spelled.values()}
        slips = set(likeness.slips_from(wanted, set().union(*words.values())))
        near = [name for name in words if slips.intersection(words[name])]
    return near[:_SUGGESTIONS]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Filter names for autocomplete, those that begin with `typed` first."""
    wanted = squash(typed)
    places = {name: squash(name).find(wanted) for name in names}
    return sorted((name for name, place in places.items() if place >= 0), key=lambda name: places[name] > 0)


def having_words(typed: str, names: Iterable[str]) -> list[str]:
    """Filter names by some of their words, or parts of them, in any order. Those that begin with `typed` come first."""
    pieces, whole = likeness.words_of(fold(typed)) or [fold(typed)], squash(typed)
    found = {name: squash(name) for name in names}
    for piece in dict.fromkeys(pieces):
        forms = likeness.singulars(piece) if len(piece) > _SHORTEST_SUGGESTIVE else {piece}
        has_it = re.compile("|".join(map(re.escape, forms))).search
        found = {name: spelled for name, spelled in found.items() if has_it(spelled)}
    return sorted(found, key=lambda name: not found[name].startswith(whole))


def either(names: Iterable[str]) -> str:
    """Join a few alternatives: "Kell, Kett or Kira"."""
    *first, last = names
    if len(first) >= _SUGGESTIONS:
        first, last = first[: _SUGGESTIONS - 1], f"{len(first) - _SUGGESTIONS + 2} others"
    if not first:
        return last
    return f"{', '.join(first)} or {last}"


def possessive(name: str) -> str:
    """Write "Vorn's", or "Stormtroopers'"."""
    if name.endswith("s"):
        return f"{name}'"
    return f"{name}'s"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Put a number before its noun: "1 wound", "2 successes"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count} {plural or noun + 's'}"


def with_plain_amounts(line: str) -> str:
    """Rewrite `credits 1,500`, `1,500 credits` and `xp - 5` in a line of stats as a name and then a plain number."""
    line = _AMOUNT_FIRST.sub(r"\g<unit> \g<amount>", straighten(line))
    return _AMOUNT.sub(lambda found: f"{found['unit']} {re.sub('[ ,]', '', found['amount'])}", line)


def capitalised(text: str) -> str:
    """Give text its capital letter, and leave the rest as it is."""
    return text[:1].upper() + text[1:]
