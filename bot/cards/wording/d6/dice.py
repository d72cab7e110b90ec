"""The words for D6 checks and defences, and the points that improve them."""

from collections.abc import Iterable

from bot.cards.card import Colour
from bot.cards.squads import listed
from bot.cards.text import PHONE_COLUMNS, columns, escape, signed
from bot.cards.wording.base import MOST_ICONS, NOTHING, About, Brief, Change, Rank, Words, wording
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6 import events
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import Throw
from bot.rules.d6.force.powers import LIGHTSABER_COMBAT
from bot.rules.d6.force.upkeep import KEPT_UP


def _faces(faces: Iterable[int], kind: str, about: About) -> str:
    faces = list(faces)
    if len(faces) <= MOST_ICONS // 2 and all(f"{kind}_{face}" in about.icons for face in faces):
        return "".join(about.icons[f"{kind}_{face}"] for face in faces)
    return " ".join(map(str, faces))


def dice_of(throw: Throw, about: About) -> str:
    """Show a throw's dice and pips, the Wild Die last."""
    parts = [_faces(throw.faces, "d6", about)]
    if throw.wild:
        wild = _faces(throw.wild, "wild", about)
        parts.append(f"Wild {wild}" if wild[0].isdigit() else wild)  # An icon has its own colour.
    if throw.code and throw.code.pips:
        parts.append(f"{throw.code.pips:+}")
    return " ".join(filter(None, parts))


def first_to_fit(*lines: str) -> str:
    """Take the first way of writing a line that fits a phone, or else the last. Details always has every die."""
    return next((line for line in lines if columns(line) <= PHONE_COLUMNS), lines[-1])


def beside_the_name(skill: str, throw: Throw, about: About) -> str:
    """Write a roll for the line that its roller's name begins, with its dice if there is room."""
    dice, name = dice_of(throw, about) or "by hand", f"{about.name} · "
    line = first_to_fit(f"{name}{skill} {dice} → **{throw.total}**", f"{name}{skill} **{throw.total}**")
    return line.removeprefix(name)


def thrown(throw: Throw, about: About) -> str:
    """Write a throw in full: its total, then the dice behind it, then any complication."""
    if throw.by_hand:
        return f"**{throw.total}** (entered by hand)"
    text = f"**{throw.total}** on {throw.code} ({dice_of(throw, about)})"
    if throw.complication is None:
        return text
    if throw.subtracted:
        return f"{text}\n⚠️ Wild Die 1: it and the highest die are taken off."
    return f"{text}\n⚠️ Wild Die 1: a complication, or {throw.complication} without it and the highest die."


def wild_one(throw: Throw, what: str = "", difficulty: int | None = None) -> tuple[Change, ...]:
    """Mention a Wild Die of 1: in one word, unless taking the lower total would change the result."""
    lower = throw.complication
    if lower is None:
        return ()
    if throw.subtracted:
        return (Change("Wild 1", "takes the highest die off"),)
    if difficulty is None:
        instead = f"{lower} {what}".rstrip()
        return (Change("Wild 1", f"(or {instead})", minor=True),)
    if lower < difficulty <= throw.total:
        return (Change(f"⚠️ Wild 1: or {lower}, failing"),)
    return (Change("complication"),)


def verdict_of(total: int, difficulty: int | None) -> tuple[str, Colour | None]:
    """Say how a total fared, and give the colour for that."""
    if difficulty is None:
        return str(total), None
    passed = total >= difficulty
    return f"{'success' if passed else 'failure'}, {total} against {difficulty}", Colour.GOOD if passed else Colour.BAD


def _signed_code(code: Code) -> str:
    return (f"+{code}" if code.dice > 0 else str(code)).replace("-", "−")


def changes_of(modifiers: tuple[events.Modifier, ...]) -> list[Change]:
    """Name for the small line all that changed a code. The first modifier is the skill itself."""
    return [
        Change(escape(reason.label), _signed_code(reason.code), reason.label == KEPT_UP) for reason in modifiers[1:]
    ]


def working_of(event: events.CodeRolled, about: About, difficulty: int | None) -> str:
    """Write the throw, where its dice came from, and what it was up against."""
    lines = [f"Rolled {thrown(event.throw, about)}"]
    if event.modifiers:
        own, *others = event.modifiers
        lines.append(f"• {escape(own.label)}: {own.code}")
        lines += [f"• {escape(reason.label)}: {_signed_code(reason.code)}" for reason in others]
    if len(event.against) == 1:
        label = event.against[0][0]
        lines.append(f"Difficulty **{difficulty}**" + ("" if label == "difficulty" else f" ({escape(label)})"))
    elif event.against:
        terms = " ".join(f"{signed(part)} {escape(label)}" for label, part in event.against).removeprefix("+ ")
        lines.append(f"Difficulty **{difficulty}** ({terms})")
    return "\n".join(lines)


def _added_difficulty(label: str, part: int) -> Change:
    """Name a part of the difficulty. Full cover adds nothing, and stops the shot all the same."""
    if not part:
        return Change(escape(label))
    return Change(escape(label), signed(part).replace(" ", ""))


def _brief(event: events.CodeRolled, about: About, difficulty: int | None) -> Brief:
    """Show the dice and the total. The first modifier is the skill, and the first part of the difficulty its base."""
    throw, result, base = event.throw, f"**{event.throw.total}**", ""
    if event.against:
        result += f" vs {difficulty}"
        if event.against[0][0] != "difficulty":
            base = f", {escape(event.against[0][0].removesuffix(' range').removesuffix(' weapon'))}"
    if throw.by_hand:
        text, under_title = f"{result}{base} (by hand)", "Entered by hand"
    else:
        dice = dice_of(throw, about)
        text = first_to_fit(f"{dice} → {result}{base}", f"{dice} → {result}", f"{throw.code} → {result}{base}")
        under_title = f"{throw.code}: {dice}"
    changes = changes_of(event.modifiers)
    if difficulty is not None and throw.total - throw.can_lose < difficulty <= throw.total:
        # The Wild Die's warning takes most of the small line.
        changes = [replace(change, minor=change.minor or change.name == LIGHTSABER_COMBAT) for change in changes]
    changes += [_added_difficulty(label, part) for label, part in event.against[1:]]
    if event.opposed:  # Two rolls share the card, so each has one line.
        context = (beside_the_name(escape(event.skill), throw, about),)
        return Brief(context=context, changes=(*wild_one(throw), *changes), has_working=True)
    return Brief(
        text=text,
        under_title=under_title,
        context=() if about.in_attack else (escape(event.skill),),
        changes=(*wild_one(throw, difficulty=difficulty), *changes),
        has_working=True,
    )


@wording(public=["skill", "throw", "against"])
def _rolled(event: events.CodeRolled, about: About) -> Words:
    if about.hidden:  # The dice lie on the table for all to see, but the codes behind them do not.
        event = replace(event, modifiers=())
    difficulty = sum(part for _, part in event.against) if event.against else None
    verdict, colour = verdict_of(event.throw.total, difficulty)
    skill = escape(event.skill)
    if not skill and difficulty is None:
        skill = "rolled"
    headline = about.headline(f"{skill} {verdict}".strip())
    return Words(
        working_of(event, about, difficulty), headline, Rank.ROLL, colour, brief=_brief(event, about, difficulty)
    )


@wording(public=["code", "against", "dice", "actions", "chance", "catches"])
def _previewed(event: events.AttackPreviewed, about: About) -> Words:
    """Word an attack before its dice. Of a hidden NPC it shows what the roll would: the code, but not its reasons."""
    modifiers = () if about.hidden else event.modifiers
    dice = [(label, _signed_code(Code(count))) for label, count in event.dice]
    added = Code(sum(count for _, count in event.dice))
    difficulty = f"{sum(part for _, part in event.against)}{_signed_code(added) if added else ''}"
    result = f"**{event.code}** against {difficulty} · **{event.chance}** to hit"
    if event.catches:
        result += f"\nA hit also catches {escape(listed(event.catches))}."

    lines = [result, f"Counted as {counted(event.actions, 'action')} this round."]
    lines += [f"• {escape(reason.label)}: {reason.code}" for reason in modifiers[:1]]
    lines += [f"• {escape(reason.label)}: {_signed_code(reason.code)}" for reason in modifiers[1:]]
    lines += ["Difficulty:", *(f"• {escape(label)}: {part}" for label, part in (*event.against, *dice))]

    actions = counted(event.actions, "action")
    changes = [Change(actions), *(each for each in changes_of(modifiers) if each.name not in (actions, "added"))]
    changes += [Change(escape(label)) for label, _ in event.against[:1] if not label.endswith((" range", " weapon"))]
    changes += [_added_difficulty(label, part) for label, part in event.against[1:]]
    changes += [Change(escape(label), effect) for label, effect in dice]
    return Words("\n".join(lines), brief=Brief(text=result, changes=tuple(changes), has_working=True))


@wording(public=["total", "difficulty"])
def _point(event: events.PointSpent, about: About) -> Words:
    """Word a Character Point. Only on a roll to succeed does it claim the title, which is otherwise the harm's."""
    if not about.hidden:
        dice = _faces(event.faces, "d6", about)
        text = f"Character Point: + {dice} makes the {event.purpose} **{event.total}** ({event.left} left)"
        short = f"Character Point +{dice} → **{event.total}** {event.purpose}"
    elif event.purpose in ("roll", "attack", "damage", "defence", "command"):  # These are rolled in the open.
        text = f"Character Point on the {event.purpose}, making it **{event.total}**."
        short = f"Character Point → **{event.total}** {event.purpose}"
    else:
        text = short = f"Character Point on the {event.purpose}."
    if event.purpose == "grip" and event.total >= (event.difficulty or 0):
        text += "\n**Keeps hold** after all."
        short += "\n**Keeps hold** after all."
    brief = Brief(text=short.removesuffix(" roll"), has_working=True)
    if event.purpose not in ("roll", "attack"):
        return Words(text, about.headline(f"Character Point on the {event.purpose}"), Rank.ROUTINE, brief=brief)
    verdict, colour = verdict_of(event.total, event.difficulty)
    return Words(text, about.headline(f"now {verdict}"), Rank.ROLL, colour, brief=brief)


@wording()
def _force(event: events.ForcePointSpent, about: About) -> Words:
    if about.hidden:
        brief = Brief(changes=(Change("Force Point"),))
        return Words("**Force Point**: own codes are doubled until the round ends.", brief=brief)
    text = f"**Force Point**: own codes are doubled until the round ends ({event.left} left)."
    return Words(text, about.headline("spends a Force Point"), Rank.ROUTINE, brief=NOTHING)


@wording(public=["total"])
def _defended(event: events.Defended, about: About) -> Words:
    kind, attacks = ("parry", "Melee") if event.close else ("dodge", "Ranged")
    if event.stops_bolts:
        attacks = "Melee and blaster"
    effect = f"are {event.total} harder" if event.full else f"need {event.total}"
    headline = about.headline(f"{'full ' if event.full else ''}{kind} {event.total}")
    brief = Brief(text=f"{attacks} attacks {effect} this round.", topic="defence", outdates=("defence",))
    return Words(f"{attacks} attacks {effect} until the round ends.", headline, Rank.BODY, brief=brief)
