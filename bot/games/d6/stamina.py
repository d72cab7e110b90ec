"""Rolling Stamina Points afresh."""

from bot.engine.commands import sessions
from bot.engine.context import Context
from bot.engine.finding import several
from bot.engine.loading import SESSION
from bot.engine.permissions import require_game, require_gm
from bot.rules.common.accepting import refuse_foreign
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6.game import D6
from bot.rules.d6.recovery.rest import new_adventure
from bot.rules.fight.combatant import alive, people_among
from bot.rules.fight.secrecy import is_hidden


def roll(context: Context, name: str | None, rolled: str | None) -> None:
    """Roll for one character, or for everyone alive."""
    require_gm(context, "roll Stamina Points afresh")
    instead = "Use `/heal` or `/recover rest`."
    game = require_game(context, D6, "`/stamina`", instead)
    if context.settings.rules != "d6":
        refuse_foreign(context.settings.rules, "`/stamina`", instead)
    rolling = people_among(context.fight.living) if name is None else [alive(who) for who in several(context, name)]
    if rolled is not None and (name is None or len(rolling) > 1):
        raise Refusal("`rolled` is one character's roll, so name the `target`, and only one.")
    if not rolling:
        raise Refusal(f"There is nobody to roll for. Make a character with `{game.sheets.new_command}`.")
    if rolled is not None and is_hidden(rolling[0], context.settings):
        context.show = "me"  # Discord shows everyone the options typed into a public command.
    for who in rolling:
        context.record(new_adventure(game.character(who), rolled, game.rulings))


def roll_for_session(context: Context, number: int) -> None:
    """Roll for everyone from a session's opening card. It heals them all, so it works only once."""
    require_gm(context, "roll Stamina Points afresh")
    current = sessions.latest(context)
    if current.number != number or not current.under_way:
        raise Refusal("That session is over. `/stamina` rolls afresh at any time.")
    if current.stamina_rolled:
        raise Refusal("Stamina has been rolled for this session. `/stamina` rolls it again.")
    roll(context, None, None)
    context.ledger.write(SESSION, replace(current, stamina_rolled=True))
