"""How large anything may be. Checked on input, never on load."""

from collections.abc import Sized

from bot.rules.common.refusal import Refusal

DICE = 100
CHARACTERS = 100
NAME_LENGTH = 40
LABEL_LENGTH = 200
SAID_LENGTH = 300  # Of a player's own words on a card.
STATS_LENGTH = 2_000
BOX_LENGTH = 4_000  # Of one box of a form, which is Discord's limit.
FORM_ENTRIES = 200  # That one form adds or changes.
NUMBER = 9_999
CREDITS = 999_999_999
LOWEST_MODIFIER = -999
UPLOAD_BYTES = 5 * 2**20
LIBRARY_ENTRIES = 2_000
LIBRARY_BYTES = 3_600_000
# An export has an upload's room for the game, and this much for the library, whose entries a migration may lengthen.
EXPORTED_LIBRARY_BYTES = 4 * 2**20
EXPORT_BYTES = UPLOAD_BYTES + EXPORTED_LIBRARY_BYTES  # Discord takes 10 MiB.
ADDRESS_LENGTH = 400
ACTIONS_KEPT = 1_000  # The triggers in the first migration have this number too.
ACTION_NUMBER = 2**40
IDS_AN_ACTION = 1_000  # Far more than the characters or attacks that one action can make.
WAITING_ATTACKS = 200
SHOTS = 25  # In a volley. That is as many as a menu can list.
CALLED = 25  # Characters in one call, for the same reason.
WAITING_VOLLEYS = 20  # That have stopped for reactions.
DAYS = 365
GMS = 25
AT_ONCE = 30  # Characters whom one command harms, heals or changes.
QUALITY_RATING = 99
PLAIN_TOTALS = 1_000  # That `/odds` works out.

# For each character. With these, the largest table's export still fits in an upload.
WEAPONS = 20
QUALITIES = 12
SKILLS = 80
TALENTS = 80
GEAR = 40
CONDITIONS = 20
INJURIES = 50


def bounded(value: int, what: str, low: int = 0, high: int = NUMBER) -> int:
    """Return `value`, or refuse it by name when it is out of range."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def at_most(items: Sized, limit: int, what: str) -> None:
    """Refuse a collection that has grown past its limit."""
    if len(items) > limit:
        raise Refusal(f"The limit is {limit:,} {what}, and this would make {len(items):,}.")
