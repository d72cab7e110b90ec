"""A button holds all its own state, in its `custom_id`."""

import pytest

from bot.cards.click import Click


def test_a_click_is_read_back_from_its_custom_id():
    click = Click("offer", 7, 12, 13, "critical.200:1.0", page=4)
    assert str(click) == "2:offer:7:12:13:4:critical.200:1.0"
    assert Click.parse(str(click)) == click


@pytest.mark.parametrize("custom_id", ["3:offer:7:12:13:0:", "2:offer:7:12:13:", "1:offer:7:12:13:", ""])
def test_an_unknown_form_is_not_guessed_at(custom_id):
    assert Click.parse(custom_id) is None
