"""Autocomplete. With no table, or any other refusal, there are simply no suggestions."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from itertools import islice
from typing import Any

from discord import app_commands

from bot.cards import guide
from bot.cards.card import MENU_OPTIONS
from bot.cards.text import size
from bot.client.connection import Interaction
from bot.engine import suggestions, templates
from bot.engine.commands import hazards, library, sessions
from bot.games.ffg.talents import Rolling
from bot.games.uses import usable
from bot.rules.common.declaring import Suggestions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import matching
from bot.rules.d6.combat.called_shots import MARKS
from bot.rules.fight.sheet_rules import Topic
from cogs.base import caller_of

CHOICE_LENGTH = 100
PRICE_MARK = " · "

Offered = Sequence[str] | Mapping[str, str]  # Names, or names with their prices.
Suggest = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def _suggesting(names: Callable[[Interaction], Awaitable[Offered]], *, in_a_list: bool = False) -> Suggest:
    """Suggest the names that fit what is typed. `in_a_list`, that is only what follows the last comma.

    Names that come as a mapping are shown with their prices.
    """

    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        earlier, typed = "", typed[:CHOICE_LENGTH]
        if in_a_list and "," in typed:
            earlier, _, typed = typed.rpartition(",")
            earlier += ", "
        try:
            offered = await names(interaction)
        except Refusal:
            return []
        found = [earlier + name for name in matching(typed, offered)]
        fitting = [value for value in found if size(value) <= CHOICE_LENGTH]
        return [app_commands.Choice(name=_label(value, offered), value=value) for value in fitting[:MENU_OPTIONS]]

    # discord.py would otherwise take a nested function for a cog's method.
    suggest.__qualname__ = suggest.__name__
    return suggest


def _by_words(found: Callable[[Interaction, str], Awaitable[list[str]]]) -> Suggest:
    """Suggest names that the engine has picked for what is typed, in its order."""

    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            names = await found(interaction, typed[:CHOICE_LENGTH])
        except Refusal:
            return []
        fitting = (name for name in names if size(name) <= CHOICE_LENGTH)
        return [app_commands.Choice(name=name, value=name) for name in islice(fitting, MENU_OPTIONS)]

    suggest.__qualname__ = suggest.__name__  # As in `_suggesting`.
    return suggest


def _label(name: str, offered: Offered) -> str:
    """Add a price if there is one, and room for it. One label that is too long makes Discord drop them all."""
    if isinstance(offered, Mapping) and size(priced := f"{name}{PRICE_MARK}{offered[name]}") <= CHOICE_LENGTH:
        return priced
    return name


def _characters(*, only_controlled: bool) -> Suggest:
    return _suggesting(
        lambda it: it.client.engine.look(caller_of(it), suggestions.names, only_controlled=only_controlled)
    )


def _several(*, only_controlled: bool) -> Suggest:
    def names(interaction: Interaction) -> Awaitable[list[str]]:
        query = suggestions.names_and_groups
        return interaction.client.engine.look(caller_of(interaction), query, only_controlled=only_controlled)

    return _suggesting(names, in_a_list=True)


def _on_the_stage(*, offstage: bool) -> Suggest:
    def names(interaction: Interaction) -> Awaitable[list[str]]:
        return interaction.client.engine.look(caller_of(interaction), suggestions.npcs_and_scenes, offstage=offstage)

    return _suggesting(names, in_a_list=True)


def _vocabulary(topic: Topic, *about: str) -> Suggest:
    """Suggest the game's words for a topic, for the character in the first of the options `about` that is filled."""

    def names(interaction: Interaction) -> Awaitable[list[str]]:
        name = next((str(value)[:100] for option in about if (value := getattr(interaction.namespace, option))), None)
        return interaction.client.engine.look(caller_of(interaction), suggestions.vocabulary, topic, name)

    return _suggesting(names)


def _craft_words(topic: suggestions.CraftTopic) -> Suggest:
    """Suggest the game's words for an option about craft."""

    def names(interaction: Interaction) -> Awaitable[list[str]]:
        vehicle = str(interaction.namespace.vehicle or "")[:100] or None
        return interaction.client.engine.look(caller_of(interaction), suggestions.craft_words, topic, vehicle)

    return _suggesting(names)


def _talents(roll: Rolling) -> Suggest:
    """Suggest the talents that would do something for a kind of roll. Any roll with a `target` but aid is an attack."""

    def names(interaction: Interaction) -> Awaitable[list[str]]:
        typed = {option: str(value)[:100] for option, value in interaction.namespace if value}
        rolling = "attack" if roll == "check" and "target" in typed else roll
        who = typed.get("character") or typed.get("healer")
        look = interaction.client.engine.look
        return look(caller_of(interaction), usable, who, rolling, typed.get("skill"), typed.get("weapon"))

    return _suggesting(names, in_a_list=True)


def _fixed(*names: str) -> Suggest:
    """Suggest from a short list."""

    async def listed(_: Interaction) -> Offered:
        return names

    return _suggesting(listed)


def _prices(interaction: Interaction) -> Awaitable[dict[str, str]]:
    name = str(interaction.namespace.character or "")[:100]
    return interaction.client.engine.look(caller_of(interaction), sessions.prices, name or None)


async def _help_topics(interaction: Interaction) -> list[str]:
    settings = await interaction.client.engine.settings(caller_of(interaction))
    return guide.suggested(settings.rules if settings else None, str(interaction.namespace.topic or ""))


# What an `Option` can name as its suggestions.
SOURCES: dict[str, Suggest] = {
    "anyone": _characters(only_controlled=False),
    "mine": _characters(only_controlled=True),
    "several of anyone": _several(only_controlled=False),
    "several of mine": _several(only_controlled=True),
    "to bring on": _on_the_stage(offstage=True),
    "to send off": _on_the_stage(offstage=False),
    "scenes": _suggesting(lambda it: it.client.engine.look(caller_of(it), suggestions.scenes)),
    "templates": _by_words(
        lambda it, typed: it.client.engine.look(caller_of(it), templates.suggested, "character", typed)
    ),
    "library": _by_words(lambda it, typed: it.client.engine.look(caller_of(it), library.suggested, typed)),
    "species": _vocabulary("species"),
    "skills": _vocabulary("skill"),
    "own skills": _vocabulary("skill", "character"),
    "target's skills": _vocabulary("skill", "target"),
    "weapons": _vocabulary("weapon", "attacker", "character"),
    "own weapons": _vocabulary("weapon", "character"),
    "target's weapons": _vocabulary("weapon", "target", "character"),
    "own powers": _vocabulary("power", "character"),
    "difficulties": _vocabulary("difficulty"),
    "ranges": _vocabulary("range"),
    "distances": _suggesting(lambda it: it.client.engine.look(caller_of(it), suggestions.of_the_ground, "distances")),
    "concealments": _suggesting(
        lambda it: it.client.engine.look(caller_of(it), suggestions.of_the_ground, "concealments")
    ),
    "terrains": _suggesting(lambda it: it.client.engine.look(caller_of(it), suggestions.of_the_ground, "terrains")),
    "called shots": _fixed(*MARKS),
    "conditions": _vocabulary("condition"),
    "effects": _vocabulary("effect", "target"),
    "injuries": _vocabulary("injury", "target"),
    "check talents": _talents("check"),
    "attack talents": _talents("attack"),
    "initiative talents": _talents("initiative"),
    "treatment talents": _talents("treatment"),
    "craft": _suggesting(lambda it: it.client.engine.look(caller_of(it), suggestions.craft)),
    "craft templates": _by_words(
        lambda it, typed: it.client.engine.look(caller_of(it), templates.suggested, "craft", typed)
    ),
    "guns": _craft_words("gun"),
    "crew actions": _craft_words("action"),
    "arcs": _craft_words("arc"),
    "repairs": _craft_words("repair"),
    "hazard amounts": _suggesting(lambda it: it.client.engine.look(caller_of(it), hazards.amounts, it.namespace.kind)),
    "prices": _suggesting(_prices),
    "help topics": _suggesting(_help_topics),
}


def suggester(declared: Suggestions) -> Suggest:
    """Give the callback for an option's suggestions."""
    return SOURCES[declared] if isinstance(declared, str) else _fixed(*declared)
