"""Slash commands and buttons, one topic a file. Every cog in this package is loaded, and no list names them."""

import importlib
import pkgutil

from cogs.base import Cog


def _whole(cog: type[Cog]) -> list[type[Cog]]:
    """List the cogs that descend from one. A cog that another inherits is a part of that one, and not loaded itself."""
    return [whole for heir in cog.__subclasses__() for whole in _whole(heir)] or [cog]


for _module in pkgutil.iter_modules(__path__, "cogs."):
    importlib.import_module(_module.name)

COGS = _whole(Cog)
