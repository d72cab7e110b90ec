"""A length of time, as people type it."""

import pytest

from bot.rules.common.durations import in_words, seconds_in
from bot.rules.common.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" 12  Hours ", "12 hours"),
        ("2min", "2 minutes"),
        ("1h30m", "90 minutes"),
        ("1,5 h", "90 minutes"),
        ("a day", "24 hours"),
        ("1 day and 6 hours", "30 hours"),
        ("1 week", "7 days"),
        ("OFF", "off"),
    ],
)
def test_a_time_is_read_and_written_back(typed, words):
    assert in_words(seconds_in(typed)) == words
    assert seconds_in(words) == seconds_in(typed)


@pytest.mark.parametrize("typed", ["", "12", "30 seconds", "31 days", "1 month", "-2 hours", "2 hours or so", "0 m"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="1 minute"):
        seconds_in(typed)
