"""Measure the FFG craft importers on real files, which are not in this repository.

    uv run --with plyvel python -m tests.benchmarks.craft_imports COMPENDIA SW_ADVERSARIES OGGDUDE [--list]

The paths are checkouts of prolice/starwars-all-compendia, stoogoff/sw-adversaries and
Septaris/OggDudes-Custom-Dataset-SW. Each import is compared with the file's raw fields, which are read here and not by
the importers. A Foundry vehicle is compared with OggDude's of the same key too, since that is what it was made from.
`--list` prints every difference. docs/importing.md explains the figures.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from defusedxml import ElementTree

from bot.importers import formats
from bot.importers.drafting import ImportOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import squash
from bot.rules.ffg.sheet import FfgCharacter
from tests.benchmarks.ffg_imports import actors, load

ZONES = ("fore", "port", "starboard", "aft")
# The words of a note that owns up to each kind of difference.
OWNED_UP = {
    "numbers": "so small a craft",
    "profiles": "Guns left out|not in the catalogue|left to the table|want of a rating|Ranges kept",
    "guns": "Guns left out|not in the catalogue|twice over|how many there are|Counted from",
    "massive": "Massive",
}


def profile(damage, crit, band, qualities):
    labels = {squash(label): rating for label, rating in qualities}
    if "stundamage" in labels and band.lower() == "close":  # A personal weapon, whose scale calls that range short.
        band = "short"
    return damage or 0, (damage and crit) or None, band.lower(), frozenset(labels.items())


def as_read(craft):
    sheet, frame = craft.sheet, craft.sheet.craft
    numbers = [sheet.silhouette, frame.top_speed, frame.handling, sheet.soak]
    numbers += [sheet.wound_threshold, sheet.strain_threshold, *(frame.defense[zone] for zone in ZONES)]
    return {
        "numbers": numbers,
        "massive": frame.massive,
        "profiles": {profile(gun.damage, gun.crit, gun.range, gun.qualities.items()) for gun in sheet.weapons},
        "guns": sum(gun.mount.count for gun in sheet.weapons),
    }


def rating(name, number):
    """Give 1 for a quality that has no rating, as a sheet does."""
    known = {"autofire", "ion", "knockdown", "stundamage"}
    return 1 if squash(name) in known else int(number or 1)


def of_foundry(actor):
    stats = actor["system"]["stats"]
    numbers = [stats["silhouette"]["value"], stats["speed"]["max"], stats["handling"]["value"]]
    numbers += [stats["armour"]["value"], stats["hullTrauma"]["max"], stats["systemStrain"]["max"]]
    guns = [item["system"] for item in actor["items"] if item["type"] == "shipweapon"]
    profiles = set()
    for gun in guns:
        mods = [(mod["name"], mod["system"]["rank"]) for mod in gun["itemmodifier"] if "Quality" in mod["name"]]
        qualities = [(name[: -len(" Quality")], rating(name[: -len(" Quality")], rank)) for name, rank in mods]
        profiles.add(profile(gun["damage"]["value"], gun["crit"]["value"], gun["range"]["value"], qualities))
    return {"numbers": numbers + [stats["shields"][zone] for zone in ZONES], "profiles": profiles}


def of_adversaries(record):
    derived, built = record["derived"], record["characteristics"]
    numbers = [built["Silhouette"], built["Speed"], int(built["Handling"])]
    numbers += [derived["armour"], derived["hull"], derived["system"]]
    profiles = set()
    for gun in record.get("weapons", []):
        labels = (re.fullmatch(r"(.*?) ?(\d*)", text).groups() for text in gun.get("qualities", []))
        qualities = [(name, rating(name, number)) for name, number in labels]
        profiles.add(profile(gun["damage"], gun["critical"], gun["range"], qualities))
    return {"numbers": numbers + [derived["defence"].get(zone) or 0 for zone in ZONES], "profiles": profiles}


def of_oggdude(vehicle, catalogue):
    def number(element, tag):
        return int(element.findtext(tag) or 0)

    tags = ["Silhouette", "Speed", "Handling", "Armor", "HullTrauma", "SystemStrain"]
    tags += [f"Def{zone.capitalize()}" for zone in ZONES]
    mounted = vehicle.findall("VehicleWeapons/VehicleWeapon")
    profiles = set()
    for gun in mounted:
        stock = catalogue.get(gun.findtext("Key"), gun)
        listed = [*stock.findall("Qualities/Quality"), *gun.findall("Qualities/Quality")]
        keyed = {each.findtext("Key"): rating(each.findtext("Key"), number(each, "Count")) for each in listed}
        keyed.pop("CUMBERSOME", None)  # A mount takes the weight.
        band = (stock.findtext("RangeValue") or "").removeprefix("wr")
        profiles.add(profile(number(stock, "Damage"), number(stock, "Crit"), band, keyed.items()))
    return {
        "numbers": [number(vehicle, tag) for tag in tags],
        "massive": number(vehicle, "Massive"),
        "profiles": profiles,
        "guns": sum(number(gun, "Count") or 1 for gun in mounted),
    }


def as_a_book_prints(record):
    """Write a vehicle as text, to try the reader of pasted craft on real names, arcs and qualities."""
    derived, built = record["derived"], record["characteristics"]
    defense = "/".join(str(derived["defence"].get(zone) or "-") for zone in ZONES)
    guns = [
        f"{gun['name']} (Fire Arc {gun['arc']}; Damage {gun['damage'] or '-'}; Critical {gun['critical'] or '-'}; "
        f"Range [{gun['range']}]; {', '.join(gun.get('qualities', []))}). {gun.get('notes', '')}"
        for gun in record.get("weapons", [])
    ]
    return (
        f"{record['name']}\nSilhouette {built['Silhouette']} Speed {built['Speed']} Handling {built['Handling']}\n"
        f"Def: Fore/Port/Starboard/Aft {defense} Armor {derived['armour']}\n"
        f"HT Threshold {derived['hull']} SS Threshold {derived['system']}\nWeapons: {' '.join(guns)}"
    )


def verdict(data, expected, *, listing):
    try:
        draft = formats.read(data, FfgCharacter, ImportOptions(by_gm=True)).drafts[0]
    except Refusal as refusal:
        if listing:
            print("refused:", refusal)
        return "refused"
    read, notes = as_read(draft.who), " ".join(draft.notes)
    differing = [field for field in expected if read[field] != expected[field]]
    silent = [field for field in differing if not re.search(OWNED_UP[field], notes)]
    for field in differing if listing else []:
        print(f"{draft.who.name}: {field} {'IN SILENCE' * (field in silent)}", read[field], "for", expected[field])
    if silent:
        return "wrong in silence"
    return "differs, with a note" if differing else "right"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("compendia", "adversaries", "oggdude"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--list", action="store_true")
    given = parser.parse_args()
    weapons = ElementTree.parse(given.oggdude / "DataCustom/Weapons.xml").getroot()
    catalogue = {weapon.findtext("Key"): weapon for weapon in weapons}
    files = [path.read_bytes() for path in sorted(given.oggdude.glob("DataCustom/Vehicles/*.xml"))]
    oggdude = [(data, of_oggdude(ElementTree.fromstring(data), catalogue)) for data in files]
    by_key = {ElementTree.fromstring(data).findtext("Key"): expected for data, expected in oggdude}
    foundry = [*actors(given.compendia, vehicles=True)]
    marked = [(actor, by_key.get(actor["flags"]["starwarsffg"]["ffgimportid"])) for actor in foundry]
    records = [each for path in given.adversaries.glob("src/media/data/vehicles/*.json") for each in load(path)]
    sets = {
        "Foundry, as the files have them": [(json.dumps(actor).encode(), of_foundry(actor)) for actor in foundry],
        "Foundry, in guns and Massive against OggDude": [
            (json.dumps(actor).encode(), {field: source[field] for field in ("guns", "massive")})
            for actor, source in marked
            if source
        ],
        "SW Adversaries": [(json.dumps(record).encode(), of_adversaries(record)) for record in records],
        "SW Adversaries, as text": [(as_a_book_prints(record).encode(), of_adversaries(record)) for record in records],
        "OggDude": oggdude,
    }
    for name, cases in sets.items():
        verdicts = Counter(verdict(data, expected, listing=given.list) for data, expected in cases)
        print(f"{name}, {len(cases)}: {dict(verdicts.most_common())}")


if __name__ == "__main__":
    main()
