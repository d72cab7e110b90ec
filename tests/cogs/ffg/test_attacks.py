from bot.rules.common.events import Attacked
from bot.rules.ffg.dice import Pool, Symbols
from bot.rules.ffg.events import PoolRolled, Struck
from tests.cogs.ffg.rolls import pool, sources
from tests.dice import face


async def test_the_card_says_where_each_die_came_from_and_a_triumph_hits(ffg):
    await ffg(
        "/character new-ffg name:Vesk template:Bounty hunter", "/stage on:all", "/condition add target:Vesk name:prone"
    )
    ffg.dice.show(face("proficiency", "r"), *[1] * 8)
    card = await ffg("bo: /attack target:Vesk range:long dice:b")
    assert "1 success, 1 Triumph" in card
    ffg.told(Attacked, hit=True, damage=10)
    assert pool(ffg) == Pool(proficiency=2, ability=1, boost=1, challenge=1, difficulty=2, setback=2)
    assert sources(ffg) == {
        "Ranged (Heavy)": Pool(proficiency=2, ability=1),
        "Long range": Pool(difficulty=3),
        "Defense": Pool(setback=1),
        "Adversary": Pool(),
        "Target prone": Pool(setback=1),
        "Added": Pool(boost=1),
    }
    reasons = {source.label: source for source in ffg.event(PoolRolled).sources}
    assert (reasons["Ranged (Heavy)"].detail, reasons["Adversary"].upgrade_difficulty) == ("Agility 3, ranks 2", 1)
    assert all(reason in card for reason in ("Defense", "Adversary", "prone"))
    assert card.buttons[:2] == ["Apply", "Critical · Triumph"]
    await ffg.refuses("bo: /attack target:Vesk range:extreme", "reaches long range")


async def test_a_check_says_what_it_assumed_and_what_cancelled(ffg):
    ffg.dice.show(face("ability", "ss"), face("ability", "a"), face("challenge", "d"), face("difficulty", "tt"))
    card = await ffg("ana: /check skill:stealth difficulty:average upgrade_difficulty:1")
    assert all(word in card for word in ("Kira", "Stealth", "success", "1 threat", "1 Despair"))
    rolled = ffg.event(PoolRolled)
    assert rolled.symbols == Symbols(success=2, advantage=1, threat=2, despair=1)
    assert "no Agility on the sheet, so 2" in rolled.sources[0].detail
    working = await ffg.working(card)
    assert all(part in working for part in ("no Agility", "2 successes − 1 failure", "1 advantage − 2 threat"))
    assert "4 yellow, 4 red" in await ffg.working(await ffg("/roll dice:4y4r character:Kira"))


async def test_autofire_asks_who_is_hit(ffg):
    await ffg(
        "/character new-ffg name:Thugs template:Thug count:4",
        "/stage on:all",
        "bo: /character weapon name:Heavy blaster rifle",
    )
    await ffg("bo: /attack target:Thugs autofire:true rolled:s4a")
    assert (await ffg("bo: click Auto-fire")).options == ["Thugs", "Kira"]
    await ffg("bo: choose Kira")
    await ffg("click Apply")
    assert ffg.standing("Thugs") == (2, 4)
    ffg.told(Struck, cause="Auto-fire", damage=10, successes=1, soak=3, taken=8)
    assert ffg.wounds("Kira") == (8, 12)
    spent = await ffg("bo: click Auto-fire", "bo: choose Thugs")
    assert (ffg.standing("Thugs"), spent.buttons) == ((0, 4), ["Undo", "Details"])


async def test_a_blast_bought_on_a_miss_waits_for_apply(ffg):
    await ffg(
        "/table settings npc_numbers:open", "/character new-ffg name:Thugs template:Thug count:4", "/stage on:all"
    )
    await ffg("bo: /attack target:Thugs weapon:Frag grenade rolled:faaa")
    assert [attack.state for attack in ffg.attacks()] == ["missed"]
    await ffg("bo: click Blast 6 · 3 advantage", "bo: choose Thugs, Kira")
    assert (len(ffg.waiting()), ffg.wounds("Kira")) == (1, (0, 12))
    await ffg("click Apply")
    ffg.told(Struck, cause="Blast", damage=6, soak=3, taken=3, times=4)
    assert (ffg.standing("Thugs"), ffg.wounds("Kira")) == ((1, 4), (3, 12))


async def test_even_a_gms_attack_waits_for_a_reaction(ffg):
    await ffg("ana: /character set stats:parry 2, reflect 1")
    assert "Reflect · 3 strain" in (await ffg("/attack character:Dax target:Kira rolled:s")).buttons
    await ffg.refuses("bo: click Reflect", "Only their player")
    await ffg("ana: click Reflect")
    ffg.told(Struck, parried=3, soak=3, taken=4)
    assert (ffg.wounds("Kira"), ffg.strain("Kira")) == ((4, 12), (3, 11))
    await ffg("ana: click Undo")
    assert (ffg.wounds("Kira"), ffg.strain("Kira")) == ((0, 12), (0, 11))
    await ffg("ana: click Apply")
    assert (ffg.wounds("Kira"), ffg.strain("Kira")) == ((7, 12), (0, 11))
    await ffg("/attack character:Dax target:Kira weapon:Basic lightsaber rolled:s")
    await ffg("ana: click Parry")
    assert ffg.wounds("Kira") == (10, 12)


async def test_burn_ticks_until_it_is_put_out(ffg):
    await ffg("/attack character:Dax target:Kira weapon:Flame projector damage:5 rolled:saa")
    await ffg("click Burn 3")
    assert ffg.statuses("Kira") == {"Burning": 3}
    await ffg("/round")
    ffg.told(Struck, cause="Burning", damage=5, soak=3, taken=2)
    assert (ffg.wounds("Kira"), ffg.statuses("Kira")) == ((5, 12), {"Burning": 2})
    await ffg("ana: /condition remove name:burning", "/round")
    assert ffg.wounds("Kira") == (5, 12)
