"""A character's sheet."""

from collections.abc import Callable
from typing import Any, Literal

from bot.cards import d6_craft, ffg_craft
from bot.cards.text import bold, dotted, escape, signed
from bot.rules.common import limits
from bot.rules.common.options import Kind
from bot.rules.d6.force.powers import power_called
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import ADVANCED, ATTRIBUTES, attribute_of, is_advanced
from bot.rules.d6.species import abilities_of
from bot.rules.d6.weapons import Weapon as D6Weapon
from bot.rules.d6.weapons import damage_label
from bot.rules.ffg.campaign.state import Campaign
from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.force import powers as ffg_powers
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.sheet import Sheet as FfgSheet
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.talents.names import is_ranked
from bot.rules.ffg.weapons import Weapon as FfgWeapon
from bot.rules.ffg.weapons import quality_labels
from bot.rules.fight import belongings
from bot.rules.fight.combatant import Combatant

ENTRIES_A_LINE = 10
IN_HAND = " (in hand)"


def kind_name(kind: Kind) -> str:
    """Write "PC", "NPC" or "Rival"."""
    return kind.upper() if kind in ("pc", "npc") else kind.capitalize()


def _listed(heading: str, entries: list[str]) -> list[str]:
    """Write a list under a heading, on as many lines as keep it from being cut."""
    rows = [", ".join(entries[start : start + ENTRIES_A_LINE]) for start in range(0, len(entries), ENTRIES_A_LINE)]
    rows = [*(f"{row}," for row in rows[:-1]), *rows[-1:]]
    if rows:
        return [f"**{heading}** {rows[0]}", *rows[1:]]
    return []


def _weapon_name(name: str, who: Combatant) -> str:
    return bold(name) + (IN_HAND if name == who.in_hand else "")


def _supplies(kit: belongings.Kit) -> list[str]:
    return _listed("Supplies", [escape(belongings.amount_of(name, count)) for name, count in kit.supplies.items()])


def sheet_blocks(who: Combatant) -> list[list[str]]:
    """Write out a sheet, with all of its numbers."""
    of_a_person, of_a_craft = _WRITERS[type(who)]
    return of_a_craft(who) if who.is_craft else of_a_person(who)


def _ffg(who: FfgCharacter) -> list[list[str]]:
    sheet = who.sheet
    each = ""
    if who.kind == "minion":
        each = f" each, ×{sheet.count}"
    strain = "" if sheet.strain_threshold is None else f"strain {_threshold(who, 'strain')}"
    wounds = f"wounds {_threshold(who, 'wounds')}{each}"
    traits = [escape(sheet.armor.name)]
    if sheet.cortosis:
        traits.append("Cortosis")
    if sheet.droid and sheet.species != "Droid":
        traits.append("droid")
    if sheet.silhouette != 1:
        traits.append(f"silhouette {sheet.silhouette}")
    characteristics = [
        f"{name} {who.characteristic(name)}" for name in CHARACTERISTICS if name in sheet.characteristics
    ]
    skills = [_ffg_skill(name, who) for name in sorted({*sheet.skills, *sheet.rolled_with})]
    basics = [
        dotted([escape(sheet.species), *traits]),
        f"**Thresholds** {dotted([wounds, strain])}",
        f"**Soak** {who.soak} · **Defense** {defense(who, close=True)} melee, {defense(who, close=False)} ranged",
        dotted(characteristics),
    ]
    return [
        list(filter(None, basics)),
        _listed("Group skills" if who.kind == "minion" else "Skills", skills) + _ffg_talents(sheet) + _ffg_force(who),
        [_ffg_weapon(weapon, who) for weapon in sheet.weapons] + _supplies(sheet) + _texts("Gear", sheet.gear),
        _ffg_campaign(sheet.campaign),
        [f"**Note** {escape(note)}" for note in sheet.notes],
    ]


def _ffg_craft(craft: FfgCharacter) -> list[list[str]]:
    sheet = craft.sheet
    crew = [f"{name} {sheet.characteristics[name]}" for name in CHARACTERISTICS if name in sheet.characteristics]
    crew += [_ffg_skill(name, craft) for name in sorted({*sheet.skills, *sheet.rolled_with})]
    return [
        ffg_craft.frame_lines(craft),
        [ffg_craft.gun_line(gun) for gun in sheet.weapons],
        _listed("Stock crew", crew) + _ffg_talents(sheet),
        [f"**Note** {escape(note)}" for note in sheet.notes],
    ]


def _threshold(who: FfgCharacter, track: Literal["wounds", "strain"]) -> str:
    """Write a threshold, with the sheet's own number and what changes it where the session's differs."""
    now, printed = who.strain_threshold, who.sheet.strain_threshold
    if track == "wounds":
        now, printed = who.wound_threshold, who.sheet.wound_threshold
    changes = [f"{signed(by)} {shift.cause}" for shift in who.shifts if (by := getattr(shift, track))]
    if changes:
        return f"{now} ({printed} {' '.join(changes)})"
    return str(printed)


def _ffg_campaign(campaign: Campaign) -> list[str]:
    numbers = {
        "XP": campaign.xp,
        "Credits": campaign.credits,
        "Morality": campaign.morality,
        "Contribution": campaign.contribution,
    }
    held = dotted(f"**{name}** {value:,}" for name, value in numbers.items() if value is not None)
    return [
        *filter(None, [held]),
        *_listed("Obligation", [f"{escape(name)} {size}".lstrip() for name, size in campaign.obligations.items()]),
        *_listed("Duty", [f"{escape(name)} {size}".lstrip() for name, size in campaign.duties.items()]),
        *_listed("Specialisations", [escape(name) for name in campaign.specialisations]),
        *_listed("Career skills", [escape(name) for name in sorted(campaign.career)]),
    ]


def _ffg_skill(name: str, who: FfgCharacter) -> str:
    text = escape(name)
    if name in who.sheet.rolled_with:
        text += f" ({who.sheet.rolled_with[name]})"
    if who.kind == "minion":
        return text
    return f"{text} {who.sheet.skills.get(name, 0)}"


def _ffg_talents(sheet: FfgSheet) -> list[str]:
    """List talents and abilities, with those that the bot does not apply under a heading that says so."""
    acting, left = [], []
    for name, ranks in sheet.talents.items():
        text = escape(name)
        if ranks > 1 or is_ranked(name):
            text += f" {ranks}"
        if name in sheet.acting:
            acting.append(text)
        else:
            left.append(text)
    abilities = [escape(name) for name in sheet.all_abilities if name in sheet.acting]
    left += [escape(name) for name in sheet.all_abilities if name not in sheet.acting]
    return _listed("Talents", acting) + _listed("Abilities", abilities) + _listed("Left to the table", left)


def _ffg_force(who: FfgCharacter) -> list[str]:
    sheet, force, others = who.sheet, [], []
    if sheet.force_rating:
        force.append(f"rating {sheet.force_rating}")
    if sheet.dark_sider:
        force.append("dark-sider")
    if who.force.conflict:
        force.append(f"Conflict {who.force.conflict}")
    for name, number in sheet.powers.items():
        text = escape(name) if number == 1 else f"{escape(name)} {number}"
        if ffg_powers.acts(name):
            force.append(text)
        else:
            others.append(text)
    return _listed("Force", force) + _listed("Powers (effects left to the table)", others)


def _ffg_weapon(weapon: FfgWeapon, who: FfgCharacter) -> str:
    damage = f"damage {'Brawn +' if weapon.adds_brawn else ''}{weapon.damage}"
    profile = [weapon.skill, damage, f"crit {weapon.crit or '–'}", weapon.range, *quality_labels(weapon)]
    return f"{_weapon_name(weapon.name, who)}: {escape(', '.join(profile))}"


def _d6(who: D6Character) -> list[list[str]]:
    sheet = who.sheet
    codes = []
    for attribute in (*ATTRIBUTES, None):
        skills = [
            f"{_d6_skill(name)} {code}"
            for name, code in sorted(sheet.codes.items())
            if name not in ATTRIBUTES and attribute_of(name, sheet.based_on) == attribute
        ]
        own = sheet.codes.get(attribute or "")
        heading = f"{attribute} {own}" if own else attribute or "Other"
        if skills:
            codes += _listed(heading, skills)
        elif own:
            codes.append(f"**{heading}**")
    points = f"**Character Points** {sheet.character_points} · **Force Points** {sheet.force_points}"
    if sheet.dark_side_points:
        points += f" · **Dark Side Points** {sheet.dark_side_points}"
    if sheet.credits is not None:
        points += f" · **Credits** {sheet.credits:,}"
    weapons = [_d6_weapon(weapon, who) for weapon in sheet.weapons] + _supplies(sheet)
    return [codes, [*_d6_armor(who), points, *_d6_force(who)], weapons, _d6_left_to_the_table(who)]


def _d6_craft(craft: D6Character) -> list[list[str]]:
    sheet = craft.sheet
    crew = []
    if craft.has_stock_crew:
        points = {"Character Points": sheet.character_points, "Force Points": sheet.force_points}
        crew = [f"{_d6_skill(name)} {code}" for name, code in sheet.codes.items()]
        crew += [f"{name} {count}" for name, count in points.items() if count]
    guns = [d6_craft.gun_line(gun, craft) for gun in sheet.weapons]
    return [d6_craft.profile_lines(craft), guns, _listed("Stock crew", crew), _d6_left_to_the_table(craft)]


def _d6_skill(name: str) -> str:
    if is_advanced(name):
        return escape(ADVANCED + name.removeprefix(ADVANCED))
    return escape(name)


def _d6_force(who: D6Character) -> list[str]:
    lines = ["**Droid**"] if who.is_droid else []
    if who.sheet.species:
        lines.append(f"**Species** {dotted([escape(who.sheet.species), *abilities_of(who.sheet.species)])}")
    if who.sheet.force_sensitive:
        lines.append("**Force-sensitive**")
    if who.sheet.dark_side == "turned":
        lines.append("**Turned to the dark side**")
    elif who.sheet.dark_side == "refused":
        lines.append("**Refuses the dark side**")
    acting = [name for name in who.sheet.powers if power_called(name).acts]
    others = [escape(name) for name in who.sheet.powers if name not in acting]
    return lines + _listed("Force powers", acting) + _listed("Powers (rolled; effects left to the table)", others)


def _d6_left_to_the_table(who: D6Character) -> list[str]:
    sheet, lines = who.sheet, []
    if sheet.move is not None:
        lines.append(f"**Move** {sheet.move}")
    for heading, texts in (("Special abilities", sheet.abilities), ("Gear", sheet.gear), ("Notes", sheet.notes)):
        lines += _texts(heading, texts)
    if lines:
        lines.append("*Left to the table: these change no dice.*")
    return lines


def _texts(heading: str, texts: tuple[str, ...]) -> list[str]:
    """List names with commas, but give sentences a line each."""
    escaped = [escape(text) for text in texts]
    if any(len(text) > limits.NAME_LENGTH for text in texts):
        return [f"**{heading}** {escaped[0]}", *escaped[1:]]
    return _listed(heading, escaped)


def _d6_armor(who: D6Character) -> list[str]:
    armor = who.sheet.armor
    if not (armor.physical or armor.energy or armor.penalty):
        return []
    parts = [escape(armor.name), f"{armor.physical} physical, {armor.energy} energy"]
    if armor.penalty and armor.dulls:
        parts.append(f"−{armor.penalty} Dexterity and Perception")
    elif armor.penalty:
        parts.append(f"−{armor.penalty} Dexterity")
    return [f"**Armour** {dotted(parts)}"]


def _d6_weapon(weapon: D6Weapon, who: D6Character) -> str:
    reach = ""
    if weapon.is_close:
        reach = weapon.difficulty
    elif weapon.ranges:
        reach = "/".join(map(str, weapon.ranges)) + " m"
    stun = {"no": "", "setting": "stun setting", "only": "stun only"}[weapon.stun]
    damage = f"{damage_label(weapon)} {'physical' if weapon.physical else 'energy'}"
    blade = ""
    if weapon.lightsaber and weapon.skill != "lightsaber":
        blade = "lightsaber"
    rate = f"fire rate 1/{weapon.rounds_a_shot}" if weapon.rounds_a_shot > 1 else ""
    profile = filter(None, [weapon.skill, damage, reach, stun, blade, "ion" if weapon.is_ion else "", rate])
    return f"{_weapon_name(weapon.name, who)}: {escape(', '.join(profile))}"


_Writer = Callable[[Any], list[list[str]]]
_WRITERS: dict[type[Combatant], tuple[_Writer, _Writer]] = {
    FfgCharacter: (_ffg, _ffg_craft),
    D6Character: (_d6, _d6_craft),
}
