"""The part of an FFG craft's sheet that no character's has."""

from bot.cards.text import bold, dotted, escape, left_of
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.zones import ZONES
from bot.rules.ffg.weapons import Mount, Weapon, quality_labels


def frame_lines(craft: FfgCharacter) -> list[str]:
    """Write a craft's numbers as they stand, with those that it was built with where they differ."""
    sheet, frame, zones = craft.sheet, systems.frame_of(craft), systems.zones_of(craft)
    thresholds = [f"hull {left_of(craft.wound_threshold, sheet.wound_threshold)}"]
    if craft.strain_threshold is None:
        thresholds[0] += f" each, ×{sheet.count}"
    else:
        thresholds.append(f"system strain {left_of(craft.strain_threshold, sheet.strain_threshold)}")
    nature = ["Starship" if frame.starship else "Ground vehicle", f"silhouette {sheet.silhouette}"]
    if frame.massive:
        nature.append(f"Massive {frame.massive}")
    handling = left_of(_signed(systems.handling(craft)), _signed(frame.handling))
    defense = dotted(f"{left_of(systems.defense(craft, zone), frame.defense[zone])} {zone}" for zone in zones)
    return [
        dotted(nature),
        f"**Top speed** {left_of(systems.top_speed(craft), frame.top_speed)} · **Handling** {handling}",
        f"**Thresholds** {dotted(thresholds)}",
        f"**Armor** {left_of(craft.soak, sheet.soak)} · **Defense** {defense}",
    ]


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def gun_line(gun: Weapon) -> str:
    """Write a gun's profile."""
    mount, name = gun.mount or Mount(), bold(gun.name)
    if mount.count > 1:
        name += f" ×{mount.count}"
    profile = ["turret" if mount.arcs == ZONES else "/".join(mount.arcs)]
    if mount.personal_scale:
        profile.append("personal scale")
    if gun.skill != "Gunnery":
        profile.append(gun.skill)
    if gun.deals_damage:
        profile += [f"damage {gun.damage}", f"crit {gun.crit or '–'}"]
    return f"{name}: {escape(', '.join(filter(None, [*profile, gun.range, *quality_labels(gun)])))}"
