"""Saying when a match breaks one of the club's records."""

from sqlmodel import Session

from cricket_score.league.records import fallen
from cricket_score.match.summary import figures, summary
from cricket_score.store.matches import Stored
from cricket_score.store.performances import contenders
from cricket_score.store.seasons import season_ids


def broken_records(session: Session, stored: Stored) -> list[str]:
    """For a match that has just finished."""
    book, number = stored.book, stored.number
    earlier = contenders(session, season_ids(session, book.setup.game), but_match=number)
    return fallen(summary(book, stored.details, number), figures(book), *earlier)
