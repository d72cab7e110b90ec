"""An FFG turn on foot."""

from bot.rules.common.options import AttackOptions
from bot.rules.ffg import gear, ground, maneuvers, moving
from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.recovery import aid
from bot.rules.ffg.recovery import on_turn as aid_on_turn
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import on_turn as talents_on_turn
from bot.rules.ffg.talents.paying import talent_key
from bot.rules.ffg.vitals import can_spare, health
from bot.rules.ffg.weapons import Range, Weapon
from bot.rules.fight.belongings import PATCH, STIMPACK
from bot.rules.fight.conditions import PRONE, STAGGERED
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import with_key
from bot.rules.simulation.ffg import weapons
from bot.rules.simulation.turn import Turn

SECOND_WIND, TRUE_AIM, FRENZIED_ATTACK = TALENTS_USED = ("Second Wind", "True Aim", "Frenzied Attack")
LEAST_DOSE = 3  # A stimpack that would heal less is not worth a maneuver.

_USUAL = AttackOptions()
_ON_AUTO = AttackOptions(autofire=True)
_UNARMED = AttackOptions(weapon="Unarmed")


class FfgTurn(Turn[FfgCharacter, Rulings]):
    """Spends a turn's maneuvers on what matters most, and then attacks."""

    def take(self) -> Fight:
        """Go down the priorities. Each does nothing unless it is called for, and can be paid for."""
        weapon = weapons.choose(self.play, self.who, self.target)
        reach = weapon.range if weapon else "engaged"
        self._catch_second_wind()
        self._use_a_stimpack()
        self._get_ready(weapon)
        self._stand()
        if reach != "engaged":
            self._leave_the_melee()
        self._close_in(reach)
        if reach != "engaged":
            self._take_cover()
        if ground.is_within(self.play, self.who, self.target, reach):
            self._aim()
            self._attack(weapon)
        return self.fight

    def _can_maneuver(self, *, is_urgent: bool = False) -> bool:
        """Tell whether there is a maneuver to be had that leaves the action. Only urgency is worth much strain."""
        who = self.who
        if not maneuvers.can_keep_the_action(who):
            return False
        strain = maneuvers.strain_for(who)
        return not strain or (can_spare(who, strain, self.play.rulings) if is_urgent else self._is_fresh_after(strain))

    def _is_fresh_after(self, strain: int) -> bool:
        """Tell whether half of the strain threshold would be left, for Dodge, Parry and bad luck."""
        who = self.who
        return 2 * (who.strain + strain) <= (who.strain_threshold or 0) and can_spare(who, strain, self.play.rulings)

    def _maneuver(self, key: str) -> bool:
        return self.choose(with_key(maneuvers.offers(self.play, self.who), key))

    def _talent(self, name: str) -> bool:
        if name not in self.who.sheet.acting or name in self.who.used:
            return False
        key = talent_key(self.who, name, self.play.rulings)
        return self.choose(with_key(talents_on_turn.offers(self.play, self.who), key))

    def _catch_second_wind(self) -> None:
        if self.who.strain >= self.who.sheet.acting.get(SECOND_WIND, 0):
            self._talent(SECOND_WIND)

    def _use_a_stimpack(self) -> None:
        """Treat the worst off of themself and the friends at their side. Only what the sheet counts is used."""
        who = self.who
        supply, key = (PATCH, "repair patch") if who.sheet.droid else (STIMPACK, "stimpack")
        if not who.sheet.supplies.get(supply) or not self._can_maneuver(is_urgent=True):
            return
        near = [who, *(other for other in ground.engaged_with(self.play, who) if other.side == who.side)]
        patients = [each for each in near if each.sheet.droid == who.sheet.droid and self._needs_a_dose(each)]
        if patients and (offer := with_key(aid_on_turn.offers(self.play, who), key)):
            self.treat(offer, patients)

    def _needs_a_dose(self, patient: FfgCharacter) -> bool:
        doses = aid.DOSE_WOUNDS["patch" if patient.sheet.droid else "stimpack"][patient.care.doses :]
        if not doses or doses[0] < LEAST_DOSE or patient.wounds < doses[0]:
            return False
        return health(patient, self.play.rulings) in ("badly hurt", "down")

    def _get_ready(self, weapon: Weapon | None) -> None:
        if weapon is None:
            return
        if weapon.name != self.who.in_hand and self._can_maneuver(is_urgent=True):
            verb = "pick-up" if weapon.name in self.who.on_the_ground else "draw"
            self._maneuver(f"{verb}.{self.who.sheet.weapons.index(weapon) + 1}")
        while gear.maneuvers_to_prepare(self.who, weapon) and self._can_maneuver(is_urgent=True):
            if weapon.name != self.who.in_hand or not self._maneuver("prepare"):
                return

    def _stand(self) -> None:
        if self.who.has(PRONE) and self._can_maneuver():
            self._maneuver("stand")

    def _leave_the_melee(self) -> None:
        """Step out of it, since a shot from within is harder, and leaves an opening."""
        if self._can_maneuver() and ground.foes_engaged_with(self.play, self.who):
            self._move("disengage")

    def _move(self, key: str) -> None:
        """Make one move, if it leaves the action."""
        offer = with_key(moving.offers(self.play, self.who), key)
        if offer and offer.when != "as the action":
            self.choose(offer)

    def _close_in(self, reach: Range) -> None:
        """Go as far as is needed. Strain is spent only to arrive, and the action only if it is of no other use."""
        if ground.is_within(self.play, self.who, self.target, reach):
            return
        for route in reversed(moving.routes(self.play, self.who, self.target, reach)):
            strain = route.bill.strain
            is_worth_it = not strain or (route.arrives and can_spare(self.who, strain, self.play.rulings))
            if is_worth_it and self.choose(moving.offer_of(route, self.who, self.target)):
                break
        if self._has_far_to_go(reach) and self._maneuver("no-action"):
            self._close_in(reach)

    def _has_far_to_go(self, reach: Range) -> bool:
        """Tell whether the next turn's free maneuver would not do. Arriving with no action gives up the first blow."""
        if ground.is_within(self.play, self.who, self.target, reach):
            return False
        steps = abs(ground.steps_to(self.play, self.who, self.target)) - ground.ON_FOOT.get(reach, -1)
        return steps > 1 or bool(self.fight.encounter.terrain)

    def _take_cover(self) -> None:
        """Get behind something, unless armour gives as much defence already."""
        if self._can_maneuver() and not defense(self.who, close=False) and any(map(_has_a_gun_out, self.foes())):
            self._maneuver("cover")

    def _aim(self) -> None:
        for _ in range(maneuvers.MOST_MANEUVERS):
            if self._can_maneuver() and not self._talent(TRUE_AIM):
                self._maneuver("aim")

    def _attack(self, weapon: Weapon | None) -> None:
        who = self.who
        if who.has(STAGGERED) or who.turn.gave_up_action:
            return
        if weapon is None or weapon.name != who.in_hand:
            if ground.is_within(self.play, who, self.target):
                self.attack(_UNARMED)
            return
        if gear.maneuvers_to_prepare(who, weapon) or gear.wear_of(who, weapon).cooling:
            return
        if weapon.skill == "Gunnery" and ground.foes_engaged_with(self.play, who):
            return
        frenzy = who.sheet.acting.get(FRENZIED_ATTACK, 0) if weapon.skill in ("Melee", "Brawl") else 0
        if frenzy and self._is_fresh_after(frenzy) and self.attack(AttackOptions(use=f"{FRENZIED_ATTACK} {frenzy}")):
            return
        self.attack(_ON_AUTO if weapon.rating("Auto-fire") else _USUAL)


def _has_a_gun_out(who: FfgCharacter) -> bool:
    return who.is_craft or ((held := who.weapon_in_hand) is not None and not held.is_close)
