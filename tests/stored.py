"""A table's game as the database has it, so that a test of state need not read a card."""

import sqlite3
from contextlib import closing
from weakref import WeakKeyDictionary

from bot.rules.common.events import Event
from bot.rules.common.settings import Settings
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.turn import Turn
from bot.rules.games import game_for
from bot.store import codec, packing
from bot.store.journal import Entry

_READERS = WeakKeyDictionary()


def _reader(path):
    connection = sqlite3.connect(path)
    packing.add_sql_functions(connection)
    return connection


class Stored:
    """Reads one channel's table from the file, afresh on every call. Characters go by their exact names.

    Only `records`, `snapshot` and `entries` know how the store lays things out.
    """

    def __init__(self, server, path, channel="table"):
        self.server, self.path, self.channel = server, path, channel
        self.interaction = None  # Of the last line played.

    def at(self, channel):
        """Read another channel's table."""
        other = Stored(self.server, self.path, channel)
        other.interaction = self.interaction
        return other

    def query(self, sql, *values):
        """Read the file. Opening it costs more than most queries, so one reader stays for as long as the bot's own."""
        database = self.server.env.bot.engine.database
        if database._closed:  # noqa: SLF001 - The test may be about to damage or replace the file.
            with closing(_reader(self.path)) as connection:
                return connection.execute(sql, values).fetchall()
        if database not in _READERS:
            _READERS[database] = database._closing.enter_context(closing(_reader(self.path)))  # noqa: SLF001
        return _READERS[database].execute(sql, values).fetchall()

    def dump(self):
        """Every row of the database."""
        tables = self.query("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name: self.query(f"SELECT * FROM {name}") for (name,) in tables}

    # The store

    def records(self, kind, shape):
        """The records of one kind, in order of id."""
        rows = self.query(
            "SELECT coalesce(body, unpack(packed_body)) FROM records JOIN channels USING (table_id)"
            " WHERE channels.id = ? AND kind = ? AND coalesce(body, packed_body) IS NOT NULL ORDER BY records.id",
            self.server.channel(self.channel).id,
            kind,
        )
        return [codec.decode(body, shape) for (body,) in rows]

    def snapshot(self):
        """The game as it is stored, stamps and all, for comparing. Rolls that changed nothing are no part of it."""
        return self.query(
            "SELECT kind, id, stamp, coalesce(body, unpack(packed_body)) FROM records"
            " WHERE coalesce(body, packed_body) IS NOT NULL AND kind != 'roll'"
        )

    def entries(self):
        """The journal's entries for the last line played. An attack that lands at once makes two."""
        rows = self.query(
            "SELECT unpack(packed_entry) FROM actions WHERE interaction = ? ORDER BY number", self.interaction
        )
        return [codec.decode(entry, Entry) for (entry,) in rows]

    # The table

    def settings(self):
        (settings,) = self.records("settings", Settings)
        return settings

    def game(self):
        return game_for(self.settings(), None)

    def encounter(self):
        return next(iter(self.records("encounter", Encounter)), Encounter())

    def turn(self):
        """The round, and whose turn it is: `(1, "Kira")`, or `(1, "pc slot")` while a side's slot is open."""
        encounter = self.encounter()
        if encounter.open_slot:
            return encounter.round, f"{encounter.open_slot} slot"
        return encounter.round, {who.id: who.name for who in self.characters()}.get(encounter.current)

    def present_turn(self):
        """All that has been done in the turn so far."""
        return next(iter(self.records("turn", Turn)), Turn())

    def destiny(self):
        """Light points, and dark."""
        pool = next(iter(self.records("destiny", Destiny)), Destiny())
        return pool.light, pool.dark

    def attacks(self):
        """Every attack that is kept, oldest first."""
        return self.records("attack", self.game().attack_type)

    def waiting(self):
        """The attacks that wait for Apply."""
        return [attack for attack in self.attacks() if attack.state == "pending"]

    # Characters

    def characters(self):
        return self.records("character", self.game().character_type)

    def names(self):
        return [who.name for who in self.characters()]

    def who(self, name):
        return {who.name: who for who in self.characters()}[name]

    def vitals(self, name):
        return self.game().vitals(self.who(name))

    def _gauge(self, name, label):
        return {gauge.label: (gauge.value, gauge.maximum) for gauge in self.vitals(name).gauges}[label]

    def wounds(self, name):
        """Wounds, and their threshold."""
        return self._gauge(name, "Wounds")

    def strain(self, name):
        """Strain, and its threshold."""
        return self._gauge(name, "Strain")

    def stamina(self, name):
        """Stamina Points, and their maximum."""
        return self._gauge(name, "Stamina")

    def standing(self, name):
        """How many of a minion group stand, and of how many."""
        return self.vitals(name).standing

    def state(self, name):
        """The rules' word for someone who is out of the fight, such as "Incapacitated", or else ""."""
        return self.vitals(name).state

    def statuses(self, name):
        """Conditions and other passing states, each with the time that it has left or with None."""
        return {status.name: status.amount for status in self.vitals(name).statuses}

    def injuries(self, name):
        """The names of the unhealed Critical Injuries."""
        return [injury.name for injury in self.who(name).unhealed]

    # What the last line did

    def events(self, kind=Event, of=None):
        """The last line's events of one kind: all of them, or those that befell the character named `of`."""
        beats = [beat for entry in self.entries() for beat in entry.beats]
        if of is not None:
            beats = [beat for beat in beats if beat.subject and beat.subject.name == of]
        return [event for beat in beats for event in beat.events if isinstance(event, kind)]

    def event(self, kind, of=None):
        """The last line's only event of a kind."""
        events = self.events(kind, of)
        assert len(events) == 1, f"{len(events)} of {kind.__name__} among {self.events()}"
        return events[0]

    def told(self, kind, **fields):
        """Require that the last line made an event with these fields: `table.told(Struck, soak=3, taken=8)`."""
        assert fields in [{name: getattr(event, name) for name in fields} for event in self.events(kind)]
