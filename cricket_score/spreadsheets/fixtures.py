"""Fixture lists: tables of matches of which none has been played."""

import re

from cricket_score.dates import readings
from cricket_score.errors import Refused
from cricket_score.names import checked, quoted
from cricket_score.spreadsheets.grid import Row, letters
from cricket_score.spreadsheets.reading import FixtureRow
from cricket_score.spreadsheets.scores import as_written
from cricket_score.spreadsheets.table import Cells, Table

Unplayed = tuple[Row, Cells, FixtureRow]

ROUND = re.compile(r"(?:(round|rd|r|week|wk|w|matchday)[ .]*)?0?([1-9][0-9]{0,3})(?:[.,]0+|st|nd|rd|th)?", re.I)


def add_fixtures(table: Table, unplayed: list[Unplayed]) -> None:
    findings = table.findings
    used = set(table.layout.columns.values())
    table.layout.drop("notes")
    for row, cells, fixture in unplayed:
        number = ROUND.fullmatch(cells["round"])
        if cells["round"] and not number:
            findings.note_row(row.where, f"The round {quoted(cells['round'])} is no number, so is left out.")
        try:
            _refuse_if_scored(row, used)
            board = checked(cells["board"], "board") if "board" in cells else ""
        except Refused as refusal:
            findings.fault(row.where, refusal)
        else:
            findings.reading.fixtures.append(fixture._replace(round=int(number[2]) if number else None, board=board))


def _refuse_if_scored(row: Row, used: set[int]) -> None:
    """Results under headings that were not understood must not pass for matches still to play."""
    unread = [n for n, text in enumerate(row.cells) if n not in used and as_written(text) and not readings(text)]
    if len(unread) > 1:
        raise Refused(
            f"Columns {letters(unread[0])} and {letters(unread[1])} seem to hold scores. "
            'Head them "first score" and "second score".'
        )
