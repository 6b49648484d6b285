"""The league table, and the grid of results between its sides."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, pairwise
from typing import Any, NamedTuple

from cricket_score.english import counted, decimal, joined, listed
from cricket_score.league.points import Adjustment, plain_amount
from cricket_score.league.standings import Standing, Standings
from cricket_score.match.summary import Summary
from cricket_score.reports import formatting
from cricket_score.reports.blocks import Cell, Column, Figure, Report, Table
from cricket_score.reports.formatting import iso_date, one_table, points_in_words, without_columns
from cricket_score.settings import Settings


class _Tiebreak(NamedTuple):
    heading: str  # of its column
    words: str  # its name in a sentence


_TIEBREAKS = {
    "wins": _Tiebreak("W", "wins"),
    "quotient": _Tiebreak("Quot", "quotient"),
    "nrr": _Tiebreak("NRR", "net run rate"),
    "run-difference": _Tiebreak("Diff", "run difference"),
    "head-to-head": _Tiebreak("H2H", "points in matches between them"),
}
_PLACES = 3  # decimals of a quotient or a net run rate
_SPELLED_OUT = 2  # meetings in one cell of the grid; more are counted instead
_NO_MATCHES = "No league matches have been played yet."


def table_report(standings: Standings, season: str, settings: Settings, notes: Sequence[str] = ()) -> Report:
    """Report the league table. `notes` are further footnotes, such as who has withdrawn."""
    table = league_table(standings, settings, notes)
    subtitle = joined(season, f"as it stood on {settings.date(standings.as_of)}" if standings.as_of else "")
    data = {
        "season": season,
        "as_of": iso_date(standings.as_of),
        "rows": [_row_data(row) for row in standings.rows],
        "open": standings.open,
        "adjustments": [
            {"side": each.side, "points": plain_amount(each.points), "reason": each.reason, "date": iso_date(each.date)}
            for each in standings.adjustments
        ],
        "notes": list(table.notes),
    }
    return one_table("League table", subtitle, table, data, _NO_MATCHES)


def league_table(standings: Standings, settings: Settings, notes: Sequence[str] = ()) -> Table:
    """Make the table itself, with a column for each tiebreak in use, and its footnotes."""
    deciding = {row.ahead_on for row in standings.rows} & _TIEBREAKS.keys()
    columns = [
        formatting.RANK,
        Column("Side", "left", grow=1, strong=True),
        *formatting.PLAYED_WON_LOST_TIED,
        formatting.NO_RESULT,
        Column("Pts", strong=True, full_name="Points"),
        Column("Quot", full_name="Quotient"),
        Column("NRR"),
        Column("H2H", full_name="Head to head"),
        Column("Split", "centre"),
        Column("Form", "centre", spare=True),
        Column("Diff", spare="run-difference" not in standings.tiebreak, full_name="Run difference"),
        Column("For", spare=True, full_name="Runs for"),
        Column("Agst", spare=True, full_name="Runs against"),
    ]
    # Head to head is shown only where it has decided a place.
    shown = (set(standings.tiebreak) - {"head-to-head"}) | deciding
    hidden = [_TIEBREAKS[each].heading for each in ("quotient", "nrr", "head-to-head") if each not in shown]
    if not deciding:
        hidden.append("Split")
    table = without_columns(Table(columns, [_row_cells(row) for row in standings.rows]), hidden)
    key = [_key(standings, bool(deciding))] if standings.rows else []
    return replace(table, notes=[*notes, *_footnotes(standings, settings), *key])


def _row_cells(row: Standing) -> list[Cell]:
    difference = row.runs_for - row.runs_against
    return [
        *(row.rank, row.side, row.played, row.won, row.lost, row.tied, row.no_result, _points_cell(row.points)),
        _rate_cell(row.quotient),
        _rate_cell(row.nrr, signed=True),
        None if row.head_to_head is None else _points_cell(row.head_to_head),
        _TIEBREAKS[row.ahead_on].heading if row.ahead_on in _TIEBREAKS else None,
        row.form,
        Figure(difference, f"{difference:+}" if difference else "0"),
        row.runs_for,
        row.runs_against,
    ]


def _rate_cell(rate: Fraction | None, signed: bool = False) -> Figure | None:
    return None if rate is None else Figure(float(rate), decimal(rate, _PLACES, signed))


def _points_cell(points: Fraction) -> Figure:
    return Figure(plain_amount(points), str(plain_amount(points)))


def _row_data(row: Standing) -> dict[str, Any]:
    return {
        **{key: getattr(row, key) for key in ("rank", "side", "played", "won", "lost", "tied", "no_result")},
        "points": plain_amount(row.points),
        "runs_for": row.runs_for,
        "runs_against": row.runs_against,
        "run_difference": row.runs_for - row.runs_against,
        "quotient": None if row.quotient is None else float(row.quotient),
        "nrr": None if row.nrr is None else float(row.nrr),
        "head_to_head": None if row.head_to_head is None else plain_amount(row.head_to_head),
        "ahead_on": row.ahead_on,
        "form": row.form,
    }


def _footnotes(standings: Standings, settings: Settings) -> list[str]:
    """List what a reader needs, beyond the key, to check the table."""
    notes = [_adjustment_note(each, settings) for each in standings.adjustments]
    if standings.open:
        notes.append(f"{counted(standings.open, 'match is', 'matches are')} still open, and not counted.")
    if standings.without_balls and "nrr" in standings.tiebreak:
        matches = counted(standings.without_balls, "match", "matches")
        notes.append(f"Net run rate leaves out {matches} with no count of balls (rule L6).")
    if standings.undated:
        undated = counted(standings.undated, "match or change of points", "matches or changes of points")
        notes.append(f"Left out for having no date: {undated}.")
    return notes + [note for pair in pairwise(standings.rows) if (note := _close_call(*pair))]


def _adjustment_note(change: Adjustment, settings: Settings) -> str:
    points = f"{points_in_words(abs(change.points))} {'docked' if change.points < 0 else 'added'}"
    day = f" on {settings.date(change.date, short=True)}" if change.date else ""
    return f"{change.side}: {points}{day}" + (f" ({change.reason})." if change.reason else ".")


def _close_call(above: Standing, below: Standing) -> str:
    """Give a rate to more decimals, where the printed ones hide what decided the order."""
    if above.ahead_on not in ("quotient", "nrr"):
        return ""
    more, less = above.value(above.ahead_on), below.value(above.ahead_on)
    if not isinstance(more, Fraction) or not isinstance(less, Fraction):
        return ""
    places = next(places for places in count(_PLACES) if decimal(more, places) != decimal(less, places))
    if places == _PLACES:
        return ""
    name = _TIEBREAKS[above.ahead_on].words
    return f"{above.side} above {below.side} on {name}: {decimal(more, places)} to {decimal(less, places)}."


def _key(standings: Standings, has_split: bool) -> str:
    """Explain the points, the tiebreaks and the columns."""
    win, tie, no_result, loss = map(plain_amount, standings.points)
    sentences = [f"Points: win {win}, tie {tie}, no result {no_result}, loss {loss}."]
    if tiebreaks := [_TIEBREAKS[each] for each in standings.tiebreak]:
        order = listed((f"{each.words} ({each.heading})" for each in tiebreaks), "and then")
        sentences.append(f"Level sides go by {order}.")
    if "quotient" in standings.tiebreak:
        sentences.append("Quotient is runs per wicket lost over runs per wicket taken.")
    if has_split:
        sentences.append("Split is what puts a side above the next on the same points.")
    return " ".join([*sentences, "Form ends with the latest match."])


def grid_report(standings: Standings, season: str) -> Report:
    """Report every result in a grid, with a row and a column for each side in the table's order."""
    met: defaultdict[str, defaultdict[str, list[Summary]]] = defaultdict(lambda: defaultdict(list))
    for match in standings.matches:
        met[match.first][match.second].append(match)
        met[match.second][match.first].append(match)
    sides = [row.side for row in standings.rows]
    columns = [Column("No."), Column("Side", "left", grow=1, strong=True)]
    columns += [Column(str(place), "centre") for place in range(1, len(sides) + 1)]
    rows: list[list[Cell]] = [
        [place, side, *("×" if other == side else _meetings(met[side].get(other, []), side) for other in sides)]
        for place, side in enumerate(sides, 1)
    ]
    key = "Read across: how each side did against the side with that number, its own runs first. "
    key += "W won, L lost, T tied, N no result."
    data = [
        {"side": side, "against": other, "match": match.number, "result": match.letter(side)}
        for side in sides
        for other, matches in met[side].items()
        for match in matches
    ]
    table = Table(columns, rows, notes=[key] if sides else [], ruled=True)
    return one_table("Results grid", season, table, {"season": season, "sides": sides, "rows": data}, _NO_MATCHES)


def _meetings(matches: list[Summary], side: str) -> str:
    """Write one cell of the grid: how `side` did in its matches against one other."""
    if len(matches) > _SPELLED_OUT:
        results = Counter(match.letter(side) for match in matches)
        return " ".join(f"{results[each]}{each}" for each in "WLTN" if results[each])
    return "\n".join(_meeting(match, side) for match in matches)


def _meeting(match: Summary, side: str) -> str:
    if not match.played_out:
        return match.letter(side)
    runs = {match.first: match.first_runs, match.second: match.second_runs}
    return f"{match.letter(side)} {runs[side]}-{runs[match.opponent(side)]}"
