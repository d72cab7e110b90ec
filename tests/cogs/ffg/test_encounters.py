import pytest

from bot.rules.common.events import EffectEnded, RoundEnded
from bot.rules.ffg.dice import Pool
from bot.rules.ffg.events import Harmed, PoolRolled
from tests.cogs.ffg.rolls import sources


def scores(table):
    """Each entrant's side, and their successes and advantage."""
    names = {who.id: who.name for who in table.characters()}
    return {names[entrant.character]: (entrant.side, entrant.score) for entrant in table.encounter().entrants}


@pytest.fixture
async def fight(ffg):
    """An encounter about to begin, whose slots are PC (Kira's), NPC, PC."""
    await ffg(
        "/character new-ffg name:Thugs template:Thug count:2",
        "/encounter start",
        "ana: /encounter join rolled:sss",
        "bo: /encounter join rolled:sa",
        "/encounter join character:Thugs rolled:ss",
    )
    return ffg


async def test_joining_is_one_click_and_the_npcs_roll_together(ffg):
    await ffg.refuses("/next", "no encounter")
    await ffg("/character new-ffg name:Officer template:Officer count:2", "/encounter start")
    await ffg.refuses("/encounter start", "is running")
    await ffg.refuses("/next", "Nobody has joined")
    ffg.dice.show(4, 5)
    assert "Kira" in await ffg("ana: click Join · Cool")
    ffg.told(PoolRolled, skill="Cool")
    assert scores(ffg) == {"Kira": ("pc", (2, 1))}
    await ffg.refuses("ana: click Join", "already")
    await ffg.refuses("bo: click Add NPCs", "Only a GM")
    await ffg("click Add NPCs")
    assert list(scores(ffg)) == ["Kira", "Officer 1", "Officer 2"]
    await ffg("bo: /encounter join rolled:ftt")
    assert scores(ffg)["Dax"] == ("pc", (-1, -2))
    await ffg.refuses("ana: click Begin", "Only a GM")
    joining = await ffg("/encounter show")
    await ffg("/encounter end")
    assert "over" in await ffg.click_as_it_was("bo", joining, "Join")


async def test_any_ally_takes_a_slot_once_a_round(fight):
    opened = await fight("/next")
    assert fight.turn() == (1, "pc slot")
    assert all(part in opened for part in ("Round 1", "Kira, Dax", "NPC, PC"))
    await fight.refuses("/next character:Thugs", "other side")
    await fight.refuses("ana: click Dax", "another player")
    await fight("bo: click Take slot")
    assert fight.turn() == (1, "Dax")
    assert (await fight.click_as_it_was("ana", opened, "Take slot")).private
    await fight.refuses("ana: /next", "Only they, or a GM")
    await fight.restart()
    await fight("bo: /next")
    assert fight.turn() == (1, "Thugs")
    await fight.refuses("/next character:Dax", "has had a turn")
    assert "Then:" not in await fight("/next")
    assert fight.turn() == (1, "Kira")
    await fight("ana: /next")
    fight.told(RoundEnded, number=1)
    assert fight.turn() == (2, "pc slot")
    assert "Kira" in (await fight("ana: /undo", "/encounter show")).title
    assert fight.turn() == (1, "Kira")


async def test_the_card_promises_only_slots_that_someone_can_fill(fight):
    await fight("/wound target:Thugs amount:8")
    assert (await fight("/next")).text.count("Then: PC\n") == 1
    await fight("click End turn")
    assert fight.turn() == (1, "pc slot")
    assert "Then:" not in await fight("ana: /next")
    await fight("ana: /next")
    fight.told(RoundEnded, number=1)


async def test_slowed_down_waits_for_the_last_slot(fight):
    await fight("/crit target:Kira rolled:6")
    await fight("/next")
    assert fight.turn() == (1, "Dax")
    await fight("/next", "/next")
    assert fight.turn() == (1, "Kira")
    assert (await fight("/next")).options == ["Kira", "Dax"]
    fight.told(EffectEnded, name="Slowed Down")


async def test_a_turn_says_what_ticked_is_owed_and_ran_out(fight):
    await fight("/crit target:Kira rolled:100 modifier:31", "/crit target:Kira rolled:6", "/next")
    await fight("/condition add target:Kira name:immobilized")
    began = await fight("ana: /next")
    for track in ("wounds", "strain"):
        fight.told(Harmed, cause="Bleeding Out", track=track, amount=1)
    assert all(part in began for part in ("Bleeding Out", "No free maneuver", "No maneuvers"))
    await fight("ana: /next")
    assert {event.name for event in fight.events(EffectEnded)} == {"Distracted", "Immobilized"}
    await fight("/round")
    assert fight.wounds("Kira") == (1, 12)


async def test_those_who_are_down_have_no_turn_and_still_bleed(fight):
    await fight("/crit target:Kira rolled:100 modifier:31", "/wound target:Kira amount:12")
    await fight("/next")
    assert fight.turn() == (1, "Dax")
    await fight("/next", "/next")
    fight.told(RoundEnded, number=1)
    assert (fight.wounds("Kira"), fight.turn()) == ((13, 12), (2, "Dax"))


async def test_coming_and_going_in_the_middle_of_a_round(fight):
    await fight("/next", "bo: /next", "bo: /encounter leave", "/character remove character:Thugs")
    await fight.refuses("bo: /encounter leave", "not in the encounter")
    await fight("cy: /character new-ffg name:Ren wounds:9 strain:9 soak:1", "cy: /encounter join rolled:5s")
    assert (await fight("/next")).options == ["Ren", "Kira"]
    assert fight.turn() == (1, "pc slot")
    await fight("cy: /next", "cy: /next")
    assert fight.turn() == (1, "Kira")


async def test_the_end_stops_what_was_timed_and_can_be_undone(fight):
    opened = await fight("/next")
    await fight("/crit target:Kira rolled:86", "/hit target:Kira damage:0 qualities:ensnare 9, knockdown")
    await fight("/encounter end")
    assert {event.name for event in fight.events(EffectEnded)} == {"Compromised", "Immobilized"}
    assert fight.statuses("Kira") == {"Prone": None}
    assert (await fight.click_as_it_was("gm", opened, "Take slot")).private
    await fight("/undo")
    await fight("ana: /check skill:Cool")
    assert sources(fight)["Compromised"] == Pool(difficulty=1)
    assert fight.turn() == (1, "Kira")


async def test_undoing_a_turn_shows_whose_it_is_again(ffg):
    await ffg("/encounter start", "ana: /encounter join rolled:ss", "/next", "/round")
    assert "Round 1: Kira" in await ffg("/undo")
    assert ffg.turn() == (1, "Kira")
    await ffg("click End turn")
    assert ffg.turn() == (2, "Kira")
