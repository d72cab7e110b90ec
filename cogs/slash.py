"""Making a slash command of a cog's method, from the declarations of its options."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Mapping
from inspect import Parameter
from types import NoneType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from discord import app_commands
from msgspec import Struct

from bot.client.connection import Interaction
from bot.rules.common.declaring import Option, Suggestions, options_of
from bot.rules.common.values import replace
from cogs.suggestions import suggester

Method = Callable[..., Coroutine[Any, Any, None]]
Slash = app_commands.Command[Any, ..., None]


def slash(
    usage: str = "", /, *, called: str = "", fixed: Mapping[str, object] = {}, **reworded: str | tuple[str, Suggestions]
) -> Callable[[Method], Slash]:
    """Make a slash command of a method. Its docstring is the description, and its name the command's, unless `called`.

    Each parameter after `interaction` is an option, annotated with its `Option`. One named `options` is instead a
    struct, each of whose declared fields is an option.

    `usage` picks and orders the options, as in "target [weapon]", where all will not do in the order declared.
    `fixed` gives fields of the struct that are not typed. `reworded` gives an option other help in this command, or
    other help and suggestions.
    """

    def make(method: Method) -> Slash:
        struct: type[Struct] | None = get_type_hints(method).get("options")
        in_struct = options_of(struct) if struct else {}
        declared = in_struct | options_of(method)
        declared |= {name: _reworded(declared[name], words) for name, words in reworded.items()}
        cog, interaction, *_ = inspect.signature(method).parameters.values()
        parameters = _parameters(method)
        if usage:
            parameters = {word.strip("[]"): _as_used(parameters[word.strip("[]")], word) for word in usage.split()}
        fields = [name for name in parameters if name in in_struct]

        @functools.wraps(method)
        async def run(cog: object, interaction: Interaction, **typed: object) -> None:
            # The bounds are checked here, and not by Discord's client, so that the refusal can name the limit.
            for name, value in interaction.namespace:
                if name in declared:
                    declared[name].require_in_bounds(name, value)
            if struct:
                typed["options"] = struct(**fixed, **{name: typed.pop(name) for name in fields})
            await method(cog, interaction, **typed)

        # discord.py reads a command's options from its callback's signature.
        vars(run)["__signature__"] = inspect.Signature([cog, interaction, *parameters.values()])
        command: Slash = app_commands.command(name=called or method.__name__)(run)
        _describe(command, declared)
        return command

    return make


def anywhere(command: Slash) -> Slash:
    """Let a command that needs no table run in the bot's DMs too."""
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)(command)


def _parameters(method: Method) -> dict[str, Parameter]:
    """List a method's options. Those of a struct stand in the place of `options`."""
    found: dict[str, Parameter] = {}
    for name, parameter in list(inspect.signature(method).parameters.items())[2:]:
        if name == "options":
            struct = parameter.annotation
            fields = inspect.signature(struct).parameters
            found |= {field: _bare(fields[field]) for field in options_of(struct)}
        else:
            found[name] = _bare(parameter)
    return found


def _bare(parameter: Parameter) -> Parameter:
    """Make `str` of `Annotated[str | None, ...]`, so that only a default makes an option optional."""
    if get_origin(parameter.annotation) is not Annotated:
        raise TypeError(f"The option `{parameter.name}` is not declared with an Option")
    kind = get_args(parameter.annotation)[0]
    if NoneType in get_args(kind):
        kind = get_args(kind)[0]
    return parameter.replace(kind=Parameter.KEYWORD_ONLY, annotation=kind)


def _as_used(parameter: Parameter, word: str) -> Parameter:
    """Make an option required, unless its word in a usage is in brackets."""
    return parameter if word.startswith("[") else parameter.replace(default=Parameter.empty)


def _reworded(option: Option, words: str | tuple[str, Suggestions]) -> Option:
    text, suggest = (words, option.suggest) if isinstance(words, str) else words
    return replace(option, help=text, suggest=suggest)


def _describe(command: Slash, declared: Mapping[str, Option]) -> None:
    """Give a command's options their help, choices and suggestions."""
    options = {parameter.name: declared[parameter.name] for parameter in command.parameters}
    app_commands.describe(**{name: option.help for name, option in options.items()})(command)
    for name, option in options.items():
        if option.choices:
            choices = [app_commands.Choice(name=value, value=value) for value in option.choices]
            app_commands.choices(**{name: choices})(command)
        if option.suggest:
            command.autocomplete(name)(suggester(option.suggest))
