"""The steps of a volley: dealing out its shots, rolling them, and landing them.

Each returns the fight afterwards. A shot is made by `attacking`, exactly as a single attack is.
"""

from collections.abc import Sequence

from msgspec.structs import asdict

from bot.rules.common import limits
from bot.rules.common.events import ActedAnyway, Attacked, Bought, Discarded
from bot.rules.common.odds import idle_dice
from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import attacking, squads, turn_order
from bot.rules.fight.attack import Attack
from bot.rules.fight.attack_states import can
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant, Outcome
from bot.rules.fight.fight import Fight
from bot.rules.fight.volley import AttacksDeclared, Question, Shot, Volley

TAKE_IT = "Take it"

# Options that are one roll's own, with what to do instead.
_FOR_ONE_ROLL = {
    "rolled": "Leave it out, or attack one at a time.",
    "destiny": "Spend it on a single attack.",
    "use": "Attack one at a time.",
}


def declare(
    fight: Fight, options: AttackOptions, attackers: Sequence[Combatant], targets: Sequence[Combatant]
) -> tuple[Fight, int]:
    """Deal the attackers out to the targets in turn, rolling nothing. Also return the volley's id."""
    for option, instead in _FOR_ONE_ROLL.items():
        if len(attackers) > 1 and asdict(options).get(option):
            raise Refusal(f"`{option}` is for one roll, and a volley is many. {instead}")
    shots = deal(fight, options, attackers, targets)
    firing = tuple(shot.attacker.name for shot in shots)
    fight, id_ = fight.new_id()
    unable = tuple(who.name for who in attackers if who.name not in firing and fight.is_up(who))
    volley = Volley(id=id_, shots=shots, options=options, unable=unable)
    return fight.with_volley(volley).telling(AttacksDeclared(firing, tuple(who.name for who in volley.targets))), id_


def squad_to_fire(fight: Fight, who: Combatant) -> list[Combatant]:
    """List the one whose turn it is and those of their squad who have yet to act, or nobody if there are none."""
    squad = squads.squad_of(who.name)
    mates = [
        other
        for other in turn_order.waiting(fight)
        if squads.squad_of(other.name) == squad and (other.side, other.owner) == (who.side, who.owner)
    ]
    if squad is None or not mates:
        return []
    return [who, *mates][: limits.SHOTS]


def deal(
    fight: Fight, options: AttackOptions, attackers: Sequence[Combatant], targets: Sequence[Combatant]
) -> tuple[Shot, ...]:
    """Give each attacker who is able the next target. If none is able, refuse with the first one's reason.

    Each attack is tried with dice that count for nothing, which finds every fault before anyone is asked to react.
    One attacker alone goes ahead even if they should not be acting, as in any attack.
    """
    limits.at_most(attackers, limits.SHOTS, "attackers in a volley")
    if both := [who for who in attackers if who in targets]:
        raise Refusal(f"{both[0].name} would be attacking themself. Name another `target`, or another `character`.")
    trial = replace(fight, game=type(fight.game)(fight.game.settings, idle_dice()), beats=())
    shots: list[Shot] = []
    refusals = []
    for who in attackers:
        target = targets[len(shots) % len(targets)]
        try:
            tried, _ = attacking.attack(trial, options, who, target)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        events = [event for beat in tried.beats for event in beat.events]
        if len(attackers) > 1 and any(isinstance(event, ActedAnyway) for event in events):
            refusals.append(Refusal("None of them can act now. To overrule that, attack with one at a time."))
            continue
        weapon = next(event.weapon for event in events if isinstance(event, Attacked))
        shots.append(Shot(Subject.of(who), Subject.of(target), weapon))
    if not shots:
        raise refusals[0]
    return tuple(shots)


def begin_turns(fight: Fight, attackers: Sequence[int]) -> tuple[Fight, list[int]]:
    """Make this the turn of all who fire. Also return those whose turns are to end with the volley.

    One of them takes their side's slot if it is open, and has a turn like any other. The rest use up a slot each.
    """
    for id_ in attackers:
        fight = turn_order.take_if_open(fight, fight.combatants[id_])
    joining = [who for who in turn_order.waiting(fight) if who.id in attackers and fight.encounter.round]
    for who in joining:
        fight = fight.with_encounter(fight.encounter.with_turn_shared(who.id))
        fight = turn_order.pass_moment(fight, who, "turn begins")
    return fight, [who.id for who in joining]


def end_turns(fight: Fight, attackers: Sequence[int]) -> Fight:
    """End the turns that `begin_turns` began beside the current one."""
    for id_ in attackers:
        if not fight.combatants[id_].dead:
            fight = turn_order.pass_moment(fight, fight.combatants[id_], "turn ends")
    return fight


def take_it(fight: Fight, id_: int, target: int) -> Fight:
    """Let a target stand and take whatever comes."""
    theirs = [question for question in fight.volleys[id_].questions if question.target.id == target]
    return answered(fight, id_, Outcome(fight.combatants[target], (Bought(TAKE_IT, ""),)), theirs)


def answered(fight: Fight, id_: int, outcome: Outcome[Combatant], settled: list[Question]) -> Fight:
    """Record a target's answer to some of a volley's questions."""
    volley, after = fight.volleys[id_], fight.after(outcome, with_vitals=False)
    done = [(question.target, question.reaction) for question in settled]
    left = tuple(question for question in volley.questions if (question.target, question.reaction) not in done)
    return after.with_volley(replace(volley, questions=left, story=(*volley.story, *after.beats_since(fight))))


def roll(fight: Fight, id_: int) -> Fight:
    """Roll every shot, with everyone as they now are. A shot that can no longer be made is left out."""
    volley = fight.volleys[id_]
    shots: list[Shot] = []
    refusals = []
    for shot in volley.shots:
        try:
            fight, attack = _roll_shot(fight, volley, shot)
        except Refusal as refusal:
            refusals.append(refusal)
            volley = replace(volley, unable=(*volley.unable, shot.attacker.name))
        else:
            shots.append(replace(shot, attack=attack))
    if not shots:
        raise Refusal(f"{refusals[0]} Nothing is left to roll, so Discard this.")
    return fight.with_volley(replace(volley, state="rolled", shots=tuple(shots), questions=()))


def _roll_shot(fight: Fight, volley: Volley, shot: Shot) -> tuple[Fight, int]:
    attacker, target = fight.combatants.get(shot.attacker.id), fight.combatants.get(shot.target.id)
    if attacker is None or target is None:
        raise Refusal(f"{shot.attacker.name} or {shot.target.name} has been removed.")
    if len(volley.shots) > 1 and not fight.is_up(attacker):
        raise Refusal(f"{attacker.name} is down.")
    fight, id_ = attacking.attack(fight, volley.options, attacker, target)
    attack = fight.attacks[id_]
    if len(volley.shots) > 1:
        attack = replace(attack, volley=volley.id)
    if volley.preamble:
        first, *rest = attack.story
        attack = replace(attack, story=(Beat(first.subject, (*volley.preamble, *first.events), first.vitals), *rest))
    return fight.with_attack(attack), id_


def attacks_of(fight: Fight, volley: Volley) -> list[Attack]:
    """List the shots that have been rolled, and that are still kept."""
    return [fight.attacks[shot.attack] for shot in volley.shots if shot.attack in fight.attacks]


def waiting(fight: Fight, volley: Volley) -> list[Attack]:
    """List the hits that wait for Apply."""
    return [attack for attack in attacks_of(fight, volley) if can(attack, "apply")]


def land(fight: Fight, attacks: Sequence[Attack]) -> Fight:
    """Apply hits in the order in which they were fired. Those on a target who has died or gone are thrown away."""
    for attack in attacks:
        target = fight.combatants.get(attack.target.id)
        if target is None or target.dead:
            fight = attacking.lapse(fight, attack.id)
        else:
            fight = attacking.land(fight, attack.id)
    return fight


def discard(fight: Fight, volley: Volley) -> Fight:
    """Throw away a volley that has not been rolled, or else all of its hits that wait."""
    if volley.state == "declared":
        return fight.with_volley(volley.discarded()).telling(Discarded())
    for attack in waiting(fight, volley):
        fight = attacking.discard(fight, attack.id)
    return fight
