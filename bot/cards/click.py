"""What a button stands for, as it is kept in the button's `custom_id`."""

import re

from msgspec import Struct

NOT_UNDERSTOOD = "I no longer understand that button. `/status` shows how things stand, and brings back what waits."

_CUSTOM_ID = re.compile(r"2:([a-z-]+):([0-9]+):([0-9]+):([0-9]+):([0-9]+)(?:@([0-9]+))?(?:!([0-9,]*))?:(.*)")
PICK = "pick"  # The verb of a menu whose entries are clicks of their own.


class Click(Struct, frozen=True):
    """All that the bot needs to answer a button, menu or form, so that it still works after a restart.

    `verb` picks the handler, and `id` is the record or action that it acts on. `stamp` is that record's stamp when the
    card was drawn, by which a stale click is known. `page` is the page to turn to. Whatever else a verb needs goes in
    `argument`. Messages outlive releases, so when a verb's fields change their meaning, rename it: an old button is
    then refused, and never misread.
    """

    verb: str
    table: int = 0
    id: int = 0
    stamp: int = 0
    argument: str = ""
    page: int = 0
    turn: int = 0  # The turn whose card it is on. Once that has passed, it is refused.
    anyway: tuple[str, ...] | None = None  # On Use anyway, which repeats a click: the ids that were picked with it.

    def __str__(self) -> str:
        on_turn = f"@{self.turn}" if self.turn else ""
        anyway = "" if self.anyway is None else f"!{','.join(self.anyway)}"
        return f"2:{self.verb}:{self.table}:{self.id}:{self.stamp}:{self.page}{on_turn}{anyway}:{self.argument}"

    @classmethod
    def parse(cls, custom_id: str) -> "Click | None":
        """Read a `custom_id`, or give None if it is not of this form."""
        if found := _CUSTOM_ID.fullmatch(custom_id):
            verb, table, id_, stamp, page, turn, picked, argument = found.groups()
            anyway = None if picked is None else tuple(filter(None, picked.split(",")))
            return cls(verb, int(table), int(id_), int(stamp), argument, int(page), int(turn or 0), anyway)
        return None
