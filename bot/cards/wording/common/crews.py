"""The words for boarding and leaving a craft, and for what its crew does."""

from bot.cards.text import bold, dotted, escape
from bot.cards.wording.base import About, Brief, Rank, Words, wording
from bot.rules.common.typed import capitalised
from bot.rules.fight.craft_rules import CraftActed
from bot.rules.fight.crews import CrewChanged
from bot.rules.fight.vitals import DEAD


@wording(public=["craft", "post"])
def _changed(event: CrewChanged, about: About) -> Words:
    craft, post = escape(event.craft), escape(event.post)
    if event.how == "lost" and about.left_as == DEAD:
        return Words(f"Lost with {bold(event.craft)}.", brief=Brief(note=f"lost with {craft}"))
    if event.how == "lost":
        text = f"No longer aboard {bold(event.craft)}."
        return Words(text, about.headline(f"out of {craft}"), Rank.NONE, brief=Brief(note=f"out of {craft}"))
    outcome = {"boarded": f"{post} on {craft}", "left": f"leaves {craft}", "gun": f"mans {post}"}[event.how]
    return Words(f"{capitalised(outcome)}.", about.headline(outcome), Rank.ROUTINE, brief=Brief(note=outcome))


@wording(public=["name", "result"])
def _acted(event: CraftActed, about: About) -> Words:
    done = dotted([escape(event.name), escape(event.result)])
    return Words(f"▸ {done}", about.headline(done), Rank.BODY, brief=Brief(text=f"▸ {done}", under_title=""))
