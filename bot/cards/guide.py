"""`/help`: short pages from `data/help.toml`, chosen for a table's rules, and any rule by its name."""

import re

from msgspec import Struct

import data
from bot.cards.card import Card
from bot.cards.lookup import index
from bot.cards.lookup.index import Namesakes
from bot.cards.text import escape
from bot.rules.common.settings import Rules
from bot.rules.common.typed import find, lookup, named_by


class Page(Struct, frozen=True):
    """One topic, as it reads under some rules. "none" stands for a channel with no table."""

    topic: str
    rules: list[str]
    title: str
    text: str


PAGES = data.load("help.toml", dict[str, list[Page]])["page"]


def topics(rules: Rules | None) -> dict[str, Page]:
    """List the pages for a table's rules. The first is the one shown when no topic is named."""
    return {page.topic: page for page in PAGES if (rules or "none") in page.rules}


def suggested(rules: Rules | None, typed: str) -> list[str]:
    """List the pages and, once something has been typed, the rules."""
    pages = topics(rules)
    return [*pages, *(name for name in index.by_name(rules) if typed and name.lower() not in pages)]


def help_card(rules: Rules | None, topic: str | None) -> Card:
    """Show one page, or the rules that have one name."""
    pages = topics(rules)
    listed = ", ".join(pages)
    found = next(iter(pages.values())) if topic is None else _named(topic, rules)
    if isinstance(found, Page):
        footer = f"/help topics: {listed}, or any rule by name"
        return Card(title=found.title, text=found.text.strip(), footer=footer, private=True)
    return Card(title=escape(found[0].name), text="\n\n".join(entry.text for entry in found), private=True)


def _named(typed: str, rules: Rules | None) -> Page | Namesakes:
    """Find a page or a rule. A whole name wins, and after it a page. A rating, as in `pierce 2`, is no part of one."""
    pages, spellings = topics(rules), index.by_spelling(rules)
    if whole := lookup(typed, pages) or lookup(typed, spellings) or lookup(re.sub(r"[ \d]+$", "", typed), spellings):
        return whole
    if len(meant := named_by(typed, pages)) == 1:
        return pages[meant[0]]
    everything: dict[str, Page | Namesakes] = {**pages, **index.by_name(rules)}
    return find(typed, everything, "help topic", f"Name a rule, or one of {', '.join(pages)}.")
