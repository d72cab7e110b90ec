"""What can happen when Character Points are spent on an attribute."""

from bot.rules.common.events import Fact


class LimitTested(Fact, tag="d6.limit-tested"):
    """An attribute's new code was rolled against the species' maximum. If it did not rise, half the price is `lost`."""

    attribute: str
    code: str
    roll: int
    maximum: str
    against: int
    lost: int = 0
    left: int = 0
