"""Results and fixture lists, a match a row: the sides, the date, the scores and the words on how it ended."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from cricket_score.dates import MONTHS, ORDERS, read_date, readings
from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.match.entries import Score
from cricket_score.names import checked, checked_text, key, quoted
from cricket_score.notation.scores import ALL_OUT, complete, fold, read_length, read_pair, read_score
from cricket_score.remedies import SetDateOrder, SetWicketsFirst
from cricket_score.spreadsheets.grid import Row, letters, shown
from cricket_score.spreadsheets.guards import BYE, Verbatim
from cricket_score.spreadsheets.headings import INNINGS, SEATS, meaning
from cricket_score.spreadsheets.table import Cells, FixtureRow, Outcome, ResultRow, Table

_VERSUS = re.compile(r" (?:v|vs|versus)\.? | [-–—] (?!.* vs?\.? )", re.IGNORECASE)
_ROUND = re.compile(r"(?:(round|rd|r|week|wk|w|matchday)[ .]*)?0?([1-9][0-9]{0,3})(?:[.,]0+|st|nd|rd|th)?", re.I)
_INNINGS_ROLES = [[f"{seat} {part}" for part in INNINGS] for seat in SEATS]


class _Unplayed(NamedTuple):
    """A row with two sides and no result: a fixture, unless other rows have results."""

    row: Row
    cells: Cells
    fixture: FixtureRow


class MatchReader:
    """Reads a table as results or, if no match in it has been played, as a fixture list."""

    def __init__(self, table: Table) -> None:
        self.table, self.findings, self.layout = table, table.findings, table.layout
        self.days = _DateColumn(table)
        self.round = ""  # from a row that says only "Round 2"
        self.results: list[ResultRow] = []
        self.unplayed: list[_Unplayed] = []
        self.assumed_order = False
        self.verdicts = [role for role in self.layout.columns if role.startswith(("result", "winner"))]
        self.remarks = [role for role in self.layout.columns if role.startswith("notes")]
        home = meaning(self.layout.headings[self.layout.columns.get("first", 0)])
        self.venues = home is not None and home.by == "venue"

    def read(self) -> str:
        """Add the matches to the findings, and say what the table was."""
        if not self.findings.options.wickets_first:
            _refuse_if_wickets_first(cell for seat in SEATS for cell in self.table.column(f"{seat} score"))
        self.table.read_rows(self._row)
        if self.results:
            self._finish_results()
            return "results"
        self._finish_fixtures()
        return "a fixture list"

    def _row(self, row: Row, cells: Cells) -> None:
        names = [cells.get(seat, "") for seat in SEATS]
        if "pairing" in cells:
            names = [*_VERSUS.split(cells["pairing"], maxsplit=1), ""][:2]
        bye = any(BYE.fullmatch(name) and not isinstance(name, Verbatim) for name in names)
        if all(names) and not bye:
            self._match(row, cells, names)
        else:
            self._sideless(row, cells, names)

    def _match(self, row: Row, cells: Cells, names: list[str]) -> None:
        sides = self.findings.side(names[0]), self.findings.side(names[1])
        if sides[0] == sides[1]:
            raise Refused(f"{sides[0]} cannot play against itself. Mend one of the names.")
        day = self.days.read(row.where, cells.get("date", ""))
        claims = _Claims(sides, self.venues)
        scores = self._scores(cells, claims)
        if "unplayed" in claims.kinds and (any(scores) or claims.winners):
            raise Refused("The match is marked as not played, but has a score or a winner. Take one out.")
        if claims.kinds == {"unplayed"}:
            self.table.skip(row, "postponed or called off")
        elif not (any(scores) or claims.kinds or claims.winners):
            self.unplayed.append(_Unplayed(row, {"round": self.round} | cells, FixtureRow(row.where, *sides, day)))
        else:
            self._result(row.where, cells, day, claims, scores)

    def _sideless(self, row: Row, cells: Cells, names: list[str]) -> None:
        """Read a row without two sides as a heading, a remark or a bye, unless it seems to be a match."""
        filled = [text for text in row.cells if text]
        if len(filled) == 1 and readings(filled[0]):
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

    def _scores(self, cells: Cells, claims: "_Claims") -> list[Score | None]:
        """Read each side's score, and add the row's words on the result to `claims`."""
        texts = [cells.get(roles[0], "") for roles in _INNINGS_ROLES]
        for role in ("scores", *self.verdicts):
            if text := cells.get(role):
                if not any(texts) and (both := _both_scores(text)):
                    texts = list(both)
                else:
                    if text[0].isdigit() or role == "scores":
                        _refuse_if_date(text)
                    claims.add_words(text)
        scores: list[Score | None] = []
        for seat, (text, roles) in enumerate(zip(texts, _INNINGS_ROLES, strict=True)):
            _, wickets, overs, balls = [cells.get(role, "") for role in roles]
            if text and not claims.add_score_words(text, seat):
                scores.append(_read_innings(text, wickets, overs, balls, self.findings.options.wickets_first))
            else:
                scores.append(None)
        return scores

    def _result(self, where: str, cells: Cells, day: date | None, claims: "_Claims", read: list[Score | None]) -> None:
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
        remarks = "; ".join(cells[role] for role in self.remarks if role in cells)
        notes = remarks and checked_text(re.sub(r"(?<!\S)#(?!\S)", "no.", remarks), "note")
        won = None if winner is None else claims.sides[winner]
        self.results.append(ResultRow(where, day, first, second, scores, outcome, won, notes))

    def _opener(self, cells: Cells, claims: "_Claims") -> int | None:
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


# Dates

_SERIAL = re.compile(r"([3-6][0-9]{4})(?:[.,][0-9]+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_DITTO = {'"', "''", "〃", "ditto"}
_UNDECIDED = {"tba", "tbc", "tbd"}


class _DateColumn:
    """A column of dates, read together: one row that tells day from month settles them all."""

    def __init__(self, table: Table) -> None:
        self.findings = table.findings
        self.order = self.findings.options.dates or self._order(table)
        self.heading: date | None = None  # a date on a row of its own, which stands for those below
        self.last: date | None = None
        self.told_ambiguous = self.told_serial = False

    def _order(self, table: Table) -> str | None:
        """Find whether the day or the month comes first, if any row shows it."""
        shown: dict[str, tuple[str, str]] = {}
        alone = [(row.where, row.cells[0]) for row in table.body if len(row.cells) == 1]
        doubtful = False
        for where, text in [*table.column("date"), *alone]:
            days = readings(text)
            doubtful |= len(set(days.values())) > 1
            if len(days) == 1:
                shown.setdefault(next(iter(days)), (where, text))
        if len(shown) > 1:
            (where, text), (other, other_text) = shown["mdy"], shown["dmy"]
            fact = (
                f"{quoted(text)} has the month first, but {quoted(other_text)} ({other}) has the day first. "
                "Write them all one way."
            )
            self.findings.fault(where, Refused(fact, remedy=SetDateOrder()))
            return None
        order = next(iter(shown), None)
        if order and doubtful:
            where, text = shown[order]
            self.findings.note(where, f"Dates are read with the {ORDERS[order]}, as {quoted(text)} shows.")
        if order and _half_converted([text for _, text in table.column("date")]):
            self.findings.note(
                table.name,
                "Every date up to the 12th of a month is written differently from the rest. A spreadsheet set "
                "to another country may have swapped their day and month: check them.",
            )
        return order

    def read(self, where: str, text: str) -> date | None:
        """Read a row's date. A ditto repeats the last, and an empty cell takes the date that heads the rows."""
        if text.lower() not in _DITTO:
            self.last = self._day(where, text) if text else self.heading
        return self.last

    def _day(self, where: str, text: str) -> date | None:
        if text.lower() in _UNDECIDED:
            return None
        if serial := _SERIAL.fullmatch(text):
            day = _SERIAL_ZERO + timedelta(int(serial[1]))
            if not self.told_serial:
                self.told_serial = True
                self.findings.note(where, f"Dates are a spreadsheet's day numbers: {text} is read as {day}.")
            return day
        try:
            return read_date(text, self.order)
        except Refused as refusal:
            if self.order or not readings(text):
                raise
            if self.told_ambiguous:  # one option settles every row, so once is enough
                return None
            self.told_ambiguous = True
            raise Refused(f"No row settles day against month. {refusal}", remedy=SetDateOrder()) from None


def _half_converted(texts: list[str]) -> bool:
    """Spot the work of an American Excel, which takes 09/01/2026 for September and leaves 16/01/2026 as text."""
    dates = [text for text in texts if len(readings(text)) == len(ORDERS)]
    return bool(dates) and all(text[4:5] == "-" and readings(text)["dmy"].day <= 12 for text in dates)


# Scores

_MOST_WICKETS = 24
_USUAL_WICKETS = 11
_TRAILING_ZEROS = re.compile(r"(?<=\d)(?:[.,]|([.,]\d*[1-9]))0+(?!\d)")
_BOTH = re.compile(r" (?:v|vs|versus|to|-)\.? |; ?|, ")
_RUNS_EACH = re.compile(r"(\d+) ?[-:v] ?(\d+)")
_CHESS_POINTS = {("1", "0"), ("0", "1")}


def _read_innings(text: str, wickets: str, overs: str, balls: str, wickets_first: bool) -> Score:
    """Read one innings from its score and any columns of wickets, overs and balls."""
    score = _score_cell(text, wickets_first)
    if wickets and re.fullmatch(ALL_OUT + "|all", fold(wickets)):
        score = score._replace(all_out=True)
    elif wickets:
        count = _score_cell(wickets, False)  # read as a score, for the sake of "3 dec"
        if count.wickets is not None or count.balls is not None or count.runs > _MOST_WICKETS:
            raise Refused(f"{quoted(wickets)} is not a number of wickets from 0 to {_MOST_WICKETS}. Mend it.")
        if score.wickets not in (None, count.runs):
            raise Refused(f"The score {quoted(text)} disagrees with the {count.runs} wickets beside it.")
        score = score._replace(
            wickets=count.runs, all_out=score.all_out or count.all_out, declared=score.declared or count.declared
        )
    lengths = {score.balls, _length_cell(overs, in_balls=False), _length_cell(balls, in_balls=True)} - {None}
    if len(lengths) > 1:
        raise Refused(f"The overs or balls given for {quoted(text)} disagree. Mend one, or leave it out.")
    return complete(score._replace(balls=next(iter(lengths), None)))


@lru_cache(maxsize=4096)
def _score_cell(text: str, wickets_first: bool) -> Score:
    """Read a score as a typed one is read, allowing for what a spreadsheet does to it."""
    bare = fold(text).removeprefix("'")
    if not re.fullmatch(r"\d{1,4}(/\d+)?|\d+ dec\.?|.*\(.*", bare):
        _refuse_if_date(text)
    score = read_score(_without_zeros(text.removeprefix("'")))
    if score.wickets is None:
        return score
    runs, wickets = (score.wickets, score.runs) if wickets_first else (score.runs, score.wickets)
    if wickets > _MOST_WICKETS:
        fact = f"{quoted(text)} would be {wickets} wickets; the most is {_MOST_WICKETS}."
        if runs > _MOST_WICKETS:
            raise Refused(f"{fact} Mend it.")
        raise Refused(fact, remedy=SetWicketsFirst(not wickets_first))
    return score._replace(runs=runs, wickets=wickets)


@lru_cache(maxsize=4096)
def _length_cell(text: str, *, in_balls: bool) -> int | None:
    """Count the balls in a cell of overs or of balls."""
    if not text:
        return None
    try:
        return read_length(_without_zeros(text.strip("()（）'")), in_balls=in_balls)
    except Refused:
        if readings(text):
            raise Refused(
                f"A spreadsheet has turned overs into the date {quoted(text)}. Format them as Text."
            ) from None
        raise


def _without_zeros(text: str) -> str:
    """Take off the zeros that a number format adds, as in 34.0 and 5.10. Other text stays as it is, to be quoted."""
    bare, found = _TRAILING_ZEROS.subn(r"\1", fold(text))
    return bare if found else text


def _both_scores(text: str) -> tuple[str, str] | None:
    """Split `34/8 v 29/8` or `34-29` in two. A chess player's 1-0 is not runs."""
    text = fold(text)
    runs = _RUNS_EACH.fullmatch(text)
    halves = runs.groups() if runs else tuple(_BOTH.split(text))
    if len(halves) == 2 and all(half[:1].isdigit() for half in halves) and halves not in _CHESS_POINTS:
        return halves[0], halves[1]
    return None


def _refuse_if_wickets_first(scores: Iterable[tuple[str, str]]) -> None:
    """Refuse a file whose scores all look like 8/20. One could be twenty wickets, but hardly all."""
    odd: tuple[str, str] | None = None
    for where, text in scores:
        if pair := read_pair(text):
            if pair[0] > _USUAL_WICKETS:
                return
            if not odd and pair[1] > _USUAL_WICKETS:
                odd = where, text
    if odd:
        where, text = odd
        raise Refused(
            f"Scores such as {quoted(text)} read as wickets/runs, as Australians write them. "
            'If the runs come first, write them as "8 for 12".',
            remedy=SetWicketsFirst(True),
        ).at(f"{where}:")


def _refuse_if_date(text: str) -> None:
    """Refuse what is left of 12/8 once a spreadsheet has taken it for a date or a time."""
    words = re.findall("[a-z]+", text.lower())
    named = len(words) == 1 and words[0] in MONTHS and re.fullmatch(r"\d+[-./ ]+\w+\.?|\w+[-./]\d+", text)
    if named or readings(text) or re.fullmatch(r"[2-5]\d{4}(\.0+)?|(.* )?\d+:\d\d:\d\d", text):
        raise Refused(
            f"{quoted(text)} should be a score, but a spreadsheet has turned it into a date, as it does with "
            "12/8. Format the column as Text and type the score again, or write it as 12 for 8."
        )


# How a match ended

# Once the sides' names are swapped for these marks, W stands for the winner's and L for the loser's.
_MARKS = "\ue000\ue001"
_GAVE_UP = "(?:conceded?s?|concession|forfeit(?:ed|s)?|default(?:ed)?|scratched|withdrew|resigned|no show)"
_WALKOVER = "(?:walk ?over|w o|wo)"
_WON = "(?:won|wins?|winners?)"
_PLAY_OFF = "(?:(?:on|in|after|by) )?(?:the |a )?(?:super over|play ?off|bowl (?:out|off)|tie ?break(?:er)?|toss)"
_TIE = "(?:a )?(?:tied?|drawn?|t|scores level|½ ½|1 2 1 2)"
_PHRASES = {
    "": "|tb[acd]|v|vs|not (?:yet )?played(?: yet)?|to be played|to play|unplayed|scheduled|upcoming",
    "played": f"{_WON}|w|l|lost|loss|played|completed?|finished|final|normal|result|runs|wickets|scores"
    f"|W(?: {_WON})?|(?:won by|win for|win to|winner) W|L lost(?: to W)?"
    "|W (?:beats?|bt|def|defeated|won against) L",
    "tie": f"{_TIE}(?: W(?: {_WON})?)?(?: {_PLAY_OFF})?|W(?: {_WON})? {_PLAY_OFF}|{_TIE} awarded(?: to W)?",
    "awarded": "awarded(?: to W)?|W awarded(?: the match)?",
    "conceded": f"(?:{_GAVE_UP}|{_WALKOVER})(?: (?:to|for) W)?|L {_GAVE_UP}(?: to W)?|{_GAVE_UP} by L"
    f"|W {_WALKOVER}|(?:W )?{_WON} (?:by |on )?(?:a )?(?:{_GAVE_UP}|{_WALKOVER})|W {_WON} L {_GAVE_UP}"
    f"|W by (?:{_GAVE_UP}|{_WALKOVER})",
    "no result": "n ?r|(?:no ?result|abandoned|aband|abd|washed out|wash ?out|rained off|unfinished)(?: .*)?",
    "unplayed": "p|p ?p|ppd|bye|dnp|(?:postponed|cancell?ed|called off|void|rearranged)(?: .*)?",
}
_PATTERNS = [
    (
        kind,
        re.compile(phrases.replace("W", _MARKS[winner]).replace("L", _MARKS[1 - winner])),
        winner,
    )
    for kind, phrases in _PHRASES.items()
    for winner in (0, 1)
]
_MARGIN = re.compile(r"\bby (\d{1,6}|one|two|three|four|five|six|seven|eight|nine|ten) ?(r|w)[a-z]*\b.*")
_WORD = re.compile(rf"[^\W_]+|[{_MARKS}]")
_VENUES = {"home": 0, "away": 1}
_POINTS = {"1-0": 0, "0-1": 1}


@dataclass
class _Claims:
    """What the words in a row say about its match. Sides are 0 and 1, as `sides` has them."""

    sides: tuple[str, str]
    venues: bool  # the sides are home and away, in that order
    kinds: set[str] = field(default_factory=set)
    winners: set[int] = field(default_factory=set)
    by_runs: int | None = None
    by_wickets: bool = False

    def seats(self) -> dict[str, int]:
        """Map what each side may be called to its number."""
        return (_VENUES if self.venues else {}) | {fold(key(side)): n for n, side in enumerate(self.sides)}

    def add_words(self, text: str) -> None:
        """Take in a result or a winner."""
        seats, said = self.seats(), fold(key(text))
        if (named := (_POINTS | seats).get(said)) is not None:
            self.winners.add(named)
            return
        if margin := _MARGIN.search(said):
            said = said[: margin.start()]
            self.by_wickets = margin[2] == "w"
            self.by_runs = int(margin[1]) if margin[1].isdigit() and not self.by_wickets else None
        # As it stands first, so that a side called No does not spoil "no result".
        understood = _match_phrase(said) or _match_phrase(_mark_sides(said, seats))
        if not understood:
            raise Refused(
                f"{quoted(text)} does not say how {self.sides[0]} v {self.sides[1]} ended. Write the "
                f'winner\'s whole name, "tie", "no result", "postponed" or "{self.sides[0]} conceded".'
            )
        kind, winner = understood
        self.kinds |= {kind} - {""}
        if winner is not None:
            self.winners.add(winner)

    def add_score_words(self, text: str, seat: int) -> bool:
        """Take in a word that stands in place of a score, such as w/o. False if it is not one."""
        if text[0].isdigit():
            return False
        words = " ".join(_WORD.findall(text.lower()))
        if re.fullmatch(_GAVE_UP, words):
            self.winners.add(1 - seat)
        if words and (understood := _match_phrase(words)):
            self.kinds |= {understood[0]} - {""}
            return True
        return words in ("dnb", "did not bat")

    def settle(self, scores: tuple[Score, Score] | None) -> tuple[Outcome, int | None]:
        """Decide the outcome and the winner, or refuse a row that contradicts itself."""
        kinds = self.kinds - {"awarded", "played"}
        if len(kinds) > 1 or len(self.winners) > 1:
            raise Refused("The result and the winner contradict each other. Mend one of them.")
        winner = next(iter(self.winners), None)
        if "no result" in kinds:
            if winner is not None:
                raise Refused('A no result has no winner (rule M8). Leave the winner out, or write "conceded".')
            return "no result", None
        if "conceded" in kinds or ("awarded" in self.kinds and not kinds and not scores):
            if winner is None:
                raise Refused(
                    "The match was conceded, but the row does not say who won. Name the side in a "
                    f'"winner" column, or write a result such as "{self.sides[0]} conceded".'
                )
            return "conceded", winner
        if not scores:
            raise Refused('Both scores are needed, unless the result is "no result" or "conceded".')
        return self._played(scores[0].runs, scores[1].runs, winner)

    def _played(self, first: int, second: int, winner: int | None) -> tuple[Outcome, int | None]:
        """Decide a match by its runs, and refuse words that disagree (rule M8)."""
        totals = f"{self.sides[0]} made {counted(first, 'run')} and {self.sides[1]} {second:,} (rule M8)"
        if first == second:
            if winner is not None and not self.kinds & {"tie", "awarded"}:
                raise Refused(
                    f"The winner is given as {self.sides[winner]}, but {totals}. "
                    'If a play-off settled the tie, write "tie" as the result. If not, mend the scores.'
                )
            return "tie", winner
        if "tie" in self.kinds:
            raise Refused(f"The result is given as a tie, but {totals}. Mend the result or the scores.")
        ahead = int(second > first)
        if winner not in (None, ahead):
            raise Refused(
                f"The winner is given as {self.sides[1 - ahead]}, which contradicts the scores: {totals}. "
                "Mend the winner or the scores."
            )
        return "scores", ahead


def _mark_sides(text: str, seats: dict[str, int]) -> str:
    """Swap each side's name in a text for its mark."""
    for name in sorted(seats, key=len, reverse=True):  # Rooks B before Rooks
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", _MARKS[seats[name]], text) if name in text else text
    return text


@lru_cache(maxsize=1024)
def _match_phrase(text: str) -> tuple[str, int | None] | None:
    """Find the kind of ending that a text states, and the winner if it names one."""
    words = " ".join(_WORD.findall(text)).removeprefix("match ").removesuffix(" the match")
    for kind, pattern, winner in _PATTERNS:
        if pattern.fullmatch(words):
            names_winner = kind not in ("no result", "unplayed") and any(mark in words for mark in _MARKS)
            return kind, winner if names_winner else None
    return None
