"""Carrying and choosing weapons, in either game."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from bot.rules.common.catalogue import Catalogue
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find, fold, named_by
from bot.rules.common.values import replace
from bot.rules.fight.combatant import C, Combatant

_SYNONYMS = dict.fromkeys(["fist", "punch", "kick", "hand", "barehand", "brawl", "brawling"], "unarmed") | {
    "lightsabre": "lightsaber",
    "sabre": "saber",
    "axe": "ax",
}


class Named(Protocol):
    """A weapon of either game."""

    @property
    def name(self) -> str:
        """Its name."""


W = TypeVar("W", bound=Named)


def choose_weapon(typed: str | None, who: Combatant | None, carried: tuple[W, ...], catalogue: Catalogue[W]) -> W:
    """Find the weapon that is named, a character's own before the catalogue's, or else the one in hand."""
    own = {weapon.name: weapon for weapon in carried}
    if typed is not None:
        return _own_or_stock(typed, own, catalogue)
    if who is not None and who.in_hand is not None:
        return own[who.in_hand]
    if who is not None and own:
        raise Refusal(f"{who.name} has nothing in hand. Name a `weapon` to pick it up, or use `weapon:Unarmed`.")
    return catalogue["Unarmed"]


def choose_gun(typed: str | None, craft: Combatant, mounted: tuple[W, ...], usual: W | None) -> W:
    """Find the craft's gun that is named, or else the usual one."""
    if usual is None:
        raise Refusal(f"{craft.name} has no guns. `/character weapon` mounts one.")
    return usual if typed is None else choose_weapon(typed, None, mounted, Catalogue({}, {}))


def _own_or_stock(typed: str, own: Mapping[str, W], catalogue: Catalogue[W]) -> W:
    hint = "Add your own with `/character weapon`."
    try:
        return find(typed, {**catalogue, **own}, "weapon", hint, _SYNONYMS, rare=catalogue.rare.difference(own))
    except Refusal:
        # `rifle` could be several of the catalogue's, but it is plain enough from someone who carries one.
        if len(fitting := named_by(typed, own)) == 1:
            return own[fitting[0]]
        raise


def take_up(who: C, weapon: W, carried: tuple[W, ...]) -> C:
    """Put an empty-handed character's own weapon back in their hand."""
    if who.in_hand is None and weapon in carried:
        return replace(who, in_hand=weapon.name)
    return who


def carrying(carried: tuple[W, ...], weapon: W) -> tuple[W, ...]:
    """Add a weapon, in place of any with its name."""
    by_name = {held.name: held for held in carried}
    by_name[weapon.name] = weapon
    return tuple(by_name.values())


def joined(
    own: tuple[W, ...], imported: tuple[W, ...], upgraded: Callable[[W, W], W]
) -> tuple[tuple[W, ...], list[str]]:
    """Add a sheet's own weapons to a file's, with one of each name, `upgraded`. Also name those that the file lacks."""
    filed = {fold(weapon.name): weapon for weapon in imported}
    both = dict(filed)
    for weapon in own:
        name = fold(weapon.name)
        both[name] = upgraded(weapon, filed[name]) if name in filed else weapon
    changed = [(weapon.name, name in filed) for name, weapon in both.items() if weapon != filed.get(name)]
    return tuple(both.values()), [f"{name} as upgraded" if is_filed else name for name, is_filed in changed]


def parted_from(carried: tuple[W, ...], typed: str) -> tuple[tuple[W, ...], str]:
    """Take away the weapon that is named. Give those that are left, and its name."""
    name = find(typed, {weapon.name: weapon.name for weapon in carried}, "carried weapon", "See `/character show`.")
    return tuple(weapon for weapon in carried if weapon.name != name), name


def held_after(who: Combatant, carried: tuple[W, ...]) -> str | None:
    """Name what is in hand once stats have changed a character's weapons. Someone who was disarmed still is."""
    return None if who.in_hand is None and who.weapon_names else still_held(who, carried)


def still_held(who: Combatant, carried: tuple[W, ...]) -> str | None:
    """Name what is in hand once a character's weapons have changed: the same if possible, or else the first."""
    names = [weapon.name for weapon in carried]
    if who.in_hand in names:
        return who.in_hand
    return next(iter(names), None)
