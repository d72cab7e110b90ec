"""What a table asks of a game outside the fight: making sheets, and changing them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, Literal

from bot.rules.common.catalogue import Catalogue
from bot.rules.common.options import AdvanceOptions, AwardOptions, Kind, NewCharacter, WeaponOptions
from bot.rules.common.typed import lookup
from bot.rules.fight import conditions
from bot.rules.fight.combatant import C, Condition, Outcome, with_kind
from bot.rules.fight.forms import FormRules

Topic = Literal["weapon", "skill", "species", "condition", "effect", "injury", "range", "difficulty", "power"]


class SheetRules(ABC, Generic[C]):
    """One game's sheets. Each method returns a new character, which its caller validates before keeping."""

    new_command: ClassVar[str]
    new_options: ClassVar[type[NewCharacter]]  # That command's.
    kinds: ClassVar[tuple[Kind, ...]]  # The first is "pc".
    templates: Catalogue[C]  # The stock NPCs.
    form: FormRules[C]
    condition_spellings: Mapping[str, str] = conditions.SPELLINGS  # Each way to type a condition that acts.

    def condition_named(self, typed: str) -> str | None:
        """Spell a condition as cards do, if it is one that this game knows."""
        return lookup(typed, self.condition_spellings)

    def impose(self, who: C, condition: Condition) -> Outcome[C]:
        """Put a typed condition on a character."""
        return conditions.impose(who, condition)

    @abstractmethod
    def vocabulary(self, topic: Topic, who: C | None) -> Iterable[str]:
        """List the names that an option takes, a character's own first."""

    @abstractmethod
    def draft(self, options: NewCharacter, template: C | None) -> C:
        """Build a sheet from the options of a `new` command."""

    @abstractmethod
    def implied_kind(self, options: NewCharacter, draft: C) -> Kind | None:
        """Return the kind of NPC that a draft must be although no kind was given, if anything shows that."""

    def change_kind(self, who: C, kind: Kind) -> C:
        """Make a character another of the game's `kinds`."""
        return with_kind(who, kind)

    @abstractmethod
    def enlist(self, draft: C, options: NewCharacter | None = None) -> Outcome[C]:
        """Roll whatever a drafted or imported character needs before they can play."""

    @abstractmethod
    def refit(self, who: C, draft: C, silent_on: Collection[str] = ()) -> C:
        """Give a character a newly imported sheet. Keep their harm, and whatever the file is silent on."""

    @abstractmethod
    def keep_gains(self, who: C, refitted: C) -> tuple[C, list[str]]:
        """Give a refitted PC back what they had gained at the table and their file lacks. Also name it all."""

    @abstractmethod
    def set_stats(self, who: C, line: str) -> C:
        """Apply a line of stats."""

    @abstractmethod
    def arm(self, who: C, options: WeaponOptions) -> C:
        """Put a weapon on the sheet and in hand."""

    @abstractmethod
    def disarm(self, who: C, weapon: str) -> Outcome[C]:
        """Take a weapon off the sheet."""

    @abstractmethod
    def award(self, who: C, options: AwardOptions) -> Outcome[C]:
        """Give a character experience, credits or the like."""

    @abstractmethod
    def advance(self, who: C, options: AdvanceOptions, party: Sequence[C]) -> Outcome[C]:
        """Spend a character's experience, at the rules' price."""

    @abstractmethod
    def prices(self, who: C) -> dict[str, str]:
        """List the skills that a character could raise, each with its next step and the price, in words."""
