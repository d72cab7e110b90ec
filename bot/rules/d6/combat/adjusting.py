"""The ways to change an attack that is lined up."""

from collections.abc import Iterator

from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code, parse_modifier
from bot.rules.d6.combat import planning
from bot.rules.d6.play import D6Feature, D6Play
from bot.rules.d6.points import has_force_point
from bot.rules.d6.sheet import D6Character
from bot.rules.fight.offers import Adjustment, Offer, setting
from bot.rules.fight.secrecy import is_hidden

USUAL_MARKS = ("head", "arm", "leg", "weapon")  # `/attack called` has the rest.


def _offers(play: D6Play, options: AttackOptions, who: D6Character, target: D6Character) -> Iterator[Adjustment]:
    """Offer each change after which the attack can be made."""
    for offer in _changes(play, options, who, target):
        try:
            planning.attack(play, offer.take(play, ()), who, target)
        except Refusal:
            continue
        yield offer


def _changes(play: D6Play, options: AttackOptions, who: D6Character, target: D6Character) -> Iterator[Adjustment]:
    for key, name, dice in (("add", "Add 1D", 1), ("take", "Take 1D", -1)):
        added = parse_modifier(options.dice or "0") + Code(dice)
        yield Offer(key, name, "", setting(replace(options, dice=str(added) if added else None)))
    # The menu is public, and would show that a hidden NPC has a point.
    is_open = not is_hidden(who, play.rulings.settings) and not play.fight.turn.plan.is_volley
    if is_open and has_force_point(who) and not options.force_point:
        yield Offer("force-point", "Force Point", "", setting(replace(options, force_point=True)))
    try:
        weapon = planning.weapon_fired(play, options.weapon, who, target)
    except Refusal:  # Nothing is in hand.
        yield Offer("unarmed", "Unarmed", "", setting(replace(options, weapon="Unarmed")), speaks_for_itself=True)
        return
    if weapon.stun == "setting" and not options.stun and weapon.name != who.on_stun:
        yield Offer("stun", "Stun", "", setting(replace(options, stun=True, readies=True)))
    for mark in USUAL_MARKS if options.called is None and not weapon.blast else ():
        if mark != "weapon" or target.in_hand:
            take = setting(replace(options, called=mark))
            yield Offer(f"called.{mark}", "Called shot", mark, take, command=f"Called shot: {mark}")


ADJUSTMENTS = D6Feature(adjustments=_offers)
