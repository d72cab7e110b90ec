"""The Fantasy Flight game, as the engine sees it. `Game` says what each method is for."""

from collections.abc import Sequence

from bot.rules.common import limits
from bot.rules.common.accepting import Accepted
from bot.rules.common.dice import Dice
from bot.rules.common.events import Event
from bot.rules.common.odds import AttackOdds, Odds
from bot.rules.common.options import (
    AidOptions,
    AttackOptions,
    CheckOptions,
    HealOptions,
    HitOptions,
    JoinOptions,
)
from bot.rules.common.settings import Settings
from bot.rules.ffg import checks, fear, harm, hazards, maneuvers, spending, turns, vitals
from bot.rules.ffg.combat import bonuses, landing, making, spends
from bot.rules.ffg.combat.attack import FfgAttack, FfgResolution
from bot.rules.ffg.combat.odds import attack_odds, blind_odds
from bot.rules.ffg.effects import USUAL_ROUNDS
from bot.rules.ffg.force import points
from bot.rules.ffg.notation import parse_difficulty
from bot.rules.ffg.odds import assembled_odds
from bot.rules.ffg.recovery import aid, healing, rest
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.sheet_rules import FfgSheets
from bot.rules.ffg.talents import on_turn, paying, rerolls, speeches, using
from bot.rules.ffg.vehicles.rules import FfgCraft
from bot.rules.ffg.vehicles.spends import with_craft
from bot.rules.ffg.weapons import RANGES
from bot.rules.fight.attack import Offer
from bot.rules.fight.encounter import Entrant
from bot.rules.fight.game import Game, Moment
from bot.rules.fight.kept_roll import Checked, KeptRoll
from bot.rules.fight.purse import Purse
from bot.rules.fight.secrecy import Viewer
from bot.rules.fight.situation import Situation
from bot.rules.fight.vitals import Vitals


class Ffg(Game[FfgCharacter, FfgAttack]):
    """`ffg` and `ffg-core`, which differ only in their `Rulings`."""

    name = "FFG"
    initiative_skills = ("Vigilance", "Cool")
    slots_are_open = True
    aids = ("stimpack", "patch", "medicine", "injury", "strain")
    usual_rounds = dict.fromkeys(spends.INFLICTS.values(), 1) | USUAL_ROUNDS
    character_type = FfgCharacter
    attack_type = FfgAttack

    def __init__(self, settings: Settings, dice: Dice) -> None:
        super().__init__(settings, dice)
        core = settings.rules == "ffg-core"
        auto_crit = core if settings.auto_crit is None else settings.auto_crit
        self.rulings = Rulings(must_exceed=core, auto_crit=auto_crit, dice=dice, channel=Viewer.under(settings))
        self.accepted = Accepted(settings.rules)
        self.sheets = FfgSheets(self.accepted)
        self.vehicles = FfgCraft(self.accepted, self.rulings)

    def house_rules(self) -> dict[str, str | int | bool]:
        return super().house_rules() | {"auto_crit": self.rulings.auto_crit}

    def state(self, who: FfgCharacter) -> str:
        return vitals.state(who, self.rulings)

    def vitals(self, who: FfgCharacter) -> Vitals:
        return vitals.vitals(who, self.rulings)

    def check(
        self,
        who: FfgCharacter,
        options: CheckOptions,
        situation: Situation[FfgCharacter],
        opponent: FfgCharacter | None = None,
    ) -> Checked[FfgCharacter]:
        self.accepted.require(options)
        if options.fear:
            return fear.check(who, options, self.rulings, situation)
        return checks.check(who, options, self.rulings, situation, opponent)

    def roll_offers(self, who: FfgCharacter, roll: KeptRoll, situation: Situation[FfgCharacter]) -> list[Offer]:
        talents = [*rerolls.on_check(who, roll, situation, self.rulings), *speeches.offers(who, roll, situation)]
        return points.offers(who, roll, situation, [*talents, *spending.offers(self._occasion(who, roll, situation))])

    def take_on_roll(
        self, who: FfgCharacter, roll: KeptRoll, key: str, chosen: tuple[int, ...], situation: Situation[FfgCharacter]
    ) -> Checked[FfgCharacter]:
        if key.startswith(speeches.PREFIX):
            return speeches.take(who, roll, key, chosen, situation, self.rulings)
        occasion = self._occasion(who, roll, situation)
        price, (roller, *others) = spending.take(occasion, key, chosen)
        return Checked(roller, purse=occasion.purse - price, effects=tuple(others))

    def _occasion(self, who: FfgCharacter, roll: KeptRoll, situation: Situation[FfgCharacter]) -> spending.Occasion:
        opponent = spending.present(situation, roll.opponent)
        return with_craft(spending.Occasion(roll.purse or Purse(), who, opponent, situation, self.rulings), roll.story)

    def hit(self, options: HitOptions, target: FfgCharacter, attacker: FfgCharacter | None) -> FfgResolution:
        self.accepted.require(options)
        return making.hit(options, target, attacker, self.rulings)

    def attack(
        self, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter, situation: Situation[FfgCharacter]
    ) -> FfgResolution:
        self.accepted.require(options)
        return making.attack(options, attacker, target, situation, self.rulings)

    def retarget(self, attack: FfgAttack, situation: Situation[FfgCharacter]) -> FfgResolution:
        return bonuses.retargeted(attack, situation, self.rulings)

    def land(self, attack: FfgAttack, situation: Situation[FfgCharacter]) -> FfgResolution:
        return landing.land(attack, situation.combatants, self.rulings)

    def offers(self, attack: FfgAttack, situation: Situation[FfgCharacter]) -> list[Offer]:
        return [*landing.offers(attack, situation, self.rulings), *rerolls.on_attack(attack, situation, self.rulings)]

    def take(
        self, attack: FfgAttack, key: str, chosen: tuple[int, ...], situation: Situation[FfgCharacter]
    ) -> FfgResolution:
        return landing.take(attack, key, chosen, situation, self.rulings)

    def roll_odds(self, who: FfgCharacter, options: AttackOptions, situation: Situation[FfgCharacter]) -> Odds:
        self.accepted.require(options)
        task = []
        if options.difficulty is not None:
            task.append(parse_difficulty(options.difficulty))
        skill = None
        if options.skill is not None:
            skill = checks.skill_named(options.skill, who)
            named = using.named(who, options.use, using.a_check(skill))
            who = using.take_up(who, named, options, situation, self.rulings).who
        return assembled_odds(checks.sources(who, skill, options, self.rulings, task, situation))

    def attack_odds(
        self,
        options: AttackOptions,
        attacker: FfgCharacter,
        target: FfgCharacter,
        situation: Situation[FfgCharacter],
        *,
        hidden: bool,
    ) -> AttackOdds:
        self.accepted.require(options)
        if hidden:
            return blind_odds(options, attacker, target, situation, self.rulings)
        return attack_odds(options, attacker, target, situation, self.rulings)

    def wound(self, who: FfgCharacter, amount: int) -> FfgOutcome:
        return harm.suffer_wounds(who, limits.bounded(amount, "`amount`", 1), self.rulings, "Not soaked")

    def heal(self, who: FfgCharacter, options: HealOptions) -> FfgOutcome:
        self.accepted.require(options)
        return healing.heal(who, options)

    def survive(self, who: FfgCharacter) -> FfgOutcome:
        return healing.survive(who, self.rulings)

    def aid(
        self,
        options: AidOptions,
        patient: FfgCharacter,
        healer: FfgCharacter | None,
        situation: Situation[FfgCharacter],
    ) -> Checked[FfgCharacter]:
        self.accepted.require(options)
        match options.aid:
            case "medicine":
                return aid.medicine(options, patient, healer, situation, self.rulings)
            case "injury":
                return aid.treat_injury(options, patient, healer, situation, self.rulings)
            case "strain":
                return aid.catch_breath(options, patient, situation, self.rulings)
        return aid.dose(options, patient, healer)

    def rest(
        self, who: FfgCharacter, days: int | None, *, bacta: bool, carer: FfgCharacter | None = None
    ) -> FfgOutcome:
        if bacta:
            return turns.stand_down(who).then(rest.bacta, days or 1, self.rulings, carer)
        return turns.stand_down(who).then(rest.rest, days or 1, self.rulings, carer)

    def end_effect(self, who: FfgCharacter, name: str) -> FfgOutcome:
        return turns.end_by_name(who, name)

    def enter(self, who: FfgCharacter, options: JoinOptions) -> tuple[FfgOutcome, Entrant]:
        self.accepted.require(options)
        return turns.enter(who, options, self.rulings)

    def at(self, who: FfgCharacter, moment: Moment) -> FfgOutcome:
        match moment:
            case "encounter begins":
                return turns.begin_encounter(who)
            case "turn begins":
                return turns.begin_turn(who, self.rulings)
            case "turn ends":
                return turns.end_turn(who)
            case "round ends":
                return turns.end_round(who, self.rulings)
            case "encounter ends":
                return turns.end_encounter(who)

    def ranges_in_reach(self, who: FfgCharacter) -> Sequence[str]:
        if who.weapon_in_hand is None:
            return RANGES
        return RANGES[: RANGES.index(who.weapon_in_hand.range) + 1]

    def turn_offers(self, who: FfgCharacter, situation: Situation[FfgCharacter]) -> list[Offer]:
        usual = maneuvers.offers(who, situation, self.rulings, hidden=self.rulings.hides(who))
        return [*on_turn.offers(who, situation, self.rulings), *usual, *hazards.offers(who, self.rulings)]

    def take_on_turn(
        self, who: FfgCharacter, key: str, chosen: tuple[int, ...], situation: Situation[FfgCharacter]
    ) -> tuple[FfgOutcome, ...]:
        if key.startswith(paying.PREFIX):
            return (on_turn.take(who, key, chosen, situation, self.rulings),)
        if key == hazards.PUT_OUT.key:
            return hazards.put_out(who, situation, self.rulings)
        return maneuvers.take(who, key, chosen, situation, self.rulings)

    def reminders(self, who: FfgCharacter) -> tuple[Event, ...]:
        return turns.reminders(who)
