"""Nothing that a player can type or tap tells them of what a GM has hidden.

The same play goes on at two tables. At one the GM has prepared an NPC, an ally, a craft and a blind roll that are
marked, and at the other things that differ in every way. Whatever the players see must be the same at both.
"""

import random
import re
from contextlib import AsyncExitStack

import discord
import pytest
from discord import app_commands

from bot.offline.server import serve
from tests.dice import ScriptedDice
from tests.table import Table

MARKED = {
    "npc": "Zorvath",
    "ally": "Fulcrum",
    "craft": "Executor",
    "scene": "Finale",
    "label": "Ambush",
    "number": 71,
    "kit": "Lightsaber",
    "entry": "Zorvath Prime",
}
PLAIN = {
    "npc": "Quill",
    "ally": "Porter",
    "craft": "Mule",
    "scene": "Yard",
    "label": "Errand",
    "number": 4,
    "kit": "Frag grenade",
}
PLAIN["entry"] = "Clerk"
MARKS = re.compile("zorvath|fulcrum|executor|finale|ambush", re.IGNORECASE)
NAMES = [
    "Zorvath",
    "Executor",
    "Fulcrum",
    "zorv",
    "Zorvath (Finale)",
    "Finale",
    "Guard, Zorvath",
    "Guard",
    "Dax",
    "Krayt",
    "party",
]
NAMING = {
    "target",
    "character",
    "attacker",
    "healer",
    "against",
    "assist",
    "leader",
    "vehicle",
    "template",
    "search",
    "on",
    "off",
}
VALUES = {
    "name": ["prone", "Blaster pistol", "2 Zorvath Primes"],
    "skill": ["Perception"],
    "stats": ["credits 5"],
    "dice": ["d100"],
    "damage": ["6"],
    "scene": ["Finale"],
}
# These need a file, or would only take the player out of the game.
LEFT_OUT = {
    "table restore",
    "character import",
    "character remove",
    "character transfer",
    "character rename",
    "privacy",
}
CALLS = ["/interactions/*", "/webhooks/*", "/channels/*/messages"]


async def prepare(table, rules, secret):
    new, number = f"/character new-{rules}", secret["number"]
    stats = {"ffg": f"wounds {number}, perception {number % 6}", "d6": f"strength 2D+{number}"}[rules]
    await table(
        f"/table setup rules:{rules}",
        f"ana: {new} name:Dax template:Bounty hunter kind:pc",
        "ana: /vehicle new name:Krayt template:YT-1300",
        f"{new} name:Guard template:Officer",
        "/stage on:Guard",
        f"{new} name:{secret['entry']} template:Bounty hunter",
        "click Add to library",
        f"/character remove character:{secret['entry']}",
        f"{new} name:{secret['npc']} template:Officer stats:{stats}, portrait https://example.com/{secret['npc']}.png",
        f"/character weapon character:{secret['npc']} name:{secret['kit']}",
        f"/vehicle new name:{secret['craft']} template:Lambda scene:{secret['scene']}",
        "click Add to library",
        f"/vehicle crew vehicle:{secret['craft']} character:{secret['npc']}",
        f"{new} name:{secret['ally']} template:Officer stats:side ally, {stats}",
        f"/wound target:{secret['npc']} amount:1",
        f"/roll dice:d{number} label:{secret['label']} show:gm",
        f"/check skill:Perception character:{secret['npc']} show:gm",
    )
    table.dice.seeded.seed(1)
    await table("/encounter start", "ana: click Join", "/encounter join character:Guard", "/next")


def lines_for(command, choose):
    """Type a command with its required options alone, and then with each name in each option that takes one."""
    required = {each.name: value_for(each, choose) for each in command.parameters if each.required}
    naming = [each.name for each in command.parameters if each.name in NAMING]
    for options in [required, *({**required, option: name} for option in naming for name in choose.sample(NAMES, 2))]:
        yield " ".join([f"/{command.qualified_name}", *(f'{name}:"{value}"' for name, value in options.items())])
    for option in naming:
        typed = {**required, option: "Zorvath"}
        yield " ".join([f"/{command.qualified_name}", *(f'{name}:"{value}"' for name, value in typed.items())])


def value_for(parameter, choose):
    if parameter.choices:
        return choose.choice(parameter.choices).value
    if parameter.name in NAMING:
        return choose.choice(NAMES)
    by_type = {discord.AppCommandOptionType.user: ["bo"], discord.AppCommandOptionType.channel: ["table"]}
    return choose.choice(by_type.get(parameter.type) or VALUES.get(parameter.name) or ["1"])


def commands_of(table):
    found = [each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    return [command for command in found if command.qualified_name not in LEFT_OUT]


def seen_by_ana(table, since=0):
    """All that ana can read in the channel, with no times in it."""
    seen = []
    for message in table.server.channel("table").history(viewer=table.server.member("ana"))[since:]:
        embeds = [(embed.title, embed.description, embed.footer.text, embed.thumbnail.url) for embed in message.embeds]
        controls = [control for row in message.components for control in row.children]
        labels = [getattr(each, "label", None) or [option.label for option in each.options] for each in controls]
        seen.append(re.sub(r"<t:\d+", "", repr((message.content, embeds, labels))))
    return seen


async def tap(table, message_back, nth):
    """Use one control of a message that ana can see, if it still has one."""
    ana = table.server.member("ana")
    message = table.server.messages_seen_by(ana, table.server.channel("table"))[message_back].message
    controls = [control for row in message.components for control in row.children]
    if nth >= len(controls):
        return False
    if isinstance(control := controls[nth], discord.Button):
        await ana.click(message, custom_id=control.custom_id)
    else:
        await ana.select(message, [control.options[-1].value], custom_id=control.custom_id)
    return True


@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_a_player_sees_the_same_whatever_is_hidden(tmp_path, rules):
    walks = []
    for secret in (MARKED, PLAIN):
        path, dice, choose = tmp_path / f"{secret['npc']}.db", ScriptedDice(), random.Random(1)
        async with AsyncExitStack() as stack:
            table = Table(await stack.enter_async_context(serve(path, dice)), path, dice)
            await prepare(table, rules, secret)
            walks.append(await walk(table, choose))
            assert table.who(secret["npc"]).offstage
            assert table.who(secret["craft"]).offstage
            assert table.who(secret["ally"]).offstage
    marked, plain = walks
    assert sum("Nothing changed" not in each for each in marked) > 100, "too little happened to prove anything"
    assert marked == plain


async def play_turns(table):
    """Try all that ana's turn card offers at each stage, taking each back, and read the cards once they have passed."""
    if table.turn()[1] != "Dax":
        await table("click End turn")
    for line in ("ana: /encounter show", "ana: click Guard", "ana: click Roll"):
        card = await table(line)
        for control in card.controls:
            for entry in control.get("options", [control]):
                last = table.query("SELECT max(number) FROM actions")[0][0]
                answer = await table.use("ana", card, control, entry)
                if answer.options and not answer.private:  # It may have opened a second list, or asked for whom.
                    await tap(table, -1, 0)
                undoable = "SELECT number FROM actions WHERE number > ? AND undoable ORDER BY number DESC"
                for (number,) in table.query(undoable, last) if entry["label"] != "Undo" else ():
                    await table.attempt(f"/undo action:{number}")
        await table("ana: /encounter show")
    await table("click End turn")
    for card in table.cards():
        if card.buttons == ["Details"]:
            await table.tap("ana", card, "Details")


async def walk(table, choose):
    """Tap every control that is there, then type every command, tap on each answer, and ask for each suggestion."""
    suggested = []
    opening = len(seen_by_ana(table))
    await play_turns(table)
    for message in range(opening):
        for nth in range(3):
            await tap(table, message, nth)
    for command in commands_of(table):
        for line in lines_for(command, choose):
            answer = await table.attempt(f"ana: {line}")
            if answer.controls:
                await tap(table, -1, choose.randrange(len(answer.controls)))
        for parameter in filter(lambda each: each.autocomplete, command.parameters):
            others = [f"{each.name}:Zorvath" for each in command.parameters if each.name in NAMING - {parameter.name}]
            line = " ".join([f"/{command.qualified_name}", *others])
            suggested.append(repr(await table.suggest(line, parameter.name, user="ana")))
    assert not MARKS.search(" ".join(suggested))
    return [*seen_by_ana(table), *suggested]


@pytest.mark.parametrize("failing", CALLS)
@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_nor_does_a_gms_private_business_show_when_a_call_to_discord_fails(table, rules, failing):
    await prepare(table, rules, MARKED)
    for line in (
        *("/wound target:Zorvath amount:1", "/condition add name:prone target:Zorv", "/undo", "/log", "/stage"),
        *("/status target:Executor", "/status show:me", "/character show character:Zorvath", "click Open"),
        *("/check skill:Perception character:Zorvath show:gm", "/roll dice:d71 label:Ambush show:gm"),
        *("/vehicle repair vehicle:Executor", "/hit target:Zorvath damage:x", "/odds target:Dax character:Zorvath"),
    ):
        table.env.backend.faults.clear()
        table.env.inject_error("*", failing, status=403, times=1)
        result = await table.players.act(line)
        assert result.response is None or result.response.ephemeral, line
    table.env.backend.faults.clear()
    await table("ana: /log")
    assert not MARKS.search(" ".join(seen_by_ana(table)))
    assert table.who("Zorvath").offstage


@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_the_library_reaches_a_player_by_no_route(table, rules):
    await prepare(table, rules, MARKED)
    new = f"/character new-{rules}"
    await table("/table settings npc_numbers:open", "/character remove character:Zorvath")
    assert (await table(f"{new} name:Twin template:Zorvath Prime kind:pc player:bo")).private
    assert (await table("/vehicle new name:Prize template:Executor side:party")).private
    await table("/library search:zorv", "click Remove", "click Undo", "click Redo", "click Undo")
    for number in range(1, len(table.query("SELECT number FROM actions")) + 1):
        await table.attempt(f"ana: /undo action:{number + 5}")
    for line in (
        f"{new} name:Copy template:Zorvat",
        f"{new} name:2 Zorvath Primes",
        "/vehicle new name:Copy template:Executo",
    ):
        assert not re.search("Zorvath|Executor", (await table.refuses(f"ana: {line}")).text)
    log = await table("ana: /log")
    while "Next page" in log.buttons:
        log = await table("ana: click Next page")
    assert not re.search("library|prime|zorvath|executor", " ".join(seen_by_ana(table)), re.IGNORECASE)


async def test_a_gm_who_is_one_no_longer_cannot_use_the_librarys_cards(ffg):
    made = await ffg("/table gm user:cy", "cy: /character new-ffg name:Zorvath template:Officer")
    entry, listed = await ffg("cy: click Add to library", "cy: /library search:zorv"), await ffg("cy: /library")
    await ffg("/table gm user:cy remove:true")
    for card, label in ((made, "Add to library"), (entry, "File"), (entry, "Remove"), (listed, "Remove all")):
        answer = await ffg.click_as_it_was("cy", card, label)
        assert (answer.refused, MARKS.search(answer.text)) == (True, None)


async def test_a_public_card_is_never_redrawn_with_what_is_private(ffg):
    await ffg("/character new-ffg name:Guard template:Officer", "/check character:Guard skill:Cool rolled:ft")
    await ffg("/stage off:Guard", "/character rename character:Guard name:Zorvath")
    assert (await ffg("click Suffer strain")).private
    assert (ffg.who("Zorvath").offstage, MARKS.search(" ".join(seen_by_ana(ffg)))) == (True, None)


async def test_only_a_gm_can_change_a_blind_roll(ffg):
    await ffg("ana: /check skill:Perception difficulty:hard show:gm")
    for options in ("", "add:b", "dice:all"):
        await ffg.refuses(f"ana: /reroll {options}", "Only a GM")
    await ffg("/check skill:Perception character:Kira difficulty:hard show:gm", "/reroll")


@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_a_gm_seats_people_in_an_npcs_craft_and_a_passenger_works_nothing(table, rules):
    await table(
        f"/table setup rules:{rules}",
        f"ana: /character new-{rules} name:Dax template:Bounty hunter kind:pc",
        *("/vehicle new name:Raider template:Lambda", "/vehicle new name:Escort template:X-wing", "/stage on:all"),
    )
    await table.refuses("ana: /vehicle crew vehicle:Raider station:passenger", "Only a GM")
    await table("/vehicle crew vehicle:Raider character:Dax station:passenger")
    gun = table.who("Raider").weapon_names[0]
    unknown = await table.refuses("ana: /attack target:Escort weapon:Zzz")
    for line in (f"/attack target:Escort weapon:{gun}", f"/odds target:Escort weapon:{gun}"):
        assert (await table.refuses(f"ana: {line}")).title == unknown.title
    await table.refuses("ana: /vehicle repair", "only a passenger")
    await table.refuses(f"ana: /vehicle act action:{table.game().vehicles.actions[0]}", "only a passenger")
    await table("ana: /vehicle crew vehicle:Raider remove:true")
