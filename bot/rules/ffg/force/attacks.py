"""The powers that harm, as the weapons of ordinary attacks."""

from msgspec.structs import asdict

from bot.rules.common import limits
from bot.rules.common.events import Bought
from bot.rules.common.options import AttackOptions
from bot.rules.common.values import replace
from bot.rules.ffg.combat import bonuses, making
from bot.rules.ffg.combat.making import PlannedAttack
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.force.events import ForceUsed
from bot.rules.ffg.force.powers import Power
from bot.rules.ffg.play import FfgPlay, FfgRoll
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.weapons import WEAPONS, Weapon
from bot.rules.fight import attacking
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.purse import Purse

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


def plan(
    play: FfgPlay, who: FfgCharacter, target: FfgCharacter, weapon: Weapon, difficulty: str | None
) -> PlannedAttack:
    """Work out an attack as if the power were in hand, so that all which bears on an attack bears on this one."""
    armed = replace(who, sheet=replace(who.sheet, weapons=(weapon,)), in_hand=weapon.name)
    return making.plan(play, AttackOptions(weapon=weapon.name, difficulty=difficulty), armed, target)


def launch(play: FfgPlay, roll: FfgRoll, thrown: PoolRolled, planned: PlannedAttack, power: Power) -> None:
    """Make a waiting attack of a roll whose points have been spent. It takes over the symbols that are left."""
    left = roll.purse or Purse()
    record = replace(making.scored(planned.record, thrown), **asdict(left), range="", changes=roll.changes)
    if power.does == "harm":
        record = replace(record, hit=True, ignores_soak=True)
    verdict, roller = making.announced(record), Subject.of(play[roll.character])
    play.tell(verdict, about=roller)
    # Its card tells the roll again, in one beat and in place of the play's own story.
    own = [beat for beat in (*roll.story, *play.story) if beat.subject and beat.subject.id == roller.id]
    told = [event for beat in own for event in beat.events if not isinstance(event, ForceUsed | Bought)]
    retelling = FfgPlay(play.fight, play.rulings)
    retelling.story = (Beat(roller, (verdict, *told, *bonuses.told(record, planned.changes))),)
    attacking.keep_rolled(retelling, record)
    play.fight = retelling.fight
