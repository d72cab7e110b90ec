"""A D6 attack as it is kept."""

from typing import Literal, Self

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.events import Event
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.combat.cover import Cover
from bot.rules.d6.dice import Throw
from bot.rules.d6.events import FireCombined
from bot.rules.d6.sheet import FailedGrip
from bot.rules.d6.vehicles.sheet import Arc
from bot.rules.d6.weapons import Weapon
from bot.rules.fight.attack import Attack


class Caught(Struct, frozen=True):
    """Someone else within one of a grenade's bands."""

    character: int
    band: int
    done: bool = False
    dodge: int = 0  # What they had against the blast as they were caught.


class Burst(Struct, frozen=True):
    """Whom a grenade catches in an encounter: at its target's spot, or where it lands if it misses."""

    deviation: int  # In metres: long, or below 0 short.
    on_the_spot: tuple[Caught, ...]  # Besides its target.
    astray: tuple[Caught, ...]


class D6Attack(Attack, frozen=True, kw_only=True):
    """Every roll of an attack: `total` against `difficulty` to hit, then `damage` against `resistance`.

    They are all made at once, even on a miss, so that undo and Character Points never roll them again. Only a grip
    roll and the rolls for a blast's other victims wait until it lands.
    """

    weapon: Weapon
    damage: Throw
    resistance: Throw
    resisted_with: Code | None  # The sheet's code behind `resistance`, unless that was typed or added to.
    stun: bool = False
    grip: int | None = None
    by_hand: bool = False  # Real dice made its `total`, so nobody reacts to it unasked.
    total: int = 0
    difficulty: int = 0
    attack_points_left: int = 0
    damage_points_left: int = 0
    resistance_points_left: int = 0
    caught: tuple[Caught, ...] = ()  # Read it as `in_the_blast`.
    burst: Burst | None = None
    fumble: FailedGrip | None = None
    lower_grip: FailedGrip | None = None  # What the grip roll becomes if the GM takes the lower total.
    # So that a later dodge or parry can be held against it: the difficulty's base before and after the last one.
    undefended: int | None = None
    base: int | None = None
    can_lose: int = 0  # What Take lower would take off `total`.
    defense_can_lose: int = 0  # The same for the reaction that it was rolled against.
    cover: Cover | None = None
    disarms: bool = False
    absorption: Literal["untried", "failed", "stopped"] = "untried"
    led: FireCombined | None = None  # The command roll behind a combined shot,
    command_raised: int = 0  # what Character Points have added to it,
    command_points: int = 0  # and how many they were.
    redirected: bool = False  # Its bolt was parried, and has been sent on as another attack.
    arc: Arc = "front"  # Of a target that is a craft.
    scale_gap: int = 0  # The dice by which the weapon's scale is above its target's, or below 0 under it.
    for_a_dodge: int = 0  # What that gap adds to a dodge that is made after the attack's roll.
    blast_dodge: int = 0  # What its target has against a grenade, whose difficulty no dodge changes.
    backfires_below: int = 0  # A lightsaber that misses with less cuts its wielder.

    @property
    def dodged(self) -> bool:
        """Whether its target escapes the blast, wherever that is."""
        return self.blast_dodge > self.total

    @property
    def backfires(self) -> bool:
        """Whether it missed so badly that it harms the attacker."""
        return self.total < self.backfires_below and not self.hit

    @property
    def hit(self) -> bool:
        """Whether the attack roll reached its difficulty."""
        return self.total >= self.difficulty and not (self.cover and self.cover.full)

    @property
    def hits_cover(self) -> bool:
        """Whether it would have hit but for the cover."""
        return self.cover is not None and not self.hit and self.total >= self.difficulty - self.cover.added

    @property
    def strays(self) -> bool:
        """Whether it is a grenade that lands off its target's spot."""
        return self.burst is not None and not self.hit and not self.hits_cover

    @property
    def in_the_blast(self) -> tuple[Caught, ...]:
        """Those whom its blast catches. Until it lands, that follows the roll to hit."""
        if self.caught or self.burst is None:
            return self.caught
        return self.burst.astray if self.strays else self.burst.on_the_spot

    @property
    def blow(self) -> Throw | None:
        """The damage that reaches the target, if any does: the weapon's, or what is left of it beyond the cover."""
        if self.absorption == "stopped" or self.dodged:
            return None
        if self.hit:
            return self.damage
        if self.cover and self.hits_cover and not self.disarms:
            return self.cover.through
        return None

    @property
    def connects(self) -> bool:
        """Whether it reached its target, its blast caught someone, or it cuts its wielder."""
        return self.blow is not None or bool(self.in_the_blast) or self.backfires

    def after(self, preamble: tuple[Event, ...]) -> Self:
        """Keep the leader's roll, which a Character Point can still raise."""
        return replace(self, led=next((each for each in preamble if isinstance(each, FireCombined)), None))

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        self.weapon.validate()
        totals = [self.damage.total, self.resistance.total, self.total, self.difficulty, self.grip or 0]
        for grip in filter(None, [self.fumble, self.lower_grip]):
            totals += [grip.total, grip.difficulty]
        totals += [self.undefended or 0, self.base or 0, self.can_lose, self.defense_can_lose, self.command_raised]
        totals += [self.scale_gap, self.for_a_dodge, self.blast_dodge, self.backfires_below]
        everyone = (*self.caught, *self.burst.on_the_spot, *self.burst.astray) if self.burst else self.caught
        totals += [caught.dodge for caught in everyone]
        if self.cover:
            totals += [self.cover.added, *(throw.total for throw in (self.cover.body, self.cover.through) if throw)]
        for total in totals:
            limits.bounded(total, "A total in an attack", -limits.NUMBER, 5 * limits.NUMBER)
        for caught in everyone:
            limits.bounded(caught.band, "A blast band", high=len(self.weapon.blast) - 1)
