"""What reading a spreadsheet takes and gives."""

import datetime
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cricket_score.match.entries import Score

Outcome = Literal["scores", "tie", "no result", "conceded"]


@dataclass(frozen=True)
class Options:
    """Answers to what a file may leave ambiguous."""

    dates: str | None = None  # "dmy" or "mdy"
    wickets_first: bool = False
    encoding: str | None = None


class ResultRow(NamedTuple):
    """A match, of which `first` batted first. Level scores always come as a tie."""

    where: str
    date: datetime.date | None
    first: str
    second: str
    scores: tuple[Score, Score] | None
    outcome: Outcome
    winner: str | None  # `first` or `second`; for a tie, only if it was awarded
    notes: str = ""


class Member(NamedTuple):
    where: str
    player: str
    team: str = ""
    group: str = ""


class FixtureRow(NamedTuple):
    where: str
    first: str
    second: str
    date: datetime.date | None = None
    round: int | None = None
    board: str = ""


class Column(NamedTuple):
    """How a column was read, such as `column C`, `Score`, `first side's score`."""

    where: str
    heading: str
    meaning: str


@dataclass
class Reading:
    """All that a file holds. `notes` are sentences on what was assumed or skipped."""

    results: list[ResultRow] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    fixtures: list[FixtureRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
