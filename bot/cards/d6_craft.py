"""A D6 craft's sheet."""

from bot.cards.text import bold, dotted, escape, left_of
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import scales, systems
from bot.rules.d6.weapons import Weapon


def profile_lines(craft: D6Character) -> list[str]:
    """Write a craft's own numbers, with what damage has left of them."""
    sheet = systems.sheet_of(craft)
    speeds = {"Space": sheet.space, "Move": sheet.move}
    shields = [f"{arc} {systems.shields_on(craft, arc)}" for arc, _ in systems.state_of(craft).shields]
    extras = {
        f"crew {sheet.crew:,}": sheet.crew > 1,
        f"skeleton crew +{sheet.skeleton}": sheet.skeleton,
        f"cover {sheet.cover}": sheet.cover != "full" or not sheet.is_starship,
        "no hyperdrive": sheet.is_starship and not sheet.hyperdrive,
        f"{sheet.price:,} credits": sheet.price,
    }
    lines = [
        dotted([f"{sheet.scale.capitalize()} scale", escape(sheet.piloting)]),
        dotted(
            [
                f"**{'Hull' if sheet.is_starship else 'Body'}** {sheet.hull}",
                *(f"**{name}** {speed}" for name, speed in speeds.items() if speed is not None),
            ]
        ),
        f"**Maneuverability** {left_of(systems.maneuverability(craft), sheet.maneuverability)}",
    ]
    if sheet.shields:
        total = left_of(systems.lasting_shields(craft), sheet.shields)
        lines.append(f"**Shields** {dotted([total, *(shields or ['down'])])}")
    return [*lines, *filter(None, [dotted(words for words, holds in extras.items() if holds)])]


def gun_line(gun: Weapon, craft: D6Character) -> str:
    """Write one type of gun."""
    mount, sheet = systems.mount_of(gun), systems.sheet_of(craft)
    arcs = [f"{count} {arc}" if mount.count > 1 else arc for arc, count in mount.arcs]
    profile = [gun.skill, f"fire control {mount.fire_control}", f"{gun.damage} {mount.effect}"]
    if gun.ranges:
        ends = "/".join(str(end) for end in (mount.point_blank, *gun.ranges) if end)
        unit = "units" if sheet.is_starship and scales.is_for_space(gun.scale or sheet.scale) else "m"
        profile.append(f"{mount.nearest}-{ends} {unit}".removeprefix("0-"))
    if gun.scale:
        profile.append(f"{gun.scale} scale")
    if gun.rounds_a_shot > 1:
        profile.append(f"fire rate 1/{gun.rounds_a_shot}")
    if mount.missile:
        profile.append("missile")
    if mount.ammunition:
        profile.append(f"{systems.shots_left(craft, gun)} of {mount.ammunition} shots")
    return f"{bold(gun.name)}: {escape(', '.join([*profile, *arcs]))}"
