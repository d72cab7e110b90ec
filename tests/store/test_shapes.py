"""Migrations of stored JSON: what each one does, where they reach, and what may happen while they run."""

import asyncio
import json
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import aclosing
from pathlib import Path

import pytest

from bot.engine import exports
from bot.engine.commands import privacy
from bot.rules.common.refusal import Refusal
from bot.store import files
from bot.store.database import Database
from bot.store.shapes import chain, m006_rolls_keep_their_state, m009_ranges_become_places
from bot.store.shapes.migration import Migration, Table, without
from tests.table import exported

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"


def migrated(kind, value):
    return chain.Chain(0, {("settings", 0): {"rules": "ffg"}}).migrate(kind, value)


def old_export():
    return json.loads((FIXTURES / "format-1-ffg.json").read_bytes())


@pytest.fixture
def upgrade(table, monkeypatch):
    """Restart as a later Bacta, which has more migrations."""

    async def restart_with(*migrations):
        monkeypatch.setattr(chain, "MIGRATIONS", [*chain.MIGRATIONS, *migrations])
        await table.restart()

    return restart_with


def renaming(who, _):
    return who | {"name": f"{who['name']} II"}


def test_the_files_are_numbered_with_no_gap_or_repeat():
    assert [int(name[1:4]) for name in chain.FILES] == list(range(1, chain.newest() + 1))


@pytest.mark.parametrize(
    ("who", "side"), [({"kind": "pc"}, "pc"), ({"kind": "minion"}, "npc"), ({"kind": "rival", "side": "pc"}, "pc")]
)
def test_a_character_with_no_side_gets_that_of_their_kind(who, side):
    assert migrated("character", who)["side"] == side


@pytest.mark.parametrize(("attack", "action"), [({"id": 57}, 57), ({"id": 5700, "action": 57}, 57)])
def test_an_attack_with_no_action_was_made_by_the_action_of_its_id(attack, action):
    assert migrated("attack", attack)["action"] == action


def test_ranks_in_lethal_blows_still_add_to_a_waiting_attacks_critical():
    export = old_export()
    export["attacks"][0]["lethal_blows"] = 2
    whole = exports.read(json.dumps(export).encode())
    assert ("Lethal Blows", 20) in whole.attacks[0].critical(whole.characters[0]).modifiers


async def test_a_table_is_migrated_once_when_it_is_first_used_and_no_other_is(ffg, upgrade):
    await ffg("gm in #other: /table setup rules:d6")
    await upgrade(Migration(character=renaming))
    assert ffg.names() == ["Kira", "Dax"]
    await asyncio.gather(*(ffg.env.bot.engine.database.migrate(1) for _ in range(2)))
    await ffg.restart()
    await ffg("/status")
    assert ffg.names() == ["Kira II", "Dax II"]
    assert ffg.query("SELECT shape FROM tables ORDER BY id") == [(chain.newest(),), (chain.newest() - 1,)]


async def test_linking_to_a_table_migrates_it(ffg, upgrade):
    await upgrade(Migration(character=renaming))
    await ffg("gm in #annex: /table link channel:#table")
    assert ffg.names() == ["Kira II", "Dax II"]


async def test_what_undo_puts_back_is_migrated_beside_the_table_as_it_was_then(ffg, upgrade):
    def listing_the_others(who, table):
        return who | {"name": f"{who['name']} {table.rules} {len(table.characters)}"}

    def counting_the_renamed(who, table):
        renamed = [other for other in table.characters.values() if "ffg" in other["name"]]
        return who | {"name": f"{who['name']} {len(renamed)}"}

    await ffg("/hit target:Kira damage:8", "cy: /character new-ffg name:Ren wounds:9 strain:9 soak:1")
    await upgrade(Migration(character=listing_the_others), Migration(character=counting_the_renamed))
    await ffg("/undo")
    assert ffg.names() == ["Kira ffg 2 2", "Dax ffg 3 3", "Ren ffg 3 3"]
    assert ffg.wounds("Kira ffg 2 2") == (0, 12)


async def test_every_event_is_reached_wherever_it_is_kept(table, upgrade):
    def marking(event, _):
        return event | {"marked": True}

    await table.env.bot.engine.database.aclose()
    shutil.copy(FIXTURES / "format-2.db", table.path)
    await upgrade(Migration(event=marking))
    await table("/status", "gm in #d6: /status", "gm in #later: /status")
    everything = table.query(
        "SELECT coalesce(body, unpack(packed_body)) FROM records WHERE coalesce(body, packed_body) NOTNULL"
        " UNION ALL SELECT unpack(packed_entry) || unpack(packed_changes) FROM actions"
    )
    volleys = [json.loads(line) for line in (FIXTURES / "records" / "volleys.jsonl").read_text().splitlines()]
    others = [
        chain.migrate_export(json.loads(file.read_bytes()), chain.newest() - 1)
        for file in FIXTURES.glob("format-*.json")
    ]
    others += [migrated("volley", each["body"] | {"preamble": [{"type": "discarded"}]}) for each in volleys]
    for text in (str(everything).replace("\\", ""), json.dumps(others)):
        assert text.count('"marked":') == text.count('"type":') > 100


async def test_a_refund_is_migrated_by_way_of_the_whole_character(ffg, upgrade):
    def doubling_strain(who, _):
        assert who["name"]  # Which a refund does not hold.
        return who | {"strain": 2 * who["strain"]}

    await ffg(
        "bo: /strain amount:5",
        "bo: /attack target:Kira rolled:2 success 3 advantage",
        "bo: click Recover strain · 1",
    )
    await upgrade(Migration(character=doubling_strain))
    await ffg("click Discard")
    assert ffg.strain("Dax") == (10, 12)


async def test_an_import_that_waits_for_save_is_migrated(table):
    await table.env.bot.engine.database.aclose()
    shutil.copy(FIXTURES / "format-2.db", table.path)
    await table.restart()
    await table("/status")
    assert table.query("SELECT json_extract(body, '$.drafts[0].who.side') FROM previews") == [("npc",)]


async def test_an_export_has_only_the_migrations_that_came_after_it(ffg, upgrade):
    await upgrade(Migration(character=renaming))
    await exported(ffg)
    await upgrade(Migration(character=renaming))
    whole = exports.read(ffg.path.with_name("table.json").read_bytes())
    assert [who.name for who in whole.characters] == ["Kira II II", "Dax II II"]


def test_an_export_of_a_newer_shape_is_refused_by_name():
    with pytest.raises(Refusal, match=rf"version 3\.{chain.newest() + 1}, from a newer Bacta"):
        exports.read(json.dumps(old_export() | {"version": 3, "shape": chain.newest() + 1}).encode())


@pytest.mark.parametrize("damage", [{"characters": [7]}, {"attacks": [{"refunds": [{}]}]}, {"history": None}])
def test_a_damaged_export_of_an_old_shape_is_refused(damage):
    with pytest.raises(Refusal, match="damaged"):
        exports.read(json.dumps(old_export() | damage).encode())


async def test_a_database_is_copied_before_a_new_shape_and_only_the_copy_opens_in_the_older_bacta(ffg, monkeypatch):
    older = f"{len(files.MIGRATIONS)}.{chain.newest()}"
    with monkeypatch.context() as later:
        later.setattr(chain, "MIGRATIONS", [*chain.MIGRATIONS, Migration()])
        await ffg.restart()
    with pytest.raises(files.UnusableDatabase, match=rf"from a newer Bacta than this one \(format {older}\)"):
        files.prepare(ffg.path)
    assert files.format_of(ffg.path.with_name(f"bacta.db.format-{older}")) == len(files.MIGRATIONS)


async def test_a_migration_that_fails_changes_nothing(ffg, upgrade):
    await upgrade(Migration(character=renaming), Migration(settings=lambda settings, _: settings["motto"]))
    before = ffg.dump()
    with pytest.raises(KeyError):
        await ffg.env.bot.engine.database.migrate(1)
    assert ffg.dump() == before


async def test_a_damaged_row_of_history_does_not_close_its_table(ffg, upgrade):
    await ffg.env.bot.engine.database.aclose()
    with files.connected(ffg.path) as connection:
        connection.execute("UPDATE actions SET packed_changes = x'00', packed_entry = pack('{') WHERE number = 2")
    await upgrade(Migration(character=lambda who, _: without(who, "scene")))
    assert "Wounds 5/12" in await ffg("/hit target:Kira damage:8")


async def test_others_play_while_a_table_is_migrated_and_an_id_erased_meanwhile_stays_erased(ffg, upgrade):
    begun, may_end = threading.Event(), threading.Event()

    def slowly(who, table):
        begun.set()
        assert may_end.wait(30)
        return renaming(who, table)

    await upgrade(Migration(character=slowly))
    engine = ffg.env.bot.engine
    migration = asyncio.create_task(engine.database.migrate(1))
    assert await asyncio.to_thread(begun.wait, 30)
    await ffg("gm in #other: /table setup rules:d6")
    await privacy.forget_user(engine, ffg.server.member("ana").id)
    may_end.set()
    await migration
    assert ffg.who("Kira II").owner is None


KILLED_WHILE_WRITING = """
import asyncio, os, signal, sys
from pathlib import Path
from bot.store import migrating
from bot.store.database import Database

async def write(db, table, updates):
    await db.execute("PRAGMA cache_size = 1")  # So that what is written reaches the disk before any commit.
    for sql, rows in updates.items():
        await db.executemany(sql, rows)
    os.kill(os.getpid(), signal.SIGKILL)

async def main():
    migrating.write = write
    await (await Database.open(Path(sys.argv[1]))).migrate(1)

asyncio.run(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGKILL.")
async def test_a_kill_in_the_middle_loses_nothing(tmp_path):
    def rows(path):
        with files.connected(path) as connection:
            return list(connection.iterdump())

    killed, spared = (Path(shutil.copy(FIXTURES / "format-2.db", tmp_path / name)) for name in ("killed", "spared"))
    command = [sys.executable, "-c", KILLED_WHILE_WRITING, killed]
    ended = await asyncio.to_thread(subprocess.run, command, cwd=ROOT, check=False, timeout=60)
    assert ended.returncode == -signal.SIGKILL
    assert killed.with_name("killed-wal").stat().st_size > 50_000
    files.prepare(spared)
    assert rows(killed) == (before := rows(spared))
    for path in (killed, spared):
        async with aclosing(await Database.open(path)) as database:
            await database.migrate(1)
    assert rows(killed) == rows(spared) != before


KEPT_IN_FIELDS = ("thrown", "changes", "speech", "listeners", "extras", "force", "led")


@pytest.mark.parametrize(
    ("rules", "lines", "told"),
    [
        (
            "ffg",
            [
                "/destiny light:2 dark:0",
                "ana: /character new-ffg name:Sela species:human stats:inspiring rhetoric, force rating 2, heal",
                "bo: /character new-ffg name:Dax species:human weapon:Blaster pistol",
                "/strain target:Dax amount:4",
                "/wound target:Dax amount:4",
                "ana: /check skill:Leadership use:inspiring rolled:2 success",
                "ana: click Inspiring",
                "ana: choose Dax",
                "ana: /force power:heal target:Dax rolled:2 dark",
                "ana: click Use dark",
                "bo: /attack target:Sela range:short",
            ],
            {"thrown", "speech", "listeners", "force"},
        ),
        (
            "d6",
            [
                "/character new-d6 name:Trooper template:Trooper count:3",
                "ana: /character new-d6 name:Kell strength:3D",
                "/attack character:Trooper target:Kell combine:true leader:Trooper 1 difficulty:99",
            ],
            {"led"},
        ),
    ],
)
async def test_what_a_roll_keeps_in_fields_is_found_again_in_its_story(table, rules, lines, told):
    await table(f"/table setup rules:{rules}", *lines)
    around, found = Table({("settings", 0): {"rules": rules}}), set()
    for kind in ("attack", "roll"):
        for record in table.records(kind, dict):
            older = {field: value for field, value in record.items() if field not in KEPT_IN_FIELDS}
            assert getattr(m006_rolls_keep_their_state.MIGRATION, kind)(older, around) == record
            found |= {field for field in KEPT_IN_FIELDS if record.get(field)}
    assert found == told


def placed(rules, *characters):
    """Migrate characters given as (id, side, ranges by id, other fields), and give each one's place."""
    everyone = [
        {
            "id": id_,
            "side": side,
            "sheet": {},
            "ranges": [{"to": to, "band": band, "version": 1} for to, band in ranges.items()],
        }
        | dict(*more)
        for id_, side, ranges, *more in characters
    ]
    around = Table({("settings", 0): {"rules": rules}} | {("character", who["id"]): who for who in everyone})
    return [m009_ranges_become_places.MIGRATION.character(who, around)["place"] for who in everyone]


def test_remembered_ranges_become_places_that_keep_them():
    fighters = [
        (1, "pc", {3: "long"}),
        (2, "pc", {3: "engaged"}),
        (3, "npc", {}),
        (4, "npc", {1: "short"}),
        (5, "pc", {}),
    ]
    assert placed("ffg", *fighters) == [{"at": 0}, {"at": 3, "engagement": 3}, {"at": 3}, {"at": 0}, None]
    assert placed("d6", (1, "npc", {2: "medium", 9: "long"}), (2, "pc", {})) == [{"at": 20}, {"at": 0}]


def test_a_gunners_remembered_range_places_their_craft():
    starship = {"sheet": {"craft": {"space": 8}}}
    gunner = (1, "pc", {3: "medium"}, {"aboard": {"craft": 2}})
    assert placed("d6", gunner, (2, "pc", {}, starship), (3, "npc", {}, starship)) == [None, {"at": 0}, {"at": 1_000}]
