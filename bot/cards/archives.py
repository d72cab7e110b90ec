"""Cards for exporting and deleting a table."""

from discord import ButtonStyle

from bot.cards.card import Button, Card, Colour
from bot.cards.click import Click
from bot.engine.commands.archives import Census
from bot.engine.exports import ExportFile
from bot.rules.common.typed import counted


def export_card(census: Census, file: ExportFile) -> Card:
    """Hand over an export."""
    return Card(
        title="Your table, exported",
        text=(
            f"{counted(census.characters, 'character')}, with the settings, encounter, library and history. "
            "It holds every hidden number, so keep it from the players.\n"
            "`/table restore` brings it back in any channel with no table."
            f"{_left_out(census, file)}"
        ),
        private=True,
        file=_attachment(census, file),
    )


def confirm_delete_card(census: Census, file: ExportFile) -> Card:
    """Hand over an export, and ask before erasing the table."""
    return Card(
        title="Delete this table?",
        text=(
            "**Download this export first.** It will be the only copy, and this message will vanish. "
            "`/table restore` brings the table back from it.\n"
            f"Delete erases {counted(census.characters, 'character')}, the library and the whole history, in every "
            "channel that uses the table, and cannot be undone."
            f"{_left_out(census, file)}"
        ),
        colour=Colour.GRAVE,
        private=True,
        file=_attachment(census, file),
        buttons=[
            Button("Delete", Click("erase-table", census.table, census.last_action), ButtonStyle.danger),
            Button("Cancel", Click("keep-table", census.table)),
        ],
    )


def _attachment(census: Census, file: ExportFile) -> tuple[str, bytes]:
    return f"bacta-table-{census.last_action}.json", file.contents


def _left_out(census: Census, file: ExportFile) -> str:
    """Write a last line on what the table holds and the file does not, if anything."""
    missing = []
    if attacks := census.attacks - file.attacks:
        missing.append(counted(attacks, "pending attack"))
    if actions := census.actions - file.actions:
        missing.append(f"{counted(actions, 'action')} of the history")
    if not missing:
        return ""
    return f"\n**Left out of the file,** oldest first, so that it can be uploaded again: {' and '.join(missing)}."


DELETED = Card(title="Table deleted", text="Everything about it has been erased.", colour=Colour.FINAL)
KEPT = Card(title="Table kept", text="Nothing was erased.", private=True)
