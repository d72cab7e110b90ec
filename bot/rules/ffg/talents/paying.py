"""The talents that a character chooses to use: which are open to them, what they cost, and when they come back."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import TypeVar

from msgspec import Struct

from bot.rules.common.events import Reminded
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import squash
from bot.rules.common.values import replace
from bot.rules.ffg.elements import Heals
from bot.rules.ffg.harm import suffer_strain
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.recovery.healing import heal_strain
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents.rows import CHOSEN, ChosenTalent, Cost, InPlay, Once, Timing, at_ranks
from bot.rules.ffg.vitals import can_choose_strain
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.destiny import COLOUR_OF, DestinyUsed
from bot.rules.fight.offers import Chosen, Offer
from bot.rules.fight.purse import Purse

T = TypeVar("T")

FIRST_FEW = 2  # Of a talent's ranks, these and all of them are offered.


class Choice(Struct, frozen=True):
    """One way to use a talent now: its row, at so many ranks."""

    effect: ChosenTalent
    ranks: int = 1

    @property
    def strain(self) -> int:
        """What it costs in strain."""
        if self.effect.cost.each_rank:
            return self.effect.cost.strain * self.ranks
        return self.effect.cost.strain

    @property
    def symbols(self) -> Purse:
        """What it costs of a roll's symbols."""
        return Purse(self.effect.cost.advantage, self.effect.cost.triumph)

    @property
    def price(self) -> str:
        """All that it costs, in words."""
        parts = self.symbols.words
        if self.strain:
            parts.append(f"{self.strain} strain")
        if self.effect.cost.destiny:
            parts.append("Destiny Point")
        if self.effect.cost.once and not parts:
            parts.append(_ONCE[self.effect.cost.once])
        return " + ".join(parts)

    def parts(self, first_few: int) -> list["Choice"]:
        """List the ways to use a talent that is paid by the rank: its first few ranks, or all of them."""
        counts = sorted({*range(1, min(self.ranks, first_few) + 1), self.ranks})
        return [choice(self.effect.name, ranks, self.effect.chosen) for ranks in counts]


_ONCE = {"round": "once a round", "encounter": "once an encounter", "session": "once a session"}


def choice(name: str, ranks: int, chosen: Timing) -> Choice:
    """Take a talent's row that is chosen in one way."""
    return Choice(at_ranks(name, ranks, chosen)[0], ranks)


def choices(who: FfgCharacter, *ways: Timing) -> list[Choice]:
    """List a character's talents that are chosen in any of these ways, each at all its ranks."""
    return list(_choices(tuple(who.sheet.acting.items()), ways))


@lru_cache(256)  # Every attack asks this of its target.
def _choices(held: tuple[tuple[str, int], ...], ways: tuple[Timing, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(row, ranks) for name, ranks in held for way in ways for row in at_ranks(name, ranks, way))


def obstacle(who: FfgCharacter, wanted: Choice, play: FfgPlay) -> str:
    """Say why a character cannot pay for a talent, if they cannot."""
    name, colour = wanted.effect.name, COLOUR_OF[who.side]
    if name in who.used and (once := wanted.effect.cost.once) in ("encounter", "session"):
        return f"{name} has been used already, and it is {_ONCE[once]}."
    if wanted.strain and not can_choose_strain(who):
        return _no_strain_for(name)
    if wanted.effect.cost.destiny and not play.destiny.points(colour):
        return f"{name} costs a {colour} side Destiny Point, and there is none. `/destiny` shows the pool."
    return ""


def _no_strain_for(name: str) -> str:
    return f"{name} costs strain, which minions and the Winded cannot choose to suffer."


def offers(
    play: FfgPlay, who: FfgCharacter, talents: list[Choice], take: Callable[[Choice, FfgPlay, Chosen], T]
) -> Iterator[tuple[Offer[T], Choice]]:
    """Offer each talent that can be paid for. One that is paid by the rank is offered at several prices."""
    for whole in talents:
        name = whole.effect.name
        if name in who.used or obstacle(who, whole, play):
            continue
        if play.rulings.hides(who) or not whole.effect.cost.each_rank:
            yield offer_of(who, name, whole.price, partial(take, whole), play.rulings), whole
            continue
        for part in whole.parts(FIRST_FEW):
            offer = offer_of(who, name, part.price, partial(take, part), play.rulings)
            yield replace(offer, key=f"{offer.key}.{part.ranks}"), part


def offer_of(
    who: FfgCharacter, name: str, price: str, take: Callable[[FfgPlay, Chosen], T], rulings: Rulings
) -> Offer[T]:
    """Name a talent on a control. That is public, so one on a hidden sheet goes by its place there until it is used."""
    if rulings.hides(who):
        return Offer(talent_key(who, name, rulings), public_name(who, name, rulings), "", take, speaks_for_itself=True)
    return Offer(talent_key(who, name, rulings), name, price, take, speaks_for_itself=True)


def talent_key(who: FfgCharacter, name: str, rulings: Rulings) -> str:
    """Give the key of a talent's offer."""
    return f"talent.{_place(who, name) if rulings.hides(who) else squash(name)}"


def public_name(who: FfgCharacter, name: str, rulings: Rulings) -> str:
    """Name a talent that has not been used yet, as anyone may read it."""
    return f"Talent {_place(who, name)}" if rulings.hides(who) else name


def _place(who: FfgCharacter, name: str) -> int:
    return list(who.sheet.acting).index(name) + 1


def pay(who: FfgCharacter, wanted: Choice, play: FfgPlay) -> FfgOutcome:
    """Pay a talent's strain or Destiny Point, and note its use. One used twice in a round goes on, with a warning."""
    if reason := obstacle(who, wanted, play):
        raise Refusal(reason)
    name, cost = wanted.effect.name, wanted.effect.cost
    outcome = Outcome(who)
    if cost.once and name in who.used:
        outcome = outcome.noting(Reminded(name, f"Used already, and it is {_ONCE[cost.once]}."))
    elif _is_counted(cost, play):
        outcome = Outcome(replace(who, used=(*who.used, name)))
    if cost.destiny:
        outcome = outcome.noting(DestinyUsed(who.side, spent=True, hindered=False))
    return outcome.then(suffer_strain, wanted.strain, play.rulings, name)


def require_strain_for(name: str, who: FfgCharacter) -> None:
    """Refuse an attack that costs strain by its nature to someone who cannot pay."""
    if not can_choose_strain(who):
        raise Refusal(_no_strain_for(name))


def _is_counted(cost: Cost, play: FfgPlay) -> bool:
    """Tell whether a use has to be remembered. Outside an encounter there are no rounds to count."""
    if cost.once == "round":
        return bool(play.encounter.id)
    return bool(cost.once)


def bring_into_play(who: FfgCharacter, wanted: Choice, ward: int = 0) -> FfgOutcome:
    """Let a talent that has been paid for act: at once, or on the rolls to come."""
    effect = wanted.effect
    if effect.lasts == "now":
        return heal_strain(who, sum(each.strain for each in effect.elements(Heals)))
    others = tuple(held for held in who.in_play if held.name != effect.name)
    return Outcome(replace(who, in_play=(*others, InPlay(effect.name, effect.chosen, wanted.ranks, ward))))


def renew(who: FfgCharacter, *spans: Once) -> FfgOutcome:
    """Give back the talents that can be used once in any of these spans."""
    if not who.used:
        return Outcome(who)
    used = tuple(name for name in who.used if all(row.cost.once not in spans for row in CHOSEN[name]))
    return Outcome(replace(who, used=used))
