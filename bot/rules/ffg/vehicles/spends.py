"""What symbols can buy aboard a craft: the mishaps of any roll, and the extras of a crew's action."""

from collections.abc import Iterator

from bot.rules.common import limits
from bot.rules.common.values import replace
from bot.rules.ffg import gear
from bot.rules.ffg.harm import inflict_strain
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.spending import Change, RollToSpend, Use
from bot.rules.ffg.vehicles import crew_actions, gunnery, harm, piloting, systems
from bot.rules.ffg.vehicles.rows import GUN
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome

MOST_SPOOFING = 10


def with_craft(roll: RollToSpend, extras: str = "") -> RollToSpend:
    """Add the roller's craft to a roll, with the uses that come of it, if they are aboard one."""
    roller = roll.roller
    craft = roller and crews.craft_of(roller, roll.play.combatants)
    if roller is None or craft is None or not roll.purse:
        return roll
    earned = _EXTRAS[extras](roller, craft, roll) if extras else ()
    return replace(roll, craft=craft, aboard=(*earned, *_mishaps(roller, craft, roll)))


def _mishaps(roller: FfgCharacter, craft: FfgCharacter, roll: RollToSpend) -> Iterator[Use]:
    """List what threat and Despair can do to the craft."""
    rulings, gun = roll.play.rulings, roll.weapon
    yield Use("system", _strain(rulings), "craft", limits.NUMBER)
    if speed := systems.speed(craft):
        yield Use("slow", _slow, "craft", speed)
    if crews.flies(roller, craft, roll.play.combatants) and speed:
        yield Use("minor", lambda it, _: piloting.collide(it, piloting.MINOR, rulings), "craft")
        yield Use("major", lambda it, _: piloting.collide(it, piloting.MAJOR, rulings), "craft")
    # One Despair cannot empty a whole battery.
    if gun is not None and gun.mount is not None and gun.mount.count == 1 and not gear.wear_of(craft, gun).empty:
        yield Use("gun-ammo", lambda it, _: gear.run_dry(it, gun), "craft")


def _strain(rulings: Rulings) -> Change:
    return lambda craft, times: inflict_strain(craft, times, rulings)


def _slow(craft: FfgCharacter, times: int) -> FfgOutcome:
    return systems.at_speed(craft, systems.speed(craft) - times)


def _after_fire_discipline(roller: FfgCharacter, craft: FfgCharacter, roll: RollToSpend) -> Iterator[Use]:
    if not systems.state_of(craft).held(gunnery.PUNISHING_FIRE):
        punishing = CraftEffect(gunnery.PUNISHING_FIRE, by=roller.id)
        yield Use("punish", lambda it, _: systems.renew(it, punishing), "craft")


def _after_spoofing(roller: FfgCharacter, craft: FfgCharacter, roll: RollToSpend) -> Iterator[Use]:
    if spoof := systems.state_of(craft).held(gunnery.SPOOFING):

        def harder(it: FfgCharacter, times: int) -> FfgOutcome:
            return systems.change(it, spoof, replace(spoof, amount=spoof.amount + times))

        yield Use("spoof", harder, "craft", MOST_SPOOFING)


def _after_a_scan(roller: FfgCharacter, craft: FfgCharacter, roll: RollToSpend) -> Iterator[Use]:
    if roll.target is not None:
        learned = crew_actions.scanned(roll.target, with_harm=True)
        yield Use("scan", lambda who, _: Outcome(who, (learned,)))


def _after_slicing(roller: FfgCharacter, craft: FfgCharacter, roll: RollToSpend) -> Iterator[Use]:
    if (foe := roll.target) is not None:
        strain = _strain(roll.play.rulings)
        yield Use("slice", strain, "other craft", limits.NUMBER)
        if foe.guns and foe.kind != "minion":
            yield Use("slice-gun", _shut_off_a_gun, "other craft")


_EXTRAS = {
    "fire-discipline": _after_fire_discipline,
    "spoof": _after_spoofing,
    "scan": _after_a_scan,
    "slice": _after_slicing,
}
"""What advantage adds to a crew's action that was passed. Its kept roll names a row here."""


def _shut_off_a_gun(craft: FfgCharacter, times: int) -> FfgOutcome:
    """Put out of use the gun that the craft would fire next."""
    gun = gunnery.usual_gun(craft, craft)
    assert gun is not None, "it is offered only against a craft with guns"
    sliced = systems.gain(craft, CraftEffect("gun-sliced")).who
    return harm.fail(sliced, systems.state_of(sliced).passing[-1], (GUN, gun.name))
