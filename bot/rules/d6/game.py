"""The D6 game, as the engine sees it. `Game` says what each method is for."""

from collections.abc import Sequence

from bot.rules.common.accepting import Accepted
from bot.rules.common.dice import Dice
from bot.rules.common.events import Event, Side
from bot.rules.common.odds import AttackOdds, Odds
from bot.rules.common.options import (
    AidOptions,
    AttackOptions,
    CheckOptions,
    HealOptions,
    HitOptions,
    JoinOptions,
)
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.d6 import actions, after_roll, checks, maneuvers, opposed, turns
from bot.rules.d6.combat import landing, making, spends
from bot.rules.d6.combat.attack import Combatants, D6Attack, D6Resolution
from bot.rules.d6.combat.odds import attack_odds, blind_odds
from bot.rules.d6.force import turn as force_turn
from bot.rules.d6.force import upkeep
from bot.rules.d6.odds import code_odds
from bot.rules.d6.recovery import aid, healing, rest
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.sheet_rules import D6Sheets
from bot.rules.d6.tracks import stamina
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.tracks.wounds import Wounds
from bot.rules.d6.vehicles import repairs
from bot.rules.d6.vehicles import turns as craft_turns
from bot.rules.d6.vehicles import vitals as craft_vitals
from bot.rules.d6.vehicles.rules import D6Craft
from bot.rules.d6.vitals import vitals
from bot.rules.fight import crews
from bot.rules.fight.attack import Offer
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.encounter import Encounter, Entrant
from bot.rules.fight.game import Game, Moment
from bot.rules.fight.kept_roll import Checked, KeptRoll
from bot.rules.fight.secrecy import is_hidden
from bot.rules.fight.situation import Situation
from bot.rules.fight.vitals import DESTROYED, Vitals

_TRACKS: dict[str, type[Track]] = {"d6": stamina.Stamina, "d6-wounds": Wounds}


class D6(Game[D6Character, D6Attack]):
    """`d6` and `d6-wounds`, which differ only in their `Track`."""

    name = "D6"
    slots_are_open = False
    aids = ("medpac", "stabilize")
    character_type = D6Character
    attack_type = D6Attack

    def __init__(self, settings: Settings, dice: Dice) -> None:
        super().__init__(settings, dice)
        self.track = _TRACKS[settings.rules](Rulings(settings, dice))
        self.accepted = Accepted(settings.rules)
        self.sheets = D6Sheets(self.accepted, self.track)
        self.vehicles = D6Craft(self.accepted, self.track)

    def _track_in(self, encounter: Encounter) -> Track:
        """Tell the track who has had their turn, which decides whether this round counts towards a stun."""
        return type(self.track)(replace(self.track.rulings, acted=frozenset(encounter.acted)))

    def house_rules(self) -> dict[str, str | int | bool]:
        return super().house_rules() | {name: getattr(self.settings, name) for name in self.track.settings_used}

    def state(self, who: D6Character) -> str:
        if who.craft is not None:
            return DESTROYED if who.dead else ""
        if upkeep.feels_no_pain(who):  # They keep their place in the fight.
            return ""
        return self.track.state(who)

    def vitals(self, who: D6Character) -> Vitals:
        if who.craft is not None:
            return craft_vitals.vitals(who)
        return vitals(who, self.track)

    def check(
        self,
        who: D6Character,
        options: CheckOptions,
        situation: Situation[D6Character],
        opponent: D6Character | None = None,
    ) -> Checked[D6Character]:
        self.accepted.require(options)
        if opponent is not None and opposed.is_contest(who, opponent, options):
            return opposed.check(who, opponent, options, self.track)
        return checks.check(who, options, self.track, situation.combatants)

    def roll_offers(self, who: D6Character, roll: KeptRoll, situation: Situation[D6Character]) -> list[Offer]:
        if roll.tally is None:
            return []
        return after_roll.offers(who, roll.tally, situation)

    def take_on_roll(
        self, who: D6Character, roll: KeptRoll, key: str, chosen: tuple[int, ...], situation: Situation[D6Character]
    ) -> Checked[D6Character]:
        assert roll.tally is not None, "only a roll with a tally has offers"
        return after_roll.take(who, roll.tally, key, situation, self.track)

    def hit(self, options: HitOptions, target: D6Character, attacker: D6Character | None) -> D6Resolution:
        self.accepted.require(options)
        return making.hit(options, target, attacker, self.track)

    def attack(
        self, options: AttackOptions, attacker: D6Character, target: D6Character, situation: Situation[D6Character]
    ) -> D6Resolution:
        self.accepted.require(options)
        if situation.encounter.round:
            attacker = actions.note_attack(attacker)
        return making.attack(options, attacker, target, self.track, situation.combatants)

    def retarget(self, attack: D6Attack, situation: Situation[D6Character]) -> D6Resolution:
        return landing.retarget(attack, situation.combatants, self.track)

    def land(self, attack: D6Attack, situation: Situation[D6Character]) -> D6Resolution:
        return landing.land(attack, situation.combatants, self._track_in(situation.encounter))

    def offers(self, attack: D6Attack, situation: Situation[D6Character]) -> list[Offer]:
        return spends.offers(attack, situation, self.track)

    def take(
        self, attack: D6Attack, key: str, chosen: tuple[int, ...], situation: Situation[D6Character]
    ) -> D6Resolution:
        return spends.take(attack, key, chosen, situation.combatants, self._track_in(situation.encounter))

    def roll_odds(self, who: D6Character, options: AttackOptions, situation: Situation[D6Character]) -> Odds:
        self.accepted.require(options)
        reasons = checks.modifiers(who, None, options, self.track)
        return replace(code_odds(checks.rollable(reasons), self.settings, options.difficulty), modifiers=tuple(reasons))

    def attack_odds(
        self,
        options: AttackOptions,
        attacker: D6Character,
        target: D6Character,
        situation: Situation[D6Character],
        *,
        hidden: bool,
    ) -> AttackOdds:
        self.accepted.require(options)
        if hidden:
            return blind_odds(options, attacker, target, self.track, situation.combatants)
        return attack_odds(options, attacker, target, self.track, situation.combatants)

    def wound(self, who: D6Character, amount: int) -> D6Outcome:
        return landing.wound(who, amount, self.track)

    def heal(self, who: D6Character, options: HealOptions) -> D6Outcome:
        if who.is_craft:
            return repairs.heal(who, options)
        self.accepted.require(options)
        return healing.heal(who, options, self.track)

    def survive(self, who: D6Character) -> D6Outcome:
        return repairs.survive(who) if who.is_craft else healing.survive(who, self.track)

    def aid(
        self, options: AidOptions, patient: D6Character, healer: D6Character | None, situation: Situation[D6Character]
    ) -> Checked[D6Character]:
        self.accepted.require(options)
        if options.aid == "medpac":
            return aid.medpac(options, patient, healer, self.track)
        return aid.stabilize(options, patient, healer, self.track)

    def rest(self, who: D6Character, days: int | None, *, bacta: bool, carer: D6Character | None = None) -> D6Outcome:
        if carer is not None and not bacta:
            raise Refusal("Rest needs no `healer` under these rules. Leave it out.")
        return rest.rest(who, days, self.track, bacta=bacta, healer=carer)

    def end_effect(self, who: D6Character, name: str) -> D6Outcome:
        if who.is_craft:
            return craft_turns.end_by_name(who, name)
        if who.force.is_up(name):
            return upkeep.drop(who, name)
        if name in self.sheets.vocabulary("effect", who):
            return self.track.shake_off(who, name)
        return Outcome(who)

    def enter(self, who: D6Character, options: JoinOptions) -> tuple[D6Outcome, Entrant]:
        self.accepted.require(options)
        return Outcome(who), turns.enter(who, options, self.track)

    def leading_side(self, encounter: Encounter, combatants: Combatants) -> tuple[Side | None, tuple[Event, ...]]:
        return turns.roll_sides(encounter, combatants, self.track)

    def at(self, who: D6Character, moment: Moment) -> D6Outcome:
        if moment == "encounter begins":
            return actions.forget_round(who)
        if moment == "round ends":
            return craft_turns.end_round(who) if who.is_craft else turns.end_round(who, self.track)
        if moment == "encounter ends":
            return craft_turns.end_encounter(who) if who.is_craft else turns.end_encounter(who, self.track)
        return Outcome(who)

    def ranges_in_reach(self, who: D6Character) -> Sequence[str]:
        if who.weapon_in_hand and who.weapon_in_hand.is_close:
            return ()
        return super().ranges_in_reach(who)

    def turn_offers(self, who: D6Character, situation: Situation[D6Character]) -> list[Offer]:
        hidden = is_hidden(who, self.settings)
        usual = maneuvers.offers(who, self.track, hidden=hidden)
        if crews.craft_of(who, situation.combatants) and crews.station_of(who) != "passenger":
            usual = [offer for offer in usual if offer.key.startswith(maneuvers.AT_A_STATION)]
        return usual + force_turn.offers(who, self.track, hidden=hidden)

    def take_on_turn(
        self, who: D6Character, key: str, chosen: tuple[int, ...], situation: Situation[D6Character]
    ) -> tuple[D6Outcome, ...]:
        if key.startswith(force_turn.PREFIX):
            return (force_turn.take(who, key, self.track),)
        return (maneuvers.take(who, key, self.track),)

    def reminders(self, who: D6Character) -> tuple[Event, ...]:
        return turns.reminders(who, self.track)
