"""The stage: which NPCs the players know of, and which a GM has only prepared. Time stands still offstage."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.common.events import Fact
from bot.rules.common.typed import fold
from bot.rules.common.values import replace
from bot.rules.fight import crews, names, refunds
from bot.rules.fight.attack_states import can, moved
from bot.rules.fight.combatant import Combatant, Outcome, craft_among, off_the_line
from bot.rules.fight.fight import Fight


class StageChanged(Fact, tag="stage-changed"):
    """NPCs came on, went off or were removed. Those who went off may have been filed under a `scene`."""

    how: Literal["on", "off", "removed"]
    names: tuple[str, ...]
    scene: str = ""
    discarded: int = 0  # Waiting attacks, by or on them.


def is_the_gms_npc(who: Combatant) -> bool:
    """Tell whether a character can be kept from the players: an NPC whom none of them plays."""
    return who.is_npc and who.owner is None


def reveal(fight: Fight, who: Combatant) -> Fight:
    """Put an NPC on stage with no announcement, because something else is about to show them.

    One whose name is taken there gets a number after it.
    """
    for each in _with_their_ship(fight, [fight.combatants[who.id]]):
        everyone, name = fight.combatants.values(), each.name
        if each.offstage and any(fold(other.name) == fold(name) and not other.offstage for other in everyone):
            name = names.apart_from(name, [who for who in everyone if not who.offstage or who.scene == each.scene])
        fight = fight.after(Outcome(replace(each, name=name, offstage=False, sent_off=False)), with_vitals=False)
    return fight


def _with_their_ship(fight: Fight, npcs: Sequence[Combatant]) -> list[Combatant]:
    """Add to some NPCs their craft and their shipmates, since a craft and its NPC crew come and go together."""
    found = {who.id: who for who in npcs}
    for who in npcs:
        craft = crews.craft_of(who, fight.combatants)
        if craft is not None and is_the_gms_npc(craft):
            company = [craft, *crews.crew_of(craft, fight.combatants)]
            found |= {each.id: each for each in company if is_the_gms_npc(each)}
    return list(found.values())


def reveal_all(fight: Fight, *cast: Combatant | None) -> Fight:
    """Put those in a public roll on stage before it is made, since its offers leave out anyone who is off."""
    for who in cast:
        if who is not None and who.offstage:
            fight = reveal(fight, fight.combatants[who.id])
    return fight


def bring_on(fight: Fight, npcs: Sequence[Combatant]) -> Fight:
    """Put NPCs on stage."""
    for who in npcs:
        fight = reveal(fight, who)
    return fight.telling(StageChanged("on", _names([fight.combatants[who.id] for who in npcs])))


def send_off(fight: Fight, npcs: Sequence[Combatant], scene: str | None = None) -> Fight:
    """Take NPCs offstage, where the encounter is over for them. With no `scene`, each stays filed as they were."""
    npcs = _with_their_ship(fight, npcs)
    fight, discarded = discard_attacks(fight, npcs)
    for craft in craft_among(npcs):
        for member in crews.crew_of(craft, fight.combatants):
            if not is_the_gms_npc(member):  # Players' characters stay on stage, so they step out.
                fight = fight.after(crews.leave(member, craft), with_vitals=False)
    for who in npcs:
        if fight.encounter.includes(who.id):
            fight = fight.with_encounter(fight.encounter.without(who.id))
        rested = fight.game.at(off_the_line(fight.combatants[who.id]), "encounter ends").who
        off = replace(rested, offstage=True, sent_off=scene is None, scene=scene or who.scene)
        fight = replace(fight, combatants=fight.combatants.put(who.id, off))
    if fight.encounter.current in {who.id for who in npcs}:
        fight = fight.with_encounter(replace(fight.encounter, current=None))
    return fight.telling(StageChanged("off", _names(npcs), scene or "", discarded))


def remove(fight: Fight, npcs: Sequence[Combatant]) -> Fight:
    """Take NPCs away for good."""
    fight, discarded = discard_attacks(fight, npcs)
    for who in npcs:
        fight = fight.without(fight.combatants[who.id])
    return fight.telling(StageChanged("removed", _names(npcs), discarded=discarded))


def on_stage(fight: Fight) -> list[Combatant]:
    """List the GM's NPCs who are on stage, dead or alive."""
    return [who for who in fight.combatants.values() if is_the_gms_npc(who) and not who.offstage]


def to_clear(fight: Fight) -> list[Combatant]:
    """List those of them whose part ends with an encounter. A living ally goes on with the party."""
    return [who for who in on_stage(fight) if not who.is_ally or _has_fallen(fight, who)]


def _has_fallen(fight: Fight, who: Combatant) -> bool:
    return who.dead or (who.kind == "minion" and not fight.is_up(who))


def clear(fight: Fight) -> Fight:
    """Clear up after an encounter: remove fallen minions and the dead, and send the rest off, who may be back."""
    if fallen := [who for who in to_clear(fight) if _has_fallen(fight, who)]:
        fight = remove(fight, fallen)
    if standing := to_clear(fight):
        fight = send_off(fight, standing)
    return fight


def discard_attacks(fight: Fight, leaving: Sequence[Combatant]) -> tuple[Fight, int]:
    """Throw away the attacks that wait, by or on those who are leaving. Also count them."""
    ids = {who.id for who in leaving}
    theirs = [attack for attack in fight.attacks.values() if {attack.attacker_id, attack.target.id} & ids]
    waiting = [attack for attack in theirs if can(attack, "discard")]
    for attack in sorted(waiting, key=lambda attack: -attack.id):
        fight = refunds.make(fight, attack.id, attack.refunds)
        fight = fight.with_attack(moved(fight.attacks[attack.id], "discard"))
    declared = [volley for volley in fight.volleys.values() if volley.state == "declared" and volley.involves(ids)]
    for volley in declared:
        fight = fight.with_volley(volley.discarded())
    return fight, len(waiting) + len(declared)


def _names(npcs: Sequence[Combatant]) -> tuple[str, ...]:
    return tuple(who.name for who in npcs)
