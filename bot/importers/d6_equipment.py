"""The weapons and armour in a D6 stat block: a name, then its codes in brackets."""

import re

from bot.importers.notes import Notes, Spellings
from bot.importers.stat_blocks import NATURAL_WEAPON, singular
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import capitalised, fold, squash
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code, parse_modifier
from bot.rules.d6.sheet import Armor
from bot.rules.d6.skills import SPELLINGS
from bot.rules.d6.stats import ARMOR
from bot.rules.d6.weapons import QUALITIES, WEAPONS, Weapon, blank, with_damage, with_qualities, with_range

CODE = r"\d{1,9} ?[dD]6?(?![^\W\d])(?: ?[-+] ?\d(?! ?[dD]\b|\d))?"

_CATALOGUE = Spellings(
    WEAPONS
    | {"Hold-out blaster pistol": WEAPONS["Hold-out blaster"]}
    | dict.fromkeys(["Grenade", "Fragmentation grenade"], WEAPONS["Frag grenade"])
)
_ARMOR = Spellings(ARMOR | {name.replace("armor", "armour"): armor for name, armor in ARMOR.items()})
_LONGEST_FIRST = sorted(WEAPONS.values(), key=lambda weapon: -len(weapon.name))
_SKILL_BY_WORD = {
    "lightsab": "lightsaber",
    "grenade|detonator": "grenade",
    "slug|firearm": "firearms",
    "blaster|pistol|rifle|carbine": "blaster",
    r"bows?\b": "bows",
    NATURAL_WEAPON: "brawling",
}
_AN_ENERGY_GUN = re.compile(r"\b(?:laser|ion|ioni[sz]ation|stun) (?:gun|cannon)")
_GUNNERY = ("blaster artillery", "vehicle blasters", "missile weapons")  # A weapon's name does not tell these.
_AGAINST_ANY = re.compile(r"\bresist(?:ing)? (?:all |any |any form of )?damage|\bprotection\W{0,3}$")
_BONUS = re.compile(r"([-+] ?\d+(?: ?d(?: ?\+ ?\d\b)?)?)([^-+]*)")
# All that a bracket may say of armour and have used.
_OF_ARMOR = (
    r"\d{1,2}(?:d6?)?|phys(?:ical)?|energy|dex(?:terity)?|perception|str(?:ength)?|against|vs|versus|from|for|all|any|related"
    r"|skills|attacks?|damage|resist(?:ing)?|protection|armou?r|pips?"
)
_A_DAMAGE = rf"(?:str(?:ength)?(?: ?\+ ?(?:{CODE}|\d))?|{CODE})"
_STUN = r"(?:on |if set to |when set to )?\(?stun(?: damage| setting)?\)?"
_ON_STUN = re.compile(rf"({_A_DAMAGE}) {_STUN}|{_STUN}:? ({_A_DAMAGE})")
_SKILLS = Spellings(SPELLINGS)
_STUN_SUFFIX = " (stun)"


def stock_armor(name: str) -> Armor | None:
    """Find armour in the catalogue."""
    return _ARMOR.get(name)


def read_armor(name: str, inside: str, notes: Notes) -> Armor | None:
    """Read `+2D physical, +1D energy, -1D Dexterity`, or take a name from the catalogue."""
    stock = stock_armor(name)
    if stock is None and (model := _ARMOR.under_a_model(name)):
        stock = replace(model, name=notes.fit_name(capitalised(name)))
    text = fold(inside)
    if text.startswith("str") or not re.match(r"\D*\+", text):
        return stock
    armor = Armor(capitalised(name) or "Armor")
    for typed, against in _BONUS.findall(text):
        code = parse_modifier(typed)
        if typed.startswith("-"):
            armor = _with_penalty(armor, -code, against)
        else:
            armor = _with_bonus(armor, code, against, name)
    if not armor.physical and not armor.energy:
        return stock
    if stock:
        return replace(armor, name=stock.name)
    return replace(armor, name=notes.fit_name(armor.name))


def note_rest_of_armor(inside: str, notes: Notes) -> None:
    """List the parts of armour's bracket that say more than its protection and its penalty."""
    for part in re.split(r"[,;]", inside):
        notes.unused(part, but_for=_OF_ARMOR)


def _with_penalty(armor: Armor, code: Code, against: str) -> Armor:
    if "dex" in against:
        armor = replace(armor, penalty=code)
    if "perception" in against:
        armor = replace(armor, dulls=True)
    return armor


def _with_bonus(armor: Armor, code: Code, against: str, name: str) -> Armor:
    """Add a bonus against the damage that it names. One that names neither counts for both, if this is armour."""
    physical, energy = "phys" in against, "energy" in against
    if not physical and not energy:
        is_armor = re.search(r"armou?r|vest|helmet", fold(name)) and re.search(r"^\W*$|\bstr|resist|\ball\b", against)
        physical = energy = bool(is_armor or _AGAINST_ANY.search(against))
    if physical:
        armor = replace(armor, physical=code)
    if energy:
        armor = replace(armor, energy=code)
    return armor


def stock_weapon(name: str) -> Weapon | None:
    """Find a weapon in the catalogue, by its name or its plural."""
    return _CATALOGUE.get(name) or _CATALOGUE.get(singular(name))


def sounds_like_a_weapon(name: str) -> bool:
    """Tell whether a name that is no skill's has a weapon's word in it."""
    return _skill_suggested(name) is not None


def read_weapons(name: str, inside: str, notes: Notes) -> list[Weapon]:
    """Read an item as a weapon, if it is one. A sheet's weapon has one damage, so `2D/5D stun` makes two."""
    parts = [part.strip() for part in re.split(r"[,;] ?(?! ?max)", fold(inside)) if part.strip()]
    parts, on_stun = _without_stun(name, parts)
    weapon = _read_weapon(name, parts, notes)
    if weapon is None or on_stun is None:
        return [weapon] if weapon else []
    stunning = with_damage(weapon, f"{on_stun} stun")
    if (stunning.damage, stunning.adds_strength) == (weapon.damage, weapon.adds_strength):
        return [replace(weapon, stun="setting")]
    room = limits.NAME_LENGTH - len(_STUN_SUFFIX)
    return [replace(weapon, stun="no"), replace(stunning, name=weapon.name[:room].strip() + _STUN_SUFFIX)]


def _without_stun(name: str, parts: list[str]) -> tuple[list[str], str | None]:
    """Take out a damage on stun that is given beside another. A stun grenade's codes are its bands."""
    halves = [re.split(r" ?/ ?| or ", part) for part in parts]
    is_thrown = _skill_suggested(name) == "grenade"
    split = [
        half
        for part, both in zip(parts, halves, strict=True)
        for half in (both if len(both) == 2 and "stun" in part and not is_thrown else [part])
    ]
    for part in split:
        others = [other for other in split if other != part]
        if (found := _ON_STUN.fullmatch(part.removeprefix("damage").strip(" :"))) and any(map(_damage_in, others)):
            return others, found[1] or found[2]
    return parts, None


def _damage_in(part: str) -> str:
    damage = re.sub(r"\b(?:damage|dmg|dam|energy|physical|kill|lethal|normal)\b:?", "", part).strip()
    return damage if re.match(r"str(?:ength)?\b|\d+ ?d", damage) else ""


def _read_weapon(name: str, parts: list[str], notes: Notes) -> Weapon | None:
    """Read `5D`, `STR+1D, maximum 6D` or `4D damage, 3-10/30/120`, or take a name from the catalogue."""
    stock = stock_weapon(name)
    nth = next(
        (nth for nth, part in enumerate(parts) if _damage_in(part) and (not nth or stock or _says_damage(part, name))),
        None,
    )
    if nth is None:
        made = stock or _under_a_model(name, notes)
    else:
        made = _with_printed_damage(name, _damage_in(parts[nth]), notes)
    if made is None:
        return None
    details = [part for at, part in enumerate(parts) if at != nth]
    for part in sorted(details, key=lambda part: not part.startswith("skill")):  # It decides what a range means.
        made = with_detail(made, part, notes)
    if made.skill == "Dexterity":
        notes.add("Rolled with Dexterity until `/character weapon` gives a skill", made.name)
    return made


def _says_damage(part: str, name: str) -> bool:
    return "dam" in part or sounds_like_a_weapon(name)


def _under_a_model(name: str, notes: Notes) -> Weapon | None:
    stock = _CATALOGUE.under_a_model(name) or _CATALOGUE.under_a_model(singular(name))
    if stock is None:
        return None
    notes.add("Given the catalogue's numbers", name, f"as a {stock.name.lower()}")
    return replace(stock, name=name)


def _with_printed_damage(name: str, damage: str, notes: Notes) -> Weapon | None:
    base = stock_weapon(name) or likely_weapon(name or "Weapon", adds_strength=damage.startswith("str"))
    try:
        made = with_damage(base, damage)
    except Refusal:
        if (code := re.match(_A_DAMAGE, damage)) is None or not sounds_like_a_weapon(name):
            return None
        made = with_damage(base, code[0])
        notes.add("Not used, of weapons", damage[code.end() :])
    if base.blast and base.damage == made.damage and not made.blast:  # `Grenade (5D)` gives its first band alone.
        made = replace(made, blast=base.blast, radii=base.radii)
        notes.add("Given the catalogue's blast", made.name)
    return made


def with_detail(weapon: Weapon, text: str, notes: Notes) -> Weapon:
    """Give a weapon its skill, a quality, its ranges or its difficulty. Anything else is noted."""
    if text.startswith("skill") and (skill := _SKILLS.get(text.removeprefix("skill"))):
        return replace(weapon, skill=skill, physical=blank(weapon.name, skill).physical)
    if text in QUALITIES:
        return with_qualities(weapon, text)
    try:
        return with_range(weapon, re.sub(r"^(?:ranges?|difficulty)\W*", "", text))
    except Refusal:
        notes.add("Not used, of weapons", text)
        return weapon


def likely_weapon(name: str, *, adds_strength: bool) -> Weapon:
    """Start from the catalogue weapon that a name includes, or else from the skill that it suggests."""
    squashed = squash(name)
    for weapon in _LONGEST_FIRST:
        if squash(weapon.name) in squashed:
            return replace(weapon, name=name)
    skill = _skill_suggested(name) or ("blaster" if _AN_ENERGY_GUN.search(fold(name)) else "Dexterity")
    if adds_strength and skill not in ("brawling", "bows"):
        skill = "melee combat"
    if skill == "brawling":
        return natural_weapon(name)
    return blank(name, skill)


def natural_weapon(name: str) -> Weapon:
    """Start claws or teeth, which hit as a fist does."""
    return replace(WEAPONS["Unarmed"], name=name)


def _skill_suggested(name: str) -> str | None:
    return next((skill for words, skill in _SKILL_BY_WORD.items() if re.search(words, fold(name))), None)


def specialised(carried: Weapon, skills: list[str]) -> Weapon:
    """Have a weapon use the specialisation that names it, as `blaster: hold-out` does a hold-out blaster."""
    name = squash(carried.name.removesuffix(_STUN_SUFFIX)).replace(carried.skill, "")
    for skill in skills:
        family, _, specialisation = skill.partition(": ")
        if family == carried.skill and specialisation and squash(specialisation).replace(family, "") == name:
            return replace(carried, skill=skill)
        if family in _GUNNERY and squash(specialisation) == squash(carried.name):
            return replace(carried, skill=skill)
    return carried
