"""A game's board, described so that a terminal, a PDF or a page can draw it without knowing the game."""

from collections.abc import Collection
from typing import Literal, NamedTuple

Flag = Literal["", "offence", "free", "barred"]


class Spot(NamedTuple):
    """A square or a position. `x` and `y` are its centre, from 0 to 1 across and down the drawing."""

    name: str  # as it is typed: "a1", "35"
    column: int  # with `row`, its place in the terminal's grid, from 0 at the top left
    row: int
    x: float
    y: float
    dark: bool = False
    label: str = ""  # who stands here, in one or two ASCII letters: "QR", "F"
    symbol: str = ""  # the same as one picture, where there is one: "♜"
    shots: int = 0  # how many balls stopped here
    note: str = ""  # small print for an empty spot on paper: its number, or the runs it is worth
    flag: Flag = ""  # breaks a rule; is suggested; may not be chosen


class Caption(NamedTuple):
    """Words centred on a point of the drawing: a file's letter, the three pawns of a wicket."""

    x: float
    y: float
    text: str
    size: float = 0  # of its type, as a share of the drawing's width; 0 for the size of a file's letter


class Arrow(NamedTuple):
    """The path of a ball, from one point of the drawing to another."""

    start: tuple[float, float]
    end: tuple[float, float]
    dashed: bool = False


class Diagram(NamedTuple):
    """A board with whatever stands on it."""

    shape: Literal["square", "round"]  # of each spot
    size: float  # a spot's width, as a share of the drawing's
    spots: tuple[Spot, ...]
    columns: tuple[str, ...]  # headings of the terminal's grid
    rows: tuple[str, ...]
    captions: tuple[Caption, ...] = ()  # drawings only
    lines: tuple[tuple[float, float, float, float], ...] = ()  # drawn under the spots, from x, y to x, y
    description: str = ""  # the field in words, for a screen reader
    arrows: tuple[Arrow, ...] = ()  # drawn over the spots


def flag_spots(
    diagram: Diagram, offence: Collection[str] = (), free: Collection[str] = (), barred: Collection[str] = ()
) -> Diagram:
    """Give the diagram with the named spots flagged, and no others."""

    def flag(name: str) -> Flag:
        if name in offence:
            return "offence"
        if name in free:
            return "free"
        return "barred" if name in barred else ""

    return diagram._replace(spots=tuple(spot._replace(flag=flag(spot.name)) for spot in diagram.spots))
