"""Whole fights against NPCs with distinctive numbers, searching everything that a player can see for them."""

import re

import pytest

from bot.rules.d6.events import Mended

LOOKING = [
    "ana: /status",
    "ana: /status show:me",
    "ana: /status target:Boss",
    "ana: /status target:Boss show:me",
    "ana: /character show character:Boss",
    "ana: /log",
    "ana: /log character:Boss",
    "ana: /encounter show",
    "ana: /odds target:Boss",
    "ana: /hit target:Hero attacker:Boss",
    "ana: /heal target:Boss",
    "ana: /character new-ffg name:Copy template:Boss kind:pc",
    "ana: /character new-d6 name:Copy template:Boss kind:pc",
    "ana: /attack character:Boss target:Hero",
    "ana: click Details",
    "/status",
    "/status target:Boss",
]
FFG = [
    "ana: /character new-ffg name:Hero wounds:12 strain:12 soak:3 stats:agility 3, intellect 3 weapon:Blaster rifle",
    "/character new-ffg name:Boss kind:nemesis wounds:7001 strain:6007 soak:503 stats:brawn 2, reflect 1, durable 41",
    "/character new-ffg name:Mob kind:minion count:3 wounds:811 soak:307 weapon:Blaster pistol",
    "/board",
    "/character set character:Boss stats:soak 509",
    "/character weapon character:Boss name:Secret blade skill:lightsaber damage:4447",
    "/encounter start",
    "ana: click Join",
    "click Add NPCs",
    "/hit target:Boss damage:2000",  # 1491
    "/stun target:Boss damage:1000 qualities:pierce 11",  # 502
    "ana: /attack target:Boss damage:1000 rolled:ssaaa",
    "ana: click Critical",
    "click Reflect",  # 490, making 1981; strain 505
    "click Undo",
    "click Apply",  # 493, making 1984
    "/hit target:Mob damage:1200 qualities:burn 2",  # 893
    "/strain target:Mob amount:613",  # 1506
    "/crit target:Mob",  # 2317
    "/wound target:Boss amount:919",  # 2903
    "/crit target:Boss rolled:35 modifier:500",
    "/heal target:Boss wounds:727",  # 2176
    "/recover stimpack target:Boss",  # 2171
    "/attack character:Mob target:Hero",
    "/next",
    "/round",
]
FFG_SECRETS = [7001, 6007, 503, 509, 41, 410, 811, 2433, 307, 4447, 1491, 502, 490, 1981, 505, 493, 1984, 893, 613]
FFG_SECRETS += [1506, 2317, 919, 2903, 727, 2176, 2171]
D6 = [
    "ana: /character new-d6 name:Hero strength:3D dexterity:3D stats:blaster 5D weapon:Blaster rifle",
    "/character new-d6 name:Boss kind:npc strength:1D+503 dexterity:1D+607 armor:+211 stats:stamina 1D+7001, cp 919",
    "/board",
    "/encounter start",
    "ana: click Join",
    "click Add NPCs",
    "/hit target:Boss damage:2000 resist:1993",
    "/stun target:Boss damage:1000 resist:389",  # 611 rounds
    "ana: /attack target:Boss damage:400 rolled:60",
    "click Character Point",
    "click Apply",
    "click Undo",
    "/wound target:Boss amount:2",
    "/heal target:Boss stun:101",  # 510
    "/next",
    "/round",
]
D6_SECRETS = [503, 607, 211, 714, 7001, 919, 918, 1993, 389, 611, 101, 510, 509, *range(608, 614), *range(715, 745)]
D6_SECRETS += range(6990, 7010)


@pytest.mark.parametrize(
    ("rules", "fight", "secrets"),
    [("ffg", FFG, FFG_SECRETS), ("ffg-core", FFG, FFG_SECRETS), ("d6", D6, D6_SECRETS), ("d6-wounds", D6, D6_SECRETS)],
)
async def test_a_whole_fight_gives_no_number_away(table, rules, fight, secrets):
    def numbers(answers):
        text = " ".join(f"{answer.raw} {answer.buttons} {answer.options}" for answer in answers)
        return set(map(int, re.findall(r"(?<![0-9])[0-9]{1,5}(?![0-9])", text)))

    await table(f"/table setup rules:{rules}")
    for_players, for_the_gm, boards = [], [], []
    for line in fight:
        answer = await table(line)
        (for_the_gm if answer.private else for_players).append(answer)
        if line == "/board":
            board = answer.result
        elif "Details" in answer.buttons:
            for_the_gm.append(await table("click Details"))
            if not answer.private:
                for_players.append(await table("ana: click Details"))
            boards.append(table.answer(board))
    for_players += [await table.attempt(line) for line in LOOKING] + boards
    suggested = [await table.suggest("/hit attacker:Boss", "weapon", "secret", "ana")]
    suggested.append(await table.suggest("/character new-ffg", "template", "boss", "ana"))

    assert not numbers(for_players) & set(secrets)
    assert suggested == [[], []]
    assert len(numbers(for_the_gm) & set(secrets)) >= 8, "the search must be able to find them"


async def test_public_cards_use_words_and_a_gm_gets_details(ffg):
    assert (await ffg("/character new-ffg name:Sergeant kind:rival wounds:17 soak:5")).private
    assert "badly hurt" in await ffg("/hit target:Sergeant damage:15")
    players = await ffg("ana: click Details")
    assert (players.private, "15 damage" in players, "soak" in players, "17" in players) == (True, True, False, False)
    details = await ffg("click Details")
    assert details.private
    assert "15 − 5 soak = 10 wounds" in details
    assert "Wounds 10/17" in await ffg("/status show:me")
    assert "Soak 5" in await ffg("/character show character:Sergeant")


async def seen_by_a_player(table, card):
    """All that a player can read of an action: its card if that is public, its Details, and the log."""
    seen = [await table("ana: /log"), await table.attempt("ana: /log character:Boss")]
    if not card.private:
        seen.append(card)
    if not card.private and "Details" in card.buttons:
        seen.append(await table.attempt("ana: click Details"))
    return "\n".join(answer.text for answer in seen)


@pytest.mark.parametrize("line", ["/stamina", "/stamina target:Boss"])
async def test_a_hidden_npcs_stamina_roll_is_kept_from_players(d6, line):
    await d6("/character remove character:Vessa", "/character new-d6 name:Boss kind:npc strength:1D stamina:1D+700")
    await d6("/stage on:Boss", "/wound target:Boss amount:1")
    card = await d6(line)
    assert not re.search(r"\b70\d\b", await seen_by_a_player(d6, card))
    assert str(d6.stamina("Boss")[1]) in await d6.working(card), "the search must be able to find it"


async def test_a_hidden_npcs_strength_roll_at_rest_is_kept_from_players(d6):
    await d6("/table setup rules:d6-wounds", "/character new-d6 name:Boss kind:npc strength:1D+700")
    await d6("/stage on:Boss", "/wound target:Boss amount:4")
    d6.dice.show(3)
    card = await d6("/recover rest target:Boss days:3")
    d6.told(Mended, total=703, level="Healthy")
    assert not card.private
    assert "703" not in await seen_by_a_player(d6, card)
    assert "703" in await d6.working(card), "the search must be able to find it"


async def test_open_numbers_are_for_everyone(ffg):
    await ffg("/table settings npc_numbers:open", "/character new-ffg name:Sergeant kind:rival wounds:17 soak:5")
    hit = await ffg("/hit target:Sergeant damage:15")
    assert "Wounds 10/17" in hit
    assert "15 − 5 soak = 10" in hit


async def test_a_player_sees_the_numbers_of_their_own_npc_in_private_only(ffg):
    await ffg("/character new-ffg name:Pet kind:rival wounds:17 soak:5 player:@ana")
    assert "Wounds 0/17" in await ffg("ana: /status target:Pet show:me")
    assert "17" not in await ffg("ana: /status target:Pet")
    assert "17" not in await ffg("bo: /status target:Pet show:me")
