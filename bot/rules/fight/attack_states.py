"""An attack's life: its states, the moves between them, and who may make each. Nothing else sets a state."""

from typing import Literal, NamedTuple

from bot.rules.common.values import replace
from bot.rules.fight.attack import A, Attack, State

Move = Literal[
    "miss", "connect", "spend", "spread", "react", "counter", "rule", "retarget", "discard", "apply", "reverse"
]

Role = Literal["attacker", "target", "victims", "opponent", "gm"]
"""Whose say a move needs. The victims are those besides the target whom the attack has been spread to."""


class Step(NamedTuple):
    """What a move leads to, and everyone whose say it needs. A move that needs nobody's follows from the dice."""

    to: State
    by: tuple[Role, ...] = ()


# An attack begins as pending. A move that is not listed for a state cannot be made from it.
LIFE: dict[State, dict[Move, Step]] = {
    "pending": {
        "miss": Step("missed"),
        "spend": Step("pending", ("attacker",)),
        "spread": Step("pending", ("attacker",)),  # Nobody is harmed yet, so its victims have their say on Apply.
        "react": Step("pending", ("target",)),
        "counter": Step("pending", ("opponent",)),  # The other side spends the roll's threat.
        "rule": Step("pending", ("gm",)),  # The GM decides what a Wild Die of 1 does.
        "retarget": Step("pending", ("attacker",)),
        "discard": Step("discarded", ("attacker",)),
        "apply": Step("landed", ("target", "victims")),
    },
    "missed": {
        "spend": Step("missed", ("attacker",)),
        "spread": Step("missed", ("attacker",)),
        "counter": Step("missed", ("opponent",)),
        "rule": Step("missed", ("gm",)),
        "connect": Step("pending"),  # A Character Point made it a hit, or its blast caught someone.
    },
    "landed": {
        "spend": Step("landed", ("attacker",)),
        "spread": Step("landed", ("attacker", "victims")),
        "react": Step("landed", ("target",)),
        "counter": Step("landed", ("opponent",)),
        "rule": Step("landed", ("gm",)),
        "reverse": Step("discarded"),  # It is for whoever may undo the actions that landed it.
    },
    "discarded": {},
}


def can(attack: Attack, move: Move) -> bool:
    """Tell whether a move can be made from an attack's present state."""
    return move in LIFE[attack.state]


def roles_for(attack: Attack, move: Move) -> tuple[Role, ...]:
    """List whose say a move needs."""
    return LIFE[attack.state][move].by


def moved(attack: A, move: Move) -> A:
    """Return the attack in the state that a move leads to."""
    state = LIFE[attack.state][move].to
    return attack if state == attack.state else replace(attack, state=state)
