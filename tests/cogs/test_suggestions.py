"""Every autocomplete gives plain words, within Discord's limits."""

import pytest
from discord import app_commands

from bot.cards.guide import topics
from bot.cards.text import size
from bot.engine.commands import sessions

WIDE = "\N{MATHEMATICAL FRAKTUR CAPITAL K}" * 39  # Each is two of the 100 units that Discord allows.


async def choices(table, path, option, typed=""):
    return await table.server.member("gm").autocomplete(table.server.channel("table"), path, option, typed)


@pytest.mark.parametrize("rules", [None, "ffg", "d6"])
async def test_help_suggests_its_topics_by_name(table, rules):
    if rules:
        await table(f"/table setup rules:{rules}")
    offered = await choices(table, "help", "topic")
    assert [(each["name"], each["value"]) for each in offered] == [(topic, topic) for topic in topics(rules)]


@pytest.mark.parametrize("game", ["ffg", "d6"])
async def test_every_suggestion_is_its_value_with_at_most_a_price_and_fits(table, game):
    await table(
        f"/table setup rules:{game}",
        f"/character new-{game} name:{WIDE} template:Dark adept kind:pc",
        f"/character use character:{WIDE}",
    )
    commands = [each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    offered = []
    for command in commands:
        for parameter in command.parameters:
            if parameter.autocomplete:
                offered += await choices(table, command.qualified_name, parameter.name)
    offered += await choices(table, "wound", "target", f"{'x' * 30},")
    assert len(offered) > 300
    for choice in offered:
        assert 0 < size(choice["value"]) <= size(choice["name"]) <= 100
        assert choice["name"].partition(" · ")[0] == choice["value"]


async def test_a_price_that_does_not_fit_is_left_off(ffg, monkeypatch):
    async def prices(context, name):
        return {"Cool": "5 XP", "Long" * 24: "10 XP"}

    monkeypatch.setattr(sessions, "prices", prices)
    assert [each["name"] for each in await choices(ffg, "character advance", "skill")] == ["Cool · 5 XP", "Long" * 24]
