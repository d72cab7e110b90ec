"""The words for wound levels, dying, and mending."""

from bot.cards.text import bold, escape
from bot.cards.wording.base import LEVELS, About, Brief, Rank, Words, wording
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6 import events

_PENALTIES = {
    "Stunned": " −1D this round and the next, for each stun.",
    "Wounded": " −1D until healed.",
    "Wounded twice": " −2D until healed.",
}


@wording(public=["result", "level"])
def _level(event: events.LevelSuffered, about: About) -> Words:
    so = "" if event.result in (event.level, "Killed") else f", which makes it {bold(event.level)}"
    text = f"On the chart: {bold(event.result)}{so}.{_PENALTIES.get(event.level, '')}"
    brief = Brief(text=text, track=LEVELS)
    if not so:
        brief = replace(brief, under_title=_PENALTIES.get(event.level, "").strip())
    return Words(text, about.headline(escape(event.level)), Rank.BODY, brief=brief)


@wording(public=["minutes"])
def _out(event: events.KnockedOut, about: About) -> Words:
    lasting = counted(event.minutes, "minute")
    brief = Brief(note=f"out cold for {lasting}")
    return Words(f"Out cold for {lasting}.", about.headline("Unconscious"), Rank.BODY, brief=brief)


@wording(public=["total", "rounds"])
def _death(event: events.DeathRolled, about: About) -> Words:
    lain = f"{counted(event.rounds, 'round')} Mortally Wounded"
    if event.total is None:
        return Words(f"⚠️ {lain}. The GM decides, with `/fate`.")
    return Words(
        f"Death roll: {event.total} on 2D against {lain}: **{'dies' if event.total < event.rounds else 'lives'}**."
    )


@wording(public=["level"])
def _mended(event: events.Mended, about: About) -> Words:
    when = "After rest" if about.hidden else f"Strength {event.total} after rest"
    return Words(f"{when}: {bold(event.level)}.")


@wording(public=["hours"])
def _immersed(event: events.Immersed, about: About) -> Words:
    hours = counted(event.hours, "hour")
    return Words(f"{hours} in the tank." if event.healed else f"Stable, but needed {hours} in the tank to heal.")


@wording(public=["healer", "skill", "total", "difficulty"])
def _tank_run(event: events.TankRun, about: About) -> Words:
    rolled = f"{escape(event.healer)}: {escape(event.skill)} {event.total} vs {event.difficulty}"
    if event.total >= event.difficulty:
        return Words(rolled)
    return Words(f"{rolled}\n⚠️ The treatment goes wrong: **two levels worse**.")
