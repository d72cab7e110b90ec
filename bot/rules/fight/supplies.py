"""Using up supplies, and adding to or handing over what is carried."""

import re
from typing import Any, cast

from bot.rules.common import limits
from bot.rules.common.events import Fact
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean, fold, quoted
from bot.rules.fight import belongings
from bot.rules.fight.belongings import Item, Kit
from bot.rules.fight.combatant import C, Combatant, Outcome
from bot.rules.fight.forms import FormRules

_CREDITS = "credits"


class SupplyUsed(Fact, tag="supply-used"):
    """One of something that is counted was used. If there `was_none`, it was used anyway."""

    name: str
    left: int
    was_none: bool = False


def _kit(who: Combatant) -> Kit:
    kit: Kit = cast("Any", who).sheet  # Each game's sheet is one.
    return kit


def is_out_of(who: Combatant, name: str) -> bool:
    """Tell whether a character counts something, and has none."""
    return _kit(who).supplies.get(name) == 0


def use(who: C, name: str) -> Outcome[C]:
    """Use one of a supply. Nothing is refused here: the engine asks whoever had none whether to go on."""
    kit = _kit(who)
    if (held := kit.supplies.get(name)) is None:
        return Outcome(who)
    left = max(held - 1, 0)
    sheet = belongings.with_fields(kit, supplies=kit.supplies | {name: left})
    return Outcome(belongings.with_fields(who, sheet=sheet), (SupplyUsed(name, left, was_none=not held),))


def added(form: FormRules[C], who: C, typed: str, count: int | None) -> C:
    """Give a character more of something or, with a count below zero, take some away."""
    name, count = _name_and_count(typed, count)
    stat = _as_stat(form, who, name)
    if stat in form.armor:
        if count < 0 and not any(entry.kind == "armor" and entry.text == stat for entry in form.entries(who)):
            raise Refusal(f"{who.name} is not wearing {stat}.")
        return form.set_stats(who, "no armor" if count < 0 else stat)
    item = _item(form, who, stat)
    return _with_more(form, who, item, count, who)


def given(form: FormRules[C], giver: C, taker: C, typed: str, count: int | None) -> tuple[C, C]:
    """Move something from one character to another."""
    name, count = _name_and_count(typed, count)
    limits.bounded(count, "`count`", 1, limits.CREDITS)
    stat = _as_stat(form, giver, name)
    if stat in form.armor:
        raise Refusal("Armour is worn, not carried. Take it off one sheet and put it on the other, with `/gear add`.")
    item = _item(form, giver, stat)
    poorer, richer = _with_more(form, giver, item, -count, giver), _with_more(form, taker, item, count, giver)
    if item is not None and item.kind == "weapon" and item.name not in taker.weapon_names:
        richer = form.with_wear_from(giver, richer, item.name)
    return poorer, richer


def carried(form: FormRules[C], who: C) -> list[str]:
    """Name all that a character could hand over."""
    kit = form.kit(who)
    counted = [name for name, count in kit.supplies.items() if count]
    weapons = [name for name in who.weapon_names if name not in kit.supplies]
    gear = [belongings.split_count(text)[0] for text in kit.gear]
    return [*counted, *([_CREDITS] if form.credits(who) else []), *weapons, *gear]


def on_offer(form: FormRules[C]) -> list[str]:
    """Name all that a game knows of to carry or wear."""
    return [*form.supplies, _CREDITS, *form.weapons, *form.armor]


def _name_and_count(typed: str, count: int | None) -> tuple[str, int]:
    """Read `stimpack`, with its `count`, or `2 stimpacks`."""
    text = clean(typed, "`item`", limits.LABEL_LENGTH)
    name, digits = belongings.split_count(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text))
    if digits and count is not None:
        raise Refusal(f"{quoted(text)} has a count already. Give just the name as `item`, or leave `count` out.")
    return name, int(digits or 1) if count is None else count


def _as_stat(form: FormRules[C], who: C, name: str) -> str:
    """Spell a thing as a line of stats would. Gear that is on the sheet is never taken for a slip."""
    if fold(name) in (_CREDITS, "credit", "creds", "cr"):
        return _CREDITS
    if supply := belongings.called(name, belongings.SUPPLIES):
        return supply
    is_a_weapon = belongings.called(name, belongings.weapons_known(form.kit(who), form.weapons)) is not None
    if not is_a_weapon and (text := _gear_called(form.kit(who), name)):
        return f"gear {belongings.split_count(text)[0]}"
    return form.gear_as_stat(name, who)


def _item(form: FormRules[C], who: C, stat: str) -> Item | None:
    """Read what `_as_stat` wrote. Credits are no item."""
    if stat == _CREDITS:
        return None
    item = belongings.read(stat, belongings.weapons_known(form.kit(who), form.weapons), ())
    if item is None or item.removes:
        raise Refusal(f"{quoted(stat)} is nothing to carry. Try `item:stimpack` or `item:credits`, with a `count`.")
    return item


def _gear_called(kit: Kit, name: str) -> str | None:
    """Find the gear that has a name, whichever of the two is in the plural."""
    for text in kit.gear:
        own, _ = belongings.split_count(text)
        if belongings.called(name, {own: text}) or belongings.called(own, {name: text}):
            return text
    return None


def _held(kit: Kit, item: Item) -> int:
    if item.kind != "gear" and item.name in kit.supplies:
        return kit.supplies[item.name]
    if item.kind == "weapon":
        return int(any(weapon.name == item.name for weapon in kit.weapons))
    text = _gear_called(kit, item.name)
    return 0 if text is None else int(belongings.split_count(text)[1] or 1)


def _with_more(form: FormRules[C], who: C, item: Item | None, count: int, source: C) -> C:
    """Change how many a character has. A weapon that is new to them has the numbers of `source`'s."""
    kit = form.kit(who)
    held = form.credits(who) or 0 if item is None else _held(kit, item)
    if held + count < 0:
        what = _CREDITS if item is None else belongings.plural(item.name) if item.kind == "supply" else item.name
        raise Refusal(f"{who.name} has {held:,} of {quoted(what)}, and that would take {-count:,}.")
    if item is None:
        return form.set_stats(who, f"credits {held + count}")
    total = limits.bounded(held + count, f"The count of {quoted(item.name)}")
    if item.kind == "gear":
        return form.with_kit(who, _with_gear(kit, item.name, total))
    weapons = belongings.weapons_known(form.kit(source), form.weapons)
    if item.kind == "weapon" and total > 1 and not weapons[item.name].is_used_up:
        raise Refusal(f"A sheet lists a weapon once, so {who.name} cannot have {total:,} of {quoted(item.name)}.")
    return form.with_kit(who, belongings.with_item(kit, Item(item.kind, item.name, total), weapons))


def _with_gear(kit: Kit, name: str, total: int) -> Kit:
    """Keep the count of ordinary gear in its text, as `Glow rod x3`."""
    if text := _gear_called(kit, name):
        kit, name = belongings.without(kit, "gear", text), belongings.split_count(text)[0]
    if not total:
        return kit
    return belongings.with_fields(kit, gear=(*kit.gear, name if total == 1 else f"{name} x{total}"))
