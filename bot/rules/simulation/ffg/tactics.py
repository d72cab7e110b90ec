"""FFG's tactics: what is seen of a foe, turns aboard a craft, and what is made of a sheet."""

from bot.rules.common.options import AidOptions, AttackOptions, RepairOptions
from bot.rules.common.refusal import Refusal
from bot.rules.ffg import checks, gear, ground, maneuvers
from bot.rules.ffg.effects import Effect
from bot.rules.ffg.elements import RemovesDice, SavesManeuver, StrikesBack
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.sheet import ASSUMED_CHARACTERISTIC, FfgCharacter
from bot.rules.ffg.skills import COMBAT_SKILLS
from bot.rules.ffg.talents.rows import ROWS, ChosenTalent
from bot.rules.ffg.vehicles import flying, gunnery, repairs, stations, systems
from bot.rules.ffg.vitals import health
from bot.rules.ffg.weapons import Range
from bot.rules.fight import crewing, crews
from bot.rules.fight.conditions import IN_COVER, STAGGERED
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import with_key
from bot.rules.simulation.ffg.choices import FfgChoices
from bot.rules.simulation.ffg.on_foot import TALENTS_USED, FfgTurn
from bot.rules.simulation.ffg.weapons import firepower, is_of_use, weapon_for
from bot.rules.simulation.hands import Hands
from bot.rules.simulation.tactics import Tactics
from bot.rules.simulation.targets import Seen

_USUAL = AttackOptions()


class FfgTactics(Tactics[FfgCharacter]):
    """`Tactics` says what each method is for."""

    grave_harm = "critical"

    def __init__(self, game: Ffg, hands: Hands) -> None:
        super().__init__(hands, FfgChoices(game, hands))
        self.game = game

    def _now(self, fight: Fight, who: FfgCharacter) -> FfgCharacter:
        return self.game.character(fight.combatants[who.id])

    def is_out(self, who: FfgCharacter) -> bool:
        return bool(self.game.state(who))

    def look_at(self, fight: Fight, who: FfgCharacter, foes: list[FfgCharacter]) -> list[Seen]:
        play, held = self.game.play(fight), who.weapon_in_hand
        reach = held.range if held else "engaged"

        def moves_to(foe: FfgCharacter) -> int:
            if who.aboard or who.is_craft or ground.is_within(play, who, foe, reach):
                return 0
            return 1 + abs(ground.steps_to(play, who, foe))

        return [
            Seen(
                foe.id,
                health(foe, play.rulings),
                moves_away=moves_to(foe),
                firepower=firepower(foe.in_hand),
                is_a_minion=foe.kind == "minion",
                is_sheltered=reach != "engaged" and foe.has(IN_COVER),
            )
            for foe in foes
        ]

    def take_turn(self, fight: Fight, who: FfgCharacter, target: FfgCharacter) -> Fight:
        return FfgTurn(self.hands, self.choices, fight, who, target).take()

    def man_a_gun(self, fight: Fight, who: FfgCharacter, target: FfgCharacter) -> Fight:
        play = self.game.play(fight)
        craft = crews.craft_of(who, play.combatants)
        gun = None if craft is None else gunnery.usual_gun(who, craft)
        if craft is None or gun is None or not is_of_use(gun, craft, target):
            return fight
        reach = gun.range if gun.is_planetary else "close"
        if target.is_craft and ground.is_beyond(ground.between(play, craft, target), reach):
            fight = self._fly_within(fight, who, target, reach)
            if ground.is_beyond(ground.between(self.game.play(fight), self._now(fight, craft), target), reach):
                return fight
        fight = self._aim(fight, self._now(fight, who))
        who = self._now(fight, who)
        if who.has(STAGGERED) or who.turn.gave_up_action or not gear.guns_ready(craft, gun):
            return fight
        return self.attack(fight, _USUAL, who, target)

    def lend_a_hand(self, fight: Fight, who: FfgCharacter, craft: FfgCharacter) -> Fight:
        play = self.game.play(fight)
        if crews.flies(who, craft, play.combatants) and (foe := flying.measured_from(play, who, craft)):
            fight = self._fly_within(fight, who, foe, "close")
            who, craft = self._now(fight, who), self._now(fight, craft)
        if who.has(STAGGERED) or not repairs.within_reach(craft, self.game.rulings, in_encounter=True):
            return fight
        return self.hands.attempt(fight, who.id, lambda fight: crewing.repair(fight, RepairOptions(), who, craft))

    def _aim(self, fight: Fight, who: FfgCharacter) -> Fight:
        """Aim, if it costs nothing."""
        if not maneuvers.can_keep_the_action(who) or maneuvers.strain_for(who):
            return fight
        offer = with_key(maneuvers.offers(self.game.play(fight), who), "aim")
        return fight if offer is None else self.hands.take(fight, who.id, offer)

    def _fly_within(self, fight: Fight, who: FfgCharacter, target: FfgCharacter, reach: Range) -> Fight:
        """Have a pilot bring another craft within reach."""
        offer = stations.close_in(self.game.play(fight), who, target, reach)
        return fight if offer is None else self.hands.take(fight, who.id, offer)

    def plain_guns(self, craft: FfgCharacter) -> dict[str, int]:
        plain = [gun for gun in craft.sheet.weapons if gun.deals_damage and not gun.rating("Limited Ammo")]
        return {gun.name: gun.mount.count for gun in plain or craft.sheet.weapons if gun.mount}

    def is_starship(self, craft: FfgCharacter) -> bool:
        return systems.frame_of(craft).starship

    def attack(self, fight: Fight, options: AttackOptions, who: FfgCharacter, target: FfgCharacter) -> Fight:
        """Make one attack, if it can be made."""
        try:
            return self.hands.attack(self.choices, fight, options, who, target)
        except Refusal:  # `trouble_attacking` says why.
            return fight

    def trouble_attacking(self, who: FfgCharacter, target: FfgCharacter) -> str:
        weapon = weapon_for(who, target, self.game.rulings)
        if (weapon is None or weapon.adds_brawn) and who.characteristic("Brawn") is None:
            return (
                "never attacks, having no Brawn on the sheet" if weapon else "never attacks, having no weapon or Brawn"
            )
        if weapon is None:
            return "has no weapon to use, so fights unarmed"
        characteristic = checks.characteristic_for(weapon.skill, who)
        if characteristic not in who.sheet.characteristics:
            return f"has no {characteristic} on the sheet, so attacks with {ASSUMED_CHARACTERISTIC}"
        return ""

    def grave_harms(self, who: FfgCharacter) -> int:
        if who.craft is not None:
            return len(who.craft.hits)
        # Only a critical kills, and that one leaves no injury.
        return len(who.injuries) + 1 if who.dead else len(who.injuries)

    def is_dying(self, who: FfgCharacter) -> bool:
        return not who.dead and any(injury.row.is_deadly for injury in who.active_injuries)

    def tend(self, fight: Fight, patient: FfgCharacter, healers: list[FfgCharacter]) -> Fight:
        untried = [injury for injury in patient.active_injuries if injury.row.is_deadly and not injury.days_to_retry]
        if not untried:
            return fight
        skill = "Mechanics" if patient.sheet.droid else "Medicine"
        healer = max(healers, key=lambda who: sum(checks.ratings(who, skill, self.game.rulings)))
        options = AidOptions(aid="injury", injury=max(untried, key=lambda injury: injury.row.lowest).name)
        play = self.game.play(fight)
        self.game.aid(play, options, patient, healer)
        return play.fight

    def left_out(self, who: FfgCharacter) -> list[str]:
        sheet = who.sheet
        talents = [name for name in sheet.talents if name not in ROWS]
        talents += [
            name for name in sheet.acting if name not in TALENTS_USED and any(map(_is_never_chosen, ROWS[name]))
        ]
        in_use = None if who.aboard else who.weapon_in_hand
        qualities = [name for name in ("Sunder", "Guided") if in_use and in_use.rating(name)]
        return [*sheet.powers, *talents, *qualities]


def _is_never_chosen(row: Effect) -> bool:
    """Tell whether a talent's row could bear on a fight, but only by a choice that the tactics do not make."""
    if row.acts_on("their turn"):  # Of a turn card's talents, only those that come with a Draw or a Stand are used.
        return not row.elements(SavesManeuver)
    if not isinstance(row, ChosenTalent):
        return bool(row.elements(StrikesBack))
    if row.does[0].when == ("no encounter",) or (row.chosen == "when targeted" and row.acts_on("attack on them")):
        return False
    if any(each.setback for each in row.elements(RemovesDice)):  # Simulated fights have no darkness or weather.
        return False
    return row.acts_on("speech") or any(map(row.is_for, COMBAT_SKILLS))
