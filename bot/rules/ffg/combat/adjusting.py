"""The Adjust menu: what can be changed about an attack that is lined up. Nothing is paid for until it is rolled."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import checks, gear
from bot.rules.ffg.combat import bonuses, preview
from bot.rules.ffg.combat.making import PlannedAttack
from bot.rules.ffg.dice import Pool, Source, assemble
from bot.rules.ffg.notation import parse_pool, spell
from bot.rules.ffg.play import FfgFeature, FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying, using
from bot.rules.ffg.talents.paying import Choice
from bot.rules.fight import crews
from bot.rules.fight.destiny import COLOUR_OF, OTHER_COLOUR
from bot.rules.fight.offers import Adjustment, Chosen, Offer, setting

MOST_TALENTS = 6  # The menu has other things to hold.
_ONE_POINT = "A side can spend only one Destiny Point on a check."


def _offers(play: FfgPlay, options: AttackOptions, who: FfgCharacter, target: FfgCharacter) -> Iterator[Adjustment]:
    """List the adjustments that would change something. An attack that cannot be made has no pool to change."""
    try:
        plan = preview.planned(play, options, who, target)
        pool = assemble(plan.sources)
    except Refusal:
        pass
    else:
        yield from _dice(options, pool)
        yield from _destiny(play, options, who, plan)
        yield from _ways_to_fire(play, options, who, target, plan)
        if not play.fight.turn.plan.is_volley:
            yield from list(_talents(play, options, who, target, plan))[:MOST_TALENTS]
    is_empty_handed = who.in_hand is None and who.sheet.weapons and options.weapon is None
    if is_empty_handed and not crews.firing_from(who, None, target, play.combatants):
        yield _shown("unarmed", bonuses.BARE_HANDS, replace(options, weapon=bonuses.BARE_HANDS))


def _shown(key: str, name: str, options: AttackOptions, price: str = "") -> Adjustment:
    """Make an adjustment that the preview names."""
    return Offer(key, name, price, setting(options), speaks_for_itself=True)


def _dice(options: AttackOptions, pool: Pool) -> Iterator[Adjustment]:
    added, harder = parse_pool(options.dice).pool if options.dice else Pool(), options.harder or 0
    for key, die in (("boost", Pool(boost=1)), ("setback", Pool(setback=1))):
        yield Offer(key, f"Add {key}", "", setting(replace(options, dice=spell(Source("", added + die)))))
    yield Offer("upgrade", "Upgrade", "", setting(replace(options, upgrade=(options.upgrade or 0) + 1)))
    yield Offer("harder", "Harder", "", setting(replace(options, harder=harder + 1)))
    if pool.difficulty or pool.challenge:
        yield Offer("easier", "Easier", "", setting(replace(options, harder=harder - 1)))


def _destiny(play: FfgPlay, options: AttackOptions, who: FfgCharacter, plan: PlannedAttack) -> Iterator[Adjustment]:
    """Offer each side its own point, under one entry. A side with none is refused, and never spends the other's."""
    colour, has_spent = COLOUR_OF[who.side], plan.record.destiny_spent
    is_volley, is_hindered = play.fight.turn.plan.is_volley, options.hinder or who.side in play.destiny.hindered

    def upgrade(play: FfgPlay, _: Chosen) -> AttackOptions:
        if has_spent or is_volley:
            raise Refusal(_ONE_POINT if has_spent else "A Destiny Point is for one roll, and a volley is many.")
        play.destiny.require(colour)
        return replace(options, destiny=True)

    def hinder(play: FfgPlay, _: Chosen) -> AttackOptions:
        if is_hindered:
            raise Refusal(_ONE_POINT)
        play.destiny.require(OTHER_COLOUR[colour])
        return replace(options, hinder=True)

    can_upgrade = play.destiny.points(colour) and not (has_spent or is_volley)
    if can_upgrade or (play.destiny.can_hinder(who.side) and not is_hindered):
        yield Offer("destiny", "Destiny", "", upgrade, speaks_for_itself=True)
        yield Offer("destiny", "Destiny", "", hinder, by="opponent", speaks_for_itself=True)
    if options.hinder:
        back = _shown("no-destiny", f"Take back {OTHER_COLOUR[colour]} side point", replace(options, hinder=None))
        yield replace(back, by="opponent")


def _ways_to_fire(
    play: FfgPlay, options: AttackOptions, who: FfgCharacter, target: FfgCharacter, plan: PlannedAttack
) -> Iterator[Adjustment]:
    weapon = plan.weapons[0]
    can_stun = all(each.skill == "Brawl" or each.rating("Stun Setting") for each in plan.weapons)
    if can_stun and target.body.feels and not (options.stun or weapon.always_stuns):
        within_reach = options.range if options.range in ("engaged", "short") else None
        yield _shown("stun", "Stun", replace(options, stun=True, range=within_reach))
    if weapon.rating("Auto-fire") and not options.autofire:
        yield _shown("autofire", "Auto-fire", replace(options, autofire=True))
    if options.offhand or plan.record.from_craft or weapon.is_two_handed or play.fight.turn.plan.is_volley:
        return
    for nth, second in enumerate(who.sheet.weapons, 1):
        is_ready = not any(gear.objections(who, second, in_encounter=True))
        if second.name != weapon.name and second.is_close == weapon.is_close and not second.is_two_handed and is_ready:
            name = f"weapon {nth}" if play.rulings.hides(who) else second.name
            if not options.stun or second.skill == "Brawl" or second.rating("Stun Setting"):
                with_both = replace(options, offhand=second.name, range=None, readies=True)
                yield _shown(f"offhand.{nth}", "Off hand", with_both, name)


def _talents(
    play: FfgPlay, options: AttackOptions, who: FfgCharacter, target: FfgCharacter, plan: PlannedAttack
) -> Iterator[Adjustment]:
    """Offer those that are paid for with the roll. A maneuver is in the Do menu, and the rest wait for a hit."""
    weapon, taken = plan.weapons[0], {held.name for held in plan.attacker.in_play}
    facts = bonuses.facts(weapon, "", who, target, play.encounter) | bonuses.manner(options, plan.weapons)
    attempt = using.an_attack(weapon.skill, checks.characteristic_for(weapon.skill, who), facts)
    fitting = [
        each
        for each in paying.choices(who, "before the roll")
        if attempt.suits(each.effect)
        and each.effect.name not in taken
        and not (each.effect.cost.destiny and plan.record.destiny_spent)
    ]
    return (offer for offer, _ in paying.offers(play, who, fitting, partial(_using, options)))


def _using(options: AttackOptions, wanted: Choice, _play: FfgPlay, _: Chosen) -> AttackOptions:
    named = f"{wanted.effect.name} {wanted.ranks}" if wanted.effect.cost.each_rank else wanted.effect.name
    return replace(options, use=", ".join(filter(None, [options.use, named])))


FEATURE = FfgFeature(adjustments=_offers)
