"""Characters, games and attacks for the tests of the FFG rules."""

from typing import NamedTuple

from bot.rules.common.options import AttackOptions, CheckOptions, HitOptions, NewFfg, WeaponOptions
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.ffg import creation, harm
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.injuries import ROWS
from bot.rules.ffg.notation import parse_pool
from bot.rules.fight import attacking
from bot.rules.fight.by_id import ById
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.fight import Fight
from tests.dice import ScriptedDice

AVERAGE = "brawn 2, agility 2, intellect 2, cunning 2, willpower 2, presence 2"


def game(*script, rules="ffg", **settings):
    return Ffg(Settings(rules, **settings), ScriptedDice(*script))


def core(*script, **settings):
    return game(*script, rules="ffg-core", **settings)


def make(stats="", kind="pc", id_=1, weapon=None, qualities=None, **fields):
    """A character with 2 in everything, wounds 12 (5 a minion), soak 3 and, if the kind has it, strain 10."""
    thresholds = {"minion": "wounds 5", "rival": "wounds 12"}.get(kind, "wounds 12, strain 10")
    order = NewFfg(
        name=f"{kind} {id_}", kind=kind, count=4 if kind == "minion" else None, stats=f"{AVERAGE}, {thresholds}, soak 3"
    )
    who = creation.draft(order, None)
    who = creation.set_stats(who, stats) if stats else who
    who = creation.arm(who, WeaponOptions(weapon, qualities=qualities)) if weapon else who
    return replace(who, id=id_, **fields)


def critical(rules, who, modifier, rolled):
    """The outcome of `/crit`."""
    return harm.suffer_called_critical(who, harm.called_for(modifier, rolled, by_hand=bool(rolled)), rules.rulings)


def injured(who, key, d10=None):
    """The character after one row of the Critical Injury table."""
    modifier = ROWS[key].lowest - 1 - 10 * len(who.unhealed)
    return critical(game(*[d10] if d10 else []), who, modifier, 1).who


def told(kind, *outcomes):
    """The events of one kind."""
    return [event for outcome in outcomes for event in outcome.events if isinstance(event, kind)]


def dice(notation):
    return parse_pool(notation).pool


def play_of(rules, *cast):
    return rules.play(Fight(game=rules, combatants=ById({who.id: who for who in cast if who}), next_id=100))


class Played(NamedTuple):
    """A roll's rule after it has run: its play, its roller's id, and what it keeps of the roll."""

    play: object
    roller: int
    kept: object

    @property
    def outcome(self):
        return Outcome(self.play[self.roller], self.play.story[0].events)

    @property
    def last_told_of(self):
        return self.play[self.play.story[-1].subject.id]


def check(rules, who, options):
    play = play_of(rules, who)
    return Played(play, who.id, rules.check(play, who, options))


def give_aid(rules, options, patient, healer):
    play = play_of(rules, healer, patient)
    return Played(play, (healer or patient).id, rules.aid(play, options, patient, healer))


def odds_of(rules, options, attacker, target, *, hidden):
    return rules.attack_odds(play_of(rules, attacker, target), options, attacker, target, hidden=hidden)


def check_pool(who, skill="Athletics", **options):
    (rolled,) = told(PoolRolled, check(game(), who, CheckOptions(skill=skill, **options)).outcome)
    return rolled.pool


def turn(rules, who):
    """The character after one whole turn."""
    return rules.at(rules.at(who, "turn begins").who, "turn ends").who


class Duel:
    """One attack, taken through its steps. Characters are found by id: `duel[1]` is the target."""

    def __init__(self, rules, *cast):
        self.rules = rules
        self.fight = Fight(game=rules, combatants=ById({who.id: who for who in cast}), next_id=100)

    def __getitem__(self, id_):
        return self.fight.combatants[id_]

    @property
    def play(self):
        return self.rules.play(self.fight)

    @property
    def record(self):
        return self.fight.attacks[self.id]

    def step(self, fight, id_=None):
        self.fight, self.id = fight, id_ or self.id
        self.record.validate()
        return self

    def hit(self, **options):
        """`/hit` on 1, from 2 if there is one."""
        return self.step(*attacking.hit(self.fight, HitOptions(**options), self[1], self.fight.combatants.get(2)))

    def attack(self, rolled="s", **options):
        """`/attack` by 2 on 1, left pending."""
        return self.step(*attacking.attack(self.fight, AttackOptions(rolled=rolled, **options), self[2], self[1]))

    def land(self):
        return self.step(attacking.land(self.fight, self.id))

    def retarget(self, id_):
        return self.step(attacking.retarget(self.fight, self.id, self[id_]))

    @property
    def everything(self):
        return {f"{offer.name} · {offer.price}": offer for offer in attacking.offers(self.fight, self.record)}

    @property
    def offers(self):
        """The buttons: reactions, criticals and qualities."""
        return {label: offer for label, offer in self.everything.items() if not offer.menu}

    def menu(self, by="attacker"):
        return [label for label, offer in self.everything.items() if offer.menu and offer.by == by]

    def buy(self, label, *chosen):
        offer = next(offer for name, offer in self.everything.items() if name.startswith(label))
        assert set(chosen) <= set(offer.choices)
        return self.step(attacking.take(self.fight, self.id, offer, chosen))

    def told(self, kind):
        return told(kind, *self.fight.beats)
