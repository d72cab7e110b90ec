"""How a D6 character stands, summed up for a card."""

from bot.rules.common.values import replace
from bot.rules.d6 import actions
from bot.rules.d6.force import upkeep
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import conditions
from bot.rules.fight.vitals import Status, Vitals


def vitals(who: D6Character, track: Track) -> Vitals:
    """Add to the track's summary the conditions, and what holds for this round."""
    body = track.vitals(who)
    if who.dead:
        return replace(body, statuses=())
    statuses = [*body.statuses, *conditions.statuses(who)]
    if who.stable and body.state:
        statuses.append(Status("Stable"))
    if who.round.actions_lost and not body.state:
        statuses.append(Status("Actions lost"))
    if who.round.force_points:
        statuses.append(Status("Force Point"))
    statuses += [Status(kept.name) for kept in who.force.up]
    if who.round.declared > 1 or who.round.other_actions:
        statuses.append(Status(f"Next roll −{actions.this_round(who) - 1 + upkeep.actions(who)}D"))
    statuses += [Status(f"Dropped {name}") for name in who.on_the_ground]
    if who.set_to_stun:
        statuses.append(Status("Set to stun"))
    for defense in who.round.defenses:
        name = f"Full {defense.skill}" if defense.full else defense.skill
        statuses.append(Status(name.capitalize(), defense.total, ""))
    return replace(body, statuses=tuple(statuses))
