"""Taking harm away by a stated amount."""

from bot.rules.common.events import Healed
from bot.rules.common.options import HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find
from bot.rules.common.values import replace
from bot.rules.ffg.effects import BURNING
from bot.rules.ffg.elements import Heals
from bot.rules.ffg.events import InjuryHealed, TalentActed
from bot.rules.ffg.force.lasting import release_if_down
from bot.rules.ffg.harm import end_effects
from bot.rules.ffg.injuries import Injury
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import harm as craft_harm
from bot.rules.fight import conditions, hazards
from bot.rules.fight.combatant import Outcome


def heal_wounds(who: FfgCharacter, amount: int) -> FfgOutcome:
    """Take away wounds, down to none."""
    healed = min(amount, who.wounds)
    if not healed:
        return Outcome(who)
    return Outcome(replace(who, wounds=who.wounds - healed), (Healed(who.body.wound_track, healed),))


def heal_strain(who: FfgCharacter, amount: int) -> FfgOutcome:
    """Take away strain, down to none."""
    healed = min(amount, who.strain)
    if not healed:
        return Outcome(who)
    return Outcome(replace(who, strain=who.strain - healed), (Healed(who.body.strain_track, healed),))


def heal_with(who: FfgCharacter, talents: list[Heals], wounds: int = 0, strain: int = 0) -> FfgOutcome:
    """Heal so much and what these talents add, naming each that makes a difference."""
    outcome = heal_strain(who, strain + sum(talent.strain for talent in talents))
    # The wounds come last, since the last healing is the one that heads the card.
    outcome = outcome.then(heal_wounds, wounds + sum(talent.wounds for talent in talents))
    for talent in talents:
        if (talent.wounds and who.wounds > wounds) or (talent.strain and who.strain > strain):
            outcome = outcome.noting(TalentActed(talent.name))
    return outcome


def with_injury(who: FfgCharacter, old: Injury, *new: Injury) -> FfgCharacter:
    """Replace or remove one injury, even where a character has two alike."""
    place = who.injuries.index(old)
    return replace(who, injuries=(*who.injuries[:place], *new, *who.injuries[place + 1 :]))


def heal_injury(who: FfgCharacter, injury: Injury) -> FfgOutcome:
    """Heal a Critical Injury. It stops adding 10, but a permanent effect stays."""
    if injury.active and injury.row.lasts == "always":
        scarred = with_injury(who, injury, replace(injury, healed=True, days_to_retry=0))
        return Outcome(scarred, (InjuryHealed(injury.name, permanent=True),))
    return Outcome(with_injury(who, injury), (InjuryHealed(injury.name),))


def injury_named(typed: str | None, who: FfgCharacter) -> Injury:
    """Find an unhealed injury. Of two alike, the one that can be treated, and then the one in effect, is meant."""
    ranked = sorted(who.unhealed, key=lambda injury: (not injury.days_to_retry, injury.active))
    injuries = {injury.name: injury for injury in ranked}
    if not injuries:
        raise Refusal(f"{who.name} has no Critical Injury to heal.")
    listed = f"{who.name} has {', '.join(injuries)}."
    if typed is not None:
        return find(typed, injuries, "injury", listed)
    if len(injuries) > 1:
        raise Refusal(f"Name the `injury`. {listed}")
    return ranked[-1]


def heal(who: FfgCharacter, options: HealOptions) -> FfgOutcome:
    """Apply `/heal`."""
    if (options.wounds, options.strain, options.injury) == (None, None, None):
        raise Refusal("Say what to heal: `wounds:3`, `strain:2` or `injury:Stinger`.")
    if options.strain and who.strain_threshold is None:
        raise Refusal(f"{who.name} takes strain as wounds, so heal it with `wounds:{options.strain}`.")
    outcome = heal_wounds(who, options.wounds or 0).then(heal_strain, options.strain or 0)
    if options.injury is not None and who.is_craft:
        outcome = outcome.then(craft_harm.repair_named, options.injury)
    elif options.injury is not None:
        outcome = outcome.then(heal_injury, injury_named(options.injury, who))
    return outcome


def survive(who: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """Live, Incapacitated by wounds, with nothing left running that would kill."""
    spared = replace(who, dead=False, wounds=max(who.wounds, rulings.limit(who.wound_pool)))
    outcome = end_effects(spared, lambda injury: injury.row.is_deadly).then(release_if_down, rulings)
    if who.is_craft:
        return outcome.then(craft_harm.survive)
    if who.has(BURNING):
        outcome = outcome.then(conditions.lose, BURNING)
    return outcome.then(hazards.end_all)
