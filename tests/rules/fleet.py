"""A fight among craft and their crews, in either game, played with no engine."""

from bot.rules.common.options import (
    ActOptions,
    AttackOptions,
    CheckOptions,
    HitOptions,
    JoinOptions,
    NewCraft,
    NewD6,
    NewFfg,
    RepairOptions,
    WeaponOptions,
)
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.fight import acting, attacking, crewing, crews, rolling, turn_order
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.fight import Fight
from bot.rules.games import game_for
from tests.dice import ScriptedDice

AVERAGE = "brawn 2, agility 2, intellect 2, cunning 2, willpower 2, presence 2"


class Fleet:
    """Everyone is found by name. `told` reads the events of the latest step."""

    def __init__(self, rules="ffg-core", **settings):
        self.dice = ScriptedDice()
        self.game = game_for(Settings(rules, **{"npc_numbers": "open", **settings}), self.dice)
        self.fight = self._before = Fight(game=self.game)
        self.id = None

    def __getitem__(self, name):
        return next(who for who in self.fight.combatants.values() if who.name == name)

    def _step(self, fight, id_=None):
        self._before, self.fight, self.id = self.fight, fight, id_ or self.id
        for who in fight.combatants.values():
            who.validate()
        assert not self.dice.script, f"these were never rolled: {list(self.dice.script)}"
        return self

    def _add(self, who):
        fight, id_ = self.fight.new_id()
        return self._step(fight.after(Outcome(replace(who, id=id_))))

    def craft(self, name, template, kind="pc", count=None, stats=None):
        options = NewCraft(name=name, kind=kind, count=count, stats=stats)
        draft = self.game.vehicles.draft(options, template and self.game.vehicles.templates[template])
        return self._add(replace(draft, side="pc" if kind == "pc" else "npc"))

    def person(self, name, aboard=None, station=None, stats="", kind="pc", weapon=None):
        """Someone with 2 in everything, wounds 13, strain 12 and soak 4; or with 3D, and 14 Stamina Points."""
        if self.game.name == "FFG":
            options = NewFfg(name=name, kind=kind, stats=f"{AVERAGE}, wounds 13, strain 12, soak 4", weapon=weapon)
        else:
            stamina = "14" if self.game.settings.rules == "d6" else None
            options = NewD6(name=name, kind=kind, strength="3D", dexterity="3D", rolled=stamina, weapon=weapon)
        who = self.game.sheets.enlist(self.game.sheets.draft(options, None), options).who
        self._add(self.game.sheets.set_stats(who, stats) if stats else who)
        if aboard:
            self.rule(crews.board(self[name], self[aboard], station, self.fight.combatants))
            self.rule(Outcome(self.game.vehicles.boarded_by(self[aboard], self[name])))
        return self

    def rule(self, outcome):
        return self._step(self.fight.after(outcome))

    def set(self, name, stats=None, **fields):
        who = self.game.sheets.set_stats(self[name], stats) if stats else self[name]
        return self.rule(Outcome(replace(who, **fields)))

    def arm(self, name, weapon, **options):
        return self.rule(Outcome(self.game.sheets.arm(self[name], WeaponOptions(weapon, **options))))

    def attack(self, attacker, target, **options):
        return self._step(*attacking.attack(self.fight, AttackOptions(**options), self[attacker], self[target]))

    def hit(self, target, **options):
        return self._step(*attacking.hit(self.fight, HitOptions(**options), self[target], None))

    def land(self):
        return self._step(attacking.land(self.fight, self.id))

    def odds(self, attacker, target, *, hidden=False, **options):
        order, play = AttackOptions(**options), self.game.play(self.fight)
        return self.game.attack_odds(play, order, self[attacker], self[target], hidden=hidden)

    def check(self, who, skill, **options):
        return self._step(*rolling.check(self.fight, self[who], CheckOptions(skill=skill, **options)))

    def _crew_step(self, fight):
        return self._step(fight, *fight.made_since(self.fight))

    def _craft_of(self, who):
        return crews.craft_of(self[who], self.fight.combatants)

    def act(self, who, action, target=None, **options):
        order = ActOptions(action=action, **options)
        return self._crew_step(crewing.act(self.fight, order, self[who], self._craft_of(who), target and self[target]))

    def repair(self, who, what=None, **options):
        order = RepairOptions(what=what, **options)
        return self._crew_step(crewing.repair(self.fight, order, self[who], self._craft_of(who)))

    @property
    def record(self):
        return self.fight.attacks[self.id]

    @property
    def offers(self):
        """What the latest attack or roll offers, by label."""
        if self.id in self.fight.attacks:
            found = attacking.offers(self.fight, self.record)
        else:
            found = rolling.offers(self.fight, self.id)
        return {f"{offer.name} · {offer.price}".removesuffix(" · "): offer for offer in found}

    def buy(self, label, *chosen):
        offer = next(offer for name, offer in self.offers.items() if name.startswith(label))
        take = attacking.take if self.id in self.fight.attacks else rolling.take
        return self._step(take(self.fight, self.id, offer, tuple(self[name].id for name in chosen)))

    def on_turn(self, who):
        return [offer.name for offer in acting.offers(self.fight, self[who])]

    def begin(self, *names):
        """Start an encounter, in which they act in this order, and give the first their turn."""
        fight = turn_order.start(self.fight)
        for place, name in enumerate(names):
            rolled = f"{20 - place} success" if self.game.name == "FFG" else str(20 - place)
            fight = turn_order.join(fight, fight.combatants[self[name].id], JoinOptions(rolled=rolled))
        return self._step(turn_order.next_turn(fight, self[names[0]]))

    def next(self, name=None):
        return self._step(turn_order.next_turn(self.fight, name and self[name]))

    def round(self):
        return self._step(turn_order.end_round(self.fight))

    def end(self):
        return self._step(turn_order.end(self.fight))

    def told(self, kind):
        beats = self.fight.beats_since(self._before)
        return [event for beat in beats for event in beat.events if isinstance(event, kind)]

    def state(self, name):
        return self.game.state(self[name])

    def statuses(self, name):
        return {status.name: status.amount for status in self.game.vitals(self[name]).statuses}
