"""A turn's maneuvers: which make sense now, what each does, and what the next one costs."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.events import Reminded
from bot.rules.common.values import replace
from bot.rules.ffg import gear, lapsing, owed
from bot.rules.ffg.effects import AIMING, AIMING_TWICE, CALLED_SHOT, CALLED_SHOT_TWICE, GUARDED
from bot.rules.ffg.elements import AddsDice, LimitsManeuvers
from bot.rules.ffg.events import Maneuvered, TalentActed
from bot.rules.ffg.harm import suffer_strain
from bot.rules.ffg.play import FfgFeature, FfgPlay, allies_of
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import NEW_TURN, FfgCharacter, FfgOutcome
from bot.rules.ffg.vitals import can_choose_strain, state
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import IN_COVER, PRONE
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer, When

STRAIN = 2
MOST_MANEUVERS = 2
MOST_DRAWS = 8  # The menu has other things to hold.
AIMS = (AIMING, AIMING_TWICE, CALLED_SHOT, CALLED_SHOT_TWICE)

Change = Callable[[FfgCharacter], FfgOutcome]


class Maneuver(Struct, frozen=True):
    """One thing that a character could do now. `told` is what the card says afterwards, if that is not `name`."""

    key: str
    name: str
    change: Change
    menu: str = DO
    told: str = ""
    aims: bool = False  # Any other maneuver spoils an aim.
    at_a_station: bool = False  # Someone who is working a craft can take it.


def _aim(who: FfgCharacter, once: str, twice: str) -> FfgOutcome:
    """Take aim, better if it is the second in a row. An aim of the other kind is given up."""
    condition = twice if who.has(once) else once
    return lapsing.put_down(who, *AIMS).then(lapsing.take_up, condition)


def _sensible(who: FfgCharacter, rulings: Rulings) -> Iterator[Maneuver]:
    """List the maneuvers that would change something. The commonest are buttons."""
    if not who.has(AIMING_TWICE):
        yield Maneuver("aim", "Aim", lambda who: _aim(who, AIMING, AIMING_TWICE), menu="", aims=True, at_a_station=True)
    if not who.has(IN_COVER):
        yield Maneuver("cover", "Cover", lambda who: lapsing.take_up(who, IN_COVER), menu="")
    if who.has(PRONE):
        yield Maneuver("stand", "Stand", lambda who: lapsing.put_down(who, PRONE), menu="", at_a_station=True)
    yield Maneuver("move", "Move", lambda who: lapsing.lose_by(who, "moving"))
    yield Maneuver("guard", "Guarded stance", lambda who: lapsing.take_up(who, GUARDED))
    if not who.has(CALLED_SHOT_TWICE):
        yield Maneuver(
            "call", "Called shot", lambda who: _aim(who, CALLED_SHOT, CALLED_SHOT_TWICE), aims=True, at_a_station=True
        )
    if not who.has(PRONE):
        yield Maneuver("drop", "Drop prone", lambda who: lapsing.take_up(who, PRONE))
    if weapon := who.weapon_in_hand:
        yield from _with_weapon(who, weapon)
    others = [(nth, weapon) for nth, weapon in enumerate(who.sheet.weapons, 1) if weapon.name != who.in_hand]
    usable = [(nth, weapon) for nth, weapon in others if gear.wear_of(who, weapon).damage < gear.DESTROYED]
    for nth, weapon in usable[:MOST_DRAWS]:
        yield _drawing(nth, weapon, hidden=rulings.hides(who))


def _with_weapon(who: FfgCharacter, weapon: Weapon) -> Iterator[Maneuver]:
    wear = gear.wear_of(who, weapon)
    if wear.shots and not wear.empty:
        yield Maneuver("reload", f"Reload {weapon.name}", lambda who: gear.reload(who, weapon))
    if gear.maneuvers_to_prepare(who, weapon):
        yield Maneuver("prepare", f"Prepare {weapon.name}", lambda who: gear.prepare(who, weapon))


def _drawing(nth: int, weapon: Weapon, *, hidden: bool) -> Maneuver:
    """Offer a weapon. The menu is public, so one on a hidden sheet goes by its place there until it is drawn."""
    told = f"Draw {weapon.name}"
    name = f"Draw weapon {nth}" if hidden else told
    return Maneuver(f"draw.{nth}", name, lambda who: Outcome(replace(who, in_hand=weapon.name, off_hand="")), told=told)


def _most(who: FfgCharacter) -> int:
    imposed = who.elements(LimitsManeuvers)
    return min(MOST_MANEUVERS, *(limit.most for limit in imposed)) if imposed else MOST_MANEUVERS


def _has_free_one(who: FfgCharacter) -> bool:
    return not who.turn.maneuvers and not who.is_denied("free maneuver")


def cost(who: FfgCharacter) -> tuple[int, str]:
    """Return the strain that the next maneuver costs, or else why the rules would not allow it."""
    if who.turn.maneuvers >= (most := _most(who)):
        return 0, f"One too many, as this turn allows {most}."
    if _has_free_one(who) or who.turn.paid_for:
        return 0, ""
    if not can_choose_strain(who):
        return 0, "Cannot pay for it in strain, so it takes the action or 2 advantage."
    return STRAIN, ""


def price(who: FfgCharacter) -> str:
    """Say what the next maneuver costs, if anything."""
    strain, objection = cost(who)
    if who.turn.maneuvers >= _most(who):
        return "over the limit"
    if objection:
        return "takes the action"
    if strain:
        return f"{strain} strain"
    return ""


def pay(who: FfgCharacter, rulings: Rulings, *, aims: bool = False) -> FfgOutcome:
    """Count a maneuver, and pay for it. One that breaks a rule is still taken, with a warning.

    Unless it `aims`, it spoils an aim.
    """
    strain, objection = cost(who)
    turn = replace(who.turn, maneuvers=min(who.turn.maneuvers + 1, limits.NUMBER))
    if turn.paid_for and not _has_free_one(who):
        turn = replace(turn, paid_for=turn.paid_for - 1)
    outcome = Outcome(replace(who, turn=turn))
    if not aims:
        outcome = outcome.then(lapsing.lose_by, "maneuvering")
    if objection:
        outcome = outcome.noting(Reminded("Maneuver", objection))
    return outcome.then(suffer_strain, strain, rulings, "Maneuver")


def could_use_another(play: FfgPlay, who: FfgCharacter) -> bool:
    """Tell whether it is a character's turn, with room for a maneuver that nothing has paid for yet."""
    in_hand = who.turn.paid_for
    if _has_free_one(who):
        in_hand += 1
    return play.encounter.current == who.id and who.turn.maneuvers + in_hand < _most(who)


def grant(who: FfgCharacter) -> FfgOutcome:
    """Make one more of this turn's maneuvers cost nothing."""
    return Outcome(replace(who, turn=replace(who.turn, paid_for=who.turn.paid_for + 1)))


def forget_turn(who: FfgCharacter) -> FfgOutcome:
    """Stop counting a turn's maneuvers."""
    return Outcome(who if who.turn is NEW_TURN else replace(who, turn=NEW_TURN))


def offers(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    """List the maneuvers for a character's turn card."""
    if state(who, play.rulings):
        return
    quoted = price(who)
    is_at_a_station = crews.craft_of(who, play.combatants) and crews.station_of(who) != "passenger"
    for each in _sensible(who, play.rulings):
        if each.at_a_station or not is_at_a_station:
            when: When = "before the action" if each.aims else "any time"
            yield Offer(each.key, each.name, quoted, partial(_take, who, each), menu=each.menu, when=when)
    if allies := allies_of(play, who):
        assist = partial(_assist, who)
        yield Offer("assist", "Assist", quoted, assist, menu=DO, choices=allies, question="whom?", harms=False)
    if could_use_another(play, who) and not who.turn.gave_up_action:
        yield Offer("no-action", "Give up the action", "for a maneuver", partial(_give_up_action, who), menu=DO)


def _take(who: FfgCharacter, maneuver: Maneuver, play: FfgPlay, _: Chosen) -> None:
    told = Outcome(who, (Maneuvered(maneuver.told or maneuver.name),))
    play.record(told.then(pay, play.rulings, aims=maneuver.aims).then(maneuver.change))


def _assist(who: FfgCharacter, play: FfgPlay, chosen: Chosen) -> None:
    ally, gifts = play[chosen[0]], who.elements_on("assisting", AddsDice)
    told = Outcome(who, (Maneuvered("Assist", ally.name), *(TalentActed(gift.name) for gift in gifts)))
    play.record(
        told.then(pay, play.rulings), owed.give(ally, "assist", who.name, 1 + sum(gift.boost for gift in gifts))
    )


def _give_up_action(who: FfgCharacter, play: FfgPlay, _: Chosen) -> None:
    idle = replace(who, turn=replace(who.turn, gave_up_action=True))
    play.record(Outcome(idle, (Maneuvered("Give up the action"),)).then(grant))


FEATURE = FfgFeature(
    on_turn=offers, at=dict.fromkeys(("turn begins", "turn ends", "encounter ends"), lambda who, _: forget_turn(who))
)
