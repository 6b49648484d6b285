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
