"""The dice that an attack's range, weapon and target put into its pool."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.values import replace
from bot.rules.ffg import checks, gear
from bot.rules.ffg.dice import Pool, Source, Symbols, assemble, pool_of, skill_pool
from bot.rules.ffg.elements import AddsDefense, ChangesAttack, ExtendsRange, LowersDefense, ProvidesDefense, When
from bot.rules.ffg.notation import parse_difficulty
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import ASSUMED_CHARACTERISTIC, FfgCharacter
from bot.rules.ffg.talents.learning import defensive_rating, sheet_defense
from bot.rules.ffg.vehicles import gunnery
from bot.rules.ffg.vehicles.guns import band_named
from bot.rules.ffg.vehicles.zones import Zone
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import RANGES, Range, Weapon, parse_range

MELEE_DIFFICULTY = 2
RANGE_DIFFICULTY: dict[Range, int] = {"engaged": 1, "short": 1, "medium": 2, "long": 3, "extreme": 4}
ENGAGED_PENALTY = {"Ranged (Light)": 1, "Ranged (Heavy)": 2}
MOST_DEFENSE = 4
SILHOUETTE_GAP = 2


def reach_of(weapon: Weapon, *, stun: bool) -> Range:
    """Return how far a weapon reaches. A stun setting works at short range at most."""
    if stun and not weapon.always_stuns:
        return min(weapon.range, "short", key=weapon.bands.index)
    return weapon.range


def band_of(weapons: list[Weapon], options: AttackOptions, known: str | None) -> Range:
    """Return the range of an attack, refusing a typed one that a weapon cannot reach.

    Left out, it is the `known` one, or else medium, brought within what the weapons can do.
    """
    if weapons[0].is_planetary:
        return _planetary_band(weapons[0], options.range)
    stun = bool(options.stun)
    shortest = min(weapons, key=lambda weapon: RANGES.index(reach_of(weapon, stun=stun)))
    reach = reach_of(shortest, stun=stun)
    if options.range is None:
        band: Range = next((each for each in RANGES if each == known), "medium")
        if band == "engaged" and any(weapon.skill == "Gunnery" for weapon in weapons):
            band = "short"
        return min(reach, band, key=RANGES.index)
    band = parse_range(options.range, close=min(reach, "short", key=RANGES.index))
    if RANGES.index(band) > RANGES.index(reach):
        setting = " on stun" if reach != shortest.range else ""
        cause = f"{shortest.name} reaches {reach} range{setting}, not {band}. Try `range:{reach}`."
        raise Refusal(cause, [Suggestion("range", reach)])
    return band


def _planetary_band(gun: Weapon, typed: str | None) -> Range:
    """Return the range of a gun's shot, which only limits it. Left out, it is close."""
    within = gun.bands[: gun.bands.index(gun.range) + 1]
    if typed is None:
        return within[0]
    if (band := band_named(typed, gun)) not in within:
        cause = f"{gun.name} reaches {gun.range} range, not {band}. Try `range:{gun.range}`."
        raise Refusal(cause, [Suggestion("range", gun.range)])
    return band


def two_weapon_training(attacker: FfgCharacter, weapons: list[Weapon], rulings: Rulings) -> Source:
    """Take the lower of the two characteristics, and the lower of the two skills' ranks."""
    values, ranks = zip(*(checks.ratings(attacker, weapon.skill, rulings) for weapon in weapons), strict=True)
    detail = f"the lower characteristic {min(values)}, the lower ranks {min(ranks)}"
    return Source(weapons[0].skill, skill_pool(min(values), min(ranks)), detail=detail)


class Engagement(Struct, frozen=True):
    """Who attacks whom and with what, once all of that has been settled."""

    weapons: list[Weapon]
    band: Range
    attacker: FfgCharacter
    target: FfgCharacter
    craft: FfgCharacter | None  # Whose gun it is.
    zone: Zone | None  # If the target is a craft.
    is_engaged: bool  # The attacker is, with any foe.


def task(play: FfgPlay, shot: Engagement, options: AttackOptions, facts: Collection[When]) -> list[Source]:
    """List what an attack adds to the attacker's own dice. A `difficulty` that is typed replaces the range's.

    Of two weapons, the harder sets the difficulty, and otherwise only the first counts.
    """
    weapons, first = shot.weapons, shot.weapons[0]
    size = (shot.craft or shot.attacker).sheet.silhouette
    if first.is_planetary:
        found = gunnery.by_silhouette(play, size, shot.target, shot.craft)
    else:
        found = _by_range(first, shot, options)
    for other in weapons[1:]:
        found = max(found, _by_range(other, shot, options), key=lambda sources: assemble(sources).difficulty)
    if options.difficulty is not None:
        found = [parse_difficulty(options.difficulty)]
    if len(weapons) > 1:
        found.append(Source("Two weapons", Pool(difficulty=len({weapon.skill for weapon in weapons}))))
    if options.autofire:
        found.append(Source("Auto-fire", Pool(difficulty=1)))
    more = list(_from_weapon(first, shot.attacker, facts))
    if shot.craft is not None:
        more += gunnery.from_firing_craft(shot.craft, shot.target)
    if shot.zone is None:
        more += _from_target(first, shot.target)
    else:
        more += gunnery.from_target_craft(play, first, shot.craft, shot.target, shot.zone)
    if not first.is_planetary:
        more += _by_size(shot.target.sheet.silhouette - size)
    return found + [source for source in more if source.changes_pool]


def reaching(weapon: Weapon, changes: list[ChangesAttack]) -> Weapon:
    """Return a weapon with the range that its user's talents give it."""
    if not changes:
        return weapon
    further = sum(change.bands for change in changes if isinstance(change, ExtendsRange))
    if not further:
        return weapon
    band = weapon.bands.index(weapon.range) + further
    return replace(weapon, range=weapon.bands[min(band, len(weapon.bands) - 1)])


def from_talents(play: FfgPlay, shot: Engagement, changes: list[ChangesAttack]) -> list[Source]:
    """List the dice of the attacker's talents that depend on the range or the target, and those of a bodyguard."""
    weapon, target, found = shot.weapons[0], shot.target, []
    for change in changes:
        if isinstance(change, ExtendsRange):
            beyond = max(weapon.bands.index(shot.band) - weapon.bands.index(weapon.range), 0)
            found.append(Source(change.name, upgrade_difficulty=beyond))
        if isinstance(change, LowersDefense) and shot.zone is None:
            lowered = min(change.amount, defense(target, close=weapon.is_close))
            found.append(Source(change.name, removed=Pool(setback=lowered)))
    for guard in [
        who for who in play.combatants.values() if who.in_play and who.is_present and not state(who, play.rulings)
    ]:
        found += [held.effect.dice() for held in guard.in_play if held.ward and held.ward == target.id]
    return [source for source in found if source.changes_pool]


def _by_range(weapon: Weapon, shot: Engagement, options: AttackOptions) -> list[Source]:
    """Take the difficulty from the range."""
    band = shot.band
    if weapon.is_close:
        return [Source("Close combat", pool_of(difficulty=MELEE_DIFFICULTY))]
    found = [Source(f"{band.capitalize()} range", pool_of(difficulty=RANGE_DIFFICULTY[band]))]
    if band == "engaged" and weapon.skill == "Gunnery" and options.range is not None:
        raise Refusal(
            "A Gunnery weapon cannot be fired while engaged. Try `range:short`.", [Suggestion("range", "short")]
        )
    if (band == "engaged" or shot.is_engaged) and weapon.skill in ENGAGED_PENALTY:
        found.append(Source("Shooting while engaged", Pool(difficulty=ENGAGED_PENALTY[weapon.skill])))
    return found


def _from_weapon(weapon: Weapon, attacker: FfgCharacter, facts: Collection[When]) -> Iterator[Source]:
    qualities = weapon.qualities
    if "Accurate" in qualities:
        yield Source("Accurate", Pool(boost=qualities["Accurate"]))
    if "Inaccurate" in qualities:
        yield Source("Inaccurate", Pool(setback=qualities["Inaccurate"]))
    if "Superior" in qualities:
        yield Source("Superior", Pool(added=Symbols(advantage=qualities["Superior"])))
    if "Inferior" in qualities:
        yield Source("Inferior", Pool(added=Symbols(threat=qualities["Inferior"])))
    for quality, needs in (("Cumbersome", "Brawn"), ("Unwieldy", "Agility")):
        if quality not in qualities:
            continue
        has, detail = attacker.characteristic(needs), ""
        if has is None:
            has, detail = ASSUMED_CHARACTERISTIC, f"no {needs} on the sheet"
        if weapon.rating(quality) > has:
            yield Source(quality, Pool(difficulty=weapon.rating(quality) - has), detail=detail)
    yield from gear.damage_dice(attacker, weapon)
    yield from checks.effect_dice(attacker, "attack", weapon.skill, facts)
    if weapon.is_close:
        yield from checks.effect_dice(attacker, "melee attack", weapon.skill)


def _from_target(weapon: Weapon, target: FfgCharacter) -> Iterator[Source]:
    if setback := defense(target, close=weapon.is_close):
        in_cover = not weapon.is_close and any(each.ranged >= setback for each in target.elements(ProvidesDefense))
        yield Source("Cover" if in_cover else "Defense", pool_of(setback=setback))
    yield from checks.effect_dice(target, "attack on them")
    yield from checks.effect_dice(target, "melee attack on them" if weapon.is_close else "ranged attack on them")


def _by_size(larger_by: int) -> Iterator[Source]:
    if larger_by >= SILHOUETTE_GAP:
        yield Source("Much larger target", removed=Pool(difficulty=1))
    if larger_by <= -SILHOUETTE_GAP:
        yield Source("Much smaller target", Pool(difficulty=1))


def defense(who: FfgCharacter, *, close: bool) -> int:
    """Take the best of whatever provides defense, and add all that increases it."""
    if who.is_denied("defense"):
        return 0
    sheet = who.sheet
    provided = increase = 0
    for source in who.elements(ProvidesDefense):
        provided = max(provided, source.melee if close else source.ranged)
    for bonus in who.elements(AddsDefense):
        increase += bonus.melee if close else bonus.ranged
    if (held := who.weapon_in_hand) is not None:
        increase += defensive_rating(held, sheet) if close else held.rating("Deflection")
    if (second := gear.in_off_hand(who)) is not None:
        rating = second.rating("Defensive" if close else "Deflection")
        increase += rating
        # An import takes only the weapon in hand off a printed total, so one that is high enough has the shield in it.
        printed = sheet.melee_defense if close else sheet.ranged_defense
        if who.origin and second.is_shield and printed >= rating:
            own = printed - rating
            sheet = replace(sheet, melee_defense=own) if close else replace(sheet, ranged_defense=own)
    return min(max(sheet_defense(sheet, provided, close=close) + increase, 0), MOST_DEFENSE)
