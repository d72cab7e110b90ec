"""What a craft brings to the checks of those aboard it."""

from bot.rules.common.events import Reminded
from bot.rules.ffg.dice import Source, pool_of
from bot.rules.ffg.elements import Reminds, RemovesDice
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.fight import crews


def _help_for(play: FfgPlay, who: FfgCharacter, craft: FfgCharacter) -> list[CraftEffect]:
    """List what the crew have done towards the pilot's next Piloting check."""
    if not crews.flies(who, craft, play.combatants):
        return []
    return [effect for effect in systems.state_of(craft).passing if effect.row.lasts == "check"]


def _steers(who: FfgCharacter, craft: FfgCharacter, skill: str | None) -> bool:
    """Tell whether a check is a Piloting check by someone at a craft's controls."""
    return skill == systems.frame_of(craft).piloting and crews.station_of(who) in crews.SEATS_FOR_ONE


def piloting_dice(play: FfgPlay, who: FfgCharacter, skill: str, typed: list[Source]) -> list[Source]:
    """Take a craft's handling and its crew's help. A plotted course removes only terrain's `typed` setback."""
    craft = crews.craft_of(who, play.combatants)
    if craft is None or not _steers(who, craft, skill):
        return []
    handling, terrain = systems.handling(craft), sum(source.pool.setback for source in typed)
    found = [Source("Handling", pool_of(boost=max(handling, 0), setback=max(-handling, 0)))]
    for effect in _help_for(play, who, craft):
        times = min(effect.amount, terrain) if effect.row.elements(RemovesDice) else effect.amount
        found.append(effect.row.times(times).dice())
    return [source for source in found if source.changes_pool]


def after_a_check(play: FfgPlay, roller: FfgOutcome, skill: str | None) -> FfgOutcome:
    """Say what a craft's damage means for a check aboard it, and use up any help."""
    who, craft = roller.who, crews.craft_of(roller.who, play.combatants)
    if craft is None:
        return roller
    reminders = [
        each for each in systems.state_of(craft).elements(Reminds) if each.at == "check" and each.is_for(skill)
    ]
    roller = roller.noting(*(Reminded(each.name, each.text) for each in reminders))
    used = [effect.key for effect in _help_for(play, who, craft) if _steers(who, craft, skill)]
    if craft is who:  # Its stock crew rolled.
        return roller.then(systems.lose, *used)
    play.put(systems.lose(craft, *used).who)
    return roller
