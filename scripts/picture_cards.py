"""Picture real cards at a phone's width, in simcord's simulation of Discord. Needs Chromium on the PATH.

    uv run --group art python scripts/picture_cards.py [SCRIPT FOLDER]

With no arguments it redraws the README's pictures. In a script, a line `picture NAME` saves the last answer.
"""

import asyncio
import random
import shutil
import sys
import tempfile
from functools import partialmethod
from importlib.resources import files
from pathlib import Path
from unittest import mock

from playwright.async_api import BrowserType
from simcord.backend.cdn import CDN_BASE
from simcord.preview._markdown import _FIELD_POLICIES

from bot.offline.lines import Players
from bot.offline.server import serve

PHONE = (390, 1400)
SEED = 1
HERE = Path(__file__).parent


async def picture(lines: list[str], folder: Path) -> None:
    """Play a script, saving the pictures that it asks for."""
    dice = random.Random(SEED)
    with tempfile.TemporaryDirectory() as scratch:
        async with serve(Path(scratch) / "bacta.db", lambda sides: dice.randint(1, sides), with_icons=True) as server:
            server.env.backend.edit_bot_profile("Bacta")
            await server.env.settle()
            icons = {
                f"{CDN_BASE}/emojis/{emoji.id}.png": (
                    f"{emoji.name}.png",
                    (files("data") / "icons" / f"{emoji.name}.png").read_bytes(),
                )
                for emoji in await server.env.bot.fetch_application_emojis()
            }
            players, answer = Players(server, folder), None
            for line in lines:
                if line.startswith("picture "):
                    path = folder / f"{line.removeprefix('picture ')}.png"
                    channel = next(c for c in server.channels.values() if c.id == answer.channel_id)
                    async with server.env.preview(channel, viewers=[server.member("gm")], assets=icons) as preview:
                        await preview.screenshot(path, target=answer, viewport=PHONE, allow_incomplete=True)
                    print(path)
                elif line and not line.startswith("#"):
                    answer = (await players.act(line)).response


if __name__ == "__main__":
    script, folder = map(Path, sys.argv[1:]) if sys.argv[1:] else (HERE / "pictures.txt", HERE.parent / "docs/pictures")
    # The preview draws small lines and mentions only outside embeds, but cards have them in their descriptions.
    _FIELD_POLICIES["embed_description"].update(subtext=True, mentions=True, commands=True)
    folder.mkdir(exist_ok=True)
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with mock.patch.object(BrowserType, "launch", launch):
        asyncio.run(picture(script.read_text(encoding="utf-8").splitlines(), folder))
