"""The Fantasy Flight game, as the engine sees it. `Game` says what each method is for."""

from bot.rules.common import limits
from bot.rules.common.accepting import Accepted
from bot.rules.common.dice import Dice
from bot.rules.common.events import Event
from bot.rules.common.odds import AttackOdds, Odds
from bot.rules.common.options import AidOptions, AttackOptions, CheckOptions, HealOptions, HitOptions, JoinOptions
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.ffg import (
    call_terms,
    chase,
    checks,
    falling,
    fear,
    gear,
    harm,
    hazards,
    lapsing,
    maneuvers,
    moving,
    reversing,
    symbols,
    turns,
    vitals,
)
from bot.rules.ffg.campaign.session import FfgSessions
from bot.rules.ffg.combat import (
    adjusting,
    after_a_hit,
    against_craft,
    bonuses,
    buying,
    dodging,
    footing,
    landing,
    making,
    parrying,
    preview,
    ripostes,
    spends,
)
from bot.rules.ffg.combat.attack import INFLICTS, FfgAttack
from bot.rules.ffg.combat.odds import attack_odds, blind_odds
from bot.rules.ffg.effects import USUAL_ROUNDS
from bot.rules.ffg.force import points
from bot.rules.ffg.force import turn as force
from bot.rules.ffg.ground import FfgGround
from bot.rules.ffg.notation import parse_difficulty
from bot.rules.ffg.odds import assembled_odds
from bot.rules.ffg.play import FfgPlay, FfgRoll
from bot.rules.ffg.recovery import aid, healing, rest
from bot.rules.ffg.recovery import on_turn as first_aid
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.sheet_rules import FfgSheets
from bot.rules.ffg.talents import feats, on_turn, rerolls, speeches, using
from bot.rules.ffg.vehicles import gunnery
from bot.rules.ffg.vehicles import turns as craft_turns
from bot.rules.ffg.vehicles.rules import FfgCraft
from bot.rules.fight.aftermath import Aftermath
from bot.rules.fight.belongings import PATCH, STIMPACK
from bot.rules.fight.encounter import Entrant
from bot.rules.fight.exposure import Lasting
from bot.rules.fight.fight_state import FightState
from bot.rules.fight.game import Declared, Game, Means, Preview
from bot.rules.fight.hazards import HazardOptions, suggestions
from bot.rules.fight.offers import TurnOffer
from bot.rules.fight.secrecy import Viewer
from bot.rules.fight.vitals import Vitals


class Ffg(Game[FfgCharacter, FfgAttack, Rulings]):
    """`ffg` and `ffg-core`, which differ only in their `Rulings`."""

    name = "FFG"
    initiative_skills = ("Vigilance", "Cool")
    slots_are_open = True
    always_asks = True
    resists_hazards = False
    rest_takes_a_healer = True
    aids = ("stimpack", "patch", "medicine", "injury", "strain")
    usual_rounds = dict.fromkeys(INFLICTS.values(), 1) | USUAL_ROUNDS
    character_type = FfgCharacter
    attack_type = FfgAttack
    roll_type = FfgRoll
    sessions = FfgSessions()
    ground = FfgGround()
    # Cards list offers, and time takes effect, in this order.
    features = (
        adjusting.FEATURE,
        chase.FEATURE,
        force.FEATURE,
        footing.FEATURE,
        dodging.FEATURE,
        against_craft.FEATURE,
        parrying.FEATURE,
        ripostes.FEATURE,
        after_a_hit.FEATURE,
        symbols.FEATURE,
        buying.FEATURE,
        rerolls.FEATURE,
        speeches.FEATURE,
        moving.FEATURE,
        first_aid.FEATURE,
        on_turn.FEATURE,
        feats.FEATURE,
        maneuvers.FEATURE,
        turns.FEATURE,
        hazards.FEATURE,
        craft_turns.FEATURE,
        lapsing.FEATURE,
        gear.FEATURE,
    )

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
        self, play: FfgPlay, who: FfgCharacter, options: CheckOptions, opponent: FfgCharacter | None = None
    ) -> FfgRoll:
        self.accepted.require(options)
        if options.fear:
            return fear.check(play, who, options)
        return checks.check(play, who, options, opponent)

    def declare_check(self, play: FfgPlay, who: FfgCharacter, options: CheckOptions) -> str:
        self.accepted.require(options)
        planned = fear.plan(play, who, options) if options.fear else checks.plan(play, who, options)
        checks.require_throwable(planned.sources, options.rolled)
        return planned.skill or ""

    def spelled_out(self, options: CheckOptions) -> CheckOptions:
        return call_terms.spelled_out(options)

    def hit(self, play: FfgPlay, options: HitOptions, target: FfgCharacter, attacker: FfgCharacter | None) -> FfgAttack:
        self.accepted.require(options)
        return making.hit(play, options, target, attacker)

    def declare(self, play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> Declared:
        self.accepted.require(options)
        return making.declare(play, options, attacker, target)

    def preview(self, play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> Preview:
        self.accepted.require(options)
        return preview.of(play, options, attacker, target)

    def attack(self, play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> FfgAttack:
        self.accepted.require(options)
        return making.attack(play, options, attacker, target)

    def could_react(self, target: FfgCharacter) -> bool:
        return not target.is_npc and dodging.dodge_of(target, self.rulings) is not None

    def can_attack(self, play: FfgPlay, who: FfgCharacter, target: FfgCharacter) -> bool:
        return gunnery.can_fire_at(play, who, target)

    def retarget(self, play: FfgPlay, attack: FfgAttack) -> FfgAttack:
        return spends.with_blast_moved(play, bonuses.retargeted(play, replace(attack, strayed_from=0)))

    def land(self, play: FfgPlay, attack: FfgAttack) -> FfgAttack:
        return landing.land(play, attack)

    def land_the_rest(self, play: FfgPlay, attack: FfgAttack) -> FfgAttack:
        return landing.land_the_rest(play, attack)

    def roll_odds(self, play: FfgPlay, who: FfgCharacter, options: AttackOptions) -> Odds:
        self.accepted.require(options)
        task = [] if options.difficulty is None else [parse_difficulty(options.difficulty)]
        skill = None
        if options.skill is not None:
            skill = checks.skill_named(options.skill, who)
            who = using.take_up(who, using.named(who, options.use, using.a_check(skill)), options, play).who
        return assembled_odds(checks.sources(play, who, skill, options, task))

    def attack_odds(
        self, play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter, *, hidden: bool
    ) -> AttackOdds:
        self.accepted.require(options)
        if hidden:
            return blind_odds(play, options, attacker, target)
        return attack_odds(play, options, attacker, target)

    def wound(self, who: FfgCharacter, amount: int) -> FfgOutcome:
        return harm.suffer_wounds(who, limits.bounded(amount, "`amount`", 1), self.rulings, "Not soaked")

    def fall(self, play: FfgPlay, who: FfgCharacter, options: HazardOptions) -> FfgRoll | None:
        return falling.fall(play, who, options)

    def expose(self, who: FfgCharacter, kind: Lasting, options: HazardOptions) -> FfgOutcome:
        return hazards.expose(who, kind, options, self.rulings)

    def hazard_amounts(self, kind: Lasting | None) -> list[str]:
        return list(falling.BANDS) if kind is None else suggestions(hazards.EXAMPLES[kind])

    def heal(self, who: FfgCharacter, options: HealOptions) -> FfgOutcome:
        self.accepted.require(options)
        return healing.heal(who, options)

    def without_hit(self, since: Aftermath[FfgCharacter]) -> FfgCharacter:
        return reversing.without_hit(since)

    def without_spends(self, refunded: FfgCharacter, since: Aftermath[FfgCharacter]) -> FfgCharacter:
        return reversing.without_spends(refunded, since)

    def survive(self, who: FfgCharacter) -> FfgOutcome:
        return healing.survive(who, self.rulings)

    def aid(
        self, play: FfgPlay, options: AidOptions, patient: FfgCharacter, healer: FfgCharacter | None
    ) -> FfgRoll | None:
        self.accepted.require(options)
        match options.aid:
            case "medicine":
                return aid.medicine(play, options, patient, healer)
            case "injury":
                return aid.treat_injury(play, options, patient, healer)
            case "strain":
                return aid.catch_breath(play, options, patient)
        aid.dose(play, options, patient, healer)
        return None

    def means(self, who: FfgCharacter) -> Means:
        spare = who.wound_pool - who.wounds if who.strain_threshold is None else who.strain_threshold - who.strain
        return Means(
            spare, "strain", who.sheet.supplies.get(PATCH if who.sheet.droid else STIMPACK), -who.force.conflict
        )

    def hurts(self, who: FfgCharacter) -> tuple[int, ...]:
        # A little strain is what a Dodge or a threat costs, so it counts only past half the threshold.
        return who.wounds, len(who.unhealed), max(who.strain - (who.strain_threshold or 0) // 2, 0)

    def can_catch_breath(self, who: FfgCharacter) -> bool:
        return who.strain > 0 and not who.care.caught_breath

    def rest(
        self, who: FfgCharacter, days: int | None, *, bacta: bool, carer: FfgCharacter | None = None
    ) -> FfgOutcome:
        return rest.stand_down(who).then(rest.bacta if bacta else rest.rest, days or 1, self.rulings, carer)

    def end_effect(self, who: FfgCharacter, name: str) -> FfgOutcome:
        return turns.end_by_name(who, name)

    def enter(self, who: FfgCharacter, options: JoinOptions) -> tuple[FfgOutcome, Entrant]:
        self.accepted.require(options)
        alone = self.play(FightState(game=self))  # Initiative takes nothing from allies or from Destiny.
        return turns.enter(alone, who, options)

    def turn_offers(self, play: FfgPlay, who: FfgCharacter) -> list[TurnOffer]:
        return checks.allowed(super().turn_offers(play, who), who, self.rulings)

    def cannot_act(self, play: FfgPlay, who: FfgCharacter) -> str:
        return "Staggered and Immobilized" if who.is_helpless else ""

    def unspent(self, play: FfgPlay, who: FfgCharacter) -> tuple[Event, ...]:
        return tuple(points.unspent(play, who)) if who.sheet.force_rating else ()

    def left_besides_action(self, play: FfgPlay, who: FfgCharacter) -> str:
        return maneuvers.left(who)

    def begin_round(self, play: FfgPlay) -> None:
        chase.run(play)

    def reminders(self, who: FfgCharacter) -> tuple[Event, ...]:
        return turns.reminders(who)
