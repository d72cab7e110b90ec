"""Where everybody stands in a D6 encounter: placing, reach, moves, grenades and chases."""

import textwrap

import pytest

from bot.cards.text import PHONE_COLUMNS
from bot.rules.d6 import ground
from bot.rules.d6.combat.zones import GrenadeBurst
from bot.rules.d6.events import DamageRolled
from bot.rules.d6.moving.moves import Moved
from bot.rules.fight.place import Placed
from bot.rules.fight.turn import RuleBroken
from tests.cogs.d6.rolls import against, code, modifiers
from tests.table import exported, same_game

pytestmark = pytest.mark.usefixtures("quick_clicks")


@pytest.fixture
async def cast(d6):
    """Vessa has a pistol, Kell a vibro-ax and the guard a rifle. They act in that order."""
    await d6(
        "bo: /character set stats:perception 4D, running 4D, grenade 3D, first aid 3D, character points 2",
        "ana: /character weapon name:Vibro-ax",
        "/character new-d6 name:Guard kind:npc strength:2D rolled:60 stats:blaster 4D weapon:Blaster rifle",
    )
    return d6


async def begin(table, apart=""):
    start = f"/encounter start range:{apart}" if apart else "/encounter start"
    return await table(start, "bo: /encounter join rolled:99", "ana: /encounter join", "click Add NPCs", "click Begin")


async def next_round(table):
    """Go on to Vessa's next turn."""
    now = table.encounter().round
    while table.encounter().round == now or table.encounter().current != table.who("Vessa").id:
        card = await table("/next")
    return card


def at(table, name):
    return table.who(name).place and table.who(name).place.at


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("25", "25 m"), ("25m", "25 m"), ("25 Metres", "25 m"), ("1,000 meters", "1000 m"), ("LONG", "50 m")],
)
async def test_the_range_is_read_as_people_type_it(cast, typed, shown):
    assert f"The sides begin at {shown}" in await cast(f"/encounter start range:{typed}")


@pytest.mark.parametrize("typed", ["-5", "2.5", "99999999999", "yonder", "5 km"])
async def test_a_bad_distance_is_refused_with_an_example(cast, typed):
    await cast.refuses(f"/encounter start range:{typed}", "as in 25")
    await begin(cast)
    await cast.refuses(f"/encounter set character:Kell target:Guard range:{typed}", "as in 25")
    await cast.refuses(f"bo: /attack target:Guard range:{typed}", "as in 25")


async def test_the_start_card_says_20_metres_and_a_gm_changes_it(cast):
    assert "The sides begin at 20 m" in await cast("/encounter start")
    await cast.refuses("ana: click 50 m", "GM")
    assert "The sides begin at 50 m" in await cast("click 50 m")
    assert "Kell, Vessa ─50 m─ Guard" in await cast("click Add NPCs")


async def test_each_weapon_reads_the_distance_on_the_preview_the_odds_and_the_roll(cast):
    await begin(cast, "25")
    assert "25 m, medium" in await cast("bo: click Guard · 25 m")
    assert "25 m, medium" in await cast("bo: /odds target:Guard")
    assert "25 m, medium" in await cast("bo: click Roll")
    await cast("/attack character:Guard target:Vessa")
    assert against(cast) == {"25 m, short range": 10}


@pytest.mark.parametrize(("typed", "metres"), [("5", 5), ("short", 10), ("long", 31), ("point-blank", 2)])
async def test_a_typed_range_puts_the_attacker_there(cast, typed, metres):
    await begin(cast)
    assert f"put at {metres} m from Guard" in await cast(f"bo: /attack target:Guard range:{typed} rolled:1")
    assert (at(cast, "Vessa"), at(cast, "Guard")) == (20 - metres, None)


async def test_a_range_from_adjust_is_believed_at_the_roll(cast):
    await begin(cast, "200")
    assert "5 m, short" in await cast("bo: click Guard · 200 m", "bo: click Range · 5 m")
    assert at(cast, "Vessa") is None
    await cast("bo: click Roll")
    assert at(cast, "Vessa") == 195


async def test_a_typed_blow_closes_in_and_a_typed_shot_from_too_far_names_the_rule(cast):
    await begin(cast, "200")
    await cast("bo: /attack target:Guard rolled:1")
    assert (cast.event(RuleBroken).rule, at(cast, "Vessa")) == ("out of reach", None)
    await cast("/next", "ana: /attack target:Guard rolled:1")
    assert cast.event(Placed).range == "2 m"


@pytest.mark.parametrize(
    ("apart", "label", "left"),
    [
        ("7", "Close in · 5 m, free", 2),
        ("11", "Close in · 9 m, an action, then attack at −1D", 2),
        ("40", "Close in · 10 m, an action", 30),
    ],
)
async def test_close_in_goes_as_far_as_it_must_or_can(cast, apart, label, left):
    await begin(cast, apart)
    card = await cast("/next", f"ana: click Guard · {apart} m")
    assert (label in card.buttons, "Roll" in card.buttons) == (True, False)
    assert [each for each in card.options if each.startswith("Range")] == ["Range · 2 m"]
    card = await cast("ana: click Close in")
    assert (at(cast, "Kell"), "Roll" in card.buttons) == (int(apart) - left, "free" in label)
    if "then attack" in label:
        await cast("ana: click End turn", "/next", "ana: click Roll")
        assert modifiers(cast)["2 actions"] == "-1D"


async def test_speed_rises_two_steps_a_round_and_there_is_one_move_in_each(cast):
    await begin(cast, "200")
    card = await cast("bo: click Move toward")
    assert card.options == ["Half Move · 5 m, free", "Full Move · 10 m, an action"]
    card = await cast("bo: click Full Move")
    assert not {"Move toward", "Move away"} & set(card.options)
    await next_round(cast)
    card = await cast("bo: click Move away")
    assert card.options[2:] == ["Run · 20 m, an action, roll 10", "All-out · 40 m, the only action, roll 15"]
    cast.dice.show(5, 5, 5, 5)
    await cast("bo: click All-out")
    assert at(cast, "Vessa") == -30
    assert "Dodge" not in str((await cast("/attack character:Guard target:Vessa")).buttons)


@pytest.mark.parametrize(
    ("faces", "metres", "dice_next", "falls"),
    [
        ((5, 5, 5, 5), 10, "4D", False),
        ((5, 5, 5, 2), 10, "4D", False),
        ((4, 4, 4, 4), 5, "3D", False),
        ((3, 3, 3, 3), 5, "2D", True),
    ],
)
async def test_difficult_ground_calls_for_a_running_roll(cast, faces, metres, dice_next, falls):
    await begin(cast)
    await cast("/encounter set terrain:difficult", "bo: click Move toward")
    cast.dice.show(*faces)
    await cast("bo: click Full Move")
    assert (at(cast, "Vessa"), cast.who("Vessa").has("Prone")) == (metres, falls)
    await next_round(cast)
    await cast("bo: /check skill:blaster")
    assert code(cast) == dice_next


async def test_a_character_point_turns_a_fall_into_a_stumble_and_then_a_clean_run(cast):
    await begin(cast)
    await cast("/encounter set terrain:difficult", "bo: click Move toward")
    cast.dice.show(3, 3, 3, 3)
    assert "this round is lost" in await cast("bo: click Full Move · 10 m, an action, roll 20")
    cast.dice.show(3)
    card = await cast("bo: click Character Point")
    assert ("−3D this round" in card, "is lost" in card, "Prone" in card) == (True, False, False)
    assert (at(cast, "Vessa"), cast.who("Vessa").has("Prone"), cast.who("Vessa").stride.dice_lost) == (5, False, 3)
    cast.dice.show(5)
    assert "this round" not in await cast("bo: click Character Point")
    vessa = cast.who("Vessa")
    assert (at(cast, "Vessa"), vessa.stride.dice_lost, vessa.stride.dice_lost_next) == (10, 0, 0)
    assert (vessa.round.actions_lost, vessa.sheet.character_points) == (False, 0)


async def test_take_lower_turns_a_clean_run_into_a_stumble(cast):
    await cast("bo: /character set stats:running 5D")
    await begin(cast)
    await cast("/encounter set terrain:difficult", "bo: click Move toward")
    cast.dice.show(1, 5, 5, 5, 5)
    card = await cast("bo: click Full Move")
    assert (at(cast, "Vessa"), "Character Point" in card.buttons) == (10, False)
    assert "−3D this round" in await cast("click Take lower")
    assert at(cast, "Vessa") == 5


async def test_a_crouch_halves_the_move_and_lying_down_is_free_both_ways(cast):
    await begin(cast)
    assert (await cast("bo: click Lie down", "bo: click Move toward")).options == ["Crawl · 2 m, free"]
    card = await cast("bo: click Back", "bo: click Stand · free", "bo: click Crouch", "bo: click Move toward")
    assert card.options == ["Half Move · 2 m, free", "Full Move · 5 m, an action"]
    await cast("bo: click Half Move", "/attack character:Guard target:Vessa rolled:1")
    assert "crouching and moving" in against(cast)


async def test_one_move_is_undone_past_anothers(cast):
    await begin(cast)
    await cast("/encounter set character:Kell range:5 target:Guard")
    ((first,),) = cast.query("SELECT max(number) FROM actions")
    await cast("bo: click Move toward", "bo: click Half Move", f"/undo action:{first}")
    assert (at(cast, "Kell"), at(cast, "Vessa")) == (None, 5)


async def test_darkness_adds_its_dice_and_is_named(cast):
    await begin(cast)
    await cast("/encounter set concealment:moonlight")
    card = await cast("bo: click Guard · 20 m")
    assert ("against 15+2D" in card, "moonlight" in card) == (True, True)


async def test_aid_is_offered_within_reach_and_a_typed_one_names_the_rule(cast):
    await cast("/wound target:Kell amount:8")
    turn = await begin(cast)
    assert "Medpac · Kell" in turn.options
    await cast("/encounter set character:Kell range:3 target:Vessa")
    redrawn = cast.answer(turn.result)
    assert ("Kell ─3 m─ Vessa" in redrawn, "Medpac · Kell" in redrawn.options) == (True, False)
    await cast("bo: /recover medpac target:Kell healer:Vessa")
    assert cast.event(RuleBroken).rule == "out of reach"


async def test_a_dropped_weapon_stays_where_it_fell(cast):
    await begin(cast)
    await cast("/attack character:Guard target:Vessa called:weapon rolled:90")
    assert "Pick up · Blaster pistol" in (await cast("/encounter show")).options
    assert "Pick up · Blaster pistol" not in (await cast("bo: click Move away", "bo: click Half Move")).options


async def test_the_place_panel_is_a_gms_and_redraws_the_turn(cast):
    turn = await begin(cast)
    await cast.refuses("bo: click Place", "GM")
    panel = await cast("click Place")
    assert (panel.private, "Vessa is at 20 m from Guard" in panel) == (True, True)
    assert "Kell is at 5 m from Guard" in await cast("click Move Kell", "click 5 m")
    await cast("click Ground: difficult")
    assert "Vessa ─15 m─ Kell ─5 m─ Guard · difficult ground" in cast.answer(turn.result)


async def test_a_late_joiner_starts_with_their_side(cast):
    await begin(cast)
    await cast("/encounter set character:Guard range:70 target:Vessa")
    await cast("/character new-d6 name:Help kind:npc strength:2D", "/encounter join character:Help")
    assert at(cast, "Help") == 70


async def test_the_strip_of_a_hundred_is_three_lines(cast):
    for squad in ("Stormtrooper", "Scout", "Pirate", "Thug"):
        await cast(f"/character new-d6 name:{squad} kind:npc strength:2D count:20")
    await cast("/character new-d6 name:Droid kind:npc strength:2D count:17")
    await begin(cast)
    for nth in range(1, 13):
        await cast(f"/encounter set character:Thug {nth} range:{nth * 7} target:Vessa")
    card = await cast("/encounter show")
    (strip,) = [line for line in card.text.splitlines() if "─" in line]
    assert ("Vessa" in strip, len(textwrap.wrap(strip, PHONE_COLUMNS)) <= 3) == (True, True)


async def test_places_survive_an_export(cast):
    await begin(cast, "30")
    await cast("/encounter set concealment:thick smoke", "bo: click Move toward", "bo: click Half Move")
    before = await exported(cast)
    await cast("gm in #new: /table restore file:table.json")
    assert (same_game(before, await exported(cast, "new")), at(cast.at("new"), "Vessa")) == (True, 5)


@pytest.fixture
async def frag(cast):
    """The rules' example: from 0 m at 20 m, with others at 11, 15 and 24."""
    await cast("bo: /character weapon name:Frag grenade", "/character new-d6 name:Thug kind:npc strength:2D count:2")
    await begin(cast)
    await cast(
        "/encounter set character:Kell range:9 target:Guard", "/encounter set character:Thug 1 range:15 target:Vessa"
    )
    await cast("/encounter set character:Thug 2 range:24 target:Vessa")
    return cast


async def miss_by_seven_short(table):
    table.dice.show(*[2] * 7, 4, 3, 4)
    return await table("bo: /attack target:Guard weapon:Frag grenade rolled:11")


def blasted(table):
    hit = {name: table.events(DamageRolled, of=name) for name in table.names()}
    return {name: str(events[0].throw.code) for name, events in hit.items() if events}


async def test_a_grenade_that_misses_bursts_where_it_lands(frag):
    card = await miss_by_seven_short(frag)
    assert ("Lands 7 m short" in card, "Blast" in str(card.buttons + card.options)) == (True, False)
    await frag("click Apply")
    assert blasted(frag) == {"Kell": "5D", "Thug 1": "5D", "Guard": "2D"}


@pytest.mark.parametrize(("dodge", "escapes"), [(12, True), (11, False)])
async def test_a_dodge_above_the_throw_escapes(frag, dodge, escapes):
    await frag(f"ana: /defend rolled:{dodge}")
    await miss_by_seven_short(frag)
    await frag("click Apply")
    assert ("Kell" not in blasted(frag)) == escapes


async def test_a_point_that_makes_the_throw_a_hit_moves_the_burst(frag):
    await miss_by_seven_short(frag)
    frag.dice.show(5)
    assert "7 m short" not in await frag("bo: click Character Point · attack")
    await frag("click Apply")
    assert blasted(frag) == {"Kell": "2D", "Thug 1": "3D", "Thug 2": "4D"}


async def test_a_short_throw_catches_the_thrower_and_never_lands_behind_them(frag):
    await frag("/encounter set character:Vessa range:3 target:Guard")
    frag.dice.show(*[2] * 7, 4, 6)
    await frag("bo: /attack target:Guard weapon:Frag grenade rolled:1")
    burst = frag.event(GrenadeBurst)
    assert (burst.deviation, "Vessa" in burst.caught) == (-3, True)


async def test_a_volley_by_tap_leaves_out_whoever_cannot_reach(cast):
    await cast("/character new-d6 name:Thug kind:npc strength:2D count:3 weapon:Knife stats:perception 5D")
    await begin(cast)
    await cast("/encounter set character:Thug 1, Thug 2 range:2 target:Vessa", "/next", "/next")
    await cast("click Volley at Vessa", "click Roll", "click Take it")
    assert (len(cast.attacks()), at(cast, "Thug 3")) == (2, None)


@pytest.fixture
async def chase(d6):
    """The rules' example: a bike of Move 175 is 150 m ahead of Vessa's, of Move 200."""
    await d6(
        "bo: /vehicle new name:Swoop stats:scale speeder, hull 2D, move 200, maneuverability 9D weapon:Laser cannon",
        "bo: /vehicle crew vehicle:Swoop",
        "/vehicle new name:Scout template:74-Z",
        "/encounter start range:150",
        "/encounter join character:Scout rolled:99",
        "bo: /encounter join",
        "click Begin",
        "click Move away",
    )
    assert "325 m" in await d6("click Cruising")
    await d6("click End turn")
    return d6


@pytest.mark.parametrize(("speed", "gap"), [("Cruising", "125 m"), ("High", "0 m")])
async def test_a_chase_is_moves_with_the_gap_kept(chase, speed, gap):
    assert "Ram · two actions" not in (await chase("bo: click Craft")).options
    await chase("bo: click Back", "bo: click Move toward", f"bo: click {speed}")
    assert chase.event(Moved).gap == gap


async def test_a_parked_bike_gains_nothing_and_a_typed_ram_from_afar_names_the_rule(chase):
    await chase("/vehicle act vehicle:Scout action:Speed: stopped")
    await chase.refuses("/vehicle act vehicle:Scout action:Move", "stopped")
    await chase("bo: /vehicle act action:Ram")
    assert chase.event(RuleBroken).rule == "out of reach"


async def test_a_failed_move_covers_half_until_a_point_saves_it(chase):
    await chase("bo: /character set stats:character points 1", "bo: /vehicle act action:Move difficulty:20 rolled:15")
    assert at(chase, "Swoop") == 100
    chase.dice.show(5)
    await chase("bo: click Character Point")
    assert at(chase, "Swoop") == 200


async def test_starships_count_in_space_units(d6):
    await d6("ana: /vehicle new name:Krayt template:YT-1300", "ana: /vehicle crew vehicle:Krayt")
    await d6("/vehicle new name:Raider template:TIE")
    assert "craft at 10 units" in await d6("/encounter start")
    await d6("ana: /encounter join rolled:99", "click Add NPCs", "click Begin")
    assert "10 units, medium" in await d6("ana: click Raider · 10 units")
    await d6("ana: /attack target:Raider range:2 rolled:1")
    assert at(d6, "Krayt") == 8 * ground.SPACE_UNIT
