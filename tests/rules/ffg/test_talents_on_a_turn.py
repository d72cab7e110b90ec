"""The talents that rest on positions and on a counted turn, and those that are only a row of dice."""

import pytest

from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import maneuvers
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.vehicles import systems
from bot.rules.fight import acting, conditions, rolling
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.turn import RuleBroken
from tests.dice import face
from tests.rules.ffg.cast import Duel, check_pool, dice, game, injured, make
from tests.rules.ffg.test_positions import Scene
from tests.rules.ffg.test_turn import ACTOR, ALLY, FOE, Turn, armed, check
from tests.rules.fleet import Fleet


def given(fight, id_, *names):
    for name in names:
        fight.fight = fight.fight.after(conditions.gain(fight[id_], name))
    return fight


def will_roll(fight, successes, purples):
    """Script two green dice, and some blank purple ones."""
    fight.rules.dice.show(face("ability", successes), face("ability", ""), *[face("difficulty", "")] * purples)
    return fight


@pytest.mark.parametrize(
    ("stats", "counted"), [("", [1, 2]), ("quick draw", [0, 1]), ("quick draw, quick draw (improved)", [0, 0])]
)
def test_quick_draw_saves_a_maneuver_each_round(stats, counted):
    fight = Turn(armed(stats, "Blaster pistol", "Vibroknife"))
    for _ in range(2):
        draws = [fight.do(f"Draw {name}")[ACTOR].turn.maneuvers for name in ("Vibroknife", "Blaster pistol")]
        assert draws == counted
        fight.next()


def test_an_incidental_keeps_an_aim_and_needs_no_room_in_the_turn():
    fight = Turn(armed("quick draw", "Vibroknife", "Blaster pistol")).do("Aim", "Aim", "Draw Blaster pistol")
    assert (fight.shot().boost, fight.told(RuleBroken), "Draw Vibroknife" in fight.maneuvers) == (2, [], False)


def test_jump_up_stands_for_nothing_once_a_round_and_in_closing_in():
    fight = given(Turn(make("jump up")), ACTOR, "Prone").do("Stand", "Drop prone")
    assert (fight[ACTOR].turn.maneuvers, fight.maneuvers["Stand"].price) == (1, "2 strain")
    fight = given(Scene(actor=make("jump up", weapon="Vibroknife")), ACTOR, "Prone")
    assert (fight.close_in(), fight.range(), fight[ACTOR].used) == ("2 maneuvers, 2 strain", "engaged", ("Jump Up",))


@pytest.mark.parametrize(("stats", "offered"), [("", True), ("spare clip", False)])
def test_spare_clip_never_runs_dry(stats, offered):
    fight = Turn(make(stats, weapon="Blaster pistol")).attack("$")
    assert any("Out of ammo" in label for label in fight.everything) == offered


@pytest.mark.parametrize(
    ("ranks", "purples", "rolled", "stays"), [(1, 4, "s", False), (2, 3, "", True), (5, 1, "s", False)]
)
def test_hard_headed_is_the_one_action_of_the_staggered(ranks, purples, rolled, stays):
    fight = Turn(make(f"hard headed {ranks}"))
    assert "Hard Headed" not in fight.maneuvers
    will_roll(given(fight, ACTOR, "Staggered", "Immobilized"), rolled, purples)
    assert not fight[ACTOR].is_helpless
    assert fight.do("Hard Headed").told(PoolRolled)[-1].pool == dice("gg" + "p" * purples)
    assert (fight[ACTOR].has("Staggered"), "Hard Headed" in fight.maneuvers) == (stays, False)


def test_fearsome_frightens_each_engaged_foe_once():
    fight = Scene("short", make("fearsome 2"))
    assert "Fearsome" not in fight.maneuvers
    will_roll(fight.do("Engage"), "", 2).do("Fearsome")
    assert (fight.told(PoolRolled)[-1].pool, fight[FOE].has("Afraid")) == (dice("ggpp"), True)
    assert (fight[ACTOR].turn.maneuvers, fight.fight.turn.acted, "Fearsome" in fight.next().maneuvers) == (1, (), False)


def test_coordinated_assault_reaches_further_by_the_rank():
    assert "Coordinated Assault" not in Scene(actor=make("coordinated assault 1, leadership 1")).maneuvers
    fight = Scene(actor=make("coordinated assault 2, leadership 1")).do("Coordinated Assault", chosen=(ALLY,))
    assert (fight[ACTOR].turn.maneuvers, fight.by(ALLY, FOE, weapon="Unarmed").added.advantage) == (1, 1)


def test_stim_application_raises_a_characteristic_for_4_strain():
    fight = will_roll(Turn(make("stim application")), "s", 2).do("Agility +1", chosen=(ACTOR,))
    assert (fight[ACTOR].strain, fight.fight.turn.acted, check(fight, ACTOR, "Stealth")) == (4, (ACTOR,), dice("ggg"))
    assert will_roll(Turn(make("stim application")), "", 2).do("Agility +1", chosen=(ACTOR,))[ACTOR].conditions == ()


def ordered(stats, *troops):
    fight = Scene(actor=make(stats))
    options = CheckOptions(skill="Leadership", use="field commander", rolled="s")
    fight.fight, id_ = rolling.check(fight.fight, fight[ACTOR], options)
    assert fight.told(PoolRolled)[-1].pool.difficulty == 2
    for troop in troops[1:]:
        fight.fight = replace(fight.fight, combatants=fight.fight.combatants.put(troop, make(id_=troop)))
    (offer,) = [offer for offer in rolling.offers(fight.fight, id_) if offer.name == "Field Commander"]
    fight.fight = rolling.take(fight.fight, id_, offer, troops)
    return fight


def test_field_commander_gives_a_maneuver_for_1_strain():
    ally = ordered("field commander", ALLY)[ALLY]
    assert (ally.strain, maneuvers.left(ally), maneuvers.bill(ally, 3).strain) == (1, "2 maneuvers", 2)
    assert maneuvers.bill(ally, 4) is None


def test_field_commander_reaches_presence_allies_or_twice_that():
    with pytest.raises(Refusal, match="1 character at most"):
        ordered("presence 1, field commander", ALLY, 9)
    assert ordered("presence 1, field commander, field commander (improved)", ALLY, 9)[9].has("Under orders")


@pytest.mark.parametrize(("soak", "strain"), [(3, 1), (20, 0)])
def test_crippling_blow_that_deals_damage_makes_each_move_a_strain(soak, strain):
    fight = Scene(actor=make(f"soak {soak}"), foe=make("crippling blow", "nemesis", FOE, weapon="Blaster pistol"))
    assert fight.by(FOE, ACTOR, rolled="s", use="crippling blow") == dice("ggppp")
    assert fight.land().do("Move toward")[ACTOR].strain == strain


def test_rain_of_death_and_guns_blazing_take_off_the_die_that_their_way_of_firing_adds():
    fight = Turn(make("rain of death", weapon="Heavy blaster rifle"))
    plain = fight.shot()
    assert fight.do("Rain of Death").shot(autofire=True) == fight.shot() == plain
    fight = Turn(make("guns blazing", weapon="Blaster pistol"))
    assert (fight.shot(offhand="Blaster pistol", use="guns blazing"), fight[ACTOR].strain) == (dice("ggpp"), 2)
    with pytest.raises(Refusal, match="two pistols"):
        fight.shot(use="guns blazing")


def test_unarmed_parry_needs_no_blade_and_costs_2():
    target = make("parry 1, unarmed parry", weapon="Blaster pistol", in_hand=None)
    duel = Duel(game(), target, make("", "rival", 2, weapon="Vibroknife")).attack("3s").buy("Parry · 2 strain").land()
    assert (duel[1].wounds, duel[1].strain) == (2, 2)


@pytest.mark.parametrize(("ability", "left"), [("Dark Vision", "k"), ("Infravision", "kk"), ("Enhanced Vision", "k")])
def test_keen_sight_lessens_concealment_once(ability, left):
    fight = Scene(actor=make(ability, weapon="Blaster pistol")).scene("concealment", "night")
    assert fight.shot() == fight.shot(use=ability) == dice(f"ggpp{left}")
    assert check(fight, ACTOR, "Perception") == dice(f"gg{left}")


def flight(stats, foe=""):
    fleet = Fleet()
    template = next(name for name in fleet.game.vehicles.templates if "wing" in name.lower())
    fleet.craft("Ship", template, stats="handling 0").craft("Foe", template, "rival", stats=f"silhouette 1, {foe}")
    return fleet.person("Kira", "Ship", "pilot", stats).begin("Kira")


def test_full_throttle_raises_top_speed_for_cunning_rounds():
    fleet = flight("full throttle")
    usual = systems.top_speed(fleet["Ship"])
    assert fleet.act("Kira", "full throttle", rolled="s").told(PoolRolled)[0].pool == dice("ggppp")
    assert [systems.top_speed(fleet.next()["Ship"]) - usual for _ in range(2)] == [1, 0]


def test_a_crew_action_that_is_a_talent_needs_it():
    assert ["Fire Control" in flight(stats).on_turn("Kira") for stats in ("fire control", "")] == [True, False]
    with pytest.raises(Refusal, match="does not have Full Throttle"):
        flight("").act("Kira", "full throttle")


def shot(fleet):
    return fleet.attack("Kira", "Foe", rolled="0").told(PoolRolled)[0].pool


def test_fire_control_makes_targets_larger_until_the_next_turn():
    fleet = flight("fire control").act("Kira", "fire control")
    assert (fleet.fight.turn.acted, shot(fleet).difficulty, shot(fleet.next()).difficulty) == (
        (fleet["Kira"].id,),
        2,
        3,
    )


def test_starship_adversary_upgrades_shots_at_the_craft():
    assert shot(flight("", "starship adversary 2")).challenge == 2


def test_master_pilot_gives_the_action_back_in_a_starship_and_master_driver_does_not():
    fleet = flight("master pilot, master driver")
    assert "Master Pilot" not in fleet.on_turn("Kira")
    shot(fleet)
    (offer,) = [offer for offer in acting.offers(fleet.fight, fleet["Kira"]) if offer.name.startswith("Master")]
    fleet.fight = acting.take(fleet.fight, fleet["Kira"].id, offer, ())
    assert (offer.name, fleet["Kira"].strain, fleet["Kira"].turn.maneuvers) == ("Master Pilot", 2, 1)
    assert (fleet.fight.turn.acted, "Master Pilot" in fleet.on_turn("Kira")) == ((), False)


def test_the_force_is_my_ally_gives_back_an_action_spent_on_the_force():
    who = make("force rating 1, the force is my ally", weapon="Blaster pistol")
    assert "The Force Is My Ally" not in Turn(who).attack("0").maneuvers
    fight = Scene(actor=who).force("1 light").do("The Force Is My Ally").attack("0")
    assert (fight[ACTOR].strain, fight.told(RuleBroken)) == (2, [])


@pytest.mark.parametrize(
    ("talent", "skill", "chosen", "pool"),
    [
        ("galaxy mapper 2", "Astrogation", False, "ggppk"),
        ("street smarts 2", "Knowledge (Underworld)", False, "ggppk"),
        ("codebreaker 2", "Computers", True, "ggpk"),
        ("expert handler 2", "Survival", True, "ggppk"),
        ("outdoorsman 1", "Athletics", True, "ggppkk"),
        ("forager", "Survival", True, "ggppk"),
        ("utinni! 1", "Perception", True, "ggppkk"),
        ("sense emotions", "Charm", True, "ggbppkkk"),
        ("sleight of mind 2", "Stealth", True, "ggbbppkkk"),
        ("blooded 1", "Resilience", True, "ggbppkkk"),
        ("master of shadows", "Stealth", True, "ggpkkk"),
        ("sense danger", "Cool", True, "ggppk"),
        ("works like a charm, presence 4", "Mechanics", True, "ggggppkkk"),
        ("clever solution, cunning 3", "Mechanics", True, "gggppkkk"),
        ("stroke of genius, intellect 3", "Athletics", True, "gggppkkk"),
    ],
)
def test_a_talent_changes_a_check(talent, skill, chosen, pool):
    use = talent.partition(",")[0].rstrip(" 12") if chosen else None
    assert check_pool(make(talent), skill, dice="ppkkk", use=use, rolled="0") == dice(pool)
    assert (check_pool(make(talent), skill, dice="ppkkk", rolled="0") == dice(pool)) != chosen


def test_defensive_slicing_and_indistinguishable_hinder_a_check_against_their_owner():
    fight = Turn(foe=make("defensive slicing 2, indistinguishable 1", "nemesis", FOE))
    assert check(fight, ACTOR, "Computers", FOE) == dice("ggppkk")
    assert check(fight, ACTOR, "Perception", FOE, counter="indistinguishable") == dice("ggrp")


def test_steely_nerves_leaves_injuries_out_of_willpower_checks():
    fight = Turn(injured(make("steely nerves"), "fearsome-wound"))
    fight.fight = replace(fight.fight, destiny=Destiny(light=1))
    assert [check(fight, ACTOR, "Discipline"), check(fight.do("Steely Nerves"), ACTOR, "Discipline")] == [
        dice("ggp"),
        dice("gg"),
    ]


@pytest.mark.parametrize(
    ("talent", "skill"),
    [
        ("natural driver", "Piloting (Planetary)"),
        ("natural leader", "Leadership"),
        ("natural commando", "Stealth"),
        ("natural tinkerer", "Mechanics"),
        ("natural rogue", "Skulduggery"),
        ("natural athlete", "Coordination"),
        ("natural enforcer", "Streetwise"),
        ("natural outdoorsman", "Survival"),
        ("natural programmer", "Computers"),
        ("natural scholar", "Knowledge (Lore)"),
    ],
)
def test_a_natural_is_offered_a_reroll_of_their_own_skills(talent, skill):
    def is_offered(skill):
        fight = will_roll(Turn(make(talent)), "", 0)
        offers = rolling.offers(*rolling.check(fight.fight, fight[ACTOR], CheckOptions(skill=skill)))
        return talent in [offer.name.lower() for offer in offers]

    assert (is_offered(skill), is_offered("Charm")) == (True, False)
