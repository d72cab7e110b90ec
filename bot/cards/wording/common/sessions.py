"""The words for a session's start and end, for awards, and for what they buy."""

from bot.cards.squads import listed
from bot.cards.text import dotted, escape, small
from bot.cards.wording.base import About, Brief, Rank, Words, secret_wording
from bot.rules.common.typed import counted
from bot.rules.fight import session

MOST_NAMED = 12


def _amount(reward: session.Reward, amount: int) -> str:
    if (reward, amount) == ("credits", 1):
        return "1 credit"
    unit = {"xp": "XP", "points": "CP", "credits": "credits", "conflict": "Conflict"}[reward]
    return f"{amount:,} {unit}"


@secret_wording
def _began(event: session.SessionBegan, about: About) -> Words:
    return Words("", f"Session {event.number} begins", Rank.FRAME)


@secret_wording
def _still_hurt(event: session.StillHurt, about: About) -> Words:
    return Words("Still hurt.", brief=Brief(whole_state=True))


def _names(heading: str, names: tuple[str, ...]) -> str:
    if not names:
        return ""
    line = f"{heading}: {escape(listed(names[:MOST_NAMED]))}"
    if more := names[MOST_NAMED:]:
        line += f" and {len(more)} more"
    return line


@secret_wording
def _ended(event: session.SessionEnded, about: About) -> Words:
    fought = ""
    if event.encounters:
        fought = f"{counted(event.encounters, 'encounter')}, {counted(event.rounds, 'round')}"
    lines = list(filter(None, [fought, _names("Defeated", event.defeated), _names("Went down", event.fell)]))
    if lines and event.partial:
        lines.append(small("From the latest history only"))
    return Words("\n".join(lines), f"Session {event.number} ends", Rank.FRAME)


@secret_wording
def _awards(event: session.AwardsMade, about: About) -> Words:
    given = ", ".join(_amount(reward, amount) for reward, amount in event.amounts.items() if amount > 0)
    taken = ", ".join(_amount(reward, -amount) for reward, amount in event.amounts.items() if amount < 0)
    text = dotted([given and f"Awarded {given}", taken and f"Took {taken}"])
    return Words(text, text, Rank.ROUTINE, brief=Brief(text=text, under_title=""))


@secret_wording
def _awarded(event: session.Awarded, about: About) -> Words:
    totals = ", ".join(_amount(reward, amount) for reward, amount in event.totals.items())
    return Words(f"Now has {totals}.", brief=Brief(context=(f"has {totals}",)), logged=f"{about.name} has {totals}")


@secret_wording
def _advanced(event: session.Advanced, about: About) -> Words:
    price = f"{_amount(event.paid_in, event.cost)} spent, {event.left:,} left"
    training = f"Training: {escape(event.training)}" if event.training else ""
    text = "\n".join(filter(None, [dotted([price, escape(event.terms)]), training]))
    return Words(text, about.headline(escape(event.bought)), Rank.FRAME, logged=price)
