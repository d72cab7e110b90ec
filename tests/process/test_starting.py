"""Starting the bot, and each reason why it cannot."""

import asyncio
import sqlite3
import ssl
from contextlib import closing
from importlib.resources import files

import pytest
import trustme

from bot.store import files as database_files
from tests.process.host import HIT, TOKEN, Host
from tests.process.loopback import Discord, Fault, until


async def last_words(host, status=1, **settings):
    """Start a bot that must give up, and return what it says that is not a line of its log."""
    await host.launch(**settings)
    assert await host.exit_status() == status, host.log
    return [line for line in host.log.splitlines() if not line[:4].isdigit()]


async def test_it_runs_with_its_tables_migrations_and_icons_and_uploads_those_once(host, discord):
    assert str(host.database) in host.log
    assert "oauth2/authorize?client_id=100000000000000000" in host.log
    assert "Off-Balance" in (await discord.slash(1, "crit", target="Tank", rolled="23")).text
    icons = sorted(image.name.removesuffix(".png") for image in (files("data") / "icons").glob("*.png"))
    await until(lambda: len(discord.emojis) == len(icons))
    assert await host.stop() == 0
    await host.start()
    await until(lambda: "icons are ready" in host.log.rpartition("Database:")[2])
    assert "<:" in (await discord.slash(1, "roll", dice="yygpp")).text
    assert sorted(emoji["name"] for emoji in discord.emojis) == icons


async def test_cards_are_complete_when_the_icons_cannot_be_uploaded(host):
    host.discord.faults.append(Fault("emojis$", 403))
    await host.start()
    await until(lambda: "Could not upload the dice icons" in host.log)
    card = (await host.discord.slash(1, "roll", dice="**v")).text
    assert "2 successes" in card
    assert "<:" not in card


async def test_the_icon_upload_goes_on_after_an_outage(host):
    host.discord.faults.append(Fault("emojis$", 503, method="POST", after_acting=True))
    await host.start()
    await until(lambda: "icons are ready" in host.log)
    names = [emoji["name"] for emoji in host.discord.emojis]
    assert len(names) == len(set(names)) == len(list((files("data") / "icons").glob("*.png")))


async def test_it_asks_for_no_privileged_intent_and_runs_the_shards_that_it_is_given(host):
    await host.start(BACTA_SHARDS="2/4")
    [greeting] = host.discord.greetings
    assert (greeting["d"]["intents"], greeting["d"]["shard"]) == (1, [2, 4])


async def test_the_token_comes_from_a_dot_env_file_and_stays_out_of_a_debug_log(host):
    (host.folder / ".env").write_text(f'\ufeffDISCORD_TOKEN = "{TOKEN}" \r\nBACTA_LOG_LEVEL=debug\r\n', "utf-8")
    host.discord.faults.append(Fault("emojis$", 400, {"message": f"An error that quotes {TOKEN}"}))
    await host.start(DISCORD_TOKEN="")
    await host.set_up(1)
    await host.discord.slash(1, "hit", **HIT)
    await host.stop()
    assert host.discord.greetings[0]["d"]["token"] == TOKEN
    assert "An error that quotes [token]" in host.log


async def test_with_no_token_it_says_how_to_get_one(host):
    assert any("Reset Token" in line for line in await last_words(host, 2, DISCORD_TOKEN=""))
    assert not host.database.exists()


@pytest.mark.parametrize(
    ("fault", "words"),
    [(Fault("users/@me", 401), "rejected the token"), (Fault("applications/@me", 403), "turned the bot away")],
    ids=["token", "application"],
)
async def test_a_refusal_by_discord_is_one_sentence(host, fault, words):
    host.discord.faults.append(fault)
    [sentence] = await last_words(host)
    assert words in sentence


async def test_a_token_that_is_reset_while_it_runs_ends_it_in_one_sentence(host, discord):
    await discord.hang_up(4004)
    assert await host.exit_status() == 1
    assert "rejected the token" in host.log.splitlines()[-1]


async def test_no_network_is_one_sentence(tmp_path):
    async with Discord().serving() as gone:
        host = Host(gone, tmp_path)
    [sentence] = await last_words(host)
    assert "cannot be reached" in sentence


async def test_a_certificate_that_is_not_trusted_is_named(tmp_path):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    async with Discord().serving(tls) as untrusted:
        [sentence] = await last_words(Host(untrusted, tmp_path), LOOPBACK_SCHEME="https")
    assert "certificate could not be verified" in sentence
    assert "network" not in sentence


async def test_after_a_failure_it_can_be_made_to_wait_until_it_is_stopped(host):
    host.discord.faults.append(Fault("users/@me", 401))
    await host.launch(BACTA_FAILURE_PAUSE="9999")
    await until(lambda: "rejected the token" in host.log)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(host.process.wait(), 0.5)
    assert await host.stop() == 1


async def test_so_it_does_after_a_crash(host):
    host.discord.faults.append(Fault("users/@me", 200))  # An answer with none of its fields.
    await host.launch(BACTA_FAILURE_PAUSE="9999")
    await until(lambda: "KeyError" in host.log)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(host.process.wait(), 0.5)
    assert await host.stop() == 1
    host.log = host.log.replace("The bot crashed\nTraceback", "", 1)  # The one traceback that is wanted.


async def test_it_stops_cleanly_while_still_logging_in(host):
    host.discord.answering.clear()
    await host.launch()
    await until(lambda: host.discord.calls)
    assert await host.stop() == 0


def as_a_folder(path):
    path.mkdir()


def as_text(path):
    path.write_text("This is no database, though it is long enough to be taken for one. " * 3)


def as_read_only(path):
    """Raise the header's write version, which stops even root from writing."""
    database_files.prepare(path)
    with path.open("r+b") as file:
        file.seek(18)
        file.write(b"\x03")


@pytest.mark.parametrize("spoil", [as_a_folder, as_text, as_read_only])
async def test_an_unusable_database_is_one_sentence(host, spoil):
    spoil(host.database)
    [sentence] = await last_words(host)
    assert str(host.database) in sentence


async def test_a_database_from_a_newer_version_is_refused_untouched(host):
    with closing(sqlite3.connect(host.database)) as connection:
        connection.executescript("CREATE TABLE future (x); PRAGMA user_version = 99")
    before = host.database.read_bytes()
    [sentence] = await last_words(host)
    assert "format 99" in sentence
    assert [path.read_bytes() for path in host.folder.iterdir()] == [before]


@pytest.mark.parametrize(
    "setting",
    [
        {"BACTA_LOG_LEVEL": "loud"},
        {"BACTA_SHARDS": "4/4"},
        {"DISCORD_TOKEN": "two\nlines"},
        {"BACTA_USER_INSTALL": "perhaps"},
        {"BACTA_ERASE_AFTER_DAYS": "0"},
        {"BACTA_FAILURE_PAUSE": "-1"},
    ],
    ids=str,
)
async def test_a_bad_setting_is_named(host, setting):
    [sentence] = await last_words(host, **setting)
    assert all(name in sentence for name in setting)
