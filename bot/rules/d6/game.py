"""The D6 game, as the engine sees it. `Game` says what each method is for."""

from collections.abc import Sequence

from bot.rules.common.accepting import Accepted
from bot.rules.common.dice import Dice
from bot.rules.common.events import Event, Side
from bot.rules.common.odds import AttackOdds, Odds
from bot.rules.common.options import AidOptions, AttackOptions, CheckOptions, HealOptions, HitOptions, JoinOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.d6 import (
    actions,
    checks,
    difficulty,
    hazards,
    maneuvers,
    opposed,
    own_round,
    rage,
    reversing,
    surprise,
    turns,
)
from bot.rules.d6.body import body_of
from bot.rules.d6.combat import (
    adjusting,
    blasts,
    combined_fire,
    command,
    fire_rate,
    landing,
    making,
    planning,
    preview,
    reactions,
    spends,
    wild_die,
)
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.combat.odds import attack_odds, blind_odds
from bot.rules.d6.force.feature import THE_FORCE
from bot.rules.d6.ground import OUT_OF_REACH, D6Ground, stand_off
from bot.rules.d6.moving import on_foot
from bot.rules.d6.odds import code_odds
from bot.rules.d6.play import D6Play
from bot.rules.d6.recovery import aid, offering, rest
from bot.rules.d6.sheet import LEVELS, D6Character, D6Outcome
from bot.rules.d6.sheet_rules import D6Sheets
from bot.rules.d6.tracks.stamina import Stamina
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.tracks.wounds import Wounds
from bot.rules.d6.vehicles import gunnery
from bot.rules.d6.vehicles.rules import VEHICLES, D6Craft
from bot.rules.fight import crews
from bot.rules.fight.aftermath import Aftermath
from bot.rules.fight.belongings import MEDPAC
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.encounter import Entrant
from bot.rules.fight.exposure import Lasting
from bot.rules.fight.game import Declared, Game, Means, Preview
from bot.rules.fight.hazards import HazardOptions
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import TurnOffer
from bot.rules.fight.vitals import Vitals

_TRACKS: dict[str, type[Track]] = {"d6": Stamina, "d6-wounds": Wounds}


class D6(Game[D6Character, D6Attack, Track]):
    """`d6` and `d6-wounds`, which differ only in their `Track`."""

    name = "D6"
    slots_are_open = False
    always_asks = False
    resists_hazards = True
    aids = ("medpac", "stabilize")
    character_type = D6Character
    attack_type = D6Attack
    ground = D6Ground()
    # Cards list offers in this order, and time passes in it.
    features = (
        hazards.HAZARDS,
        turns.ROUNDS,
        surprise.SURPRISE,
        fire_rate.FIRE_RATE,
        maneuvers.MANEUVERS,
        on_foot.MOVING,
        offering.FIRST_AID,
        rage.RAGING,
        adjusting.ADJUSTMENTS,
        reactions.REACTIONS,
        spends.CHARACTER_POINTS,
        THE_FORCE,
        wild_die.WILD_DIE,
        VEHICLES,
        blasts.BLASTS,
        command.COMMAND,
        own_round.OWN_ROUND,
        turns.DYING,
    )

    def __init__(self, settings: Settings, dice: Dice) -> None:
        super().__init__(settings, dice)
        self.rulings = _TRACKS[settings.rules](settings, dice)
        self.accepted = Accepted(settings.rules)
        self.sheets = D6Sheets(self.accepted, self.rulings)
        self.vehicles = D6Craft(self.accepted, self.rulings)

    def house_rules(self) -> dict[str, str | int | bool]:
        return super().house_rules() | {name: getattr(self.settings, name) for name in self.rulings.settings_used}

    def state(self, who: D6Character) -> str:
        return body_of(who, self.rulings).state()

    def vitals(self, who: D6Character) -> Vitals:
        return body_of(who, self.rulings).vitals()

    def turn_offers(self, play: D6Play, who: D6Character) -> list[TurnOffer]:
        return turns.within_reach(play, who, super().turn_offers(play, who))

    def check(
        self, play: D6Play, who: D6Character, options: CheckOptions, opponent: D6Character | None = None
    ) -> KeptRoll:
        self.accepted.require(options)
        if opponent is not None and opposed.is_contest(who, opponent, options):
            roll = opposed.check(play, who, opponent, options)
        else:
            roll = checks.check(play, who, options)
        if play.is_action_of(who.id):  # A roll in another's turn is one that the GM has asked for, and is free.
            play.put(actions.take_another(play[who.id]))
        return roll

    def declare_check(self, play: D6Play, who: D6Character, options: CheckOptions) -> str:
        self.accepted.require(options)
        planned, _ = checks.as_typed(play, who, options)
        return planned.skill or ""

    def spelled_out(self, options: CheckOptions) -> CheckOptions:
        return replace(options, difficulty=options.difficulty and difficulty.spelled_out(options.difficulty))

    def hit(self, play: D6Play, options: HitOptions, target: D6Character, attacker: D6Character | None) -> D6Attack:
        self.accepted.require(options)
        return making.hit(play, options, target, attacker)

    def declare(self, play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character) -> Declared:
        self.accepted.require(options)
        plan = planning.attack(play, options, attacker, target)
        return Declared(plan.harm.weapon.name, may_act=not (plan.check.warnings or plan.objections or plan.breaks))

    def preview(self, play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character) -> Preview:
        self.accepted.require(options)
        return preview.of(play, options, attacker, target)

    def attack(self, play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character) -> D6Attack:
        self.accepted.require(options)
        plan = planning.attack(play, options, attacker, target)
        if (metres := plan.to_hit.reach.puts_at) is not None:
            play.lead_in += (stand_off(play, attacker, target, metres),)
            plan = planning.attack(play, options, play[attacker.id], target)
        if plan.to_hit.reach.falls_short:
            play.breaks(OUT_OF_REACH)
        if plan.breaks:
            play.breaks(plan.breaks)
        made = making.attack(play, plan)
        if play.encounter.round:
            fire_rate.note_shot(play, attacker.id, made.weapon)
            play.put(actions.note_attack(play[attacker.id]))
        return made

    def combine(
        self,
        play: D6Play,
        options: AttackOptions,
        attackers: Sequence[D6Character],
        target: D6Character,
        leader: D6Character | None,
    ) -> tuple[int, list[int]]:
        return combined_fire.declare(play, options, attackers, target, leader)

    def hold_defense(self, play: D6Play, defender: int) -> None:
        reactions.hold_defense(play, defender)

    def retarget(self, play: D6Play, attack: D6Attack) -> D6Attack:
        return landing.retarget(play, attack)

    def land(self, play: D6Play, attack: D6Attack) -> D6Attack:
        return landing.land(play, attack)

    def roll_odds(self, play: D6Play, who: D6Character, options: AttackOptions) -> Odds:
        self.accepted.require(options)
        reasons = checks.modifiers(who, None, options, self.rulings)
        return replace(code_odds(checks.rollable(reasons), self.settings, options.difficulty), modifiers=tuple(reasons))

    def attack_odds(
        self, play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character, *, hidden: bool
    ) -> AttackOdds:
        self.accepted.require(options)
        return (blind_odds if hidden else attack_odds)(play, options, attacker, target)

    def wound(self, who: D6Character, amount: int) -> D6Outcome:
        return body_of(who, self.rulings).wound(amount)

    def fall(self, play: D6Play, who: D6Character, options: HazardOptions) -> None:
        play.show(hazards.fall(who, options, self.rulings))

    def expose(self, who: D6Character, kind: Lasting, options: HazardOptions) -> D6Outcome:
        return hazards.expose(who, kind, options)

    def hazard_amounts(self, kind: Lasting | None) -> list[str]:
        return hazards.amounts(kind)

    def heal(self, who: D6Character, options: HealOptions) -> D6Outcome:
        return body_of(who, self.rulings).heal(options, self.accepted)

    def without_hit(self, since: Aftermath[D6Character]) -> D6Character:
        return reversing.without_hit(since, self.rulings)

    def survive(self, who: D6Character) -> D6Outcome:
        return body_of(who, self.rulings).survive()

    def aid(self, play: D6Play, options: AidOptions, patient: D6Character, healer: D6Character | None) -> KeptRoll:
        self.accepted.require(options)
        return (aid.medpac if options.aid == "medpac" else aid.stabilize)(play, options, patient, healer)

    def rest(self, who: D6Character, days: int | None, *, bacta: bool, carer: D6Character | None = None) -> D6Outcome:
        if carer is not None and not bacta:
            raise Refusal("Rest needs no `healer` under these rules. Leave it out.")
        return rest.rest(who, days, self.rulings, bacta=bacta, healer=carer)

    def end_effect(self, who: D6Character, name: str) -> D6Outcome:
        return body_of(who, self.rulings).end_effect(name)

    def enter(self, who: D6Character, options: JoinOptions) -> tuple[D6Outcome, Entrant]:
        self.accepted.require(options)
        return Outcome(replace(who, is_in_the_order=True)), turns.enter(who, options, self.rulings)

    def leading_side(self, play: D6Play) -> Side | None:
        if ambushers := surprise.spring(play):
            return ambushers
        leading, events = turns.roll_sides(play.encounter, play.combatants, self.rulings)
        if events:
            play.tell(*events)
        return leading

    def can_attack(self, play: D6Play, who: D6Character, target: D6Character) -> bool:
        craft = crews.firing_from(who, None, target, play.combatants) if who.aboard else None
        return craft is None or gunnery.has_a_gun_for(play, who, craft)

    def cannot_act(self, play: D6Play, who: D6Character) -> str:
        return turns.cannot_act(play, who)

    def has_action_left(self, who: D6Character) -> bool:
        return actions.left(who) > 0

    def give_up_action(self, who: D6Character) -> D6Outcome:
        return actions.give_up(who, all_of_them=bool(checks.cannot_act(who, self.rulings)))

    def left_besides_action(self, play: D6Play, who: D6Character) -> str:
        more = actions.left(who) - (who.id not in play.fight.turn.acted)
        return f"{more} more" if more > 0 else ""

    def means(self, who: D6Character) -> Means:
        sheet = who.sheet
        return Means(sheet.character_points, "CP", sheet.supplies.get(MEDPAC), sheet.force_points)

    def hurts(self, who: D6Character) -> tuple[int, ...]:
        return who.stamina.maximum - who.stamina.points, LEVELS.index(who.levels.level), len(who.levels.stuns)

    def reminders(self, who: D6Character) -> tuple[Event, ...]:
        return turns.reminders(who, self.rulings)
