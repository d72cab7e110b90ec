"""What a fight asks of a game. A table's game is chosen once, as the table is loaded."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple

from bot.rules.common.accepting import Accepted, refuse_foreign
from bot.rules.common.dice import Dice
from bot.rules.common.events import Event, Side
from bot.rules.common.odds import AttackOdds, Odds
from bot.rules.common.options import Aid, AidOptions, AttackOptions, CheckOptions, HealOptions, HitOptions, JoinOptions
from bot.rules.common.settings import Settings
from bot.rules.fight.aftermath import Aftermath
from bot.rules.fight.attack import A, Attack
from bot.rules.fight.combatant import C, Combatant, Outcome
from bot.rules.fight.craft_rules import CraftRules
from bot.rules.fight.encounter import Entrant
from bot.rules.fight.exposure import Lasting
from bot.rules.fight.feature import Feature, Moment
from bot.rules.fight.fight_state import FightState, HarmRules
from bot.rules.fight.ground import Ground
from bot.rules.fight.hazards import HazardOptions
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Adjustment, Offer, RollOffer, TurnOffer
from bot.rules.fight.play import Play, R
from bot.rules.fight.session_rules import SessionRules
from bot.rules.fight.sheet_rules import SheetRules
from bot.rules.fight.volley import Question, Volley


class Declared(NamedTuple):
    """An attack that could be made."""

    weapon: str
    may_act: bool  # The attacker is in no state that forbids acting.


class Preview(NamedTuple):
    """An attack before its dice. The `events` give its pool and its chance, and are only ever shown."""

    weapon: str
    range: str
    events: tuple[Event, ...]
    breaks: str = ""  # The rule that it would break, which only a typed command may.
    close_in: TurnOffer | None = None  # If that is only that the target is out of reach, the moves that would mend it.
    draw: str = ""  # The price of drawing its weapons, if that is paid with the roll.


class Means(NamedTuple):
    """What a character has to spend, as their orders see it."""

    spare: int  # What a reserve is kept of: the strain that they can still take, or their Character Points.
    unit: str  # What one of those is called.
    stimpacks: int | None  # If they are counted.
    precious: int  # What orders never lower: Force Points or, since dark pips bring it, Conflict taken from 0.


class Game(HarmRules[C], Generic[C, A, R]):
    """One game under one table's settings, with that table's dice.

    A game has its own kind of character, `C`, of attack, `A`, and of rulings, `R`. It holds no state of its own, and
    never decides who may do something, whose turn it is, or which state an attack is in: the fight's steps and the
    engine do that alike for both games. A method that takes a `Play` records there what it does to anyone.

    A subclass sets the attributes below, and begins each method that takes options with `accepted.require`. A command
    that only one game has, such as `/crit`, is in `bot/games` and calls that game's modules directly.
    """

    name: ClassVar[str]
    initiative_skills: ClassVar[tuple[str, ...]] = ()  # Those that a character can choose between.
    slots_are_open: ClassVar[bool]  # Whether anyone on a side may take its slot.
    always_asks: ClassVar[bool]  # Whether a typed attack stops for a reaction, whatever the table's `reactions`.
    resists_hazards: ClassVar[bool]  # If not, a hazard's amount adds up to the harm that it does.
    aids: ClassVar[tuple[Aid, ...]]
    usual_rounds: ClassVar[Mapping[str, int]] = {}  # How long a condition lasts when nobody says.
    character_type: type[C]
    attack_type: type[A]
    roll_type: ClassVar[type[KeptRoll]] = KeptRoll
    rest_takes_a_healer: ClassVar[bool] = False  # As a stay in bacta always does.
    sessions: SessionRules[C, R] = SessionRules()
    features: Sequence[Feature[C, A, R]]
    rulings: R
    accepted: Accepted
    sheets: SheetRules[C]
    ground: Ground[C, R]
    vehicles: CraftRules[C, R]

    def __init__(self, settings: Settings, dice: Dice) -> None:
        self.settings = settings
        self.dice = dice

    def house_rules(self) -> dict[str, str | int | bool]:
        """List the settings that mean something here, with their values."""
        return {name: getattr(self.settings, name) for name in ("npc_numbers", "apply", "pings", "remind")}

    def character(self, who: Combatant) -> C:
        """Return a combatant as this game's own kind of character, for a command that only this game has."""
        assert isinstance(who, self.character_type), "a table's characters are all of its game"
        return who

    def play(self, fight: FightState[Any]) -> Play[C, R]:
        """Begin to work out a step."""
        return Play(fight, self.rulings)

    def befalls_crew(self, member: C, craft: C, crew: Sequence[C], events: Sequence[Event]) -> Outcome[C]:
        return self.vehicles.befalls_crew(member, craft, crew, events)

    # What its features offer and do

    def start_offers(self, play: Play[C, R]) -> list[TurnOffer]:
        """List what a GM can settle before the first round, such as an ambush."""
        return [offer for each in self.features if each.on_start for offer in each.on_start(play)]

    def adjustments(self, play: Play[C, R], options: AttackOptions, who: C, target: C) -> list[Adjustment]:
        """List the ways to change an attack that is lined up, besides its range and its weapon."""
        hooks = [each.adjustments for each in self.features if each.adjustments]
        return [offer for hook in hooks for offer in hook(play, options, who, target)]

    def turn_offers(self, play: Play[C, R], who: C) -> list[TurnOffer]:
        """List what a character can do on their turn besides attacking, such as maneuvers."""
        return [offer for each in self.features if each.on_turn for offer in each.on_turn(play, who)]

    def roll_offers(self, play: Play[C, R], who: C, roll: KeptRoll) -> list[RollOffer]:
        """List what can still be done with a character's roll."""
        return [offer for each in self.features if each.on_roll for offer in each.on_roll(play, who, roll)]

    def attack_offers(self, play: Play[C, R], attack: A) -> list[Offer[A]]:
        """List what either side of an attack can still choose. What would harm someone waits until it has landed."""
        return [offer for each in self.features if each.on_attack for offer in each.on_attack(play, attack)]

    def replies(self, play: Play[C, R], attack: A) -> list[TurnOffer]:
        """List what an attack's target can do about it that has a card of its own."""
        return [offer for each in self.features if each.replies for offer in each.replies(play, attack)]

    def questions(self, play: Play[C, R], volley: Volley) -> list[Question]:
        """List whom a volley that has just been declared might stop for."""
        return [asked for each in self.features if each.questions for asked in each.questions(play, volley)]

    def answers(self, play: Play[C, R], volley: Volley, question: Question) -> list[TurnOffer]:
        """List the reactions that a question's target can make now, each with what it does to the odds."""
        return [offer for each in self.features if each.answers for offer in each.answers(play, volley, question)]

    def at(self, who: C, moment: Moment) -> Outcome[C]:
        """Apply whatever happens to a character at this moment: what ticks, and what ends."""
        events: tuple[Event, ...] = ()
        for rule in self._rules_at(moment):
            outcome = rule(who, self.rulings)
            who, events = outcome.who, events + outcome.events
        return Outcome(who, events)

    @classmethod
    @cache  # By class, since a game is pickled for the worker and its rules cannot be.
    def _rules_at(cls, moment: Moment) -> list[Callable[[C, R], Outcome[C]]]:
        return [each.at[moment] for each in cls.features if moment in each.at]

    # Rolls and attacks

    @abstractmethod
    def check(self, play: Play[C, R], who: C, options: CheckOptions, opponent: C | None = None) -> KeptRoll:
        """Roll a skill, or bare dice, with injuries and conditions applied. The roller's outcome is recorded first.

        In an opposed check, `options.against` is only the `opponent`'s skill, or empty for the usual one.
        """

    @abstractmethod
    def declare_check(self, play: Play[C, R], who: C, options: CheckOptions) -> str:
        """Refuse whatever `check` would, rolling nothing. Return the skill's name as the sheet has it."""

    @abstractmethod
    def spelled_out(self, options: CheckOptions) -> CheckOptions:
        """Give options that are only for reading: `rpp` is "1 red, 2 purple", and `mod` is "moderate"."""

    @abstractmethod
    def hit(self, play: Play[C, R], options: HitOptions, target: C, attacker: C | None) -> A:
        """Make the record of a hit that is known to have landed. Nobody is harmed until `land`."""

    @abstractmethod
    def declare(self, play: Play[C, R], options: AttackOptions, attacker: C, target: C) -> Declared:
        """Refuse whatever `attack` would, rolling nothing."""

    @abstractmethod
    def preview(self, play: Play[C, R], options: AttackOptions, attacker: C, target: C) -> Preview:
        """Do the same, and work out its chance. That takes a few milliseconds at most, whatever the dice."""

    @abstractmethod
    def attack(self, play: Play[C, R], options: AttackOptions, attacker: C, target: C) -> A:
        """Roll an attack. Nobody is harmed until `land`."""

    def combine(
        self, play: Play[C, R], options: AttackOptions, attackers: Sequence[C], target: C, leader: C | None
    ) -> tuple[int, list[int]]:
        """Declare one shot for many attackers. Return its volley's id, and everyone who takes part."""
        refuse_foreign(self.settings.rules, "`combine`", "A group of minions attacks as one already.")

    def can_attack(self, play: Play[C, R], who: C, target: C) -> bool:
        """Rule out a target for a turn's card, as when someone aboard a craft has no gun to fire."""
        return True

    def could_react(self, target: C) -> bool:
        """Rule out quickly a target who has no reaction, which spares declaring the attack."""
        return True

    def hold_defense(self, play: Play[C, R], defender: int) -> None:
        """Hold a character's defence, which has just changed, against the hits that wait for them."""

    @abstractmethod
    def retarget(self, play: Play[C, R], attack: A) -> A:
        """Forget what belonged to an attack's former target."""

    @abstractmethod
    def land(self, play: Play[C, R], attack: A) -> A:
        """Apply an attack, and the spends chosen so far, to the characters as they are now."""

    def land_the_rest(self, play: Play[C, R], attack: A) -> A:
        """Apply the further hits of a landed attack, without waiting any longer for those whom it is `awaiting`."""
        return attack

    # Odds

    @abstractmethod
    def roll_odds(self, play: Play[C, R], who: C, options: AttackOptions) -> Odds:
        """Work out bare dice with injuries and conditions applied, rolling nothing."""

    @abstractmethod
    def attack_odds(
        self, play: Play[C, R], options: AttackOptions, attacker: C, target: C, *, hidden: bool
    ) -> AttackOdds:
        """Work out an attack, rolling nothing. If `hidden`, no figure depends on the target's numbers."""

    # Harm and healing

    @abstractmethod
    def wound(self, who: C, amount: int) -> Outcome[C]:
        """Deal harm that nothing soaks or resists."""

    @abstractmethod
    def fall(self, play: Play[C, R], who: C, options: HazardOptions) -> KeptRoll | None:
        """Drop a character. Return their check, if it leaves anything to spend."""

    @abstractmethod
    def expose(self, who: C, kind: Lasting, options: HazardOptions) -> Outcome[C]:
        """Begin a hazard that lasts."""

    @abstractmethod
    def hazard_amounts(self, kind: Lasting | None) -> list[str]:
        """List what `amount` could be for a hazard that lasts or, with no `kind`, for a fall."""

    @abstractmethod
    def heal(self, who: C, options: HealOptions) -> Outcome[C]:
        """Take away harm by a stated amount."""

    @abstractmethod
    def without_hit(self, since: Aftermath[C]) -> C:
        """Work out how someone would stand had an old hit never landed, or refuse if there is no telling."""

    def without_spends(self, refunded: C, since: Aftermath[C]) -> C:
        """Correct someone whose spends have been taken back, if what befell them since makes that more than a sum."""
        return refunded

    @abstractmethod
    def survive(self, who: C) -> Outcome[C]:
        """Live by the GM's word, Incapacitated and stable."""

    @abstractmethod
    def aid(self, play: Play[C, R], options: AidOptions, patient: C, healer: C | None) -> KeptRoll | None:
        """Give one of the game's `aids`, by the rules. Return its roll, if anything can still be done with that."""

    def can_catch_breath(self, who: C) -> bool:
        """Tell whether a character has strain that the roll after an encounter could still recover."""
        return False

    @abstractmethod
    def rest(self, who: C, days: int | None, *, bacta: bool, carer: C | None = None) -> Outcome[C]:
        """Pass days at rest or in a tank."""

    @abstractmethod
    def end_effect(self, who: C, name: str) -> Outcome[C]:
        """End something named in the "effect" vocabulary."""

    @abstractmethod
    def means(self, who: C) -> Means:
        """Count what a character has to spend."""

    @abstractmethod
    def hurts(self, who: C) -> tuple[int, ...]:
        """Measure each kind of harm that a character bears, so that they can be seen to have been hurt since."""

    # Turns

    @abstractmethod
    def enter(self, who: C, options: JoinOptions) -> tuple[Outcome[C], Entrant]:
        """Find a character's place in the order."""

    def begin_round(self, play: Play[C, R]) -> None:
        """Roll whatever is rolled as each round begins, such as a chase."""

    def leading_side(self, play: Play[C, R]) -> Side | None:
        """Decide which side leads the round that begins. None leaves the order as it was rolled."""
        return None

    def cannot_act(self, play: Play[C, R], who: C) -> str:
        """Say why someone who is up can do nothing with a turn, in words that anyone may read, if that is so."""
        return ""

    def unspent(self, play: Play[C, R], who: C) -> tuple[Event, ...]:
        """Say what someone loses by ending their turn now, if they might not expect to."""
        return ()

    def has_action_left(self, who: C) -> bool:
        """Tell whether someone has a declared action still to take, and so a turn in the next pass."""
        return False

    def give_up_action(self, who: C) -> Outcome[C]:
        """End a turn in which someone has not acted."""
        return Outcome(who)

    def left_besides_action(self, play: Play[C, R], who: C) -> str:
        """Say in a few words what else is left of someone's turn, such as "1 maneuver"."""
        return ""

    @abstractmethod
    def reminders(self, who: C) -> tuple[Event, ...]:
        """Say what a character must honour on their turn."""


AnyGame = Game[Combatant, Attack, object]
"""Either game, as a fight sees it: with only what all combatants and all attacks have."""
