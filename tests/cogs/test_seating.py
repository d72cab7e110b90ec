"""Seating the party by skill, from a craft's menu."""

import pytest

SKILLS = {
    "ffg": {"Wrench": "mechanics 4", "Ace": "piloting space 4, gunnery 4", "Shot": "gunnery 3", "Idle": "cool 1"},
    "d6": {
        "Wrench": "space transports repair 7D",
        "Ace": "space transports 8D, starship gunnery 8D",
        "Shot": "starship gunnery 7D",
        "Idle": "con 4D",
    },
}


def stations(table):
    return {who.name: who.aboard.station for who in table.characters() if who.aboard}


@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_one_tap_puts_everyone_where_they_are_best(table, rules):
    await table(f"/table setup rules:{rules}", "/vehicle new name:Krayt template:YT-1300 side:party")
    await table.refuses("click Seat the party", "Nobody")
    for name, stats in SKILLS[rules].items():
        await table(f"{name.lower()}: /character new-{rules} name:{name} template:Bounty hunter kind:pc stats:{stats}")
    await table("wrench: /vehicle crew vehicle:Krayt station:pilot", "ace: /vehicle crew vehicle:Krayt station:copilot")
    await table.refuses("ace: click Seat the party", "Only a GM")

    await table("click Seat the party")
    idle = "gunner" if len(table.who("Krayt").weapon_names) > 1 else "copilot"
    assert stations(table) == {"Ace": "pilot", "Shot": "gunner", "Wrench": "engineer", "Idle": idle}
    await table.refuses("click Seat the party", "already")
    await table("/undo")
    assert stations(table) == {"Wrench": "pilot", "Ace": "copilot"}

    await table(
        "/wound target:Ace amount:" + {"ffg": "40", "d6": str(table.vitals("Ace").gauges[0].maximum + 1)}[rules]
    )
    await table("click Seat the party")
    assert stations(table)["Ace"] == "passenger"
