"""Counted supplies: `/gear add` and `/gear give`, using them up, and Use anyway."""

import pytest

from tests.table import exported, same_game


def counts(table, name):
    return table.who(name).sheet.supplies


async def begin(table, foe):
    """Start a fight in which bo's character has the turn."""
    await table(foe, "/encounter start range:short" if "ffg" in foe else "/encounter start")
    for name, nth in zip([*table.names()[1::-1], "Vorn"], (3, 2, 1), strict=True):
        await table(f"/encounter join character:{name} rolled:{nth}{' success' * ('ffg' in foe)}")
    return await table("/next character:Dax" if "ffg" in foe else "click Begin")


FFG_FOE = "/character new-ffg name:Vorn kind:nemesis wounds:90 strain:30 soak:0"
D6_FOE = "/character new-d6 name:Vorn kind:npc strength:9D dexterity:2D"


async def test_a_stimpack_comes_from_whoever_gives_it_and_runs_out(ffg):
    await ffg("bo: /gear add item:Stimpacks count:2", "bo: /gear give item:stim to:Kira", "ana: /wound amount:11")
    assert "0 stimpacks left" in await ffg("bo: /recover stimpack target:Kira")
    assert (counts(ffg, "Dax"), counts(ffg, "Kira")) == ({"stimpack": 0}, {"stimpack": 1})
    asked = await ffg.refuses("bo: /recover stimpack target:Kira", "Dax has no stimpacks left")
    assert asked.buttons == ["Use anyway"]
    await ffg.restart()
    assert "had no stimpacks left" in await ffg("bo: click Use anyway")
    assert (ffg.wounds("Kira")[0], counts(ffg, "Dax")) == (2, {"stimpack": 0})
    await ffg("bo: /undo", "bo: /undo")
    assert counts(ffg, "Dax") == {"stimpack": 1}


async def test_whoever_has_never_had_a_count_is_never_asked(ffg):
    await ffg("ana: /wound amount:11", "ana: /gear add item:medpac count:0", *["ana: /recover stimpack"] * 2)
    assert (ffg.wounds("Kira")[0], counts(ffg, "Kira")) == (2, {"medpac": 0})


async def test_a_droid_takes_a_patch_and_several_patients_one_each(ffg):
    await ffg("ana: /character set stats:droid", "bo: /character set stats:3 patches, stimpack x1")
    await ffg("/character new-ffg name:Ren kind:pc wounds:9 strain:9 soak:1", "/wound target:party amount:6")
    await ffg("bo: /recover patch target:Kira")
    await ffg.refuses("bo: /recover stimpack target:Dax, Ren", "no stimpacks left")
    assert counts(ffg, "Dax") == {"repair patch": 2, "stimpack": 1}


async def test_a_tap_uses_a_stimpack_and_is_asked_when_there_is_none(ffg):
    await ffg("/wound target:party amount:10", "bo: /gear add item:stimpack")
    await begin(ffg, FFG_FOE)
    await ffg("/encounter set character:Dax range:engaged target:Kira")
    assert "0 stimpacks left" in await ffg("bo: click Stimpack", "bo: click Dax")
    assert counts(ffg, "Dax") == {"stimpack": 0}
    await ffg("bo: click Stimpack")
    asked = await ffg.attempt("bo: click Kira")
    assert (asked.private, asked.buttons, ffg.wounds("Kira")[0]) == (True, ["Use anyway"], 10)
    await ffg.restart()
    told = await ffg("bo: click Use anyway")
    assert (told.private, told.title, told.controls) == (True, "Used anyway", [])
    assert (ffg.wounds("Kira")[0], ffg.wounds("Dax")[0]) == (5, 5)
    await ffg.env.settle()
    (turn,) = [card for card in ffg.cards() if "End turn" in card.buttons]
    assert all(words in turn for words in ("Stimpack ×2", "had no stimpacks left"))


async def test_a_medpac_is_emptied_even_when_it_fails_and_on_a_tap(d6):
    await d6("bo: /character set stats:first aid 4D, medpacs 2", "/wound target:Kell amount:9")
    await d6("bo: /recover medpac target:Kell rolled:1")
    assert counts(d6, "Vessa") == {"medpac": 1}
    await begin(d6, D6_FOE)
    assert "0 medpacs left" in await d6("bo: click Medpac")
    assert counts(d6, "Vessa") == {"medpac": 0}
    await d6("/wound target:Vessa amount:5")
    await d6.refuses("bo: /recover medpac", "no medpacs left")


@pytest.mark.parametrize(("game", "name", "miss"), [("ffg", "Dax", "1 failure"), ("d6", "Vessa", "1")])
async def test_a_grenade_is_gone_hit_or_miss(table, game, name, miss):
    new = "new-ffg wounds:9 strain:9 soak:1" if game == "ffg" else "new-d6 strength:3D dexterity:3D"
    await table(f"/table setup rules:{game}", f"ana: /character {new} name:Kira")
    await table(f"bo: /character {new} name:{name} stats:2 frag grenades")
    await begin(table, FFG_FOE if game == "ffg" else D6_FOE)
    await table("bo: click Vorn", "bo: click Roll")
    assert counts(table, name) == {"Frag grenade": 1}
    assert "None left" not in await table(f"bo: /attack target:Vorn rolled:{miss}")
    await table.refuses(f"bo: /attack target:Vorn rolled:{miss}", "no Frag grenades left")
    await table("bo: click Use anyway")
    assert (len(table.attacks()), counts(table, name)) == (3, {"Frag grenade": 0})


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["ffg", "d6"])
async def test_the_turn_card_counts_grenades_and_stays_public_when_one_is_thrown_anyway(table, game, seed):
    new = "new-ffg wounds:9 strain:9 soak:1" if game == "ffg" else "new-d6 strength:3D dexterity:4D"
    await table(f"/table setup rules:{game}", f"ana: /character {new} name:Kira")
    await table(f"bo: /character {new} name:Dax stats:2 frag grenades")
    await begin(table, FFG_FOE if game == "ffg" else D6_FOE)
    table.dice.seeded.seed(seed)
    assert "Frag grenade ×1 left" in await table("bo: click Vorn", "bo: click Roll")
    await table("/encounter end", "bo: /gear add item:frag grenade count:-1", "/character remove character:Vorn")
    await begin(table, FFG_FOE if game == "ffg" else D6_FOE)
    await table("bo: click Vorn")
    assert "no Frag grenades left" in await table.attempt("bo: click Roll")
    assert (await table("bo: click Use anyway")).title == "Used anyway"
    await table.env.settle()
    assert "had no Frag grenades left" in table.cards()[-1]


async def test_a_weapon_changes_hands_as_damaged_as_it_was(ffg):
    await ffg(
        "bo: /character set stats:brawn 2, vibroknife",
        "bo: /character weapon name:Vibroknife",
        "bo: /attack target:Kira rolled:1 despair",
        "click Damage weapon",
    )
    await ffg("bo: /gear give item:vibroknife to:Kira")
    assert (ffg.who("Dax").wear, [(each.weapon, each.damage) for each in ffg.who("Kira").wear]) == (
        (),
        [("Vibroknife", 1)],
    )


async def test_item_suggests_what_is_carried_and_nothing_from_a_hidden_sheet(ffg):
    await ffg("bo: /character set stats:2 stimpacks, 0 patches, gear Glow rod x2, credits 5")
    await ffg(f"{FFG_FOE} stats:gear Secret plans", "click Bring on")
    own = await ffg.suggest("/gear give", "item", user="bo")
    assert own == ["stimpack", "credits", *ffg.who("Dax").weapon_names, "Glow rod"]
    assert "Frag grenade" in await ffg.suggest("/gear add", "item", "gren", user="bo")
    assert await ffg.suggest("/gear give character:Vorn", "item") == ["Secret plans"]
    assert await ffg.suggest("/gear add character:Vorn", "item", "secret", user="bo") == []


async def test_the_thrower_is_asked_and_not_the_target_who_reacts(d6):
    await d6("/table settings reactions:ask", f"{D6_FOE} stats:0 frag grenades")
    await d6.refuses("/attack character:Vorn target:Kell", "no Frag grenades left")
    await d6("click Use anyway")
    assert "grenades left" not in await d6("ana: click Take it")  # Nor is an NPC's count shown.
    assert len(d6.attacks()) == 1


async def test_a_reload_is_used_up_on_a_despair_and_not_on_limited_ammo(ffg):
    await ffg("bo: /gear add item:extra reload", "bo: /attack target:Kira rolled:1 despair", "click Out of ammo")
    await ffg("bo: /gear reload")
    assert counts(ffg, "Dax") == {"reload": 0}
    await ffg("bo: /character weapon name:Missile tube", "bo: /attack target:Kira rolled:1 failure", "bo: /gear reload")


async def test_credits_gear_and_weapons_change_hands(ffg):
    await ffg("bo: /gear add item:1,500 credits", "bo: /gear add item:Glow rod count:3")
    await ffg("bo: /character weapon name:Blaster rifle damage:11")
    answer = await ffg("bo: /gear give item:CREDITS to:kira count:200")
    assert all(words in answer for words in ("Credits 1,500 → 1,300", "Added Credits 200"))
    await ffg("bo: /gear give item:glow rods to:Kira", "bo: /gear give item:rifle to:Kira")
    dax, kira = ffg.who("Dax"), ffg.who("Kira")
    assert (dax.sheet.gear, dax.sheet.weapons, dax.in_hand) == (("Glow rod x2",), (), None)
    assert (kira.sheet.gear, kira.weapon_in_hand.damage) == (("Glow rod",), 11)
    await ffg("bo: /gear add item:glow rod count:-2", "bo: /gear add item:padded armour")
    assert (ffg.who("Dax").sheet.gear, ffg.who("Dax").soak) == ((), 6)


async def test_what_cannot_be_added_or_given_changes_nothing(d6):
    await d6("bo: /gear add item:medpac", D6_FOE, "click Bring on")
    await d6.refuses("bo: /gear give item:medpac to:Kell count:2", "has 1 of")
    await d6.refuses("bo: /gear give item:medpac to:Kell count:-1", "must be from 1")
    await d6.refuses("bo: /gear give item:credits to:Kell", "has 0 of")
    await d6.refuses("bo: /gear give item:medpac to:Vessa", "themself")
    await d6.refuses("bo: /gear give item:medpac to:Vorn", "Ask a GM")
    await d6.refuses("ana: /gear give item:medpac to:Kell character:Vessa", "another player's")
    await d6.refuses("bo: /gear add item:medpca", "Did you mean Medpac?")
    await d6.refuses("bo: /gear add item:medpac count:10000", "9,999")
    await d6.refuses("bo: /gear add item:2 medpacs count:2", "count already")
    await d6.refuses("bo: /gear add item:blaster pistol", "lists a weapon once")
    assert (await d6("/gear add item:medpac character:Vorn count:7")).private


async def test_counts_survive_an_export_and_an_older_file(ffg):
    block = "Dax [PC]\nBrawn 2, Soak 4, Wounds 14, Strain 12\nEquipment: 5 stimpacks"
    await ffg("bo: /character paste", f"bo: fill {block}", "bo: click Save", "bo: /gear add item:stimpack count:-4")
    await ffg("bo: /gear add item:rope", "bo: /character paste", f"bo: fill {block}", "bo: click Save")
    assert (counts(ffg, "Dax"), ffg.who("Dax").sheet.gear) == ({"stimpack": 1}, ("rope",))
    before = await exported(ffg)
    await ffg("gm in #other: /table restore file:table.json")
    assert same_game(before, await exported(ffg, "other"))
