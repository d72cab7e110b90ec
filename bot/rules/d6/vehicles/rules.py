"""D6 craft, as a fight sees them. `CraftRules` says what each method is for."""

from collections.abc import Iterable, Sequence

from bot.rules.common.accepting import Accepted
from bot.rules.common.events import Event
from bot.rules.common.options import ActOptions, NewCraft, RepairOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.skills import rolled_with
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import building, gunnery, harm, repairs, stations, systems
from bot.rules.d6.vehicles.deeds import D6Deed
from bot.rules.d6.vehicles.guns import GUNS
from bot.rules.d6.vehicles.sheet import ARCS
from bot.rules.d6.vehicles.stations import Action
from bot.rules.d6.weapons import RANGES
from bot.rules.fight.attack import Offer
from bot.rules.fight.craft_rules import CraftRules
from bot.rules.fight.deed import require_pilot, require_use_for
from bot.rules.fight.kept_roll import Checked
from bot.rules.fight.secrecy import is_hidden
from bot.rules.fight.situation import Situation

_SPELLED = {spelling: action for action in stations.ACTIONS for spelling in (action.name, *action.spellings)}


def _action_named(typed: str) -> Action:
    return find(typed, _SPELLED, "action", "Pick one from the list that appears. Repairs are in `/vehicle repair`.")


class D6Craft(CraftRules[D6Character]):
    """Craft under `d6` and `d6-wounds` alike. Only those aboard are hurt on the table's `Track`."""

    templates = building.STOCK
    guns = tuple(GUNS)
    actions = tuple(action.name for action in stations.ACTIONS)
    arcs = ARCS

    def __init__(self, accepted: Accepted, track: Track) -> None:
        self._accepted, self._track = accepted, track

    def draft(self, options: NewCraft, template: D6Character | None) -> D6Character:
        return building.draft(options, template)

    def piloting(self, who: D6Character, craft: D6Character) -> int:
        rolled = rolled_with(systems.sheet_of(craft).piloting, who.sheet.codes)
        return 0 if rolled is None else who.sheet.codes[rolled].in_pips

    def gun_for(self, who: D6Character, craft: D6Character) -> str | None:
        gun = gunnery.usual_gun(who, craft)
        return None if gun is None else gun.name

    def ranges_in_reach(self, craft: D6Character, gun: str) -> Sequence[str]:
        return list(RANGES)

    def offers(self, who: D6Character, craft: D6Character, situation: Situation[D6Character]) -> list[Offer]:
        if self._track.out_of_action(who):
            return []
        hidden = is_hidden(craft, self._track.rulings.settings)
        return stations.offers(who, craft, situation, hidden=hidden)

    def harms_target(self, action: str) -> bool:
        return _action_named(action).harms_target

    def act(
        self,
        options: ActOptions,
        who: D6Character,
        craft: D6Character,
        target: D6Character | None,
        situation: Situation[D6Character],
    ) -> Checked[D6Character]:
        self._accepted.require(options)
        action = _action_named(options.action)
        require_use_for(action.name, action.options, options, target)
        if action.pilot_only:
            require_pilot(action.name, who, craft, situation)
        if reason := action.obstacle(craft):
            raise Refusal(f"{craft.name} {reason}.")
        deed = D6Deed(action.name, who, craft, situation, self._track, options, target, options.arc)
        action.do(deed)
        return deed.checked

    def repairable(self, craft: D6Character) -> Iterable[str]:
        return repairs.repairable(craft)

    def repair(
        self, options: RepairOptions, who: D6Character, craft: D6Character, situation: Situation[D6Character]
    ) -> Checked[D6Character]:
        self._accepted.require(options)
        deed = D6Deed("Repair", who, craft, situation, self._track, options)
        repairs.repair(deed, options.what)
        return deed.checked

    def befalls_crew(
        self, member: D6Character, craft: D6Character, crew: Sequence[D6Character], events: Sequence[Event]
    ) -> D6Outcome:
        return harm.befalls(member, craft, crew, events, self._track)
