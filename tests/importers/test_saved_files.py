"""Files as they are really saved read the same as clean ones."""

import json
import re
import textwrap
import unicodedata

import pytest

from tests.importers.samples import FILES, JSON, draft, parsed, reading

SAVED = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines around": lambda text: f"\n \n{text}\n\n",
    "code fence": lambda text: f"```\n{text}\n```",
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}
TYPESET = {
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "ligatures": lambda text: text.replace("fi", "\ufb01").replace("fl", "\ufb02"),
    "minus signs": lambda text: text.replace("-1D", "−1D").replace("3-8", "3–8"),
    "broken words": lambda text: text.replace("Vigil", "Vigil-\n").replace("Repulsor", "Repul\u00ad\nsor"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "bullets": lambda text: text.replace("\n", "\n• "),
}
BLOCKS = ["ffg.txt", "d6.txt"]


def rewritten(value, key=lambda key: key, leaf=lambda leaf: leaf):
    if isinstance(value, dict):
        return {key(name): rewritten(branch, key, leaf) for name, branch in value.items()}
    return [rewritten(item, key, leaf) for item in value] if isinstance(value, list) else leaf(value)


def everyone(content):
    return [found.who for found in reading(content).drafts]


@pytest.mark.parametrize("fenced", ["```json\n{}\n```", "```JSON\r\n{}```", "`{}`"])
def test_json_as_a_chat_shows_it(fenced):
    assert reading(fenced.format(FILES[JSON[0]])) == reading(FILES[JSON[0]])


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("file", FILES)
def test_saved(file, way):
    assert reading(SAVED[way](FILES[file])) == reading(FILES[file])


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("file", JSON)
def test_key_case(file, case):
    assert everyone(rewritten(parsed(file), key=case)) == everyone(FILES[file])


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_tag_case(case):
    text = FILES["oggdude.xml"]
    assert reading(re.sub(r"</?\w+", lambda tag: case(tag[0]), text)) == reading(text)


@pytest.mark.parametrize("written", [str, float, " {} ".format])
@pytest.mark.parametrize("file", JSON)
def test_numbers_written_another_way(file, written):
    changed = rewritten(parsed(file), leaf=lambda leaf: written(leaf) if type(leaf) is int else leaf)
    assert reading(json.dumps(changed)) == reading(FILES[file])


@pytest.mark.parametrize("way", TYPESET)
@pytest.mark.parametrize("file", BLOCKS)
def test_typeset(file, way):
    assert everyone(TYPESET[way](FILES[file])) == everyone(FILES[file])


@pytest.mark.parametrize("file", BLOCKS)
def test_lines_wrapped_at_any_width(file):
    for width in range(22, 120):
        lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in FILES[file].splitlines())
        assert everyone("\n".join(lines)) == everyone(FILES[file]), width


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("file", BLOCKS)
def test_blocks_in_any_case(file, case):
    assert repr(draft(case(FILES[file])).who).lower() == repr(draft(FILES[file]).who).lower()


@pytest.mark.parametrize("declared", ["utf-16", "windows-1252"])
def test_xml_that_was_saved_again_as_utf8_is_read_so_whatever_it_declares(declared):
    body = FILES["oggdude.xml"][FILES["oggdude.xml"].index("<Character") :]
    assert draft(f'<?xml version="1.0" encoding="{declared}"?>{body}') == draft(FILES["oggdude.xml"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("file", FILES)
def test_each_encoding(file, encoding):
    assert reading(FILES[file].encode(encoding)) == reading(FILES[file])


@pytest.mark.parametrize("odd", ["\uf0a2 ", "\u200b", "\u00a0", "\x1b[1m", "\uf0a2\uf0a3" * 9])
def test_utf8_that_looks_odd_is_still_utf8(odd):
    assert draft(f"{odd}Zoë\nStr 3D, Dex 2D \N{EM DASH}").who.name == "Zoë"
