"""The command tree is a contract, and Discord has limits on it."""

import json
import re
from pathlib import Path

import pytest

from cogs.slash import slash

CONTRACT = Path(__file__).with_name("contract.json")


def walk(node, path=""):
    path = f"{path} {node['name']}".strip()
    yield path, node
    for option in node.get("options", []):
        yield from walk(option, path)


@pytest.fixture
def payload(table):
    tree = table.env.bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def test_the_contract_is_unchanged(payload):
    """If this fails because something was added, add it to contract.json. Nothing there may change or go."""

    def signature(node):
        choices = [str(choice["value"]) for choice in node.get("choices", [])]
        return " ".join([str(node["type"]), *(["required"] if node.get("required") else []), *choices])

    commands = {path: signature(node) for command in payload for path, node in walk(command)}
    assert commands == json.loads(CONTRACT.read_text())


def test_an_option_with_no_declaration_stops_the_bot_from_starting():
    async def rest(self, interaction, days: int):
        """Rest."""

    with pytest.raises(TypeError, match="`days` is not declared"):
        slash()(rest)


def test_it_is_within_discords_limits(payload):
    assert len(payload) <= 100
    for command in payload:
        nodes = [node for _, node in walk(command)]
        choices = [choice for node in nodes for choice in node.get("choices", [])]
        texts = [*(n["name"] + n["description"] for n in nodes), *(c["name"] + str(c["value"]) for c in choices)]
        assert sum(map(len, texts)) <= 8000
        assert all(len(choice["name"]) <= 100 for choice in choices)
        for node in nodes:
            assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100
            assert not node["description"].endswith("…"), "discord.py has cut it short"
            assert max(len(node.get("options", [])), len(node.get("choices", []))) <= 25


def test_only_the_commands_that_need_no_table_run_in_dms(payload):
    assert {command["name"] for command in payload if 1 in command["contexts"]} == {
        "roll",
        "reroll",
        "crit",
        "odds",
        "help",
        "privacy",
    }
    assert all(command["integration_types"] == [0] for command in payload)
