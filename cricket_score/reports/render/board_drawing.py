"""A board as shapes, for paper and for pages alike."""

from collections.abc import Iterator

from cricket_score.match.diagram import Diagram, Spot
from cricket_score.reports.render.shapes import Box, Disc, Drawing, Line, Pen, Words

_ROOM_FOR_A_NOTE = 8  # in a smaller spot it could not be read
_EDGE = 1.5  # room for the outlines of the outermost spots


def board_drawing(diagram: Diagram, width: float) -> Drawing:
    side = width - 2 * _EDGE
    size = diagram.size * side

    def at(x: float, y: float) -> tuple[float, float]:
        return _EDGE + x * side, _EDGE + y * side

    shapes: list[Line | Box | Disc | Words] = [
        Line([at(*line[:2]), at(*line[2:])], Pen(0.6, 0.4)) for line in diagram.lines
    ]
    for spot in diagram.spots:
        shapes.append(_outline(diagram, *at(spot.x, spot.y), size, Pen(0.4, 0.35), 0.86 if spot.dark else 1))
    for spot in diagram.spots:
        shapes += _contents(diagram, spot, *at(spot.x, spot.y), size)
    for caption in diagram.captions:
        shapes.append(_centred(*at(caption.x, caption.y), caption.text, min(max(side * 0.042, 5), 11)))
    return Drawing(width, width, shapes)


def _contents(diagram: Diagram, spot: Spot, x: float, y: float, size: float) -> Iterator[Line | Box | Disc | Words]:
    if spot.flag == "offence":
        yield _outline(diagram, x, y, size * 0.92, Pen(size * 0.13), None)
    elif spot.flag == "free":
        yield Disc(x, y, size * 0.38, Pen(size * 0.05, 0, (size * 0.12, size * 0.08)))
    elif spot.flag == "barred":
        arm = size * 0.3
        for slope in (arm, -arm):
            yield Line([(x - arm, y - slope), (x + arm, y + slope)], Pen(0.5, 0.5))

    if spot.symbol:
        yield _centred(x, y, spot.symbol, size * 0.9)
    elif spot.label:
        yield Disc(x, y, size * 0.42, None, 0.1)
        yield _centred(x, y, spot.label, size * (0.55 if len(spot.label) == 1 else 0.4), bold=True, grey=1)
    elif spot.note and not spot.shots and size >= _ROOM_FOR_A_NOTE:
        yield _centred(x, y, spot.note, size * min(0.52, 1.25 / len(spot.note)), grey=0.25)

    if spot.shots:
        radius = size * (0.5 if diagram.shape == "round" else 0.38)
        if spot.symbol or spot.label:  # the count moves to a corner, and leaves the fielder in view
            x, y, radius = x + radius * 0.85, y - radius * 0.85, radius * 0.7
        count = str(spot.shots)
        yield Disc(x, y, radius, Pen(0.7), 1)
        yield _centred(x, y, count, radius * min(1.35, 2.2 / len(count)), bold=True)


def _outline(diagram: Diagram, x: float, y: float, size: float, pen: Pen, fill: float | None) -> Box | Disc:
    if diagram.shape == "round":
        return Disc(x, y, size / 2, pen, fill)
    return Box(x - size / 2, y - size / 2, size, size, pen, fill)


def _centred(x: float, y: float, text: str, size: float, bold: bool = False, grey: float = 0) -> Words:
    return Words(x, y + size * 0.36, text, size, "centre", bold, grey)
