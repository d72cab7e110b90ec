"""FFG craft, as a fight sees them. `CraftRules` says what each method is for."""

from collections.abc import Sequence

from bot.rules.common.events import Event
from bot.rules.common.options import ActOptions, RepairOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find
from bot.rules.common.values import replace
from bot.rules.ffg.harm import inflict_strain
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import building, crew_actions, gunnery, repairs, stations, systems, turns
from bot.rules.ffg.vehicles.actions import ActionRow, FfgCrewAction
from bot.rules.ffg.vehicles.events import CrewShaken
from bot.rules.ffg.vehicles.guns import GUNS
from bot.rules.ffg.vehicles.zones import ZONES
from bot.rules.fight import conditions, crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftRules, TurnMoment
from bot.rules.fight.crew_action import require_pilot, require_use_for

_SPELLED = {spelling: row for row in stations.ACTIONS for spelling in (row.name, *row.spellings)}


def _action_named(typed: str) -> ActionRow:
    return find(typed, _SPELLED, "action", "Pick one from the list that appears. Repairs are in `/vehicle repair`.")


class FfgCraft(CraftRules[FfgCharacter, Rulings]):
    """Craft under `ffg` and `ffg-core`."""

    templates = building.STOCK
    guns = tuple(GUNS)
    actions = tuple(row.name for row in stations.ACTIONS)
    arcs = ZONES
    draft = staticmethod(building.draft)
    offers = staticmethod(stations.offers)
    repairable = staticmethod(repairs.jobs)
    reminders = staticmethod(turns.reminders)

    def piloting(self, who: FfgCharacter, craft: FfgCharacter) -> int:
        return who.sheet.skills.get(systems.frame_of(craft).piloting, 0) + (who.characteristic("Agility") or 0)

    def gunnery(self, who: FfgCharacter, craft: FfgCharacter) -> int:
        return who.sheet.skills.get("Gunnery", 0) + (who.characteristic("Agility") or 0)

    def mechanics(self, who: FfgCharacter, craft: FfgCharacter) -> int:
        return who.sheet.skills.get("Mechanics", 0) + (who.characteristic("Intellect") or 0)

    def gun_for(self, who: FfgCharacter, craft: FfgCharacter) -> str | None:
        gun = gunnery.usual_gun(who, craft)
        return None if gun is None else gun.name

    def harms_target(self, action: str) -> bool:
        return _action_named(action).aimed_at == "collision"

    def act(
        self, play: FfgPlay, options: ActOptions, who: FfgCharacter, craft: FfgCharacter, target: FfgCharacter | None
    ) -> None:
        self._accepted.require(options)
        row = _action_named(options.action)
        require_use_for(row.name, _options_of(row), options, target)
        if row.is_a_talent and row.name not in who.sheet.acting:
            raise Refusal(f"{who.name} does not have {row.name}. `/character set stats:{row.name}` adds it.")
        if row.pilot_only:
            require_pilot(play, row.name, who, craft)
        if reason := stations.obstacle(row, craft, self._rulings):
            raise Refusal(f"{craft.name} {reason}.")
        stations.carry_out(row, FfgCrewAction(row.name, play, who, craft, options, target, options.arc))

    def repair(self, play: FfgPlay, options: RepairOptions, who: FfgCharacter, craft: FfgCharacter) -> None:
        self._accepted.require(options)
        action = FfgCrewAction("Repair", play, who, craft, options)
        repairs.repair(action, options.what)
        action.finish()

    def boarded_by(self, craft: FfgCharacter, who: FfgCharacter) -> FfgCharacter:
        if craft.kind == "rival" and who.kind in ("pc", "nemesis"):
            return systems.with_state(craft, important=True)
        return craft

    def keep_time(self, craft: FfgCharacter, member: FfgCharacter, moment: TurnMoment, *, as_pilot: bool) -> FfgOutcome:
        if moment == "turn begins":
            return turns.begin_turn(craft, member, as_pilot=as_pilot)
        return turns.end_turn(craft, as_pilot=as_pilot)

    def befalls_crew(
        self, member: FfgCharacter, craft: FfgCharacter, crew: Sequence[FfgCharacter], events: Sequence[Event]
    ) -> FfgOutcome:
        if craft.dead:
            return Outcome(replace(member, dead=True))
        outcome = Outcome(member)
        is_support_droid = member.sheet.droid and crews.station_of(member) == "engineer"
        for event in events:
            if isinstance(event, CrewShaken) and (is_support_droid or not event.only_droids):
                outcome = outcome.then(inflict_strain, event.strain, self._rulings, event.cause)
                if event.condition:
                    outcome = outcome.then(conditions.gain, event.condition, 1)
        return outcome


def _options_of(row: ActionRow) -> list[str]:
    """List the options that mean something to an action."""
    aims = {"": [], "foe": ["target"], "zone": ["arc"], "collision": ["target", "arc", "rolled"]}[row.aimed_at]
    rolls = ["dice", "rolled", "difficulty"] if row.takes in ("action", "free roll") else []
    return [*aims, *rolls, *(["arc"] if row is crew_actions.SLICE else [])]
