"""Results and fixture lists: a match a row."""

import re
from datetime import date

from cricket_score.dates import readings
from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.match.entries import Score
from cricket_score.names import checked_text, key, quoted
from cricket_score.spreadsheets.days import Days
from cricket_score.spreadsheets.fixtures import ROUND, Unplayed, add_fixtures
from cricket_score.spreadsheets.grid import Row, shown
from cricket_score.spreadsheets.headings import meaning
from cricket_score.spreadsheets.layout import INNINGS, SEATS
from cricket_score.spreadsheets.outcomes import Claims
from cricket_score.spreadsheets.reading import FixtureRow, ResultRow
from cricket_score.spreadsheets.scores import both_scores, plain, read_score, refuse_if_date, refuse_if_wickets_first
from cricket_score.spreadsheets.table import Cells, Table

_VERSUS = re.compile(r" (?:v|vs|versus)\.? | [-–—] (?!.* vs?\.? )", re.IGNORECASE)
_BYE = re.compile(r"[-( ]*(?:bye|no match|no game)[-) ]*", re.IGNORECASE)
_INNINGS_ROLES = [[f"{seat} {part}" for part in INNINGS] for seat in SEATS]


class Matches:
    """Reads a table as results or, if no match in it has been played, as a fixture list."""

    def __init__(self, table: Table) -> None:
        self.table, self.findings, self.layout = table, table.findings, table.layout
        self.days = Days(table)
        self.round = ""  # from a row that says only "Round 2"
        self.results: list[ResultRow] = []
        self.unplayed: list[Unplayed] = []
        self.assumed_order = False
        self.verdicts = [role for role in self.layout.columns if role.startswith(("result", "winner"))]
        self.remarks = [role for role in self.layout.columns if role.startswith("notes")]
        home = meaning(self.layout.headings[self.layout.columns.get("first", 0)])
        self.venues = home is not None and home.by == "venue"

    def read(self) -> str:
        """Add the matches to the findings, and say what the table was."""
        if not self.findings.options.wickets_first:
            refuse_if_wickets_first(cell for seat in SEATS for cell in self.table.column(f"{seat} score"))
        self.table.each(self._row)
        if self.results:
            self._finish_results()
            return "results"
        add_fixtures(self.table, self.unplayed)
        return "a fixture list"

    def _row(self, row: Row, cells: Cells) -> None:
        names = [cells.get(seat, "") for seat in SEATS]
        if "pairing" in cells:
            names = [*_VERSUS.split(cells["pairing"], maxsplit=1), ""][:2]
        if all(names) and not any(map(_BYE.fullmatch, names)):
            self._match(row, cells, names)
        else:
            self._sideless(row, cells, names)

    def _match(self, row: Row, cells: Cells, names: list[str]) -> None:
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
        """A row without two sides: a heading, a remark or a bye, unless it seems to be a match."""
        filled = [text for text in row.cells if text]
        if len(filled) == 1 and readings(filled[0]):
            self.days.heading = self.days.read(row.where, filled[0])
        elif len(filled) == 1 and (found := ROUND.fullmatch(filled[0])) and found[1]:
            self.round = found[2]
        elif any(_BYE.fullmatch(text) or text.lower().endswith((" bye", "(bye)")) for text in filled):
            self.table.skip(row, "a bye")
        elif len(filled) == 1 and max(map(filled[0].count, ",;|")) >= len(self.layout.columns) - 1 > 0:
            raise Refused(f"{shown(row)} is all in one cell. Separate it as the headings are separated.")
        elif len(filled) > 1 and (any(names) or any("score" in role for role in cells)):
            raise Refused(f"{shown(row)} does not name two sides. Fill in the other, or write BYE.")
        else:
            self.table.skip(row, "it names no match")

    def _scores(self, cells: Cells, claims: Claims) -> list[Score | None]:
        texts = [cells.get(roles[0], "") for roles in _INNINGS_ROLES]
        for role in ("scores", *self.verdicts):
            if text := cells.get(role):
                if not any(texts) and (both := both_scores(text)):
                    texts = list(both)
                else:
                    if text[0].isdigit() or role == "scores":
                        refuse_if_date(text)
                    claims.hear(text)
        scores: list[Score | None] = []
        for seat, (text, roles) in enumerate(zip(texts, _INNINGS_ROLES, strict=True)):
            _, wickets, overs, balls = [cells.get(role, "") for role in roles]
            if text and not claims.hear_score(text, seat):
                scores.append(read_score(text, wickets, overs, balls, self.findings.options.wickets_first))
            else:
                scores.append(None)
        return scores

    def _result(self, where: str, cells: Cells, day: date | None, claims: Claims, read: list[Score | None]) -> None:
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
        remarks = "; ".join(cells[role] for role in self.remarks if role in cells)
        notes = remarks and checked_text(re.sub(r"(?<!\S)#(?!\S)", "no.", remarks), "note")
        won = None if winner is None else claims.sides[winner]
        self.results.append(ResultRow(where, day, first, second, scores, outcome, won, notes))

    def _opener(self, cells: Cells, claims: Claims) -> int | None:
        """Which side batted first, if the file says."""
        for seat, role in enumerate(("batted first", "batted second")):
            if role in cells:
                named = claims.seats().get(plain(key(cells[role])))
                if named is None:
                    raise Refused(f"{quoted(cells[role])} {role}, but is neither side. Write the whole name.")
                return named ^ seat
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
