"""History is stored as JSON in zlib's format, since it is most of a table and is seldom read."""

import sqlite3
import zlib


def pack(text: str) -> bytes:
    """Compress JSON."""
    # zlib's usual buffers take four times as long to set up as a record takes to compress.
    packer = zlib.compressobj(wbits=14, memLevel=5)
    return packer.compress(text.encode()) + packer.flush()


def unpack(packed: bytes) -> str:
    """Give back the JSON that was packed."""
    return zlib.decompress(packed).decode()


def add_sql_functions(connection: sqlite3.Connection) -> None:
    """Let a connection's SQL call `pack` and `unpack`. Neither takes NULL."""
    connection.create_function("pack", 1, pack, deterministic=True)
    connection.create_function("unpack", 1, unpack, deterministic=True)
