"""What every format does alike with a table: the text of its cells, and sharing out a width."""

from collections.abc import Sequence

from cricket_score.names import printable
from cricket_score.reports.blocks import Cell, Figure, Table


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return printable(cell).replace("\t", " ")
    if isinstance(cell, Figure):
        return text_of(cell.text)
    return "" if cell is None else str(cell)


def texts(table: Table, rows: Sequence[Sequence[Cell]]) -> list[list[str]]:
    """Rows as text, short ones filled out with blanks."""
    return [[*map(text_of, row), *[""] * (len(table.columns) - len(row))] for row in rows]


def headings(table: Table) -> list[str]:
    return [text_of(column.heading) for column in table.columns]


def naming_column(table: Table) -> int:
    """The column that says whose row it is: the first set to the left."""
    return next((index for index, column in enumerate(table.columns) if column.align == "left"), 0)


def shared(total: float, least: Sequence[float], most: Sequence[float], shares: Sequence[float]) -> list[float]:
    """Widths in proportion to `shares`, each within its bounds, as near `total` as they can come."""

    def widths(unit: float) -> list[float]:
        return [max(low, min(high, unit * share)) for low, high, share in zip(least, most, shares, strict=True)]

    under, over = 0.0, total
    for _ in range(30):
        middle = (under + over) / 2
        under, over = (middle, over) if sum(widths(middle)) <= total else (under, middle)
    return widths(under)


def panels(table: Table, widths: Sequence[float], total: float) -> list[list[int]]:
    """A table's columns in groups that fit `total`, each beginning with those that name the row."""
    naming = list(range(naming_column(table) + 1))
    if sum(widths[index] for index in naming) > total * 0.6:
        naming = []
    groups = [[*naming]]
    for index in range(len(naming), len(widths)):
        if groups[-1] != naming and sum(widths[each] for each in groups[-1]) + widths[index] > total:
            groups.append([*naming])
        groups[-1].append(index)
    return groups
