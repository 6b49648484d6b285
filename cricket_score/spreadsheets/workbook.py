"""XLSX and ODS as rows."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cricket_score import limits
from cricket_score.errors import Refused
from cricket_score.names import quoted
from cricket_score.spreadsheets.grid import CELL_LIMIT, MOST_CELLS, Row, Sheet, filled, row_of
from cricket_score.spreadsheets.unpack import DAMAGED, measured
from cricket_score.text_files import SIZE_LIMIT

_MOST_SHEETS = 200


def workbook_sheets(data: bytes) -> list[Sheet]:
    """Every sheet that holds something, in order."""
    safe = io.BytesIO(measured(data))
    try:
        with _hushed():
            return _sheets(CalamineWorkbook.from_filelike(safe))
    except (Refused, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine's Rust is no Exception, and has no class to import
        raise Refused(DAMAGED) from None


@contextmanager
def _hushed() -> Iterator[None]:
    """Rust prints a panic's backtrace straight to standard error, which is no use to the person there."""
    with ExitStack() as undo:
        with suppress(OSError):  # there may be no standard error
            undo.callback(os.close, saved := os.dup(2))
            undo.callback(os.close, nowhere := os.open(os.devnull, os.O_WRONLY))
            undo.callback(os.dup2, saved, 2)
            os.dup2(nowhere, 2)
        yield


def _sheets(book: CalamineWorkbook) -> list[Sheet]:
    if len(book.sheet_names) > _MOST_SHEETS:
        raise Refused(f"The workbook is past the limit of {_MOST_SHEETS} sheets. Split it into smaller files.")
    worksheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    sheets = []
    cells = characters = 0  # counted again, since many sheets may share one part
    for about in worksheets:
        name = f"sheet {quoted(about.name, 40)}"
        if about.visible != SheetVisibleEnum.Visible:
            sheets.append(Sheet(name, [], hidden=True))
        elif end := (sheet := book.get_sheet_by_name(about.name)).end:
            sheets.append(Sheet(name, _rows(sheet, f"{name}, ")))
            cells += (end[0] + 1) * (end[1] + 1)
            characters += sum(len(cell) for row in sheets[-1].rows for cell in row.cells)
            if cells > MOST_CELLS or characters > limits.FILE_BYTES:
                raise Refused(f"The workbook is past {CELL_LIMIT} or {SIZE_LIMIT}. Split it into smaller files.")
    if len(sheets) == 1 and not sheets[0].hidden:
        return [Sheet("", [row._replace(where=row.where.rpartition(", ")[2]) for row in sheets[0].rows])]
    return sheets


def _rows(sheet: CalamineSheet, prefix: str) -> list[Row]:
    grid = sheet.to_python(skip_empty_area=False)
    # A cell merged downwards, such as one date for an evening's matches, belongs to each of its rows.
    spare = MOST_CELLS
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        if top < len(grid) and left < len(grid[top]):
            below = grid[top + 1 : min(bottom + 1, top + 1 + spare)]
            spare -= len(below)
            for cells in below:
                cells[left] = grid[top][left]
    return filled(
        row_of(f"{prefix}row {number}", [_text(cell) for cell in cells])
        for number, cells in enumerate(grid, 1)
        if cells.count("") < len(cells)
    )


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"  # without the noise of binary fractions
    return str(cell.date() if isinstance(cell, datetime) else cell)
