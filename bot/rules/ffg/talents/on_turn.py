"""The talents on a turn card: maneuvers, and those that can be used at any time."""

from collections.abc import Iterator

from bot.rules.common.values import replace
from bot.rules.ffg import maneuvers
from bot.rules.ffg.elements import Heals, IgnoresInjuries
from bot.rules.ffg.events import Maneuvered
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.talents.rows import ChosenTalent
from bot.rules.ffg.vitals import state
from bot.rules.fight.attack import Offer
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.situation import Situation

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


def _open(who: FfgCharacter, situation: Situation[FfgCharacter], rulings: Rulings) -> Iterator[tuple[Offer, Choice]]:
    talents = paying.choices(who, "as a maneuver", "at any time")
    useful = [each for each in talents if _would_help(who, each.effect, rulings)]
    for offer, wanted in paying.offers(who, useful, situation, rulings):
        price = offer.price
        if wanted.effect.chosen == "as a maneuver" and (for_the_maneuver := maneuvers.price(who)):
            price = f"{price} + {for_the_maneuver}" if price and wanted.strain else for_the_maneuver
        listed = replace(offer, price=price, menu=maneuvers.MENU)
        if not wanted.effect.acts_on("attack on their ward"):
            yield listed, wanted
        elif allies := tuple(other.id for other in situation.present if other.side == who.side and other.id != who.id):
            yield replace(listed, choices=allies, question="whom?", harms=False), wanted


def offers(who: FfgCharacter, situation: Situation[FfgCharacter], rulings: Rulings) -> list[Offer]:
    """List the talents for a character's turn card. If they are many, each is listed at its highest price alone."""
    if state(who, rulings):
        return []
    found = [offer for offer, _ in _open(who, situation, rulings)]
    if len(found) > MOST_OFFERS:
        return list({offer.name: offer for offer in found}.values())
    return found


def take(
    who: FfgCharacter, key: str, chosen: tuple[int, ...], situation: Situation[FfgCharacter], rulings: Rulings
) -> FfgOutcome:
    """Use the talent with this key."""
    wanted = next(wanted for offer, wanted in _open(who, situation, rulings) if offer.key == key)
    ward, whom = 0, ""
    if chosen:
        ward, whom = chosen[0], situation.combatants[chosen[0]].name
    outcome = Outcome(who, (Maneuvered(wanted.effect.name, whom),))
    if wanted.effect.chosen == "as a maneuver":
        outcome = outcome.then(maneuvers.pay, rulings, aims=wanted.effect.is_an_aim)
    return outcome.then(paying.pay, wanted, situation, rulings).then(paying.bring_into_play, wanted, ward)
