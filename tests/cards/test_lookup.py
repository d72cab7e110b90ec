"""Any rule by name: every row has its words, and the words follow the rows."""

import re
from pathlib import Path
from typing import get_args

import pytest

from bot.cards import guide
from bot.cards.lookup import d6, elements, ffg, index
from bot.rules.common.typed import squash
from bot.rules.common.values import replace
from bot.rules.d6 import conditions as d6_conditions
from bot.rules.d6 import species as d6_species
from bot.rules.d6 import stats as d6_stats
from bot.rules.d6 import weapons as d6_weapons
from bot.rules.d6.force import powers as d6_powers
from bot.rules.d6.vehicles import stations as d6_stations
from bot.rules.ffg import creation, effects, injuries, maneuvers, spending, stats, weapons
from bot.rules.ffg import elements as el
from bot.rules.ffg.force.powers import COMMITMENTS, POWERS
from bot.rules.ffg.talents import names, rows
from bot.rules.ffg.vehicles import rows as craft_rows
from bot.rules.ffg.vehicles import spends as craft_spends
from bot.rules.ffg.vehicles import stations

NAMES = {
    "ffg": [
        *weapons.QUALITY_SPELLINGS.values(),
        *weapons.WEAPONS,
        *stats.ARMOR,
        *creation.SPECIES,
        *names.PUBLISHED,
        *rows.ROWS,
        *effects.SPELLINGS.values(),
        *POWERS,
        *COMMITMENTS,
        *(row.name for table in (injuries.ROWS, craft_rows.HITS, spending.SPENDS) for row in table.values()),
        *(action.name for action in stations.ACTIONS),
    ],
    "d6": [
        *d6_weapons.QUALITIES,
        *d6_weapons.WEAPONS,
        *d6_stats.ARMOR,
        *d6_species.SPECIES,
        *d6_species.ABILITIES,
        *d6_powers.POWERS,
        *d6_conditions.SPELLINGS.values(),
        *(action.name.partition(":")[0] for action in d6_stations.ACTIONS),
    ],
}
EFFECTS = [
    *effects.CONDITIONS.values(),
    *injuries.ROWS.values(),
    *craft_rows.ROWS.values(),
    *COMMITMENTS.values(),
    *(row for each in rows.ROWS.values() for row in each),
]


def text(rules, name):
    return guide.help_card(rules, name).text


@pytest.mark.parametrize(
    ("rules", "typed", "title"),
    [
        ("ffg", "range", "Range"),
        ("ffg", "strain", "Strain"),
        ("ffg", "stimpak", "Stimpack"),
        ("d6", "wild die", "Wild Die"),
    ],
)
def test_a_basic_rule_is_not_taken_for_a_longer_name(rules, typed, title):
    assert guide.help_card(rules, typed).title == title


@pytest.mark.parametrize("rules", NAMES)
def test_every_row_has_an_entry(rules):
    assert set(map(squash, NAMES[rules])) <= set(map(squash, index.by_name(rules)))


@pytest.mark.parametrize("rules", ["ffg", "d6", "d6-wounds"])
def test_every_entry_is_a_few_whole_lines(rules):
    for namesakes in index.by_name(rules).values():
        for entry in namesakes:
            lines = list(filter(None, entry.lines))
            assert lines, entry.name
            assert all(line.endswith((".", ":")) for line in lines), entry
            assert not re.search(r"[{}]|None|  ", entry.text), entry
            assert len(entry.text) < 450, entry


def test_every_kind_of_element_can_be_described():
    assert set(elements.WORDS) == set(get_args(el.AnyElement))
    described = {type(each) for effect in EFFECTS for each in effect.does if len(elements.described(each)) > 5}
    assert described == set(elements.WORDS)


@pytest.mark.parametrize(
    ("words", "values"),
    [
        (elements.ROLLS, el.Roll),
        (elements.WHEN, el.When),
        (elements.FORBIDDEN, el.Forbidden),
        (elements.LASTS, effects.Lasts),
        (elements.LOSSES, effects.Loss),
    ],
)
def test_every_limit_on_an_element_has_words(words, values):
    assert set(words) == set(get_args(values))


def test_an_elements_words_change_with_each_of_its_numbers():
    for element in (each for effect in EFFECTS for each in effect.does):
        for field in element.__struct_fields__:
            if type(number := getattr(element, field)) is int and number:
                changed = replace(element, **{field: number + 7})
                assert elements.described(changed) != elements.described(element), (element, field)


def test_no_words_are_left_for_a_rule_that_has_gone():
    assert set(ffg.WORDS["qualities"]) == set(weapons.QUALITY_SPELLINGS.values())
    assert set(ffg.WORDS["crew_actions"]) == {action.name for action in stations.ACTIONS}
    assert set(d6.WORDS["crew_actions"]) == {action.name.partition(":")[0] for action in d6_stations.ACTIONS}


def test_every_maneuver_and_spend_that_the_rules_make_has_its_words():
    """They are made one at a time as a fight calls for them, so only the source lists them all."""
    made = re.findall(r'Maneuver\(\s*"[a-z.-]+", f?"([A-Z][a-z ]*[a-z])', Path(maneuvers.__file__).read_text("utf-8"))
    assert "Guarded stance" in made
    assert set(made) <= set(ffg.WORDS["maneuvers"])
    source = "".join(Path(module.__file__).read_text("utf-8") for module in (spending, craft_spends))
    assert set(re.findall(r'Use\(\s*"([a-z-]+)"', source)) <= set(spending.SPENDS)
    with_no_change = set(re.findall(r'Use\("([a-z-]+)"\)', source))
    assert with_no_change == {key for key, row in spending.SPENDS.items() if row.narrated}


@pytest.mark.parametrize(
    ("rules", "typed", "phrases"),
    [
        ("ffg", "VICIOUS 2", ["+10", "the bot applies it"]),
        ("ffg", "side step", ["1 strain for each rank used", "upgrade on ranged attacks on them"]),
        ("ffg", "improved parry", ["a hit back"]),
        ("ffg", "Bad Cop", ["left to the table"]),
        ("ffg", "knockdown", ["**Quality**", "**Talent**"]),
        ("ffg", "head ringer", ["46 to 50", "Average"]),
        ("ffg", "vaporized", ["154 or more"]),
        ("ffg", "turn the story", ["a Triumph", "left to the table"]),
        ("d6", "incapacitated", ["0 Stamina Points"]),
        ("d6-wounds", "incapacitated", ["margin of 9"]),
        ("d6", "heavy cover", ["4D"]),
        ("d6", "force lightning", ["control or Perception", "Dark Side Point"]),
        (None, "wookiee", ["FFG: Species", "Wounds 14", "D6: Species", "Move 11"]),
    ],
)
def test_what_is_said(rules, typed, phrases):
    assert [phrase for phrase in phrases if phrase not in text(rules, typed).replace("\\", "")] == []


async def test_a_slip_is_mended_with_a_button_and_the_other_games_rules_are_unknown(table):
    await table("/table setup rules:ffg")
    await table.refuses("ana: /help topic:viscious", "Did you mean Vicious?")
    card = await table("ana: click Use Vicious")
    assert (card.title, card.private) == ("Vicious", True)
    await table.refuses("ana: /help topic:stamina points", "no help topic")
    assert (await table("ana: /help topic:recov")).title == guide.topics("ffg")["recovery"].title
    assert await table.suggest("/help", "topic") == list(guide.topics("ffg"))
    assert "Staggered" in await table.suggest("/help", "topic", "stagg")
