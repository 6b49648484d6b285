"""The few blocks that every report is built from. All text here is plain text, never markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from cricket_score.match.diagram import Diagram


class Figure(NamedTuple):
    """A number with its own way of being printed: `+1.084`, `16*`. A workbook stores the number."""

    value: float
    text: str


Cell: TypeAlias = str | int | Figure | None  # None is left blank
Align: TypeAlias = Literal["left", "right", "centre"]


class Column(NamedTuple):
    """A table's column: its heading, and how its cells are set."""

    heading: str
    align: Align = "right"
    grow: int = 0  # on paper, its share of the spare width; a column that grows also wraps
    strong: bool = False
    spare: bool = False  # a terminal too narrow for the table may leave it out
    full_name: str = ""  # its heading in a spreadsheet, if the printed one is short for something


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    totals: Sequence[Sequence[Cell]] = ()  # closing rows, set off by a rule
    notes: Sequence[str] = ()  # footnotes
    ruled: bool = False  # every cell boxed, as in a grid or a form
    write_in: float = 0  # on paper, each row is at least this many millimetres high, for a pencil


@dataclass(frozen=True)
class Heading:
    text: str
    aside: str = ""  # set at the right of the same line: an innings' total


@dataclass(frozen=True)
class Text:
    text: str
    tone: Literal["plain", "lead", "small"] = "plain"
    label: str = ""  # bold words that begin it


@dataclass(frozen=True)
class Board:
    diagram: Diagram
    title: str = ""
    key: str = ""  # what the marks mean
    width: float = 55  # on paper, at most this many millimetres


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]
    marks: Sequence[tuple[float, float]] = ()  # ringed points, such as wickets


@dataclass(frozen=True)
class Chart:
    """Lines told apart by their dashes, not by colour. Text formats show `summary` in its place."""

    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    summary: str = ""
    y_most: float | None = None
    height: float = 50  # millimetres


@dataclass(frozen=True)
class Blanks:
    """Lines to write on, side by side, each after its label. Left out of the terminal."""

    labels: Sequence[str]


@dataclass(frozen=True)
class Beside:
    """Columns of blocks, side by side where they fit and one after another where they do not."""

    columns: "Sequence[Sequence[Block]]"
    shares: Sequence[int] = ()  # of the width; equal if left out


@dataclass(frozen=True)
class Certificate:
    """A framed page to itself."""

    award: str
    name: str
    citation: str
    occasion: str


@dataclass(frozen=True)
class NewPage:
    """The start of a new page, under its own title."""

    title: str = ""
    subtitle: str = ""


Block: TypeAlias = Table | Heading | Text | Board | Chart | Blanks | Beside | Certificate | NewPage


@dataclass(frozen=True)
class Report:
    """A title and blocks to print, with the same facts as JSON and, if it is one table, as a spreadsheet."""

    title: str
    subtitle: str = ""
    blocks: Sequence[Block] = ()
    data: Mapping[str, Any] = field(default_factory=dict)  # the JSON form
    table: Table | None = None  # the CSV and XLSX form, if the report is a table
    one_page: bool = False  # shrink a little, if that makes each part fit its page
