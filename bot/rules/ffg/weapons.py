"""Weapons, their qualities, and the catalogue."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Struct, convert, field

import data
from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.catalogue import Row, catalogue_of
from bot.rules.common.options import WeaponOptions
from bot.rules.common.refusal import Faults, Refusal
from bot.rules.common.typed import clean, entries, find, fold, is_signed, lookup, number, quoted, require_clean
from bot.rules.common.values import replace
from bot.rules.ffg.effects import DAMAGE_STEPS
from bot.rules.ffg.skills import CLOSE_SKILLS, COMBAT_SKILLS, SKILL_SPELLINGS
from bot.rules.ffg.vehicles.zones import ZONES, Zone

Range = Literal["engaged", "close", "short", "medium", "long", "extreme"]
RANGES: tuple[Range, ...] = ("engaged", "short", "medium", "long", "extreme")
PLANETARY_RANGES: tuple[Range, ...] = ("close", "short", "medium", "long", "extreme")
MOST_IN_A_BATTERY = 9_999
_Count = Annotated[int, Between("A weapon's shots, maneuvers or rounds", high=limits.QUALITY_RATING + 1)]

_THROWN = re.compile(
    r"(?:grenade|detonator|\bmine|\bcharge|\bbomb|\bbola)s?\b(?![ -](?:launcher|rifle|layer))", re.IGNORECASE
)


class Mount(Bounded, frozen=True):
    """How a gun is fitted to a craft. Each of `count` like guns fires once a round."""

    count: Annotated[int, Between("A gun's count", 1, MOST_IN_A_BATTERY)] = 1
    arcs: Annotated[tuple[Zone, ...], AtMost(len(ZONES), "arcs for a gun")] = ("fore",)
    personal_scale: bool = False


class Weapon(Bounded, frozen=True):
    """A weapon's profile. With no `crit` rating, only a Triumph buys a critical."""

    name: Annotated[str, Clean("A weapon's name")]
    skill: str
    damage: Annotated[int, Between("A weapon's damage")]
    adds_brawn: bool = False
    crit: Annotated[int | None, Between("A critical rating", 1)] = None
    range: Range = "engaged"
    qualities: dict[str, int] = field(default_factory=dict)  # Name to rating, which is 1 where there is none.
    mount: Mount | None = None  # If it is a craft's gun.

    @property
    def is_planetary(self) -> bool:
        """Whether its damage and its range are on the scale of craft."""
        return self.mount is not None and not self.mount.personal_scale

    @property
    def deals_damage(self) -> bool:
        """Whether a hit with it does harm, as a tractor beam's or a smoke grenade's does not."""
        return self.damage > 0 or self.adds_brawn

    @property
    def is_used_up(self) -> bool:
        """Whether each attack takes one, as with a grenade. A launcher that holds one shot is not."""
        return self.mount is None and bool(self.rating("Limited Ammo")) and _THROWN.search(self.name) is not None

    @property
    def is_two_handed(self) -> bool:
        """Whether it leaves no hand free."""
        return self.skill in ("Ranged (Heavy)", "Gunnery")

    @property
    def is_shield(self) -> bool:
        """Whether it is carried for its defense. Only its name tells it from a blade that has some."""
        defends = "Defensive" in self.qualities or "Deflection" in self.qualities
        return defends and any(word in fold(self.name) for word in ("shield", "buckler"))

    @property
    def bands(self) -> tuple[Range, ...]:
        """The range bands of its scale, nearest first."""
        return PLANETARY_RANGES if self.is_planetary else RANGES

    @property
    def is_close(self) -> bool:
        """Whether it is used in melee."""
        return self.skill in CLOSE_SKILLS and self.range == "engaged"

    @property
    def always_stuns(self) -> bool:
        """Whether its damage is strain, whatever it is set to."""
        return bool(self.rating("Stun Damage") or self.rating("Ion"))

    def rating(self, quality: str) -> int:
        """Give a quality's rating, or 0 without it."""
        return self.qualities.get(quality, 0)

    def _validate_the_rest(self) -> None:
        if self.skill not in SKILL_SPELLINGS.values():
            raise Refusal(f"{self.name} is used with {quoted(self.skill)}, which is not a skill.")
        if self.range not in self.bands:
            raise Refusal(f"The range of {self.name} is one of {', '.join(self.bands)}, and not {self.range}.")
        limits.at_most(self.qualities, limits.QUALITIES, "qualities on a weapon")
        for quality, rating in self.qualities.items():
            require_clean(quality, "A quality's name")
            limits.bounded(rating, f"The rating of {quality}", 1, limits.QUALITY_RATING)


class Wear(Bounded, frozen=True):
    """What use has done to a carried weapon. `gear` has the rules for it."""

    weapon: Annotated[str, Clean("A weapon's name")]
    shots: _Count = 0  # Of its Limited Ammo.
    empty: bool = False  # By a Despair, for the encounter.
    prepared: _Count = 0  # Maneuvers spent on its Prepare.
    cooling: _Count = 0  # Rounds that must end before its Slow-Firing allows another shot.
    # Steps, from minor to destroyed.
    damage: Annotated[int, Between("A weapon's steps of damage", high=len(DAMAGE_STEPS))] = 0
    # Of a craft's like guns, how many are ready again after each round to come.
    fired: Annotated[
        tuple[int, ...],
        AtMost(limits.QUALITY_RATING + 1, "rounds for a gun to cool"),
        Between("The guns that have fired", high=MOST_IN_A_BATTERY),
    ] = ()
    dropped: bool = False  # It lies where it fell.
    fell_at: int | None = None  # That step, if its owner had moved from where their side began.


class _Catalogue(Struct, frozen=True):
    rated: list[str]
    unrated: list[str]
    weapons: list[Row]


_CATALOGUE = data.load("ffg/weapons.toml", _Catalogue)
WEAPONS = catalogue_of(_CATALOGUE.weapons, lambda row: convert(row, Weapon))
QUALITY_SPELLINGS = {name: name for name in _CATALOGUE.rated + _CATALOGUE.unrated} | {"Piercing": "Pierce"}


def quality_label(name: str, rating: int) -> str:
    """Write a quality as the books do: "Pierce 2", "Knockdown"."""
    if name in _CATALOGUE.rated or rating > 1:
        return f"{name} {rating}"
    return name


def quality_labels(weapon: Weapon) -> tuple[str, ...]:
    """Write all of a weapon's qualities."""
    return tuple(quality_label(name, rating) for name, rating in weapon.qualities.items())


def named_numbers(line: str) -> list[tuple[str, str]]:
    """Split `pierce 2, knockdown` or `brawn 3 agility 2` into names, each with its number or nothing."""
    pairs = []
    for entry in entries(re.sub(r"(?<=[0-9]) (?=[^\W\d])", ",", line)):
        name = entry.rstrip("0123456789")
        digits = entry[len(name) :]
        if digits and name.endswith("-"):
            digits = f"-{digits}"
        elif digits and name.rstrip().endswith("+"):
            digits = f"+{digits}"
        pairs.append((name.rstrip(" :=+-") or entry, digits))
    return pairs


def parse_qualities(line: str, weapon: Weapon | None = None) -> dict[str, int]:
    """Read `pierce 2, stun setting`. A rating of 0 takes a quality away, and one with a sign changes the weapon's."""
    qualities: dict[str, int] = {}
    faults = Faults("qualities")
    for typed, digits in sorted(named_numbers(line), key=lambda pair: is_signed(pair[1])):
        with faults.noted():
            name = find(typed, QUALITY_SPELLINGS, "quality", "Try `pierce 2, stun 3`.")
            if not digits and name in _CATALOGUE.rated:
                raise Refusal(f"{name} needs its rating, as in `{name.lower()} 2`.")
            what, most = f"The rating of {name}", limits.QUALITY_RATING
            rating = number(digits or "1", what, -most if digits.startswith("-") else 0, most)
            if is_signed(digits):
                rating += qualities.get(name, weapon.rating(name) if weapon else 0)
                rating = rating if name in _CATALOGUE.rated else min(rating, 1)
            qualities[name] = limits.bounded(rating, what, high=most)
    faults.refuse_any()
    return qualities


def with_bare_hands(weapon: Weapon) -> Weapon:
    """Give a Brawl weapon an unarmed attack's qualities and critical rating, wherever those are better."""
    if weapon.skill != "Brawl" or not weapon.is_close:
        return weapon
    bare = WEAPONS["Unarmed"]
    better = {name: max(rating, weapon.rating(name)) for name, rating in bare.qualities.items()}
    return replace(with_qualities(weapon, better), crit=min(filter(None, [weapon.crit, bare.crit])))


def with_qualities(weapon: Weapon, qualities: Mapping[str, int]) -> Weapon:
    """Add, re-rate or take away qualities."""
    return replace(weapon, qualities={name: n for name, n in {**weapon.qualities, **qualities}.items() if n})


def with_damage(weapon: Weapon, text: str) -> Weapon:
    """Replace a weapon's damage with `7`, or with `+2` on top of Brawn."""
    typed = re.sub(r"^(?:brawn|br) ?(?=\+)", "", fold(text))
    if not re.fullmatch(r"[-+]? ?[0-9]+", typed):
        raise Refusal(f"{quoted(text)} is not damage at this table. Type a number such as `7`, or `+2` to add.")
    return replace(weapon, damage=number(typed, "`damage`"), adds_brawn=typed.startswith("+"))


def change_to_damage(text: str) -> int | None:
    """Read typed damage that changes a weapon's own, as `+2` and `-1` do. `7` and `Brawn+2` replace it."""
    return number(text, "`damage`", -limits.NUMBER) if re.fullmatch(r"[-+] ?[0-9]+", fold(text)) else None


def with_typed_damage(weapon: Weapon, text: str) -> Weapon:
    """Apply a `damage` option to a weapon that has a damage already."""
    if (change := change_to_damage(text)) is None:
        return with_damage(weapon, text)
    if weapon.adds_brawn and weapon.damage + change < 0:
        raise Refusal(f"{weapon.name} cannot deal less than Brawn. Give its whole damage, as in `damage:2`.")
    return replace(weapon, damage=max(weapon.damage + change, 0))


def described_weapon(options: WeaponOptions, carried: Iterable[Weapon]) -> Weapon:
    """Make the weapon that `/character weapon` describes: a known one, changed or not, or a new one."""
    own = {weapon.name: weapon for weapon in carried}
    known = WEAPONS | own
    hint = "For a new weapon, give `skill` and `damage` too."
    weapon = lookup(options.name, known)
    if weapon is None and options.skill is not None and options.damage is not None:
        weapon = Weapon(clean(options.name), "", 0)
    weapon = weapon or find(options.name, known, "weapon", hint, rare=WEAPONS.rare.difference(own))
    if options.skill is not None:
        skill = find(options.skill, SKILL_SPELLINGS, "skill", f"Weapons use {', '.join(COMBAT_SKILLS)}.")
        weapon = _with_skill(weapon, skill)
    # In the whole profile of a new weapon, or of a Brawl or Melee one, `+2` is on top of Brawn.
    is_a_profile = options.skill is not None and (weapon.name not in known or weapon.skill in ("Brawl", "Melee"))
    if options.damage is not None and is_a_profile:
        weapon = with_damage(weapon, options.damage)
    elif options.damage is not None:
        weapon = with_typed_damage(weapon, options.damage)
    if options.crit is not None:
        weapon = replace(weapon, crit=options.crit or None)
    if options.range is not None:
        weapon = replace(weapon, range=parse_range(options.range, close="engaged" if weapon.is_close else "short"))
    weapon = with_qualities(weapon, parse_qualities(options.qualities or "", weapon))
    weapon.validate()
    return weapon


def _with_skill(weapon: Weapon, skill: str) -> Weapon:
    """Change a weapon's skill. One that becomes a melee weapon, or stops being one, gets that kind's usual range."""
    was_close, is_close = weapon.skill in CLOSE_SKILLS, skill in CLOSE_SKILLS
    if is_close and not was_close:
        return replace(weapon, skill=skill, range="engaged")
    if not is_close and (was_close or weapon.range == "engaged"):
        return replace(weapon, skill=skill, range="medium")
    return replace(weapon, skill=skill)


def parse_range(text: str, close: Range) -> Range:
    """Read a range band. What `close` means depends on the weapon."""
    synonyms = {"close": close, "near": close, "melee": "engaged", "pointblank": "engaged", "far": "long"}
    return find(text, {band: band for band in RANGES}, "range", f"Ranges are {', '.join(RANGES)}.", synonyms)
