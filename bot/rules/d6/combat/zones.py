"""Where a grenade bursts in an encounter, and who stands in its zones."""

from bot.rules.common.events import Fact
from bot.rules.d6 import ground
from bot.rules.d6.codes import Code
from bot.rules.d6.combat.attack import Burst, Caught, D6Attack
from bot.rules.d6.dice import throw_plain
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import crews

USUAL_RADII = (2, 4, 6, 10)  # A frag grenade's, for a blast whose own nobody has given.
DEVIATION_DICE = {"medium": 2, "long": 3}  # Nearer, it is one.
FALLS_SHORT_ON = (3, 4, 5)


class GrenadeBurst(Fact, tag="d6.grenade-burst"):
    """A grenade comes down so many metres long, or below 0 short, and has these in its zones."""

    deviation: int
    caught: tuple[str, ...]


def roll_deviation(play: D6Play, band: str) -> int:
    """Roll the direction of a miss, and then its distance."""
    is_short = throw_plain(Code(1), play.rulings.dice).total in FALLS_SHORT_ON
    metres = throw_plain(Code(DEVIATION_DICE.get(band, 1)), play.rulings.dice).total
    return -metres if is_short else metres


def burst(play: D6Play, attack: D6Attack, deviation: int) -> Burst:
    """Find who is caught by a hit and by a miss, which never lands behind the thrower."""
    target = play[attack.target.id]
    thrower = play.combatants.get(attack.attacker_id, target)
    deviation = max(deviation, -ground.gap(play, thrower, target))
    spot, others = _around(play, thrower, target)
    astray = spot + ground.heading(play, thrower, target) * deviation
    return Burst(
        deviation, _caught(attack.weapon, spot, others), _caught(attack.weapon, astray, {target.id: spot} | others)
    )


def caught_by_a_hit(play: D6Play, weapon: Weapon, thrower: D6Character, target: D6Character) -> list[D6Character]:
    """List who else would be in the zones of a grenade that landed on its target."""
    if not weapon.blast or not play.encounter.id:
        return []
    return [play[each.character] for each in _caught(weapon, *_around(play, thrower, target))]


def _around(play: D6Play, thrower: D6Character, target: D6Character) -> tuple[int, dict[int, int]]:
    """Give the spot that is thrown at, and the place of everyone else who is open to the blast."""
    craft = crews.ridden_by(target, play.combatants)
    is_inside = craft is not None and crews.ridden_by(thrower, play.combatants) is craft
    spot = ground.at(play, target if is_inside else craft or target)
    exposed = [who for who in play.present if crews.craft_of(who, play.combatants) is (craft if is_inside else None)]
    return spot, {who.id: ground.at(play, who) for who in exposed if who.id != target.id}


def _caught(weapon: Weapon, spot: int, places: dict[int, int]) -> tuple[Caught, ...]:
    """Put each in the nearest zone that reaches them. Zones reach both ways, with their edges."""
    radii = weapon.radii or USUAL_RADII[: len(weapon.blast)]
    zones = {id_: sum(abs(place - spot) > radius for radius in radii) for id_, place in places.items()}
    return tuple(Caught(id_, zone) for id_, zone in zones.items() if zone < len(radii))


def told(play: D6Play, attack: D6Attack) -> list[GrenadeBurst]:
    """Say where it comes down and whom it catches, unless that is only its target."""
    if attack.burst is None or not (attack.strays or attack.in_the_blast):
        return []
    caught = play.living(*(each.character for each in attack.in_the_blast))
    return [GrenadeBurst(attack.burst.deviation if attack.strays else 0, tuple(who.name for who in caught))]
