"""Taking an old hit off a character, a minion group or a craft."""

from bot.rules.common.events import CouldNotRest
from bot.rules.common.values import replace
from bot.rules.ffg.events import Harmed
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import systems
from bot.rules.fight.aftermath import Aftermath


def without_spends(refunded: FfgCharacter, since: Aftermath[FfgCharacter]) -> FfgCharacter:
    """Work out strain again without what a discarded attack cost or recovered. What cleared it since still does."""
    strain = since.start.strain
    for step in since.rest:
        slept = step.is_a_rest and not step.told(CouldNotRest)
        if step.after.strain == 0 and (slept or step.before.strain):
            strain = 0
        else:
            strain = max(strain + step.after.strain - step.before.strain, 0)
    return replace(refunded, strain=strain)


def without_hit(since: Aftermath[FfgCharacter]) -> FfgCharacter:
    """Take off its wounds, strain and criticals. A later critical stays, as it was rolled."""
    who = replace(
        since.common(),
        wounds=_wounds(since),
        strain=since.count(lambda who: who.strain),
        injuries=since.items(lambda who: who.injuries, lambda injury: injury.name),
        owed=since.items(lambda who: who.owed, lambda owed: (owed.key, owed.giver)),
        wear=since.unless_changed(lambda who: who.wear),
        force=since.unless_changed(lambda who: who.force),
    )
    if not who.is_craft:
        return who
    return systems.with_state(
        who,
        speed=since.unless_changed(lambda craft: systems.state_of(craft).speed),
        hits=since.items(lambda craft: systems.state_of(craft).hits, lambda hit: hit.key),
        passing=since.items(lambda craft: systems.state_of(craft).passing, lambda effect: effect.key),
    )


def _wounds(since: Aftermath[FfgCharacter]) -> int:
    """Count wounds again. They stop at twice the threshold, so a later hit may have dealt more than it added."""
    wounds = since.start.wounds
    for step in since.rest:
        most = 2 * step.after.wound_pool
        dealt = sum(harm.amount for harm in step.told(Harmed) if harm.track == step.after.body.wound_track)
        if dealt and step.after.wounds >= most:
            wounds = max(wounds, min(wounds + dealt, most))
        else:
            wounds = max(wounds + step.after.wounds - step.before.wounds, 0)
    return wounds
