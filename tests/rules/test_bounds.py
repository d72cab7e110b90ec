"""A field's declared limit is checked wherever its struct lies."""

from typing import Annotated

import pytest

from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.refusal import Refusal


class Pouch(Bounded, frozen=True):
    label: Annotated[str, Clean("A label")] = ""
    coins: Annotated[int | None, Between("Coins", 1, 9)] = None


class Belt(Bounded, frozen=True):
    pouches: Annotated[tuple[Pouch, ...], AtMost(2, "pouches")] = ()
    holes: Annotated[tuple[int, ...], Between("A hole", high=5)] = ()

    def _validate_the_rest(self):
        if len(self.holes) < len(self.pouches):
            raise Refusal("Each pouch needs a hole.")


def test_defaults_and_values_at_their_limits_pass():
    assert Belt((Pouch(), Pouch("Left", 9)), (0, 5)).validate() is None


@pytest.mark.parametrize(
    ("belt", "cause"),
    [
        (Belt((Pouch(coins=0),), (1,)), "Coins must be from 1 to 9, not 0"),
        (Belt((Pouch(" Left"),), (1,)), "A label has stray spaces"),
        (Belt((Pouch(),) * 3, (1, 2, 3)), "The limit is 2 pouches"),
        (Belt(holes=(1, 6)), "A hole must be from 0 to 5, not 6"),
        (Belt((Pouch(),)), "Each pouch needs a hole"),
    ],
)
def test_anything_past_a_limit_is_refused_by_name(belt, cause):
    with pytest.raises(Refusal, match=cause):
        belt.validate()
