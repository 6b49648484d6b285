"""What the club says back after a change to a match."""

from collections.abc import Sequence
from typing import NamedTuple

from cricket_score.errors import Refused
from cricket_score.store.matches import Stored


class Reply(NamedTuple):
    match: Stored  # as it now stands
    said: Sequence[str]  # what was recorded, a sentence or two each
    warnings: Sequence[str] = ()


class Stale(Refused):
    """Another scorer has changed the match since this one last saw it."""


def check_seen(stored: Stored, seen: int | None) -> None:
    if seen is not None and seen != stored.version:
        raise Stale(
            f"Another scorer has changed match {stored.number} since you last saw it. "
            "Look at how it stands now, then try again if that is still right."
        )
