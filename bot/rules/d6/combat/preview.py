"""An attack before its dice: its code against its difficulty, and its chance."""

from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6 import actions, checks
from bot.rules.d6.combat import planning, zones
from bot.rules.d6.combat.odds import chance_to_hit
from bot.rules.d6.combat.planning import Plan
from bot.rules.d6.events import AttackPreviewed
from bot.rules.d6.ground import OUT_OF_REACH
from bot.rules.d6.moving import closing
from bot.rules.d6.odds import in_percent
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.fight import crews
from bot.rules.fight.game import Preview
from bot.rules.fight.secrecy import is_hidden


def of(play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character) -> Preview:
    """Work out the attack as its roll would."""
    is_empty_handed = attacker.weapon_names and not (attacker.in_hand or options.weapon)
    if is_empty_handed and not crews.firing_from(attacker, None, target, play.combatants):
        raise Refusal("Nothing is in hand. Take up a weapon from Do, or pick Unarmed from Adjust.")
    try:
        plan = planning.attack(play, options, attacker, target)
    except checks.NoDiceLeft:
        if is_hidden(attacker, play.rulings.settings):  # The usual words list what is on their sheet.
            raise Refusal("That leaves no dice to roll.") from None
        raise
    to_hit, cover = plan.to_hit, plan.to_hit.cover
    previewed = AttackPreviewed(
        checks.combined(plan.check.reasons),
        plan.check.reasons,
        to_hit.difficulty.parts,
        (*to_hit.difficulty.dice, *([(cover.name.lower(), cover.dice)] if cover else [])),
        actions.this_round(plan.check.ready.who),
        in_percent(chance_to_hit(plan, play.rulings.settings)),
        tuple(who.name for who in zones.caught_by_a_hit(play, plan.harm.weapon, attacker, target)),
    )
    weapon, reach, broken = plan.harm.weapon, to_hit.reach, _broken(plan)
    if reach.falls_short and not broken:
        close_in = closing.offer(play, attacker, target, reach.falls_short)
        return Preview(weapon.name, play.fight.game.ground.between(play, attacker, target), (), OUT_OF_REACH, close_in)
    is_plain = weapon.is_close and options.range is None
    return Preview(weapon.name, "" if is_plain else reach.named, (previewed,), broken)


def _broken(plan: Plan) -> str:
    return next((each.state.lower() for each in (*plan.check.warnings, *plan.objections)), plan.breaks)
