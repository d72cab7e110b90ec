"""Taking back what was spent from an attack, when more has befallen the spender since."""

from contextlib import suppress

from bot.engine.context import Context
from bot.engine.past import Past, aftermath
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import refunds
from bot.rules.fight.fight import Fight


async def keep(context: Context, after: Fight) -> None:
    """Keep a step that may have thrown attacks away, and work out again what their spends had moved.

    A refund alone is plain arithmetic, which would give back strain that a rest has healed since.
    """
    before, past = context.fight, Past(context)
    for id_, (action, spends) in refunds.made_between(before, after).items():
        with suppress(Refusal):  # The history is too long, or was not restored, so the arithmetic stands.
            since = refunds.among(await aftermath(context, past, before.combatants[id_], {action}), spends)
            if len(since.hits) == len(spends):
                who = context.game.without_spends(after.combatants[id_], since)
                after = replace(after, combatants=after.combatants.put(id_, who))
    context.fight = after
