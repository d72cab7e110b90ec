"""What can be added to an attack once it is rolled: Character Points, and a grenade's other victims."""

from collections.abc import Iterator
from typing import Literal

from bot.rules.common.values import replace
from bot.rules.d6 import after_roll, grip
from bot.rules.d6.combat import command, parry, rejudging, wild_die
from bot.rules.d6.combat.attack import Caught, Combatants, D6Attack, D6Resolution
from bot.rules.d6.combat.landing import blast_the_caught, dodge_against
from bot.rules.d6.combat.resistance import immunity
from bot.rules.d6.force import absorbing
from bot.rules.d6.points import has_point, spend_point
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, Defense
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import crews
from bot.rules.fight.attack import Offer, Resolution, WorkingCopy, bystanders
from bot.rules.fight.situation import Situation

POINT = "Character Point"
RAISE_DEFENSE = "raise-defense"


def offers(attack: D6Attack, situation: Situation[D6Character], track: Track) -> list[Offer]:
    """List the Character Points that either side can spend, the GM's lower totals, and a grenade's bands."""
    combatants = situation.combatants
    found = [*_targets_points(attack, combatants), *_attackers_points(attack, combatants)]
    found += absorbing.offers(attack, combatants.get(attack.target.id), track)
    found += [*wild_die.offers(attack, combatants, track), *_bands(attack, combatants)]
    found += command.offers(attack, combatants)
    attacker = combatants.get(attack.attacker_id)
    if attack.rolled and attack.state != "pending" and attacker and after_roll.can_end_own_round(attacker, situation):
        found.append(after_roll.END_OWN_ROUND)
    return found


def _targets_points(attack: D6Attack, combatants: Combatants) -> Iterator[Offer]:
    target = combatants.get(attack.target.id)
    spender = target and crews.at_the_controls(target, combatants)
    if target is None or spender is None or not has_point(spender):
        return
    if attack.state == "pending" and attack.blow is not None and not immunity(attack, target):
        if attack.resistance_points_left and not attack.disarms:
            yield _point("resistance", "resist", "target")
        if defense := _defense_to_raise(attack, target):
            yield _point(RAISE_DEFENSE, defense.skill, "target")
    if grip.can_save(target, attack.fumble):
        yield _point("grip", "grip", "target")


def _defense_to_raise(attack: D6Attack, target: D6Character) -> Defense | None:
    """Find the dodge or parry that an attack has beaten, if it can take more points."""
    defense = parry.defense_against(attack.weapon, target)
    if defense is None or not defense.points_left or not attack.rolled:
        return None
    return defense


def _attackers_points(attack: D6Attack, combatants: Combatants) -> Iterator[Offer]:
    target, attacker = combatants.get(attack.target.id), combatants.get(attack.attacker_id)
    if target is None or attacker is None or not has_point(attacker):
        return
    harms = attack.hit and not (attack.disarms or attack.dodged or immunity(attack, target))
    if attack.state == "pending" and harms and attack.damage_points_left:
        yield _point("damage", "damage", "attacker")
    falls_short = attack.total < attack.difficulty or attack.dodged
    still_open = attack.state == "missed" or (attack.state == "pending" and (attack.hits_cover or attack.backfires))
    if falls_short and still_open and attack.attack_points_left and not target.dead:
        yield _point("attack", "attack", "attacker")


def _point(key: str, spent_on: str, by: Literal["attacker", "target"]) -> Offer:
    return Offer(key, POINT, spent_on, by, speaks_for_itself=True)


def _bands(attack: D6Attack, combatants: Combatants) -> Iterator[Offer]:
    """Offer each band of a grenade. One that missed has still landed somewhere, perhaps near its target."""
    if not attack.weapon.blast:
        return
    nearby = bystanders(attack, combatants)
    if attack.blow is None and not attack.dodged and WorkingCopy(combatants).living(attack.target.id):
        nearby.insert(0, attack.target.id)
    caught = {other.character for other in attack.caught}
    choices = tuple(id_ for id_ in nearby if id_ not in caught)
    if not choices:
        return
    radii = attack.weapon.radii
    for band, code in enumerate(attack.weapon.blast):
        reach = f"within {radii[band]} m" if band < len(radii) else f"band {band + 1}"
        yield Offer(f"band.{band}", f"Blast {code}", reach, choices=choices, picks="many")


def take(attack: D6Attack, key: str, chosen: tuple[int, ...], combatants: Combatants, track: Track) -> D6Resolution:
    """Take one of the `offers`."""
    if key == "resistance":
        return _raise_resistance(attack, combatants[attack.target.id], track.rulings)
    if key == "grip" and attack.fumble:
        saved, still_failed = grip.save(combatants[attack.target.id], attack.fumble, track.rulings)
        return Resolution(replace(attack, fumble=still_failed), (saved,))
    if key == RAISE_DEFENSE:
        return _raise_defense(attack, combatants, track.rulings)
    if key == absorbing.KEY:
        return absorbing.take(attack, combatants[attack.target.id], track)
    if key in wild_die.KEYS:
        return wild_die.take(attack, key, combatants)
    if key == after_roll.END_OWN_ROUND.key:
        ended = after_roll.end_own_round(combatants[attack.attacker_id])
        return Resolution(replace(attack, attack_points_left=0), (ended,))
    return _take_attackers(attack, key, chosen, combatants, track)


def _take_attackers(
    attack: D6Attack, key: str, chosen: tuple[int, ...], combatants: Combatants, track: Track
) -> D6Resolution:
    if key == command.KEY:
        return command.take(attack, combatants, track.rulings)
    if key == "damage":
        return _raise_damage(attack, combatants[attack.attacker_id], track.rulings)
    if key == "attack":
        return _raise_attack(attack, combatants, track.rulings)
    return _catch(attack, int(key.removeprefix("band.")), chosen, combatants, track)


def _raise_resistance(attack: D6Attack, target: D6Character, rulings: Rulings) -> D6Resolution:
    spent, total = spend_point(target, "resistance", attack.resistance.total, None, rulings)
    attack = replace(attack, resistance_points_left=attack.resistance_points_left - 1, resisted_with=None)
    return Resolution(replace(attack, resistance=replace(attack.resistance, total=total)), (spent,))


def _raise_damage(attack: D6Attack, attacker: D6Character, rulings: Rulings) -> D6Resolution:
    spent, total = spend_point(attacker, "damage", attack.damage.total, None, rulings)
    attack = replace(attack, damage_points_left=attack.damage_points_left - 1)
    return Resolution(replace(attack, damage=replace(attack.damage, total=total)), (spent,))


def _raise_attack(attack: D6Attack, combatants: Combatants, rulings: Rulings) -> D6Resolution:
    spent, total = spend_point(combatants[attack.attacker_id], "attack", attack.total, attack.difficulty, rulings)
    raised = replace(attack, total=total, attack_points_left=attack.attack_points_left - 1)
    target = combatants[attack.target.id]
    if raised.blow is not None:  # They are not in their own blast as well.
        raised = replace(raised, caught=tuple(other for other in raised.caught if other.character != target.id))
    return rejudging.after_improving(attack, raised, spent, target)


def _raise_defense(attack: D6Attack, combatants: Combatants, rulings: Rulings) -> D6Resolution:
    """Add a point to the target's dodge or parry. A craft's is its pilot's to pay for."""
    target = combatants[attack.target.id]
    defense, spender = _defense_to_raise(attack, target), crews.at_the_controls(target, combatants)
    assert defense is not None, "it was offered"
    assert spender is not None, "it was offered"
    spent, total = spend_point(spender, "defence", defense.total, None, rulings)
    if spender.id == target.id:
        target = spent.who
    guarded = parry.stand_by(target, replace(defense, total=total, points_left=defense.points_left - 1)).who
    held = rejudging.with_defense(attack, guarded)
    judged = rejudging.after_worsening(attack, held, guarded)
    if spender.id != target.id:
        return Resolution(held, (spent, judged))
    return Resolution(held, (replace(judged, events=(*spent.events, *judged.events)),))


def _catch(attack: D6Attack, band: int, chosen: tuple[int, ...], combatants: Combatants, track: Track) -> D6Resolution:
    """Put characters in one of a grenade's bands. Those caught before it lands wait for it."""
    caught = (Caught(id_, band, dodge=dodge_against(attack, combatants[id_])) for id_ in chosen)
    attack = replace(attack, caught=(*attack.caught, *caught))
    if attack.state == "landed":
        return blast_the_caught(attack, WorkingCopy(combatants), track)
    return Resolution(attack)
