"""Inspiring Rhetoric and Scathing Tirade: once the check is rolled, the speaker picks whom it reaches."""

from collections.abc import Iterator

from bot.rules.common.events import Bought
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted
from bot.rules.ffg import checks
from bot.rules.ffg.elements import Addresses, Inflicts
from bot.rules.ffg.events import PoolRolled, TalentActed
from bot.rules.ffg.harm import inflict_strain
from bot.rules.ffg.recovery.healing import heal_strain
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents.rows import ROWS, elements_of
from bot.rules.fight import conditions
from bot.rules.fight.attack import Offer
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import Checked, KeptRoll
from bot.rules.fight.purse import Purse
from bot.rules.fight.situation import Situation

PREFIX = "speech."
_REACH = f"{PREFIX}reach"
_SPEECHES = {name: speech for name in ROWS for speech in elements_of(name, Addresses)}


def _speech_in(roll: KeptRoll) -> tuple[Addresses, PoolRolled] | None:
    """Find the talent for which a roll was made, with its dice."""
    events = [event for beat in roll.story for event in beat.events]
    for event in events:
        if isinstance(event, TalentActed) and event.name in _SPEECHES:
            return _SPEECHES[event.name], next(each for each in events if isinstance(each, PoolRolled))
    return None


def reached(roll: KeptRoll) -> tuple[str, ...]:
    """Name those whom the speaker has picked, if this roll was a speech."""
    events = (event for beat in roll.story for event in beat.events)
    return next((event.targets for event in events if isinstance(event, Bought) and event.name in _SPEECHES), ())


def offers(who: FfgCharacter, roll: KeptRoll, situation: Situation[FfgCharacter]) -> Iterator[Offer]:
    """Offer a listener for each success, and after that more strain on one of them for each advantage."""
    if (found := _speech_in(roll)) is None or who.offstage:
        return
    speech, thrown = found
    to_allies = speech.whom == "allies"
    others = [other for other in situation.present if other.id != who.id and (other.side == who.side) == to_allies]
    if not reached(roll):
        if thrown.symbols.passed and others:
            most = f"up to {thrown.symbols.net_successes}"
            choices = tuple(other.id for other in others)
            yield Offer(_REACH, speech.name, most, choices=choices, question=f"whom, {most}?", picks="many")
        return
    listeners = tuple(other.id for other in others if other.name in reached(roll))
    advantage = (roll.purse or Purse()).advantage
    if listeners and advantage:
        for more in sorted({1, advantage}):
            name = f"{speech.name}, {more} more strain"
            yield Offer(f"{PREFIX}{more}", name, Purse(more).price, choices=listeners, question="whom?")


def take(
    who: FfgCharacter,
    roll: KeptRoll,
    key: str,
    chosen: tuple[int, ...],
    situation: Situation[FfgCharacter],
    rulings: Rulings,
) -> Checked[FfgCharacter]:
    """Take the offer with this key."""
    found = _speech_in(roll)
    assert found is not None, "only a speech has these offers"
    speech, thrown = found
    listeners, purse = [situation.combatants[id_] for id_ in dict.fromkeys(chosen)], roll.purse or Purse()
    if key != _REACH:
        more = int(key.removeprefix(PREFIX))
        moved = _move(listeners[0], speech, more, rulings)
        return Checked(Outcome(who), purse=purse - Purse(more), effects=(moved,))
    if len(listeners) > (most := thrown.symbols.net_successes):
        raise Refusal(f"{speech.name} reaches one for each success, so pick {counted(most, 'character')} at most.")
    outcomes = [_move(listener, speech, 1, rulings) for listener in listeners]
    _, ranks = checks.ratings(who, thrown.skill, rulings)
    for talent in who.elements_on("speech", Inflicts, thrown.skill):
        if ranks:
            outcomes = [outcome.then(conditions.gain, talent.condition, ranks) for outcome in outcomes]
    return Checked(Outcome(who), purse=purse, effects=tuple(outcomes))


def _move(listener: FfgCharacter, speech: Addresses, strain: int, rulings: Rulings) -> FfgOutcome:
    if speech.whom == "allies":
        return heal_strain(listener, strain)
    return inflict_strain(listener, strain, rulings)
