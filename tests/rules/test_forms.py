"""The form, as rules: what it reads, what comes ready-made, and that Edit changes only what was changed."""

import random

import pytest
from msgspec import to_builtins

from bot.rules.common import limits
from bot.rules.common.options import WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import creation as d6
from bot.rules.d6.form import D6Form
from bot.rules.d6.skills import ATTRIBUTES, FORCE_SKILLS, attribute_of
from bot.rules.ffg import creation as ffg
from bot.rules.ffg.form import FfgForm
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.fight.belongings import with_fields
from bot.rules.fight.forms import LISTS, boxes_of
from tests.importers.samples import FILES, reading

FFG, D6 = FfgForm(), D6Form()


def made(form, given="", **boxes):
    who = form.draft(form.options({"name": "Ren"} | boxes, given))
    who.validate()
    return who


def from_start(form, start):
    return made(form, start.given, **start.boxes)


def edited(form, who, **boxes):
    shown = form.shown(who)
    return form.edit(who, shown, boxes_of(shown) | boxes)


@pytest.mark.parametrize(
    "boxes",
    [
        {"numbers": "3,2,2,2,1,2; WOOKIEE", "skills": "MELEE (2);cool x1", "talents": "toughened X2\r\nquick draw"},
        {"numbers": "322212\nwookiee.", "gear": "Vibro-axe; Padded Armour; stimpack x2,1200 credits; rope"},
        {"skills": "Melee\t2\tCool\t1", "gear": 'vibro-ax\t"padded armor"\t2 stimpacks\n• **rope**\n- 1200 credits'},
        {"numbers": "3\t2\t2\t2\t1\t2\tWookiee", "talents": "```txt\nToughened 2\nQuick Draw\n```"},
        {"numbers": "3/2/2/2/1/2, species: Wookiee", "talents": "Toughened (2), Quick Draw"},
        {"numbers": "\ufeff3\n2\n2\n2\n1\n2\nWookiee", "gear": "a vibro ax\n\npadded armor\nStims (2)\n1,200 cr\nrope"},
        {"numbers": "3\u00a02 2  2 1 2 wookiee", "gear": "vibro–ax, padded armor, 2x stimpack, Credits: 1,200, rope,"},
    ],
)
def test_an_ffg_form_is_read_however_it_is_typed(boxes):
    clean = {
        "numbers": "3 2 2 2 1 2, Wookiee",
        "skills": "melee 2, cool 1",
        "talents": "Toughened 2, Quick Draw",
        "gear": "vibro-ax, padded armor, 2 stimpacks, 1200 credits, rope",
    }
    who = made(FFG, **clean)
    assert (who.sheet.wound_threshold, who.soak, who.in_hand) == (21, 5, "Vibro-ax")
    assert (who.sheet.supplies, who.sheet.gear, who.sheet.campaign.credits) == ({"stimpack": 2}, ("rope",), 1200)
    assert made(FFG, **clean | boxes) == who


@pytest.mark.parametrize(
    "boxes",
    [
        {"numbers": "3d+1; 2d; 3d; 3d; 3d; 3d + 2", "skills": "BLASTER (5D)\ndodge: 4d"},
        {"numbers": "3D6+1,2D6,3D6,3D6,3D6,3D6+2", "gear": "heavy pistol; Blast Vest; medpack; frag grenade (3)"},
        {"numbers": "dex 3D+1 kno 2D mech 3D per 3D str 3D tech 3D+2", "talents": "power CONTROL PAIN"},
    ],
)
def test_a_d6_form_is_read_however_it_is_typed(boxes):
    clean = {
        "numbers": "3D+1 2D 3D 3D 3D 3D+2",
        "skills": "blaster 5D, dodge 4D",
        "talents": "Control pain",
        "gear": "heavy blaster pistol, blast vest, 1 medpac, 3 frag grenades",
    }
    who = made(D6, **clean)
    assert (str(who.sheet.codes["Technical"]), who.sheet.armor.name) == ("3D+2", "Blast vest")
    assert (who.sheet.supplies, who.sheet.powers) == ({"medpac": 1, "Frag grenade": 3}, ("Control pain",))
    assert made(D6, **clean | boxes) == who


@pytest.mark.parametrize(
    ("boxes", "named"),
    [
        ({"numbers": "3 2 2 2 1"}, ["is 5 numbers"]),
        ({"gear": "blastr pistol, 2 stimpcks", "skills": "mele 2x"}, ["Blaster pistol", "Stimpack", "mele"]),
        ({"gear": "blaster"}, ["could be"]),
        ({"gear": "padded armr"}, ["Padded armor"]),
        ({"talents": "Toughend 2"}, ["Toughened"]),
        ({"gear": ", ".join(f"thing {n}" for n in range(201))}, ["200 new entries"]),
    ],
)
def test_a_slip_is_named(boxes, named):
    with pytest.raises(Refusal) as refusal:
        made(FFG, "species Human", **boxes)
    assert all(words in str(refusal.value) for words in named), refusal.value


def test_everyday_things_are_no_slips():
    gear = ("comlink", "datapad", "glow rod", "tool kit", "binders", "breath mask", "utility belt", "stick", "medkit")
    who = made(FFG, "species Human", gear=", ".join(gear), talents="Lucky Hat 2")
    assert (who.sheet.gear, who.sheet.talents, who.sheet.weapons) == (gear, {"Lucky Hat": 2}, ())


def test_stats_reads_what_the_form_does():
    typed = FFG.set_stats(
        made(FFG, "species Human"), "2 3 2 2 2 2, blaster pistol, 2 stimpacks, gear rope (10 m, silk)"
    )
    assert typed == made(
        FFG, "species Human", numbers="2 3 2 2 2 2", gear="blaster pistol, stimpack x2, rope (10 m, silk)"
    )


def test_there_are_12_templates_of_18d():
    assert len(D6.starts) == 12
    for start in D6.starts:
        sheet = from_start(D6, start).sheet
        assert sum(code.in_pips for code in sheet.codes.values()) == 18 * 3, start.label
        assert (sheet.character_points, sheet.force_points) == (5, 2 if sheet.feels_the_force else 1)


def test_every_species_on_the_menu_makes_a_character_as_it_stands():
    for start in FFG.starts:
        assert from_start(FFG, start) == made(FFG, start.given), start.label


def test_the_ready_made_d6_characters_add_7d_to_a_template():
    assert len(D6.ready_made) == 6
    for start in D6.ready_made:
        sheet = from_start(D6, start).sheet
        template = from_start(D6, next(each for each in D6.starts if start.label.endswith(each.label))).sheet
        added = [
            code.in_pips - template.codes[attribute_of(name) or name].in_pips
            for name, code in sheet.codes.items()
            if name not in ATTRIBUTES
        ]
        assert sum(added) == 7 * 3, start.label
        assert set(added) <= {3, 6}, start.label
        assert len(sheet.powers) == len(sheet.codes.keys() & FORCE_SKILLS)


def test_the_ready_made_ffg_characters_spend_their_xp_and_500_credits():
    prices = {"Blaster pistol": 400, "Vibroknife": 250, "emergency medpac": 100, "Stun grenade": 75}
    prices |= {"Heavy clothing": 50, "Frag grenade": 50, "": 0}
    prices |= dict.fromkeys(["stimpack", "repair patch", "comlink", "Combat knife"], 25)
    assert len(FFG.ready_made) == 6
    for start in FFG.ready_made:
        sheet = from_start(FFG, start).sheet
        species = ffg.SPECIES[sheet.species]
        on_characteristics = sum(
            10 * step
            for name, born in zip(CHARACTERISTICS, species.characteristics, strict=True)
            for step in range(born + 1, sheet.characteristics[name] + 1)
        )
        free_ranks = 6 + len(species.skills) + 2 * (sheet.species == "Human")
        bought = sum(sheet.skills.values()) - free_ranks  # Each is a second career rank, or a first of another skill.
        assert on_characteristics + 10 * bought == {"Human": 110, "Wookiee": 90}.get(sheet.species, 100), start.label
        assert max(sheet.skills.values()) == 2
        things = dict.fromkeys([*(each.name for each in sheet.weapons), sheet.armor.name, *sheet.gear], 1)
        spent = sum(prices[name] * count for name, count in (things | sheet.supplies).items())
        assert spent + sheet.campaign.credits == 500, start.label


def every_sort_of_sheet():
    """Give stock, ready-made and imported sheets, and some that are awkward to write down."""
    sheets = [*ffg.STOCK.values(), *d6.STOCK.values()]
    sheets += [from_start(form, start) for form in (FFG, D6) for start in form.ready_made]
    sheets += [each.who for name in FILES if not name.startswith("craft") for each in reading(FILES[name]).drafts]
    veteran = made(
        FFG,
        "species Droid, note owes 5,000 to Teemo, obligation debt 10, melee defense +1",
        skills="lightsaber (presence) 2, shipwright (intellect) 1",
        talents="Toughened 2, Grit 3, Enduring 2, Dedication (Brawn), Armor Master, Sixth Sense, Improved Parry 2, "
        "talent Cool Hand 2, power Move, force rating 2",
        gear="Beskar coat (+3 soak, +1 defense), 3 frag grenades, 0 stimpacks, rope (10 m, silk)",
    )
    mystic = made(
        D6,
        "armor physical 2D, armor energy 1D, armor penalty 1D, ability Keen nose",
        numbers="3D 3D 3D 3D 3D 3D",
        skills="blaster: DL-44 6D, first aid 5D, (A) medicine 2D, shipwright (technical) 4D, control 2D",
        talents="control pain, Mind trick",
    )
    long = tuple(f"{n} {'heavy crate 📦 ' * 13}".strip() for n in range(30))
    odd = ("Comlink, broken", "Half a bracket (", "and its end)", "No. 5 wrench.", "Note to self", "2 medpacs")
    for unarmed, game, skill, damage in ((veteran, ffg, "Melee", "+2"), (mystic, d6, "blaster", "5D")):
        who = unarmed
        for name in ("Sabre, notched", "Old Faithful", "Mk 2 (3)", "Blaster pistol"):
            who = game.arm(who, WeaponOptions(name, skill=skill, damage=damage))
        sheets += [
            replace(who, in_hand=None, sheet=with_fields(who.sheet, gear=odd)),
            replace(who, name="Jr., 🙂", sheet=with_fields(who.sheet, gear=long)),
        ]
    return [(D6 if isinstance(who, d6.D6Character) else FFG, who) for who in sheets]


def leaves(value, path=()):
    """Flatten a character to each value that is stored, by where it is. This owes nothing to the form's own listing."""
    if isinstance(value, dict):
        return {key: leaf for name, part in value.items() for key, leaf in leaves(part, (*path, name)).items()}
    if isinstance(value, list | tuple):
        return {(*path, part.get("name") if isinstance(part, dict) else part): part for part in value}
    return {path: value}


def changed(was, now):
    before, after = leaves(to_builtins(was)), leaves(to_builtins(now))
    return {path for path in before.keys() | after.keys() if before.get(path) != after.get(path)}


def retyped(shown, dice):
    """Write the same things in another order, case and punctuation."""
    boxes = boxes_of(shown)
    for box in LISTS:
        texts = [dice.choice([str, str.lower, str.upper])(entry.text) for entry in shown if entry.box == box]
        boxes[box] = dice.choice([", ", "; ", "\n", " ,\r\n"]).join(dice.sample(texts, len(texts)))
    return boxes


def a_change(form, who, shown, dice):
    """Pick a change to one entry. Give the entry, its new text if any, and the same change made without the form."""
    entry = dice.choice([each for each in shown if each.box in LISTS])
    name, sheet = entry.name, who.sheet
    if entry.kind == "weapon":
        left = tuple(weapon for weapon in sheet.weapons if weapon.name != name)
        held = who.in_hand if who.in_hand != name else next((weapon.name for weapon in left), None)
        return entry, "", lambda now: (d6 if form is D6 else ffg).with_weapons(now, left, held)
    if entry.kind == "gear":
        return (
            entry,
            "",
            lambda now: replace(now, sheet=replace(now.sheet, gear=tuple(t for t in now.sheet.gear if t != name))),
        )
    number = "17D" if form is D6 and entry.kind in ("attribute", "skill") else "97"
    removals = {
        "skill": f"{name} 0" if form is D6 else f"no skill {name}",
        "talent": f"no talent {name}",
        "power": f"no power {name}",
        "ability": f"no ability {name}",
        "armor": "no armor",
    }
    if entry.kind in removals and (entry.kind not in ("skill", "talent") or dice.random() < 0.5):
        return entry, "", lambda now: form.set_stats(now, removals[entry.kind])
    text = f"{'(A) ' * (form is D6 and name == 'medicine')}{name} {number}"
    return entry, text, lambda now: form.set_stats(now, f"talent {text}" if entry.kind == "talent" else text)


def test_edit_changes_only_what_was_changed_in_its_boxes_whatever_the_sheet():
    dice, kinds = random.Random(21), set()
    for form, who in every_sort_of_sheet():
        shown = form.shown(who)
        assert all(len(text.encode("utf-16-le")) <= 2 * limits.BOX_LENGTH for text in boxes_of(shown).values())
        assert form.edit(who, shown, retyped(shown, dice)) == who

        # While the form is open, someone else changes the sheet.
        meanwhile = "3D 3D 3D 3D 4D 3D, dodge 9D, cp 77" if form is D6 else "4 4 4 4 4 4, cool 5, toughened 4, soak 9"
        later = form.set_stats(who, f"{meanwhile}, credits 42, 6 medpacs")
        assert form.edit(later, shown, retyped(shown, dice)) == later

        for now in (who, later) * 4:
            entry, text, by_hand = a_change(form, who, shown, dice)
            typed = retyped([replace(each, text=text) if each == entry else each for each in shown], dice)
            assert not changed(form.edit(now, shown, typed), by_hand(now)), (who.name, entry, text)
            kinds.add(entry.kind)
    assert kinds >= {"characteristic", "attribute", "total", "skill", "talent", "weapon", "gear", "armor", "supply"}


def test_totals_follow_a_change_as_they_do_in_stats():
    who = made(FFG, "species Human", talents="Toughened 2", gear="padded armor")
    now = edited(FFG, who, numbers="3 2 2 2 2 2", talents="Toughened 1", gear="heavy clothing")
    assert (who.sheet.wound_threshold, who.soak, now.sheet.wound_threshold, now.soak) == (16, 4, 14, 4)


def test_another_spelling_of_the_same_thing_takes_nothing_off():
    who = ffg.arm(made(FFG, "species Human", skills="melee 2"), WeaponOptions("Blaster pistol", damage="9"))
    assert edited(FFG, who, skills="Melee (2)", gear="1 blaster pistol") == who
    assert edited(FFG, who, skills="melee +1").sheet.skills == {"Melee": 3}
