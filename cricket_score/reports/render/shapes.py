"""What drawings and pages are made of, in points from the top left. Greys run from 0, black, to 1."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

MM = 72 / 25.4

Anchor: TypeAlias = Literal["left", "centre", "right"]
Wrap: TypeAlias = Callable[[str, float, float], list[str]]  # text, its size and the width to keep within


class Pen(NamedTuple):
    width: float = 0.5
    grey: float = 0
    dashes: tuple[float, ...] = ()


class Line(NamedTuple):
    points: Sequence[tuple[float, float]]
    pen: Pen = Pen()


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    pen: Pen | None = Pen()
    fill: float | None = None


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    pen: Pen | None = Pen()
    fill: float | None = None


class Words(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    size: float
    anchor: Anchor = "left"
    bold: bool = False
    grey: float = 0


class Logo(NamedTuple):
    """The club's logo, as large as fits this box."""

    x: float
    y: float
    width: float
    height: float


class Moved(NamedTuple):
    x: float
    y: float
    shapes: "Sequence[Shape]"
    scale: float = 1


Shape: TypeAlias = Line | Box | Disc | Words | Logo | Moved


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Line | Box | Disc | Words]
