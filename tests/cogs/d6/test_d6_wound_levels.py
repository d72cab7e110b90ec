"""`d6-wounds`, and switching to and from it."""

import pytest

from bot.rules.d6.events import KnockedOut, LevelSuffered, Mended, ResistanceRolled
from tests.cogs.d6.rolls import code, modifiers

PENALTIES = {"Stunned": "−1D", "Wounded": "−1D", "Wounded twice": "−2D"}


@pytest.fixture
async def levels(d6):
    await d6("/table setup rules:d6-wounds")
    return d6


async def test_wounds_add_up_on_the_chart(levels):
    for margin, result, level in [
        (2, "Stunned", "Stunned"),
        (4, "Wounded", "Wounded"),
        (8, "Wounded", "Wounded twice"),
        (4, "Wounded", "Incapacitated"),
        (4, "Wounded", "Mortally Wounded"),
        (9, "Incapacitated", "Dead"),
    ]:
        card = await levels(f"/hit target:Kell damage:{10 + margin} resist:10")
        levels.told(LevelSuffered, result=result, level=level)
        assert bool(levels.events(KnockedOut)) == (level == "Incapacitated")
        assert (level in card.title, "Stamina" in card, "Healthy" in card) == (True, False, False)
        assert PENALTIES.get(level, level) in await levels.working(card)
    await levels("/fate target:Kell outcome:survives reason:Only mostly dead")
    assert levels.state("Kell") == "Incapacitated"


async def test_a_penalty_is_named_on_an_attack_and_spares_resistance(levels):
    await levels("/wound target:Vessa amount:4", "/round")
    assert "Wounded" in await levels("bo: /attack target:Kell")
    assert modifiers(levels) == {"blaster": "4D", "Wounded": "-1D"}
    await levels("/hit target:Vessa damage:0")
    assert code(levels, ResistanceRolled) == "2D"


async def test_the_stun_setting_knocks_out_for_minutes_which_outlast_the_fight(levels):
    levels.dice.show(3, 4)
    card = await levels("/stun target:Kell damage:30 resist:10")
    assert ("Unconscious" in card.title, levels.statuses("Kell")["Unconscious"]) == (True, 7)
    await levels("/encounter end", "ana: /heal stun:12")
    assert levels.statuses("Kell")["Unconscious"] == 6
    await levels("bo: /recover medpac target:Kell rolled:5")
    assert "Unconscious" not in levels.statuses("Kell")


async def test_heal_rest_and_bacta_work_in_levels(levels):
    await levels("/wound target:Kell amount:13", "/heal target:Kell wounds:2")
    assert levels.who("Kell").levels.level == "Wounded twice"
    levels.dice.show(3, 2, 2)
    await levels("/recover rest days:2", "/recover rest")
    levels.told(Mended, total=7, level="Wounded")
    levels.dice.show(*[2] * 9, 5)
    card = await levels("/recover bacta target:Kell")
    assert ("5 hours" in card, levels.who("Kell").levels.level) == (True, "Healthy")


async def test_what_belongs_to_stamina_points_is_refused(levels):
    for line in (
        "/stamina",
        "/heal target:Kell stamina:3",
        "/hit target:Kell damage:9 grip:9",
        "/character new-d6 name:Ren strength:3D rolled:9",
        "/table settings stamina_floor:false",
        "/table settings stun_armor:false",
    ):
        await levels.refuses(line, "means nothing", "d6-wounds")


async def test_switching_keeps_both_tracks(d6):
    await d6("/wound target:Kell amount:4", "/table setup rules:d6-wounds")
    assert d6.vitals("Kell").level == "Healthy"
    await d6("/wound target:Kell amount:9")
    d6.dice.show(6, 5)
    assert "Stamina" not in await d6("/character new-d6 name:Ren strength:2D")
    await d6("/table setup rules:d6")
    assert (d6.stamina("Kell"), d6.stamina("Ren"), d6.state("Kell")) == ((10, 14), (11, 11), "")
    await d6("/table setup rules:d6-wounds")
    assert d6.state("Kell") == "Incapacitated"


async def test_stuns_are_counted_on_the_card_until_one_is_too_many(d6):
    assert "2 stuns" in await d6("/table setup rules:d6-wounds", *["/wound target:Kell amount:1"] * 2)
    assert "one stun too many" in await d6("/wound target:Kell amount:1")
    assert "🔴 Kell" in await d6("/status")
