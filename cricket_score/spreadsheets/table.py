"""The rows under a sheet's headings, and what is gathered while they are read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from cricket_score import limits, names
from cricket_score.errors import Refused
from cricket_score.spreadsheets.grid import Row, shown
from cricket_score.spreadsheets.layout import Layout
from cricket_score.spreadsheets.reading import Options, Reading

MOST_FAULTS = 20
MOST_NOTES = 50

Cells = dict[str, str]

_NOTHING = frozenset({"-", "--", "---", "–", "—", "?", "n/a", "#n/a", "na", "null", "none", "nan", "\\n"})
_ALSO_NAMES = frozenset({"Nan", "Na"})
_COMMENT = re.compile(r"#(?: .*)?|(?:last updated|updated|printed|generated|exported) .*|(?:source|notes?):.*")
_TOTAL = re.compile(r"(?:(?:grand |sub ?)?totals?|sum|average|count)(?: ?players)?[\W\d]*(?:players|matches)?")
_RULE = re.compile(r"[-=_:+|'*~ ]*")
_ERRORS = frozenset({"#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!"})


@dataclass
class Findings:
    """What one file has given so far, over all its sheets."""

    options: Options
    reading: Reading = field(default_factory=Reading)
    faults: list[str] = field(default_factory=list)
    row_notes: int = 0
    sides: set[str] = field(default_factory=set)
    _spellings: dict[str, str] = field(default_factory=dict)
    _names: dict[str, str] = field(default_factory=dict)

    def fault(self, where: str, what: object) -> None:
        if len(self.faults) == MOST_FAULTS:
            raise Refused("\n".join([*self.faults, "There are more. Mend these, then import it again."]))
        self.faults.append(f"{where}: {what}")

    def note(self, where: str, what: str) -> None:
        """Say something about a whole sheet or column."""
        self.reading.notes.append(f"{where}: {what}" if where else what)

    def note_row(self, where: str, what: str) -> None:
        """Say something about one row, unless there has been too much of that to read."""
        self.row_notes += 1
        if self.row_notes <= MOST_NOTES:
            self.note(where, what)

    def name(self, text: str, what: str) -> str:
        """A checked name, spelled as the file first spelled it."""
        if text not in self._names:
            if text in _ERRORS:
                raise Refused(f"The {what} is {text}, which is a spreadsheet's error. Type the name.")
            name = names.checked(text, what)
            self._names[text] = self._spellings.setdefault(names.key(name), name)
        return self._names[text]

    def side(self, text: str) -> str:
        name = self.name(text, "side's name")
        self.sides.add(name)
        return name

    def check(self) -> None:
        """Refuse the file if anything in it was wrong."""
        if len(self.sides) > limits.SEASON_SIDES:
            self.faults.append(
                f"The file names {len(self.sides):,} sides, which is past the limit of "
                f"{limits.SEASON_SIDES} in a season. Split it into seasons."
            )
        if self.faults:
            raise Refused("\n".join(self.faults))


@dataclass
class Table:
    name: str
    rows: list[Row]  # of the whole sheet
    layout: Layout
    findings: Findings

    @property
    def header(self) -> Row:
        return self.rows[self.layout.at]

    @property
    def body(self) -> list[Row]:
        return self.rows[self.layout.at + 1 :]

    def column(self, role: str) -> Iterator[tuple[str, str]]:
        """Where each filled cell of a column is, and its text."""
        if (column := self.layout.columns.get(role)) is not None:
            for row in self.body:
                if column < len(row.cells) and row.cells[column].lower() not in _NOTHING and row.cells[column]:
                    yield row.where, row.cells[column]

    def each(self, read: Callable[[Row, Cells], None]) -> None:
        """Read every row, going on past a faulty one so that all faults are told at once."""
        header = self.header
        headings = " ".join(header.cells).strip().lower()
        roles = list(self.layout.columns.items())
        for row in self.body:
            whole = " ".join(row.cells).strip().lower()
            if whole == headings or _RULE.fullmatch(whole):
                continue
            if _COMMENT.fullmatch(whole) or _TOTAL.fullmatch(whole):
                self.skip(row, "it is a total or a comment")
                continue
            cells = {
                role: text
                for role, column in roles
                if column < len(row.cells)
                and (text := row.cells[column])
                and (text.lower() not in _NOTHING or text in _ALSO_NAMES)
            }
            try:
                if len(row.cells) > max(header.width, len(self.layout.headings)):
                    raise Refused(
                        f"{shown(row)} has more cells than there are headings. "
                        'Put quotation marks round any cell that holds a separator, as in "5,1".'
                    )
                read(row, cells)
            except Refused as refusal:
                self.findings.fault(row.where, refusal)

    def skip(self, row: Row, why: str) -> None:
        self.findings.note_row(row.where, f"Skipped {shown(row)}: {why}.")
