"""Every rule of the FFG game that has a name."""

from collections.abc import Iterator

import data
from bot.cards.lookup.elements import lines_of
from bot.cards.lookup.entry import Entry, Words, joined, sentence
from bot.rules.common.typed import counted
from bot.rules.ffg import effects, injuries, maneuvers
from bot.rules.ffg.combat import spends
from bot.rules.ffg.combat.against_craft import GUIDED_COST
from bot.rules.ffg.combat.attack import ACTIVE_QUALITIES
from bot.rules.ffg.combat.soak import SCALE
from bot.rules.ffg.creation import SPECIES
from bot.rules.ffg.effects import Effect
from bot.rules.ffg.elements import ChangesPool, Reminds
from bot.rules.ffg.force.powers import COMMITMENTS, POWERS
from bot.rules.ffg.recovery.aid import DOSE_WOUNDS
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.spending import SPENDS
from bot.rules.ffg.stats import ARMOR
from bot.rules.ffg.talents import names, rows
from bot.rules.ffg.vehicles import rows as craft_rows
from bot.rules.ffg.vehicles.guns import GUNS
from bot.rules.ffg.vehicles.maneuvers import SLOWEST_FOR_EVASION
from bot.rules.ffg.vehicles.stations import ACTIONS
from bot.rules.ffg.weapons import QUALITY_SPELLINGS, WEAPONS, quality_labels
from bot.rules.fight.purse import Purse

WORDS = data.load("ffg/words.toml", dict[str, dict[str, Words]])
_NUMBERS = {
    "step": injuries.STEP,
    "scale": SCALE,
    "usual": spends.USUAL_COST,
    "blast_on_a_miss": spends.BLAST_ON_A_MISS_COST,
    "disable": spends.DISABLE_COST,
    "destroy": spends.DESTROY_COST,
    "guided": GUIDED_COST,
    "evasion": SLOWEST_FOR_EVASION,
    "stimpacks": joined(map(str, DOSE_WOUNDS["stimpack"])),
    "patch": DOSE_WOUNDS["patch"][0],
    "patches": len(DOSE_WOUNDS["patch"]),
}
_SEVERITIES = ("", "Easy", "Average", "Hard", "Daunting")
_TAKES = {"maneuver": "a maneuver", "action": "an action", "free roll": "no action", "nothing": "no action"}


def entries() -> Iterator[Entry]:
    """List them all. Of those that share a name, the first is shown first."""
    yield from (_worded("basics", name, "Rule") for name in WORDS["basics"])
    for kind in (_qualities, _maneuvers, _conditions, _talents, _injuries, _spends, _craft, _powers, _gear, _species):
        yield from kind()


def _worded(section: str, name: str, kind: str, *more: str, also: tuple[str, ...] = ()) -> Entry:
    return WORDS[section][name].entry(name, kind, *more, also=also, numbers=_NUMBERS)


def _qualities() -> Iterator[Entry]:
    for name in dict.fromkeys(QUALITY_SPELLINGS.values()):
        cost = spends.SUNDER_COST if name == "Sunder" else spends.USUAL_COST
        bought = f"Bought with {cost} advantage, or a Triumph." if name in ACTIVE_QUALITIES else ""
        yield _worded("qualities", name, "Quality", bought)


def _maneuvers() -> Iterator[Entry]:
    cost = f"A turn's first maneuver is free, and its second costs {maneuvers.STRAIN} strain."
    for name, words in WORDS["maneuvers"].items():
        effect = lines_of(effects.CONDITIONS[words.condition]) if words.condition else []
        yield Entry(name, "Maneuver", [*effect, words.text, "" if effect else cost], left=words.left)


def _conditions() -> Iterator[Entry]:
    for name in dict.fromkeys([*effects.SPELLINGS.values(), effects.BURNING]):
        also = tuple(spelling for spelling, meant in effects.SPELLINGS.items() if meant == name)
        if name in WORDS["conditions"]:
            yield _worded("conditions", name, "Condition", also=also)
        elif name not in WORDS["maneuvers"]:  # That has said it all.
            effect = effects.CONDITIONS[name]
            yield Entry(name, "Condition", lines_of(effect), applied=not _only_reminds(effect), also=also)


def _only_reminds(effect: Effect) -> bool:
    return all(isinstance(element, Reminds) for element in effect.does)


def _talents() -> Iterator[Entry]:
    for name, effects_of_it in rows.ROWS.items():
        ranked = names.is_ranked(name) and "(" not in name
        lines = [line for row in effects_of_it for line in [_how_chosen(row), *lines_of(row, ranked=ranked)]]
        grade = name.partition(" (")[2].removesuffix(")")
        also = [f"{grade} {base}"] if (base := names.improved_by(name)) else []
        yield Entry(name, "Species ability" if rows.ability_named(name) else "Talent", lines, also=also)
    for name in names.PUBLISHED:
        if name in rows.ROWS:
            continue
        if choices := [other for other in rows.ROWS if other.startswith(f"{name} (") and not names.improved_by(other)]:
            lines = [f"It is bought for one choice. As {choices[0]}:", *lines_of(rows.ROWS[choices[0]][0])]
            yield Entry(name, "Talent", lines)
        else:
            yield Entry(name, "Talent", ["The sheet keeps it. What it does is in its book."], applied=False)


def _how_chosen(row: Effect) -> str:
    if not isinstance(row, rows.ChosenTalent):
        return ""
    cost = row.cost
    paid = [
        f"{cost.strain} strain{' for each rank used' if cost.each_rank else ''}" if cost.strain else "",
        "a Destiny Point" if cost.destiny else "",
        _price(Purse(cost.advantage, cost.triumph)),
    ]
    price = joined(paid)
    if not price and row.chosen == "before the roll" and row.elements(ChangesPool):
        return "Chosen before the roll, where the table agrees that it fits."
    return sentence(f"chosen {row.chosen}", price and f"for {price}", cost.once and f"once each {cost.once}")


def _price(purse: Purse) -> str:
    return joined(words if words[0].isdigit() else f"a {words}" for words in purse.words)


def _injuries() -> Iterator[Entry]:
    tables: dict[str, list[injuries.InjuryRow] | list[craft_rows.CraftRow]] = {
        "Critical Injury": list(injuries.ROWS.values()),
        "Critical Hit": list(craft_rows.HITS.values()),
    }
    for kind, table in tables.items():
        ends = [*(f"to {row.lowest - 1}" for row in table[1:]), "or more"]
        for nth, end in enumerate(ends):
            row = table[nth]
            rolled = sentence(
                f"rolled on {row.lowest} {end}", _SEVERITIES[row.severity] and f"{_SEVERITIES[row.severity]} to mend"
            )
            yield Entry(row.name, kind, [row.text, rolled], applied=not _only_reminds(row), left=row.decide)


def _spends() -> Iterator[Entry]:
    for row in SPENDS.values():
        yield Entry(row.name, "Spend", [row.text, f"Costs {_price(row.cost)}."], applied=not row.narrated)
    for name in WORDS["spends"]:
        yield _worded("spends", name, "Spend")


def _craft() -> Iterator[Entry]:
    for action in ACTIONS:
        takes = sentence(f"takes {_TAKES[action.takes]}", "and is the pilot's alone" if action.pilot_only else "")
        yield _worded("crew_actions", action.name, "Crew action", takes, also=action.spellings)
    for key, row in craft_rows.ROWS.items():
        # What a crew's action leaves behind is told under that action.
        if key not in craft_rows.HITS and (row.component or row.text) and (row.text or row.does):
            kind = "Failed component" if row.component else "Craft condition"
            yield Entry(row.name, kind, lines_of(row), applied=not (row.component and _only_reminds(row)))


def _powers() -> Iterator[Entry]:
    for name, power in POWERS.items():
        if not power.tree:
            yield Entry(name, "Force power", ["The bot rolls its dice. What it does is in its book."], applied=False)
            continue
        needs = sentence(
            f"takes {counted(power.points, 'Force point')}",
            f"with {f'{power.difficulty} ' if power.difficulty else ''}{power.skill}" if power.skill else "",
            f"from Force rating {power.rating}" if power.rating > 1 else "",
            f"for {power.conflict} Conflict" if power.conflict else "",
        )
        yield WORDS["powers"][name].entry(name, "Force power", needs, numbers={"characteristic": power.characteristic})
    for name, effect in COMMITMENTS.items():
        often = "Once a round, while" if name.startswith("Sense") else "While"
        yield Entry(name, "Force power", [f"{often} a Force die is committed:", *lines_of(effect)])


def _gear() -> Iterator[Entry]:
    for kind, catalogue in (("Weapon", WEAPONS | rows.NATURAL_WEAPONS), ("Craft's gun", GUNS)):
        for name, weapon in catalogue.items():
            damage = f"damage {'Brawn +' if weapon.adds_brawn else ''}{weapon.damage}"
            profile = sentence(weapon.skill, damage, f"critical {weapon.crit or '–'}", f"{weapon.range} range")
            yield Entry(name, kind, [profile, sentence(*quality_labels(weapon))])
    for name, armor in ARMOR.items():
        yield Entry(name, "Armour", [f"Soak {armor.soak}, defense {armor.defense}."])


def _species() -> Iterator[Entry]:
    for name, species in SPECIES.items():
        abilities = rows.abilities_of(name, ())
        free = joined([*species.skills, *species.talents])
        lines = [
            sentence(*(f"{what} {n}" for what, n in zip(CHARACTERISTICS, species.characteristics, strict=True))),
            f"Wounds {species.wounds} + Brawn, strain {species.strain} + Willpower.",
            free and f"A free rank in {free}.",
            f"Born with {joined(abilities)}." if abilities else "",
            "Needs no air, cannot use the Force, and is mended with Mechanics and patches." if species.droid else "",
        ]
        yield Entry(name, "Species", lines, left=sentence(joined(each for each in abilities if each not in rows.ROWS)))
