"""The JSON that Hyperdrive saves."""

from collections.abc import Iterator

from bot.importers.amounts import quantity_in
from bot.importers.ffg_builder import SheetBuilder
from bot.importers.ffg_weapons import QUALITIES, WeaponText
from bot.importers.nodes import Node
from bot.importers.oggdude import name_of_key, power_of_key
from bot.rules.common.typed import squash
from bot.rules.ffg.sheet import Armor
from bot.rules.ffg.skills import CLOSE_SKILLS

_REMOVES = "REMQUAL"  # Before a quality's key, when an attachment takes that quality away.


def recognises(record: Node) -> bool:
    """Tell whether a record is a Hyperdrive character."""
    return "characteristics" in record.fields and bool(record.fields.keys() & {"wounds", "soak", "boughttalents"})


def read(record: Node) -> SheetBuilder:
    """Read a character. `Wounds` and `Strain` are the thresholds."""
    builder = SheetBuilder(
        record["Name"].text,
        kind="pc",
        wounds=record["Wounds"].number,
        strain=record["Strain"].number,
        soak=record["Soak"].number,
        melee_defense=record["Defense.Melee"].number,
        ranged_defense=record["Defense.Ranged"].number,
        species=record["Species.Name"].text,
        force_rating=record["ForceRating"].number or 0,
        cortosis=any(squash(row["Key"].text) == "cortosis" for worn in record["Armor"] for row in worn["Qualities"]),
    )
    for characteristic, value in record["Characteristics"].pairs():
        builder.set_characteristic(characteristic, value.number)
    for row in record["Skills"]:
        builder.add_skill(
            row["skill"].text or name_of_key("skills", row["Key"].text), row["value"].number, row["characteristic"].text
        )
    for skill, ranks in _free_ranks(record):
        builder.add_skill(name_of_key("skills", skill), ranks)
    _add_what_is_carried(builder, record)
    for row in record["Armor"]:
        if row["Equipped"].flag and (worn := row["Name"].text):
            builder.wear(Armor(worn, row["Soak"].number or 0, row["Defense"].number or 0), worn)
    for row in record["BoughtTalents"]:
        builder.add_talent(row["data.Name"].text or name_of_key("talents", row["key"].text), row["count"].number or 0)
    for key, rows in record["ForcePowers"].pairs():
        if any(box.flag for box in rows["0"]):  # The first row is the basic power.
            builder.add_power(power_of_key(key))
    _add_campaign(builder, record)
    return builder


def _add_what_is_carried(builder: SheetBuilder, record: Node) -> None:
    for row in record["Weapons"]:
        builder.add_weapon(_weapon(row), held=row["Equipped"].flag, count=quantity_in(row["Quantity"]))
    for row in record["Gear"]:
        builder.add_gear(row["Name"].text, quantity_in(row["Quantity"]))


def _add_campaign(builder: SheetBuilder, record: Node) -> None:
    """`XP` is what is left to spend. Obligation, Duty and Morality each count only while their `Toggle` is on."""
    campaign = builder.campaign
    if record["XP"].text:
        campaign.set_xp(campaign.number(record["XP"], "XP"))
    campaign.set_credits(record["Credits"])
    if record["Morality.Toggle"].flag:
        campaign.set_morality(record["Morality.Score"])
    for row in record["Obligations"]:
        if row["Toggle"].flag:
            campaign.add_entry("Obligation", row["Name"].text, row["Total"])
    for row in record["Duties"]:
        if row["Toggle"].flag:
            campaign.add_entry("Duty", row["Name"].text, row["Total"])
    for tree in record["Specializations"]:
        campaign.add_specialisation(tree["Name"].text)
    for skill in [*record["CareerSkills"], *record["SpecSkills"], *record["ExtraCareerSkills"]]:
        builder.add_career_skill(name_of_key("skills", skill.text))


def _free_ranks(record: Node) -> Iterator[tuple[str, int]]:
    """List the ranks from career, specialization and species, which a skill's `value` leaves out."""
    species = record["Species"]
    for skill in [*record["CareerRanks"], *record["SpecRanks"], *species["SelectedSkills"]]:
        yield skill.text, 1
    for choice in species["OptionChoices"]:
        selected = choice["Selected"].text
        for option in (option for option in choice["Options"] if option["Key"].text == selected):
            for grant in option["SkillModifiers.SkillModifier"] or option["SkillModifiers"]:
                yield grant["Key"].text, grant["RankStart"].number or 0


def _weapon(row: Node) -> WeaponText:
    skill = name_of_key("skills", row["SkillKey"].text)
    flat, bonus = row["Damage"].number, row["DamageAdd"].number
    adds_nothing_to_brawn = skill.capitalize() in CLOSE_SKILLS and 0 in (flat, bonus)
    damage = row["Damage"].text
    if not flat and (bonus or adds_nothing_to_brawn):
        damage = f"+{bonus or 0}"
    return WeaponText(
        row["Name"].text or name_of_key("weapons", row["Key"].text),
        skill,
        damage,
        row["Crit"].text,
        row["Range"].text or row["RangeValue"].text.removeprefix("wr"),
        _qualities(row["Qualities"]),
    )


def _qualities(rows: Node) -> tuple[str, ...]:
    """Write out a weapon's qualities, with what its attachments add and remove."""
    counts: dict[str, int] = {}
    for row in rows:
        key = row["Key"].text.upper()
        counts[key] = counts.get(key, 0) + (row["Count"].number or 0)
    return tuple(
        f"{QUALITIES.get(key) or key} {count or ''}"
        for key, count in counts.items()
        if key and not key.startswith(_REMOVES) and _REMOVES + key not in counts
    )
