"""Every kind of event, built from its fields' types with a marked number in each, and worded for a hidden NPC."""

import random
import re
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import msgspec
import pytest

from bot.cards.wording.base import WORDINGS, About, Words, wording
from bot.cards.wording.catalogue import word
from bot.rules.common.events import Fact, SheetChanged
from bot.rules.common.values import replace
from bot.rules.d6.events import Mended, PointSpent, Resisted, StaminaRolled
from bot.store.codec import EVENTS

BOSS = About("Boss", {})
HIDDEN_BOSS = replace(BOSS, hidden=True)
SAMPLES = 120


class Marker:
    """Builds a value of any type. A seed settles its shape and its marks, and `shifted` moves one field's marks.

    If the numbers on a card move with them, the card shows that field, or something worked out from it.
    """

    def __init__(self, seed, shifted=None):
        self.random, self.shifted = random.Random(seed), shifted
        self.paths = set()

    def mark(self, path):
        self.paths.add(path)
        mark = self.random.randrange(10_000, 99_000, 100)
        return mark + 7 if path == self.shifted else mark

    def build(self, shape, path=""):
        origin, parts = get_origin(shape) or shape, get_args(shape)
        if origin is Literal:
            return self.random.choice(parts)
        if origin in (Union, UnionType):
            return self.build(self.random.choice(parts), path)
        if origin in (NoneType, bool, int, str):
            return self.plain(origin, path)
        if origin is tuple and parts[-1] is not ...:
            return tuple(self.build(part, path) for part in parts)
        if origin in (tuple, list, frozenset):
            return origin(self.build(parts[0], path) for _ in range(self.random.randrange(3)))
        if origin is dict:
            return dict(self.build(list[tuple[parts]], path))
        types = get_type_hints(shape)
        fields = msgspec.structs.fields(shape)
        return shape(**{f.name: self.build(types[f.name], f"{path}.{f.name}".lstrip(".")) for f in fields})

    def plain(self, kind, path):
        if kind is bool:
            return self.random.random() < 0.5
        if kind is NoneType or self.random.random() < 0.25:  # Words often differ for a 0, or for no text.
            return kind()
        return kind(self.mark(path))


def numbers(event):
    return re.findall(r"[0-9]+", repr(word(event, HIDDEN_BOSS)))


def leaks(event_type, keep=lambda event: True):
    """List the fields that show in an event's hidden words, without having been declared public."""
    public = tuple(f"{name}." for name in WORDINGS[event_type].public)
    found = set()
    for seed in range(SAMPLES):
        marker = Marker(seed)
        event = marker.build(event_type)
        shown = numbers(event)
        secrets = {path for path in marker.paths - found if keep(event) and not f"{path}.".startswith(public)}
        found |= {path for path in secrets if numbers(Marker(seed, path).build(event_type)) != shown}
    return found


def declare(monkeypatch, event_type, **changes):
    monkeypatch.setitem(WORDINGS, event_type, replace(WORDINGS[event_type], **changes))


def test_every_event_has_a_wording():
    assert {each for each in WORDINGS if issubclass(each, Fact)} == set(EVENTS)


def test_an_event_cannot_have_two_wordings():
    def again(event: Mended, about): ...

    with pytest.raises(TypeError, match="Mended has two wordings"):
        wording()(again)


@pytest.mark.parametrize("event_type", WORDINGS)
def test_hidden_words_show_only_what_is_declared_public(event_type):
    assert leaks(event_type) == set()


@pytest.mark.parametrize("event_type", WORDINGS)
def test_open_words_say_something(event_type):
    assert any(word(Marker(seed).build(event_type), BOSS) != Words() for seed in range(SAMPLES))


@pytest.mark.parametrize(
    ("event_type", "secret"), [(StaminaRolled, "throw.total"), (Mended, "total"), (Resisted, "resistance")]
)
def test_a_secret_that_is_worded_in_full_is_caught(monkeypatch, event_type, secret):
    write = WORDINGS[event_type].write
    declare(monkeypatch, event_type, write=lambda event, _: write(event, BOSS), secret=False)
    assert secret in leaks(event_type)


def test_a_number_worked_out_from_a_secret_is_caught(monkeypatch):
    declare(
        monkeypatch, Resisted, write=lambda e, _: Words(str(e.damage - e.resistance)), public=["damage"], secret=False
    )
    assert leaks(Resisted) == {"resistance"}


def test_a_field_that_is_public_for_some_purposes_is_secret_for_the_rest(monkeypatch):
    declare(monkeypatch, PointSpent, public=[])
    assert leaks(PointSpent, lambda event: event.purpose in ("resistance", "grip")) == set()
    declare(monkeypatch, SheetChanged, public=[])
    assert leaks(SheetChanged, lambda event: event.how not in ("armed", "disarmed")) == set()


def test_an_event_with_no_wording_says_nothing_of_a_hidden_npc():
    assert word(Fact(), HIDDEN_BOSS) == Words()
