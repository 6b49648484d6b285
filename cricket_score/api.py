"""What other programs may use. `cricket_score` offers these names."""

from typing import Any

from cricket_score.match.summary import card
from cricket_score.notation import sheets
from cricket_score.notation.sheets import write_sheet


class Match:
    """A match from a score sheet. Get one from `read_sheets`."""

    def __init__(self, sheet: sheets.Sheet) -> None:
        self._sheet = sheet

    def card(self) -> dict[str, Any]:
        """The scorecard, as `cricket-score card --format json` gives it."""
        return card(self._sheet.book, self._sheet.details)

    def sheet(self) -> str:
        """The score sheet, with every rule in force. It reads back as the same match."""
        return write_sheet(self._sheet)


def read_sheets(text: str) -> list[Match]:
    """The matches in the text of a score sheet. Raises `Refused`, naming every faulty line, if any is wrong."""
    return [Match(sheet) for sheet in sheets.read_sheets(text)]
