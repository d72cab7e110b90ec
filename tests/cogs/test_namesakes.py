"""Names need differ only among those on stage together. An exact name wins, and a tie is asked."""

import pytest

from tests.table import exported

GUARDS = "/character new-ffg name:Guards kind:minion soak:0 wounds:5 count:{} scene:{}"
NPC = "/character new-ffg kind:rival soak:0 wounds:10 name:{}"


@pytest.fixture
async def guarded(ffg):
    await ffg(GUARDS.format(3, "Docks"), GUARDS.format(5, "Vault"))
    return ffg


def on_stage(table):
    return [(who.name, who.scene) for who in table.characters() if who.side == "npc" and not who.offstage]


async def test_two_scenes_have_guards_and_the_name_means_those_on_stage(guarded):
    await guarded("/stage on:Vault")
    assert "5 of 5" in await guarded("/status target:Guards")
    assert "3 of 3" in await guarded("/status target:guards (docks)")
    assert {"Guards", "Guards (Docks)"} <= set(await guarded.suggest("/status", "target"))
    assert "Guards (Docks)" not in await guarded.suggest("/status", "target", user="ana")
    await guarded.refuses("ana: /status target:Guards (Docks)", "no character")


async def test_a_tie_is_asked_with_a_button_for_each(guarded):
    for line in ("/wound target:Guards amount:6", "/stage on:Guards"):
        asked = await guarded.refuses(line, "Which “Guards” do you mean?")
        assert asked.buttons == ["Use Guards (Docks)", "Use Guards (Vault)"]
        await guarded("click Use Guards (Vault)")
    assert (on_stage(guarded), [who.wounds for who in guarded.characters()[2:]]) == ([("Guards", "Vault")], [0, 6])


@pytest.mark.parametrize("line", ["/stage on:Docks", "/hit target:Guards (Docks) damage:1"])
async def test_the_second_to_come_on_is_numbered(guarded, line):
    assert "Guards 2" in await guarded("/stage on:Vault", line)
    assert on_stage(guarded) == [("Guards 2", "Docks"), ("Guards", "Vault")]


async def test_those_who_would_come_on_together_need_different_names(guarded):
    await guarded.refuses(GUARDS.format(2, "docks"), "called Guards already")
    await guarded.refuses(NPC.format("Kira"), "called Kira already")
    await guarded(NPC.format("Thug"), "/stage on:Thug", "/stage off:Thug", NPC.format("Thug"))
    assert {"Thug (offstage)", "Thug (offstage #2)"} <= set(await guarded.suggest("/status", "target"))


async def test_namesakes_survive_an_export(guarded):
    await exported(guarded)
    await guarded("gm in #new: /table restore file:table.json")
    assert guarded.at("new").characters() == guarded.characters()


@pytest.mark.parametrize(("one", "other"), [("Act 1.1", "Act 11"), ("Wave 🔴", "Wave 🔵"), ("Dock-A", "Dock A")])
async def test_names_that_differ_at_all_are_different_names(ffg, one, other):
    await ffg(NPC.format(f"First scene:{one}"), NPC.format(f"Second scene:{other}"), f"/stage on:{other}")
    assert on_stage(ffg) == [("Second", other)]
    await ffg("/character remove character:First, Second")
    await ffg(NPC.format(f"{one} count:2"), NPC.format(f"{other} count:2"), f"/stage on:{other}")
    assert [name for name, _ in on_stage(ffg)] == [f"{other} 1", f"{other} 2"]


@pytest.mark.parametrize(("present", "typed"), [("Unit 11", "Unit 1.1"), ("Guard 🔴", "Guard 🔵")])
async def test_nor_does_one_stand_in_for_the_other(ffg, present, typed):
    await ffg(NPC.format(present))
    await ffg.refuses(f"/wound amount:1 target:{typed}", "no character")


async def test_conditions_that_differ_by_an_emoji_are_two(ffg):
    await ffg("ana: /condition add name:Mark 🔴", "ana: /condition add name:Mark 🔵")
    await ffg("ana: /condition remove name:mark 🔵")
    assert list(ffg.statuses("Kira")) == ["Mark 🔴"]


async def test_an_npc_does_not_hide_a_scene_of_its_name(ffg):
    await ffg(NPC.format("Teemo scene:Palace"), NPC.format("Escort scene:Teemo"))
    asked = await ffg.refuses("/stage on:Teemo", "Which “Teemo” do you mean?")
    assert asked.buttons == ["Use Teemo (scene)", "Use Teemo (NPC)"]
    await ffg("click Use Teemo (scene)")
    assert on_stage(ffg) == [("Escort", "Teemo")]


async def test_the_same_block_for_a_second_scene_is_a_second_npc(ffg):
    for scene in ("Cave", "Summit", "cave"):
        preview = await ffg(f"/character paste scene:{scene}", "fill Hermit (Rival)\nBrawn 3, Soak 4, Wounds 12")
        await ffg("click Save")
    assert preview.title == "Update Hermit?"
    assert [(who.name, who.scene) for who in ffg.characters()[2:]] == [("Hermit", "Cave"), ("Hermit", "Summit")]


@pytest.mark.parametrize(
    ("line", "why"),
    [("/character paste scene:all", "cannot be called"), ("ana: /character paste scene:X", "Only a GM")],
)
async def test_a_bad_scene_is_refused_before_the_form_opens(ffg, line, why):
    await ffg.refuses(line, why)


@pytest.fixture
async def two_squads(ffg):
    for scene in ("Docks", "Vault"):
        await ffg(f"/character new-ffg name:Guard kind:rival wounds:9 soak:2 count:2 scene:{scene}")
    return ffg


def guards(table):
    return [(who.name, who.soak, who.offstage) for who in table.characters() if who.scene]


@pytest.mark.parametrize(
    "line", ["/stage on:Guard", "/character set character:Guard stats:soak 9", "/character remove character:Guard"]
)
async def test_two_scenes_squads_of_one_name_are_asked_between(two_squads, line):
    asked = await two_squads.refuses(line, "Which")
    before = guards(two_squads)
    await two_squads(f"click {next(label for label in asked.buttons if 'Vault' in label)}")
    assert guards(two_squads)[:2] == before[:2]
    assert not set(guards(two_squads)[2:]) & set(before)


async def test_each_scene_counts_from_one_until_they_meet(two_squads):
    await two_squads("/stage on:Vault")
    assert [name for name, _, offstage in guards(two_squads) if not offstage] == ["Guard 1", "Guard 2"]
    await two_squads("/stage on:Guard")
    assert [name for name, _, _ in guards(two_squads)] == ["Guard 3", "Guard 4", "Guard 1", "Guard 2"]
