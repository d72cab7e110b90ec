"""The stage, for a GM's eyes: who is on, who waits under which scene, and the menus that move them."""

from collections import Counter, defaultdict

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import MENU_OPTIONS, Button, Card, Menu
from bot.cards.click import Click
from bot.cards.panels.layout import Layout
from bot.cards.squads import listed
from bot.cards.text import bold, clip, escape
from bot.engine.reports import EncounterEndPanel, StagePanel
from bot.rules.common.typed import counted
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.names import labelled

LINE_LENGTH = 160
MOST_SCENES = 12


def lay_out(panel: StagePanel, audience: Audience) -> Layout:
    """List who is where, with a menu for each way of moving them."""
    if not panel.npcs:
        return Layout("The stage", ["No NPCs yet. One that you make waits here, unseen, until you bring it on."])
    on = [who for who in panel.npcs if not who.offstage]
    off = [who for who in panel.npcs if who.offstage]
    menus = [
        Menu(placeholder, Click("stage", audience.viewer.table, argument=direction), _options(npcs), many=True)
        for placeholder, direction, npcs in (
            ("Bring on", "on", off),
            ("Send off", "off", on),
            ("Remove", "remove", panel.npcs),
        )
        if npcs
    ]
    return Layout("The stage", [_line("On stage", on), *_waiting(off)], menus=menus)


def lay_out_end(panel: EncounterEndPanel, audience: Audience) -> Layout:
    """Offer to recover and to clear up after an encounter."""
    table, buttons = audience.viewer.table, []
    if panel.has_strain:
        buttons.append(Button("Recover strain", Click("recover-strain", table), ButtonStyle.success))
    if panel.has_npcs:
        buttons.append(Button("Clear NPCs", Click("clear-npcs", table, stamp=panel.stamp), ButtonStyle.primary))
    return Layout(buttons=buttons)


def choose_npcs_card(panel: StagePanel, table: int, encounter: int) -> Card:
    """Ask a GM which scenes and NPCs join an encounter."""
    on = [who for who in panel.npcs if not who.offstage]
    lines = _waiting([who for who in panel.npcs if who.offstage])
    if on:
        lines.insert(0, _line("On stage", on))
    menu = Menu("Who joins?", Click("join-chosen", table, encounter), _options(panel.npcs), many=True)
    return Card(title="Choose NPCs", text="\n".join(lines), private=True, menus=[menu])


def _waiting(npcs: list[Combatant]) -> list[str]:
    by_scene: defaultdict[str, list[Combatant]] = defaultdict(list)
    for who in npcs:
        by_scene[who.scene].append(who)
    lines = [_line(f"Off · {scene}" if scene else "Off", waiting) for scene, waiting in by_scene.items()]
    if len(lines) > MOST_SCENES:
        return [*lines[:MOST_SCENES], f"…and {counted(len(lines) - MOST_SCENES, 'more scene')}."]
    return lines


def _line(heading: str, npcs: list[Combatant]) -> str:
    return f"{bold(heading)}: {escape(clip(listed(who.name for who in npcs), LINE_LENGTH)) or 'nobody'}"


def _options(npcs: list[Combatant]) -> dict[str, str]:
    """Offer scenes, then squads, then each NPC, for as many as a menu holds. `/stage` takes the rest by name."""
    groups = Counter(value for who in npcs for value in StagePanel.groups_of(who))
    scenes, squads = {}, {}
    for value, size in groups.items():
        kind, _, name = value.partition(":")
        if kind == "scene":
            scenes[value] = f"{name} · scene, {counted(size, 'NPC')}"
        elif size > 1:
            squads[value] = f"{name} · all {size}"
    loners_first = sorted(npcs, key=lambda who: any(value in squads for value in StagePanel.groups_of(who)))
    options = scenes | squads | {str(who.id): label for label, who in labelled(loners_first).items()}
    return dict(list(options.items())[:MENU_OPTIONS])
