"""The database as a file: claiming it, creating it, bringing it up to date, and copying it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import filelock

from bot.store import packing
from bot.store.partials import written_whole
from bot.store.shapes import chain

OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
LOG_BYTES = 8 * 2**20

# For every connection. On macOS a plain fsync stops at the drive's cache, and elsewhere `fullfsync` does nothing.
# SQLite folds its write-ahead log into the file at 4 MB, but without a size limit would never shrink it again.
PRAGMAS = f"""
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = {LOG_BYTES};
"""

_IN_EVERY_FORMAT = {"tables", "channels", "records", "actions"}
_PAGES_AT_A_TIME = 2_000


class UnusableDatabase(Exception):
    """A database that cannot be used, with the reason in one sentence."""


class Claimed(UnusableDatabase):
    """Another process is the database's writer."""


def read_migrations(folder: Traversable) -> list[str]:
    """Read the scripts that are named like `001_first.sql`, in order. File managers and editors leave other files."""
    names = sorted(file.name for file in folder.iterdir() if file.name[0].isdigit() and file.name.endswith(".sql"))
    return [(folder / name).read_text(encoding="utf-8") for name in names]


MIGRATIONS = read_migrations(files(__package__) / "migrations")


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a plain connection, for work that no player waits on. Writing through it needs the `claim`."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(PRAGMAS)
        packing.add_sql_functions(connection)
        yield connection


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Be a database's only writer. The claim ends with the process, however that ends.

    It is a lock on a file beside the database, so other programs can still read the database itself.
    """
    _require_sqlite()
    with explaining(f"The database {path} cannot be written", "; see BACTA_DATABASE"):
        if path.exists():
            format_of(path)  # Put no lock beside a file that is not ours.
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = _lock(path)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise Claimed(
                f"Another Bacta is using the database {path}, so stop that one or give this one its own BACTA_DATABASE."
            ) from None
    try:
        yield
    finally:
        lock.release()


def is_claimed(path: Path) -> bool:
    """Tell whether a process holds the `claim` just now."""
    try:
        with _lock(path):
            return False
    except filelock.Timeout:
        return True


def _lock(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(f"{path.resolve()}.lock", blocking=False)


def prepare(path: Path) -> None:
    """Create a database, or migrate one after a backup. A file that this version cannot use is left untouched."""
    with explaining(f"The database {path} cannot be written", "; see BACTA_DATABASE"):
        if not path.exists():
            _create(path)
        version = format_of(path)
        with connected(path) as connection:
            shape = _shape_of(connection)
        if version < len(MIGRATIONS) or shape < chain.newest():
            # It is not checked, as a backup is. That takes far longer than copying, and the bot has yet to start.
            suffix = f"format-{version}" if version < len(MIGRATIONS) else f"format-{version}.{shape}"
            with written_whole(path.with_name(f"{path.name}.{suffix}")) as partial:
                _copy(path, partial)
        with connected(path) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            _migrate(connection, version)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")  # Proves that it can be written.


def format_of(path: Path) -> int:
    """Give a database's format, refusing a file that is not Bacta's or that is from a newer version."""
    if not path.exists():
        raise UnusableDatabase(f"There is no database at {path}; see BACTA_DATABASE.")
    if path.is_file() and path.stat().st_size == 0:
        raise UnusableDatabase(f"The database {path} is empty, so restore a backup, or remove it to start anew.")
    with explaining(f"The database {path} cannot be read", "; see BACTA_DATABASE"), connected(path) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        shape = _shape_of(connection)
    if version > len(MIGRATIONS):
        raise UnusableDatabase(
            f"The database {path} is in format {version}, from a newer Bacta than this one "
            f"(format {len(MIGRATIONS)}), so upgrade Bacta."
        )
    if shape > chain.newest():
        raise UnusableDatabase(
            f"The database {path} is in format {version}.{shape}, from a newer Bacta than this one "
            f"(format {len(MIGRATIONS)}.{chain.newest()}), so upgrade Bacta."
        )
    if version < 1 or not names >= _IN_EVERY_FORMAT:
        raise UnusableDatabase(f"The file {path} is not a database of Bacta's; see BACTA_DATABASE.")
    return int(version)


def _shape_of(connection: sqlite3.Connection) -> int:
    """Give the newest shape of JSON that a database may hold. Before format 3 there was only the first."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'newest_shape'").fetchall():
        return 0
    return int(connection.execute("SELECT shape FROM newest_shape").fetchone()[0])


def back_up(path: Path, copy: Path) -> None:
    """Copy a database as it is at one instant, even while a bot is writing to it. A damaged one is not copied."""
    _require_sqlite()
    with explaining(f"The database {path} could not be copied to {copy}"):
        version = format_of(path)
        if copy.exists():
            raise UnusableDatabase(f"{copy} exists already, so give the backup a new file name.")
        with written_whole(copy) as partial:
            _copy(path, partial)
            with connected(partial) as connection:
                if not _is_sound(connection, version):
                    raise UnusableDatabase(
                        f"The database {path} is damaged, so it was not copied; restore an earlier backup."
                    )


def _require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise UnusableDatabase(
            f"Bacta needs SQLite {needed} or later and this Python has {sqlite3.sqlite_version}, so use a newer Python."
        )


@contextmanager
def explaining(what_failed: str, advice: str = "") -> Iterator[None]:
    """Turn an error of the disk's or of SQLite's into one sentence for the host."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{what_failed} ({error}){advice}.") from error


def _create(path: Path) -> None:
    """Make a database whole or not at all, so that a kill leaves no empty file to be refused at the next start."""
    path = path.resolve()
    log = path.with_name(f"{path.name}-wal")
    if log.exists():  # SQLite would play it into the new file.
        raise UnusableDatabase(f"The database {path} is gone but {log.name} is not, so put it back or remove that too.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as partial, connected(partial) as connection:
        _migrate(connection, 0)


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
    connection.execute("UPDATE newest_shape SET shape = ?", (chain.newest(),))


def _copy(path: Path, copy: Path) -> None:
    with connected(copy) as target, connected(path) as source:
        # Reading holds one instant, where otherwise each of the bot's commits would start the copy again.
        source.execute("BEGIN")
        source.execute("PRAGMA user_version").fetchone()
        # Python handles signals only while its own code runs, which the callback gives it the chance to do.
        source.backup(target, pages=_PAGES_AT_A_TIME, progress=lambda *_: None)


def _is_sound(connection: sqlite3.Connection, version: int) -> bool:
    """Check SQLite's own structure, and then the JSON, whose bytes that check does not look at."""
    unreadable = """
        SELECT 1 FROM records WHERE body IS NOT NULL AND NOT json_valid(body)
        UNION ALL SELECT 1 FROM records WHERE packed_body IS NOT NULL AND NOT json_valid(unpack(packed_body))
        UNION ALL SELECT 1 FROM actions WHERE NOT json_valid(unpack(packed_entry))
        UNION ALL SELECT 1 FROM actions WHERE NOT json_valid(unpack(packed_changes))
    """
    try:
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            return False
        # Format 1 has other columns.
        return version == 1 or not connection.execute(unreadable).fetchall()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_ERROR")):  # The second is `unpack` failing.
            return False
        raise
