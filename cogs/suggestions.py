"""Autocomplete. With no table, or any other refusal, there are simply no suggestions."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from itertools import islice
from typing import Any, Concatenate, ParamSpec

from discord import app_commands

from bot.cards import guide
from bot.cards.card import MENU_OPTIONS
from bot.cards.text import size
from bot.client.connection import Interaction
from bot.engine import suggestions, templates
from bot.engine.commands import hazards, library, sessions
from bot.engine.context import Context
from bot.games.ffg.talents import Rolling
from bot.games.uses import usable
from bot.rules.common.declaring import Suggestions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import matching
from bot.rules.d6.combat.called_shots import MARKS
from bot.rules.fight.sheet_rules import Topic
from cogs.base import caller_of

P = ParamSpec("P")

CHOICE_LENGTH = 100
PRICE_MARK = " · "

Offered = Sequence[str] | Mapping[str, str]  # Names, or names with their prices.
Query = Callable[Concatenate[Context, P], Awaitable[Offered]]
Names = Callable[[Interaction], Awaitable[Offered]]
Suggest = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def _suggesting(names: Names, *, in_a_list: bool = False) -> Suggest:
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


def _look(interaction: Interaction, query: Query[P], *args: P.args, **kwargs: P.kwargs) -> Awaitable[Offered]:
    return interaction.client.engine.look(caller_of(interaction), query, *args, **kwargs)


def _typed(interaction: Interaction, *options: str) -> str | None:
    """Read the first of these options that has been filled in so far."""
    values = (getattr(interaction.namespace, option) for option in options)
    return next((str(value)[:CHOICE_LENGTH] for value in values if value), None)


def _asking(query: Query[P], *args: P.args, **kwargs: P.kwargs) -> Names:
    """Take the names from a query, whatever the other options hold."""
    return lambda it: _look(it, query, *args, **kwargs)


def _vocabulary(topic: Topic, *about: str) -> Suggest:
    """Suggest the game's words for a topic, for the character in the first of the options `about` that is filled."""
    return _suggesting(lambda it: _look(it, suggestions.vocabulary, topic, _typed(it, *about)))


def _craft_words(topic: suggestions.CraftTopic) -> Suggest:
    """Suggest the game's words for an option about craft."""
    return _suggesting(lambda it: _look(it, suggestions.craft_words, topic, _typed(it, "vehicle")))


def _talents(roll: Rolling) -> Suggest:
    """Suggest the talents that would do something for a kind of roll. Any roll with a `target` but aid is an attack."""

    def names(it: Interaction) -> Awaitable[Offered]:
        rolling = "attack" if roll == "check" and _typed(it, "target") else roll
        return _look(it, usable, _typed(it, "character", "healer"), rolling, _typed(it, "skill"), _typed(it, "weapon"))

    return _suggesting(names, in_a_list=True)


def _fixed(*names: str) -> Suggest:
    """Suggest from a short list."""

    async def listed(_: Interaction) -> Offered:
        return names

    return _suggesting(listed)


async def _help_topics(interaction: Interaction) -> list[str]:
    settings = await interaction.client.engine.settings(caller_of(interaction))
    return guide.suggested(settings.rules if settings else None, str(interaction.namespace.topic or ""))


# What an `Option` can name as its suggestions.
SOURCES: dict[str, Suggest] = {
    "anyone": _suggesting(_asking(suggestions.names, only_controlled=False)),
    "mine": _suggesting(_asking(suggestions.names, only_controlled=True)),
    "several of anyone": _suggesting(_asking(suggestions.names_and_groups, only_controlled=False), in_a_list=True),
    "several of mine": _suggesting(_asking(suggestions.names_and_groups, only_controlled=True), in_a_list=True),
    "to bring on": _suggesting(_asking(suggestions.npcs_and_scenes, offstage=True), in_a_list=True),
    "to send off": _suggesting(_asking(suggestions.npcs_and_scenes, offstage=False), in_a_list=True),
    "scenes": _suggesting(_asking(suggestions.scenes)),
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
    "items": _suggesting(lambda it: _look(it, suggestions.items, _typed(it, "character"), only_carried=False)),
    "own items": _suggesting(lambda it: _look(it, suggestions.items, _typed(it, "character"), only_carried=True)),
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
    "craft": _suggesting(_asking(suggestions.craft)),
    "craft templates": _by_words(
        lambda it, typed: it.client.engine.look(caller_of(it), templates.suggested, "craft", typed)
    ),
    "guns": _craft_words("gun"),
    "crew actions": _craft_words("action"),
    "arcs": _craft_words("arc"),
    "repairs": _craft_words("repair"),
    "hazard amounts": _suggesting(lambda it: _look(it, hazards.amounts, _typed(it, "kind"))),
    "prices": _suggesting(lambda it: _look(it, sessions.prices, _typed(it, "character"))),
    "help topics": _suggesting(_help_topics),
}


def suggester(declared: Suggestions) -> Suggest:
    """Give the callback for an option's suggestions."""
    return SOURCES[declared] if isinstance(declared, str) else _fixed(*declared)
