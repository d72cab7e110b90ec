"""Every event's wording, gathered from the files of this package."""

import importlib
import pkgutil

import bot.cards.wording
from bot.cards.wording.base import WORDINGS, About, Words
from bot.rules.common.events import Event

for _module in pkgutil.walk_packages(bot.cards.wording.__path__, "bot.cards.wording."):
    importlib.import_module(_module.name)  # Its decorators fill in `WORDINGS`.


def word(event: Event, about: About) -> Words:
    """Word an event. One with no wording is a fault, but never a leak: it says nothing of a hidden NPC."""
    if about.hidden and (type(event) not in WORDINGS or WORDINGS[type(event)].secret):
        return Words()
    return WORDINGS[type(event)].write(event, about)
