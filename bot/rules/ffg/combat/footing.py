"""What follows for an attack from where people stand: its range, and shooting in or into a melee."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from bot.rules.common.events import Reminded, Retargeted
from bot.rules.common.options import AttackOptions
from bot.rules.common.values import replace
from bot.rules.ffg import checks, ground, spending
from bot.rules.ffg.combat import bonuses, pool
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.dice import Pool, Source
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.weapons import Range, Weapon
from bot.rules.fight import crews
from bot.rules.fight.beats import Subject
from bot.rules.fight.offers import Chosen, Offer

GUNNERY_BARRED = "Gunnery cannot be fired while engaged"
_INTO_MELEE = "Target engaged with an ally"
_SHOOTING = (*pool.ENGAGED_PENALTY, "Gunnery")


class Footing(Struct, frozen=True):
    """Where an attack is made from."""

    band: Range
    put_at: Range | None = None  # Where the attacker is put, by a range that is believed or by a blow.
    needs: Range | None = None  # The reach that the target is beyond.
    is_engaged: bool = False  # With a foe.
    is_into_melee: bool = False  # It is a shot at someone who is engaged with an ally.
    has_opening: bool = False  # It is a blow at someone who shot while engaged.

    def rule_broken(self, weapons: list[Weapon]) -> str:
        """Name the rule of position that the attack breaks, if any."""
        if self.needs:
            return "not engaged" if self.needs == "engaged" else f"beyond {self.needs} range"
        return GUNNERY_BARRED if self.is_engaged and any(each.skill == "Gunnery" for each in weapons) else ""


def of(
    play: FfgPlay, options: AttackOptions, weapons: list[Weapon], who: FfgCharacter, target: FfgCharacter
) -> Footing:
    """Measure an attack. Outside an encounter nobody has a place, and there is only the `range` that was typed."""
    if not play.encounter.id:
        return Footing(pool.band_of(weapons, options, None))
    known = ground.between(play, who, target)
    if craft := crews.craft_of(who, play.combatants):
        other = crews.craft_of(target, play.combatants)
        if other is not None and other.id != craft.id:
            return _between_craft(options, weapons, known)
        return Footing(pool.band_of(weapons, options, None if weapons[0].is_planetary else known))
    reach = min((pool.reach_of(each, stun=bool(options.stun)) for each in weapons), key=weapons[0].bands.index)
    needs = reach if options.range is None and ground.is_beyond(known, reach) else None
    band = pool.band_of(weapons, options, known) if options.range is not None or reach == "engaged" else known
    if band != known:
        play = FfgPlay(play.fight, play.rulings)
        ground.set_down(play, who, target, band)
        who = play[who.id]
    return Footing(
        band,
        put_at=None if band == known else band,
        needs=needs,
        is_engaged=bool(ground.foes_engaged_with(play, who)),
        is_into_melee=weapons[0].skill in _SHOOTING and any(map(play.fight.is_up, _allies_beside(play, who, target))),
        has_opening=weapons[0].is_close and ground.has_left_an_opening(play, target, who),
    )


def _between_craft(options: AttackOptions, weapons: list[Weapon], known: Range) -> Footing:
    """Measure on the craft's line, whose close range holds every personal band."""
    gun = weapons[0]
    if options.range is not None:
        band = pool.band_of(weapons, options, None)
        apart = band if gun.is_planetary else "close"
        return Footing(band, put_at=None if apart == known else apart)
    reach = gun.range if gun.is_planetary else "close"
    band = known if gun.is_planetary else pool.band_of(weapons, options, None)
    return Footing(band, needs=reach if ground.is_beyond(known, reach) else None)


def _others_beside(play: FfgPlay, shooter: int, target: FfgCharacter) -> list[FfgCharacter]:
    return [other for other in ground.engaged_with(play, target) if other.id != shooter]


def _allies_beside(play: FfgPlay, who: FfgCharacter, target: FfgCharacter) -> list[FfgCharacter]:
    return [other for other in _others_beside(play, who.id, target) if other.side == who.side]


def dice(play: FfgPlay, footing: Footing, weapon: Weapon, who: FfgCharacter) -> Iterator[Source]:
    """List what a melee and the light add to an attack."""
    if footing.is_into_melee:
        yield Source(_INTO_MELEE, upgrade_difficulty=1)
    if footing.has_opening:
        yield Source("Target shot while engaged", Pool(boost=1))
    if weapon.skill in _SHOOTING:
        yield from checks.concealment(play, who)


def take_up(play: FfgPlay, footing: Footing, weapon: Weapon, who: int, target: int) -> None:
    """Leave an attacker where the attack was made from, and note an opening that it gave or used."""
    if footing.put_at:
        ground.put(play, play[who], play[target], footing.put_at)
    has_shot = footing.is_engaged and weapon.skill in _SHOOTING
    if has_shot or footing.has_opening:
        ground.stand_fast(play, who, has_shot=has_shot)


def with_stray_hit(play: FfgPlay, attack: FfgAttack) -> FfgAttack:
    """Spend the Despair of a shot into a melee that passes: it hits an ally there, unless the GM picks another.

    Ask again whenever its dice change. It strays only once.
    """
    if not (attack.thrown and attack.hit and attack.despair) or attack.spent.despair:
        return attack
    shooter, aimed_at = play.combatants.get(attack.attacker_id), play.combatants.get(attack.target.id)
    if shooter is None or aimed_at is None or all(source.label != _INTO_MELEE for source in attack.thrown.sources):
        return attack
    ally = max(_allies_beside(play, shooter, aimed_at), key=play.fight.is_up, default=None)
    if ally is None:
        return attack
    play.lead_in += (Reminded("Despair", "The hit lands on someone engaged with the target."),)
    strayed = replace(attack.charged(spending.DESPAIR), target=Subject.of(ally), strayed_from=aimed_at.id)
    return bonuses.retargeted(play, strayed)


def _offers(play: FfgPlay, attack: FfgAttack) -> Iterator[AttackOffer]:
    """Ask the GM whom a stray hit lands on, if there is a choice."""
    aimed_at = play.combatants.get(attack.strayed_from)
    if aimed_at is not None and attack.state == "pending":
        choices = tuple(other.id for other in _others_beside(play, attack.attacker_id, aimed_at))
        if len(choices) > 1:
            take = partial(_land_on, attack)
            yield Offer("stray", "Stray hit", "", take, "gm", choices=choices, holds=True, speaks_for_itself=True)


def _land_on(attack: FfgAttack, play: FfgPlay, chosen: Chosen) -> FfgAttack:
    victim = play[chosen[0]]
    play.note(attack.attacker_id, Retargeted(victim.name))
    return bonuses.retargeted(play, replace(attack, target=Subject.of(victim), strayed_from=0))


FEATURE = FfgFeature(on_attack=_offers)
