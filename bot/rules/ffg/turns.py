"""Initiative, and how conditions, injuries and owed dice tick and end as turns, rounds and encounters go by."""

from bot.rules.common.events import EffectEnded, Event, Reminded
from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from bot.rules.ffg import checks, gear, lapsing, owed
from bot.rules.ffg.effects import BURNING
from bot.rules.ffg.elements import Bleeds, Reminds
from bot.rules.ffg.events import CountedDown, Struck
from bot.rules.ffg.force import lasting
from bot.rules.ffg.harm import end_effects, inflict_strain, suffer_wounds
from bot.rules.ffg.injuries import Injury
from bot.rules.ffg.play import FfgFeature, FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import using
from bot.rules.ffg.vehicles import harm as craft_harm
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.encounter import Entrant
from bot.rules.fight.hazards import warn

_ON_A_TURN = {
    conditions.STAGGERED: "No actions.",
    conditions.IMMOBILIZED: "No maneuvers. An action and a Hard Athletics check escape Ensnare.",
    conditions.PRONE: "Standing up takes a maneuver.",
    BURNING: "An action and an Average Coordination check put it out.",
}


def enter(play: FfgPlay, who: FfgCharacter, options: CheckOptions) -> tuple[FfgOutcome, Entrant]:
    """Roll initiative: a Simple check, ranked by successes and then advantage."""
    skill = checks.skill_named(options.skill or "Vigilance", who)
    who = replace(who, is_in_the_order=True)
    ready = using.take_up(who, using.named(who, options.use, using.initiative(skill)), options, play)
    rolled = checks.roll(play, ready.who, skill, options, checks.effect_dice(ready.who, "initiative", skill))
    score = (rolled.symbols.net_successes, rolled.symbols.net_advantage)
    return rolled.after(ready).outcome, Entrant(who.id, who.side, score)


def reminders(who: FfgCharacter) -> tuple[Event, ...]:
    """Say what limits a character's turn."""
    return (
        *(Reminded(name, effect) for name, effect in _ON_A_TURN.items() if who.has(name)),
        *(Reminded(each.name, each.text) for each in who.elements(Reminds) if each.at == "turn"),
    )


def _begin_turn(who: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """Burn, bleed, and start the clock on whatever lasts through this turn."""
    if who.injuries:
        who = replace(who, injuries=tuple(map(_start_counting, who.injuries)))
    if not (who.conditions or who.injuries or who.in_play or who.owed):
        return Outcome(who)
    outcome = conditions.start_counting(who).then(owed.start_counting).then(lapsing.lapse, "until their turn")
    for fire in who.conditions:
        if fire.damage:
            struck = Struck(fire.name, fire.damage, 0, who.soak, taken=max(fire.damage - who.soak, 0))
            outcome = outcome.noting(struck).then(suffer_wounds, struck.taken, rulings)
            if struck.taken:
                outcome = outcome.then(lapsing.lose_by, "damage")
    for injury in who.active_injuries:
        if injury.row.elements(Bleeds):
            outcome = outcome.then(suffer_wounds, 1, rulings, injury.name).then(inflict_strain, 1, rulings, injury.name)
    return outcome


def _start_counting(injury: Injury) -> Injury:
    if injury.active and injury.row.lasts == "turn":
        return replace(injury, counting=True)
    return injury


def _end_turn(who: FfgCharacter, _: Rulings) -> FfgOutcome:
    """End whatever lasted through this turn."""
    if not (who.conditions or who.injuries or who.in_play or who.owed):
        return Outcome(who)
    outcome = conditions.count_down(who).then(end_effects, lambda injury: injury.counting)
    outcome = outcome.then(lapsing.end_talents, lambda effect: effect.lasts == "turn")
    return outcome.then(owed.drop, lambda die: die.counting)


def _near_death(who: FfgCharacter, _: Rulings) -> FfgOutcome:
    """Bring a fatal injury a round nearer."""
    if not who.injuries:
        return Outcome(who)
    injuries, counts = [], []
    for injury in who.injuries:
        if injury.active and injury.row.rounds_to_live:
            nearer = replace(injury, rounds_left=max(injury.rounds_left - 1, 0))
            injuries.append(nearer)
            counts.append(CountedDown(nearer.name, nearer.rounds_left))
        else:
            injuries.append(injury)
    dies = any(count.rounds_left == 0 for count in counts)
    return Outcome(replace(who, injuries=tuple(injuries), dead=dies), tuple(counts))


def _allow_care(who: FfgCharacter, _: Rulings) -> FfgOutcome:
    """Allow the healing that may be had once an encounter."""
    return Outcome(replace(who, care=replace(who.care, treated=False, caught_breath=False)))


def _end_encounter(who: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """End what lasts a turn, some rounds or the encounter, and warn of what goes on."""
    outcome = _allow_care(who, rulings).then(conditions.run_out).then(lapsing.end_encounter)
    outcome = outcome.then(end_effects, lambda injury: injury.row.lasts in ("turn", "encounter")).then(warn)
    warning = "Still running. Treat it, and count the time with `/round`."
    return outcome.noting(*(Reminded(injury.name, warning) for injury in who.active_injuries if injury.row.is_deadly))


FEATURE = FfgFeature(
    at={
        "encounter begins": _allow_care,
        "turn begins": _begin_turn,
        "turn ends": _end_turn,
        "round ends": _near_death,
        "encounter ends": _end_encounter,
    }
)


def end_by_name(who: FfgCharacter, name: str) -> FfgOutcome:
    """End an injury's effect, an owed die or a weapon's state, by the name that `/status` shows."""
    outcome = end_effects(who, lambda injury: name in (injury.name, injury.row.condition)).then(lasting.release, name)
    outcome = outcome.then(lapsing.end_talents, lambda effect: effect.name == name)
    outcome = outcome.then(
        craft_harm.end_effects, [each for each in who.craft_effects if each.active and each.name == name]
    )
    if name in map(owed.name_of, who.owed):
        outcome = outcome.then(owed.drop, lambda die: owed.name_of(die) == name).noting(EffectEnded(name))
    for status, without in gear.states(who):
        if status.name == name:
            outcome = Outcome(gear.with_wear(outcome.who, without), (*outcome.events, EffectEnded(name)))
    return outcome
