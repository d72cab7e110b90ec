"""What can happen in the D6 game."""

from typing import Literal

from msgspec import Struct

from bot.rules.common.events import Event, Fact, Side
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import Throw

Purpose = Literal["roll", "attack", "damage", "resistance", "grip", "defence", "command"]


class Modifier(Struct, frozen=True):
    """One reason that a code is as it is."""

    label: str
    code: Code


class CodeRolled(Fact, tag="d6.code-rolled"):
    """A check was rolled, against a difficulty that is the sum of `against` if it had one."""

    skill: str
    modifiers: tuple[Modifier, ...]
    throw: Throw
    against: tuple[tuple[str, int], ...] = ()
    opposed: bool = False


class AttackPreviewed(Event, Struct, frozen=True):
    """An attack would roll `code`, as one of so many `actions`, against the sum of `against` and of some `dice`."""

    code: Code
    modifiers: tuple[Modifier, ...]
    against: tuple[tuple[str, int], ...]
    dice: tuple[tuple[str, int], ...]
    actions: int
    chance: str  # As in "74%".
    catches: tuple[str, ...] = ()  # Who else stands in a grenade's zones.


class PointSpent(Fact, tag="d6.point-spent"):
    """A Character Point added a die to a roll."""

    purpose: Purpose
    faces: tuple[int, ...]
    total: int
    difficulty: int | None
    left: int


class ForcePointSpent(Fact, tag="d6.force-point-spent"):
    """A character's own codes are doubled for the round."""

    left: int


class Defended(Fact, tag="d6.defended"):
    """A dodge or parry now sets, or if `full` adds to, the difficulty of attacks."""

    close: bool
    total: int
    full: bool
    stops_bolts: bool = False


class DamageRolled(Fact, tag="d6.damage-rolled"):
    """A weapon's damage was rolled."""

    throw: Throw
    stun: bool = False


class ResistanceRolled(Fact, tag="d6.resistance-rolled"):
    """Strength and armour were rolled."""

    throw: Throw


class Resisted(Fact, tag="d6.resisted"):
    """Damage met resistance."""

    damage: int
    resistance: int


class NoDamage(Fact, tag="d6.no-damage"):
    """Nothing got through."""


class Unaffected(Fact, tag="d6.unaffected"):
    """A hit was of a kind that cannot harm its target: ion on flesh, or stun on a droid."""

    by: Literal["ion", "stun"]


class BlastDodged(Fact, tag="d6.blast-dodged"):
    """A dodge was held against a grenade's throw. It escapes the blast if it is the higher."""

    dodge: int
    throw: int


class TankRun(Fact, tag="d6.tank-run"):
    """Someone rolled to treat a character in a bacta tank."""

    healer: str
    skill: str
    total: int
    difficulty: int


class StaminaLost(Fact, tag="d6.stamina-lost"):
    """Damage Points came off Stamina Points. `minimum` is a lightsaber's."""

    points: int
    minimum: bool = False


class StaminaRolled(Fact, tag="d6.stamina-rolled"):
    """Stamina Points were rolled, and raised to the code's pips if they fell short."""

    throw: Throw
    points: int


class ActionsLost(Fact, tag="d6.actions-lost"):
    """The rest of this round's actions are gone."""


class GripRolled(Fact, tag="d6.grip-rolled"):
    """Dexterity was rolled to keep hold of an item. With no throw, the sheet has no Dexterity to roll."""

    throw: Throw | None
    difficulty: int


class Stunned(Fact, tag="d6.stunned"):
    """A stun weapon put a character out for some rounds."""

    rounds: int


class LevelSuffered(Fact, tag="d6.level-suffered"):
    """The wound chart gave `result`, leaving the character at `level`."""

    result: str
    level: str


class KnockedOut(Fact, tag="d6.knocked-out"):
    """A character is unconscious for some minutes."""

    minutes: int


class DeathRolled(Fact, tag="d6.death-rolled"):
    """A Mortally Wounded character rolled 2D against their rounds. With no total, the table leaves it to the GM."""

    total: int | None
    rounds: int


class FallBroken(Fact, tag="d6.fall-broken"):
    """Acrobatics took this much off a fall's damage."""

    damage: int


class SuffocationRolled(Fact, tag="d6.suffocation-rolled"):
    """2D was rolled against the rounds without air. With no total, the table leaves death to the GM."""

    total: int | None
    rounds: int


class Mended(Fact, tag="d6.mended"):
    """Strength was rolled after a spell of rest, leaving the character at `level`."""

    total: int
    level: str


class Immersed(Fact, tag="d6.immersed"):
    """A bacta tank needed this many hours, and had them if `healed`."""

    hours: int
    healed: bool


class ActionsDeclared(Fact, tag="d6.actions-declared"):
    """A character said how many actions they take this round, besides those that go on keeping powers up."""

    actions: int
    kept_up: int = 0


PlainAction = Literal["aim", "cover", "stand", "draw", "stun", "kill", "other", "pick up"]


class ActionTaken(Fact, tag="d6.action-taken"):
    """A character did something that needs no roll. Their next roll will be one of so many `actions`."""

    what: PlainAction
    actions: int = 1
    weapon: str = ""


class OwnRoundEnded(Fact, tag="d6.own-round-ended"):
    """Outside an encounter, one character's round is over."""


class DefendedAgain(Fact, tag="d6.defended-again"):
    """A dodge or parry is made in place of one that stood at `replaced`, as a further action."""

    replaced: int


class SquadDefended(Fact, tag="d6.squad-defended"):
    """The rest of a character's squad dodged or parried too, and rolled these `totals`."""

    totals: tuple[int, ...]


class AmbushLaid(Fact, tag="d6.ambush-laid"):
    """The GM said which side lies in wait, if either does."""

    side: Side | None
    is_certain: bool = False


class AmbushTried(Fact, tag="d6.ambush-tried"):
    """A side's ambush was sprung or spotted. If it was `rolled`, that was their worst sneak and the best search."""

    side: Side
    works: bool
    rolled: tuple[int, int] | None = None


class Rejudged(Fact, tag="d6.rejudged"):
    """A waiting attack on a character was judged again, after a late defence or a lower total."""

    attacker: str
    total: int
    difficulty: int
    hit: bool


class TookLower(Fact, tag="d6.took-lower"):
    """The GM took a Wild Die of 1, and the highest other die, off a roll."""

    purpose: Purpose
    total: int
    difficulty: int | None = None


class CoverHit(Fact, tag="d6.cover-hit"):
    """A shot hit a character's cover, which resisted with its `body` if that is known."""

    damage: int
    body: Throw | None
    pierced: bool


class GripCanBeSaved(Fact, tag="d6.grip-can-be-saved"):
    """A character who has just lost hold of something has a Character Point to spend on it."""


class OpponentRolled(Fact, tag="d6.opponent-rolled"):
    """A character rolled against someone's check."""

    skill: str
    modifiers: tuple[Modifier, ...]
    throw: Throw


class ContestDecided(Fact, tag="d6.contest-decided"):
    """An opposed check was won or lost."""

    opponent: str
    won: bool


class FireCombined(Fact, tag="d6.fire-combined"):
    """Several characters fire as one. With a `leader`, the bonus is what is left after their command roll."""

    helpers: int
    bonus: Code
    leader: str = ""
    command: int = 0
    difficulty: int = 0
    leader_id: int = 0


class BonusRaised(Fact, tag="d6.bonus-raised"):
    """A better command roll gave a combined shot more of its bonus, which was rolled and brought it to `total`."""

    added: Code
    total: int
    difficulty: int


class ForceRolled(Fact, tag="d6.force-rolled"):
    """One of a power's skills was rolled, `alone` or with others in the same round."""

    skill: str
    modifiers: tuple[Modifier, ...]
    throw: Throw
    difficulty: int | None
    alone: bool = True


class PowerUsed(Fact, tag="d6.power-used"):
    """What came of a power. One that was only "rolled" had no difficulty, so the GM judges it."""

    power: str
    result: Literal["up", "worked", "failed", "barred", "begun", "rolled"]
    target: str = ""


class PowerActed(Fact, tag="d6.power-acted"):
    """Something of the Force had a part in what follows, which no roll's modifiers show."""

    name: str


class Absorbed(Fact, tag="d6.absorbed"):
    """Control was rolled to absorb a hit, and stopped it if it reached the difficulty."""

    modifiers: tuple[Modifier, ...]
    throw: Throw
    difficulty: int


class DarkSideGained(Fact, tag="d6.dark-side-gained"):
    """A character now has so many Dark Side Points, and rolled a `die` against them if they could turn."""

    points: int
    die: int | None = None
    turned: bool = False


class DarkSideDemanded(Fact, tag="d6.dark-side-demanded"):
    """A failed call cost so many Character `points` or, in their place, a die of the attribute or skill `code`."""

    points: int
    code: str = ""
