"""The preview of an import, and the form for a pasted stat block."""

from collections.abc import Iterable

import discord

from bot.cards.card import Button, Card, Colour, Menu
from bot.cards.click import Click
from bot.cards.library import ADD, is_worth_keeping
from bot.cards.modal import TextBox, modal
from bot.cards.sheets import kind_name, sheet_blocks
from bot.cards.text import clip, escape, paginate, prose, size, unescape
from bot.engine.commands.importing import Picked, Preview, mark
from bot.rules.common import limits
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.fight.combatant import people_among

BLOCK, NAME = "block", "name"  # The ids of the form's two boxes.
CANCELLED = Card(title="Import cancelled", text="Nothing was saved.", private=True)

_PASTE_LENGTH = 4_000
_TEXT_LENGTH = 3_900
_NOTES_LENGTH = 1_800
_MOST_ESCAPES = 100  # Discord's apps stop drawing a message after about 200 pieces of markdown.
_NAMED = 3  # More who share a note are only counted.
_NOTES_FILE = "to-check.txt"
_IN_THE_FILE = f"…and more. The whole list is in the attached `{_NOTES_FILE}`."


def preview_card(preview: Preview) -> Card:
    """Show what was read and what was not, or ask which of a file's characters to show."""
    if len(preview.picked) == 1:
        return _one_card(preview, preview.picked[0])
    if preview.picked:
        return _several_card(preview)
    reading = preview.reading
    closing, file = _to_check([_note(note) for note in reading.notes], _NOTES_LENGTH)
    text = f"Read from {reading.source}. Pick one to see it.\n\n{closing}".strip()
    buttons = [*_add_the_file(preview), _cancel(preview)]
    if preview.by_gm:
        everyone = Click("pick-imports", preview.table, preview.id, argument=_ticks(range(len(reading.drafts))))
        buttons.insert(0, Button(f"Pick all {len(reading.drafts)}", everyone))
    return Card(
        title="Import which character?", text=text, private=True, menus=_menus(preview), buttons=buttons, file=file
    )


def _menus(preview: Preview) -> list[Menu]:
    """Offer the characters of a file that has more than one."""
    names = {nth: f"{draft.who.name} ({kind_name(draft.who.kind)})" for nth, draft in enumerate(preview.reading.drafts)}
    menus = []
    if len(names) > 1:
        menus.append(Menu("Pick a character", Click("pick-import", preview.table, preview.id), names))
    if len(names) > 1 and preview.by_gm:
        menus.append(
            Menu("Or several, to save together", Click("pick-imports", preview.table, preview.id), names, many=True)
        )
    return menus


def _add_the_file(preview: Preview) -> list[Button]:
    if (whole := preview.reading.whole) is None:
        return []
    label = f"{ADD} · all {len(whole.entries) + whole.left_over:,}"
    return [Button(label, Click("library-add-file", preview.table, preview.id))]


def _cancel(preview: Preview) -> Button:
    return Button("Cancel", Click("cancel-import", preview.table, preview.id))


def _ticks(nths: Iterable[int]) -> str:
    """Write which drafts are meant as one number, a bit for each, since a list would not fit a button."""
    return str(sum(1 << nth for nth in nths))


def ticked(ticks: str) -> tuple[int, ...]:
    """Read which drafts a button means. A menu has no ticks."""
    bits = int(ticks or "0")
    return tuple(nth for nth in range(bits.bit_length()) if bits & (1 << nth))


def _one_card(preview: Preview, picked: Picked) -> Card:
    menus, notes = _menus(preview), [*_notes(preview, picked), *preview.reading.notes]
    if preview.by_gm:
        kinds = {str(kind): kind_name(kind) for kind in preview.kinds}
        click = Click("pick-import-kind", preview.table, preview.id, argument=str(picked.nth))
        menus.append(Menu("Change the kind", click, kinds))
    verb, fate, colour = "Import", f"This makes a new {picked.who.noun}", Colour.PLAIN
    if picked.who.id:
        verb, fate, colour = "Update", "This replaces the sheet and keeps the harm", Colour.WARNING
    opening = f"{fate} ({kind_name(picked.who.kind)}). Read from {preview.reading.source}."
    blocks, room = sheet_blocks(picked.who), _TEXT_LENGTH - size(opening)
    whole_sheet = "\n\n".join(paginate(blocks, room))
    # A long sheet gives way to the notes, since it can be seen later.
    closing, file = _to_check([_note(note) for note in notes], max(room - size(whole_sheet), _NOTES_LENGTH))
    sheet = _first_page(blocks, room - size(closing), "…and more, which `/character show` will list.")
    return Card(
        title=f"{verb} {escape(picked.who.name)}?",
        text=f"{opening}\n\n{sheet}\n\n{closing}".strip(),
        colour=colour,
        footer=_footer([picked]),
        private=True,
        menus=menus,
        buttons=[*_ways_to_save(preview, picked), _cancel(preview)],
        file=file,
    )


def _ways_to_save(preview: Preview, picked: Picked) -> list[Button]:
    def click(instead: str = "") -> Click:
        argument = f"{picked.nth},{picked.who.id},{picked.chosen_kind or ''},{instead}"
        return Click("save-import", preview.table, preview.id, argument=argument)

    buttons = [Button("Save", click(), discord.ButtonStyle.success)]
    if picked.kept:
        buttons.append(Button("Use only the file", click("replace")))
    if picked.who.id and picked.who.is_npc and preview.by_gm:
        buttons.append(Button("Keep both", click("add")))
    if preview.by_gm and is_worth_keeping(picked.who):
        one = Click("library-add-draft", preview.table, preview.id, argument=f"{picked.nth},{picked.who.kind}")
        buttons += [Button(ADD, one), *_add_the_file(preview)]
    return buttons


def _several_card(preview: Preview) -> Card:
    """List who would be saved. A note that several of them share is given once."""
    lines: list[str] = []
    noted: dict[str, list[str]] = {}
    for picked in preview.picked:
        line = f"- {escape(picked.who.name)} ({kind_name(picked.who.kind)})"
        if picked.who.id:
            line += ": **update**"
        lines.append(line)
        for note in _notes(preview, picked):
            noted.setdefault(note, []).append(escape(picked.who.name))
    notes = []
    for note, names in noted.items():
        whose = ", ".join(names)
        if len(names) > _NAMED:
            whose = f"{len(names)} of them"
        notes.append(f"**{whose}:** {_note(note)}")
    opening = f"Read from {preview.reading.source}. An update replaces the sheet and keeps the harm."
    listed = "\n".join([opening, *lines])
    closing, file = _to_check([*notes, *map(_note, preview.reading.notes)], _TEXT_LENGTH - size(listed))
    argument = f"{_ticks(picked.nth for picked in preview.picked)},{mark(preview.picked)}"
    save = Click("save-imports", preview.table, preview.id, argument=argument)
    return Card(
        title=f"Import {len(lines)} characters?",
        text=f"{listed}\n\n{closing}".strip(),
        footer=_footer(preview.picked),
        private=True,
        menus=_menus(preview),
        buttons=[
            Button(f"Save {len(lines)}", save, discord.ButtonStyle.success),
            *_add_the_file(preview),
            _cancel(preview),
        ],
        file=file,
    )


def _footer(picked: Iterable[Picked]) -> str:
    if any(isinstance(who, FfgCharacter) for who in people_among(one.who for one in picked)):
        return "Gear is not imported, but for weapons and armour. Nothing changes until you save."
    return "Nothing changes until you save."


def _notes(preview: Preview, picked: Picked) -> list[str]:
    """List what was assumed of a character's kind, and then what the reader noted."""
    notes, kind = [], kind_name(picked.who.kind)
    if picked.kind_is_assumed and picked.who.id:
        notes.append(f"The file does not settle the kind, so it stays {kind}.")
    elif picked.kind_is_assumed:
        notes.append(f"The file does not settle the kind, so {kind} is assumed.")
    if preview.reading.scene and picked.who.kind == "pc":
        notes.append("`scene` is for NPCs, so it applies only if you change the kind.")
    if picked.kept:
        notes.append(f"The file lacks these, which are kept from the table's sheet: “{', '.join(picked.kept)}”.")
    return [*notes, *picked.notes]


def _to_check(notes: list[str], room: int) -> tuple[str, tuple[str, bytes] | None]:
    """List notes in the room that a card has. If they do not all fit, give a file with every word of them too."""
    if not notes:
        return "", None
    whole = "\n".join(["**To check**", *(f"- {note}" for note in notes)])
    shown = clip(whole, room)
    if shown.count("\\") > _MOST_ESCAPES:
        shown = "\\".join(shown.split("\\")[: _MOST_ESCAPES + 1])
    if shown == whole:
        return whole, None
    shown = clip(shown, room - size(_IN_THE_FILE)).rpartition(" ")[0]
    plain = unescape(whole.replace("**", ""))
    return f"{shown}\n{_IN_THE_FILE}", (_NOTES_FILE, f"{plain}\n".encode())


def _first_page(blocks: list[list[str]], limit: int, cut: str) -> str:
    first, *others = paginate(blocks, limit)
    if others:
        return f"{first}\n{cut}"
    return first


def _note(note: str) -> str:
    """Escape a note, all of whose text from the file comes after its first quotation mark."""
    heading, mark, listed = note.partition("“")
    return prose(heading) + mark + escape(listed)


def paste_form(table: int, scene: str) -> discord.ui.Modal:
    """Ask for a stat block."""
    return modal(
        "Paste a stat block",
        Click("paste-import", table, argument=scene),
        TextBox(BLOCK, "Stat block", _PASTE_LENGTH, "As printed, with the name first", required=True, is_tall=True),
        TextBox(NAME, "Name", limits.NAME_LENGTH, "If it has none, or you want another"),
    )
