import msgspec
import pytest

from bot.rules.ffg.effects import Effect
from bot.rules.ffg.elements import AddsDamage, AddsDice, ChangesAttack, ChangesPool, Element, Heals, Reminds
from bot.rules.ffg.talents.rows import CHOSEN


def effect(*elements):
    return msgspec.convert({"name": "Lucky", "text": "Smile.", "does": elements}, Effect)


@pytest.mark.parametrize(
    ("element", "reason"),
    [
        ({"type": "grants wishes"}, "Invalid value 'grants wishes'"),
        ({"type": "changes pool"}, "Invalid value 'changes pool'"),
        ({"type": "adds dice", "wounds": 1}, "unknown field `wounds`"),
        ({"type": "adds dice", "on": "birthdays"}, "birthdays"),
        ({"type": "inflicts"}, "missing required field `condition`"),
    ],
)
def test_a_faulty_element_is_refused_on_loading(element, reason):
    with pytest.raises(msgspec.ValidationError, match=reason):
        effect(element)


def test_an_element_has_its_effects_words_unless_it_has_its_own():
    lucky = effect({"type": "reminds", "at": "turn"}, {"type": "adds dice", "name": "luck", "boost": 1})
    assert lucky.does == (Reminds(name="Lucky", at="turn", text="Smile."), AddsDice(name="luck", boost=1))


def test_elements_are_found_by_their_kind_or_family_at_their_ranks():
    lucky = effect({"type": "adds damage", "amount": 2}, {"type": "adds dice", "boost": 1, "flat_boost": 1}).times(3)
    assert lucky.elements(ChangesAttack) == (AddsDamage(name="Lucky", amount=6),)
    assert [each.source().pool.boost for each in lucky.elements(ChangesPool)] == [4]
    assert (lucky.elements(Element), lucky.elements(Heals)) == (lucky.does, ())


def test_every_chosen_talent_does_something_and_one_chosen_after_a_hit_does_one_thing():
    talents = [row for rows in CHOSEN.values() for row in rows]
    assert [row.name for row in talents if not row.does] == []
    assert {len(row.elements(ChangesAttack)) for row in talents if row.chosen == "after a hit"} == {1}
