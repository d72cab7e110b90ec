"""A turn's maneuvers: which make sense now, what each does, and what the next one costs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import gear, ground, lapsing, owed
from bot.rules.ffg.effects import AIMING, AIMING_TWICE, CALLED_SHOT, CALLED_SHOT_TWICE, GUARDED
from bot.rules.ffg.elements import AddsDice, GrantsManeuver, Incidental, LimitsManeuvers, SavesManeuver
from bot.rules.ffg.events import Maneuvered, TalentActed
from bot.rules.ffg.harm import suffer_strain
from bot.rules.ffg.play import FfgFeature, FfgPlay, allies_of
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import NEW_TURN, FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.vitals import can_choose_strain, state
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight import acting, crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import IN_COVER, PRONE
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer, When
from bot.rules.fight.turn import RuleBroken

STRAIN = 2
MOST_MANEUVERS = 2
ONE_TOO_MANY = "a maneuver too many"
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
    in_a_seat: bool = False  # So can a passenger.
    kind: Incidental | None = None  # If a talent can make it an incidental.


def _aim(who: FfgCharacter, once: str, twice: str) -> FfgOutcome:
    """Take aim, better if it is the second in a row. An aim of the other kind is given up."""
    condition = twice if who.has(once) else once
    return lapsing.put_down(who, *AIMS).then(lapsing.take_up, condition)


def lies_at_hand(play: FfgPlay, who: FfgCharacter, weapon: Weapon) -> bool:
    """Tell whether someone is on the step where they dropped a weapon."""
    fell_at = gear.wear_of(who, weapon).fell_at
    if who.place is None or who.aboard:
        return True
    return who.place.at == (ground.start_of(play, who).at if fell_at is None else fell_at)


def _sensible(play: FfgPlay, who: FfgCharacter) -> Iterator[Maneuver]:
    """List the maneuvers that would change something. The commonest are buttons."""
    if not who.has(AIMING_TWICE):
        yield Maneuver("aim", "Aim", lambda who: _aim(who, AIMING, AIMING_TWICE), menu="", aims=True)
    if not who.has(IN_COVER):
        yield Maneuver("cover", "Cover", lambda who: lapsing.take_up(who, IN_COVER), menu="")
    for nth, lying in enumerate(who.sheet.weapons, 1):
        if lying.name in who.on_the_ground and lies_at_hand(play, who, lying):
            yield Maneuver(
                f"pick-up.{nth}", f"Pick up {lying.name}", partial(gear.pick_up, weapon=lying), in_a_seat=True
            )
    if who.has(PRONE):
        yield Maneuver("stand", "Stand", lambda who: lapsing.put_down(who, PRONE), at_a_station=True, kind="stand")
    yield Maneuver("guard", "Guarded stance", lambda who: lapsing.take_up(who, GUARDED))
    if not who.has(CALLED_SHOT_TWICE):
        yield Maneuver("call", "Called shot", lambda who: _aim(who, CALLED_SHOT, CALLED_SHOT_TWICE), aims=True)
    if not who.has(PRONE):
        yield Maneuver("drop", "Drop prone", lambda who: lapsing.take_up(who, PRONE))
    if weapon := who.weapon_in_hand:
        yield from _with_weapon(who, weapon)
    others = [
        (nth, weapon)
        for nth, weapon in enumerate(who.sheet.weapons, 1)
        if weapon.name not in (who.in_hand, *who.on_the_ground)
    ]
    usable = [(nth, weapon) for nth, weapon in others if gear.wear_of(who, weapon).damage < gear.DESTROYED]
    for nth, weapon in usable[:MOST_DRAWS]:
        yield _drawing(nth, weapon, hidden=play.rulings.hides(who))


def _with_weapon(who: FfgCharacter, weapon: Weapon) -> Iterator[Maneuver]:
    wear = gear.wear_of(who, weapon)
    if wear.shots and not wear.empty:
        yield Maneuver("reload", f"Reload {weapon.name}", lambda who: gear.reload(who, weapon), in_a_seat=True)
    if gear.maneuvers_to_prepare(who, weapon):
        yield Maneuver("prepare", f"Prepare {weapon.name}", lambda who: gear.prepare(who, weapon), in_a_seat=True)


def _drawing(nth: int, weapon: Weapon, *, hidden: bool) -> Maneuver:
    """Offer a weapon. The menu is public, so one on a hidden sheet goes by its place there until it is drawn."""
    told = f"Draw {weapon.name}"
    name = f"Draw weapon {nth}" if hidden else told
    return Maneuver(
        f"draw.{nth}",
        name,
        lambda who: Outcome(replace(who, in_hand=weapon.name, off_hand="")),
        told=told,
        kind="draw",
        in_a_seat=True,
    )


def saving(who: FfgCharacter, kind: Incidental | None) -> Choice | None:
    """Find a talent that makes a kind of maneuver an incidental, and has not been used this round."""
    for talent in paying.choices(who, "in place of a maneuver") if kind else ():
        if talent.effect.name not in who.used and talent.effect.elements(SavesManeuver)[0].maneuver == kind:
            return talent
    return None


def save(who: FfgCharacter, talent: Choice, play: FfgPlay) -> FfgOutcome:
    """Use such a talent, where a maneuver would be paid for."""
    return Outcome(who, (TalentActed(talent.effect.name),)).then(paying.pay, talent, play)


def _most(who: FfgCharacter) -> int:
    usual, imposed = MOST_MANEUVERS + len(who.elements(GrantsManeuver)), who.elements(LimitsManeuvers)
    return min(usual, *(limit.most for limit in imposed)) if imposed else usual


def _free(who: FfgCharacter) -> int:
    """Count the free maneuvers that are left."""
    return max((not who.is_denied("free maneuver")) + len(who.elements(GrantsManeuver)) - who.turn.maneuvers, 0)


def _is_over_the_limit(who: FfgCharacter) -> bool:
    return who.turn.maneuvers >= _most(who)


def _is_paid_for(who: FfgCharacter) -> bool:
    return bool(who.turn.paid_for or _free(who))


def takes_the_action(who: FfgCharacter) -> bool:
    """Tell whether the next maneuver takes the place of the action, for someone who cannot pay for it in strain."""
    return not (_is_paid_for(who) or _is_over_the_limit(who) or can_choose_strain(who))


def strain_for(who: FfgCharacter) -> int:
    """Return the strain that the next maneuver costs."""
    return 0 if _is_paid_for(who) or _is_over_the_limit(who) or not can_choose_strain(who) else STRAIN


def can_keep_the_action(who: FfgCharacter) -> bool:
    """Tell whether a character can take another maneuver, and still act."""
    return not (_is_over_the_limit(who) or takes_the_action(who))


def left(who: FfgCharacter) -> str:
    """Say how many maneuvers a character has in hand, or else what one more would cost."""
    if free := max(min(_free(who) + who.turn.paid_for, _most(who) - who.turn.maneuvers), 0):
        return counted(free, "maneuver")
    return "1 paid maneuver" if strain_for(who) else ""


def priced(who: FfgCharacter, offer: TurnOffer) -> list[TurnOffer]:
    """Add the next maneuver's price to an offer that is one. Past the turn's limit there is no such offer."""
    if _is_over_the_limit(who):
        return []
    if _is_paid_for(who):
        return [offer]
    price = f"{STRAIN} strain" if strain_for(who) else ""
    if takes_the_action(who):
        price, offer = "takes the action", replace(offer, when="as the action")
    return [replace(offer, price=" + ".join(filter(None, [offer.price, price])))]


class Bill(NamedTuple):
    """What some maneuvers in a row would cost."""

    maneuvers: int
    strain: int
    takes_the_action: bool

    def on(self, offer: TurnOffer, *, counts: bool) -> TurnOffer:
        """Put this before an offer's own price. It `counts` the maneuvers where they could be more than one."""
        parts = [
            counted(self.maneuvers, "maneuver") if counts else "",
            f"{self.strain} strain" if self.strain else "",
            "takes the action" if self.takes_the_action else "",
            offer.price,
        ]
        when: When = "as the action" if self.takes_the_action else offer.when
        return replace(offer, price=", ".join(filter(None, parts)), when=when)


def bill(who: FfgCharacter, maneuvers: int) -> Bill | None:
    """Add up the price of some maneuvers, unless the turn has no room for them."""
    if who.turn.maneuvers + maneuvers > _most(who):
        return None
    strain, takes_it = 0, False
    for _ in range(maneuvers):
        if takes_it and takes_the_action(who):
            return None
        strain, takes_it = strain + strain_for(who), takes_it or takes_the_action(who)
        who = _with_one_more(who)
    return Bill(maneuvers, strain, takes_it)


def _with_one_more(who: FfgCharacter) -> FfgCharacter:
    turn = replace(who.turn, maneuvers=min(who.turn.maneuvers + 1, limits.NUMBER))
    if turn.paid_for and not _free(who):
        turn = replace(turn, paid_for=turn.paid_for - 1)
    if takes_the_action(who):
        turn = replace(turn, gave_up_action=True)
    return replace(who, turn=turn)


def pay(who: FfgCharacter, rulings: Rulings, *, aims: bool = False) -> FfgOutcome:
    """Count a maneuver, and pay for it. A typed one that is past the limit is still taken, and names the rule.

    Unless it `aims`, it spoils an aim.
    """
    outcome = Outcome(_with_one_more(who))
    if not aims:
        outcome = outcome.then(lapsing.lose_by, "maneuvering")
    if _is_over_the_limit(who):
        outcome = outcome.noting(RuleBroken(ONE_TOO_MANY))
    return outcome.then(suffer_strain, strain_for(who), rulings, "Maneuver")


def count(play: FfgPlay, id_: int) -> FfgOutcome:
    """Do the same for a maneuver that can be typed, and so has no offer to spend the action that it may take."""
    if takes_the_action(play[id_]):
        play.take_action(id_)
    return pay(play[id_], play.rulings)


def could_use_another(play: FfgPlay, who: FfgCharacter) -> bool:
    """Tell whether it is a character's turn, with room for a maneuver that nothing has paid for yet."""
    in_hand = who.turn.paid_for + _free(who)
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
    is_seated = crews.craft_of(who, play.combatants) and not acting.foes_aboard(play.fight, who)
    for each in _sensible(play, who):
        if not is_seated or _suits_a_seat(play, who, each):
            when: When = "before the action" if each.aims else "any time"
            offer = Offer(each.key, each.name, "", partial(_take, who, each), menu=each.menu, when=when)
            if talent := saving(who, each.kind):
                yield replace(offer, price=paying.public_name(who, talent.effect.name, play.rulings))
            else:
                yield from priced(who, offer)
    if allies := tuple(id_ for id_ in allies_of(play, who) if ground.is_within(play, who, play[id_])):
        assist = partial(_assist, who)
        yield from priced(
            who, Offer("assist", "Assist", "", assist, menu=DO, choices=allies, question="whom?", harms=False)
        )
    if could_use_another(play, who) and not who.turn.gave_up_action:
        give_up = partial(_give_up_action, who)
        yield Offer("no-action", "Give up the action", "for a maneuver", give_up, menu=DO, when="as the action")


def _suits_a_seat(play: FfgPlay, who: FfgCharacter, maneuver: Maneuver) -> bool:
    """Tell whether a maneuver makes sense aboard a craft in which nobody is fighting."""
    if maneuver.aims:
        return bool(acting.targets(play.fight, who))
    return maneuver.at_a_station or (maneuver.in_a_seat and crews.station_of(who) == "passenger")


def _take(who: FfgCharacter, maneuver: Maneuver, play: FfgPlay, _: Chosen) -> None:
    told = Outcome(who, (Maneuvered(maneuver.told or maneuver.name),))
    talent = saving(who, maneuver.kind)
    paid = told.then(save, talent, play) if talent else told.then(pay, play.rulings, aims=maneuver.aims)
    play.record(paid.then(maneuver.change))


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
