"""A refusal whose buttons run the command again, each with one suggested change or with a yes.

Nothing is stored. The card's footer carries the command as it was typed, and each button carries its own change.
"""

import json
import re

from msgspec import Struct

from bot.cards import card as cards
from bot.cards.card import Button, Card
from bot.cards.click import Click
from bot.cards.text import prose, size
from bot.rules.common.refusal import NoneLeft, Refusal, Suggestion, Unconfirmed
from bot.rules.common.typed import fold
from bot.rules.common.values import replace

VERB = "retry"
USED_ANYWAY = Card(title="Used anyway", text="The turn's card has what happened.", private=True)

_MOST_BUTTONS = 10
_ID_LENGTH = 100
_TITLE_LENGTH = 256
_FOOTER_LENGTH = 1_800  # Discord allows 2,048, but only 6,000 for a whole card with its description.
_LINK_OR_MENTION = re.compile(r"[\[<@]|:(?=//)")  # Written as JSON escapes, so that no client makes anything of them.
_OPTION = re.compile(r' (\w+):("(?:[^"\\]|\\.)*"|\S+)')
_ECHOED = re.compile(r"“[^”]*”|`[^`]*`")
_QUESTION_MARK = re.compile(r"(?<=[^\s?])\?(?=$| [^a-z])")
# A name can have a full stop too, as Dr. Evazan has, so only one of these words parts a question from what precedes it.
_BEFORE_A_QUESTION = re.compile(r"\. (?=(?:Did|Do|Does|Is|Are|Was|Which|Who|Whom|Whose|What|Where|How|Should) )")


class TypedCommand(Struct, frozen=True):
    """A slash command's whole name, and its options as text."""

    name: str
    options: dict[str, str]

    def __str__(self) -> str:
        return " ".join([f"/{self.name}", *(f"{option}:{_quote(text)}" for option, text in self.options.items())])

    @classmethod
    def parse(cls, line: str) -> "TypedCommand":
        """Read back what `str` wrote."""
        name = _OPTION.split(line)[0].removeprefix("/")
        return cls(name, {option: _unquote(text) for option, text in _OPTION.findall(line)})


def _quote(text: str) -> str:
    if re.fullmatch(r"[\w+-]+", text):
        return text
    return _LINK_OR_MENTION.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def _unquote(text: str) -> str:
    if text.startswith('"'):
        return str(json.loads(text))
    return text


class Edit(Struct, frozen=True):
    """New text for the characters from `start` to `end` of one option."""

    option: str
    start: int
    end: int
    text: str

    def __str__(self) -> str:
        return f"{self.option},{self.start},{self.end},{self.text}"

    @classmethod
    def parse(cls, argument: str) -> "Edit":
        """Read back what `str` wrote."""
        option, start, end, text = argument.split(",", 3)
        return cls(option, int(start), int(end), text)

    def made_to(self, command: TypedCommand) -> TypedCommand:
        """Give the command with this one change."""
        old = command.options.get(self.option, "")
        return replace(
            command, options=command.options | {self.option: old[: self.start] + self.text + old[self.end :]}
        )


def _edit_for(suggestion: Suggestion, command: TypedCommand) -> Edit | None:
    """Find where in a command a suggestion belongs. If that is in doubt there is no edit, and so no button."""
    option, meant, typed = suggestion.option, suggestion.meant, suggestion.typed
    if typed is None:
        return Edit(option, 0, len(command.options.get(option, "")), meant)
    as_whole_words = re.compile(rf"(?<![^\W\d]){re.escape(typed.strip())}(?![^\W\d])", re.IGNORECASE)
    wholes, parts = [], []
    for name, text in command.options.items():
        if fold(text) == fold(typed):
            wholes.append(Edit(name, 0, len(text), meant))
        else:
            parts += [Edit(name, found.start(), found.end(), meant) for found in as_whole_words.finditer(text)]
    edits = wholes or parts
    if suggestion.in_list:
        edits = [edit for edit in wholes + parts if edit.option == option]
    elif len(edits) > 1:
        edits = [edit for edit in edits if edit.option == option]
    if len(edits) != 1:
        return None
    return edits[0]


def _question_in(message: str) -> str:
    """Find what a refusal asks in its first line, if anything. A list of several faults is no single question."""
    first_line, _, more = message.partition("\n")
    own_words = _ECHOED.sub(lambda echo: "_" * len(echo[0]), first_line)
    mark = _QUESTION_MARK.search(own_words)
    if mark is None:
        return ""
    start = max((stop.end() for stop in _BEFORE_A_QUESTION.finditer(own_words, 0, mark.start())), default=0)
    if start and more:
        return ""
    return first_line[start : mark.end()]


def _titled(message: str) -> Card:
    """Say no, privately. If the message asks something, that is its title."""
    question = _question_in(message)
    if not question:
        return cards.refusal(message)
    title = prose(question)
    if size(title) <= _TITLE_LENGTH:  # Otherwise the title is cut short, so the text keeps the whole question.
        before, _, after = message.partition(question)
        message = before + after.lstrip()
    return replace(cards.refusal(message), title=title)


def asked_of_a_tap(question: NoneLeft, click: Click, picked: tuple[str, ...]) -> Card:
    """Ask whether to go on, with a button that repeats the click."""
    again = replace(click, anyway=picked)
    buttons = [Button(question.label, again)] if size(str(again)) <= _ID_LENGTH else []
    return replace(_titled(str(question)), buttons=buttons)


def refusal_card(refusal: Refusal, command: TypedCommand | None) -> Card:
    """Say no, privately. Offer the suggestions as buttons if there is a command that they could run again."""
    card = _titled(str(refusal))
    if command is None or size(str(command)) > _FOOTER_LENGTH:
        return card
    buttons: dict[Click, Button] = {}
    if isinstance(refusal, Unconfirmed):
        click = Click(VERB, stamp=refusal.stamp)
        buttons[click] = Button(refusal.label, click)
    for suggestion in refusal.suggestions:
        if edit := _edit_for(suggestion, command):
            click = Click(VERB, argument=str(edit))
            if size(str(click)) <= _ID_LENGTH:
                buttons[click] = Button(suggestion.label or f"Use {edit.text}", click)
    if not buttons:
        return card
    return replace(card, footer=str(command), buttons=list(buttons.values())[:_MOST_BUTTONS])
