"""`/force`: rolling Force dice, alone or in a check, or committing them."""

from collections.abc import Iterator
from math import ceil

from bot.rules.common import limits
from bot.rules.common.events import Reminded
from bot.rules.common.options import CheckOptions, ForceOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import counted, either
from bot.rules.common.values import replace
from bot.rules.ffg import checks, ground
from bot.rules.ffg.combat import making
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.dice import Pool, Source, Symbols
from bot.rules.ffg.force import attacks, lasting, powers
from bot.rules.ffg.force.events import DiceCommitted, ForceUsed
from bot.rules.ffg.force.powers import COMMITMENTS, HURL, POWERS, Power
from bot.rules.ffg.force.state import Commitment
from bot.rules.ffg.notation import parse_difficulty, parse_symbols
from bot.rules.ffg.play import FfgPlay, FfgRoll, ForcePoints
from bot.rules.ffg.recovery.aid import DOSE_WOUNDS
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import RANGES, Range
from bot.rules.fight import rolling
from bot.rules.fight.combatant import Outcome, alive

FORCE_DICE = "Force dice"  # The label of their source in a pool.


def use(play: FfgPlay, who: FfgCharacter, target: FfgCharacter | None, options: ForceOptions) -> int | None:
    """Commit dice, or else roll them and return the id under which the roll is kept. Either is an action."""
    if who.sheet.droid:
        raise Refusal(f"{who.name} is a droid, and no droid can use the Force.")
    play.take_action(who.id)
    if commits(who, options):
        play.record(commit(who, target, options, play.rulings))
        return None
    opponent = target.id if target is not None and target.side != who.side else None
    return rolling.keep(play, replace(roll(play, who, target, options), opponent=opponent))


def commits(who: FfgCharacter, options: ForceOptions) -> bool:
    """Tell whether a use of the Force commits dice, and so rolls none."""
    return options.commit is not None or _name(who, options) in COMMITMENTS


def _name(who: FfgCharacter, options: ForceOptions) -> str:
    if options.power is None:
        return ""
    return powers.named(options.power, who.sheet.powers)


def _require_dice(who: FfgCharacter, needed: int) -> None:
    if not who.sheet.force_rating:
        raise Refusal(f"{who.name} has no Force rating. Give one with `/character set stats:force rating 1`.")
    if (free := lasting.free_dice(who)) < needed:
        hint = ""
        if who.force.committed:
            hint = f"Release some with `/condition remove name:{who.force.committed[0].name}`."
        raise Refusal(f"{who.name} has {counted(free, 'Force die', 'Force dice')} free, not {needed}.", hint=hint)


def _unlearnt(who: FfgCharacter, name: str, entry: str) -> Iterator[Reminded]:
    """Warn of a power that is not on a PC's sheet. An NPC's sheet may be hidden, and is the GM's own affair."""
    if not who.is_npc:
        yield Reminded(name, f"Not on the sheet: `power {entry.lower()}`.")


def commit(who: FfgCharacter, target: FfgCharacter | None, options: ForceOptions, rulings: Rulings) -> FfgOutcome:
    """Take an action to set dice aside for one effect."""
    if options.power is None:
        raise Refusal("Name the `power` that the dice are committed to, as in `power:Sense commit:1`.")
    if target is not None or (options.skill, options.difficulty, options.rolled) != (None, None, None):
        raise Refusal("Committing dice takes no roll, so leave out `target`, `skill`, `difficulty` and `rolled`.")
    if options.commit == 0:
        raise Refusal("To release committed dice, use `/condition remove`.")
    name, dice = _effect_meant(who, _name(who, options)), options.commit or 1
    if name in COMMITMENTS and dice > 1:
        raise Refusal(f"{name} takes 1 die, and each effect is an action of its own.", [Suggestion("commit", "1")])
    if any(kept.name == name for kept in who.force.committed):
        raise Refusal(f"{who.name} is keeping {name} up already. `/condition remove` releases it.")
    if down := state(who, rulings):
        raise Refusal(f"{who.name} is {down}, and so can keep no dice committed.")
    _require_dice(who, dice)
    commitment = _commitment(who, name, dice)
    outcome = Outcome(lasting.with_committed(who, *who.force.committed, commitment), (DiceCommitted(name, dice),))
    outcome.who.force.validate()
    if name not in COMMITMENTS:
        outcome = outcome.noting(Reminded(name, "Its effect is left to the table."))
    elif name not in powers.learnt(who.sheet.powers):
        outcome = outcome.noting(*_unlearnt(who, name, name))
    return outcome.then(checks.pay_for_action, rulings)


def _commitment(who: FfgCharacter, name: str, dice: int) -> Commitment:
    commitment = Commitment(name, dice)
    if name in (lasting.DEFENCE, lasting.OFFENCE):
        if powers.ranks(who.sheet.powers, "Sense", "strength"):
            commitment = replace(commitment, strength=2)
        if powers.ranks(who.sheet.powers, "Sense", "duration"):
            commitment = replace(commitment, uses=2)
    return commitment


def _effect_meant(who: FfgCharacter, name: str) -> str:
    """Take `Sense` or `Enhance` for the one of its effects that the character has, and has not yet committed to."""
    effects = [effect for effect in COMMITMENTS if effect.startswith(f"{name} ")]
    if not effects:
        return name
    kept = [commitment.name for commitment in who.force.committed]
    effects = [effect for effect in effects if effect in powers.learnt(who.sheet.powers)] or effects
    effects = [effect for effect in effects if effect not in kept] or effects[:1]
    if len(effects) > 1:
        raise Refusal(f"Which: {either(effects)}?", [Suggestion("power", effect) for effect in effects])
    return effects[0]


def roll(play: FfgPlay, who: FfgCharacter, target: FfgCharacter | None, options: ForceOptions) -> FfgRoll:
    """Take an action to roll all the Force dice that are free. Nothing comes of them until `points` are spent."""
    name = _name(who, options)
    if name == "Move" and target is not None and (options.difficulty or HURL in powers.learnt(who.sheet.powers)):
        name = HURL
    power = POWERS.get(name, Power())
    _require_dice(who, 1)
    skill = _skill(who, name, power, options)
    _require_pips(options.rolled, combined=skill is not None)
    if power.does in ("heal", "protect"):
        target = target or who
    _require_target(who, target, name, power)
    if power.does in ("heal", "protect") and (down := state(who, play.rulings)):
        raise Refusal(f"{who.name} is {down}, and cannot use {name}.")

    used = ForceUsed(name, "dark" if who.sheet.dark_sider else "light", needs=power.points, combined=skill is not None)
    if target is not None:
        used.target, used.target_id = target.name, target.id
        ground.require_within(play, who, target, reach_of(who, name))
    if power.does == "hurl":
        used.silhouette = parse_difficulty(options.difficulty or "0").pool.difficulty
        used.needs = points_to_hurl(who, used.silhouette)
    if target is not None and _takes_range_upgrades(play, who, target, name):
        used.needs += 1
    dice = Source(FORCE_DICE, Pool(force=lasting.free_dice(who)))
    if skill is None:
        thrown = checks.throw(None, [dice], options.rolled, play.rulings)
        rolled, attack = checks.Rolled(Outcome(who, (thrown,)), thrown), None
    else:
        rolled, attack = _combined(play, who, target, skill, dice, name, options)
    outcome = Outcome(rolled.outcome.who, (used, *rolled.outcome.events, *_warnings(who, used, power, skill)))
    play.record(outcome.then(checks.pay_for_action, play.rulings))
    if attack is not None:
        play.show(*making.after_being_attacked(play, play[attack.target.id], attack))
    return replace(rolled.kept, purse=rolled.kept.purse if skill else None, force=ForcePoints(used))


def _basic_reach(power: Power) -> Range:
    return "short" if power.does in ("hurl", "unleash") else "engaged"


def reach_of(who: FfgCharacter, name: str) -> Range:
    """Return how far a power can reach: by touch, or to short range, and a band more for each Range upgrade."""
    power = POWERS.get(name, Power())
    if not power.does:
        return "extreme"  # It is left to the table.
    further = powers.range_upgrades(who.sheet.powers, "Move" if power.does == "hurl" else name)
    basic = RANGES.index(_basic_reach(power))
    return RANGES[min(basic + (0 if power.does == "enhance" else further), len(RANGES) - 1)]


def _takes_range_upgrades(play: FfgPlay, who: FfgCharacter, target: FfgCharacter, name: str) -> bool:
    """Tell whether a target is far enough to need a power's Range upgrades. One Force point pays for them all."""
    power = POWERS.get(name, Power())
    basic = _basic_reach(power)
    return bool(power.does) and reach_of(who, name) != basic and not ground.is_within(play, who, target, basic)


def points_to_hurl(who: FfgCharacter, silhouette: int) -> int:
    """Count the Force points that lift an object: one, and one more for each use of the Strength upgrades."""
    if not silhouette:
        return 1
    if not (strength := powers.ranks(who.sheet.powers, "Move", "strength")):
        raise Refusal(
            f"The `difficulty` of a hurl is the object's silhouette, and {who.name} can lift only silhouette 0.",
            [Suggestion("difficulty", "0")],
            "Larger objects need `/character set stats:power move strength 1`.",
        )
    return 1 + ceil(limits.bounded(silhouette, "A silhouette", high=limits.DICE) / strength)


def _skill(who: FfgCharacter, name: str, power: Power, options: ForceOptions) -> str | None:
    """Name the skill of the combined check, if there is one."""
    if power.does in ("heal", "harm") and (options.skill, options.difficulty) != (None, None):
        raise Refusal(f"{name} takes no check, so leave out `skill` and `difficulty`.")
    if options.skill is not None:
        return checks.skill_named(options.skill, who)
    if power.skill is None and options.difficulty is not None:
        raise Refusal(
            "A `difficulty` is for a combined check, so name its `skill`.", [Suggestion("skill", "Discipline")]
        )
    return power.skill


def _require_pips(rolled: str | None, *, combined: bool) -> None:
    """Refuse a typed result that Force dice could not show. Every face has a pip."""
    if rolled is None:
        return
    symbols = parse_symbols(rolled)
    if not (symbols.light or symbols.dark):
        raise Refusal("`rolled` needs the Force dice's pips too, as in `2 light 1 dark`.")
    if not combined and symbols != Symbols(light=symbols.light, dark=symbols.dark):
        raise Refusal("Force dice show only `light` and `dark`. For a combined check, name its `skill`.")


def why_not_heal(patient: FfgCharacter) -> str:
    """Say why Heal could do nothing for someone, if so."""
    if patient.sheet.droid:
        return f"Heal works only on the living, and {patient.name} is a droid."
    if not patient.wounds:
        return f"{patient.name} has no wounds to heal."
    if patient.care.doses >= len(DOSE_WOUNDS["stimpack"]):
        return f"Heal counts as a stimpack, and {patient.name} has had all of today's."
    return ""


def _require_target(who: FfgCharacter, target: FfgCharacter | None, name: str, power: Power) -> None:
    if target is None:
        if power.is_attack:
            raise Refusal(f"{name} needs a `target`.")
        return
    alive(target)
    if (power.is_attack or power.does == "enhance") and target.id == who.id:
        raise Refusal(f"{who.name} would be attacking themself. Name another `target`, or another `character`.")
    if power.does == "harm" and target.sheet.droid:
        raise Refusal(f"Harm works only on the living, and {target.name} is a droid.")
    if power.does == "heal" and (cause := why_not_heal(target)):
        raise Refusal(cause)


def is_attack(power: Power, skill: str, target: object) -> bool:
    """Tell whether a roll is an attack's: that of a power that harms, or an enhanced Brawl check on someone."""
    return target is not None and (power.is_attack or (power.does == "enhance" and skill == "Brawl"))


def _combined(
    play: FfgPlay,
    who: FfgCharacter,
    target: FfgCharacter | None,
    skill: str,
    dice: Source,
    name: str,
    options: ForceOptions,
) -> tuple[checks.Rolled, FfgAttack | None]:
    """Roll Force dice in a skill's pool. With a target and no difficulty, it is an attack or else an opposed check.

    Also return the attack, if it is one.
    """
    power, check = POWERS.get(name, Power()), CheckOptions(rolled=options.rolled)
    difficulty = options.difficulty or power.difficulty
    if power.does == "hurl":
        difficulty = difficulty or "0"
    if target is not None and is_attack(power, skill, target):
        planned = attacks.plan(play, who, target, attacks.weapon_for(who, name, power), difficulty)
        rolled = checks.roll(play, who, skill, check, [*planned.task, dice])
        return replace(rolled, outcome=rolled.outcome.then(making.after_attacking, play)), planned.record
    task = []
    if difficulty is not None:
        task = [parse_difficulty(difficulty)]
    elif target is not None and target.id != who.id:
        task = checks.opposition(skill, target, check, play.rulings)
    return checks.roll(play, who, skill, check, [*task, dice]), None


def enhanced_skills(who: FfgCharacter) -> list[str]:
    """List the skills that a character's Enhance covers."""
    skills = ["Coordination", "Resilience", "Brawl", "Piloting (Planetary)", "Piloting (Space)"]
    return ["Athletics", *(skill for skill in skills if powers.ranks(who.sheet.powers, "Enhance", _upgrade_for(skill)))]


def _upgrade_for(skill: str) -> str:
    return skill.partition(" ")[0].lower()


def _warnings(who: FfgCharacter, used: ForceUsed, power: Power, skill: str | None) -> Iterator[Reminded]:
    """Say the first thing that the rules would have against a PC's use of a power that acts."""
    if not power.does or who.is_npc:
        return
    if used.power not in powers.learnt(who.sheet.powers):
        yield from _unlearnt(who, used.power, powers.sheet_name(used.power) or used.power)
    elif who.sheet.force_rating < power.rating:
        yield Reminded(used.power, f"Takes Force rating {power.rating}.")
    elif who.sheet.dark_sider and power.does == "heal":
        yield Reminded(used.power, "Not for dark-siders.")
    elif who.sheet.dark_sider and power.does == "protect" and used.target_id != who.id:
        yield Reminded(used.power, "A dark-sider guards only themself.")
    elif power.does == "enhance" and skill not in enhanced_skills(who):
        yield Reminded(used.power, f"Has no upgrade for {skill}.")
