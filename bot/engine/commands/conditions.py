"""Putting conditions on a character, and ending them."""

from bot.engine.context import Context
from bot.engine.finding import all_controlled, for_those_who_can
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import clean, find, fold
from bot.rules.common.values import replace
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Combatant, Condition, Outcome, alive

_AMERICAN = {"defense": "defence", "offense": "offence"}


def add(context: Context, names: str | None, typed: str, rounds: int | None) -> None:
    """Put a condition on characters."""
    for who in all_controlled(context, names):
        _add(context, alive(who), typed, rounds)


def _add(context: Context, who: Combatant, typed: str, rounds: int | None) -> None:
    held = [condition.name for condition in who.conditions]
    sheets = context.game.sheets
    known = sheets.condition_named(typed) or next((name for name in held if fold(name) == fold(typed)), None)
    word = known or clean(typed, "A condition's name")
    if not known and (meant := conditions.misspelt(word, sheets.condition_spellings)):
        hint = "A condition of your own needs a name less like it."
        raise Refusal(f"Did you mean `name:{meant}`?", [Suggestion("name", meant)], hint)
    lasts = context.game.usual_rounds.get(word) if rounds is None else limits.bounded(rounds, "`rounds`", 1)
    limits.at_most({*held, word}, limits.CONDITIONS, "conditions on a character")
    # One that is held already only has its time set, and goes on doing whatever harm it did.
    same = next((condition for condition in who.conditions if condition.name == word), Condition(word))
    context.record(sheets.impose(who, replace(same, rounds=lasts, counting=False)))


def remove(context: Context, names: str | None, typed: str) -> None:
    """End a condition, or an injury's effect, for those who have it."""
    for_those_who_can(all_controlled(context, names, or_craft=True), lambda who: _remove(context, who, typed))


def _remove(context: Context, who: Combatant, typed: str) -> None:
    held = [condition.name for condition in who.conditions]
    endable = {word: word for word in [*held, *context.game.sheets.vocabulary("effect", who)]}
    hint = f"{who.name} has {', '.join(endable) or 'none'}."
    known = context.game.sheets.condition_named(typed)
    word = find(known if known in endable else typed, endable, "condition or effect", hint, _AMERICAN)
    outcome = conditions.lose(who, word) if word in held else Outcome(who)
    context.record(outcome.then(context.game.end_effect, word))
