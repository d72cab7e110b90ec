"""The words for an attack, and for the choices made on its card."""

from bot.cards.squads import listed
from bot.cards.text import bold, dotted, escape
from bot.cards.wording.base import NOTHING, About, Brief, Rank, Words, wording
from bot.rules.common import events
from bot.rules.fight.volley import AttacksDeclared


@wording(public=["target", "weapon", "qualities", "damage"])
def _attacked(event: events.Attacked, about: About) -> Words:
    weapon = escape(event.weapon) + (" on stun" if event.stun else "")
    qualities = ""
    if event.qualities:
        qualities = f" ({escape(', '.join(event.qualities))})"
    verdict = "hit" if event.hit else "miss"
    damage = "" if event.damage is None else f" for {event.damage}"
    text = f"{weapon}{qualities} → {escape(event.target)}: **{verdict}{damage}**"
    return Words(
        text, about.headline(f"{verdict} on {escape(event.target)}"), Rank.BODY, brief=Brief(context=(weapon,))
    )


@wording(public=["attackers", "targets"])
def _declared(event: AttacksDeclared, about: About) -> Words:
    return Words("", escape(f"{listed(event.attackers)} → {listed(event.targets)}"), Rank.FRAME)


@wording(public=["target"])
def _retargeted(event: events.Retargeted, about: About) -> Words:
    target = escape(event.target)
    return Words(f"Turned on **{target}**, with the same roll.", f"Turned on {target}", Rank.ROUTINE, brief=NOTHING)


@wording()
def _discarded(event: events.Discarded, about: About) -> Words:
    return Words(
        "Discarded: nothing was applied.", "Attack discarded", Rank.ROUTINE, brief=Brief(text="Nothing was applied.")
    )


@wording(public=["name", "price", "targets"])
def _bought(event: events.Bought, about: About) -> Words:
    text = dotted([f"▸ {bold(event.name)}", escape(event.price), escape(", ".join(event.targets))])
    bought = f"▸ {bold(event.name)}"
    if event.targets:
        bought += f" on {escape(', '.join(event.targets))}"
    return Words(text, escape(event.name), Rank.ROUTINE, brief=Brief(context=(bought,), has_working=True))
