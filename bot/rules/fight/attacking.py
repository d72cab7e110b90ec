"""The steps of an attack: making it, spending from it, and landing it.

Each returns the fight afterwards, in which the attack is kept under its id. `attack_states` says which step may
follow which, and the game says what a step does to the combatants.
"""

from bot.rules.common.events import Bought, Discarded, Event, Reminded, Retargeted
from bot.rules.common.options import AttackOptions, HitOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import named_by
from bot.rules.common.values import replace
from bot.rules.fight import crews, refunds, stage
from bot.rules.fight.attack import Attack, Offer, Resolution, bystanders
from bot.rules.fight.attack_states import Move, moved
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant, Outcome, alive
from bot.rules.fight.fight import Fight
from bot.rules.fight.ranges import remember_range
from bot.rules.fight.turn_order import take_if_open

_MOVE_BY: dict[str, Move] = {"attacker": "spend", "target": "react", "opponent": "counter", "gm": "rule"}


def hit(fight: Fight, options: HitOptions, target: Combatant, attacker: Combatant | None) -> tuple[Fight, int]:
    """Apply a hit that is known to have landed. Also return its id."""
    fight, id_ = declare_hit(fight, options, target, attacker)
    return land(fight, id_), id_


def declare_hit(fight: Fight, options: HitOptions, target: Combatant, attacker: Combatant | None) -> tuple[Fight, int]:
    """Make such a hit, and leave it pending under an id."""
    require_arc_of_a_craft(options.arc, target)
    fight, id_ = stage.reveal_all(fight, target, attacker).new_id()
    made = fight.game.hit(options, alive(fight.combatants[target.id]), attacker and fight.combatants[attacker.id])
    return _record(fight, replace(made, attack=replace(made.attack, id=id_))), id_


def attack(fight: Fight, options: AttackOptions, attacker: Combatant, target: Combatant) -> tuple[Fight, int]:
    """Roll an attack, which takes any slot that is open to the attacker. It is left missed or pending, under an id."""
    require_opponents(attacker, target)
    require_arc_of_a_craft(options.arc, target)
    require_gun_at_hand(fight, options.weapon, attacker)
    start = fight
    fight, id_ = take_if_open(stage.reveal_all(fight, attacker, target), attacker).new_id()
    if attacker.is_craft and not crews.takes_turns(fight.combatants[attacker.id], fight.combatants):
        whose_dice = Reminded("Stock crew", "Their dice, not the pilot's. To fire as the pilot, name the pilot.")
        fight = fight.after(Outcome(fight.combatants[attacker.id], (whose_dice,)), with_vitals=False)
    made = fight.game.attack(options, fight.combatants[attacker.id], fight.combatants[target.id], fight.situation)
    rolled = replace(made.attack, id=id_, rolled=True, story=fight.beats_since(start))
    if not rolled.connects:
        rolled = moved(rolled, "miss")
    fight = _record(fight, replace(made, attack=rolled))
    if fight.encounter.id:
        noted = remember_range(fight.combatants[attacker.id], target, rolled.range)
        fight = fight.after(Outcome(noted), with_vitals=False)
    return fight, id_


def require_opponents(attacker: Combatant, target: Combatant) -> None:
    """Refuse an attack by or on the dead, or on oneself."""
    if alive(attacker).id == alive(target).id:
        raise Refusal(f"{attacker.name} would be attacking themself. Name another `target`, or another `character`.")


def require_arc_of_a_craft(arc: str | None, target: Combatant) -> None:
    """Refuse an `arc` on anyone but a craft."""
    if arc is not None and not target.is_craft:
        raise Refusal(f"`arc` is the zone of a craft that is struck, and {target.name} is not one. Leave it out.")


def require_gun_at_hand(fight: Fight, weapon: str | None, attacker: Combatant) -> None:
    """Refuse a gun of a craft that the attacker is not aboard, which would otherwise be only an unknown weapon."""
    if weapon is None or crews.firing_from(attacker, weapon, None, fight.combatants):
        return
    if named_by(weapon, list(fight.game.sheets.vocabulary("weapon", attacker))):
        return
    for craft in fight.situation.craft:
        if craft.side == attacker.side and named_by(weapon, craft.weapon_names):
            raise Refusal(f"That gun is on {craft.name}, and {attacker.name} is not aboard. Use `/vehicle crew`.")


def living_target(fight: Fight, attack: Attack) -> Combatant:
    """Return an attack's target as they are now, refusing one who has gone or died."""
    target = fight.combatants.get(attack.target.id)
    if target is None:
        raise Refusal(f"{attack.target.name} has been removed, so this cannot land. Use Retarget or Discard.")
    if target.dead:
        state = fight.game.state(target).lower()
        raise Refusal(f"{attack.target.name} is {state} already, so this cannot land. Use Retarget or Discard.")
    return target


def land(fight: Fight, id_: int) -> Fight:
    """Apply a pending attack, and all that has been bought with it, to the combatants as they are now."""
    living_target(fight, fight.attacks[id_])
    landing = replace(moved(fight.attacks[id_], "apply"), refunds=())
    return _record(fight, fight.game.land(landing, fight.situation))


def discard(fight: Fight, id_: int) -> Fight:
    """Throw a pending attack away, and with it all that was spent from it."""
    return lapse(refunds.make(fight, id_, fight.attacks[id_].refunds), id_)


def lapse(fight: Fight, id_: int) -> Fight:
    """Drop a pending attack that has nobody left to land on. It was made, so what was spent from it stands."""
    return _note(fight, replace(moved(fight.attacks[id_], "discard"), refunds=()), Discarded())


def other_targets(fight: Fight, attack: Attack) -> list[int]:
    """List those on whom an attack could be turned: a craft for a craft, since scale changes the roll."""
    was = fight.combatants.get(attack.target.id)
    attacker = fight.combatants.get(attack.attacker_id)
    own = attacker and crews.craft_of(attacker, fight.combatants)
    others = [fight.combatants[id_] for id_ in bystanders(attack, fight.combatants) if id_ != attack.attacker_id]
    return [who.id for who in others if who != own and (was is None or who.is_craft == was.is_craft)]


def retarget(fight: Fight, id_: int, target: Combatant) -> Fight:
    """Turn a pending attack, with the same roll, on someone else. What was spent on the first is given back."""
    attack = fight.attacks[id_]
    fight = refunds.make(fight, id_, [each for each in attack.refunds if attack.target.id in each.characters])
    turned = replace(moved(fight.attacks[id_], "retarget"), target=Subject.of(target))
    fight = _note(fight, turned, Retargeted(target.name))
    return _record(fight, fight.game.retarget(fight.attacks[id_], fight.situation))


def offers(fight: Fight, attack: Attack) -> list[Offer]:
    """List what either side can still choose."""
    if attack.state == "discarded":
        return []
    return fight.game.offers(attack, fight.situation)


def awaits_a_choice(fight: Fight, attack: Attack) -> bool:
    """Tell whether anyone has something to decide before an attack lands, such as its target's Parry."""
    return any(offer.by == "target" or offer.holds for offer in offers(fight, attack))


def move_for(offer: Offer) -> Move:
    """Name the move that taking an offer is."""
    if offer.by == "attacker" and offer.choices and offer.harms:
        return "spread"
    return _MOVE_BY[offer.by]


def take(fight: Fight, id_: int, offer: Offer, chosen: tuple[int, ...] = ()) -> Fight:
    """Take one of an attack's offers, for those who were `chosen` from its choices."""
    fight = fight.with_attack(moved(fight.attacks[id_], move_for(offer)))
    if not offer.speaks_for_itself:
        names = tuple(fight.combatants[other].name for other in chosen)
        fight = _note(fight, fight.attacks[id_], Bought(offer.name, offer.price, names))
    taken = fight.game.take(fight.attacks[id_], offer.key, chosen, fight.situation)
    return revise(fight, taken)


def revise(fight: Fight, taken: Resolution[Combatant, Attack]) -> Fight:
    """Record a change to an attack's roll, which may turn a miss into a hit or a hit into a miss."""
    id_ = taken.attack.id
    if taken.attack.state == "missed" and taken.attack.connects:
        taken = replace(taken, attack=moved(taken.attack, "connect"))
    elif taken.attack.state == "pending" and fight.attacks[id_].connects and not taken.attack.connects:
        taken = replace(taken, attack=moved(taken.attack, "miss"))
    return _record(fight, taken)


def _record(fight: Fight, step: Resolution[Combatant, Attack]) -> Fight:
    """Record what a step did, in the fight and in the attack's own story."""
    after = fight
    for outcome in step.outcomes:
        after = after.after(outcome, with_vitals=step.attack.state == "landed" and bool(outcome.events))
    return _with_story(after, step.attack, after.beats_since(fight))


def _note(fight: Fight, attack: Attack, event: Event) -> Fight:
    """Record a choice, as part of whoever's story was being told."""
    about = attack.story[-1].subject if attack.story else None
    after = fight.telling(event, about=about)
    return _with_story(after, attack, after.beats_since(fight))


def _with_story(fight: Fight, attack: Attack, beats: tuple[Beat, ...]) -> Fight:
    if beats:
        attack = replace(attack, story=(*attack.story, *beats))
    return fight.with_attack(attack)
