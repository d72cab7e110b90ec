"""The powers that harm, as the weapons of ordinary attacks."""

from msgspec.structs import asdict

from bot.rules.common import limits
from bot.rules.common.events import Bought
from bot.rules.common.options import AttackOptions
from bot.rules.common.values import replace
from bot.rules.ffg.combat import bonuses, making
from bot.rules.ffg.combat.making import Prepared
from bot.rules.ffg.dice import Symbols
from bot.rules.ffg.force.events import ForceUsed
from bot.rules.ffg.force.powers import Power
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.weapons import WEAPONS, Weapon
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.fight import Fight
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.purse import Purse
from bot.rules.fight.situation import Situation

UNLEASH_CRITICAL = 4
DAMAGE_A_SILHOUETTE = 10
SMALLEST_OBJECTS_DAMAGE = 5


def hurled_damage(silhouette: int) -> int:
    """Return what a hurled object deals, before successes."""
    return DAMAGE_A_SILHOUETTE * silhouette or SMALLEST_OBJECTS_DAMAGE


def weapon_for(who: FfgCharacter, name: str, power: Power, damage: int = 0) -> Weapon:
    """Describe a power as a weapon. An enhanced Brawl attack is made with the Brawl weapon in hand, or with none."""
    if power.does == "enhance":
        held = who.weapon_in_hand
        if held is not None and held.skill == "Brawl":
            return held
        return WEAPONS["Unarmed"]
    weapon = Weapon(name, "Discipline", min(damage, limits.NUMBER), range="short")
    if power.does == "unleash":
        return replace(weapon, crit=UNLEASH_CRITICAL)
    return weapon


def prepare(
    who: FfgCharacter,
    target: FfgCharacter,
    weapon: Weapon,
    difficulty: str | None,
    rulings: Rulings,
    situation: Situation[FfgCharacter],
) -> Prepared:
    """Work out an attack as if the power were in hand, so that all which bears on an attack bears on this one."""
    armed = replace(who, sheet=replace(who.sheet, weapons=(weapon,)), in_hand=weapon.name)
    return making.prepare(AttackOptions(weapon=weapon.name, difficulty=difficulty), armed, target, rulings, situation)


def launch(fight: Fight, roll: KeptRoll, prepared: Prepared, power: Power, symbols: Symbols) -> tuple[Fight, int]:
    """Make a waiting attack of a roll whose points have been spent. It takes over the symbols that are left."""
    left = roll.purse or Purse()
    record = replace(making.scored(prepared.record, symbols), **asdict(left), range="")
    if power.does == "harm":
        record = replace(record, hit=True, ignores_soak=True)
    verdict, roller = making.announced(record), Subject.of(fight.combatants[roll.character])
    own = [beat for beat in roll.story if beat.subject and beat.subject.id == roller.id]
    told = [event for beat in own for event in beat.events if not isinstance(event, ForceUsed | Bought)]
    story = (Beat(roller, (verdict, *told, *bonuses.told(record, prepared.changes))),)
    fight, id_ = fight.telling(verdict, about=roller).new_id()
    return fight.with_attack(replace(record, id=id_, rolled=True, story=story)), id_
