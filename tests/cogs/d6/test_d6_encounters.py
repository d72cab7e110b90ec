"""Initiative by sides."""

import pytest

from bot.rules.common.events import SidesRolled
from bot.rules.fight.turn import CouldNotAct


@pytest.fixture
async def fight(d6):
    """Vessa (Perception 3D) and Kell (2D, assumed) against Thug (2D), all joined."""
    await d6(
        "bo: /character set stats:perception 3D",
        "/character new-d6 name:Thug template:Thug",
        "/encounter start",
        "ana: click Join",
        "bo: click Join",
        "click Add NPCs",
    )
    return d6


async def begin(fight, *faces):
    fight.dice.show(*faces or (4, 4, 4, 2, 2))
    return await fight("/next")


async def test_the_winning_side_acts_in_perception_order_and_each_round_rolls_anew(fight):
    card = await begin(fight)
    assert ("Vessa" in card.title, "PCs 12, NPCs 4" in card, fight.turn()) == (True, True, (1, "Vessa"))
    for player, following in [("bo", "Kell"), ("ana", "Thug")]:
        await fight(f"{player}: /next")
        assert fight.turn() == (1, following)
    await begin(fight, *(2, 2, 2, 3, 3), *(2, 2, 2, 5, 5))
    assert (fight.turn(), fight.events(SidesRolled)[-1]) == ((2, "Thug"), SidesRolled(pcs=6, npcs=10))


async def test_the_winners_may_go_last(fight):
    await begin(fight)
    card = await fight("bo: click Go last")
    assert (fight.turn(), "Go last" in card.options) == ((1, "Thug"), False)
    for name in ("Vessa", "Kell"):
        await fight("/next")
        assert fight.turn() == (1, name)
    await fight("/next")
    assert fight.turn()[0] == 2, "nobody has a second turn"


async def test_real_dice_stand_for_a_sides_first_roll(fight):
    await fight("ana: /encounter leave")
    await fight.refuses("ana: /encounter join skill:search", "best Perception")
    await fight("ana: /encounter join rolled:3")
    await begin(fight, 2, 2)
    fight.told(SidesRolled, pcs=3, npcs=4)


async def test_someone_stunned_does_not_roll_for_their_side(fight):
    await fight("/stun target:Vessa damage:3 resist:0")
    await begin(fight, 5, 5, 2, 2)
    fight.told(SidesRolled, pcs=10, npcs=4)
    fight.told(CouldNotAct, reason="Stunned")


async def test_the_fallen_are_passed_over(fight):
    await begin(fight)
    await fight("/wound target:Kell amount:14", "/next")
    assert fight.turn() == (1, "Thug")


async def test_a_stun_after_ones_turn_counts_from_the_next_round(fight):
    await begin(fight)
    await fight("/stun target:Vessa damage:3 resist:0", "/stun target:Kell damage:3 resist:0", "/round")
    assert (fight.statuses("Vessa")["Stunned"], fight.statuses("Kell")["Stunned"]) == (3, 2)


async def test_the_end_lifts_stun_and_warns_of_the_dying(fight):
    card = await fight("/stun target:Vessa damage:9 resist:0", "/wound target:Kell amount:26", "/encounter end")
    assert ("Stunned" in fight.statuses("Vessa"), "Still dying" in card) == (False, True)


async def test_copies_are_listed_briefly(d6):
    card = await d6("/character new-d6 name:Guard template:Stormtrooper count:6")
    points = ", ".join(str(d6.who(f"Guard {nth}").stamina.points) for nth in range(1, 7))
    assert f"Guard 1–6: ready\nStamina Points, in order: {points}\n" in card
    assert len(card.text.splitlines()) <= 18
    assert (await d6.working(card)).text.count("Stamina roll") == 6
