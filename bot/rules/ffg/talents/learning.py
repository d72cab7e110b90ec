"""Putting talents on a sheet. A typed one adds to the totals, and a printed one is in them already."""

from collections import Counter
from collections.abc import Iterable

from bot.rules.common import limits
from bot.rules.common.typed import clean, lookup, number, squash
from bot.rules.common.values import replace
from bot.rules.ffg.elements import AddsToSheet, GivesDefensive
from bot.rules.ffg.sheet import Armor, Sheet
from bot.rules.ffg.skills import CLOSE_SKILLS
from bot.rules.ffg.talents import names
from bot.rules.ffg.talents.rows import elements_of
from bot.rules.ffg.weapons import Weapon


def with_printed_talent(sheet: Sheet, printed: str, bought: int | None = None) -> Sheet:
    """Put a talent from a file on a sheet, and leave soak, defense, thresholds and characteristics as they are.

    `printed` is one talent in any spelling, published or not. A stat block gives all its ranks in the text, as in
    `Parry (Improved) 3`, which is Parry 3 and the improvement. An export lists each purchase, so give `bought`, and
    those add up. `Force Rating 2` goes to `force_rating`. A name that is empty or too long is refused.
    """
    label = printed.strip().rstrip("0123456789")
    ranks = number(printed.strip().removeprefix(label) or "1", "A talent's ranks")
    label = label.rstrip(" :×")
    if bought == 0:
        return sheet
    if squash(label) == "forcerating":
        return replace(sheet, force_rating=_together(sheet.force_rating, ranks, bought))
    name = names.published(label)
    if name is None:
        name = lookup(label, {own: own for own in sheet.talents}) or clean(label, "A talent's name")
    return replace(sheet, talents=_ranked(sheet.talents, name, _together(sheet.talent(name), ranks, bought), ranks))


def _together(held: int, printed: int, bought: int | None) -> int:
    if bought is None:
        return max(held, printed)
    return limits.bounded(held + bought, "A talent's ranks")


def _ranked(talents: dict[str, int], name: str, ranks: int, base_ranks: int) -> dict[str, int]:
    """Set a talent's ranks. An improvement brings the talent that it improves, with at least `base_ranks`."""
    if not ranks:
        return {other: held for other, held in talents.items() if other != name}
    if base := names.improved_by(name):
        talents = _ranked(talents, base, max(talents.get(base, 0), base_ranks), 0)
    if names.published(name) == name and not names.is_ranked(name):
        ranks = 1
    return talents | {name: ranks}


def with_typed_talent(sheet: Sheet, name: str, ranks: int) -> Sheet:
    """Set a talent's ranks, and move the totals by what that gains or loses."""
    return _with_totals(sheet, replace(sheet, talents=_ranked(sheet.talents, name, ranks, ranks)))


def with_armor(sheet: Sheet, armor: Armor) -> Sheet:
    """Change armour, and with it what talents give to someone who wears any."""
    return _with_totals(sheet, replace(sheet, armor=armor))


def with_species(sheet: Sheet, species: str, talents: Iterable[str]) -> Sheet:
    """Name a sheet's species, and give it a rank in each of these talents that it lacks."""
    born = replace(sheet, species=species, talents=dict.fromkeys(talents, 1) | sheet.talents)
    if sheet.droid and species == "Droid":  # A droid's soak has its Enduring in it already.
        return born
    return _with_totals(sheet, born)


def totals_from_talents(sheet: Sheet) -> Counter[str]:
    """Add up what a sheet's talents give."""
    given: Counter[str] = Counter()
    for name in {*sheet.talents, "Enduring"}:
        for totals in elements_of(name, AddsToSheet):
            if totals.armor_soak is None or (sheet.armor.name and sheet.armor.soak >= totals.armor_soak):
                for total in ("wounds", "strain", "soak", "melee_defense", "ranged_defense"):
                    given[total] += sheet.talent(name) * getattr(totals, total)
    return given


def _with_totals(before: Sheet, after: Sheet) -> Sheet:
    gained = totals_from_talents(after)
    gained.subtract(totals_from_talents(before))
    if after.strain_threshold is not None:
        after = replace(after, strain_threshold=after.strain_threshold + gained["strain"])
    if gained["soak"]:
        after = replace(after, soak=max(after.soak + gained["soak"], -after.armor.soak))
    return replace(
        after,
        wound_threshold=after.wound_threshold + gained["wounds"],
        melee_defense=max(after.melee_defense + gained["melee_defense"], 0),
        ranged_defense=max(after.ranged_defense + gained["ranged_defense"], 0),
    )


def raised_by(name: str) -> str:
    """Name the characteristic that each rank of a talent raises, if any."""
    return next((totals.characteristic for totals in elements_of(name, AddsToSheet)), "")


def sheet_defense(sheet: Sheet, provided: int = 0, *, close: bool) -> int:
    """Take the best of a sheet's own defense, its armour's and any that is `provided`, and add its increases."""
    own = sheet.melee_defense if close else sheet.ranged_defense
    by_talents = 0
    if own:
        by_talents = min(totals_from_talents(sheet)["melee_defense" if close else "ranged_defense"], own)
    change = sheet.melee_defense_change if close else sheet.ranged_defense_change
    return max(own - by_talents, sheet.armor.defense, provided) + by_talents + change


def defensive_rating(weapon: Weapon, sheet: Sheet) -> int:
    """Return the melee defense that a weapon in hand gives. A printed total includes it, so an import takes it off."""
    if weapon.skill in CLOSE_SKILLS and (trained := sum(each.amount for each in sheet.unasked.of(GivesDefensive))):
        return trained
    return weapon.rating("Defensive")
