"""Stock weapons, armour and species, by name."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

T = TypeVar("T")
Row = dict[str, Any]


class Catalogue(dict[str, T]):
    """Things by name, the common ones first.

    Pass `rare` to `typed.find`, so that `carbine` is the common blaster carbine however many other carbines are listed.
    New rows belong among the rare ones, where they cannot spoil an abbreviation that people already type.
    """

    def __init__(self, common: Mapping[str, T], rare: Mapping[str, T]) -> None:
        super().__init__({**common, **rare})
        self.rare = frozenset(rare)


def catalogue_of(rows: Iterable[Row], make: Callable[[Row], T]) -> Catalogue[T]:
    """Make a thing of each row of a data file. A row has a `name`, and is rare unless it is marked `common`."""
    common: dict[str, T] = {}
    rare: dict[str, T] = {}
    for row in rows:
        fields = dict(row)
        group = common if fields.pop("common", False) else rare
        group[row["name"]] = make(fields)
    return Catalogue(common, rare)
