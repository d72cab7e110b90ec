"""Drawing a Discord message in the terminal, about as wide as on a phone."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

WIDTH = 64

_TOKEN = re.compile(
    r"""
      \\(?P<escaped>.)
    | `(?P<code>[^`]+)`
    | <(?P<command>/[-\w\ ]+):[0-9]+>
    | <@(?P<user>[0-9]+)>
    | <t:(?P<moment>[0-9]+):R>
    | (?P<stars>\*\*|\*)
    | (?P<plain>[^\\`<*]+|.)
    """,
    re.DOTALL | re.VERBOSE,
)
_SMALL = re.compile(r"^-# ", re.MULTILINE)
_STYLES = {"**": "bold", "*": "italic"}


def markdown(text: str, names: Mapping[int, str]) -> Text:
    """Render the little of Discord's markdown that cards use."""
    drawn = Text()
    styles: set[str] = set()
    for token in _TOKEN.finditer(_SMALL.sub("", text.replace("\u200b", ""))):
        kind = token.lastgroup
        assert kind is not None, "every alternative is a named group"
        value = token[kind]
        if kind == "stars":
            styles ^= {_STYLES[value]}
        elif kind in ("code", "command"):
            drawn.append(value, "cyan")
        elif kind == "user":
            drawn.append(f"@{names.get(int(value), 'someone')}", "cyan")
        elif kind == "moment":
            drawn.append(datetime.fromtimestamp(int(value), UTC).astimezone().strftime("%d %b %H:%M"), "dim")
        else:
            drawn.append(value, " ".join(styles))
    return drawn


def draw(message: simcord.ResponseMessage, names: Mapping[int, str]) -> RenderableType:
    """Draw a message: its words, if it has any, and then its card."""
    parts: list[RenderableType] = []
    if message.content:
        parts.append(markdown(message.content, names))
    parts += [_card(message, embed, names) for embed in message.embeds]
    return Group(*parts)


def draw_form(modal: Mapping[str, Any]) -> Panel:
    """Draw a form: each box with what is in it or, dimly, its example."""
    parts = [Text(modal["title"], "bold")]
    boxes = [part for part in modal["components"] if "component" in part]
    for box in boxes:
        value, example = box["component"].get("value"), box["component"].get("placeholder") or ""
        parts.append(Text.assemble(f"{box['label']}: ", value or (example and f"({example})", "dim")))
    how = f"fill {boxes[0]['label'].split()[0]}:TEXT, naming each box to change" if len(boxes) > 1 else "fill TEXT"
    parts.append(Text(f"\nAnswer with: {how}, or fill FILE.txt", "blue"))
    return Panel(Group(*parts), width=WIDTH, border_style="blue")


def _card(message: simcord.ResponseMessage, embed: discord.Embed, names: Mapping[int, str]) -> Panel:
    parts = [markdown(f"**{embed.title}**", names)]
    if embed.description:
        parts.append(markdown(embed.description, names))
    controls = [control for row in message.components for control in row["components"]]
    if buttons := [control["label"] for control in controls if "label" in control]:
        parts.append(Text("\n" + " ".join(f"[{label}]".replace(" ", "\u00a0") for label in buttons), "blue"))
    for menu in [control for control in controls if "options" in control]:
        labels = ", ".join(option["label"] for option in menu["options"])
        parts.append(Text(f"choose from: {labels}", "blue"))
    notes = []
    if embed.footer.text:
        notes.append(embed.footer.text)
    if message.ephemeral:
        notes.append("only they can see this")
    if notes:
        parts.append(Text(" · ".join(notes), "dim"))
    return Panel(Group(*parts), width=WIDTH, border_style=str(embed.colour or "white"))
