"""The exact odds of an attack, found by putting each count of successes through the attack's own rules."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction

from bot.rules.common.odds import AttackOdds, idle_dice
from bot.rules.common.options import AttackOptions
from bot.rules.common.values import replace
from bot.rules.ffg import ground
from bot.rules.ffg.combat import bonuses, criticals, making, preview
from bot.rules.ffg.combat.soak import measure, strike
from bot.rules.ffg.dice import Source
from bot.rules.ffg.elements import ShiftsDefense
from bot.rules.ffg.force import lasting
from bot.rules.ffg.harm import resisted_strain
from bot.rules.ffg.odds import assembled_odds, chance_to_afford
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import FfgCharacter, Sheet
from bot.rules.ffg.vehicles import building, systems
from bot.rules.ffg.vitals import standing, state
from bot.rules.fight import crews
from bot.rules.fight.by_id import ById
from bot.rules.fight.combatant import Combatant


def attack_odds(
    play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter, dice: tuple[Source, ...] = ()
) -> AttackOdds:
    """Work out `/attack`, with other `dice` if any are given.

    A hit rolls criticals of its own only on someone it has put down, so they change nothing.
    """
    rulings = replace(play.rulings, dice=idle_dice())
    planned = making.plan(FfgPlay(play.fight, rulings), options, attacker, target)
    record, weapon = planned.with_promised(planned.record, rulings), planned.record.weapon
    roll = assembled_odds(dice or planned.sources)
    ways = {successes: ways for successes, ways in roll.successes.items() if successes > 0}
    warded, _ = lasting.protection(target, weapon, play.combatants)
    struck = {count: measure(target, replace(record, successes=count), "", record.first_hit, warded) for count in ways}

    def fewest(enough: Callable[[int], bool]) -> int:
        """Find the fewest successes that are enough, since more never do less. It may be more than can be rolled."""
        hits = range(max(roll.successes.low, 1), max(roll.successes.values.stop, 1))
        return hits.start + bisect_left(hits, True, key=enough)

    def fewest_to_leave(up: int) -> int:
        return fewest(lambda count: standing(strike(target, record, struck[count], rulings).who, rulings) <= up)

    def chance_to_leave(up: int) -> Fraction:
        return roll.successes.at_least(fewest_to_leave(up))

    wounding = fewest(lambda count: struck[count].taken > 0)
    rating = criticals.rating_against(record, target)
    critical = chance_to_afford(roll, wounding, rating)
    if target.kind == "minion":  # A hit that drops the whole group leaves nobody for a critical.
        critical -= chance_to_afford(roll, max(fewest_to_leave(0), wounding), rating)
    up = standing(target, rulings)
    taken = {count: struck[count].taken for count in ways}
    if not weapon.deals_damage:
        taken = dict.fromkeys(ways, 0)
    stuns = measure(target, record, "", 0).track == target.body.strain_track
    if stuns:
        taken = {count: resisted_strain(target, amount) for count, amount in taken.items()}
    as_strain = stuns and target.strain_threshold is not None
    return AttackOdds(
        weapon.name,
        roll,
        hit=roll.success,
        damage=Fraction(sum(taken[count] * ways[count] for count in ways), roll.successes.total),
        unit=target.body.strain_track if as_strain else target.body.wound_track,
        critical=critical,
        down=None if state(target, rulings) else chance_to_leave(0),
        minion_falls=chance_to_leave(up - 1) if up > 1 else None,
        bonuses=bonuses.damage_added(record).bonuses,
    )


def blind_odds(play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> AttackOdds:
    """Work out an attack from what anyone can see of its target: its conditions, its range, and talents in play.

    Against a foe in the encounter the pool is the real one, as on the turn card.
    """
    dice: tuple[Source, ...] = ()
    if any(play.encounter.includes(who.id) for who in (target, *crews.crew_of(target, play.combatants))):
        dice = preview.masked_for(play, target, preview.planned(play, options, attacker, target).sources)
    outline = FfgCharacter(
        id=target.id,
        name=target.name,
        side="pc",
        sheet=Sheet(wound_threshold=1, soak=0, droid=True),  # A droid, so that ion damage counts like any other.
        conditions=target.conditions,
        aboard=target.aboard,
        force=target.force,
        in_play=target.in_play,
    )
    seen = dict(play.combatants)
    if target.is_craft:
        outline = _outline_of_craft(target)
        # Its pilot's talents are hidden too.
        seen = {id_: who for id_, who in seen.items() if crews.craft_of(who, play.combatants) != target}
    outline = replace(outline, place=ground.place_of(play, target))
    # How much a ward stops comes from a hidden sheet.
    unwarded: dict[int, Combatant] = {id_: lasting.without_ward_on(target.id, who) for id_, who in seen.items()}
    as_seen = FfgPlay(replace(play.fight, combatants=ById(unwarded)), play.rulings)
    odds = attack_odds(as_seen, options, attacker, outline, dice)
    return replace(odds, unit="unresisted", down=None, counts_defense=bool(dice))


def _outline_of_craft(craft: FfgCharacter) -> FfgCharacter:
    """Keep of a craft only its size and its maneuvers."""
    outline = building.blank(craft.name)
    outline = replace(outline, id=craft.id, sheet=replace(outline.sheet, silhouette=craft.sheet.silhouette))
    visible = tuple(effect for effect in systems.state_of(craft).passing if not effect.row.elements(ShiftsDefense))
    return systems.with_state(outline, passing=visible)
