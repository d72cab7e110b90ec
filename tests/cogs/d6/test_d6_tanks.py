"""`/recover bacta` with a healer, and hits on a craft and its crew together."""

from bot.rules.d6.events import TankRun


async def test_a_named_healer_runs_the_tank(d6):
    await d6("/wound target:Kell amount:4")
    d6.dice.show(5, 5)
    assert "two levels worse" in await d6("/recover bacta target:Kell healer:Vessa")
    assert (d6.event(TankRun), d6.state("Kell")) == (TankRun("Vessa", "first aid", 10, 31), "Incapacitated")


async def test_one_hit_on_a_craft_and_its_pilot(d6):
    await d6("ana: /vehicle new name:Krayt template:YT-1300", "ana: /vehicle crew vehicle:Krayt")
    await d6("/hit target:Krayt, Kell damage:40 resist:20")
    assert (d6.state("Krayt"), d6.state("Kell")) == ("Destroyed", "Dead")
