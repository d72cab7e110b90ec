"""What a character can do on their turn besides rolling. Most of it is an action, and so uses up the pass."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks, conditions, ground
from bot.rules.d6.dropping import pick_up
from bot.rules.d6.events import ActionsDeclared, ActionTaken, PlainAction
from bot.rules.d6.force import upkeep
from bot.rules.d6.play import D6Feature, D6Play, applying
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import crews
from bot.rules.fight.combatant import Condition, Outcome
from bot.rules.fight.conditions import PRONE, gain, lose
from bot.rules.fight.offers import DO, Offer, TurnOffer
from bot.rules.fight.secrecy import is_hidden

MOST_ACTIONS_OFFERED = 5
MOST_WEAPONS_OFFERED = 10
AN_ACTION = "an action"


def offers(play: D6Play, who: D6Character) -> Iterator[TurnOffer]:
    """List the turn's buttons, and then its menu. Few of them make sense at a craft's station."""
    track, in_cover = play.rulings, conditions.worst("cover", who)
    at_a_station = crews.craft_of(who, play.combatants) and crews.station_of(who) != "passenger"
    if conditions.worst("aim", who) is None and who.round.declared <= 1:
        yield Offer("aim", "Aim", "all round", applying(_aim, who, track), when="as the action")
    if not in_cover and not at_a_station:
        yield _action("cover", "Cover", who, track, lambda who: gain(who, conditions.HALF_COVER).who, menu="")
    if play.encounter.pass_number == 1:
        yield from _declarations(who)
    if who.has(PRONE) and not who.stride.lay_down:
        yield _action("stand", "Stand", who, track, lambda who: lose(who, PRONE).who)
    if at_a_station:
        return
    lies_at = who.stride.left_weapon_at
    yield from _with_weapons(who, track, lies_at is None or abs(lies_at - ground.at(play, who)) <= ground.REACH)
    if in_cover:
        yield Offer("leave-cover", "Leave cover", "", applying(conditions.end, who, "cover"), menu=DO)
    yield _action("other", "Reload, or another action", who, track, lambda who: who)


def _declarations(who: D6Character) -> Iterator[TurnOffer]:
    """Offer each count of the round's actions. A reaction that has been made already is one of them."""
    least = 1 + who.round.actions_taken
    for count in range(least, min(least + MOST_ACTIONS_OFFERED, limits.DICE)):
        if count != actions.this_round(who):
            lost = count - 1 + upkeep.actions(who)
            name, price = counted(count, "action"), f"−{lost}D" if lost else ""
            take = applying(_declare, who, count)
            yield Offer(f"actions.{count}", name, price, take, menu=DO, when="before the action")


def _with_weapons(who: D6Character, track: Track, can_pick_up: bool) -> Iterator[TurnOffer]:
    for place, weapon in enumerate(who.sheet.weapons[:MOST_WEAPONS_OFFERED]):
        take_up = partial(pick_up, weapon=weapon.name)
        if weapon.name in who.on_the_ground:  # Everyone has seen it fall.
            offer = _action("pick up", "Pick up", who, track, take_up, weapon.name)
            if can_pick_up:
                yield replace(offer, key=f"draw.{place}", price=weapon.name)
        elif weapon.name != who.in_hand:
            # The menu is public, so a weapon on a hidden sheet goes by its place there until it is drawn.
            name = f"weapon {place + 1}" if is_hidden(who, track.settings) else weapon.name
            draw = _action("draw", f"Draw {name}", who, track, take_up, weapon.name)
            yield replace(draw, key=f"draw.{place}")
    if who.set_to_stun:
        yield _action("kill", "Set to kill", who, track, partial(replace, on_stun=""))
    elif who.weapon_in_hand and _can_switch(who.weapon_in_hand, track):
        yield _action("stun", "Set to stun", who, track, partial(replace, on_stun=who.in_hand))


def _can_switch(weapon: Weapon, track: Track) -> bool:
    try:
        track.require_stun_setting(weapon.damage)
    except Refusal:
        return False
    return weapon.stun == "setting"


def _declare(who: D6Character, count: int) -> D6Outcome:
    return Outcome(actions.declare(who, count), (ActionsDeclared(count, upkeep.actions(who)),))


def _aim(who: D6Character, track: Track) -> D6Outcome:
    """Spend the round aiming. It goes on, round after round, until they roll, act or are hit."""
    aiming = conditions.impose(replace(who, round=replace(who.round, began_aiming=True)), Condition(conditions.AIMING))
    return Outcome(aiming.who, (ActionTaken("aim"), *checks.warnings(who, track)))


def _action(
    what: PlainAction,
    name: str,
    who: D6Character,
    track: Track,
    change: Callable[[D6Character], D6Character],
    weapon: str = "",
    menu: str = DO,
) -> TurnOffer:
    """Offer an action that needs no roll. It spoils an aim, and makes some `change` to the character."""

    def act() -> D6Outcome:
        unaimed = conditions.end(who, "aim")
        acting = actions.take_another(unaimed.who)
        taken = ActionTaken(what, actions.this_round(acting) + upkeep.actions(acting), weapon)
        return Outcome(change(acting), (*unaimed.events, taken, *checks.warnings(who, track)))

    return Offer(what, name, "" if what == "other" else AN_ACTION, applying(act), menu=menu, when="as the action")


MANEUVERS = D6Feature(on_turn=offers)
