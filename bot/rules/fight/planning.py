"""Lining an attack up before the dice: picking its target, adjusting its pool, and seeing its chance."""

from contextlib import suppress

from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import acting, attacking, crews, positions
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.game import Preview
from bot.rules.fight.offers import Adjustment, Offer, TurnOffer, setting
from bot.rules.fight.play import AnyPlay
from bot.rules.fight.secrecy import is_hidden
from bot.rules.fight.turn import Plan, Planned

RESET = "reset"
MOST_ADJUSTMENTS = 20


def targets(fight: Fight, who: Combatant) -> list[Combatant]:
    """List those who have been picked and can still be attacked. With nobody picked, it is one's last target."""
    picked = fight.turn.plan.targets or (who.last_target,)
    return [foe for foe in acting.targets(fight, who) if foe.id in picked]


def measured_from(fight: Fight, who: Combatant) -> Combatant | None:
    """Find whom a move is toward or away from: the target who is picked, or else the nearest foe."""
    return next(iter(positions.nearest_first(fight, who, targets(fight, who) or acting.foes(fight, who))), None)


def offers(fight: Fight, who: Combatant) -> list[TurnOffer]:
    """List all that someone can do in their turn but attack, with Close in if their target is out of reach."""
    found = acting.offers(fight, who)
    for target in targets(fight, who)[:1] if who.id not in fight.turn.acted else ():
        with suppress(Refusal):
            found += filter(None, [preview(fight, who, target).close_in])
    return found


def pick(fight: Fight, who: Combatant, foes: list[Combatant], *, is_volley: bool) -> Fight:
    """Choose whom to attack. The adjustments stay."""
    plan = replace(fight.turn.plan, targets=tuple(foe.id for foe in foes), is_volley=is_volley)
    at = foes[0].name if len(foes) == 1 else "everyone"
    return _with_plan(fight, who, plan, f"Volley at {at}" if is_volley else f"Picks {at}")


def preview(fight: Fight, who: Combatant, target: Combatant) -> Preview:
    """Work out the attack that is lined up, refusing one that cannot be made."""
    options = fight.turn.plan.options
    attacking.require_possible(fight, options, who, target)
    return fight.game.preview(fight.game.play(fight), options, who, target)


def can_make(fight: Fight, who: Combatant, target: Combatant) -> bool:
    """Tell whether someone could make the attack that is lined up, from where they stand, and break no rule."""
    try:
        return not preview(fight, who, target).breaks
    except Refusal:
        return False


def adjustments(fight: Fight, who: Combatant, target: Combatant) -> list[Adjustment]:
    """List the ways in which the attack that is lined up can be changed."""
    plan = fight.turn.plan
    found = []
    if len(plan.adjusted) < MOST_ADJUSTMENTS:
        own = fight.game.adjustments(fight.game.play(fight), plan.options, who, target)
        found = [*own, *_ranges(fight, who, target, plan.options), *_weapons(fight, who, plan.options)]
    afresh = AttackOptions(hinder=plan.options.hinder)  # The other side's Destiny Point is theirs to take back.
    if plan.options != afresh or plan.adjusted:
        found.append(Offer(RESET, "Reset", "", setting(afresh)))
    return found


def _ranges(fight: Fight, who: Combatant, target: Combatant, options: AttackOptions) -> list[Adjustment]:
    """Offer to say that the target is really at another range. It is believed, and the attacker is put there."""
    play, ground = fight.game.play(fight), fight.game.ground
    now = options.range or ground.between(play, who, target)
    bands = [
        band
        for band in ground.ranges_from(play, who, target)
        if band != now and _reaches(play, replace(options, range=band), who, target)
    ]
    return [
        Offer(f"range.{band}", f"Range · {band}", "", setting(replace(options, range=band)), speaks_for_itself=True)
        for band in bands
    ]


def _reaches(play: AnyPlay, options: AttackOptions, who: Combatant, target: Combatant) -> bool:
    try:
        play.fight.game.declare(play, options, who, target)
    except Refusal:
        return False
    return True


def _weapons(fight: Fight, who: Combatant, options: AttackOptions) -> list[Adjustment]:
    """Offer each other weapon. The menu is public, so one on a hidden sheet goes by its place there."""
    if crews.firing_from(who, None, None, fight.combatants):
        return []  # A craft's guns are manned from the Do menu.
    hidden, used = is_hidden(who, fight.game.settings), options.weapon or who.in_hand
    return [
        Offer(
            f"weapon.{nth}",
            f"Weapon {nth}" if hidden else name,
            "",
            setting(replace(options, weapon=name, readies=True, stun=None, autofire=None, offhand=None, use=None)),
            speaks_for_itself=True,
        )
        for nth, name in enumerate(who.weapon_names, 1)
        if name != used and name not in who.on_the_ground
    ]


def adjust(fight: Fight, who: Combatant, offer: Adjustment) -> Fight:
    """Take an adjustment. The card names each, unless it speaks for itself, as a range or a weapon does."""
    plan = fight.turn.plan
    name = offer.command or offer.name
    adjusted = plan.adjusted if offer.speaks_for_itself else (*plan.adjusted, name)
    if offer.key == RESET:
        adjusted = ()
    options = offer.take(fight.game.play(fight), ())
    return _with_plan(fight, who, replace(plan, options=options, adjusted=adjusted), name)


def _with_plan(fight: Fight, who: Combatant, plan: Plan, choice: str) -> Fight:
    return fight.with_turn(replace(fight.turn, plan=plan)).telling(Planned(choice), about=Subject.of(who))
