"""D6's tactics: what is seen of a foe, turns aboard a craft, and what is made of a sheet."""

from math import ceil

from bot.rules.common.options import ActOptions, AidOptions, AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6 import checks, conditions, ground
from bot.rules.d6.body import body_of
from bot.rules.d6.combat import fire_rate, planning, pool, reach
from bot.rules.d6.combat.reach import Reach
from bot.rules.d6.game import D6
from bot.rules.d6.moving import closing, moves, on_foot
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import rolled_with
from bot.rules.d6.tracks.track import MORTALLY_WOUNDED
from bot.rules.d6.vehicles import systems
from bot.rules.fight import crewing, crews
from bot.rules.fight.fight import Fight
from bot.rules.fight.vitals import DEAD
from bot.rules.simulation.d6.choices import D6Choices
from bot.rules.simulation.d6.on_foot import D6Turn, code_of
from bot.rules.simulation.d6.weapons import could_catch_a_friend, firepower, weapon_for
from bot.rules.simulation.hands import Hands
from bot.rules.simulation.tactics import Tactics
from bot.rules.simulation.targets import Seen

_USUAL = AttackOptions()
_STABILIZE = AidOptions(aid="stabilize")
_RAISE_SHIELDS = ActOptions(action="Raise Shields")


class D6Tactics(Tactics[D6Character]):
    """`Tactics` says what each method is for."""

    grave_harm = "mortal wound"

    def __init__(self, game: D6, hands: Hands) -> None:
        super().__init__(hands, D6Choices(game, hands))
        self.game, self.track = game, game.rulings

    def is_out(self, who: D6Character) -> bool:
        if not who.is_craft:
            return bool(self.track.out_of_action(who))
        is_disarmed = who.sheet.weapons and not any(systems.working(who, gun) for gun in who.sheet.weapons)
        return who.dead or bool(is_disarmed) or systems.has_fault(who, "controls")

    def look_at(self, fight: Fight, who: D6Character, foes: list[D6Character]) -> list[Seen]:
        play, weapon = self.game.play(fight), weapon_for(who)
        longest = ground.REACH if weapon.is_close else max(weapon.ranges, default=0)
        is_on_foot = longest and not (who.aboard or who.is_craft)

        def moves_to(foe: D6Character) -> int:
            return max(ceil((ground.gap(play, who, foe) - longest) / on_foot.USUAL_MOVE), 0) if is_on_foot else 0

        return [
            Seen(
                foe.id,
                (body_of(foe, self.track).vitals() if foe.is_craft else self.track.vitals(foe)).health,
                moves_away=moves_to(foe),
                firepower=0 if foe.round.actions_lost else firepower(foe.in_hand),
                is_sheltered=not weapon.is_close and conditions.worst("cover", foe) is not None,
            )
            for foe in foes
        ]

    def take_turn(self, fight: Fight, who: D6Character, target: D6Character) -> Fight:
        return D6Turn(self.hands, self.choices, fight, who, target).take()

    def man_a_gun(self, fight: Fight, who: D6Character, target: D6Character) -> Fight:
        return fight if checks.cannot_act(who, self.track) else self.attack(fight, _USUAL, who, target)

    def lend_a_hand(self, fight: Fight, who: D6Character, craft: D6Character) -> Fight:
        if crews.station_of(who) == "pilot":
            return self._bring_the_guns_to_bear(fight, who)
        if systems.state_of(craft).shields or crews.station_of(who) == "passenger":
            return fight
        try:
            return self.hands.attempt(fight, who.id, lambda fight: crewing.act(fight, _RAISE_SHIELDS, who, craft, None))
        except Refusal:  # It has none, or they have no dice left.
            return fight

    def _bring_the_guns_to_bear(self, fight: Fight, pilot: D6Character) -> Fight:
        play = self.game.play(fight)
        target = moves.measured_from(play, pilot)
        if target is None:
            return fight
        try:
            gun = planning.weapon_fired(play, None, pilot, target)
            return self._close_in(fight, pilot, target, reach.of(play, None, gun, pilot, target))
        except Refusal:  # No gun works, or they have no dice left to steer with.
            return fight

    def _close_in(self, fight: Fight, who: D6Character, target: D6Character, distance: Reach) -> Fight:
        offer = distance.falls_short and closing.offer(self.game.play(fight), who, target, distance.falls_short)
        return self.hands.take(fight, who.id, offer) if offer else fight

    def plain_guns(self, craft: D6Character) -> dict[str, int]:
        mounts = {gun.name: systems.mount_of(gun) for gun in craft.sheet.weapons}
        plain = [name for name, mount in mounts.items() if mount.effect == "damage" and not mount.missile]
        return {name: mounts[name].count for name in plain or mounts}

    def is_starship(self, craft: D6Character) -> bool:
        return systems.sheet_of(craft).is_starship

    def attack(self, fight: Fight, options: AttackOptions, who: D6Character, target: D6Character) -> Fight:
        """Make one attack, with its target's dodge or parry. Whoever is out of reach closes in first."""
        play = self.game.play(fight)
        try:
            weapon = planning.weapon_fired(play, options.weapon, who, target)
            if fire_rate.objection(play, who, weapon) or could_catch_a_friend(play, who, weapon, target):
                return fight
            distance = reach.of(play, None, weapon, who, target)
            if distance.falls_short:
                closer = self._close_in(fight, who, target, distance)
                mover = self.game.play(closer)[who.id]
                if closer is fight or who.id in closer.turn.acted or checks.cannot_act(mover, self.track):
                    return closer
                return self.attack(closer, options, mover, target)
            return self.hands.attack(self.choices, fight, options, who, target)
        except Refusal:  # Wounds and other actions have left no dice to roll, or `trouble_attacking` says why.
            return fight

    def trouble_attacking(self, who: D6Character, target: D6Character) -> str:
        if not who.sheet.weapons:
            return "has no weapon, so fights unarmed"
        skill = pool.skill_for(weapon_for(who), who)
        try:
            code = checks.own_code(who, skill).code
        except Refusal:
            return f"never attacks, having no {skill}"
        if rolled_with(skill, who.sheet.codes) is None:
            return f"has no {skill} on the sheet, so attacks with {code}"
        return ""

    def grave_harms(self, who: D6Character) -> int:
        return 1 if self.track.state(who) in (MORTALLY_WOUNDED, DEAD) else 0

    def is_dying(self, who: D6Character) -> bool:
        return self.track.is_dying(who)

    def tend(self, fight: Fight, patient: D6Character, healers: list[D6Character]) -> Fight:
        healer = max(healers, key=lambda who: code_of(who, "first aid", self.track).in_pips)
        if code_of(healer, "first aid", self.track).dice < 1:
            return fight
        play = self.game.play(fight)
        self.game.aid(play, _STABILIZE, patient, healer)
        return play.fight

    def left_out(self, who: D6Character) -> list[str]:
        sheet = who.sheet
        powers = [power for power in sheet.powers if not who.force.is_up(power)]
        return ["Force Points", *powers] if sheet.force_points else powers
