"""What follows from a character's numbers: down or up, and how many minions stand."""

from bot.rules.ffg import gear, owed
from bot.rules.ffg.injuries import Injury
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import vitals as craft_vitals
from bot.rules.fight import conditions
from bot.rules.fight.vitals import Ailment, Gauge, Health, Status, Vitals, health_of

STRAIN_KEPT_IN_HAND = 3  # So that the next roll's threat does not fell someone who has just parried.


def wounded_out(who: FfgCharacter, rulings: Rulings) -> bool:
    """Tell whether wounds alone have put a character down."""
    return who.wounds >= rulings.limit(who.wound_pool)


def state(who: FfgCharacter, rulings: Rulings) -> str:
    """Give the word for someone who is out of the fight."""
    if who.dead:
        return who.body.dead
    if who.wounds and who.wounds >= rulings.limit(who.wound_pool):
        return who.body.wounded_out
    if who.strain and (threshold := who.strain_threshold) is not None and who.strain >= rulings.limit(threshold):
        return who.body.strained_out
    return ""


def standing(who: FfgCharacter, rulings: Rulings) -> int:
    """Count the members of a group who are still up. One falls for each minion's threshold in wounds."""
    if state(who, rulings):
        return 0
    wounds = who.wounds
    if rulings.must_exceed:
        wounds = max(wounds - 1, 0)
    return who.sheet.count - wounds // who.wound_threshold


def wiped_out(who: FfgCharacter, rulings: Rulings) -> bool:
    """Tell whether a minion group has nobody left for a critical to drop."""
    return who.kind == "minion" and not standing(who, rulings)


def vitals(who: FfgCharacter, rulings: Rulings) -> Vitals:
    """Sum up how a character stands."""
    gauges, word = _gauges(who), state(who, rulings)
    summed_up = Vitals(
        health=_health(who, word, gauges),
        state=word,
        gauges=tuple(gauges),
        standing=(standing(who, rulings), who.sheet.count) if who.kind == "minion" else None,
        statuses=_statuses(who),
        injuries=tuple(_ailment(injury, lives=not who.dead) for injury in who.injuries),
    )
    return craft_vitals.added_to(summed_up, who) if who.is_craft else summed_up


def health(who: FfgCharacter, rulings: Rulings) -> Health:
    """Give only the word for how they are doing, which anyone can see."""
    return _health(who, state(who, rulings), _gauges(who))


def _gauges(who: FfgCharacter) -> list[Gauge]:
    gauges = [Gauge(who.body.wound_track.capitalize(), who.wounds, who.wound_pool)]
    if who.strain_threshold is not None:
        gauges.append(Gauge(who.body.strain_track.capitalize(), who.strain, who.strain_threshold))
    return gauges


def _health(who: FfgCharacter, word: str, gauges: list[Gauge]) -> Health:
    """Judge by the fuller track. Someone dying is as badly off as can be, and nobody with an injury is unhurt."""
    worst = max(gauges, key=lambda gauge: gauge.value / gauge.maximum)
    harm = worst.value
    hits = who.craft.hits if who.craft else ()
    if any(injury.row.is_deadly for injury in who.active_injuries) or any(hit.row.countdown for hit in hits):
        harm = worst.maximum
    elif who.unhealed or hits:
        harm = max(harm, 1)
    return health_of(word, harm, worst.maximum)


def _statuses(who: FfgCharacter) -> tuple[Status, ...]:
    """List conditions, with those that an injury imposes, and then owed dice and worn weapons."""
    if who.dead:
        return ()
    held = [condition.name for condition in who.conditions]
    inflicted = dict.fromkeys(
        name for injury in who.active_injuries if (name := injury.row.condition) and name not in held
    )
    talents = [Status(held.name) for held in who.in_play]
    worn = [status for status, _ in gear.states(who)]
    return (
        *conditions.statuses(who),
        *map(Status, inflicted),
        *owed.statuses(who),
        *talents,
        *worn,
        *map(Status, who.force.statuses),
    )


def _ailment(injury: Injury, *, lives: bool) -> Ailment:
    severity = 0 if injury.healed else injury.row.severity
    if not (injury.active and lives):
        return Ailment(injury.name, severity, "")
    if injury.rounds_left == 1:
        return Ailment(injury.name, severity, "Dies when this round ends, unless this is healed first.")
    return Ailment(injury.name, severity, injury.row.text)


def can_spare(who: FfgCharacter, strain: int, rulings: Rulings) -> bool:
    """Tell whether someone whom no player speaks for is willing to pay strain, which for a rival is wounds."""
    if who.strain_threshold is None:
        left = rulings.limit(who.wound_pool) - who.wounds
    else:
        left = rulings.limit(who.strain_threshold) - who.strain
    return can_choose_strain(who) and left - strain > STRAIN_KEPT_IN_HAND


def can_choose_strain(who: FfgCharacter) -> bool:
    """Tell whether a character may suffer strain by choice, as minions, stock crews and the Winded may not."""
    if who.kind == "minion" or not who.body.feels:
        return False
    return not who.is_denied("voluntary strain")
