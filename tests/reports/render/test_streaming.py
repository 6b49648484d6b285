"""The writers of tables take rows that can be read only once, and do not keep them."""

import io
import tracemalloc

import openpyxl
import pytest
import xlsxwriter  # noqa: F401 (loaded now, so that it is not counted as memory for rows)

from cricket_score.errors import Refused
from cricket_score.reports.blocks import Column, Table
from cricket_score.reports.render import data_files
from cricket_score.reports.render.data_files import json_document, write_table

COLUMNS = [Column("Ball"), Column("Batter", "left")]


def rows(count, name="Zoë"):
    return ([number, f"{name} {number}"] for number in range(count))


def test_csv_is_written_from_a_generator():
    write_table(file := io.BytesIO(), "csv", "", Table(COLUMNS, rows(2), totals=[[2]]))
    assert file.getvalue() == "\ufeffBall,Batter\r\n0,Zoë 0\r\n1,Zoë 1\r\n2,\r\n".encode()


def test_a_workbook_is_written_from_a_generator():
    write_table(file := io.BytesIO(), "xlsx", "Balls", Table(COLUMNS, rows(2), totals=[[2]], notes=["<r>Made up</r>"]))
    book = openpyxl.load_workbook(file)
    assert list(book.active.values) == [("Ball", "Batter"), (0, "Zoë 0"), (1, "Zoë 1"), (2, None)]
    assert [cell.font.bold for cell in book.active["A"]] == [True, False, False, True]
    assert book.active.column_dimensions["B"].width > book.active.column_dimensions["A"].width
    assert book["Notes"]["A1"].value == "<r>Made up</r>"


def test_more_rows_than_a_workbook_holds_are_refused(monkeypatch):
    monkeypatch.setattr(data_files, "_MOST_ROWS", 3)
    write_table(file := io.BytesIO(), "xlsx", "", Table(COLUMNS, rows(3)))
    assert openpyxl.load_workbook(file).active.max_row == 4
    with pytest.raises(Refused, match="Choose csv"):
        write_table(io.BytesIO(), "xlsx", "", Table(COLUMNS, rows(4)))


@pytest.mark.parametrize("count", [0, 1, 500, 1001])
def test_json_rows_are_written_as_the_whole_document_would_be(count):
    data = [{"ball": number, "batter": name, "spot": None} for number, name in rows(count, "Ł\x9b\n]")]
    table = Table([Column("ball"), Column("batter"), Column("spot")], (row.values() for row in data))
    write_table(file := io.BytesIO(), "json", "", table)
    assert file.getvalue() == json_document({"rows": data})


@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
def test_memory_does_not_grow_with_the_rows(tmp_path, format):
    count, length = 8000, 500
    tracemalloc.start()
    try:
        with (tmp_path / "balls").open("wb") as file:
            write_table(file, format, "", Table(COLUMNS, rows(count, "x" * length)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < count * length / 2
