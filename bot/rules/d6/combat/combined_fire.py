"""Combined fire: many attack as one, and the most skilled of them rolls with a bonus."""

from collections.abc import Sequence

from bot.rules.common.events import Reminded
from bot.rules.common.options import AttackOptions, CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks
from bot.rules.d6.codes import Code, parse_modifier
from bot.rules.d6.combat import fire_rate, planning, pool
from bot.rules.d6.combat.command import bonus
from bot.rules.d6.events import FireCombined, Modifier
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import parse_difficulty
from bot.rules.fight import volleying
from bot.rules.fight.beats import Subject

USUAL_COMMAND = "Moderate"
TAKING_PART = Modifier("taking part", Code(-1))


def declare(
    play: D6Play,
    options: AttackOptions,
    attackers: Sequence[D6Character],
    target: D6Character,
    leader: D6Character | None,
) -> tuple[int, list[int]]:
    """Declare one shot for them all. Return the volley's id, and everyone who takes part.

    With no leader, the GM's word stands for the command roll, and it is taken as made.
    """
    plain = replace(options, combine=None, command=None)
    shots = volleying.deal(play.fight, plain, attackers, [target])
    if len(shots) < 2 <= len(attackers):
        raise Refusal(f"`combine` takes two or more who can attack, and just now only {shots[0].attacker.name} can.")
    if len(shots) < 2:
        raise Refusal("`combine` takes two or more who can attack. Name a squad, or a list, as the `character`.")
    able = [play[shot.attacker.id] for shot in shots]
    best = max(able, key=lambda who: (_skill(play, who, target, plain).in_pips, who.id == play.encounter.current))
    if leader is not None:
        combined = _lead(play, leader, able, options.command or USUAL_COMMAND)
    elif options.command is not None:
        raise Refusal("`command` is the difficulty of the leader's roll, so name the `leader` too.")
    else:
        combined = FireCombined(len(able), bonus(len(able), 0))

    for helper in able if play.encounter.round else ():
        if helper.id != best.id:
            fire_rate.note_shot(play, helper.id, planning.weapon_fired(play, plain.weapon, helper, target))
            play.put(actions.note_attack(play[helper.id]))

    added = combined.bonus + parse_modifier(options.dice or "0")
    with_bonus = replace(plain, dice=str(added) if added else None)
    fight, id_ = volleying.declare(play.fight, with_bonus, [play[best.id]], [target])
    fight = fight.with_volley(replace(fight.volleys[id_], preamble=(combined,)))
    play.fight = fight.telling(combined, about=Subject.of(best))
    return id_, [who.id for who in able]


def _skill(play: D6Play, who: D6Character, target: D6Character, options: AttackOptions) -> Code:
    skill = pool.skill_for(planning.weapon_fired(play, options.weapon, who, target), who)
    return checks.combined(checks.modifiers(who, skill, options, play.rulings))


def _lead(play: D6Play, leader: D6Character, led: Sequence[D6Character], typed_difficulty: str) -> FireCombined:
    """Roll command. A leader directs as many characters as they have dice in it, and the rest add nothing."""
    difficulty = parse_difficulty(typed_difficulty, play.rulings.settings.easy)
    extra = (TAKING_PART,) if any(who.id == leader.id for who in led) else ()
    planned = checks.plan(leader, "command", CheckOptions(), play.rulings, extra)
    outcome, thrown = checks.roll(planned, play.rulings, (("difficulty", difficulty),))
    count = min(len(led), checks.own_code(leader, "command").code.dice)
    if count < len(led):
        outcome = outcome.noting(Reminded("Command", "There are more than they can lead, and the rest add nothing."))
    if not extra:
        play.take_action(leader.id)
    if play.encounter.round:
        outcome = replace(outcome, who=actions.take_another(outcome.who))
    play.record(outcome)
    return FireCombined(
        count, bonus(count, difficulty - thrown.total), leader.name, thrown.total, difficulty, leader.id
    )
