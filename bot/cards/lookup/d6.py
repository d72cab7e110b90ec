"""Every rule of the D6 game that has a name."""

from collections.abc import Iterator

import data
from bot.cards.lookup.entry import Entry, Words, joined, sentence
from bot.rules.common.settings import Rules
from bot.rules.common.typed import capitalised
from bot.rules.d6 import conditions
from bot.rules.d6.combat.pool import PRONE_DICE
from bot.rules.d6.force.powers import POWERS, Power
from bot.rules.d6.sheet import POINTS_ON_A_DEFENSE, POINTS_ON_A_SKILL
from bot.rules.d6.skills import ATTRIBUTES
from bot.rules.d6.species import ABILITIES, SPECIES, Ability
from bot.rules.d6.stats import ARMOR
from bot.rules.d6.tracks import stamina, wounds
from bot.rules.d6.vehicles.guns import GUNS
from bot.rules.d6.vehicles.stations import ACTIONS
from bot.rules.d6.weapons import QUALITIES, WEAPONS, Weapon, damage_label

WORDS = data.load("d6/words.toml", dict[str, dict[str, Words]])
_NUMBERS = {
    "prone": PRONE_DICE,
    "on_a_skill": POINTS_ON_A_SKILL,
    "on_a_defense": POINTS_ON_A_DEFENSE,
    "falls": stamina.FALLS_AT,
    "incapacitated": stamina.INCAPACITATED_AT,
    "mortally_wounded": stamina.MORTALLY_WOUNDED_AT,
    "dead": stamina.DEAD_AT,
}


def entries(rules: Rules) -> Iterator[Entry]:
    """List them all, with the harm of these rules. Of those that share a name, the first is shown first."""
    margins = {name: least for least, name in wounds.CHART}
    for name, words in WORDS["stamina" if rules == "d6" else "levels"].items():
        yield words.entry(name, "Injury", numbers=_NUMBERS | {"margin": margins.get(name)})
    for section, kind in (
        ("basics", "Rule"),
        ("maneuvers", "Action"),
        ("conditions", "Condition"),
        ("spends", "Spend"),
    ):
        yield from (words.entry(name, kind, numbers=_NUMBERS) for name, words in WORDS[section].items())
    for kind_of_rule in (_circumstances, _powers, _species, _gear, _craft):
        yield from kind_of_rule()


def _circumstances() -> Iterator[Entry]:
    for name, row in conditions.KNOWN.items():
        if name not in WORDS["conditions"]:
            words = WORDS["circumstances"][row.kind]
            yield words.entry(name, "Condition", also=row.also, numbers={"dice": f"{abs(row.dice)}D"})


def _powers() -> Iterator[Entry]:
    for name, power in POWERS.items():
        lines = [
            power.text or "The bot rolls it. What it does is in its book.",
            f"Rolls {joined(_skill_of(power, skill) for skill in power.skills)}." if power.skills else "",
            sentence(joined(["can be kept up" if power.up else "", "gives a Dark Side Point" if power.dark else ""])),
        ]
        yield Entry(name, "Force power", lines, applied=power.acts, left=power.left, also=power.also)


def _skill_of(power: Power, skill: str) -> str:
    against = [
        dict(zip(power.skills, power.difficulties, strict=False)).get(skill, ""),
        "distance" if skill in power.near else "",
        f"the target's control or {power.resisted_with}" if skill == power.resisted else "",
    ]
    return f"{skill} ({' + '.join(filter(None, against))})" if any(against) else skill


def _species() -> Iterator[Entry]:
    for name, species in SPECIES.items():
        limits = (f"{attribute[:3]} {'–'.join(map(str, species.limits(attribute)))}" for attribute in ATTRIBUTES)
        born = f"Born with {joined(species.abilities)}." if species.abilities else ""
        yield Entry(name, "Species", [sentence(*limits), f"Move {species.move}, up to {species.fastest}.", born])
    for name, ability in ABILITIES.items():
        yield Entry(name, "Species ability", [_dice_of(ability), ability.text, _how_used(name, ability)])
    droid = "Ignores stun, and is harmed by ion. Makes no death rolls, needs no air, and is mended with droid repair."
    yield Entry("Droid", "Species", [droid])


def _dice_of(ability: Ability) -> str:
    if not ability.dice:
        return ""
    skills = " and their skills" if set(ability.skills) & set(ATTRIBUTES) else ""
    return (
        f"{ability.dice} on {joined(ability.skills) or 'a check'}{skills} {ability.chosen or ability.lasts}".strip()
        + "."
    )


def _how_used(name: str, ability: Ability) -> str:
    if ability.chosen:
        return f"Give `use:{name}` with the check."
    return f"It acts while they have the condition {name}." if ability.lasts else ""


def _gear() -> Iterator[Entry]:
    for kind, catalogue in (("Weapon", WEAPONS), ("Craft's gun", GUNS)):
        yield from (Entry(name, kind, _profile(weapon)) for name, weapon in catalogue.items())
    for name, armor in ARMOR.items():
        hampered = "Dexterity and Perception" if armor.dulls else "Dexterity"
        penalty = f"{armor.penalty} less on {hampered}." if armor.penalty else ""
        yield Entry(
            name,
            "Armour",
            [f"Adds {armor.physical} against physical damage, and {armor.energy} against energy.", penalty],
        )
    yield from (WORDS["qualities"][name].entry(capitalised(name), "Quality") for name in QUALITIES)


def _profile(weapon: Weapon) -> list[str]:
    stun = {"no": "", "setting": "stun setting", "only": "stun only"}[weapon.stun]
    harm = "ion" if weapon.is_ion else "physical" if weapon.physical else "energy"
    reach = ""
    if weapon.is_close:
        reach = f"{weapon.difficulty} to hit"
    elif weapon.ranges:
        reach = f"ranges {'/'.join(map(str, weapon.ranges))}{'' if weapon.mount else ' m'}"
    blast = f"blast {'/'.join(map(str, weapon.radii))} m" if weapon.radii else ""
    scale = f"{weapon.scale} scale" if weapon.scale else ""
    return [sentence(weapon.skill, f"{damage_label(weapon)} {harm}", stun), sentence(reach, blast, scale)]


def _craft() -> Iterator[Entry]:
    for name, action in {action.name.partition(":")[0]: action for action in ACTIONS}.items():
        whose = "It is the pilot's alone." if action.pilot_only else ""
        yield WORDS["crew_actions"][name].entry(name, "Crew action", whose, also=action.spellings)
