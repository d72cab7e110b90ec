"""What released versions stored opens whole, so their files in `tests/fixtures` never change.

The files of the format that has yet to be released are written by `python -m tests.fixtures.regenerate`.

A new event is a line of its JSON in a new file, `tests/fixtures/events/FEATURE.jsonl`. A new kind of record is a line
`{"kind": ..., "rules": "ffg", "body": ...}` in `tests/fixtures/records/FEATURE.jsonl`, and an entry in `SHAPES`.
A line goes through every migration, unless it has a `"shape"` to say how many it has had.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from bot.cards.click import Click
from bot.engine import exports
from bot.rules.common.events import Event
from bot.rules.common.settings import Settings
from bot.rules.fight.calling import Call
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.drafts import Reading
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.session import Session
from bot.rules.fight.turn import Turn
from bot.rules.fight.volley import Volley
from bot.rules.games import GAMES
from bot.rules.orders.orders import Orders
from bot.store import codec, files
from bot.store.journal import Change, Entry
from bot.store.records import KINDS
from bot.store.shapes import chain
from tests.table import exported

FIXTURES = Path(__file__).parents[1] / "fixtures"
SHAPES = {
    "settings": Settings,
    "gms": tuple[int, ...],
    "gm_role": int,
    "seat": int,
    "orders": Orders,
    "encounter": Encounter,
    "destiny": Destiny,
    "session": Session,
    "volley": Volley,
    "call": Call,
    "reversal": int,
    "turn": Turn,
    "past_turn": Turn,
}
# Where a migration has put a field. With None it has no one place, and `test_shapes.py` says what becomes of it.
MOVED = {"order": "options", "last_berth": "last_seat"}
MOVED |= dict.fromkeys(["lethal_blows", "vouched", "answers", "most_strain", "next_range", "ranges"])
GAME_AT = {1: GAMES["ffg"], 2: GAMES["d6"], 3: GAMES["ffg"]}


def holds(new, old, moved=MOVED):
    """Tell whether JSON has all that older JSON had. It may have gained fields."""
    if isinstance(old, dict):
        fields = {key if key in new else moved.get(key, key): value for key, value in old.items()}
        return all(key in new and holds(new[key], value, moved) for key, value in fields.items() if key is not None)
    if isinstance(old, list):
        return len(new) == len(old) and all(holds(one, other, moved) for one, other in zip(new, old, strict=True))
    return new == old


@pytest.fixture(params=["format-1.db", "format-2.db", "format-3.db"])
async def old(table, request):
    """A database an hour later: an FFG fight in #table and #annex, and a D6 one in #d6. Format 2 adds #later."""
    await table.env.bot.engine.database.aclose()
    shutil.copy(FIXTURES / request.param, table.path)
    await table.restart()
    await table.env.advance_time(3600)
    return table


def samples(folder):
    """List the stored values that have been added since format 1, one to a line."""
    texts = [file.read_text(encoding="utf-8") for file in sorted(FIXTURES.glob(f"{folder}/*.jsonl"))]
    return [json.loads(line) for text in texts for line in text.splitlines() if line.strip()]


def shape_of(kind, game):
    of_the_game = {"character": game.character_type, "attack": game.attack_type, "roll": game.roll_type}
    return (SHAPES | of_the_game | {"library": game.character_type})[kind]


def stored(table):
    """List all the JSON in the database, each piece with the shape that it is read as."""
    records = table.query(
        "SELECT table_id, kind, coalesce(body, unpack(packed_body)) FROM records"
        " WHERE coalesce(body, packed_body) NOTNULL"
    )
    actions = table.query("SELECT table_id, unpack(packed_entry), unpack(packed_changes) FROM actions")
    for id_, entry, changes in actions:
        yield entry, Entry
        records += [(id_, change.kind, change.before.body) for change in codec.decode(changes, tuple[Change, ...])]
    for id_, kind, body in records:
        if body is not None:
            yield body, shape_of(kind, GAME_AT[id_])
    for id_, body in table.query("SELECT table_id, body FROM previews"):
        yield body, Reading[GAME_AT[id_].character_type]


def sampled():
    """List the samples' JSON as it was and once migrated, each piece with the type that it is read as."""
    for event in samples("events"):
        migrations = chain.Chain(
            event.pop("shape", 0), {("settings", 0): {"rules": "d6" if event["type"].startswith("d6.") else "ffg"}}
        )
        (beat,) = migrations.migrate("entry", {"beats": [{"events": [event]}]})["beats"]
        yield json.dumps(event), json.dumps(beat["events"][0]), Event
    for record in samples("records"):
        migrations = chain.Chain(record.get("shape", 0), {("settings", 0): {"rules": record["rules"]}})
        migrated = migrations.migrate(record["kind"], record["body"])
        yield json.dumps(record["body"]), json.dumps(migrated), shape_of(record["kind"], GAMES[record["rules"]])


async def test_every_event_has_a_fixture(old):
    tags = set(re.findall(r'"type":"(.+?)"', str(list(stored(old))))) | {event["type"] for event in samples("events")}
    missing = {event.__struct_config__.tag for event in codec.EVENTS} - tags
    assert not missing, 'add a line {"type": TAG, ...its fields} for each to tests/fixtures/events/FEATURE.jsonl'


async def test_every_kind_of_record_has_a_fixture(old):
    kinds = {kind for (kind,) in old.query("SELECT kind FROM records")} | {each["kind"] for each in samples("records")}
    assert kinds == set(KINDS), "see the top of this file"


async def test_every_stored_value_is_read_with_nothing_lost(old):
    before = [text for text, _ in stored(old)]
    for (id_,) in old.query("SELECT id FROM tables"):
        await old.env.bot.engine.database.migrate(id_)
    values = [(was, *now) for was, now in zip(before, stored(old), strict=True)] + list(sampled())
    assert len(values) > 200
    for was, migrated, shape in values:
        read = json.loads(codec.encode(codec.decode(migrated, shape)))
        assert holds(read, json.loads(was)), was
        assert holds(read, json.loads(migrated), moved={}), migrated


def test_a_range_that_was_picked_is_read_as_a_plan():
    entry = {"beats": [{"events": [{"type": "range-picked", "band": "short"}]}]}
    (beat,) = chain.Chain(0, {("settings", 0): {"rules": "ffg"}}).migrate("entry", entry)["beats"]
    assert beat["events"] == [{"type": "planned", "choice": "Range: short"}]


async def test_the_games_stand_as_they_were_left(old):
    party = await old("gm in #annex: /status", "gm in #annex: click Details")
    for phrase in ("Round 2", "Wounds 5/12", "Horrific Injury (Agility)", "2 of 4 standing", "waits for Apply"):
        assert phrase in party
    party = await old("gm in #d6: /status", "gm in #d6: click Details")
    for phrase in ("Stamina 10/12", "Stamina -12/10 · Mortally Wounded · Stunned 2 rounds"):
        assert phrase in party
    assert "Wounded" in await old("gm in #d6: /table setup rules:d6-wounds", "gm in #d6: /status target:Thug show:me")


@pytest.mark.parametrize(
    ("user", "channel", "click", "phrase"),
    [
        ("gm", "table", Click("undo", 1, 59), "Wounds 3/12"),
        ("gm", "table", Click("apply", 1, 57, 58), "0 of 4 standing"),
        ("ana", "table", Click("again", 1, 16), "Medicine"),
        ("gm", "table", Click("save-import", 1, 1, argument="0,0"), "Warden O'Déa"),
        ("gm", "d6", Click("apply", 2, 28, 29), "Kell"),
        ("gm", "d6", Click("details", 2, 21, argument="action"), "Stamina -12/10"),
    ],
)
async def test_what_was_stored_can_be_acted_on(old, user, channel, click, phrase):
    card = await old(f"gm in #{channel}: /roll dice:d10")
    card.controls[0] |= {"custom_id": str(click), "label": "Old"}
    answer = await old.click_as_it_was(user, card, "Old", channel)
    assert not answer.refused
    assert phrase in answer


@pytest.mark.parametrize("channel", ["table", "d6"])
async def test_the_whole_history_can_be_read_and_undone(old, channel):
    page = await old(f"gm in #{channel}: /log")
    while "Next page" in page.buttons:
        page = await old(f"gm in #{channel}: click Next page")
    assert "/table setup" in page

    id_ = 1 if channel == "table" else 2
    undoable = "SELECT number FROM actions WHERE table_id = ? AND undoable AND undone_by IS NULL ORDER BY number DESC"
    for (number,) in old.query(undoable, id_):
        await old(f"gm in #{channel}: /undo action:{number}")
    assert (await exported(old, channel))["characters"] == []


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("format-*.json")), ids=lambda file: file.name)
async def test_an_export_restores_whole(table, file):
    shutil.copy(file, table.path.parent)
    await table(f"/table restore file:{file.name}")
    was, now = json.loads(file.read_bytes()), await exported(table)
    now["history"].pop(0)  # The restore itself.
    assert holds(now, {key: was[key] for key in was.keys() - {"version", "shape", "last_action"}})


def test_every_format_of_database_has_a_fixture():
    formats = {f"format-{number}.db" for number in range(1, len(files.MIGRATIONS) + 1)}
    assert {file.name for file in FIXTURES.glob("*.db")} == formats


def test_every_format_of_export_has_a_fixture_for_each_game():
    formats = {f"format-{number}-{game}.json" for number in range(1, exports.VERSION + 1) for game in ("ffg", "d6")}
    assert {file.name for file in FIXTURES.glob("format-*.json")} == formats
