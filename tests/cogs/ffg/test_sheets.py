import pytest

from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.dice import Pool
from tests.cogs.ffg.rolls import pool


async def test_a_sheet_from_a_species_then_stats_and_weapons(ffg):
    made = await ffg("cy: /character new-ffg name:Grrwl species:wook brawn:4 willpower:2 weapon:Vibro-ax")
    assert all(part in made for part in ("Grrwl", "Soak 4", "Vibro-ax"))
    assert (ffg.wounds("Grrwl"), ffg.strain("Grrwl"), ffg.who("Grrwl").in_hand) == ((0, 18), (0, 10), "Vibro-ax")
    changed = await ffg("cy: /character set stats:melee 2, armoured clothing, parry 1, toughened 1")
    assert (ffg.wounds("Grrwl"), ffg.who("Grrwl").soak) == ((0, 20), 5)
    assert all(part in changed for part in ("Melee defense 0 → 1", "Ranged defense 0 → 1", "Melee 2", "Parry 1"))
    armed = await ffg("cy: /character weapon name:Hook skill:melee damage:+2 crit:3 qualities:pierce 1, defensive 1")
    assert "Hook (in hand): Melee, damage Brawn +2, crit 3, engaged, Pierce 1" in armed
    assert "Defense 2 melee" in armed
    await ffg("cy: /character weapon name:Hook remove:true")
    assert ffg.who("Grrwl").in_hand == "Vibro-ax"
    await ffg.refuses("cy: /character set stats:agility 3, blaster 4D", "no stat called")
    await ffg.refuses("cy: /character weapon name:Hook damage:4D", "skill")
    await ffg.refuses("cy: /character new-ffg name:Ren willpower:2 soak:2", "species")


async def test_a_squad_takes_one_command_and_rolls_worse_as_it_falls(ffg):
    await ffg("/character new-ffg name:Patrol template:Trooper count:4")
    assert (ffg.standing("Patrol"), ffg.who("Patrol").soak) == ((4, 4), 5)
    await ffg("/attack character:Patrol target:Kira rolled:f")
    assert pool(ffg) == Pool(proficiency=3, difficulty=2)
    await ffg("/wound target:Patrol amount:10")
    await ffg("/attack character:Patrol target:Kira rolled:f")
    assert pool(ffg) == Pool(proficiency=1, ability=2, difficulty=2)


async def test_a_plus_adds_to_a_stat(ffg):
    await ffg("bo: /character set stats:soak +1, wounds+2, agility + 1, ranged heavy +1, cool +1, defense +1")
    dax = ffg.who("Dax")
    assert (dax.soak, dax.wound_pool, dax.characteristic("Agility")) == (5, 16, 4)
    assert dax.sheet.skills == {"Ranged (Heavy)": 3, "Cool": 1}
    assert (defense(dax, close=True), defense(dax, close=False)) == (1, 1)
    await ffg.refuses("bo: /character set stats:brawn +1", "Brawn has no single number")
    await ffg.refuses("bo: /character set stats:wounds +9999", "9,999")


async def test_a_droid_is_called_one_once(ffg):
    assert "droid" not in await ffg("/character new-ffg name:Unit species:droid brawn:1 willpower:1")


async def test_a_refusal_suggests_a_thing_under_one_name_only(ffg):
    await ffg.refuses("/hit target:Kira damage:5 qualities:peirce 1", "Did you mean Pierce?")


@pytest.mark.parametrize(("damage", "base"), [("+1", 6), ("-4", 1), ("Brawn+1", 3)])
async def test_a_sign_changes_a_melee_weapons_damage(ffg, damage, base):
    await ffg("bo: /character set stats:brawn 2", "bo: /character weapon name:Vibro-ax")
    await ffg("/character set character:Kira stats:soak 0")
    await ffg(f"/hit target:Kira attacker:Dax weapon:Vibro-ax damage:{damage}")
    assert ffg.wounds("Kira")[0] == base


async def test_and_changes_it_on_the_sheet(ffg):
    await ffg("bo: /character weapon name:Vibro-ax damage:+1")
    weapon = ffg.who("Dax").weapon_in_hand
    assert (weapon.damage, weapon.adds_brawn) == (4, True)


@pytest.mark.parametrize(("typed", "meant"), [("+1", "+2"), ("+1", "+1"), ("-2", "-1"), ("-2", "-2")])
async def test_a_signed_handling_is_asked_about(ffg, typed, meant):
    await ffg("ana: /vehicle new name:X template:x-wing")
    await ffg.refuses(f"ana: /character set character:X stats:armor +1, handling {typed}", "Is handling to be")
    await ffg(f"ana: click Handling {meant}")
    assert ffg.who("X").sheet.craft.handling == int(meant)
