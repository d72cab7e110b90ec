"""The words for spent symbols, maneuvers, worn weapons, changed rolls and Destiny left for a check."""

from bot.cards.text import bold, dotted, escape, mention
from bot.cards.wording.base import About, Brief, Change, Rank, Words, wording
from bot.cards.wording.ffg.dice import net_symbols, pool_words, symbol_count
from bot.rules.ffg import events
from bot.rules.fight.destiny import Hindered


@wording(public=["name", "price", "whom"])
def _spent(event: events.SymbolsSpent, about: About) -> Words:
    note = f"▸ {escape(event.name)}"
    if event.whom:
        note += f": {escape(event.whom)}"
    text = dotted([f"▸ {bold(event.name)}", escape(event.price), escape(event.whom)])
    brief = Brief(note=note, track=event.track.capitalize(), has_working=True)
    return Words(text, about.headline(escape(event.name)), Rank.ROUTINE, brief=brief)


@wording(public=["name", "whom"])
def _maneuvered(event: events.Maneuvered, about: About) -> Words:
    done = f"{escape(event.name)} {escape(event.whom)}".rstrip()
    return Words(f"▸ {done}", about.headline(done), Rank.ROLL, brief=Brief(note=f"▸ {done}", whole_state=True))


@wording(public=["weapon", "now"])
def _weapon_changed(event: events.WeaponChanged, about: About) -> Words:
    now = f"{escape(event.weapon)} {escape(event.now)}"
    if event.now.endswith("damage"):
        now = f"{escape(event.now)} to {escape(event.weapon)}"
    return Words(f"▸ {now}", about.headline(now), Rank.ROUTINE, brief=Brief(note=now))


@wording(public=["triumph", "despair"])
def _counted_twice(event: events.CountedTwice, about: About) -> Words:
    read = []
    if event.triumph:
        read.append(f"Triumph read as +{symbol_count('success', event.triumph)}")
    if event.despair:
        read.append(f"Despair read as +{symbol_count('failure', event.despair)}")
    text = f"{', '.join(read)}, as on the die. If your total has that in it already, type one fewer."
    return Words(text, brief=Brief(changes=tuple(map(Change, read))))


@wording(public=["again", "added", "removed", "was", "talent"])
def _rerolled(event: events.Rerolled, about: About) -> Words:
    parts = {"rerolled": escape(event.again), "added": pool_words(event.added), "removed": pool_words(event.removed)}
    changed = dotted(f"{verb} {dice}" for verb, dice in parts.items() if dice)
    if event.talent:
        changed = f"{escape(event.talent)}: {changed}"
    was = ", ".join(symbol_count(name, count) for name, count in net_symbols(event.was).items()) or "nothing"
    brief = Brief(changes=(Change(changed),), has_working=True)
    return Words(f"Was {was}: {changed}.", brief=brief, logged=changed)


@wording(public=["light", "dark", "user"])
def _hindered(event: Hindered, about: About) -> Words:
    text = f"{mention(event.user)} spent a point to upgrade the difficulty of the next {event.side.upper()} check."
    return Words(text, f"Destiny: {event.light} light, {event.dark} dark", Rank.ROUTINE)
