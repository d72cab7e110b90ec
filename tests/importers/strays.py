"""Stat blocks with marked stray words put anywhere in them."""

import re
from contextlib import suppress

from bot.rules.common.refusal import Refusal
from tests.importers import craft_layouts
from tests.importers.gm_notes import GM_NOTES
from tests.importers.samples import FILES, reading
from tests.importers.test_d6_blocks import CREATURE, DROID, JEDI

BLOCKS = {
    "ffg characters": [FILES["ffg.txt"], *(note["text"] for note in GM_NOTES.values() if "{|" not in note["text"])],
    "ffg craft": [FILES["craft-ffg.txt"], *craft_layouts.FFG.values()],
    "d6 characters": [FILES["d6.txt"], CREATURE, DROID, JEDI],
    "d6 craft": [FILES["craft-d6.txt"], *craft_layouts.D6.values()],
}
_FORMS = ["{}", "{}", "({})", "[{}]", "{},", "{}:", "{}.", "; {};", "- {}", "{} 7", "{} 2D", "~~{}~~", "\n{}\n"]


def marks(count):
    """Make words that no block has, none of which is a part of another."""
    return [f"zq{chr(97 + nth // 676)}{chr(97 + nth // 26 % 26)}{chr(97 + nth % 26)}x" for nth in range(count)]


def with_strays(block, words, random):
    """Put each word, in some punctuation, between two of a block's words."""
    gaps = [gap.start() for gap in re.finditer(r"\s|[),;\]]|$", block)]
    for at, word in zip(sorted(random.sample(gaps, len(words)), reverse=True), words, strict=True):
        stray = random.choice(_FORMS).format(random.choice([word, word.title()]))
        block = f"{block[:at]} {stray}{block[at:]}"
    return block


def readable(kind, random, tries):
    """Yield blocks of a kind with their strays and their reading. One that is refused loses nothing."""
    for _ in range(tries):
        words = marks(random.randint(1, 3))
        block = with_strays(random.choice(BLOCKS[kind]), words, random)
        with suppress(Refusal):  # For a word between a label and its number, say.
            yield block, words, reading(block)
