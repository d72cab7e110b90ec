"""How a simulated character plays D6."""

from itertools import chain

from bot.rules.common.options import ActOptions, AidOptions, AttackOptions, CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6 import checks, maneuvers
from bot.rules.d6.codes import Code
from bot.rules.d6.combat import defending, fire_rate, planning, pool, reach
from bot.rules.d6.combat.reach import Reach
from bot.rules.d6.game import D6
from bot.rules.d6.maneuvers import MOST_WEAPONS_OFFERED
from bot.rules.d6.moving import closing, moves, on_foot
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import rolled_with
from bot.rules.d6.tracks.track import MORTALLY_WOUNDED
from bot.rules.d6.vehicles import systems
from bot.rules.d6.weapons import WEAPONS, Weapon
from bot.rules.fight import crewing, crews
from bot.rules.fight.conditions import PRONE
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import with_key
from bot.rules.fight.vitals import DEAD
from bot.rules.simulation.hands import Hands
from bot.rules.simulation.tactics import Tactics

_USUAL = AttackOptions()
_STABILIZE = AidOptions(aid="stabilize")
_RAISE_SHIELDS = ActOptions(action="Raise Shields")
_NOTHING_ADDED = CheckOptions()


class D6Tactics(Tactics[D6Character]):
    """One attack a turn, and a dodge or parry where it helps. `Tactics` says what each method is for."""

    grave_harm = "mortal wound"

    def __init__(self, game: D6, hands: Hands) -> None:
        self.game, self.track, self.hands = game, game.rulings, hands

    def is_out(self, who: D6Character) -> bool:
        if not who.is_craft:
            return bool(self.track.out_of_action(who))
        is_disarmed = who.sheet.weapons and not any(systems.working(who, gun) for gun in who.sheet.weapons)
        return who.dead or bool(is_disarmed) or systems.has_fault(who, "controls")

    def take_turn(self, fight: Fight, who: D6Character, target: D6Character) -> Fight:
        """Take one action. Whoever has to get ready first declares that too, and attacks in a later pass."""
        if checks.cannot_act(who, self.track):
            return fight
        first = _to_get_ready(self.game.play(fight), who, target)
        if not first:
            return self.attack(fight, _USUAL, who, target)
        if fight.encounter.pass_number == 1:
            fight = self._maneuver(fight, who, f"actions.{who.round.actions_taken + len(first) + 1}")
        return self._maneuver(fight, who, first[0])

    def _maneuver(self, fight: Fight, who: D6Character, key: str) -> Fight:
        play = self.game.play(fight)
        offer = with_key(chain(maneuvers.offers(play, play[who.id]), on_foot.offers(play, play[who.id])), key)
        return self.hands.take(fight, who.id, offer) if offer else fight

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
            if fire_rate.objection(play, who, weapon):
                return fight
            distance = reach.of(play, None, weapon, who, target)
            if distance.falls_short:
                closer = self._close_in(fight, who, target, distance)
                mover = self.game.play(closer)[who.id]
                if closer is fight or who.id in closer.turn.acted or checks.cannot_act(mover, self.track):
                    return closer
                return self.attack(closer, options, mover, target)
            return self.hands.attack(self, fight, options, who, target)
        except Refusal:  # Wounds and other actions have left no dice to roll, or `trouble_attacking` says why.
            return fight

    def defend(self, fight: Fight, options: AttackOptions, attacker: D6Character, target: D6Character) -> Fight:
        play = self.game.play(fight)
        weapon = planning.weapon_fired(play, options.weapon, attacker, target)
        self._defend(play, weapon, reach.of(play, None, weapon, attacker, target), attacker, target)
        return play.fight

    def _defend(
        self, play: D6Play, weapon: Weapon, distance: Reach, attacker: D6Character, target: D6Character
    ) -> None:
        """React to the round's first shot or blow. The roll replaces the difficulty, so it has to promise more."""
        ways = defending.ways(play, target, defending.reaction_to(weapon, target))
        best = max(ways, key=lambda way: way.promise(weapon), default=None)
        if (
            best
            and best.promise(weapon)
            > pool.difficulty_to_hit(_USUAL, weapon, distance, attacker, target, self.track).undefended
        ):
            defending.react(play, target.id, best)

    def _code(self, who: D6Character, skill: str) -> Code:
        return checks.combined(checks.modifiers(who, skill, _NOTHING_ADDED, self.track))

    def trouble_attacking(self, who: D6Character, target: D6Character) -> str:
        if not who.sheet.weapons:
            return "has no weapon, so fights unarmed"
        skill = pool.skill_for(_weapon_for(who), who)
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
        healer = max(healers, key=lambda who: self._code(who, "first aid").in_pips)
        if self._code(healer, "first aid").dice < 1:
            return fight
        play = self.game.play(fight)
        self.game.aid(play, _STABILIZE, patient, healer)
        return play.fight

    def left_out(self, who: D6Character) -> list[str]:
        sheet = who.sheet
        points = {"Character Points": sheet.character_points, "Force Points": sheet.force_points}
        powers = [power for power in sheet.powers if not who.force.is_up(power)]
        return [*(name for name, count in points.items() if count), *powers]


def _to_get_ready(play: D6Play, who: D6Character, target: D6Character) -> list[str]:
    """List the keys of the actions that have to come before an attack."""
    weapon, keys = _weapon_for(who), []
    if who.in_hand is None and who.sheet.weapons:
        keys.append(f"draw.{who.sheet.weapons.index(weapon)}")
    # Lying down is a help at a distance, so only those who are close get up, and those who have to move.
    if who.has(PRONE):
        distance = reach.of(play, None, weapon, who, target)
        if distance.falls_short or distance.band in ("point-blank", "short"):
            keys.append("posture.Stand" if who.stride.lay_down else "stand")
    return keys


def _weapon_for(who: D6Character) -> Weapon:
    """Keep to the weapon in hand, and otherwise choose the first on the sheet that is no grenade."""
    if (held := who.weapon_in_hand) is not None:
        return held
    carried = who.sheet.weapons[:MOST_WEAPONS_OFFERED]
    return min(carried, key=lambda weapon: bool(weapon.blast), default=WEAPONS["Unarmed"])
