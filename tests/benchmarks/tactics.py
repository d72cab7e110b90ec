"""Play the tactics against plain ones, in mirrored fights: `uv run python -m tests.benchmarks.tactics [FIGHTS]`.

Both sides have the very same sheets. The fights are shared equally between the line-ups, and in half of each
line-up's the tactics have the party's side. A stalemate is no win.
The plain side picks a foe at random, and keeps at them.
"""

import sys
from collections import Counter

from bot.engine.commands.simulation import SeededDice
from bot.rules.common.options import NewD6, NewFfg
from bot.rules.common.values import replace
from bot.rules.fight import turn_order
from bot.rules.fight.combatant import Outcome
from bot.rules.games import game_for
from bot.rules.simulation.hands import Hands
from bot.rules.simulation.trial import Trial, tactics_for
from tests.benchmarks.plain.d6 import PlainD6
from tests.benchmarks.plain.ffg import PlainFfg
from tests.rules.simulation.cast import D6_PARTY, FFG_PARTY, seated

FIGHTS = 2_000


def stock(new, *templates):
    return [new(name=f"{template} {nth}", template=template) for nth, template in enumerate(templates, 1)]


def carrying(party, supplies):
    return [replace(who, stats=f"{who.stats}, {supplies}") for who in party]


# Each is one side, and the range at which the sides begin.
FFG_LINE_UPS = {
    "the usual party": (FFG_PARTY, "medium"),
    "with supplies": (carrying(FFG_PARTY[:3], "2 stimpacks, 1 frag grenade"), "short"),
    "hunters, far off": (stock(NewFfg, "Bounty hunter", "Journeyman hunter", "Smuggler"), "long"),
    "a patrol": (stock(NewFfg, "Trooper sergeant", "Officer", "Trooper", "Trooper"), "medium"),
    "a brawl": (stock(NewFfg, "Dark adept", "Gamorrean thug", "Enforcer", "Pirate captain"), "short"),
}
D6_LINE_UPS = {
    "the usual party": (D6_PARTY, "medium"),
    "with supplies": (carrying(D6_PARTY[:3], "2 medpacs, 1 frag grenade"), "35"),
    "hunters, far off": (stock(NewD6, "Bounty hunter", "Novice bounty hunter", "Pirate"), "60"),
    "a patrol": (stock(NewD6, "Trooper sergeant", "Officer", "Trooper", "Trooper"), "medium"),
    "a brawl": (stock(NewD6, "Dark adept", "Gamorrean guard", "Enforcer", "Thug"), "8"),
}


class EachForThemself(Hands):
    """Has an attack's target answer by their own side's tactics."""

    def __init__(self):
        self.sides = {}

    def answer_hit(self, choices, fight, id_):
        return self.sides[fight.combatants[fight.attacks[id_].target.id].side].choices.meet_hit(fight, id_)


class Contest:
    """Stands in for one set of tactics, and gives each choice to the real or the plain ones, by side."""

    def __init__(self, game, side):
        hands = EachForThemself()
        self._real, self._side, self._targets = tactics_for(game, hands), side, {}
        plain = (PlainFfg if game.name == "FFG" else PlainD6)(game, hands)
        self._sides = hands.sides = {"pc": plain, "npc": plain} | {side: self._real}

    def __getattr__(self, name):
        return getattr(self._real, name)

    def choose_target(self, fight, who, foes, pick):
        if who.side == self._side:
            return self._real.choose_target(fight, who, foes, pick)
        if self._targets.get(who.id) not in [foe.id for foe in foes]:
            self._targets[who.id] = foes[pick(len(foes)) - 1].id
        return fight.combatants[self._targets[who.id]]

    def play(self, fight, who, target):
        return self._sides[who.side].play(fight, who, target)


def mirrored(rules, cast, apart):
    """Set a side against its twins. All are NPCs, so that no rule for PCs favours either."""
    table = seated(rules, [], [who if who.template else replace(who, kind=_strongest(rules)) for who in cast])
    for who in table.living:
        table, id_ = table.new_id()
        table = table.after(Outcome(replace(who, id=id_, name=f"Other {who.name}", offstage=False)))
        table = table.after(Outcome(replace(who, side="pc", offstage=False)))
    table = turn_order.start(replace(table, narrated=False))
    return table.with_encounter(replace(table.encounter, range=table.game.ground.read_range(apart)))


def _strongest(rules):
    return "nemesis" if rules.startswith("ffg") else "npc"


def contest(start, fights, seed):
    """Count the verdicts, as the real tactics' side would give them."""
    dice, verdicts = SeededDice(seed), Counter()
    start = replace(start, game=game_for(start.game.settings, dice))
    for nth in range(fights):
        side = ("pc", "npc")[nth % 2]
        tactics = Contest(start.game, side)
        trial = Trial(start, dice, tactics)
        while trial.verdict is None:
            trial.play_turn()
        standing = {who.side for who in trial.fight.living if not tactics.is_out(who)}
        verdicts["won" if standing == {side} else "lost" if len(standing) == 1 else "drawn"] += 1
    return verdicts


def main(fights=FIGHTS, seed=0):
    for games, line_ups in ((["ffg", "ffg-core"], FFG_LINE_UPS), (["d6", "d6-wounds"], D6_LINE_UPS)):
        total = Counter()
        for name, (cast, apart) in line_ups.items():
            each = fights // len(line_ups) // len(games)
            verdicts = sum((contest(mirrored(rules, cast, apart), each, seed) for rules in games), Counter())
            total += verdicts
            print(f"{games[0]:<5}{name:<20}{verdicts['won'] / verdicts.total():>6.1%} won, {verdicts['drawn']} drawn")
        print(f"{games[0]:<5}{f'all {total.total():,}':<20}{total['won'] / total.total():>6.1%} won", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
