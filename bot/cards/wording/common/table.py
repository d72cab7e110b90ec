"""The words for what befalls the table itself: its settings, its GMs, an undo, and Destiny."""

from bot.cards.text import escape, mention
from bot.cards.wording.base import About, Brief, Rank, Words, secret_wording, wording
from bot.rules.common import events
from bot.rules.common.settings import Rules
from bot.rules.fight.destiny import DestinyChanged

RULES: dict[Rules, str] = {
    "ffg": "Fantasy Flight: down on reaching a threshold, no automatic critical",
    "ffg-core": "Fantasy Flight core books: down on exceeding a threshold, with an automatic critical",
    "d6": "West End D6 with Stamina Points",
    "d6-wounds": "West End D6 as published, with wound levels",
}


_HOUSE_RULES = {
    ("npc_numbers", "hidden"): "NPCs' numbers are hidden from players.",
    ("npc_numbers", "open"): "NPCs' numbers are open to all.",
    ("apply", "gm"): "A player's attack waits for Apply.",
    ("apply", "auto"): "A player's attack lands at once.",
    ("pings", "true"): "A player is notified when the table waits for them.",
    ("pings", "false"): "Nobody is notified when the table waits for them.",
    ("remind", "off"): "Nobody is reminded.",
    ("auto_crit", "true"): "Going down from wounds brings a critical.",
    ("auto_crit", "false"): "Going down from wounds brings no critical.",
    ("stamina_floor", "true"): "Stamina Points are at least the code's pips.",
    ("stamina_floor", "false"): "Stamina Points are whatever is rolled.",
    ("wild_one", "flag"): "A Wild Die of 1 is left to the GM.",
    ("wild_one", "subtract"): "A Wild Die of 1 takes itself and the highest die off.",
    ("stun_armor", "true"): "Armour counts against stun.",
    ("stun_armor", "false"): "Armour does not count against stun.",
    ("death", "roll"): "The Mortally Wounded roll for death each round.",
    ("death", "gm"): "The GM decides when the Mortally Wounded die.",
}


@secret_wording
def _table(event: events.TableChanged, about: About) -> Words:
    headline, text = {
        "started": ("The table is ready", ""),
        "switched": (f"Now playing {escape(event.rules)}", "Every character and all harm are kept."),
        "linked": ("Channel linked", "This channel now uses that table, and everyone here can see it."),
        "unlinked": ("Channel unlinked", "This channel has no table now. The table itself is unchanged."),
        "restored": ("Table restored", "`/status` shows everyone."),
    }[event.how]
    return Words(text, headline, Rank.FRAME)


def house_rule(name: str, value: str) -> str:
    """Say in plain words what a setting means at this value."""
    if name == "remind" and value != "off":
        return f"Whoever keeps a fight waiting for {escape(value)} is reminded."
    if name == "easy":
        return f"An Easy roll needs {escape(value)}."
    return _HOUSE_RULES.get((name, value)) or f"{escape(name.replace('_', ' ').capitalize())}: {escape(value)}."


@secret_wording
def _setting(event: events.SettingChanged, about: About) -> Words:
    rule = house_rule(event.name, event.value)
    return Words(f"**{rule}**", "Settings changed", Rank.STATE, logged=rule)


@secret_wording
def _gm(event: events.GmChanged, about: About) -> Words:
    text = f"{mention(event.user)} is {'now' if event.added else 'no longer'} a GM."
    return Words(text, f"GM {'added' if event.added else 'removed'}", Rank.FRAME)


@secret_wording
def _gm_role(event: events.GmRoleChanged, about: About) -> Words:
    text = f"Having the role <@&{event.role}> {'now' if event.added else 'no longer'} makes someone a GM."
    return Words(text, f"GM role {'set' if event.added else 'removed'}", Rank.FRAME)


@secret_wording
def _library(event: events.LibraryChanged, about: About) -> Words:
    names = escape(", ".join(event.names))
    if others := event.count - len(event.names):
        names += f" and {others:,} more"
    lines = [names]
    if event.replaced:
        lines.append(f"{event.replaced:,} took the place of an entry with the same name.")
    if event.unreadable:
        lines.append(f"{event.unreadable:,} could not be read. Import one by `name` to see why.")
    if event.how == "removed":
        return Words(names, "Removed from the library", Rank.FRAME, logged=names)
    lines.append("`/library` finds an entry, and `template` copies it.")
    return Words("\n".join(lines), "Added to the library", Rank.FRAME, logged=names)


@secret_wording
def _reversed(event: events.Reversed, about: About) -> Words:
    headline = "Reversed " + ", ".join(f"#{number}" for number in event.numbers)
    return Words(headline, headline, Rank.FRAME, brief=Brief(text=headline, under_title=""))


@secret_wording
def _undone(event: events.Undone, about: About) -> Words:
    headline = f"{'Redid' if event.redone else 'Undid'} #{event.number} ({escape(event.command)})"
    return Words(headline, headline, Rank.FRAME, brief=Brief(text=headline, under_title=""))


@wording(public=["light", "dark", "points", "user"])
def _destiny(event: DestinyChanged, about: About) -> Words:
    pool = f"{event.light} light, {event.dark} dark"
    text = {
        "set": "Set by the GM. Everyone can roll again.",
        "rolled": f"{mention(event.user)} rolled {event.points} {event.colour}.",
        "spent": f"{mention(event.user)} spent a {event.colour} point. "
        "For a roll, `destiny:true` spends one and upgrades.",
        "lost": f"A {event.colour} Destiny Point turns over: {pool}.",
        "none to lose": f"There is no {event.colour} Destiny Point to turn over.",
    }[event.how]
    return Words(text, f"Destiny: {pool}", Rank.ROUTINE)
