"""What a PC has gained at the table that an older file of theirs lacks."""

from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.sheet import Sheet


def keep(own: Sheet, imported: Sheet) -> tuple[Sheet, list[str]]:
    """Raise an imported sheet to the table's own wherever that is higher, and name all that was kept."""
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
    if kept and own.character_points != sheet.character_points:  # The file's are from before all that was paid for.
        sheet = replace(sheet, character_points=own.character_points)
        kept.append(counted(own.character_points, "Character Point"))
    weapons = [weapon for weapon in own.weapons if weapon.name not in [each.name for each in sheet.weapons]]
    return replace(sheet, weapons=(*sheet.weapons, *weapons)), [*kept, *(weapon.name for weapon in weapons)]
