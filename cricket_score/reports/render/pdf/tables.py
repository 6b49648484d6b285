"""A table on paper. One that is too wide wraps, then gets smaller, then goes on in a second panel."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from cricket_score.reports.blocks import Column, Table
from cricket_score.reports.render import text as cells
from cricket_score.reports.render.drawing import MM, Box, Line, Pen, Shape
from cricket_score.reports.render.pdf.strips import LEADING, Frame, Strip, Style, spaced
from cricket_score.reports.render.text import widest_word

_PAD = 0.4  # ems on each side of a cell
_INDENT = 0.7  # ems more, where words follow a column of figures
_EASY = 11  # ems; text wrapped narrower than this is hard to read
_SMALLEST = 6.5
_DEEPEST = 12  # lines of a row that are kept together
_HEADING = 0.9  # of the size of the cells
_HAIR, _GRID, _RULE = Pen(0.25, 0.65), Pen(0.4, 0.3), Pen(0.7)


class _Need(NamedTuple):
    """A column's width in ems: wrapped at every word, wrapped but easy to read, and not wrapped."""

    least: float
    easy: float
    natural: float


def table_strips(table: Table, frame: Frame) -> list[Strip]:
    strips = frame.caption(table.title)
    if table.columns:
        body = cells.texts(table, [*table.rows, *table.totals])
        needs = _needs(table, body, frame)
        size = max(min(frame.size, frame.width / sum(need.easy for need in needs)), min(_SMALLEST, frame.size))
        groups = [list(range(len(needs)))]
        if sum(need.least for need in needs) * size > frame.width + 0.01:
            groups = cells.panels(table, [need.easy * size for need in needs], frame.width)
        for number, group in enumerate(groups):
            columns = [table.columns[index] for index in group]
            widths = _widths(columns, [needs[index] for index in group], frame.width / size, table.ruled)
            indents = [_indent(table, index) * size for index in group]
            grid = _Grid(table, columns, [each * size for each in widths], indents, frame._replace(size=size))
            strips += spaced(grid.strips([[row[index] for index in group] for row in body]), 8 if number else 0)
    return strips + [strip for note in table.notes for strip in frame.small_print(note)]


def narrowest(table: Table, frame: Frame) -> float:
    """The width below which this table would need a second panel."""
    body = cells.texts(table, [*table.rows, *table.totals])
    return sum(need.least for need in _needs(table, body, frame)) * _SMALLEST


def _needs(table: Table, body: list[list[str]], frame: Frame) -> list[_Need]:
    needs = []
    for index, column in enumerate(table.columns):
        longest = word = 0.0
        for text, bold in {(row[index], _is_bold(table, column, at)) for at, row in enumerate(body)}:
            measure = partial(frame.setter.width, size=1, bold=bold)
            longest = max(longest, *map(measure, text.split("\n")))
            word = max(word, widest_word(text, measure))
        in_heading = partial(frame.setter.width, size=_HEADING, bold=True)
        wraps = column.grow or column.align == "left"
        least = min(max(word if wraps else longest, widest_word(column.heading, in_heading), 1), _EASY * 1.5)
        natural = max(longest, least, in_heading(column.heading))
        easy = max(least, min(longest, _EASY))
        needs.append(_Need(*(width + 2 * _PAD + _indent(table, index) for width in (least, easy, natural))))
    return needs


def _indent(table: Table, index: int) -> float:
    pair = [column.align for column in table.columns[max(index - 1, 0) : index + 1]]
    return _INDENT if pair == ["right", "left"] and not table.ruled else 0


def _is_bold(table: Table, column: Column, row: int) -> bool:
    return column.strong or row == len(table.rows) + len(table.totals) - 1 >= len(table.rows)


def _widths(columns: list[Column], needs: list[_Need], total: float, ruled: bool) -> list[float]:
    least, easy, natural = zip(*needs, strict=True)
    spare = total - sum(natural)
    if spare >= 0 and not any(column.grow for column in columns):
        if ruled:
            return cells.shared(total, natural, [total] * len(columns), [1] * len(columns))
        return [width + spare / len(columns) for width in natural]
    # Columns of figures get some air before the growing ones take the rest.
    air = max(min(0.7, (total - sum(easy)) / 2 / len(columns)), min(3, spare / 2 / len(columns)), 0)
    airs = [0 if ruled or column.grow else air for column in columns]
    floor, full = (
        [width + extra for width, extra in zip(widths, airs, strict=True)]
        for widths in (easy if sum(easy) <= total else least, natural)
    )
    if sum(full) > total:
        return cells.shared(total, floor, full, [column.grow or 2 for column in columns])
    return cells.shared(total, full, [total] * len(columns), [column.grow for column in columns])


class _Grid(NamedTuple):
    table: Table
    columns: list[Column]
    widths: list[float]
    indents: list[float]
    frame: Frame

    def strips(self, body: list[list[str]]) -> list[Strip]:
        table, size = self.table, self.frame.size
        header = self._header()
        strips = [header] if header else []
        for number, row in enumerate(body):
            styles = [Style(size, _is_bold(table, each, number), anchor=each.align) for each in self.columns]
            parts = self._wrapped(row, styles)
            depth = max(map(len, parts))
            closes = number in (len(table.rows) - 1, len(body) - 1)
            for start in range(0, depth, _DEEPEST):
                lines = min(depth - start, _DEEPEST)
                height = max(size * (lines * LEADING + self._air()), table.write_in * MM)
                top = (height - size * lines * LEADING) / 2
                shapes = self._cells([part[start : start + lines] for part in parts], styles, [top] * len(parts))
                pen = _RULE if closes else _GRID if table.ruled or table.write_in else _HAIR
                shapes += self._rules(height, pen if start + lines == depth else None, above=not strips)
                # Neither the last row nor the totals are left alone on a page.
                keep = len(table.rows) - 2 <= number < len(body) - 1
                strips.append(Strip(height, shapes, keep=keep, header=header))
        return strips

    def _air(self) -> float:
        """Ems between rows: more as the type gets larger, since there is then room to spare."""
        return min(0.7, max(0.15, (self.frame.size - 7.5) * 0.22))

    def _header(self) -> Strip | None:
        headings = [column.heading for column in self.columns]
        if not any(headings):
            return None
        size = self.frame.size * _HEADING
        styles = [Style(size, bold=True, anchor=column.align) for column in self.columns]
        parts = self._wrapped(headings, styles)
        edge = size * (0.1 + self._air() / 2)
        height = max(map(len, parts)) * size * LEADING + 2 * edge
        words = self._cells(parts, styles, [height - edge - len(part) * size * LEADING for part in parts])
        band = Box(0, 0, sum(self.widths), height, None, 0.9)
        return Strip(height, [band, *words, *self._rules(height, _RULE, above=self.table.ruled)], keep=True)

    def _wrapped(self, row: Sequence[str], styles: list[Style]) -> list[list[str]]:
        return [
            self.frame.setter.wrap(text, style.size, width - indent - 2 * _PAD * self.frame.size, style.bold)
            for text, style, width, indent in zip(row, styles, self.widths, self.indents, strict=True)
        ]

    def _cells(self, parts: list[list[str]], styles: list[Style], tops: list[float]) -> list[Shape]:
        shapes: list[Shape] = []
        left, pad = 0.0, _PAD * self.frame.size
        for lines, style, top, width, indent in zip(parts, styles, tops, self.widths, self.indents, strict=True):
            x = left + {"left": pad + indent, "centre": width / 2, "right": width - pad}[style.anchor]
            shapes += [style.line(line, x, top + at * style.size * LEADING) for at, line in enumerate(lines) if line]
            left += width
        return shapes

    def _rules(self, height: float, below: Pen | None, above: bool) -> list[Shape]:
        edges = [0, *accumulate(self.widths)]
        rules: list[Shape] = [Line([(x, 0), (x, height)], _GRID) for x in edges] if self.table.ruled else []
        for y, pen in [(0, _RULE if above else None), (height, below)]:
            if pen:
                rules.append(Line([(0, y), (edges[-1], y)], pen))
        return rules
