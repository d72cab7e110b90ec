"""What a brief card says, what it leaves to Details, and titles that do not mislead."""

import re

import pytest

from bot.cards.squads import listed
from bot.cards.story.brief import Block
from bot.cards.wording.base import Change


async def test_a_landed_attack_in_brief_and_in_full(ffg):
    await ffg("/crit target:Dax rolled:37")
    ffg.dice.show(4, 10, 8, 1, 1, 1)
    waiting = await ffg("bo: /attack target:Kira")
    assert waiting.title == "Hit for 11: Dax → Kira"
    card = await ffg("click Apply")
    assert card.text.splitlines() == [
        "Kira: 8 wounds",
        "Dax · Blaster rifle · medium",
        "🟨✓✓ 🟨▲▲ 🟩▲▲ 🟪 🟪 🟪",
        "2 successes, 4 advantage",
        "9 + 2 successes − 3 soak = 8",
        "Wounds 8/12 ▰▰▰▰▰▰▰▱▱▱",
        "Stinger +1 purple",
        "#6 · 4 advantage left",
    ]
    details = await ffg("cy: click Details")
    assert (details.private, details.buttons) == (True, [])
    assert all(part in details for part in ("Agility 3, ranks 2", "Stun Setting", "Stinger ends", "Strain 0/11"))


def test_a_full_small_line_keeps_every_name():
    changes = [Change("Aim", "+1 blue"), Change("Boost from Dax")]
    assert Block(changes=changes).lines() == ["-# Aim +1 blue · Boost from Dax"]
    changes += [Change("Defense", "+1 black"), Change("Stinger", "+1 purple")]
    assert Block(changes=changes).lines() == ["-# Aim · Boost from Dax · Defense · Stinger"]


async def test_details_of_a_roll_open_only_for_those_who_saw_it(ffg):
    card = await ffg("bo: /check skill:Cool difficulty:easy show:me")
    assert "Pool:" in await ffg("bo: click Details")
    public = await ffg("/roll dice:d6")
    public.controls[:] = [control for control in card.controls if control.get("label") == "Details"]
    assert (await ffg.click_as_it_was("ana", public, "Details")).refused


async def test_details_of_a_roll_have_the_points_spent_on_it(d6):
    await d6("/character set character:Vessa stats:cp 2", "bo: /check skill:blaster rolled:9 difficulty:10")
    d6.dice.show(3)
    details = await d6("bo: click Character Point", "ana: click Details")
    assert all(part in details for part in ("blaster: 4D", "makes the roll 12"))


@pytest.mark.parametrize(("difficulty", "says"), [(5, "complication"), (20, "complication"), (10, "or 7, failing")])
async def test_a_wild_one_takes_a_word_unless_it_would_change_the_result(d6, difficulty, says):
    d6.dice.show(1, 3, 4, 5)
    card = await d6(f"bo: /check skill:blaster difficulty:{difficulty}")
    assert card.text.splitlines()[2].endswith(says)


async def test_after_a_retarget_only_the_present_target_is_named(d6):
    await d6("/character new-d6 name:Guard kind:npc strength:3D", "/stage on:all")
    await d6("bo: /attack target:Kell rolled:20 damage:9")
    card = await d6("bo: click Retarget", "bo: choose Guard")
    assert (card.title, "Kell" in card, "Damage 9" in card) == ("Hit: Vessa → Guard", False, True)
    assert "Kell" not in await d6("click Apply")


async def test_a_hidden_npcs_title_says_how_they_are_left(ffg):
    await ffg("/character new-ffg name:Trex kind:rival wounds:12 soak:3")
    assert (await ffg("/hit target:Trex damage:12")).title == "Trex: badly hurt"
    assert (await ffg("/heal target:Trex wounds:5")).title == "Trex: better, but still hurt"
    assert (await ffg("/heal target:Trex wounds:5")).title == "Trex: healed"


async def test_someone_still_wounded_is_not_called_healed(d6):
    await d6("/table setup rules:d6-wounds", *["/hit target:Kell damage:15 resist:10"] * 2)
    assert (await d6("/heal target:Kell wounds:1")).title == "Kell: better, but still Wounded"


@pytest.mark.parametrize(
    ("victims", "title"),
    [("Thug 2", "Thug 1–2: Incapacitated"), ("Thug 2, Kira", "Thug 1–2: Incapacitated · Kira: 3 wounds")],
)
async def test_a_blast_names_everyone_it_struck(ffg, victims, title):
    await ffg("/character new-ffg name:Thug kind:rival wounds:3 soak:0 count:2", "/stage on:all")
    card = await ffg("/hit target:Thug 1 weapon:Frag grenade advantage:2", "click Blast", f"choose {victims}")
    assert card.title == title


async def test_an_injury_whose_effect_has_ended_looks_different(ffg):
    await ffg("/crit target:Kira rolled:37")
    assert "🩸 Stinger" in await ffg("/status")
    assert "🩹 Stinger (no effect now)" in await ffg("ana: /check skill:Cool", "/status")


async def test_a_squad_is_one_line(d6):
    await d6(
        "/character new-d6 name:Trooper template:Trooper count:8", "/stage on:all", "/wound target:Trooper 3 amount:1"
    )
    card = await d6("/wound target:Trooper 5 amount:99", "/status")
    assert card.text.splitlines()[-1] == "🟢 Trooper 1–8 · 1 hurt, 1 down"
    assert "💀 Trooper 5" in await d6("ana: click Details")


def test_names_are_listed_with_their_runs():
    assert listed(["Kell", "T 5", "T 1", "T 2", "T 3", "T", "R2"]) == "Kell, T 1–3, 5, T, R2"


async def test_status_says_when_more_attacks_wait_than_it_offers(ffg):
    shot = "bo: /attack target:Kira rolled:s"
    assert "5 attacks wait for Apply" in await ffg(*[shot] * 5, "/status")
    assert "and older ones too" in await ffg(shot, "/status")


async def test_the_log_says_what_changed_to_those_who_may_see_it(ffg):
    await ffg("/character new-ffg name:Trex kind:rival wounds:12 soak:3")
    await ffg("/character set character:Trex stats:soak 47", "ana: /character set stats:soak 5")
    assert "Trex: sheet updated · soak 47" in await ffg("/log")
    log = await ffg("bo: /log")
    assert ("Kira: sheet updated · soak 5" in log, "soak 47" in log) == (True, False)


@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_setup_and_settings_speak_plainly(table, rules):
    card = await table(f"/table setup rules:{rules}")
    assert "make a character. /character new has ready-made ones" in card
    assert f"The GM makes opponents with /character new-{rules}" in card
    assert not re.search(r"_|: (true|false)", card.text + (await table("/table settings")).text)


@pytest.mark.parametrize("line", ["/hit target:Thugs damage:3", "/wound target:Thugs amount:1"])
async def test_harm_that_fells_none_of_a_group_leaves_the_head_count_to_the_body(ffg, line):
    await ffg("/character new-ffg name:Thugs kind:minion wounds:5 soak:2 count:4", "/stage on:all")
    assert (await ffg(line)).title == "Thugs: hurt"
    assert (await ffg("/wound target:Thugs amount:5")).title == "Thugs: 3 of 4 standing"
    card = await ffg(line)
    assert (card.title, "3 of 4 standing" in card) == ("Thugs: hurt", True)


async def test_minions_who_fall_to_one_attack_are_counted_together(ffg):
    await ffg("/character new-ffg name:Thugs kind:minion wounds:5 soak:2 count:4", "/stage on:all")
    card = await ffg(
        "bo: /character weapon name:Twin skill:Ranged Heavy damage:7 crit:5 range:long qualities:linked 1",
        "bo: /attack target:Thugs weapon:Twin rolled:saa",
        "bo: click Linked",
        "click Apply",
    )
    assert (card.title, "2 fall" in card, "1 falls" in card) == ("Thugs: 2 of 4 standing", True, False)


async def test_a_note_that_is_earned_twice_is_counted(ffg):
    await ffg("bo: /attack target:Kira rolled:stt", "click Suffer strain")
    assert "Suffer strain ×2" in await ffg("click Suffer strain")
