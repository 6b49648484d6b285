"""Which match is meant."""

from collections.abc import Iterable

from sqlmodel import Session

from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.store import matches
from cricket_score.store.matches import Stored

_MOST_LISTED = 12


def numbered(session: Session, number: int) -> Stored:
    if stored := matches.load(session, number):
        return stored
    raise Refused(
        f"There is no match {number}: the club has {counted(matches.count(session), 'match', 'matches')}. "
        '"cricket-score match list" shows them.'
    )


def in_play(session: Session, most: int = _MOST_LISTED) -> list[Stored]:
    """The latest so many matches in play, by number."""
    return [numbered(session, number) for number in matches.with_status(session, "open")[-most:]]


def heading(stored: Stored) -> str:
    return f"Match {stored.number}: {commentary.title(stored.book)}"


def listing(playing: Iterable[Stored]) -> list[str]:
    """A line for each match, to choose from."""
    return [f"  {heading(stored)}. {commentary.scoreline(stored.book)}" for stored in playing]


def chosen(session: Session, number: int | None = None, writing: bool = False) -> Stored:
    """The match numbered, else the one in play, else the last one touched."""
    if number is not None:
        return numbered(session, number)
    playing = matches.with_status(session, "open")
    if len(playing) == 1:
        return numbered(session, playing[0])
    if playing and writing:
        lines = listing(in_play(session))
        raise Refused("\n".join([f"{len(playing)} matches are in play. Say which with --match N:", *lines]))
    if last := matches.last_touched(session):
        return numbered(session, last[0])
    raise Refused('There is no match yet. Start one with "cricket-score new SIDE SIDE".')
