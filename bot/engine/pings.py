"""Whom to notify at a table that has `pings` on: those for whom an action has left it waiting."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from bot.engine.reports import AttackPanel, CallPanel, Order, Panel, Ping, Report, TurnPanel, VolleyPanel
from bot.rules.common.events import Attacked, SlotOpened, TurnBegan
from bot.rules.fight.attack import Attack
from bot.rules.fight.calling import Called
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.crews import at_the_controls
from bot.rules.fight.volley import AttacksDeclared


class People(Struct, frozen=True):
    """Who plays whom at a table. Its first GM stands for them all."""

    characters: Mapping[int, Combatant]
    gms: tuple[int, ...]
    caller: int

    def gm(self) -> int | None:
        """Return the GM to wait for, who is the caller if they are one."""
        if self.caller in self.gms:
            return self.caller
        return next(iter(self.gms), None)

    def player_of(self, character: int) -> int | None:
        """Return who decides for a character. For a craft, that is whoever decides for its pilot."""
        who = self.characters.get(character)
        if who is not None:
            who = at_the_controls(who, self.characters) or who
        if who is None or who.owner is None:
            return self.gm()
        return who.owner


def ping_for(report: Report, people: People, attack_before: Attack | None) -> Ping | None:
    """Say whom an action has newly left the table waiting for. That is never whoever took it.

    A new kind of waiting is one more case here, and one more `Ping.reason` with its words in `bot/cards/pings.py`.
    """
    ping = _awaited(report, report.panel, people, attack_before)
    if ping is None or ping.user == people.caller or report.show != "everyone":
        return None
    return ping


def _awaited(report: Report, panel: Panel | None, people: People, attack_before: Attack | None) -> Ping | None:
    match panel:
        case TurnPanel(order=order, is_held=False) if order and _tells_of(report, TurnBegan, SlotOpened):
            return _whose_turn(order, people)
        case TurnPanel(focus=focus):
            return _awaited(report, focus, people, attack_before)
        case CallPanel(awaited=awaited) if _tells_of(report, Called):
            return _everyone_who_plays(awaited, "roll", people)
        case VolleyPanel(questions=questions) if questions and _tells_of(report, AttacksDeclared):
            return _everyone_who_plays([question.target.id for question in questions], "react", people)
        case VolleyPanel(attacks=attacks) if _tells_of(report, Attacked):
            return next(filter(None, (_whose_apply(attack, people) for attack in attacks)), None)
        case AttackPanel(attack=attack) if _whose_apply(attack, people) != _whose_apply(attack_before, people):
            return _whose_apply(attack, people)
    return None


def _tells_of(report: Report, *kinds: type) -> bool:
    return any(isinstance(event, kinds) for beat in report.beats for event in beat.events)


def _everyone_who_plays(
    characters: Iterable[int], reason: Literal["roll", "react", "turn"], people: People
) -> Ping | None:
    players = dict.fromkeys(map(people.player_of, characters))
    users = [user for user in players if user is not None and user != people.caller]
    if not users:
        return None
    return Ping(users[0], reason, tuple(users[1:]))


def _whose_turn(turn: Order, people: People) -> Ping | None:
    """Find who acts next, or everyone who can take the open slot."""
    able = [*turn.candidates] if turn.current_id is None else [turn.current_id]
    return _everyone_who_plays(able, "turn", people)


def _whose_apply(attack: Attack | None, people: People) -> Ping | None:
    """Find who applies an attack: its target's player, or a GM once it has been spread to others' characters."""
    if attack is None or attack.state != "pending":
        return None
    user = people.player_of(attack.target.id)
    if any(people.player_of(victim) != user for victim in attack.spread_to):
        user = people.gm()
    if user is None:
        return None
    return Ping(user, "apply")
