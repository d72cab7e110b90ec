"""What a craft brings to the checks of those aboard it."""

from bot.rules.common.events import Reminded
from bot.rules.ffg.dice import Source, pool_of
from bot.rules.ffg.elements import Reminds, RemovesDice
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.fight import crews
from bot.rules.fight.situation import Situation


def _help_for(who: FfgCharacter, craft: FfgCharacter, situation: Situation[FfgCharacter]) -> list[CraftEffect]:
    """List what the crew have done towards the pilot's next Piloting check."""
    if not crews.flies(who, craft, situation.combatants):
        return []
    return [effect for effect in systems.state_of(craft).passing if effect.row.lasts == "check"]


def _steered(who: FfgCharacter, skill: str | None, situation: Situation[FfgCharacter]) -> FfgCharacter | None:
    """Find the craft that a check steers, if it is a Piloting check by someone at the controls."""
    craft = crews.craft_of(who, situation.combatants)
    if craft is None or skill != systems.frame_of(craft).piloting or crews.station_of(who) not in crews.SEATS_FOR_ONE:
        return None
    return craft


def piloting_dice(who: FfgCharacter, skill: str, situation: Situation[FfgCharacter], terrain: int) -> list[Source]:
    """Take a craft's handling and its crew's help. A plotted course removes only setback that is for `terrain`."""
    craft = _steered(who, skill, situation)
    if craft is None:
        return []
    handling = systems.handling(craft)
    found = [Source("Handling", pool_of(boost=max(handling, 0), setback=max(-handling, 0)))]
    for effect in _help_for(who, craft, situation):
        times = min(effect.amount, terrain) if effect.row.elements(RemovesDice) else effect.amount
        found.append(effect.row.times(times).dice())
    return [source for source in found if source.changes_pool]


def after_a_check(roller: FfgOutcome, skill: str | None, situation: Situation[FfgCharacter]) -> tuple[FfgOutcome, ...]:
    """Say what a craft's damage means for a check aboard it, and use up any help. The roller's outcome comes first."""
    who, craft = roller.who, crews.craft_of(roller.who, situation.combatants)
    if craft is None:
        return (roller,)
    reminders = [
        each for each in systems.state_of(craft).elements(Reminds) if each.at == "check" and each.is_for(skill)
    ]
    roller = roller.noting(*(Reminded(each.name, each.text) for each in reminders))
    used = [effect.key for effect in _help_for(who, craft, situation) if _steered(who, skill, situation)]
    if not used:
        return (roller,)
    if who.is_craft:
        return (roller.then(systems.lose, *used),)
    return roller, systems.lose(craft, *used)
