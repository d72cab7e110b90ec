"""An FFG craft's gun from the words that a file has for it."""

import re

from bot.importers.craft.names import NUMBER_WORD, counts_in, value_of, without_counts
from bot.importers.ffg_weapons import NO_DAMAGE, IncompleteWeapon, WeaponText, qualities_of
from bot.importers.notes import UNKNOWN_SKILLS, Notes, Spellings, profile_in_words
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import capitalised, fold, is_number, number, quoted
from bot.rules.common.values import replace
from bot.rules.ffg.skills import SKILL_SPELLINGS
from bot.rules.ffg.vehicles import zones
from bot.rules.ffg.vehicles.guns import GUNS, band_named
from bot.rules.ffg.weapons import Mount, Weapon, with_qualities

# The rules have four arcs. A gun that faces only up or down can be turned to any of them.
_ALL_ROUND = ("all", "turret")
_UP_OR_DOWN = ("dorsal", "ventral", "up", "down")
ARC_WORD = f"(?:{'|'.join([*zones.SPELLINGS, *_ALL_ROUND, *_UP_OR_DOWN])})"

_CATALOGUE = Spellings({name.removesuffix("s") + plural: gun for name, gun in GUNS.items() for plural in ("", "s")})
# What the books add to the catalogue's names, and what they write in their place.
_OTHER_WORDS = {
    r" (?:emitter|projector|batter(?:y|ie))s?$": "",
    r"(?<=torpedo) (?:launcher|tube)s?$": "es",
    r"(?<=missile) (?:launcher|tube)s?$": "s",
}
_LINKED = re.compile(r"^(twin|dual|double|triple|quad)(?:[- ]linked)?[- ]", re.IGNORECASE)
_EXTRA_BARRELS = {"twin": 1, "dual": 1, "double": 1, "triple": 2, "quad": 3}
_SKILLS = Spellings(SKILL_SPELLINGS)
_COUNT = rf"(?:\d{{1,3}}|{NUMBER_WORD})"
_PLACE = rf"(?:{ARC_WORD}s?|wing(?:tip)?|chin|nose|side|hull|cockpit|hardpoint|pintle|retractable|mounted|facing)"
# All that comes before a gun's own name, as in `Two forward and two aft turret-mounted`.
_MOUNTING = re.compile(
    rf"^.{{0,120}}\bmounted |^(?:(?:{_PLACE}|{_COUNT}x?|and)[ ,-]{{1,2}}){{1,20}}(?=\w)", re.IGNORECASE
)
_OF_A_MOUNTING = rf"{ARC_WORD}s?|{_COUNT}x?|mounted|facing"
_SIDE = f"(?:{'|'.join([*zones.SPELLINGS, 'dorsal', 'ventral'])})"
_PLACED = re.compile(rf"\b({_COUNT}) ({_SIDE})\b")
_A_PAIR = re.compile(r"\b(?:dorsal and ventral|port and starboard)\b", re.IGNORECASE)


class GunText(WeaponText, frozen=True):
    """A gun as a file has it. With no `count`, its name says how many there are."""

    arcs: str = ""
    personal: bool = False
    count: int | None = None

    @property
    def profile(self) -> str:
        """All but its name, for a note on a gun that is left out."""
        return profile_in_words(self.skill, self.arcs, self.damage, self.crit, self.range, *self.qualities)


def says_personal_scale(text: str) -> bool:
    """Tell whether a remark says that a gun is built to hit people."""
    return bool(re.search(r"personal[ -]scale", fold(text)))


def in_catalogue(name: str) -> Weapon | None:
    """Find the gun that a name means, whatever it says of their number and mounting."""
    short = _short_name(name)
    plain = fold(short)
    for written, instead in _OTHER_WORDS.items():
        plain = re.sub(written, instead, plain)
    if gun := _CATALOGUE.get(short) or _CATALOGUE.get(plain):
        return gun
    if (linked := _LINKED.match(plain)) and (gun := _CATALOGUE.get(plain[linked.end() :])):
        return with_qualities(replace(gun, name=short), {"Linked": _EXTRA_BARRELS[linked[1]]})
    return None


def by_arc(written: GunText) -> list[GunText]:
    """Split `Two forward and one aft launchers` into the guns that face each way, if the profile has no other arcs."""
    placed = [(value_of(count), side) for count, side in _PLACED.findall(fold(written.name))]
    sides = {zones.SPELLINGS.get(side) for _, side in placed}
    if written.count or len(placed) < 2 or len(sides) < len(placed) or sides != {*_arcs(written)}:
        return [written]
    return [replace(written, count=count, arcs=side) for count, side in placed]


def make_gun(written: GunText, notes: Notes) -> Weapon:
    """Make a gun whose profile the file gives."""
    gun = Weapon(_short_name(written.name), "Gunnery", 0, mount=Mount(personal_scale=written.personal))
    if skill := _SKILLS.get(written.skill):
        gun = replace(gun, skill=skill)
    else:
        notes.add(UNKNOWN_SKILLS, written.skill)
    gun = with_mount(gun, written, notes)
    if is_number(written.damage):
        gun = replace(gun, damage=number(written.damage, f"The damage of {quoted(written.name)}"))
    elif not gun.qualities or not re.fullmatch(f"{NO_DAMAGE}|", fold(written.damage)):
        raise IncompleteWeapon("damage")  # With a quality, as a tractor beam has, it would still be worth firing.
    elif not written.damage and not gun.rating("Tractor"):
        notes.add("Taken to deal no damage, since none is given", gun.name)
    gun = replace(gun, crit=written.critical_rating)
    try:
        return replace(gun, range=band_named(written.range, gun))
    except Refusal:
        raise IncompleteWeapon("range") from None


def with_mount(gun: Weapon, written: GunText, notes: Notes) -> Weapon:
    """Give a gun the qualities, arcs and count that a file has for it."""
    mount = replace(gun.mount or Mount(), count=written.count or _count(written.name, notes), arcs=_arcs(written))
    if mounting := _MOUNTING.match(written.name):
        notes.unused(mounting[0], but_for=_OF_A_MOUNTING)
    return with_qualities(replace(gun, mount=mount), qualities_of(gun.name, written.qualities, notes))


def _short_name(name: str) -> str:
    """Cut `Two dorsal turret-mounted laser cannons` to what fits a button."""
    return capitalised(without_counts(_MOUNTING.sub("", name)).strip()) or "Gun"


def _count(name: str, notes: Notes) -> int:
    """Count guns from their name. `Twin` is no count, since that is what Linked stands for."""
    counts = counts_in(name) or counts_in(name.partition("mounted ")[2])
    count = sum(counts) or 1
    if _A_PAIR.search(name) and len(counts) <= 1:  # `Two port and starboard` is two a side.
        count *= 2
    if count > 1:
        notes.add("Counted from their names", _short_name(name), f"×{count}")
    return count


def _arcs(written: GunText) -> tuple[zones.Zone, ...]:
    """Read the arcs that a profile gives, or else those in the gun's name."""
    words = re.findall(rf"\b{ARC_WORD}\b", fold((written.arcs or written.name).partition("(")[0]))
    named = {zones.SPELLINGS[word] for word in words if word in zones.SPELLINGS}
    if any(word in _ALL_ROUND for word in words) or (words and not named):
        return zones.ZONES
    return tuple(zone for zone in zones.ZONES if zone in named) or Mount().arcs
