"""Checking a club from its pages up."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.store import connection
from cricket_score.store.database import Store
from cricket_score.store.errors import CorruptFile
from cricket_score.store.matches import Row, StoredMatch

_CACHES = ("summary", "figure")


class Findings(NamedTuple):
    """What a check of the club has found."""

    matches: int
    entries: int
    stale: list[str]  # what rebuilding the summaries mends
    broken: list[str]  # what only a backup can


def verify(store: Store) -> Findings:
    """Check every page and link, then replay each match and compare it with what is stored about it."""
    check_structure(store)
    stale, broken, matches, entries = list[str](), list[str](), 0, 0
    orphans = Counter((table, parent) for table, _, parent, _ in store.sqlite.execute("PRAGMA foreign_key_check"))
    for (table, parent), count in orphans.items():
        rows = counted(count, f"{table} row points", f"{table} rows point")
        (stale if table in _CACHES else broken).append(f"{rows} to a {parent} that is not there.")
    for number, match in store.matches.replay_all():
        matches += 1
        if match is None:
            broken.append(f"Match {number}: its entries cannot be read.")
            continue
        entries += len(match.book.steps)
        broken += (f"Match {number}: {words}." for words in _wrong_innings(match))
        stale += (f"Match {number}: {words}." for words in _wrong_caches(store, match))
    return Findings(matches, entries, stale, broken)


def check_structure(store: Store) -> None:
    """Refuse a file whose pages or seasons are damaged, since every match depends on them."""
    connection.check_pages(store.sqlite, thorough=True)
    try:
        _ = store.seasons.all
    except (Refused, LookupError, TypeError) as error:
        raise CorruptFile("is damaged: its seasons cannot be read") from error


def _wrong_innings(match: StoredMatch) -> Iterator[str]:
    for number, (line, step) in enumerate(zip(match.history.log, match.book.steps, strict=True), 1):
        if line.innings != step.innings:
            yield f"entry {number} was made in innings {line.innings}, but now falls in innings {step.innings}"
            return


def _wrong_caches(store: Store, match: StoredMatch) -> Iterator[str]:
    summary, figures = store.matches.cache_rows(match)
    summary["date"] = summary["date"] and summary["date"].isoformat()
    kept_summary, kept_figures = (_raw_rows(store, table, match.number) for table in _CACHES)
    yield from _differences("the summary", next(iter(kept_summary), None), summary)
    kept, replayed = ({row["name_id"]: row for row in rows} for rows in (kept_figures, figures))
    for name_id in kept | replayed:
        name = store.names.rows[name_id].name if name_id in store.names.rows else "somebody unknown"
        yield from _differences(f"the line of figures for {name}", kept.get(name_id), replayed.get(name_id))


def _raw_rows(store: Store, table: str, number: int) -> list[Row]:
    """Read a match's rows as they are stored, since a damaged value may not fit its column's type."""
    rows = store.session.connection().exec_driver_sql(f"SELECT * FROM {table} WHERE match_id = ?", (number,))
    return [dict(row) for row in rows.mappings()]


def _differences(what: str, kept: Row | None, replayed: Row | None) -> Iterator[str]:
    if kept is None or replayed is None:
        yield f"{what} {'is missing' if kept is None else 'does not belong to it'}"
        return
    for column, value in replayed.items():
        if kept[column] != value:
            yield f"{what} has {column.replace('_', ' ')} {kept[column]}, but the entries give {value}"
