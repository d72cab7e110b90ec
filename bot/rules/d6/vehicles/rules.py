"""D6 craft, as a fight sees them. `CraftRules` says what each method is for."""

from collections.abc import Sequence

from bot.rules.common.events import Event
from bot.rules.common.options import ActOptions, RepairOptions
from bot.rules.common.typed import find
from bot.rules.d6.play import D6Feature, D6Play
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.skills import rolled_with
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.turns import within_reach
from bot.rules.d6.vehicles import after_roll, building, gunnery, harm, repairs, stations, systems, turns
from bot.rules.d6.vehicles.crew_action import D6CrewAction
from bot.rules.d6.vehicles.guns import GUNS
from bot.rules.d6.vehicles.sheet import ARCS
from bot.rules.d6.vehicles.stations import Action
from bot.rules.fight.combatant import only_for
from bot.rules.fight.craft_rules import CraftRules
from bot.rules.fight.offers import TurnOffer

VEHICLES = D6Feature(
    on_roll=after_roll.offers,
    at={
        "round ends": only_for("craft", turns.end_round),
        "encounter ends": only_for("craft", turns.end_encounter),
    },
)
_SPELLED = {spelling: action for action in stations.ACTIONS for spelling in (action.name, *action.spellings)}


def _action_named(typed: str) -> Action:
    return find(typed, _SPELLED, "action", "Pick one from the list that appears. Repairs are in `/vehicle repair`.")


def _pips_in(skill: str, who: D6Character) -> int:
    rolled = rolled_with(skill, who.sheet.codes)
    return 0 if rolled is None else who.sheet.codes[rolled].in_pips


class D6Craft(CraftRules[D6Character, Track]):
    """Craft under `d6` and `d6-wounds` alike. Only those aboard are hurt on the table's `Track`."""

    templates = building.STOCK
    guns = tuple(GUNS)
    actions = tuple(action.name for action in stations.ACTIONS)
    arcs = ARCS
    draft = staticmethod(building.draft)
    repairable = staticmethod(repairs.repairable)

    def piloting(self, who: D6Character, craft: D6Character) -> int:
        return _pips_in(systems.sheet_of(craft).piloting, who)

    def gunnery(self, who: D6Character, craft: D6Character) -> int:
        return max((_pips_in(gun.skill, who) for gun in craft.sheet.weapons), default=0)

    def mechanics(self, who: D6Character, craft: D6Character) -> int:
        return _pips_in(repairs.usual_skill(craft), who)

    def gun_for(self, who: D6Character, craft: D6Character) -> str | None:
        gun = gunnery.usual_gun(who, craft)
        return None if gun is None else gun.name

    def offers(self, play: D6Play, who: D6Character, craft: D6Character) -> list[TurnOffer]:
        return [] if self._rulings.out_of_action(who) else within_reach(play, who, stations.offers(play, who, craft))

    def harms_target(self, action: str) -> bool:
        return _action_named(action).harms_target

    def act(
        self, play: D6Play, options: ActOptions, who: D6Character, craft: D6Character, target: D6Character | None
    ) -> None:
        self._accepted.require(options)
        stations.carry_out(play, _action_named(options.action), options, who, craft, target)

    def repair(self, play: D6Play, options: RepairOptions, who: D6Character, craft: D6Character) -> None:
        self._accepted.require(options)
        action = D6CrewAction("Repair", play, who, craft, options)
        repairs.repair(action, options.what)
        action.finish()

    def befalls_crew(
        self, member: D6Character, craft: D6Character, crew: Sequence[D6Character], events: Sequence[Event]
    ) -> D6Outcome:
        return harm.befalls(member, craft, crew, events, self._rulings)
