"""What was spent from an attack that has not landed goes with it, if it is thrown away or turned on someone else."""

from collections.abc import Sequence

from bot.rules.common.values import replace
from bot.rules.fight.attack import Refund
from bot.rules.fight.fight import Fight
from bot.rules.fight.reversal import difference, less, reverse


def note(before: Fight, after: Fight, id_: int) -> Fight:
    """Keep with an attack whatever a choice on it has changed between two fights."""
    was, attack = before.attacks[id_], after.attacks[id_]
    if attack.state == "landed":
        return after
    everyone = ((before.combatants[who.id], who) for who in after.combatants.values())
    characters = {old.id: difference(old, new) for old, new in everyone if old != new}
    destiny = None if before.destiny == after.destiny else difference(before.destiny, after.destiny)
    if not characters and destiny is None:
        return after
    refund = Refund(was.purse - attack.purse, attack.story[len(was.story) :], characters, destiny)
    return after.with_attack(replace(attack, refunds=(*attack.refunds, refund)))


def make(fight: Fight, id_: int, refunds: Sequence[Refund]) -> Fight:
    """Take back some of the choices on an attack, the last first, as if they had never been made."""
    attack = fight.attacks[id_]
    for refund in reversed(refunds):
        for character, change in refund.characters.items():
            if (who := fight.combatants.get(character)) is not None:
                fight = replace(fight, combatants=fight.combatants.put(who.id, reverse(who, change)))
        if refund.destiny is not None:
            fight = replace(fight, destiny=reverse(fight.destiny, refund.destiny))
        attack = replace(attack.repaid(refund.price), story=tuple(less(attack.story, refund.told)))
    return fight.with_attack(replace(attack, refunds=tuple(less(attack.refunds, refunds))))
