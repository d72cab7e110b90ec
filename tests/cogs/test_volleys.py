"""Several attacks on one card, in both games, and D6 attacks that stop for reactions."""

import json

import pytest

from bot.rules.common.events import Attacked
from bot.rules.d6.events import CodeRolled, Defended, FireCombined
from bot.rules.fight.volley import Volley
from tests.cards.test_budgets import fits
from tests.table import exported, same_game

# With so many dice every shot hits, and with typed totals each deals 2 Damage Points.
SURE = "dice:+20D damage:12 resist:10"
FIRE = f"/attack character:Trooper target:Kell, Vessa range:short {SURE}"


@pytest.fixture
async def squad(d6):
    await d6("/character new-d6 name:Trooper template:Trooper count:4")
    return d6


@pytest.fixture
async def officers(ffg):
    await ffg("/character new-ffg name:Officer template:Officer count:3")
    return ffg


def pairs(table):
    return [(attack.attacker.name, attack.target.name) for attack in table.attacks()]


def names(card):
    """Its buttons, without their odds."""
    return [label.split(" · ")[0] for label in card.buttons]


def states(table):
    return [attack.state for attack in table.attacks()]


async def test_a_volley_is_one_command_and_a_tap_from_each_target(squad):
    card = await squad(FIRE)
    assert (names(card)[:3], squad.attacks()) == (["Dodge", "Take it", "Roll"], [])
    squad.dice.show(2, 3, 4)
    assert "Kell · 2 attacks · dodge 9" in await squad("ana: click Dodge")
    assert squad.attacks() == []
    card = await squad("bo: click Take it")
    assert pairs(squad) == [(f"Trooper {n + 1}", ("Kell", "Vessa")[n % 2]) for n in range(4)]
    assert [attack.difficulty for attack in squad.attacks()] == [9, 10, 9, 10]
    assert (squad.stamina("Kell"), squad.stamina("Vessa")) == ((10, 14), (8, 12))
    assert (card.title, "4 Damage Points" in card) == ("Trooper 1–4: 4 of 4 hit", True)
    details = await squad("ana: click Details")
    assert details.text.count("12 damage − 10 resistance") == 4


async def test_one_undo_takes_all_the_damage_back_and_one_apply_deals_it_again(squad):
    await squad(FIRE, "click Roll")
    card = await squad("click Undo")
    assert (squad.stamina("Kell"), squad.stamina("Vessa"), states(squad)) == ((14, 14), (12, 12), ["pending"] * 4)
    await squad.refuses("cy: click Apply", "Only their player")
    await squad("ana: click Apply")
    assert states(squad) == ["landed", "pending", "landed", "pending"]
    await squad.click_as_it_was("gm", card, "Apply")
    assert states(squad).count("pending") == 2, "a stale click only refreshes the card"
    await squad("click Apply")
    assert (squad.stamina("Kell"), squad.stamina("Vessa")) == ((10, 14), (8, 12))


async def test_who_may_answer_roll_discard_and_undo(squad):
    card = await squad(FIRE)
    await squad.refuses("cy: click Dodge", "no character")
    await squad.refuses("ana: click Roll", "Only a GM")
    await squad.refuses("ana: click Discard", "can discard")
    await squad("ana: click Take it")
    await squad.refuses("ana: click Dodge", "waits for Vessa")
    await squad("bo: click Dodge")
    await squad.refuses("bo: click Undo", "Only a GM")
    before = squad.snapshot()
    await squad.click_as_it_was("bo", card, "Dodge")
    assert squad.snapshot() == before
    await squad.refuses("ana: /attack character:Trooper target:Vessa", "a GM's character")


async def test_nobody_is_asked_who_cannot_react_or_has_already(squad):
    await squad("ana: /defend rolled:3", "/wound target:Vessa amount:1")
    card = await squad(FIRE)
    assert (card.buttons[0], states(squad)) == ("Apply", ["pending"] * 4)
    fits(card, 12)
    await squad("click Discard")
    assert states(squad) == ["discarded"] * 4


async def test_a_defence_typed_meanwhile_is_an_answer(squad):
    await squad(FIRE, "bo: click Take it", "ana: /defend rolled:500", "ana: /status", "ana: click Open")
    await squad("ana: click Roll")
    assert states(squad) == ["missed", "landed"] * 2


async def test_a_blow_is_parried_with_what_is_in_hand(squad):
    await squad("ana: /character weapon name:Vibroblade")
    card = await squad("/attack character:Trooper target:party weapon:Unarmed")
    assert names(card)[:2] == ["Parry", "Take it"]
    await squad("ana: click Parry", "bo: click Parry")
    assert [squad.who(name).round.parry.skill for name in ("Kell", "Vessa")] == ["melee parry", "brawling parry"]


async def test_a_point_on_the_dodge_against_one_shot_is_held_against_them_all(squad):
    await squad("ana: /character set stats:cp 1", "ana: /defend rolled:8")
    squad.dice.show(*[3, 3, 4] * 2)
    await squad("/attack character:Trooper 1, Trooper 2 target:Kell damage:12 resist:10")
    squad.dice.show(3)
    await squad("ana: click Character Point · dodge")
    assert states(squad) == ["missed", "missed"]


async def test_what_waits_is_in_status_and_survives_a_restart_and_an_export(squad):
    await squad(FIRE, "ana: click Dodge")
    await squad.restart()
    was = await exported(squad)
    await squad("gm in #new: /table restore file:table.json")
    assert same_game(await exported(squad, "new"), was)
    assert "1 attack waits for reactions" in await squad("bo in #new: /status")
    await squad("bo in #new: click Open", "bo in #new: click Take it", "gm in #new: click Undo")

    await exported(squad, "new")
    status = await squad("gm in #third: /table restore file:table.json", "gm in #third: /status")
    assert [label for label in status.buttons if label.startswith("Open")] == ["Open · volley at Vessa"]
    await squad("gm in #third: click Open", "gm in #third: click Apply")
    assert squad.at("third").stamina("Vessa") == (8, 12)


@pytest.mark.parametrize("damage", [{"shots": []}, {"state": "rolled"}, {"id": 0}])
async def test_a_damaged_volley_is_not_restored(squad, damage):
    await squad(FIRE)
    game = await exported(squad)
    game["volleys"][0] |= damage
    (squad.path.parent / "table.json").write_text(json.dumps(game))
    await squad.refuses("gm in #new: /table restore file:table.json", "volley")


async def test_the_fallen_and_the_helpless_sit_out_and_hits_on_the_dead_are_dropped(squad):
    await squad("/wound target:Trooper 1 amount:15", "/stun target:Trooper 2 damage:15 resist:10")
    card = await squad("/attack character:Trooper target:Kell dice:+20D damage:60 resist:0", "click Roll")
    assert "Trooper 2 cannot attack" in card
    assert (pairs(squad), states(squad)) == ([("Trooper 3", "Kell"), ("Trooper 4", "Kell")], ["landed", "discarded"])


async def test_it_is_the_turn_of_all_who_fire(squad):
    await squad("/encounter start", "ana: /encounter join rolled:1", "/encounter join", "/next")
    assert squad.turn() == (1, "Trooper 1")
    await squad("/attack character:Trooper 1, Trooper 2, Trooper 4 target:Kell dice:-2D difficulty:99", "/next")
    assert squad.turn() == (1, "Trooper 3")
    await squad("/next")
    assert squad.turn() == (1, "Kell")


async def test_the_turn_card_fires_a_volley_and_its_single_attack_stops_for_a_reaction(squad):
    await squad("/encounter start", "ana: /encounter join rolled:1", "/encounter join", "/next")
    card = await squad("click Kell", "click Roll")
    assert (names(card)[:2], squad.attacks()) == (["Dodge", "Take it"], [])
    await squad("click Undo", "click Range · 100 m", "click Volley at everyone")
    assert (await squad("click Roll")).title == "Trooper 1–4 → Kell, Vessa"
    await squad("ana: click Take it", "bo: click Take it")
    assert [(attack.range, attack.difficulty) for attack in squad.attacks()] == [("medium", 15)] * 4
    card = await squad("click End turn")
    assert (squad.turn(), [label for label in card.options if "Volley" in label]) == ((1, "Kell"), [])


async def test_sending_a_squad_off_discards_what_it_had_declared(squad):
    await squad(FIRE, "/stage off:all")
    assert [volley.state for volley in squad.records("volley", Volley)] == ["discarded"]
    assert "Trooper" not in repr(await squad("ana: /status"))


async def test_what_is_refused(squad):
    await squad("/character new-d6 name:Droid template:Security droid count:26")
    for options, reason in [
        ("character:Droid target:Kell", "limit is 25"),
        ("character:Trooper target:Trooper 2", "attacking themself"),
        ("character:Trooper target:Kell rolled:12", "for one roll"),
        ("character:Trooper target:Kell range:999", "reaches 300 m"),
        ("character:Trooper target:Kell autofire:true", "means nothing"),
        ("character:Trooper 1 target:party", "one at a time"),
        ("character:Trooper target:party combine:true", "one target"),
        ("character:Trooper 1 target:Kell combine:true", "two or more"),
        ("character:Trooper target:Kell leader:Trooper 1", "combine:true"),
        ("character:Trooper target:Kell combine:true command:12", "name the leader"),
    ]:
        await squad.refuses(f"/attack {options}", reason)


async def test_only_so_many_may_wait(squad, monkeypatch):
    monkeypatch.setattr("bot.rules.common.limits.WAITING_VOLLEYS", 1)
    monkeypatch.setattr("bot.rules.common.limits.WAITING_ATTACKS", 3)
    await squad(FIRE)
    await squad.refuses(FIRE, "waiting for reactions already")
    await squad.refuses("click Roll", "waiting already")


async def test_a_typed_attack_stops_only_at_a_table_that_asks(squad):
    shot = f"/attack character:Trooper 1 target:Kell {SURE}"
    await squad(shot, "/round", "/table settings reactions:ask pings:true")
    card = await squad(shot)
    assert (states(squad), names(card)[0]) == (["landed"], "Dodge")
    assert "waiting for your reaction" in card.messages[0].content
    card = await squad("ana: click Dodge")
    assert squad.event(CodeRolled, of="Trooper 1").against == (("dodge", squad.event(Defended).total),)
    assert (card.title, squad.stamina("Kell")) == ("Kell: 2 Damage Points", (10, 14))
    await squad("/round", f"{shot} rolled:30")
    assert states(squad) == ["landed"] * 3, "real dice have been rolled already"


async def test_a_players_attack_still_waits_for_apply_after_the_reaction(squad):
    await squad("/table settings reactions:ask", f"bo: /attack target:Kell {SURE}", "ana: click Take it")
    assert states(squad) == ["pending"]


@pytest.mark.parametrize(("command", "bonus"), [(12, "2D+2"), (11, "1D+2"), (10, "+2"), (9, "0D")])
async def test_eight_are_led_against_a_difficulty_of_12(d6, command, bonus):
    await d6(
        "/character new-d6 name:Trooper template:Trooper count:8",
        "/character new-d6 name:Major template:Officer stats:command 8D",
        "/character set character:Trooper 5 stats:blaster 6D",
    )
    d6.dice.show(command - 7, *[1] * 7)
    await d6("/attack character:Trooper target:Kell combine:true leader:Major command:12 difficulty:10")
    assert str(d6.event(FireCombined).bonus) == bonus
    assert d6.event(CodeRolled, of="Trooper 5").throw.code.in_pips == 15 + d6.event(FireCombined).bonus.in_pips
    assert len(d6.attacks()) == 1


async def test_a_leader_who_fires_too_loses_a_die_and_leads_no_more_than_their_dice(squad):
    squad.dice.show(5)
    await squad("/attack character:Trooper target:Kell combine:true leader:Trooper 2 command:5")
    assert str(squad.event(CodeRolled).throw.code) == "1D"
    squad.told(FireCombined, helpers=2)
    assert "4 fire as one, for +1D+1" in await squad("/attack character:Trooper target:Kell combine:true")


async def test_an_ffg_volley_waits_for_one_apply_and_keeps_each_shots_symbols(officers):
    card = await officers("/attack character:Officer target:party range:short dice:******vvvvvv")
    assert pairs(officers) == [("Officer 1", "Kira"), ("Officer 2", "Dax"), ("Officer 3", "Kira")]
    assert (len(officers.entries()), states(officers)) == (1, ["pending"] * 3)
    fits(card, 12)
    dealt = officers.events(Attacked)[1].damage
    shot = await officers("click Officer 2 → Dax")
    assert any(label.startswith("Critical") for label in shot.buttons)
    await officers("/status", "click Open", "click Apply")
    assert officers.wounds("Dax") == (dealt - 4, 14)
    await officers("click Undo")
    assert (officers.wounds("Kira"), officers.wounds("Dax")) == ((0, 12), (0, 14))
    await officers.refuses("/attack character:Officer target:Kira combine:true", "means nothing")


async def test_an_ffg_volley_takes_the_open_slot_and_uses_up_the_rest(officers):
    await officers("/encounter start", "ana: /encounter join rolled:ffff")
    await officers(*(f"/encounter join character:Officer {n} rolled:ss" for n in (1, 2, 3)), "/next")
    assert officers.turn() == (1, "npc slot")
    await officers("/attack character:Officer 2, Officer 3 target:Kira")
    assert officers.turn() == (1, "Officer 2")
    await officers("/next")
    assert officers.turn() == (1, "Officer 1")
    await officers("/next")
    assert officers.turn() == (1, "Kira")


async def test_hidden_targets_keep_their_numbers(squad):
    await squad("/character set character:Trooper stats:strength 1D+700", "ana: /character weapon name:Blaster rifle")
    cards = [await squad("/attack character:party target:Trooper dice:+20D damage:800")]
    cards += [await squad("click Apply"), await squad("ana: click Details")]
    resistance = squad.attacks()[0].resistance.total
    assert all(str(resistance) not in card for card in cards)
    assert all("Stamina" not in card and "Damage Point" not in card and "esistance" not in card for card in cards)


async def test_the_card_fits_a_phone(d6):
    await d6("/character new-d6 name:Stormtrooper template:Trooper count:8")
    for _ in range(8):
        fits(await d6("/attack character:Stormtrooper target:party range:short"), 12)
        fits(await d6("ana: click Dodge", "bo: click Take it"), 12)
        await d6("/fate target:Kell outcome:survives reason:luck" if d6.state("Kell") else "/status")
        await d6("/fate target:Vessa outcome:survives reason:luck" if d6.state("Vessa") else "/status", "/stamina")


async def test_a_dodge_from_earlier_in_the_round_is_named_on_the_volley_that_it_met(squad):
    await squad("ana: /defend rolled:500", FIRE)
    assert "Kell · 0 of 2 hit · dodge 500" in await squad("click Roll")


async def test_a_redone_apply_shows_the_volley_and_the_log_counts_its_hits(squad):
    await squad("ana: /character set stats:cp 1", FIRE, "click Roll", "click Apply", "click Undo")
    assert "Kell · 2 of 2 hit" in await squad("click Redo")
    assert "Trooper 1–4: 4 of 4 hit" in await squad("/log")


async def test_combined_fire_by_a_squad_of_which_one_is_left_says_so(squad):
    await squad("/wound target:Trooper 2, Trooper 3, Trooper 4 amount:1")
    await squad.refuses("/attack character:Trooper target:Kell combine:true", "only Trooper 1")


async def test_a_command_that_fails_badly_gives_no_bonus(squad):
    assert "for no bonus" in await squad(
        "/attack character:Trooper target:Kell combine:true leader:Trooper 1 command:99"
    )


async def test_a_dodge_is_named_once_when_the_hits_have_landed(squad):
    card = await squad("/character set character:party stats:cp 0", "ana: /defend rolled:3", FIRE, "click Roll")
    assert (states(squad), card.text.lower().count("dodge 3")) == (["landed"] * 4, 1)


async def test_a_squads_volley_leaves_out_the_members_of_other_players(squad):
    for number, player in enumerate(["ana", "ana", "bo"], 1):
        await squad(f"/character new-d6 name:Rebel {number} template:Trooper kind:pc player:{player}")
    await squad("/stage on:all", "/encounter start", "/table settings reactions:skip")
    for number in (1, 2, 3):
        await squad(f"/encounter join character:Rebel {number} rolled:{30 - number}")
    await squad("/encounter join character:Trooper 1 rolled:1", "/next", "click Volley at Trooper 1", "click Roll")
    assert pairs(squad) == [("Rebel 1", "Trooper 1"), ("Rebel 2", "Trooper 1")]
