"""How a simulated character plays FFG."""

from collections.abc import Collection, Iterator

from bot.rules.common import limits
from bot.rules.common.options import AidOptions, AttackOptions, RepairOptions
from bot.rules.common.refusal import Refusal
from bot.rules.ffg import checks, gear, ground, maneuvers, moving, symbols
from bot.rules.ffg.combat import against_craft, buying, dodging, parrying, spends
from bot.rules.ffg.combat.attack import CRITICAL, FULL_HITS, FfgAttack, Purchase
from bot.rules.ffg.combat.soak import can_harm
from bot.rules.ffg.effects import DAMAGE_STEPS, Effect
from bot.rules.ffg.elements import RemovesDice, SavesManeuver, StrikesBack
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.play import AttackOffer
from bot.rules.ffg.sheet import ASSUMED_CHARACTERISTIC, FfgCharacter
from bot.rules.ffg.skills import COMBAT_SKILLS
from bot.rules.ffg.talents.rows import ROWS, ChosenTalent
from bot.rules.ffg.vehicles import flying, gunnery, repairs, stations, systems
from bot.rules.ffg.vitals import can_spare
from bot.rules.ffg.weapons import Range, Weapon
from bot.rules.fight import crewing, crews, supplies
from bot.rules.fight.conditions import PRONE, STAGGERED
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import with_key
from bot.rules.simulation.hands import Hands
from bot.rules.simulation.tactics import Tactics

QUALITIES_WANTED = (*FULL_HITS, CRITICAL, "Blast", "Burn", "Concussive", "Stun", "Knockdown", "Disorient", "Ensnare")

_USUAL = AttackOptions()
_ON_AUTO = AttackOptions(autofire=True)
_UNARMED = AttackOptions(weapon="Unarmed")


class FfgTactics(Tactics[FfgCharacter]):
    """Get ready, close to reach, and make one attack a turn. `Tactics` says what each method is for."""

    grave_harm = "critical"

    def __init__(self, game: Ffg, hands: Hands) -> None:
        self.game, self.hands = game, hands

    def _now(self, fight: Fight, who: FfgCharacter) -> FfgCharacter:
        return self.game.character(fight.combatants[who.id])

    def is_out(self, who: FfgCharacter) -> bool:
        return bool(self.game.state(who))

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

    def man_a_gun(self, fight: Fight, who: FfgCharacter, target: FfgCharacter) -> Fight:
        play = self.game.play(fight)
        craft = crews.craft_of(who, play.combatants)
        gun = None if craft is None else gunnery.usual_gun(who, craft)
        if craft is None or gun is None or not _is_of_use(gun, craft, target):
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

    def plain_guns(self, craft: FfgCharacter) -> dict[str, int]:
        plain = [gun for gun in craft.sheet.weapons if gun.deals_damage and not gun.rating("Limited Ammo")]
        return {gun.name: gun.mount.count for gun in plain or craft.sheet.weapons if gun.mount}

    def is_starship(self, craft: FfgCharacter) -> bool:
        return systems.frame_of(craft).starship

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

    def attack(self, fight: Fight, options: AttackOptions, who: FfgCharacter, target: FfgCharacter) -> Fight:
        """Make one attack, if it can be made."""
        try:
            return self.hands.attack(self, fight, options, who, target)
        except Refusal:  # `trouble_attacking` says why.
            return fight

    def defend(self, fight: Fight, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> Fight:
        dodge = dodging.dodge_of(target, self.game.rulings)
        if dodge is None or not self._can_spare(target, dodge.strain):
            return fight
        return self.hands.take(fight, target.id, dodging.offers(self.game.play(fight), target)[-1])

    def spend(self, fight: Fight, id_: int) -> Fight:
        attack = _attack(fight, id_)
        while bought := self._quality_to_buy(fight, _attack(fight, id_)):
            after = self.hands.buy(fight, id_, bought, (attack.target.id,) if bought.choices else ())
            if after is fight:
                break
            fight = self.hands.answer_hit(self, after, id_)
        if attack.zone:
            fight = self._pick_a_component(fight, id_)
        for key in self._uses_wanted(_attack(fight, id_), self.game.character(fight.combatants[attack.attacker_id])):
            if bought := symbols.most_of(self.game.play(fight), _attack(fight, id_), key):
                fight = self.hands.buy(fight, id_, bought)
        return fight

    def _pick_a_component(self, fight: Fight, id_: int) -> Fight:
        """Have a critical put the first component out of use, which is a gun if one is left."""
        pick = next(against_craft.components(self.game.play(fight), _attack(fight, id_)), None)
        return fight if pick is None else self.hands.buy(fight, id_, pick)

    def meet_hit(self, fight: Fight, id_: int) -> Fight:
        """Parry or Reflect a hit that would get past soak, and take one that waits and is not worth the strain."""
        for offer, answer in parrying.answers(self.game.play(fight), _attack(fight, id_)):
            if offer.is_usual or not answer.parries:
                return self.hands.buy(fight, id_, offer)
        return fight

    def _quality_to_buy(self, fight: Fight, attack: FfgAttack) -> AttackOffer | None:
        """Choose what a hit does next to its target: of criticals, the worst that can be paid for."""
        purse, cheapest = attack.purse, min(attack.weapon.crit or spends.USUAL_COST, spends.USUAL_COST)
        if attack.state != "landed" or (purse.advantage < cheapest and not purse.triumph):
            return None
        play = self.game.play(fight)
        target = play[attack.target.id]

        def is_wanted(purchase: Purchase) -> bool:
            if purchase.tops_up or (purchase.choices and target.id not in purchase.choices):
                return False
            quality = purchase.spend.quality
            if any(play[id_].side != target.side for id_ in purchase.spend.targets):  # A Blast that catches a friend.
                return False
            return quality == CRITICAL or (quality in QUALITIES_WANTED and not self.is_out(target))

        wanted = filter(is_wanted, spends.affordable(play, attack))
        best = min(wanted, key=lambda it: (QUALITIES_WANTED.index(it.spend.quality), -it.spend.extra), default=None)
        return None if best is None else buying.offer_of(attack, best)

    def _uses_wanted(self, attack: FfgAttack, who: FfgCharacter) -> Iterator[str]:
        """Name the uses of the symbols that the weapon has left, in order."""
        purse = attack.purse
        if purse.advantage or purse.triumph:
            yield "recover" if who.strain and who.body.feels else "next"
        if purse.despair:
            yield "break" if attack.weapon.is_close else "ammo"
        if purse.threat and who.body.feels:
            yield "strain"
        elif purse.threat and who.strain + purse.threat < (who.strain_threshold or limits.NUMBER):
            yield "system"  # No GM would have a ship shut itself down.

    def trouble_attacking(self, who: FfgCharacter, target: FfgCharacter) -> str:
        weapon = _weapon_for(who, target)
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
        talents += [name for name in sheet.acting if any(map(_is_never_chosen, ROWS[name]))]
        in_use = None if who.aboard else who.weapon_in_hand
        qualities = [name for name in ("Sunder", "Guided") if in_use and in_use.rating(name)]
        return [*sheet.powers, *talents, *qualities]


def _attack(fight: Fight, id_: int) -> FfgAttack:
    attack = fight.attacks[id_]
    assert isinstance(attack, FfgAttack), "a table's attacks are all of its game"
    return attack


def _weapon_for(who: FfgCharacter, target: FfgCharacter, left_behind: Collection[Weapon] = ()) -> Weapon | None:
    """Keep to the weapon in hand while it is of any use, and otherwise choose the most damaging that is."""
    held = who.weapon_in_hand
    if held is not None and _is_of_use(held, who, target):
        return held
    brawn = who.characteristic("Brawn") or 0
    at_hand = [weapon for weapon in who.sheet.weapons[: maneuvers.MOST_DRAWS] if weapon not in left_behind]
    return max(
        (weapon for weapon in at_hand if _is_of_use(weapon, who, target)),
        key=lambda weapon: weapon.damage + brawn if weapon.adds_brawn else weapon.damage,
        default=None,
    )


def _is_of_use(weapon: Weapon, who: FfgCharacter, target: FfgCharacter) -> bool:
    wear = gear.wear_of(who, weapon)
    broken = wear.damage and DAMAGE_STEPS[wear.damage - 1].text
    is_spent = wear.empty or gear.needs_reloading(who, weapon) or supplies.is_out_of(who, weapon.name)
    return not (broken or is_spent) and can_harm(target, weapon)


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
