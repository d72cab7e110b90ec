"""Reverse: one new action that takes off the harm of an old one, which later actions keep from being undone.

`past` reads every state that a victim has been in since, and `Game.without_hit` works out the rest.
"""

from msgspec import Struct, field

from bot.engine import undo
from bot.engine.context import Context
from bot.engine.past import BY_HAND, Past, aftermath, events_in, row_before
from bot.engine.permissions import require_control
from bot.engine.reports import Report
from bot.rules.common.events import Reversed
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight.attack import Attack
from bot.rules.fight.attack_states import moved
from bot.rules.fight.beats import Beat
from bot.rules.fight.combatant import Combatant, Outcome
from bot.rules.fight.destiny import DestinyChanged
from bot.rules.fight.hazards import Fell
from bot.store import codec
from bot.store.journal import Action
from bot.store.records import Key, Row

_HARMING = ("/hit", "/stun", "/wound", "/strain", "/crit", "Take critical")


class _Harm(Struct):
    """The actions that make up one hit, fall, attack or volley, and the records that it left."""

    victims: dict[int, set[int]] = field(default_factory=dict)  # By action.
    attacks: list[Attack] = field(default_factory=list)
    rolls: list[int] = field(default_factory=list)


async def reversed_by(context: Context, number: int) -> int | None:
    """Find the Reverse that has taken off an action's harm, if one stands. Undoing it removes this record too."""
    await context.ledger.fetch(("reversal", number))
    return context.ledger.read(("reversal", number), int)


async def can_reverse(context: Context, number: int) -> list[int]:
    """List the actions whose harm Reverse would take off with this one's, or none if it is not for this caller."""
    try:
        return sorted((await _harm_of(context, Past(context), number)).victims)
    except Refusal:
        return []


async def reverse(context: Context, number: int) -> Report:
    """Take off what a hit did to its victims, and leave all that came after."""
    past = Past(context)
    harm = await _harm_of(context, past, number)
    numbers = tuple(sorted(harm.victims))
    actions = [await past.action(each) for each in numbers]
    mended = []
    for id_ in sorted(set().union(*harm.victims.values()) & context.characters.keys()):
        hits = {each for each in numbers if id_ in harm.victims[each]}
        mended.append(context.game.without_hit(await aftermath(context, past, context.characters[id_], hits)))

    context.command = "Reverse"
    if any(action.entry.show != "everyone" for action in actions):
        context.show = "me"
    context.tell(Reversed(numbers))
    for who in mended:
        _require_possible(context, who)
        if who == context.characters[who.id]:  # It takes the stamp all the same, since a later Reverse builds on this.
            key: Key = ("character", who.id)
            context.ledger.restore(key, Row(context.ledger.number, context.ledger.row(key).body))
        context.record(Outcome(who))
    _turn_destiny_back(context, actions)
    for attack in harm.attacks:
        story = (*attack.story, Beat(None, (Reversed(numbers),)))
        context.fight = context.fight.with_attack(replace(moved(attack, "reverse"), story=story))
    for roll in harm.rolls:
        context.ledger.write(("roll", roll), None)
    for each in numbers:
        context.ledger.write(("reversal", each), context.ledger.number)
    return replace(context.finish(), revised=numbers)


def _require_possible(context: Context, who: Combatant) -> None:
    """Refuse to leave someone as no command could have, as when their sheet has been changed since."""
    problem = f"{who.name} has changed too much since for that to come off alone. {BY_HAND}"
    if who.aboard is not None and who.aboard.craft not in context.characters:
        raise Refusal(problem)
    try:
        who.validate()
    except Refusal as refusal:
        raise Refusal(problem) from refusal


def _turn_destiny_back(context: Context, actions: list[Action]) -> None:
    """Turn back the Destiny Point that a Critical Injury turned over."""
    for event in (event for action in actions for event in events_in(action)):
        if isinstance(event, DestinyChanged) and event.how == "lost":
            other = context.fight.destiny.lose("dark" if event.colour == "light" else "light")
            context.fight = context.fight.with_destiny(*other)


async def _harm_of(context: Context, past: Past, number: int) -> _Harm:
    """Find all that belongs with an action's harm, refusing a caller who could not undo every part of it."""
    action = await undo.recall(context, number)
    undo.require_own(context, action, action)
    if action.undone_by is not None:
        raise Refusal(f"#{number} is undone already.")
    if by := await reversed_by(context, number):
        raise Refusal(f"#{number} is reversed already. `/undo action:{by}` puts it back.")
    harm = _Harm()
    await _add_attacks(context, past, harm, action)
    await _add_fall(context, past, harm, action)
    if action.entry.command in _HARMING or any(isinstance(event, Fell) for event in events_in(action)):
        harm.victims[number] = _changed(action, "character")
    # A roll stands for the hit that came of it. Any other change to an attack before it landed does not.
    is_part = number in harm.victims or any(attack.action == number for attack in harm.attacks)
    if not (
        action.undoable and is_part and any(victims & context.characters.keys() for victims in harm.victims.values())
    ):
        raise Refusal(f"Only harm that has landed can be reversed, and #{number} did none to anyone who is still here.")
    for part in [await past.action(each) for each in harm.victims]:
        undo.require_own(context, part, part)
        for id_ in context.characters.keys() & set(part.entry.owned):
            require_control(context, context.characters[id_], "Ask a GM to reverse this.")
    return harm


async def _add_attacks(context: Context, past: Past, harm: _Harm, action: Action) -> None:
    """Add the landed attacks that an action changed, each from its landing on, and any that landed with them."""
    waiting, seen = _changed(action, "attack"), set()
    while waiting:
        seen.add(id_ := waiting.pop())
        row = await context.ledger.fetch(("attack", id_))
        attack = context.ledger.read(("attack", id_), context.game.attack_type)
        if attack is None or attack.state != "landed":
            continue
        harm.attacks.append(attack)
        while True:
            step = await past.action(row.stamp)
            row = row_before(step, ("attack", id_))
            victims = harm.victims.setdefault(step.number, set())
            if row.body is None or codec.decode(row.body, context.game.attack_type).state != "landed":
                victims |= _changed(step, "character")
                waiting |= _changed(step, "attack") - seen
                break
            victims |= {who for who in _changed(step, "character") if _is_victim(context, attack, who)}


def _is_victim(context: Context, attack: Attack, id_: int) -> bool:
    """Tell the victims of a later spend from the attacker's own side, who keep what it bought or cost them."""
    if id_ in (attack.target.id, *attack.spread_to) or attack.attacker is None:
        return True
    return id_ in context.characters and context.characters[id_].side != attack.attacker.side


async def _add_fall(context: Context, past: Past, harm: _Harm, action: Action) -> None:
    """Add a fall whose roll an action changed, with all that has been spent on that roll."""
    for id_ in _changed(action, "roll"):
        await context.fetch(("roll", id_))
        row, roll = context.ledger.row(("roll", id_)), context.fight.rolls.get(id_)
        steps = []
        while roll is not None and row.body is not None:
            steps.append(await past.action(row.stamp))
            row = row_before(steps[-1], ("roll", id_))
        if roll is not None and any(isinstance(event, Fell) for event in events_in(steps[-1])):
            harm.rolls.append(id_)
            harm.victims |= {step.number: _changed(step, "character") & {roll.character} for step in steps}


def _changed(action: Action, kind: str) -> set[int]:
    return {change.id for change in action.changes if change.kind == kind}
