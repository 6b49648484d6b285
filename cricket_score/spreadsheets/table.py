"""What reading a spreadsheet takes and gives, and the walk down a table that results and rosters share."""

import datetime
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cricket_score import limits, names
from cricket_score.english import counted
from cricket_score.errors import Faults, Note, Refused
from cricket_score.match.entries import Score
from cricket_score.spreadsheets.grid import Row, shown
from cricket_score.spreadsheets.guards import ERRORS, REMARK, RULE, Verbatim, is_blank
from cricket_score.spreadsheets.headings import Layout

_MOST_NOTES = 50

Cells = dict[str, str]  # a row's filled cells, by their columns' roles
Outcome = Literal["scores", "tie", "no result", "conceded"]


@dataclass(frozen=True)
class Options:
    """Answers to what a file may leave ambiguous."""

    dates: str | None = None  # "dmy" or "mdy"
    wickets_first: bool = False
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # a meaning, by heading or by "column C"
    year: int | None = None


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
    """A player on a roster."""

    where: str
    player: str
    team: str = ""
    group: str = ""


class FixtureRow(NamedTuple):
    """A match that is still to be played."""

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
    warnings: list[Note] = field(default_factory=list)


@dataclass
class Findings:
    """What one file has given so far, over all its sheets."""

    options: Options
    reading: Reading = field(default_factory=Reading)
    faults: Faults = field(default_factory=Faults)
    row_notes: int = 0
    sides: set[str] = field(default_factory=set)
    _spellings: dict[str, str] = field(default_factory=dict)
    _names: dict[str, str] = field(default_factory=dict)  # those checked already, since checking is slow

    def fault(self, where: str, refusal: Refused) -> None:
        """Record what is wrong at a place, to be told with the file's other faults."""
        self.faults.add(refusal, f"{where}:")

    def note(self, where: str, what: str) -> None:
        """Say something about a whole sheet or column."""
        self.reading.notes.append(f"{where}: {what}" if where else what)

    def warn(self, where: str, what: str) -> None:
        """Warn of something that is taken in though it seems wrong, unless there has been too much of that to read."""
        if len(self.reading.warnings) < _MOST_NOTES:
            self.reading.warnings.append(Note(f"{where}: {what}"))

    def note_row(self, where: str, what: str) -> None:
        """Say something about one row, unless there has been too much of that to read."""
        self.row_notes += 1
        if self.row_notes <= _MOST_NOTES:
            self.note(where, what)

    def name(self, text: str, what: str) -> str:
        """Check a name, and spell it as the file first spelled it."""
        if text in ERRORS and not isinstance(text, Verbatim):
            raise Refused(f"The {what} is {text}, which is a spreadsheet's error. Type the name.")
        if text not in self._names:
            name = names.checked(text, what)
            self._names[text] = self._spellings.setdefault(names.key(name), name)
        return self._names[text]

    def side(self, text: str) -> str:
        """Check a side's name, and count it towards the limit."""
        name = self.name(text, "side's name")
        self.sides.add(name)
        return name

    def finish(self) -> None:
        """Refuse the file if anything in it was wrong, and say how many notes were left out."""
        self.faults.raise_if_any()
        if len(self.sides) > limits.SEASON_SIDES:
            raise Refused(
                f"The file names {len(self.sides):,} sides, which is past the limit of "
                f"{limits.SEASON_SIDES} in a season. Split it into seasons."
            )
        if self.row_notes > _MOST_NOTES:
            self.note("", f"Not listed: {counted(self.row_notes - _MOST_NOTES, 'more row')} skipped or noted.")


@dataclass
class Table:
    """One sheet's rows, with the layout that its headings give."""

    name: str
    rows: list[Row]  # of the whole sheet
    layout: Layout
    findings: Findings

    def __post_init__(self) -> None:
        self.header = self.rows[self.layout.at]  # the lower, if the headings take two rows
        self.body = self.rows[self.layout.at + 1 :]

    def column(self, role: str) -> Iterator[tuple[str, str]]:
        """Give the place and the text of each filled cell of a column."""
        if (column := self.layout.columns.get(role)) is not None:
            for row in self.body:
                if column < len(row.cells) and not is_blank(row.cells[column]):
                    yield row.where, row.cells[column]

    def read_rows(self, read: Callable[[Row, Cells], None]) -> None:
        """Read every row, going on past a faulty one so that all faults are told at once."""
        headings = " ".join(self.header.cells).strip().lower()
        roles, name_columns = list(self.layout.columns.items()), self.layout.name_columns()
        for row in self.body:
            guarded = {n for n in name_columns if n < len(row.cells) and isinstance(row.cells[n], Verbatim)}
            whole = " ".join(row.cells).strip().lower()
            if not guarded and (whole == headings or RULE.fullmatch(whole)):
                continue
            if not guarded and REMARK.fullmatch(whole):
                self.skip(row, "it is a total or a comment")
                continue
            cells = {
                role: row.cells[column]
                for role, column in roles
                if column < len(row.cells) and (column in guarded or not is_blank(row.cells[column]))
            }
            try:
                if len(row.cells) > max(self.header.width, len(self.layout.headings)):
                    raise Refused(
                        f"{shown(row)} has more cells than there are headings. "
                        'Put quotation marks round any cell that holds a separator, as in "5,1".'
                    )
                read(row, cells)
            except Refused as refusal:
                self.findings.fault(row.where, refusal)

    def skip(self, row: Row, why: str) -> None:
        """Note that a row was left out, and why."""
        self.findings.note_row(row.where, f"Skipped {shown(row)}: {why}.")
