"""The party changes craft from an encounter's first card, in either game."""

import pytest


@pytest.mark.parametrize(("game", "first"), [("ffg", "TIE"), ("d6", "landspeeder")])
async def test_the_party_boards_a_second_craft(table, game, first):
    await table(
        f"/table setup rules:{game}",
        f"ana: /character new-{game} name:Rix template:Bounty hunter kind:pc",
        f"bo: /character new-{game} name:Kell template:Bounty hunter kind:pc",
        f"ana: /vehicle new name:Skiff template:{first}",
        "ana: /vehicle new name:Mynock template:YT-1300",
    )
    await table("/encounter start", "click Board Skiff", "click Leave Skiff", "click Board Mynock")
    assert [table.who(name).aboard.craft for name in ("Rix", "Kell")] == [table.who("Mynock").id] * 2
