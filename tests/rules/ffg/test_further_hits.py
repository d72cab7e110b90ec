"""What bears on each hit of an attack, and what stays off a craft's guns."""

import pytest

from bot.rules.common.options import WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.ffg import creation
from bot.rules.ffg.events import Struck
from tests.rules.ffg.cast import Duel, game, make
from tests.rules.fleet import Fleet


def jedi(stats="", id_=1, **fields):
    return make(f"wounds 30, soak 4, reflect 2, parry 1, {stats}", id_=id_, weapon="Basic lightsaber", **fields)


def shooter(qualities):
    return make(id_=2, weapon="Blaster rifle", qualities=qualities)


def harm(who):
    return who.wounds, who.strain


@pytest.mark.parametrize(
    ("qualities", "options", "spend"),
    [
        ("linked 1", {}, ["Linked"]),
        ("auto-fire", {"autofire": True}, ["Auto-fire", 1]),
        (None, {"offhand": "Blaster carbine"}, ["Second hit"]),
    ],
)
def test_each_hit_is_reflected_and_paid_for_whether_bought_before_or_after_landing(qualities, options, spend):
    def attack():
        return Duel(game(), jedi(), shooter(qualities)).attack("ssaa", **options)

    assert harm(attack().buy(*spend).buy("Reflect").buy("Reflect").land()[1]) == (6, 6)
    assert harm(attack().buy(*spend).buy("Reflect").land()[1]) == (10, 3)
    late = attack().buy("Reflect").land().buy(*spend)
    assert (harm(late[1]), harm(late.buy("Reflect")[1]), late.offers) == ((3, 3), (6, 6), {})
    assert harm(attack().land().buy(*spend).buy("Take the hit")[1]) == (14, 0)


def test_each_of_two_weapons_is_met_with_its_own_talent():
    fight = Duel(game(), jedi(), make(id_=2, weapon="Blaster pistol")).attack("sssssaa", offhand="Combat knife")
    fight.buy("Second hit").buy("Parry").buy("Reflect").land()
    assert [hit.parried for hit in fight.told(Struck)] == [4, 3]


def test_a_hit_on_someone_else_waits_for_them_and_so_does_its_critical():
    fight = Duel(game(1), make(), shooter("auto-fire"), jedi(id_=3)).attack("ss5a", autofire=True)
    fight.buy("Auto-fire", 3).buy("Critical on").land()
    assert (harm(fight[3]), fight[3].injuries) == ((0, 0), ())
    assert (fight.buy("Reflect")[3].wounds, len(fight[3].injuries)) == (3, 1)


def test_whoever_the_first_hit_puts_down_reflects_no_more():
    fight = Duel(game(), jedi(wounds=28), shooter("linked 1")).attack("ssaa")
    assert harm(fight.buy("Linked").buy("Reflect").buy("Reflect").land()[1]) == (38, 3)


def test_a_new_target_does_not_inherit_a_reflect():
    fight = Duel(game(), jedi(), shooter("linked 1"), make("wounds 30", id_=3)).attack("ssaa")
    assert harm(fight.buy("Linked").buy("Reflect").buy("Reflect").retarget(3).land()[3]) == (16, 0)


@pytest.mark.parametrize(
    ("first", "second", "damages"),
    [
        ("Combat knife", "Truncheon", [6, 5]),
        ("Blaster pistol", "Truncheon", [6, 7]),
        ("Truncheon", "Blaster pistol", [7, 6]),
    ],
)
def test_rage_is_on_every_close_hit_and_feral_strength_on_one(first, second, damages):
    wookiee = make("wookiee rage, feral strength 2", id_=2, weapon=first, wounds=1)
    fight = Duel(game(), make("wounds 30"), wookiee).attack("saa", offhand=second).buy("Second hit").land()
    assert [hit.damage for hit in fight.told(Struck)] == damages


def test_rage_is_on_a_linked_hit():
    wookiee = creation.arm(make("wookiee rage", id_=2, wounds=1), WeaponOptions("Truncheon", qualities="linked 1"))
    fight = Duel(game(), make(), wookiee).attack("saa").buy("Linked").land()
    assert [hit.damage for hit in fight.told(Struck)] == [5, 5]


TALENTS = (
    "gunnery 2, barrage 2, deadly accuracy (gunnery), point blank 1, prey on the weak 1, soft spot, targeted blow, "
    "anatomy lessons, sniper shot 1, lethal blows 2"
)


@pytest.mark.parametrize(("template", "band"), [("CR90 corvette", "long"), ("74-Z speeder bike", "long")])
def test_no_talent_adds_damage_to_a_crafts_gun(template, band):
    fleet = (
        Fleet().craft("Ship", template).craft("Foe", "Lambda shuttle", "rival").person("Ila", "Ship", "gunner", TALENTS)
    )
    attack = fleet.attack("Ila", "Foe", range=band, rolled="s").record
    assert attack.first_hit == attack.weapon.damage
    assert not any(amount for _, amount in attack.critical(fleet["Foe"]).modifiers)
    for talent in ("soft spot", "targeted blow", "anatomy lessons", "sniper shot"):
        with pytest.raises(Refusal, match="personal weapons"):
            fleet.attack("Ila", "Foe", use=talent)
