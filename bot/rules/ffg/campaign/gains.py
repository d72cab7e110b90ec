"""What a PC or the party's craft has gained at the table that an older file of theirs lacks.

Each step takes the table's `own` sheet and the imported one, and gives the latter back with the names of what it kept.
"""

from typing import Any

from bot.rules.common.values import replace
from bot.rules.ffg.sheet import Sheet
from bot.rules.ffg.talents import learning, names
from bot.rules.ffg.vehicles.zones import ZONES
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight import belongings
from bot.rules.fight.weapons import joined

Kept = tuple[Sheet, list[str]]


def keep(own: Sheet, imported: Sheet) -> Kept:
    """Raise an imported sheet to the table's own wherever that is higher, and name all that was kept."""
    sheet, learnt = _learnt(own, imported)
    sheet, funds = _funds(own, sheet, table_is_ahead=bool(learnt), file_is_ahead=bool(_learnt(imported, own)[1]))
    sheet, traits = _traits(own, sheet)
    sheet, gear = _gear(own, sheet)
    sheet, totals = _totals(own, imported, sheet)
    sheet, frame = _frame(own, sheet)
    return sheet, [*learnt, *funds, *traits, *gear, *totals, *frame]


def _learnt(own: Sheet, sheet: Sheet) -> Kept:
    """Keep what XP buys. What that adds to the totals is left to `_totals`, since a file's may include it."""
    talents, powers = _higher(own.talents, sheet.talents), _higher(own.powers, sheet.powers)
    skills, characteristics = _higher(own.skills, sheet.skills), _higher(own.characteristics, sheet.characteristics)
    specialisations = [name for name in own.campaign.specialisations if name not in sheet.campaign.specialisations]
    kept = [f"{name} {ranks}" if ranks > 1 or names.is_ranked(name) else name for name, ranks in talents.items()]
    kept += [*(f"{name} {rank}" for name, rank in (characteristics | skills).items()), *powers, *specialisations]
    if own.force_rating > sheet.force_rating:
        kept.append(f"Force rating {own.force_rating}")
    raised = replace(
        sheet,
        talents=sheet.talents | talents,
        characteristics=sheet.characteristics | characteristics,
        skills=sheet.skills | skills,
        rolled_with=own.rolled_with | sheet.rolled_with,
        powers=sheet.powers | powers,
        force_rating=max(own.force_rating, sheet.force_rating),
        campaign=replace(sheet.campaign, specialisations=(*sheet.campaign.specialisations, *specialisations)),
    )
    return raised, kept


def _funds(own: Sheet, sheet: Sheet, *, table_is_ahead: bool, file_is_ahead: bool) -> Kept:
    """Keep the XP and credits that were earned since. Whichever sheet is ahead has the XP left after paying for it."""
    held, campaign, kept = own.campaign, sheet.campaign, []
    has_earned = (held.xp or 0) > (campaign.xp or 0) and not file_is_ahead
    if held.xp not in (None, campaign.xp) and (table_is_ahead or has_earned):
        campaign = replace(campaign, xp=held.xp)
        kept.append(f"{held.xp} XP")
    if (held.credits or 0) > (campaign.credits or 0) and not file_is_ahead:
        campaign = replace(campaign, credits=held.credits)
        kept.append(f"{held.credits:,} credits")
    return replace(sheet, campaign=campaign), kept


def _traits(own: Sheet, sheet: Sheet) -> Kept:
    """Keep what they are, unless the file names another species."""
    kept = []
    if sheet.species in ("", own.species):
        if own.species and not sheet.species:
            sheet = replace(sheet, species=own.species)
            kept.append(own.species)
        if own.droid and not sheet.droid:
            sheet = replace(sheet, droid=True)
            kept += [] if "Droid" in kept else ["Droid"]
        if sheet.silhouette == 1 != own.silhouette and sheet.craft is None:  # A file that does not say gives 1.
            sheet = replace(sheet, silhouette=own.silhouette)
            kept.append(f"Silhouette {own.silhouette}")
    abilities = [name for name in own.abilities if name not in sheet.all_abilities]
    return replace(sheet, abilities=(*sheet.abilities, *abilities)), [*kept, *abilities]


def _gear(own: Sheet, sheet: Sheet) -> Kept:
    brawn = sheet.characteristics.get("Brawn", 0)
    weapons, kept = joined(own.weapons, sheet.weapons, lambda held, filed: _upgraded(held, filed, brawn))
    is_better = (own.armor.soak, own.armor.defense) > (sheet.armor.soak, sheet.armor.defense)
    if own.armor.name and (is_better or not sheet.armor.name):
        sheet = replace(sheet, armor=own.armor)
        kept.append(own.armor.name)
    if own.cortosis and not sheet.cortosis:
        sheet = replace(sheet, cortosis=True)
        kept.append("Cortosis")
    gear = [item for item in own.gear if item not in sheet.gear]
    sheet, counts = belongings.as_counted(replace(sheet, weapons=weapons, gear=(*sheet.gear, *gear)), own)
    return sheet, [*kept, *gear, *counts]


def _upgraded(own: Weapon, weapon: Weapon, brawn: int) -> Weapon:
    if own.damage + brawn * own.adds_brawn > weapon.damage + brawn * weapon.adds_brawn:
        weapon = replace(weapon, damage=own.damage, adds_brawn=own.adds_brawn)
    if own.range in weapon.bands and weapon.bands.index(own.range) > weapon.bands.index(weapon.range):
        weapon = replace(weapon, range=own.range)
    if own.mount and weapon.mount and own.mount.count > weapon.mount.count:
        weapon = replace(weapon, mount=own.mount)
    crit = min(filter(None, [own.crit, weapon.crit]), default=None)
    return replace(weapon, crit=crit, qualities=weapon.qualities | _higher(own.qualities, weapon.qualities))


def _totals(own: Sheet, imported: Sheet, sheet: Sheet) -> Kept:
    """Take the higher of each total, and never a sum: either may already include what the other lists."""
    wounds, strain, soak = ("Hull", "System strain", "Armor") if sheet.craft else ("Wounds", "Strain", "Soak")
    kept = []
    if own.wound_threshold > sheet.wound_threshold:
        sheet = replace(sheet, wound_threshold=own.wound_threshold)
        kept.append(f"{wounds} {own.wound_threshold}")
    if (own.strain_threshold or 0) > (sheet.strain_threshold or 0):
        sheet = replace(sheet, strain_threshold=own.strain_threshold)
        kept.append(f"{strain} {own.strain_threshold}")
    total = max(_soak(own), _soak(imported))
    if sheet.craft is None and all(_soak(each) >= _soak_explained(each) for each in (own, imported)):
        total = max(total, _soak_explained(sheet))  # As with the file's higher Brawn under the table's armour.
    if total > _soak(imported):
        kept.append(f"{soak} {total}")
    for side in ("melee", "ranged"):
        held, filed = (learning.sheet_defense(each, close=side == "melee") for each in (own, imported))
        if held >= filed:
            sheet = replace(
                sheet, **{name: getattr(own, name) for name in (f"{side}_defense", f"{side}_defense_change")}
            )
        if held > filed:
            kept.append(f"{side.capitalize()} defense {held}")
    return replace(sheet, soak=total - sheet.armor.soak), kept


def _soak(sheet: Sheet) -> int:
    return sheet.soak + sheet.armor.soak


def _soak_explained(sheet: Sheet) -> int:
    return sheet.characteristics.get("Brawn", 0) + sheet.armor.soak + learning.totals_from_talents(sheet)["soak"]


def _frame(own: Sheet, sheet: Sheet) -> Kept:
    if own.craft is None or sheet.craft is None:
        return sheet, []
    stats: dict[str, Any] = {
        name: getattr(own.craft, name)
        for name in ("top_speed", "handling", "massive")
        if getattr(own.craft, name) > getattr(sheet.craft, name)
    }
    zones = ZONES if own.silhouette <= sheet.silhouette else ("fore", "aft")  # A smaller craft may have no others.
    shields: dict[str, int] = {
        zone: own.craft.defense[zone] for zone in zones if own.craft.defense[zone] > sheet.craft.defense[zone]
    }
    kept = [f"{name.replace('_', ' ').capitalize()} {value}" for name, value in stats.items()]
    kept += [f"{zone.capitalize()} defense {points}" for zone, points in shields.items()]
    return replace(sheet, craft=replace(sheet.craft, defense=replace(sheet.craft.defense, **shields), **stats)), kept


def _higher(own: dict[str, int], imported: dict[str, int]) -> dict[str, int]:
    return {name: rank for name, rank in own.items() if rank > imported.get(name, 0)}
