"""The catalogue of Force powers."""

from typing import Literal

from msgspec import Struct

import data
from bot.rules.common import likeness
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import capitalised, clean, lookup, quoted, squash
from bot.rules.common.values import replace
from bot.rules.d6.skills import ATTRIBUTES

ABSORB_ENERGY = "Absorb/dissipate energy"
ACCELERATE_HEALING = "Accelerate healing"
CONTROL_PAIN = "Control pain"
LIGHTSABER_COMBAT = "Lightsaber combat"
CONCENTRATION = "Concentration"
ENHANCE_ATTRIBUTE = "Enhance attribute"
RESIST_STUN = "Resist stun"
REDUCE_INJURY = "Reduce injury"
REMAIN_CONSCIOUS = "Remain conscious"
COMBAT_SENSE = "Combat sense"
DANGER_SENSE = "Danger sense"
CONTROL_ANOTHERS_PAIN = "Control another's pain"
TELEKINESIS = "Telekinesis"
FORCE_PUSH = "Force push"
FORCE_LIGHTNING = "Force lightning"
KILLING = ("Injure/kill", "Telekinetic kill")
CALLS_ON_THE_DARK_SIDE = ("Call on the dark side", "Call on the dark side without harm")
DARK_SIDE_POINT = "Gain a Dark Side Point"

# The conditions in which powers leave their users. Combat sense's has the power's own name.
CONCENTRATING = "Concentrating"
STILL_CONSCIOUS = "Still conscious"
FOR_ONE_ACTION = (CONCENTRATING, STILL_CONSCIOUS)
ENHANCED = {f"{attribute} +{dice}D": (attribute, dice) for attribute in ATTRIBUTES for dice in (1, 2, 3)}


class Power(Struct, frozen=True):
    """A row of `data/d6/powers.toml`, which says what each field means. A power of a table's own has only a name."""

    name: str = ""
    skills: tuple[str, ...] = ()
    difficulties: tuple[str, ...] = ()
    up: bool = False
    dark: bool = False
    unlearned: bool = False
    also: tuple[str, ...] = ()
    on: Literal["", "anything", "anyone", "the living", "the hurt"] = ""
    near: tuple[str, ...] = ()
    touch: bool = False  # Its target has to be within reach.
    resisted: str = ""
    resisted_with: str = "Perception"
    text: str = ""
    left: str = ""

    @property
    def acts(self) -> bool:
        """Whether it has rules of its own."""
        return bool(self.text)


POWERS = {name: replace(row, name=name) for name, row in data.load("d6/powers.toml", dict[str, Power]).items()}
SPELLINGS = {spelling: name for name, power in POWERS.items() for spelling in (name, *power.also)}


def power_called(name: str) -> Power:
    """Give the power that a sheet lists under a name."""
    return POWERS.get(name) or Power(name)


def spelled(typed: str) -> str:
    """Spell a power as a sheet does: as the catalogue has it, or else as it was typed."""
    return lookup(typed, SPELLINGS) or clean(capitalised(typed), "A power's name")


def refuse_misspelt(name: str) -> None:
    """Refuse a name that is a slip away from a power with rules of its own. As another power it would do nothing."""
    acting = {squash(spelling): meant for spelling, meant in SPELLINGS.items() if POWERS[meant].acts}
    if name not in POWERS and (slips := likeness.slips_from(squash(name), acting)):
        meant = acting[slips[0]]
        cause = f"There is no power called {quoted(name)}. Did you mean {meant}?"
        raise Refusal(cause, [Suggestion("power", meant, name)], "A power of your own needs a name less like it.")
