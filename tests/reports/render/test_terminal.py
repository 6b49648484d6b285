import io

import pytest
from rich.cells import cell_len
from rich.console import Console

from cricket_score.reports.blocks import Column, Figure, Table
from cricket_score.reports.render.terminal import lines, show
from cricket_score.reports.render.text_board import board_key, board_lines
from tests.reports.render.made_up import AWKWARD, LONG, chessboard, everything, grid, league, report_of, scorecard


def shown(report, width=80, encoding="utf-8", piped=False):
    out = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    show(report, Console(file=out, width=width, force_terminal=not piped, color_system=None, legacy_windows=False))
    out.seek(0)
    return out.read()


def test_columns_line_up_even_with_wide_letters():
    assert shown(league(["Rooks", "李小龙"])).splitlines()[3:] == [
        "#  Side    Pts     NRR",
        "──────────────────────",
        "1  Rooks     2  +1.084",
        "2  李小龙    4  +1.084",
        "Two points for a win.",
    ]


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_is_never_markup(name):
    assert shown(everything(name)).count(name) == shown(everything("Zed")).count("Zed")


def test_a_name_cannot_drive_the_terminal():
    assert "\x1b" not in shown(everything("\x1b[2J"))


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize("report", [scorecard(), everything(LONG), league([LONG]), grid(30)])
def test_nothing_is_wider_than_the_window(report, width):
    assert max(map(cell_len, shown(report, width).splitlines())) <= width


def test_a_long_name_wraps_in_a_window_and_stays_whole_in_a_pipe():
    assert set(LONG.split()) <= set(shown(league([LONG])).split())
    assert LONG in shown(league([LONG]), piped=True)


def test_a_wide_grid_goes_on_below_with_every_cell():
    assert {f"{row}:{at}" for row in range(30) for at in range(30)} <= set(shown(grid(30)).split())


def test_only_a_narrow_window_drops_a_spare_column_and_it_says_so():
    report = report_of(Table([Column("Side", "left"), Column("Form", spare=True)], [["R" * 18, "W" * 18]]))
    assert "WWW" not in shown(report, 34) and "also shows Form" in shown(report, 34)
    assert "W" * 18 in shown(report) and "W" * 18 in shown(report, 34, piped=True)


def test_two_boards_stand_abreast():
    assert any("Rooks batting" in line and "Knights batting" in line for line in shown(scorecard()).splitlines())


@pytest.mark.parametrize(("encoding", "name"), [("ascii", r"Zoe \u0141"), ("cp1252", r"Zoë \u0141")])
def test_an_old_terminal_gets_what_it_can_show(encoding, name):
    text = shown(everything("Zoë Ł"), encoding=encoding)
    assert name in text and "QR!" in text


@pytest.mark.parametrize("width", range(8, 90, 3))
def test_a_figure_is_never_cut_short_however_narrow_the_window(width):
    columns = [Column("Side", "left", grow=1), *(Column(f"R{at}") for at in range(6))]
    figures = [[Figure(0, f"+{row}{at}345.678") for at in range(6)] for row in range(3)]
    report = report_of(Table(columns, [[name, *row] for name, row in zip(["A", LONG, "B"], figures, strict=True)]))
    text = shown(report, width)
    assert {cell.text for row in figures for cell in row} <= set(text.split()) and "…" not in text


def test_cells_stay_on_their_rows_around_blanks_wrapped_names_and_totals():
    rows = [["Ada", None], [None, 1], ["Bartholomew Featherstone of Rye", 22], ["Cy", "3\n4"], ["Di", 5], ["Ed", None]]
    table = Table([Column("Name", "left"), Column("Runs")], rows, totals=[["Total", 35]])
    assert lines(report_of(table), 30, pictures=False)[3:] == [
        "Name                      Runs",
        "------------------------------",
        "Ada",
        "                             1",
        "Bartholomew Featherstone    22",
        "of Rye",
        "Cy                           3",
        "                             4",
        "Di                           5",
        "Ed",
        "------------------------------",
        "Total                       35",
    ]


def test_a_pipe_gets_each_row_on_one_line():
    report = report_of(Table([Column("Balls", "left", spare=True), Column("Runs")], [["1 2 " * 200 + "W", 600]]))
    assert "1 2 " * 200 + "W   600" in shown(report, 40, piped=True).splitlines()


@pytest.mark.parametrize("name", [*AWKWARD, "\x1b[2J", "李小龙"])
def test_plain_lines_are_what_a_window_shows(name):
    assert lines(everything(name), 60, pictures=True) == shown(everything(name), 60).splitlines()


def test_plain_lines_without_pictures_are_ascii_but_for_names():
    assert "".join(lines(scorecard(), 80, pictures=False)).isascii()
    assert "Łukasz" in "".join(lines(league(["Łukasz"]), 80, pictures=False))


def test_a_board_marks_everything_with_characters():
    board = chessboard(a1={"flag": "offence"}, c1={"flag": "free"}, d1={"flag": "barred"}, g1={"shots": 12})
    lines = board_lines(board, pictures=False)
    assert len(lines) == 9 and {len(line) for line in lines} == {26}
    assert lines[-2:] == ["1 QR! .  +  x  .  . 12  . ", "   a  b  c  d  e  f  g  h "]
    assert board_lines(board, pictures=True)[-2].startswith("1  ♜! · ")
    assert board_key(board) == "! breaks a rule, + free, x not allowed, numbers count shots"
