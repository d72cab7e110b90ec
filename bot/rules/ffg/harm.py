"""Suffering wounds, strain and Critical Injuries, each of which can bring on the others.

A craft's harm comes here too, and is passed to `vehicles.harm`. A flight's is a minion group's.
"""

from collections.abc import Callable

from bot.rules.common import limits
from bot.rules.common.dice import Dice
from bot.rules.common.events import Dropped, EffectEnded
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import gear
from bot.rules.ffg.elements import (
    AddsToCriticalsSuffered,
    Bleeds,
    Disarms,
    IgnoresCriticals,
    Kills,
    KnocksProne,
    LowersCharacteristic,
    ResistsStrain,
    Strains,
    TurnsDestiny,
)
from bot.rules.ffg.events import (
    CriticalIgnored,
    CriticalRolled,
    Harmed,
    MinionCritical,
    MinionsFell,
    TalentActed,
)
from bot.rules.ffg.force.lasting import release_if_down
from bot.rules.ffg.injuries import RANDOM_CHARACTERISTIC, STEP, Critical, Injury, InjuryRow, row_for
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import harm as craft_harm
from bot.rules.ffg.vitals import standing, wiped_out, wounded_out
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.destiny import COLOUR_OF, DestinyLost

BLEEDING_WOUNDS_A_CRITICAL = 5


def called_for(modifier: int, rolled: int | None, *, by_hand: bool) -> Critical:
    """Describe the critical of `/crit`, whose `rolled` is the bare d100."""
    if rolled is not None:
        limits.bounded(rolled, "`rolled`, the bare d100,", 1, 100)
    return Critical("rolled", (("modifier", modifier),), roll=rolled, by_hand=by_hand)


def suffer_called_critical(who: FfgCharacter, critical: Critical, rulings: Rulings) -> FfgOutcome:
    """Suffer the critical of `/crit`, which is refused where it could do nothing."""
    if wiped_out(who, rulings):
        raise Refusal(f"A critical drops one minion, and {who.name} has none left standing.")
    return suffer_critical(who, critical, rulings)


def suffer_wounds(
    who: FfgCharacter, amount: int, rulings: Rulings, cause: str = "", hit: Critical | None = None
) -> FfgOutcome:
    """Add wounds, up to twice the threshold. `hit` is what the blow brings to a critical, if there was a blow."""
    if who.dead or amount <= 0:
        return Outcome(who)
    hurt = replace(who, wounds=max(who.wounds, min(who.wounds + amount, 2 * who.wound_pool)))
    outcome = Outcome(hurt, (Harmed(who.body.wound_track, amount, cause),)).then(release_if_down, rulings)
    if who.kind == "minion" and (fell := standing(who, rulings) - standing(hurt, rulings)):
        outcome = outcome.noting(MinionsFell(fell, standing(hurt, rulings)))
    if who.is_craft:
        return outcome.then(craft_harm.after_hull_trauma, rulings, hit, was_whole=not wounded_out(who, rulings))
    if who.kind == "minion":
        return outcome
    owed = []
    if rulings.auto_crit and wounded_out(hurt, rulings) and (hit or not wounded_out(who, rulings)):
        owed.append(replace(hit or Critical(), cause="threshold"))
    if who.elements(Bleeds):
        owed += [Critical("bleeding")] * (_bleeding_steps(hurt) - _bleeding_steps(who))
    for critical in owed:
        if len(outcome.who.injuries) < limits.INJURIES:
            outcome = outcome.then(suffer_critical, critical, rulings)
    return outcome


def _bleeding_steps(who: FfgCharacter) -> int:
    return max(who.wounds - who.wound_pool, 0) // BLEEDING_WOUNDS_A_CRITICAL


def suffer_strain(
    who: FfgCharacter, amount: int, rulings: Rulings, cause: str = "", hit: Critical | None = None
) -> FfgOutcome:
    """Add strain, or wounds to an NPC with no strain threshold."""
    if who.dead or amount <= 0:
        return Outcome(who)
    if who.strain_threshold is None:
        outcome = suffer_wounds(who, amount, rulings, cause, hit)
        return Outcome(outcome.who, (Harmed(who.body.wound_track, amount, cause, was_strain=True), *outcome.events[1:]))
    strained = replace(who, strain=min(who.strain + amount, limits.NUMBER))
    return Outcome(strained, (Harmed(who.body.strain_track, amount, cause),)).then(release_if_down, rulings)


def resisted_strain(who: FfgCharacter, amount: int) -> int:
    """Return how much a character suffers of strain that they did not choose. No talent stops the last point."""
    if not who.body.feels:
        return amount
    return max(amount - sum(each.amount for each in who.elements(ResistsStrain)), min(amount, 1))


def inflict_strain(
    who: FfgCharacter, amount: int, rulings: Rulings, cause: str = "", hit: Critical | None = None
) -> FfgOutcome:
    """Suffer strain against one's will. Strain that is a price goes straight to `suffer_strain`."""
    suffered = resisted_strain(who, amount)
    outcome = suffer_strain(who, suffered, rulings, cause, hit)
    if suffered < amount:
        names = [each.name for each in who.elements(ResistsStrain)]
        return outcome.noting(*(TalentActed(name, f"−{amount - suffered} strain") for name in names))
    return outcome


def roll_critical(critical: Critical, dice: Dice) -> tuple[InjuryRow, CriticalRolled]:
    """Roll on the table. A critical that comes of bleeding is rolled again if it would be more bleeding."""
    modifiers = tuple((name, amount) for name, amount in critical.modifiers if amount)
    while True:
        roll = critical.roll or dice(100)
        total = max(roll + sum(amount for _, amount in modifiers), critical.at_least)
        row = row_for(total)
        if not (row.elements(Bleeds) and critical.cause == "bleeding"):
            return row, CriticalRolled(
                critical.cause, roll, modifiers, total, row.name, row.severity, row.text, row.decide, critical.by_hand
            )


def suffer_critical(who: FfgCharacter, critical: Critical, rulings: Rulings) -> FfgOutcome:
    """Suffer a critical, which is one thing to a character, another to a minion group, and a third to a craft."""
    if who.dead:
        return Outcome(who)
    if who.kind == "minion":
        return _drop_one_minion(who, rulings)
    if who.is_craft:
        return craft_harm.suffer_critical_hit(who, critical, rulings)
    return _suffer_injury(who, critical, rulings)


def _suffer_injury(who: FfgCharacter, critical: Critical, rulings: Rulings) -> FfgOutcome:
    """Roll a Critical Injury, record it and apply what it does at once."""
    talents = who.elements(AddsToCriticalsSuffered)
    own = (("unhealed", STEP * len(who.unhealed)), *((each.name, each.amount) for each in talents))
    row, rolled = roll_critical(replace(critical, modifiers=own + critical.modifiers), rulings.dice)
    for talent in who.elements(IgnoresCriticals):
        if rolled.total <= talent.up_to:
            return Outcome(who, (CriticalIgnored(talent.name),))
    if row.elements(Kills):
        return Outcome(replace(who, dead=True), (rolled,))
    injury = Injury(row.key, active=row.lasts != "now", rounds_left=row.rounds_to_live)
    if row.elements(LowersCharacteristic):
        injury = replace(injury, characteristic=RANDOM_CHARACTERISTIC[rulings.dice(10) - 1])
    rolled.name = injury.name
    injured = replace(who, injuries=(*who.injuries, injury))
    limits.at_most(injured.injuries, limits.INJURIES, "Critical Injuries on a character")
    outcome = Outcome(injured, (rolled,))
    if row.elements(KnocksProne):
        outcome = outcome.then(conditions.gain, conditions.PRONE)
    if row.elements(Disarms):
        outcome = outcome.noting(Dropped(who.in_hand)).then(gear.let_go)
    if row.elements(TurnsDestiny):
        outcome = outcome.noting(DestinyLost(COLOUR_OF[who.side]))
    return outcome.then(inflict_strain, sum(each.amount for each in row.elements(Strains)), rulings, row.name)


def _drop_one_minion(group: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """Add one minion's threshold in wounds, and 1 more if none fell."""
    wounds, up = group.wound_threshold, standing(group, rulings)
    if up and standing(replace(group, wounds=group.wounds + wounds), rulings) == up:
        wounds += 1
    return Outcome(group, (MinionCritical(),)).then(suffer_wounds, wounds, rulings)


def end_effects(who: FfgCharacter, ending: Callable[[Injury], bool]) -> FfgOutcome:
    """End the effect of some injuries. They stay, and count, until they are healed."""
    if not who.injuries:
        return Outcome(who)
    ended = [injury for injury in who.active_injuries if ending(injury)]
    injuries = []
    for injury in who.injuries:
        if injury not in ended:
            injuries.append(injury)
        elif not injury.healed:
            injuries.append(replace(injury, active=False))
    return Outcome(replace(who, injuries=tuple(injuries)), tuple(EffectEnded(injury.name) for injury in ended))
