"""Making an attack: from a hit that has landed, or by building and rolling its pool."""

from collections.abc import Mapping

from msgspec import Struct

from bot.rules.common.catalogue import Catalogue
from bot.rules.common.events import Attacked, Reminded
from bot.rules.common.options import AttackOptions, HitOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, named_by
from bot.rules.common.values import replace
from bot.rules.ffg import checks, gear, ground, lapsing
from bot.rules.ffg.combat import bonuses, drawing, footing, parry, pool
from bot.rules.ffg.combat.attack import UNNAMED, FfgAttack, FromCraft, Offhand
from bot.rules.ffg.combat.footing import Footing
from bot.rules.ffg.combat.spends import typed_spends
from bot.rules.ffg.dice import Source
from bot.rules.ffg.elements import (
    AddsDamage,
    ChangesAttack,
    CostsStrain,
    GivesCriticalRating,
    RaisesCriticalRating,
    TurnsAsideCheaply,
    When,
)
from bot.rules.ffg.events import PoolRolled, TalentActed
from bot.rules.ffg.force import lasting
from bot.rules.ffg.harm import suffer_strain
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import paying, using
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.talents.rows import NATURAL_WEAPONS
from bot.rules.ffg.vehicles import gunnery, systems
from bot.rules.ffg.vehicles.guns import GUNS
from bot.rules.ffg.weapons import (
    WEAPONS,
    Mount,
    Weapon,
    change_to_damage,
    parse_qualities,
    quality_labels,
    with_bare_hands,
    with_damage,
    with_qualities,
)
from bot.rules.fight import crews
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.game import Declared
from bot.rules.fight.weapons import choose_weapon, take_up

_GUNS = Catalogue(GUNS, {})
_UNNAMED = Weapon(UNNAMED, "Ranged (Light)", 0, qualities={"Stun Setting": 1})
_UNNAMED_GUN = Weapon(_UNNAMED.name, "Gunnery", 0, range="close", mount=Mount())  # Against a craft, at its own scale.


def hit(play: FfgPlay, options: HitOptions, target: FfgCharacter, attacker: FfgCharacter | None) -> FfgAttack:
    """Make the record of `/hit` or `/stun`."""
    band = ground.between(play, attacker, target) if attacker and play.encounter.id else ""
    made = record_of_hit(options, target, attacker, play.rulings, band)
    # These are told of the target, whose card it is, so they leave out the attacker's numbers.
    play.note(target.id, *talents_behind(made))
    is_bare = made.weapon in (_UNNAMED, _UNNAMED_GUN) and options.crit is None
    if options.advantage and is_bare:
        play.note(target.id, Reminded("Advantage", "To buy a critical with it, give `crit` or a `weapon` too."))
    return made


def talents_behind(made: FfgAttack) -> list[TalentActed]:
    """Name the talents that add to a hit's damage."""
    return [TalentActed(bonus.name) for bonus in made.bonuses if bonus.damage]


def record_of_hit(
    options: HitOptions, target: FfgCharacter, attacker: FfgCharacter | None, rulings: Rulings, band: str = ""
) -> FfgAttack:
    """Work out a hit that needs no roll."""
    weapon = with_bare_hands(_weapon_of_hit(options, attacker, target))
    if options.crit is not None:
        weapon = replace(weapon, crit=options.crit or None)
    typed = parse_qualities(options.qualities or "", weapon)
    weapon = with_qualities(weapon, typed)
    made = replace(
        _new_record(weapon, options.damage, attacker, target, stun=options.stun, typed=typed),
        successes=options.successes or 0,
        advantage=options.advantage or 0,
        triumph=options.triumph or 0,
        autofire=bool(weapon.rating("Auto-fire")),
        free=tuple(typed),
        spends=typed_spends(typed),
        zone=gunnery.zone_struck(options.arc, None, target),
    )
    if attacker is not None and (own := attacker.sheet.unasked.of(ChangesAttack)):
        band = "engaged" if weapon.is_close else band
        changes = bonuses.applying(attacker, weapon, bonuses.facts(weapon, band, attacker, target, Encounter()))
        # What has been paid for belongs to a rolled attack, and a bare number says nothing of its skill.
        unasked = [each for each in changes if each in own and not (each.skills and weapon.name == _UNNAMED.name)]
        made = bonuses.shaped(made, attacker, unasked, rulings)
    return made


def _weapon_of_hit(options: HitOptions, attacker: FfgCharacter | None, target: FfgCharacter) -> Weapon:
    if options.weapon is None and options.damage is not None:
        held = attacker.weapon_in_hand if attacker else None
        if held is not None and change_to_damage(options.damage) is not None:
            return held
        return _UNNAMED_GUN if target.body.is_planetary else _UNNAMED
    if attacker is not None and attacker.guns:
        return choose_weapon(options.weapon or attacker.in_hand or attacker.guns[0].name, None, attacker.guns, _GUNS)
    own = attacker.weapon_names if attacker else ()
    if options.weapon is not None and named_by(options.weapon, GUNS) and not named_by(options.weapon, [*own, *WEAPONS]):
        return choose_weapon(options.weapon, None, (), _GUNS)
    if attacker is not None:
        return weapon_used(options.weapon, attacker)
    if options.weapon is None:
        raise Refusal("Give the `damage`, as in `damage:7 successes:2`, or name a `weapon`.")
    return choose_weapon(options.weapon, None, (), WEAPONS)


class PlannedAttack(Struct, frozen=True):
    """All of an attack but its roll. Declaring it, rolling it and its odds all start from this."""

    record: FfgAttack
    ready: FfgOutcome  # The attacker, with the weapon in hand and their talents paid for.
    weapons: list[Weapon]
    task: list[Source]  # What its range, weapon and target add.
    sources: list[Source]  # Every reason for its dice, those included.
    changes: list[ChangesAttack]  # What talents and abilities do to it, apart from its dice.
    promised: list[Choice]  # Those to be paid for if it hits.
    footing: Footing
    drawn: drawing.Drawn

    @property
    def attacker(self) -> FfgCharacter:
        """The attacker as they roll."""
        return self.ready.who

    def with_promised(self, attack: FfgAttack, rulings: Rulings) -> FfgAttack:
        """Add the talents that were promised for a hit."""
        for wanted in self.promised:
            attack = bonuses.with_choice(attack, wanted, self.attacker, rulings)
        return attack


def plan(play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> PlannedAttack:
    """Choose the weapons and the range, and work out the damage and the pool. It rolls nothing, and changes nobody."""
    rulings = play.rulings
    craft = crews.firing_from(attacker, options.weapon, target, play.combatants)
    if craft is None:
        weapon = weapon_used(options.weapon, attacker)
    elif options.offhand is None:
        weapon = gunnery.gun_used(options.weapon, attacker, craft, rulings)
    else:
        raise Refusal("A craft's guns are fired one at a time. Leave `offhand` out.")
    if options.autofire and not weapon.rating("Auto-fire"):
        raise Refusal(f"{weapon.name} has no Auto-fire. Leave `autofire` out.")
    record = _new_record(with_bare_hands(weapon), options.damage, attacker, target, stun=bool(options.stun), typed={})
    weapons, trained = [weapon], None
    if options.offhand is not None:
        weapons.append(choose_weapon(options.offhand, attacker, attacker.sheet.weapons, WEAPONS))
        trained = pool.two_weapon_training(attacker, weapons, rulings)
    facts = bonuses.facts(weapon, "", attacker, target, play.encounter) | bonuses.manner(options, weapons)
    named = []
    if options.use is not None:
        attempt = using.an_attack(weapon.skill, checks.characteristic_for(weapon.skill, attacker), facts)
        named = using.named(attacker, options.use, attempt)
    drawn = drawing.draw(play, attacker, weapons if options.readies and craft is None else [])
    armed = take_up(drawn.outcome.who, weapon, attacker.sheet.weapons) if craft is None else attacker
    if len(weapons) > 1 and all(gear.carries(armed, each) for each in weapons):
        armed = replace(armed, in_hand=weapon.name, off_hand=weapons[1].name)
    ready = Outcome(armed, drawn.outcome.events).then(using.take_up, named, options, play)
    reaching = [pool.reaching(each, bonuses.applying(ready.who, each, facts)) for each in weapons]
    stood = footing.of(play, options, reaching, attacker, target)
    band = stood.band
    changes = bonuses.applying(ready.who, weapon, facts | {band})
    paid_destiny = any(each.effect.cost.destiny for each in named if each.effect.chosen != "after a hit")
    zone = gunnery.zone_struck(options.arc, craft, target)
    record = replace(
        record, autofire=bool(options.autofire), destiny_spent=bool(options.destiny) or paid_destiny, zone=zone
    )
    record = bonuses.shaped(record, ready.who, changes, rulings)
    if len(weapons) > 1:
        second = _new_record(with_bare_hands(weapons[1]), None, attacker, target, stun=bool(options.stun), typed={})
        known = bonuses.facts(second.weapon, band, attacker, target, play.encounter)
        record = replace(record, offhand=_offhand(second, ready.who, known, changes, rulings))
    if options.difficulty is None or options.range is not None:
        record = replace(record, range=band)
    if craft is not None:
        record = _fired_from(craft, record, target)
    shot = pool.Engagement(weapons, band, ready.who, target, craft, zone, stood.is_engaged)
    task = pool.task(play, shot, options, facts) + pool.from_talents(play, shot, changes)
    task += footing.dice(play, stood, weapon, ready.who)
    sources = checks.sources(play, ready.who, record.weapon.skill, options, task, trained)
    promised = [each for each in named if each.effect.chosen == "after a hit"]
    return PlannedAttack(record, ready, weapons, task, sources, changes, promised, stood, drawn)


def _offhand(
    second: FfgAttack, attacker: FfgCharacter, known: set[When], on_the_first: list[ChangesAttack], rulings: Rulings
) -> Offhand:
    """Give a second weapon the bonuses that are for every hit, and any for one hit that the first cannot have."""
    adding: list[ChangesAttack] = []
    for change in bonuses.applying(attacker, second.weapon, known):
        adds_again = isinstance(change, AddsDamage) and (change.every_hit or change not in on_the_first)
        if (adds_again or isinstance(change, GivesCriticalRating)) and change in attacker.sheet.unasked.of(
            ChangesAttack
        ):
            adding.append(change)
    second = bonuses.shaped(second, attacker, adding, rulings)
    return Offhand(second.weapon, second.damage, bonuses=second.bonuses)


def _fired_from(craft: FfgCharacter, attack: FfgAttack, target: FfgCharacter) -> FfgAttack:
    """Note what the firing craft brings."""
    adds_strain = systems.state_of(craft).held(gunnery.PUNISHING_FIRE) is not None
    barrage = gunnery.guns_in_a_barrage(craft, attack.weapon, target) if attack.zone else 0
    return replace(attack, from_craft=FromCraft(craft.id, adds_strain, barrage))


def weapon_used(typed: str | None, attacker: FfgCharacter) -> Weapon:
    """Find the weapon of an attack, which may be one that the attacker was born with."""
    natural = [NATURAL_WEAPONS[name] for name in attacker.sheet.all_abilities if name in NATURAL_WEAPONS]
    if typed is None:
        natural = []
    elif _means_claws(typed, attacker):
        typed = bonuses.BARE_HANDS
    return choose_weapon(typed, attacker, (*natural, *attacker.sheet.weapons), WEAPONS)


def _means_claws(typed: str, attacker: FfgCharacter) -> bool:
    """Tell whether text names the Claws ability, which is an unarmed attack, and no weapon on the sheet."""
    carried = [weapon.name for weapon in attacker.sheet.weapons]
    return "Claws" in attacker.sheet.all_abilities and fold(typed) in ("claw", "claws") and not named_by(typed, carried)


def scored(attack: FfgAttack, thrown: PoolRolled) -> FfgAttack:
    """Give an attack its roll."""
    symbols, purse = thrown.symbols, checks.purse_of(thrown.symbols)
    return replace(
        attack,
        thrown=thrown,
        hit=symbols.passed,
        successes=max(symbols.net_successes, 0),
        advantage=purse.advantage,
        triumph=purse.triumph,
        threat=purse.threat,
        despair=purse.despair,
    )


def announced(attack: FfgAttack) -> Attacked:
    """Return the event that says whether an attack's roll hit."""
    damage = attack.first_hit + attack.successes if attack.hit and attack.deals_damage else None
    return Attacked(
        attack.target.name, attack.weapon.name, attack.hit, quality_labels(attack.weapon), attack.stun, damage
    )


def require_allowed(planned: PlannedAttack, target: FfgCharacter) -> None:
    """Refuse an attack that has a pool, and so has odds, but that cannot be made."""
    bonuses.require_living(planned.record, target)
    for change in planned.changes:
        if isinstance(change, CostsStrain):
            paying.require_strain_for(change.name, planned.attacker)


def declare(play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> Declared:
    """Refuse whatever `attack` would."""
    planned = plan(play, options, attacker, target)
    require_allowed(planned, target)
    checks.require_throwable(planned.sources, options.rolled)
    return Declared(planned.record.weapon.name, may_act=not checks.why_not_act(planned.attacker, play.rulings))


def attack(play: FfgPlay, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> FfgAttack:
    """Roll `/attack`."""
    planned = plan(play, options, attacker, target)
    require_allowed(planned, target)
    stood = planned.footing
    if rule := (replace(stood, needs=None) if stood.put_at else stood).rule_broken(planned.weapons):  # A blow engages.
        play.breaks(rule)
    rolled = checks.roll_pool(play, planned.attacker, planned.record.weapon.skill, options, planned.sources)
    record = footing.with_stray_hit(play, scored(planned.record, rolled.thrown))
    if record.hit:
        record = planned.with_promised(record, play.rulings)
    outcome = Outcome(rolled.outcome.who, (announced(record), *rolled.after(planned.ready).outcome.events))
    outcome = outcome.then(_settle_talents, record, planned, play).then(_fire, planned, play)
    play.record(outcome.then(after_attacking, play).then(checks.pay_for_action, play.rulings))
    footing.take_up(play, stood, record.weapon, attacker.id, target.id)
    play.record(*after_being_attacked(play, play[target.id], record))
    return record


def _fire(who: FfgCharacter, planned: PlannedAttack, play: FfgPlay) -> FfgOutcome:
    """Use the weapons, which are the attacker's own or those of a craft that they are aboard."""
    record, in_encounter = planned.record, bool(play.encounter.id)
    if record.from_craft is not None and record.from_craft.id != who.id:
        fired = gear.fire(play[record.from_craft.id], record.weapon, in_encounter=in_encounter)
        play.put(gunnery.after_firing(fired.who).who)
        return Outcome(who, fired.events)
    outcome = Outcome(who)
    for weapon in {weapon.name: weapon for weapon in planned.weapons}.values():
        outcome = outcome.then(gear.fire, weapon, in_encounter=in_encounter)
        if record.offhand is not None and weapon.is_two_handed:
            outcome = outcome.noting(Reminded(weapon.name, "Needs both hands, so cannot be one of two weapons."))
    return outcome if record.from_craft is None else outcome.then(gunnery.after_firing)


def after_attacking(who: FfgCharacter, play: FfgPlay) -> FfgOutcome:
    """Use up what any attack's roll does of the attacker's, a Force power's too."""
    if who.elements(TurnsAsideCheaply):
        who = replace(who, turn_had_attack=True)
    # An aim that has been used is named among the dice, so its end needs no line of its own.
    outcome = lapsing.put_down(who, *lapsing.lost_by(who, "acting"))
    outcome = outcome.then(lapsing.use_up_talents, lambda effect: "acting" in effect.lost_by)
    return outcome.then(lasting.use_sense, lasting.OFFENCE, play)


def _settle_talents(who: FfgCharacter, attack: FfgAttack, planned: PlannedAttack, play: FfgPlay) -> FfgOutcome:
    """Name the attacker's talents that acted, and pay for those that were not paid for before the dice."""
    outcome = Outcome(who, tuple(bonuses.told(attack, planned.changes)))
    for change in planned.changes:
        if isinstance(change, CostsStrain):
            outcome = outcome.then(suffer_strain, change.amount, play.rulings, change.name)
    if attack.hit:
        for wanted in planned.promised:
            outcome = outcome.then(paying.pay, wanted, play)
    return outcome


def after_being_attacked(play: FfgPlay, target: FfgCharacter, attack: FfgAttack) -> list[FfgOutcome]:
    """Use up the target's Sense and their dodge, and name a talent of theirs that makes criticals dearer."""
    if not target.in_play and not target.force.committed:
        return []
    guarding = parry.elements_against(attack, target, RaisesCriticalRating) if target.in_play else []
    outcome = Outcome(target, tuple(TalentActed(talent.name, f"crit +{talent.amount}") for talent in guarding))
    outcome = outcome.then(lasting.use_sense, lasting.DEFENCE, play)
    return [outcome.then(lapsing.use_up_talents, lambda effect: "being attacked" in effect.lost_by)]


def _new_record(
    weapon: Weapon,
    damage: str | None,
    attacker: FfgCharacter | None,
    target: FfgCharacter,
    *,
    stun: bool,
    typed: Mapping[str, int],
) -> FfgAttack:
    """Start an attack's record, with the weapon's final damage."""
    if stun and not target.body.feels and not weapon.rating("Ion"):
        raise Refusal(f"{target.name} is a craft, and stun does nothing to one. An Ion weapon deals system strain.")
    if stun and not (weapon.skill == "Brawl" or weapon.rating("Stun Setting") or weapon.always_stuns):
        raise Refusal(f"{weapon.name} has no stun setting. Attack without stun, or with a weapon that has one.")
    total = _base_damage(weapon, damage, attacker, typed)
    striker = None if attacker is None else Subject.of(attacker)
    return FfgAttack(target=Subject.of(target), attacker=striker, weapon=weapon, damage=total, stun=stun)


def _base_damage(weapon: Weapon, damage: str | None, attacker: FfgCharacter | None, typed: Mapping[str, int]) -> int:
    """Add Brawn and workmanship to a weapon's damage. A whole `damage` is taken to include the weapon's own."""
    qualities: Mapping[str, int] = weapon.qualities
    if damage is not None and weapon.name != _UNNAMED.name and (change := change_to_damage(damage)) is not None:
        weapon = replace(weapon, damage=weapon.damage + change)
    elif damage is not None:
        weapon, qualities = with_damage(weapon, damage), typed
    total = weapon.damage + qualities.get("Superior", 0) - qualities.get("Inferior", 0)
    if weapon.adds_brawn:
        total += _brawn_behind(weapon, attacker)
    return max(total, 0)


def _brawn_behind(weapon: Weapon, attacker: FfgCharacter | None) -> int:
    lacking = f"{weapon.name} damage adds Brawn, which I do not have."
    if attacker is None:
        raise Refusal(f"{lacking} Name the `attacker`, or give the whole `damage`.")
    brawn = attacker.characteristic("Brawn")
    if brawn is None:
        raise Refusal(f"{lacking} Use `/character set stats:brawn 3`, or give the whole `damage`.")
    return brawn
