"""`/character new`, its form, Mend and Edit."""

import pytest

from bot.store import forms


def boxes(answer):
    return {part["label"]: part["component"].get("value", "") for part in answer.result.modal["components"]}


@pytest.mark.parametrize("rules", ["ffg-core", "d6"])
async def test_each_ready_made_character_takes_two_taps(table, rules):
    await table(f"/table setup rules:{rules}")
    card = await table("ana: /character new")
    assert card.private
    for label in card.options[-6:]:
        table.dice.script.extend([3] * 5 * (rules == "d6"))
        await table(f"ana: click {label}")
        table.dice.script.clear()
        who = table.who(label.partition(" · ")[0])
        assert (who.owner, who.kind) == (table.server.member("ana").id, "pc")
        assert who.in_hand


async def test_a_ready_made_character_whose_name_is_taken_can_be_mended(ffg):
    await ffg("ana: /character new", "ana: click Tavi", "cy: /character new")
    assert "called Tavi Renn already" in await ffg.attempt("cy: click Tavi")
    await ffg("cy: click Mend", "cy: fill Name:Joss")
    assert ffg.who("Joss").sheet == ffg.who("Tavi Renn").sheet


async def test_a_species_fills_in_the_form_and_gives_the_thresholds(ffg):
    form = await ffg("cy: /character new", "cy: click Wookiee")
    assert list(boxes(form)) == ["Name", "Characteristics", "Skills", "Talents", "Gear"]
    assert boxes(form)["Characteristics"].startswith("Brawn 3, Agility 2")
    await ffg('cy: fill Name:Grrl Characteristics:"4 2 2 2 2 2" Gear:"vibro-ax, padded armor"')
    assert (ffg.wounds("Grrl"), ffg.strain("Grrl"), ffg.who("Grrl").soak) == ((0, 18), (0, 10), 6)
    assert not ffg.query("SELECT id FROM forms")


async def test_mend_has_all_that_was_typed_after_a_restart_and_after_other_forms(ffg):
    await ffg("cy: /character new", "cy: click Type my sheet")
    before = ffg.snapshot()
    refusal = await ffg.attempt('cy: fill Name:*Rix* Characteristics:"2 3 2 2 2 2" Skills:"COOL x2;  stelth 1"')
    assert refusal.private
    assert "add a species" in refusal
    assert ffg.snapshot() == before
    await ffg(*["cy: click Type my sheet"] * forms.MOST_FOR_A_USER)
    assert len(ffg.query("SELECT id FROM forms")) == forms.MOST_FOR_A_USER
    await ffg.restart()
    typed = {"Name": "*Rix*", "Characteristics": "2 3 2 2 2 2", "Skills": "COOL x2;  stelth 1"}
    assert boxes(await ffg("cy: click Mend")) == typed | {"Talents": "", "Gear": ""}
    assert "Stealth" in await ffg.attempt('cy: fill Characteristics:"2 3 2 2 2 2, human"')
    await ffg("cy: click Mend", 'cy: fill Skills:"cool 2, stealth 1"')
    assert ffg.who("*Rix*").sheet.skills == {"Cool": 2, "Stealth": 1}
    await ffg.refuses("cy: click Mend", "saved already")


async def test_the_form_reads_sentences_as_a_phone_types_them(ffg):
    await ffg("cy: /character new", "cy: click Human")
    await ffg(
        "cy: fill Name:Nima Characteristics:2 3 2 2 3 3. Soak 3 Skills:Ranged light 2. Charm 1 and cool 1 "
        "Talents:Grit and toughened Gear:Blaster pistol and 2 stim packs. Needle and thread, Mk. II scope, and 500cr."
    )
    sheet = ffg.who("Nima").sheet
    assert (sheet.skills, sheet.talents) == ({"Ranged (Light)": 2, "Charm": 1, "Cool": 1}, {"Grit": 1, "Toughened": 1})
    assert (ffg.who("Nima").in_hand, sheet.supplies, sheet.campaign.credits) == ("Blaster pistol", {"stimpack": 2}, 500)
    assert sheet.gear == ("Needle and thread", "Mk. II scope")
    await ffg("cy: /character show", "cy: click Edit", "cy: fill Talents:N/A")
    assert ffg.who("Nima").sheet.talents == {}


async def test_a_d6_form_reads_them_too(d6):
    await d6("cy: /character new", "cy: click Young Jedi")
    await d6("cy: fill Name:Ro Skills:Blaster 5d and dodge 4D + 1. Con 5d Powers:control pain and life sense Gear:none")
    sheet = d6.who("Ro").sheet
    assert [str(sheet.codes[name]) for name in ("blaster", "dodge", "con")] == ["5D", "4D+1", "5D"]
    assert ([name.lower() for name in sheet.powers], sheet.gear) == (["control pain", "life sense"], ())


async def test_the_form_and_edit_read_a_side_and_a_portrait_and_keep_them(ffg):
    picture = "https://example.com/w_1,h_2/wes.png"
    await ffg("/character new", "click Human")
    await ffg(f'fill Name:Wes Skills:"kind rival, side ally" Gear:"portrait {picture}, portrait of a lady"')
    await ffg("/character show character:Wes", "click Edit", "fill Skills:cool 2")
    wes = ffg.who("Wes")
    assert (wes.is_ally, wes.portrait, wes.sheet.gear) == (True, picture, ("portrait of a lady",))
    await ffg("/character show character:Wes", "click Edit")
    assert "Side ally → enemy" in await ffg('fill Skills:"cool 2; Side: enemy; portrait none"')
    assert (ffg.who("Wes").portrait, ffg.who("Wes").sheet) == ("", wes.sheet)
    await ffg("bo: /character show", "bo: click Edit")
    assert "GM" in await ffg.attempt("bo: fill Talents:kind nemesis")
    assert ffg.who("Dax").kind == "pc"


async def test_a_gm_needs_only_a_stock_name(ffg):
    await ffg("/character new-ffg name:Imperial officer scene:Dock", "/character new-ffg name:Thugs count:3")
    assert (ffg.who("Imperial officer").kind, ffg.who("Thugs").sheet.count) == ("rival", 3)
    await ffg.refuses("cy: /character new-ffg name:Smuggler", "species")


async def test_only_a_gm_makes_an_npc_in_the_form(ffg):
    line = 'fill Name:Thug Characteristics:"kind rival, wounds 9, soak 3"'
    await ffg("ana: /character new", "ana: click Type my sheet")
    assert "Only a GM" in await ffg.attempt(f"ana: {line}")
    assert (await ffg("/character new", "click Type my sheet", line)).private
    assert ffg.who("Thug").offstage


async def test_edit_keeps_what_changed_while_it_was_open_and_can_be_undone(ffg):
    form = await ffg("bo: /character show", "bo: click Edit")
    assert (boxes(form)["Skills"], boxes(form)["Gear"]) == ("Ranged (Heavy) 2", "Blaster rifle")
    await ffg("/character set character:Dax stats:agility 4, cool 1", "/wound target:Dax amount:3")
    await ffg.restart()
    before = ffg.who("Dax")
    answer = await ffg('bo: fill Name:Daxo Skills:"ranged heavy 3" Gear:"knife-sharpener, 2 stimpacks"')
    assert answer.text.splitlines()[1:-1] == [
        "Name Dax → Daxo",
        "Ranged (Heavy) 2 → 3",
        "Added Stimpacks 2",
        "Added Knife-sharpener",
        "Removed Blaster rifle",
    ]
    sheet = ffg.who("Daxo").sheet
    assert (sheet.characteristics["Agility"], sheet.skills["Cool"], ffg.wounds("Daxo")) == (4, 1, (3, 14))
    await ffg("bo: click Undo")
    assert ffg.who("Dax") == before


async def test_edit_in_d6(d6):
    form = await d6("bo: /character show", "bo: click Edit")
    assert list(boxes(form)) == ["Name", "Attributes", "Skills", "Powers", "Gear"]
    assert "Blaster 4D → 4D+1" in await d6("bo: fill Skills:blaster 4D+1")
    assert d6.stamina("Vessa") == (12, 12)


async def test_a_sheet_opens_only_for_those_who_may_change_it(ffg):
    await ffg("bo: /character show")
    assert (await ffg.refuses("ana: click Edit", "another player's")).result.modal is None
    await ffg("/character new-ffg name:Vorn kind:rival wounds:37 soak:4", "click Bring on")
    assert "Edit" not in (await ffg("ana: /character show character:Vorn")).buttons

    await ffg("/table settings npc_numbers:open", "ana: /character show character:Vorn")
    await ffg("/table settings npc_numbers:hidden")
    assert (await ffg.refuses("ana: click Edit", "a GM's")).result.modal is None
    answer = await ffg("/character show character:Vorn", "click Edit", "fill Characteristics:wounds 38")
    assert answer.private
    assert "37" not in await ffg("ana: /log")


async def test_mend_does_not_open_a_sheet_that_has_changed_hands(ffg):
    await ffg("bo: /character show", "bo: click Edit")
    await ffg.attempt("bo: fill Skills:nonsense 2")
    await ffg("/character transfer character:Dax player:ana")
    assert (await ffg.refuses("bo: click Mend", "another player's")).result.modal is None


async def test_a_change_answers_with_what_changed(ffg):
    answer = await ffg("bo: /character set stats:agility 4")
    assert answer.text.splitlines()[1:-1] == ["Agility 3 → 4"]
    answer = await ffg("bo: /character weapon name:Vibroknife")
    assert "Vibroknife (in hand): Melee" in answer
    assert "Blaster rifle" not in answer
    assert "Thresholds" not in answer


async def test_forgetting_a_user_erases_their_forms(ffg):
    await ffg("bo: /character show", "bo: click Edit")
    assert ffg.query("SELECT id FROM forms")
    await ffg("bo: /privacy", "bo: click Erase my id", "bo: click Erase it")
    assert not ffg.query("SELECT id FROM forms")
