"""Positions in FFG, played from the cards."""

from tests.dice import face


async def test_an_ax_a_rifle_and_a_grenade(ffg):
    await ffg(
        "ana: /character weapon name:Vibro-ax",
        "ana: /character set stats:brawn 3",
        "cy: /character new-ffg name:Ren wounds:14 strain:12 soak:4 stats:agility 3 weapon:Frag grenade",
        "/character new-ffg name:Vorn kind:nemesis wounds:90 strain:15 soak:3 weapon:Blaster rifle",
        "/encounter start",
    )
    for nth, name in enumerate(["Vorn", "Ren", "Dax", "Kira"], 1):
        await ffg(f"/encounter join character:{name} rolled:{nth} success")
    far = await ffg("click Begin", "ana: click Take slot", "ana: click Vorn · medium")
    assert (far.green, "Roll" in far.buttons) == (["Close in · 2 maneuvers, 2 strain"], False)
    assert "Dax, Ren ─medium─ [Kira + Vorn]" in await ffg("ana: click Close in")
    assert "Target engaged with an ally" in await ffg("ana: click End turn", "bo: click Take slot", "bo: click Vorn")
    stray = await ffg("bo: /attack target:Vorn rolled:2 success 1 despair")
    assert ("Dax → Kira" in stray.title, "engaged with the target" in stray) == (True, True)
    await ffg("click Apply", "bo: click End turn", "cy: click Vorn", "cy: click Close in · 1 maneuver")
    await ffg("cy: /attack target:Vorn rolled:1 success 2 advantage")
    assert "Blast will catch Kira." in await ffg("cy: click Blast 6 · Kira · 2 advantage")
    assert "will catch" not in await ffg("click Apply")
    assert [ffg.wounds(name)[0] for name in ("Kira", "Vorn", "Ren", "Dax")] == [7 + 4, 6, 0, 0]
    await ffg("cy: click End turn")
    assert "put at long from Dax" in await ffg("/attack target:Dax range:long rolled:1 failure")
    await ffg("/encounter set character:Kira, Ren range:engaged target:Vorn", "/next")
    await ffg("bo: /attack target:Vorn rolled:2 success 1 despair", "click Stray hit", "click Ren", "click Apply")
    assert [ffg.wounds(name)[0] for name in ("Kira", "Vorn", "Ren")] == [11, 6, 6]


async def test_an_open_slot_has_place_and_the_strip_keeps_the_party_on_its_side(ffg):
    await ffg("/character new-ffg name:Vorn kind:nemesis wounds:9 strain:9 soak:3")
    await ffg("/character new-ffg name:Guard kind:rival wounds:9 soak:3", "/encounter start range:short")
    for nth, name in enumerate(["Guard", "Vorn", "Dax", "Kira"], 1):
        await ffg(f"/encounter join character:{name} rolled:{nth} success")
    await ffg("click Begin")
    assert (await ffg("click Place")).title == "Place"
    card = await ffg("/encounter set character:Kira range:engaged target:Vorn", "/encounter show")
    assert "Dax ─short─ [Kira + Vorn] ─short─ Guard" in card


async def test_a_turn_says_once_how_its_character_stands(ffg):
    await ffg("/character new-ffg name:Vorn kind:nemesis wounds:9 strain:9 soak:3", "/encounter start")
    await ffg("/encounter join character:Vorn rolled:2 success", "ana: /encounter join rolled:1 success")
    await ffg("/hit target:Kira damage:6 qualities:burn 2")
    assert "🟢 Vorn · unhurt" in await ffg("click Begin")
    assert (await ffg("/next")).text.count("Wounds") == 1


async def test_a_chase_of_craft_moves_by_the_lead_in_speed(ffg):
    await ffg(
        "ana: /vehicle new name:Krayt template:YT-1300",
        "ana: /vehicle crew vehicle:Krayt",
        "/vehicle new name:Tie template:TIE/ln kind:rival",
        "/encounter start range:extreme",
        "click PCs flee",
        "ana: /encounter join rolled:4 success",
        "/encounter join character:Tie rolled:1 success",
    )
    ffg.dice.show(*[face("ability", "")] * 2, face("setback", ""), face("proficiency", "ss"))
    begun = await ffg("click Begin")
    assert "Tie gains 3 bands, to short range" in begun
    assert "Krayt ─short─ Tie" in begun
    assert "Move away" not in begun.options
    await ffg("ana: click End turn")
    assert "Tie gains 3 bands" in ffg.cards()[-2]


async def test_engage_and_disengage_are_a_maneuver_each(ffg):
    await ffg("/character new-ffg name:Vorn kind:nemesis wounds:9 strain:9 soak:3", "/encounter start range:short")
    await ffg("ana: /encounter join rolled:2 success", "/encounter join character:Vorn rolled:1 success")
    assert "[Kira + Vorn]" in await ffg("click Begin", "ana: click Vorn", "ana: click Engage")
    assert ffg.who("Kira").strain == 0
    assert "[Kira + Vorn]" not in await ffg("ana: click Disengage")
    assert ffg.who("Kira").strain == 2  # The second maneuver costs strain.
