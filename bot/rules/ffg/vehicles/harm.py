"""What a craft suffers: passing its thresholds, Critical Hits, and components that fail."""

from bot.rules.common import limits
from bot.rules.common.events import EffectEnded
from bot.rules.common.typed import find
from bot.rules.common.values import replace
from bot.rules.ffg.elements import (
    AddsToCriticalsSuffered,
    Burns,
    CountsDown,
    Disables,
    DrainsShields,
    HalvesThresholds,
    Kills,
    ShakesCrew,
    Strains,
    StripsArmor,
)
from bot.rules.ffg.events import CriticalRolled, Harmed, InjuryHealed
from bot.rules.ffg.injuries import STEP, Critical
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.events import CrewShaken
from bot.rules.ffg.vehicles.rows import COMPONENTS, GUN, HITS, CraftRow, hit_for
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.ffg.vehicles.zones import NO_SHIELDS, Shields, Zone
from bot.rules.ffg.vitals import state, wounded_out
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed

LARGEST_EXPENDABLE = 3  # A silhouette.
JURY_RIGGED = "jury-rigged"

Part = tuple[str, str]
"""A component's key, with the gun's name if it is one."""


def suffer_system_strain(craft: FfgCharacter, amount: int, cause: str = "") -> FfgOutcome:
    """Add system strain, which has no cap. Past its threshold the craft shuts down, with no critical."""
    if amount <= 0:
        return Outcome(craft)
    strained = replace(craft, strain=min(craft.strain + amount, limits.NUMBER))
    return Outcome(strained, (Harmed("system strain", amount, cause),))


def is_expendable(craft: FfgCharacter) -> bool:
    """Tell whether passing its hull threshold destroys a craft: it is small, and nobody who matters flies it."""
    if craft.kind in ("pc", "nemesis") or systems.state_of(craft).important:
        return False
    return craft.sheet.silhouette <= LARGEST_EXPENDABLE


def after_hull_trauma(craft: FfgCharacter, rulings: Rulings, hit: Critical | None, *, was_whole: bool) -> FfgOutcome:
    """Judge a craft whose hull has just suffered. `hit` is what the blow brings to a critical, if there was a blow."""
    is_past = wounded_out(craft, rulings)
    if is_past and is_expendable(craft):
        return Outcome(replace(craft, dead=True))
    outcome = systems.at_speed(craft, 0) if is_past else Outcome(craft)
    if craft.kind == "minion" or len(systems.state_of(craft).hits) >= limits.INJURIES:
        return outcome
    critical = replace(hit or Critical(), cause="crippled")
    if hit is not None and (rigs := systems.state_of(craft).elements(AddsToCriticalsSuffered)):
        rigged = replace(critical, modifiers=(*critical.modifiers, (rigs[0].name, rigs[0].amount)))
        return outcome.then(suffer_critical_hit, rigged, rulings)
    if is_past and rulings.auto_crit and (hit is not None or was_whole):
        return outcome.then(suffer_critical_hit, critical, rulings)
    return outcome


def roll_total(craft: FfgCharacter, critical: Critical, rulings: Rulings) -> CriticalRolled:
    """Roll the d100, with 10 more for each Critical Hit that has not been repaired, and look it up."""
    unrepaired = ("unrepaired", STEP * len(systems.state_of(craft).hits))
    modifiers = tuple((name, amount) for name, amount in (unrepaired, *critical.modifiers) if amount)
    roll = critical.roll or rulings.dice(100)
    total = max(roll + sum(amount for _, amount in modifiers), critical.at_least)
    row = HITS[_key_for(craft, total)]
    return CriticalRolled(
        critical.cause, roll, modifiers, total, row.name, row.severity, row.text, row.decide, critical.by_hand, True
    )


def _key_for(craft: FfgCharacter, total: int) -> str:
    key = hit_for(total)
    if systems.frame_of(craft).starship:
        return key
    return HITS[key].in_atmosphere or key


def suffer_critical_hit(craft: FfgCharacter, critical: Critical, rulings: Rulings) -> FfgOutcome:
    """Roll a Critical Hit, record it and apply what it does at once."""
    return suffer_rolled_hit(craft, roll_total(craft, critical, rulings), critical, rulings)


def suffer_rolled_hit(craft: FfgCharacter, rolled: CriticalRolled, critical: Critical, rulings: Rulings) -> FfgOutcome:
    """Record a Critical Hit that has been rolled, and apply what it does at once."""
    key = _key_for(craft, rolled.total)
    row = HITS[key]
    if row.elements(Kills):
        return Outcome(replace(craft, dead=True), (rolled,))
    is_unshielded = bool(state(craft, rulings)) or not systems.has_defense(craft)
    hit = _new_hit(craft, key, critical.zone or systems.usual_zone(craft), is_unshielded=is_unshielded)
    hits = (*systems.state_of(craft).hits, hit)
    limits.at_most(hits, limits.INJURIES, "Critical Hits on a craft")
    outcome = Outcome(systems.with_state(craft, hits=hits), (rolled,))
    if row.elements(Disables) and not critical.has_attacker:
        parts = working_parts(craft)
        outcome = outcome.then(fail, hit, parts[rulings.dice(len(parts)) - 1])
    outcome = outcome.then(_shake_crew, row).then(systems.at_speed, systems.speed(craft))
    strain = sum(each.amount + (each.if_unshielded if is_unshielded else 0) for each in row.elements(Strains))
    outcome = outcome.then(suffer_system_strain, strain, row.name)
    if row.elements(HalvesThresholds) and not wounded_out(craft, rulings) and wounded_out(outcome.who, rulings):
        return outcome.then(after_hull_trauma, rulings, None, was_whole=True)
    return outcome


def _shake_crew(craft: FfgCharacter, row: CraftRow) -> FfgOutcome:
    outcome = Outcome(craft)
    for shock in row.elements(ShakesCrew):
        outcome = outcome.noting(CrewShaken(shock.name, shock.strain, shock.condition, only_droids=shock.only_droids))
        if shock.condition and craft.has_stock_crew:
            outcome = outcome.then(conditions.gain, shock.condition, 1)
    return outcome


def _new_hit(craft: FfgCharacter, key: str, struck: Zone, *, is_unshielded: bool) -> CraftEffect:
    row, silhouette = HITS[key], craft.sheet.silhouette
    hit = CraftEffect(key, active=row.lasts != "now", rounds=row.rounds, zone=struck)
    for countdown in row.elements(CountsDown):
        return replace(hit, rounds=silhouette if countdown.loses == "air" else countdown.rounds)
    if row.elements(Burns):
        return replace(hit, amount=max((silhouette + 1) // 2, 1))
    if is_unshielded:
        return replace(hit, armor_lost=sum(each.amount for each in row.elements(StripsArmor)))
    return replace(hit, drained=_drained(craft, row, struck))


def _drained(craft: FfgCharacter, row: CraftRow, struck: Zone) -> Shields:
    """Work out the defense that each zone loses, which is never more than it has."""
    lost = NO_SHIELDS
    for zone in systems.zones_of(craft):
        points = sum(drain.struck if zone == struck else drain.others for drain in row.elements(DrainsShields))
        lost = lost.plus(zone, min(points, systems.lasting_defense(craft, zone)))
    return lost


def working_parts(craft: FfgCharacter) -> list[Part]:
    """List the components that could fail. If they all have, any of them can again."""
    size = "small" if systems.is_small(craft) else "large"
    parts = [(GUN, gun) for gun in craft.weapon_names]
    parts += [(key, "") for key, row in COMPONENTS.items() if key != GUN and row.component in ("any", size)]
    failed = [(effect.component, effect.gun) for effect in systems.state_of(craft).active]
    return [part for part in parts if part not in failed] or parts


def fail(craft: FfgCharacter, effect: CraftEffect, part: Part) -> FfgOutcome:
    """Settle which component an effect has put out of use."""
    key, gun = part
    row = COMPONENTS[key]
    failed = replace(effect, component=key, gun=gun, drained=_drained(craft, row, effect.zone))
    outcome = systems.change(craft, effect, failed).then(systems.at_speed, systems.speed(craft))
    return outcome.noting(CraftActed(effect.row.name, f"{gun or row.name} out")).then(_shake_crew, row)


def end_effects(craft: FfgCharacter, over: list[CraftEffect]) -> FfgOutcome:
    """End some effects. A Critical Hit stays, and counts, until it is repaired."""
    outcome = Outcome(craft)
    for effect in over:
        left = [replace(effect, active=False)] if effect.row.lowest else []
        outcome = outcome.then(systems.change, effect, *left).noting(EffectEnded(effect.name))
    return outcome


def broken(craft: FfgCharacter) -> dict[str, CraftEffect]:
    """List by name what a roll can repair, the most pressing first. Of two alike, the one in effect is meant."""
    effects = [effect for effect in craft.craft_effects if effect.row.severity]
    found: dict[str, CraftEffect] = {}
    for effect in sorted(effects, key=lambda each: (not each.active, not each.row.countdown, -each.row.severity)):
        found.setdefault(effect.name, effect)
    return found


def repair_hit(craft: FfgCharacter, hit: CraftEffect) -> FfgOutcome:
    """Take a Critical Hit away, with its effect and its 10 on later rolls."""
    return systems.change(craft, hit).noting(InjuryHealed(hit.name, on_craft=True))


def repair_named(craft: FfgCharacter, typed: str) -> FfgOutcome:
    """Take away the Critical Hit that `/heal` names."""
    hits = broken(craft)
    return repair_hit(craft, find(typed, hits, "Critical Hit", f"{craft.name} has {', '.join(hits) or 'none'}."))


def survive(craft: FfgCharacter) -> FfgOutcome:
    """Be left adrift, with nothing running that would destroy it."""
    doomed = [hit for hit in systems.state_of(craft).active if hit.row.countdown == "hull"]
    return systems.at_speed(craft, 0).then(end_effects, doomed)
