"""Every word of a pasted block is on the sheet, or in the preview's notes."""

from random import Random

import pytest

from tests.importers.samples import draft, reading
from tests.importers.strays import BLOCKS, marks, readable

TRIES = 150


@pytest.mark.parametrize("kind", BLOCKS)
def test_a_stray_word_anywhere_is_used_or_listed(kind):
    cases = [*readable(kind, Random(kind), TRIES)]
    assert len(cases) > TRIES / 2
    for block, words, found in cases:
        assert [word for word in words if word not in repr(found).lower()] == [], block


def test_a_long_list_and_a_long_item_are_noted_whole():
    words = marks(60)
    found = draft(f"Bo\nBrawn 2, Soak 3, Wounds 9\nGear: {', '.join(words[:30])}\nNotes: {' '.join(words[30:])}")
    assert all(word in " ".join(found.notes) for word in words)


@pytest.mark.parametrize(
    ("block", "words"),
    [
        ("Bo\nBrawn 2, Soak 3 (thick hide), Wounds 9", "thick hide"),
        ("Bo\nBrawn 2, Soak 3, Wounds 9, Defense 1/0, Defense 2/2", "Defense 2/2"),
        ("Bo\nBrawn 2, Soak 3, Wounds 9\nSkills: Juggling 3", "Juggling 3"),
        ("Bo\nBrawn 2, Soak 3, Wounds 9\nWhip (Melee; Damage 5; Crit 4; Range [Far off])", "Far off"),
        ("Bo\nBrawn 2, Soak 3, Wounds 9\nZapper (Damage 5; Crit 4; Burn 2)", "Burn 2"),
        ("Bo\nStrength 3D\nEquipment: plate (+1D physical, sealed for an hour)", "sealed for an hour"),
        ("Bo\nStrength 3D\nEquipment: blast vest, shell (+3D energy)", "shell (+3D energy)"),
        ("Bo\nStrength 3D, dodge 4D (3D)", "dodge 4D (3D)"),
        ("Bo\nStrength 3D\nSpecial Abilities:\nHide: " + "very " * 50 + "tough", "very tough"),
        ("Skua\nSil 4, Handling 0, Armor 3, Hull 4/20, Strain 14", "4 of 20"),
        ("Mule\nScale: Walker Hull: 4D Move: 30; 90 kmh", "90 kmh"),
    ],
)
def test_remarks_and_numbers_that_a_sheet_cannot_hold_are_listed(block, words):
    assert words in " ".join(draft(block).notes)


def test_a_first_line_that_gives_way_to_a_typed_name_is_listed():
    assert "“A big tired man”" in " ".join(draft("A big tired man\nStrength 3D", name="Bo").notes)


def test_a_block_that_cannot_be_read_among_others_is_listed_whole():
    found = reading("Bo\nBrawn 2, Soak 3, Wounds 9\n\nJo\nBrawn 2, a tall man")
    assert "“Jo” Brawn 2, a tall man" in found.notes[0]
