"""The dice that a species' abilities, and the Force powers that last, add to a character's own codes."""

from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import either, entries, find
from bot.rules.d6.codes import Code
from bot.rules.d6.events import Modifier
from bot.rules.d6.force.powers import COMBAT_SENSE, CONCENTRATING, ENHANCED
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import PARRIES, attribute_of
from bot.rules.d6.species import ABILITIES, RAGE, abilities_of
from bot.rules.d6.weapons import WEAPONS

FROM_COMBAT_SENSE = Code(pips=2)
FROM_CONCENTRATION = Code(4)
RAGING_DAMAGE = Code(2)
_OF_A_FIGHT = {"dodge", *PARRIES, *(weapon.skill for weapon in WEAPONS.values())} - {"control", "demolitions"}


def has(who: D6Character, ability: str) -> bool:
    """Tell whether a character's species has an ability."""
    return ability in abilities_of(who.sheet.species)


def unasked(who: D6Character, skill: str) -> list[Modifier]:
    """List what is added to a skill or an attribute without being named."""
    if not who.sheet.species and not who.conditions:
        return []
    attribute, found = attribute_of(skill, who.sheet.based_on), []
    for name in abilities_of(who.sheet.species):
        ability = ABILITIES[name]
        if ability.is_for(skill, attribute) and not ability.chosen and (not ability.lasts or who.has(name)):
            found.append(Modifier(name, ability.code))
    enhancements = [ENHANCED[held.name] for held in who.conditions if held.name in ENHANCED]
    found += [Modifier("enhanced", Code(dice)) for enhanced, dice in enhancements if enhanced == attribute]
    if who.has(COMBAT_SENSE) and skill.partition(":")[0] in _OF_A_FIGHT:
        found.append(Modifier(COMBAT_SENSE, FROM_COMBAT_SENSE))
    return found


def concentration(who: D6Character, actions: int) -> list[Modifier]:
    """Add the dice of concentration. It was an action too, which costs one of them even where none are counted."""
    if not who.has(CONCENTRATING):
        return []
    return [Modifier("concentration", FROM_CONCENTRATION if actions > 1 else FROM_CONCENTRATION + Code(-1))]


def to_choose(who: D6Character) -> list[str]:
    """Name the abilities that count only when the table says so."""
    return [name for name in abilities_of(who.sheet.species) if ABILITIES[name].chosen]


def chosen(who: D6Character, skill: str | None, typed: str | None) -> list[Modifier]:
    """Add the abilities that a check names in `use`."""
    if typed is None:
        return []
    if not (own := {name: name for name in to_choose(who)}):
        raise Refusal(f"`use` names a species' ability, and {who.name} has none to choose. Add dice with `dice`.")
    names = dict.fromkeys(find(entry, own, "ability", f"{who.name} can use {either(own)}.") for entry in entries(typed))
    for name in names:
        if not ABILITIES[name].is_for(skill or "", None):
            raise Refusal(f"{name} is only for {either(ABILITIES[name].skills)}.")
    return [Modifier(name, ABILITIES[name].code) for name in names]


def is_raging(who: D6Character) -> bool:
    """Tell whether a character can rage, and is doing so."""
    return has(who, RAGE) and who.has(RAGE)


def to_damage(who: D6Character | None, skill: str) -> Code:
    """Give what rage adds to the damage of a weapon with this skill."""
    return RAGING_DAMAGE if who and is_raging(who) and skill.partition(":")[0] == "brawling" else Code()
