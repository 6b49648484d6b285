"""Strips: the bands across a page that blocks are cut into, and that a page break never divides."""

from collections.abc import Sequence
from typing import NamedTuple

from cricket_score.reports.render.drawing import Anchor, Moved, Shape, Words
from cricket_score.reports.render.pdf.typesetter import Typesetter

LEADING = 1.25


class Strip(NamedTuple):
    height: float
    shapes: Sequence[Shape]
    space: float = 0  # above it, unless it is first on its page
    keep: bool = False  # on the same page as the next
    header: "Strip | None" = None  # repeated above it, if it is first on its page


class Style(NamedTuple):
    size: float
    bold: bool = False
    grey: float = 0
    anchor: Anchor = "left"

    def line(self, text: str, x: float, top: float = 0) -> Words:
        return Words(x, top + self.size * 0.96, text, self.size, self.anchor, self.bold, self.grey)


class Frame(NamedTuple):
    """The room that blocks are set in."""

    setter: Typesetter
    width: float
    height: float  # of a page
    size: float  # of ordinary text

    def text(self, text: str, style: Style, space: float = 0, keep: bool = False) -> list[Strip]:
        """A strip for each line, and none for no text."""
        x = {"left": 0, "centre": self.width / 2, "right": self.width}[style.anchor]
        lines = self.setter.wrap(text, style.size, self.width, style.bold) if text else []
        return [
            Strip(style.size * LEADING, [style.line(line, x)], 0 if index else space, keep)
            for index, line in enumerate(lines)
        ]

    def caption(self, text: str) -> list[Strip]:
        """The title of a table, a board or a chart."""
        lines = self.text(text, Style(self.size * 1.05, bold=True), keep=True)
        return [*lines, Strip(2, [], keep=True)] if lines else []

    def small_print(self, text: str) -> list[Strip]:
        return self.text(text, Style(self.size * 0.86, grey=0.15), space=2)


def stacked(strips: Sequence[Strip]) -> Strip:
    """Several strips as one."""
    shapes, y = [], 0.0
    for index, strip in enumerate(strips):
        y += strip.space if index else 0
        shapes.append(Moved(0, y, strip.shapes))
        y += strip.height
    return Strip(y, shapes, strips[0].space if strips else 0)


def spaced(strips: list[Strip], space: float) -> list[Strip]:
    return [strips[0]._replace(space=space), *strips[1:]] if strips else []


def paged(strips: Sequence[Strip], height: float) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    used = 0.0
    for index, strip in enumerate(strips):
        needed, last = strip.space + strip.height, index
        while strips[last].keep and last + 1 < len(strips) and needed < height / 2:
            last += 1
            needed += strips[last].space + strips[last].height
        held = index and strips[index - 1].keep and used + strip.space + strip.height <= height
        if pages[-1] and used + needed > height and not held:
            pages.append([strip.header] if strip.header else [])
            used = strip.header.height if strip.header else 0
        used += strip.height + (strip.space if pages[-1] else 0)
        pages[-1].append(strip)
    return pages
