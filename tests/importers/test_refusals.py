import pytest

from bot.importers import formats
from bot.importers.drafting import ImportOptions
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.d6.sheet import D6Character
from bot.rules.ffg.sheet import FfgCharacter
from tests.importers.samples import FILES, draft, parsed, reading

TAM = parsed("hyperdrive.json")
REFUSED = {
    "empty": (b"", "nothing in that"),
    "only a BOM": ("\ufeff \n", "nothing in that"),
    "an image": (b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "not text"),
    "both games": ("Bo\nBrawn 2, Soak 3, Wounds 9\n\nMule\nScale: Walker Hull: 4D Shields: 1D", "both games"),
    "a character run into a craft": ("Bo\nSoak 3, Wounds 9\nSkua\nSil 4, Handling 0, Hull 9", "blank line"),
    "truncated JSON": (FILES["foundry.json"][:300], "JSON is cut short"),
    "truncated XML": (FILES["oggdude.xml"][:300], "XML is cut short"),
    "unrelated text": ("Milk, eggs, 2 lemons", "no character or craft in that. I read OggDude"),
    "unrelated JSON": ({"name": "Pip", "type": "character", "system": {"abilities": {}}}, "no character"),
    "unrelated XML": ("<svg><g/></svg>", "no character"),
    "an empty list": ([], "no character"),
    "half a vehicle": (
        [{"name": "Skiff", "characteristics": {"Speed": 2}, "derived": {"hull": 6}}],
        "no silhouette or",
    ),
    "a Foundry homestead": ({"type": "homestead", "system": {"stats": {"cost": {"value": 6}}}}, "no character"),
    "entities": ('<!DOCTYPE Character [<!ENTITY a "b">]><Character>&a;</Character>', "entities"),
    "deep JSON": ("[" * 50_000 + "]" * 50_000, "too deeply"),
    "deep XML": ("<a>" * 5_000 + "</a>" * 5_000, "too deeply"),
    "too many branches": ("[" + "{}," * 60_000 + "{}]", "too many parts"),
    "too many elements": ("<a>" + "<b/>" * 60_000 + "</a>", "too many parts"),
    "too many values": ("[" + "1," * 150_001 + "1]", "too many parts"),
    "too wide an object": ({"derived": {}} | {f"k{n}": 1 for n in range(1_000)}, "too many parts"),
    "too many attributes": ("<a" + "".join(f' b{n}=""' for n in range(60_000)) + "/>", "too many parts"),
    "too long a namespace": (f'<a xmlns:b = "{"c" * 100}"/>', "long namespace"),
    "too many records": ([0] * 5_001, "5,000 characters in a file"),
    "too long a list": (TAM | {"Weapons": ["x"] * 301}, "300 entries in “Weapons”"),
    "too many qualities": (FILES["ffg.txt"].replace("Stun setting", "Ion, " * 25), "24 qualities"),
    "too many weapons": (TAM | {"Weapons": TAM["Weapons"] * 11}, "60 weapons"),
    "too large": (b" " * (limits.UPLOAD_BYTES + 1), "5 MiB"),
    "too long a block": (FILES["d6.txt"] + "x" * 10_000, "10,000 characters"),
    "no name": (TAM | {"Name": ""}, "`name:Kira`"),
    "not a number": (TAM | {"Soak": "lots"}, "“Soak” must be a whole number"),
    "out of bounds": (TAM | {"Wounds": 10_000}, "“Wounds” must be from"),
    "negative": (TAM | {"Soak": -1}, "Soak must be from 0"),
    "no wounds or soak": (TAM | {"Wounds": 0, "Soak": None}, "no wounds or soak"),
    "no strain": ("Bo [Nemesis] Brawn 2, Soak 2, Wounds 9", "no strain"),
    "no Brawn to fight with": ("Bo: Soak 2, Wounds 9", "no brawn"),
    "no Strength": ("Bo: Dexterity 3D", "no Strength"),
    "a label with no number": ("Bo\nSoak 3, Wounds 9, Brawn 3, Agility", "“Agility” has no number"),
    "too few numbers for a row": ("Bo\nBrawn Agility Cunning\n3 2\nSoak 3, Wounds 9", "5 labels and 4 numbers"),
    "two FFG blocks run together": ("Bo: Brawn 2, Soak 2\nJo: Soak 4, Brawn 3", "given twice"),
    "two D6 blocks run together": ("Bo\nStrength 2D\nJo\nStrength 3D", "given twice"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refused(case):
    content, reason = REFUSED[case]
    with pytest.raises(Refusal, match=reason):
        reading(content)


@pytest.mark.parametrize(
    ("file", "game", "reason"),
    [
        ("d6.txt", FfgCharacter, "West End D6 sheet"),
        ("ffg.txt", D6Character, "Fantasy Flight sheet"),
        ("oggdude.xml", D6Character, "Fantasy Flight sheet"),
    ],
)
def test_the_other_games_sheet(file, game, reason):
    with pytest.raises(Refusal, match=reason):
        formats.read(FILES[file].encode(), game, ImportOptions())


def test_an_unknown_name_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match=r"Did you mean “Pit Guard”"):
        reading(FILES["adversaries.json"], name="Pit Gaurd")


def test_the_number_that_was_asked_for_can_be_given():
    who = draft(TAM | {"Wounds": 0, "Soak": None}, stats="wounds 14, soak 4").who
    assert (who.sheet.wound_threshold, who.soak) == (14, 4)
    assert str(draft("Bo: Dexterity 3D", stats="strength 2D+1").who.sheet.strength) == "2D+1"
