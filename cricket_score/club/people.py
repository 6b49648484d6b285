"""Finding a player or a side by name."""

from sqlmodel import Session

from cricket_score import names
from cricket_score.errors import Refused, choices
from cricket_score.store.directory import directory


def known(session: Session, name: str, what: str = "player") -> int:
    """The number of the name, after merges."""
    club = directory(session)
    number = club.find(name)
    if number is None:
        raise Refused(f"The club has no {what} called {names.quoted(name)}. {choices(name, club.everyone())}")
    return club.root(number)
