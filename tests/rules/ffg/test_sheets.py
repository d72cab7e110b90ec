import pytest

from bot.rules.common.options import NewFfg, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import creation
from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.weapons import WEAPONS, Weapon, quality_labels
from tests.rules.ffg.cast import Duel, game, make

BASES = {
    (10, 10): "human, droid, gand, rodian, mon calamari, sullustan, kel dor, togruta, zabrak, chiss",
    (10, 11): "bothan, twilek",
    (12, 9): "trandoshan",
    (14, 8): "wookiee",
    (11, 10): "duros, mirialan",
    (10, 9): "gran",
    (9, 12): "ithorian",
    (10, 13): "cerean",
    (11, 9): "nautolan",
}
CATALOGUE = """\
Holdout blaster|Ranged (Light)|5|4|short|Stun Setting
Light blaster pistol|Ranged (Light)|5|4|medium|Stun Setting
Blaster pistol|Ranged (Light)|6|3|medium|Stun Setting
Heavy blaster pistol|Ranged (Light)|7|3|medium|Stun Setting
Blaster carbine|Ranged (Heavy)|9|3|medium|Stun Setting
Blaster rifle|Ranged (Heavy)|9|3|long|Stun Setting
Heavy blaster rifle|Ranged (Heavy)|10|3|long|Auto-fire, Cumbersome 3
Light repeating blaster|Ranged (Heavy)|11|3|long|Auto-fire, Cumbersome 4, Pierce 1
Heavy repeating blaster|Gunnery|15|2|long|Auto-fire, Cumbersome 5, Pierce 2, Vicious 1
Bowcaster|Ranged (Heavy)|10|3|medium|Cumbersome 3, Knockdown
Ion blaster|Ranged (Light)|10|5|short|Disorient 5, Ion
Disruptor pistol|Ranged (Light)|10|2|short|Vicious 4, Disruptor
Slugthrower pistol|Ranged (Light)|4|5|short|
Flame projector|Ranged (Heavy)|8|2|short|Burn 3, Blast 8
Frag grenade|Ranged (Light)|8|4|short|Blast 6, Limited Ammo 1
Stun grenade|Ranged (Light)|8|-|short|Blast 8, Disorient 3, Stun Damage, Limited Ammo 1
Thermal detonator|Ranged (Light)|20|2|short|Blast 15, Breach 1, Vicious 4, Limited Ammo 1
Missile tube|Gunnery|20|2|extreme|Blast 10, Breach 1, Cumbersome 3, Guided 3, Prepare 1, Limited Ammo 6
Unarmed|Brawl|+0|5|engaged|Disorient 1, Knockdown
Shock gloves|Brawl|+0|5|engaged|Stun 3
Combat knife|Melee|+1|3|engaged|
Force pike|Melee|+3|2|engaged|Pierce 2, Stun Setting
Vibroknife|Melee|+1|2|engaged|Pierce 2, Vicious 1
Vibrosword|Melee|+2|2|engaged|Pierce 2, Vicious 1, Defensive 1
Vibro-ax|Melee|+3|2|engaged|Pierce 2, Sunder, Vicious 3
Basic lightsaber|Lightsaber|6|2|engaged|Breach 1, Sunder
Lightsaber|Lightsaber|10|1|engaged|Breach 1, Sunder, Vicious 2"""


def new(template=None, **options):
    who = creation.draft(NewFfg(name="Ren", **options), creation.STOCK.get(template))
    who.validate()
    return who


def numbers(who):
    return who.wound_pool, who.sheet.strain_threshold, who.soak


@pytest.mark.parametrize(("bases", "names"), BASES.items())
def test_thresholds_are_the_species_base_with_brawn_and_willpower(bases, names):
    for name in names.split(", "):
        who = new(species=name, brawn=3, willpower=2)
        assert (*numbers(who), who.sheet.droid) == (bases[0] + 3, bases[1] + 2, 3 + (name == "droid"), name == "droid")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"wounds": 12, "strain": 11, "brawn": 2}, (12, 11, 2)),
        ({"species": "human", "brawn": 3, "willpower": 2, "wounds": 20, "soak": 4}, (20, 12, 4)),
        ({"species": "human", "stats": "brawn 3, willpower 2, toughened 2, grit 1, padded armour"}, (17, 13, 5)),
        ({"wounds": 12, "strain": 11, "soak": 4, "stats": "brawn 2, padded armor"}, (12, 11, 4)),
        ({"species": "Ewok", "wounds": 9, "strain": 9, "soak": 1}, (9, 9, 1)),
        ({"species": "human", "brawn": 3, "willpower": 2, "kind": "rival"}, (13, None, 3)),
        ({"species": "human", "brawn": 3, "willpower": 2, "kind": "nemesis"}, (13, 12, 3)),
        ({"wounds": 5, "soak": 3, "kind": "minion", "count": 4}, (20, None, 3)),
        ({"template": "Trooper", "count": 3}, (15, None, 5)),
        ({"template": "Trooper", "kind": "rival", "wounds": 12, "brawn": 3}, (12, None, 5)),
    ],
)
def test_what_is_typed_wins_over_a_species_or_a_template(options, expected):
    assert numbers(new(**options)) == expected


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "Give `wounds`"),
        ({"wounds": 12, "strain": 10}, "Give `soak`"),
        ({"wounds": 12, "soak": 2}, "needs a strain threshold"),
        ({"wounds": 0, "strain": 10, "soak": 2}, "from 1"),
        ({"species": "wokiee", "brawn": 2, "willpower": 2}, "Did you mean Wookiee"),
    ],
)
def test_an_incomplete_sheet_says_what_it_lacks(options, reason):
    with pytest.raises(Refusal, match=reason):
        new(**options)


@pytest.mark.parametrize(
    ("armor", "dodge", "soak"),
    [
        ("heavy clothing", 0, 1),
        ("padded armor", 0, 2),
        ("laminate armour", 0, 2),
        ("armoured clothing", 1, 1),
        ("heavy battle armor", 1, 2),
        ("armor: armored robes", 1, 2),
        ("personal deflector shield", 2, 0),
        ("no armor", 0, 0),
    ],
)
def test_armour_replaces_what_was_worn(armor, dodge, soak):
    who = creation.set_stats(make("heavy battle armor"), armor)
    assert (defense(who, close=True), defense(who, close=False), who.soak) == (dodge, dodge, 3 + soak)


def test_a_later_change_of_brawn_moves_soak_but_not_the_threshold():
    assert numbers(make("brawn 4")) == (12, 10, 5)


def test_a_talent_is_counted_once_and_taken_away_with_0():
    tough = creation.set_stats(make("toughened 2, grit 1"), "toughened 2")
    assert numbers(tough) == (16, 11, 3)
    assert creation.set_stats(tough, "toughened 0 grit 0") == make()


@pytest.mark.parametrize(
    ("line", "reason"),
    [("agility", "needs a number"), ("agilty 3", "Did you mean Agility"), ("soak -4", "from 0"), (",", "no stats")],
)
def test_bad_stats(line, reason):
    with pytest.raises(Refusal, match=reason):
        make(line)


def test_the_catalogue():
    def row(weapon):
        damage = "+" * weapon.adds_brawn + str(weapon.damage)
        qualities = ", ".join(quality_labels(weapon))
        return "|".join([weapon.name, weapon.skill, damage, str(weapon.crit or "-"), weapon.range, qualities])

    assert [row(weapon) for weapon in WEAPONS.values() if weapon.name not in WEAPONS.rare] == CATALOGUE.splitlines()


@pytest.mark.parametrize(
    ("order", "weapon"),
    [
        (WeaponOptions("Hook", "melee", "+2", 3), Weapon("Hook", "Melee", 2, adds_brawn=True, crit=3)),
        (WeaponOptions("Sling", "ranged light", "4"), Weapon("Sling", "Ranged (Light)", 4, range="medium")),
        (
            WeaponOptions("blaster pistol", damage="8", crit=0, range="long", qualities="stun setting 0, pierce 1"),
            Weapon("Blaster pistol", "Ranged (Light)", 8, range="long", qualities={"Pierce": 1}),
        ),
    ],
)
def test_a_new_or_changed_weapon_is_put_in_hand(order, weapon):
    who = creation.arm(make(weapon="Blaster pistol"), order)
    assert (who.sheet.weapons[-1], who.in_hand) == (weapon, weapon.name)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (WeaponOptions("Hook", "melee"), "give `skill` and `damage`"),
        (WeaponOptions("Vibroknife", qualities="pierce"), "needs its rating"),
        (WeaponOptions("Vibroknife", qualities="vicous 1"), "Did you mean Vicious"),
        (WeaponOptions("Vibroknife", range="orbit"), "Ranges are"),
    ],
)
def test_bad_weapons(order, reason):
    with pytest.raises(Refusal, match=reason):
        creation.arm(make(), order)


@pytest.mark.parametrize("name", creation.STOCK)
def test_a_stock_npc_is_whole_and_can_hurt_with_each_weapon(name):
    npc = new(name)
    assert (len(npc.sheet.characteristics), npc.sheet.strain_threshold is not None) == (6, npc.kind == "nemesis")
    for weapon in npc.sheet.weapons:
        fight = Duel(game(), make(), replace(npc, id=2))
        assert (fight.attack("sss", weapon=weapon.name).land()[1] != make()) == (weapon.name != "Snare launcher")
