async def test_each_hit_is_reflected_with_a_click_and_a_late_one_waits_through_a_restart(ffg):
    await ffg("ana: /character set stats:wounds 30, reflect 2", "ana: /character weapon name:Basic lightsaber")
    await ffg("bo: /character weapon name:Blaster rifle qualities:linked 2")
    await ffg("bo: /attack target:Kira rolled:s4a", "bo: click Linked", "ana: click Reflect")
    assert ffg.wounds("Kira") == (0, 30)
    await ffg("ana: click Reflect")
    assert (ffg.wounds("Kira"), ffg.strain("Kira")) == ((6, 30), (6, 11))
    assert "Take the hit" in (await ffg("click Linked")).buttons
    await ffg.restart()
    await ffg.refuses("bo: click Take the hit", "another player")
    await ffg("ana: click Take the hit")
    assert (ffg.wounds("Kira"), ffg.strain("Kira")) == ((13, 30), (6, 11))
