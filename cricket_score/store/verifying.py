"""Checking a club from its pages up, and working its summaries out afresh."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import String, bindparam, delete, select, type_coerce
from sqlmodel import Session, col

from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.store import cache, connecting, matches
from cricket_score.store.connecting import Unfit
from cricket_score.store.database import driver
from cricket_score.store.directory import directory
from cricket_score.store.matches import Stored
from cricket_score.store.seasons import seasons
from cricket_score.store.seats import Seats
from cricket_score.store.tables import FigureRow, MatchRow, SummaryRow

_CACHES = ("summary", "figure")
# Read as they are stored, since a damaged value may not fit its column's type.
_SUMMARY, _FIGURES = (
    select(*(type_coerce(column, String).label(column.name) for column in table.columns)).where(
        table.c.match_id == bindparam("number")
    )
    for table in map(SummaryRow.metadata.tables.__getitem__, _CACHES)
)


class Findings(NamedTuple):
    matches: int
    entries: int
    stale: list[str]  # what `rebuild` mends
    broken: list[str]  # what only a backup can


def verify(session: Session) -> Findings:
    _check_frame(session)
    stale, broken, entries = list[str](), list[str](), 0
    orphans = Counter((table, parent) for table, _, parent, _ in driver(session).execute("PRAGMA foreign_key_check"))
    for (table, parent), count in orphans.items():
        rows = counted(count, f"{table} row points", f"{table} rows point")
        (stale if table in _CACHES else broken).append(f"{rows} to a {parent} that is not there.")
    count = matches.count(session)
    for number, stored in _replayed(session):
        if stored is None:
            broken.append(f"Match {number}: its entries cannot be read.")
            continue
        entries += len(stored.book.steps)
        broken += (f"Match {number}: {words}." for words in _wrong_innings(stored))
        stale += (f"Match {number}: {words}." for words in _wrong_caches(session, stored))
    return Findings(count, entries, stale, broken)


def rebuild(session: Session) -> None:
    """A match that cannot be replayed keeps the summary it has, which is all that is left of it."""
    _check_frame(session)
    for table in SummaryRow, FigureRow:
        session.connection().execute(delete(table).where(col(table.match_id).not_in(select(col(MatchRow.id)))))
    for number, stored in _replayed(session):
        if stored:
            matches.summarise(session, stored, Seats(session, number))


def _check_frame(session: Session) -> None:
    """What every match depends on."""
    connecting.check_pages(driver(session), thorough=True)
    try:
        seasons(session)
    except (Refused, LookupError, TypeError) as error:
        raise Unfit("is damaged: its seasons cannot be read") from error


def _replayed(session: Session) -> Iterator[tuple[int, Stored | None]]:
    session.info["memory"].clear()
    for number in session.connection().scalars(select(col(MatchRow.id)).order_by(col(MatchRow.id))).all():
        try:
            stored = matches.load(session, number)
        except Unfit:
            stored = None
        yield number, stored


def _wrong_innings(stored: Stored) -> Iterator[str]:
    for number, (line, step) in enumerate(zip(stored.history.log, stored.book.steps, strict=True), 1):
        if line.innings != step.innings:
            yield f"entry {number} was made in innings {line.innings}, but now falls in innings {step.innings}"
            return


def _wrong_caches(session: Session, stored: Stored) -> Iterator[str]:
    summary, figures = matches.cached_rows(session, stored, Seats(session, stored.number))
    summary["date"] = summary["date"] and summary["date"].isoformat()
    kept_summary, kept_figures = (
        [row._asdict() for row in session.connection().execute(query, {"number": stored.number})]
        for query in (_SUMMARY, _FIGURES)
    )
    yield from _differences("the summary", next(iter(kept_summary), None), summary)
    kept, replayed = ({row["name_id"]: row for row in rows} for rows in (kept_figures, figures))
    for name_id in kept | replayed:
        name = directory(session).spelling.get(name_id, "somebody unknown")
        yield from _differences(f"the line of figures for {name}", kept.get(name_id), replayed.get(name_id))


def _differences(what: str, kept: cache.Row | None, replayed: cache.Row | None) -> Iterator[str]:
    if kept is None or replayed is None:
        yield f"{what} {'is missing' if kept is None else 'does not belong to it'}"
        return
    for column, value in replayed.items():
        if kept[column] != value:
            yield f"{what} has {column.replace('_', ' ')} {kept[column]}, but the entries give {value}"
