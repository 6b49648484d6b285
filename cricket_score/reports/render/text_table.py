"""A table as lines of text. They are padded here because rich's own tables take seconds on long lists."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from cricket_score import limits
from cricket_score.english import listed
from cricket_score.reports.blocks import Table
from cricket_score.reports.render import text as cells
from cricket_score.reports.render.text import widest_word, wrapped

_EASY = 20  # text wrapped narrower than this is hard to read


class Line(NamedTuple):
    text: str
    bold: bool = False


class Screen(NamedTuple):
    width: int
    piped: bool  # a pipe has no edge: it gets every column, and each name on one line
    pictures: bool
    spell: Callable[[str], str]  # text as this terminal can show it


def span(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def prose(text: str, screen: Screen, bold: bool = False) -> list[Line]:
    text = screen.spell(cells.text_of(text))
    return [Line(line, bold) for line in (text.split("\n") if screen.piped else wrapped(text, screen.width, span))]


def table_lines(table: Table, screen: Screen) -> list[Line]:
    head, *body = (
        [screen.spell(text) for text in row]
        for row in [cells.headings(table), *cells.texts(table, [*table.rows, *table.totals])]
    )
    natural, easy, least = zip(
        *(_needs(table, index, head[index], {row[index] for row in body}, screen) for index in range(len(head))),
        strict=True,
    )

    def fits(widths: Sequence[int], group: list[int], gap: int) -> bool:
        return sum(widths[index] + gap for index in group) - gap <= screen.width

    kept = list(range(len(head)))
    spare = [index for index in kept if table.columns[index].spare]
    while spare and not screen.piped and not fits(easy, kept, 1):
        kept.remove(spare.pop())
    groups = [kept]
    if not screen.piped and not fits(least, kept, 1):
        room = [width + 1 if index in kept else 0 for index, width in enumerate(easy)]
        groups = [[at for at in group if at in kept] for group in cells.panels(table, room, screen.width + 1)]

    lines: list[Line] = []
    for group in filter(None, groups):
        gap = 2 if fits(easy, group, 2) else 1
        floor = easy if screen.piped or fits(easy, group, gap) else least
        widths = cells.shared(
            screen.width - gap * (len(group) - 1) + 0.01,
            [floor[index] for index in group],
            [natural[index] for index in group],
            [max(table.columns[index].grow, 1) for index in group],
        )
        grid = _Grid([(at, int(width), table.columns[at].align) for at, width in zip(group, widths, strict=True)], gap)
        lines += [Line("")] * bool(lines) + grid.lines(head, body, len(table.rows), "─" if screen.pictures else "-")
    if left_out := [heading for index, heading in enumerate(head) if index not in kept and heading]:
        lines += prose(f"A wider window also shows {listed(left_out)}.", screen)
    return lines


def _needs(table: Table, index: int, heading: str, texts: set[str], screen: Screen) -> tuple[int, int, int]:
    """A column's width with nothing wrapped, wrapped but easy to read, and wrapped at every word."""
    column = table.columns[index]
    longest = max((span(line) for text in texts for line in text.split("\n")), default=0)
    wraps = column.grow or column.align == "left"
    word = max((widest_word(text, span) for text in texts), default=0) if wraps else longest
    least = int(min(max(word, widest_word(heading, span), 1), max(screen.width // 2, _EASY)))
    natural = max(longest, span(heading), 1)
    whole = limits.NAME_CHARACTERS * 2 if screen.piped and not column.spare else _EASY
    return natural, max(least, min(natural if screen.piped else longest, whole)), least


class _Grid(NamedTuple):
    columns: list[tuple[int, int, str]]  # index, width and alignment
    gap: int

    def lines(self, head: list[str], body: list[list[str]], totals_at: int, dash: str) -> list[Line]:
        rule = Line(dash * (sum(width + self.gap for _, width, _ in self.columns) - self.gap))
        lines = [*self._row(head, True), rule] if any(head) else []
        for number, row in enumerate(body):
            if number == totals_at and number:
                lines.append(rule)
            lines += self._row(row, False)
        return lines

    def _row(self, row: list[str], bold: bool) -> list[Line]:
        parts = [wrapped(row[index], width, span) for index, width, _ in self.columns]
        return [
            Line(
                (" " * self.gap)
                .join(
                    _padded(part[depth] if depth < len(part) else "", width, align)
                    for part, (_, width, align) in zip(parts, self.columns, strict=True)
                )
                .rstrip(),
                bold,
            )
            for depth in range(max(map(len, parts)))
        ]


def _padded(text: str, width: int, align: str) -> str:
    room = width - span(text)
    before = room if align == "right" else room // 2 if align == "centre" else 0
    return " " * before + text + " " * (room - before)
