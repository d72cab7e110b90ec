"""FFG armour among a character's gear: `padded armor`, or `Blast vest (+1 soak, +1 defense)`."""

import re

from bot.importers.notes import Spellings
from bot.importers.stat_blocks import BRACKET, item_name
from bot.rules.common.typed import capitalised, fold
from bot.rules.common.values import replace
from bot.rules.ffg.sheet import Armor
from bot.rules.ffg.stats import ARMOR

WORDS = r"soak|defen[cs]e|def|\d"  # All that a bracket may say of armour and have used.

_CATALOGUE = Spellings(
    ARMOR
    | {name.replace("rmor", "rmour"): armor for name, armor in ARMOR.items()}
    | {name.removesuffix(" armor"): armor for name, armor in ARMOR.items()}
)
# Implants, fields and shields add to armour, and stay when it comes off.
_NOT_WORN = re.compile(r"implant|cyber|subdermal|built-in|integrated|\bshield|field")


def armor_in(item: str) -> Armor | None:
    """Read an item as armour, if the catalogue has it or it gives soak or defense. Its own numbers win."""
    name = item_name(item)
    inside = fold(" ".join(re.findall(BRACKET, item)))
    soak, defense = _given(inside, "soak"), _given(inside, r"def(?:en[cs]e)?")
    stock = _CATALOGUE.get(name)
    if stock is None and (not name or _NOT_WORN.search(fold(name))):
        return None
    if soak is not None or defense is not None:
        return Armor(stock.name if stock else capitalised(name), soak or 0, defense or 0)
    if stock is None and (model := _CATALOGUE.under_a_model(name)):
        return replace(model, name=capitalised(name))
    return stock


def _given(inside: str, label: str) -> int | None:
    """Read `+2 soak` or `soak 2`. Defense against only one kind of attack is not armour's, which is against both."""
    label_first = re.match(r"\W*+[a-z]", inside) and not re.search(r"\d (?:soak|def\w{0,4})[,;)\]]", inside)
    pattern = rf"(?<!melee )(?<!ranged )\b{label}:? ?\+?(\d)\b" if label_first else rf"(\d) {label}\b"
    if found := re.search(pattern, inside) or re.search(rf"[(\[,;] ?{label}:? ?\+?(\d)\b", inside):
        return int(found[1])
    return None
