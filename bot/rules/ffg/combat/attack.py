"""The record of an FFG attack."""

from typing import Literal, Self

from msgspec import Struct, field

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg.elements import AddsDamage, Inflicts
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.injuries import ROWS, STEP, Critical
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import rows
from bot.rules.ffg.vehicles.zones import Zone
from bot.rules.ffg.weapons import MOST_IN_A_BATTERY, Weapon
from bot.rules.fight.attack import Attack
from bot.rules.fight.conditions import DISORIENTED, IMMOBILIZED, STAGGERED
from bot.rules.fight.purse import Purse

UNNAMED = "Hit"  # Stands for the weapon of a `/hit` that names none.
CRITICAL = "Critical"
SECOND_HIT = "Second hit"
DISABLE = "Disable"
DESTROY = "Destroy"
BARRAGE = "Barrage"
ON_A_PERSON = 50  # What a gun of planetary scale adds to a Critical Injury.
FULL_HITS = ("Linked", "Auto-fire")  # Each use of these is one more hit, soaked apart.
FURTHER_HITS = (*FULL_HITS, SECOND_HIT)
INFLICTS = {"Concussive": STAGGERED, "Disorient": DISORIENTED, "Ensnare": IMMOBILIZED}
ON_TARGET = ("Stun", "Burn", *INFLICTS, "Knockdown", "Linked")
ACTIVE_QUALITIES = (*ON_TARGET, "Auto-fire", "Blast", "Sunder")  # Those that have to be bought.


class Spend(Struct, frozen=True):
    """Advantage or Triumphs put into a quality or a critical. With no `targets` it is for the attack's own."""

    quality: str
    advantage: int = 0
    triumph: int = 0
    targets: tuple[int, ...] = ()
    extra: int = 0  # Further activations of a critical, or of Sunder.
    done: bool = False
    offhand: bool = False  # It is the second weapon's.
    parried: int = 0  # Off the hit that it buys.
    reaction: Literal["", "awaited", "settled"] = ""  # Of that hit's victim, if they could parry it.

    @property
    def cost(self) -> Purse:
        """What was paid for it."""
        return Purse(self.advantage, self.triumph)


class Purchase(Struct, frozen=True):
    """A spend that an attack can afford, as its card is to offer it."""

    key: str
    name: str
    spend: Spend
    price: str = ""  # If it is not what the spend costs.
    menu: str = ""
    choices: tuple[int, ...] = ()
    picks: Literal["one", "many"] = "one"
    tops_up: bool = False  # It adds to a critical that has been bought already.


class Bonus(Struct, frozen=True):
    """What one of the attacker's talents or abilities adds to a hit."""

    name: str
    damage: int = 0
    critical: int = 0
    inflicts: str = ""
    rounds: int = 0

    @property
    def needs_damage(self) -> bool:
        """Whether what it inflicts takes a hit that gets past soak."""
        return any(each.past_soak for each in rows.elements_of(self.name, Inflicts))

    @property
    def on_every_hit(self) -> bool:
        """Whether its damage is for each hit, and not for the first alone."""
        return any(each.every_hit for each in rows.elements_of(self.name, AddsDamage))


class Offhand(Struct, frozen=True):
    """The second of two weapons. Its fields mean what those of `FfgAttack` do."""

    weapon: Weapon
    damage: int
    openings: tuple[int, ...] = ()
    bonuses: tuple[Bonus, ...] = ()  # Those that add to its damage.


class FromCraft(Struct, frozen=True):
    """What the craft whose gun was fired brings to an attack."""

    id: int
    adds_strain: bool = False  # By Fire Discipline.
    barrage: int = 0  # The like guns that could fire together.
    homed_in: bool = False  # A Guided weapon has had its second roll.


class FfgAttack(Attack, frozen=True, kw_only=True):
    """A roll's net symbols, and what has been bought with them.

    `making` makes one, `spends`, `criticals` and `parrying` say what can be chosen on it, and `landing` applies it.
    A hit does `damage` plus `successes`, less the target's soak as it is when the attack lands.
    """

    weapon: Weapon
    damage: int  # The weapon's, with Brawn and workmanship.
    hit: bool = True
    successes: int = 0
    advantage: int = 0
    triumph: int = 0
    stun: bool = False
    ignores_soak: bool = False
    autofire: bool = False
    parried: int = 0  # Off the first hit.
    squadmates: int = 0  # The minions who stood beside the one that was hit.
    free: tuple[str, ...] = ()  # Qualities typed into `/hit`, which cost nothing.
    spends: tuple[Spend, ...] = ()
    openings: tuple[int, ...] = ()  # The target of each hit that got past soak and has had no critical yet.
    threat: int = 0
    despair: int = 0
    spent: Purse = field(default_factory=Purse)  # On what any roll can buy: see `spending`.
    offhand: Offhand | None = None
    wounded: bool = False  # Some hit has got past the target's soak.
    bonuses: tuple[Bonus, ...] = ()
    destiny_spent: bool = False  # By the attacker's side, which may spend one point on a check.
    spare_soak: int = 0  # What the first hit left unused, for a bonus that is chosen after it has landed.
    struck_back: bool = False
    strayed_from: int = 0  # Whom it was aimed at, while the GM may still pick whom a Despair lands it on.
    zone: Zone | None = None  # Of a target that is a craft.
    from_craft: FromCraft | None = None
    thrown: PoolRolled | None = None  # As its dice now lie. A `/hit` has none.
    changes: int = 0  # To those dice, by `/reroll` or by a talent.

    @property
    def deals_damage(self) -> bool:
        """Whether a hit does harm: by its weapon, by a `damage` that was typed, or as a bare `/hit` always does."""
        return self.weapon.deals_damage or self.damage > 0 or self.weapon.name == UNNAMED

    @property
    def first_hit(self) -> int:
        """The damage of the first hit, before successes."""
        return self.damage + sum(bonus.damage for bonus in self.bonuses)

    def further_hit(self, spend: Spend) -> "FfgAttack":
        """Return a hit that has been bought, as if it were an attack's first, with only the bonuses that it has."""
        single = self.one_weapon(offhand=spend.offhand)
        if spend.quality == SECOND_HIT:
            return single
        bonuses = tuple(bonus if bonus.on_every_hit else replace(bonus, damage=0) for bonus in single.bonuses)
        return replace(single, bonuses=bonuses)

    @property
    def is_spent_from(self) -> bool:
        """Whether anything has come of the roll's symbols, or of its being a hit."""
        chosen = any(row.chosen == "after a hit" for bonus in self.bonuses for row in rows.CHOSEN[bonus.name])
        homed_in = self.from_craft is not None and self.from_craft.homed_in
        return bool(self.spends or self.spent or self.parried or chosen or homed_in)

    @property
    def awaiting(self) -> list[int]:
        """Those who have yet to say whether they Parry or Reflect a further hit."""
        waiting = [spend for spend in self.spends if spend.reaction == "awaited"] if self.state == "landed" else []
        return [self.target_of(spend) for spend in waiting]

    @property
    def connects(self) -> bool:
        """Whether it hit, or something was bought that works on a miss."""
        return self.hit or any(spend.quality in ("Blast", "Sunder") for spend in self.spends)

    @property
    def blast_catches(self) -> tuple[int, ...]:
        """Those whom a Blast that is bought has yet to hit."""
        return tuple(
            id_ for spend in self.spends if spend.quality == "Blast" and not spend.done for id_ in spend.targets
        )

    @property
    def purse(self) -> Purse:
        """The symbols that have not been spent."""
        rolled = Purse(self.advantage, self.triumph, self.threat, self.despair)
        if not self.spends and not self.spent:
            return rolled
        return rolled - sum((spend.cost for spend in self.spends), self.spent)

    def charged(self, price: Purse) -> Self:
        """Pay for something that is not among `spends`."""
        return replace(self, spent=self.spent + price)

    def repaid(self, price: Purse) -> Self:
        """Have symbols to spend again."""
        return replace(self, spent=self.spent - price)

    def one_weapon(self, *, offhand: bool) -> "FfgAttack":
        """Return the attack as if it had been made with just one of its weapons, and the same symbols were left."""
        if self.offhand is None:
            return self
        own = tuple(spend for spend in self.spends if spend.offhand == offhand)
        spent = sum((spend.cost for spend in self.spends if spend.offhand != offhand), self.spent)
        single = replace(self, spends=own, spent=spent, offhand=None)
        if offhand:
            weapon, damage, openings = self.offhand.weapon, self.offhand.damage, self.offhand.openings
            bonuses = (*(replace(bonus, damage=0) for bonus in self.bonuses), *self.offhand.bonuses)
            return replace(single, weapon=weapon, damage=damage, openings=openings, bonuses=bonuses, autofire=False)
        return single

    def with_openings(self, openings: tuple[int, ...], *, offhand: bool) -> "FfgAttack":
        """Replace the openings for criticals of one of its weapons."""
        if offhand and self.offhand is not None:
            return replace(self, offhand=replace(self.offhand, openings=openings))
        return replace(self, openings=openings)

    def times_bought(self, quality: str) -> int:
        """Count the uses of a quality."""
        return len([spend for spend in self.spends if spend.quality == quality])

    def target_of(self, spend: Spend) -> int:
        """Return the id of whoever a spend is for."""
        if spend.targets:
            return spend.targets[0]
        return self.target.id

    def critical(self, victim: FfgCharacter, extra: int = 0) -> Critical:
        """Gather what the weapon and the attacker bring to a critical. No talent counts against a craft."""
        if victim.is_craft:
            vicious = self.weapon.rating("Vicious") if self.weapon.is_planetary else 0
            zone = self.zone if victim.id == self.target.id else None
            return Critical(
                "bought", (("extra", STEP * extra), ("Vicious", STEP * vicious)), zone=zone, has_attacker=True
            )
        ranks = {"extra": extra, "Vicious": self.weapon.rating("Vicious")}
        at_least = 1
        if self.weapon.rating("Disruptor"):
            at_least = ROWS["crippled"].lowest
        modifiers = [(name, STEP * count) for name, count in ranks.items()]
        if self.weapon.is_planetary:
            modifiers.append(("planetary scale", ON_A_PERSON))
        return Critical("bought", (*modifiers, *((bonus.name, bonus.critical) for bonus in self.bonuses)), at_least)

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        self.weapon.validate()
        self.purse.validate()
        self.spent.validate()
        if self.offhand is not None:
            self.one_weapon(offhand=True).validate()
        for spend in self.spends:
            weapon = self.offhand.weapon if self.offhand and spend.offhand else self.weapon
            active = [quality for quality in weapon.qualities if quality in ACTIVE_QUALITIES]
            if spend.quality not in (CRITICAL, SECOND_HIT, DISABLE, DESTROY, BARRAGE, *active):
                raise Refusal(f"An attack has bought a quality that {weapon.name} lacks.")
        limits.at_most(self.bonuses, len(rows.ROWS), "talents in an attack")
        for bonus in self.bonuses:
            inflicted = [each.condition for each in rows.elements_of(bonus.name, Inflicts)] or [""]
            if bonus.name not in rows.ROWS or bonus.inflicts not in inflicted:
                raise Refusal("An attack has a bonus that no talent gives.")
            for value in (bonus.damage, bonus.critical, bonus.rounds):
                limits.bounded(value, "A talent's bonus", high=STEP * limits.NUMBER)
        limits.bounded(self.spare_soak, "A number in an attack", high=3 * limits.NUMBER)
        limits.at_most(self.spends, limits.NUMBER, "spends")
        limits.bounded(self.changes, "The changes to a roll")
        if self.from_craft is not None:
            limits.bounded(self.from_craft.barrage, "The guns of a barrage", high=MOST_IN_A_BATTERY)
        numbers = [self.damage, self.successes, self.advantage, self.triumph, self.parried]
        for value in [
            *numbers,
            *(n for spend in self.spends for n in (spend.advantage, spend.triumph, spend.extra, spend.parried)),
        ]:
            limits.bounded(value, "A number in an attack", high=3 * limits.NUMBER)
