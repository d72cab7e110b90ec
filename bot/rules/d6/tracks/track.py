"""A body's track of harm: the only thing in which `d6` and `d6-wounds` differ."""

from abc import ABC, abstractmethod
from typing import ClassVar

from bot.rules.common.options import HealOptions
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import throw_plain
from bot.rules.d6.events import ActionsLost, DeathRolled, Modifier
from bot.rules.d6.force import upkeep
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.vitals import Vitals

MORTALLY_WOUNDED = "Mortally Wounded"
DEATH_ROLL = Code(2)


class Track(Rulings, ABC):
    """What damage, stun, time and healing do to a body.

    The other rules never look at Stamina Points or wound levels: they ask the table's track. A subclass keeps its
    state in its own field of `D6Character`, and lists in `settings_used` the settings that mean something under it.
    """

    settings_used: ClassVar[tuple[str, ...]]

    @abstractmethod
    def state(self, who: D6Character) -> str:
        """Give the word for someone who is out of the fight."""

    @abstractmethod
    def vitals(self, who: D6Character) -> Vitals:
        """Sum up the track."""

    @abstractmethod
    def stunned_as(self, who: D6Character) -> str:
        """Give the word for someone whom a stun keeps from acting."""

    def penalties(self, who: D6Character) -> list[Modifier]:
        """List what harm takes off checks."""
        return []

    def require_stun_setting(self, damage: Code) -> None:
        """Refuse a weapon that is too heavy to have a stun setting."""

    def armor_resists_stun(self) -> bool:
        """Tell whether armour counts against stun."""
        return True

    @abstractmethod
    def hurt(self, who: D6Character, margin: int, *, lightsaber: bool = False, grip: int | None = None) -> D6Outcome:
        """Suffer damage that beat resistance by `margin`, which may be nothing."""

    @abstractmethod
    def stun(self, who: D6Character, margin: int, *, has_acted: bool) -> D6Outcome:
        """Suffer stun damage that beat resistance by `margin`. Whoever `has_acted` has lost nothing of this round."""

    def severity(self, margin: int, *, stun: bool) -> int:
        """Grade a margin of damage, so that two which do the same harm have the same grade."""
        return max(margin, 0)

    @abstractmethod
    def wake(self, who: D6Character, rounds: int) -> D6Outcome:
        """Take rounds off a stun."""

    @abstractmethod
    def shake_off(self, who: D6Character, status: str) -> D6Outcome:
        """End one of the statuses that `vitals` lists."""

    @abstractmethod
    def end_round(self, who: D6Character) -> D6Outcome:
        """Count stuns down."""

    @abstractmethod
    def end_encounter(self, who: D6Character) -> D6Outcome:
        """End what lasts only rounds."""

    @abstractmethod
    def heal(self, who: D6Character, options: HealOptions) -> D6Outcome:
        """Take away harm by a stated amount, refusing a `/heal` that states nothing."""

    @abstractmethod
    def rounds_of_stun(self, who: D6Character) -> int:
        """Count the rounds until every stun has worn off."""

    @abstractmethod
    def survive(self, who: D6Character) -> D6Character:
        """Leave a living character Incapacitated."""

    @abstractmethod
    def only_wounded(self, who: D6Character) -> D6Outcome:
        """Leave a living character who is out of the fight only just back in it."""

    @abstractmethod
    def medpac_band(self, who: D6Character) -> str | None:
        """Give the difficulty of the day's first medpac, if there is anything for it to heal."""

    @abstractmethod
    def medpac(self, who: D6Character) -> D6Outcome:
        """Take a medpac that worked."""

    @abstractmethod
    def rest(self, who: D6Character, days: int) -> D6Outcome:
        """Rest for some days."""

    @abstractmethod
    def is_hurt(self, who: D6Character) -> bool:
        """Tell whether there is harm for rest to heal."""

    @abstractmethod
    def heal_naturally(self, who: D6Character, bonus: Code) -> D6Outcome:
        """Make one roll of natural healing at once, with a bonus to Strength."""

    @abstractmethod
    def bacta(self, who: D6Character, days: int | None) -> D6Outcome:
        """Stay in a tank for some days, or for as long as it takes."""

    @abstractmethod
    def two_levels_worse(self, who: D6Character) -> D6Outcome:
        """Suffer a bacta treatment that has gone wrong."""

    def out_of_action(self, who: D6Character) -> str:
        """Name the harm that keeps a character from acting, if any does. Control pain lets them act through it all."""
        harm = self.state(who) or self.stunned_as(who)
        return "" if harm and upkeep.acts_through_harm(who) else harm

    def is_dying(self, who: D6Character) -> bool:
        """Tell whether a character is Mortally Wounded and not stabilised. A droid only lies broken."""
        return self.state(who) == MORTALLY_WOUNDED and not who.stable and not who.is_droid

    def unsettled(self, who: D6Character) -> D6Character:
        """Ready a character for new damage, which undoes stabilising."""
        if self.state(who) == MORTALLY_WOUNDED:
            return replace(who, stable=False)
        return replace(who, stable=False, rounds_dying=0)

    def lose_actions(self, who: D6Character) -> D6Outcome:
        """Lose the rest of the round's actions, if there were any to lose."""
        if self.state(who):
            return Outcome(who)
        return Outcome(replace(who, round=replace(who.round, actions_lost=True)), (ActionsLost(),))

    def roll_for_death(self, who: D6Character) -> D6Outcome:
        """As a round ends, the dying roll 2D, and die if it is below the rounds that they have lain so."""
        if not self.is_dying(who):
            return Outcome(who)
        rounds = who.rounds_dying + 1
        if self.settings.death != "roll":
            return Outcome(replace(who, rounds_dying=rounds), (DeathRolled(None, rounds),))
        total = throw_plain(DEATH_ROLL, self.dice).total
        return Outcome(replace(who, rounds_dying=rounds, dead=total < rounds), (DeathRolled(total, rounds),))
