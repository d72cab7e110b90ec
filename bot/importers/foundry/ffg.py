"""An actor exported from Foundry VTT's StarWarsFFG system.

Many actors were made by that system's own import of SW Adversaries, which marks them and loses things on the way.
What can be worked out again is, and the notes say what cannot.
"""

import html
import re
from collections import Counter

from bot.importers.ffg_builder import KINDS, SheetBuilder
from bot.importers.ffg_campaign import CampaignBuilder
from bot.importers.foundry import ffg_items
from bot.importers.foundry.documents import added_by, changes_of, of_type, system_of, total
from bot.importers.nodes import MOST_ITEMS, Node
from bot.rules.common import limits
from bot.rules.common.options import Kind
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, quoted, squash, straighten, tidy

_MARK = re.compile(r"\.json-(\w*)-")  # The adversary's file, kind and name.
_ABILITY = re.compile(r"<p>\s*+(?:<(?:b|strong)>)?([^<]{1,200})")
_PC_ITEMS = {"species", "career", "specialization"}


def recognises(actor: Node) -> bool:
    """Tell whether a record is one of this system's characters."""
    return bool(system_of(actor)["characteristics.Brawn"]) and fold(actor["type"].text) != "vehicle"


def read(actor: Node) -> SheetBuilder:
    """Read an actor. Each number is the one stored, plus what the effects in force add to it."""
    system, items = system_of(actor), [*actor["items"]]
    sheet_type = KINDS.get(fold(actor["type"].text).replace("character", "pc"))
    if sheet_type is None:
        raise Refusal(f"That actor is a {quoted(actor['type'].text)}, not a character, minion, rival or nemesis.")
    added = added_by(actor, *items)
    builder = SheetBuilder(
        actor["name"].text,
        kind=sheet_type,
        soak=total(system, "stats.soak.value", added),
        melee_defense=total(system, "stats.defence.melee", added),
        ranged_defense=total(system, "stats.defence.ranged", added),
        count=total(system, "quantity.max", added),
        species=system["species.value"].text,
        force_rating=total(system, "stats.forcePool.max", added) or 0,
        wounds=total(system, "unit_wounds.value" if sheet_type == "minion" else "stats.wounds.max", added),
    )
    if sheet_type in ("pc", "nemesis"):
        builder.strain = total(system, "stats.strain.max", added)

    mark = _MARK.search(actor["flags.starwarsffg.ffgimportid"].text)
    if mark is None:
        builder.notes.say("Foundry works out soak, thresholds and defense as it runs, so check them against its sheet.")
        _settle_kind(builder, actor, None)
    else:
        builder.notes.say("Foundry's copy of an SW Adversaries record can lack things. The site's own file is surer.")
        _settle_kind(builder, actor, KINDS.get(mark[1]))
    _add_characteristics_and_skills(builder, system, added)
    ffg_items.add(builder, items, from_adversaries=mark is not None)
    _add_abilities(builder, system["biography"])
    if sheet_type == "pc":
        _add_experience(builder, actor, added)
        _add_charts_and_morality(builder.campaign, actor)
    return builder


def _add_experience(builder: SheetBuilder, actor: Node, added: Counter[str]) -> None:
    """Read XP, credits and the career. Newer versions record a purchase, or a career's skills, as an effect."""
    campaign, system, items = builder.campaign, system_of(actor), [*actor["items"]]
    unspent = campaign.number(system["experience.available"], "XP") + added["experienceavailable"]
    if unspent or campaign.number(system["experience.total"], "XP"):
        campaign.set_xp(unspent)
    campaign.set_credits(system["stats.credits.value"])
    for item in of_type(items, "specialization"):
        campaign.add_specialisation(item["name"].text)
    granted = {squash(change["key"].text) for _, change in changes_of(actor, *items) if change["value"].flag}
    for key, row in system["skills"].pairs():
        if row["careerskill"].flag or squash(f"system.skills.{key}.careerskill") in granted:
            builder.add_career_skill(key)


def _add_charts_and_morality(campaign: CampaignBuilder, actor: Node) -> None:
    """Read Obligation and Duty, which versions keep as items, as lists or as bare totals."""
    system = system_of(actor)
    for chart in campaign.charts:
        for item in of_type([*actor["items"]], "obligation"):
            if fold(system_of(item)["type"].text) == fold(chart):
                campaign.add_entry(chart, item["name"].text, system_of(item)["magnitude"])
        if not campaign.charts[chart]:
            for _, row in system[f"{chart}list"].pairs():
                campaign.add_entry(chart, row["type"].text, row["magnitude"])
        if not campaign.charts[chart]:
            campaign.add_entry(chart, "", system[chart]["value"])
    if campaign.number(system["morality.value"], "Morality"):  # It is 0 for those who have none.
        campaign.set_morality(system["morality.value"])


def _settle_kind(builder: SheetBuilder, actor: Node, marked: Kind | None) -> None:
    """Before version 1.809 a rival had to use a minion's sheet, and a nemesis a character's."""
    if builder.kind == "minion" and (builder.count or 1) == 1:
        skills = [row for _, row in system_of(actor)["skills"].pairs()]
        has_ranks = any(row["rank"].number for row in skills) and not any(row["groupskill"].flag for row in skills)
        if marked == "rival":
            builder.kind = "rival"
        elif has_ranks:
            builder.kind = "rival"
            builder.notes.say("A lone minion with skill ranks and no group skills was taken for a rival.")
    elif builder.kind == "pc":
        types = {squash(item["type"].text) for item in actor["items"]}
        if marked not in (None, "pc") or any(fold(item["name"].text) == "adversary" for item in actor["items"]):
            builder.kind, builder.likely_kind = None, "nemesis"
        elif not types & _PC_ITEMS:
            builder.kind, builder.likely_kind = None, "pc"


def _add_characteristics_and_skills(builder: SheetBuilder, system: Node, added: Counter[str]) -> None:
    for key, row in system["characteristics"].pairs():
        if (stored := row["value"].number) is not None:
            builder.set_characteristic(key, stored + added[squash(f"characteristics.{key}.value")])
    for key, row in system["skills"].pairs():
        ranks = (row["rank"].number or 0) + added[squash(f"skills.{key}.rank")]
        granted = system["attributes"].child(key)
        if builder.kind == "minion":
            if ranks and not row["groupskill"].flag:
                builder.notes.add("Left out, since a minion has only group skills", key)
            ranks = 1 if row["groupskill"].flag else 0
        elif not ranks and granted and granted["value"].value is None:
            builder.notes.add("Skills whose ranks the file has lost (give them with `/character set`)", key)
        builder.add_skill(key, ranks, row["characteristic"].text)


def _add_abilities(builder: SheetBuilder, biography: Node) -> None:
    """Read the paragraphs under an Abilities heading, each of which begins with an ability's name."""
    if not isinstance(biography.value, str):
        return
    section = biography.value.partition("Abilities:</h2>")[2].partition("<h2")[0]
    for nth, found in enumerate(_ABILITY.finditer(section)):
        if nth == MOST_ITEMS:
            raise Refusal(f"The limit is {MOST_ITEMS} abilities in a biography.")
        text = tidy(straighten(html.unescape(found[1]))).rstrip(":")
        if len(text) > limits.NAME_LENGTH:
            text = text.partition(": ")[0]
        builder.add_ability(text)
