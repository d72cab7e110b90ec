"""What the turn card offers a character who has Force powers."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.options import CheckOptions, ForceOptions
from bot.rules.common.typed import squash
from bot.rules.common.values import replace
from bot.rules.d6 import checks, ground
from bot.rules.d6.combat.parry import best_parry
from bot.rules.d6.force import after_attempt, on_another, on_oneself, upkeep, using
from bot.rules.d6.force.powers import (
    ACCELERATE_HEALING,
    CONTROL_PAIN,
    LIGHTSABER_COMBAT,
    REDUCE_INJURY,
    REMAIN_CONSCIOUS,
    Power,
    power_called,
)
from bot.rules.d6.play import D6Play, applying
from bot.rules.d6.points import has_force_point, spend_force_point
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.tracks.track import Track
from bot.rules.fight.offers import DO, POWERS_MENU, Chosen, Offer, TurnOffer
from bot.rules.fight.secrecy import is_hidden


def offers(play: D6Play, who: D6Character) -> Iterator[TurnOffer]:
    """List the Force Point, the powers that can be used, and those that can be dropped.

    The card is public. So of a hidden sheet it offers only what a lightsaber in hand has shown already.
    """
    hidden = is_hidden(who, play.rulings.settings)
    if not hidden:
        yield from on_oneself.extensions(who)
    for kept in who.force.up:
        drop = applying(upkeep.drop, who, kept.name)
        yield Offer(f"force.drop.{squash(kept.name)}", f"Drop {kept.name}", "", drop, menu=POWERS_MENU)
    if has_force_point(who) and not hidden:
        yield Offer("force.double", "Force Point", "doubles this round", applying(spend_force_point, who), menu=DO)
    # Those with rules of their own go first, since a menu may not hold them all.
    for place, name in sorted(enumerate(who.sheet.powers), key=lambda pair: not power_called(pair[1]).acts):
        if not hidden or (name == LIGHTSABER_COMBAT and best_parry(who) == "lightsaber"):
            yield from _ways_to_use(who, place, power_called(name), play)


def is_of_use(who: D6Character, power: Power, track: Track) -> bool:
    """Tell whether a power is worth offering in a fight."""
    if not power.skills or who.force.is_up(power.name) or not set(power.skills) <= who.sheet.codes.keys():
        return False
    if power.name == LIGHTSABER_COMBAT:
        return not who.force.lightsaber_barred
    if power.name == CONTROL_PAIN:
        return using.is_in_pain(who, track)
    if power.name == REMAIN_CONSCIOUS:
        return bool(track.out_of_action(who)) and not who.dead
    if power.name == REDUCE_INJURY:
        return bool(track.state(who)) and who.sheet.force_points > 0
    return power.name != ACCELERATE_HEALING


def _ways_to_use(who: D6Character, place: int, power: Power, play: D6Play) -> Iterator[TurnOffer]:
    track = play.rulings
    if not is_of_use(who, power, track):
        return
    left = using.skills_left(who, power)
    price = _dice_lost(who, left)
    if power.dark:
        price = f"{price} Dark Side Point".strip()
    if _has_dice(who, left, track):
        use = partial(_use, who, power, ForceOptions())
        offer = Offer(f"force.use.{place}", power.name, price, use, menu=POWERS_MENU, when="as the action")
        if power.on in ("", "anything"):
            yield offer
        elif choices := _targets(play, who, power):
            yield replace(offer, choices=choices, question="on whom?", harms=False)  # Its harm waits for the GM.
    if power.name == LIGHTSABER_COMBAT and len(left) > 1 and _has_dice(who, left[:1], track):
        name, begin = "Begin lightsaber combat slowly", partial(_use, who, power, ForceOptions(skill=power.skills[0]))
        price = _dice_lost(who, left[:1])
        yield Offer(f"force.begin.{place}", name, price, begin, menu=POWERS_MENU, when="as the action")


def _use(who: D6Character, power: Power, options: ForceOptions, play: D6Play, chosen: Chosen) -> None:
    after_attempt.use_and_keep(play, who, power, options, play[chosen[0]] if chosen else None)


def _targets(play: D6Play, who: D6Character, power: Power) -> Chosen:
    """List the foes on whom a power could be used or, for one that helps, the allies."""
    helps = power.on == "the hurt"
    others = [other for other in play.present if other.id != who.id and (other.side == who.side) == helps]
    if power.touch:
        others = [other for other in others if ground.can_touch(play, who, other)]
    return tuple(other.id for other in others if not on_another.why_not(power, other, play.rulings))


def _has_dice(who: D6Character, skills: tuple[str, ...], track: Track) -> bool:
    """Tell whether each skill has dice left. An NPC is taken to have them, or the card would give their codes away."""
    options = CheckOptions(actions=using.actions_with(who, skills))
    codes = [checks.combined(checks.modifiers(who, skill, options, track)) for skill in skills]
    return who.is_npc or all(code.dice > 0 for code in codes)


def _dice_lost(who: D6Character, skills: tuple[str, ...]) -> str:
    lost = using.actions_with(who, skills) - 1 + upkeep.actions(who)
    return f"−{lost}D" if lost else ""
