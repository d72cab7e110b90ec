"""An attack before its dice."""

from bot.rules.common.events import Reminded
from bot.rules.common.options import AttackOptions
from bot.rules.ffg.combat.odds import blind_odds
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.fight.game import Preview


def of(play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> Preview:
    """Stand in (PLACEHOLDER)."""
    odds = blind_odds(play, options, attacker, target)
    return Preview(odds.weapon, "short", (Reminded("Chance", f"{round(100 * odds.hit)}% to hit"),))
