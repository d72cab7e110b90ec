"""Turn order: starting and joining an encounter, and moving from turn to turn and from round to round."""

from collections.abc import Iterator

from bot.rules.common import limits
from bot.rules.common.events import EncounterChanged, RoundEnded, Side, SlotOpened, TurnBegan, WentLast
from bot.rules.common.options import JoinOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import either
from bot.rules.common.values import replace
from bot.rules.fight import crews, positions, stage
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant, Outcome, alive, off_the_line, people_first
from bot.rules.fight.craft_rules import TurnMoment
from bot.rules.fight.encounter import Encounter, Entrant
from bot.rules.fight.feature import Moment
from bot.rules.fight.fight import Fight
from bot.rules.fight.turn import CouldNotAct, Turn

_SIDES: tuple[Side, ...] = ("pc", "npc")


def running(fight: Fight) -> Encounter:
    """Return the encounter, refusing when there is none."""
    if not fight.encounter.id:
        raise Refusal("There is no encounter. A GM starts one with `/encounter start`, or counts time with `/round`.")
    return fight.encounter


def current(fight: Fight) -> Combatant | None:
    """Return whoever's turn it is."""
    return fight.combatants.get(fight.encounter.current or 0)


def waiting(fight: Fight) -> list[Combatant]:
    """List the entrants who are up and have yet to act in this pass, in order."""
    return list(_waiting(fight, _SIDES))


def _waiting(fight: Fight, sides: tuple[Side, ...]) -> Iterator[Combatant]:
    encounter = fight.encounter
    for slot in encounter.slots:
        if slot.side in sides and slot.character not in encounter.acted:
            who = fight.combatants[slot.character]
            if (encounter.pass_number == 1 or fight.game.has_action_left(who)) and fight.is_up(who):
                yield who


def side_is_down(fight: Fight) -> bool:
    """Tell whether everyone who joined on one side is out of the fight."""
    entrants = fight.encounter.entrants
    return {each.side for each in entrants} != {each.side for each in entrants if _fights_on(fight, each.character)}


def _fights_on(fight: Fight, character: int) -> bool:
    return fight.is_up(fight.combatants[character])


def candidates(fight: Fight) -> list[Combatant]:
    """List who can take the slot that is open. Those who must act last can only when nobody else is left."""
    if fight.encounter.open_slot is None:
        return []
    allies = list(_waiting(fight, (fight.encounter.open_slot,)))
    return [who for who in allies if not who.acts_last] or allies


def give_slot_to_first(fight: Fight) -> Fight:
    """Begin the turn of the first who can take the open slot, or else pass it by."""
    able = candidates(fight)
    return _begin_turn(fight, able[0]) if able else next_turn(fight)


def start(fight: Fight) -> Fight:
    """Open an encounter for joining."""
    if fight.encounter.id:
        raise Refusal("An encounter is running. See it with `/encounter show`, or finish it with `/encounter end`.")
    opened, id_ = fight.new_id()
    opened = opened.with_encounter(Encounter(id_)).telling(EncounterChanged("started"))
    return _with_new_turn(_for_everyone(opened, "encounter begins"), fight)


def end(fight: Fight) -> Fight:
    """End the encounter, and all that lasts until then, even if no order was rolled."""
    ended = fight.with_encounter(Encounter())
    if fight.encounter.id:
        ended = _with_new_turn(ended, ended)  # It is nobody's, and only marks the last one as passed.
    return _for_everyone(ended.telling(EncounterChanged("ended")), "encounter ends")


def _for_everyone(fight: Fight, moment: Moment) -> Fight:
    for who in people_first(fight.living):
        fight = fight.after(fight.game.at(off_the_line(who), moment), with_vitals=False)
    return fight


def join(fight: Fight, who: Combatant, options: JoinOptions) -> Fight:
    """Give a combatant a place in the order, which brings them on stage."""
    encounter = running(fight)
    if encounter.includes(alive(who).id):
        raise Refusal(f"{who.name} is in the encounter already. To roll again, `/encounter leave` first.")
    if not crews.takes_turns(who, fight.combatants):
        raise Refusal(f"{who.name} is a craft, and has no turn of its own. Those aboard join, and fly it on theirs.")
    if who.offstage:
        fight = stage.reveal(fight, who)
        # No time passes offstage, so the encounter begins for them only now.
        fight = fight.after(fight.game.at(fight.combatants[who.id], "encounter begins"), with_vitals=False)
    if encounter.round:
        fight = positions.with_their_side(fight, fight.combatants[who.id])
    outcome, entrant = fight.game.enter(fight.combatants[who.id], options)
    fight = fight.with_encounter(replace(encounter, entrants=(*encounter.entrants, entrant)))
    return fight.after(outcome.noting(EncounterChanged("joined")), with_vitals=False)


def leave(fight: Fight, who: Combatant) -> Fight:
    """Take a combatant out of the order."""
    encounter = running(fight)
    if not encounter.includes(who.id):
        raise Refusal(f"{who.name} is not in the encounter. `/encounter show` lists who is.")
    fight = fight.with_encounter(encounter.without(who.id))
    return fight.after(Outcome(who, (EncounterChanged("left"),)), with_vitals=False)


def next_turn(fight: Fight, volunteer: Combatant | None = None, *, insists: bool = False) -> Fight:
    """Give the open slot to a volunteer, or else end this turn and bring up the next slot.

    The volunteer takes that next slot if they can. If they cannot and they `insist`, it is refused with the reason.
    """
    if not running(fight).entrants:
        raise Refusal("Nobody has joined yet. Click Join, or use `/encounter join`.")
    if volunteer is not None and candidates(fight):
        return take_slot(fight, volunteer)
    ended = _pass_over_the_helpless(_end_turn(fight)) if fight.encounter.round else fight
    if not fight.encounter.round or _next_slot(ended) is None:
        ended, insists = _next_pass(ended), False
    return _open_slot(ended, fight, volunteer, insists=insists)


def end_round(fight: Fight) -> Fight:
    """End the round now. With no encounter, it counts as one turn for everyone."""
    if not fight.encounter.id:
        return _close_round(fight)
    return _open_slot(_begin_round(_close_round(_end_turn(fight))), fight)


def can_go_last(fight: Fight) -> bool:
    """Tell whether the side that won this round's initiative can still let the other go first: none has acted."""
    return fight.encounter.may_yield and not fight.turn.acted and not fight.turn.made


def go_last(fight: Fight) -> Fight:
    """Have that side do so."""
    encounter = fight.encounter
    assert encounter.leading is not None, "only a side that leads may yield"
    swapped = encounter.from_the_top(leading="npc" if encounter.leading == "pc" else "pc")
    return _open_slot(
        _pass_over_the_helpless(fight.telling(WentLast(encounter.leading)).with_encounter(swapped)), fight
    )


def take_slot(fight: Fight, volunteer: Combatant) -> Fight:
    """Begin a combatant's turn in the slot that is open, refusing one who cannot take it."""
    who, able = fight.combatants[volunteer.id], candidates(fight)
    if who.id not in [other.id for other in able]:
        names = either(other.name for other in able)
        raise Refusal(f"{who.name} {_why_not(fight, who)}. This slot is for {names}.")
    return _begin_turn(fight, who)


def _begin_turn(fight: Fight, who: Combatant, *, announced: bool = True) -> Fight:
    encounter = fight.encounter
    latest_turns = encounter.latest_turns | {who.id: fight.turn.id}
    taken = replace(
        encounter, current=who.id, open_slot=None, acted=(*encounter.acted, who.id), latest_turns=latest_turns
    )
    begun = fight.with_encounter(taken)
    if announced:
        begun = begun.telling(TurnBegan(encounter.round), about=Subject.of(who))
    ticked = pass_moment(begun, who, "turn begins")
    return ticked.with_turn(
        replace(fight.turn, who=Subject.of(who), story=fight.turn.story + ticked.beats_since(begun))
    )


def pass_moment(fight: Fight, who: Combatant, moment: TurnMoment) -> Fight:
    """Begin or end a combatant's turn unannounced, for them and for the craft that they are aboard."""
    return _for_their_craft(fight.after(fight.game.at(who, moment), with_vitals=False), who, moment)


def _for_their_craft(fight: Fight, who: Combatant, moment: TurnMoment) -> Fight:
    """Keep a craft's time by the turns of those aboard. One with no pilot keeps its own, as each round ends."""
    craft = crews.craft_of(fight.combatants[who.id], fight.combatants)
    if craft is None or craft.dead:
        return fight
    as_pilot = (crews.pilot_of(craft, fight.combatants) or craft).id == who.id
    return fight.after(fight.game.vehicles.keep_time(craft, who, moment, as_pilot=as_pilot), with_vitals=False)


def take_if_open(fight: Fight, who: Combatant) -> Fight:
    """Begin a combatant's turn unannounced, because they are acting in a slot that is open to them.

    Acting at any other time is allowed, and changes nobody's turn.
    """
    if fight.encounter.open_slot != who.side or not any(able.id == who.id for able in candidates(fight)):
        return fight
    return _begin_turn(fight, who, announced=False)


def _why_not(fight: Fight, who: Combatant) -> str:
    if not fight.encounter.includes(who.id):
        return "is not in the encounter"
    if state := fight.game.state(who):
        return f"is {state}"
    if who.id in fight.encounter.acted:
        return "has had a turn this round"
    if who.side != fight.encounter.open_slot:
        return "is on the other side"
    return "must take their side's last slot"


def _with_new_turn(fight: Fight, since: Fight) -> Fight:
    """Put the present turn away. The next one's story begins with all that has happened `since` an earlier fight."""
    fight, id_ = fight.new_id()
    if fight.narrated and (fight.turn.round or fight.turn.story):
        fight = replace(fight, past_turns=fight.past_turns.put(fight.turn.id, fight.turn))
    encounter = fight.encounter
    return fight.with_turn(Turn(id_, encounter.round, encounter.pass_number, story=fight.beats_since(since)))


def _open_slot(fight: Fight, since: Fight, volunteer: Combatant | None = None, *, insists: bool = False) -> Fight:
    """Bring up the next slot, if any. It goes to a volunteer, or to whoever must have it, or else it stays open."""
    fight, encounter = _with_new_turn(fight, since), fight.encounter
    slot = _next_slot(fight)
    if slot is None:
        return fight
    fight = fight.with_encounter(replace(encounter, used=(*encounter.used, slot.character), open_slot=slot.side))
    able = candidates(fight)
    if volunteer is not None and (insists or any(who.id == volunteer.id for who in able)):
        return take_slot(fight, volunteer)
    if len(able) == 1 or not fight.game.slots_are_open:
        return _begin_turn(fight, able[0])
    return fight.telling(SlotOpened(encounter.round, slot.side))


def _next_slot(fight: Fight) -> Entrant | None:
    """Find the first slot to come for a side that has someone waiting. Where slots are not open, it is theirs."""
    if fight.game.slots_are_open:
        return fight.encounter.next_slot({side for side in _SIDES if any(_waiting(fight, (side,)))})
    if (who := next(_waiting(fight, _SIDES), None)) is None:
        return None
    return next(slot for slot in fight.encounter.entrants if slot.character == who.id)


def _pass_over_the_helpless(fight: Fight) -> Fight:
    """Pass the turns of those who come next and can do nothing with them. An open slot waits for any ally who can."""
    while slot := _next_slot(fight):
        play = fight.game.play(fight)
        takers = _waiting(fight, (slot.side,))
        who = next(takers)
        reason = fight.game.cannot_act(play, who)
        if not reason or (fight.game.slots_are_open and not all(fight.game.cannot_act(play, ally) for ally in takers)):
            break
        encounter = fight.encounter
        fight = fight.with_encounter(
            replace(encounter, used=(*encounter.used, slot.character), acted=(*encounter.acted, who.id))
        )
        fight = fight.telling(CouldNotAct(reason), about=Subject.of(who))
        fight = _end_turn_of(pass_moment(fight, who, "turn begins"), who.id, has_acted=False)
    return fight


def _next_pass(fight: Fight) -> Fight:
    """Go through the order again for those who have declared more actions or, if nobody has, begin the next round."""
    if not fight.encounter.round:
        return _begin_round(fight)
    while fight.encounter.pass_number < limits.DICE:  # Nobody can declare more actions than that.
        encounter = fight.encounter
        again = fight.with_encounter(encounter.from_the_top(encounter.leading, encounter.pass_number + 1))
        if not any(_waiting(again, _SIDES)):
            break
        if encounter.ambush is not None and encounter.pass_number == 1:  # Surprise leads only the first pass.
            play = fight.game.play(again)
            leading = fight.game.leading_side(play)
            again = play.fight.with_encounter(replace(play.encounter, leading=leading))
        if waiting(fight := _pass_over_the_helpless(again)):
            return fight
    return _begin_round(_close_round(fight))


def _end_turn(fight: Fight) -> Fight:
    for id_ in filter(None, (*fight.turn.sharing, fight.encounter.current)):
        fight = _end_turn_of(fight, id_, has_acted=id_ in fight.turn.acted)
    return fight.with_encounter(replace(fight.encounter, current=None, open_slot=None, may_yield=False))


def _end_turn_of(fight: Fight, id_: int, *, has_acted: bool) -> Fight:
    """Apply what ends with one character's turn."""
    who = fight.combatants.get(id_)
    if who is None or not who.is_present:
        return fight
    if not has_acted:
        fight = fight.after(fight.game.give_up_action(who), with_vitals=False)
    elif unspent := fight.game.unspent(fight.game.play(fight), who):
        fight = fight.telling(*unspent, about=Subject.of(who))
    return pass_moment(fight, fight.combatants[id_], "turn ends")


def _close_round(fight: Fight) -> Fight:
    """End a round. Whoever had no turn in it, being down or not in the order, has that turn's effects now."""
    game = fight.game
    fight = fight.telling(RoundEnded(fight.encounter.round))
    for listed in people_first(fight.living):
        had_no_turn = not fight.encounter.has_had_a_turn(listed.id)
        if had_no_turn and not listed.is_npc and fight.encounter.includes(listed.id) and not fight.is_up(listed):
            fight = fight.telling(CouldNotAct(game.state(listed)), about=Subject.of(listed))
        if had_no_turn:
            fight = _for_their_craft(_for_their_craft(fight, listed, "turn begins"), listed, "turn ends")
        who = fight.combatants[listed.id]
        outcome = Outcome(who)
        if had_no_turn:
            outcome = outcome.then(game.at, "turn begins").then(game.at, "turn ends")
        if not outcome.who.dead:
            outcome = outcome.then(game.at, "round ends")
        fight = fight.after(outcome, with_vitals=fight.narrated and _has_counted_down(fight, who, outcome.who))
    return fight


def _has_counted_down(fight: Fight, before: Combatant, after: Combatant) -> bool:
    """Tell whether a count has gone down, which is worth a line. A dodge that lapses, as they all do, is not."""
    was = fight.game.vitals(before).statuses
    return any(status not in was for status in fight.game.vitals(after).statuses)


def _begin_round(fight: Fight) -> Fight:
    """Begin the next round, and go as far as the first who can act in it."""
    play = fight.game.play(fight)
    fight.game.begin_round(play)
    leading = fight.game.leading_side(play)
    begun = play.encounter.next_round()
    encounter = replace(begun, leading=leading, may_yield=leading is not None and begun.ambush is None)
    fight = _pass_over_the_helpless(play.fight.with_encounter(encounter))
    if leading and not any(_waiting(fight, (leading,))):
        return fight.with_encounter(replace(fight.encounter, may_yield=False))
    return fight
