"""Calling on the dark side, which anyone may do, and the price of failing."""

from functools import partial

from bot.rules.common import limits
from bot.rules.common.options import CheckOptions
from bot.rules.common.typed import find
from bot.rules.common.values import replace
from bot.rules.d6 import checks
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import SIDES
from bot.rules.d6.events import DarkSideDemanded
from bot.rules.d6.force.powers import CALLS_ON_THE_DARK_SIDE
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character, D6Outcome, DarkPrice
from bot.rules.d6.skills import ATTRIBUTES, FORCE_SKILLS, attribute_of, band_number, is_advanced
from bot.rules.d6.tracks.track import Track
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Chosen, Offer, RollOffer
from bot.rules.fight.tally import Tally

EACH_EARLIER_CALL = 3
MENU = "Give the dark side a die instead"

# For each kind of call, the band for the Force-sensitive and the band for anyone else.
_BANDS = dict(zip(CALLS_ON_THE_DARK_SIDE, (("Easy", "Moderate"), ("Difficult", "Very Difficult")), strict=True))


def skill_to_roll(who: D6Character, typed: str | None, track: Track) -> str:
    """Name what a call is rolled with: control or Perception, and if neither is typed the better."""
    if typed is not None:
        return find(typed, {"control": "control", "Perception": "Perception"}, "skill", "It is control or Perception.")
    skills = ["control", "Perception"] if "control" in who.sheet.codes else ["Perception"]
    return max(skills, key=lambda skill: checks.combined(checks.modifiers(who, skill, CheckOptions(), track)).in_pips)


def difficulty(who: D6Character, call: str, easy: int) -> int:
    """Give what a call must reach, which rises with each one in an adventure."""
    for_the_sensitive, for_others = _BANDS[call]
    band = for_the_sensitive if who.sheet.feels_the_force else for_others
    return band_number(band, easy) + EACH_EARLIER_CALL * who.force.dark_calls


def settle(who: D6Character, track: Track, *, answered: bool) -> D6Outcome:
    """Gain a Force Point for the round, or else pay 1D of Character Points. Whoever has too few gives a die."""
    # Nothing can change the roll afterwards, since a round has either a Force Point or Character Points.
    now = replace(who.round, attempt=None, dark_price=None, dark_point=who.round.dark_point or answered)
    who = replace(who, round=now, force=replace(who.force, dark_calls=min(who.force.dark_calls + 1, limits.NUMBER)))
    if answered:
        return Outcome(who)
    points = track.dice(SIDES)
    if points > who.sheet.character_points:
        codes = _codes_at_stake(who)
        return _give_a_die(who, max(codes, key=lambda name: codes[name].in_pips), points)
    sheet = replace(who.sheet, character_points=who.sheet.character_points - points)
    paid = replace(who, sheet=sheet, round=replace(now, dark_price=DarkPrice(points)))
    return Outcome(paid, (DarkSideDemanded(points),))


def _codes_at_stake(who: D6Character) -> dict[str, Code]:
    names = [*ATTRIBUTES, *(skill for skill in FORCE_SKILLS if skill in who.sheet.codes)]
    return {name: checks.own_code(who, name).code for name in names}


def _a_die_less(code: Code) -> Code:
    return replace(code, dice=max(code.dice - 1, 1))


def _give_a_die(who: D6Character, name: str, points: int) -> D6Outcome:
    """Lose a die from a code, and from an attribute's skills with it. Losing its last die is death."""
    sheet, code, told = who.sheet, _codes_at_stake(who)[name], DarkSideDemanded(points, name)
    if code.dice == 1:
        return Outcome(replace(who, dead=True), (told,))
    before = {name: code} | {
        skill: own
        for skill, own in sheet.codes.items()
        if attribute_of(skill, sheet.based_on) == name and not is_advanced(skill)
    }
    sheet = replace(sheet, codes=sheet.codes | {skill: _a_die_less(own) for skill, own in before.items()})
    return Outcome(replace(who, sheet=sheet, round=replace(who.round, dark_price=DarkPrice(points, before))), (told,))


def tally_of(who: D6Character) -> Tally | None:
    """Mark the card of the call whose price is still open. The count of calls tells it from an earlier one's."""
    if who.round.dark_price is None:
        return None
    return Tally(who.force.dark_calls, None, 0, power=CALLS_ON_THE_DARK_SIDE[0])


def offers(who: D6Character, roll: KeptRoll) -> list[RollOffer]:
    """Offer a PC each other die that they could give, and live. The card is public, so an NPC has no such list."""
    price = who.round.dark_price
    if price is None or who.is_npc:
        return []
    if any(who.sheet.codes.get(name) != _a_die_less(code) for name, code in price.before_the_die.items()):
        return []  # The sheet has been changed since.

    def give(name: str, play: D6Play, _: Chosen) -> KeptRoll:
        play.record(_give_a_die(_repaid(who, price), name, price.points))
        return roll

    return [
        Offer(
            f"dark-price.{name.lower()}",
            name.capitalize(),
            "−1D",
            partial(give, name),
            menu=MENU,
            speaks_for_itself=True,
        )
        for name, code in _codes_at_stake(who).items()
        if code.dice > 1 and name not in price.before_the_die
    ]


def _repaid(who: D6Character, price: DarkPrice) -> D6Character:
    """Get back what was paid: a die, or else Character Points."""
    if price.before_the_die:
        return replace(who, sheet=replace(who.sheet, codes=who.sheet.codes | price.before_the_die))
    points = min(who.sheet.character_points + price.points, limits.NUMBER)
    return replace(who, sheet=replace(who.sheet, character_points=points))
