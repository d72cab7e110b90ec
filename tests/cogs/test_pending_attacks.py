import pytest

from bot.rules.common import limits
from bot.rules.common.events import Attacked
from bot.rules.ffg.events import Struck

SHOT = "bo: /attack target:Kira rolled:2 success 3 advantage"  # 9 + 2 − 3 soak = 8 wounds.
WEEK_S = 7 * 24 * 60 * 60


@pytest.mark.parametrize("who", ["gm", "ana"])
async def test_a_players_attack_waits_for_a_gm_or_the_targets_player(ffg, who):
    await ffg(SHOT)
    ffg.told(Attacked, hit=True, damage=11)
    assert (ffg.wounds("Kira"), len(ffg.waiting())) == ((0, 12), 1)
    await ffg.refuses("bo: click Apply", "Only their player, or a GM")
    landed = await ffg(f"{who}: click Apply")
    assert "8 wounds" in landed
    ffg.told(Struck, damage=9, successes=2, soak=3, taken=8)
    assert (ffg.wounds("Kira"), ffg.waiting()) == ((8, 12), [])
    assert "Apply" not in landed.buttons


async def test_a_gms_attack_lands_at_once_as_two_actions(ffg):
    card = await ffg("/attack character:Dax target:Kira rolled:ss")
    assert (ffg.wounds("Kira"), len(ffg.entries()), "#5" in card) == ((8, 12), 2, True)
    waiting = await ffg("/undo")
    assert "Apply" not in (await ffg("/undo")).buttons
    assert "That attack was undone" in await ffg.click_as_it_was("gm", waiting, "Apply")


async def test_under_apply_auto_a_players_attack_lands_and_they_can_undo_it(ffg):
    await ffg("/table settings apply:auto")
    await ffg(SHOT)
    assert ffg.wounds("Kira") == (8, 12)
    await ffg("bo: click Undo")
    assert ffg.wounds("Kira") == (0, 12)


async def test_it_survives_a_restart_and_a_week_and_uses_the_target_as_they_are_then(ffg):
    await ffg(SHOT, "bo: click Critical")
    await ffg.restart()
    await ffg.env.advance_time(WEEK_S)
    await ffg("ana: /character set stats:soak 5")
    ffg.dice.show(37)
    await ffg("click Apply")
    assert (ffg.wounds("Kira"), ffg.injuries("Kira")) == ((6, 12), ["Stinger"])


async def test_undoing_the_damage_makes_it_pending_with_the_same_roll(ffg):
    await ffg(SHOT, "click Apply")
    undone = await ffg("click Undo")
    assert (ffg.wounds("Kira"), len(ffg.waiting())) == ((0, 12), 1)
    assert {"Apply", "Discard", "Retarget", "Redo"} <= set(undone.buttons)
    await ffg("click Apply")
    assert ffg.wounds("Kira") == (8, 12)


async def test_a_repeated_or_stale_click_acts_at_most_once(ffg):
    pending = await ffg(SHOT)
    await ffg("bo: click Critical")
    refreshed = await ffg.click_as_it_was("gm", pending, "Apply")
    assert ffg.wounds("Kira") == (0, 12)
    assert "Critical · 3 advantage" not in refreshed.buttons
    ffg.dice.show(37)
    await ffg("click Apply")
    for label in ("Apply", "Discard", "Retarget"):
        assert "Apply" not in (await ffg.click_as_it_was("gm", refreshed, label)).buttons
        assert (ffg.wounds("Kira"), ffg.entries()) == ((8, 12), [])
    await ffg.click_as_it_was("bo", pending, "Critical")
    assert (ffg.wounds("Kira"), ffg.injuries("Kira")) == ((8, 12), ["Stinger"])


async def test_only_the_attacker_or_a_gm_spends_discards_or_retargets(ffg):
    await ffg(SHOT)
    for label in ("Critical", "Discard", "Retarget"):
        await ffg.refuses(f"ana: click {label}", "Only their player, or a GM")


async def test_discard_applies_nothing_and_can_be_undone(ffg):
    await ffg(SHOT)
    assert set((await ffg("bo: click Discard")).buttons) - {"Details"} == {"Undo"}
    assert (ffg.wounds("Kira"), ffg.waiting()) == ((0, 12), [])
    assert "Apply" in (await ffg("bo: click Undo")).buttons


async def test_retarget_asks_who_and_carries_the_spends_over(ffg):
    await ffg("/character new-ffg name:Ren kind:pc wounds:20 strain:9 soak:1", SHOT, "bo: click Critical")
    assert (await ffg("bo: click Retarget")).options == ["Ren"]
    assert "Apply" in (await ffg("bo: click Back")).buttons
    await ffg("bo: click Retarget")
    assert "Ren" in await ffg("bo: choose Ren")
    assert [attack.target.name for attack in ffg.waiting()] == ["Ren"]
    ffg.dice.show(37)
    await ffg("click Apply")
    assert (ffg.wounds("Ren"), ffg.injuries("Ren"), ffg.wounds("Kira")) == ((10, 20), ["Stinger"], (0, 12))


async def test_an_attack_whose_target_has_died_says_so(ffg):
    await ffg(SHOT, "/fate target:Kira outcome:dies")
    await ffg.refuses("click Apply", "dead already", "Retarget")
    await ffg.refuses("click Retarget", "nobody else")
    assert "Discarded" in await ffg("click Discard")


@pytest.mark.parametrize("target", ["Vorn", "Kira"])
async def test_a_players_hit_on_anothers_character_waits_for_apply(ffg, target):
    await ffg("/character new-ffg name:Vorn kind:nemesis wounds:12 strain:9 soak:3", "/stage on:Vorn")
    card = await ffg(f"bo: /hit target:{target} damage:8 successes:1 advantage:3 crit:3")
    assert (card.private, card.title, ffg.wounds(target)) == (False, f"Hit for 9: {target}", (0, 12))
    assert "damage 8, successes 1, advantage 3, crit 3" in card
    await ffg.refuses("bo: click Apply", "Only their player, or a GM")
    ffg.dice.show(5)
    await ffg("bo: click Critical", "click Apply")
    assert (ffg.wounds(target), ffg.injuries(target)) == ((6, 12), ["Minor Nick"])


async def test_such_a_hit_is_its_authors_to_discard_and_lands_at_once_where_hits_do_not_wait(d6):
    await d6.refuses("eve: /hit target:Kell damage:20", "no character")
    await d6.refuses("bo: /hit target:Kell, Vessa damage:20", "name one target")
    card = await d6("bo: /hit target:Kell damage:12 resist:10")
    assert ("12" in card, d6.stamina("Kell")) == (True, (14, 14))
    await d6.refuses("ana: click Discard", "Only a GM")
    await d6("bo: click Discard", "/table settings apply:auto", "bo: /hit target:Kell damage:12 resist:10 grip:30")
    assert d6.stamina("Kell") == (12, 14)


async def test_status_lists_what_waits_and_opens_it_again(ffg):
    await ffg(SHOT)
    assert "Open · Dax → Kira" in (await ffg("/status")).buttons
    assert "11" in await ffg("click Open")
    await ffg("click Apply")
    assert ffg.wounds("Kira") == (8, 12)
    assert "waits" not in await ffg("/status")


async def test_a_player_cannot_spread_a_hit_on_themself_to_others(ffg):
    await ffg("ana: /hit target:Kira weapon:Frag grenade advantage:2", "ana: click Blast")
    await ffg.refuses("ana: choose Dax", "Only a GM can spread")


async def test_nobody_attacks_themself(ffg):
    await ffg.refuses("bo: /attack target:Dax", "themself")


GRENADE = "bo: /attack target:Kira weapon:Frag grenade rolled:svvvv"


@pytest.fixture
async def crowd(ffg):
    await ffg(
        "/character new-ffg name:Guard kind:rival wounds:30 soak:0", "/stage on:all", "/table settings npc_numbers:open"
    )
    return ffg


async def test_only_a_gm_applies_what_a_player_has_spread_to_others(crowd):
    await crowd(GRENADE, "bo: click Blast", "bo: choose Guard")
    await crowd.refuses("ana: click Apply", "also hits Guard")
    await crowd("click Apply")
    assert crowd.wounds("Guard") == (7, 30)


async def test_a_reaction_to_such_an_attack_is_kept_for_the_gms_apply(crowd):
    await crowd("ana: /character set stats:reflect 1", GRENADE, "bo: click Blast", "bo: choose Guard")
    card = await crowd("ana: click Reflect")
    assert "Apply" in card.buttons
    assert not [button for button in card.buttons if button.startswith("Reflect")]
    await crowd("click Apply")
    crowd.told(Struck, parried=3)


@pytest.mark.parametrize("applied_by", ["ana", "gm"])
async def test_an_attack_that_has_landed_spreads_to_others_only_by_a_gms_hand(crowd, applied_by):
    await crowd(GRENADE, f"{applied_by}: click Apply", "bo: click Blast")
    await crowd.refuses("bo: choose Guard", "also hits Guard", "GM")
    await crowd("choose Guard")
    assert crowd.wounds("Guard") == (7, 30)


async def test_under_apply_auto_it_is_its_players_to_spread(crowd):
    await crowd("/table settings apply:auto", GRENADE, "bo: click Blast", "bo: choose Guard")
    assert crowd.wounds("Guard") == (7, 30)


async def test_only_so_many_attacks_can_wait(ffg, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_ATTACKS", 2)
    await ffg(SHOT, SHOT)
    await ffg.refuses(SHOT, "2 attacks are waiting")
    await ffg("bo: /attack target:Kira rolled:f", "/attack character:Dax target:Kira rolled:s")  # Neither waits.


async def test_only_the_attacker_closes_their_menu(crowd):
    await crowd(GRENADE, "bo: click Blast")
    await crowd.refuses("ana: click Back", "Only their player")


async def test_a_miss_with_a_blast_is_not_called_a_hit(crowd):
    card = await crowd(GRENADE.replace("svvvv", "fvvv"), "bo: click Blast", "bo: choose Guard")
    assert ("miss" in card.title.lower(), "blast" in card.text.lower(), "hit" in card.title.lower()) == (
        True,
        True,
        False,
    )


async def test_a_blast_on_the_first_target_still_needs_a_gm_after_a_retarget(crowd):
    await crowd("bo: /character new-ffg name:Decoy wounds:9 strain:9 soak:9")
    await crowd("bo: /attack character:Dax target:Guard weapon:Frag grenade rolled:fvvv")
    await crowd("bo: click Blast", "bo: choose Guard", "bo: click Retarget", "bo: choose Decoy")
    await crowd.refuses("bo: click Apply", "also hits Guard")


@pytest.mark.parametrize("button", ["Blast", "Retarget"])
async def test_someone_who_has_died_since_a_menu_opened_cannot_be_chosen(crowd, button):
    await crowd("/character new-ffg name:Ren kind:pc wounds:9 strain:9 soak:1", GRENADE)
    assert "Guard" in (await crowd(f"bo: click {button}")).options
    await crowd("/fate target:Guard outcome:dies")
    before = crowd.dump()
    again = await crowd("bo: choose Guard")
    assert ("Ren" in again.options, "Guard" in again.options) == (True, False)
    assert crowd.dump() == before


@pytest.mark.parametrize(
    ("button", "names"),
    [("Auto-fire", ["Dax"]), ("Auto-fire", ["Guard", "Dax"]), ("Retarget", ["Dax"]), ("Retarget", ["Kira"])],
)
async def test_a_choice_that_a_menu_never_offered_changes_nothing(crowd, button, names):
    await crowd("bo: /attack target:Kira weapon:Heavy blaster rifle autofire:true rolled:svvvv")
    menu = await crowd(f"bo: click {button}")
    assert names[-1] not in menu.options
    before = crowd.dump()
    again = await crowd.choose_unoffered("bo", menu, *(str(crowd.who(name).id) for name in names))
    assert again.options == menu.options
    assert crowd.dump() == before


async def test_two_attacks_between_one_pair_have_buttons_that_differ(ffg):
    await ffg(*["bo: /attack target:Kira rolled:1 success"] * 2)
    assert len({label for label in (await ffg("/status")).buttons if label.startswith("Open")}) == 2
