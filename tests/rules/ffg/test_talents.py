"""Each talent against the same character without it. Everyone has 2 in everything, and soak 3, unless it says."""

from pathlib import Path

import pytest

from bot.rules.common.events import Reminded
from bot.rules.common.options import AidOptions, AttackOptions, CheckOptions, JoinOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.events import CriticalRolled, DamageAdded, PoolRolled, TalentActed
from bot.rules.ffg.talents.learning import with_printed_talent
from bot.rules.ffg.talents.names import published
from bot.rules.ffg.talents.paying import renew
from bot.rules.ffg.talents.rows import ROWS, ability_named
from bot.rules.fight import acting, attacking, positions, rolling, volleying
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.encounter import Encounter, Entrant
from tests.rules.ffg.cast import Duel, check, check_pool, critical, dice, game, give_aid, injured, make, odds_of, told

KNOWLEDGE = "core worlds, education, lore, outer rim, underworld, warfare, xenology"


def born(species, stats="", **fields):
    who = make(stats, **fields)
    return replace(who, sheet=replace(who.sheet, species=species))


def duel(stats, weapon="Blaster pistol", target="", *others, held=None, attacker=None, rules=None, turn=None):
    """2 attacks 1, who has 30 wounds, with a Destiny Point for each side. With `turn`, it is that one's turn."""
    cast = [
        make(f"wounds 30, {target}", "nemesis", weapon=held),
        attacker or make(stats, id_=2, weapon=weapon),
        *others,
    ]
    fight = Duel(rules or game(npc_numbers="open"), *cast)
    fight.fight = replace(fight.fight, destiny=Destiny(1, 1))
    if turn:
        entrants = tuple(Entrant(who.id, who.side, (0,)) for who in cast)
        fight.fight = fight.fight.with_encounter(Encounter(9, 1, entrants, acted=(turn,), current=turn))
    return fight


def pool_of(fight):
    return fight.told(PoolRolled)[-1].pool


def on_turn(fight, id_, label, *chosen):
    offers = acting.offers(fight.fight, fight[id_])
    offer = next(offer for offer in offers if f"{offer.name} · {offer.price}".startswith(label))
    fight.fight = acting.take(fight.fight, id_, offer, chosen)
    return fight


def at(fight, id_, moment):
    fight.fight = fight.fight.after(fight.rules.at(fight[id_], moment))
    return fight


def test_every_row_is_a_published_talent_or_an_ability_and_is_tested():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py")).lower()
    assert [name for name in ROWS if name not in (published(name), ability_named(name))] == []
    assert [name for name in ROWS if name.lower() not in tests] == []


@pytest.mark.parametrize(
    ("talent", "skills", "pool"),
    [
        ("Plausible Deniability 2", "coercion, deception", "ggk"),
        ("Commanding Presence 2", "cool, leadership", "ggk"),
        ("Kill with Kindness 2", "charm, leadership", "ggk"),
        ("Skilled Jockey 2", "piloting planetary, piloting space", "ggk"),
        ("Convincing Demeanor 4", "deception, skulduggery", "gg"),
        ("Gearhead 2", "mechanics", "ggk"),
        ("Researcher 2", KNOWLEDGE, "ggk"),
        ("Keen Eyed 2", "perception, vigilance", "ggk"),
        ("Conditioned 2", "athletics, coordination", "ggk"),
        ("Stalker 2", "coordination, stealth", "ggbbkkk"),
        ("Command 2", "leadership", "ggbbkkk"),
        ("Physical Training 2", "athletics, resilience", "ggbbkkk"),
        ("Uncanny Senses 2", "perception", "ggbbkkk"),
        ("Uncanny Reactions 2", "vigilance", "ggbbkkk"),
        ("Fearsome Countenance", "coercion", "ggkkk 1 advantage"),
        ("Born Navigator", "astrogation", "ggkkk 1 advantage"),
        ("Awkward", "brawl, melee, coordination", "ggkkkkkk"),
    ],
)
def test_dice_that_join_a_check_unasked(talent, skills, pool):
    who = make(talent)
    for skill in skills.split(", "):
        assert check_pool(who, skill, dice="kkk") == dice(pool)
    assert check_pool(who, "Computers", dice="kkk") == dice("ggkkk")


def test_a_talent_with_no_setback_to_remove_is_not_named():
    outcome = check(game(), make("gearhead 1"), CheckOptions(skill="Mechanics")).outcome
    assert [source.label for source in told(PoolRolled, outcome)[0].sources] == ["Mechanics"]


@pytest.mark.parametrize(
    ("talent", "use", "skill", "pool", "strain"),
    [
        ("Expert Tracker 2", "expert", "survival", "gg rrp k", 0),
        ("Bypass Security 2", "bypass", "computers", "gg rrp k", 0),
        ("Duelist's Training", "duelists training", "melee", "gg b rrp kkk", 0),
        ("Multiple Opponents", "multiple opponents", "brawl", "gg b rrp kkk", 0),
        ("Confidence 1", "confidence", "discipline", "gg rr kkk", 0),
        ("Hunter 2", "hunter", "survival", "gg bb rrp kkk", 0),
        ("Frenzied Attack 3", "frenzied attack 2", "melee", "yy rrp kkk", 2),
        ("Frenzied Attack 3", "frenzied attack", "brawl", "yg rrp kkk", 1),
        ("Master Doctor", "master doctor", "medicine", "gg rr kkk", 2),
        ("Intimidating 2", "intimidating 2", "coercion", "gg ppp kkk", 2),
        ("Congenial 2", "congenial 1", "negotiation", "gg rpp kkk", 1),
        ("Infravision", "infravision", "perception", "gg rrp kk", 0),
        ("Dark Vision", "dark vision", "stealth", "gg rrp k", 0),
        ("Enhanced Vision", "enhanced vision", "perception", "gg rrp k", 0),
        ("Desert Born", "desert born", "survival", "gg rrp kk", 0),
    ],
)
def test_dice_that_join_only_the_check_that_names_them(talent, use, skill, pool, strain):
    outcome = check(game(), make(talent), CheckOptions(skill=skill, dice="rrpkkk", use=use)).outcome
    assert (told(PoolRolled, outcome)[0].pool, outcome.who.strain) == (dice(pool), strain)
    assert check_pool(outcome.who, skill, dice="rrpkkk") == dice("ggrrpkkk")


@pytest.mark.parametrize(
    ("use", "kind", "reason"),
    [
        ("frenzied attack 3", "pc", "from 1 to 2"),
        ("frenzied attack", "minion", "cannot choose to suffer"),
        ("dodge", "pc", "does not have Dodge"),
        ("frenzed attack", "pc", "Did you mean Frenzied Attack"),
        ("stalker", "pc", "acts by itself"),
        ("know somebody", "pc", "left to the table"),
        ("master doctor", "pc", "is for Medicine"),
        ("true aim", "pc", "is for `/attack`"),
        ("heroic fortitude", "pc", "there is none"),
    ],
)
def test_use_refuses_what_could_do_nothing(use, kind, reason):
    who = make("frenzied attack 2, stalker, know somebody, master doctor, true aim, heroic fortitude", kind)
    with pytest.raises(Refusal, match=reason):
        check_pool(who, "Melee", use=use)


def test_a_rival_pays_in_wounds():
    options = CheckOptions(skill="Melee", use="frenzied attack 2")
    assert check(game(), make("frenzied attack 2", "rival"), options).outcome.who.wounds == 2


def test_rapid_reaction_buys_successes_on_initiative():
    outcome, entrant = game().enter(make("rapid reaction 3"), JoinOptions(rolled="s", use="rapid reaction 2"))
    assert (entrant.score, outcome.who.strain) == ((3, 0), 2)


@pytest.mark.parametrize(
    ("talent", "skill", "counter", "pool", "strain"),
    [
        ("Nobody's Fool 2", "charm", None, "ggrr", 0),
        ("nobodys fool 1", "coercion", None, "ggrp", 0),
        ("nobodys fool 1", "deception", None, "ggrp", 0),
        ("nobodys fool 1", "negotiation", None, "ggpp", 0),
        ("intimidating 2", "coercion", None, "ggpp", 0),
        ("intimidating 2", "coercion", "intimidating 2", "ggrr", 2),
        ("congenial 2", "charm", "congenial 1", "ggrp", 1),
    ],
)
def test_checks_against_the_owner(talent, skill, counter, pool, strain):
    fight = duel("", target=talent)
    options = CheckOptions(skill=skill, against="", counter=counter)
    fight.fight, _ = rolling.check(fight.fight, fight[2], options, opponent=fight[1])
    assert (pool_of(fight), fight[1].strain) == (dice(pool), strain)


@pytest.mark.parametrize(
    ("talent", "characteristic"),
    [
        ("Ataru Technique", "agility"),
        ("Niman Technique", "willpower"),
        ("Makashi Technique", "presence"),
        ("Soresu Technique", "intellect"),
        ("Shien Technique", "cunning"),
    ],
)
def test_a_technique_rolls_the_higher_characteristic_and_leaves_damage(talent, characteristic):
    fight = duel(f"{talent}, {characteristic} 4, lightsaber 2", "Basic lightsaber").attack()
    assert (pool_of(fight), fight.record.first_hit) == (dice("yyggpp"), 6)
    assert [event.name for event in fight.told(TalentActed)] == [talent]
    assert check_pool(make(f"{talent}, brawn 3"), "Lightsaber") == dice("ggg")


# With 1 success against soak 3. A vibrosword is Brawn + 2 with Pierce 2.
@pytest.mark.parametrize(
    ("stats", "weapon", "band", "wounds"),
    [
        ("Point Blank 2", "Blaster pistol", "short", 6),
        ("point blank 2", "Blaster rifle", "engaged", 9),
        ("point blank 2", "Blaster pistol", "medium", 4),
        ("point blank 2", "Missile tube", "short", 21),
        ("Barrage 2", "Blaster rifle", "long", 9),
        ("barrage 2", "Missile tube", "extreme", 23),
        ("barrage 2", "Blaster rifle", "medium", 7),
        ("Feral Strength 2", "Vibrosword", None, 6),
        ("feral strength 2", "Unarmed", None, 2),
        ("feral strength 2", "Basic lightsaber", None, 7),
        ("brawl 3, Deadly Accuracy (Brawl)", "Unarmed", None, 3),
        ("melee 3, Deadly Accuracy (Melee)", "Vibrosword", None, 7),
        ("lightsaber 3, Deadly Accuracy (Lightsaber)", "Basic lightsaber", None, 10),
        ("ranged light 3, Deadly Accuracy (Ranged Light)", "Blaster pistol", None, 7),
        ("ranged heavy 3, Deadly Accuracy (Ranged Heavy)", "Blaster rifle", None, 10),
        ("gunnery 3, Deadly Accuracy (Gunnery)", "Missile tube", None, 24),
        ("melee 3, ranged light 3, deadly accuracy (melee)", "Blaster pistol", None, 4),
        ("Claws", "Unarmed", None, 1),
        ("claws", "Vibrosword", None, 4),
    ],
)
def test_damage_that_is_added_unasked_in_attacks_and_their_odds(stats, weapon, band, wounds):
    fight = duel(f"brawn 3, {stats}" if weapon == "Missile tube" else stats, weapon)
    sure = AttackOptions(range=band, difficulty="simple", dice="1 success")
    odds = odds_of(fight.rules, sure, fight[2], fight[1], hidden=False)
    assert fight.attack(range=band).land()[1].wounds == wounds
    assert odds.damage == wounds - 1 + odds.roll.successes.mean


def test_a_bonus_is_for_the_first_hit_alone():
    stats = "barrage 1, ranged heavy 3, deadly accuracy (ranged heavy)"
    fight = duel(stats, "Heavy blaster rifle", "soak 5").attack("saa", range="long", autofire=True).land()
    assert (fight[1].wounds, fight.buy("Auto-fire", 1)[1].wounds) == (10, 16)


def test_a_typed_hit_has_the_bonuses_of_its_attacker_and_a_miss_names_none():
    assert duel("feral strength 2", "Vibrosword").hit(successes=1)[1].wounds == 6
    assert duel("ranged light 2, deadly accuracy (ranged light)").hit(damage="7")[1].wounds == 4
    assert duel("feral strength 2", "Vibrosword").attack("f").told(DamageAdded) == [DamageAdded(())]


def test_prey_on_the_weak_follows_the_target():
    fight = duel("Prey on the Weak 2, disorient 1", "Blaster pistol", "", make("", "nemesis", 3))
    assert fight.attack("saa").buy("Disorient").land()[1].wounds == 4
    assert fight.attack().land()[1].wounds == 10
    assert fight.attack().retarget(3).land()[3].wounds == 4


@pytest.mark.parametrize(("wounds", "injury", "dealt"), [(0, False, 4), (1, False, 5), (0, True, 6), (1, True, 6)])
def test_wookiee_rage(wounds, injury, dealt):
    who = born("Wookiee", id_=2, weapon="Vibrosword", wounds=wounds)  # Wookiee Rage
    assert duel("", attacker=injured(who, "stinger") if injury else who).attack().land()[1].wounds == dealt


def test_a_trandoshans_claws_make_criticals_cheaper():
    assert "Critical · 3 advantage" in duel("", attacker=born("trandoshan", id_=2)).attack("saaa").offers


def test_an_ithorians_bellow_costs_strain():
    fight = duel("", attacker=born("Ithorian", id_=2)).attack(weapon="Bellow").land()
    assert (fight[1].strain, fight[2].strain, fight[2].in_hand) == (4, 3, None)


def test_pack_instincts_help_twice():
    fight = duel("", "Blaster pistol", "", born("Togruta", id_=3))  # Pack Instincts
    assert pool_of(on_turn(fight, 3, "Assist", 2).attack()) == dice("ggbbpp")


@pytest.mark.parametrize("when", ["promised", "pending", "landed"])
@pytest.mark.parametrize(
    ("talent", "stat", "light", "strain"),
    [
        ("Soft Spot", "cunning", 0, 0),
        ("Targeted Blow", "agility", 0, 0),
        ("Anatomy Lessons", "intellect", 0, 0),
        ("Falling Avalanche", "brawn", 1, 2),
    ],
)
def test_damage_that_is_bought_for_a_hit(talent, stat, light, strain, when):
    # Cortosis stops the Breach, so 6 + 1 is 2 short of soak 9, and the talent's 5 puts 3 past it.
    fight = duel(f"{talent}, {stat} 5", "Basic lightsaber", "soak 9, cortosis")
    if when == "promised":
        fight.attack(use=talent).land()
    elif when == "pending":
        fight.attack().buy(talent).land()
    else:
        fight.attack().land().buy(talent)
    assert (fight[1].wounds, fight.fight.destiny.light, fight[2].strain) == (3, light, strain)
    assert (fight.record.openings, fight.offers) == ((1,), {})


def test_a_promise_costs_nothing_on_a_miss_and_a_check_takes_one_destiny_point():
    fight = duel("soft spot, targeted blow")
    assert fight.attack("f", use="soft spot").fight.destiny.light == 1
    fight.fight = replace(fight.fight, destiny=Destiny(5, 0))
    assert fight.attack(destiny=True).offers == fight.attack().buy("Soft Spot").offers == {}
    with pytest.raises(Refusal, match="only one Destiny"):
        fight.attack(destiny=True, use="soft spot")


def test_a_vibroknife_in_a_soft_spot():
    fight = duel("brawn 3, cunning 4, feral strength 2, soft spot", "Vibroknife", "soak 4").attack().land()
    assert (fight.buy("Soft Spot")[1].wounds, fight.fight.destiny) == (9, Destiny(0, 2))


@pytest.mark.parametrize(
    ("talent", "weapon", "strain"), [("Stunning Blow", "Vibrosword", 4), ("Pressure Point", None, 5)]
)
def test_attacks_that_deal_strain(talent, weapon, strain):
    target = duel(f"{talent}, medicine 2", weapon).attack(use=talent).land()[1]
    assert (target.wounds, target.strain) == (0, strain)


def test_knockdown_and_disorient():
    assert duel("Knockdown", "Vibrosword").attack("triumph").buy("Knockdown · Triumph").land()[1].has("Prone")
    assert not duel("knockdown").attack("triumph").offers.keys() & {"Knockdown · Triumph"}
    fight = duel("Disorient 3").attack("saa").land().buy("Disorient · 2 advantage")
    assert ([(held.name, held.rounds) for held in fight[1].conditions], fight.offers) == ([("Disoriented", 3)], {})


@pytest.mark.parametrize("by_card", [True, False])
@pytest.mark.parametrize(
    ("talent", "offer", "band", "pool", "strain"),
    [
        ("True Aim 2", "True Aim", None, "yyb pp kk", 0),
        ("Precise Aim 3", "Precise Aim · 3 strain", None, "gg pp", 3),
        ("Sniper Shot 2", "Sniper Shot", "extreme", "gg rrpp kk", 0),
    ],
)
def test_maneuvers_for_the_next_attack(talent, offer, band, pool, strain, by_card):
    fight = duel(talent, target="defense 2", turn=2)
    if by_card:
        on_turn(fight, 2, offer).attack(range=band)
    else:
        fight.attack(range=band, use=talent)
    assert (pool_of(fight), fight[2].strain, fight[2].turn.maneuvers) == (dice(pool), strain, 1)
    assert pool_of(fight.attack(range="medium")) == dice("ggppkk")


def test_a_talent_that_is_once_a_round_warns_until_its_owners_next_turn():
    fight = duel("true aim 1", turn=2).attack(use="true aim")
    assert "True Aim" not in [offer.name for offer in acting.offers(fight.fight, fight[2])]
    assert [event.name for event in fight.attack(use="true aim").told(Reminded)] == ["True Aim"]
    assert at(fight, 2, "turn begins")[2].used == ()


def test_a_second_maneuver_adds_its_price_to_a_talents():
    fight = on_turn(duel("true aim, side step", turn=2), 2, "Cover")
    prices = {offer.name: offer.price for offer in acting.offers(fight.fight, fight[2])}
    assert (prices["True Aim"], prices["Side Step"]) == ("2 strain", "1 strain + 2 strain")
    assert on_turn(fight, 2, "Side Step")[2].strain == 3


def test_saber_swarm_is_linked_by_force_rating():
    fight = duel("Saber Swarm, force rating 2, ataru technique, agility 3", "Basic lightsaber", turn=2)
    on_turn(fight, 2, "Saber Swarm · 1 strain").attack("saaaaaa").land().buy("Linked 2").buy("Linked 2")
    assert (fight[1].wounds, fight[2].strain, "Linked 2 · 2 advantage" in fight.offers) == (21, 1, False)


def test_quick_strike_is_for_a_target_who_has_not_acted():
    assert pool_of(duel("Quick Strike 2", turn=2).attack()) == dice("ggbbpp")
    assert pool_of(duel("quick strike 2", turn=1).attack()) == pool_of(duel("quick strike 2").attack()) == dice("ggpp")
    assert pool_of(duel("quick strike 2").attack(use="quick strike")) == dice("ggbbpp")


@pytest.mark.parametrize(
    ("talent", "weapon", "other"),
    [("Side Step", "Blaster pistol", "Unarmed"), ("Defensive Stance", "Unarmed", "Blaster pistol")],
)
def test_stances_last_until_the_owners_next_turn(talent, weapon, other):
    fight = at(on_turn(duel("", target=f"{talent} 3", turn=1), 1, f"{talent} · 2 strain"), 1, "turn ends")
    pools = [pool_of(fight.attack(weapon=each)) for each in (weapon, weapon, other)]
    assert (pools, fight[1].strain) == ([dice("ggrr"), dice("ggrr"), dice("ggpp")], 2)
    assert pool_of(at(fight, 1, "turn begins").attack(weapon=weapon)) == dice("ggpp")


def test_body_guard_protects_an_ally():
    fight = duel("", "Blaster pistol", "", make("Body Guard 1", "rival", 3), turn=3)
    fight.fight = positions.put(fight.fight, [fight[3]], fight[1], "engaged")
    fight = on_turn(fight, 3, "Body Guard", 1)
    assert (pool_of(fight.attack()), fight[3].wounds) == (dice("ggrp"), 1)
    assert pool_of(at(fight, 3, "turn begins").attack()) == dice("ggpp")


def test_dodge_is_for_one_attack_and_stacks_with_adversary():
    fight = Duel(game(), make("Adversary 1, Dodge 2"), make(kind="rival", id_=2, weapon="Blaster pistol"))
    declared, id_ = volleying.declare(fight.fight, AttackOptions(), [fight[2]], [fight[1]])
    asked = volleying.ask(declared, id_)
    ((question, answers),) = volleying.unanswered(asked, asked.volleys[id_]).items()
    assert [(answer.key, answer.odds, answer.price) for answer in answers[:-1]] == [
        ("dodge.1", "36% to 30%", "1 strain"),
        ("dodge.2", "36% to 22%", "2 strain"),
    ]
    fight.fight = volleying.roll(volleying.answer(asked, id_, question, answers[1]), id_)
    assert (pool_of(fight), fight[1].strain) == (dice("ggrrp"), 2)
    assert pool_of(fight.attack()) == dice("ggrp")


def test_center_of_being_makes_close_criticals_dearer():
    fight = on_turn(duel("", "Vibrosword", "Center of Being 2", turn=1), 1, "Center of Being")
    assert list(fight.attack("saaaa").offers) == ["Critical · 4 advantage"]
    assert list(fight.attack("saaaa", weapon="Blaster pistol").offers) == ["Critical · 3 advantage"]


def test_defensive_training_takes_the_place_of_the_weapons_own():
    held = [make("Defensive Training 2", weapon=weapon) for weapon in ("Vibrosword", "Vibroknife", "Blaster pistol")]
    assert [(defense(who, close=True), defense(who, close=False)) for who in held] == [(2, 0), (2, 0), (0, 0)]


@pytest.mark.parametrize(
    ("held", "offered"),
    [
        ("Basic lightsaber", ["Parry", "Reflect"]),
        ("Vibroknife", ["Parry"]),
        ("Blaster pistol", []),
        ("Shock gloves", []),
    ],
)
def test_parry_and_reflect_need_the_right_weapon(held, offered):
    fight = duel("", target="Parry 1, Reflect 1", held=held)
    offers = [
        offer for weapon in ("Unarmed", "Blaster pistol") for offer in fight.attack(weapon=weapon).offers.values()
    ]
    assert [offer.name for offer in offers] == offered


def test_a_sheet_with_no_weapons_reflects_with_a_warning():
    fight = duel("", target="reflect 1").attack().buy("Reflect").land()
    assert (fight[1].wounds, [event.name for event in fight.told(Reminded)]) == (1, ["Reflect"])


def test_a_reflected_bolt_is_sent_on():
    fight = duel("soak 4", "Blaster rifle", "Reflect (Improved) 2", held="Basic lightsaber")
    fight.attack("sttt").buy("Reflect").land().buy("Reflect (Improved) · 3 threat", 2)
    assert (fight[1].wounds, fight[1].strain, fight[2].wounds, fight.offers) == (3, 3, 6, {})


def test_a_parry_is_answered_unless_its_user_is_down():
    fight = duel("", "Vibrosword", "Parry (Improved) 1, feral strength 1", held="Vibro-ax")
    assert fight.attack("sstt").buy("Parry").land().offers == {}
    assert (
        fight.attack("2 success 1 despair").buy("Parry").land().buy("Parry (Improved) · Despair")[2].wounds
        == 2 + 3 + 1 - 1
    )
    assert fight.attack("sttt", damage="40").buy("Parry").land().offers == {}


@pytest.mark.parametrize(
    ("talent", "weapon"), [("Parry (Supreme)", "Vibrosword"), ("Reflect (Supreme)", "Blaster pistol")]
)
def test_the_supreme_forms_are_cheap_after_a_turn_with_no_attack(talent, weapon):
    fight = duel("", weapon, talent, held="Basic lightsaber")
    assert fight.attack().buy(talent.split()[0]).land()[1].strain == 1
    fight.fight, _ = attacking.attack(fight.fight, AttackOptions(rolled="f"), fight[1], fight[2])
    assert fight.attack().buy(talent.split()[0]).land()[1].strain == 4
    assert at(fight, 1, "turn begins").attack().buy(talent.split()[0]).land()[1].strain == 5


@pytest.mark.parametrize(("damage", "strain"), [(9, 3), (5, 1), (4, 0)])
def test_resolve(damage, strain):
    assert duel("", target="Resolve 2, soak 4").hit(damage=str(damage), stun=True)[1].strain == strain


def test_resolve_does_not_lower_a_price():
    assert duel("", target="resolve 2, reflect 1").attack().buy("Reflect").land()[1].strain == 3


@pytest.mark.parametrize(
    ("stats", "use", "target", "total"),
    [("Lethal Blows 2", None, "", 45), ("hunter 3", "hunter", "", 55), ("lethal blows 1", None, "Durable 4", 1)],
)
def test_critical_rolls(stats, use, target, total):
    fight = duel(stats, target=target, rules=game(25)).attack("triumph", use=use).land().buy("Critical")
    assert ([event.total for event in fight.told(CriticalRolled)], len(fight[1].injuries)) == ([total], 1)


def test_unstoppable_ignores_only_a_1():
    who = make("Unstoppable, durable 4")
    assert [len(critical(game(), who, 10, roll).who.injuries) for roll in (25, 32)] == [0, 1]


def test_heroic_fortitude_ignores_injuries_for_brawn_and_agility():
    fight = duel("", attacker=injured(make("Heroic Fortitude", id_=2), "compromised"), turn=2)
    on_turn(fight, 2, "Heroic Fortitude")
    pools = [check_pool(fight[2], skill) for skill in ("Athletics", "Stealth", "Cool")]
    assert (pools, fight.fight.destiny.light) == ([dice("gg"), dice("gg"), dice("ggp")], 0)
    assert at(fight, 2, "encounter ends")[2].in_play == ()


def test_second_wind_is_once_an_encounter():
    fight = on_turn(duel("", attacker=make("Second Wind 2", id_=2, strain=5), turn=2), 2, "Second Wind")
    assert (at(fight, 2, "turn begins")[2].strain, fight[2].used) == (3, ("Second Wind",))
    assert at(fight, 2, "encounter ends")[2].used == ()


def aided(healer, patient, rules=None, **options):
    return give_aid((rules or game()), AidOptions(**options), patient, healer).last_told_of


def test_healing_talents():
    patient, doctor = make(wounds=11, strain=6), make("Surgeon 2, Physician 1, Stimpack Specialization 1", id_=2)
    treated, failed = (aided(doctor, patient, aid="medicine", rolled=rolled) for rolled in ("ssa", "fa"))
    assert (treated.wounds, treated.strain, failed.wounds, failed.strain) == (7, 4, 11, 6)
    assert aided(doctor, aided(None, patient, aid="stimpack"), aid="stimpack").wounds == 11 - 5 - 5
    assert aided(None, make("Rapid Recovery 2", strain=6), aid="strain", rolled="s").strain == 3


def test_a_doctor_can_promise_a_reroll_of_a_failed_treatment():
    blank, success = [1, 1, 1], [2, 2, 1]
    options = AidOptions(aid="medicine", use="natural doctor")
    for script, used in ((blank + success, ("Natural Doctor",)), (success, ())):
        checked = give_aid(game(*script), options, make(wounds=5), make("natural doctor", id_=2))
        assert (checked.last_told_of.wounds, checked.outcome.who.used) == (3, used)


@pytest.mark.parametrize(
    ("stats", "carer", "by_rest", "by_bacta"),
    [("", "", 3, 12), ("Regeneration", "", 6, 24), ("", "Bacta Specialist 2", 9, 36)],
)
def test_rest_and_bacta(stats, carer, by_rest, by_bacta):
    who, carer = make(f"wounds 60, {stats}", wounds=50), make(carer, id_=2)
    assert game().rest(who, 3, bacta=False, carer=carer).who.wounds == 50 - by_rest
    assert game().rest(who, 1, bacta=True, carer=carer).who.wounds == 50 - by_bacta


@pytest.mark.parametrize(
    ("talent", "skill", "listener", "strains", "pool"),
    [
        ("Inspiring Rhetoric", "leadership", 3, [4, 2], "gg"),
        ("Inspiring Rhetoric (Improved)", "leadership", 3, [4, 2], "ggb"),
        ("Scathing Tirade", "coercion", 1, [1, 3], "gg"),
        ("Scathing Tirade (Improved)", "coercion", 1, [1, 3], "ggk"),
    ],
)
def test_speeches(talent, skill, listener, strains, pool):
    fight = duel(f"{talent}, {skill} 2", None, "", make(id_=3, strain=5), make(id_=4), make("", "rival", 5))
    options = CheckOptions(skill=skill, rolled="saa", use=talent.removesuffix(" (Improved)"))
    fight.fight, id_ = rolling.check(fight.fight, fight[2], options)
    assert pool_of(fight) == dice("yypp")

    def buttons():
        return [offer for offer in rolling.offers(fight.fight, id_) if not offer.menu]

    first = buttons()[0]
    with pytest.raises(Refusal, match="1 character at most"):
        rolling.take(fight.fight, id_, first, first.choices)
    for nth, strain in enumerate(strains):
        fight.fight = rolling.take(fight.fight, id_, buttons()[nth], (listener,))
        assert fight[listener].strain == strain
    assert check_pool(fight[listener]) == dice(pool)
    assert {held.rounds for held in fight[listener].conditions} <= {2}
    assert rolling.offers(fight.fight, id_) == []


@pytest.mark.parametrize(
    ("talent", "skills"),
    [
        ("Natural Charmer", "charm, deception"),
        ("Natural Negotiator", "cool, negotiation"),
        ("Natural Pilot", "piloting space, gunnery"),
        ("Natural Hunter", "perception, vigilance"),
        ("Natural Brawler", "brawl, melee"),
        ("Natural Marksman", "ranged light, ranged heavy"),
        ("Natural Blademaster", "lightsaber, melee"),
        ("Natural Doctor", "medicine"),
    ],
)
def test_a_reroll_once_a_session(talent, skills):
    def rolled(fight, skill):
        fight, id_ = rolling.check(fight, fight.combatants[1], CheckOptions(skill=skill))
        return fight, id_, [offer for offer in rolling.offers(fight, id_) if offer.name == talent]

    for skill in skills.split(", "):
        rules = game(1, 1, 1, 1, 4, 4, 1, 1)
        fight, _, elsewhere = rolled(Duel(rules, make(talent)).fight, "piloting planetary")
        fight, id_, (offer,) = rolled(fight, skill)
        fight = rolling.take(fight, id_, offer)
        assert (told(PoolRolled, *fight.rolls[id_].story)[0].symbols.success, elsewhere) == (4, [])
        assert rolled(fight, skill)[2] == []
        assert rules.rest(fight.combatants[1], 1, bacta=False).who.used == (talent,)
        assert renew(fight.combatants[1], "session").who.used == ()


@pytest.mark.parametrize(
    "name",
    [
        "Dedication (Agility)",
        "Dedication (Intellect)",
        "Dedication (Cunning)",
        "Dedication (Willpower)",
        "Dedication (Presence)",
    ],
)
def test_dedication(name):
    characteristic = name[len("Dedication (") : -1]
    assert make(f"{name} 2").characteristic(characteristic) == 4
    assert with_printed_talent(make().sheet, name).characteristics[characteristic] == 2


def test_a_hidden_sheets_offers_give_no_talent_away():
    secrets = "side step 3, second wind 2, soft spot, falling avalanche"
    fight = duel("", attacker=make(secrets, "nemesis", 2, "Basic lightsaber"), rules=game(), turn=2).attack()
    offers = [
        offer for offer in [*acting.offers(fight.fight, fight[2]), *fight.offers.values()] if "alent" in offer.key
    ]
    assert [(offer.key, offer.name, offer.price) for offer in offers] == [
        (f"talent.{n}", f"Talent {n}", "") for n in (1, 2, 3, 4)
    ]
