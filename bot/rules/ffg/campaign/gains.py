"""What a PC has gained at the table that an older file of theirs lacks."""

from bot.rules.common.values import replace
from bot.rules.ffg.sheet import Sheet
from bot.rules.ffg.talents import learning, names


def keep(own: Sheet, imported: Sheet) -> tuple[Sheet, list[str]]:
    """Raise an imported sheet to the table's own wherever that is higher, and name all that was kept."""
    sheet, kept = imported, []
    for talent, ranks in _higher(own.talents, imported.talents).items():
        sheet = learning.with_typed_talent(sheet, talent, ranks)
        kept.append(f"{talent} {ranks}" if ranks > 1 or names.is_ranked(talent) else talent)
    skills, characteristics = _higher(own.skills, sheet.skills), _higher(own.characteristics, sheet.characteristics)
    powers = _higher(own.powers, sheet.powers)
    kept += [*(f"{name} {rank}" for name, rank in (characteristics | skills).items()), *powers]
    if own.force_rating > sheet.force_rating:
        kept.append(f"Force rating {own.force_rating}")
    specialisations = [name for name in own.campaign.specialisations if name not in sheet.campaign.specialisations]
    campaign = replace(sheet.campaign, specialisations=(*sheet.campaign.specialisations, *specialisations))
    kept += specialisations
    if kept and own.campaign.xp not in (None, campaign.xp):  # The file's XP is from before all that was paid for.
        campaign = replace(campaign, xp=own.campaign.xp)
        kept.append(f"{campaign.xp} XP")
    weapons = [weapon for weapon in own.weapons if weapon.name not in [each.name for each in sheet.weapons]]
    brawn = 0
    if "Brawn" in characteristics and "Brawn" in sheet.characteristics:
        brawn = characteristics["Brawn"] - sheet.characteristics["Brawn"]
    raised = replace(
        sheet,
        soak=sheet.soak + brawn,
        characteristics=sheet.characteristics | characteristics,
        skills=sheet.skills | skills,
        rolled_with={name: own.rolled_with[name] for name in skills if name in own.rolled_with} | sheet.rolled_with,
        powers=sheet.powers | powers,
        force_rating=max(own.force_rating, sheet.force_rating),
        campaign=campaign,
        weapons=(*sheet.weapons, *weapons),
    )
    return raised, [*kept, *(weapon.name for weapon in weapons)]


def _higher(own: dict[str, int], imported: dict[str, int]) -> dict[str, int]:
    return {name: rank for name, rank in own.items() if rank > imported.get(name, 0)}
