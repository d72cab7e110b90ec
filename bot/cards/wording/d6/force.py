"""The words for Force powers and the dark side."""

from bot.cards.card import Colour
from bot.cards.text import escape
from bot.cards.wording.base import About, Brief, Change, Rank, Words, wording
from bot.cards.wording.d6.dice import changes_of, dice_of, wild_one, working_of
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6 import events
from bot.rules.d6.force import powers

_RESULTS = {"up": " is up", "worked": " works", "failed": " fails", "barred": " fails", "begun": " begun", "rolled": ""}
_COLOURS = {"up": Colour.GOOD, "worked": Colour.GOOD, "failed": Colour.BAD, "barred": Colour.BAD}
_APPLIED = (powers.CONTROL_ANOTHERS_PAIN, powers.FORCE_PUSH, powers.FORCE_LIGHTNING, *powers.KILLING)
_EFFECTS = {
    (powers.LIGHTSABER_COMBAT, "up"): "Adds sense to hit, control to damage",
    (powers.LIGHTSABER_COMBAT, "barred"): "No second try in this fight",
    (powers.CONTROL_PAIN, "up"): "No penalties from next round",
    (powers.ACCELERATE_HEALING, "worked"): "Next day's rest: two rolls at +2",
    (powers.CONCENTRATION, "worked"): "+4D on the one other action",
    (powers.ENHANCE_ATTRIBUTE, "worked"): "Pick the attribute",
    (powers.RESIST_STUN, "up"): "Shrugs off stuns",
    (powers.REDUCE_INJURY, "worked"): "Back in the fight",
    (powers.REMAIN_CONSCIOUS, "worked"): "One more action",
    (powers.COMBAT_SENSE, "worked"): "+2 to attack and defence",
    (powers.DANGER_SENSE, "up"): "Cannot be surprised",
    **{(call, "worked"): "A Force Point for this round" for call in powers.CALLS_ON_THE_DARK_SIDE},
}


def _in_full(event: events.ForceRolled, about: About) -> str:
    against = () if event.difficulty is None else (("difficulty", event.difficulty),)
    rolled = events.CodeRolled(event.skill, event.modifiers, event.throw, against)
    return f"**{escape(event.skill.capitalize())}**\n{working_of(rolled, about, event.difficulty)}"


@wording(public=["skill", "throw", "difficulty"])
def _rolled(event: events.ForceRolled, about: About) -> Words:
    """Show one skill's dice. Several skills share a line, and leave their dice to Details."""
    if about.hidden:
        event = replace(event, modifiers=())
    skill, throw = escape(event.skill), event.throw
    result = f"**{throw.total}**"
    if event.difficulty is not None:
        result += f" vs {event.difficulty}"
    changes = (*wild_one(throw, difficulty=event.difficulty), *changes_of(event.modifiers))
    if throw.by_hand:
        changes = (Change("by hand"), *changes)
    if event.alone and not throw.by_hand:
        brief = Brief(text=f"{dice_of(throw, about)} → {result}", changes=changes, has_working=True)
    else:
        brief = Brief(context=(f"{skill} {result}",), changes=changes, has_working=True)
    return Words(_in_full(event, about), brief=brief)


@wording(public=["power", "target"])
def _used(event: events.PowerUsed, about: About) -> Words:
    name = escape(event.power)
    if event.target:
        name += f" on {escape(event.target)}"
    outcome = name + _RESULTS[event.result]
    effect = _EFFECTS.get((event.power, event.result), "")
    changes: tuple[Change, ...] = ()
    if event.result == "begun":
        effect = "Use it again to finish it"
    elif event.result == "worked" and event.target and event.power in _APPLIED:
        effect = "Takes effect with **Apply**"
    elif event.result != "failed" and not effect:
        changes = (Change("effect left to the table"),)
    brief = Brief(text=effect, changes=changes, topic="power", outdates=("power",))
    text = f"{outcome}. {effect}".strip()
    return Words(text, about.headline(outcome), Rank.BODY, _COLOURS.get(event.result), brief=brief)


@wording(public=["name"])
def _acted(event: events.PowerActed, about: About) -> Words:
    name = escape(event.name)
    return Words(f"• {name}", brief=Brief(changes=(Change(name),)))


@wording(public=["throw", "difficulty"])
def _absorbed(event: events.Absorbed, about: About) -> Words:
    if about.hidden:
        event = replace(event, modifiers=())
    stopped = event.throw.total >= event.difficulty
    text = f"Control {event.throw.total} vs {event.difficulty}: **{'absorbed' if stopped else 'not absorbed'}**"
    working = _in_full(events.ForceRolled("control", event.modifiers, event.throw, event.difficulty), about)
    outdates = ("resistance",) if stopped else ()
    return Words(f"{working}\n{text}", brief=Brief(text=text, outdates=outdates, has_working=True))


@wording()
def _dark_side(event: events.DarkSideGained, about: About) -> Words:
    if about.hidden:
        return Words("", about.headline("a Dark Side Point"), Rank.ROUTINE)
    text = f"Dark Side Points: **{event.points}**"
    if event.die is not None:
        text += f" · rolls {event.die}"
    if event.turned:
        text += "\n⚠️ Now the GM's, if the GM wishes"
        return Words(text, about.headline("turns to the dark side"), Rank.STATE, Colour.BAD)
    return Words(text, about.headline("a Dark Side Point"), Rank.ROUTINE)


@wording()
def _demanded(event: events.DarkSideDemanded, about: About) -> Words:
    if about.hidden:
        return Words("The dark side takes its price.")
    text = f"The dark side takes **{counted(event.points, 'Character Point')}**"
    if event.code:
        text = f"The dark side takes **1D of {escape(event.code)}**, not {event.points} CP"
    return Words(text, brief=Brief(text=text, topic="price", outdates=("price",)))
