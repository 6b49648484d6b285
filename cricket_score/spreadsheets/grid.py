"""Rows of text: what every kind of spreadsheet is turned into before it is understood."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cricket_score import limits
from cricket_score.errors import Refused
from cricket_score.names import quoted, tidy

# A small file can describe a vast grid, so size in bytes is not limit enough.
MOST_CELLS = 2_000_000
MOST_ROWS = 200_000
CELL_LIMIT = f"the limit of {MOST_CELLS:,} cells"

# The two ways of making a spreadsheet keep text as text: ="12/8" and '=1+1.
_GUARDED = re.compile(r"""="(.*)"|'([-=+@＝＋－＠].*|0\d+|[\d.]+[eE][-+]?\d+|\([\d.]+\))""")


class Row(NamedTuple):
    """A row that is not empty, less the empty cells at its end."""

    where: str
    cells: list[str]
    width: int  # with those cells


class Sheet(NamedTuple):
    name: str  # such as `sheet "Spring"`; empty when the file has no other
    rows: list[Row]
    hidden: bool = False


def row_of(where: str, cells: Sequence[str]) -> Row | None:
    """The cells made tidy, or None if they are all empty."""
    if sum(map(len, cells)) > limits.LINE_CHARACTERS:
        raise Refused(f"{where}: It is past the limit of {limits.LINE_CHARACTERS:,} characters. Shorten it.")
    texts = [cell and _plain(cell) for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return Row(where, texts, len(cells)) if texts else None


def filled(rows: Iterable[Row | None]) -> list[Row]:
    """The rows that hold something, if there are not too many."""
    kept = list(islice(filter(None, rows), MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise Refused(f"The file is past the limit of {MOST_ROWS:,} rows. Split it into smaller files.")
    return kept


@lru_cache(maxsize=4096)
def _plain(cell: str) -> str:
    text = tidy(cell)
    if text.startswith(("=", "'")) and (guarded := _GUARDED.fullmatch(text)):
        return guarded[2] or guarded[1].replace('""', '"').strip()
    return text


def letters(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def shown(row: Row) -> str:
    """Enough of a row to know it by."""
    return quoted(" | ".join(filter(None, row.cells)), 60)
