"""Stamina Points: the track of `d6`."""

from bot.rules.common.events import EffectEnded, Healed
from bot.rules.common.options import HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import number
from bot.rules.common.values import replace
from bot.rules.d6 import checks, dropping
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import Throw, throw_or_take, throw_plain
from bot.rules.d6.events import GripRolled, NoDamage, StaminaLost, StaminaRolled, Stunned
from bot.rules.d6.force import upkeep
from bot.rules.d6.force.powers import RESIST_STUN
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, D6Outcome, StaminaPoints
from bot.rules.d6.tracks.track import MORTALLY_WOUNDED, Track
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.vitals import DEAD, INCAPACITATED, Gauge, Status, Vitals, health_of

INCAPACITATED_AT = 0
MORTALLY_WOUNDED_AT = -12
DEAD_AT = -20
FALLS_AT = 5
LIGHTSABER_MINIMUM = 1
TOO_HEAVY_TO_STUN = Code(7)
MEDPAC = Code(2)
STUNNED = "Stunned"


def roll_stamina(who: D6Character, rolled: str | None, rulings: Rulings) -> D6Outcome:
    """Roll Stamina, or Strength without the skill, with no Wild Die. The code's pips are the least it can give."""
    code = checks.own_code(who, "stamina").code
    if rolled is None:
        thrown = throw_plain(code, rulings.dice)
    else:
        thrown = Throw(number(rolled, "`rolled`", 1), code)
    points = max(thrown.total, 1)
    if rulings.settings.stamina_floor:
        points = max(points, code.in_pips)
    return Outcome(replace(who, stamina=StaminaPoints(points, points)), (StaminaRolled(thrown, points),))


class Stamina(Track):
    """Damage that gets past resistance comes off Stamina Points. `Track` says what each method is for."""

    settings_used = ("stamina_floor", "wild_one", "easy", "stun_armor", "death", "reactions")

    def state(self, who: D6Character) -> str:
        if who.dead:
            return DEAD
        if who.stamina.points <= MORTALLY_WOUNDED_AT:
            return MORTALLY_WOUNDED
        if who.stamina.points <= INCAPACITATED_AT:
            return INCAPACITATED
        return ""

    def vitals(self, who: D6Character) -> Vitals:
        body, state = who.stamina, self.state(who)
        statuses = []
        if body.stunned_rounds:
            statuses.append(Status(STUNNED, body.stunned_rounds, secret=True))
        return Vitals(
            health_of(state or self.stunned_as(who), body.maximum - body.points, body.maximum),
            state,
            gauges=(Gauge("Stamina", body.points, body.maximum),),
            statuses=tuple(statuses),
        )

    def stunned_as(self, who: D6Character) -> str:
        return STUNNED if who.stamina.stunned_rounds else ""

    def require_stun_setting(self, damage: Code) -> None:
        if damage.in_pips >= TOO_HEAVY_TO_STUN.in_pips:
            raise Refusal(
                f"Only a blaster below {TOO_HEAVY_TO_STUN} has a stun setting, and this is {damage}. "
                "Attack without stun or, for a weapon made to stun such as a riot gun, give it `qualities:stun only`."
            )

    def armor_resists_stun(self) -> bool:
        return self.settings.stun_armor

    def hurt(self, who: D6Character, margin: int, *, lightsaber: bool = False, grip: int | None = None) -> D6Outcome:
        points = max(margin, 0)
        if lightsaber:
            points = max(points, LIGHTSABER_MINIMUM)
        if not points:
            return Outcome(who, (NoDamage(),))
        left = who.stamina.points - points
        hurt = replace(self.unsettled(who), stamina=replace(who.stamina, points=left), dead=left <= DEAD_AT)
        outcome = Outcome(hurt, (StaminaLost(points, minimum=points > margin),)).then(self.lose_actions)
        outcome = outcome.then(upkeep.drop_all)
        if points < FALLS_AT or hurt.dead:
            return outcome
        outcome = outcome.then(conditions.gain, conditions.PRONE)
        if self.state(who) and who.in_hand is None:
            return outcome
        return outcome.then(self._keep_hold, grip)

    def _keep_hold(self, who: D6Character, grip: int | None) -> D6Outcome:
        """Roll Easy Dexterity to keep what is in hand. The incapacitated just drop it."""
        easy = self.settings.easy
        if self.state(who):
            return dropping.drop(who)
        if grip is None and "Dexterity" not in who.sheet.codes:
            return Outcome(who, (GripRolled(None, easy),))
        code = checks.combined(checks.for_skill(who, "Dexterity"))
        if grip is None and code.dice < 1:
            return dropping.drop(who)
        thrown = throw_or_take(code if grip is None else grip, self)
        outcome = Outcome(who, (GripRolled(thrown, easy),))
        if thrown.total < easy:
            return outcome.then(dropping.drop)
        return outcome

    def stun(self, who: D6Character, margin: int, *, has_acted: bool) -> D6Outcome:
        if margin <= 0:
            return Outcome(who, (NoDamage(),))
        if who.force.is_up(RESIST_STUN):
            margin = 1
        if margin >= who.stamina.stunned_rounds:
            who = replace(who, stamina=replace(who.stamina, stunned_rounds=margin, stun_waits=has_acted))
        outcome = Outcome(who, (Stunned(who.stamina.stunned_rounds),))
        return outcome.then(conditions.gain, conditions.PRONE).then(upkeep.drop_all)

    def wake(self, who: D6Character, rounds: int) -> D6Outcome:
        before = who.stamina.stunned_rounds
        if not before:
            return Outcome(who)
        woken = replace(who, stamina=replace(who.stamina, stunned_rounds=max(before - rounds, 0)))
        if 0 < before <= rounds:
            return Outcome(woken, (EffectEnded(STUNNED),))
        return Outcome(woken)

    def shake_off(self, who: D6Character, status: str) -> D6Outcome:
        return self.end_encounter(who)

    def end_round(self, who: D6Character) -> D6Outcome:
        if who.stamina.stun_waits:
            return Outcome(replace(who, stamina=replace(who.stamina, stun_waits=False)))
        return self.wake(who, 1)

    def end_encounter(self, who: D6Character) -> D6Outcome:
        return self.wake(who, who.stamina.stunned_rounds)

    def heal(self, who: D6Character, options: HealOptions) -> D6Outcome:
        if options.stamina is None and options.stun is None:
            raise Refusal("Say what to heal: `stamina:5`, or `stun:2` in rounds.")
        return self._restore(who, options.stamina or 0)

    def rounds_of_stun(self, who: D6Character) -> int:
        return who.stamina.stunned_rounds

    def _restore(self, who: D6Character, points: int) -> D6Outcome:
        body = who.stamina
        gained = min(points, body.maximum - body.points)
        if not gained:
            return Outcome(who)
        healed = replace(who, stamina=replace(body, points=body.points + gained))
        return Outcome(healed, (Healed("stamina", gained),))

    def survive(self, who: D6Character) -> D6Character:
        points = min(max(who.stamina.points, MORTALLY_WOUNDED_AT + 1), INCAPACITATED_AT)
        return replace(who, stamina=replace(who.stamina, points=points))

    def only_wounded(self, who: D6Character) -> D6Outcome:
        return self._restore(who, INCAPACITATED_AT + 1 - who.stamina.points)

    def medpac_band(self, who: D6Character) -> str | None:
        if self.state(who) == MORTALLY_WOUNDED:
            return "Difficult"
        if self.state(who) == INCAPACITATED:
            return "Moderate"
        if who.stamina.points < who.stamina.maximum:
            return "Easy"
        return None

    def medpac(self, who: D6Character) -> D6Outcome:
        if self.state(who) == MORTALLY_WOUNDED:
            return self._restore(who, INCAPACITATED_AT - who.stamina.points)
        if self.state(who) == INCAPACITATED:
            return self._restore(who, INCAPACITATED_AT + 1 - who.stamina.points)
        return self._restore(who, throw_plain(MEDPAC, self.dice).total)

    def rest(self, who: D6Character, days: int) -> D6Outcome:
        points = 0
        for _ in range(days):
            if who.stamina.points + points < who.stamina.maximum:
                points += throw_plain(who.sheet.strength, self.dice).total
        return self._restore(who, points)

    def is_hurt(self, who: D6Character) -> bool:
        return who.stamina.points < who.stamina.maximum

    def heal_naturally(self, who: D6Character, bonus: Code) -> D6Outcome:
        return self._restore(who, throw_plain(who.sheet.strength + bonus, self.dice).total)

    def bacta(self, who: D6Character, days: int | None) -> D6Outcome:
        return self._restore(who, who.stamina.maximum - who.stamina.points)

    def two_levels_worse(self, who: D6Character) -> D6Outcome:
        worse = DEAD_AT if self.state(who) else INCAPACITATED_AT  # Hurt counts as Wounded.
        after = replace(self.unsettled(who), stamina=replace(who.stamina, points=worse), dead=worse == DEAD_AT)
        return Outcome(after, (StaminaLost(who.stamina.points - worse),))
