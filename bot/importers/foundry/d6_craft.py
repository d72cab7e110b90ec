"""A starship or vehicle exported from Foundry VTT's OpenD6 Space system (od6s), whose codes are counts of pips."""

from bot.importers.craft.d6_builder import CraftBuilder
from bot.importers.craft.d6_guns import GunText
from bot.importers.foundry.d6 import ATTRIBUTES, code_of, ranges_of, skills_first
from bot.importers.foundry.documents import changes_of, system_of
from bot.importers.nodes import Node
from bot.importers.notes import NOT_USED
from bot.rules.common.typed import fold
from bot.rules.d6.codes import PIPS_A_DIE
from bot.rules.d6.vehicles import scales

_SCALES = {str(dice * PIPS_A_DIE): scale for scale, dice in scales.DICE.items()}


def recognises(actor: Node) -> bool:
    """Tell whether a record is one of this system's craft."""
    return bool(system_of(actor)["toughness"])


def read(actor: Node) -> CraftBuilder:
    """Read a craft. Its attributes and skills are those of its usual pilot."""
    system = system_of(actor)
    builder = CraftBuilder(actor["name"].text)
    builder.stats = {
        "scale": _scale(system),
        "hull": _code(system["toughness.score"]),
        "shields": _code(system["shields.value"]),
        "maneuverability": _code(system["maneuverability.score"]),
        "space" if fold(actor["type"].text) == "starship" else "move": system["move.value"].text,
        "skill": ": ".join(filter(None, [system["skill.value"].text, system["specialization.value"].text])),
        "crew": str(system["crew.value"].number or ""),
        "cover": system["cover.value"].text,
    }
    if system["armor.score"].number:
        builder.notes.add(NOT_USED, f"Armor {_code(system['armor.score'])}")
    pips = {key: system["attributes"][key]["base"].number or 0 for key in ATTRIBUTES}
    for key, attribute in ATTRIBUTES.items():
        if pips[key]:
            builder.add_crew_skill(f"{attribute} {code_of(pips[key])}")
    for item in skills_first(actor):
        _take_item(builder, item, pips)
    for effect, change in changes_of(actor, *actor["items"]):
        builder.notes.add("Effects that are not counted", effect or change["key"].text)
    return builder


def _code(pips: Node) -> str:
    return str(code_of(pips.number)) if pips.number else ""


def _scale(system: Node) -> str:
    """Name a scale. One that matches none is left as its number, which is then asked about."""
    return _SCALES.get(system["scale.score"].text, system["scale.score"].text)


def _take_item(builder: CraftBuilder, item: Node, pips: dict[str, int]) -> None:
    kind, label, system = fold(item["type"].text), item["name"].text, system_of(item)
    if kind.endswith("-weapon"):
        builder.add_gun(_gun(item))
    elif kind not in ("skill", "specialization"):
        builder.notes.add(NOT_USED, label)
    elif added := system["base"].number:
        if kind == "specialization":
            label = f"{system['skill'].text}: {label}"
        builder.add_crew_skill(f"{label} {code_of(added + pips.get(fold(system['attribute'].text), 0))}")


def _gun(item: Node) -> GunText:
    system = system_of(item)
    return GunText(
        item["name"].text,
        damage=_code(system["damage.score"]),
        fire_control=_code(system["fire_control.score"]),
        ranges=ranges_of(system),
        arcs=system["arc.value"].text,
        skill=system["skill.value"].text,
        scale=_scale(system) if system["scale.score"].number else "",  # A gun's 0 stands for its craft's.
        ammo=str(system["ammo.value"].number or ""),
    )
