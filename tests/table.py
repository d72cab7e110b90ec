"""The real bot in simcord on a real SQLite file, played with the lines of `bacta play`."""

import json
import re
import textwrap
from types import SimpleNamespace

import simcord
from discord import ButtonStyle

from bot.cards.actions import POSTED_APART
from bot.offline.drawing import markdown
from bot.offline.lines import Players
from bot.offline.server import Played, simulated_bot
from bot.store.database import Database
from tests.stored import Stored


def check_limits(embeds, components):
    """Hold a message to Discord's limits."""
    for embed in embeds:
        assert 0 < len(embed.title) <= 256
        assert len(embed.description or "") <= 4096
        assert len(embed) <= 6000
    controls = [control for row in components for control in row["components"]]
    ids = [control["custom_id"] for control in controls]
    assert len(components) <= 5
    assert len(set(ids)) == len(ids)
    assert all(len(id_) <= 100 for id_ in ids)
    assert all(len(control.get("label", "")) <= 80 and len(control.get("options", [])) <= 25 for control in controls)


class Answer:
    """What the bot sent for one line. `"Wounds 5/13" in answer` looks at the text as it reads."""

    def __init__(self, result, names):
        self.result = result
        self.messages = [message for message in [result.response, *result.followups] if message]
        if [embed.title for message in result.followups for embed in message.embeds] == ["Nothing changed"]:
            self.messages = result.followups  # The first answer only reset a private card's menu.
        embeds = [embed for message in self.messages for embed in message.embeds]
        for message in self.messages:
            check_limits(message.embeds, message.components)
        self.raw = "\n".join(filter(None, (part for e in embeds for part in (e.title, e.description, e.footer.text))))
        self.text = markdown(self.raw, names).plain
        self.title = self.text.removeprefix(f"{POSTED_APART.title}\n{POSTED_APART.text}\n").partition("\n")[0]
        self.private = all(message.ephemeral for message in self.messages)
        self.controls = [c for message in self.messages for row in message.components for c in row["components"]]
        self.buttons = [control["label"] for control in self.controls if "label" in control]
        self.options = [option["label"] for control in self.controls for option in control.get("options", [])]

    @property
    def refused(self):
        """Whether it is a refusal, which has its question for a title if it asks one."""
        verbs = {control["custom_id"].split(":")[1] for control in self.controls}
        asks = self.title.endswith("?") and verbs <= {"retry", "undo-all", "reverse"}
        return self.private and (self.title == "Nothing changed" or asks)

    @property
    def phone_lines(self):
        """Count as a phone of 38 columns would: markdown takes no room, an icon two columns, and a mention eight."""
        text = re.sub(r"<@\d+>", "@someone", re.sub(r"<:\w+:\d+>", "##", self.raw))
        text = re.sub(r"[*`\\]|^-# ", "", text, flags=re.MULTILINE)
        return sum(len(textwrap.wrap(line, 38)) for line in text.splitlines())

    @property
    def green(self):
        """The labels of its green buttons."""
        return [control["label"] for control in self.controls if control.get("style") == ButtonStyle.success.value]

    def __contains__(self, phrase):
        return phrase in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class Table(Stored):
    """`await table("ana: /hit ...")` plays a line that must be accepted, and gives its answer.

    Check the game's state with the readers of `Stored`, as in `table.wounds("Kira") == (5, 12)`. Look at an answer
    where its words, privacy or buttons are the point.
    """

    def __init__(self, server, path, dice):
        super().__init__(server, path)
        self.dice = dice
        self.env = server.env
        self.players = Players(server, path.parent)

    def answer(self, result):
        assert result.acknowledged, "the bot did not answer"
        return Answer(result, {member.id: name for name, member in self.server.members.items()})

    def played(self, result):
        """Give the answer to a new line, which is from now on the one that `events` reads."""
        self.interaction = result._interaction.id  # noqa: SLF001 - simcord has no public name for it.
        return self.answer(result)

    async def attempt(self, line):
        """Play a line, whether or not it is refused."""
        return self.played(await self.players.act(line))

    async def __call__(self, *lines):
        for line in lines:
            answer = await self.attempt(line)
            assert not answer.refused, f"{line}\n{answer.text}"
            assert answer.title != "Something went wrong", f"{line}\n{answer.text}"
        return answer

    async def refuses(self, line, *phrases):
        """Play a line that must be refused privately, in these words, with nothing changed."""
        before = self.dump()
        answer = await self.attempt(line)
        assert answer.refused, f"{line}\n{answer!r}"
        assert all(phrase in answer for phrase in phrases), answer.text
        assert self.dump() == before
        return answer

    async def working(self, answer):
        """Give the whole working of the newest card as a GM sees it: its Details, or the card if it has none."""
        if "Details" in answer.buttons:
            return self.answer(await self.players.act("click Details"))
        return answer

    async def suggest(self, line, option, typed="", user="gm"):
        """Ask for an option's suggestions, with the other options filled as in `line`."""
        path, filled = self.players.command(line)
        member, channel = self.server.member(user), self.server.channel("table")
        choices = await member.autocomplete(channel, path, option, typed, **filled)
        assert len(choices) <= 25
        return [choice["value"] for choice in choices]

    async def click_as_it_was(self, user, answer, label, channel="table"):
        """Click a button as `answer` first showed it, although its card has changed since: a stale or double click."""
        (button,) = [control for control in answer.controls if control.get("label", "").startswith(label)][:1]
        member, place = self.server.member(user), self.server.channel(channel)
        stored = self.env.backend.get_message(place.id, answer.messages[0].id)
        stored.components = [{"type": 1, "components": [button]}]
        return self.played(await member.click(answer.messages[0], custom_id=button["custom_id"]))

    def cards(self, channel="table"):
        """Every public message in a channel as it now stands, oldest first."""
        stored = self.env.backend.messages[self.server.channel(channel).id].values()
        messages = [simcord.ResponseMessage(self.env, message) for message in stored]
        return [
            Answer(SimpleNamespace(response=message, followups=[]), {}) for message in messages if not message.ephemeral
        ]

    async def tap(self, user, card, label):
        """Use a button or a menu's entry on a phone that still shows `card`, whatever has become of it since."""
        for control in card.controls:
            for entry in control.get("options", [control]):
                if entry["label"].startswith(label):
                    return await self.use(user, card, control, entry)
        raise AssertionError(f"{card!r} has no {label}")

    async def use(self, user, card, control, entry):
        """Do the same for one control, which is its own `entry` if it is a button."""
        member, message = self.server.member(user), card.messages[-1]
        stored = self.env.backend.get_message(message.channel_id, message.id)
        now, as_it_was = stored.components, [{"type": 1, "components": [control]}]
        stored.components = as_it_was
        if entry is control:
            result = await member.click(message, custom_id=control["custom_id"])
        else:
            result = await member.select(message, [entry["value"]], custom_id=control["custom_id"])
        left = [each["custom_id"] for row in stored.components for each in row["components"]]
        if left == [control["custom_id"]]:  # It was not redrawn. An edit that only resets a menu keeps them too.
            stored.components = now
        return self.played(Played(self.env, result))

    async def choose_unoffered(self, user, answer, *values):
        """Send values from the menu of `answer`, whether or not it lists them, as an altered client could."""
        menu = next(control for control in answer.controls if "options" in control)
        altered = menu | {"options": [{"label": value, "value": value} for value in values], "max_values": len(values)}
        stored = self.env.backend.get_message(self.server.channel("table").id, answer.messages[0].id)
        stored.components = [{"type": 1, "components": [altered]}]
        member = self.server.member(user)
        return self.played(await member.select(answer.messages[0], values, custom_id=menu["custom_id"]))

    async def restart(self):
        """Replace the bot with a new one, which knows only what is in the file."""
        await self.env.bot.engine.database.aclose()
        await self.env.restart_bot(simulated_bot(await Database.open(self.path), self.dice))


async def exported(table, channel="table"):
    """Export a table to table.json, beside the database, and give the document."""
    answer = await table(f"gm in #{channel}: /table export")
    assert answer.private
    contents = await answer.messages[0].attachments[0].read()
    (table.path.parent / "table.json").write_bytes(contents)
    return json.loads(contents)


def same_game(one, other):
    """Compare exports, apart from the history, to which a restore adds an action."""
    return all(one[key] == other[key] for key in one.keys() - {"history", "last_action"})
