"""What can happen to a Fantasy Flight craft that cannot happen to a character."""

from bot.rules.common.events import Fact


class CrewShaken(Fact, tag="ffg.crew-shaken"):
    """A Critical Hit reached those aboard. What it does to each of them is told of them."""

    cause: str
    strain: int = 0
    condition: str = ""
    only_droids: bool = False  # And of those, only one at the engineer's station.


class Scanned(Fact, tag="ffg.scanned"):
    """A scan learned another craft's guns and thresholds, or with more effort the harm that it has taken."""

    target: str
    guns: tuple[str, ...]
    hull_threshold: int
    strain_threshold: int | None
    harm: tuple[int, int] | None = None
