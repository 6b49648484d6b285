"""A report in the terminal. Text goes out as finished lines, so none of it is ever read as markup."""

import unicodedata
from collections.abc import Sequence
from functools import partial
from itertools import groupby, zip_longest

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from cricket_score.reports.blocks import (
    Beside,
    Block,
    Board,
    Certificate,
    Chart,
    Heading,
    NewPage,
    Report,
    Table,
    Text,
)
from cricket_score.reports.render.text import text_of
from cricket_score.reports.render.text_board import board_key, board_lines
from cricket_score.reports.render.text_table import Line, Screen, prose, span, table_lines

_GAP = 4
_BOARD_WORDS = 38  # a board's title and key wrap at this, so that two boards fit 80 columns
_PLAINER = dict(zip("–—−·•‘’“”×†½→", [*"---..''\"\"x+", "1/2", "->"], strict=True))


def show(report: Report, console: Console) -> None:
    pictures = console.encoding.startswith("utf") and not console.legacy_windows
    screen = Screen(console.width, not console.is_terminal, pictures, partial(_spelled, console.encoding))
    lines = _flow([NewPage(report.title, report.subtitle), *report.blocks], screen)
    segments = [
        Segment("".join(f"{line.text}\n" for line in run), Style(bold=True) if bold else None)
        for bold, run in groupby(lines, lambda line: line.bold)
    ]
    console.print(Segments(segments), end="", soft_wrap=True)


def _spelled(encoding: str, text: str) -> str:
    if text.isascii() or encoding.startswith("utf"):
        return text
    return "".join(
        char
        if char.encode(encoding, "ignore")
        else _PLAINER.get(char)
        or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode("ascii")
        or char.encode("ascii", "backslashreplace").decode("ascii")
        for char in text
    )


def _flow(blocks: Sequence[Block], screen: Screen) -> list[Line]:
    lines: list[Line] = []
    previous: Block | None = None
    for block in blocks:
        if more := _lines(block, screen):
            follows_on = isinstance(previous, Heading) or (
                isinstance(block, Text) and isinstance(previous, Text | Table) and block.tone != "lead"
            )
            lines += more if follows_on or not lines else [Line(""), *more]
            previous = block
    return lines


def _lines(block: Block, screen: Screen) -> list[Line]:
    def titled(title: str, body: list[Line], *notes: str) -> list[Line]:
        after = [line for note in notes if note for line in prose(note, screen)]
        return (prose(title, screen, bold=True) if title else []) + body + after

    match block:
        case Table():
            return titled(block.title, table_lines(block, screen) if block.columns else [], *block.notes)
        case Heading():
            return titled(f"{block.text}  {block.aside}".strip(), [])
        case Text():
            return prose(f"{block.label}  {block.text}".strip(), screen, bold=block.tone == "lead")
        case Board():
            board = [Line(screen.spell(text_of(line.rstrip()))) for line in board_lines(block.diagram, screen.pictures)]
            return titled(block.title, board, block.key or board_key(block.diagram))
        case Chart() if block.summary:
            return titled(block.title, [], block.summary)
        case Beside():
            return _beside(block, screen)
        case Certificate():
            return titled(block.award, [], block.name, block.citation, block.occasion)
        case NewPage():
            return titled(block.title, [], block.subtitle)
    return []


def _beside(block: Beside, screen: Screen) -> list[Line]:
    """As many columns abreast as fit, and the rest below them."""
    bands: list[list[Line]] = []
    for blocks in block.columns:
        boards_only = all(isinstance(each, Board) for each in blocks)
        room = screen._replace(width=min(screen.width, _BOARD_WORDS), piped=False) if boards_only else screen
        if not (column := _flow(blocks, room)):
            continue
        if bands and (indent := _width(bands[-1]) + _GAP) + _width(column) <= screen.width:
            bands[-1] = [
                Line((left.text + " " * (indent - span(left.text)) + right.text).rstrip(), left.bold and right.bold)
                for left, right in zip_longest(bands[-1], column, fillvalue=Line(""))
            ]
        else:
            bands.append(column)
    return [line for band in bands for line in (Line(""), *band)][1:]


def _width(lines: list[Line]) -> int:
    return max(span(line.text) for line in lines)
