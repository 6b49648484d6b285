"""CSV, TSV and their relations as rows."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from cricket_score.errors import Refused
from cricket_score.spreadsheets.grid import CELL_LIMIT, MOST_CELLS, Row, Sheet, filled, row_of
from cricket_score.spreadsheets.layout import HEADER_ROWS, find_layout

SEPARATORS = ",;\t|"

_STATED = re.compile(r'"?sep=([^\w"\n])"?[,;\t]*\n', re.IGNORECASE)
_LINE = re.compile(".*\n?")
_WIDEST = 100_000  # Excel may pad a line with 16,383 separators


def delimited_sheet(text: str) -> Sheet:
    """The rows of a text, split by whichever separator makes the best headings."""
    if stated := _STATED.match(text):
        separator, text = stated[1], text[stated.end() - 1 :]
    else:
        separator = max(SEPARATORS, key=lambda separator: _fit(text, separator))
    text = text.rstrip(separator + " \n") if text.count("\n") > MOST_CELLS // 100 else text
    if text.count("\n") + text.count(separator) > MOST_CELLS:
        raise Refused(f"The file is past {CELL_LIMIT}. Split it into smaller files.")
    return Sheet("", filled(_rows(text, separator)))


def _fit(text: str, separator: str) -> tuple[int, int]:
    rows: list[Row] = []
    with suppress(Refused):  # the real reading will say so, if this is the separator
        for row in _rows(text[:_WIDEST], separator):
            rows.append(row)
            if len(rows) == HEADER_ROWS:
                break
    layout = find_layout(rows)
    return (len(layout.columns), 0) if layout else (0, sum(len(row.cells) for row in rows))


def _rows(text: str, separator: str) -> Iterator[Row]:
    record: list[str] = []

    def lines() -> Iterator[str]:
        for line in _LINE.finditer(text):
            if line.end() - line.start() > _WIDEST:
                row_of(f"line {number}", [line[0]])  # refuses it before it is split
            record.append(line[0])
            yield line[0]

    number = 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:
                # A stray quotation mark would swallow the lines after it in silence.
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            if any(cells) and (row := row_of(f"line {number}", cells)):
                yield row
            number += len(record)
            record.clear()
    except csv.Error:
        raise Refused(
            f'line {number}: A quotation mark (") is opened and never closed. Close it, or take it out.'
        ) from None
