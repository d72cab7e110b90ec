"""The exact odds of an attack, found by putting margins of damage through the table's own track."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

from bot.rules.common.distributions import Distribution, Margin
from bot.rules.common.odds import AttackOdds, idle_dice
from bot.rules.common.options import AttackOptions
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.d6 import checks, ground
from bot.rules.d6.body import body_of
from bot.rules.d6.codes import Code
from bot.rules.d6.combat import planning
from bot.rules.d6.combat.cover import damage_through
from bot.rules.d6.combat.planning import Harm, Plan
from bot.rules.d6.conditions import FULL_COVER
from bot.rules.d6.dice import SIDES
from bot.rules.d6.events import LevelSuffered, StaminaLost, Stunned
from bot.rules.d6.odds import NOTHING, CodeOdds, code_odds, roughly, totals
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character, D6Outcome, Sheet, ThisRound
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles.events import CraftDamaged
from bot.rules.d6.vehicles.harm import LEAST_MARGINS, row_of
from bot.rules.fight.place import Place
from bot.rules.fight.vitals import DESTROYED


class _Blow(NamedTuple):
    """What one margin of damage does to the target."""

    result: str
    down: bool
    extra: int  # Stamina Points lost beyond the margin, as to a lightsaber's minimum.


def attack_odds(play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character) -> AttackOdds:
    """Work out `/attack`, whose rolls are independent."""
    plan = planning.attack(play, options, attacker, target)
    track = type(play.rulings)(play.rulings.settings, idle_dice())
    harm, body = plan.harm, body_of(target, track)
    roll, ways_in = _ways_in(plan, track.settings)
    hit = sum((chance for chance, _ in ways_in), Fraction())
    if plan.disarms or body.immunity(harm.weapon, stun=harm.stun):
        return AttackOdds(harm.weapon.name, roll, hit, Fraction(), "margin", down=Fraction())
    if target.is_craft:
        return _on_a_craft(harm, roll, track)
    suffer = partial(body.suffer, harm.weapon, stun=harm.stun)
    resistance = _totals(harm.resistance, roll)
    damage, down = Fraction(), Fraction()
    results: defaultdict[str, Fraction] = defaultdict(Fraction)
    for chance, dealt in ways_in:
        margin = Margin(dealt, resistance)
        blows = _for_each(margin.values, lambda by: _blow(target, suffer(by), by, track))
        damage += chance * margin.expect(
            [max(by, 0) + blow.extra for by, blow in zip(margin.values, blows, strict=True)]
        )
        down += chance * margin.expect([blow.down for blow in blows])
        for name in dict.fromkeys(blow.result for blow in blows if blow.result):
            results[name] += chance * margin.expect([blow.result == name for blow in blows])
    return AttackOdds(
        harm.weapon.name,
        roll,
        hit,
        damage=damage,
        unit=_unit(suffer(_totals(harm.damage, roll).values[-1] - resistance.low)),
        down=None if track.state(target) else down,
        results=tuple((name, chance) for name, chance in results.items() if chance),
    )


def _on_a_craft(harm: Harm, roll: CodeOdds, track: Track) -> AttackOdds:
    """Put each row of the chart through a craft, with each face of the die for its table."""
    margin = Margin(_totals(harm.damage, roll), _totals(harm.resistance, roll))
    results: defaultdict[str, Fraction] = defaultdict(Fraction)
    for row, least in enumerate(LEAST_MARGINS, 1):
        chance = roll.success * margin.expect([row_of(by) == row for by in margin.values])
        for face in range(1, SIDES + 1):
            loaded = type(track)(track.settings, partial(min, face))
            outcome = body_of(harm.target, loaded).suffer(harm.weapon, least, stun=harm.stun)
            levels = [event.level for event in outcome.events if isinstance(event, CraftDamaged)]
            results[DESTROYED if outcome.who.dead else levels[0]] += chance / SIDES
    damage = roll.success * margin.expect([max(by, 0) for by in margin.values])
    listed = sorted((pair for pair in results.items() if pair[1]), key=lambda pair: pair[0] == DESTROYED)
    return AttackOdds(
        harm.weapon.name, roll, roll.success, damage, "margin", down=results[DESTROYED], results=tuple(listed)
    )


def blind_odds(play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character) -> AttackOdds:
    """Work out an attack from what anyone can see of its target: conditions, range, and this round's dodge or parry."""
    outline = D6Character(
        id=target.id,
        name=target.name,
        side="pc",
        sheet=Sheet(codes={"Strength": Code(1)}, droid=target.is_droid),
        conditions=target.conditions,
        place=target.place or Place(ground.at(play, target)),
        stride=target.stride,
        aboard=target.aboard,
        round=ThisRound(dodge=target.round.dodge, parry=target.round.parry),
    )
    if target.sheet.craft is not None:  # Its scale and its speed are plain to see.
        plain = replace(target.sheet.craft, hull=Code(1), shields=Code())
        outline = replace(outline, sheet=Sheet(craft=plain), craft=target.craft)
    plan = planning.attack(play, options, attacker, outline)
    harm, (roll, ways_in) = plan.harm, _ways_in(plan, play.rulings.settings)
    hit = sum((chance for chance, _ in ways_in), Fraction())
    damage = Fraction()
    if not plan.disarms and not body_of(outline, play.rulings).immunity(harm.weapon, stun=harm.stun):
        damage = sum((chance * dealt.mean for chance, dealt in ways_in), Fraction())
    return AttackOdds(harm.weapon.name, roll, hit, damage, "unresisted")


def chance_to_hit(plan: Plan, settings: Settings, reaction: Code | None = None) -> Fraction:
    """Give the chance that an attack reaches its difficulty, past any cover.

    A `reaction` is the code of a dodge or parry that is yet to be rolled, and that the plan has as a total of 0.
    """
    cover = plan.to_hit.cover
    if cover and cover.name == FULL_COVER:
        return Fraction()
    roll = replace(code_odds(checks.combined(plan.check.reasons), settings), least=Distribution(plan.blast_dodge))
    defense = roughly(_totals(reaction, roll)) if reaction else NOTHING
    if reaction and plan.harm.weapon.blast:
        roll, defense = replace(roll, least=defense), NOTHING
    return roll.reaching(plan.to_hit.difficulty, cover.dice if cover else 0, defense)


def _ways_in(plan: Plan, settings: Settings) -> tuple[CodeOdds, list[tuple[Fraction, Distribution]]]:
    """Give the roll to hit, and each way in which an attack can reach its target: the chance, and the damage then."""
    to_hit, reasons = plan.to_hit, plan.check.reasons
    roll = code_odds(checks.combined(reasons), settings)
    roll = replace(roll, difficulty=to_hit.difficulty, modifiers=reasons, least=Distribution(plan.blast_dodge))
    damage, cover = _totals(plan.harm.damage, roll), to_hit.cover
    if cover is None:
        return roll, [(roll.success, damage)]

    clean = chance_to_hit(plan, settings)
    ways_in = [(clean, damage)]
    if cover.body and not plan.disarms:
        on_the_cover = roll.success - clean
        ways_in += [(on_the_cover * chance, dealt) for chance, dealt in _through(plan.harm, cover.body, roll)]
    return replace(roll, difficulty=to_hit.difficulty.plus(cover.name.lower(), Code(cover.dice))), ways_in


def _through(harm: Harm, body: int, roll: CodeOdds) -> Iterator[tuple[Fraction, Distribution]]:
    """List the damage that may be left of a shot that hits cover, each with its chance."""
    margin = Margin(_totals(harm.damage, roll), totals(Code(body), subtracts=roll.subtracts))
    whole = harm.damage if isinstance(harm.damage, Code) else harm.weapon.damage
    left = [damage_through(whole, by) for by in margin.values]
    for code in dict.fromkeys(left):
        if code is not None:
            yield margin.expect([each == code for each in left]), totals(code, subtracts=roll.subtracts)


def _totals(amount: int | Code, roll: CodeOdds) -> Distribution:
    return totals(amount, subtracts=roll.subtracts) if isinstance(amount, Code) else Distribution(amount)


def _for_each(margins: range, blow_at: Callable[[int], _Blow]) -> list[_Blow]:
    """Give the blow at every margin. A harder hit never does less, so like blows lie together and bisecting will do."""

    def differs(blow: _Blow, by: int) -> bool:
        return blow_at(by) != blow

    blows: list[_Blow] = []
    while rest := margins[len(blows) :]:
        first = blow_at(rest[0])
        blows += [first] * bisect_left(rest, True, key=partial(differs, first))
    return blows


def _blow(before: D6Character, outcome: D6Outcome, by: int, track: Track) -> _Blow:
    extra = max(_stamina_lost(outcome) - max(by, 0), 0)
    return _Blow(_result(before, outcome, track), _goes_down(before, outcome.who, track), extra)


def _stamina_lost(outcome: D6Outcome) -> int:
    return sum(event.points for event in outcome.events if isinstance(event, StaminaLost))


def _unit(worst: D6Outcome) -> Literal["stamina", "stun", "margin"]:
    """Tell from the hardest hit what the track counts. Wound levels count nothing, which leaves the margin itself."""
    if any(isinstance(event, Stunned) for event in worst.events):
        return "stun"
    if _stamina_lost(worst):
        return "stamina"
    return "margin"


def _goes_down(before: D6Character, after: D6Character, track: Track) -> bool:
    """Tell whether a character is out of the fight, or newly stunned so that they cannot act."""
    return bool(track.state(after) or (track.stunned_as(after) and not track.stunned_as(before)))


def _result(before: D6Character, outcome: D6Outcome, track: Track) -> str:
    """Name the state or wound level that a hit has brought a character to, if any."""
    state = track.state(outcome.who)
    if state and state == track.state(before):
        return ""
    if state:
        return state
    if _goes_down(before, outcome.who, track):
        return track.stunned_as(outcome.who)
    return next((event.level for event in outcome.events if isinstance(event, LevelSuffered)), "")
