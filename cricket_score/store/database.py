"""The club's file. Every use of it is one transaction, through `read` or `write`."""

import datetime
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import create_engine
from sqlalchemy.pool import NullPool, StaticPool
from sqlmodel import Session

from cricket_score.errors import Refused
from cricket_score.store import backups, connecting, migrations, trouble
from cricket_score.store.connecting import Unfit
from cricket_score.store.trouble import StoreTrouble

__all__ = ["Database", "StoreTrouble", "driver", "in_memory"]

P = ParamSpec("P")
T = TypeVar("T")

# Up to this size, checking every page on opening takes a few milliseconds. A larger file is checked by its
# daily backup, and by SQLite wherever a command reads it.
_CHECKED_ON_OPENING = 2 * 1024 * 1024


def driver(session: Session) -> sqlite3.Connection:
    connection = session.connection().connection.driver_connection
    assert isinstance(connection, sqlite3.Connection)
    return connection


@contextmanager
def in_memory(original: Path | None = None) -> Iterator[Session]:
    """An empty club, or a copy of a file, in the latest format."""
    with closing(connecting.connect(None)) as memory:
        if original:
            with connecting.frozen(original) as source:
                source.backup(memory)
        engine = create_engine("sqlite://", creator=lambda: memory, poolclass=StaticPool)
        with Session(engine, expire_on_commit=False, info={"memory": {}}) as session:
            driver(session).execute("BEGIN")
            migrations.upgrade(session.connection(), connecting.format_version(memory))
            yield session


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
        self._last_occasion = ""

    def read(self, job: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a job on the club as it stands at one moment. A missing file is an empty club."""
        with self.explaining():
            if self.path.exists():
                with self._session("BEGIN") as (session, version):
                    if version == migrations.latest():
                        return job(session, *args, **kwargs)
                if version and not trouble.read_only(self.path):
                    return self.write(job, *args, **kwargs)
            return self.rehearse(job, *args, **kwargs)

    def write(self, job: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a job whole or not at all. Once this returns, what it wrote is on the disk."""
        return self.write_after_backup("", job, *args, **kwargs)

    def write_after_backup(
        self, occasion: str, job: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A run of jobs for one occasion, such as the files of one import, shares the backup before the first."""
        with self.explaining(), self._writing:
            if not self.path.exists():
                with suppress(FileExistsError):  # another scorer made it first
                    return self._first_write(lambda session: job(session, *args, **kwargs))
            trouble.check_writable(self.path)
            # IMMEDIATE takes the write lock before anything is read, so no two writers see the same last ball.
            with self._session("BEGIN IMMEDIATE") as (session, version):
                if 0 < version < migrations.latest():
                    occasion = "upgrade"
                if version:
                    self._back_up_daily()
                with self._backup(occasion if version and occasion != self._last_occasion else ""):
                    if version < migrations.latest():
                        migrations.upgrade(session.connection(), version)
                    outcome = job(session, *args, **kwargs)
                    session.commit()
            self._last_occasion = occasion
            return outcome

    def rehearse(self, job: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a job that writes on a copy of the club in memory, and keeps nothing."""
        with self.explaining(), in_memory(self.path if self._is_made() else None) as session:
            return job(session, *args, **kwargs)

    def explaining(self) -> AbstractContextManager[None]:
        """Turns what SQLite and the disk raise into words."""
        return trouble.explaining(self.path)

    def _is_made(self) -> bool:
        if not self.path.exists():
            self._warn_if_lost()
            return False
        with self._session("BEGIN") as (_, version):
            return version > 0

    def _warn_if_lost(self) -> None:
        warning = f"The club's file {self.path} is missing, so this is a new, empty club.\n{backups.advice(self.path)}"
        if backups.listing(self.path) and not self.path.exists() and warning not in self.warnings:
            self.warnings.append(warning)

    def _first_write(self, job: Callable[[Session], T]) -> T:
        """The club is made in memory, so that a refusal leaves no file behind."""
        self._warn_if_lost()
        with in_memory() as session:
            memory, outcome = driver(session), job(session)
            session.commit()
            trouble.check_writable(self.path)
            sqlite3.connect(self.path).close()  # makes an empty file, unless there is one by now
            with connecting.alone(self.path) as file:
                if connecting.format_version(file):
                    raise FileExistsError
                memory.backup(file)
            return outcome

    @contextmanager
    def _session(self, begin: str) -> Iterator[tuple[Session, int]]:
        with Session(self._engine, expire_on_commit=False, info={"memory": self._memory}) as session:
            file = driver(session)
            file.execute(begin)
            version = connecting.format_version(file)
            if not version and backups.listing(self.path):
                raise Unfit("is damaged: it is empty, though it has held a club")
            if version and not self._checked:
                connecting.check_length(file, self.path)
                if self.path.stat().st_size <= _CHECKED_ON_OPENING:
                    connecting.check_pages(file)
                self._checked = True
            yield session, version

    def _back_up_daily(self) -> None:
        today = datetime.date.today()
        try:
            if self._backed_up != today and backups.daily_is_due(self.path):
                backups.rotate(self.path, "daily", backups.take(self.path, "daily"))
        except (OSError, Refused) as error:  # no reason to stop scoring
            self.warnings.append(f"Today's automatic backup could not be taken. {error}")
        self._backed_up = today

    @contextmanager
    def _backup(self, occasion: str) -> Iterator[None]:
        """One taken for a job that is then refused is not kept."""
        try:
            taken = backups.take(self.path, occasion) if occasion else None
        except (OSError, Refused) as error:
            raise StoreTrouble(f"A backup comes before each {occasion}, and it failed. {error}") from error
        try:
            yield
        except Refused:
            if taken:
                taken.unlink(missing_ok=True)
            raise
        finally:
            if taken and taken.exists():
                backups.rotate(self.path, occasion, taken)
