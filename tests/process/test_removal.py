"""A server removes the bot, and `BACTA_ERASE_AFTER_DAYS` or `bacta forget` erases what it left."""

import sqlite3
from contextlib import closing

from bot.store import packing
from tests.process.host import HIT, wounds_in
from tests.process.loopback import GM, GUILD, until

DAY_S = 24 * 60 * 60
OTHER_GUILD = str(int(GUILD) + (1 << 22))  # On the other of two shards.
AFTER_30_DAYS = {"BACTA_ERASE_AFTER_DAYS": "30"}


def clocks(host):
    """For each table, whether its clock is running."""
    return [bool(running) for (running,) in host.query("SELECT removed_at NOTNULL FROM tables ORDER BY id")]


def change(host, sql):
    with closing(sqlite3.connect(host.database, isolation_level=None)) as connection:
        packing.add_sql_functions(connection)
        connection.execute(sql)


def let_days_pass(host, days):
    change(host, f"UPDATE tables SET removed_at = removed_at - {days * DAY_S}")
    earlier = f"json_set(unpack(packed_entry), '$.at', json_extract(unpack(packed_entry), '$.at') - {days * DAY_S})"
    change(host, f"UPDATE actions SET packed_entry = pack({earlier})")


async def two_servers(host, **settings):
    """Start a table in a server that has the bot, and a second in one that has not."""
    await host.start(**settings)
    await host.set_up(1, 2)
    change(host, f"UPDATE tables SET guild = {OTHER_GUILD} WHERE id = 2")


async def test_removal_starts_the_clock_adding_the_bot_again_stops_it_and_an_outage_does_neither(host):
    discord = host.discord
    await two_servers(host, **AFTER_30_DAYS)
    await discord.dispatch("GUILD_DELETE", {"id": GUILD, "unavailable": True})
    await discord.dispatch("GUILD_CREATE", {"id": "1"})
    await until(lambda: any(clocks(host)))
    assert clocks(host) == [False, True]

    await discord.dispatch("GUILD_DELETE", {"id": GUILD})
    await until(lambda: clocks(host) == [True, True])
    let_days_pass(host, 29)
    await discord.dispatch("GUILD_CREATE", {"id": GUILD})
    await until(lambda: clocks(host) == [False, True])

    let_days_pass(host, 1)
    await discord.dispatch("GUILD_DELETE", {"id": "1"})
    await until(lambda: clocks(host) == [False])
    assert host.query("SELECT DISTINCT table_id FROM actions") == [(1,)]


async def test_removal_while_the_bot_was_down_counts_but_not_by_default_or_for_another_process_s_shard(host):
    await two_servers(host)
    await host.stop()
    await host.start(**AFTER_30_DAYS)
    await until(lambda: clocks(host) == [False, True])
    await until(lambda: OTHER_GUILD in host.log)  # It is logged after the commit.

    our_shard = (int(GUILD) >> 22) % 2
    for settings in ({}, AFTER_30_DAYS | {"BACTA_SHARDS": f"{our_shard}/2"}):
        await host.stop()
        change(host, "UPDATE tables SET removed_at = 1")
        await host.start(**settings)
        await until(lambda: not any(clocks(host)))
        assert await host.stop() == 0
        assert clocks(host) == [False, False]


async def test_the_host_forgets_a_server_or_a_user_beside_the_running_bot(host):
    await two_servers(host)
    assert await host.bacta("forget", "--server", OTHER_GUILD) == (0, "Erased 1 table.\n")
    assert (await host.discord.slash(2, "status")).refused
    assert wounds_in(await host.discord.slash(1, "hit", **HIT)) == 1

    assert await host.bacta("forget", "--user", GM) == (0, "Erased that id from 1 table.\n")
    assert (await host.discord.slash(1, "hit", **HIT)).refused
