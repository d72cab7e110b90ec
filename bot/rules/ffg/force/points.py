"""Spending a roll's Force points, and paying to use the pips of the other colour."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct, field

from bot.rules.common import limits
from bot.rules.common.events import Reminded
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import checks
from bot.rules.ffg.dice import Pool, Source, Symbols
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.force import attacks, lasting, powers, using
from bot.rules.ffg.force.events import ForceSpent, ForceUsed, PipsTaken, SoFar
from bot.rules.ffg.force.powers import POWERS, Power
from bot.rules.ffg.harm import suffer_strain
from bot.rules.ffg.owed import times
from bot.rules.ffg.play import FfgPlay, FfgRoll, ForcePoints, present, rolls_this_turn
from bot.rules.ffg.recovery.healing import heal_wounds
from bot.rules.ffg.sheet import ASSUMED_CHARACTERISTIC, FfgCharacter, FfgOutcome
from bot.rules.ffg.vitals import can_choose_strain
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.destiny import COLOUR_OF, OTHER_COLOUR, DestinyUsed
from bot.rules.fight.offers import Chosen, Offer, RollOffer
from bot.rules.fight.purse import Purse

_ADDED = "Force points"  # The label of the symbols that Enhance adds to a pool.


class ForceRoll(Struct, frozen=True):
    """A kept roll that is known to have Force dice."""

    kept: FfgRoll
    thrown: PoolRolled
    force: ForcePoints

    @property
    def used(self) -> ForceUsed:
        """What they were rolled for."""
        return self.force.used

    @property
    def so_far(self) -> SoFar:
        """All that has been paid and spent."""
        return self.force.so_far

    @property
    def purse(self) -> Purse:
        """The symbols that are left."""
        return self.kept.purse or Purse()

    @property
    def points(self) -> int:
        """The Force points that are left."""
        own: int = getattr(self.thrown.symbols, self.used.own)
        return own + self.so_far.light + self.so_far.dark - self.so_far.points

    @property
    def other_pips(self) -> int:
        """The pips of the other colour that have not been paid for."""
        other: int = getattr(self.thrown.symbols, OTHER_COLOUR[self.used.own])
        return other - self.so_far.light - self.so_far.dark

    @property
    def power(self) -> Power:
        """The power that it is for."""
        return POWERS.get(self.used.power, Power())

    @property
    def passed(self) -> bool:
        """Whether its check passed, if it had one."""
        return not self.thrown.skill or self.thrown.symbols.passed


def _with_force_dice(kept: FfgRoll) -> ForceRoll | None:
    return None if kept.force is None or kept.thrown is None else ForceRoll(kept, kept.thrown, kept.force)


class Use(Struct, frozen=True):
    """One way to spend Force points: an `amount` to heal, deal or stop, or symbols that are `added` to the check."""

    key: str
    name: str
    points: int
    amount: int | None = None
    added: Symbols = field(default_factory=Symbols)


def _uses(who: FfgCharacter, roll: ForceRoll, target: FfgCharacter | None, points: int) -> list[Use]:
    """List what this many points could buy."""
    does = roll.power.does
    if roll.force.finished:
        return []
    if does == "enhance":
        return list(_enhancements(roll, target, points))
    if not roll.passed:
        return []
    if not does:
        return [Use(f"spend.{count}", f"Spend {counted(count, 'Force point')}", count) for count in _one_to_all(points)]
    if target is None or (does == "heal" and using.why_not_heal(target)):
        return []
    return [use for use in _workings(who, roll) if use.points <= points]


def _one_to_all(count: int) -> list[int]:
    """List how many to offer: any of the first few, or all."""
    return sorted({*range(1, min(count, 4) + 1), count} - {0})


def _enhancements(roll: ForceRoll, target: FfgCharacter | None, points: int) -> Iterator[Use]:
    if roll.passed and using.is_attack(roll.power, roll.thrown.skill, target):
        yield Use("strike", "Strike", 0, amount=0)
    for count in _one_to_all(points):
        name = f"Add {counted(count, 'success', 'successes')}"
        yield Use(f"success.{count}", name, count, added=Symbols(success=count))
    for count in _one_to_all(points):
        if _purse_after(roll, Symbols(advantage=count)).threat >= 0:  # It cannot cancel threat that has been spent.
            yield Use(f"advantage.{count}", f"Add {count} advantage", count, added=Symbols(advantage=count))


def _purse_after(roll: ForceRoll, added: Symbols) -> Purse:
    return roll.purse + checks.purse_of(roll.thrown.symbols + added) - checks.purse_of(roll.thrown.symbols)


def _workings(who: FfgCharacter, roll: ForceRoll) -> Iterator[Use]:
    """List a power as it is, and with its Strength upgrades for one more point."""
    power, name, listed = roll.power, roll.used.power, who.sheet.powers
    if power.does == "hurl":
        yield Use("power", name, roll.used.needs, attacks.hurled_damage(roll.used.silhouette))
        return
    amount = who.lowered(
        power.characteristic, who.sheet.characteristics.get(power.characteristic, ASSUMED_CHARACTERISTIC)
    )
    if powers.ranks(listed, power.tree, "medicine"):
        amount += who.sheet.skills.get("Medicine", 0)
    if power.does == "protect":
        amount += roll.thrown.symbols.net_successes
    yield Use("power", name, roll.used.needs, amount)
    if strength := powers.ranks(listed, power.tree, "strength"):
        yield Use("stronger", f"{name} with Strength", roll.used.needs + 1, amount + strength)


def _conflict_for(who: FfgCharacter, roll: ForceRoll, use: Use) -> int:
    """Count the Conflict of a spend: the power's own, and a dark-sider's for each dark pip. NPCs track none."""
    if who.is_npc:
        return 0
    conflict = roll.power.conflict
    if roll.used.own == "dark":
        conflict += max(use.points - roll.force.paid_for, 0)
    return conflict


def _label(who: FfgCharacter, roll: ForceRoll, use: Use) -> str:
    """Name a use with what it would do, unless that is an NPC's number."""
    if not use.amount or who.is_npc:
        return use.name
    if roll.power.does == "protect":
        return f"{use.name}: {use.amount} less damage"
    if roll.power.does in ("heal", "harm"):
        return f"{use.name}: {counted(use.amount, 'wound')}"
    return f"{use.name}: {use.amount + roll.thrown.symbols.net_successes} damage"


def _price(who: FfgCharacter, roll: ForceRoll, use: Use) -> str:
    costs = []
    if roll.power.does:  # Otherwise the points are all that its name has to say.
        costs.append(counted(use.points, "Force point"))
    if conflict := _conflict_for(who, roll, use):
        costs.append(f"{conflict} Conflict")
    return ", ".join(costs)


def _pips_taken(who: FfgCharacter, roll: ForceRoll, count: int) -> PipsTaken:
    so_far = roll.so_far
    taken = PipsTaken(OTHER_COLOUR[roll.used.own], count, destiny=not (so_far.light or so_far.dark))
    if taken.colour == "light":
        taken.so_far = replace(so_far, light=so_far.light + count)
        return taken
    if not who.is_npc:
        taken.conflict = count
    taken.so_far = replace(so_far, dark=so_far.dark + count, conflict=so_far.conflict + taken.conflict)
    return taken


def price_of_pips(taken: PipsTaken) -> str:
    """Write what pips of the other colour cost."""
    costs = [f"{taken.count} strain"]
    if taken.destiny:
        costs.insert(0, "1 Destiny")
    if taken.conflict:
        costs.append(f"{taken.conflict} Conflict")
    return ", ".join(costs)


def _pip_offers(who: FfgCharacter, roll: ForceRoll, target: FfgCharacter | None) -> Iterator[RollOffer]:
    """Offer the other colour's pips, if they could buy more: the fewest that would, and the most that are of use."""
    costs = {use.points for use in _uses(who, roll, target, roll.points + roll.other_pips)}
    lacking = sorted(cost - roll.points for cost in costs if cost > roll.points)
    for count in dict.fromkeys(lacking[:1] + lacking[-1:]):
        taken = _pips_taken(who, roll, count)
        name, take = times(f"Use {taken.colour}", count), partial(_take_pips, roll, taken)
        yield Offer(f"points.pips.{count}", name, price_of_pips(taken), take, speaks_for_itself=True)


def menu(play: FfgPlay, who: FfgCharacter, kept: FfgRoll) -> str:
    """Give the heading of the roller's one menu for Force points and symbols, if there are points to spend."""
    if (roll := _with_force_dice(kept)) is None:
        return ""
    if not any(use.points for use in _uses(who, roll, present(play, roll.used.target_id), roll.points)):
        return ""
    return f"Spend {', '.join([counted(roll.points, 'Force point'), *roll.purse.for_roller.words])}"


def unspent(play: FfgPlay, who: FfgCharacter) -> Iterator[Reminded]:
    """Name the Force points of this turn's rolls that could still have bought something, as the turn ends."""
    for kept in rolls_this_turn(play, who):
        if (roll := _with_force_dice(kept)) is not None and menu(play, who, kept):
            yield Reminded(roll.used.power or "The Force", f"{counted(roll.points, 'Force point')} lapsed unspent.")


def offers(play: FfgPlay, who: FfgCharacter, kept: FfgRoll) -> list[RollOffer]:
    """List what a roll's pips can buy. A use that takes no points is a button."""
    if (roll := _with_force_dice(kept)) is None:
        return []
    target, heading = present(play, roll.used.target_id), menu(play, who, kept)
    uses: list[RollOffer] = []
    for use in _uses(who, roll, target, roll.points):
        offer = Offer(
            f"points.{use.key}", _label(who, roll, use), "", partial(_spend, roll, use), speaks_for_itself=True
        )
        uses.append(replace(offer, price=_price(who, roll, use), menu=heading) if use.points else offer)
    pips = list(_pip_offers(who, roll, target))
    return [*pips, *uses] if heading else [*uses, *pips]


def _spend(roll: ForceRoll, use: Use, play: FfgPlay, _: Chosen) -> FfgRoll:
    who = play[roll.kept.character]
    conflict, finishes = _conflict_for(who, roll, use), use.amount is not None
    so_far = replace(roll.so_far, points=roll.so_far.points + use.points, conflict=roll.so_far.conflict + conflict)
    force = ForcePoints(roll.used, so_far, max(roll.force.paid_for - use.points, 0), finishes)
    kept = replace(roll.kept, force=force)
    outcome = Outcome(who, (ForceSpent(use.name, use.points, conflict, finishes, so_far),))
    outcome = outcome.then(lasting.gain_conflict, conflict)
    if use.amount is None:
        play.record(outcome)
        return replace(_with_symbols(kept, roll, use.added), purse=_purse_after(roll, use.added))
    target, amount = play[roll.used.target_id], min(use.amount, limits.NUMBER)
    if roll.power.does == "protect":
        warding, *warded = lasting.protect(outcome.who, target, amount)
        play.record(replace(outcome, who=warding).then(lasting.release_if_down, play.rulings), *map(Outcome, warded))
        return kept
    play.record(outcome)
    if roll.power.does == "heal":
        play.show(_heal(play[target.id], amount))
    else:
        planned = attacks.plan(play, who, target, attacks.weapon_for(who, roll.used.power, roll.power, amount), None)
        attacks.launch(play, kept, roll.thrown, planned, roll.power)
    return replace(kept, purse=None)


def _take_pips(roll: ForceRoll, taken: PipsTaken, play: FfgPlay, _: Chosen) -> FfgRoll:
    """Pay for pips of the other colour: a Destiny Point for the whole roll, and for each, strain and any Conflict."""
    who = play[roll.kept.character]
    if not can_choose_strain(who):
        raise Refusal(f"{taken.colour.capitalize()} pips cost strain, which {who.name} cannot choose to suffer.")
    outcome = Outcome(who, (taken,))
    if taken.destiny:
        play.destiny.require(COLOUR_OF[who.side])
        outcome = outcome.noting(DestinyUsed(who.side, spent=True, hindered=False))
    play.record(outcome.then(lasting.gain_conflict, taken.conflict).then(suffer_strain, taken.count, play.rulings))
    return replace(
        roll.kept, force=replace(roll.force, so_far=taken.so_far, paid_for=roll.force.paid_for + taken.count)
    )


def _heal(patient: FfgCharacter, amount: int) -> FfgOutcome:
    """Heal wounds. It counts as one of the day's stimpacks, but heals as much however many there have been."""
    return heal_wounds(replace(patient, care=replace(patient.care, doses=patient.care.doses + 1)), amount)


def _with_symbols(kept: FfgRoll, roll: ForceRoll, added: Symbols) -> FfgRoll:
    """Add Enhance's symbols to a roll, and to its story so that its card shows the new result."""
    if added == Symbols():
        return kept
    before, extra = roll.thrown, Pool(added=added)
    earlier = sum((source.pool for source in before.sources if source.label == _ADDED), Pool())
    sources = [source for source in before.sources if source.label != _ADDED]
    sources.append(Source(_ADDED, earlier + extra))
    after = replace(before, sources=tuple(sources), pool=before.pool + extra, symbols=before.symbols + added)
    story = [
        replace(beat, events=tuple(after if isinstance(event, PoolRolled) else event for event in beat.events))
        for beat in kept.story
    ]
    return replace(kept, story=tuple(story), thrown=after)
