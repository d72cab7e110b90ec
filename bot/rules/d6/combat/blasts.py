"""Catching others in a grenade's bands by hand, where nobody's place is known or nothing was thrown."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.values import replace
from bot.rules.d6.combat.attack import Caught, D6Attack
from bot.rules.d6.combat.landing import blast_the_caught, dodge_against
from bot.rules.d6.play import AttackOffer, D6Feature, D6Play
from bot.rules.fight.attack import bystanders
from bot.rules.fight.offers import Chosen, Offer


def _bands(play: D6Play, attack: D6Attack) -> Iterator[AttackOffer]:
    """Offer each band of a grenade. One that missed has still landed somewhere, perhaps near its target."""
    if not attack.weapon.blast or attack.burst:
        return
    nearby = bystanders(attack, play.combatants)
    if attack.blow is None and not attack.dodged and play.living(attack.target.id):
        nearby.insert(0, attack.target.id)
    caught = {other.character for other in attack.caught}
    choices = tuple(id_ for id_ in nearby if id_ not in caught)
    if not choices:
        return
    radii = attack.weapon.radii
    for band, code in enumerate(attack.weapon.blast):
        reach = f"within {radii[band]} m" if band < len(radii) else f"band {band + 1}"
        yield Offer(
            f"band.{band}", f"Blast {code}", reach, partial(_catch, attack, band), choices=choices, picks="many"
        )


def _catch(attack: D6Attack, band: int, play: D6Play, chosen: Chosen) -> D6Attack:
    """Put characters in a band. Those caught before it lands wait for it."""
    caught = (Caught(id_, band, dodge=dodge_against(attack, play[id_])) for id_ in chosen)
    attack = replace(attack, caught=(*attack.caught, *caught))
    return blast_the_caught(play, attack) if attack.state == "landed" else attack


BLASTS = D6Feature(on_attack=_bands)
