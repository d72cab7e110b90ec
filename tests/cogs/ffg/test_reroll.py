from bot.rules.ffg.events import PoolRolled
from tests.cogs.ffg.rolls import pool
from tests.dice import face
from tests.rules.ffg.cast import dice

BLANK = 1


async def test_loose_dice_are_changed_by_place_with_no_table(table):
    table.dice.show(face("proficiency", "s"), face("difficulty", "t"), face("difficulty", "ff"))
    await table("ana: /roll dice:ypp label:The door")
    await table.refuses("bo: /reroll", "no recent roll")
    table.dice.show(BLANK)
    card = await table("ana: /reroll dice:P2")
    assert (card.title, "rerolled p2" in card, "The door" in card) == ("1 success, 1 threat", True, True)
    table.dice.show(face("boost", "aa"))
    card = await table("ana: /reroll add:b remove:p1")
    assert (card.title, "added 1 blue · removed 1 purple" in card) == ("1 success, 2 advantage", True)
    await table.refuses("ana: /reroll dice:p2", "has 1 difficulty die, not 2")
    await table.refuses("ana: /reroll remove:*", "takes dice")
    await table.refuses("ana: /reroll add:99g", "100")
    await table("ana: /roll dice:d6")
    await table.refuses("ana: /reroll", "narrative dice")


async def test_a_check_is_changed_until_it_is_spent(ffg):
    await ffg("ana: /roll dice:gg")
    ffg.dice.show(BLANK, BLANK, BLANK)
    await ffg("ana: /check skill:Cool difficulty:easy", "bo: /roll dice:g")
    await ffg.restart()
    ffg.dice.show(face("ability", "ss"), face("ability", "aa"), BLANK)
    card = await ffg("ana: /reroll")
    assert (card.title, "rerolled all" in card) == ("Kira: 2 successes, 2 advantage on Cool", True)
    await ffg("ana: click Notice")
    await ffg.refuses("ana: /reroll", "have been spent")
    await ffg("ana: /undo", "ana: /reroll remove:p")
    assert pool(ffg) == dice("gg")
    await ffg("ana: /roll dice:k", "ana: /reroll add:k")
    assert ffg.events(PoolRolled) == []  # The loose roll was the later, and is not stored.


async def test_an_attack_can_turn_from_miss_to_hit_and_back_until_it_is_applied(ffg):
    ffg.dice.show(*[BLANK] * 5)
    await ffg("bo: /attack target:Kira")
    ffg.dice.show(face("proficiency", "ss"))
    assert (await ffg("bo: /reroll dice:y1")).title == "Hit for 11: Dax → Kira"
    assert ((await ffg("bo: /reroll remove:y1")).title, ffg.waiting()) == ("Miss: Dax → Kira", [])
    await ffg("bo: /undo", "click Apply")
    assert ffg.wounds("Kira") == (8, 12)
    await ffg.refuses("bo: /reroll", "has been applied")


async def test_rolls_that_cannot_be_changed(ffg):
    await ffg("ana: /check skill:Cool rolled:s")
    await ffg.refuses("ana: /reroll", "by hand")
    await ffg("/wound target:Dax amount:3", "ana: /recover medicine target:Dax")
    await ffg.refuses("ana: /reroll", "has been applied")
    await ffg("ana: /check skill:Cool show:gm")
    await ffg.refuses("ana: /reroll dice:y9", "Only a GM can change a blind roll")
    await ffg("/encounter start", "ana: /encounter join")
    await ffg.refuses("ana: /reroll", "not one that can be changed")


async def test_d6_has_no_reroll(d6):
    await d6.refuses("ana: /reroll", "Character Point")


async def test_a_volley_is_not_one_roll(ffg):
    await ffg("/character new-ffg name:Thug kind:rival count:2 wounds:9 soak:2 weapon:Blaster pistol")
    await ffg("/attack character:Thug target:Dax")
    await ffg.refuses("/reroll", "volley")


async def test_a_talent_offers_no_reroll_once_the_hit_has_landed(ffg):
    await ffg("bo: /character set stats:natural marksman")
    ffg.dice.show(face("proficiency", "ss"), *[BLANK] * 4)
    waiting = await ffg("bo: /attack target:Kira")
    landed = await ffg("click Apply")
    offered = [any("Natural Marksman" in each for each in card.buttons + card.options) for card in (waiting, landed)]
    assert offered == [True, False]
    await ffg.refuses("bo: /reroll", "has been applied")
