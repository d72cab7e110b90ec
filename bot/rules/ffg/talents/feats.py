"""The talents that are deeds of their own on a turn card: shaking off a daze, frightening, leading, acting again."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import checks, fear, ground, lapsing, maneuvers
from bot.rules.ffg.elements import Coordinates, Frightens, RegainsAction, ShakesOff, Stimulates
from bot.rules.ffg.events import Maneuvered
from bot.rules.ffg.harm import inflict_strain
from bot.rules.ffg.notation import parse_difficulty
from bot.rules.ffg.play import FfgFeature, FfgPlay, allies_of, rolls_this_turn
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import RANGES
from bot.rules.fight import conditions, crews, rolling
from bot.rules.fight.combatant import Outcome, may_offer_aid, people_among
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer

FACED = "Has faced Fearsome"
FORMIDABLE = 5


def _offers(play: FfgPlay, who: FfgCharacter) -> list[TurnOffer]:
    if not who.sheet.acting or state(who, play.rulings):
        return []
    kinds = (_shaking_off, _frightening, _coordinating, _stimulating, _acting_again)
    return [replace(offer, menu=offer.menu or DO) for kind in kinds for offer in kind(play, who)]


def _shaking_off(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    """Offer the one action that the Staggered can take. No check ends what an injury imposes."""
    held = [each.name for each in who.conditions]
    dazes = [name for name in (conditions.STAGGERED, conditions.DISORIENTED) if name in held]
    if dazes and who.id not in play.fight.turn.acted and not who.turn.gave_up_action:
        for talent in who.elements(ShakesOff):
            yield paying.offer_of(who, talent.name, "action", partial(_shake_off, who, talent, dazes[0]), play.rulings)


def _shake_off(who: FfgCharacter, talent: ShakesOff, daze: str, play: FfgPlay, _: Chosen) -> None:
    play.take_action(who.id)
    play.lead_in += (Maneuvered(talent.name),)
    task = parse_difficulty(str(max(FORMIDABLE - talent.easier, 1)))
    rolled = checks.roll(play, who, "Discipline", CheckOptions(), [task])
    outcome = rolled.outcome.then(lapsing.lose_by, "acting")
    play.record(outcome.then(conditions.lose, daze) if rolled.symbols.passed else outcome)
    rolling.keep(play, rolled.kept)


def _frightening(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    for talent in who.elements(Frightens):
        if foes := [foe.id for foe in ground.foes_engaged_with(play, who) if not foe.has(FACED)]:
            yield paying.offer_of(who, talent.name, "", partial(_frighten, who, talent, foes), play.rulings)


def _frighten(who: FfgCharacter, talent: Frightens, foes: list[int], play: FfgPlay, _: Chosen) -> None:
    play.note(who.id, Maneuvered(talent.name))
    options = CheckOptions(skill="Discipline", difficulty=str(min(talent.difficulty, FORMIDABLE)), out_of_turn=True)
    for id_ in foes:
        fear.check(play, lapsing.take_up(play[id_], FACED).who, options)


def _coordinating(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    for talent in who.elements(Coordinates):
        _, most = checks.ratings(who, "Leadership", play.rulings)
        reach = RANGES[min(talent.bands, len(RANGES)) - 1]
        near = [play[id_] for id_ in allies_of(play, who) if ground.is_within(play, who, play[id_], reach)]
        if most and (allies := tuple(ally.id for ally in near if not ally.has(talent.condition))):
            offer = paying.offer_of(who, talent.name, "", partial(_coordinate, who, talent, most), play.rulings)
            yield from maneuvers.priced(
                who, replace(offer, choices=allies, question="whom?", picks="many", harms=False)
            )


def _coordinate(who: FfgCharacter, talent: Coordinates, most: int, play: FfgPlay, chosen: Chosen) -> None:
    allies = list(dict.fromkeys(chosen))
    if len(allies) > most:
        raise Refusal(f"{talent.name} reaches one for each rank in Leadership: {counted(most, 'character')} at most.")
    told = Maneuvered(talent.name, ", ".join(play[id_].name for id_ in allies))
    play.record(Outcome(who, (told,)).then(maneuvers.pay, play.rulings))
    play.record(*(lapsing.take_up(play[id_], talent.condition) for id_ in allies))


def _stimulating(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    """Offer each characteristic, in a menu of their own. A stim does nothing for a droid."""
    for talent in who.elements(Stimulates):
        near = [
            each
            for each in people_among(play.present)
            if may_offer_aid(who, each) and not each.sheet.droid and ground.is_within(play, who, each)
        ]
        menu = paying.public_name(who, talent.name, play.rulings)
        for name in CHARACTERISTICS:
            condition = f"Stimmed {name}"
            if patients := tuple(each.id for each in near if not each.has(condition)):
                take = partial(_stimulate, who, talent, condition)
                offer = Offer(f"raise.{name}", f"{name} +1", "action", take, menu=menu, when="as the action")
                yield replace(offer, choices=patients, question="whom?")


def _stimulate(who: FfgCharacter, talent: Stimulates, condition: str, play: FfgPlay, chosen: Chosen) -> None:
    play.take_action(who.id)
    play.lead_in += (Maneuvered(talent.name, play[chosen[0]].name),)
    rolled = checks.roll(play, who, "Medicine", CheckOptions(), [parse_difficulty("Average")])
    play.record(rolled.outcome.then(checks.pay_for_action, play.rulings))
    if rolled.symbols.passed:
        stimmed = conditions.gain(play[chosen[0]], condition)
        play.show(stimmed.then(inflict_strain, talent.strain, play.rulings, talent.name))
    rolling.keep(play, rolled.kept)


def _was_spent(play: FfgPlay, who: FfgCharacter, talent: RegainsAction) -> bool:
    """Tell whether a character has taken this turn's action in the way that a talent asks."""
    if who.id not in play.fight.turn.acted or who.turn.gave_up_action or maneuvers.takes_the_action(who):
        return False
    if talent.spent == "using the Force":
        return any(roll.force for roll in rolls_this_turn(play, who))
    craft = crews.craft_of(who, play.combatants)
    if craft is None or not crews.flies(who, craft, play.combatants):
        return False
    return systems.frame_of(craft).starship == (talent.spent == "flying a starship")


def _acting_again(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    """Offer to count the action that was taken as a maneuver, which leaves the action still to take."""
    talents = paying.choices(who, "as a maneuver")
    fitting = [each for each in talents if any(_was_spent(play, who, it) for it in each.effect.elements(RegainsAction))]
    for offer, _ in paying.offers(play, who, fitting, partial(_act_again, who)):
        yield from maneuvers.priced(who, offer)


def _act_again(who: FfgCharacter, wanted: Choice, play: FfgPlay, _: Chosen) -> None:
    told = Outcome(who, (Maneuvered(wanted.effect.name),))
    play.record(told.then(maneuvers.pay, play.rulings).then(paying.pay, wanted, play))
    turn = play.fight.turn
    play.fight = play.fight.with_turn(replace(turn, acted=tuple(id_ for id_ in turn.acted if id_ != who.id)))


FEATURE = FfgFeature(on_turn=_offers)
