"""The manual against the real bot: the command reference is the tree, and every example runs."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cards.guide import PAGES
from bot.rules.games import GAMES

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE = [*(ROOT / "bot").rglob("*.py"), *(ROOT / "cogs").rglob("*.py"), *(ROOT / "data").rglob("*.toml")]
MENTION = re.compile(r"`(/[a-z][-a-z0-9 ]*?(?: \w+:[^`]*)?)`")

SHIP = "Krayt"  # The manual's name for a craft.
FFG = """
/character new-ffg name:{name} kind:pc wounds:20 strain:20 soak:3 weapon:Blaster rifle stats:brawn 3, agi 3, int 3
/character set character:{name} stats:force rating 3
/crit target:{name} rolled:37
/wound target:{name} amount:12
/strain target:{name} amount:5
"""
D6 = """
/character new-d6 name:{name} kind:pc strength:3D stamina:30D weapon:Blaster pistol stats:dex 4D, tec 4D, cp 5, fp 1
/character set character:{name} stats:control 6D, sense 6D, alter 6D
/wound target:{name} amount:5
"""


def examples(text):
    return [mention for mention in MENTION.findall(text) if ":" in mention]


async def seat(table, rules, lines, channel="table"):
    """Set a table up with a wounded, prone character for the GM, and another for each name that the lines use."""
    named = [
        value
        for line in lines
        for value in re.findall(r"(?:target|character|attacker|healer|vehicle):(.+?)(?= \w+:|$)", line)
    ]
    made = [re.search(r"name:(\w+)", line)[1] for line in lines if " new" in line]
    script = [f"/table setup rules:{rules}"]
    for name in dict.fromkeys(["Me", *(name for name in named if name.split()[0] not in made)]):
        if name == SHIP:
            script.append(f"/vehicle new name:{SHIP} template:YT-1300 side:party")
            continue
        script += (FFG if GAMES[rules].name == "FFG" else D6).format(name=name).strip().splitlines()
        script.append(f"/condition add name:prone target:{name}")
    await table(*(f"gm in #{channel}: {line}" for line in [*script, "/character use character:Me"]))


def leaves(table):
    return [command for command in table.env.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]


def test_the_command_reference_is_the_command_tree(table):
    def signature(command):
        options = [option.name if option.required else f"[{option.name}]" for option in command.parameters]
        return " ".join([f"/{command.qualified_name}", *options])

    rows = re.findall(r"^\| `(/[^`:]+)` \|", (ROOT / "docs/commands.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(rows) == sorted(map(signature, leaves(table)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.topic}-{page.rules[-1]}")
async def test_every_help_page_shows_and_its_examples_play_in_order(table, page):
    for rules in page.rules:
        if rules != "none":
            await seat(table, rules, examples(page.text), rules)
        shown = await table(f"gm in #{rules}: /help topic:{page.topic.upper()}")
        assert (shown.private, shown.title) == (True, page.title)
        for line in examples(page.text):
            await table(f"gm in #{rules}: {line}")


async def test_help_starts_at_the_start_and_names_its_topics(d6):
    assert "skill:sneak" in await d6("/help")
    assert (await d6.suggest("/help", "topic", "co"))[:3] == ["codes", "combat", "Cover"]
    assert await d6.suggest("/help", "topic", "recov") == ["recovery"]
    await d6.refuses("/help topic:shopping", "codes")


@pytest.mark.parametrize("path", [path for path in MANUAL if examples(path.read_text("utf-8"))], ids=lambda p: p.name)
async def test_every_example_in_the_manual_is_accepted_under_some_rules(table, path):
    for nth, line in enumerate(dict.fromkeys(examples(path.read_text(encoding="utf-8")))):
        refusals = []
        for rules in [rules for rules in GAMES if path.stem.removeprefix("rules-") in (rules.split("-")[0], path.stem)]:
            await seat(table, rules, [line], f"{rules}-{nth}")
            answer = await table.attempt(f"gm in #{rules}-{nth}: {line}")
            if not answer.refused:
                break
            refusals.append(answer.text)
        else:
            pytest.fail(f"{line}: {refusals}")


@pytest.mark.parametrize("seed", range(6))
async def test_the_readmes_first_game_plays_whatever_the_dice(table, seed):
    (game,) = re.findall(r"```text\n(gm: .*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    table.dice.seeded.seed(seed)
    await table(*game.splitlines())
    assert (table.attacks()[0].attacker.name, table.who("Troopers").offstage) == ("Tavi Renn", True)


def test_every_command_that_is_mentioned_anywhere_exists_with_those_options(table):
    commands = {command.qualified_name: {option.name for option in command.parameters} for command in leaves(table)}
    groups = {name.split()[0] for name in commands}
    for path in [*MANUAL, *SOURCE]:
        for mention in MENTION.findall(path.read_text(encoding="utf-8")):
            words = re.sub(r" \w+:.*", "", mention[1:]).split()
            name = next((name for name in (" ".join(words[:2]), words[0]) if name in commands), None)
            assert name or (words[0] in groups and len(words) == 1), f"{path.name}: {mention}"
            used = {*re.findall(r" (\w+):\S", mention), *words[len((name or words[0]).split()) :]}
            assert used <= commands.get(name, set()), f"{path.name}: {mention}"


def test_every_link_in_the_manual_leads_somewhere():
    for path in MANUAL:
        text = re.sub(r"`[^`]*`", "", path.read_text(encoding="utf-8"))
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = path.parent / file if file else path
            assert target.exists(), f"{path.name}: {file}"
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text(encoding="utf-8").lower()
