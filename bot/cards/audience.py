"""Who will read a card, and so what it may say."""

from collections.abc import Mapping

from msgspec import Struct, field

from bot.cards.card import PAGE_LENGTH, Button, Card
from bot.cards.click import Click
from bot.cards.text import dotted, page_number, paginate
from bot.rules.common.values import replace
from bot.rules.fight.beats import Subject
from bot.rules.fight.secrecy import Viewer

HIDDEN_NOTE = "Only a GM sees an NPC's numbers"


class Audience(Struct, frozen=True):
    """The whole channel or, if `private`, the viewer alone. `icons` are the emojis that have been uploaded.

    Cards are brief, unless the reader has clicked Details and so wants them `in_full`. That never decides whose
    numbers are shown: only `sees` does.
    """

    viewer: Viewer
    private: bool
    icons: Mapping[str, str] = field(default_factory=dict)
    in_full: bool = False

    def sees(self, subject: Subject | None) -> bool:
        """Tell whether a character's numbers may be shown."""
        reader = self.viewer if self.private else self.viewer.in_public
        return subject is None or reader.sees_numbers(subject)

    def details(self, view: str, id_: int = 0, label: str = "Details") -> Button:
        """Make the button that opens a view in full, for the clicker alone."""
        return Button(label, Click("details", self.viewer.table, id_, argument=view))

    def turn_pages(self, view: str, id_: int, page: int, *, has_more: bool) -> list[Button]:
        """Make the buttons that lead through a long view, keeping to the numbers that this card shows."""
        verb = "page"
        if self.in_full:
            verb = "details-page"
        elif self.private:
            verb = "own-page"
        table = self.viewer.table
        buttons = []
        if page > 0:
            buttons.append(Button("Previous page", Click(verb, table, id_, argument=view, page=page - 1)))
        if has_more:
            buttons.append(Button("Next page", Click(verb, table, id_, argument=view, page=page + 1)))
        return buttons

    def paged(self, card: Card, blocks: list[list[str]], view: str, id_: int, page: int, gap: str = "\n\n") -> Card:
        """Fill a card with one page of its blocks. `view` and `id_` tell `cogs/pages.py` how to draw the others."""
        pages = paginate(blocks, PAGE_LENGTH, gap)
        page = min(page, len(pages) - 1)
        return replace(
            card,
            text=pages[page],
            private=self.private,
            footer=dotted([card.footer, page_number(page, len(pages))]),
            buttons=card.buttons + self.turn_pages(view, id_, page, has_more=page + 1 < len(pages)),
        )
