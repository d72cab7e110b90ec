"""Cards fit a phone: their lines at 38 columns, with title and footer, over many seeded rolls."""

from importlib.resources import files

import pytest

NAMES = [("Dax", "Kira"), ("Sarenda", "Stormtrooper"), ("Kira Sunrider", "Stormtroopers")]
ROLLS = 25


def fits(answer, budget):
    assert answer.phone_lines <= budget, answer.text


@pytest.fixture(params=["icons", "no icons"])
def table(table, request):
    if request.param == "icons":
        names = [path.name.removesuffix(".png") for path in (files("data") / "icons").iterdir()]
        table.env.bot.icons.update({name: f"<:{name}:{10**17 + nth}>" for nth, name in enumerate(names)})
    return table


async def seat_ffg(table, attacker, target):
    await table(
        "/table setup rules:ffg-core",
        f"ana: /character new-ffg name:{attacker} wounds:12 strain:12 soak:3 weapon:Blaster rifle"
        " stats:agility 4, intellect 3, ranged heavy 2, stealth 2",
        f"bo: /character new-ffg name:{target} wounds:24 strain:12 soak:4 stats:ranged defense 1",
    )


async def test_rolls_and_checks(table):
    await seat_ffg(table, "Captain Sarenda", "Kira")
    await table("/condition add name:disoriented target:Captain Sarenda")
    for _ in range(ROLLS):
        fits(await table("ana: /roll dice:yyygbrppk label:Slicing the blast door"), 4)
        fits(await table("ana: /roll dice:7D+2 label:Slicing the blast door"), 4)
        fits(await table("ana: /check skill:Stealth difficulty:hard dice:b"), 5)
        fits(await table("ana: /check skill:Computers difficulty:daunting upgrade:1"), 5)


@pytest.mark.parametrize(("attacker", "target"), NAMES)
async def test_an_ffg_attack_as_it_waits_and_lands(table, attacker, target):
    await seat_ffg(table, attacker, target)
    landed = 0
    for _ in range(ROLLS):
        card = await table(f"ana: /attack target:{target} dice:b")
        fits(card, 7)
        if "Apply" in card.buttons:
            fits(await table("click Apply"), 9)
            await table("click Undo")
            landed += 1
    assert landed > ROLLS / 2


async def test_an_attack_with_each_critical(table):
    await seat_ffg(table, "Sarenda", "Stormtrooper")
    for d100 in range(3, 100, 5):
        await critical(table, d100)
    for _ in range(6):
        await table("/crit target:Stormtrooper rolled:1 modifier:-100")
    for d100 in range(43, 100, 5):
        await critical(table, d100)


async def critical(table, d100):
    table.dice.show(4, 4, 8, 8, 5, 2, 2, 1)  # 2 successes and 6 advantage.
    await table("ana: /attack target:Stormtrooper dice:b")
    fits(await table("ana: click Critical"), 7)
    table.dice.show(d100)
    card = await table("click Apply")
    assert "Critical" in card or "critical" in card
    fits(card, 13)
    await table("click Undo")


@pytest.mark.parametrize(("attacker", "target"), NAMES)
async def test_d6_checks_and_hits_with_a_fall_and_a_grip_roll(table, attacker, target):
    await table(
        "/table setup rules:d6",
        f"ana: /character new-d6 name:{attacker} strength:3D stats:blaster 6D weapon:Blaster rifle",
        f"bo: /character new-d6 name:{target} strength:2D stamina:9D dexterity:3D weapon:Blaster pistol",
    )
    falls = 0
    for _ in range(ROLLS):
        fits(await table("ana: /check skill:blaster difficulty:moderate actions:2"), 5)
        card = await table(f"/hit target:{target} weapon:Blaster rifle")
        fits(card, 9)
        await table("/undo")
        card = await table(f"ana: /attack target:{target} range:short actions:2")
        fits(card, 7)
        if "Apply" in card.buttons:
            card = await table("click Apply")
            fits(card, 9)
            falls += "Prone" in card and "Dexterity" in card
            await table("click Undo")
    assert falls > ROLLS / 3


@pytest.mark.parametrize("show", ["everyone", "me"])
async def test_status(table, show):
    await seat_ffg(table, "Captain Sarenda", "Kira")
    await table(
        "/character new-ffg name:Stormtroopers template:Trooper count:4",
        "/character new-ffg name:Inquisitor Vorn kind:nemesis wounds:20 strain:15 soak:3",
        *(f"/character new-ffg name:Guard {nth} kind:rival wounds:9 soak:3" for nth in range(1, 5)),
        "/stage on:all",
        "/hit target:Stormtroopers damage:12",
        "/wound target:Inquisitor Vorn amount:13",
        "/strain target:Inquisitor Vorn amount:4",
        "/wound target:Guard 2 amount:12",
        "/crit target:Kira rolled:1",
        "/crit target:Kira rolled:32",
        "/destiny light:2 dark:3",
        "/encounter start",
        "click Add NPCs",
        "/next",
        "ana: /attack target:Kira rolled:ss",
    )
    injuries = sum(len(table.who(name).injuries) for name in table.names() if not name.startswith("Guard"))
    fits(await table(f"/status show:{show}"), 3 + 2 * 2 + injuries + 3)
