"""Measure the FFG importers on real files, which are not in this repository.

    uv run --with plyvel python -m tests.benchmarks.ffg_imports SW_ADVERSARIES [COMPENDIA] [--list]

The paths are checkouts of stoogoff/sw-adversaries and prolice/starwars-all-compendia. The second holds the same
adversaries as Foundry actors. Each import is compared with the raw fields of the SW Adversaries record, which are read
here and not by the importers. `--list` prints every difference. docs/importing.md explains the figures.
"""

import argparse
import difflib
import json
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from bot.importers import formats
from bot.importers.drafting import ImportOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import squash
from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.skills import SKILL_SPELLINGS
from bot.rules.ffg.talents.names import is_ranked, published
from bot.rules.ffg.talents.rows import ROWS
from bot.rules.ffg.weapons import QUALITY_SPELLINGS, RANGES, quality_label

VERDICTS = ("same", "not in file, named", "not in file", "flagged", "misread in silence", "refused")
MAIN = ("kind", "skills", "talents", "weapons")
FIELDS = (*MAIN, "numbers", "defense", "traits")
SKILLS = {squash(name): skill for name, skill in SKILL_SPELLINGS.items()}
QUALITIES = {squash(name): quality for name, quality in QUALITY_SPELLINGS.items()}
CHARACTERISTIC = re.compile(r" ?\((Brawn|Agility|Intellect|Cunning|Willpower|Presence)\)")


def load(path):
    return json.loads(formats.decoded(path.read_bytes()))


def actors(checkout, *, vehicles=False):
    """Export each actor of the LevelDB pack as Foundry would, with its items embedded."""
    import plyvel

    pack = checkout / "packs/acteurs"  # It is copied, since opening a LevelDB writes to it.
    with tempfile.TemporaryDirectory() as folder, plyvel.DB(shutil.copytree(pack, f"{folder}/pack")) as db:
        documents = {key.decode(): json.loads(value) for key, value in db}
    for key, actor in documents.items():
        if key.startswith("!actors!") and (actor["type"] == "vehicle") == vehicles:
            yield actor | {"items": [documents[f"!actors.items!{actor['_id']}.{id_}"] for id_ in actor["items"]]}


def imported(record):
    try:
        return formats.read(json.dumps(record).encode(), FfgCharacter, ImportOptions(by_gm=True)).drafts[0]
    except Refusal:
        return None


def named(entry):
    if isinstance(entry, dict):
        return entry["name"]
    return entry


def ranked(text):
    label, digits = re.fullmatch(r"(.*?) ?([0-9]*)", text.strip()).groups()
    return label, int(digits or 1)


def nearest(text, known):
    """Spell a name as the sheet does, since the site's records have slips of the pen."""
    for match in difflib.get_close_matches(squash(text), known, n=1, cutoff=0.8):
        return known[match]
    return text


def skill_of(text):
    return nearest(CHARACTERISTIC.sub("", text), SKILLS)


def talents_of(record):
    talents = {}
    for entry in record.get("talents", []):
        label, ranks = ranked(named(entry).replace("’", "'"))
        name = published(label) or label
        if base := re.fullmatch(r"(.*) \((?:Improved|Supreme)\)", name):
            talents[base[1]] = max(talents.get(base[1], 0), ranks)
        talents[name] = max(talents.get(name, 0), ranks)
    for name in talents:
        if published(name) and not is_ranked(name):
            talents[name] = 1
    for label, ranks in map(ranked, map(named, record.get("abilities", []))):
        if label == "Force Rating":
            talents[label] = max(talents.get(label, 0), ranks)
    return talents


def profile_of(weapon):
    weapon = {key.lower(): value for key, value in weapon.items()}
    qualities = {}
    for text in weapon.get("qualities", []):
        label, rating = ranked(text.replace("Stun Damage (Droid Only)", "Ion"))
        quality = nearest(label, QUALITIES)
        lacks_rating = quality_label(quality, 1) != quality and not re.search("[0-9]", text)
        if quality in QUALITY_SPELLINGS and not lacks_rating:
            qualities[quality] = rating
    damage = str(weapon.get("damage"))
    if "damage" in weapon and damage in ("None", "-"):
        damage = "0"
    if weapon.get("plus-damage") is not None:
        damage = f"+{weapon['plus-damage']}"
    crit = str(weapon.get("critical"))
    if not crit.isdigit() or crit == "0":
        crit = "None"
    return skill_of(weapon["skill"]), damage, crit, nearest(weapon["range"], {band: band for band in RANGES}), qualities


def expected(record, stock):
    """List what a record says, by field and then by item."""
    skills = record["skills"]
    if isinstance(skills, list) or record["type"] == "Minion":
        skills = dict.fromkeys(skills, 1)
    weapons = {}
    for weapon in record.get("weapons", []):
        if isinstance(weapon, str):
            weapons[weapon_key(weapon)] = profile_of(stock[squash(weapon)])
        else:
            weapons.setdefault(weapon_key(weapon["name"]), profile_of(weapon))
    derived, abilities = record["derived"], [*map(named, record.get("abilities", []))]
    numbers = record["characteristics"] | {"soak": derived["soak"], "wounds": derived["wounds"]}
    if record["type"] == "Nemesis":
        numbers["strain"] = derived.get("strain")
    sizes = [ranked(ability)[1] for ability in abilities if re.fullmatch(r"Silhouette \d+", ability)]
    *_, held = next(iter(weapons.values()), [{}])
    weapons_defense = held.get("Defensive", 0), held.get("Deflection", 0)
    return {
        "kind": {"kind": record["type"].lower() or "rival"},
        "skills": {skill_of(name): int(ranks) for name, ranks in skills.items() if ranks},
        "talents": talents_of(record),
        "weapons": weapons,
        "numbers": {name: int(value) for name, value in numbers.items() if value is not None},
        "defense": {"defense": tuple(derived.get("defence", weapons_defense))},
        "traits": {"droid": "Droid" in abilities, "silhouette": next(iter(sizes), 1)},
    }


def weapon_key(name):
    return squash(name.replace("rmour", "rmor"))[:25]  # A sheet cuts long names.


def found(who):
    """List what a sheet says, in the same form."""
    sheet, weapons = who.sheet, {}
    for weapon in sheet.weapons:
        damage = f"+{weapon.damage}"
        if not weapon.adds_brawn:
            damage = str(weapon.damage + weapon.rating("Superior") - weapon.rating("Inferior"))
        qualities = {name: rating for name, rating in weapon.qualities.items() if name != "Disruptor"}
        weapons.setdefault(weapon_key(weapon.name), (weapon.skill, damage, str(weapon.crit), weapon.range, qualities))
    numbers = sheet.characteristics | {"soak": who.soak, "wounds": sheet.wound_threshold}
    if who.kind == "nemesis":
        numbers["strain"] = sheet.strain_threshold
    talents = dict(sheet.talents)
    if sheet.force_rating:
        talents["Force Rating"] = sheet.force_rating
    return {
        "kind": {"kind": who.kind},
        "skills": sheet.skills,
        "talents": talents,
        "weapons": weapons,
        "numbers": numbers,
        "defense": {"defense": (defense(who, close=True), defense(who, close=False))},
        "traits": {"droid": sheet.droid, "silhouette": sheet.silhouette},
    }


def is_flagged(item, notes):
    """Tell whether a note of the preview names this item. The general warning on Foundry's copies names none."""
    quoted = [squash(name) for name in re.findall("“(.*?)”", " ".join(notes))]
    if item in ("defense", "silhouette"):
        return any(item in note for note in notes)
    return any(name and (name in squash(item) or squash(item) in name) for name in quoted)


def is_absent(field, item, wanted, value, actor):
    """Tell whether an actor's own file lacks an item of the record, or has another in its place."""
    if field == "skills":
        rows = [row for name, row in actor["system"]["skills"].items() if skill_of(name) == item]
        return not any(row["rank"] or row.get("groupskill") for row in rows) and value is None
    if field == "weapons":
        if any(weapon_key(held["name"]) == item for held in actor["items"]):
            return wanted is None
        return value is None
    if field == "talents":
        held = [held for held in actor["items"] if held["type"] == "talent"]
        ranks = [
            one["system"]["ranks"].get("current") or 1
            for one in held
            if squash(published(ranked(one["name"])[0]) or one["name"]) == squash(item)
        ]
        return (value or 0) == sum(ranks)
    return False


def differences(record, file, stock):
    """List how the import of a file differs from the record: the verdict, the field, and the particulars."""
    draft = imported(file)
    if draft is None:
        yield from (("refused", field, "") for field in FIELDS)
        return
    wanted, got = expected(record, stock), found(draft.who)
    for field in FIELDS:
        for item in wanted[field].keys() | got[field].keys():
            value = got[field].get(item)
            if value == wanted[field].get(item):
                continue
            absent = file is not record and is_absent(field, item, wanted[field].get(item), value, file)
            verdict = {
                (True, True): "not in file, named",
                (True, False): "not in file",
                (False, True): "flagged",
                (False, False): "misread in silence",
            }[absent, is_flagged(item, draft.notes)]
            yield verdict, field, f"{item} | {wanted[field].get(item)} | {value}"


def compare(pairs, stock, *, listing):
    """Count the files by their worst difference from the record, in each field and over several."""
    rows = {field: (field,) for field in FIELDS} | {"first four": MAIN, "all": FIELDS}
    counts = {name: Counter() for name in rows}
    for record, file in pairs:
        listed = [*differences(record, file, stock)]
        for name, fields in rows.items():
            verdicts = [verdict for verdict, field, _ in listed if field in fields]
            counts[name][max(verdicts, key=VERDICTS.index, default="same")] += 1
        if listing:
            for verdict, field, particulars in listed:
                print(verdict, record["name"], field, particulars, sep=" | ")
    print(f"{'':12}", *(f"{verdict:>19}" for verdict in VERDICTS))
    for name, count in counts.items():
        print(f"{name:12}", *(f"{count[verdict]:19,}" for verdict in VERDICTS))


def count_talents_and_weapons(records):
    uses = acting = unarmed = 0
    for record in records:
        draft = imported(record)
        uses += len(record.get("talents", []))
        if draft is None:
            continue
        for entry in record.get("talents", []):
            label = ranked(named(entry))[0]
            if (label == "Force Rating" and draft.who.sheet.force_rating) or (
                published(label) in ROWS and published(label) in draft.who.sheet.talents
            ):
                acting += 1
        if record.get("weapons") and not draft.who.sheet.weapons:
            unarmed += 1
    print(f"{acting:,} of {uses:,} talent uses act ({acting / uses:.1%}). {unarmed} records lose every weapon.")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("adversaries", type=Path)
    parser.add_argument("compendia", type=Path, nargs="?")
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    folder = arguments.adversaries / "src/media/data"
    stock = {squash(weapon["name"]): weapon for weapon in load(folder / "weapons.json")}
    records = {
        f"{path.name}-{record['type']}-{record['name']}": record  # As Foundry marks its copy.
        for path in sorted(folder.glob("adversaries/*.json"))
        for record in load(path)
    }
    print(f"SW Adversaries: {len(records):,} records")
    count_talents_and_weapons(records.values())
    compare([(record, record) for record in records.values()], stock, listing=arguments.list)
    if arguments.compendia:
        pairs = [
            (records[actor["flags"]["starwarsffg"]["ffgimportid"].split("adversaries/")[-1]], actor)
            for actor in actors(arguments.compendia)
        ]
        print(f"\nFoundry: {len(pairs):,} actors")
        compare(pairs, stock, listing=arguments.list)


if __name__ == "__main__":
    main()
