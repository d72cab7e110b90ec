"""Count the characters that are read whole: `uv run python -m tests.benchmarks.stat_blocks BOOK PACKS [-v]`.

The FFG blocks are invented: they are those of `tests/importers/gm_notes.toml`.
BOOK is `src/assets/rules/rulebook_complete_extracted.json` of `marek-somm/star-wars-d6`, and PACKS is the folder
`packs` of `DarthBanjo/StarWarsD6_REUP_FoundryVTT`. What each character should have is found here, by other means
than the readers use. `-v` prints every sheet beside its text, to check by eye.
"""

import json
import re
import sys
from collections import Counter
from itertools import takewhile
from pathlib import Path

from bot.rules.common.refusal import Refusal
from bot.rules.d6.weapons import damage_label
from tests.importers.gm_notes import GM_NOTES, expected, summed_up
from tests.importers.samples import draft

CODE = r"\d+D(?:\+\d)?"
ATTRIBUTES = {"agi": "Dexterity", "kno": "Knowledge", "mec": "Mechanical", "per": "Perception", "str": "Strength"}
ATTRIBUTES |= {"tec": "Technical"}
END_OF_SKILLS = r"Special Abilities:|Equipped With:|Move:|\n\* "
# An attack: damage in an item's brackets, or in the first sentence after an ability's name.
ATTACK = (
    rf"\(({CODE})(?: stun)?(?: damage)?[,)/]|\((STR\+{CODE})"
    rf"|: [^.:•]*?\b((?:STR|Strength) ?[-+] ?\d\S*|STR(?= dam)|(?<!\+){CODE}(?= dam))"
)
PROTECTION = rf"\+({CODE}|\d)\b[^.+•]*?(?:physical|protection|resist (?:all )?damage)"


def _entries(path):
    """Yield the text from each of the book's bullets to the next. A form feed marks each title in it."""
    chapters = [chapter for part in json.loads(path.read_text("utf-8"))["blocks"] for chapter in part.get("blocks", [])]
    for chapter in chapters:
        lines = [line for rule in chapter.get("blocks", []) for line in _lines(rule)]
        yield from "\n".join(lines).split("\uf0a2")[1:]


def book_blocks(path):
    """Yield the text of each creature and droid. The extraction takes some lines of skills for titles."""
    for text in _entries(path):
        block = text.partition("\f")[0].strip()
        if re.match(r"[^:]*Type:[^:]*DEXTERITY (?:\d+D|\+)", block):
            yield block


def book_craft(path):
    """Yield the text of each craft. The extraction takes the names of its guns for titles."""
    for text in _entries(path):
        first, *titled = text.split("\f")
        if re.search(rf"(?:Hull|Body Strength): {CODE}", first):
            yield "".join([first, *takewhile(lambda part: re.match(r".*\nFire [Aa]rc:", part), titled)]).strip()


def faults_in_craft(text, sheet):
    """List the codes that the text has and the sheet lacks, or the other way about."""
    built = sheet.craft
    labels = {"Hull|Body Strength": built.hull, "Shields": built.shields, "Maneuverability": built.maneuverability}
    for label, code in labels.items():
        printed = re.search(rf"(?:{label}):\s({CODE}|\+\d)", text)
        if str(code) != (printed[1].replace("0D+", "+") if printed else "0D") and (printed or code.dice):
            yield f"{label} {code}"
    if not re.search(rf"Scale:\s{built.scale}", text, re.IGNORECASE):
        yield "scale"
    damages = re.findall(rf"Damage:\s({CODE})", text)
    if damages != [str(gun.damage) for gun in sheet.weapons]:
        yield f"guns {[str(gun.damage) for gun in sheet.weapons]} for {damages}"
    yield from (f"ranges of {gun.name}" for gun in sheet.weapons if not gun.ranges)


def _lines(node):
    if title := node.get("title"):
        if "\uf0a2" in title:
            yield "\uf0a2" + title.replace("\uf0a2", "")
        elif re.search(rf"\s{CODE}", title):
            yield title
        else:
            yield f"\f{title}"
    if "text" in node:
        yield node["text"]
    for row in [node.get("columns", []), *node.get("rows", [])]:
        yield from map(str, row)
    for child in node.get("blocks", []):
        yield from _lines(child)


def faults_in_block(text, sheet):
    """List what the text has and the sheet lacks, or the other way about."""
    skills, *_ = re.split(END_OF_SKILLS, text[text.index("DEXTERITY") :])
    rest = " ".join(text[text.index("DEXTERITY") + len(skills) :].split())
    printed = re.findall(rf"([A-Za-z]+),? ({CODE}|\+\d)", skills)
    kept = [(re.findall(r"[a-z]+", name.lower()), str(code)) for name, code in sheet.codes.items()]
    for word, code in printed:
        if not any(code == held and any(word[:4].lower() == part[:4] for part in name) for name, held in kept):
            yield f"{word} {code}"
    if len(kept) != len(printed):
        yield f"{len(kept)} codes for {len(printed)}"
    if sheet.move != int(re.search(r"Move: (\d+)", text)[1]):
        yield "Move"
    attacks = Counter(_damage("".join(found), sheet) for found in re.findall(ATTACK, rest))
    weapons = Counter(damage_label(weapon).partition("/")[0] for weapon in sheet.weapons)
    if attacks != weapons:
        yield f"weapons {[*weapons.elements()]} for {[*attacks.elements()]}"
    protection = [code.lstrip("+") for code in re.findall(PROTECTION, rest)]
    if protection != [str(code).lstrip("+") for code in [sheet.armor.physical] if code]:
        yield f"armour {sheet.armor.physical} for {protection}"
    listed = " ".join([*sheet.abilities, *sheet.gear, *(weapon.name for weapon in sheet.weapons), sheet.armor.name])
    for word in re.findall(r"• (?:Two |\d+ )?([\w-]+)|([A-Z][\w-]+): ", rest.partition("Move:")[0]):
        if "".join(word).lower() not in f"{listed} abilities with factors equipment points notes".lower():
            yield f"no {''.join(word)}"


def _damage(printed, sheet):
    damage = printed.replace("Strength", "STR").replace(" ", "").rstrip(",.")
    if less := re.fullmatch(r"STR-(\d)D", damage):
        return f"{sheet.strength.dice - int(less[1])}D"
    return damage


def faults_in_actor(actor, sheet):
    system = actor.get("system") or actor["data"]
    base = {key: attribute["base"] for key, attribute in system["attributes"].items()}
    attributes = {name: base[key] for key, name in ATTRIBUTES.items() if base[key]}
    if attributes != {name: code.in_pips for name, code in sheet.codes.items() if name in ATTRIBUTES.values()}:
        yield "attributes"
    items = [(item["name"], item["type"], item.get("system") or item["data"]) for item in actor["items"]]
    yield from (name for name, kind, stored in items if not _has_item(sheet, name, kind, stored, base))
    trained = [name for name, kind, stored in items if kind in ("skill", "specialization") and stored["base"]]
    if len(attributes) + len(trained) != len(sheet.codes):
        yield f"{len(sheet.codes)} codes for {len(attributes) + len(trained)}"
    if sheet.move != system["move"]["value"]:
        yield "Move"


def _has_item(sheet, name, kind, stored, base):
    start = name.lower()[:12]
    if kind in ("skill", "specialization"):
        total = stored["base"] + base[stored["attribute"]]
        return not stored["base"] or any(start in key and code.in_pips == total for key, code in sheet.codes.items())
    if kind == "weapon":
        damage = stored["damage"]["score"] or 3 * stored["blast_radius"]["1"]["damage"]
        return any(start in held.name.lower() and held.damage.in_pips == damage for held in sheet.weapons)
    if kind == "armor" and stored["pr"] + stored["er"] and stored["equipped"]["value"]:
        return (sheet.armor.physical.in_pips, sheet.armor.energy.in_pips) == (stored["pr"], stored["er"])
    return name in (*sheet.gear, *sheet.abilities, *sheet.powers)


def report(title, records, faults_in):
    whole = 0
    for record in records:
        try:
            found = draft(record)
        except Refusal as refusal:
            print(f"  refused: {refusal}")
            continue
        faults = [*faults_in(record, found.who.sheet)]
        if faults:
            print(f"  {found.who.name}: {'; '.join(faults)}")
        else:
            whole += 1
        if "-v" in sys.argv:
            print(str(record)[:2000], found.who.sheet, *found.notes, "", sep="\n")
    print(f"{title}: {whole} of {len(records)} whole")


def report_ffg(title, samples):
    whole = 0
    for layout, sample in samples.items():
        try:
            found = draft(sample["text"])
        except Refusal as refusal:
            print(f"  {layout}: refused: {refusal}")
            continue
        if wrong := summed_up(found.who).items() - expected(sample).items():
            print(f"  {layout}: {sorted(wrong)}", *found.notes)
        else:
            whole += 1
    print(f"{title}: {whole} of {len(samples)} whole")


def main():
    report_ffg("FFG notes", GM_NOTES)
    book, packs = map(Path, sys.argv[1:3])
    report("Rulebook blocks", [*book_blocks(book)], faults_in_block)
    report("Rulebook craft", [*book_craft(book)], faults_in_craft)
    lines = (line for pack in sorted(packs.glob("*.db")) for line in pack.read_text("utf-8").splitlines())
    actors = [record for record in map(json.loads, lines) if record.get("type") in ("character", "npc", "creature")]
    report("Foundry actors", actors, faults_in_actor)


if __name__ == "__main__":
    main()
