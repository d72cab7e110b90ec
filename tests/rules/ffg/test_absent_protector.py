"""Protect needs its user to be there."""

import pytest

from bot.rules.common.values import replace
from bot.rules.ffg.force import lasting
from bot.rules.ffg.weapons import WEAPONS
from tests.rules.ffg.cast import make


@pytest.mark.parametrize(("absence", "stopped"), [({}, 4), ({"offstage": True}, 0), ({"dead": True}, 0)])
def test_no_protection_from_a_character_who_is_absent(absence, stopped):
    both = {who.id: who for who in lasting.protect(make("force rating 1", "nemesis", 1), make("", "rival", 2), 4)}
    both[1] = replace(both[1], **absence)
    assert lasting.protection(both[2], WEAPONS["Blaster pistol"], both)[0] == stopped
