"""What a craft has that a character does not: on its sheet a `Frame`, and in play a `CraftState`.

The rest is a character's: wounds are hull trauma, strain is system strain, soak is armor, the weapons are its guns,
and the skills and talents are those of its stock crew.
"""

from typing import Annotated

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted, require_clean
from bot.rules.ffg.elements import Disables, E, Forbidden, Forbids, HalvesThresholds
from bot.rules.ffg.vehicles.rows import COMPONENTS, GUN, ROWS, CraftRow
from bot.rules.ffg.vehicles.zones import MOST_DEFENSE, NO_SHIELDS, ZONES, Shields, Zone

LARGEST_SMALL_CRAFT = 4  # A silhouette. Anything larger has four zones, and none of a fighter's maneuvers.
MOST_SPEED = 20
MOST_HANDLING = 10
MOST_SILHOUETTE = 30
MOST_MASSIVE = 10
MOST_PASSING = 40


class Frame(Bounded, frozen=True, kw_only=True):
    """A craft as it was built."""

    top_speed: Annotated[int, Between("Speed", high=MOST_SPEED)] = 0
    handling: Annotated[int, Between("Handling", -MOST_HANDLING, MOST_HANDLING)] = 0
    defense: Shields = NO_SHIELDS
    massive: Annotated[int, Between("Massive", high=MOST_MASSIVE)] = 0
    starship: bool = True  # Or else a ground vehicle, which airspeeders and walkers are too.

    @property
    def piloting(self) -> str:
        """The skill that flies or drives it."""
        return "Piloting (Space)" if self.starship else "Piloting (Planetary)"

    def require_fit_for(self, silhouette: int) -> None:
        """Refuse a silhouette that no craft has, or defense that one of its size cannot have."""
        limits.bounded(silhouette, "A craft's silhouette", high=MOST_SILHOUETTE)
        for zone in ZONES:
            limits.bounded(self.defense[zone], f"{zone.capitalize()} defense", high=MOST_DEFENSE)
        if silhouette <= LARGEST_SMALL_CRAFT and (self.defense.port or self.defense.starboard):
            raise Refusal("Only a craft of silhouette 5 or more has port and starboard defense. Try `defense 1/1`.")


class CraftEffect(Bounded, frozen=True):
    """One row as it holds of a craft. A Critical Hit stays, and counts, after its effect has ended."""

    key: str
    active: bool = True
    counting: bool = False  # The pilot's turn has begun since.
    rounds: Annotated[int, Between("A number in a craft's effect")] = 0  # Those that are left.
    amount: Annotated[int, Between("A number in a craft's effect")] = 0
    by: int = 0  # Whose turns count it down.
    foe: int = 0
    zone: Zone = "fore"
    drained: Shields = NO_SHIELDS  # The defense that it took, which a repair gives back.
    armor_lost: Annotated[int, Between("A number in a craft's effect")] = 0
    component: str = ""  # A row's key, once it has been picked.
    gun: str = ""  # Which, if the component is one.

    @property
    def row(self) -> CraftRow:
        """What it does."""
        return ROWS[self.key]

    @property
    def name(self) -> str:
        """Its name, with the component that it struck."""
        if self.component:
            return f"{self.row.name} ({self.gun or COMPONENTS[self.component].name})"
        return self.row.name

    @property
    def awaits_a_pick(self) -> bool:
        """Whether the attacker has yet to say which component fails."""
        return self.active and bool(self.row.elements(Disables)) and not self.component

    def _validate_the_rest(self) -> None:
        if self.key not in ROWS or self.key in COMPONENTS or self.component not in ("", *COMPONENTS):
            raise Refusal(f"{quoted(self.key)} is not something that can hold of a craft.")
        if self.gun or self.component == GUN:
            require_clean(self.gun, "A gun's name")
        for zone in ZONES:
            limits.bounded(self.drained[zone], "Lost defense", high=MOST_DEFENSE)


class CraftState(Bounded, frozen=True, kw_only=True):
    """What play has done to a craft, besides its two tracks and its guns."""

    speed: Annotated[int, Between("Current speed", high=MOST_SPEED)] = 0
    # Critical Hits that have not been repaired.
    hits: Annotated[tuple[CraftEffect, ...], AtMost(limits.INJURIES, "Critical Hits on a craft")] = ()
    passing: Annotated[tuple[CraftEffect, ...], AtMost(MOST_PASSING, "effects on a craft")] = ()  # Every other effect.
    angled: Shields = NO_SHIELDS
    maneuvers: Annotated[int, Between("A round's maneuvers")] = 0  # The pilot's own, this round.
    pilot_acted: bool = False  # This round.
    hull_tried: bool = False  # This encounter's one try at its hull is used up.
    important: bool = False  # A PC or a nemesis has boarded it, so hull trauma alone never destroys it.
    # The foe of each Gain the Advantage that it has passed this encounter.
    outflown: Annotated[tuple[int, ...], AtMost(MOST_PASSING, "advantages gained")] = ()

    @property
    def active(self) -> list[CraftEffect]:
        """Every effect that holds now."""
        return [effect for effect in (*self.hits, *self.passing) if effect.active]

    def elements(self, kind: type[E]) -> list[E]:
        """List the elements of one kind in those effects, and in the components that they have made fail."""
        active = self.active
        rows = [effect.row for effect in active] + [ROWS[effect.component] for effect in active if effect.component]
        return [element for row in rows for element in row.elements(kind)]

    def denied_by(self, what: Forbidden) -> list[str]:
        """Name the effects that forbid it something."""
        return [ban.name for ban in self.elements(Forbids) if ban.what == what]

    def held(self, key: str) -> CraftEffect | None:
        """Find an effect that holds now."""
        return next((effect for effect in self.active if effect.key == key), None)

    def threshold(self, built_with: int) -> int:
        """Return one of its thresholds as damage leaves it."""
        if any(hit.active and hit.row.elements(HalvesThresholds) for hit in self.hits):
            return (built_with + 1) // 2
        return built_with

    def _validate_the_rest(self) -> None:
        for zone in ZONES:
            limits.bounded(self.angled[zone], "Angled defense", -limits.NUMBER)
        if not all(hit.row.lowest for hit in self.hits) or any(effect.row.lowest for effect in self.passing):
            raise Refusal("A craft's Critical Hits are mixed up with its other effects.")
