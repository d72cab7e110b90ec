"""`/encounter simulate` through the real bot, and a simulated fight replayed through the real commands."""

import asyncio
import itertools
from contextlib import ExitStack
from types import SimpleNamespace

import discord
import pytest
from msgspec.structs import asdict

from bot.cards.simulation import chance, simulation_card
from bot.engine.caller import Caller
from bot.engine.commands import simulation
from bot.engine.workers import JOBS_A_SERVER, Worker
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6.combat import parry
from bot.rules.d6.moving import closing
from bot.rules.ffg import moving
from bot.rules.ffg.combat import dodging
from bot.rules.fight import acting, attacking, turn_order
from bot.rules.fight.by_id import ById
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import DO, Offer
from bot.rules.games import game_for
from bot.rules.simulation.estimates import Estimate, Risk
from bot.rules.simulation.trial import Trial
from tests.dice import ScriptedDice
from tests.rules.simulation.cast import lined_up, played, the_usual_cast, the_usual_fight


@pytest.fixture
async def docks(ffg, monkeypatch):
    monkeypatch.setattr(simulation, "FIGHTS", 40)
    await ffg(
        "/character new-ffg name:Patrol template:Trooper count:3 scene:Docks",
        "bo: /character set stats:true aim 1, quick draw, fearsome 1",
    )
    return ffg


async def test_the_card_is_private_and_nothing_changes(docks):
    before = docks.dump()
    card = await docks("/encounter simulate scene:docks")
    assert (card.private, docks.dump()) == (True, before)
    for phrase in ("Against Docks: Patrol", "Wins ", "usually ", "down ", "crit ", "dies ", "40 fights · ±15 points"):
        assert phrase in card
    assert "Kira: never attacks" in card
    assert "Unused by Dax: Fearsome" in card


async def test_it_is_the_gms_and_asks_for_a_scene_when_the_stage_is_empty(docks):
    assert "Patrol" not in await docks.refuses("ana: /encounter simulate scene:Docks", "Only a GM")
    await docks.refuses("/encounter simulate scene:Cantina", "no scene")
    await docks.refuses("/encounter simulate", "name a scene")
    assert "Against Docks" in await docks("click Use Docks")


async def test_a_running_encounter_goes_on_from_where_it_is(docks):
    await docks("/encounter start", "/encounter join character:Patrol, Dax", "/next", "/round")
    assert "from round 2" in await docks("/encounter simulate")


async def test_it_stops_at_its_deadline_with_the_fights_that_it_has(docks, monkeypatch):
    monkeypatch.setattr(simulation, "FIGHTS", 10**9)
    clock = iter([0, simulation.DEADLINE_S])
    monkeypatch.setattr(simulation, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    card = await docks("/encounter simulate scene:Docks")
    assert "in the time" in card or "There was time for" in card


@pytest.fixture
def edits(monkeypatch):
    """The footer of each card that is sent to take the place of a first answer."""
    footers, edit = [], discord.Interaction.edit_original_response

    async def watched(interaction, **contents):
        footers.append(contents["embed"].footer.text)
        return await edit(interaction, **contents)

    monkeypatch.setattr(discord.Interaction, "edit_original_response", watched)
    monkeypatch.setattr(simulation, "FIRST_FIGHTS", 20)
    monkeypatch.setattr(simulation, "time", SimpleNamespace(monotonic=lambda: 0))
    return footers


async def test_the_first_figures_come_early_and_the_same_card_is_refined(docks, edits):
    card = await docks("/encounter simulate scene:Docks")
    assert edits == ["20 fights so far · ±20 points", "40 fights · ±15 points"]
    assert (len(card.messages), card.private) == (1, True)
    assert "so far" not in card


async def test_slow_fights_are_shown_every_few_seconds_and_no_oftener(docks, monkeypatch):
    results = played(the_usual_fight("d6"), 3)

    async def three_fights(worker, play, series, fights, seconds):
        return series, results

    monkeypatch.setattr(Worker, "run", three_fights)
    monkeypatch.setattr(simulation, "FIGHTS", 1000)
    seconds, shown = itertools.count(), []
    clock = SimpleNamespace(monotonic=lambda: next(seconds))
    question = simulation.Question(the_usual_fight("d6"), 0, "", 0, put_on_foot=False)
    monkeypatch.setattr(simulation, "time", clock)
    result = await simulation.simulate(docks.env.bot.engine, Caller(user=1, channel=1), question, shown.append)
    assert [each.estimate.fights for each in (*shown, result)] == [9, 18, 27, 36, 45]
    assert "of 9 fights so far" in simulation_card(shown[0]).text


async def test_a_slow_draft_holds_up_no_fights_and_never_lands_on_the_last_figures(docks, edits, monkeypatch):
    edit, simulate, all_played = discord.Interaction.edit_original_response, simulation.simulate, asyncio.Event()

    async def noted(*args):
        result = await simulate(*args)
        all_played.set()
        return result

    async def slow(interaction, **contents):
        await all_played.wait()
        return await edit(interaction, **contents)

    monkeypatch.setattr(simulation, "simulate", noted)
    monkeypatch.setattr(discord.Interaction, "edit_original_response", slow)
    await docks("/encounter simulate scene:Docks")
    assert edits == ["20 fights so far · ±20 points", "40 fights · ±15 points"]


@pytest.mark.parametrize("failures", [1, 2])
async def test_the_last_figures_arrive_though_edits_fail(docks, edits, failures):
    docks.env.inject_error("PATCH", "/webhooks/*", status=400, times=failures)
    card = await docks("/encounter simulate scene:Docks")
    assert card.private
    assert "40 fights · ±15 points" in card


async def test_one_server_cannot_keep_the_simulator_from_another(docks):
    queue, here = docks.env.bot.engine.work_queue, docks.server.guild.id
    with queue.join_for_long(Caller(user=1, channel=1, guild=here)):
        await docks.refuses("/encounter simulate scene:Docks", "another fight for this server")
    with queue.join_for_long(Caller(user=1, channel=1, guild=1)), ExitStack() as their_other_jobs:
        with pytest.raises(Refusal, match="this server"), queue.join_for_long(Caller(user=2, channel=2, guild=1)):
            pass
        for user in range(2, JOBS_A_SERVER + 1):
            their_other_jobs.enter_context(queue.join(Caller(user=user, channel=user, guild=1)))
        assert "40 fights" in await docks("/encounter simulate scene:Docks")


async def test_only_a_few_simulations_run_at_once(docks):
    join = docks.env.bot.engine.work_queue.join_for_long
    with join(Caller(user=1, channel=1, guild=1)), join(Caller(user=2, channel=2, guild=2)):
        await docks.refuses("/encounter simulate scene:Docks", "busy simulating")
        assert "70.0%" in await docks("bo: /odds target:Kira")


def test_the_bounds_of_a_share_are_wilsons():
    estimate = Estimate(100, 0.9, 0, None, 0, 0, "critical", (), ())
    assert estimate.bounds(0.9) == pytest.approx((0.8256, 0.9448), abs=1e-4)
    assert estimate.bounds(0.5) == pytest.approx((0.5 - estimate.margin, 0.5 + estimate.margin))


@pytest.mark.parametrize(
    ("share", "margin", "written"),
    [(0.837, 3, "84%"), (0.837, 7, "85%"), (0.837, 15, "80%"), (0, 3, "<1%"), (1, 3, ">99%"), (0.02, 15, "<10%")],
)
def test_a_chance_has_no_more_digits_than_its_margin_supports(share, margin, written):
    assert chance(share, margin) == written


def verdict(*others, craft=(), fights=1000, won=0.9, stalemate=0.0, down=0.0, dead=0.0):
    risks = (Risk("Kira", down=down, gravely_hurt=0, dead=dead), *others)
    estimate = Estimate(fights, won, stalemate, (2, 3), down, dead, "critical", risks, craft)
    card = simulation_card(simulation.Simulation(estimate, "", ("Vorn",), 0, (), 0, put_on_foot=False, cut_short=False))
    return [card.title, *card.text.splitlines()]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (verdict(), "The party should win"),
        (verdict(won=0.45, stalemate=0.4), "It could go either way"),
        (verdict(fights=30, won=0.5), "The margin is too wide to tell"),
        (verdict(fights=100, won=0.5), "It could go either way"),
        (verdict(fights=30, won=1), "The party should win"),
        (verdict(fights=100, won=1), "The party all but surely wins"),
        (verdict(won=0.15, stalemate=0.45), "The party will probably not win"),
        (verdict(won=0.15), "The party will probably lose"),
        (verdict(won=0.01), "The party all but surely loses"),
        (verdict(won=0.97, down=0.6, dead=0.5), "The party all but surely wins, at a cost"),
        (verdict(fights=20, down=0.2, dead=0.2), "A death is a real risk."),
        (verdict(fights=20), "A death is unlikely."),
        (verdict(down=0.1, dead=0.029), "A death is possible."),
        (verdict(down=0.497), "A PC will probably go down."),
        (verdict(down=1, dead=0.99), "Expect a death."),
        (verdict(craft=[Risk("Krayt", down=0.81, gravely_hurt=0, dead=0.3)]), "A craft will probably be lost."),
        (verdict(Risk("Dax", down=None, gravely_hurt=0, dead=0)), "Probably no other PC goes down."),
    ],
)
def test_the_verdict_is_no_milder_than_the_figures(lines, words):
    assert words in lines


class Transcript:
    """Writes down each step that the tactics take, as the line that a GM would type or the control they would tap."""

    def __init__(self, monkeypatch):
        self.lines, self.rolls, self._dice = [], [], ScriptedDice(seed=5)
        self._depth, self._dodge, self._moves = 0, None, []
        for module, name, describe in [
            (turn_order, "start", lambda fight: ["/encounter start"]),
            (turn_order, "join", lambda fight, who, options: [f"/encounter join character:{who.name}"]),
            (turn_order, "next_turn", lambda fight: ["/next"]),
            (turn_order, "give_slot_to_first", self._slot),
            (acting, "take", self._maneuver),
            (
                parry,
                "defend",
                lambda play, who, options, **how: [f"/defend character:{who.name} skill:{options.skill}"],
            ),
            (attacking, "attack", self._attack),
            (attacking, "land", lambda fight, id_: ["APPLY"]),
            (attacking, "take", self._offer),
            (moving, "offer_of", self._route),
            (closing, "offer", lambda play, who, target, metres: ["/encounter show", f"click {target.name} ·"]),
        ]:
            monkeypatch.setattr(module, name, self._watched(getattr(module, name), describe))

    def roll(self, sides):
        self.rolls.append(self._dice(sides))
        return self.rolls[-1]

    def _watched(self, step, describe):
        def watched(*args, **kwargs):
            self._depth += 1
            try:
                result = step(*args, **kwargs)
                if self._depth == 1:
                    self.lines += describe(*args, **kwargs)
                return result
            finally:
                self._depth -= 1

        return watched

    def _slot(self, fight):
        return [f"/next character:{turn_order.candidates(fight)[0].name}"]

    def _route(self, route, who, target):
        """The card's Close in goes as far as it can, so a route is replayed a move at a time."""
        self._moves = [Offer("", move, "", None, menu=DO) for move in route.moves]
        return ["/encounter show", f"click {target.name} ·"]

    def _maneuver(self, fight, who, offer, chosen):
        if offer.key == "close-in" and self._moves:
            return self._moves
        if offer.name != "Dodge":
            return [offer]
        self._dodge = "click Dodge"
        return []

    def _attack(self, fight, options, who, target):
        typed = " ".join(f"{name}:{value}" for name, value in asdict(options).items() if value is not None)
        lines = [f"/attack character:{who.name} target:{target.name} {typed}"]
        if self._dodge or (fight.game.name == "FFG" and dodging.dodge_of(target, fight.game.rulings)):
            lines.append(self._dodge or "click Take it")
        self._dodge = None
        return lines

    def _offer(self, fight, id_, offer, chosen=()):
        return [f"click {offer.name} · {offer.price}", *(f"choose {fight.combatants[each].name}" for each in chosen)]


async def take_on_turn(table, offer):
    """Use the turn card's own control, though a Force power in another menu may have the same name."""
    card = await table("/encounter show")
    if not offer.menu:
        await table(f"click {offer.name}")
        return
    (menu,) = [control for control in card.controls if control.get("placeholder") == offer.menu]
    value = next(option["value"] for option in menu["options"] if option["label"].startswith(offer.name))
    await table.server.member("gm").select(card.messages[0], [value], custom_id=menu["custom_id"])


@pytest.mark.parametrize("rules", ["ffg-core", "d6", "d6-wounds"])
async def test_a_seeded_fight_replayed_through_the_real_commands_ends_in_the_same_state(table, rules, monkeypatch):
    party, opponents = the_usual_cast(rules)
    await table(f"/table setup rules:{rules}", "/table settings npc_numbers:open")
    for options in [*(replace(pc, kind="pc") for pc in party), *opponents]:
        typed = " ".join(f'{name}:"{value}"' for name, value in asdict(options).items() if value is not None)
        await table(f"/character new-{rules.partition('-')[0]} {typed}")
    await table("/stage on:all", *["/table settings reactions:skip"] * rules.startswith("d6"))
    cast = ById({who.id: who for who in table.characters()})
    start = lined_up(Fight(game=table.game(), combatants=cast, next_id=max(cast) + 1))

    with monkeypatch.context() as watching:
        transcript = Transcript(watching)
        trial = Trial(replace(start, game=game_for(start.game.settings, transcript.roll)), ScriptedDice(seed=1))
        while trial.verdict is None:
            trial.play_turn()

    table.dice.show(*transcript.rolls)
    for line in transcript.lines:
        if isinstance(line, Offer):
            await take_on_turn(table, line)
        elif line != "APPLY":
            await table(line)
        elif table.waiting():
            await table("click Apply")
    assert len(transcript.lines) > 50
    assert comparable(table.characters()) == comparable(trial.fight.combatants.values())


def comparable(characters):
    """Leave out what is only bookkeeping: an engagement's own number, and a typed defence's hold on Take lower."""
    numbers, found = {0: 0}, []
    for who in characters:
        changes = {}
        if who.place:
            changes["place"] = replace(who.place, engagement=numbers.setdefault(who.place.engagement, len(numbers)))
        if hasattr(who, "round"):
            held = {kind: getattr(who.round, kind) for kind in ("dodge", "parry")}
            changes["round"] = replace(who.round, **{kind: replace(it, can_lose=0) for kind, it in held.items() if it})
        found.append(replace(who, **changes))
    return found
