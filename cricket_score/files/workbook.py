"""XLSX and ODS as rows."""

import io
from datetime import datetime

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cricket_score.errors import Refused
from cricket_score.files.grid import CELL_LIMIT, MOST_CELLS, Row, Sheet, row_of
from cricket_score.files.unpack import DAMAGED, measured
from cricket_score.names import quoted

_MOST_SHEETS = 200


def workbook_sheets(data: bytes) -> list[Sheet]:
    """Every sheet that holds something, in order."""
    safe = io.BytesIO(measured(data))
    try:
        return _sheets(CalamineWorkbook.from_filelike(safe))
    except (Refused, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine's Rust is no Exception, and has no class to import
        raise Refused(DAMAGED) from None


def _sheets(book: CalamineWorkbook) -> list[Sheet]:
    if len(book.sheet_names) > _MOST_SHEETS:
        raise Refused(
            f"The workbook is past the limit of {_MOST_SHEETS} sheets. Split it into smaller files."
        )
    filled = []
    cells = 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and (
            end := (sheet := book.get_sheet_by_name(about.name)).end
        ):
            cells += (end[0] + 1) * (end[1] + 1)  # again, since two sheets may share one part
            if cells > MOST_CELLS:
                raise Refused(f"The workbook is past {CELL_LIMIT}. Split it into smaller files.")
            filled.append((sheet, about.visible != SheetVisibleEnum.Visible))
    if len(filled) == 1:
        return [Sheet("", _rows(filled[0][0], ""))]
    named = [(f"sheet {quoted(sheet.name, 40)}", sheet, hidden) for sheet, hidden in filled]
    return [Sheet(name, [] if hidden else _rows(sheet, f"{name}, "), hidden) for name, sheet, hidden in named]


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
    rows = (
        row_of(f"{prefix}row {number}", [_text(cell) for cell in cells])
        for number, cells in enumerate(grid, 1)
        if cells.count("") < len(cells)
    )
    return [row for row in rows if row]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"  # without the noise of binary fractions
    return str(cell.date() if isinstance(cell, datetime) else cell)
