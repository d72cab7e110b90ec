"""The simulator keeps to the D6 round."""

from bot.rules.fight.fight_state import FightState
from bot.rules.fight.play import Play
from tests.rules.simulation.cast import played, the_usual_fight


def test_it_gets_ready_in_one_pass_attacks_in_the_next_and_breaks_no_rule(monkeypatch):
    broken, passes, with_turn = [], set(), FightState.with_turn

    def noting_the_pass(fight, turn):
        if turn.acted:
            passes.add(turn.pass_number)
        return with_turn(fight, turn)

    monkeypatch.setattr(Play, "breaks", lambda _, rule: broken.append(rule))
    monkeypatch.setattr(FightState, "with_turn", noting_the_pass)
    played(the_usual_fight("d6"), 40)
    assert (broken, 2 in passes) == ([], True)
