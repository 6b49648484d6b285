"""A table as an Excel workbook, in which text stays text and numbers are numbers."""

import io
import math
import re
from functools import cache
from typing import Any

import xlsxwriter

from cricket_score.errors import Refused
from cricket_score.reports.blocks import Cell, Figure, Table
from cricket_score.reports.render import text as cells

_MOST_ROWS = 1_048_575
_MOST_FORMATS = 180  # Excel keeps about 200 number formats in a workbook
_NUMBER = re.compile(r"([-+]?)(\d[\d,]*)(\.\d+)?(\D*)")


def document(table: Table, title: str) -> bytes:
    rows = [*table.rows, *table.totals]
    if len(rows) > _MOST_ROWS:
        raise Refused(f"This table has {len(rows):,} rows, and a workbook holds {_MOST_ROWS:,}. Choose csv.")
    out = io.BytesIO()
    book = xlsxwriter.Workbook(out, {"in_memory": True})
    book.set_properties({"title": cells.text_of(title)})
    sheet = book.add_worksheet("Table")
    formats: set[str] = set()

    @cache
    def style(shown: str, align: str, bold: bool) -> Any:
        return book.add_format({"num_format": shown, "align": align, "bold": bold})

    widths = [0] * len(table.columns)
    for number, row in enumerate([[column.heading for column in table.columns], *rows]):
        for index, (column, cell) in enumerate(zip(table.columns, row, strict=False)):
            if not (text := cells.text_of(cell)):
                continue
            widths[index] = max(widths[index], len(text))
            bold = column.strong or not 0 < number <= len(table.rows)
            shown = _number_format(cell)
            if shown and (shown in formats or len(formats) < _MOST_FORMATS):
                formats.add(shown)
                value = cell.value if isinstance(cell, Figure) else cell
                sheet.write_number(number, index, value, style(shown, column.align, bold))
            else:
                sheet.write_string(number, index, text, style("@", column.align, bold))
    for index, width in enumerate(widths):
        sheet.set_column(index, index, min(width, 80) * 1.1 + 2)
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 0)
    if table.notes:  # kept apart, so that sorting the table does not shuffle them in
        notes = book.add_worksheet("Notes")
        for number, note in enumerate(table.notes):
            notes.write_string(number, 0, cells.text_of(note))
    book.close()
    return out.getvalue()


def _number_format(cell: Cell) -> str:
    """The format that makes Excel show a number as the other reports print it. Text has none."""
    if not isinstance(cell, Figure):
        return "0" if isinstance(cell, int) else ""
    if not math.isfinite(cell.value):
        return ""
    if found := _NUMBER.fullmatch(cell.text):
        sign, whole, fraction, after = found.groups("")
        places = len(fraction[1:])
        digits = ("#,##0" if "," in whole else "0") + ("." + "0" * places if places else "")
        printed = float(sign + whole.replace(",", "") + fraction)
        for scale, ending in [(1, _literal(after)), *([(100, "%")] if after == "%" else [])]:
            if abs(cell.value * scale - printed) <= 0.500001 * 10**-places:
                return f"+{digits}{ending};-{digits}{ending}" if sign == "+" else digits + ending
    return ";".join([_literal(cell.text)] * 2)


def _literal(text: str) -> str:
    return '"' + text.replace('"', "") + '"' if text else ""
