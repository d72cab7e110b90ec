"""What a turn's card says: while the turn is under way, once it has passed, and in full for Details."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from bot.cards import vitals
from bot.cards.audience import Audience
from bot.cards.card import Colour
from bot.cards.squads import listed
from bot.cards.story import brief, working
from bot.cards.story.made import as_quotes, said_with, tell_made
from bot.cards.story.narration import Narration, tell, tell_attack, who_attacks_whom
from bot.cards.story.passages import word_beats
from bot.cards.story.titles import Title
from bot.cards.text import PHONE_COLUMNS, bold, clip, columns, dotted, escape, prose, small
from bot.cards.turn import order as the_order
from bot.cards.turn.line import strip
from bot.engine.reports import Acting, AttackPanel, LinedUp, Order, TurnPanel
from bot.rules.common.events import RoundEnded, SlotOpened, TurnBegan
from bot.rules.common.values import replace
from bot.rules.fight.beats import Beat
from bot.rules.fight.turn import Step, Turn

DONE = "▸ "
PASSED_LINES = 8  # On a phone, with the title and the footer.


def name_of(turn: Turn) -> str:
    """Name a turn, as in "Round 2: Dax"."""
    return the_order.turn_title(turn.round, turn.pass_number, escape(turn.who.name) if turn.who else "")


def under_way(panel: TurnPanel, order: Order, audience: Audience, undo: Sequence[Beat]) -> Narration:
    """Tell the turn so far. Once something is rolled, that has the title."""
    title = the_order.title(order)
    told = tell_made(panel.focus, audience, undo) if panel.focus else _plain(title)
    lines = [*own_words(panel), _by_orders(panel.turn, audience)]
    lines += [small(f"Applied: {tell_attack(hit, audience).title}") for hit in panel.view.landed]
    if undo and panel.focus is None:
        lines.append(small(tell(undo, audience).title))
    if panel.focus is not None:
        lines += opening(panel.turn, audience, title)
    elif panel.acting is not None:
        lines += _briefly(_less_their_state(_opening(panel.turn), panel.acting), title, audience)
        lines += _how_they_stand(panel.acting, title, audience)
    else:
        lines += _briefly(_opening(panel.turn), title, audience)
    lines += _steps(panel, title, audience)
    lines += [line for block in told.blocks for line in block]
    if panel.focus and panel.turn.steps and panel.turn.steps[-1].made is None:  # A maneuver after the roll.
        lines += _what_it_did(panel.turn.steps[-1].story, title, audience)
    lines += _what_is_next(panel, order, audience)
    hides = told.hides_numbers or any(not audience.sees(beat.subject) for beat in _beats_of(panel.turn))
    return replace(told, blocks=[list(filter(None, lines))], hides_numbers=hides)


def own_words(panel: TurnPanel) -> list[str]:
    """Quote what the turn's player has said: with Describe, and with their latest roll that had words."""
    with_rolls = [words for each in panel.made.values() if (words := said_with(each))]
    return as_quotes(panel.turn.said, *with_rolls[-1:])


def spent(turn: Turn, audience: Audience) -> str:
    """Name what orders have spent, unless that is a hidden NPC's number."""
    return f"spent {escape(', '.join(turn.spent))}" if turn.spent and audience.sees(turn.who) else ""


def _by_orders(turn: Turn, audience: Audience) -> str:
    return dotted(["By orders", spent(turn, audience)]) if turn.by_orders else ""


def opening(turn: Turn, audience: Audience, title: str = "") -> list[str]:
    """Tell what happened as a turn came up, for a card that has moved on. That a round ended is no longer news."""
    return _briefly(_without_the_rounds_end(_opening(turn)), title or name_of(turn), audience)


def _without_the_rounds_end(beats: Sequence[Beat]) -> list[Beat]:
    return [
        replace(beat, events=tuple(each for each in beat.events if not isinstance(each, RoundEnded))) for beat in beats
    ]


def _less_their_state(beats: Sequence[Beat], acting: Acting) -> list[Beat]:
    """Leave out how whoever acts and their craft stand, which the card says further down."""
    theirs = {each.subject for each in (acting.state, acting.craft) if each}
    return [replace(beat, vitals=None) if beat.subject in theirs else beat for beat in beats]


def _plain(title: str, colour: Colour = Colour.PLAIN) -> Narration:
    return Narration(title, [], colour, hides_numbers=False, has_working=False)


def _beats_of(turn: Turn) -> list[Beat]:
    return [*_opening(turn), *(beat for step in turn.steps for beat in step.story)]


def _opening(turn: Turn) -> list[Beat]:
    """List what happened as the turn came up, less its own beginning, which the title tells."""
    return [beat for beat in turn.story if not any(isinstance(each, TurnBegan | SlotOpened) for each in beat.events)]


def _briefly(beats: Sequence[Beat], title: str, audience: Audience) -> list[str]:
    return [line for block in brief.blocks(word_beats(beats, audience), Title(title, Colour.PLAIN)) for line in block]


def _how_they_stand(acting: Acting, title: str, audience: Audience) -> list[str]:
    """Give the state of whoever acts and of their craft, and what they must honour."""
    state, craft, lines = acting.state, acting.craft, []
    if state.subject and state.vitals:
        is_hidden = not audience.sees(state.subject)
        lines += vitals.glance(state.vitals, hidden=is_hidden)
        if is_hidden:  # With no tracks, a word such as "unhurt" would stand alone.
            lines[0] = dotted([vitals.marked(state.subject.name, state.vitals), lines[0]])
    if craft and craft.subject and craft.vitals:
        states = vitals.states(craft.vitals, hidden=not audience.sees(craft.subject))
        lines.append(dotted([f"Aboard {bold(craft.subject.name)}", *states]))
    return [*lines, *_briefly([Beat(state.subject, state.events)], title, audience)]


def _steps(panel: TurnPanel, title: str, audience: Audience) -> list[str]:
    """Name all that has been done but the roll in focus. The latest step also says what it did."""
    steps = panel.turn.steps
    lines = [small(tell_made(each, audience).title) for each in panel.made.values() if each is not panel.focus]
    did = []
    if steps and panel.focus is None:
        who = panel.turn.who  # How they stand is on the card already.
        story = [replace(beat, vitals=None) if beat.subject == who else beat for beat in steps[-1].story]
        did = _what_it_did(story, title, audience)
    return [*lines, _names_of(steps), *did]


def _what_it_did(story: Sequence[Beat], title: str, audience: Audience) -> list[str]:
    """Tell a step without its name, which is among those of all the steps."""
    return [line for line in _briefly(story, title, audience) if not line.startswith(DONE)]


def _names_of(steps: Sequence[Step]) -> str:
    return _counted([step.name for step in steps if step.made is None], DONE)


def _counted(names: Sequence[str], mark: str = "") -> str:
    each = [escape(name) + f" ×{times}" * (times > 1) for name, times in Counter(names).items()]
    return mark + dotted(each) if each else ""


def _what_is_next(panel: TurnPanel, order: Order, audience: Audience) -> list[str]:
    acting, lines = panel.acting, []
    if acting is not None and acting.lined_up is not None:
        lines += _lined_up(panel.turn, acting, acting.lined_up, audience)
    elif acting is not None and acting.has_action:
        lines.append(_with_no_target(acting, side_is_down=panel.side_is_down))
    if order.candidates:
        lines.append(the_order.who_may_take_it(order))
    elif order.current is None:
        lines.append("Nobody can act. The GM moves on with **End turn**.")
    if panel.turn.is_ending and panel.is_held and panel.turn.by_orders:  # It may be the target whom it waits for.
        lines.append("⏳ The turn ends once this is settled.")
    elif panel.turn.is_ending and panel.is_held:
        lines.append(
            "⏳ The turn ends once the GM has applied this." if panel.hits_wait else "⏳ The turn ends after this."
        )
    if panel.focus is None or panel.view.with_order or panel.turn.steps[-1].made is None:
        lines.append(strip(order.line, order.current_id, order.scene))
    if panel.view.with_order:
        lines += the_order.first_slots(order)
    elif panel.focus is None and (acting is None or acting.lined_up is None):
        lines.append(the_order.what_follows(order))
    return lines


def _with_no_target(acting: Acting, *, side_is_down: bool) -> str:
    if acting.craft and not (acting.foes or side_is_down):
        return "No gun to fire from this station."
    nobody = "no foe is up" if side_is_down else "nothing to attack"
    return dotted([escape(acting.weapon), "pick a target" if acting.foes else nobody])


def _lined_up(turn: Turn, acting: Acting, lined_up: LinedUp, audience: Audience) -> list[str]:
    """Say what Roll would do: with what, at whom and from how far, the pool and its chance, and what has changed it."""
    preview, at = lined_up.preview, escape(listed(lined_up.targets))
    lines = [f"Volley by {escape(listed(acting.squad))}"] if turn.plan.is_volley and acting.squad else []
    if preview is None:
        return [*lines, f"At {at}", f"⚠️ {prose(lined_up.trouble)}"]
    lines.append(", ".join(filter(None, [f"{escape(preview.weapon)} at **{at}**", escape(preview.range)])))
    if preview.draw:
        lines.append(dotted(["Draw", escape(preview.draw)]))
    if lined_up.trouble:
        return [*lines, f"⚠️ No roll: {escape(lined_up.trouble)}."]
    (passage,) = word_beats([Beat(acting.state.subject, preview.events)], audience)
    block = brief.block_of(passage, Title("", Colour.PLAIN))
    return [*lines, *block.lines(), small(_counted(turn.plan.adjusted))]


def passed(panel: TurnPanel, audience: Audience) -> Narration:
    """Tell what happened in a turn that is over, in a few lines. Details has the rest."""
    turn = panel.turn
    if not turn.round:
        return _plain("Encounter started" if turn.story else "Undone", Colour.FINAL)
    if isinstance(panel.focus, AttackPanel) and panel.focus.attack.state == "pending":  # Only an undo leaves it so.
        return _plain(f"Undone: {who_attacks_whom(panel.focus.attack)}", Colour.FINAL)
    told = tell_made(panel.focus, audience) if panel.focus else _plain(name_of(turn), Colour.FINAL)
    earlier = [tell_made(each, audience).title for each in panel.made.values() if each is not panel.focus]
    by_orders = _by_orders(turn, audience)
    room = PASSED_LINES - _height(told.title) - _height(by_orders) - 1
    lines = [*earlier, _names_of(turn.steps), *_folded(told.blocks, room)]
    if turn.steps and panel.focus is None:
        lines += _what_it_did(turn.steps[-1].story, told.title, audience)
    if not turn.steps:
        lines.append("Nothing done." if turn.who else "Nobody took this slot.")
    # Where all of the opening is too much, what concerns the whole table may still fit, such as how a chase stands.
    of_the_table = [beat for beat in _without_the_rounds_end(_opening(turn)) if beat.subject is None]
    for before in (opening(turn, audience), _briefly(of_the_table, told.title, audience)):
        if sum(map(_height, [*before, *lines])) <= room:
            lines = [*before, *lines]
            break
    lines = _within(list(filter(None, lines)), room)
    return replace(told, blocks=[list(filter(None, [*own_words(panel), by_orders, *lines]))])


def _folded(blocks: list[list[str]], room: int) -> list[str]:
    """Give a roll's lines. If several were hurt and that is too much, each has one: their name, and the upshot.

    So no cut can part a result from the name above it.
    """
    in_full = [line for block in blocks for line in block]
    blocks = [[line for line in block if not line.startswith("-# ")] for block in blocks]
    if len(blocks) <= 2 or sum(_height(line) for block in blocks for line in block) <= room:
        return in_full
    roll, *hurt = blocks
    upshots = [_upshot(*block) for block in hurt if block]
    while len(roll) > 1 and sum(map(_height, [*roll, *upshots])) > room:
        roll.pop()  # Its first line says who attacked, and with what.
    return [*roll, *upshots]


def _upshot(heading: str, *lines: str) -> str:
    """Put the last that is said of someone beside their name, or else the start of it."""
    last = lines[-1].partition("\n")[0] if lines else ""
    whole = dotted([heading, last])
    return whole if _height(whole) == 1 else dotted([heading, last.partition(" · ")[0]])


def _height(line: str) -> int:
    """Count the lines that a phone wraps one into."""
    words = " ".join("x" * columns(word) for word in line.removeprefix("-# ").split())
    return len(textwrap.wrap(words, PHONE_COLUMNS))


def _within(lines: list[str], room: int) -> list[str]:
    """Cut lines down to a height. The small ones go first, and then the earliest, since the result comes last."""
    if sum(map(_height, lines)) > room:
        lines = [line for line in lines if not line.startswith("-# ")]
    while len(lines) > 1 and sum(map(_height, lines)) > room:
        lines = lines[1:]
    return [line if _height(line) <= room else clip(line, PHONE_COLUMNS) for line in lines]


def in_full(panel: TurnPanel, audience: Audience) -> Narration:
    """Write out all that the turn has held, and the whole order while it is under way."""
    turn = panel.turn
    title = the_order.title(panel.order) if panel.order else name_of(turn)
    blocks = working.blocks(word_beats(_opening(turn), audience), title)
    hides = any(not audience.sees(beat.subject) for beat in _beats_of(turn))
    for step in turn.steps:
        if step.made is None:
            blocks += [[f"__{escape(step.name)}__"], *working.blocks(word_beats(step.story, audience), title)]
    for each in panel.made.values():
        told = tell_made(each, audience)
        blocks += [[f"__{told.title}__"], *told.blocks]
        hides |= told.hides_numbers
    if (acting := panel.acting) and acting.lined_up and acting.lined_up.preview:
        blocks += working.blocks(
            word_beats([Beat(acting.state.subject, acting.lined_up.preview.events)], audience), title
        )
    if panel.order is not None and (panel.focus is None or len(panel.order.slots) > the_order.MOST_SLOTS):
        blocks += the_order.whole(panel.order)
    return Narration(title, blocks, Colour.PLAIN, hides, has_working=False)
