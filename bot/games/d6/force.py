"""`/force` in the D6 game."""

from bot.engine.commands import rolls
from bot.engine.context import Context
from bot.engine.finding import controlled, find
from bot.engine.reports import RollPanel
from bot.rules.common.options import CheckOptions, ForceOptions
from bot.rules.common.typed import find as find_word
from bot.rules.d6.force import after_attempt, using
from bot.rules.d6.force.powers import REDUCE_INJURY
from bot.rules.d6.game import D6
from bot.rules.d6.skills import FORCE_SKILLS
from bot.rules.fight.combatant import alive


def use(context: Context, game: D6, character: str | None, target: str | None, options: ForceOptions) -> RollPanel:
    """Use a power or, with none named, roll a Force skill."""
    game.accepted.require(options)
    who = game.character(controlled(context, character))
    if options.power is None or using.power_meant(who, options).name != REDUCE_INJURY:  # That one undoes a death.
        alive(who)
    other = None if target is None else find(context, target)
    if options.power is None and options.skill is not None:
        skill = find_word(options.skill, {name: name for name in FORCE_SKILLS}, "Force skill", "Or name a `power`.")
        label = None if other is None else f"On {other.name}"
        check = CheckOptions(skill=skill, difficulty=options.difficulty, rolled=options.rolled, label=label)
        return rolls.check(context, character, check, "everyone")
    power = using.power_meant(who, options)
    on_another = game.character(other) if other and other.id != who.id else None
    play = game.play(context.fight)
    id_ = after_attempt.use_and_keep(play, who, power, options, on_another)
    context.fight = play.fight
    return rolls.panel(context, id_)
