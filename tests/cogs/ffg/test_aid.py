"""Who may give aid, and to whom."""

import pytest

from tests.dice import face


async def test_the_unconscious_give_no_aid(ffg):
    await ffg("ana: /character set stats:force rating 1, power heal", "ana: /wound amount:12", "bo: /wound amount:3")
    await ffg("cy: /character new-ffg name:Unit species:droid", "cy: /wound amount:3")
    for line in (
        "ana: /recover stimpack",
        "ana: /recover stimpack target:Dax",
        "ana: /recover stimpack target:party",
        "ana: /recover patch target:Unit",
        "ana: /recover medicine target:Dax",
        "ana: /force power:Heal",
        "bo: /check skill:Athletics assist:Kira",
        "/recover stimpack target:Dax healer:Kira",
        "/recover rest healer:Kira",
    ):
        await ffg.refuses(line, "Kira is Incapacitated")
    await ffg("bo: /recover stimpack target:Kira")
    assert ffg.wounds("Kira") == (7, 12)


async def test_only_a_gm_gives_aid_to_an_npc(ffg):
    await ffg("/character new-ffg name:Patrol template:Trooper count:3", "/stage on:Patrol")
    await ffg("/wound target:Patrol amount:6", "ana: /character set stats:force rating 1, power heal")
    for aid in ("/recover stimpack", "/recover patch", "/recover medicine", "/recover injury", "/force power:Heal"):
        await ffg.refuses(f"ana: {aid} target:Patrol", "Ask a GM")
    await ffg("/recover stimpack target:Patrol healer:Kira")
    assert ffg.wounds("Patrol")[0] == 1


@pytest.mark.parametrize("aid", ["medpac", "stabilize"])
async def test_the_same_holds_in_d6(d6, aid):
    await d6("/character new-d6 name:Guard template:Trooper", "/stage on:Guard")
    await d6.refuses(f"ana: /recover {aid} target:Guard", "Ask a GM")
    await d6("/wound target:Kell amount:14")
    await d6.refuses(f"ana: /recover {aid} target:Vessa", "cannot treat anyone")


async def test_a_stimpack_spoils_its_givers_aim(ffg):
    await ffg("ana: /wound amount:9", "bo: /condition add name:Aiming", "bo: /recover stimpack target:Kira")
    assert not ffg.who("Dax").has("Aiming")


async def test_the_partys_advantage_recovers_strain_too(ffg):
    await ffg("/strain target:party amount:6", "/encounter end")
    ffg.dice.show(face("ability", "s"), face("ability", "aa"), face("ability", "a"), face("ability", ""))
    await ffg("click Recover strain")
    assert (ffg.strain("Kira"), ffg.strain("Dax")) == ((3, 11), (5, 12))
    await ffg("/undo")
    assert (ffg.strain("Kira"), ffg.strain("Dax")) == ((6, 11), (6, 12))
