"""What any roll's symbols can buy. The roller spends advantage and Triumphs, and the other side threat and Despair.

Weapon qualities and criticals, which only an attack has, are in `combat`.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Literal, TypeVar

from msgspec import Struct

import data
from bot.rules.common import limits
from bot.rules.common.values import replace
from bot.rules.ffg import gear, lapsing, maneuvers, owed
from bot.rules.ffg.effects import GUARDED
from bot.rules.ffg.events import Harmed, SymbolsSpent
from bot.rules.ffg.harm import inflict_strain
from bot.rules.ffg.play import FfgPlay, allies_of
from bot.rules.ffg.sheet import MOST_OWED, FfgCharacter, FfgOutcome
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight import conditions, crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer
from bot.rules.fight.purse import Purse

T = TypeVar("T")

ADVANTAGE, THREAT = Purse(advantage=1), Purse(threat=1)
TRIUMPH, DESPAIR = Purse(triumph=1), Purse(despair=1)

Change = Callable[[FfgCharacter, int], FfgOutcome]
"""What a use does to a character, when it is bought so many times."""


class RollToSpend(Struct, frozen=True):
    """A roll whose symbols are being spent. The roller and the target are as they are now, if they are still here."""

    play: FfgPlay
    purse: Purse
    roller: FfgCharacter | None
    target: FfgCharacter | None
    weapon: Weapon | None = None  # In an attack.
    craft: FfgCharacter | None = None  # The roller's.
    aboard: tuple["Use", ...] = ()  # What being aboard it adds: see `vehicles.spends`.
    menu: str = ""  # The heading of the roller's menu, if it holds Force points too.

    @property
    def defender(self) -> FfgCharacter | None:
        """Whoever rolls for the target, which for a craft is its pilot."""
        return self.target and crews.at_the_controls(self.target, self.play.combatants)

    @property
    def in_a_fight(self) -> bool:
        """Whether defenses and maneuvers mean anything."""
        return self.weapon is not None or bool(self.play.encounter.id)


def _only_told(who: FfgCharacter, times: int) -> FfgOutcome:
    return Outcome(who)


class SpendRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of `data/ffg/spends.toml`."""

    name: str
    cost: Purse
    text: str
    narrated: bool = False


SPENDS = data.load("ffg/spends.toml", dict[str, SpendRow])


class Use(Struct, frozen=True):
    """One of the `SPENDS`, as it could be bought now. With no `change`, it is for the table to narrate."""

    key: str
    change: Change = _only_told
    on: Literal["roller", "target", "ally", "craft", "other craft"] = "roller"
    most: int = 1  # How many times it is of use to buy it.
    moves_strain: bool = False
    helps_an_ally: bool = False  # Although it is the roller who holds it.
    is_usual: bool = False

    @property
    def name(self) -> str:
        """What a menu calls it."""
        return SPENDS[self.key].name

    @property
    def cost(self) -> Purse:
        """What it costs each time."""
        return SPENDS[self.key].cost


def _owing(key: str, giver: str) -> Change:
    return lambda who, times: owed.give(who, key, giver, times)


def _gaining(condition: str) -> Change:
    return lambda who, _: lapsing.take_up(who, condition)


def _losing(condition: str) -> Change:
    return lambda who, _: lapsing.put_down(who, condition)


def _recover(who: FfgCharacter, times: int) -> FfgOutcome:
    return Outcome(replace(who, strain=max(who.strain - times, 0)))


def _disarm(who: FfgCharacter, times: int) -> FfgOutcome:
    return gear.let_go(who)


def _strain_to_recover(who: FfgCharacter) -> int:
    """Return how much recovery to offer. A menu is public, so an NPC's never depends on the strain that it has."""
    if not who.body.feels:
        return 0
    if who.is_npc and who.sheet.strain_threshold is not None:
        return limits.NUMBER
    return who.strain


def _for_the_roller(who: FfgCharacter, roll: RollToSpend) -> Iterator[Use]:
    """List what advantage and Triumphs can do for the roller and their allies."""
    yield Use("recover", _recover, most=_strain_to_recover(who), moves_strain=True, is_usual=True)
    yield Use("next", _owing(owed.NEXT_ALLY, who.name), most=MOST_OWED, helps_an_ally=True)
    yield Use("notice")
    yield Use("boost", _owing("boost", who.name), "ally", MOST_OWED)
    if maneuvers.could_use_another(roll.play, who):
        yield Use("maneuver", lambda who, _: maneuvers.grant(who))
    if roll.in_a_fight and roll.craft is None:
        for key, condition in (
            ("melee", "Melee defense +1"),
            ("ranged", "Ranged defense +1"),
            ("surroundings", "Ignoring surroundings"),
        ):
            if not who.has(condition):
                yield Use(key, _gaining(condition))
    yield Use("upgrade", _owing("upgrade", who.name), "ally", MOST_OWED)
    yield Use("turning-point")


def _against_the_target(target: FfgCharacter, giver: str, roll: RollToSpend) -> Iterator[Use]:
    """List what advantage and Triumphs can do to the target."""
    yield Use("setback", _owing("setback", giver), "target", MOST_OWED)
    is_exposed = roll.in_a_fight and target is roll.target and target.body.feels
    if is_exposed and not target.has("No defense"):
        yield Use("no-defense", _gaining("No defense"), "target")
    if is_exposed and target.in_hand is not None:
        yield Use("disarm", _disarm, "target")
    yield Use("harder", _owing("upgrade-difficulty", giver), "target", MOST_OWED)


def _for_the_other_side(who: FfgCharacter, roll: RollToSpend) -> Iterator[Use]:
    """List what threat and Despair can do."""

    def strain(who: FfgCharacter, times: int) -> FfgOutcome:
        outcome = inflict_strain(who, times, roll.play.rulings)
        return Outcome(outcome.who, tuple(event for event in outcome.events if not isinstance(event, Harmed)))

    if who.body.feels:
        yield Use("strain", strain, most=limits.NUMBER, moves_strain=True)
    for key, condition in (("cover", conditions.IN_COVER), ("stance", GUARDED)):
        if who.has(condition):
            yield Use(key, _losing(condition))
    yield Use("hamper", _owing("setback", "threat"), "ally", MOST_OWED)
    if roll.defender is not None:
        yield Use("opening", _owing("boost", "threat"), "target", MOST_OWED)
    if roll.in_a_fight:
        yield Use("foe")
    if not who.has(conditions.PRONE) and roll.craft is None:
        yield Use("prone", _gaining(conditions.PRONE))
    yield Use("setup")
    yield from _mishaps(who, roll.weapon)
    yield Use("worse", _owing("upgrade-difficulty", "Despair"), "ally", MOST_OWED)


def _mishaps(who: FfgCharacter, weapon: Weapon | None) -> Iterator[Use]:
    """List what a Despair can do to whatever was being used."""
    if weapon is None:
        yield Use("tool")
    elif gear.carries(who, weapon) and weapon.mount is None:
        wear = gear.wear_of(who, weapon)
        if weapon.is_close:
            steps = gear.DESTROYED - wear.damage
            yield Use("break", lambda who, n: gear.damage(who, weapon, n), most=steps)
        elif not wear.empty and not who.is_denied("running dry"):
            yield Use("ammo", lambda who, _: gear.run_dry(who, weapon))


def _uses(roll: RollToSpend) -> Iterator[Use]:
    """List the uses that make sense now, for each side that has symbols. Someone offstage can affect nobody else."""
    roller, target, purse = roll.roller, roll.defender, roll.purse
    found: list[Iterator[Use]] = [iter(roll.aboard)]
    if roller is not None and (purse.advantage or purse.triumph):
        found.append(_for_the_roller(roller, roll))
    if roller is not None and (purse.threat or purse.despair):
        found.append(_for_the_other_side(roller, roll))
    if target is not None and (purse.advantage or purse.triumph):
        found.append(_against_the_target(target, roller.name if roller else "a hit", roll))
    if roller is not None and roller.offstage:
        return (use for use in chain(*found) if use.on == "roller" and not use.helps_an_ally)
    return chain(*found)


def _place_in_menu(use: Use, purse: Purse) -> tuple[bool, int]:
    """Put the uses of a Triumph or Despair first, then the rest by cost, and last those that one must pay for."""
    return not purse.buys(use.cost), use.cost.advantage + use.cost.threat


def _payments(use: Use, purse: Purse) -> Iterator[tuple[int, Purse]]:
    """List how many to buy, with the price: one, and all that can be had. A Triumph or Despair buys any one."""
    affordable = min(purse.buys(use.cost), use.most)
    if affordable:
        yield 1, use.cost
    elif use.most and use.cost.advantage and purse.triumph:
        yield 1, TRIUMPH
    elif use.most and use.cost.threat and purse.despair:
        yield 1, DESPAIR
    if affordable > 1:
        yield affordable, use.cost * affordable


def _allies(roll: RollToSpend) -> tuple[int, ...]:
    """List who can be picked as an ally, the roller first. With only the roller, there is nothing to ask."""
    roller = roll.roller
    if roller is None or not (others := allies_of(roll.play, roller)):
        return ()
    return (roller.id, *others)


def rollers_menu(purse: Purse) -> str:
    """Return the heading of the roller's menu."""
    return f"Spend {', '.join(purse.for_roller.words)}"


def _menu(roll: RollToSpend, price: Purse) -> tuple[Literal["attacker", "opponent"], str]:
    """Return who may pay a price, and the heading of their menu."""
    if price.for_roller:
        return "attacker", roll.menu or rollers_menu(roll.purse)
    spender = "Players" if roll.roller and roll.roller.side == "npc" else "GM"
    return "opponent", f"{spender}: spend {', '.join(roll.purse.for_opponent.words)}"


def _offer(roll: RollToSpend, use: Use, times: int, price: Purse, charge: Callable[[Purse], T]) -> Offer[T]:
    def take(play: FfgPlay, chosen: Chosen) -> T:
        _buy(play, roll, use, times, price, chosen)
        return charge(price)

    name = use.name
    if use.cost not in (ADVANTAGE, THREAT):  # At 1 each, the price says how many.
        name = owed.times(name, times)
    by, menu = _menu(roll, price)
    key = f"spend.{use.key}.{times}"
    offer = Offer(key, name, price.price, take, by, menu, is_usual=use.is_usual, speaks_for_itself=True)
    if use.on == "ally":
        return replace(offer, choices=_allies(roll), question="on whose next check?", harms=False)
    return offer


def offers(roll: RollToSpend, charge: Callable[[Purse], T]) -> list[Offer[T]]:
    """List what is left to buy, the roller's menu first. `charge` returns the roll or the attack, less a price."""
    uses = sorted(_uses(roll), key=lambda use: _place_in_menu(use, roll.purse))
    found = [_offer(roll, use, *payment, charge) for use in uses for payment in _payments(use, roll.purse)]
    return sorted(found, key=lambda offer: offer.by == "opponent")


def most_of(roll: RollToSpend, use_key: str, charge: Callable[[Purse], T]) -> Offer[T] | None:
    """Find the one of those offers that buys as much of a use as can be had, without listing the rest."""
    for use in _uses(roll):
        if use.key == use_key and (payments := list(_payments(use, roll.purse))):
            return _offer(roll, use, *payments[-1], charge)
    return None


def _buy(play: FfgPlay, roll: RollToSpend, use: Use, times: int, price: Purse, chosen: Chosen) -> None:
    """Carry out a use, which takes effect at once."""
    teller = roll.roller or roll.target
    others = {"target": roll.defender, "craft": roll.craft, "other craft": roll.target}
    affected = play[chosen[0]] if chosen else others.get(use.on, roll.roller)
    assert teller is not None, "every use is for the roller or the target"
    assert affected is not None, "a use is listed only if there is someone for it"
    spent = SymbolsSpent(owed.times(use.name, times), price.price)
    if use.on == "ally":
        spent.whom = affected.name
    if use.moves_strain:
        spent.track = "wounds" if affected.sheet.strain_threshold is None else "strain"
    told = Outcome(teller, (spent,))
    if affected.id == teller.id:
        play.record(told.then(use.change, times))
    elif roll.weapon is None:
        play.record(told)
        play.show(use.change(affected, times))
    else:  # An attack's card says how people stand only once it has landed.
        play.record(told, use.change(affected, times))
