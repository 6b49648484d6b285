"""Opening an SQLite file safely, and telling whether it is a club's."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from cricket_score.store import migrations

WAIT_SECONDS = 120  # for another writer: longer than the largest import takes


class Unfit(Exception):
    """The file is not one that this release can use; the message says why."""


def connect(path: Path | None) -> sqlite3.Connection:
    """Opens a file that exists, or with None a club in memory. Transactions are the caller's to begin."""
    if path is not None and not path.is_file():
        raise Unfit("is a folder, not a file" if path.is_dir() else "is not there")
    connection = sqlite3.connect(
        path or ":memory:", timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        # The default rollback journal keeps the club in one file that can be copied at any time, which WAL does
        # not. EXTRA also syncs the journal's removal, without which a power cut could undo the last commit.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # an anonymous player's name must not linger
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def format_version(connection: sqlite3.Connection) -> int:
    """0 for an empty file."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return 0
    if application != migrations.APPLICATION_ID or version < 1:
        raise Unfit("is not a cricket-score club file")
    if version > migrations.latest():
        raise Unfit(f"comes from a newer release of cricket-score (format {version}), so install that to open it")
    return int(version)


def check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Unfit("is damaged")


def copy(source: sqlite3.Connection, target: Path, overwrite: bool = True) -> None:
    """A whole, checked copy as of one moment, or none. Without `overwrite`, may raise FileExistsError."""
    draft = target.with_name(f".cricket-score-{os.urandom(6).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
        with closing(connect(draft)) as copied:
            source.backup(copied)
            check_pages(copied)
        if overwrite:
            draft.replace(target)
        else:
            _name_exclusively(draft, target)
        _sync_folder(target.parent)
    finally:
        for litter in draft, draft.with_name(draft.name + "-journal"):
            with suppress(OSError):
                litter.unlink()


def _name_exclusively(draft: Path, target: Path) -> None:
    try:
        target.hardlink_to(draft)
    except (OSError, NotImplementedError):  # memory sticks have no links
        if target.exists():
            raise FileExistsError(target) from None
        draft.rename(target)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot, and need not
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
