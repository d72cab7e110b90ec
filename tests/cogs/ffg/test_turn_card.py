"""The FFG turn card's own controls: Adjust, aid, dropped weapons, dodges and hits that hold the turn."""

import re

import pytest

from tests.dice import face

HIT = [face("proficiency", "s"), face("proficiency", "")]


async def begin(table, stats="", first="Dax", beside=None):
    """Start a fight of Dax, Kira and the nemesis Vorn, in which `first` has the turn."""
    await table(
        f"/character new-ffg name:Vorn kind:nemesis wounds:30 strain:15 soak:3 stats:agility 3, brawn 2{stats}"
        " weapon:Blaster pistol",
        "/encounter start",
    )
    for name in ("Dax", "Kira", "Vorn"):
        await table(f"/encounter join character:{name} rolled:{5 if name == first else 1} success")
    if beside:
        await table(f"/encounter set character:{first} range:engaged target:{beside}")
    return await table(f"/next character:{first}")


def chance(answer):
    return int(re.search(r"(\d+)% to hit", answer.text)[1])


def offers(answer, label):
    return any(each.startswith(label) for each in [*answer.buttons, *answer.options])


async def test_the_preview_the_odds_and_the_roll_have_one_pool(ffg):
    await begin(ffg, ", adversary 1, ranged defense 1")
    lined_up = await ffg("bo: click Vorn")
    pool = "2 yellow, 1 green, 1 red, 1 purple, 1 black"
    assert pool in lined_up
    odds = await ffg("bo in #table: /odds target:Vorn")
    assert "so this leaves out their soak." in odds
    assert (re.search(r"[\d.]+%", odds.text)[0], chance(lined_up)) == ("55.5%", 55)  # It is just under 55.5.
    await ffg("bo: /encounter show")
    assert pool in await ffg.working(await ffg("bo: click Roll"))


@pytest.mark.parametrize(
    ("picks", "pool"),
    [
        (["Add boost", "Add setback", "Add boost"], "2 yellow, 1 green, 2 blue, 2 purple, 1 black"),
        (["Upgrade", "Upgrade"], "3 yellow, 1 green, 2 purple"),
        (["Harder", "Harder", "Easier"], "2 yellow, 1 green, 3 purple"),
        (["Easier", "Range · long"], "2 yellow, 1 green, 2 purple"),
        (["Stun", "Close in"], "2 yellow, 1 green, 1 purple"),
        (["Harder", "Reset"], "2 yellow, 1 green, 2 purple"),
        (["Heavy blaster rifle", "Auto-fire"], "2 yellow, 1 green, 3 purple"),
    ],
)
async def test_adjustments_change_the_pool_that_is_rolled(ffg, picks, pool):
    await ffg("bo: /character set stats:brawn 3", "bo: /character weapon name:Heavy blaster rifle")
    await ffg("bo: /character weapon name:Blaster rifle")
    await begin(ffg)
    assert pool in await ffg("bo: click Vorn", *(f"bo: click {pick}" for pick in picks))
    assert f"Pool: {pool}\n" in await ffg.working(await ffg("bo: click Roll"))


async def test_an_off_hand_and_a_talent_are_paid_for_only_with_the_roll(ffg):
    await ffg("ana: /character set stats:brawn 3, melee 1, frenzied attack 2")
    await ffg("ana: /character weapon name:Vibroknife", "ana: /character weapon name:Combat knife")
    await begin(ffg, first="Kira", beside="Vorn")
    card = await ffg("ana: click Vorn", "ana: click Off hand", "ana: click Frenzied Attack · 2 strain")
    assert ("3 yellow, 3 purple" in card, ffg.strain("Kira")[0]) == (True, 0)
    assert not any(offers(card, label) for label in ("Off hand", "Frenzied", "Stun", "Auto-fire", "Destiny"))
    await ffg("ana: click Roll")
    assert (ffg.strain("Kira")[0], ffg.who("Kira").turn.maneuvers) == (2, 1)


async def test_each_side_spends_and_takes_back_only_its_own_destiny(ffg):
    await ffg("/destiny light:1 dark:0")
    await begin(ffg)
    await ffg("bo: click Vorn")
    await ffg.refuses("click Destiny", "no dark side")
    await ffg("/destiny dark:2", "/encounter show")
    assert "3 yellow, 1 red, 1 purple" in await ffg("click Destiny", "bo: click Destiny")
    assert "2 yellow, 1 green, 1 red, 1 purple" in await ffg("bo: click Reset")
    await ffg.refuses("bo: click Take back", "Only a GM")
    assert "2 yellow, 1 green, 2 purple" in await ffg("click Take back")
    await ffg("click Destiny", "bo: click Roll")
    assert "2 light, 1 dark" in await ffg("/destiny")


async def test_a_hidden_attackers_talents_and_weapons_stay_masked(ffg):
    await begin(ffg, ", frenzied attack 2", first="Vorn", beside="Dax")
    await ffg(
        "/character weapon character:Vorn name:Vibroknife", "/character weapon character:Vorn name:Blaster pistol"
    )
    await ffg("/encounter show")
    card = await ffg("click Aim", "click Dax", "click Weapon 2", "click Talent 1")
    assert "Weapon 2 at Dax" in card
    assert "Talent 1" in card
    shown = repr([card.text, card.options, (await ffg("ana: click Details")).text])
    assert not re.search("Vibroknife|Frenzied|Brawn", shown)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("/condition add target:Dax name:Staggered", "Staggered"),
        ("bo: /character weapon name:Blaster rifle qualities:prepare 1", "to prepare"),
    ],
)
async def test_a_tap_cannot_roll_what_a_typed_attack_is_warned_of(ffg, line, rule):
    await ffg(line)
    await begin(ffg)
    card = await ffg("bo: click Vorn")
    assert (rule in card, "Roll" in card.buttons) == (True, False)
    assert rule in await ffg("bo: /attack target:Vorn rolled:1 failure")


async def test_a_stimpack_asks_whom_and_is_a_maneuver_even_when_typed(ffg):
    await ffg("/wound target:party amount:9")
    await begin(ffg, beside="Kira")
    await ffg("/wound target:Vorn amount:3", "/encounter show")
    assert (await ffg("bo: click Stimpack")).options == ["Kira", "Dax"]
    assert offers(await ffg("bo: click Kira"), "Stimpack · 2 strain")
    await ffg("bo: /recover stimpack")
    assert (ffg.wounds("Kira")[0], ffg.wounds("Dax")[0], ffg.strain("Dax")[0]) == (4, 4, 2)
    assert not offers(await ffg("/encounter show"), "Stimpack")
    assert "a maneuver too many" in await ffg("bo: /recover stimpack")


async def test_aid_that_does_not_ask_names_its_patient(ffg):
    await ffg("/wound target:party amount:9")
    assert {"Stimpack · Dax", "Medpac · Dax · action"} <= set((await begin(ffg)).options)
    assert offers(await ffg("bo: click Stimpack"), "Stimpack · Dax · 2 strain")
    assert (ffg.wounds("Kira")[0], ffg.wounds("Dax")[0]) == (9, 4)


async def test_a_droid_is_offered_a_patch(ffg):
    await ffg("bo: /character set stats:droid", "bo: /wound amount:5")
    assert not offers(await begin(ffg), "Stimpack")
    await ffg("bo: click Repair patch")
    assert ffg.wounds("Dax")[0] == 2


async def test_a_medpac_is_the_action(ffg):
    await ffg("ana: /wound amount:4")
    await begin(ffg, beside="Kira")
    ffg.dice.show(face("ability", "ss"), face("ability", "s"), face("difficulty", ""))
    card = await ffg("bo: click Medpac", "bo: click Kira")
    assert (ffg.wounds("Kira")[0], offers(card, "Vorn"), offers(card, "Aim")) == (1, False, False)
    assert "second action" in await ffg("bo: /attack target:Vorn rolled:1 failure")


async def test_stabilize_treats_what_would_kill(ffg):
    await ffg("/crit target:Kira rolled:35 modifier:100")
    await begin(ffg, beside="Kira")
    ffg.dice.show(*[face("ability", "s")] * 2, *[face("difficulty", "")] * 4)
    await ffg("bo: click Stabilize", "bo: click Kira")
    assert ffg.who("Kira").active_injuries == []


@pytest.mark.parametrize("line", ["/force", "/recover medicine target:Kira"])
async def test_a_typed_action_spends_the_turns(ffg, line):
    await ffg("ana: /wound amount:4", "bo: /character set stats:force rating 1")
    await begin(ffg)
    await ffg("bo: /attack target:Vorn rolled:1 failure")
    assert "second action" in await ffg(f"bo: {line}")


@pytest.mark.parametrize("line", ["bo: click Pick up", "/encounter end", "bo: /attack target:Vorn weapon:rifle"])
async def test_a_dropped_weapon_lies_until_it_is_picked_up(ffg, line):
    await begin(ffg)
    await ffg("/crit target:Dax rolled:12")
    assert "Dropped Blaster rifle" in await ffg("/status target:Dax")
    card = await ffg("/encounter show", "bo: click Vorn")
    assert [offers(card, label) for label in ("Roll", "Draw", "Blaster rifle", "Unarmed")] == [False] * 3 + [True]
    assert ("weapon dropped" in await ffg(line)) == ("/attack" in line)
    assert (ffg.who("Dax").in_hand, ffg.who("Dax").on_the_ground) == ("Blaster rifle", ())


async def test_a_pcs_dodge_shows_its_odds(ffg):
    await ffg("bo: /character set stats:dodge 1")
    await begin(ffg, first="Vorn")
    before = chance(await ffg("click Dax"))
    (dodge,) = [label for label in (await ffg("click Roll")).buttons if label.startswith("Dodge")]
    was, now = map(int, re.fullmatch(r"Dodge · (\d+)% to (\d+)% · 1 strain", dodge).groups())
    assert before == was > now


async def test_an_npc_dodges_the_hit_that_waits_and_only_once(ffg):
    await begin(ffg, ", dodge 1")
    ffg.dice.show(*HIT, face("ability", ""), face("difficulty", "tt"), face("difficulty", ""), 1)
    card = await ffg("bo: click Vorn", "bo: click Roll")
    assert (offers(card, "React"), offers(card, "Dodge"), offers(card, "Take it")) == (True, False, False)
    await ffg.refuses("bo: click React", "GM")
    card = await ffg("click React")
    assert (ffg.strain("Vorn")[0], offers(card, "React"), offers(card, "Apply")) == (1, False, False)
    await ffg("/undo")
    assert offers(await ffg("/encounter show"), "Apply")


@pytest.mark.parametrize(("first", "strain", "wounds"), [("s", 1, 0), ("ss", 0, 8)])
async def test_where_hits_do_not_wait_an_npc_dodges_when_it_is_worth_it(ffg, first, strain, wounds):
    await ffg("/table settings apply:auto")
    await begin(ffg, ", dodge 1")
    ffg.dice.show(face("proficiency", first), 1, 1, face("difficulty", "tt"), face("difficulty", ""))
    await ffg("bo: click Vorn", "bo: click Roll")
    assert (ffg.strain("Vorn")[0], ffg.wounds("Vorn")[0]) == (strain, wounds)


@pytest.mark.parametrize("line", ["click Apply", "/next", "click Take the hit"])
async def test_a_further_hit_that_waits_holds_the_turn(ffg, line):
    await ffg("bo: /character weapon name:Blaster rifle qualities:linked 1")
    await begin(ffg, ", reflect 1")
    await ffg("/character weapon character:Vorn name:Lightsaber")
    await ffg("bo: /attack target:Vorn rolled:1 success 2 advantage", "click Apply", "bo: click Linked")
    assert "turn ends" in await ffg("bo: click End turn")
    assert ffg.wounds("Vorn")[0] == 7
    await ffg(line)
    assert (ffg.wounds("Vorn")[0], "Kira" in (await ffg("/encounter show")).title) == (14, True)


async def test_a_gun_fires_once_a_round_and_a_station_has_no_ground_maneuvers(ffg):
    await ffg("/vehicle new name:Skiff template:Y-wing kind:rival", "/stage on:Skiff")
    await ffg(
        "ana: /vehicle new name:Ship stats:silhouette 4, speed 3, armor 3, hull 22, strain 15 weapon:Light laser cannon"
    )
    await ffg(
        "bo: /vehicle crew vehicle:Ship station:gunner",
        "ana: /vehicle crew vehicle:Ship station:pilot",
        "/encounter start",
    )
    for successes, name in enumerate(("Skiff", "Kira", "Dax"), 1):
        await ffg(f"/encounter join character:{name} rolled:{successes} success")
    card = await ffg("/next character:Dax")
    assert [offers(card, label) for label in ("Skiff", "Aim", "Cover", "Move")] == [True, True, False, False]
    await ffg("bo: /attack target:Skiff rolled:1 failure")
    card = await ffg("bo: click End turn")
    assert [offers(card, label) for label in ("Skiff", "Aim", "Accelerate")] == [False, False, True]
    assert "gun has fired this round" in await ffg("ana: /attack target:Skiff rolled:1 failure")


async def with_pistols(table):
    """Dax carries two pistols beside the rifle in his hands, and has picked Vorn."""
    await table(
        *(f"bo: /character weapon name:{name}" for name in ("Heavy blaster pistol", "Blaster pistol", "Blaster rifle"))
    )
    await begin(table)
    return await table("bo: click Vorn")


async def test_weapons_picked_under_adjust_are_drawn_at_the_roll(ffg):
    assert "Draw" not in await with_pistols(ffg)
    assert "Draw · 1 maneuver\n" in await ffg("bo: click Blaster pistol")
    assert "Draw · 2 maneuvers, 2 strain" in await ffg("bo: click Off hand")
    assert (ffg.who("Dax").in_hand, ffg.strain("Dax")[0]) == ("Blaster rifle", 0)
    await ffg("bo: click Roll")
    dax = ffg.who("Dax")
    assert (dax.in_hand, dax.off_hand) == ("Blaster pistol", "Heavy blaster pistol")
    assert (dax.turn.maneuvers, ffg.strain("Dax")[0]) == (2, 2)


async def test_with_no_maneuver_left_only_a_typed_weapon_is_fired(ffg):
    await with_pistols(ffg)
    card = await ffg("bo: click Aim", "bo: click Cover", "bo: click Blaster pistol")
    assert ("no maneuver left to draw" in card, "Roll" in card.buttons) == (True, False)
    assert "maneuver" not in await ffg("bo: /attack target:Vorn weapon:Blaster pistol rolled:1 failure")
    assert (ffg.who("Dax").in_hand, ffg.who("Dax").turn.maneuvers) == ("Blaster rifle", 2)


async def test_quick_draw_pays_for_one_weapon(ffg):
    await ffg("bo: /character set stats:quick draw")
    await with_pistols(ffg)
    assert "Draw · Quick Draw, free" in await ffg("bo: click Blaster pistol")
    assert "Draw · Quick Draw, 1 maneuver" in await ffg("bo: click Off hand")
    await ffg("bo: click Roll")
    assert (ffg.who("Dax").turn.maneuvers, ffg.strain("Dax")[0]) == (1, 0)
