"""Fire, acid, heat, cold and the lack of air, each of which acts as its victim's turn begins."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common import limits
from bot.rules.common.events import Reminded
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import number
from bot.rules.common.values import replace
from bot.rules.ffg import checks, lapsing
from bot.rules.ffg.effects import BURNING
from bot.rules.ffg.events import Maneuvered
from bot.rules.ffg.harm import inflict_strain, suffer_critical, suffer_wounds
from bot.rules.ffg.injuries import Critical
from bot.rules.ffg.notation import parse_difficulty
from bot.rules.ffg.play import FfgFeature, FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vitals import standing, state, wiped_out, wounded_out
from bot.rules.fight import conditions, hazards
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.exposure import AIRLESS, Exposure, Lasting
from bot.rules.fight.hazards import Examples, HazardActed, HazardOptions
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer

SUFFOCATION_STRAIN = 3
VACUUM_WOUNDS = 3
STRAINING = ("suffocation", "heat", "cold")  # The others wound.
EXAMPLES: dict[Lasting, Examples] = {
    "fire": {"campfire": "2", "flame projector": "4", "welding torch": "8", "lava": "10"},
    "acid": {"fumes": "1", "industrial acid": "4"},
    "suffocation": {"strain a turn": str(SUFFOCATION_STRAIN)},
    "vacuum": {"wounds a turn": str(VACUUM_WOUNDS)},
    "heat": {"harsh": "1", "extreme": "2"},
    "cold": {"harsh": "1", "extreme": "2"},
}
PUT_OUT = "Put out fire"
_FIRES = ("Fire", BURNING)


def expose(who: FfgCharacter, kind: Lasting, options: HazardOptions, rulings: Rulings) -> FfgOutcome:
    """Begin a hazard. A breath lasts as many rounds as Brawn."""
    examples = EXAMPLES[kind]
    if options.amount is None and kind not in AIRLESS:
        raise Refusal(f"Give the `amount` of {kind} each turn, such as {' or '.join(hazards.suggestions(examples))}.")
    amount = number(hazards.amount_in(options.amount or next(iter(examples)), examples), "`amount`", 1)
    if kind in AIRLESS and who.sheet.droid:
        raise Refusal(f"{who.name} is a droid, and needs no air.")
    brawn, _ = checks.ratings(who, "Brawn", rulings)
    harm = "strain" if kind in STRAINING else "wounds"
    return hazards.expose(who, Exposure(kind, amount), harm, full_breath=brawn, breath=options.breath)


def bodies(who: FfgCharacter, rulings: Rulings) -> int:
    """Count those whom a hazard harms: one, or every minion who is standing."""
    if who.kind == "minion":
        return standing(who, rulings)
    return 1


def _begin_turn(who: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """Suffer each hazard."""
    outcome = Outcome(who)
    for exposure in hazards.exposures(who):
        if not outcome.who.dead and not wiped_out(outcome.who, rulings):
            outcome = outcome.noting(HazardActed(exposure.kind)).then(_suffer, exposure, rulings)
    return outcome


def _suffer(who: FfgCharacter, exposure: Exposure, rulings: Rulings) -> FfgOutcome:
    match exposure.kind:
        case "fire" | "acid":
            return _wound(who, exposure, rulings)
        case "heat" | "cold":
            return inflict_strain(who, exposure.amount * bodies(who, rulings), rulings, exposure.name)
        case "suffocation":
            return _go_without_air(who, exposure, exposure.amount, rulings)
        case "vacuum":
            outcome = _wound(who, exposure, rulings)
            if wounded_out(who, rulings):  # They were down already as this turn began.
                outcome = outcome.then(injure, Critical("hazard"), rulings)
            return outcome.then(_go_without_air, exposure, SUFFOCATION_STRAIN, rulings)


def _wound(who: FfgCharacter, exposure: Exposure, rulings: Rulings) -> FfgOutcome:
    outcome = suffer_wounds(who, exposure.amount * bodies(who, rulings), rulings, exposure.name)
    return outcome.then(lapsing.lose_by, "damage")


def _go_without_air(who: FfgCharacter, exposure: Exposure, strain: int, rulings: Rulings) -> FfgOutcome:
    """Use up breath, then suffer strain, and once that has put them down a Critical Injury as well."""
    outcome = hazards.use_air(who, exposure)
    if exposure.breath:
        return outcome
    outcome = outcome.then(inflict_strain, strain * bodies(who, rulings), rulings, "No air")
    if _strained_out(who, rulings):
        return outcome.then(injure, Critical("hazard"), rulings)
    return outcome


def _strained_out(who: FfgCharacter, rulings: Rulings) -> bool:
    if who.sheet.strain_threshold is None:  # Their strain is wounds.
        return wounded_out(who, rulings)
    return who.strain >= rulings.limit(who.sheet.strain_threshold)


def injure(who: FfgCharacter, critical: Critical, rulings: Rulings) -> FfgOutcome:
    """Suffer a hazard's critical. One that could do nothing, or has no room, is dropped so that play can go on."""
    if wiped_out(who, rulings) or len(who.injuries) >= limits.INJURIES:
        return Outcome(who)
    return suffer_critical(who, critical, rulings)


def _offers(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    """Offer someone who is on fire, and still up, the check that puts it out."""
    if any(map(who.has, _FIRES)) and not state(who, play.rulings):
        yield Offer("put-out", PUT_OUT, "action", partial(_put_out, who), menu=DO, when="as the action")


def _put_out(who: FfgCharacter, play: FfgPlay, _: Chosen) -> None:
    """Roll on the ground: an action, and an Average Coordination check."""
    rolled = checks.roll(play, who, "Coordination", CheckOptions(), [parse_difficulty("Average")])
    outcome = replace(rolled.outcome, events=(Maneuvered(PUT_OUT), *rolled.outcome.events))
    outcome = outcome.then(checks.pay_for_action, play.rulings)
    if rolled.symbols.passed:
        play.record(outcome.then(conditions.lose, *filter(who.has, _FIRES)))
    else:
        play.record(outcome.noting(Reminded("Fire", "Still burning.")))


FEATURE = FfgFeature(on_turn=_offers, at={"turn begins": _begin_turn})
