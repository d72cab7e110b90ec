"""What a D6 character does to save themself: a dodge or parry against hits that wait, and a point on their grip."""

from bot.engine.commands import rolls
from bot.engine.context import Context
from bot.engine.finding import controlled
from bot.engine.permissions import require_control, require_game
from bot.engine.reports import RollPanel
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.d6 import grip
from bot.rules.d6.combat import parry
from bot.rules.d6.game import D6
from bot.rules.d6.vehicles import dodging, systems
from bot.rules.fight import crews, rolling
from bot.rules.fight.combatant import alive


async def defend(context: Context, name: str | None, options: CheckOptions, *, full: bool) -> RollPanel:
    """Dodge or parry for the round."""
    instead = "Defense, Parry and Reflect are applied from the sheet: see `/character set`."
    game = require_game(context, D6, "`/defend`", instead)
    who = game.character(*context.bring_on(alive(controlled(context, name, or_craft=True))))
    play = game.play(context.fight)
    craft = crews.craft_of(who, play.combatants)
    if craft is not None and options.skill is None and (craft is who or crews.flies(who, craft, play.combatants)):
        require_control(context, crews.pilot_of(craft, play.combatants) or craft, "Its dodge is theirs to roll.")
        roll = dodging.dodge(play, craft, options, full=full)
    elif craft is who:
        raise Refusal(f"{who.name} is a craft, and dodges with its pilot's skill. Leave `skill` out.")
    elif craft is not None and options.skill is None and systems.sheet_of(craft).cover == "full":
        cause = f"Only its pilot can dodge for {craft.name}. Against someone who is aboard too, name a `skill`."
        raise Refusal(cause, [Suggestion("skill", "dodge")])
    else:
        roll = parry.defend(play, who, options, full=full)
    id_ = rolling.keep(play, roll)
    context.fight = play.fight
    await rolls.hold_defense(context, id_)
    return rolls.recorded(context, id_)


def save_grip(context: Context, character: int) -> None:
    """Spend a Character Point on a grip roll that was failed after a wound or a blast."""
    game = require_game(context, D6, "A Character Point")
    if character not in context.characters:
        raise Refusal("That character has been removed.")
    who = game.character(context.characters[character])
    require_control(context, who)
    failed = who.round.failed_grip
    if failed is None or not grip.can_save(who, failed):
        raise Refusal(f"{who.name} has no failed grip that a Character Point can still save.")
    spent, still_failed = grip.save(who, failed, game.rulings)
    context.command = "Character Point"
    context.record(spent.then(grip.remember, still_failed), with_vitals=False)
