"""The club's file. Every use of it is one transaction, through `read` or `write`."""

import datetime
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Engine, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool, StaticPool
from sqlmodel import Session

from cricket_score.errors import Refused
from cricket_score.names import printable
from cricket_score.store import backups, connecting, migrations
from cricket_score.store.connecting import Unfit

P = ParamSpec("P")
T = TypeVar("T")

# Up to this size, checking every page on opening takes a few milliseconds. A larger file is checked by its
# daily backup, and by SQLite wherever a command reads it.
_CHECKED_ON_OPENING = 2 * 1024 * 1024
_READ_ONLY = "is read-only, or its folder is. Allow changes to it, or copy it elsewhere and use --db"
_FULL = "could not be written: the disk is full or failing. Free some space, then try again"
_TROUBLE = {
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": _FULL,
    "SQLITE_READONLY": _READ_ONLY,
    "SQLITE_CANTOPEN": "could not be opened. Check that you may use it and its folder, and that the disk has room",
    "SQLITE_BUSY": "is held by another program. Close that program, then try again",
}


class StoreTrouble(Refused):
    """The file could not be read or written. The request itself may have been good."""


class Database:
    """Safe to share between threads. The file is open only during a transaction."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self.warnings: list[str] = []  # for the caller to show and clear
        self._engine = create_engine("sqlite://", creator=lambda: connecting.connect(self.path), poolclass=NullPool)
        self._memory: dict[Any, Any] = {}  # what `matches` remembers between transactions
        self._writing = threading.Lock()
        self._checked = False
        self._backed_up: datetime.date | None = None

    def read(self, job: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a job on the club as it stands at one moment. A missing file is an empty club."""
        with self.explaining():
            if self.path.exists():
                with self._session(self._engine, "BEGIN") as (session, version):
                    if version == migrations.latest():
                        return job(session, *args, **kwargs)
                if version:
                    return self.write(job, *args, **kwargs)
            with self._scratch() as (session, _):
                return job(session, *args, **kwargs)

    def write(self, job: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a job whole or not at all. Once this returns, what it wrote is on the disk."""
        return self.write_after_backup("", job, *args, **kwargs)

    def write_after_backup(
        self, occasion: str, job: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self.explaining(), self._writing:
            if not self.path.exists():
                with suppress(FileExistsError):  # another scorer made it first
                    return self._first_write(lambda session: job(session, *args, **kwargs))
            if not (self.path.stat().st_mode & 0o222 and self.path.parent.stat().st_mode & 0o222):
                raise self._trouble(_READ_ONLY)
            # IMMEDIATE takes the write lock before anything is read, so no two writers see the same last ball.
            with self._session(self._engine, "BEGIN IMMEDIATE") as (session, version):
                if 0 < version < migrations.latest():
                    occasion = "upgrade"
                with self._backup(occasion, bool(version)):
                    if version < migrations.latest():
                        migrations.upgrade(session.connection(), version)
                    outcome = job(session, *args, **kwargs)
                    session.commit()
            return outcome

    def rehearse(self, job: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a job that writes on a copy of the club in memory, and keeps nothing."""
        with self.explaining(), self._scratch(copied=self.path.exists()) as (session, _):
            return job(session, *args, **kwargs)

    def _first_write(self, job: Callable[[Session], T]) -> T:
        """The club is made in memory, so that a refusal leaves no file behind."""
        with self._scratch() as (session, memory):
            outcome = job(session)
            if not self.path.parent.is_dir():
                raise self._trouble(f"cannot be made: there is no folder {self.path.parent}. Make it, or mend --db")
            session.commit()
            connecting.copy(memory, self.path, overwrite=False)
            return outcome

    @contextmanager
    def _scratch(self, copied: bool = False) -> Iterator[tuple[Session, sqlite3.Connection]]:
        with closing(connecting.connect(None)) as memory:
            if copied:
                with closing(connecting.connect(self.path)) as source:
                    source.backup(memory)
            engine = create_engine("sqlite://", creator=lambda: memory, poolclass=StaticPool)
            with self._session(engine, "BEGIN") as (session, version):
                migrations.upgrade(session.connection(), version)
                yield session, memory

    @contextmanager
    def _session(self, engine: Engine, begin: str) -> Iterator[tuple[Session, int]]:
        with Session(engine, expire_on_commit=False, info={"memory": self._memory}) as session:
            driver = session.connection().connection.driver_connection
            assert isinstance(driver, sqlite3.Connection)
            driver.execute(begin)
            version = connecting.format_version(driver)
            if engine is self._engine and not self._checked:
                if self.path.stat().st_size <= _CHECKED_ON_OPENING:
                    connecting.check_pages(driver)
                self._checked = True
            yield session, version

    @contextmanager
    def _backup(self, occasion: str, worth_keeping: bool) -> Iterator[None]:
        """Takes the backups that are due. One taken for a job that is then refused is not kept."""
        today = datetime.date.today()
        if worth_keeping and self._backed_up != today:
            try:
                if backups.daily_is_due(self.path):
                    backups.rotate(self.path, "daily", backups.take(self.path, "daily"))
            except (OSError, sqlite3.OperationalError) as error:  # no reason to stop scoring
                self.warnings.append(f"Today's automatic backup could not be taken: {error}.")
            self._backed_up = today
        taken = backups.take(self.path, occasion) if occasion and worth_keeping else None
        try:
            yield
        except BaseException:
            if taken:
                taken.unlink(missing_ok=True)
            raise
        if taken:
            backups.rotate(self.path, occasion, taken)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns what SQLite and the disk raise into words."""
        try:
            yield
        except Unfit as unfit:
            raise self._unfit(str(unfit)) from unfit
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            kind = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
            if kind in _TROUBLE:
                raise self._trouble(_TROUBLE[kind]) from error
            why = "is damaged, or is not a club file" if kind == "SQLITE_NOTADB" else f"is damaged ({cause})"
            raise self._unfit(why) from error
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise self._trouble(
                f"could not be used ({where}{error.strerror}). Check that the disk has room and may be written"
            ) from error

    def _trouble(self, why: str) -> StoreTrouble:
        return StoreTrouble(printable(f"The club's file {self.path} {why}."))

    def _unfit(self, why: str) -> StoreTrouble:
        advice = (
            'No automatic backup is beside it. Check --db, or bring back your own with "cricket-score restore FILE"'
        )
        if kept := backups.listing(self.path):
            advice = f'The latest backup is {kept[-1]}; "cricket-score restore FILE" brings it back'
        return self._trouble(f"{why}. It has been left untouched.\n{advice}")
