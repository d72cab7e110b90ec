"""The words for each kind of FFG element, and so for any effect that is made of them."""

from collections.abc import Callable
from typing import Any

from bot.cards.lookup.entry import joined, sentence
from bot.rules.common.typed import counted
from bot.rules.ffg import elements as el
from bot.rules.ffg.combat import parry
from bot.rules.ffg.effects import Effect, Lasts, Loss

ROLLS: dict[el.Roll, str] = {
    "check": "their checks",
    "attack": "their attacks",
    "melee attack": "their melee attacks",
    "next ally's check": "the next ally's check",
    "melee attack on them": "melee attacks on them",
    "ranged attack on them": "ranged attacks on them",
    "attack on them": "attacks on them",
    "attack on their ward": "attacks on the ally whom they guard",
    "attack on their craft": "attacks on the craft that they fly",
    "check against them": "checks against them",
    "spotting them": "checks to spot them",
    "initiative": "initiative",
    "speech": "a speech",
    "treatment": "a treatment",
    "catching breath": "catching their breath after an encounter",
    "damage control": "damage control",
    "assisting": "the check of an ally whom they assist",
    "giving a stimpack": "a stimpack that they give",
    "giving care": "a patient's rest or bacta",
    "resting": "their rest",
    "their turn": "their turn",
}
WHEN: dict[el.When, str] = {
    "engaged": "when engaged",
    "close": "at close range",
    "short": "at short range",
    "medium": "at medium range",
    "long": "at long range",
    "extreme": "at extreme range",
    "bare hands": "with bare hands",
    "not thrown": "unless it is thrown",
    "only wounded": "while wounded but with no Critical Injury",
    "injured": "while they have a Critical Injury",
    "target disoriented": "if the target is disoriented",
    "target yet to act": "if the target has yet to act in the encounter",
    "no encounter": "outside an encounter",
    "craft's gun": "with a craft's gun",
    "auto-fire": "on Auto-fire",
    "two pistols": "with two Ranged (Light) weapons",
}
FORBIDDEN: dict[el.Forbidden, str] = {
    "running dry": "a Despair cannot leave them out of ammo",
    "defense": "no defense",
    "voluntary strain": "no strain by choice",
    "free maneuver": "no free maneuver",
    "maneuvers": "no maneuvers",
    "actions": "no actions",
    "guns": "no guns",
}
LASTS: dict[Lasts, str] = {
    "now": "",
    "check": "lasts for the next check",
    "turn": "lasts through the next turn",
    "until their turn": "lasts until their next turn",
    "round": "lasts until the round ends",
    "encounter": "lasts for the encounter",
    "healed": "lasts until it is healed",
    "removed": "",
    "always": "lasts for good",
}
LOSSES: dict[Loss, str] = {
    "moving": "a move",
    "maneuvering": "another maneuver",
    "acting": "an action",
    "damage": "damage past soak",
    "being attacked": "the next attack on them",
}


def _amounts(**amounts: int) -> str:
    return joined(f"{amount} {name.replace('_', ' ')}" for name, amount in amounts.items() if amount)


def _difficulty_upgrades(count: int) -> str:
    return counted(abs(count), "difficulty upgrade" if count > 0 else "difficulty downgrade") if count else ""


def _adds_dice(it: el.AddsDice) -> str:
    dice = _amounts(boost=it.boost, setback=it.setback, difficulty=it.difficulty)
    added = [
        f"{it.flat_boost} boost (at any rank)" if it.flat_boost else "",
        dice,
        _amounts(success=it.success, advantage=it.advantage),
        counted(it.upgrade, "upgrade") if it.upgrade else "",
        _difficulty_upgrades(it.upgrade_difficulty),
    ]
    others = joined(f"{count} for {skill}" for skill, count in it.upgrade_difficulty_for.items())
    return f"{joined(added)}{f' ({others})' if others else ''} on {ROLLS[it.on]}"


def _removes_dice(it: el.RemovesDice) -> str:
    removed = ["every boost" if it.every_boost else "", _amounts(setback=it.setback, difficulty=it.difficulty)]
    if it.flat_difficulty:
        removed.insert(0, f"{it.flat_difficulty} difficulty (at any rank)")
    return f"takes {joined(removed)} off {ROLLS[it.on]}"


def _heals(it: el.Heals) -> str:
    if it.on == "damage control":
        return f"damage control repairs {_amounts(more_hull_trauma=it.wounds, more_system_strain=it.strain)}"
    healed = joined([counted(it.wounds, "wound") if it.wounds else "", _amounts(strain=it.strain)])
    return f"heals {healed}" if it.on == "check" else f"{ROLLS[it.on]} heals a further {healed}"


def _adds_to_sheet(it: el.AddsToSheet) -> str:
    raised = _amounts(
        wound_threshold=it.wounds,
        strain_threshold=it.strain,
        soak=it.soak,
        melee_defense=it.melee_defense,
        ranged_defense=it.ranged_defense,
    )
    worn = "" if it.armor_soak is None else " in armour"
    if it.armor_soak:
        worn += f" of soak {it.armor_soak} or more"
    return f"adds {raised or f'1 {it.characteristic}'}{worn}"


def _adds_damage(it: el.AddsDamage) -> str:
    amount = f"{it.equal_to} to the" if it.equal_to else str(it.amount)
    return f"adds {amount} damage {'of' if it.equal_to else 'to'} {'every' if it.every_hit else 'one'} hit"


def _inflicts(it: el.Inflicts) -> str:
    if it.on == "speech":
        return f"listeners gain the condition {it.condition}, a round for each rank in the skill"
    lasting = f" for {counted(it.rounds, 'round')}" if it.rounds else ""
    return f"leaves the target {it.condition.lower()}{lasting}{', if the hit gets past soak' if it.past_soak else ''}"


def _addresses(it: el.Addresses) -> str:
    if it.whom == "troops":
        return "on a pass, an ally for each point of Presence pays 1 strain for one more maneuver in their next turn"
    does = "heals 1 strain of one ally" if it.whom == "allies" else "inflicts 1 strain on one foe"
    return f"each success {does}, and each advantage 1 more"


def _strains(it: el.Strains) -> str:
    unshielded = f"{it.if_unshielded} strain if it has no defense left" if it.if_unshielded else ""
    return f"inflicts {joined([_amounts(strain=it.amount), unshielded])}"


def _shakes_crew(it: el.ShakesCrew) -> str:
    suffered = joined([_amounts(strain=it.strain), f"a round {it.condition.lower()}" if it.condition else ""])
    return f"{suffered} for {'its support droid' if it.only_droids else 'all aboard'}"


def _turns_aside(it: el.TurnsAside) -> str:
    hit = "melee" if it.on == "melee attack on them" else "ranged"
    return f"for {parry.STRAIN} strain, takes {parry.BASE_REDUCTION} off a {hit} hit's damage, and {it.amount} more"


def _counts_down(it: el.CountsDown) -> str:
    time = counted(it.rounds, "round") if it.rounds else "a round for each silhouette"
    return f"its {it.loses} is lost after {time}"


WORDS: dict[type[el.Element], Callable[[Any], str]] = {
    el.AddsDice: _adds_dice,
    el.RemovesDice: _removes_dice,
    el.RollsWith: lambda it: f"may roll {it.characteristic} in place of the usual characteristic",
    el.IgnoresInjuries: lambda it: f"leaves Critical Injuries out of {joined(it.characteristics)} checks",
    el.Rerolls: lambda _: "rolls a check again",
    el.Addresses: _addresses,
    el.Reminds: lambda it: f"the bot reminds the table at each {it.at}",
    el.Heals: _heals,
    el.LowersDefense: lambda it: f"the target has {it.amount} less defense",
    el.ExtendsRange: lambda it: f"at a difficulty upgrade a band, reaches {counted(it.bands, 'band')} further",
    el.AddsDamage: _adds_damage,
    el.AddsToCriticals: lambda it: f"{it.amount:+} on the critical rolls that they inflict",
    el.Inflicts: _inflicts,
    el.DealsStrain: lambda it: f"deals the damage as strain{', past all soak' if it.ignores_soak else ''}",
    el.GivesCriticalRating: lambda it: f"gives critical rating {it.rating}",
    el.GivesLinked: lambda _: "gives Linked equal to their Force rating",
    el.CostsStrain: lambda it: f"an attack costs {it.amount} strain",
    el.AddsDefense: lambda it: f"adds {_amounts(melee_defense=it.melee, ranged_defense=it.ranged)}",
    el.ProvidesDefense: lambda it: (
        f"gives {_amounts(melee_defense=it.melee, ranged_defense=it.ranged)}, unless the armour's is better"
    ),
    el.GivesDefensive: lambda it: f"a close weapon in hand has Defensive {it.amount}",
    el.TurnsAside: _turns_aside,
    el.TurnsAsideCheaply: lambda it: (
        f"turning aside {ROLLS[it.on]} costs {it.strain} strain after a turn with no attack"
    ),
    el.StrikesBack: lambda it: (
        f"after turning aside one of the {ROLLS[it.on]}, its threat or Despair can buy a hit back"
    ),
    el.ResistsStrain: lambda it: f"suffers {it.amount} less of any strain that is not by choice",
    el.SoftensFalls: lambda it: f"a fall deals {it.amount} less damage and strain",
    el.AddsToCriticalsSuffered: lambda it: f"{it.amount:+} on the critical rolls that they suffer",
    el.IgnoresCriticals: lambda it: f"ignores a Critical Injury whose roll comes to {it.up_to} or less",
    el.RaisesCriticalRating: lambda it: f"{ROLLS[it.on]} have a critical rating {it.amount} higher",
    el.Forbids: lambda it: FORBIDDEN[it.what],
    el.IgnoresTerrain: lambda _: "difficult ground costs no more maneuvers",
    el.SeesThrough: lambda it: f"the scene's concealment adds {it.setback} less setback",
    el.OrdersMore: lambda _: "Field Commander reaches twice as many allies",
    el.ParriesUnarmed: lambda _: "may Parry with no weapon in hand, for 1 strain less",
    el.GrantsManeuver: lambda _: "one more free maneuver, beyond the usual two",
    el.StrainsEachMove: lambda it: f"each move costs {it.amount} strain",
    el.SavesManeuver: lambda it: f"it takes no maneuver to {'draw a weapon' if it.maneuver == 'draw' else 'stand up'}",
    el.RegainsAction: lambda it: f"gives back an action that they took {it.spent}",
    el.ShakesOff: lambda it: (
        "as an action, even while staggered, Discipline ends Staggered or else Disoriented. "
        f"The check is Formidable and, down to Easy, {counted(it.easier, 'step')} easier"
    ),
    el.Frightens: lambda it: f"once an encounter, each engaged foe checks for fear at {it.difficulty} difficulty",
    el.Coordinates: lambda it: (
        f"as a maneuver, gives the condition {it.condition} to as many allies as their ranks in Leadership. "
        f"Counting engaged, it reaches {counted(it.bands, 'band')}"
    ),
    el.Stimulates: lambda it: (
        "as an action, Average Medicine adds 1 to a characteristic for the encounter, their own or an engaged ally's, "
        f"and inflicts {it.strain} strain"
    ),
    el.AllowsCrewAction: lambda it: f"allows the crew action {it.name}",
    el.RaisesTopSpeed: lambda it: f"top speed is {it.amount} higher",
    el.LimitsManeuvers: lambda it: f"at most {counted(it.most, 'maneuver')} a turn" if it.most else "no maneuvers",
    el.ActsLast: lambda _: "takes their side's last slot",
    el.StrainsEachAction: lambda it: f"each action costs {it.amount} strain",
    el.Enhances: lambda it: f"adds 1 {it.characteristic}",
    el.AddsToSheet: _adds_to_sheet,
    el.Strains: _strains,
    el.KnocksProne: lambda _: "knocks them prone",
    el.Disarms: lambda _: "they drop what is in hand",
    el.TurnsDestiny: lambda _: "one of their side's Destiny Points turns over",
    el.Kills: lambda _: "it is fatal at once",
    el.LowersCharacteristic: lambda _: "a characteristic, picked by a d10, is 1 lower",
    el.Imposes: lambda it: f"they are {it.condition.lower()}",
    el.Bleeds: lambda _: "a wound and a strain as each turn begins",
    el.CountsDown: _counts_down,
    el.AddsCraftDefense: lambda it: f"adds {it.amount} defense to each zone of the craft that they fly",
    el.ShrinksSilhouette: lambda it: f"{ROLLS[it.on]} count its silhouette as {it.amount} smaller",
    el.ShakesCrew: _shakes_crew,
    el.DrainsShields: lambda it: (
        f"takes {it.struck} defense from the zone that is struck, and {it.others} from the others"
    ),
    el.StripsArmor: lambda it: f"takes {it.amount} armor, if no defense is left",
    el.ShiftsDefense: lambda it: f"{it.amount:+} defense in one zone",
    el.Slows: lambda it: f"top speed is {it.amount} lower, though never below 1",
    el.LimitsSpeed: lambda it: f"top speed is at most {it.most}",
    el.LimitsHandling: lambda it: f"handling is at most {it.most}",
    el.HalvesThresholds: lambda _: "both thresholds are halved",
    el.Disables: lambda it: f"a {it.part} fails",
    el.Burns: lambda _: "it burns until it is put out",
}


def described(element: el.Element, *, ranked: bool = False) -> str:
    """Say what an element does, and to what it is limited. In a `ranked` talent, say if that grows."""
    grows = ranked and (element.times(2) != element or isinstance(element, el.AddsToSheet))
    does = WORDS[type(element)](element) + (" for each rank" if grows else "")
    used = joined([joined(element.skills, "or"), joined(element.only_with, "or")])
    return sentence(does, used and f"with {used}", joined((WHEN[when] for when in element.when), "or"))


def lines_of(effect: Effect, *, ranked: bool = False) -> list[str]:
    """Say what an effect does, and when it ends. Its own words, if it has any, stand for those of its elements."""
    does = [effect.text] if effect.text else [described(element, ranked=ranked) for element in effect.does]
    if any(element.personal for element in effect.does):
        does.append("Not with a craft's gun.")
    lost = joined((LOSSES[loss] for loss in effect.lost_by), "or")
    return [*does, f"Ends with {lost}." if lost else "" if effect.text else sentence(LASTS[effect.lasts])]
