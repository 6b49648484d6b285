"""Results and fixture lists, a match a row."""

import re
from datetime import date

from cricket_score.dates import readings
from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.match.entries import Score
from cricket_score.names import checked, checked_text, key, quoted
from cricket_score.notation.scores import fold, read_pair
from cricket_score.spreadsheets.date_column import DateColumn, lacks_year
from cricket_score.spreadsheets.endings import Claims
from cricket_score.spreadsheets.grid import Row, shown
from cricket_score.spreadsheets.guards import BYE, Verbatim
from cricket_score.spreadsheets.headings import INNINGS, SEATS, letters, meaning
from cricket_score.spreadsheets.score_cells import both_scores, read_innings, refuse_if_date, refuse_if_wickets_first
from cricket_score.spreadsheets.table import Cells, FixtureRow, ResultRow, Table

_VERSUS = re.compile(r" (?:v|vs|versus)\.? | [-–—] (?!.* vs?\.? )", re.IGNORECASE)
_ROUND = re.compile(r"(?:(round|rd|r|week|wk|w|matchday)[ .]*)?0?([1-9][0-9]{0,3})(?:[.,]0+|st|nd|rd|th)?", re.I)
_INNINGS_ROLES = [[f"{seat} {part}" for part in INNINGS] for seat in SEATS]


class MatchReader:
    """Reads a table as results or, if no match in it has been played, as a fixture list."""

    def __init__(self, table: Table) -> None:
        self.table, self.findings, self.layout = table, table.findings, table.layout
        self.days = DateColumn(table)
        self.round = ""  # from a row that says only "Round 2"
        self.results: list[ResultRow] = []
        self.unplayed: list[tuple[Row, Cells, FixtureRow]] = []  # fixtures, unless other rows have results
        self.assumed_order = False
        home = meaning(self.layout.headings[self.layout.columns.get("first", 0)])
        self.venues = home is not None and home.by == "venue"

    def read(self) -> str:
        """Add the matches to the findings, and say what the table was."""
        if not self.findings.options.wickets_first:
            refuse_if_wickets_first(cell for seat in SEATS for cell in self.table.column(f"{seat} score"))
        self.table.read_rows(self._row)
        if self.results:
            self._finish_results()
            return "results"
        self._finish_fixtures()
        return "a fixture list"

    def _row(self, row: Row, cells: Cells) -> None:
        """Read a row as a result, a match still to play, or no match."""
        names = [cells.get(seat, "") for seat in SEATS]
        if "pairing" in cells:
            names = [*_VERSUS.split(cells["pairing"], maxsplit=1), ""][:2]
        bye = any(BYE.fullmatch(name) and not isinstance(name, Verbatim) for name in names)
        if bye or not all(names):
            self._sideless(row, cells, names)
            return
        sides = self.findings.side(names[0]), self.findings.side(names[1])
        if sides[0] == sides[1]:
            raise Refused(f"{sides[0]} cannot play against itself. Mend one of the names.")
        day = self.days.read(row.where, cells.get("date", ""))
        claims = Claims(sides, self.venues)
        scores = self._scores(cells, claims)
        if "unplayed" in claims.kinds and (any(scores) or claims.winners):
            raise Refused("The match is marked as not played, but has a score or a winner. Take one out.")
        if claims.kinds == {"unplayed"}:
            self.table.skip(row, "postponed or called off")
        elif not (any(scores) or claims.kinds or claims.winners):
            self.unplayed.append((row, {"round": self.round} | cells, FixtureRow(row.where, *sides, day)))
        else:
            self._result(row.where, cells, day, claims, scores)

    def _sideless(self, row: Row, cells: Cells, names: list[str]) -> None:
        """Read a row without two sides as a heading, a remark or a bye, unless it seems to be a match."""
        filled = [text for text in row.cells if text]
        if len(filled) == 1 and (readings(filled[0]) or lacks_year(filled[0])):
            self.days.heading = self.days.read(row.where, filled[0])
        elif len(filled) == 1 and (found := _ROUND.fullmatch(filled[0])) and found[1]:
            self.round = found[2]
        elif any(BYE.fullmatch(text) or text.lower().endswith((" bye", "(bye)")) for text in filled):
            self.table.skip(row, "a bye")
        elif len(filled) == 1 and max(map(filled[0].count, ",;|")) >= len(self.layout.columns) - 1 > 0:
            raise Refused(f"{shown(row)} is all in one cell. Separate it as the headings are separated.")
        elif len(filled) > 1 and (any(names) or any("score" in role for role in cells)):
            raise Refused(f"{shown(row)} does not name two sides. Fill in the other, or write BYE.")
        else:
            self.table.skip(row, "it names no match")

    def _scores(self, cells: Cells, claims: Claims) -> list[Score | None]:
        """Read each side's score, and add the row's words on the result to `claims`."""
        texts = [cells.get(roles[0], "") for roles in _INNINGS_ROLES]
        for role, text in cells.items():
            if not role.startswith(("scores", "result", "winner")):
                continue
            if not any(texts) and (both := both_scores(text)):
                texts = list(both)
                continue
            if text[0].isdigit() or role == "scores":
                refuse_if_date(text)
            claims.add_words(text)
        scores: list[Score | None] = []
        for seat, (text, roles) in enumerate(zip(texts, _INNINGS_ROLES, strict=True)):
            _, wickets, overs, balls = [cells.get(role, "") for role in roles]
            if text and not claims.add_score_words(text, seat):
                scores.append(read_innings(text, wickets, overs, balls, self.findings.options.wickets_first))
            else:
                scores.append(None)
        return scores

    def _result(self, where: str, cells: Cells, day: date | None, claims: Claims, read: list[Score | None]) -> None:
        """Add a played match, with the side that batted first put first."""
        first, second = claims.sides
        scores = (read[0], read[1]) if read[0] and read[1] else None
        opener = self._opener(cells, claims)
        if scores and opener and self.layout.scores_by_order:
            scores = scores[1], scores[0]
        outcome, winner = claims.settle(scores)
        if scores and outcome == "scores":
            if claims.by_runs not in (None, margin := abs(scores[0].runs - scores[1].runs)):
                self.findings.note_row(where, f"The scores make the margin {margin}, not {claims.by_runs}.")
            if opener is None and claims.by_wickets and winner == 0 and not self.layout.scores_by_order:
                opener = 1
                self.findings.note_row(where, f"{first} won by wickets, so {second} is taken as batting first.")
        self.assumed_order |= opener is None
        if opener:
            first, second, scores = second, first, scores and (scores[1], scores[0])
        remarks = "; ".join(text for role, text in cells.items() if role.startswith("notes"))
        notes = remarks and checked_text(re.sub(r"(?<!\S)#(?!\S)", "no.", remarks), "note")
        won = None if winner is None else claims.sides[winner]
        self.results.append(ResultRow(where, day, first, second, scores, outcome, won, notes))

    def _opener(self, cells: Cells, claims: Claims) -> int | None:
        """Find which side batted first, if the file says."""
        for seat, role in enumerate(("batted first", "batted second")):
            if role in cells:
                named = claims.seats().get(fold(key(cells[role])))
                if named is None:
                    raise Refused(f"{quoted(cells[role])} {role}, but is neither side. Write the whole name.")
                return named if seat == 0 else 1 - named
        return 0 if self.layout.order_stated else None

    def _finish_results(self) -> None:
        self.findings.reading.results += self.results
        self.layout.drop("round", "board")
        for row, _, _ in self.unplayed:
            self.table.skip(row, "not played yet")
        if self.assumed_order:
            column = self.layout.columns.get("first")
            who = "named first" if column is None else f"under {quoted(self.layout.headings[column])}"
            self.findings.note(self.table.name, f"The side {who} is taken as batting first.")
        undated = [result.where for result in self.results if not result.date]
        if 0 < len(undated) < len(self.results):
            self.findings.note(undated[0], f"No date is given ({counted(len(undated), 'match', 'matches')}).")

    def _finish_fixtures(self) -> None:
        used = set(self.layout.columns.values())
        self.layout.drop("notes")
        for row, cells, fixture in self.unplayed:
            found = _ROUND.fullmatch(cells["round"])
            if cells["round"] and not found:
                self.findings.note_row(row.where, f"The round {quoted(cells['round'])} is no number, so is left out.")
            try:
                _refuse_if_scored(row, used)
                board = checked(cells["board"], "board") if "board" in cells else ""
            except Refused as refusal:
                self.findings.fault(row.where, refusal)
            else:
                number = int(found[2]) if found else None
                self.findings.reading.fixtures.append(fixture._replace(round=number, board=board))


def _refuse_if_scored(row: Row, used: set[int]) -> None:
    """Refuse results under headings that were not understood, lest they pass for matches still to play."""
    unread = [n for n, text in enumerate(row.cells) if n not in used and read_pair(text) and not readings(text)]
    if len(unread) > 1:
        raise Refused(
            f"Columns {letters(unread[0])} and {letters(unread[1])} seem to hold scores. "
            'Head them "first score" and "second score".'
        )
