"""Acting out a typed line, such as `ana: /hit target:Kira damage:9` or `gm: click Undo`."""

import re
from pathlib import Path
from typing import Any

import discord
import simcord
from discord import app_commands
from discord.ext.commands import AutoShardedBot

from bot.offline.server import Played, Server
from bot.rules.common.typed import fold, straighten

GUIDE = """\
/hit target:Kira damage:9        a command, as the GM
ana: /roll dice:yygpp            as someone else
ana in #table/side: /status      in another channel, or a thread
gm: click Undo                   the newest button or menu option that starts so
gm: choose Kira, Dax             from the newest menu
ana: fill sheet.txt              the form that is open, from a file or the rest of the line
ana: fill Skill:Cool             one of its boxes, or several
/help                            the bot's own guide
quit"""

_LINE = re.compile(r"(?:(\w+)(?: in #(\S+))?: *)?(.*)", re.DOTALL)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class BadLine(Exception):
    """A line that Discord's own client would not have let anyone send."""


class Players:
    """Everyone at the terminal table. Files are looked for in `folder`."""

    def __init__(self, server: Server, folder: Path) -> None:
        self.server, self.folder = server, folder
        self._forms: dict[str, simcord.InteractionResult] = {}

    async def act(self, line: str) -> simcord.InteractionResult:
        """Do what a line says, as the person it names."""
        found = _LINE.fullmatch(line.strip())
        assert found is not None, "every part of the pattern is optional"
        name = (found[1] or "gm").lower()
        result = await self._act(name, found)
        if result.modal is not None:
            self._forms[name] = result
        return Played(self.server.env, result)

    async def _act(self, name: str, found: re.Match[str]) -> simcord.InteractionResult:
        member, channel = self.server.member(name), self.server.channel((found[2] or "table").lower())
        verb, _, rest = found[3].partition(" ")
        try:
            if verb.startswith("/"):
                path, options = self.command(found[3])
                return await member.slash(channel, path, **options)
            if verb.lower() == "click":
                return await self._click(member, channel, rest)
            if verb.lower() == "choose":
                return await self._choose(member, channel, rest)
            if verb.lower() == "fill":
                return await self._fill(name, rest)
        except (simcord.SetupError, OSError, UnicodeDecodeError) as error:
            raise BadLine(str(error)) from error
        raise BadLine(f"Lines look like these:\n{GUIDE}")

    def command(self, text: str) -> tuple[str, dict[str, Any]]:
        """Read a slash command. A value runs up to the next option's name, so quotes are seldom needed."""
        bot = self.server.env.bot
        assert isinstance(bot, AutoShardedBot)
        commands = {c.qualified_name: c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)}
        head, rest = re.split(r"(?=\s\w+:)|$", text.removeprefix("/"), maxsplit=1)
        path = fold(head)
        if path not in commands:
            similar = [name for name in commands if name.split()[0] == path.partition(" ")[0]] or list(commands)
            raise BadLine(f"There is no /{path}. Options are written name:value. Try /{', /'.join(sorted(similar))}.")
        known = {parameter.name: parameter for parameter in commands[path].parameters}
        options, names = {}, "|".join(known) or "$^"
        next_option = rf"\s+(?:{names}):|\s+[a-z_]+:[^\s/]|\s*$"
        while rest.strip():
            option = re.match(rf"""(?is)\s*({names}): *(?:"([^"]*)"|'([^']*)'|(.*?))(?={next_option})""", rest)
            if option is None:
                raise BadLine(f"/{path} takes {', '.join(known) or 'no options'}, not {rest.split()[0]}")
            name = option[1].lower()
            options[name] = self._value(known[name], option[2] or option[3] or option[4] or "")
            rest = rest[option.end() :]
        return path, options

    def _value(self, parameter: app_commands.Parameter, text: str) -> object:
        kinds = discord.AppCommandOptionType
        match parameter.type:
            case kinds.integer:
                try:
                    return int(straighten(text))
                except ValueError:
                    raise BadLine(f"{parameter.name} takes a whole number, not {text}") from None
            case kinds.boolean:
                if text.lower() not in _TRUTHS:
                    raise BadLine(f"{parameter.name} takes true or false, not {text}")
                return _TRUTHS[text.lower()]
            case kinds.user:
                return self.server.member(text.removeprefix("@").lower())
            case kinds.role:
                return self.server.role(text.removeprefix("@").lower())
            case kinds.channel:
                return self.server.channel(text.removeprefix("#").lower())
            case kinds.attachment:
                return Path(text).name, (self.folder / text).read_bytes()
        if parameter.choices:
            return text.lower()
        return text

    async def _click(
        self, member: simcord.MemberActor, channel: simcord.ChannelHandle, label: str
    ) -> simcord.InteractionResult:
        """Press the newest button, or pick the newest menu option, whose label starts so."""
        wanted = fold(label)
        for message, control in self.server.controls_seen_by(member, channel):
            if isinstance(control, discord.Button):
                if fold(control.label or "").startswith(wanted):
                    return await member.click(message, custom_id=control.custom_id)
                continue
            for option in control.options:
                if fold(option.label).startswith(wanted):
                    return await member.select(message, [option.value], custom_id=control.custom_id)
        raise BadLine(f"There is no button or menu option that starts with {label}.")

    async def _choose(
        self, member: simcord.MemberActor, channel: simcord.ChannelHandle, names: str
    ) -> simcord.InteractionResult:
        wanted = [fold(name) for name in names.split(",")]
        for message, control in self.server.controls_seen_by(member, channel):
            if isinstance(control, discord.SelectMenu) and len(wanted) <= control.max_values:
                picked = [_option_value(control, name) for name in wanted]
                if all(picked):
                    return await member.select(message, picked, custom_id=control.custom_id)
        raise BadLine(f"There is no menu with {names}.")

    async def _fill(self, name: str, text: str) -> simcord.InteractionResult:
        shown = self._forms.get(name)
        if shown is None or shown.modal is None:
            raise BadLine("No form is open. /character paste opens one.")
        if re.fullmatch(r"\S+\.txt", text):
            text = (self.folder / text).read_text(encoding="utf-8-sig")
        boxes = {part["label"]: part["component"] for part in shown.modal["components"] if "component" in part}
        values = {box["custom_id"]: box["value"] for box in boxes.values() if box.get("value")}
        return await self.server.member(name).submit_modal(shown, values | _typed_into(boxes, text))


def _typed_into(boxes: dict[str, Any], text: str) -> dict[str, str]:
    """Read `Skill:Athletics Difficulty:hard`. Text that begins with no box's label goes whole into the largest box."""
    labels = "|".join(re.escape(label.split()[0]) for label in boxes)
    start, *parts = re.split(rf"(?:^|\s)({labels}):", text)
    if start or "\n" in text:
        return {max(boxes.values(), key=lambda box: box.get("style", 0))["custom_id"]: text}
    ids = {label.split()[0]: box["custom_id"] for label, box in boxes.items()}
    return {ids[label]: value.strip().strip('"') for label, value in zip(parts[::2], parts[1::2], strict=True)}


def _option_value(menu: discord.SelectMenu, name: str) -> str | None:
    """Find the option with this folded label, or else the first whose label starts so."""
    values = {fold(option.label): option.value for option in menu.options}
    if name in values:
        return values[name]
    return next((value for label, value in values.items() if label.startswith(name)), None)
