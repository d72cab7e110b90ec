"""A D6 turn on foot, which is one action of the round's."""

from bot.rules.common.options import AttackOptions, CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6 import actions, checks, conditions, maneuvers
from bot.rules.d6.codes import Code
from bot.rules.d6.combat import defending, fire_rate, pool, reach
from bot.rules.d6.combat.reach import Reach
from bot.rules.d6.moving import closing, on_foot
from bot.rules.d6.recovery import offering
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.weapons import Weapon
from bot.rules.fight.belongings import MEDPAC
from bot.rules.fight.conditions import PRONE
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import with_key
from bot.rules.simulation.d6 import weapons
from bot.rules.simulation.turn import Turn

USUAL_DEFENCE = 14  # What a foe's dodge or parry is taken to be until it is rolled, since nobody can see their skill.
LEAST_FIRST_AID = 3  # With fewer dice, a medpac is likely to be wasted.
DICE_TO_SPARE = 4  # With fewer, an attack cannot afford the die that taking cover costs it.

_USUAL = AttackOptions()
_UNARMED = AttackOptions(weapon="Unarmed")
_NOTHING_ADDED = CheckOptions()


class D6Turn(Turn[D6Character, Track]):
    """Takes the one action that matters most. The round's first turn also declares those that will follow."""

    def take(self) -> Fight:
        """Go down the priorities until one of them takes the action."""
        if checks.cannot_act(self.who, self.play.rulings):
            return self.fight
        weapon = weapons.choose(self.play, self.who, self.target)
        distance = reach.of(self.play, None, weapon, self.who, self.target)
        self._choose_a_posture(distance)
        if self._use_a_medpac() or self._get_ready(weapon, distance) or self._close_in(weapon, distance):
            return self.fight
        if self.who.round.attacks and self._wants_cover(weapon):
            self._maneuver("cover")
        else:
            self._attack(weapon, distance)
        return self.fight

    def _maneuver(self, key: str) -> bool:
        listing = on_foot.postures if key.startswith("posture.") else maneuvers.offers
        return self.choose(with_key(listing(self.play, self.who), key))

    def _declare(self, to_come: int) -> None:
        """Declare so many actions besides those taken, while the round still allows it."""
        count = self.who.round.actions_taken + to_come
        if self.fight.encounter.pass_number == 1 and count > actions.this_round(self.who):
            self._maneuver(f"actions.{count}")

    def _choose_a_posture(self, distance: Reach) -> None:
        """Crouch, which is free and makes a harder target, unless there is ground to cover."""
        who = self.who
        is_low = who.stride.lay_down if who.has(PRONE) else who.has(conditions.CROUCHING)
        if distance.falls_short:
            if is_low:
                self._maneuver("posture.Stand")
        elif self.fight.encounter.id and not (is_low or who.has(PRONE)):
            self._maneuver("posture.Crouch")

    def _use_a_medpac(self) -> bool:
        """Treat a friend within reach who is down. Only what the sheet counts is used."""
        who, track = self.who, self.play.rulings
        if not who.sheet.supplies.get(MEDPAC) or code_of(who, "first aid", track).dice < LEAST_FIRST_AID:
            return False
        patients = [each for each in self.play.present if offering.may_treat(self.play, who, each)]
        patients = [each for each in patients if track.state(each) and not (each.medpacs_today or each.medpacs_useless)]
        offer = with_key(offering.offers(self.play, who), "medpac") if patients else None
        return offer is not None and self.treat(offer, patients)

    def _get_ready(self, weapon: Weapon, distance: Reach) -> bool:
        """Take up the weapon, and get up. Lying down is a help at a distance, so whoever is far off stays down."""
        who, keys = self.who, []
        if weapon.name != who.in_hand and weapon in who.sheet.weapons:
            keys.append(f"draw.{who.sheet.weapons.index(weapon)}")
        if (
            who.has(PRONE)
            and not who.stride.lay_down
            and (distance.falls_short or distance.band in ("point-blank", "short"))
        ):
            keys.append("stand")
        if keys:
            self._declare(len(keys) + 1)
            self._maneuver(keys[0])
        return bool(keys)

    def _close_in(self, weapon: Weapon, distance: Reach) -> bool:
        """Move if the target is out of reach, and tell whether that leaves no attack to make in this turn."""
        if not distance.falls_short:
            return False
        self.choose(closing.offer(self.play, self.who, self.target, distance.falls_short))
        if self.who.id in self.fight.turn.acted or checks.cannot_act(self.who, self.play.rulings):
            return True
        return bool(reach.of(self.play, None, weapon, self.who, self.target).falls_short)

    def _wants_cover(self, weapon: Weapon) -> bool:
        """Only the hurt do. If everyone dug in, few shots would hit and fights would drag on."""
        who = self.who
        if weapon.is_close or conditions.worst("cover", who) or self.play.rulings.vitals(who).health == "unhurt":
            return False
        return any(foe.is_craft or ((held := foe.weapon_in_hand) and not held.is_close) for foe in self.foes())

    def _attack(self, weapon: Weapon, distance: Reach) -> None:
        if fire_rate.objection(self.play, self.who, weapon):
            return
        is_first = self.fight.encounter.id and self.fight.encounter.pass_number == 1 and not actions.left(self.who)
        if is_first and self.hands.may_add_an_action(self.who) and self._can_afford_another_action(weapon, distance):
            self._declare(2)
        self.attack(_USUAL if weapon.name == self.who.in_hand else _UNARMED)

    def _can_afford_another_action(self, weapon: Weapon, distance: Reach) -> bool:
        """Tell whether a die is worth losing, for cover or for a second attack that would still hit as often as not."""
        code = code_of(self.who, pool.skill_for(weapon, self.who), self.play.rulings)
        if code.dice >= DICE_TO_SPARE and self._wants_cover(weapon):
            return True
        average = defending.AVERAGE_DIE * (code.dice - 1) + code.pips
        if weapon.blast or weapon.rounds_a_shot > 1 or average < USUAL_DEFENCE:
            return False
        to_hit = pool.difficulty_to_hit(_USUAL, weapon, distance, self.who, self.target, self.play.rulings)
        return average >= to_hit.base


def code_of(who: D6Character, skill: str, track: Track) -> Code:
    """Give what someone would roll now, which is nothing if their sheet lacks it."""
    try:
        return checks.combined(checks.modifiers(who, skill, _NOTHING_ADDED, track))
    except Refusal:
        return Code()
