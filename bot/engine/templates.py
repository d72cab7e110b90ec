"""What a new character or craft can be copied from: the library, the game's stock, and those at the table."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from bot.engine import library
from bot.engine.context import Context
from bot.engine.finding import readable
from bot.rules.common import likeness, limits, typed
from bot.rules.common.options import NewCharacter
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight.combatant import Combatant, Noun
from bot.store.library import Listed

N = TypeVar("N", bound=NewCharacter)
_Sources = Mapping[str, Combatant | Listed]

_COUNT_AND_NAME = re.compile(r"(?:([0-9]{1,4})(?: ?[x×])? )?(.+)", re.IGNORECASE)
_MOST_WEIGHED = 100  # Of the library's entries that a part of a name fits. It only has to show that there are several.
_ALSO_CALLED: dict[Noun, dict[str, str]] = {
    "character": {
        "stormtrooper": "trooper",
        "stormtroopersergeant": "Trooper sergeant",
        "imperialofficer": "Officer",
        "navaltrooper": "Navy trooper",
        "navytrooper": "Naval trooper",
    },
    "craft": {
        "tiefighter": "TIE/ln",
        "xwingfighter": "X-wing",
        "ywingfighter": "Y-wing",
        "yt1300freighter": "YT-1300",
        "imperialshuttle": "Lambda shuttle",
        "corelliancorvette": "CR90 corvette",
    },
}


async def _in_library(context: Context, noun: Noun) -> dict[str, Listed]:
    return {each.name: each for each in await library.listing(context) if each.is_craft == (noun == "craft")}


def _in_stock(context: Context, noun: Noun) -> Mapping[str, Combatant]:
    return context.game.vehicles.templates if noun == "craft" else context.game.sheets.templates


def _merged(*sources: _Sources) -> _Sources:
    """Join sources, of which a later one wins a name that they share."""
    return dict({typed.fold(name): (name, each) for source in sources for name, each in source.items()}.values())


async def suggested(context: Context, noun: Noun, text: str) -> list[str]:
    """List the names that have the typed words: a whole name, then the library's, the stock and the table's."""
    sources = [await _in_library(context, noun), _in_stock(context, noun), readable(context, noun)]
    found = dict.fromkeys(name for source in sources for name in typed.having_words(text, source))
    whole = text.strip().casefold()
    return sorted(found, key=lambda name: name.casefold() != whole)


async def named(context: Context, noun: Noun, text: str) -> Combatant:
    """Find what `template` names. The library changes the meaning of no abbreviation that works without it."""
    entries = await _in_library(context, noun)
    stock, at_the_table = _in_stock(context, noun), readable(context, noun)
    alike = typed.named_by(text, typed.having_words(text, entries))[:_MOST_WEIGHED]
    if not alike and not typed.named_by(text, [*stock, *at_the_table]):
        alike = typed.nearest(text, entries)  # For the refusal to suggest.
    options = _merged(stock, {name: entries[name] for name in alike}, at_the_table)
    others = set(map(typed.fold, [*stock, *at_the_table]))
    rare = [name for name in alike if typed.fold(name) not in others]
    what, hint = "template", "Pick one from the list that appears."
    if noun == "craft":
        what, hint = "stock craft", "Pick one from the list that appears, or give `stats`."
    return await _taken(context, typed.find(text, options, what, hint, _ALSO_CALLED[noun], rare=rare))


async def _taken(context: Context, found: Combatant | Listed) -> Combatant:
    """Give a template. If a public answer would tell the players of it, or of its numbers, make that private."""
    if isinstance(found, Listed):
        context.show = "me"
        return await library.entry(context, found.id)
    if found.id and not context.viewer.in_public.sees_sheet(found):
        context.show = "me"
    return found


async def settle(
    context: Context, noun: Noun, options: N, draft_alone: Callable[[N], Combatant], *, for_an_npc: bool
) -> tuple[N, Combatant | None]:
    """Find a command's template, which may be in its name: "4 Naval Troopers" is a `count` and a `template`.

    A name is read so only for a GM's NPCs, and only if `draft_alone` can make no sheet from the other options.
    """
    if options.template is not None:
        return options, await named(context, noun, options.template)
    counted = _COUNT_AND_NAME.fullmatch(options.name)
    if counted is None or not (context.is_gm and for_an_npc) or (counted[1] and options.count is not None):
        return options, None
    if _stands_alone(options, draft_alone):  # Asked first, so that an ordinary sheet never reads the library.
        return options, None
    found = _by_whole_name(counted[2], _merged(_in_stock(context, noun), await _in_library(context, noun)), noun)
    if found is None:
        return options, None
    template = await _taken(context, found)
    if counted[1] is None:
        return replace(options, template=template.name), template
    count = int(counted[1])
    options = replace(options, name=typed.capitalised(counted[2]), count=count, template=template.name)
    if is_numbered(context, options, template):
        options = replace(options, name=stem_of(template.name))
    return options, template


def is_numbered(context: Context, options: NewCharacter, template: Combatant) -> bool:
    """Tell whether `count` makes numbered copies of a template, and not one group of minions."""
    if template.is_craft and options.kind is None:
        return "minion" not in context.game.sheets.kinds
    return (options.kind or template.kind) != "minion"


def stem_of(name: str) -> str:
    """Shorten a name to leave room for a number."""
    return name[: limits.NAME_LENGTH - len(f" {limits.CHARACTERS}")].rstrip()


def _stands_alone(options: N, draft_alone: Callable[[N], Combatant]) -> bool:
    try:
        draft_alone(options).validate()
    except Refusal:
        return False
    return True


def _by_whole_name(text: str, sources: _Sources, noun: Noun) -> Combatant | Listed | None:
    """Find the one template with this name, any of whose words may be in the plural."""
    spelled = {typed.squash(name): each for name, each in sources.items()}
    words = likeness.words_of(typed.fold(text))
    spellings = [typed.squash(text)]
    for nth, word in enumerate(words):
        spellings += ["".join([*words[:nth], one, *words[nth + 1 :]]) for one in sorted(likeness.singulars(word))]
    spellings += [typed.squash(_ALSO_CALLED[noun][each]) for each in spellings if each in _ALSO_CALLED[noun]]
    return next((spelled[each] for each in spellings if each in spelled), None)
