"""A GM's preparation stays secret until it is brought on."""

import pytest

from tests.table import exported

NEW = {"ffg": "/character new-ffg", "d6": "/character new-d6"}
SECRETS = ("Zorvath", "Ambusher", "Patrol", "Docks", "Finale")


@pytest.fixture(params=NEW)
async def prepared(table, request):
    """ana's Dax and bo's Kira, an unfiled Zorvath, and the scenes Docks and Finale, with NPCs' numbers open."""
    new = table.new = NEW[request.param]
    await table(
        f"/table setup rules:{request.param}",
        "/table settings npc_numbers:open",
        f"ana: {new} name:Dax template:Bounty hunter kind:pc",
        f"bo: {new} name:Kira template:Bounty hunter kind:pc",
        f"{new} name:Zorvath template:Dark adept",
        f"{new} name:Patrol template:Officer count:2 scene:Docks",
        f"{new} name:Ambusher template:Bounty hunter scene:Finale",
    )
    return table


def on_stage(table):
    return [name for name in table.names() if not table.who(name).offstage and table.who(name).side == "npc"]


def assert_secret(answer):
    shown = " ".join([answer.text, *answer.buttons, *answer.options])
    assert not [secret for secret in SECRETS if secret in shown], shown


async def test_a_new_npc_is_made_in_private_and_brought_on_from_its_card(prepared):
    card = await prepared(f"{prepared.new} name:Guard template:Officer count:2")
    assert (card.private, "Offstage" in card, on_stage(prepared)) == (True, True, [])
    assert (await prepared("click Bring on")).private
    assert on_stage(prepared) == ["Guard 1", "Guard 2"]
    assert "Guard" in await prepared("ana: /status")
    await prepared.refuses("click Bring on", "on stage already")


async def test_players_learn_nothing_of_those_offstage(prepared):
    await prepared(
        "/condition add name:prone target:Kira", "/character set character:Zorvath stats:kind " + kind(prepared)
    )
    await prepared(
        "/character rename character:Ambusher name:Ambusher Prime", "/undo", "/character use character:Zorvath"
    )
    for line in (
        *("ana: /status", "ana: /status show:me", "/status", "/board", "ana: /log", "/round", "/recover rest"),
        *("ana: /attack target:Zorvat", "ana: /status target:Ambusher", "ana: /log character:Patrol 1"),
        *("ana: /attack target:Patrol", "ana: /odds target:Ambush", f"ana: {prepared.new} name:Copy template:Zorvath"),
        *("/encounter start", "/encounter end", "ana: /stage", "ana: /undo action:5", "ana: /heal target:Patrol"),
    ):
        answer = await prepared.attempt(line)
        typed = line.rpartition(":")[2]
        answer.text = answer.text.replace(f"“{typed}”", "")
        assert_secret(answer)
    for line, option in (("/hit", "target"), ("/status", "target"), (prepared.new, "template"), ("/stage", "on")):
        assert not set(SECRETS) & {name.split()[0] for name in await prepared.suggest(line, option, user="ana")}
    assert await prepared.suggest(prepared.new, "scene", user="ana") == []
    assert (await prepared("ana: /log")).text.count("/character new") == 2
    assert on_stage(prepared) == []


def kind(table):
    return "rival" if "ffg" in table.new else "npc"


async def test_no_menu_names_them(prepared):
    await prepared(f"{prepared.new} name:Guard template:Officer", "/stage on:Guard")
    await prepared("ana: /attack target:Guard weapon:Frag grenade rolled:" + ("svv" if "ffg" in prepared.new else "30"))
    assert_secret(await prepared("ana: click Retarget"))
    await prepared("ana: click Back")
    assert_secret(await prepared("ana: click Blast"))


async def test_a_gms_look_is_private_and_reveals_nobody(prepared):
    for line in (
        *("/status target:Ambusher", "/character show character:Ambusher", "/status show:me", "/stage"),
        *("/check skill:Perception character:Ambusher show:me", "/character weapon character:Ambusher name:Unarmed"),
        "/character remove character:Ambusher",
        "/undo",
    ):
        answer = await prepared(line)
        assert (answer.private, "Ambusher" in answer) == (True, True), line
    assert on_stage(prepared) == []


@pytest.mark.parametrize(
    "line",
    [
        "/hit target:Ambusher damage:1",
        "/attack character:Ambusher target:Dax",
        "/attack character:Dax target:Ambusher",
        "/check skill:Perception character:Dax against:Ambusher",
        "/hit target:Dax attacker:Ambusher",
        "/check skill:Perception character:Ambusher",
        "/character transfer character:Ambusher player:bo",
    ],
)
async def test_acting_in_public_with_or_on_an_npc_brings_it_on(prepared, line):
    assert not (await prepared(line)).private
    assert on_stage(prepared) == ["Ambusher"]


async def test_undoing_that_sends_it_back(prepared):
    await prepared("/hit target:Ambusher damage:1", "/undo")
    assert on_stage(prepared) == []


BOOKKEEPING = {
    "/wound target:{} amount:1",
    "/condition add target:{} name:prone",
    "/condition remove target:{} name:hungry",
    "/hazard kind:fire amount:2 target:{}",
    "/fate target:{} outcome:dies",
    "/recover rest target:{}",
    "/wound target:Dax, {} amount:1",
}
BOOKKEEPING_IN = {
    NEW["ffg"]: {
        *("/strain target:{} amount:1", "/heal target:{} wounds:1", "/crit target:{} rolled:5"),
        *("/recover stimpack target:{}", "/recover medicine target:Dax healer:{}", "/recover strain target:{}"),
        "/hazard kind:fall amount:short target:{}",
    },
    NEW["d6"]: {"/heal target:{} stamina:1", "/recover medpac target:{} rolled:15", "/stamina target:{}"},
}


@pytest.mark.parametrize("name", ["Ambusher", "amb"])
async def test_bookkeeping_on_an_npc_is_private_and_leaves_it_off(prepared, name):
    await prepared("/wound target:Dax, Ambusher amount:2", "/condition add target:Ambusher name:hungry")
    if "ffg" in prepared.new:
        await prepared("/strain target:Ambusher amount:1")
    for line in sorted(BOOKKEEPING | BOOKKEEPING_IN[prepared.new]):
        before = prepared.snapshot()
        assert (await prepared(line.format(name))).private, line
        assert (on_stage(prepared), prepared.snapshot() != before) == ([], True), line
        assert (await prepared("/undo")).private
    assert_secret(await prepared("ana: /log"))


@pytest.mark.parametrize("name", ["Zorvath", "Ambusher", "Patrol", "Patrol 1"])
async def test_no_name_that_a_player_types_reaches_the_offstage(prepared, name):
    unknown = await prepared.refuses("ana: /attack target:Nobody", "no character")
    refusal = await prepared.refuses(f"ana: /attack target:{name}")
    assert (refusal.text.replace(name, "Nobody"), refusal.buttons) == (unknown.text, unknown.buttons)


async def test_a_players_word_means_whoever_is_on_stage(prepared):
    await prepared(f"{prepared.new} name:Lord Zorvath template:Officer", "/stage on:Lord Zorvath")
    assert "Lord Zorvath" in (await prepared("ana: /attack target:zorvath")).title
    assert on_stage(prepared) == ["Lord Zorvath"]


async def test_a_gms_abbreviation_prefers_whoever_is_on_stage(prepared):
    await prepared(f"{prepared.new} name:Zora template:Officer", "/stage on:Zora", "/wound target:Zor amount:1")
    assert on_stage(prepared) == ["Zora"]


@pytest.mark.parametrize("name", ["Ambusher", "Zorvath"])
async def test_a_player_who_takes_an_unseen_npcs_name_is_not_told_of_it(prepared, name):
    await prepared(f"cy: {prepared.new} name:{name} template:Bounty hunter kind:pc")
    assert f"Brought on: {name} 2" in await prepared(f"/stage on:{name}")
    assert (prepared.who(name).side, on_stage(prepared)) == ("pc", [f"{name} 2"])


async def test_the_command_takes_names_squads_scenes_and_all(prepared):
    await prepared("/stage on:docks, zorv")
    assert on_stage(prepared) == ["Zorvath", "Patrol 1", "Patrol 2"]
    await prepared("/stage off:Patrols scene:finale")
    assert (on_stage(prepared), prepared.who("Patrol 2").scene) == (["Zorvath"], "Finale")
    await prepared("/stage off:all on:Finale")
    assert on_stage(prepared) == ["Patrol 1", "Patrol 2", "Ambusher"]
    assert await prepared.suggest("/stage", "off", "Ambusher, Pa") == [
        "Ambusher, Patrol",
        "Ambusher, Patrol 1",
        "Ambusher, Patrol 2",
    ]
    await prepared.refuses("/stage on:Ambusher", "is offstage")
    await prepared.refuses("/stage off:Dax", "always on stage")
    await prepared.refuses("/stage on:Nowhere", "no NPC or scene")
    await prepared.refuses("/stage scene:Docks", "sent off")
    await prepared.refuses(f"{prepared.new} name:Hero template:Officer kind:pc scene:Docks", "for NPCs")


async def test_the_panels_menus_move_and_remove(prepared):
    await prepared("/stage")
    assert "On stage: Patrol 1–2" in await prepared("click Docks")
    for value, direction in (("squad:Patrol", "off"), (str(prepared.who("Zorvath").id), "remove")):
        panel = await prepared("/stage")
        (menu,) = [control for control in panel.controls if control["custom_id"].endswith(direction)]
        await prepared.server.member("gm").select(panel.messages[0], [value], custom_id=menu["custom_id"])
    assert (on_stage(prepared), "Zorvath" in prepared.names()) == ([], False)


async def test_add_npcs_leaves_the_scenes_and_choose_npcs_offers_them(prepared):
    await prepared("/encounter start", "click Add NPCs")
    assert on_stage(prepared) == ["Zorvath"]
    await prepared.refuses("click Add NPCs", "under a scene")
    await prepared.refuses("ana: click Choose NPCs", "Only a GM")
    assert (await prepared("click Choose NPCs")).private
    order = await prepared("click Docks")
    assert (order.private, "Patrol" in order, "Ambusher" in order) == (False, True, False)
    assert len(prepared.encounter().entrants) == 3


async def test_clearing_up_removes_the_fallen_and_sends_the_rest_off_with_one_undo(prepared):
    await prepared("/stage on:Docks", "/encounter start", "click Add NPCs", "/fate target:Patrol 1 outcome:dies")
    await prepared("/encounter end", "ana: /attack target:Patrol 2 rolled:" + ("s" if "ffg" in prepared.new else "30"))
    await prepared.refuses("ana: click Clear NPCs", "Only a GM")
    card = await prepared("click Clear NPCs")
    assert ("Removed: Patrol 1" in card, "1 waiting attack discarded" in card, "Ambusher" in card) == (
        True,
        True,
        False,
    )
    assert (on_stage(prepared), "Patrol 1" in prepared.names(), prepared.waiting()) == ([], False, [])
    assert "(Clear NPCs)" in await prepared("click Undo")
    assert (on_stage(prepared), len(prepared.waiting())) == (["Zorvath", "Patrol 1", "Patrol 2"], 1)
    await prepared("/encounter start")
    await prepared.refuses("click Clear NPCs", "moved on")


async def test_someone_sent_off_leaves_the_order_and_no_undo_hides_an_entrant(prepared):
    await prepared("/stage on:Docks", "/encounter start", "click Add NPCs", "/next")
    await prepared.refuses("/undo action:8", "#10 (Join NPCs)")
    await prepared("/stage off:all")
    assert (prepared.encounter().entrants, prepared.encounter().current) == ((), None)


async def test_the_stage_survives_an_export(prepared):
    await exported(prepared)
    await prepared("gm in #new: /table restore file:table.json")
    assert_secret(await prepared("ana in #new: /status"))
    assert_secret(await prepared("ana in #new: /log"))
    assert "Off · Finale: Ambusher" in await prepared("gm in #new: /stage")


async def test_an_import_is_filed_under_its_scene(ffg):
    (ffg.path.parent / "guard.txt").write_text("Guard (Rival)\nBrawn 3, Soak 4, Wounds 12")
    await ffg("/character import file:guard.txt scene:Docks", "click Save")
    await ffg("/character paste scene:docks", "fill Thug (Rival)\nBrawn 3, Soak 4, Wounds 12", "click Save")
    assert [(ffg.who(name).scene, ffg.who(name).offstage) for name in ("Guard", "Thug")] == [("Docks", True)] * 2


TEEMO = "/character new-ffg name:Teemo wounds:27 strain:18 soak:8"


@pytest.mark.parametrize("mend", ["click Nemesis", "/character set character:Teemo stats:Kind: NEMESIS, cool 2"])
async def test_a_forgotten_kind_shows_nothing_and_can_be_mended(ffg, mend):
    card = await ffg(TEEMO)
    assert (card.private, card.buttons[:4]) == (True, ["PC", "Minion", "Rival", "Nemesis"])
    await ffg("/encounter start")
    await ffg.refuses("click Add NPCs", "No NPC is left")
    await ffg.refuses("/stage on:Teemo", "no kind yet")
    assert "Teemo" not in await ffg("/wound target:party amount:1")
    assert "Teemo" not in await ffg("ana: /status")
    assert (await ffg(mend)).private
    assert (ffg.who("Teemo").kind, ffg.who("Teemo").side, ffg.who("Teemo").offstage) == ("nemesis", "npc", True)
    assert "Teemo" not in await ffg("ana: /log")


@pytest.mark.parametrize(
    "line",
    [
        "click PC",
        "/character set character:Teemo stats:kind pc",
        "/character transfer character:Teemo player:cy",
        "/hit target:Teemo damage:8",
    ],
)
async def test_a_character_of_no_kind_is_a_pc_once_that_is_said_or_it_is_in_play(ffg, line):
    await ffg(TEEMO, line)
    assert "Teemo\nWounds 0/27" in await ffg("ana: /status")


@pytest.mark.parametrize(
    ("options", "kind"),
    [("count:3", "minion"), ("stats:adversary 1", "nemesis"), ("stats:kind rival", "rival"), ("player:cy", "pc")],
)
async def test_count_or_adversary_means_an_npc(ffg, options, kind):
    card = await ffg(f"{TEEMO} {options}")
    assert (ffg.who("Teemo").kind, card.private, "Rival" in card.buttons) == (kind, kind != "pc", False)


async def test_only_a_gm_changes_a_kind_and_the_slot_changes_sides(ffg):
    await ffg.refuses("ana: /character set stats:kind rival", "Only a GM")
    await ffg.refuses("/character set character:Kira stats:kind wizard", "pc, minion, rival or nemesis")
    await ffg("/encounter start", "ana: click Join", "/character set character:Kira stats:kind rival")
    assert ([entrant.side for entrant in ffg.encounter().entrants], ffg.who("Kira").offstage) == (["npc"], False)


async def test_nor_is_a_player_told_of_one_by_an_undo_that_brings_a_name_back(prepared):
    await prepared("ana: /character remove character:Dax", f"{prepared.new} name:Dax template:Officer scene:Finale")
    assert "Dax 2" not in await prepared("ana: /undo")
    assert [who.side for who in prepared.characters() if who.name == "Dax"] == ["pc", "npc"]


async def test_whoever_was_sent_off_stays_off_until_they_are_picked(prepared):
    await prepared("/stage on:Zorvath", "/stage off:Zorvath", f"{prepared.new} name:Thug template:Officer")
    await prepared("/encounter start", "click Add NPCs")
    assert on_stage(prepared) == ["Thug"]
    await prepared("click Choose NPCs", "click Zorvath")
    assert on_stage(prepared) == ["Zorvath", "Thug"]


async def test_clearing_up_keeps_whoever_was_only_knocked_out(ffg):
    await ffg(
        "/character new-ffg name:Vorn kind:nemesis soak:2 wounds:20 strain:10",
        "/character new-ffg name:Hand kind:rival soak:2 wounds:10",
        "/character new-ffg name:Mob kind:minion soak:2 wounds:2 count:2",
        *("/encounter start", "click Add NPCs", "/strain target:Vorn amount:11", "/wound target:Hand, Mob amount:11"),
        *("/encounter end", "click Clear NPCs"),
    )
    assert (ffg.names(), on_stage(ffg)) == (["Kira", "Dax", "Vorn", "Hand"], [])


@pytest.fixture
async def gone(ffg):
    """Dax has hit Guard and has advantage left. Guard has since been sent off, to return as the Traitor."""
    await ffg("/character new-ffg name:Guard template:Officer", "/check character:Guard skill:Cool")
    await ffg("/check character:Guard skill:Cool rolled:ft")
    await ffg("bo: /attack target:Guard rolled:svvv", "click Apply")
    await ffg("/stage off:Guard scene:Finale", "/character rename character:Guard name:Traitor")
    return ffg


async def test_an_old_button_neither_names_nor_fetches_back_someone_who_was_sent_off(gone):
    for button in ("Roll again", "Suffer strain"):
        assert "Traitor" not in await gone.refuses(f"bo: click {button}", "left the stage")
    assert "Traitor" not in await gone("bo: click Critical")
    assert gone.who("Traitor").offstage


async def test_nor_does_one_on_a_roll_that_they_opposed_or_made_before_they_died(ffg):
    await ffg("/character new-ffg name:Guard template:Officer", "/stage on:Guard")
    await ffg("/check character:Guard skill:Cool rolled:ft", "bo: /check skill:Deception against:Guard")
    await ffg("/fate target:Guard outcome:dies", "/stage off:Guard scene:Finale")
    for button in ("Roll again", "Suffer strain"):
        await ffg.refuses(f"bo: click {button}", "left the stage")


async def test_a_player_cannot_read_a_hidden_npcs_dice_from_a_private_opposed_check(ffg):
    await ffg("/character new-ffg name:Guard template:Officer", "/stage on:Guard")
    await ffg.refuses("bo: /check skill:Deception against:Guard show:me", "numbers are hidden")


@pytest.mark.parametrize(
    ("made", "line"),
    [
        ("/vehicle new name:Ghost template:Lambda", "/vehicle act action:accelerate vehicle:Ghost"),
        (
            "/character new-ffg name:Ghost kind:nemesis wounds:20 strain:20 soak:5 stats:force rating 3, power sense",
            "/force character:Ghost power:sense defence commit:1",
        ),
    ],
)
async def test_an_action_with_no_roll_is_private_and_brings_nobody_on(ffg, made, line):
    await ffg(made)
    before = ffg.who("Ghost")
    assert (await ffg(line)).private
    assert (ffg.who("Ghost").offstage, ffg.who("Ghost") != before) == (True, True)
