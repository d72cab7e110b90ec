"""Building a character's pool from their sheet and their effects, and rolling it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from bot.rules.common.events import ActedAnyway, Event, Reminded
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import entries, find, possessive
from bot.rules.common.values import replace
from bot.rules.ffg import dice, ground, lapsing, owed
from bot.rules.ffg.dice import Pool, Source, Symbols
from bot.rules.ffg.elements import (
    Addresses,
    AddsDice,
    ChangesPool,
    IgnoresInjuries,
    Reminds,
    RemovesDice,
    Roll,
    RollsWith,
    SeesThrough,
    StrainsEachAction,
    When,
)
from bot.rules.ffg.events import CountedTwice, PoolRolled, TalentActed
from bot.rules.ffg.harm import end_effects, inflict_strain
from bot.rules.ffg.notation import parse_difficulty, parse_pool, parse_symbols
from bot.rules.ffg.play import FfgPlay, FfgRoll, allies_of
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import ASSUMED_CHARACTERISTIC, FfgCharacter, FfgOutcome
from bot.rules.ffg.skills import CHARACTERISTICS, OPPOSED_BY, SKILL_SPELLINGS, SKILLS
from bot.rules.ffg.talents import paying, using
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.vehicles import aboard
from bot.rules.ffg.vitals import standing, state
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import STAGGERED
from bot.rules.fight.destiny import COLOUR_OF, DestinyUsed
from bot.rules.fight.offers import TurnOffer
from bot.rules.fight.purse import Purse

MOST_GROUP_RANKS = 5
CONCEALMENT = "Concealment"
SPEECH_DIFFICULTY = "Average"


def skill_named(name: str, who: FfgCharacter) -> str:
    """Find a skill, one of the sheet's own, or a bare characteristic."""
    if name in SKILLS:
        return name
    own = {skill: skill for skill in [*CHARACTERISTICS, *who.sheet.rolled_with]}
    return find(name, SKILL_SPELLINGS | own, "skill", "Try `Athletics` or `Ranged (Light)`.")


def characteristic_for(skill: str, who: FfgCharacter) -> str:
    """Name the characteristic that a character rolls a skill with."""
    if technique := _technique(skill, who):
        return technique.characteristic
    return who.sheet.rolled_with.get(skill) or SKILLS.get(skill, skill)


def _technique(skill: str, who: FfgCharacter) -> RollsWith | None:
    """Find the talent that gives a skill its highest characteristic, unless the sheet names one or its own is best."""
    for held in who.in_play:  # One that was chosen for this check counts, whether it is better or not.
        for chosen in held.effect.elements(RollsWith):
            return chosen if skill not in CHARACTERISTICS else None
    if not (techniques := who.sheet.unasked.of(RollsWith)):
        return None
    allowed = [each for each in techniques if each.is_for(skill)]
    if not allowed or skill in who.sheet.rolled_with:
        return None
    best = max(allowed, key=lambda each: _value(who, each.characteristic))
    if _value(who, best.characteristic) > _value(who, SKILLS[skill]):
        return best
    return None


def _value(who: FfgCharacter, characteristic: str) -> int:
    base = who.sheet.characteristics.get(characteristic, ASSUMED_CHARACTERISTIC)
    return _as_rolling(who, characteristic).lowered(characteristic, base)


def _as_rolling(who: FfgCharacter, characteristic: str) -> FfgCharacter:
    """Return a character without their injuries, if a talent lets them ignore those with this characteristic."""
    if who.in_play and any(characteristic in each.characteristics for each in who.elements(IgnoresInjuries)):
        return replace(who, injuries=())
    return who


def ratings(who: FfgCharacter, skill: str, rulings: Rulings) -> tuple[int, int]:
    """Return a skill's characteristic and ranks. A minion group has a rank for each member standing after the first."""
    value = _value(who, characteristic_for(skill, who))
    if who.kind == "minion" and skill in who.sheet.skills:
        return value, min(max(standing(who, rulings) - 1, 0), MOST_GROUP_RANKS)
    return value, who.sheet.skills.get(skill, 0)


def training(who: FfgCharacter, skill: str, rulings: Rulings) -> Source:
    """Take the dice of a skill."""
    name = characteristic_for(skill, who)
    value, ranks = ratings(who, skill, rulings)
    detail = f"{name} {value}, ranks {ranks}"
    if technique := _technique(skill, who):
        detail = f"{name} {value} by {technique.name}, ranks {ranks}"
    if name not in who.sheet.characteristics:
        detail = f"no {name} on the sheet, so {value}; ranks {ranks}"
    return Source(skill, dice.skill_pool(value, ranks), detail=detail)


def effect_dice(who: FfgCharacter, roll: Roll, skill: str | None = None, facts: Collection[When] = ()) -> list[Source]:
    """Take what a character's effects add to one kind of roll."""
    if not (held := who.elements(ChangesPool)) or roll not in [change.on for change in held]:
        return []
    characteristic = characteristic_for(skill or "", who)
    changes = _as_rolling(who, characteristic).elements_on(roll, ChangesPool, skill, characteristic, facts)
    return [source for change in changes if (source := change.source(skill)).changes_pool]


def _destiny(who: FfgCharacter, options: CheckOptions, play: FfgPlay) -> Iterator[Source]:
    """Take the upgrades from Destiny Points: the roller's own, and one that the other side has left."""
    if options.destiny:
        play.destiny.require(COLOUR_OF[who.side])
        yield Source("Destiny", upgrade=1)
    if _is_hindered(who, play) or _is_opposed(who, options, play):
        yield Source("Destiny against", upgrade_difficulty=1)


def _is_opposed(who: FfgCharacter, options: CheckOptions, play: FfgPlay) -> bool:
    """Tell whether the other side spends a point on this very check. If theirs has gone since, it goes ahead."""
    return bool(options.hinder) and play.destiny.can_hinder(who.side)


def _is_hindered(who: FfgCharacter, play: FfgPlay) -> bool:
    return who.side in play.destiny.hindered and not who.offstage


def _gathered(reasons: list[Source]) -> Iterator[Source]:
    """Make one source of those that are alike, such as two boosts from one ally."""
    if len({source.label for source in reasons}) == len(reasons):  # Labels are far quicker to compare than pools.
        yield from reasons
        return
    for source, count in Counter(reasons).items():
        yield replace(
            source,
            label=owed.times(source.label, count),
            pool=sum([source.pool] * count, Pool()),
            upgrade=source.upgrade * count,
            upgrade_difficulty=source.upgrade_difficulty * count,
        )


def upgrades(upgrade: int | None, upgrade_difficulty: int | None) -> list[Source]:
    """Take the upgrades that were typed."""
    if upgrade or upgrade_difficulty:
        return [Source("Asked for", upgrade=upgrade or 0, upgrade_difficulty=upgrade_difficulty or 0)]
    return []


def typed(options: CheckOptions, label: str) -> list[Source]:
    """Take the dice and upgrades that were typed."""
    added = []
    if options.dice is not None:
        added.append(parse_pool(options.dice, label))
    if options.harder and options.harder > 0:
        added.append(Source("Harder", Pool(difficulty=options.harder)))
    elif options.harder:
        added.append(Source("Easier", removed=Pool(difficulty=-options.harder)))
    return added + upgrades(options.upgrade, options.upgrade_difficulty)


def sources(
    play: FfgPlay,
    who: FfgCharacter,
    skill: str | None,
    options: CheckOptions,
    task: Iterable[Source] = (),
    trained: Source | None = None,
) -> list[Source]:
    """List every reason for the dice of a check. The real roll and its odds both start from this.

    `task` is the difficulty, and whatever else the circumstances add. `trained` takes the place of the skill's own
    dice, where those come from two skills or two characters.
    """
    brought = [*effect_dice(who, "check", skill), *owed.from_allies(play, who), *_destiny(who, options, play)]
    if skill is None:
        return [*task, *typed(options, "Dice"), *_gathered(brought)]
    added = typed(options, "Added")
    found = [trained or training(who, skill, play.rulings), *task, *added, *_gathered(brought)]
    found += aboard.piloting_dice(play, who, skill, added)
    if skill == "Perception":
        found += concealment(play, who)
    elif skill == "Stealth" and play.encounter.concealment:
        found.append(Source(CONCEALMENT, Pool(boost=play.encounter.concealment)))
    # With no setback to remove, a talent that removes it has done nothing, and is not named.
    removing = who.elements(RemovesDice)
    if not removing or any(source.pool.setback for source in found):
        return found
    removers = {each.name for each in removing if each.setback}
    return [source for source in found if source.label not in removers]


def concealment(play: FfgPlay, who: FfgCharacter) -> list[Source]:
    """Take the setback that the scene's darkness puts on shooting and on looking."""
    if not play.encounter.concealment or who.has("Ignoring surroundings"):
        return []
    dark = play.encounter.concealment
    named = [held.name for held in who.in_play]  # One that is named in `use` takes its setback off by itself.
    sights = [sight for sight in who.elements(SeesThrough) if sight.name not in named]
    seen = [Source(sight.name, removed=Pool(setback=min(sight.setback, dark))) for sight in sights]
    return [Source(CONCEALMENT, Pool(setback=dark)), *seen]


def require_throwable(reasons: Iterable[Source], rolled: str | None) -> None:
    """Refuse whatever `throw` would."""
    dice.assemble(reasons)
    if rolled is not None:
        parse_symbols(rolled)


def throw(skill: str | None, reasons: Iterable[Source], rolled: str | None, rulings: Rulings) -> PoolRolled:
    """Roll a pool, or take what real dice showed for it."""
    reasons = tuple(reasons)
    pool = dice.assemble(reasons)
    if rolled is not None:
        return PoolRolled(skill or "", reasons, pool, (), parse_symbols(rolled) + pool.added, by_hand=True)
    return PoolRolled(skill or "", reasons, pool, *dice.roll(pool, rulings.dice))


def as_read(thrown: PoolRolled) -> tuple[Event, ...]:
    """Return a roll's events. A typed Triumph is one more success, which someone copying a total must be told."""
    triumph = thrown.symbols.triumph - thrown.pool.added.triumph
    despair = thrown.symbols.despair - thrown.pool.added.despair
    if thrown.by_hand and (triumph or despair):
        return thrown, CountedTwice(triumph, despair)
    return (thrown,)


def purse_of(symbols: Symbols) -> Purse:
    """Return what a roll leaves to be spent."""
    net = symbols.net_advantage
    return Purse(advantage=max(net, 0), triumph=symbols.triumph, threat=max(-net, 0), despair=symbols.despair)


class Rolled(Struct, frozen=True):
    """A check that has been rolled. Its roller's `outcome` is yet to be recorded, so a rule can add to it."""

    outcome: FfgOutcome
    thrown: PoolRolled

    @property
    def symbols(self) -> Symbols:
        """What the dice showed."""
        return self.thrown.symbols

    @property
    def kept(self) -> FfgRoll:
        """What is kept of it, with all its symbols to spend."""
        return FfgRoll(self.outcome.who.id, purse=purse_of(self.symbols), thrown=self.thrown)

    def after(self, ready: FfgOutcome) -> "Rolled":
        """Add what was paid for talents before the dice. It is told after them, as any other cost is."""
        if not ready.events:
            return self
        return replace(self, outcome=self.outcome.noting(*ready.events))


def roll(
    play: FfgPlay, who: FfgCharacter, skill: str | None, options: CheckOptions, task: Iterable[Source] = ()
) -> Rolled:
    """Roll a skill against a task."""
    return roll_pool(play, who, skill, options, sources(play, who, skill, options, task))


def roll_pool(
    play: FfgPlay, who: FfgCharacter, skill: str | None, options: CheckOptions, reasons: Iterable[Source]
) -> Rolled:
    """Roll a pool that `sources` has described, and use up all that lasted for one check, allies' help included."""
    thrown = throw(skill, reasons, options.rolled, play.rulings)
    outcome = Outcome(who, as_read(thrown))
    for reminder in who.elements(Reminds):
        if reminder.at == "check" or (reminder.at == "check with no skill" and skill is None):
            outcome = outcome.noting(Reminded(reminder.name, reminder.text))
    owed.use_allies(play, who)
    if skill is not None:
        outcome = outcome.noting(*_talents_behind(who, skill))
    outcome = aboard.after_a_check(play, outcome, skill)
    if who.in_play:
        outcome = outcome.then(lapsing.use_up_talents, lambda effect: effect.chosen == "before the roll")
    spent, hindered = bool(options.destiny), _is_hindered(who, play)
    opposed = _is_opposed(who, options, play)
    if spent or hindered or opposed:
        outcome = outcome.noting(DestinyUsed(who.side, spent=spent, hindered=hindered, opposed=opposed))
    if who.injuries:
        outcome = outcome.then(end_effects, lambda injury: injury.row.lasts == "check")
    return Rolled(outcome.then(owed.use_own) if who.owed else outcome, thrown)


def _talents_behind(who: FfgCharacter, skill: str) -> Iterator[TalentActed]:
    """Name the talents that changed a skill's own dice."""
    if technique := _technique(skill, who):
        yield TalentActed(technique.name, f"({technique.characteristic})")
    for talent in who.elements(IgnoresInjuries):
        if who.active_injuries and characteristic_for(skill, who) in talent.characteristics:
            yield TalentActed(talent.name)


def why_not_act(who: FfgCharacter, rulings: Rulings) -> str:
    """Name what forbids a character an action, if anything does."""
    if down := state(who, rulings):
        return down
    if who.has(STAGGERED):
        return STAGGERED
    return "Action given up" if who.turn.gave_up_action else ""


def allowed(offers: list[TurnOffer], who: FfgCharacter, rulings: Rulings) -> list[TurnOffer]:
    """Leave the actions out of the offers to someone who may take none."""
    return [offer for offer in offers if offer.when != "as the action"] if why_not_act(who, rulings) else offers


def pay_for_action(who: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """Suffer what an action costs, an aim included, with a warning if none should have been taken."""
    outcome = lapsing.lose_by(who, "acting")
    if objection := why_not_act(who, rulings):
        outcome = outcome.noting(ActedAnyway(objection))
    for toll in who.elements(StrainsEachAction):
        outcome = outcome.then(inflict_strain, toll.amount, rulings, toll.name)
    return outcome


class PlannedCheck(Struct, frozen=True):
    """All of a check but its roll."""

    skill: str | None
    ready: FfgOutcome  # The roller, with their talents paid for.
    sources: list[Source]
    counters: list[Choice]  # The opponent's talents.


def plan(play: FfgPlay, who: FfgCharacter, options: CheckOptions, opponent: FfgCharacter | None = None) -> PlannedCheck:
    """Work out the check that `/check` or `/roll` describes. It rolls nothing, and changes nobody."""
    skill, trained, task = None, None, []
    ready, counters = Outcome(who), []
    if options.counter is not None and opponent is None:
        raise Refusal("`counter` is the talent of whoever opposes the check, so name them in `against`.")
    if options.difficulty is not None:
        task.append(parse_difficulty(options.difficulty))
    if options.skill is not None:
        skill = skill_named(options.skill, who)
        ready = using.take_up(who, using.named(who, options.use, using.a_check(skill)), options, play)
        if opponent is not None:
            counters = using.named(opponent, options.counter, using.being_opposed(skill), "counter")
            task += [*opposition(skill, opponent, options, play.rulings), *(each.effect.dice() for each in counters)]
        elif options.difficulty is None and ready.who.elements(Addresses):
            task.append(parse_difficulty(SPEECH_DIFFICULTY))
        if options.assist is not None:
            trained, boosts = _assistance(play, who, skill, _assistants(play, who, options.assist))
            task += boosts
    return PlannedCheck(skill, ready, sources(play, ready.who, skill, options, task, trained), counters)


def roll_planned(play: FfgPlay, planned: PlannedCheck, options: CheckOptions) -> Rolled:
    """Roll such a check, which is an action unless it is made out of turn."""
    rolled = roll_pool(play, planned.ready.who, planned.skill, options, planned.sources).after(planned.ready)
    if options.out_of_turn:
        return rolled
    return replace(rolled, outcome=rolled.outcome.then(pay_for_action, play.rulings))


def check(play: FfgPlay, who: FfgCharacter, options: CheckOptions, opponent: FfgCharacter | None) -> FfgRoll:
    """Make the check that `/check` or `/roll` describes."""
    planned = plan(play, who, options, opponent)
    rolled = roll_planned(play, planned, options)
    play.record(rolled.outcome)
    if opponent is not None and planned.counters:  # No skill has more than one.
        play.show(paying.pay(play[opponent.id], planned.counters[0], play))
    return replace(rolled.kept, speech=next((each.name for each in planned.ready.who.elements(Addresses)), ""))


def opposition(skill: str, opponent: FfgCharacter, options: CheckOptions, rulings: Rulings) -> list[Source]:
    """Turn an opponent's green dice purple, and their yellow dice red. The ratings behind them are not kept."""
    if options.difficulty is not None:
        raise Refusal(
            f"{possessive(opponent.name)} skill is the difficulty. Leave `difficulty` out, and add any with `dice:p`."
        )
    opposing = OPPOSED_BY.get(skill, skill)
    if options.against:
        opposing = skill_named(options.against, opponent)
    theirs = training(opponent, opposing, rulings).pool
    found = [
        Source(f"{possessive(opponent.name)} {opposing}", Pool(difficulty=theirs.ability, challenge=theirs.proficiency))
    ]
    found += effect_dice(opponent, "check against them", skill)
    if skill == "Perception":
        found += effect_dice(opponent, "spotting them")
    return found


def _assistants(play: FfgPlay, who: FfgCharacter, names: str) -> list[FfgCharacter]:
    allies = {play[id_].name: play[id_] for id_ in allies_of(play, who)}
    hint = f"`assist` names others on {possessive(who.name)} side."
    listed = [names] if names in allies else entries(names) or [names]
    found = [find(name, allies, "ally", hint) for name in listed]
    for ally in found:
        if down := state(ally, play.rulings):
            raise Refusal(f"{ally.name} is {down}, and cannot assist.")
        ground.require_within(play, who, ally)
    return list({ally.id: ally for ally in found}.values())


def _assistance(
    play: FfgPlay, who: FfgCharacter, skill: str, assistants: list[FfgCharacter]
) -> tuple[Source | None, list[Source]]:
    """Outside an encounter, the best assistant lends a higher characteristic or ranks. Any other adds a boost."""
    own = ratings(who, skill, play.rulings)

    def together(ally: FfgCharacter) -> tuple[int, int]:
        value, ranks = ratings(ally, skill, play.rulings)
        return max(own[0], value), max(own[1], ranks)

    best = max(assistants, key=lambda ally: (max(together(ally)), min(together(ally))))
    trained = None
    if together(best) != own and not play.encounter.id:
        trained = Source(f"{skill}, with {best.name}", dice.skill_pool(*together(best)))
        assistants = [ally for ally in assistants if ally.id != best.id]
    return trained, [Source(f"help from {ally.name}", Pool(boost=_boosts_from(ally))) for ally in assistants]


def _boosts_from(assistant: FfgCharacter) -> int:
    return 1 + sum(gift.boost for gift in assistant.elements_on("assisting", AddsDice))
