"""The powers that change their user for a while, or for good, without being kept up."""

from collections.abc import Iterator

from bot.rules.common.values import replace
from bot.rules.d6.events import ForcePointSpent
from bot.rules.d6.force import powers
from bot.rules.d6.force.powers import ENHANCED
from bot.rules.d6.force.state import Attempt
from bot.rules.d6.play import applying
from bot.rules.d6.points import has_point
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Condition, Outcome
from bot.rules.fight.offers import POWERS_MENU, Offer, TurnOffer

MAIMED = "Maimed"
# The condition that a power leaves, and its rounds, of which the one in hand is the first.
_LEAVES = {
    powers.CONCENTRATION: (powers.CONCENTRATING, 1),
    powers.REMAIN_CONSCIOUS: (powers.STILL_CONSCIOUS, 2),
    powers.COMBAT_SENSE: (powers.COMBAT_SENSE, 10),
}
_ENHANCEMENTS = ((26, 3, 1), (14, 2, 2), (0, 1, 3))  # The least margin, with its dice and its rounds.


def take_effect(who: D6Character, attempt: Attempt, track: Track) -> D6Outcome:
    """Give what an attempt has earned, or take it back if Take lower has since made it fail."""
    if attempt.power in _LEAVES:
        name, rounds = _LEAVES[attempt.power]
        if attempt.has_worked:
            return conditions.impose(who, Condition(name, rounds))
        return conditions.lose(who, name) if who.has(name) else Outcome(who)
    if attempt.power == powers.REDUCE_INJURY and attempt.has_worked and who.sheet.force_points:
        return _reduce_injury(who, track)
    return Outcome(who)


def _reduce_injury(who: D6Character, track: Track) -> D6Outcome:
    """Spend a Force Point to be back in the fight. That closes the attempt, since it cannot be taken back."""
    sheet = replace(who.sheet, force_points=who.sheet.force_points - 1)
    saved = replace(who, sheet=sheet, dead=False, rounds_dying=0, round=replace(who.round, attempt=None))
    outcome = Outcome(saved, (ForcePointSpent(sheet.force_points),)).then(track.only_wounded)
    return outcome.then(conditions.gain, MAIMED) if who.dead else outcome


def enhancements(who: D6Character, attempt: Attempt) -> Iterator[TurnOffer]:
    """Offer each attribute, once enhance attribute has worked. The round that rolled it is not one of its own."""
    if attempt.power != powers.ENHANCE_ATTRIBUTE or not attempt.has_worked:
        return
    dice, rounds = next((dice, rounds) for least, dice, rounds in _ENHANCEMENTS if attempt.margin("control") >= least)
    for name, (attribute, added) in ENHANCED.items():
        if added == dice:
            take = applying(_enhance, who, Condition(name, rounds + attempt.in_encounter))
            yield Offer(f"enhance.{attribute}", name, "", take)


def _enhance(who: D6Character, enhanced: Condition) -> D6Outcome:
    """Enhance one attribute, in place of any other."""
    earlier = [held.name for held in who.conditions if held.name in ENHANCED]
    settled = replace(who, round=replace(who.round, attempt=None))
    return conditions.lose(settled, *earlier).then(conditions.impose, enhanced)


def extensions(who: D6Character) -> Iterator[TurnOffer]:
    """Offer another round of an enhanced attribute, for a Character Point."""
    for held in who.conditions:
        if held.name in ENHANCED and held.rounds and has_point(who):
            sheet = replace(who.sheet, character_points=who.sheet.character_points - 1)
            paid = replace(who, sheet=sheet, round=replace(who.round, character_points=True))
            take = applying(conditions.impose, paid, replace(held, rounds=held.rounds + 1))
            yield Offer("enhance.longer", f"{held.name}, a round more", "Character Point", take, menu=POWERS_MENU)
