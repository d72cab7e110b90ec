"""The aid on a turn card: a stimpack or a patch, which is a maneuver, and Medicine, which is the action."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.rules.common.options import Aid, AidOptions
from bot.rules.common.values import replace
from bot.rules.ffg import ground, maneuvers
from bot.rules.ffg.play import FfgFeature, FfgPlay
from bot.rules.ffg.recovery import aid
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import state
from bot.rules.fight import crews, rolling
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer, When

Treatment = Callable[[FfgPlay, FfgCharacter, FfgCharacter], None]
"""What a healer does for a patient."""


def offers(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    """List the aid that a character could give now."""
    if state(who, play.rulings):
        return
    near = _within_reach(play, who)
    wounded = [each for each in near if each.wounds]
    doses: dict[Aid, str] = {"stimpack": "Stimpack", "patch": "Repair patch"}
    for kind, name in doses.items():
        suited = [each for each in wounded if each.sheet.droid == (kind == "patch")]
        if patients := [each for each in suited if each.care.doses < len(aid.DOSE_WOUNDS[kind])]:
            yield from maneuvers.priced(who, _offer(name, who, patients, partial(_dose, kind), "any time"))
    if patients := [each for each in wounded if not each.care.treated]:
        yield _offer("Medpac", who, patients, _medicine, "as the action")
    if patients := [each for each in near if _deadliest(each)]:
        yield _offer("Stabilize", who, patients, _stabilize, "as the action")


def _within_reach(play: FfgPlay, who: FfgCharacter) -> list[FfgCharacter]:
    """List a character, and the allies engaged with them or in their craft. No player's tap aids a GM's NPC."""
    allies = [each for each in play.present if crews.may_tend(who, each, play.combatants)]
    return [each for each in allies if ground.is_within(play, who, each)]


def _offer(name: str, who: FfgCharacter, patients: list[FfgCharacter], treat: Treatment, when: When) -> TurnOffer:
    """Ask whom, unless nobody else needs it: then the label names the giver."""

    def take(play: FfgPlay, chosen: Chosen) -> None:
        treat(play, play[who.id], play[chosen[0] if chosen else who.id])

    choices = () if patients == [who] else tuple(each.id for each in patients)
    price = "action" if when == "as the action" else ""
    offer = Offer(name.lower(), name, price, take, menu=DO, choices=choices, question="whom?", harms=False, when=when)
    return offer if choices else replace(offer, name=f"{name} · {who.name}", command=name)


def _dose(kind: Aid, play: FfgPlay, giver: FfgCharacter, patient: FfgCharacter) -> None:
    aid.dose(play, AidOptions(aid=kind), patient, giver)


def _medicine(play: FfgPlay, healer: FfgCharacter, patient: FfgCharacter) -> None:
    if roll := aid.medicine(play, AidOptions(aid="medicine"), patient, healer):
        rolling.keep(play, roll)


def _deadliest(patient: FfgCharacter) -> str | None:
    """Name the worst injury that will kill a patient, of those that can be treated now."""
    deadly = [injury for injury in patient.active_injuries if injury.row.is_deadly and not injury.days_to_retry]
    return max(deadly, key=lambda injury: injury.row.lowest).name if deadly else None


def _stabilize(play: FfgPlay, healer: FfgCharacter, patient: FfgCharacter) -> None:
    if roll := aid.treat_injury(play, AidOptions(aid="injury", injury=_deadliest(patient)), patient, healer):
        rolling.keep(play, roll)


FEATURE = FfgFeature(on_turn=offers)
