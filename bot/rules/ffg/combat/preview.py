"""An attack before its dice: its pool, its chance, and whatever forbids it. The cards that show it are public."""

from collections.abc import Iterable, Iterator

from bot.rules.common.odds import idle_dice
from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import checks, gear, ground, moving
from bot.rules.ffg.combat import drawing, making
from bot.rules.ffg.combat.making import PlannedAttack
from bot.rules.ffg.dice import Source, assemble
from bot.rules.ffg.events import PoolPreviewed
from bot.rules.ffg.odds import percent_to_pass
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying
from bot.rules.ffg.vehicles import stations
from bot.rules.fight import crews
from bot.rules.fight.game import Preview


def planned(play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> PlannedAttack:
    """Plan an attack that is only looked at. Paying for a talent can roll a critical, so it has dice of its own."""
    return making.plan(FfgPlay(play.fight, replace(play.rulings, dice=idle_dice())), options, attacker, target)


def of(play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> Preview:
    """Work out what Roll would do."""
    is_empty_handed = attacker.in_hand is None and attacker.sheet.weapons and options.weapon is None
    if is_empty_handed and not crews.firing_from(attacker, None, target, play.combatants):
        raise Refusal("Nothing in hand. Take up a weapon in Do, or pick Unarmed in Adjust.")
    plan = planned(play, options, attacker, target)
    making.require_allowed(plan, target)
    weapon, pool = plan.record.weapon, assemble(plan.sources)
    working = masked_for(play, target, plan.sources) if play.rulings.hides(target) else tuple(plan.sources)
    public = working
    if play.rulings.hides(attacker):
        secret = {*attacker.sheet.acting, *weapon.qualities} - {"Auto-fire"}
        public = tuple(replace(source, detail="") for source in working if source.label not in secret)
    named = {source.label for source in public}
    choices = tuple(choice for choice in _choices(play, options, attacker, plan) if choice not in named)
    event = PoolPreviewed(weapon.skill, pool, percent_to_pass(pool), public, working, choices)
    forbidden, needs, close_in = _forbidden(play, attacker, plan), plan.footing.needs, None
    band = plan.record.range
    if needs:
        band = ground.between(play, attacker, target)
    if needs and not forbidden:
        closing = stations.close_in if crews.craft_of(attacker, play.combatants) else moving.close_in
        close_in = closing(play, attacker, target, needs)
    breaks = forbidden or plan.footing.rule_broken(plan.weapons)
    return Preview(_weapon_name(play, attacker, weapon.name), band, (event,), breaks, close_in, plan.drawn.price)


def masked_for(play: FfgPlay, target: FfgCharacter, sources: Iterable[Source]) -> tuple[Source, ...]:
    """Keep the dice of a hidden target's talents, as the roll would show them, but name only Adversary."""
    defender = crews.at_the_controls(target, play.combatants) or target
    secret = defender.sheet.acting.keys() - {"Adversary", *(held.name for held in defender.in_play)}
    return tuple(replace(source, label="Defense") if source.label in secret else source for source in sources)


def _choices(play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, plan: PlannedAttack) -> Iterator[str]:
    if options.stun:
        yield "Stun"
    for held in plan.attacker.in_play:
        if held not in attacker.in_play:
            yield paying.public_name(attacker, held.name, play.rulings)


def _weapon_name(play: FfgPlay, attacker: FfgCharacter, name: str) -> str:
    """Name a weapon. One on a hidden sheet that is not in hand goes by its place there."""
    if play.rulings.hides(attacker) and not attacker.is_craft and name in {*attacker.weapon_names} - {attacker.in_hand}:
        return f"Weapon {attacker.weapon_names.index(name) + 1}"
    return name


def _forbidden(play: FfgPlay, attacker: FfgCharacter, plan: PlannedAttack) -> str:
    """Name the first rule that the attack would break."""
    if reason := checks.why_not_act(attacker, play.rulings):
        return reason
    holder = play[plan.record.from_craft.id] if plan.record.from_craft else attacker
    for weapon in plan.weapons:
        for objection in gear.objections(holder, weapon, in_encounter=bool(play.encounter.id)):
            return gear.NOT_READY if play.rulings.hides(holder) else objection.removesuffix(".")
    return "" if plan.drawn.fits else drawing.NO_MANEUVER
