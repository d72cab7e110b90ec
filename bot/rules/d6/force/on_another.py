"""The powers that are used on someone else: who may be their target, how they resist, and what it does to them."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.events import Event, Reminded
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import checks, grip, ground
from bot.rules.d6.body import UNNAMED, Person
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import throw
from bot.rules.d6.events import DamageRolled, OpponentRolled, PowerUsed, ResistanceRolled, Resisted
from bot.rules.d6.force import absorbing, dark_side, powers, using
from bot.rules.d6.force.powers import Power
from bot.rules.d6.force.state import MOST_UP, Attempt, KeptUp
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer, TurnOffer
from bot.rules.fight.secrecy import is_hidden

_PUSHES = ((21, 15, 6), (16, 10, 5), (11, 5, 4), (6, 3, 3), (0, 2, 2))  # The least margin, metres, and a wall's dice.


def why_not(power: Power, target: D6Character, track: Track) -> str:
    """Say why a power cannot be used on someone, if so."""
    if power.acts and not power.on:
        return f"{power.name} is for its user alone, who is named as `character`. Leave `target` out."
    if power.on in ("", "anything"):
        return ""
    if target.is_craft or target.dead:
        return f"{power.name} works on a living person, which {target.name} is not."
    if power.on != "anyone" and target.is_droid:
        return f"{power.name} works only on the living, and {target.name} is a droid."
    if power.on == "the hurt" and not target.is_npc and not using.is_in_pain(target, track):
        return f"{target.name} is neither hurt nor stunned, so there is no pain to control."
    return ""


def resistance(who: D6Character, power: Power, target: D6Character, track: Track) -> OpponentRolled | None:
    """Roll the target's control, or the power's other code if that is better. It is not an action.

    An ally lets telekinesis lift them, and whoever is out of action resists nothing.
    """
    if target.is_craft or track.out_of_action(target) or (power.name == powers.TELEKINESIS and target.side == who.side):
        return None
    skills = [power.resisted_with, *(["control"] if "control" in target.sheet.codes else [])]
    skill = max(skills, key=lambda each: checks.combined(checks.for_skill(target, each)).in_pips)
    reasons = checks.for_skill(target, skill) + track.penalties(target)
    code = checks.combined(reasons)
    if is_hidden(target, track.settings):  # Which it was would give the sheet away.
        skill = f"control or {power.resisted_with}"
    return OpponentRolled(skill, tuple(reasons), throw(replace(code, dice=max(code.dice, 1)), track))


def for_the_distance(play: D6Play, who: D6Character, target: D6Character) -> int:
    """Give what a push is harder by: 3 for each full 5 m. Outside an encounter nobody's place is known."""
    return 3 * (ground.gap(play, who, target) // 5) if play.encounter.id else 0


def require_target(power: Power, target: D6Character, track: Track) -> None:
    """Refuse a target on whom a power cannot be used."""
    if reason := why_not(power, target, track):
        raise Refusal(reason)


def offers(play: D6Play, who: D6Character, attempt: Attempt) -> Iterator[TurnOffer]:
    """Offer what a power that has worked does to its target. Only help for a PC does not wait for the GM."""
    if not attempt.has_worked:
        return
    for target in play.living(attempt.target_id):
        if attempt.power == powers.CONTROL_ANOTHERS_PAIN:
            ease = partial(_apply, who, Outcome(target).then(_ease_pain))
            yield Offer("power-apply", "Apply", "", ease, "gm" if target.is_npc else "attacker")
        elif attempt.power == powers.FORCE_PUSH:
            metres, wall = next(row[1:] for row in _PUSHES if attempt.margin("alter") >= row[0])
            yield Offer("power-apply", "Apply", f"{metres} m", partial(_push, who, target, metres, 0), "gm")
            yield Offer("power-wall", "Into a wall", f"{wall}D", partial(_push, who, target, metres, wall), "gm")
        elif attempt.power == powers.FORCE_LIGHTNING:
            yield Offer("power-apply", "Apply", "", partial(_strike, who, target), "gm")
        elif attempt.power in powers.KILLING:
            yield Offer("power-apply", "Apply", "", partial(_injure, who, target, attempt.margin("alter")), "gm")


def _apply(who: D6Character, effect: D6Outcome, play: D6Play, _: Chosen = ()) -> None:
    """Close the attempt, so that it takes effect once."""
    play.record(Outcome(replace(who, round=replace(who.round, attempt=None))))
    play.show(effect)


def _ease_pain(patient: D6Character) -> D6Outcome:
    others = tuple(kept for kept in patient.force.up if kept.name != powers.CONTROL_PAIN)
    force = replace(patient.force, up=(*others, KeptUp(powers.CONTROL_PAIN, 1))[-MOST_UP:])
    return Outcome(replace(patient, force=force), (PowerUsed(powers.CONTROL_PAIN, "up"),))


def _harm(target: D6Character, told: tuple[Event, ...], margin: int, track: Track) -> D6Outcome:
    hurt = grip.keeping_any_failed(Person(target, track).suffer(UNNAMED, margin, stun=False), target.in_hand)
    return Outcome(hurt.who, (*told, *hurt.events))


def _injure(who: D6Character, target: D6Character, margin: int, play: D6Play, _: Chosen) -> None:
    _apply(who, _harm(target, (), margin, play.rulings), play)


def _push(who: D6Character, target: D6Character, metres: int, wall: int, play: D6Play, _: Chosen) -> None:
    told = Reminded(powers.FORCE_PUSH, "Thrown into a wall." if wall else f"Thrown {metres} m back.")
    if play.encounter.id and not wall and target.aboard is None:
        target = ground.standing_at(target, ground.at(play, target) + ground.heading(play, who, target) * metres)
    pushed = Outcome(target, (told,)).then(conditions.gain, conditions.PRONE)
    if wall:
        resisted_with = checks.strength(target) + target.sheet.armor.physical
        pushed = pushed.then(_harm, *checks.damage_against(Code(wall), resisted_with, play.rulings), play.rulings)
    _apply(who, pushed, play)
    if pushed.who.dead and not target.is_droid:
        play.apply(who.id, dark_side.gain_point, play.rulings.dice)


def _strike(who: D6Character, target: D6Character, play: D6Play, _: Chosen) -> None:
    """Deal lightning's damage. A target who can absorb it tries to."""
    track = play.rulings
    damage = throw(Code(max(checks.combined(checks.for_skill(who, "alter")).dice // 2, 1)), track)
    struck, stopped = Outcome(target, (DamageRolled(damage),)), False
    if absorbing.can_absorb(target, track):
        tried, stopped = absorbing.roll(target, damage.total, track)
        struck = Outcome(tried.who, (*struck.events, *tried.events))
    if not stopped:
        resisted = throw(checks.strength(target), track)
        told = (ResistanceRolled(resisted), Resisted(damage.total, resisted.total))
        struck = struck.then(_harm, told, damage.total - resisted.total, track)
    _apply(who, struck, play)
