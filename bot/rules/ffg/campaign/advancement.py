"""Spending XP on skills, talents and specialisations."""

import re
from collections.abc import Sequence

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.options import AdvanceOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import find, lookup, named_by, squash, tidy
from bot.rules.common.values import replace
from bot.rules.ffg.campaign import stats as campaign_stats
from bot.rules.ffg.campaign.session import total_on, with_campaign
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome, Sheet
from bot.rules.ffg.skills import CHARACTERISTICS, SKILL_SPELLINGS, SKILLS
from bot.rules.ffg.stats import Listed, talent_spelled, with_stats
from bot.rules.ffg.talents import names
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.session import Advanced

HIGHEST_RANK = 5
TALENT_ROWS = 5
XP_A_RANK = XP_A_ROW = XP_OUTSIDE_THE_CAREER = 5
XP_A_SPECIALISATION = 10
MOST_OBLIGATION = 100
FEWEST_CAREER_SKILLS = 6  # Every career has as many, so a sheet that lists fewer has left some out.

_LABELLED = re.compile(r"(talent|speciali[sz]ation)\b[ :=]*(.+)", re.IGNORECASE)


class Purchase(Struct, frozen=True):
    """Something that XP can buy, with the sheet as it would leave it."""

    name: str
    cost: int
    sheet: Sheet
    terms: str = ""


def advance(who: FfgCharacter, options: AdvanceOptions, party: Sequence[FfgCharacter]) -> FfgOutcome:
    """Buy a rank in a skill or talent, or a specialisation."""
    if who.kind == "minion":
        raise Refusal(f"{who.name} is a minion group, whose ranks follow from its size.")
    if not who.is_npc and (owed := total_on("Obligation", party)) > MOST_OBLIGATION:
        raise Refusal(
            f"The party's Obligation is {owed}. Over {MOST_OBLIGATION}, nobody may spend XP.",
            hint="Pay some off first, as in `/character set stats:obligation -5`.",
        )
    wanted, xp = _purchase(who.sheet, options), who.sheet.campaign.xp or 0
    if wanted.cost > xp:
        terms = f" ({wanted.terms})" if wanted.terms else ""
        raise Refusal(f"{wanted.name} costs {wanted.cost} XP{terms}, and {who.name} has {xp}.")
    advanced = with_campaign(replace(who, sheet=wanted.sheet), xp=xp - wanted.cost)
    return Outcome(advanced, (Advanced(wanted.name, wanted.cost, xp - wanted.cost, "xp", wanted.terms),))


def prices(who: FfgCharacter) -> dict[str, str]:
    """Price each skill's next rank, with the skills that a character has or that are in their career first."""
    sheet = who.sheet
    skills = dict.fromkeys([*sheet.skills, *sheet.campaign.career, *sheet.rolled_with, *SKILLS])
    ranks = {skill: sheet.skills.get(skill, 0) + 1 for skill in skills}
    return {skill: _quote(sheet, skill, rank) for skill, rank in ranks.items() if rank <= HIGHEST_RANK}


def _quote(sheet: Sheet, skill: str, rank: int) -> str:
    if _career_in_doubt(sheet, skill):
        return f"rank {rank} for {_skill_cost(rank, in_career=True)} or {_skill_cost(rank, in_career=False)} XP"
    return f"rank {rank} for {_skill_cost(rank, in_career=skill in sheet.campaign.career)} XP"


def _career_in_doubt(sheet: Sheet, skill: str) -> bool:
    return skill not in sheet.campaign.career and len(sheet.campaign.career) < FEWEST_CAREER_SKILLS


def _in_or_out_of_career(name: str, inside: int, outside: int) -> Refusal:
    answers = [
        Suggestion("career", "True", label=f"In career · {inside} XP"),
        Suggestion("career", "False", label=f"Outside it · {outside} XP"),
    ]
    return Refusal(f"{name} costs {inside} XP, or {outside} outside the career. Which is it?", answers)


def _purchase(sheet: Sheet, options: AdvanceOptions) -> Purchase:
    typed = tidy(options.skill)
    labelled = _LABELLED.fullmatch(typed)
    if labelled and labelled[1].lower() == "talent":
        return _talent(sheet, labelled[2], options)
    if labelled:
        return _specialisation(sheet, labelled[2], options)
    skills = SKILL_SPELLINGS | {own: own for own in sheet.rolled_with}
    is_talent = names.published(typed) or lookup(typed, sheet.talents) or squash(typed) == "forcerating"
    if is_talent and not lookup(typed, skills):
        return _talent(sheet, typed, options)
    if named_by(typed, CHARACTERISTICS) and not named_by(typed, skills):
        raise Refusal("XP raises a characteristic only at creation. Later it takes a talent, as in `dedication brawn`.")
    hint = "Name a skill, a talent in full, or a specialisation as in `specialisation pilot`."
    return _skill(sheet, find(typed, skills, "skill", hint), options)


def _skill(sheet: Sheet, skill: str, options: AdvanceOptions) -> Purchase:
    if options.row is not None:
        raise Refusal(f"`row` is for a talent, and {skill} is a skill.")
    rank = sheet.skills.get(skill, 0) + 1
    if rank > HIGHEST_RANK:
        raise Refusal(f"{skill} is at rank {rank - 1}, and XP buys no rank past {HIGHEST_RANK}.")
    if options.career is not None:  # The sheet remembers, so that it need not be said again.
        sheet = campaign_stats.with_entry(sheet, campaign_stats.Entry("career", skill, not options.career), None)
    elif _career_in_doubt(sheet, skill):
        inside, outside = _skill_cost(rank, in_career=True), _skill_cost(rank, in_career=False)
        raise _in_or_out_of_career(f"{skill} {rank}", inside, outside)
    in_career = skill in sheet.campaign.career
    terms = "career skill" if in_career else "not a career skill"
    raised = replace(sheet, skills=sheet.skills | {skill: rank})
    return Purchase(f"{skill} {rank}", _skill_cost(rank, in_career=in_career), raised, terms)


def _skill_cost(rank: int, *, in_career: bool) -> int:
    if in_career:
        return XP_A_RANK * rank
    return XP_A_RANK * rank + XP_OUTSIDE_THE_CAREER


def _talent(sheet: Sheet, typed: str, options: AdvanceOptions) -> Purchase:
    """Price a talent by its row in the tree, which the player has to say since sheets hold no trees."""
    if options.career is not None:
        raise Refusal("`career` makes no difference to a talent's price. Leave it out.")
    if squash(typed) == "forcerating":
        name = f"Force rating {sheet.force_rating + 1}"
        learnt = replace(sheet, force_rating=sheet.force_rating + 1)
    else:
        name = talent_spelled(typed, sheet)
        if name == "Dedication":
            raise Refusal("Dedication raises one characteristic, so name it, as in `skill:dedication brawn`.")
        ranks = sheet.talent(name) + 1
        if ranks > 1 and names.published(name) and not names.is_ranked(name):
            raise Refusal(f"{name} is on the sheet already, and has no ranks.")
        learnt = with_stats(sheet, [(Listed("talent", name), ranks)], minion=False)
        if ranks > 1 or names.is_ranked(name):
            name = f"{name} {ranks}"
    if options.row is None:
        rows = range(1, TALENT_ROWS + 1)
        answers = [Suggestion("row", str(row), label=f"Row {row} · {XP_A_ROW * row} XP") for row in rows]
        raise Refusal(f"{name} costs {XP_A_ROW} XP for each row down its tree. Which `row` is it in?", answers)
    row = limits.bounded(options.row, "`row`", 1, TALENT_ROWS)
    return Purchase(name, XP_A_ROW * row, learnt, f"row {row}")


def _specialisation(sheet: Sheet, typed: str, options: AdvanceOptions) -> Purchase:
    if options.row is not None:
        raise Refusal("`row` is for a talent, and that is a specialisation.")
    owned = sheet.campaign.specialisations
    if not owned:
        raise Refusal(
            "The price depends on how many specialisations are owned, and the sheet lists none. "
            "Add them first, as in `/character set stats:specialisation pilot`."
        )
    entry = campaign_stats.Entry("specialisations", campaign_stats.spelled(typed, owned))
    if entry.name in owned:
        raise Refusal(f"{entry.name} is on the sheet already.")
    cost = XP_A_SPECIALISATION * (len(owned) + 1)
    if options.career is None:
        raise _in_or_out_of_career(f"{entry.name} specialisation", cost, cost + XP_A_SPECIALISATION)
    bought = campaign_stats.with_entry(sheet, entry, None)
    if options.career:
        return Purchase(f"{entry.name} specialisation", cost, bought, "in the career")
    return Purchase(f"{entry.name} specialisation", cost + XP_A_SPECIALISATION, bought, "outside the career")
