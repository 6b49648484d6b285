"""The one way in for results, rosters and fixture lists, from CSV, TSV, XLSX or ODS."""

import os
import re

from cricket_score.english import counted, listed
from cricket_score.errors import Refused
from cricket_score.names import printable, quoted
from cricket_score.spreadsheets.delimited import delimited_sheet
from cricket_score.spreadsheets.grid import Sheet, letters, shown
from cricket_score.spreadsheets.layout import find_layout
from cricket_score.spreadsheets.matches import Matches
from cricket_score.spreadsheets.reading import Column, FixtureRow, Member, Options, Reading, ResultRow
from cricket_score.spreadsheets.rosters import Roster
from cricket_score.spreadsheets.table import MOST_NOTES, Findings, Table
from cricket_score.text_files import ZIP, decode, label, read_bytes

__all__ = ["Column", "FixtureRow", "Member", "Options", "Reading", "ResultRow", "read_spreadsheet"]

_HEADINGS = (
    'Results need the headings "first", "first score", "second" and "second score"; '
    'a fixture list, "first" and "second"; a roster, "player".'
)
_UNREAD = "not read"
_MEANINGS = {
    "first": "first side",
    "second": "second side",
    "pairing": "both sides",
    "scores": "both scores",
    "forename": "player's first name",
    "surname": "player's surname",
}


def read_spreadsheet(path: str | os.PathLike[str], options: Options) -> Reading:
    """All that a file holds, or one refusal that lists what is wrong with it.

    Its format is told from its bytes and its kind from its headings, never from its name.
    """
    try:
        return read_data(read_bytes(path), options)
    except Refused as refusal:
        raise refusal.at(label(path)) from None


def read_data(data: bytes, options: Options) -> Reading:
    if data.startswith(ZIP):
        from cricket_score.spreadsheets.workbook import workbook_sheets

        sheets = workbook_sheets(data)
    else:
        sheets = [delimited_sheet(decode(data, options.encoding))]
    findings = Findings(options)
    for sheet in sheets:
        _read_sheet(sheet, findings)
    findings.check()
    reading = findings.reading
    if findings.row_notes > MOST_NOTES:
        findings.note("", f"Not listed: {counted(findings.row_notes - MOST_NOTES, 'more row')} skipped or noted.")
    if not reading.columns:
        top = next((sheet.rows[0] for sheet in sheets if sheet.rows), None)
        why = f"No row of headings was found; {top.where} is {shown(top)}." if top else "The file is empty."
        raise Refused(f"{why} {_HEADINGS}")
    if not (reading.results or reading.fixtures or reading.members):
        raise Refused("\n".join(["There is nothing to import under the headings.", *reading.notes]))
    return reading


def _read_sheet(sheet: Sheet, findings: Findings) -> None:
    layout = find_layout(sheet.rows)
    if not layout:
        why = "it is hidden" if sheet.hidden else "it has no headings of results, fixtures or a roster"
        findings.note("", f"Skipped {sheet.name}: {why}.")
        return
    table = Table(sheet.name, sheet.rows, layout, findings)
    for fault in layout.faults:
        findings.fault(table.header.where, fault)
    for row in sheet.rows[: layout.at + 1 - layout.depth]:
        if sum(map(bool, row.cells)) > 1:  # more than a title
            table.skip(row, "it is above the headings")
    if not layout.faults:
        kind = (Roster if layout.roster else Matches)(table).read()
        if sheet.name:
            findings.note(sheet.name, f"Read as {kind}.")
    _describe_columns(table)


def _describe_columns(table: Table) -> None:
    roles = {column: re.sub(r" \d+$", "", role) for role, column in table.layout.columns.items()}
    filled = {n for row in table.body for n, text in enumerate(row.cells) if text and n not in roles}
    headings = dict(enumerate(table.layout.headings))
    unread = []
    for n in sorted(filled | {n for n, heading in headings.items() if heading}):
        role, heading = roles.get(n, _UNREAD), headings.get(n, "")
        meaning = _MEANINGS.get(role) or re.sub("^(first|second) ", r"\1 side's ", role)
        where = ", ".join(filter(None, [table.name, f"column {letters(n)}"]))
        table.findings.reading.columns.append(Column(where, printable(heading), meaning))
        if n in filled:
            unread.append(quoted(heading, 30) if heading else f"column {letters(n)}")
    if unread:
        unread[8:] = [counted(len(unread) - 8, "more column")] if unread[8:] else []
        table.findings.note(table.name, f"Not read: {listed(unread)}.")
