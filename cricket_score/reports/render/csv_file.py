"""A table as CSV that a spreadsheet opens without running or rewriting anything."""

import csv
import io
import re

from cricket_score.reports.blocks import Table
from cricket_score.reports.render import cells

_MONTH = "(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_HARMLESS = re.compile(r"[-+]?(?:0|[1-9][\d,]*)(?:\.\d+)?%?|-")
_FORMULA_OR_NUMBER = re.compile(r"\s*[-=+@＝＋－＠].*|0\d+|[\d.]+e[-+]?\d+|\([\d.]+\)", re.IGNORECASE | re.DOTALL)
_LIKE_A_DATE = re.compile(rf"(?:\d+ )?\d+ ?[-/:] ?\d+|{_MONTH}[-/ ]?\d+|\d+[-/ ]?{_MONTH}", re.IGNORECASE)


def document(table: Table) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\r\n")
    writer.writerow(map(_guarded, cells.headings(table)))
    writer.writerows(map(_guarded, row) for row in cells.texts(table, [*table.rows, *table.totals]))
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads every accent


def _guarded(text: str) -> str:
    if _HARMLESS.fullmatch(text):
        return text
    if _FORMULA_OR_NUMBER.fullmatch(text):
        return f"'{text}"
    # A space in front keeps 12/8 from becoming a day in August, and does not show.
    return f" {text}" if _LIKE_A_DATE.fullmatch(text) else text
