"""Whole encounters with the rules alone: no engine, database or user."""

import pytest

from bot.rules.common.events import Became, RoundEnded, TurnBegan
from bot.rules.common.options import AttackOptions, HitOptions, JoinOptions, NewD6, NewFfg
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.fight import attacking, turn_order
from bot.rules.fight.attack_states import LIFE
from bot.rules.fight.fight import Fight
from bot.rules.games import GAMES, game_for
from tests.dice import ScriptedDice

CAST = {
    "Kira": ("Bounty hunter", "pc"),
    "Dax": ("Dark adept", "pc"),
    "Boss": ("Officer", None),
    "Mob": ("Trooper", None),
}


def seated(rules, *script, seed=0):
    """A fight with two PCs and two NPCs, whose ids are 1 to 4."""
    fight = Fight(game=game_for(Settings(rules), ScriptedDice(*script, seed=seed)))
    sheets, new = fight.game.sheets, NewFfg if fight.game.name == "FFG" else NewD6
    for name, (template, kind) in CAST.items():
        fight, id_ = fight.new_id()
        draft = sheets.draft(new(name=name, kind=kind), sheets.templates[template])
        fight = fight.after(sheets.enlist(replace(draft, id=id_)))
    return fight


def begun(fight):
    fight = turn_order.start(fight)
    for who in fight.living:
        fight = turn_order.join(fight, who, JoinOptions())
    return turn_order.next_turn(fight)


def standing(fight, side):
    return [who for who in fight.living if who.side == side and fight.is_up(who)]


def events(fight, kind):
    return [(beat.subject, event) for beat in fight.beats for event in beat.events if isinstance(event, kind)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", GAMES)
def test_an_encounter_is_played_from_initiative_to_the_last_hit(rules, seed):
    start = seated(rules, seed=seed)
    fight, turns = begun(start), 0
    bonus = {"FFG": "b", "D6": "+3D"}[fight.game.name]  # So that even the badly wounded have dice to roll.
    while standing(fight, "pc") and standing(fight, "npc"):
        if turn_order.current(fight) is None:
            fight = turn_order.take_slot(fight, turn_order.candidates(fight)[0])
        who, turns = turn_order.current(fight), turns + 1
        foe = standing(fight, "npc" if who.side == "pc" else "pc")[0]
        weapon = who.in_hand or who.sheet.weapons[0].name
        fight, id_ = attacking.attack(fight, AttackOptions(weapon=weapon, dice=bonus), who, foe)
        if fight.attacks[id_].state == "pending":
            fight = attacking.land(fight, id_)
        if standing(fight, foe.side):
            fight = turn_order.next_turn(fight)
        assert fight.encounter.round < 50
    fight = turn_order.end(fight)

    taken = [(subject.id, began.round) for subject, began in events(fight, TurnBegan)]
    assert len(set(taken)) == len(taken) == turns == len(fight.attacks)
    assert len(events(fight, RoundEnded)) == taken[-1][1] - 1
    assert fight.attacks[id_].state == "landed"
    fallen = {subject.id for subject, became in events(fight, Became) if became.state}
    assert fallen == {who.id for who in fight.combatants.values() if not fight.is_up(who)}
    assert not fight.encounter.id
    assert all(start.is_up(who) for who in start.combatants.values()), "the first fight is as it was"


def test_attacks_made_together_keep_their_own_ids():
    fight = seated("ffg")
    for target in (3, 4):
        fight, _ = attacking.attack(fight, AttackOptions(rolled="s"), fight.combatants[1], fight.combatants[target])
    assert {id_: attack.target.name for id_, attack in fight.attacks.items()} == {5: "Boss", 6: "Mob"}


def test_an_injury_turns_the_fights_destiny_over():
    fight = seated("ffg", 26)
    fight = fight.with_destiny(*fight.destiny.set_to(1, 0))
    fight, id_ = attacking.hit(fight, HitOptions(damage="9", triumph=1), fight.combatants[1], None)
    (critical,) = (offer for offer in attacking.offers(fight, fight.attacks[id_]) if offer.name == "Critical")
    fight = attacking.take(fight, id_, critical)
    assert (fight.destiny.light, fight.destiny.dark) == (0, 1)


def test_an_attack_lands_only_once_and_never_on_the_departed():
    fight = seated("ffg")
    fight, id_ = attacking.attack(fight, AttackOptions(rolled="s"), fight.combatants[1], fight.combatants[3])
    with pytest.raises(KeyError, match="apply"):
        attacking.land(attacking.land(fight, id_), id_)
    with pytest.raises(Refusal, match="has been removed"):
        attacking.land(fight.without(fight.combatants[3]), id_)


def test_every_state_can_be_reached_and_only_reverse_leads_back_from_harm():
    assert {step.to for moves in LIFE.values() for step in moves.values()} == set(LIFE)
    assert [move for move, step in LIFE["landed"].items() if step.to != "landed"] == ["reverse"]


@pytest.mark.parametrize("rules", ["ffg", "d6"])
def test_someone_who_is_removed_and_brought_back_has_their_place_again(rules):
    fight = begun(seated(rules))
    order, dax = fight.encounter.slots, fight.combatants[2]
    later = turn_order.end_round(fight.without(dax))
    assert not later.encounter.includes(dax.id)
    assert later.encounter.among(fight.combatants).slots == replace(later.encounter, entrants=tuple(order)).slots
