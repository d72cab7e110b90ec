import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.card import Card
from bot.cards.text import bar, bold, clip, elements, escape, paginate, prose, size, unescape
from bot.offline.drawing import markdown

TYPED = st.text(st.sampled_from("ab1. \\*_~`|[]()<>#@:/-+é🜁"), max_size=40)


@given(TYPED)
def test_escaped_text_reads_as_it_was_typed(text):
    assert markdown(escape(text), {}).plain == text
    assert unescape(escape(text)) == text


@given(TYPED)
def test_escaped_text_has_no_live_markup(text):
    assert not re.search(r"[\\*_~`|\[\]<>#]|://|@(?!\u200b)|^[-+]|^\d+\. ", re.sub(r"\\.", "e", escape(text)))


@pytest.mark.parametrize("link", ["https://example.com", "discord.gg/abc", "discord.com/invite/abc"])
def test_links_are_broken(link):
    assert link not in escape(link)


def test_prose_keeps_examples_and_escapes_the_rest():
    assert prose("“**x**” is no die. Try `2y *`.") == "“\\*\\*x\\*\\*” is no die. Try `2y *`."


@given(TYPED, st.integers(2, 30))
def test_clip_fits_in_utf16_units_and_leaves_short_text_alone(text, limit):
    assert size(clip(text, limit)) <= limit
    assert clip(text, limit) == text or size(text) > limit


@given(st.lists(st.lists(TYPED.filter(str.strip), max_size=8), max_size=8))
def test_pages_fit_and_lose_no_line(blocks):
    pages = paginate(blocks, 100)
    assert all(size(page) <= 100 for page in pages)
    assert [line for page in pages for line in page.split("\n") if line] == [line for block in blocks for line in block]


@pytest.mark.parametrize(("value", "filled"), [(-12, 0), (0, 0), (1, 1), (50, 5), (99, 9), (100, 10), (200, 10)])
def test_a_bar_is_empty_only_at_nothing_and_full_only_at_the_maximum(value, filled):
    assert bar(value, 100) == "▰" * filled + "▱" * (10 - filled)


def test_each_kind_of_markdown_is_one_element():
    assert elements("**a** *b* ~~c~~ `d*` <@1> <:e:2> \\* plain 3-1\n-# f\n- g") == 9


@pytest.mark.parametrize("name", ["Kira", "*_~|", "R2_D2"])
@pytest.mark.parametrize("count", [20, 189, 250])
def test_any_card_keeps_to_200_elements_and_keeps_its_words(name, count):
    embed = Card(title=escape("*" * 120), text=" ".join([bold(name)] * count)).embed()
    sent = f"{embed.title} {embed.description}"
    assert sent.count("\\") + re.sub(r"\\.", "", sent).count("**") // 2 <= 200
    assert unicodedata.normalize("NFKC", markdown(sent, {}).plain).split() == ["*" * 120, *[name] * count]


def test_a_card_within_the_limit_is_left_alone_and_one_that_cannot_fit_is_cut():
    text = " ".join([bold("R2_D2")] * 90)
    assert Card(title="Log", text=text).embed().description == text
    assert Card(title="Log", text="<@1>" * 300).embed().description == "<@1>" * 190 + "…"
