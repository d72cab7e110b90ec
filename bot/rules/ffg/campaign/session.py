"""The start and end of an FFG session: Destiny, Obligation, Duty and Morality, and awards."""

import re
from collections.abc import Collection, Sequence
from typing import Any, Literal

from bot.rules.common import limits
from bot.rules.common.dice import Dice
from bot.rules.common.options import AwardOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted, fold, number
from bot.rules.common.values import replace
from bot.rules.ffg.campaign import events
from bot.rules.ffg.campaign.state import HIGHEST_MORALITY, REDEEMED_ABOVE, Shift, is_dark_sider
from bot.rules.ffg.dice import roll_for_destiny
from bot.rules.ffg.force.lasting import gain_conflict, release_if_down
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import paying
from bot.rules.fight.combatant import Outcome, people_among
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.session import Awarded, Reward
from bot.rules.fight.session_rules import SessionRules

Chart = Literal["Obligation", "Duty"]
Party = Sequence[FfgCharacter]

DUTY_A_RANK = 100


def entries_on(chart: Chart, party: Party) -> list[tuple[FfgCharacter, str, int]]:
    """List the party's Obligations or Duties as they lie on the chart: the largest first, and then by name."""
    entries = []
    for who in party:
        held = who.sheet.campaign.obligations if chart == "Obligation" else who.sheet.campaign.duties
        entries += [(who, name, size) for name, size in held.items() if size]
    return sorted(entries, key=lambda entry: (-entry[2], fold(entry[0].name), fold(entry[1])))


def total_on(chart: Chart, party: Party) -> int:
    """Add up the party's Obligation or Duty."""
    return sum(size for _, _, size in entries_on(chart, party))


def roll_charts(party: Party, rolled: str | None, dice: Dice) -> list[events.ChartRolled]:
    """Roll a d100 for each chart that the party has. `rolled` is what real dice showed, Obligation's first."""
    both: tuple[Chart, ...] = ("Obligation", "Duty")
    charts = [chart for chart in both if entries_on(chart, party)]
    rolls = _read_d100s(rolled, charts)
    rolls += [dice(100) for _ in charts[len(rolls) :]]
    return [_look_up(chart, party, roll) for chart, roll in zip(charts, rolls, strict=True)]


def _read_d100s(rolled: str | None, charts: list[Chart]) -> list[int]:
    if rolled is None:
        return []
    if not charts:
        raise Refusal("`rolled` is the d100 for Obligation or Duty, and no PC has any. Leave it out.")
    typed = re.split(r"[ ,;/]+", fold(rolled).strip(" ,;/"))
    if len(typed) > len(charts):
        raise Refusal(f"`rolled` takes {counted(len(charts), 'd100')} here, for {' and then '.join(charts)}.")
    return [100 if text == "00" else number(text, "`rolled`, a d100,", 1, 100) for text in typed]


def _look_up(chart: Chart, party: Party, roll: int) -> events.ChartRolled:
    total, reached = total_on(chart, party), 0
    for who, name, size in entries_on(chart, party):
        reached += size
        if roll <= reached:
            return events.ChartRolled(chart, roll, total, who.name, name, doubles=roll % 11 == 0)
    return events.ChartRolled(chart, roll, total)


def roll_morality(party: Party, dice: Dice) -> list[events.MoralityRolled]:
    """Roll a d100 if anyone has Morality. It triggers whoever's is closest, and all who tie."""
    scores = {who.name: score for who in party if (score := who.sheet.campaign.morality) is not None}
    if not scores:
        return []
    roll = dice(100)
    closest = min(abs(score - roll) for score in scores.values())
    return [events.MoralityRolled(roll, tuple(name for name, score in scores.items() if abs(score - roll) == closest))]


def gather_destiny(party: Party, dice: Dice) -> tuple[Destiny, events.DestinyGathered]:
    """Roll a Force die for each PC. Each paragon then adds a light point, and each dark-sider turns one."""
    rolls = tuple((who.name, *roll_for_destiny(dice)) for who in party)
    added = len([who for who in party if _is_paragon(who)])
    light = added + sum(points for _, colour, points in rolls if colour == "light")
    turned = min(len([who for who in party if who.sheet.dark_sider]), light)
    dark = turned + sum(points for _, colour, points in rolls if colour == "dark")
    players = tuple(dict.fromkeys(who.owner for who in party if who.owner))
    return Destiny(light - turned, dark, players), events.DestinyGathered(light - turned, dark, rolls, added, turned)


def _is_paragon(who: FfgCharacter) -> bool:
    return (who.sheet.campaign.morality or 0) > REDEEMED_ABOVE and not who.sheet.dark_sider


def begin(who: FfgCharacter, charts: Sequence[events.ChartRolled], rulings: Rulings) -> FfgOutcome:
    """Give a PC this session's thresholds, in place of the last one's."""
    shifts = [_chart_shift(who, rolled) for rolled in charts if rolled.owner] + _morality_shifts(who)
    outcome = with_shifts(who, tuple(shifts), rulings)
    if not shifts:
        return outcome
    who, sheet = outcome.who, who.sheet
    strain = who.strain_threshold or 0
    return outcome.noting(
        events.ThresholdsShifted(
            wounds=who.wound_threshold,
            wounds_by=who.wound_threshold - sheet.wound_threshold,
            strain=strain,
            strain_by=strain - (sheet.strain_threshold or 0),
        )
    )


def _chart_shift(who: FfgCharacter, rolled: events.ChartRolled) -> Shift:
    amount = 2 if who.name == rolled.owner else 1
    if rolled.doubles:
        amount *= 2
    if rolled.chart == "Obligation":
        return Shift("Obligation", strain=-amount)
    return Shift("Duty", wounds=amount)


def _morality_shifts(who: FfgCharacter) -> list[Shift]:
    match who.sheet.campaign.morality:
        case int(score) if score < 10:
            return [Shift("Morality", wounds=2, strain=-2)]
        case int(score) if score < 20:
            return [Shift("Morality", wounds=1, strain=-1)]
        case int(score) if score > 90:
            return [Shift("Morality", strain=2)]
        case int(score) if score > 80:
            return [Shift("Morality", strain=1)]
    return []


def with_shifts(who: FfgCharacter, shifts: tuple[Shift, ...], rulings: Rulings) -> FfgOutcome:
    """Replace the changes to a character's thresholds. That can put them down, but is no blow, so has no critical."""
    if shifts == who.shifts:
        return Outcome(who)
    who = replace(who, shifts=shifts)
    return release_if_down(replace(who, wounds=min(who.wounds, 2 * who.wound_pool)), rulings)


def resolve_conflict(who: FfgCharacter, dice: Dice, *, doubled: bool) -> FfgOutcome:
    """Add a d10 less Conflict to Morality, and clear the Conflict. A triggered Morality that was played on doubles."""
    before, conflict = who.sheet.campaign.morality, who.force.conflict
    if before is None and doubled:
        raise Refusal(f"{who.name} has no Morality to double. Give it with `/character set stats:morality 50`.")
    who = replace(who, force=replace(who.force, conflict=0))
    if before is None:
        return Outcome(who, (events.ConflictCleared(conflict),) if conflict else ())
    roll = dice(10)
    change = roll - conflict
    if doubled:
        change *= 2
    after = max(min(before + change, HIGHEST_MORALITY), 0)
    dark_sider = is_dark_sider(after, was=who.sheet.dark_sider)
    changed = with_campaign(replace(who, sheet=replace(who.sheet, dark_sider=dark_sider)), morality=after)
    return Outcome(changed, (events.MoralityChanged(before, after, roll, conflict, doubled, _became(who, changed)),))


def _became(before: FfgCharacter, after: FfgCharacter) -> Literal["", "dark-sider", "paragon", "redeemed"]:
    if after.sheet.dark_sider != before.sheet.dark_sider:
        return "dark-sider" if after.sheet.dark_sider else "redeemed"
    if _is_paragon(after) and not _is_paragon(before):
        return "paragon"
    return ""


def contribution_earned(party: Party) -> events.ContributionRose | None:
    """Give the party's new Contribution rank, if its Duty has come to enough for one."""
    duty = total_on("Duty", party)
    if duty < DUTY_A_RANK:
        return None
    rank = 1 + max(who.sheet.campaign.contribution or 0 for who in party)
    return events.ContributionRose(duty, min(rank, limits.NUMBER))


def end(
    who: FfgCharacter, doubled: Collection[int], rose: events.ContributionRose | None, rulings: Rulings
) -> FfgOutcome:
    """Settle a PC's Morality, and their Duty if the party's rank rose. `doubled` holds the ids of characters."""
    if rose is not None and (duties := who.sheet.campaign.duties):
        who = with_campaign(who, duties=dict.fromkeys(duties, 0), contribution=rose.rank)
    return resolve_conflict(who, rulings.dice, doubled=who.id in doubled)


class FfgSessions(SessionRules[FfgCharacter, Rulings]):
    """Sessions under `ffg` and `ffg-core`. Those outside the party change untold, or it would bring them on stage."""

    opens_with_rolls = True
    example_award = "xp:10"

    def begin(self, play: FfgPlay, rolled: str | None) -> tuple[dict[int, FfgOutcome], tuple[int, ...]]:
        """Give talents back, and roll for Obligation, Duty, Morality and Destiny."""
        for who in people_among(play.combatants.values()):
            play.put(self.renew(who).who)
        party, dice = _party_alone(play), play.rulings.dice
        charts, morality = roll_charts(party, rolled, dice), roll_morality(party, dice)
        play.tell(*charts, *morality)
        if party:
            play.fight = play.fight.with_destiny(*gather_destiny(party, dice))
        triggered = tuple(who.id for who in party if any(who.name in roll.triggered for roll in morality))
        return {who.id: begin(who, charts, play.rulings) for who in party}, triggered

    def has_morality(self, who: FfgCharacter) -> bool:
        """Go by the sheet."""
        return who.sheet.campaign.morality is not None

    def end(self, play: FfgPlay, doubled: Collection[int]) -> dict[int, FfgOutcome]:
        """Restore thresholds, and settle Duty and Morality."""
        party = _party_alone(play)
        if not set(doubled) <= {who.id for who in party}:
            raise Refusal("`doubled` names the living PCs whose triggered Morality was played on.")
        if any(who.shifts for who in party):
            play.tell(events.ThresholdsRestored())
        if rose := contribution_earned(party):
            play.tell(rose)
        return {who.id: with_shifts(who, (), play.rulings).then(end, doubled, rose, play.rulings) for who in party}

    def renew(self, who: FfgCharacter) -> FfgOutcome:
        """Give talents back."""
        return paying.renew(who, "session")


def _party_alone(play: FfgPlay) -> list[FfgCharacter]:
    """List the party, after giving anyone who has left it their own thresholds back."""
    party = {who.id: play[who.id] for who in play.fight.party}
    for who in list(play.combatants.values()):
        if who.shifts and who.id not in party:
            play.put(with_shifts(who, (), play.rulings).who)
    return list(party.values())


def award(who: FfgCharacter, options: AwardOptions) -> FfgOutcome:
    """Give a character XP, credits or Conflict."""
    totals: dict[Reward, int] = {}
    if options.xp:
        totals["xp"] = (who.sheet.campaign.xp or 0) + options.xp
        who = with_campaign(who, xp=totals["xp"])
    if options.credits:
        totals["credits"] = (who.sheet.campaign.credits or 0) + options.credits
        who = with_campaign(who, credits=totals["credits"])
    if options.conflict:
        if who.is_npc:
            raise Refusal(f"{who.name} is an NPC, and only PCs gain Conflict.")
        who = gain_conflict(who, options.conflict).who
        totals["conflict"] = who.force.conflict
    return Outcome(who, (Awarded(totals),))


def with_campaign(who: FfgCharacter, **changes: Any) -> FfgCharacter:  # noqa: ANN401 - Each field has its own type.
    """Change fields of a character's `Campaign`."""
    return replace(who, sheet=replace(who.sheet, campaign=replace(who.sheet.campaign, **changes)))
