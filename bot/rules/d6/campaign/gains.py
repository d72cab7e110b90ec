"""What a PC or the party's craft has gained at the table that an older file of theirs lacks.

Each step takes the table's `own` sheet and the imported one, and gives the latter back with the names of what it kept.
"""

from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.sheet import Armor, Sheet
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import belongings
from bot.rules.fight.weapons import joined

Kept = tuple[Sheet, list[str]]


def keep(own: Sheet, imported: Sheet) -> Kept:
    """Raise an imported sheet to the table's own wherever that is higher, and name all that was kept."""
    sheet, learnt = _learnt(own, imported)
    sheet, points = _points(own, sheet, table_is_ahead=bool(learnt), file_is_ahead=bool(_learnt(imported, own)[1]))
    sheet, gear = _gear(own, sheet)
    sheet, profile = _profile(own, sheet)
    return sheet, [*learnt, *points, *gear, *profile]


def _learnt(own: Sheet, imported: Sheet) -> Kept:
    """Keep what Character Points buy."""
    codes = {name: code for name, code in own.codes.items() if code.in_pips > imported.codes.get(name, Code()).in_pips}
    powers = [power for power in own.powers if power not in imported.powers]
    sheet = replace(
        imported,
        codes=imported.codes | codes,
        based_on={name: own.based_on[name] for name in codes if name in own.based_on} | imported.based_on,
        powers=(*imported.powers, *powers),
        improved=own.improved,
    )
    kept = [*(f"{name} {code}" for name, code in codes.items()), *powers]
    if own.move is not None and own.move > (sheet.move or 0):
        sheet = replace(sheet, move=own.move)
        kept.append(f"Move {own.move}")
    if own.force_sensitive and not sheet.force_sensitive:
        sheet = replace(sheet, force_sensitive=True)
        kept.append("Force-sensitive")
    return sheet, kept


def _points(own: Sheet, sheet: Sheet, *, table_is_ahead: bool, file_is_ahead: bool) -> Kept:
    """Keep what was earned since. Whichever sheet is ahead has the Character Points left after paying for it."""
    kept = []
    has_earned = own.character_points > sheet.character_points and not file_is_ahead
    if own.character_points != sheet.character_points and (table_is_ahead or has_earned):
        sheet = replace(sheet, character_points=own.character_points)
        kept.append(counted(own.character_points, "Character Point"))
    if own.force_points > sheet.force_points:
        sheet = replace(sheet, force_points=own.force_points)
        kept.append(counted(own.force_points, "Force Point"))
    if own.dark_side_points > sheet.dark_side_points:
        sheet = replace(sheet, dark_side_points=own.dark_side_points)
        kept.append(counted(own.dark_side_points, "Dark Side Point"))
    if (own.credits or 0) > (sheet.credits or 0) and not file_is_ahead:
        sheet = replace(sheet, credits=own.credits)
        kept.append(f"{own.credits:,} credits")
    return replace(sheet, dark_side=own.dark_side), kept


def _gear(own: Sheet, sheet: Sheet) -> Kept:
    weapons, kept = joined(own.weapons, sheet.weapons, _upgraded)
    if _protection(own.armor) > _protection(sheet.armor):
        sheet = replace(sheet, armor=own.armor)
        kept.append(own.armor.name or "Armor")
    gear = [item for item in own.gear if item not in sheet.gear]
    abilities = [ability for ability in own.abilities if ability not in sheet.abilities]
    sheet = replace(sheet, weapons=weapons, gear=(*sheet.gear, *gear), abilities=(*sheet.abilities, *abilities))
    sheet, counts = belongings.as_counted(sheet, own)
    return sheet, [*kept, *gear, *counts, *abilities]


def _protection(armor: Armor) -> int:
    return armor.physical.in_pips + armor.energy.in_pips


def _upgraded(own: Weapon, weapon: Weapon) -> Weapon:
    if own.adds_strength == weapon.adds_strength and own.damage.in_pips > weapon.damage.in_pips:
        weapon = replace(weapon, damage=own.damage, maximum=own.maximum, blast=own.blast, radii=own.radii)
    if own.ranges[::-1] > weapon.ranges[::-1]:
        weapon = replace(weapon, ranges=own.ranges)
    if own.stun == "setting" and weapon.stun == "no":
        weapon = replace(weapon, stun=own.stun)
    if weapon.ion is None:
        weapon = replace(weapon, ion=own.ion)
    if own.mount and (mount := weapon.mount):
        if own.mount.fire_control.in_pips > mount.fire_control.in_pips:
            mount = replace(mount, fire_control=own.mount.fire_control)
        if own.mount.count > mount.count:
            mount = replace(mount, arcs=own.mount.arcs)
        weapon = replace(weapon, mount=mount)
    return weapon


def _profile(own: Sheet, sheet: Sheet) -> Kept:
    if own.craft is None or sheet.craft is None:
        return sheet, []
    held, filed = own.craft, sheet.craft
    codes = [n for n in ("hull", "shields", "maneuverability") if getattr(held, n).in_pips > getattr(filed, n).in_pips]
    speeds = [name for name in ("space", "move") if (getattr(held, name) or 0) > (getattr(filed, name) or 0)]
    higher = {name: getattr(held, name) for name in [*codes, *speeds]}
    kept = [f"{name.capitalize()} {value}" for name, value in higher.items()]
    return replace(sheet, craft=replace(filed, **higher)), kept
