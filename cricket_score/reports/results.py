"""Results: the list of matches, and the grid of who has played whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from cricket_score.league.standings import Standings, letter
from cricket_score.look import Look
from cricket_score.match.summary import Listed, Summary
from cricket_score.reports.blocks import Cell, Column, Report, Table
from cricket_score.reports.league_words import iso, kind_of, one_table, outcome, scoreline, without

_SPELLED_OUT = 2  # meetings in one cell of the grid; more are counted instead


def matches_report(matches: Iterable[Listed], look: Look, subtitle: str = "") -> Report:
    """The matches, in the order given."""
    matches = list(matches)
    columns = [
        Column("Match"),
        Column("Date"),
        Column("Sides", "left", grow=3),
        Column("Result", "left", grow=2),
        Column("Season", "left", spare=True),
    ]
    rows: list[list[Cell]] = [
        [match.number, look.date(match.date, short=True), scoreline(match, sides), _state(match, status), match.season]
        for match, sides, status in matches
    ]
    table = Table(columns, rows)
    if len({each.summary.season for each in matches}) < 2:
        table = without(table, ["Season"])
    return one_table("Matches", subtitle, table, {"rows": list(map(_data, matches))}, "There are no matches yet.")


def _state(match: Summary, status: str) -> str:
    words = {"open": "In play", "adjourned": "Adjourned", "void": "Void"}.get(status) or outcome(match)
    return words + kind_of(match)


def _data(each: Listed) -> dict[str, Any]:
    match = each.summary
    return {
        "match": match.number,
        "date": iso(match.date),
        "sides": list(each.sides),
        "status": each.status,
        "season": match.season,
        "kind": match.kind,
        "winner": match.winner,
        "result": None if match.outcome == "open" else outcome(match),
    }


def grid_report(standings: Standings, season: str) -> Report:
    """A row and a column for each side, in the table's order."""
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
        {"side": side, "against": other, "match": match.number, "result": letter(match, side)}
        for side in sides
        for other, matches in met[side].items()
        for match in matches
    ]
    table = Table(columns, rows, notes=[key] if sides else [], ruled=True)
    empty = "No league matches have been played yet."
    return one_table("Results grid", season, table, {"season": season, "sides": sides, "rows": data}, empty)


def _meetings(matches: list[Summary], side: str) -> str:
    if len(matches) > _SPELLED_OUT:
        results = Counter(letter(match, side) for match in matches)
        return " ".join(f"{results[each]}{each}" for each in "WLTN" if results[each])
    return "\n".join(_meeting(match, side) for match in matches)


def _meeting(match: Summary, side: str) -> str:
    if not match.played_out:
        return letter(match, side)
    own, theirs = (match.first_runs, match.second_runs)[:: 1 if side == match.first else -1]
    return f"{letter(match, side)} {own}-{theirs}"
