"""The talents on a turn card: maneuvers, and those that can be used at any time."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.rules.common.values import replace
from bot.rules.ffg import ground, maneuvers
from bot.rules.ffg.elements import Heals, IgnoresInjuries
from bot.rules.ffg.events import Maneuvered
from bot.rules.ffg.play import FfgFeature, FfgPlay, allies_of
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.talents.rows import ChosenTalent, Once
from bot.rules.ffg.vitals import state
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import DO, Chosen, TurnOffer

MOST_OFFERS = 8  # The menu has other things to hold.


def _would_help(who: FfgCharacter, effect: ChosenTalent, rulings: Rulings) -> bool:
    """Tell whether a talent would change anything. A menu is public, so it never depends on hidden strain."""
    if any(held.name == effect.name for held in who.in_play):
        return False
    if effect.elements(Heals):
        return bool(who.strain) or rulings.hides(who)
    if effect.elements(IgnoresInjuries):
        return bool(who.active_injuries)
    return True


def offers(play: FfgPlay, who: FfgCharacter) -> list[TurnOffer]:
    """List the talents for a character's turn card. If they are many, each is listed at its highest price alone."""
    if state(who, play.rulings):
        return []
    found = list(_open(play, who))
    if len(found) > MOST_OFFERS:
        return list({offer.name: offer for offer in found}.values())
    return found


def _open(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    talents = paying.choices(who, "as a maneuver", "at any time")
    useful = [each for each in talents if _would_help(who, each.effect, play.rulings)]
    useful = [each for each in useful if not each.effect.acts_on("their turn")]  # Those are in `feats`.
    for offer, wanted in paying.offers(play, who, useful, partial(_take, who)):
        listed = replace(offer, menu=DO, when="before the action" if wanted.effect.is_an_aim else "any time")
        if wanted.effect.acts_on("attack on their ward"):
            engaged = tuple(id_ for id_ in allies_of(play, who) if ground.is_within(play, who, play[id_]))
            listed = replace(listed, choices=engaged, question="whom?", harms=False)
            if not listed.choices:
                continue
        if wanted.effect.chosen != "as a maneuver":
            yield listed
        elif maneuvers.strain_for(who) and not wanted.strain:  # "Once a round" is no price beside strain.
            yield from maneuvers.priced(who, replace(listed, price=""))
        else:
            yield from maneuvers.priced(who, listed)


def _take(who: FfgCharacter, wanted: Choice, play: FfgPlay, chosen: Chosen) -> None:
    ward, whom = (chosen[0], play[chosen[0]].name) if chosen else (0, "")
    outcome = Outcome(who, (Maneuvered(wanted.effect.name, whom),))
    if wanted.effect.chosen == "as a maneuver":
        outcome = outcome.then(maneuvers.pay, play.rulings, aims=wanted.effect.is_an_aim)
    play.record(outcome.then(paying.pay, wanted, play).then(paying.bring_into_play, wanted, ward))


def _renewing(*spans: Once) -> Callable[[FfgCharacter, Rulings], FfgOutcome]:
    """Make the rule that gives back what can be used once in these spans, and forgets the last turn's attack."""
    return lambda who, _: paying.renew(replace(who, turn_had_attack=False) if who.turn_had_attack else who, *spans)


FEATURE = FfgFeature(
    on_turn=offers,
    at={
        "turn begins": _renewing("round"),
        "encounter begins": _renewing("round", "encounter"),
        "encounter ends": _renewing("round", "encounter"),
    },
)
