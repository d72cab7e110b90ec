import json

import pytest

from bot.engine import exports
from bot.rules.common import limits
from tests.table import exported, same_game


@pytest.fixture
async def saved(ffg):
    """A game in full swing, exported to table.json."""
    await ffg(
        "/character new-ffg name:Troopers template:Trooper count:4",
        "/crit target:Kira rolled:37",
        "/destiny light:2 dark:1",
        "/character use character:Troopers",
        "/encounter start",
        "bo: click Join",
        "click Add NPCs",
        "/next",
        "bo: /attack target:Troopers rolled:ss",
    )
    return await exported(ffg)


async def restoring(table, document):
    contents = document if isinstance(document, bytes) else json.dumps(document).encode()
    (table.path.parent / "other.json").write_bytes(contents)
    return "cy in #new: /table restore file:other.json"


async def test_a_restored_table_plays_on_with_the_caller_as_a_gm(ffg, saved):
    assert "GM: @gm, @cy" in await ffg("cy in #new: /table restore file:table.json")
    new = ffg.at("new")
    assert (new.injuries("Kira"), new.turn(), new.destiny()) == (["Stinger"], ffg.turn(), (2, 1))
    assert (new.encounter().round, len(new.waiting())) == (1, 1)
    await ffg("cy in #new: /status", "cy in #new: click Open")
    await ffg("cy in #new: click Apply")
    assert new.standing("Troopers") == (3, 4)
    assert "Kira: Stinger" in await ffg("cy in #new: /log")
    await ffg("ana in #new: /wound amount:1")
    assert new.wounds("Kira") == (1, 12)
    await ffg.refuses("cy in #new: /undo action:5", "cannot be undone")
    assert (ffg.standing("Troopers"), ffg.wounds("Kira")) == ((4, 4), (0, 12))


async def test_it_goes_only_where_there_is_no_table(ffg, saved):
    await ffg.refuses("/table restore file:table.json", "table here already")
    await ffg.refuses("ana in #table/side: /table restore file:table.json", "Only a GM")


async def test_a_file_saved_again_by_an_editor_reads_the_same(ffg, saved):
    text = json.dumps(saved, indent=2).replace("\n", "\r\n")
    await ffg((await restoring(ffg, text.encode("utf-8-sig"))).replace("cy", "gm"))
    assert same_game(await exported(ffg, "new"), saved)


async def test_a_newer_export_is_refused_by_name(ffg, saved):
    await ffg.refuses(await restoring(ffg, {"format": "bacta-table", "version": 99, "settings": []}), "version 99")


@pytest.mark.parametrize(
    "contents",
    [b"", b"[]", b"{}", b"\xff\xfe", b'{"format":"bacta-table",', b"[" * 100_000],
    ids=lambda contents: repr(contents[:10]),  # pytest puts the id in the environment, which is small on Windows.
)
async def test_anything_else_is_refused(ffg, contents):
    await ffg.refuses(await restoring(ffg, contents), "/table export")


async def test_an_upload_past_the_limit_is_refused_before_it_is_read(ffg):
    refusal = await ffg.refuses(await restoring(ffg, b" " * (limits.EXPORT_BYTES + 1)), "9 MiB")
    assert not refusal.result.deferred


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("settings.easy", 99),
        ("settings.rules", "d6"),
        ("gms", [2**70]),
        ("last_action", 1),
        ("destiny.light", -1),
        ("encounter.entrants.0.score", [1] * 9),
        ("characters.0.id", 3000),
        ("characters.0.name", "dax"),
        ("characters.0.name", "x" * 41),
        ("characters.0.name", "two\nlines"),
        ("characters.0.wounds", -1),
        ("characters.0.kind", "npc"),
        ("characters.0.side", "npc"),
        ("characters.0.in_hand", "Nothing carried"),
        ("characters.0.injuries.0.key", "papercut"),
        ("characters.0.conditions", [{"name": "Prone", "rounds": 0}]),
        ("characters.0.sheet.wound_threshold", 0),
        ("characters.0.sheet.soak", 10_000),
        ("characters.0.sheet.skills", {"Juggling": 1}),
        ("characters.1.sheet.weapons.0.qualities", {"Linked": 10**6}),
        ("characters.0.sheet.campaign", {"morality": 101}),
        ("characters.0.sheet.campaign", {"obligations": {"Debt": -5}}),
        ("characters.0.shifts", [{"cause": "Duty", "wounds": 50}]),
        ("session.since", 10**6),
        ("attacks.0.state", "landed"),
        ("attacks.0.successes", 10**9),
        ("attacks.0.spends", [{"quality": "Mystery"}]),
        ("history.0.entry.command", "x" * 5_000),
        ("history.0.number", 1),
    ],
)
async def test_every_bound_is_checked_and_nothing_is_half_restored(ffg, saved, path, value):
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    part = saved
    for step in steps:
        part = part[step]
    part[last] = value
    await ffg.refuses(await restoring(ffg, saved))


async def test_the_largest_table_restores(ffg):
    def wide(nth):
        return f"{nth:02}" + "🜁" * 38

    await ffg("/character remove character:Kira", "/character remove character:Dax")
    await ffg("/character new-ffg name:One template:Bounty hunter")
    document = await exported(ffg)
    (one,) = document["characters"]
    one["in_hand"] = None
    one["sheet"] |= {"talents": {wide(n): 9999 for n in range(40)}, "weapons": one["sheet"]["weapons"][:1]}
    one["sheet"]["weapons"] = [
        one["sheet"]["weapons"][0] | {"name": wide(n), "qualities": {wide(q): 9 for q in range(4)}} for n in range(20)
    ]
    one["conditions"] = [{"name": wide(n), "rounds": 9999} for n in range(limits.CONDITIONS)]
    one["injuries"] = [{"key": "horrific-injury", "characteristic": "Willpower"}] * limits.INJURIES
    one["shifts"] = [{"cause": cause, "wounds": -4, "strain": -4} for cause in ("Obligation", "Duty", "Morality")]
    document |= {"last_action": 2000, "characters": [one | {"id": n + 1, "name": wide(n)} for n in range(100)]}
    entry = one | {"id": 0, "conditions": [], "injuries": [], "sheet": one["sheet"] | {"weapons": []}}
    entries = limits.LIBRARY_BYTES // len(json.dumps(entry, ensure_ascii=False).encode())
    document["library"] = [entry | {"name": f"Entry {n}"} for n in range(entries)]
    (ffg.path.parent / "full.json").write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
    await ffg("gm in #full: /table restore file:full.json")
    await ffg.refuses(f"gm in #full: /character set character:{wide(0)} stats:brawn 5", "bytes")
    await ffg(*["gm in #full: /encounter start", "gm in #full: /encounter join", "gm in #full: /encounter end"] * 3)

    whole = await exported(ffg, "full")
    assert 7_400_000 < (ffg.path.parent / "table.json").stat().st_size <= limits.EXPORT_BYTES
    assert len(whole["library"]) == entries
    await ffg("gm in #again: /table restore file:table.json")
    assert same_game(await exported(ffg, "again"), whole)


async def test_the_oldest_history_gives_way_when_an_export_would_not_fit(ffg, saved, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", (ffg.path.parent / "table.json").stat().st_size - 1)
    trimmed = await exported(ffg)
    assert same_game(trimmed, saved)
    assert trimmed["history"] == saved["history"][:-1]
    for command in ("export", "delete"):
        assert "uploaded again: 1 action of the history." in await ffg(f"/table {command}")


async def test_the_card_counts_the_attacks_that_are_left_out(ffg, saved, monkeypatch):
    await ffg(*["bo: /attack target:Troopers rolled:ss"] * 2)
    assert "Left out" not in await ffg("/table export")
    monkeypatch.setattr(exports, "MOST_ATTACKS", 1)
    assert "uploaded again: 2 pending attacks." in await ffg("/table export")
    assert len((await exported(ffg))["attacks"]) == 1


async def test_a_long_history_is_exported_whole(ffg):
    await ffg(*["/roll dice:d6"] * 50)
    whole = await exported(ffg)
    assert [past["number"] for past in whole["history"]] == list(range(whole["last_action"], 0, -1))


async def test_delete_hands_over_an_export_and_leaves_no_row(ffg, saved):
    await ffg("gm in #back: /table link channel:#table", "/board")
    offer = await ffg("/table delete")
    assert offer.private
    assert "Download this export first" in offer
    assert same_game(json.loads(await offer.messages[0].attachments[0].read()) | {"board": None}, saved)
    assert ffg.names() == ["Kira", "Dax", "Troopers"]
    done = await ffg("click Delete")
    assert (done.title, done.private) == ("Table deleted", False)
    assert {name for name, rows in ffg.dump().items() if rows} == {"sqlite_sequence", "newest_shape"}


async def test_there_is_no_button_if_the_export_does_not_arrive(ffg):
    ffg.env.inject_error("PATCH", "/webhooks/*", status=413)
    await ffg.players.act("/table delete")
    seen = ffg.server.controls_seen_by(ffg.server.member("gm"), ffg.server.channel("table"))
    assert "Delete" not in [getattr(control, "label", None) for _, control in seen]


async def test_nothing_is_erased_if_the_table_has_changed_since_the_export(ffg):
    await ffg("/table delete", "ana: /wound amount:1")
    await ffg.refuses("click Delete", "changed since that export")


async def test_delete_can_be_cancelled_and_is_checked_again_on_the_click(ffg):
    await ffg("/table delete")
    assert (await ffg("click Cancel")).buttons == []
    await ffg("/table delete", "/table gm user:@ana", "ana: /table gm user:@gm remove:true")
    await ffg.refuses("click Delete", "Only a GM")


async def test_a_restore_after_a_delete_is_as_public_and_the_board_lives_again(ffg):
    board = await ffg("/board")
    await exported(ffg)
    await ffg("/table delete", "click Delete")
    assert "table has gone" in ffg.answer(board.result)
    first, card = (await ffg("/table restore file:table.json")).messages
    assert (first.ephemeral, card.ephemeral, "restored" in card.embeds[0].title) == (True, False, True)
    assert "Wounds 0/12" in ffg.answer(board.result)
    await ffg("/wound target:Kira amount:2")
    assert "Wounds 2/12" in ffg.answer(board.result)
    assert [message.id for message in ffg.server.channel("table").pinned_messages()] == [board.messages[0].id]


async def test_a_restore_elsewhere_posts_a_board_and_leaves_the_old_one_to_its_table(ffg):
    board = await ffg("/board")
    await exported(ffg)
    restored = await ffg("gm in #new: /table restore file:table.json")
    await ffg("gm in #new: /wound target:Kira amount:2")
    assert "Wounds 2/12" in ffg.answer(restored.result)
    assert "Wounds 0/12" in ffg.answer(board.result)


async def test_a_deleted_table_is_not_left_in_the_write_ahead_log(ffg):
    log = ffg.path.with_name("bacta.db-wal")
    assert b"Kira" in log.read_bytes()
    await ffg("/table delete", "click Delete")
    assert b"Kira" not in log.read_bytes()
