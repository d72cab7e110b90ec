"""Tables in a stat block, from Markdown, a wiki or a spreadsheet, written out as `label: value` lines."""

import csv
import re
from collections.abc import Iterable
from itertools import groupby

from bot.importers.notes import Notes, has_only
from bot.rules.common.typed import fold

Row = list[str]

_RULING = re.compile(r"\s*+(?:\{\|.*+|\|\}\s*+|(?=[^|]*+\|)(?=[^-]*+-)[-|:\s]++)")
_CELL_WALL = re.compile(r"\t|\|\||!!|\|")
_LIST_HEADINGS = ("skill", "talent", "ability", "abilities")
# The headings that only say what a column is, and so are used up by reading it.
_OF_A_COLUMN = (
    r"(?:name|template|type|role|model|class|npc|pc|character|creature|droid|unit|ship|starship|vehicle|craft|weapon|gun"
    r"|attack|item|stat|statistic|attribute|characteristic|field|value|code|dice|pool|rank|effect|description|note)s?"
    r"|adversar(?:y|ies)|armament"
)
_A_STAT = re.compile(r"(?:brawn|br|soak|wounds?|sil(?:houette)?|handling|hull|scale|dex(?:terity)?|str(?:ength)?)\b")
_HEADINGS_OF_NAMES = ("name", "character", "npc", "template", "ship", "starship", "vehicle", "craft")
_A_NAME = re.compile(r"[^\W\d]{2}|^[^\W\d]")  # Not a number, nor a code such as `3D+1`.
_NEVER_A_NAME = re.compile(r"scale|skill|talent|abilit|equipment|gear|weapon|armou?r|def")
_NEEDS_NO_LABEL = "special|qualit(?:y|ies)|notes?|properties|traits"


def written_out(lines: list[str], notes: Notes) -> list[str]:
    """Rewrite each table among some lines, and leave the other lines as they are."""
    written: list[str] = []
    for is_table, group in groupby(_without_gaps(_from_csv(lines)), _is_row):
        if not is_table:
            written += group
            continue
        for _, rows in groupby(_with_corners([*map(_cells, group)]), len):
            written += _table([*rows], notes, titled=any(written))
    return written


def _from_csv(lines: list[str]) -> list[str]:
    """Put tabs between the cells of a spreadsheet that was saved as CSV. It has a row of labels, and no other text."""
    for delimiter in ",;":
        header, *body = [*filter(None, csv.reader(filter(str.strip, lines), delimiter=delimiter))] or [[]]
        are_labels = len(header) > 3 and _stats_among(header) and not re.search(r"\d", "".join(header))
        if are_labels and body and all(len(row) == len(header) for row in body):
            return ["\t".join(row) for row in [header, *body]]
    return lines


def _without_gaps(lines: list[str]) -> list[str]:
    """Drop a table's rulings and empty rows, and blank lines among its rows of numbers."""
    kept: list[str] = []
    blanks = 0
    for line in lines:
        if _RULING.fullmatch(line) or (_is_row(line) and not "".join(_cells(line)).strip("-")):
            continue
        if not line.strip():
            blanks += 1
            continue
        if blanks and not (kept and _is_next_row(kept[-1], line)):
            kept.append("")
        kept.append(line)
        blanks = 0
    return kept


def _is_next_row(above: str, line: str) -> bool:
    """Tell whether a row of numbers belongs to the wide table above it. Its last cell may have been trimmed."""
    width = len(_cells(above))
    fits = width > 3 and len(_cells(line)) in (width, width - 1)
    return _is_row(above) and _is_row(line) and fits and bool(re.search(r"\d", line))


def _with_corners(rows: list[Row]) -> list[Row]:
    """Restore the empty cells at a spreadsheet's first and last corners, which trimming a paste takes off."""
    if len(rows) < 2:
        return rows
    first, second = rows[:2]
    if len(first) + 1 == len(second) > 2 and not re.search(r"\d", "".join(first)) and not second[0].isdigit():
        rows = [["", *first], *rows[1:]]
    *above, last = rows
    if len(above[-1]) / 2 < len(last) < len(above[-1]) and len(above[-1]) > 3:
        return [*above, last + [""] * (len(above[-1]) - len(last))]
    return rows


def _is_row(line: str) -> bool:
    return "\t" in line.strip() or (line.lstrip().startswith(("|", "! ")) and len(_CELL_WALL.findall(line)) > 1)


def _cells(line: str) -> Row:
    line = line.strip(" ").removeprefix("! ").removeprefix("|").removesuffix("|")
    if "\t" not in line:
        line = line.replace("\\|", "/")  # A bar within a cell, as in a defense of `1\|0`.
    return [cell.strip() for cell in _CELL_WALL.split(line)]


def _table(rows: list[Row], notes: Notes, *, titled: bool) -> list[str]:
    """Tell from its first row and column which way a table runs."""
    if _has_a_column_each(rows):
        rows = [[*column] for column in zip(*rows, strict=True)]
    header, *body = rows
    if not body or any(re.search(r"\d", cell) for cell in header) or _stats_among(row[0] for row in rows) > 1:
        return _labels_at_left(rows, notes)
    first, *others = (fold(cell) for cell in header)
    if any(re.match(r"dam|dmg", label) for label in others) and not _stats_among(set(others) - {"scale"}):
        notes.unused(header[0], but_for=_OF_A_COLUMN)
        _note_empty_columns(header, body, notes)
        return [_weapon(header, row) for row in body]
    if first.startswith(_LIST_HEADINGS) and len(others) > 0 and not others[0].startswith(_LIST_HEADINGS):
        notes.unused(" ".join(header[1:]), but_for=_OF_A_COLUMN)
        return [f"{header[0]}:", *(_listed(row, notes) for row in body)]
    if others != ["value"] and any(header) and (len(header) > 2 or body[0][0][:1].isdigit()):
        if (nth := _column_of_names(header, body, titled=titled)) is not None:
            notes.unused(header[nth], but_for=_OF_A_COLUMN)
            header = [*header[:nth], "Name", *header[nth + 1 :]]
        _note_empty_columns(header, body, notes)
        return [line for row in body for line in _down(header, row, several=len(body) > 1)]
    return _labels_at_left(rows, notes)


def _note_empty_columns(header: Row, body: list[Row], notes: Notes) -> None:
    for label, *cells in zip(header, *body, strict=True):
        if not "".join(cells).strip("-"):
            notes.add("Columns with nothing in them", label)


def _stats_among(cells: Iterable[str]) -> int:
    return sum(bool(_A_STAT.match(fold(cell))) for cell in cells)


def _has_a_column_each(rows: list[Row]) -> bool:
    """Tell whether labels run down the left, beside a column for each of several characters or craft."""
    _, *names = rows[0]
    are_names = all(_A_NAME.search(name) and not has_only(name, _OF_A_COLUMN) for name in names)
    return len(names) > 1 and are_names and not _stats_among(rows[0]) and _stats_among(row[0] for row in rows) > 1


def _labels_at_left(rows: list[Row], notes: Notes) -> list[str]:
    """Write rows that have their own labels. A heading such as `Stat | Value` goes, and `Stat | Kell` names them."""
    header, *body = rows
    if len(header) == 2 and body and fold(header[1]) == "value":
        notes.unused(header[0], but_for=_OF_A_COLUMN)
        rows = body
    elif len(header) == 2 and fold(header[0]) in ("stat", "stats", "attribute", "characteristic"):
        rows = [header[1:], *body]
    return [_across(row) for row in rows]


def _column_of_names(header: Row, body: list[Row], *, titled: bool) -> int | None:
    """Find the column that is headed as names are, or else take the first, whatever it is headed."""
    labels = [fold(label) for label in header]
    if named := [labels.index(label) for label in _HEADINGS_OF_NAMES if label in labels]:
        return named[0]
    is_a_detail = titled and len(body) == 1 and labels[0] in ("type", "kind", "species", "class", "model")
    if is_a_detail or _NEVER_A_NAME.match(labels[0]) or not all(_A_NAME.search(row[0]) for row in body):
        return None
    return 0


def _across(row: Row) -> str:
    """Write a row that has its own labels, as `Soak | 4` does."""
    cells = [cell for cell in row if cell]
    if len(cells) == 2 and not re.search(r"[\d:]", cells[0]):
        return ": ".join(cells)
    return " ".join(cells)


def _down(header: Row, row: Row, *, several: bool) -> list[str]:
    """Write a row under its labels. Each of several rows may be a character, so a blank line follows it."""
    lines = [_across([label, cell]) for label, cell in zip(header, row, strict=True) if cell.strip("-")]
    if several:
        lines.append("")
    return lines


def _listed(row: Row, notes: Notes) -> str:
    """Write a skill or talent with its ranks, which are the first number in its row."""
    name, *others = row
    ranks = next((cell for cell in others if re.fullmatch(r"\d{1,2}(?:[dD](?:\+\d)?)?", cell)), "")
    notes.unused(", ".join(cell for cell in others if cell and cell != ranks))
    if not ranks and "-" in others:
        ranks = "-"
    return f"{name} {ranks};"


def _weapon(header: Row, row: Row) -> str:
    """Write a weapon as the books do, with its profile in brackets."""
    parts = []
    for label, cell in zip(header[1:], row[1:], strict=True):
        if not cell.strip("-") and not re.match(r"dam|dmg", fold(label)):
            continue
        if has_only(label, _NEEDS_NO_LABEL):
            parts.append(cell)
        else:
            parts.append(f"{label.replace('#', 'Count').rstrip('.:')}: {cell or '-'}")
    return f"{row[0]} ({'; '.join(parts)});"
