"""One maneuver, action or repair by someone aboard a craft, while it is being carried out."""

from collections.abc import Callable, Collection, Sequence
from typing import Concatenate, Generic

from bot.rules.common.events import Event
from bot.rules.common.options import ActOptions, CheckOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import possessive
from bot.rules.fight import crews, rolling
from bot.rules.fight.combatant import C, Outcome, P
from bot.rules.fight.craft_rules import CraftActed
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.play import Play, R

MOST_SUGGESTED = 5


class CrewAction(Generic[C, R]):
    """Keeps track of whoever acts, their craft and any other craft, each of whom a step may change.

    Whoever acts may be the craft itself, for its stock crew. So read them from here after every step.
    """

    def __init__(
        self,
        name: str,
        play: Play[C, R],
        who: C,
        craft: C,
        options: CheckOptions,
        target: C | None = None,
        arc: str | None = None,
    ) -> None:
        self.name, self.play, self.options, self.arc = name, play, options, arc
        self.kept: KeptRoll | None = None  # Its roll, once it has made one.
        self._who, self._craft = who.id, craft.id
        self._target = None if target is None else target.id

    @property
    def who(self) -> C:
        """Whoever acts."""
        return self.play[self._who]

    @property
    def craft(self) -> C:
        """Their craft."""
        return self.play[self._craft]

    @property
    def has_target(self) -> bool:
        """Whether another craft was named."""
        return self._target is not None

    @property
    def target(self) -> C:
        """The other craft: the one that was named, or else the only foe."""
        if self._target is None:
            self._target = only_foe(self.name, foes_of(self.play, self.craft)).id
        return self.play[self._target]

    @property
    def in_encounter(self) -> bool:
        """Whether turns are being counted."""
        return bool(self.play.encounter.id)

    def record(self, *outcomes: Outcome[C]) -> None:
        """Take in what it has done. After its first outcome, its card says how each one who is touched stands."""
        for outcome in outcomes:
            self.play.record(outcome)
            self.play.shows_vitals = True

    def change(self, rule: Callable[Concatenate[C, P], Outcome[C]], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply a rule to the craft, unless it has been destroyed."""
        if not self.craft.dead:
            self.record(rule(self.craft, *args, **kwargs))

    def note(self, *events: Event) -> None:
        """Say something of the craft."""
        self.record(Outcome(self.craft, events))

    def tell(self, result: str = "") -> None:
        """Say what came of it."""
        self.note(CraftActed(self.name, result))

    def finish(self) -> None:
        """Keep its roll, if it made one."""
        if self.kept is not None:
            rolling.keep(self.play, self.kept)


def foes_of(play: Play[C, R], craft: C) -> list[C]:
    """List the other side's craft."""
    return [other for other in play.craft if other.side != craft.side]


def only_foe(action: str, foes: Sequence[C]) -> C:
    """Return the one foe that an action could mean, refusing if there are more or none."""
    if len(foes) != 1:
        suggestions = [Suggestion("target", foe.name) for foe in foes[:MOST_SUGGESTED]]
        raise Refusal(f"{action} is aimed at another craft. Name it as `target`.", suggestions)
    return foes[0]


def to_pick_from(foes: Sequence[C]) -> tuple[int, ...]:
    """List the foes that a turn's offer asks about. With only one, there is nothing to ask."""
    return tuple(foe.id for foe in foes) if len(foes) > 1 else ()


def require_pilot(play: Play[C, R], action: str, who: C, craft: C) -> None:
    """Refuse anyone but a craft's pilot."""
    if not crews.flies(who, craft, play.combatants):
        raise Refusal(f"{action} is for {possessive(craft.name)} pilot, and {who.name} is not. See `/vehicle crew`.")


def require_use_for(action: str, uses: Collection[str], options: ActOptions, target: C | None) -> None:
    """Refuse an option that an action would ignore."""
    given = {"dice": options.dice, "rolled": options.rolled, "difficulty": options.difficulty, "arc": options.arc}
    for option, value in {**given, "target": target}.items():
        if value is not None and option not in uses:
            raise Refusal(f"{action} has no use for `{option}`. Leave it out.")
