"""What the real preview shows of a block's words, however many of them there are."""

import re
from random import Random

import pytest

from tests.importers.strays import marks, readable

BO = "Bo [Rival]\nBrawn 2, Soak 4, Wounds 9\n"
TRIES = 8


@pytest.fixture
def previewed(tmp_path):
    """Import some text, and give the answer with the text of any file that is attached to it."""

    async def preview(table, text, *clicks, encoding="utf-8"):
        (tmp_path / "block.txt").write_text(text, encoding)
        answer = await table("/character import file:block.txt", *clicks)
        files = [await file.read() for message in answer.messages for file in message.attachments]
        return answer, b"".join(files).decode()

    return preview


async def hold_the_rule(table, previewed, kinds):
    cases = [case for kind in kinds for case in readable(kind, Random(1), TRIES)]
    assert len(cases) > TRIES
    for block, words, _ in cases:
        answer, attached = await previewed(table, block)
        assert all(word in f"{answer.text} {attached}".lower() for word in words), block


async def test_stray_words_in_ffg_blocks_reach_the_card(ffg, previewed):
    await hold_the_rule(ffg, previewed, ["ffg characters", "ffg craft"])


async def test_stray_words_in_d6_blocks_reach_the_card(d6, previewed):
    await hold_the_rule(d6, previewed, ["d6 characters", "d6 craft"])


@pytest.mark.parametrize(("count", "between", "fits"), [(200, ", ", True), (1_000, ", ", False), (1_000, " ", False)])
async def test_notes_that_outgrow_the_card_come_whole_in_a_file(ffg, previewed, count, between, fits):
    words = marks(count)
    answer, attached = await previewed(ffg, f"{BO}Gear: {between.join(words)}")
    assert re.findall(r"zq\w+", answer.text if fits else attached) == words
    assert ("to-check.txt" in answer, bool(attached)) == (not fits, not fits)
    assert ("Soak 4" in answer, answer.private, answer.buttons) == (True, True, ["Save", "Add to library", "Cancel"])


async def test_more_marks_than_a_card_can_draw_come_in_a_file(ffg, previewed):
    words = [f"[{word}]" for word in marks(150)]
    answer, attached = await previewed(ffg, f"{BO}Notes: {' '.join(words)}")
    assert answer.raw.count("\\") < 110
    assert " ".join(words) in attached


async def test_several_at_once_lose_no_note(ffg, previewed):
    words = marks(600)
    blocks = [f"{BO.replace('Bo', f'Bo {nth}')}Gear: {', '.join(words[nth::6])}" for nth in range(6)]
    _, attached = await previewed(ffg, "\n\n".join([*blocks, "~~struck~~"]), "click Pick all 6")
    assert sorted(re.findall(r"zq\w+", attached)) == words
    assert "“struck”" in attached


async def test_armour_that_was_pasted_is_not_added_again(ffg, previewed):
    await previewed(ffg, f"{BO}Gear: padded armor", "click Save", encoding="utf-16")
    await ffg("/character set character:Bo stats:padded armor")
    assert ffg.who("Bo").soak == 4
    await ffg("/character set character:Bo stats:no armor")
    assert ffg.who("Bo").soak == 2
