"""One simulated fight, from initiative until nobody is left dying."""

from collections.abc import Container
from typing import Literal, cast

from msgspec import Struct

from bot.rules.common.dice import Dice
from bot.rules.common.options import JoinOptions
from bot.rules.common.values import replace
from bot.rules.d6.game import D6
from bot.rules.ffg.game import Ffg
from bot.rules.fight import acting, crews, turn_order
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.game import AnyGame
from bot.rules.simulation.d6.tactics import D6Tactics
from bot.rules.simulation.ffg.tactics import FfgTactics
from bot.rules.simulation.hands import SIMULATED, Hands
from bot.rules.simulation.tactics import AnyTactics

MOST_ROUNDS = 30  # After these a fight is called a stalemate.
ROUNDS_AFTERWARDS = 13  # In D6, the dying cannot last longer.

Verdict = Literal["won", "lost", "stalemate"]

_USUAL_ROLL = JoinOptions()


class Result(Struct, frozen=True):
    """How one fight went for the party. The sets hold ids."""

    verdict: Verdict
    rounds: int
    down: frozenset[int]  # At any time.
    gravely_hurt: frozenset[int]
    dead: frozenset[int]


def tactics_for(game: AnyGame, hands: Hands = SIMULATED) -> AnyTactics:
    """Choose the tactics of a table's game."""
    if isinstance(game, Ffg):
        return cast(AnyTactics, FfgTactics(game, hands))
    assert isinstance(game, D6)
    return cast(AnyTactics, D6Tactics(game, hands))


def fighters(start: Fight, out: Container[int]) -> list[Combatant]:
    """List the characters and stock crews who can fight on. A craft that is `out` takes all aboard out with it."""
    rides = _rides(start)
    able = [who for who in start.living if who.rolls_dice]
    return [who for who in able if who.id not in out and rides.get(who.id, who.id) not in out]


class Trial:
    """Plays everyone in a fight. Call `play_turn` until there is a `verdict`, and then `finish`.

    It goes a turn at a time so that its caller, who has a clock, can give up part way. Targets are picked with dice of
    their own, `pick`, so that the fight's dice are thrown just as real commands would throw them.
    """

    def __init__(self, start: Fight, pick: Dice, tactics: AnyTactics | None = None) -> None:
        self._start, self._pick = start, pick
        self._tactics = tactics or tactics_for(start.game)
        self._rides = _rides(start)
        self._down: set[int] = set()  # At any time so far.
        self._out: set[int] = set()  # Now.
        self._seen: dict[int, Combatant] = {}  # Everyone, as they were when last looked at.
        self.fight = _with_everyone_in(start)
        self._look_around()
        self._count_fighters()

    def _look_around(self) -> None:
        """Note who has gone out of the fight, or come back into it."""
        for who in self.fight.combatants.values():
            if who is not self._seen.get(who.id):
                self._seen[who.id] = who
                if self._tactics.is_out(who) != (who.id in self._out):
                    self._out ^= {who.id}
                    self._down.add(who.id)
                    self._count_fighters()

    def _count_fighters(self) -> None:
        """Work out who is still fighting, and in which craft."""
        fighting = fighters(self._start, self._out)
        manned = {self._rides[who.id] for who in fighting if who.id in self._rides}
        self._fighting = {who.id for who in fighting} | manned
        self._sides_left = {who.side for who in fighting}

    @property
    def verdict(self) -> Verdict | None:
        """How the fight has ended, once it has. If the last on both sides fall together, nobody has won."""
        if "pc" not in self._sides_left:
            return "lost"
        if "npc" not in self._sides_left:
            return "won"
        if self.fight.encounter.round > MOST_ROUNDS:
            return "stalemate"
        return None

    def play_turn(self) -> None:
        """Play the turn that has come, and unless that ends the fight, begin the next."""
        who = turn_order.current(self.fight)
        if who is not None and who.id in self._fighting and (target := self._target_for(who)):
            # Nothing more is spent on the turn's attacks and rolls.
            played = self._tactics.play(self.fight, who, target)
            self.fight = replace(played, attacks=self._start.attacks, rolls=self._start.rolls)
            self._look_around()
        if self.verdict is None:
            self.fight = _next_turn(self.fight)
            self._look_around()

    def _target_for(self, who: Combatant) -> Combatant | None:
        everyone = [self.fight.combatants[id_] for id_ in sorted(self._fighting)]
        if self._rides:
            everyone = [foe for foe in acting.foes(self.fight, who) if foe.id in self._fighting]
        foes = [foe for foe in everyone if foe.side != who.side]
        return self._tactics.choose_target(self.fight, who, foes, self._pick) if foes else None

    def finish(self) -> Result:
        """See what becomes of the dying, and sum the fight up."""
        verdict = self.verdict
        assert verdict is not None, "the fight is over"
        rounds = self.fight.encounter.round - max(self._start.encounter.round - 1, 0)
        if self._dying():
            self._tend_the_dying(helped=verdict != "lost")
        harms, before = self._tactics.grave_harms, self._start.combatants
        party = [who for who in self.fight.combatants.values() if not who.is_npc]
        return Result(
            verdict,
            rounds,
            down=frozenset(who.id for who in party if who.id in self._down or self._tactics.is_out(who)),
            gravely_hurt=frozenset(who.id for who in party if harms(who) > harms(before[who.id])),
            dead=frozenset(who.id for who in party if who.dead),
        )

    def _dying(self) -> list[Combatant]:
        return [who for who in self.fight.party if self._tactics.is_dying(who)]

    def _tend_the_dying(self, *, helped: bool) -> None:
        """Count rounds after the fight. In each, the best healer who is up tries to save one of the dying."""
        self.fight = turn_order.end(self.fight)
        for _ in range(ROUNDS_AFTERWARDS):
            dying = self._dying()
            if not dying:
                return
            healers = [who for who in self.fight.party if not self._tactics.is_out(who)]
            if helped and healers:
                self._tend_one(dying, healers)
            self.fight = turn_order.end_round(self.fight)

    def _tend_one(self, dying: list[Combatant], healers: list[Combatant]) -> None:
        for patient in dying:
            tended = self._tactics.tend(self.fight, patient, healers)
            if tended is not self.fight:
                self.fight = tended
                return


def _rides(fight: Fight) -> dict[int, int]:
    """Give the id of the craft that each character aboard one is in."""
    return {who.id: craft.id for who in fight.living if (craft := crews.ridden_by(who, fight.combatants))}


def _with_everyone_in(fight: Fight) -> Fight:
    """Start an encounter unless one is running, and roll initiative for all who are up and have no place in it."""
    if not fight.encounter.id:
        fight = turn_order.start(fight)
    for who in fight.living:
        if fight.is_up(who) and crews.takes_turns(who, fight.combatants) and not fight.encounter.includes(who.id):
            fight = turn_order.join(fight, who, _USUAL_ROLL)
    return fight


def _next_turn(fight: Fight) -> Fight:
    """Begin the next turn. A slot that is open goes to whoever of its side rolled the best initiative."""
    if fight.encounter.open_slot is None:
        fight = turn_order.next_turn(fight)
    return fight if fight.encounter.open_slot is None else turn_order.give_slot_to_first(fight)
