import pickle

from bot.rules.common.values import replace
from bot.rules.ffg.elements import Element
from bot.store.codec import encode
from tests.rules.simulation.cast import the_usual_fight


def test_what_was_worked_out_from_old_fields_is_not_carried_over():
    kira = the_usual_fight("ffg").living[0]
    assert kira.elements(Element)
    assert kira.sheet.acting
    untalented = replace(kira, sheet=replace(kira.sheet, talents={}))
    assert (untalented.elements(Element), untalented.sheet.acting) == ((), {})


def test_what_was_worked_out_is_not_stored_or_compared():
    asked, fresh = (the_usual_fight("ffg").living[0] for _ in range(2))
    fresh = replace(fresh, sheet=replace(fresh.sheet))
    assert asked.elements(Element)
    assert "unasked" in vars(asked.sheet)
    assert "unasked" not in vars(fresh.sheet)
    assert asked == fresh
    assert encode(asked) == encode(fresh)
    assert pickle.loads(pickle.dumps(asked)).elements(Element) == fresh.elements(Element)
