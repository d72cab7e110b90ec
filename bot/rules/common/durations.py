"""A length of time as people type it: `12 hours`, `90m`, `1 day and 6 hours`."""

import re

from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted, tidy

OFF = "off"
MINUTE, HOUR, DAY = 60, 3_600, 86_400
LONGEST = 30 * DAY

_UNITS = {"m(?:in(?:ute)?s?)?": MINUTE, "h(?:(?:ou)?rs?)?": HOUR, "d(?:ays?)?": DAY, "w(?:(?:ee)?ks?)?": 7 * DAY}
_PART = re.compile(r"(?:([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?|an? |one )([a-z]+),? ?(?:and )?")


def seconds_in(text: str) -> int:
    """Read a time from a minute to 30 days. `off` is 0."""
    rest, total = tidy(text).lower(), 0.0
    if rest in (OFF, "never", "none", "no", "0"):
        return 0
    while part := _PART.match(rest):
        unit = next((length for name, length in _UNITS.items() if re.fullmatch(name, part[2])), None)
        if unit is None:
            break
        total += float((part[1] or "1").replace(",", ".")) * unit
        rest = rest[part.end() :]
    if rest or not MINUTE <= total <= LONGEST:
        raise Refusal(f"`remind` is a time from `1 minute` to `30 days`, or `off`, and not {quoted(text)}.")
    return round(total / MINUTE) * MINUTE


def in_words(seconds: int) -> str:
    """Write a time that `seconds_in` reads back. One day is "24 hours"."""
    if not seconds:
        return OFF
    if seconds > DAY and seconds % DAY == 0:
        return f"{seconds // DAY} days"
    count, unit = (seconds // MINUTE, "minute") if seconds % HOUR else (seconds // HOUR, "hour")
    return f"{count} {unit}{'s' * (count > 1)}"
