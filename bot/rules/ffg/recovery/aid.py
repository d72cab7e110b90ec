"""Stimpacks, repair patches, Medicine and catching one's breath."""

from bot.rules.common.events import Treated
from bot.rules.common.options import AidOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted, find
from bot.rules.common.values import replace
from bot.rules.ffg import checks, ground, lapsing, maneuvers
from bot.rules.ffg.checks import Rolled
from bot.rules.ffg.dice import Pool, Source
from bot.rules.ffg.elements import Heals
from bot.rules.ffg.events import TalentActed
from bot.rules.ffg.injuries import DAYS_A_WEEK
from bot.rules.ffg.notation import DIFFICULTIES, difficulty_of
from bot.rules.ffg.play import FfgPlay, FfgRoll
from bot.rules.ffg.recovery.healing import heal_injury, heal_with, injury_named, with_injury
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying, using
from bot.rules.fight import supplies
from bot.rules.fight.belongings import PATCH, STIMPACK
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.purse import Purse

DOSE_WOUNDS = {"stimpack": (5, 4, 3, 2, 1), "patch": (3, 3, 3, 3, 3)}  # What each of a day's doses heals.
ON_ONESELF = {"Medicine": 2, "Mechanics": 1}  # Difficulty dice added.

_GM_CAN = "A GM can always use `/heal`."


def dose(play: FfgPlay, options: AidOptions, patient: FfgCharacter, giver: FfgCharacter | None) -> None:
    """Use a stimpack, which heals less each time in a day, or a droid's repair patch. Either is a maneuver."""
    droid, taken = patient.sheet.droid, patient.care.doses
    if droid and options.aid != "patch":
        raise Refusal(f"{patient.name} is a droid, so use `/recover patch`.")
    if not droid and options.aid == "patch":
        raise Refusal(f"{patient.name} is not a droid, so use `/recover stimpack`.")
    _must_be_wounded(patient)
    amounts = DOSE_WOUNDS[options.aid]
    if taken >= len(amounts):
        raise Refusal(
            f"{patient.name} has had {taken} today, so another would heal 0. "
            f"They work again once a day has passed with `/recover rest`. {_GM_CAN}"
        )
    if giver is not None:
        ground.require_within(play, giver, patient)
    if giver is not None and giver.id == play.encounter.current:
        play.record(maneuvers.count(play, giver.id))
        patient, giver = play[patient.id], play[giver.id]
    dosed = replace(patient, care=replace(patient.care, doses=taken + 1))
    talents = []
    if giver is not None and options.aid == "stimpack":
        talents = giver.elements_on("giving a stimpack", Heals)
    healed = Outcome(dosed, (Treated(options.aid, nth=taken + 1),)).then(heal_with, talents, wounds=amounts[taken])
    supply = PATCH if droid else STIMPACK
    if giver is not None and giver.id == patient.id:
        healed = healed.then(lapsing.lose_by, "maneuvering").then(supplies.use, supply)
    play.show(healed)
    if giver is not None and giver.id != patient.id:
        play.show(lapsing.lose_by(giver, "maneuvering").then(supplies.use, supply))


def medicine(play: FfgPlay, options: AidOptions, patient: FfgCharacter, healer: FfgCharacter | None) -> FfgRoll | None:
    """Heal a wound for each success and a strain for each advantage, once for each patient an encounter."""
    if patient.care.treated:
        raise Refusal(
            f"{patient.name} has been treated this encounter. Try again after `/encounter end` or a rest. {_GM_CAN}"
        )
    _must_be_wounded(patient)
    purples = medicine_difficulty(patient.wounds, patient.wound_pool)
    rolled = _treat(play, options, patient, healer, purples)
    patient = play[patient.id]  # They may have rolled it, or lent it a boost.
    symbols, purse = rolled.symbols, checks.purse_of(rolled.symbols)
    outcome = Outcome(
        replace(patient, care=replace(patient.care, treated=True)), (Treated("medicine", symbols.passed),)
    )
    if symbols.passed:
        talents = healer.elements_on("treatment", Heals, _skill_for(patient)) if healer else []
        outcome = outcome.then(heal_with, talents, wounds=symbols.net_successes, strain=purse.advantage)
        purse -= Purse(advantage=_advantage_used(patient, purse, sum(talent.strain for talent in talents)))
    play.show(outcome)
    return replace(rolled.kept, purse=purse) if healer else None


def _advantage_used(patient: FfgCharacter, purse: Purse, healed_free: int) -> int:
    """Count the advantage that went on strain. With an NPC all does, or the rest would give its strain away."""
    if patient.is_npc:
        return purse.advantage
    return min(purse.advantage, max(patient.strain - healed_free, 0))


def medicine_difficulty(wounds: int, threshold: int) -> int:
    """Return how hard wounds are to treat: worse once past half the threshold, and again past all of it."""
    if wounds > threshold:
        return DIFFICULTIES["Hard"]
    if 2 * wounds > threshold:
        return DIFFICULTIES["Average"]
    return DIFFICULTIES["Easy"]


def treat_injury(
    play: FfgPlay, options: AidOptions, patient: FfgCharacter, healer: FfgCharacter | None
) -> FfgRoll | None:
    """Try to heal one Critical Injury at its severity, once a week."""
    injury = injury_named(options.injury, patient)
    if injury.days_to_retry:
        raise Refusal(
            f"{injury.name} was treated this week. It can be tried again in "
            f"{counted(injury.days_to_retry, 'day')}, which pass with `/recover rest`. {_GM_CAN}"
        )
    place = patient.injuries.index(injury)
    rolled = _treat(play, options, patient, healer, injury.row.severity)
    patient = play[patient.id]
    injury = patient.injuries[place]
    if rolled.symbols.passed:
        outcome = Outcome(patient, (Treated("injury"),)).then(heal_injury, injury)
    else:
        waiting = with_injury(patient, injury, replace(injury, days_to_retry=DAYS_A_WEEK))
        outcome = Outcome(waiting, (Treated("injury", worked=False),))
    play.show(outcome)
    return rolled.kept if healer else None


def catch_breath(play: FfgPlay, options: AidOptions, who: FfgCharacter) -> FfgRoll:
    """After an encounter, recover a strain for each success on Simple Cool or Discipline, whichever is better."""
    if who.care.caught_breath:
        raise Refusal(f"{who.name} has recovered strain already. Try again after the next `/encounter end`. {_GM_CAN}")
    if not who.strain:
        raise Refusal(f"{who.name} has no strain to recover.")
    pools = {skill: checks.training(who, skill, play.rulings).pool for skill in ("Cool", "Discipline")}
    skill = max(pools, key=lambda name: (pools[name].ability + pools[name].proficiency, pools[name].proficiency))
    if options.skill is not None:
        skill = find(options.skill, {name: name for name in pools}, "recovery skill", "Use `Cool` or `Discipline`.")
    who = replace(who, care=replace(who.care, caught_breath=True))
    rolled = checks.roll(play, who, skill, options)
    play.record(rolled.outcome)
    outcome = Outcome(rolled.outcome.who, (Treated("strain", rolled.symbols.passed),))
    outcome = outcome.then(
        heal_with, who.elements_on("catching breath", Heals), strain=max(rolled.symbols.net_successes, 0)
    )
    play.show(outcome)
    return rolled.kept


def _skill_for(patient: FfgCharacter) -> str:
    return "Mechanics" if patient.sheet.droid else "Medicine"


def _must_be_wounded(patient: FfgCharacter) -> None:
    if not patient.wounds:
        raise Refusal(f"{patient.name} has no wounds to heal.")


def _treat(
    play: FfgPlay, options: AidOptions, patient: FfgCharacter, healer: FfgCharacter | None, purples: int
) -> Rolled:
    """Roll and record Medicine, or Mechanics for a droid. A healer with no sheet has nothing to spend symbols on."""
    skill = _skill_for(patient)
    task = [difficulty_of(purples)]
    if healer is None and options.use is not None:
        raise Refusal("`use` names the healer's talents, so name the `healer` too.")
    if healer is None:
        thrown = checks.throw(skill, [*checks.typed(options, "Healer"), *task], options.rolled, play.rulings)
        rolled = Rolled(Outcome(patient, checks.as_read(thrown)), thrown)
        play.record(rolled.outcome)
        return rolled
    play.take_action(healer.id)
    ground.require_within(play, healer, patient)
    if healer.id == patient.id:
        task.append(Source("Treating oneself", Pool(difficulty=ON_ONESELF[skill])))
    named = using.named(healer, options.use, using.a_treatment(skill))
    ready = using.take_up(healer, named, options, play)
    rolled = checks.roll(play, ready.who, skill, options, task)
    for wanted in named:
        if wanted.effect.chosen == "to reroll" and not rolled.symbols.passed and options.rolled is None:
            again = checks.roll_pool(play, ready.who, skill, options, rolled.thrown.sources)
            paid = again.outcome.then(paying.pay, wanted, play)
            rolled = replace(again, outcome=paid.noting(TalentActed(wanted.effect.name, "rerolled a failure")))
    play.record(rolled.after(ready).outcome.then(checks.pay_for_action, play.rulings))
    return rolled
