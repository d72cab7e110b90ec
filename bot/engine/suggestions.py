"""What autocomplete offers for an option. A player is offered nothing that is offstage or on a hidden sheet."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from bot.engine.commands import stage
from bot.engine.context import Context
from bot.engine.finding import PARTY, find, find_craft, known
from bot.engine.permissions import controls, require_gm
from bot.rules.common.refusal import Refusal
from bot.rules.fight import crews, supplies
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.sheet_rules import Topic
from bot.rules.fight.squads import squad_of

CraftTopic = Literal["gun", "action", "arc", "repair"]


async def names(context: Context, *, only_controlled: bool) -> list[str]:
    """List characters' names, those who are alive and on stage first."""
    return list(_characters(context, only_controlled=only_controlled))


async def names_and_groups(context: Context, *, only_controlled: bool) -> list[str]:
    """List the same, and then the squads and, for a GM, the party."""
    characters = _characters(context, only_controlled=only_controlled)
    groups = _squads(characters.values())
    if context.is_gm and len(context.fight.party) > 1:
        groups.append(PARTY)
    return [*characters, *groups]


def _characters(context: Context, *, only_controlled: bool) -> dict[str, Combatant]:
    everyone = known(context).items()
    return _present_first({label: who for label, who in everyone if not only_controlled or controls(context, who)})


def _present_first(labelled: dict[str, Combatant]) -> dict[str, Combatant]:
    return dict(sorted(labelled.items(), key=lambda pair: (pair[1].dead, pair[1].offstage)))


def _squads(characters: Iterable[Combatant]) -> list[str]:
    sizes = Counter(squad_of(who.name) for who in characters)
    return [squad for squad, size in sizes.items() if squad and size > 1]


async def of_the_ground(context: Context, what: Literal["distances", "concealments", "terrains"]) -> list[str]:
    """List what `/encounter start` and `/encounter set` take."""
    ground = context.game.ground
    lists = {"concealments": ground.concealments, "terrains": ground.terrains}
    return list(lists.get(what) or ground.starting_ranges(context.game.play(context.fight)))


async def scenes(context: Context) -> list[str]:
    """List a GM's scenes."""
    require_gm(context, "see the scenes")
    return list(dict.fromkeys(who.scene for who in context.characters.values() if who.scene))


async def npcs_and_scenes(context: Context, *, offstage: bool) -> list[str]:
    """List for a GM what `/stage` could move, from off the stage or from on it."""
    require_gm(context, "see the stage")
    npcs = [who for who in stage.panel(context).npcs if who.offstage == offstage]
    filed_under = dict.fromkeys(who.scene for who in npcs if who.scene)
    return [*filed_under, *_squads(npcs), *(label for label, who in known(context).items() if who in npcs), stage.ALL]


async def vocabulary(context: Context, topic: Topic, name: str | None) -> list[str]:
    """List what an option takes. What is on a hidden sheet is left out, but injuries and conditions can be seen."""
    who = _described(context, topic, name)
    words = list(context.game.sheets.vocabulary(topic, who))
    if topic == "effect" and who is not None:
        words += [condition.name for condition in who.conditions]
    if topic == "weapon" and who is not None:
        aboard = crews.ridden_by(who, context.characters)
        if aboard is not None and context.viewer.sees_sheet(aboard):
            words = [*aboard.weapon_names, *words]
    return words


async def items(context: Context, name: str | None, *, only_carried: bool) -> list[str]:
    """List what a character carries, and then whatever else the game knows of."""
    form, who = context.game.sheets.form, _described(context, "weapon", name)
    own = [] if who is None or who.is_craft else supplies.carried(form, who)
    return own if only_carried else list(dict.fromkeys([*own, *supplies.on_offer(form)]))


async def craft(context: Context) -> list[str]:
    """List the names of craft, those that are whole and on stage first."""
    return list(_present_first(known(context, "craft")))


async def craft_words(context: Context, topic: CraftTopic, vehicle: str | None) -> list[str]:
    """List what an option of `/vehicle` takes. With no `vehicle`, repairs are those of the party's craft."""
    vehicles = context.game.vehicles
    match topic:
        case "gun":
            return list(vehicles.guns)
        case "action":
            return list(vehicles.actions)
        case "arc":
            return list(vehicles.arcs)
    fleet = [who for who in context.fight.craft if who.side == "pc"]
    if vehicle is not None:
        fleet = [find_craft(context, vehicle)]
    return list(
        dict.fromkeys(word for who in fleet if context.viewer.sees_sheet(who) for word in vehicles.repairable(who))
    )


def _described(context: Context, topic: Topic, name: str | None) -> Combatant | None:
    """Find whose own words to offer, if the caller may know them."""
    try:
        who = find(context, name, or_craft=True)
    except Refusal:
        return None
    if topic not in ("injury", "effect") and not context.viewer.sees_sheet(who):
        return None
    return who
