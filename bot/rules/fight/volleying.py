"""The steps of a volley: dealing out its shots, rolling them, and landing them.

Each returns the fight afterwards. A shot is made by `attacking`, exactly as a single attack is.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict

from bot.rules.common import limits
from bot.rules.common.events import Bought, Discarded
from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import attacking, squads, turn_order
from bot.rules.fight.attack import Attack
from bot.rules.fight.attack_states import can
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant, Outcome
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import Chosen, Offer, TurnOffer
from bot.rules.fight.play import AnyPlay
from bot.rules.fight.turn import Step
from bot.rules.fight.volley import AttacksDeclared, Question, Shot, Volley

TAKE_IT = "Take it"  # The key and the name of the answer that every question has.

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

    So every fault is found before anyone is asked to react. One attacker alone goes ahead even if they should not be
    acting, as in any attack.
    """
    limits.at_most(attackers, limits.SHOTS, "attackers in a volley")
    if both := [who for who in attackers if who in targets]:
        raise Refusal(f"{both[0].name} would be attacking themself. Name another `target`, or another `character`.")
    shots: list[Shot] = []
    refusals = []
    for who in attackers:
        target = targets[len(shots) % len(targets)]
        try:
            attacking.require_possible(fight, options, who, target)
            declared = fight.game.declare(fight.game.play(fight), options, who, target)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if declared.may_act or len(attackers) == 1:
            shots.append(Shot(Subject.of(who), Subject.of(target), declared.weapon))
        else:
            refusals.append(Refusal("None of them can act now. To overrule that, attack with one at a time."))
    if not shots:
        raise refusals[0]
    return tuple(shots)


def begin_turns(fight: Fight, id_: int, attackers: Sequence[int]) -> Fight:
    """Make this the turn of all who fire a volley.

    One of them takes their side's slot if it is open, and has a turn like any other. The rest use up a slot each, and
    their turns end with that one.
    """
    for attacker in attackers:
        fight = turn_order.take_if_open(fight, fight.combatants[attacker])
        fight = fight.on_the_card_of(attacker, Step(made=("volley", id_)))
    if not fight.encounter.round or len(attackers) == 1:
        return fight
    for who in [who for who in turn_order.waiting(fight) if who.id in attackers]:
        fight = fight.with_encounter(fight.encounter.with_turn_shared(who.id, fight.turn.id))
        fight = fight.with_turn(replace(fight.turn, sharing=(*fight.turn.sharing, who.id)))
        fight = turn_order.pass_moment(fight, who, "turn begins")
    # Whoever only adds to another's shot has no roll to spend their action on.
    play, firing = fight.game.play(fight), [shot.attacker.id for shot in fight.volleys[id_].shots]
    for helper in attackers:
        if helper not in firing:
            play.take_action(helper)
    return play.fight


def ask(fight: Fight, id_: int) -> Fight:
    """Stop a volley for each of its targets who can react, unless its dice have been rolled by hand already."""
    volley = fight.volleys[id_]
    if volley.options.rolled is not None:
        return fight
    asked = replace(volley, questions=tuple(dict.fromkeys(fight.game.questions(fight.game.play(fight), volley))))
    return fight.with_volley(replace(volley, questions=tuple(unanswered(fight, asked))))


def unanswered(fight: Fight, volley: Volley) -> dict[Question, list[TurnOffer]]:
    """List the questions that are still open, each with its answers. One lapses if its target can no longer react."""
    play, found = fight.game.play(fight), {}
    for question in volley.questions:
        if question.target.id in fight.combatants and (answers := fight.game.answers(play, volley, question)):
            found[question] = [*answers, Offer(TAKE_IT, "Take it", "", partial(_take_it, question.target.id))]
    return found


def _take_it(target: int, play: AnyPlay, _: Chosen) -> None:
    play.record(Outcome(play[target], (Bought("Take it", ""),)))


def answer(fight: Fight, id_: int, question: Question, offer: TurnOffer) -> Fight:
    """Take one of a question's answers. Someone who will take whatever comes is asked nothing more."""
    volley, play = fight.volleys[id_], fight.game.play(fight)
    offer.take(play, ())
    left = [each for each in volley.questions if each != question]
    if offer.key == TAKE_IT:
        left = [each for each in left if each.target != question.target]
    return play.fight.with_volley(replace(volley, questions=tuple(left), story=(*volley.story, *play.story)))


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
    options = volley.options if shot == volley.shots[0] else replace(volley.options, hinder=None)  # It is one point.
    fight, id_ = attacking.attack(fight, options, attacker, target)
    attack = fight.attacks[id_]
    if len(volley.shots) > 1:
        attack = replace(attack, volley=volley.id)
    if volley.preamble:
        attack = attack.after(volley.preamble)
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
        if attack.state == "landed":
            fight = attacking.land_the_rest(fight, attack.id)
        elif target is None or target.dead:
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
