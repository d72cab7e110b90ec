"""Playing a turn at a real table, by the simulator's tactics."""

from collections.abc import Callable

from bot.rules.common.events import PlayedByOrders
from bot.rules.common.options import AttackOptions
from bot.rules.common.values import replace
from bot.rules.fight import acting, attacking, planning, turn_order, volleying
from bot.rules.fight.attack import Attack
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import Chosen, Offer, with_key
from bot.rules.orders import guard, reacting
from bot.rules.orders.orders import Book
from bot.rules.simulation.hands import AttackChoices, Hands
from bot.rules.simulation.tactics import AnyTactics
from bot.rules.simulation.trial import tactics_for


class OrderedHands(Hands):
    """Carries out one character's choices within their orders, and leaves everyone else's choices to them."""

    def __init__(self, book: Book, *, may_land: bool) -> None:
        self.book, self.may_land = book, may_land  # If they may not, a hit waits for the GM's Apply.

    def attempt(self, fight: Fight, who: int, step: Callable[[Fight], Fight]) -> Fight:
        """Take a step that the guard allows, and note on the turn what it cost."""
        if not guard.allows(fight, self.book, who, step):
            return fight
        after = step(fight)
        had, has = fight.game.means(fight.combatants[who]), fight.game.means(after.combatants[who])
        if has.spare >= had.spare:
            return after
        return after.with_turn(replace(after.turn, spent=(*after.turn.spent, f"{had.spare - has.spare} {has.unit}")))

    def may_add_an_action(self, who: Combatant) -> bool:
        """Allow none to someone who may be away: its pass would count as their one round with no person acting."""
        return self.book.of(who).absent == "wait"

    def buy(self, fight: Fight, id_: int, offer: Offer[Attack], chosen: Chosen = ()) -> Fight:
        """Buy only what is the attacker's to buy. Threat is left for the other side."""
        if offer.by != "attacker":
            return fight
        roller = fight.attacks[id_].attacker_id
        return self.attempt(fight, roller, lambda fight: attacking.take(fight, id_, offer, chosen))

    def answer_hit(self, choices: AttackChoices, fight: Fight, id_: int) -> Fight:
        """Let each victim's own orders answer."""
        return reacting.to_hit(fight, self.book, id_)

    def attack(
        self, choices: AttackChoices, fight: Fight, options: AttackOptions, who: Combatant, target: Combatant
    ) -> Fight:
        """Take an attack as far as it goes without anyone else's say. Like a tap, it can break no rule."""
        who, target = fight.combatants[who.id], fight.combatants[target.id]
        if who.id in fight.turn.acted or fight.game.preview(fight.game.play(fight), options, who, target).breaks:
            return fight
        if not guard.allows(fight, self.book, who.id, lambda fight: attacking.attack(fight, options, who, target)[0]):
            return fight
        fight, volley = volleying.declare(fight, options, [who], [target])
        fight = volleying.ask(volleying.begin_turns(fight, volley, [who.id]), volley)
        fight = reacting.to_questions(fight, self.book, volley)
        if volleying.unanswered(fight, fight.volleys[volley]):
            return fight
        fight = volleying.roll(fight, volley)
        id_ = fight.volleys[volley].shots[0].attack
        fight = self.answer_hit(choices, choices.improve(fight, id_), id_)
        if fight.attacks[id_].state == "pending":
            if not self.may_land or reacting.awaited(fight, self.book, fight.attacks[id_]):
                return fight
            fight = attacking.land(fight, id_)
        return choices.spend(fight, id_)


def fight_on(fight: Fight, hands: OrderedHands) -> Fight:
    """Play the present turn, against the foe that was picked or ordered if they can still be attacked."""
    fight, who = _begin(fight)
    tactics, encounter = tactics_for(fight.game, hands), fight.encounter
    if who.id not in encounter.on_orders:
        fight = fight.with_encounter(replace(encounter, on_orders=(*encounter.on_orders, who.id)))
    if who.id not in fight.turn.acted and (target := _target(fight, hands.book, who, tactics)):
        fight = tactics.play(fight, who, target)
    return _end(fight)


def _target(fight: Fight, book: Book, who: Combatant, tactics: AnyTactics) -> Combatant | None:
    foes = {foe.id: foe for foe in acting.targets(fight, who) or acting.foes(fight, who)}
    picked = [foe.id for foe in planning.targets(fight, who) if fight.turn.plan.targets]
    players_last = 0 if who.is_npc else who.last_target
    for id_ in (*picked, book.of(who).target, players_last):
        if id_ in foes:
            return foes[id_]
    able = [foe for foe in foes.values() if not tactics.is_out(foe)]
    able = [foe for foe in able if fight.encounter.includes(foe.id)] or able
    return tactics.choose_target(fight, who, able, fight.game.dice) if len(able) > 1 else next(iter(able), None)


def take_cover(fight: Fight, hands: OrderedHands) -> Fight:
    """Spend the present turn on getting into cover, if that is on offer."""
    fight, who = _begin(fight)
    cover = with_key(acting.offers(fight, who), "cover")
    return _end(hands.take(fight, who.id, cover) if cover else fight)


def spend_what_is_left(fight: Fight, hands: OrderedHands) -> Fight:
    """Finish a turn that had to stop for someone else, now that its attacks have landed or missed."""
    tactics = tactics_for(fight.game, hands)
    for kind, id_ in fight.turn.made:
        if kind == "attack" and id_ in fight.attacks and fight.attacks[id_].state in ("landed", "missed"):
            fight = tactics.choices.spend(fight, id_)
    return fight


def _begin(fight: Fight) -> tuple[Fight, Combatant]:
    who = turn_order.current(fight)
    assert who is not None, "only a turn that has begun is played"
    return fight.with_turn(replace(fight.turn, by_orders=True)).telling(PlayedByOrders(), about=Subject.of(who)), who


def _end(fight: Fight) -> Fight:
    """Pass the turn or, if it is held, have it pass as soon as it is not."""
    if any(acting.what_waits(fight)):
        return fight.with_turn(replace(fight.turn, is_ending=True))
    return turn_order.next_turn(fight)
