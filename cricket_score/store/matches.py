"""Loading a match, and the one way that a match is written."""

import datetime
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import itemgetter

from sqlalchemy import bindparam, delete, insert, update
from sqlalchemy.sql.compiler import SQLCompiler
from sqlmodel import Session, SQLModel, col, func, select

from cricket_score.match.entries import Join
from cricket_score.match.history import Change, History, logged
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details
from cricket_score.notation.sheets import Sheet
from cricket_score.store import cache, records
from cricket_score.store.connecting import Unfit
from cricket_score.store.seasons import find_season, seasons
from cricket_score.store.seats import Seats
from cricket_score.store.tables import FigureRow, MatchRow, Revision, Seat, SummaryRow

_REMEMBERED = 32  # matches kept replayed between transactions: more than a club has boards
_BATCH = 500

# Built once, since making a statement takes longer than running it, and these run for every ball.
_ADD_REVISION, _ADD_FIGURES = insert(Revision), insert(FigureRow)
_SET_SUMMARY = insert(SummaryRow).prefix_with("OR REPLACE")
_DROP_FIGURES = delete(FigureRow).where(col(FigureRow.match_id) == bindparam("number"))
_REVISIONS = (
    select(Revision.made, Revision.action, Revision.body)
    .where(Revision.match_id == bindparam("number"))
    .order_by(col(Revision.id))
)
_LATEST = (
    select(Revision.id, Revision.request, MatchRow.uid)
    .join(MatchRow)
    .where(Revision.match_id == bindparam("number"))
    .order_by(col(Revision.id).desc())
    .limit(1)
)


@dataclass(frozen=True)
class Stored:
    """A match as of one revision. Its scorebook and history are shared, so copy them before any change."""

    number: int
    id: str
    version: int  # the revision's number, which is higher after any change
    book: Scorebook
    history: History

    @property
    def details(self) -> Details:
        return self.history.details

    @property
    def status(self) -> str:
        """open (that is, in play), adjourned, finished or void."""
        return cache.status(self.book, self.details, self.history.adjourned)

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.book, self.details, self.id)


def _season_names(session: Session) -> dict[int, str]:
    return {season.id: season.name for season in seasons(session)}


def _season_id(session: Session, details: Details) -> int:
    season = find_season(session, details.season)
    assert season
    return season.id


def revisions(session: Session, number: int) -> Iterator[tuple[datetime.datetime, Change]]:
    seated, season_names = Seats(session, number).names, _season_names(session)
    for made, action, body in session.connection().execute(_REVISIONS, {"number": number}).all():
        yield datetime.datetime.fromisoformat(made), records.decode(action, body, seated, season_names)


def load(session: Session, number: int) -> Stored | None:
    """Replays the match only if it, or a name in it, has changed since this process last saw it."""
    latest = session.connection().execute(_LATEST, {"number": number}).first() if 0 < number < 2**63 else None
    if latest is None:
        return None
    version, request, uid = latest
    stamp = _stamp(session, version, request, Seats(session, number))
    known_stamp, known = session.info["memory"].get(number, (None, None))
    if known_stamp == stamp and isinstance(known, Stored):
        return known
    try:
        first, *rest = (change for _, change in revisions(session, number))
        history = History(first)
        for change in rest:
            history.fold(change)
        stored = Stored(number, uid, version, history.scorebook(), history)
    except (ValueError, LookupError, TypeError, AssertionError) as error:
        raise Unfit(f"is damaged: match {number} cannot be replayed") from error
    return _remember(session, stored, stamp)


def _stamp(session: Session, version: int, request: str, seats: Seats) -> object:
    # The request tells a revision from one of the same number that was rolled back or restored over.
    return version, request, seats.names, _season_names(session)


def _remember(session: Session, stored: Stored, stamp: object) -> Stored:
    memory = session.info["memory"]
    memory.pop(stored.number, None)
    memory[stored.number] = stamp, stored
    for oldest in list(memory)[:-_REMEMBERED]:
        memory.pop(oldest, None)
    return stored


def _revision_row(number: int, change: Change, seats: Seats, season: int, request: str = "") -> cache.Row:
    return {
        "match_id": number,
        "made": datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
        "request": request or os.urandom(12).hex(),
        "action": change.action,
        "body": records.encode(change, seats.seat, season),
    }


def revise(session: Session, stored: Stored, change: Change, request: str = "") -> Stored:
    """Appends a change that has been checked, and brings the summary up to date with it."""
    history = stored.history.copy()
    made = history.fold(change)
    book = Scorebook(history.setup) if made.setup else stored.book.up_to(made.at)
    for line in history.log[len(book.steps) :]:
        book.record(line.entry)
    seats, connection = Seats(session, stored.number), session.connection()
    row = _revision_row(stored.number, change, seats, _season_id(session, history.details), request)
    if made.setup or any(isinstance(line.entry, Join) for line in made.add):  # by undo or redo too, after a merge
        seats.check_sides(book)
    if seats.new_rows:
        connection.execute(insert(Seat), seats.new_rows)
    version = connection.execute(_ADD_REVISION, row).lastrowid
    stored = replace(stored, version=version, book=book, history=history)
    summarise(session, stored, seats)
    if seats.new_rows or change.setup:  # names as typed give way to the club's spelling
        return load(session, stored.number) or stored
    return _remember(session, stored, _stamp(session, version, row["request"], seats))


def cached_rows(session: Session, stored: Stored, seats: Seats) -> tuple[cache.Row, list[cache.Row]]:
    number, book, details = stored.number, stored.book, stored.details
    summary = cache.summary_row(number, book, details, stored.history.adjourned, _season_id(session, details), seats)
    return summary, cache.figure_rows(number, book, seats)


def summarise(session: Session, stored: Stored, seats: Seats) -> None:
    summary, figures = cached_rows(session, stored, seats)
    connection = session.connection()
    connection.execute(_SET_SUMMARY, summary)
    connection.execute(_DROP_FIGURES, {"number": stored.number})
    if figures:
        connection.execute(_ADD_FIGURES, figures)


class NewMatches:
    """Adds matches, written in batches. Call `flush` before reading any of them, and at the end."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._number = count(session)
        self._rows: dict[type[SQLModel], list[cache.Row]] = {
            table: [] for table in (MatchRow, Seat, Revision, SummaryRow, FigureRow)
        }

    def add(self, sheet: Sheet, action: str = "start", origin: str = "") -> int:
        """Gives the new match's number. Its season must exist."""
        book, details, uid, _ = sheet
        number, season = self._number + 1, _season_id(self._session, details)
        seats = Seats(self._session, number, stored=False)
        revision = _revision_row(number, Change(action, 0, 0, logged(book), 0, book.setup, details), seats, season)
        seats.check_sides(book)
        self._number = number
        self._rows[MatchRow].append({"id": number, "uid": uid or os.urandom(16).hex(), "origin": origin})
        self._rows[Seat] += seats.new_rows
        self._rows[Revision].append(revision)
        self._rows[SummaryRow].append(cache.summary_row(number, book, details, False, season, seats))
        self._rows[FigureRow] += cache.figure_rows(number, book, seats)
        if len(self._rows[MatchRow]) >= _BATCH:
            self.flush()
        return number

    def flush(self) -> None:
        connection = self._session.connection()
        for table, rows in self._rows.items():
            if rows and table in (Seat, FigureRow):  # the most numerous, and no value of theirs needs converting
                statement = insert(table).compile(connection)
                assert isinstance(statement, SQLCompiler) and statement.positiontup
                connection.exec_driver_sql(str(statement), [*map(itemgetter(*statement.positiontup), rows)])
            elif rows:
                connection.execute(insert(table), rows)
            rows.clear()


def with_status(session: Session, status: str) -> list[int]:
    query = select(SummaryRow.match_id).where(SummaryRow.status == status)
    return list(session.exec(query.order_by(col(SummaryRow.match_id))))


def last_touched(session: Session) -> tuple[int, int] | None:
    """The match that changed last, and its version: the highest in the club."""
    row = session.exec(select(Revision.match_id, Revision.id).order_by(col(Revision.id).desc()).limit(1)).first()
    return (row[0], row[1]) if row else None


def count(session: Session) -> int:
    return session.exec(select(func.max(MatchRow.id))).one() or 0


def version_of_request(session: Session, request: str) -> int | None:
    return session.exec(select(Revision.id).where(Revision.request == request)).first()


def identities(session: Session) -> list[tuple[int, str, str]]:
    """Each match's number, permanent id and origin."""
    return list(session.exec(select(MatchRow.id, MatchRow.uid, MatchRow.origin)))


def set_origin(session: Session, number: int, origin: str) -> None:
    session.connection().execute(update(MatchRow).where(col(MatchRow.id) == number).values(origin=origin))
