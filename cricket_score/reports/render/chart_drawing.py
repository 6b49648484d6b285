"""A line chart as shapes, for paper and for pages alike."""

import math
from itertools import cycle

from cricket_score.reports.blocks import Chart
from cricket_score.reports.render.shapes import MM, Box, Disc, Drawing, Line, Pen, Words, Wrap

_PENS = (Pen(1.3), Pen(1.3, 0, (3.5, 2)), Pen(1.3, 0, (1, 1.6)), Pen(1.3, 0.4, (6, 2, 1, 2)), Pen(1.6, 0.6))
_SIZE = 6.8
_SAMPLE = 21  # the room that a line's sample takes in the key


def chart_drawing(chart: Chart, width: float, wrap: Wrap) -> Drawing:
    """The plot is `chart.height` high, and the key to its lines comes below that."""
    points = [point for series in chart.series for point in (*series.points, *series.marks)]
    across = _ticks([x for x, _ in points], width / 32)
    up = _ticks([*(y for _, y in points), chart.y_most or 0], chart.height / 8)
    left = 5 + _SIZE * 0.64 * max(len(f"{tick:g}") for tick in up)
    right, top, bottom = width - 8, 14, chart.height * MM - 20

    def at(x: float, y: float) -> tuple[float, float]:
        return (
            left + (x - across[0]) / (across[-1] - across[0]) * (right - left),
            bottom - (y - up[0]) / (up[-1] - up[0]) * (bottom - top),
        )

    shapes: list[Line | Box | Disc | Words] = [
        Words(0, _SIZE, chart.y_label, _SIZE),
        Words((left + right) / 2, bottom + 18, chart.x_label, _SIZE, "centre"),
    ]
    for tick in up:
        y = at(0, tick)[1]
        shapes += [
            Line([(left, y), (right, y)], Pen(0.3, 0.7)),
            Words(left - 3, y + 2.4, f"{tick:g}", _SIZE, "right"),
        ]
    for tick in across:
        x = at(tick, 0)[0]
        shapes += [Line([(x, bottom), (x, bottom + 2)]), Words(x, bottom + 9.5, f"{tick:g}", _SIZE, "centre")]
    shapes.append(Line([(left, top), (left, bottom), (right, bottom)]))
    for series, pen in zip(chart.series, cycle(_PENS)):
        if series.points:
            shapes.append(Line([at(*point) for point in series.points], pen))
    shapes += [Disc(*at(*mark), 2, Pen(0.8), 1) for series in chart.series for mark in series.marks]

    abreast = 2 if all(len(wrap(each.name, _SIZE, width / 2 - _SAMPLE - 4)) == 1 for each in chart.series) else 1
    y = chart.height * MM
    for number, (series, pen) in enumerate(zip(chart.series, cycle(_PENS))):
        x = number % abreast * width / 2
        for depth, line in enumerate(wrap(series.name, _SIZE, width - _SAMPLE)):
            y += 0 if x else _SIZE * 1.35
            if not depth:
                shapes.append(Line([(x, y - 2.4), (x + _SAMPLE - 4, y - 2.4)], pen))
            shapes.append(Words(x + _SAMPLE, y, line, _SIZE))
    return Drawing(width, y + 3, shapes)


def _ticks(values: list[float], most: float) -> list[float]:
    """Round numbers that take in nought and every value, in no more than about `most` steps."""
    low, high = min([0, *values]), max([1, *values])
    rough = (high - low) / max(most, 2)
    if all(value == int(value) for value in values):
        rough = max(rough, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    return [round(count * step, 6) for count in range(math.floor(low / step), math.ceil(high / step) + 1)]
