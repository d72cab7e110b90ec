"""The invented FFG blocks of `gm_notes.toml`, and a character summed up as that file does."""

import tomllib
from pathlib import Path

GM_NOTES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def expected(sample):
    return {"skills": "", "talents": "", "weapons": ""} | {key: sample[key] for key in sample.keys() - {"text"}}


def summed_up(who):
    sheet = who.sheet
    title = f"{who.name}, {who.kind}"
    if who.kind == "minion":
        title += f" x{sheet.count}"
    numbers = [
        " ".join(map(str, sheet.characteristics.values())),
        f"soak {who.soak}",
        f"wounds {sheet.wound_threshold}",
    ]
    if sheet.strain_threshold:
        numbers.append(f"strain {sheet.strain_threshold}")
    numbers.append(
        f"defense {max(sheet.melee_defense, sheet.armor.defense)}/{max(sheet.ranged_defense, sheet.armor.defense)}"
    )
    return {
        "who": title,
        "numbers": ", ".join(numbers),
        "skills": ", ".join(_ranked(sheet.skills)),
        "talents": ", ".join(_ranked(sheet.talents)),
        "weapons": "; ".join(_profile(weapon, sheet.supplies.get(weapon.name, 1)) for weapon in sheet.weapons),
    }


def _ranked(ranks):
    return [f"{name} {rank}" for name, rank in ranks.items()]


def _profile(weapon, count):
    damage = f"{weapon.damage:+}" if weapon.adds_brawn else str(weapon.damage)
    return " ".join(
        [f"{weapon.name}:", weapon.skill, damage, str(weapon.crit), weapon.range, *_ranked(weapon.qualities)]
        + [f"x{count}"] * (count > 1)
    )
