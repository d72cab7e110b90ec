"""The Force in the FFG game, as rules: pips and their costs, committed dice, and each power that acts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.common.events import Reminded
from bot.rules.common.options import AidOptions, AttackOptions, ForceOptions, JoinOptions, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import creation, harm
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.force import lasting, powers, turn, using
from bot.rules.ffg.force.state import Commitment, ForceState, Ward
from bot.rules.ffg.weapons import WEAPONS
from bot.rules.fight import rolling, turn_order
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.destiny import Destiny
from tests.rules.ffg.cast import Duel, dice, game, injured, make

TARGET, JEDI = 1, 2


class Scene(Duel):
    """2 uses the Force on 1, with a light and a dark Destiny Point in the pool."""

    def __init__(self, stats="", target="", kind="pc", target_kind="nemesis", **fields):
        jedi = make(f"force rating 3, {stats}", kind, JEDI, **fields)
        super().__init__(game(), make(target, target_kind, TARGET, weapon="Blaster pistol"), jedi)
        self.fight = replace(self.fight, destiny=Destiny(light=1, dark=1))

    def commit(self, power, count=None):
        options = ForceOptions(power=power, commit=count)
        self.fight = self.fight.after(using.commit(self[JEDI], None, options, self.rules.rulings))
        return self

    def force(self, rolled, power=None, on=None, **options):
        options = ForceOptions(power=power, rolled=rolled, **options)
        play = self.play
        self.roll = using.use(play, self[JEDI], on and self[on], options)
        self.fight = play.fight
        return self

    @property
    def pool(self):
        return self.told(PoolRolled)[-1].pool

    @property
    def choices(self):
        offers = rolling.offers(self.fight, self.roll)
        ours = [offer for offer in offers if offer.key.startswith("points.")]
        return {" · ".join(filter(None, [offer.name, offer.price])): offer for offer in ours}

    def spend(self, label):
        offer = next(offer for name, offer in self.choices.items() if name.startswith(label))
        before, self.fight = self.fight, rolling.take(self.fight, self.roll, offer)
        for attack in self.fight.made_since(before):
            self.step(self.fight, attack.id)
        return self

    def shot_at(self, rolled="s", **options):
        """1 attacks 2."""
        play = self.play
        made = self.rules.attack(play, AttackOptions(rolled=rolled, **options), self[TARGET], self[JEDI])
        return self.step(play.fight.with_attack(replace(made, id=99)), 99)

    def wounded(self, id_, amount):
        self.fight = self.fight.after(self.rules.wound(self[id_], amount))
        return self

    def in_an_encounter(self):
        self.fight = turn_order.join(turn_order.start(self.fight), self[JEDI], JoinOptions(rolled="s"))
        return self

    @property
    def costs(self):
        return self.fight.destiny.light, self[JEDI].strain, self[JEDI].force.conflict


def test_example_5_one_die_is_committed_and_dark_pips_cost_destiny_strain_and_conflict():
    scene = Scene().commit("Foresee", 1).force("1 light 2 dark")
    assert scene.pool == dice("ww")
    assert list(scene.choices) == [
        "Use dark · 1 Destiny, 1 strain, 1 Conflict",
        "Use dark ×2 · 1 Destiny, 2 strain, 2 Conflict",
        "Spend 1 Force point",
    ]
    assert scene.costs == (1, 0, 0)
    scene.spend("Use dark ×2").spend("Spend 3")
    assert (scene.costs, scene.fight.destiny.dark, scene.choices) == ((0, 2, 2), 2, {})


def test_example_5_a_dark_sider_has_two_points_for_two_conflict():
    scene = Scene("dark-sider").commit("Foresee", 1).force("1 light 2 dark")
    assert "Use light · 1 Destiny, 1 strain" in scene.choices
    assert scene.spend("Spend 2 Force points · 2 Conflict").costs == (1, 0, 2)
    assert scene.spend("Use light").spend("Spend 1").costs == (0, 1, 2)


def test_a_dark_sider_spends_the_light_pips_that_were_paid_for_first():
    assert Scene("dark sider").force("1 light 2 dark").spend("Use light").spend("Spend 2").costs == (0, 1, 1)


def test_one_destiny_point_covers_the_whole_roll():
    scene = Scene().force("2 dark").spend("Use dark ·")
    assert scene.spend("Use dark · 1 strain, 1 Conflict").costs == (0, 2, 2)
    with pytest.raises(Refusal, match="no light side Destiny"):
        scene.force("1 dark").spend("Use dark")


def test_an_npc_spends_dark_destiny_and_tracks_no_conflict():
    scene = Scene("power harm", kind="rival", target_kind="pc").force("1 dark", "Harm", TARGET)
    scene.spend("Use dark · 1 Destiny, 1 strain").spend("Harm · 1 Force point")
    assert (scene.fight.destiny, scene[JEDI].wounds, scene[JEDI].force.conflict) == (Destiny(2, 0), 1, 0)


def test_pips_are_refused_to_one_who_cannot_choose_strain():
    scene = Scene(injuries=injured(make(), "winded").injuries).force("1 dark")
    with pytest.raises(Refusal, match="cannot choose to suffer"):
        scene.spend("Use dark")


@given(st.integers(0, 6), st.integers(1, 6), st.booleans(), st.data())
def test_however_a_roll_is_spent_it_costs_what_its_pips_do(light, dark, dark_sider, data):
    scene = Scene("dark-sider" if dark_sider else "").force(f"{light} light {dark} dark")
    while scene.choices:
        scene.spend(data.draw(st.sampled_from(list(scene.choices))))
    strain = light if dark_sider else dark
    assert scene.costs == (0 if strain else 1, strain, dark)
    assert scene.fight.rolls[scene.roll].force.so_far.points == light + dark


def test_example_6_heal_counts_as_a_stimpack_but_does_not_shrink():
    scene = Scene("intellect 3, power heal", "wounds 30", target_kind="pc").wounded(TARGET, 20)

    def stimpack():
        scene.rules.aid(play := scene.play, AidOptions(aid="stimpack"), scene[TARGET], None)
        scene.fight = play.fight
        return scene[TARGET].wounds

    assert stimpack() == 15
    assert scene.force("2 light", "Heal", TARGET).spend("Heal: 3 wounds")[TARGET].wounds == 12
    assert scene.choices == {}
    assert (stimpack(), stimpack(), stimpack()) == (9, 7, 6)
    with pytest.raises(Refusal, match="all of today's"):
        scene.force("1 light", "Heal", TARGET)


def test_heal_takes_medicine_and_strength_and_is_for_oneself_unless_a_target_is_named():
    scene = Scene("medicine 2, power heal medicine, power harm strength 3").wounded(JEDI, 9).force("2 light", "heal")
    assert list(scene.choices) == ["Heal: 4 wounds · 1 Force point", "Heal with Strength: 7 wounds · 2 Force points"]
    assert scene.spend("Heal with")[JEDI].wounds == 2


def test_example_6_hurling_silhouette_1():
    scene = Scene("power move hurl, power move strength", "soak 4").force("2s 2 light", "Move", TARGET, difficulty="1")
    assert scene.pool == dice("ggpwww")
    scene.spend("Hurl: 12 damage · 2 Force points")
    assert (scene.record.state, scene[TARGET].wounds) == ("pending", 0)
    assert (scene.land()[TARGET].wounds, scene.costs) == (8, (1, 0, 0))


def test_a_hurl_meets_defense_and_adversary_and_a_small_object_deals_5():
    scene = Scene("power hurl", "ranged defense 1, adversary 1").force("s 1 light", "hurl", TARGET)
    assert (scene.pool, list(scene.choices)) == (dice("ggpkwww"), ["Hurl: 6 damage · 1 Force point"])
    with pytest.raises(Refusal, match="only silhouette 0"):
        scene.force("s 1 light", "hurl", TARGET, difficulty="1")


@pytest.mark.parametrize(("strength", "silhouette", "needed"), [(1, 0, 1), (1, 3, 4), (2, 2, 2), (2, 3, 3)])
def test_each_further_point_lifts_as_many_silhouettes_as_there_are_strength_upgrades(strength, silhouette, needed):
    assert using.points_to_hurl(make(f"power move strength {strength}"), silhouette) == needed


def test_example_7_unleash():
    scene = Scene("willpower 4, power unleash").force("2s 4a 2 light", "Unleash", TARGET)
    assert scene.pool == dice("ggggppwww")
    assert "Critical · 4 advantage" in scene.spend("Unleash: 6 damage · 2 Force points, 1 Conflict").offers
    assert (scene.land()[TARGET].wounds, scene.costs) == (3, (1, 0, 1))
    assert rolling.offers(scene.fight, scene.roll) == []


@pytest.mark.parametrize("rolled", ["2s 1 light", "1 failure 4 light 2 dark"])
def test_example_7_unleash_needs_both_a_pass_and_its_points(rolled):
    assert Scene("willpower 4, power unleash").force(rolled, "Unleash", TARGET).choices == {}


def test_dark_pips_are_offered_only_in_numbers_that_buy_something():
    scene = Scene("power unleash strength 2").force("s 5 dark", "Unleash", TARGET)
    assert [label.partition(" ·")[0] for label in scene.choices] == ["Use dark ×2", "Use dark ×3"]
    assert scene.spend("Use dark ×3").spend("Unleash with Strength: 5 damage").costs == (0, 3, 4)


def test_harm_ignores_soak_and_cortosis_and_spares_droids():
    scene = Scene("intellect 4, power harm", "soak 9, cortosis").force("1 light", "Harm", TARGET).spend("Harm")
    assert (scene.land()[TARGET].wounds, scene.costs) == (4, (1, 0, 1))
    with pytest.raises(Refusal, match="is a droid"):
        Scene(target="droid").force("1 light", "Harm", TARGET)


def test_protect_stops_the_next_energy_hit_and_the_odds_know():
    scene = Scene("willpower 3, power protect strength 2")

    def expected_damage():
        return scene.rules.attack_odds(scene.play, AttackOptions(), scene[TARGET], scene[JEDI], hidden=False).damage

    unprotected = expected_damage()
    scene.force("s 3 light", "Protect").spend("Protect with Strength: 6 less")
    assert expected_damage() < unprotected / 10
    assert scene.shot_at("4s", weapon="Slugthrower pistol").land()[JEDI].wounds == 5
    assert scene.shot_at("4s").land()[JEDI].wounds == 5 + 1
    assert (scene[JEDI].force.ward, scene.shot_at("s").land()[JEDI].wounds) == (None, 6 + 4)


def test_protect_lapses_as_its_users_turn_begins():
    scene = Scene().in_an_encounter().force("s 2 light", "Protect", TARGET).spend("Protect")
    assert scene[JEDI].force.statuses == ["Protecting nemesis 1"]
    assert scene.rules.at(scene[JEDI], "turn ends").who.force.ward is not None
    assert scene.rules.at(scene[JEDI], "turn begins").who.force.ward is None


@pytest.mark.parametrize("name", ["Blaster rifle", "Bowcaster", "Lightsaber", "Flame projector", "Ion blaster"])
def test_these_deal_energy(name):
    assert lasting.deals_energy(WEAPONS[name])


@pytest.mark.parametrize("name", ["Slugthrower rifle", "Vibrosword", "Unarmed", "Frag grenade"])
def test_these_do_not(name):
    assert not lasting.deals_energy(WEAPONS[name])


@pytest.mark.parametrize(
    ("upgrades", "pools"),
    [
        ("", ["rp", "pp", "pp"]),
        ("power sense duration", ["rp", "rp", "pp"]),
        ("power sense strength", ["rr", "pp", "pp"]),
    ],
)
def test_sense_defence_upgrades_the_first_attacks_of_each_round(upgrades, pools):
    scene = Scene(f"power sense defense, {upgrades}").in_an_encounter().commit("sense", 1)
    for _ in range(2):
        assert [scene.shot_at().pool for _ in pools] == [dice(f"gg{pool}") for pool in pools]
        scene.fight = turn_order.end_round(scene.fight)


def test_sense_offence_upgrades_one_attack_a_round_whether_by_weapon_or_by_the_force():
    scene = Scene("power sense offence").in_an_encounter().commit("Sense offence")
    assert [scene.attack().pool for _ in range(2)] == [dice("ygpp"), dice("ggpp")]
    scene.fight = turn_order.end_round(scene.fight)
    assert scene.force("s 2 light", "Unleash", TARGET).pool == dice("ygppww")
    assert scene.attack().pool == dice("ggpp")


@pytest.mark.parametrize("hidden", [True, False])
def test_the_odds_see_sense(hidden):
    def chance(scene):
        return scene.rules.attack_odds(scene.play, AttackOptions(), scene[TARGET], scene[JEDI], hidden=hidden)

    assert chance(Scene().commit("Sense defence")).hit < chance(Scene()).hit


def test_enhanced_brawn_raises_dice_soak_and_damage_but_not_the_threshold_or_past_6():
    scene = Scene("power enhance brawn").commit("enhance", 1)
    assert (scene[JEDI].soak, scene[JEDI].wound_pool) == (4, 12)
    assert (scene.attack().pool, scene.record.damage) == (dice("gggpp"), 3)
    assert Scene("agility 6").commit("Enhance agility")[JEDI].characteristic("Agility") == 6


def test_enhance_turns_points_into_successes_and_advantage():
    scene = Scene("power enhance").force("1 failure 1 threat 4 light", "Enhance", difficulty="hard")
    assert scene.pool == dice("ggpppwww")
    scene.spend("Add 2 successes").spend("Add 2 advantage")
    roll = scene.fight.rolls[scene.roll]
    assert (roll.thrown.symbols.passed, roll.purse.words, roll.force.so_far.points) == (True, ["1 advantage"], 4)


def test_an_enhanced_brawl_check_on_a_target_is_an_attack():
    scene = Scene("brawn 4, soak 3, power enhance brawl").force("3 light", "Enhance", TARGET, skill="brawl")
    assert "Strike" not in scene.choices
    assert scene.spend("Add 3 successes").spend("Strike").land()[TARGET].wounds == 4 + 3 - 3


def test_any_other_power_is_a_roll_and_a_name_and_with_a_target_is_opposed():
    scene = Scene(target="willpower 3, discipline 1").force("s 1 light", "influence", TARGET, skill="Discipline")
    assert (scene.pool, list(scene.choices)) == (dice("ggrppwww"), ["Spend 1 Force point"])


@pytest.mark.parametrize("suffer", [harm.suffer_wounds, harm.suffer_strain])
def test_going_down_releases_everything(suffer):
    scene = Scene().commit("Sense defence").commit("Foresee", 1).force("s 2 light", "Protect").spend("Protect")
    assert len(suffer(scene[JEDI], 1, scene.rules.rulings).who.force.statuses) == 3
    assert suffer(scene[JEDI], 20, scene.rules.rulings).who.force == ForceState(ever_warded=True)


@pytest.mark.parametrize(
    ("stats", "power", "warning"),
    [
        ("", "Unleash", "Not on the sheet: `power unleash`."),
        ("power move", "Hurl", "Not on the sheet: `power move hurl`."),
        ("power unleash, force rating 2", "Unleash", "Takes Force rating 3."),
        ("power protect, dark-sider", "Protect", "A dark-sider guards only themself."),
    ],
)
def test_a_broken_rule_is_a_warning(stats, power, warning):
    assert [event.effect for event in Scene(stats).force("s 2 light", power, TARGET).told(Reminded)] == [warning]


def test_stats_spell_powers_and_refuse_a_slip_that_would_not_act():
    who = make("power HEAL / harm, power heal: Strength 2, power sense defense, power throw stones, power move range 2")
    assert who.sheet.powers == {
        "Heal/Harm": 1,
        "Heal strength": 2,
        "Sense defence": 1,
        "Throw Stones": 1,
        "Move Range": 2,
    }
    assert powers.learnt(who.sheet.powers) == ["Heal", "Harm", "Sense", "Sense defence", "Throw Stones", "Move"]
    with pytest.raises(Refusal, match="Did you mean Heal strength"):
        creation.set_stats(who, "power heal strenght 2")


@pytest.mark.parametrize(
    "name",
    ["move range", "move magnitude", "heal range", "sense range", "sense control", "enhance range", "harm mastery"],
)
def test_an_upgrade_that_is_left_to_the_table_is_no_slip(name):
    assert len(make(f"power {name} 2").sheet.powers) == 1


def test_a_known_power_needs_no_label():
    who = make("Heal/Harm, Sense, sense defense, Force Move, move strength 2, Foresee")
    assert who.sheet.powers == {
        "Heal/Harm": 1,
        "Sense": 1,
        "Sense defence": 1,
        "Move": 1,
        "Move strength": 2,
        "Foresee": 1,
    }
    for slip in ("endure 2", "move 10"):
        with pytest.raises(Refusal, match="no stat called"):
            creation.set_stats(who, slip)


def test_a_full_turn_menu_keeps_some_of_every_power():
    who = make("force rating 3, power harm, power unleash, power hurl, power move strength, power foresee")
    offered = turn.choices(who, [], [make(kind="rival", id_=id_) for id_ in range(2, 40)])
    assert len(offered) == len({choice.key for choice in offered}) == turn.MOST_CHOICES
    assert {choice.options.power for choice in offered} == {"Harm", "Unleash", "Hurl", "Move", "Foresee", None}


@pytest.mark.parametrize(
    "state",
    [
        ForceState(conflict=-1),
        ForceState(committed=(Commitment("Sense defence", strength=50),)),
        ForceState(committed=(Commitment("Foresee", dice=0),)),
        ForceState(committed=(Commitment(" x"),)),
        ForceState(ward=Ward(1, "Kira", -3)),
    ],
)
def test_a_stored_state_that_no_command_could_make_is_refused(state):
    with pytest.raises(Refusal):
        make(force=state).validate()


def test_importing_again_keeps_the_dark_side_and_conflict():
    fallen = make("force rating 1, dark-sider", force=ForceState(conflict=4))
    again = game().sheets.refit(fallen, make("force rating 2"))
    assert (again.sheet.force_rating, again.sheet.dark_sider, again.force.conflict) == (2, True, 4)
    assert game().sheets.refit(make(), fallen).sheet.dark_sider


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("force heal", "Heal"),
        ("Force Lightning", "Unleash"),
        ("unl", "Unleash"),
        ("move throw", "Hurl"),
        ("force leap", "Force Leap"),
        ("force choke", "Force Choke"),
        ("force push", "Force Push"),
        ("force speed", "Force Speed"),
    ],
)
def test_a_power_is_found_as_people_say_it(typed, meant):
    assert powers.named(typed, {}) == meant


def test_unleash_can_be_reflected_and_harm_cannot():
    def reactions(rolled, power):
        scene = Scene(target="reflect 1")
        scene.fight = scene.fight.after(Outcome(creation.arm(scene[TARGET], WeaponOptions("Lightsaber"))))
        return [offer.name for offer in scene.force(rolled, power, TARGET).spend(power).offers.values()]

    assert (reactions("s 2 light", "Unleash"), reactions("1 light", "Harm")) == (["Reflect"], [])


def test_a_force_attack_is_an_attack_for_supreme_reflect():
    assert Scene("reflect 1, reflect (supreme)").force("s 2 light", "Unleash", TARGET)[JEDI].turn_had_attack
