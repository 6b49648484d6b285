"""A table as CSV that a spreadsheet opens without running or rewriting anything."""

import codecs
import csv
import io
from itertools import chain, zip_longest
from typing import BinaryIO

from cricket_score.reports.blocks import Table
from cricket_score.reports.render.text import text_of
from cricket_score.spreadsheets.guards import NameGuard, guard_csv


def document(table: Table) -> bytes:
    """Give a table as the bytes of a CSV file."""
    write(file := io.BytesIO(), table)
    return file.getvalue()


def write(file: BinaryIO, table: Table) -> None:
    """Write a table a row at a time. Its rows are read once, so they may be a generator."""
    # Without the byte-order mark, Excel misreads every accent.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), lineterminator="\r\n")
    headings = [text_of(column.heading) for column in table.columns]
    names = NameGuard(headings)
    writer.writerow(map(guard_csv, headings))
    for row in chain(table.rows, table.totals):
        texts = names.guard([text_of(cell) if isinstance(cell, str) else "" for cell in row])
        writer.writerow(
            guard_csv(text) if text else guard_csv(text_of(cell), is_figure=True)
            for text, cell, _ in zip_longest(texts, row, headings)  # a short row is filled out
        )
