"""What SQLite and the disk raise, in words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from cricket_score.errors import Refused
from cricket_score.names import printable
from cricket_score.store import backups
from cricket_score.store.connecting import Unfit

_READ_ONLY = "is read-only, or its folder is. Allow changes to it, or copy it elsewhere and use --db"
_FULL = "could not be written: the disk is full or failing. Free some space, then try again"
_TROUBLE = {
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": _FULL,
    "SQLITE_READONLY": _READ_ONLY,
    "SQLITE_CANTOPEN": "could not be opened. Check that you may use it and its folder, and that the disk has room",
    "SQLITE_BUSY": "is held by another program. Close that program, then try again",
    "SQLITE_CONSTRAINT": 'would not take that change. Try again, and if it happens again type "cricket-score verify"',
}


class StoreTrouble(Refused):
    """The file could not be read or written. The request itself may have been good."""


def trouble(club: Path, why: str) -> StoreTrouble:
    return StoreTrouble(printable(f"The club's file {club} {why}."))


def read_only(club: Path) -> bool:
    """By its permissions, which hold for an administrator too. On Windows, a folder's flag means something else."""
    places = [club] if os.name == "nt" else [club, club.parent]
    return any(place.exists() and not place.stat().st_mode & 0o222 for place in places)


def check_writable(club: Path) -> None:
    if not club.parent.is_dir():
        raise trouble(club, f"cannot be made: there is no folder {club.parent}. Make it, or mend --db")
    if read_only(club):
        raise trouble(club, _READ_ONLY)


@contextmanager
def diagnosing(path: Path) -> Iterator[None]:
    """Raises `Unfit` where the file itself is at fault, and `StoreTrouble` where the disk or another program is."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        kind = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        if kind in _TROUBLE:
            raise trouble(path, _TROUBLE[kind]) from error
        why = "is damaged, or is not a club file" if kind == "SQLITE_NOTADB" else f"is damaged ({cause})"
        raise Unfit(why) from error
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise trouble(
            path, f"could not be used ({where}{error.strerror}). Check that the disk has room and may be written"
        ) from error


@contextmanager
def explaining(club: Path) -> Iterator[None]:
    try:
        with diagnosing(club):
            yield
    except Unfit as unfit:
        words = f"The club's file {club} {unfit}. It has been left untouched.\n{backups.advice(club)}"
        raise StoreTrouble(printable(words)) from unfit
