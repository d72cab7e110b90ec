"""An attack before its dice."""

from bot.rules.common.events import Reminded
from bot.rules.common.options import AttackOptions
from bot.rules.d6.combat.odds import blind_odds
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.fight.game import Preview


def of(play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character) -> Preview:
    """Stand in (PLACEHOLDER)."""
    odds = blind_odds(play, options, attacker, target)
    return Preview(odds.weapon, "short", (Reminded("Chance", f"{round(100 * odds.hit)}% to hit"),))
