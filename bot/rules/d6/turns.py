"""Initiative by sides, and what ends with a round or an encounter."""

from collections.abc import Iterable, Mapping

from bot.rules.common import limits
from bot.rules.common.events import Event, Reminded, Side, SidesRolled
from bot.rules.common.options import JoinOptions
from bot.rules.common.typed import number
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks
from bot.rules.d6.codes import Code, parse_modifier
from bot.rules.d6.conditions import leave_the_scene
from bot.rules.d6.dice import throw
from bot.rules.d6.dropping import gather_up
from bot.rules.d6.play import D6Feature, D6Play
from bot.rules.d6.sheet import NEW_ROUND, D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import conditions, crews
from bot.rules.fight.combatant import only_for
from bot.rules.fight.encounter import Encounter, Entrant
from bot.rules.fight.hazards import warn
from bot.rules.fight.offers import TurnOffer

MOST_TIES = 20


def perception(who: D6Character, added: Code, track: Track) -> Code:
    """Take Perception for initiative, which no point and no extra action changes. At least one die is rolled."""
    code = checks.combined(checks.for_skill(replace(who, round=NEW_ROUND), "Perception") + track.penalties(who))
    code += added
    return replace(code, dice=min(max(code.dice, 1), limits.DICE))


def enter(who: D6Character, options: JoinOptions, track: Track) -> Entrant:
    """Take a place within a side, by Perception. Dice that are added to it count for the whole encounter."""
    added = Code()
    if options.dice is not None:
        added = parse_modifier(options.dice)
    by_hand = None
    if options.rolled is not None:
        by_hand = number(options.rolled, "`rolled`")
    return Entrant(who.id, who.side, (perception(who, added, track).in_pips,), by_hand, (added.dice, added.pips))


def roll_sides(
    encounter: Encounter, combatants: Mapping[int, D6Character], track: Track
) -> tuple[Side | None, tuple[Event, ...]]:
    """Roll each side's best waking Perception, again on a tie. A total entered by hand is its side's first roll."""
    best: dict[Side, Code] = {}
    by_hand: dict[Side, int] = {}
    for entrant in encounter.entrants:
        who = combatants[entrant.character]
        if not track.out_of_action(who):
            own = perception(who, Code(*entrant.added), track)
            best[who.side] = max(best.get(who.side, own), own, key=lambda code: code.in_pips)
        if entrant.by_hand is not None:
            by_hand[entrant.side] = max(by_hand.get(entrant.side, 0), entrant.by_hand)
    if len(best) < 2:
        return None, ()

    def roll_for(side: Side) -> int:
        if side in by_hand:
            return by_hand.pop(side)
        return throw(best[side], track).total

    for _ in range(MOST_TIES):
        pcs, npcs = roll_for("pc"), roll_for("npc")
        if pcs != npcs:
            break
    winner: Side = "pc" if pcs >= npcs else "npc"
    return winner, (SidesRolled(pcs, npcs),)


def cannot_act(play: D6Play, who: D6Character) -> str:
    """Name what keeps someone from acting. A pilot's full dodge is kept with their craft."""
    craft = crews.craft_of(who, play.combatants)
    if craft and craft.round.dodge and craft.round.dodge.full and crews.flies(who, craft, play.combatants):
        return checks.FULL_DEFENSE
    return checks.cannot_act(who, play.rulings)


def within_reach(play: D6Play, who: D6Character, offers: Iterable[TurnOffer]) -> list[TurnOffer]:
    """Leave someone who cannot act only those of a turn's offers that are free."""
    is_helpless = cannot_act(play, who)
    return [offer for offer in offers if offer.when == "any time" or not is_helpless]


def reminders(who: D6Character, track: Track) -> tuple[Event, ...]:
    """Say what limits a character's turn."""
    if forbidden := checks.cannot_act(who, track):
        return (Reminded(forbidden, "No actions this round."),)
    return ()


def _end_round(who: D6Character, track: Track) -> D6Outcome:
    """Forget the round, and count down conditions and stuns."""
    outcome = actions.forget_round(actions.keep_aiming(who))
    return outcome.then(conditions.start_counting).then(conditions.count_down).then(track.end_round)


def _end_encounter(who: D6Character, track: Track) -> D6Outcome:
    """End what lasts only rounds."""
    outcome = actions.forget_round(who).then(gather_up)
    return outcome.then(conditions.run_out).then(leave_the_scene).then(track.end_encounter)


def _warn_of_danger(who: D6Character, track: Track) -> D6Outcome:
    """Say what may still kill someone, now that nobody is counting rounds."""
    if not track.is_dying(who):
        return warn(who)
    warning = "Still dying. Use `/recover stabilize`, and count the time with `/round`."
    return warn(who).noting(Reminded(track.state(who), warning))


ROUNDS = D6Feature(
    at={
        "encounter begins": lambda who, _: actions.forget_round(who),
        "round ends": only_for("character", _end_round),
        "encounter ends": only_for("character", _end_encounter),
    }
)
DYING = D6Feature(
    at={
        "round ends": only_for("character", lambda who, track: track.roll_for_death(who)),
        "encounter ends": only_for("character", _warn_of_danger),
    }
)
