"""The steps of an attack: making it, spending from it, and landing it.

Each returns the fight afterwards, in which the attack is kept under its id. `attack_states` says which step may
follow which, and the game says what a step does to the combatants.
"""

from bot.rules.common.events import Bought, Discarded, Event, Reminded, Retargeted
from bot.rules.common.options import AttackOptions, HitOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import named_by, tidy
from bot.rules.common.values import replace
from bot.rules.fight import crews, lapsing, refunds, stage
from bot.rules.fight.attack import Attack, bystanders
from bot.rules.fight.attack_states import Move, moved
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import AnyOffer, Chosen, Offer, TurnOffer
from bot.rules.fight.play import AnyPlay
from bot.rules.fight.turn import Step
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
    play = fight.game.play(fight)
    made = fight.game.hit(play, options, alive(play[target.id]), attacker and play[attacker.id])
    return with_story(play, replace(made, id=id_)), id_


def attack(fight: Fight, options: AttackOptions, attacker: Combatant, target: Combatant) -> tuple[Fight, int]:
    """Roll an attack, which takes any slot that is open to the attacker. It is left missed or pending, under an id."""
    require_possible(fight, options, attacker, target)
    play = fight.game.play(take_if_open(stage.reveal_all(fight, attacker, target), attacker))
    if fight.encounter.round and attacker.id not in (play.encounter.current, *play.fight.turn.sharing):
        play.breaks("out of turn")
    play.take_action(attacker.id)
    if not crews.takes_turns(play[attacker.id], play.combatants):
        play.note(
            attacker.id, Reminded("Stock crew", "Their dice, not the pilot's. To fire as the pilot, name the pilot.")
        )
    rolled = fight.game.attack(play, options, play[attacker.id], play[target.id])
    id_ = keep_rolled(play, replace(rolled, said=tidy(options.say)) if options.say else rolled)
    if fight.encounter.id:
        play.put(replace(play[attacker.id], last_target=target.id))
    return play.fight, id_


def keep_rolled(play: AnyPlay, rolled: Attack) -> int:
    """Keep an attack that has just been rolled, with all that the play has told as its story. Return its id."""
    play.fight, id_ = play.fight.new_id()
    rolled = replace(rolled, id=id_, rolled=True)
    play.fight = with_story(play, rolled if rolled.connects else moved(rolled, "miss"))
    play.fight = play.fight.on_the_card_of(rolled.attacker_id, Step(made=("attack", id_)))
    return id_


def require_possible(fight: Fight, options: AttackOptions, attacker: Combatant, target: Combatant) -> None:
    """Refuse an attack that neither game allows: by or on the dead, on oneself, or with what is out of reach."""
    if alive(attacker).id == alive(target).id:
        raise Refusal(f"{attacker.name} would be attacking themself. Name another `target`, or another `character`.")
    require_arc_of_a_craft(options.arc, target)
    _require_gun_at_hand(fight, options.weapon, attacker)


def require_arc_of_a_craft(arc: str | None, target: Combatant) -> None:
    """Refuse an `arc` on anyone but a craft."""
    if arc is not None and not target.is_craft:
        raise Refusal(f"`arc` is the zone of a craft that is struck, and {target.name} is not one. Leave it out.")


def _require_gun_at_hand(fight: Fight, weapon: str | None, attacker: Combatant) -> None:
    """Refuse a gun of a craft that the attacker is not aboard, which would otherwise be only an unknown weapon."""
    if weapon is None or crews.firing_from(attacker, weapon, None, fight.combatants):
        return
    if named_by(weapon, list(fight.game.sheets.vocabulary("weapon", attacker))):
        return
    for craft in fight.craft:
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
    play = fight.game.play(fight)
    play.shows_vitals = True
    return with_story(play, fight.game.land(play, landing))


def land_the_rest(fight: Fight, id_: int) -> Fight:
    """Apply the further hits of a landed attack that wait for their victims' answers, as if they had taken them."""
    play = fight.game.play(fight)
    play.shows_vitals = True
    return with_story(play, fight.game.land_the_rest(play, fight.attacks[id_]))


def discard(fight: Fight, id_: int) -> Fight:
    """Throw a pending attack away, and with it all that was spent from it."""
    return lapse(refunds.make(fight, id_, fight.attacks[id_].refunds), id_)


def lapse(fight: Fight, id_: int) -> Fight:
    """Drop a pending attack that has nobody left to land on. It was made, so what was spent from it stands."""
    dropped = replace(moved(fight.attacks[id_], "discard"), refunds=())
    return with_story(_noted(fight, dropped, Discarded()), dropped)


def other_targets(fight: Fight, attack: Attack) -> list[int]:
    """List those on whom an attack could be turned: a craft for a craft, since scale changes the roll."""
    was = fight.combatants.get(attack.target.id)
    attacker = fight.combatants.get(attack.attacker_id)
    own = attacker and crews.craft_of(attacker, fight.combatants)
    others = [fight.combatants[id_] for id_ in bystanders(attack, fight.combatants) if id_ != attack.attacker_id]
    return [who.id for who in others if who != own and (was is None or who.noun == was.noun)]


def retarget(fight: Fight, id_: int, target: Combatant) -> Fight:
    """Turn a pending attack, with the same roll, on someone else. What was spent on the first is given back."""
    attack = fight.attacks[id_]
    fight = refunds.make(fight, id_, [each for each in attack.refunds if attack.target.id in each.characters])
    turned = replace(moved(fight.attacks[id_], "retarget"), target=Subject.of(target))
    play = _noted(fight, turned, Retargeted(target.name))
    return with_story(play, fight.game.retarget(play, turned))


def offers(fight: Fight, attack: Attack) -> list[Offer[Attack]]:
    """List what either side can still choose."""
    if attack.state == "discarded":
        return []
    found = fight.game.attack_offers(fight.game.play(fight), attack)
    return found if attack.state == "pending" else lapsing.left_of(found, fight, attack.id, attack.attacker_id)


def replies(fight: Fight, attack: Attack) -> list[TurnOffer]:
    """List what a living target can do about an attack that has a card of its own. `acting.take` takes one."""
    play = fight.game.play(fight)
    if lapsing.has_passed(fight, attack.id) or not play.living(attack.target.id):
        return []
    return fight.game.replies(play, attack)


def move_for(offer: AnyOffer) -> Move:
    """Name the move that taking an offer is."""
    if offer.by == "attacker" and offer.choices and offer.harms:
        return "spread"
    return _MOVE_BY[offer.by]


def take(fight: Fight, id_: int, offer: Offer[Attack], chosen: Chosen = ()) -> Fight:
    """Take one of an attack's offers, for those who were `chosen` from its choices."""
    attack, play = fight.attacks[id_], fight.game.play(fight)
    if not offer.speaks_for_itself:
        play = _noted(fight, attack, Bought(offer.name, offer.price, tuple(play[other].name for other in chosen)))
    play.shows_vitals = attack.state == "landed"
    return revise(play, offer.take(play, chosen))


def revise(play: AnyPlay, changed: Attack) -> Fight:
    """Keep a change to an attack's roll, which may turn a miss into a hit or a hit into a miss."""
    if changed.state == "missed" and changed.connects:
        changed = moved(changed, "connect")
    elif changed.state == "pending" and play.fight.attacks[changed.id].connects and not changed.connects:
        changed = moved(changed, "miss")
    return with_story(play, changed)


def with_story(play: AnyPlay, attack: Attack) -> Fight:
    """Return the play's fight with an attack in it, whose story goes on with all that the play has told."""
    if play.story:
        attack = replace(attack, story=(*attack.story, *play.story))
    return play.fight.with_attack(attack)


def _noted(fight: Fight, attack: Attack, choice: Event) -> AnyPlay:
    """Begin a play with a choice, as part of whoever's story was being told."""
    play = fight.game.play(fight.telling(choice, about=attack.story[-1].subject if attack.story else None))
    play.story = play.fight.beats_since(fight)
    return play
