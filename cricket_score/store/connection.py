"""Opening an SQLite file safely, and telling whether it is a club's.

Only SQLite may open a file that is in use: on POSIX, closing any other handle on it drops this process's locks.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cricket_score.store import migrations
from cricket_score.store.errors import CorruptFile, ForeignFile

WAIT_SECONDS = 120  # for another writer: longer than the largest import takes


def companions(path: Path) -> list[Path]:
    """List the files in which SQLite keeps a file's unfinished changes."""
    return [path.with_name(path.name + ending) for ending in ("-journal", "-wal", "-shm")]


def connect(path: Path | None) -> sqlite3.Connection:
    """Open a file that exists, or with None a club in memory. Transactions are the caller's to begin."""
    if path is not None:
        _look_before_opening(path)
    connection = sqlite3.connect(
        path or ":memory:", timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        # The default rollback journal keeps the club in one file that can be copied at any time, which WAL does
        # not. EXTRA also syncs the journal's removal, without which a power cut could undo the last commit.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # an anonymous player's name must not linger
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _look_before_opening(path: Path) -> None:
    if not path.is_file():
        raise CorruptFile("is a folder, not a file" if path.is_dir() else "is not there")
    if path.stat().st_size == 1 and path.read_bytes() != b"S":  # SQLite would take it for empty, and write over it
        raise CorruptFile("is damaged, or is not a club file")
    if companions(path)[1].exists():  # merely opening it would fold another program's log into its file
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as unlocked:
            if unlocked.execute("PRAGMA application_id").fetchone() != (migrations.APPLICATION_ID,):
                raise ForeignFile


@contextmanager
def exclusive(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a connection that keeps everybody else waiting, with no transaction open, as `backup` into it requires."""
    with closing(connect(path)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("ROLLBACK")
        yield connection


def format_version(connection: sqlite3.Connection) -> int:
    """Read a club file's format, which is 0 for an empty file."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return 0
    if application != migrations.APPLICATION_ID or version < 1:
        raise ForeignFile
    if version > migrations.latest():
        raise CorruptFile(f"comes from a newer release of cricket-score (format {version}), so install that to open it")
    return int(version)


def check_length(connection: sqlite3.Connection, path: Path) -> None:
    """Refuse a file whose last page is cut short. SQLite would read the lost end as noughts."""
    pages, size = connection.execute("SELECT * FROM pragma_page_count, pragma_page_size").fetchone()
    if (pages - 1) * size < path.stat().st_size < pages * size:
        raise CorruptFile("is damaged: its end is missing")


def check_pages(connection: sqlite3.Connection, thorough: bool = False) -> None:
    """Refuse a file with a damaged page. `thorough` also compares each index with its table."""
    if connection.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone() != ("ok",):
        raise CorruptFile("is damaged")


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a club's file as of one moment, once it is known to be whole and of a format this release reads."""
    with closing(connect(path)) as connection:
        connection.execute("BEGIN")
        if not format_version(connection):
            raise CorruptFile("is damaged, or has never held a club: it is empty")
        check_length(connection, path)
        check_pages(connection)
        yield connection
