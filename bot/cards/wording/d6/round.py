"""The words for what a D6 round holds besides plain rolls: actions, late defences, cover and contests."""

from bot.cards.card import Colour
from bot.cards.text import escape
from bot.cards.wording.base import NOTHING, About, Brief, Change, Rank, Words, wording
from bot.cards.wording.d6.dice import beside_the_name, thrown, verdict_of
from bot.rules.common.typed import capitalised, counted
from bot.rules.d6 import events

_DONE = {
    "cover": "takes half cover",
    "stand": "stands up",
    "draw": "draws",
    "stun": "sets to stun",
    "kill": "sets to kill",
    "other": "takes an action",
    "pick up": "picks up",
}
_SIDES = {"pc": "PCs", "npc": "NPCs"}


def _cost(actions: int) -> str:
    if actions <= 1:
        return "No dice are lost this round."
    return f"Rolls are at −{actions - 1}D this round."


@wording(public=["actions", "kept_up"])
def _declared(event: events.ActionsDeclared, about: About) -> Words:
    return Words(_cost(event.actions + event.kept_up), about.headline(counted(event.actions, "action")), Rank.ROUTINE)


@wording(public=["actions", "weapon"])
def _acted(event: events.ActionTaken, about: About) -> Words:
    if event.what == "aim":
        return Words("Next round's shot has +1D, if nothing disturbs it.", about.headline("aims"), Rank.ROUTINE)
    done = f"{_DONE[event.what]} {escape(event.weapon)}".rstrip()
    taken_up = f"Now holds {escape(event.weapon)}. " if event.weapon else ""
    return Words(taken_up + _cost(event.actions), about.headline(done), Rank.ROUTINE)


@wording()
def _own_round(event: events.OwnRoundEnded, about: About) -> Words:
    text = "Round over: the next roll starts afresh."
    return Words(text, about.headline("round over"), Rank.ROUTINE, brief=Brief(note="round over"))


@wording(public=["replaced"])
def _again(event: events.DefendedAgain, about: About) -> Words:
    return Words(f"⚠️ Replaces {event.replaced}, as one more action.")


@wording(public=["totals"])
def _squad(event: events.SquadDefended, about: About) -> Words:
    return Words(f"The rest of the squad: {', '.join(map(str, event.totals))}")


@wording()
def _ambush_laid(event: events.AmbushLaid, about: About) -> Words:
    if event.side is None:
        return Words(headline="No ambush", rank=Rank.FRAME)
    if event.is_certain:
        return Words(headline=f"{_SIDES[event.side]} will have surprise", rank=Rank.FRAME)
    return Words("Sneak against search, at **Begin**.", f"{_SIDES[event.side]} lie in ambush", Rank.FRAME)


@wording(public=["rolled"])
def _ambush_tried(event: events.AmbushTried, about: About) -> Words:
    lines = ["-# Sneak {} vs search {}".format(*event.rolled)] if event.rolled else []
    side = _SIDES[event.side]
    result = f"**{side} have surprise**: no reactions" if event.works else f"The {side}' ambush is **spotted**"
    return Words("\n".join([result, *lines]))


@wording(public=["attacker", "total", "difficulty"])
def _rejudged(event: events.Rejudged, about: About) -> Words:
    """Word a second look at an attack. Once it misses, what it would have dealt is beside the point."""
    attack = "Now" if about.in_attack else f"{escape(event.attacker)}'s"
    text = f"{attack} {event.total} vs {event.difficulty}: **{'still a hit' if event.hit else 'no hit'}**"
    if event.hit:
        return Words(text, brief=Brief(text=text, topic="resistance"))
    outdates = ("typed", "damage", "resistance") if about.in_attack else ()
    return Words(text, brief=Brief(text=text, topic="resistance", outdates=outdates))


@wording(public=["dodge", "throw"])
def _blast_dodged(event: events.BlastDodged, about: About) -> Words:
    if event.dodge <= event.throw:
        text = f"Dodge {event.dodge} vs {event.throw}: **still caught**"
        return Words(text, brief=Brief(text=text, topic="blast", outdates=("blast",)))
    text = f"Dodge {event.dodge} vs {event.throw}: **escapes the blast**"
    outdates = ("blast", "typed", "damage", "resistance") if about.in_attack else ()
    brief = Brief(text=text, topic="blast", outdates=outdates)
    return Words(text, about.headline("escapes the blast"), Rank.ROUTINE, brief=brief)


@wording(public=["total", "difficulty"])
def _lower(event: events.TookLower, about: About) -> Words:
    if about.hidden and event.purpose in ("resistance", "grip"):
        return Words(f"Wild Die 1: the GM takes the lower {event.purpose}.")
    text = f"Wild Die 1: the GM takes the lower {event.purpose}, **{event.total}**."
    brief = Brief(text=f"Wild 1 taken lower → **{event.total}** {event.purpose}".removesuffix(" roll"), topic="typed")
    if event.purpose == "attack":  # The next event gives the new total, and the verdict.
        brief = Brief(changes=(Change("taken lower"),))
    if event.purpose != "roll":
        return Words(text, about.headline(f"lower {event.purpose}"), Rank.ROUTINE, brief=brief)
    verdict, colour = verdict_of(event.total, event.difficulty)
    return Words(text, about.headline(f"now {verdict}"), Rank.ROLL, colour, brief=brief)


@wording(public=["damage", "body"])
def _cover(event: events.CoverHit, about: About) -> Words:
    if event.body is None:
        return Words("Hits the cover.", brief=Brief(text="Hits the cover.", topic="damage"))
    result = "Through the cover" if event.pierced else "Stopped by the cover"
    brief = Brief(
        text=f"{result}: {event.damage} vs {event.body.total}", outdates=("damage", "typed"), has_working=True
    )
    return Words(f"The cover resists with {thrown(event.body, about)}\n{result}.", brief=brief)


@wording()
def _grip_open(event: events.GripCanBeSaved, about: About) -> Words:
    return Words("A Character Point can still save the grip.", brief=NOTHING)


@wording(public=["skill"])
def _opposing(event: events.OpponentRolled, about: About) -> Words:
    if (
        about.hidden
    ):  # Keep the dice and the total back. A player can call for this roll again and again, and so learn the code.
        skill = escape(event.skill)
        return Words(f"Opposes with {skill}.", brief=Brief(context=(skill,)))
    skill = escape(event.skill)
    reasons = [f"• {escape(reason.label)}: {reason.code}" for reason in event.modifiers]
    text = "\n".join([f"Opposes with {skill}: {thrown(event.throw, about)}", *reasons])
    brief = Brief(context=(beside_the_name(skill, event.throw, about),), has_working=True)
    return Words(text, brief=brief)


@wording(public=["opponent"])
def _contest(event: events.ContestDecided, about: About) -> Words:
    result, colour = ("beats", Colour.GOOD) if event.won else ("loses to", Colour.BAD)
    outcome = f"{result} {escape(event.opponent)}"
    return Words(f"{capitalised(outcome)}.", about.headline(outcome), Rank.BODY, colour, brief=NOTHING)


@wording(public=["helpers", "bonus", "leader", "command", "difficulty"])
def _combined(event: events.FireCombined, about: About) -> Words:
    bonus = f"+{str(event.bonus).removeprefix('+')}"
    if not event.bonus:
        bonus = "no bonus"
    text = f"{event.helpers} fire as one, for {bonus}."
    changes = []
    if event.leader:
        changes.append(Change(f"command {event.command} vs {event.difficulty}"))
        text += f" {escape(event.leader)} leads: command {event.command} against {event.difficulty}."
    brief = Brief(context=(f"{event.helpers} combined, {bonus}",), changes=tuple(changes), has_working=True)
    return Words(text, about.headline("combined fire"), Rank.ROUTINE, brief=brief)


@wording(public=["added", "total", "difficulty"])
def _bonus_raised(event: events.BonusRaised, about: About) -> Words:
    if not event.added:
        return Words("No more of the bonus.")
    return Words(f"+{str(event.added).removeprefix('+')} of bonus → **{event.total}** vs {event.difficulty}")
