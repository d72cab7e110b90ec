"""`/force` in the D6 game, and the Force's buttons on the card of an attack."""

from bot.engine.commands import attacks, rolls
from bot.engine.context import Context
from bot.engine.finding import controlled, find
from bot.engine.permissions import require_control, require_game
from bot.engine.reports import AttackPanel, RollPanel
from bot.rules.common.options import CheckOptions, ForceOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find as find_word
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.force import after_attempt, calling, redirecting, using
from bot.rules.d6.force.powers import CALLS_ON_THE_DARK_SIDE, CONTROL_PAIN, POWERS, Power
from bot.rules.d6.game import D6
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import FORCE_SKILLS
from bot.rules.fight import rolling
from bot.rules.fight.combatant import alive
from bot.rules.fight.kept_roll import Checked, KeptRoll


def use(context: Context, game: D6, character: str | None, target: str | None, options: ForceOptions) -> RollPanel:
    """Use a power or, with none named, roll a Force skill."""
    game.accepted.require(options)
    who = game.character(alive(controlled(context, character)))
    other = None if target is None else find(context, target)
    if options.power is None and options.skill is not None:
        skill = find_word(options.skill, {name: name for name in FORCE_SKILLS}, "Force skill", "Or name a `power`.")
        label = None if other is None else f"On {other.name}"
        check = CheckOptions(skill=skill, difficulty=options.difficulty, rolled=options.rolled, label=label)
        return rolls.check(context, character, check, "everyone")
    power = using.power_meant(who, options)
    if other is None or other.id == who.id:
        return _use(context, game, who, power, options)
    if power.acts:
        raise Refusal(f"{power.name} is for its user alone, who is named as `character`. Leave `target` out.")
    return _use(context, game, who, power, options, other.name)


def _use(
    context: Context, game: D6, who: D6Character, power: Power, options: ForceOptions, target: str = ""
) -> RollPanel:
    in_encounter = context.fight.encounter.round > 0
    outcome = using.use(who, power, options, game.track, in_encounter=in_encounter, target=target)
    tally = None if power.unlearned else after_attempt.tally_of(outcome.who)
    if power.name in CALLS_ON_THE_DARK_SIDE:
        tally = calling.tally_of(outcome.who)
    context.fight, id_ = rolling.keep(context.fight, KeptRoll(who.id, None, "everyone"), Checked(outcome, tally))
    return rolls.panel(context, id_)


def control_pain(context: Context, character: int) -> RollPanel:
    """Control the pain of a hit, from its card. The fallen have no turn on which to do so."""
    game = require_game(context, D6, CONTROL_PAIN)
    if character not in context.characters:
        raise Refusal("That character has been removed.")
    who = game.character(context.characters[character])
    require_control(context, who)
    context.command = CONTROL_PAIN
    return _use(context, game, alive(who), POWERS[CONTROL_PAIN], ForceOptions())


async def redirect(context: Context, id_: int, target: int) -> AttackPanel:
    """Send a parried bolt at someone, and land it if nobody else has a say."""
    game = require_game(context, D6, "Redirecting a bolt")
    bolt = await attacks.recall(context, id_)
    assert isinstance(bolt, D6Attack), "a D6 table has no other attacks"
    victims = redirecting.targets(context.fight, game, bolt)
    if not victims:
        raise Refusal("That bolt can no longer be redirected.")
    require_control(context, context.characters[bolt.target.id])
    victim = next((who for who in victims if who.id == target), None)
    if victim is None:
        raise Refusal("They are out of the fight now. Send the bolt at someone else.")
    context.command = "Redirect"
    context.fight, made = redirecting.redirect(context.fight, game, bolt, victim)
    return await attacks.see_through(context, made)
