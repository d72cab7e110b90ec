"""The Force as a feature, with the uses that a turn card offers, each ready to roll with one pick."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, zip_longest

from msgspec import Struct

from bot.rules.common.options import ForceOptions
from bot.rules.common.typed import squash
from bot.rules.common.values import replace
from bot.rules.ffg import ground
from bot.rules.ffg.force import lasting, points, powers, using
from bot.rules.ffg.force.powers import COMMITMENTS, POWERS, Power
from bot.rules.ffg.play import FfgFeature, FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.fight import acting
from bot.rules.fight.combatant import may_offer_aid, people_among
from bot.rules.fight.offers import POWERS_MENU, Chosen, Offer, TurnOffer

MOST_CHOICES = 25  # As many as a menu can list.
MOST_PIPS_A_DIE = 2
LARGEST_HURLED = 2  # A larger silhouette has to be typed.


class Choice(Struct, frozen=True):
    """A whole `/force` command, with its name in a menu."""

    label: str
    options: ForceOptions
    target: int | None = None

    @property
    def key(self) -> str:
        """What tells it from the others."""
        parts = ("force", self.options.power, self.options.skill, self.options.difficulty, self.target)
        return ".".join(squash(str(part or "")) for part in parts)

    def take(self, who: FfgCharacter, play: FfgPlay, _: Chosen) -> None:
        """Commit the die, or roll and keep the roll."""
        using.use(play, who, play.combatants.get(self.target or 0), self.options)


def _offers(play: FfgPlay, who: FfgCharacter) -> list[TurnOffer]:
    """List the powers for a turn card. That is public, so it lists none from a hidden sheet."""
    if not lasting.free_dice(who) or play.rulings.hides(who):
        return []
    allies = [ally for ally in people_among(play.present) if may_offer_aid(who, ally) and ally.id != who.id]
    foes = [play[foe.id] for foe in people_among(acting.foes(play.fight, who))]
    return [
        Offer(
            each.key, each.label, "", partial(each.take, who), menu=POWERS_MENU, command="Force", when="as the action"
        )
        for each in choices(who, allies, foes)
        if not each.target
        or ground.is_within(play, who, play[each.target], using.reach_of(who, each.options.power or ""))
    ]


def choices(who: FfgCharacter, allies: list[FfgCharacter], foes: list[FfgCharacter]) -> list[Choice]:
    """List what a character could do with their free dice. If that is too much, each power keeps its first targets."""
    names = powers.learnt(who.sheet.powers)
    names.sort(key=lambda name: name not in COMMITMENTS and not POWERS.get(name, Power()).does)  # Bare names go last.
    by_power = [list(_of_power(who, name, allies, foes)) for name in names]
    by_power.append([Choice("Roll Force dice", ForceOptions())])
    in_turns = filter(None, chain.from_iterable(zip_longest(*by_power)))
    kept = set(islice(in_turns, MOST_CHOICES))
    return [choice for choice in chain.from_iterable(by_power) if choice in kept]


def _of_power(who: FfgCharacter, name: str, allies: list[FfgCharacter], foes: list[FfgCharacter]) -> Iterator[Choice]:
    options, power = ForceOptions(power=name), POWERS.get(name, Power())
    if name in COMMITMENTS:
        if all(kept.name != name for kept in who.force.committed):
            yield Choice(f"{name} · commit 1 die", options)
    elif power.does in ("heal", "protect"):
        yield from (Choice(f"{name} {ally.name}", options, ally.id) for ally in _to_help(who, power, allies))
    elif power.does:
        yield from _attacks(who, options, power, foes)
    else:
        yield Choice(name, options)


def _to_help(who: FfgCharacter, power: Power, allies: list[FfgCharacter]) -> list[FfgCharacter]:
    """List whom a character can heal or protect. A dark-sider heals nobody, and protects only themself."""
    if power.does == "heal":
        return [ally for ally in (who, *allies) if not who.sheet.dark_sider and not using.why_not_heal(ally)]
    if who.sheet.dark_sider:
        return [who]
    return [who, *allies]


def _attacks(who: FfgCharacter, options: ForceOptions, power: Power, foes: list[FfgCharacter]) -> Iterator[Choice]:
    """List a power's attacks. Enhance's other checks are left out, since they need a difficulty from the GM."""
    for foe in foes:
        if power.does == "harm" and not foe.sheet.droid:
            yield Choice(f"Harm {foe.name}", options, foe.id)
        elif power.does == "unleash":
            yield Choice(f"Unleash on {foe.name}", options, foe.id)
        elif power.does == "hurl":
            for size in _liftable(who):
                yield Choice(f"Hurl silhouette {size} at {foe.name}", replace(options, difficulty=str(size)), foe.id)
        elif power.does == "enhance" and "Brawl" in using.enhanced_skills(who):
            yield Choice(f"Enhance Brawl on {foe.name}", replace(options, skill="Brawl"), foe.id)


def _liftable(who: FfgCharacter) -> list[int]:
    """List the silhouettes that a character's free dice could pay for."""
    if not powers.ranks(who.sheet.powers, "Move", "strength"):
        return [0]
    most = MOST_PIPS_A_DIE * lasting.free_dice(who)
    return [size for size in range(LARGEST_HURLED + 1) if using.points_to_hurl(who, size) <= most]


FEATURE = FfgFeature(
    on_turn=_offers,
    on_roll=points.offers,
    at={
        "turn begins": lambda who, _: lasting.drop_ward(who),
        "round ends": lambda who, _: lasting.renew_sense(who),
        "encounter ends": lambda who, _: lasting.stand_down(who),
    },
)
