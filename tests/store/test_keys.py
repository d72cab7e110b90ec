"""Stored characters and attacks refer to rows of `data/` by these keys, so none may go without a migration.

A talent, quality, skill, power or condition has its published name for a key, since that is what players type and other
tools' files hold. A key that is new is added to `tests/fixtures/keys.json` by `python -m tests.fixtures.regenerate`.
"""

import json
from pathlib import Path

import pytest

from bot.rules.d6 import conditions as d6_conditions
from bot.rules.d6 import skills as d6_skills
from bot.rules.d6.force import powers as d6_powers
from bot.rules.ffg import effects, injuries, skills, weapons
from bot.rules.ffg.force import powers
from bot.rules.ffg.talents import rows as talents
from bot.rules.ffg.vehicles import rows as craft_rows

PINNED = Path(__file__).parents[1] / "fixtures" / "keys.json"
KEYS = {
    "FFG talents and abilities": talents.ROWS,
    "FFG qualities": weapons.QUALITY_SPELLINGS.values(),
    "FFG skills": skills.SKILLS,
    "FFG conditions": effects.CONDITIONS,
    "FFG owed dice": effects.OWED,
    "FFG injuries": injuries.ROWS,
    "FFG craft effects": craft_rows.ROWS,
    "FFG powers": powers.POWERS,
    "FFG commitments": powers.COMMITMENTS,
    "D6 skills": d6_skills.SKILLS,
    "D6 conditions": d6_conditions.KNOWN,
    "D6 powers": d6_powers.POWERS,
}


@pytest.mark.parametrize("group", KEYS)
def test_the_keys_are_those_that_may_have_been_stored(group):
    pinned, keys = set(json.loads(PINNED.read_bytes())[group]), set(KEYS[group])
    assert not pinned - keys, "add a migration that renames these in stored data, and then take them out of keys.json"
    assert not keys - pinned, "run `python -m tests.fixtures.regenerate`"
