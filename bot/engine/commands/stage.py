"""`/stage` and its buttons. Only clearing up after an encounter is public."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.engine import refunding
from bot.engine.context import Context
from bot.engine.finding import ask_which, known
from bot.engine.loading import ENCOUNTER
from bot.engine.permissions import require_gm
from bot.engine.reports import StagePanel
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean, find, fold, quoted
from bot.rules.fight import squads, stage
from bot.rules.fight.combatant import Combatant

ALL = "all"

Direction = Literal["on", "off", "remove"]


async def change(context: Context, on: str | None, off: str | None, scene: str | None) -> StagePanel:
    """Send off, then bring on, and show the stage as that leaves it."""
    _begin(context)
    if scene is not None and off is None:
        raise Refusal("`scene` files those who are sent `off`. To bring a scene on, name it in `on`.")
    if off is not None:
        filed = None if scene is None else scene_named(context, scene)
        # Those who are off already can still be filed under another scene.
        going = [who for who in _meant(context, off, "off") if filed or not who.offstage]
        await context.fetch_waiting_attacks()
        going = _some(going, f"Nobody in {quoted(off)} is on stage.")
        await refunding.keep(context, stage.send_off(context.fight, going, filed))
    if on is not None:
        coming = [who for who in _meant(context, on, "on") if who.offstage]
        context.fight = stage.bring_on(context.fight, _some(coming, f"Nobody in {quoted(on)} is offstage."))
    return panel(context)


async def pick(context: Context, direction: Direction, picked: tuple[str, ...]) -> StagePanel:
    """Do the same from one of the panel's menus. A choice that no longer applies only redraws the panel."""
    _begin(context)
    npcs = picked_among(_npcs(context), picked)
    await context.fetch_waiting_attacks()
    if direction == "on" and (coming := [who for who in npcs if who.offstage]):
        context.fight = stage.bring_on(context.fight, coming)
    elif direction == "off" and (going := [who for who in npcs if not who.offstage]):
        await refunding.keep(context, stage.send_off(context.fight, going))
    elif direction == "remove" and npcs:
        await refunding.keep(context, stage.remove(context.fight, npcs))
    return panel(context)


def bring_on_new(context: Context, first: int, last: int) -> None:
    """Bring on the NPCs that one card made, whose ids are consecutive."""
    _begin(context)
    coming = [who for who in _npcs(context) if first <= who.id <= last and who.offstage]
    context.fight = stage.bring_on(context.fight, _some(coming, "They are on stage already, or have been removed."))


async def clear(context: Context, stamp: int) -> None:
    """Clear the stage after the encounter whose end left this stamp."""
    require_gm(context, "clear the stage")
    if stamp != context.stamp(ENCOUNTER):
        raise Refusal("The table has moved on since that encounter. `/stage` sends NPCs off, or removes them.")
    _some(stage.on_stage(context.fight), "No NPC is on stage.")
    await context.fetch_waiting_attacks()
    await refunding.keep(context, stage.clear(context.fight))


def panel(context: Context) -> StagePanel:
    """Describe the stage as it now is."""
    return StagePanel(_npcs(context))


def picked_among(npcs: list[Combatant], picked: Iterable[str]) -> list[Combatant]:
    """Read a menu's values, each `scene:Docks`, `squad:Trooper` or an id."""
    values = set(picked)
    return [who for who in npcs if values & {str(who.id), *StagePanel.groups_of(who)}]


def scene_named(context: Context, typed: str) -> str:
    """Spell a scene as the table already does, or else as it is typed."""
    require_gm(context, "file NPCs under a `scene`")
    scene = clean(typed, "A scene's name")
    if fold(scene) == ALL or "," in scene:
        raise Refusal("A scene cannot be called `all` or have a comma in its name, since `/stage` would misread it.")
    return next((who.scene for who in _npcs(context) if fold(who.scene) == fold(scene)), scene)


def _begin(context: Context) -> None:
    require_gm(context, "set the stage")
    context.show = "me"


def _npcs(context: Context) -> list[Combatant]:
    return [who for who in context.characters.values() if stage.is_the_gms_npc(who)]


def _meant(context: Context, text: str, option: Literal["on", "off"]) -> list[Combatant]:
    """Read a list of NPCs, squads and scenes, or `all`."""
    groups = _groups(context)
    is_one_name = any(fold(text) in (fold(label), fold(group.name)) for label, group in groups.items())
    entries = [text] if is_one_name else [entry for entry in text.split(",") if entry.strip()]
    found = {who.id: who for entry in entries for who in _one_entry(context, entry, groups, option)}
    for who in found.values():
        if who.has_no_kind:
            raise Refusal(f"{who.name} has no kind yet. Give one first, as in `/character set stats:kind pc`.")
        if not stage.is_the_gms_npc(who):
            raise Refusal(f"{who.name} is a PC or has a player, and so is always on stage.")
    return list(found.values())


class _Group(NamedTuple):
    """A scene or one character, with the name that may be shared with others."""

    name: str
    members: list[Combatant]


def _groups(context: Context) -> dict[str, _Group]:
    """List every scene and character, each under a label that means nothing else."""
    npcs, characters = _npcs(context), known(context)
    scenes = {who.scene: [other for other in npcs if other.scene == who.scene] for who in npcs if who.scene}
    shared = set(map(fold, scenes)) & set(map(fold, characters))
    groups = {}
    for scene, members in scenes.items():
        groups[f"{scene} (scene)" if fold(scene) in shared else scene] = _Group(scene, members)
    for label, who in characters.items():
        groups[f"{label} (NPC)" if fold(label) in shared else label] = _Group(who.name, [who])
    return groups


def _one_entry(
    context: Context, entry: str, groups: dict[str, _Group], option: Literal["on", "off"]
) -> list[Combatant]:
    """Read one name. An exact one wins, and if it could move either of two lots, the GM is asked which."""
    exact = {label: group.members for label, group in groups.items() if fold(entry) in (fold(label), fold(group.name))}
    to_move = {label: [who for who in lot if who.offstage == (option == "on")] for label, lot in exact.items()}
    meant = {label: exact[label] for label, lot in to_move.items() if lot} or exact
    if len({tuple(who.id for who in lot) for lot in meant.values()}) > 1:
        ask_which(entry, meant, option)
    if meant:
        return next(iter(meant.values()))
    if fold(entry) == ALL:
        return _npcs(context) if option == "on" else stage.on_stage(context.fight)
    members = {label: group.members for label, group in groups.items()}
    squad = squads.members(entry, _npcs(context))
    if labels := squads.waiting_apart(squad):
        if option == "on" or all(who.offstage for who in squad):
            ask_which(entry, labels, option)
        return [who for who in squad if not who.offstage]
    return squad or find(entry, members, "NPC or scene", "`/stage` lists them.")


def _some(npcs: list[Combatant], otherwise: str) -> list[Combatant]:
    if not npcs:
        raise Refusal(otherwise)
    return npcs
