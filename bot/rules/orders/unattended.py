"""How far orders have played since a person last acted."""

from msgspec import Struct, field

from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight

MOST_TURNS = 25  # In one command, so that no other table waits for long. A menu can list that many.


class Unattended(Struct):
    """The turns that nobody has tapped through."""

    rounds: dict[int, int] = field(default_factory=dict)  # The round in which each character was played.
    turns: dict[int, int] = field(default_factory=dict)  # The ids of this command's, each with its action's number.
    lapsed: list[int] = field(default_factory=list)  # The users whose order to go has lapsed in it.

    def may_play(self, fight: Fight, who: Combatant) -> bool:
        """Tell whether another turn keeps within one round: nobody is played in a second, and no third begins."""
        now = fight.encounter.round
        is_within = self.rounds.get(who.id, now) == now and now - min(self.rounds.values(), default=now) <= 1
        return is_within and len(self.turns) < MOST_TURNS

    def note(self, fight: Fight, who: Combatant, action: int) -> None:
        """Count the present turn."""
        self.rounds[who.id] = fight.encounter.round
        self.turns[fight.turn.id] = action
