"""Flying into a berserker rage on the turn card, and calming down."""

from collections.abc import Iterator

from bot.rules.common.options import CheckOptions
from bot.rules.d6 import actions, bonuses, checks, turns
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import throw
from bot.rules.d6.events import CodeRolled, Modifier
from bot.rules.d6.play import D6Feature, D6Play, applying
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.skills import BANDS
from bot.rules.d6.species import RAGE
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import DO, Offer, TurnOffer
from bot.rules.fight.secrecy import is_hidden


def _offers(play: D6Play, who: D6Character) -> Iterator[TurnOffer]:
    """Offer the one or the other. The card is public, so a hidden NPC's rage is begun as a condition."""
    if not bonuses.has(who, RAGE) or turns.cannot_act(play, who):
        return
    if who.has(RAGE):
        calm = applying(_calm_down, who, play.rulings)
        yield Offer("calm", "Calm down", "an action", calm, menu=DO, when="as the action")
    elif not is_hidden(who, play.rulings.settings):
        yield Offer("rage", RAGE, "", applying(conditions.gain, who, RAGE), menu=DO)


def _calm_down(who: D6Character, track: Track) -> D6Outcome:
    """Roll Moderate Perception, at a die less in place of the rage's own penalty, and with one die at least."""
    calm = conditions.lose(who, RAGE)
    reasons = (*checks.modifiers(calm.who, "Perception", CheckOptions(), track), Modifier(RAGE, Code(-1)))
    code = checks.combined(reasons)
    thrown = throw(Code(max(code.dice, 1), code.pips), track)
    rolled = CodeRolled("Perception", reasons, thrown, (("difficulty", BANDS["Moderate"]),))
    after = calm if thrown.total >= BANDS["Moderate"] else Outcome(who)
    return Outcome(actions.take_another(after.who), (rolled, *after.events))


RAGING = D6Feature(on_turn=_offers)
