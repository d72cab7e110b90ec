"""The `use` option: talents that are named with a roll, because they cost something or need the table's word."""

from collections.abc import Collection

from msgspec import Struct

from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Faults, Refusal
from bot.rules.common.typed import either, find, number, possessive
from bot.rules.ffg import lapsing, maneuvers
from bot.rules.ffg.elements import Addresses, Roll, When
from bot.rules.ffg.events import TalentActed
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import names, paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.talents.rows import CHOSEN, ROWS, ChosenTalent, Timing
from bot.rules.ffg.weapons import named_numbers
from bot.rules.fight.combatant import Outcome

_BEFOREHAND: tuple[Timing, ...] = ("before the roll", "as a maneuver", "at any time")
_ELSEWHERE: dict[Timing, str] = {
    "as a maneuver": "is a maneuver, on the turn card",
    "after a hit": "is a button on the card of a hit",
    "when targeted": "is chosen by a target, before the dice",
    "to reroll": "is a button on the roll's card",
}
_WHERE: dict[Roll, str] = {"attack": "`/attack`", "initiative": "`/encounter join`", "speech": "`/check`"}


class Attempt(Struct, frozen=True):
    """The roll for which talents are named. With no `skill`, as in a suggestion, any skill will do."""

    rolls: tuple[Roll, ...]
    skill: str | None
    characteristic: str = ""
    facts: Collection[When] = ()
    ways: tuple[Timing, ...] = _BEFOREHAND

    def suits(self, effect: ChosenTalent) -> bool:
        """Tell whether a talent would do anything for this roll. One that the roll's symbols pay for has to wait."""
        if effect.chosen not in self.ways or Choice(effect).symbols:
            return False
        on_it = [element for element in effect.does if element.on in self.rolls]
        return any(self.skill is None or each.applies(self.skill, self.characteristic, self.facts) for each in on_it)


def a_check(skill: str | None) -> Attempt:
    """Describe `/check`."""
    return Attempt(("check", "speech"), skill)


def an_attack(skill: str | None, characteristic: str = "", facts: Collection[When] = ()) -> Attempt:
    """Describe `/attack`. A talent that is chosen after a hit can be promised, and is paid for only if there is one."""
    return Attempt(("check", "attack"), skill, characteristic, facts, (*_BEFOREHAND, "after a hit"))


def initiative(skill: str | None) -> Attempt:
    """Describe `/encounter join`."""
    return Attempt(("check", "initiative"), skill)


def a_treatment(skill: str | None) -> Attempt:
    """Describe a healer's check. It is applied at once, so a reroll has to be promised."""
    return Attempt(("check",), skill, ways=(*_BEFOREHAND, "to reroll"))


def being_opposed(skill: str | None) -> Attempt:
    """Describe someone else's check, as its opponent sees it."""
    return Attempt(("check against them",), skill, ways=("when targeted",))


def suggestions(who: FfgCharacter, attempt: Attempt) -> list[str]:
    """List what `use` could name for a roll. A talent that is paid by the rank is listed at each price."""
    listed = []
    for whole in paying.choices(who, *attempt.ways):
        if attempt.suits(whole.effect) and whole.effect.cost.each_rank:
            listed += [f"{whole.effect.name} {ranks}" for ranks in range(1, min(whole.ranks, 6) + 1)]
        elif attempt.suits(whole.effect):
            listed.append(whole.effect.name)
    return listed


def named(who: FfgCharacter, typed: str | None, attempt: Attempt, option: str = "use") -> list[Choice]:
    """Read `frenzied attack 2, hunter`. A refusal names every talent that could do nothing here."""
    if typed is None:
        return []
    found: dict[str, Choice] = {}
    faults = Faults(option)
    for label, digits in named_numbers(typed):
        with faults.noted():
            wanted = _read(who, label, digits, attempt)
            found[wanted.effect.name] = wanted
    faults.refuse_any()
    if not found:
        raise Refusal(f"`{option}` names talents, as in `{option}:intimidating 2`.")
    return list(found.values())


def _read(who: FfgCharacter, label: str, digits: str, attempt: Attempt) -> Choice:
    held = {name: name for name in [*who.sheet.talents, *who.sheet.all_abilities]}
    name = names.published(label) or find(label, held, f"talent of {possessive(who.name)}")
    if name not in held:
        raise Refusal(f"{who.name} does not have {name}. `/character set stats:{name}` adds it.")
    if name not in who.sheet.acting:
        raise Refusal(f"{name} is left to the table, so it changes no dice. Add any with `dice`.")
    row = next((row for row in CHOSEN[name] if attempt.suits(row)), None)
    if row is None:
        raise Refusal(f"{name} {_why_not(name, attempt)}.")
    ranks = who.sheet.acting[name]
    if row.cost.each_rank:  # With no number, the least is spent.
        ranks = number(digits or "1", f"The strain for {name}", 1, ranks)
    return paying.choice(name, ranks, row.chosen)


def _why_not(name: str, attempt: Attempt) -> str:
    row = next((row for row in CHOSEN[name] if row.chosen in attempt.ways), ROWS[name][0])
    element = row.does[0]  # A talent's first element is what it is for.
    if element.personal and "craft's gun" in attempt.facts:
        return "is for personal weapons, and not for a craft's guns"
    if element.on == "their turn":
        return "changes no roll. It is on the turn card"
    if not isinstance(row, ChosenTalent):
        return "acts by itself wherever it applies. Leave it out"
    if row.chosen in attempt.ways:
        if not element.is_for(attempt.skill):
            return f"is for {either(element.skills)}"
        if element.on not in attempt.rolls and element.on in _WHERE:
            return f"is for {_WHERE[element.on]}"
        if element.on in attempt.rolls and (element.when or element.only_with):
            return f"does not apply here. It needs: {either([*element.when, *element.only_with])}"
    return _ELSEWHERE.get(row.chosen, "is for its owner's own roll")


def take_up(who: FfgCharacter, talents: list[Choice], options: CheckOptions, play: FfgPlay) -> FfgOutcome:
    """Pay for talents and bring them into play. Those that are only promised for after the roll are left out."""
    if not talents:
        return Outcome(who)
    if len([each for each in talents if each.effect.cost.destiny]) > 1 or (
        options.destiny and any(each.effect.cost.destiny for each in talents)
    ):
        raise Refusal("A side can spend only one Destiny Point on a check.")
    outcome = Outcome(who)
    for wanted in sorted(talents, key=lambda each: each.effect.is_an_aim):  # Any maneuver after an aim would spoil it.
        effect = wanted.effect
        if reason := paying.obstacle(who, wanted, play):
            raise Refusal(reason)
        if effect.chosen in ("after a hit", "to reroll"):
            continue
        if any(held.name == effect.name and held.ranks >= wanted.ranks for held in who.in_play):
            continue  # It was paid for on the turn card.
        if effect.chosen == "as a maneuver" and play.encounter.current == who.id:
            outcome = outcome.then(maneuvers.pay, play.rulings, aims=effect.is_an_aim)
        elif effect.chosen == "as a maneuver" and not effect.is_an_aim:
            outcome = outcome.then(lapsing.lose_by, "maneuvering")
        if effect.elements(Addresses) or effect.chosen == "at any time":  # These add no dice that would name them.
            outcome = outcome.noting(TalentActed(effect.name))
        outcome = outcome.then(paying.pay, wanted, play).then(paying.bring_into_play, wanted)
    return outcome
