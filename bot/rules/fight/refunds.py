"""What was spent from an attack that has not landed goes with it, if it is thrown away or turned on someone else."""

from collections.abc import Sequence

from bot.rules.common.values import replace
from bot.rules.fight.aftermath import Aftermath
from bot.rules.fight.attack import Refund
from bot.rules.fight.combatant import C
from bot.rules.fight.fight import Fight
from bot.rules.fight.reversal import Difference, difference, less, reverse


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


def made_between(before: Fight, after: Fight) -> dict[int, tuple[int, list[Difference]]]:
    """List, by character, the changes that a step took back, with the action that made the first of their attacks."""
    made: dict[int, tuple[int, list[Difference]]] = {}
    for attack in sorted(before.attacks.values(), key=lambda attack: attack.action):
        for refund in less(attack.refunds, after.attacks[attack.id].refunds):
            for id_ in refund.characters.keys() & after.combatants.keys():
                made.setdefault(id_, (attack.action, []))[1].append(refund.characters[id_])
    return made


def among(since: Aftermath[C], spends: Sequence[Difference]) -> Aftermath[C]:
    """Mark the steps that made these changes as the ones to be taken off."""
    left, steps = list(spends), []
    for step in since.steps:
        change = difference(step.before, step.after)
        steps.append(replace(step, is_the_hit=change in left))
        left = less(left, [change])
    return Aftermath(steps)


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
