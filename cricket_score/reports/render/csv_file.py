"""A table as CSV that a spreadsheet opens without running or rewriting anything."""

import csv
import io
import re
from itertools import zip_longest

from cricket_score.reports.blocks import Table
from cricket_score.reports.render import text as cells

_MONTH = "(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_HARMLESS = re.compile(r"[-+]?(?:0|[1-9][\d,]*)(?:\.\d+)?%?|-")
_FORMULA_OR_NUMBER = re.compile(r"\s*[-=+@＝＋－＠].*|0\d+|[\d.]+e[-+]?\d+|\([\d.]+\)", re.IGNORECASE | re.DOTALL)
_LIKE_A_DATE = re.compile(rf"(?:\d+ )?\d+ ?[-/:] ?\d+|{_MONTH}[-/ ]?\d+|\d+[-/ ]?{_MONTH}", re.IGNORECASE)


def document(table: Table) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\r\n")
    writer.writerow(map(_guarded, cells.headings(table)))
    rows = [*table.rows, *table.totals]
    for row, texts in zip(rows, cells.texts(table, rows), strict=True):
        # A side called +1 is text, though a run difference of +1 is not.
        writer.writerow(_guarded(text, isinstance(cell, str)) for text, cell in zip_longest(texts, row))
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads every accent


def _guarded(text: str, is_words: bool = True) -> str:
    if _HARMLESS.fullmatch(text) and not (is_words and text[0] in "+-"):
        return text
    if _FORMULA_OR_NUMBER.fullmatch(text):
        return f"'{text}"
    # A space in front keeps 12/8 from becoming a day in August, and does not show.
    return f" {text}" if _LIKE_A_DATE.fullmatch(text) else text
