"""What can happen in the Fantasy Flight game."""

from typing import Literal

from msgspec import Struct

from bot.rules.common.events import Event, Fact
from bot.rules.ffg.dice import Faces, Pool, Source, Symbols

Cause = Literal["rolled", "bought", "threshold", "bleeding", "hazard", "collision", "crippled"]
Track = Literal["wounds", "strain", "hull", "system strain"]
Modifiers = tuple[tuple[str, int], ...]


class PoolRolled(Fact, tag="ffg.pool-rolled"):
    """A pool was built and rolled."""

    skill: str
    sources: tuple[Source, ...]
    pool: Pool
    faces: Faces
    symbols: Symbols
    by_hand: bool = False


class PoolPreviewed(Event, Struct, frozen=True):
    """An attack's pool before it is rolled, and its chance in percent. It is only ever shown.

    `sources` and `choices` are what anyone may read. `working` names what comes from the attacker's sheet too.
    """

    skill: str
    pool: Pool
    chance: int
    sources: tuple[Source, ...]
    working: tuple[Source, ...]
    choices: tuple[str, ...] = ()  # Those that add no dice to name them, such as the stun setting.


class Struck(Fact, tag="ffg.struck"):
    """Damage met soak. `taken` got through, to each of `times` minions. In a fall, `successes` is negative.

    Scaled "up", from a craft's gun to a person, the blow counts ten times. Scaled "down", `soak` is ten times a craft's
    armor, and a tenth of what is left gets through.
    """

    cause: str
    damage: int
    successes: int
    soak: int
    taken: int
    track: Track = "wounds"
    pierced: int = 0
    parried: int = 0
    times: int = 1
    cortosis: bool = False
    scaled: Literal["", "up", "down"] = ""


class IonHarmless(Fact, tag="ffg.ion-harmless"):
    """An ion weapon hit something that is not a droid."""


class Harmed(Fact, tag="ffg.harmed"):
    """Wounds or strain were suffered. With no `cause`, the event before explains them."""

    track: Track
    amount: int
    cause: str = ""
    was_strain: bool = False


class MinionsFell(Fact, tag="ffg.minions-fell"):
    """A group lost members, and has `left` standing."""

    count: int
    left: int | None = None


class MinionCritical(Fact, tag="ffg.minion-critical"):
    """A critical on a group, which rolls nothing."""


class CriticalRolled(Fact, tag="ffg.critical-rolled"):
    """The table of Critical Injuries, or of a craft's Critical Hits, was consulted."""

    cause: Cause
    roll: int
    modifiers: Modifiers
    total: int
    name: str
    severity: int
    effect: str
    decide: str = ""
    by_hand: bool = False
    on_craft: bool = False


class CriticalReturned(Fact, tag="ffg.critical-returned"):
    """A critical was paid for, but no damage got past soak, or the hit left no minion for it to drop."""

    nobody_left: bool = False


class InjuryHealed(Fact, tag="ffg.injury-healed"):
    """A Critical Injury, or a craft's Critical Hit, no longer counts. A `permanent` effect stays."""

    name: str
    permanent: bool = False
    on_craft: bool = False


class CountedDown(Fact, tag="ffg.counted-down"):
    """A fatal injury came a round nearer to killing."""

    name: str
    rounds_left: int


class Convalesced(Fact, tag="ffg.convalesced"):
    """Resilience checks were made against Critical Injuries while days passed."""

    tries: int
    passes: int


class SymbolsSpent(Fact, tag="ffg.symbols-spent"):
    """Advantage, threat, a Triumph or a Despair was spent. `whom` is who it was for, if the name does not say."""

    name: str
    price: str
    whom: str = ""
    track: Track | Literal[""] = ""  # The roller's track that it moved.


class Maneuvered(Fact, tag="ffg.maneuvered"):
    """A maneuver was taken, or the action was given up for one."""

    name: str
    whom: str = ""


class WeaponChanged(Fact, tag="ffg.weapon-changed"):
    """A weapon was damaged, repaired or reloaded."""

    weapon: str
    now: str


class CountedTwice(Fact, tag="ffg.counted-twice"):
    """Triumphs or Despairs were typed, and read as the dice show them: each is a success, or a failure, as well."""

    triumph: int
    despair: int


class Rerolled(Fact, tag="ffg.rerolled"):
    """A roll was changed. `again` is "all", or names dice as in "y1 p2"."""

    again: str
    added: Pool
    removed: Pool
    was: Symbols
    talent: str = ""  # The one that allowed it.


class TalentActed(Fact, tag="ffg.talent-acted"):
    """A talent or an ability did something that no die shows."""

    name: str
    effect: str = ""


class DamageAdded(Fact, tag="ffg.damage-added"):
    """Talents or abilities add to an attack's first hit."""

    bonuses: Modifiers


class CriticalIgnored(Fact, tag="ffg.critical-ignored"):
    """A talent kept a Critical Injury from being suffered."""

    talent: str


class FearIgnored(Fact, tag="ffg.fear-ignored"):
    """A fear check was passed whatever its dice showed, `because` of a talent or an earlier Triumph."""

    because: str
