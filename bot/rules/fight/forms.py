"""A sheet as a form: what its boxes show, what is made of them, and what a change has changed.

A form has no parser. Each thing in a box becomes an entry in a line of stats, which the game reads as any other.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, get_args

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.catalogue import Catalogue
from bot.rules.common.events import Difference
from bot.rules.common.options import Kind, NewCharacter
from bot.rules.common.refusal import Faults, Refusal
from bot.rules.common.typed import capitalised, clean, fold, pieces, with_bare_values_named
from bot.rules.common.values import replace
from bot.rules.fight import belongings
from bot.rules.fight.belongings import Kit
from bot.rules.fight.combatant import C
from bot.rules.fight.kinds import split_kind, split_side
from bot.rules.fight.portraits import split_portrait

Box = Literal["name", "numbers", "skills", "talents", "gear"]
LISTS: tuple[Box, ...] = ("numbers", "skills", "talents", "gear")
BOXES: tuple[Box, ...] = ("name", *LISTS)
Boxes = dict[Box, str]

_BETWEEN = ", "
_NEXT_CELL = re.compile(r"\t(?! ?[-+]?[0-9]+(?:[dD]|\b(?! \w)))")  # A tab, unless just a number follows it.
# A phone makes a full stop of two spaces. One after a short word, as in `Mk. II`, is left as an abbreviation's.
_FULL_STOP = re.compile(r"(?:(?<=[0-9)])|(?<=[0-9][dD])|(?<=[^\W\d]{4}))\. +(?=\S)")
_LIST_NUMBER = re.compile(r"^ ?[0-9]{1,2}[.)] (?=[^\W\d])", re.MULTILINE)
_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
_MOST_JOINED = 10  # By `and`, in one entry.
_ENDS_IN_A_NUMBER = re.compile(r"[0-9][dD)]?$")
_NOTHING = ("none", "nothing", "n/a", "-")
_PARTICULAR = re.compile(
    r"(?<![^,;\n]) ?(portrait[ :=]{1,3}(?:<?https?:\S{1,999}|none)|side[ :=]{1,3}(?:ally|enemy)"
    rf"|kind[ :=]{{1,3}}(?:{'|'.join(get_args(Kind))}))(?=[ .]{{0,3}}(?:[,;\r\n]|$))",
    re.IGNORECASE,
)
_FENCE = re.compile(r"```(?:\w+$)?", re.MULTILINE)
_DRESSING = re.compile(r'^(?:[-•] |[ "*`•])+|(?<![ "*`])[ "*`]+$')
_CREDITS = re.compile(r"(?:credits?|cr)[ :=]*(?P<last>[-+]?[0-9,]+)|(?P<first>[-+]?[0-9,]+) ?(?:credits?|creds?|cr)")
_SAYS_WHAT_IT_IS = re.compile(r"(?:no|gear|weapon|note)\b|armou?r\b.*[0-9]|.*\(.*[0-9] (?:soak|defen[cs]e)")


class Entry(Struct, frozen=True, array_like=True):
    """One thing on a sheet. If it has a `box`, that box shows it as `text`."""

    kind: str
    name: str
    value: str = ""
    box: Box | None = None
    text: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """What it is, whatever its value."""
        return self.kind, self.name


def numbered(kind: str, name: str, value: object, box: Box | None = None) -> Entry:
    """Make an entry that is typed as its name and then its number."""
    return Entry(kind, name, str(value), box, f"{name} {value}")


class Prompt(Struct, frozen=True):
    """What a box is called, what it asks for, and what it shows while it is empty."""

    label: str
    hint: str
    example: str


class Start(Struct, frozen=True):
    """A form that is filled in already. `given` is stats that come with it, and are in no box."""

    label: str
    boxes: Boxes = {}
    given: str = ""


class FormRules(ABC, Generic[C]):
    """One game's form."""

    prompts: ClassVar[Mapping[Box, Prompt]]
    starts: ClassVar[Sequence[Start]]  # Species or templates.
    start_prompt: ClassVar[str]
    ready_made: ClassVar[Sequence[Start]]
    first_six: ClassVar[Sequence[str]]  # What six bare numbers are.
    supplies: ClassVar[Sequence[str]]  # Those that its rules use up.
    weapons: ClassVar[Catalogue[Any]]
    armor: ClassVar[Catalogue[Any]]
    new_options: ClassVar[type[NewCharacter]]

    @abstractmethod
    def kit(self, who: C) -> Kit:
        """Give what a character carries."""

    @abstractmethod
    def credits(self, who: C) -> int | None:
        """Give a character's credits, if they count them."""

    @abstractmethod
    def own_entries(self, who: C) -> Iterator[Entry]:
        """List all that stats can change on a person's sheet, but for `kit` and `credits`."""

    @abstractmethod
    def as_stat(self, box: Box, piece: str, who: C | None) -> str:
        """Write something from a box other than Gear as it would be typed in a line of stats."""

    @abstractmethod
    def is_home_made(self, stat: str) -> bool:
        """Tell whether what `as_stat` wrote is a talent or a power that the game does not have."""

    @abstractmethod
    def set_stats(self, who: C, line: str) -> C:
        """Apply a line of stats to a person."""

    @abstractmethod
    def without(self, who: C, entry: Entry) -> C:
        """Take one of `own_entries` off a sheet, unless no sheet can do without it."""

    @abstractmethod
    def with_kit(self, who: C, kit: Kit) -> C:
        """Give a character the changed copy of their `kit`."""

    def with_wear_from(self, giver: C, taker: C, weapon: str) -> C:
        """Leave a weapon that has changed hands in the state that it was in."""
        return taker

    def entries(self, who: C) -> list[Entry]:
        """List all that is on a person's sheet."""
        kit, money = self.kit(who), self.credits(who)
        found = [Entry("name", "Name", who.name), Entry("kind", "Kind", who.kind), *self.own_entries(who)]
        for name in who.weapon_names:
            count = kit.supplies.get(name)
            text = name if count is None else f"{name} x{count}"
            found.append(Entry("weapon", name, "" if count is None else str(count), "gear", text))
        for name, count in kit.supplies.items():
            if name not in who.weapon_names:
                found.append(Entry("supply", name, str(count), "gear", belongings.amount_of(name, count)))
        found += [Entry("gear", text, "", "gear", text) for text in kit.gear]
        if money is not None:
            found.append(Entry("credits", "Credits", f"{money:,}", "gear", f"{money} credits"))
        return found

    def differences(self, was: C, now: C) -> list[Difference]:
        """List what differs between two sheets."""
        before, after = ({entry.key: entry.value for entry in self.entries(who)} for who in (was, now))
        return [
            Difference(capitalised(belongings.plural(name) if kind == "supply" else name), old, new)
            for kind, name in after | before
            if (old := before.get((kind, name))) != (new := after.get((kind, name)))
        ]

    def shown(self, who: C) -> list[Entry]:
        """List what Edit shows: all that has a box and fits in it, and would be read back as one thing."""
        room, found = dict.fromkeys(LISTS, limits.BOX_LENGTH), [Entry("name", "Name", who.name, "name", who.name)]
        for entry in self.entries(who):
            size = len(entry.text.encode("utf-16-le")) // 2 + len(_BETWEEN)
            if (
                entry.box
                and size <= room[entry.box]
                and "```" not in entry.text
                and len(_as_pasted(f"a, {entry.text}, z")) == 3
            ):
                room[entry.box] -= size
                found.append(entry)
        return found

    def options(self, typed: Boxes, given: str) -> NewCharacter:
        """Read the form of a new character as the options of a `new` command."""
        added = self._added([], typed)
        line, faults = self._line(added, None)
        options = self.new_options(name=typed.get("name", ""), stats=f"{given}\n{line}".strip() or None)
        if faults and line:  # So that one refusal names the faults in every box.
            kind, stats = split_kind(split_side(split_portrait(options.stats)[1])[1], get_args(Kind))
            with faults.noted():
                self.draft(replace(options, kind=kind, stats=stats))
        faults.refuse_any()
        return options

    @abstractmethod
    def draft(self, options: NewCharacter) -> C:
        """Build a sheet from what `options` gave."""

    def edit(self, who: C, shown: Sequence[Entry], typed: Boxes) -> C:
        """Apply to a sheet, as it now is, whatever differs between what its form showed and what came back."""
        added = self._added(shown, typed)
        line, faults = self._line(added, who)
        with faults.noted():
            changed = self.set_stats(who, line) if line else who
        faults.refuse_any()

        # What has gone from its box is taken off, unless it is there with another number or in another spelling.
        gone = self._left_alone(who, self._missing(shown, typed), added)
        if gone:
            back = {entry.key for entry in self.entries(self._after(who, gone, line))}
            changed = self._after(who, [entry for entry in gone if entry.key not in back], line)
        name = clean(typed.get("name", ""))
        return changed if name == boxes_of(shown)["name"] else changed.renamed(name)

    def _pieces(self, box: Box, typed: Boxes) -> list[str]:
        text = typed.get(box, "")
        text = _at_full_stops(_NEXT_CELL.sub("\n", text))
        return _as_pasted(with_bare_values_named(text, self.first_six) if box == "numbers" else text)

    def _added(self, shown: Sequence[Entry], typed: Boxes) -> dict[Box, list[str]]:
        """List what each box has that it did not show."""
        seen = {(entry.box, _as_read(entry.text)) for entry in shown}
        seen |= {(box, word) for box in LISTS for word in _NOTHING}
        added = {box: [each for each in self._pieces(box, typed) if (box, fold(each)) not in seen] for box in LISTS}
        limits.at_most([each for box in LISTS for each in added[box]], limits.FORM_ENTRIES, "new entries in one form")
        return added

    def _missing(self, shown: Sequence[Entry], typed: Boxes) -> list[Entry]:
        there = {(box, fold(piece)) for box in LISTS for piece in self._pieces(box, typed)}
        return [entry for entry in shown if entry.box in LISTS and (entry.box, _as_read(entry.text)) not in there]

    def _left_alone(self, who: C, entries: list[Entry], added: dict[Box, list[str]]) -> list[Entry]:
        """Keep those entries that are still on the sheet, and that nothing new in their own box changes."""
        before, alone = {entry.key: entry.value for entry in self.entries(who)}, []
        for box in dict.fromkeys(entry.box for entry in entries if entry.box):
            line, _ = self._line({box: added[box]}, who)
            after = {entry.key: entry.value for entry in self.entries(self._after(who, [], line))}
            alone += [
                entry
                for entry in entries
                if entry.box == box and entry.key in before and after.get(entry.key) == before[entry.key]
            ]
        return alone

    def _after(self, who: C, gone: list[Entry], line: str) -> C:
        for entry in gone:
            if entry.kind in ("weapon", "supply", "gear"):
                who = self.with_kit(who, belongings.without(self.kit(who), entry.kind, entry.name))
            elif entry.kind == "credits":
                who = self.set_stats(who, "no credits")
            else:
                who = self.without(who, entry)
        return self.set_stats(who, line) if line else who

    def _line(self, added: Mapping[Box, list[str]], who: C | None) -> tuple[str, Faults]:
        """Write what is new in the boxes as one line of stats, leaving out and noting what is at fault."""
        stats, faults = [], Faults("stats")
        for box, new in added.items():
            for piece in new:
                for part in self._joined_by_and(box, piece, who):
                    with faults.noted():
                        stats.append(self._as_any_stat(box, part, who))
        return "\n".join(stats), faults

    def _as_any_stat(self, box: Box, piece: str, who: C | None) -> str:
        return self.gear_as_stat(piece, who) if box == "gear" else self.as_stat(box, piece, who)

    def _joined_by_and(self, box: Box, piece: str, who: C | None) -> list[str]:
        """Part `blaster pistol and 2 stimpacks`, but not `needle and thread` or `search and rescue 4D`."""
        parts = [part for part in _AND.split(piece) if part]
        if not 0 < len(parts) <= _MOST_JOINED or _SAYS_WHAT_IT_IS.match(fold(piece)):
            return [piece]
        if len(parts) == 1 or _ENDS_IN_A_NUMBER.search(parts[0]):
            return parts
        is_several = not self._is_known(box, piece, who) and any(self._is_known(box, part, who) for part in parts)
        return parts if is_several else [piece]

    def _is_known(self, box: Box, piece: str, who: C | None) -> bool:
        """Tell whether the rules would make more of something than a name to keep."""
        try:
            stat = self._as_any_stat(box, piece, who)
        except Refusal:
            return False
        if stat.startswith("gear "):
            return belongings.known_item(piece, {}) is not None
        return not self.is_home_made(stat)

    def gear_as_stat(self, piece: str, who: C | None) -> str:
        """Write something that is carried as it would be typed in a line of stats."""
        if money := _CREDITS.fullmatch(fold(piece)):
            return f"credits {(money['first'] or money['last']).replace(',', '')}"
        kit = self.kit(who) if who else None
        if item := belongings.known_item(piece, belongings.weapons_known(kit, self.weapons)):
            return f"{'weapon' if item.kind == 'weapon' else 'gear'} {piece}"
        if _SAYS_WHAT_IT_IS.match(fold(piece)):
            return piece
        name, count = belongings.split_count(piece)
        meant = belongings.meant_by(re.sub(r"(?i)^(?:an?|one) ", "", name), self.weapons, self.armor, kit)
        if meant is None or (meant in belongings.SUPPLIES and name == piece and fold(name).endswith("s")):
            return f"gear {piece}"
        return meant if meant in self.armor else f"weapon {meant} x{count or 1}"


def _as_pasted(text: str) -> list[str]:
    """Split a box, without the bullets, quotation marks and markdown that come with a list from elsewhere."""
    return [plain for piece in pieces(_at_full_stops(_FENCE.sub("", text))) if (plain := _DRESSING.sub("", piece))]


def _at_full_stops(text: str) -> str:
    return _FULL_STOP.sub("\n", _LIST_NUMBER.sub("", text))


def split_particulars(typed: Boxes, shown: Sequence[Entry]) -> tuple[str, Boxes]:
    """Take a kind, a side and a portrait out of any box, as a line of stats. They are on neither game's sheet."""
    line, rest = [], dict(typed)
    seen = {fold(entry.text) for entry in shown}

    def taken(found: re.Match[str]) -> str:
        if fold(found[1]) in seen:
            return found[0]
        line.append(found[1])
        return ""

    for box in LISTS:
        rest[box] = _PARTICULAR.sub(taken, typed.get(box, ""))
    return "\n".join(line), rest


def _as_read(text: str) -> str:
    return fold(_as_pasted(text)[0])


def boxes_of(shown: Sequence[Entry]) -> Boxes:
    """Write out what Edit shows."""
    return {box: _BETWEEN.join(entry.text for entry in shown if entry.box == box) for box in BOXES}
