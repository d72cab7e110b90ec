"""Plain FFG tactics: get ready, close to reach, aim if it is free, and attack."""

from collections.abc import Collection

from bot.rules.common.options import AttackOptions
from bot.rules.ffg import gear, ground, maneuvers, moving
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import can_spare
from bot.rules.ffg.weapons import Range, Weapon
from bot.rules.fight.conditions import PRONE, STAGGERED
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import with_key
from bot.rules.simulation.ffg.tactics import FfgTactics
from bot.rules.simulation.ffg.weapons import is_of_use

_USUAL = AttackOptions()
_ON_AUTO = AttackOptions(autofire=True)
_UNARMED = AttackOptions(weapon="Unarmed")


class PlainFfg(FfgTactics):
    """They react, and spend their symbols, as the real tactics do."""

    def take_turn(self, fight: Fight, who: FfgCharacter, target: FfgCharacter) -> Fight:
        play = self.game.play(fight)
        left_behind = [
            each
            for each in who.sheet.weapons
            if each.name in who.on_the_ground and not maneuvers.lies_at_hand(play, who, each)
        ]
        weapon = _weapon_for(who, target, left_behind)
        reach = weapon.range if weapon else "engaged"
        in_melee = ground.foes_engaged_with(play, who)
        if in_melee and not ground.is_within(play, who, target, reach):
            target = in_melee[0]
        while key := self._next_maneuver(who, weapon):
            before, fight = fight, self._maneuver(fight, who, key)
            who = self._now(fight, who)
            if fight is before:
                break
        if in_melee and weapon is not None and weapon.skill == "Gunnery":
            fight = self._disengage(fight, who)
        fight = self._close_in(fight, self._now(fight, who), target, reach)
        fight = self._aim(fight, self._now(fight, who))
        play, who = self.game.play(fight), self._now(fight, who)
        if who.has(STAGGERED) or who.turn.gave_up_action:
            return fight
        if weapon is None or weapon.name != who.in_hand:
            return self.attack(fight, _UNARMED, who, target) if ground.is_within(play, who, target) else fight
        if gear.maneuvers_to_prepare(who, weapon) or gear.wear_of(who, weapon).cooling:
            return fight
        is_barred = weapon.skill == "Gunnery" and ground.foes_engaged_with(play, who)
        if is_barred or not ground.is_within(play, who, target, reach):
            return fight
        return self.attack(fight, _ON_AUTO if weapon.rating("Auto-fire") else _USUAL, who, target)

    def _close_in(self, fight: Fight, who: FfgCharacter, target: FfgCharacter, reach: Range) -> Fight:
        """Go as far as is needed. Strain is spent only to arrive, and the action only if it is of no other use."""
        play = self.game.play(fight)
        if ground.is_within(play, who, target, reach):
            return fight
        for route in reversed(moving.routes(play, who, target, reach)):
            strain = route.bill.strain
            if not strain or (route.arrives and self._can_spare(who, strain)):
                return self.hands.take(fight, who.id, moving.offer_of(route, who, target))
        if give_up := play.encounter.terrain and with_key(maneuvers.offers(play, who), "no-action"):
            idle = self.hands.take(fight, who.id, give_up)  # On difficult ground, even one step takes two maneuvers.
            return fight if idle is fight else self._close_in(idle, self._now(idle, who), target, reach)
        return fight

    def _disengage(self, fight: Fight, who: FfgCharacter) -> Fight:
        offer = with_key(self.game.turn_offers(self.game.play(fight), who), "disengage")
        return fight if offer is None or offer.price else self.hands.take(fight, who.id, offer)

    def _maneuver(self, fight: Fight, who: FfgCharacter, key: str) -> Fight:
        offer = with_key(maneuvers.offers(self.game.play(fight), who), key)
        return self.hands.take(fight, who.id, offer) if offer else fight

    def _next_maneuver(self, who: FfgCharacter, weapon: Weapon | None) -> str:
        """Choose a maneuver that comes before moving or aiming. Only getting a weapon ready is worth strain."""
        strain = maneuvers.strain_for(who)
        if not maneuvers.can_keep_the_action(who) or (strain and not self._can_spare(who, strain)):
            return ""
        if weapon is not None and weapon.name != who.in_hand:
            verb = "pick-up" if weapon.name in who.on_the_ground else "draw"
            return f"{verb}.{who.sheet.weapons.index(weapon) + 1}"
        if weapon is not None and gear.maneuvers_to_prepare(who, weapon):
            return "prepare"
        return "stand" if who.has(PRONE) and not strain else ""

    def _can_spare(self, who: FfgCharacter, strain: int) -> bool:
        return can_spare(who, strain, self.game.rulings)


def _weapon_for(who: FfgCharacter, target: FfgCharacter, left_behind: Collection[Weapon] = ()) -> Weapon | None:
    """Keep to the weapon in hand while it is of any use, and otherwise choose the most damaging that is."""
    held = who.weapon_in_hand
    if held is not None and is_of_use(held, who, target):
        return held
    brawn = who.characteristic("Brawn") or 0
    at_hand = [weapon for weapon in who.sheet.weapons[: maneuvers.MOST_DRAWS] if weapon not in left_behind]
    return max(
        (weapon for weapon in at_hand if is_of_use(weapon, who, target)),
        key=lambda weapon: weapon.damage + brawn if weapon.adds_brawn else weapon.damage,
        default=None,
    )
