"""The card of `/encounter simulate`: how it is likely to go, each PC's risks, and what was left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.cards.card import PAGE_LENGTH, Card, Colour
from bot.cards.squads import listed
from bot.cards.text import bold, clip, dotted, escape, folded, paginate, small
from bot.engine.commands.simulation import Simulation
from bot.rules.common.typed import counted
from bot.rules.simulation.estimates import Estimate, Risk
from bot.rules.simulation.trial import MOST_ROUNDS

FEWEST_TO_JUDGE = 20
MOST_PCS = 10
MOST_CAVEATS = 6
MOST_LEFT_OUT = 4
NAMES_LENGTH = 80
REAL_RISK = 0.15
ALL_BUT_SURE = 0.95

# The least chance for which each is said.
_OUTLOOKS = (
    (ALL_BUT_SURE, "The party all but surely wins", Colour.GOOD),
    (0.8, "The party should win", Colour.GOOD),
    (0.6, "The party has the edge", Colour.WARNING),
    (0.4, "It could go either way", Colour.BAD),
    (0.2, "The odds are against the party", Colour.GRAVE),
    (0.0, "The party will probably lose", Colour.GRAVE),
)
_FALLS = (
    (0.85, "Expect a PC to go down."),
    (0.5, "A PC will probably go down."),
    (0.15, "A PC may go down."),
    (0.0, "Probably no PC goes down."),
)
_CRAFT_LOST = (
    (0.85, "Expect to lose a craft."),
    (0.5, "A craft will probably be lost."),
    (0.15, "A craft may be lost."),
    (0.0, ""),
)
_DEATHS = (
    (0.85, "Expect a death."),
    (0.5, "A death is likely."),
    (REAL_RISK, "A death is a real risk."),
    (0.03, "A death is possible."),
    (0.0, "A death is very unlikely."),
)
_SHORT_FOR = {"critical": "crit", "mortal wound": "mortal"}


def simulation_card(simulation: Simulation) -> Card:
    """Show a simulation, privately."""
    estimate = simulation.estimate
    played = "1 fight" if estimate.fights == 1 else f"{estimate.fights:,} fights"
    if estimate.fights < FEWEST_TO_JUDGE:
        won = round(estimate.won * estimate.fights)
        said = f"There was time for {played}, and the party won {won}. Try a smaller scene."
        if simulation.goes_on:
            said = f"The party has won {won} of {played} so far."
        lines = [said, _against(simulation)]
        return Card(title="Too few fights to judge", text="\n".join(lines), colour=Colour.PLAIN, private=True)
    title, colour = _outlook(estimate)
    blocks = [
        [*_in_plain_words(estimate), _against(simulation)],
        [*_figures(estimate), *_risks(estimate)],
        _caveats(simulation),
    ]
    if simulation.cut_short:
        played += " in the time"
    if simulation.goes_on:
        played += " so far"
    footer = dotted([played, f"±{_margin(estimate)} points"])
    return Card(title=title, text=paginate(blocks, PAGE_LENGTH)[0], colour=colour, footer=footer, private=True)


def _outlook(estimate: Estimate) -> tuple[str, Colour]:
    """Judge the fight, never more kindly than the figures beneath do. A stalemate is no win."""
    deadly = _at_worst(estimate.anyone_dead, estimate) >= REAL_RISK
    if estimate.stalemate >= 0.5:
        return "Probably a stalemate", Colour.BAD if deadly else Colour.PLAIN
    if _at_worst(1 - estimate.won - estimate.stalemate, estimate) >= ALL_BUT_SURE:
        return "The party all but surely loses", Colour.GRAVE
    lowest, highest = estimate.bounds(estimate.won)
    if _rank(lowest) - _rank(highest) > 1:  # Any of three outlooks could be the true one.
        return "The margin is too wide to tell", Colour.BAD if deadly else Colour.PLAIN
    won = min(estimate.won, _rounded(estimate.won, _margin(estimate)) / 100)
    if won >= ALL_BUT_SURE:  # A short run of luck makes nothing sure.
        won = lowest
    _, title, colour = _OUTLOOKS[_rank(won)]
    if _rank(won) == _rank(0) and estimate.won + estimate.stalemate > 0.5:
        return "The party will probably not win", colour
    if deadly and colour in (Colour.GOOD, Colour.WARNING):
        return f"{title}, at a cost", Colour.BAD
    return title, colour


def _rank(won: float) -> int:
    """Count the outlooks that are better than this chance of winning."""
    return sum(won < least for least, _, _ in _OUTLOOKS[:-1])


def _at_worst(risk: float, estimate: Estimate) -> float:
    """Take a risk as the card writes it, if that rounds it up."""
    return max(risk, _rounded(risk, _margin(estimate)) / 100)


def _in_plain_words(estimate: Estimate) -> list[str]:
    def said(scale: Sequence[tuple[float, str]], risk: float) -> str:
        return next(words for least, words in scale if _at_worst(risk, estimate) >= least)

    craft = max((max(risk.down or 0, risk.dead) for risk in estimate.craft), default=0)
    falls, deaths = said(_FALLS, estimate.anyone_down), said(_DEATHS, estimate.anyone_dead)
    if any(risk.down is None for risk in estimate.people):
        falls = falls.replace("no PC", "no other PC").replace("a PC", "another PC").replace("A PC", "Another PC")
    if deaths == said(_DEATHS, 0) and estimate.margin > 0.05:  # A rare death needs many fights to show.
        deaths = "A death is unlikely."
    return list(filter(None, [said(_CRAFT_LOST, craft), falls, deaths]))


def _against(simulation: Simulation) -> str:
    opponents = clip(listed(simulation.opponents), NAMES_LENGTH)
    if simulation.scene:
        opponents = f"{simulation.scene}: {opponents}"
    if simulation.put_on_foot:
        opponents += ", on foot"
    if simulation.from_round:
        opponents += f", from round {simulation.from_round}"
    return small(f"Against {escape(opponents)}")


def _margin(estimate: Estimate) -> int:
    return round(100 * estimate.margin)


def _step(margin: int) -> int:
    return next(step for widest, step in ((4, 1), (9, 5), (100, 10)) if margin <= widest)


def _rounded(share: float, margin: int) -> int:
    return _step(margin) * round(100 * share / _step(margin))


def chance(share: float, margin: int) -> str:
    """Write a share as finely as its margin, in points, allows. No number of fights makes anything certain."""
    step, rounded = _step(margin), _rounded(share, margin)
    if rounded == 0:
        return f"<{step}%"
    if rounded == 100:
        return f">{100 - step}%"
    return f"{rounded}%"


def _figures(estimate: Estimate) -> list[str]:
    margin = _margin(estimate)
    parts = [f"Wins **{escape(chance(estimate.won, margin))}**"]
    if estimate.rounds is not None:
        fewest, most = estimate.rounds
        parts.append(f"usually {counted(most, 'round')}" if fewest == most else f"usually {fewest}–{most} rounds")
    lines = [folded(parts)]
    if estimate.stalemate >= 0.005:
        lines.append(f"No result in {MOST_ROUNDS} rounds **{escape(chance(estimate.stalemate, margin))}**")
    return lines


def _risks(estimate: Estimate) -> list[str]:
    """Give each PC a line, those in most danger first, after any craft of theirs."""

    def line(risk: Risk, shares: dict[str, float | None]) -> str:
        figures = (
            f"{label} {'now' if share is None else escape(chance(share, _margin(estimate)))}"
            for label, share in shares.items()
        )
        return f"{bold(risk.name)}\n{dotted(figures)}"

    hurt = _SHORT_FOR[estimate.grave_harm]
    lines = [line(risk, {"out": risk.down, "destroyed": risk.dead}) for risk in _worst_first(estimate.craft)]
    lines += [
        line(risk, {"down": risk.down, hurt: risk.gravely_hurt, "dies": risk.dead})
        for risk in _worst_first(estimate.people)
    ]
    if len(lines) > MOST_PCS:
        return [*lines[:MOST_PCS], f"…and {len(lines) - MOST_PCS} more, none likelier to die."]
    return lines


def _worst_first(risks: Sequence[Risk]) -> list[Risk]:
    return sorted(risks, key=lambda risk: (risk.dead, risk.down or 0), reverse=True)


def _caveats(simulation: Simulation) -> list[str]:
    """Warn of sheets that are incomplete, and name what was never used. Those who are alike share a line."""
    troubles = _grouped((caveat.trouble, caveat.name) for caveat in simulation.caveats)
    unused = _grouped((_few(caveat.left_out), caveat.name) for caveat in simulation.caveats)
    general = "the Force, retreat"
    if simulation.estimate.craft:
        general = "flying, retreat"
    if simulation.waiting_hits:
        general += f", {counted(simulation.waiting_hits, 'waiting hit')}"
    return [
        *_first_few([f"⚠️ {escape(f'{names}: {trouble}')}" for trouble, names in troubles.items()]),
        small(f"Left out: {general}"),
        *map(small, _first_few([escape(f"Unused by {names}: {things}") for things, names in unused.items()])),
    ]


def _grouped(notes: Iterable[tuple[str, str]]) -> dict[str, str]:
    names: defaultdict[str, list[str]] = defaultdict(list)
    for note, name in notes:
        if note:
            names[note].append(name)
    return {note: clip(listed(alike), NAMES_LENGTH) for note, alike in names.items()}


def _few(things: tuple[str, ...]) -> str:
    if len(things) > MOST_LEFT_OUT + 1:
        return f"{', '.join(things[:MOST_LEFT_OUT])} and {len(things) - MOST_LEFT_OUT} more"
    return ", ".join(things)


def _first_few(lines: list[str]) -> list[str]:
    if len(lines) > MOST_CAVEATS:
        return [*lines[: MOST_CAVEATS - 1], f"…and {len(lines) - MOST_CAVEATS + 1} more like these."]
    return lines
