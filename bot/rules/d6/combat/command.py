"""The command roll behind combined fire: the bonus that it gives, and Character Points on it."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.values import replace
from bot.rules.d6.codes import PIPS_A_DIE, Code
from bot.rules.d6.combat import rejudging
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.dice import throw_plain
from bot.rules.d6.events import BonusRaised, FireCombined
from bot.rules.d6.play import AttackOffer, D6Feature, D6Play
from bot.rules.d6.points import POINT, has_point, spend_point
from bot.rules.d6.sheet import POINTS_ON_A_SKILL
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer


def bonus(led: int, missed_by: int) -> Code:
    """Give a pip for each character, at three to a die, less a die for each point by which the command roll missed."""
    pips = max(led - PIPS_A_DIE * max(missed_by, 0), 0)
    return Code(*divmod(pips, PIPS_A_DIE))


def _on_attack(play: D6Play, attack: D6Attack) -> Iterator[AttackOffer]:
    """Offer the leader a point on a command roll that fell short, once the shot has missed."""
    if attack.state != "missed" or attack.hit or attack.redirected or (led := attack.led) is None:
        return
    leader, shooter = play.combatants.get(led.leader_id), play.combatants.get(attack.attacker_id)
    if leader is None or shooter is None or not play.living(attack.target.id) or not has_point(leader):
        return
    if led.command + attack.command_raised < led.difficulty and attack.command_points < POINTS_ON_A_SKILL:
        offer = Offer("command", POINT, "command", partial(_raise_command, attack, led), speaks_for_itself=True)
        # The shooter's player may not spend another's points.
        yield offer if leader.owner == shooter.owner else replace(offer, by="gm")


def _raise_command(attack: D6Attack, led: FireCombined, play: D6Play, _: Chosen) -> D6Attack:
    """Add a point to the command roll, and roll whatever bonus that wins back onto the shot."""
    before = led.command + attack.command_raised
    spent, command = spend_point(play[led.leader_id], "command", before, led.difficulty, play.rulings)
    play.record(spent)
    won = bonus(led.helpers, led.difficulty - command).in_pips - bonus(led.helpers, led.difficulty - before).in_pips
    added = Code(*divmod(won, PIPS_A_DIE))
    total = attack.total + throw_plain(added, play.rulings.dice).total
    raised = replace(
        attack, total=total, command_raised=command - led.command, command_points=attack.command_points + 1
    )
    shot = Outcome(play[attack.attacker_id], (BonusRaised(added, total, attack.difficulty),))
    return rejudging.after_improving(play, attack, raised, shot)


COMMAND = D6Feature(on_attack=_on_attack)
