"""Sending a report: its card, the copy for players who are elsewhere, and the other cards that it has outdated."""

from collections.abc import Mapping, Sequence

from bot.cards.actions import action_card
from bot.cards.retries import USED_ANYWAY
from bot.client.alarm import Alarm
from bot.client.answers import SAVED, answer, answer_apart, channel_of, is_on_private_card, post_unasked, tell_players
from bot.client.boards import Boards
from bot.client.clicks import click_of, message_at
from bot.client.connection import Connection, Interaction
from bot.client.posted import PostedCards
from bot.engine.reports import MadePanel, Panel, PlayedPanel, Report, TurnPanel
from bot.engine.timeouts import Fired
from bot.rules.common.events import TableChanged
from bot.rules.common.values import replace
from bot.store.cards import Message
from bot.store.timers import Timer


class Reporter:
    """Puts reports where the table will see them."""

    def __init__(self, bot: Connection, cards: PostedCards, boards: Boards, icons: Mapping[str, str]) -> None:
        self._bot, self._cards, self._boards, self._icons = bot, cards, boards, icons
        self.alarm = Alarm(bot, self._tell_of_timer)

    async def send(self, interaction: Interaction, report: Report, *, in_place: bool = False) -> None:
        """Answer with a report's card. If the command has passed the turn, the next turn's card follows it."""
        if report.number is not None:
            interaction.extras[SAVED] = report.number
        table, drawn = report.viewer.table, []
        try:
            if report.before is not None:
                first = _ahead_of(report, report.before)
                drawn += await self._draw(interaction, first, in_place=in_place or isinstance(first.panel, TurnPanel))
            for played in report.played:
                drawn += await self._draw(interaction, _ahead_of(report, played), in_place=False)
            is_first = report.before is None and not report.played
            in_place = is_first and _redraws(interaction, report, in_place=in_place)
            drawn += await self._draw(interaction, report, in_place=in_place)
            if report.lapsed is not None:
                here = channel_of(interaction)
                await post_unasked(
                    self._bot, self._bot.engine.rooms.players_elsewhere(here) or here, None, report.lapsed
                )
        finally:
            self._follow_up(report, drawn)
        if report.viewer.is_gm and (warning := self._boards.take_warning(table)):
            await answer(interaction, warning)

    async def _tell_of_timer(self, timer: Timer, fired: Fired) -> None:
        """Post a reminder, or the cards of what was played when the time ran out."""
        report, drawn = fired.report, []
        if report is not None:
            for each in [*(_ahead_of(report, played) for played in report.played), report]:
                if sent := await post_unasked(self._bot, timer.channel, action_card(each, self._icons), each.ping):
                    self._cards.note(Message(timer.table, timer.channel, timer.parent, sent), each)
                    drawn.append(sent)
            self._follow_up(report, drawn)
        if ping := report.lapsed if report else fired.reminder:
            await post_unasked(self._bot, timer.channel, None, ping)

    def _follow_up(self, report: Report, drawn: Sequence[int]) -> None:
        """See to the cards, the board and the timer that a report has outdated."""
        table = report.viewer.table
        if report.revised:
            self._cards.revise(table, report.revised, but_for=drawn[0] if drawn else None)
        if report.stale_turn or isinstance(report.panel, TurnPanel):
            self._cards.refresh_turn(table, report.actions, but_for=drawn)
        if report.stale_board is not None:
            self._boards.refresh(report.stale_board)
        if report.timer_due is not None:
            self.alarm.ring_by(report.timer_due)

    async def _draw(self, interaction: Interaction, report: Report, *, in_place: bool) -> list[int]:
        """Send one card, and give the ids of the public messages that show it."""
        rooms, table = interaction.client.engine.rooms, report.viewer.table
        players = rooms.players_elsewhere(channel_of(interaction)) if _is_play(report) else None
        card, ping = action_card(report, self._icons), report.ping if players is None else None
        if in_place and isinstance(report.panel, TurnPanel) and _answers_a_question(interaction):
            card = USED_ANYWAY  # The turn's own card is redrawn with the others that are out of date.
        if (report.apart or report.show == "gm") and not in_place and not card.private:
            sent = await answer_apart(interaction, card, ping)
        else:
            sent = await answer(interaction, card, in_place=in_place, ping=ping)
        is_private = card.private or (in_place and is_on_private_card(interaction))
        messages = [] if sent is None or is_private else [message_at(interaction, table, sent)]
        if players is not None:
            has_a_copy = is_private or (in_place and isinstance(report.panel, TurnPanel))  # Or needs none.
            copy = await tell_players(interaction, players, None if has_a_copy else card, report.ping)
            messages += [] if copy is None or has_a_copy else [Message(table, players, None, copy)]
        for message in messages:
            self._cards.note(message, report, in_place=in_place)
        return [message.id for message in messages]


def _ahead_of(report: Report, panel: Panel) -> Report:
    """Make the report for a card that goes before a command's last. One of played turns shows its own action alone."""
    ahead = replace(report, panel=panel, ping=None, portrait="")
    if isinstance(panel, PlayedPanel):
        return replace(ahead, number=panel.number, undo=panel.number, actions=(panel.number,))
    return ahead


def _redraws(interaction: Interaction, report: Report, *, in_place: bool) -> bool:
    """Tell whether an answer takes the place of the clicked card. A turn's card only ever shows its turn."""
    click, panel = click_of(interaction), report.panel
    if click is not None and click.turn:
        return isinstance(panel, TurnPanel) and panel.turn.id == click.turn
    if is_on_private_card(interaction) and report.number and isinstance(panel, MadePanel | TurnPanel):
        return in_place and report.show != "everyone"  # What is spent from Details is told to the table.
    return in_place


def _answers_a_question(interaction: Interaction) -> bool:
    """Tell whether a click is on the private card that asked about a tap, and not on the card that was tapped."""
    click = click_of(interaction)
    return click is not None and click.anyway is not None


def _is_play(report: Report) -> bool:
    """Tell whether a report is of an action in the game, and not of a look at it or a change to the table's setup."""
    events = (event for beat in report.beats for event in beat.events)
    return report.number is not None and not any(isinstance(event, TableChanged) for event in events)
