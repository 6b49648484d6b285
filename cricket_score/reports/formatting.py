"""How the league's reports write a rate, a score and a result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import Any

from cricket_score.english import decimal
from cricket_score.league.points import plain_amount
from cricket_score.match.summary import Summary
from cricket_score.reports.blocks import Block, Figure, Report, Table, Text

_IN_FULL = {
    "Pos": "Rank", "P": "Played", "W": "Won", "L": "Lost", "T": "Tied", "NR": "No result", "Pts": "Points",
    "Quot": "Quotient", "H2H": "Head to head", "Diff": "Run difference", "For": "Runs for", "Agst": "Runs against",
    "Inns": "Innings", "NO": "Not out", "HS": "Highest", "Avg": "Average", "SR": "Strike rate", "4s": "Fours",
    "6s": "Sixes", "Wkts": "Wickets", "Bowl avg": "Average", "Econ": "Economy",
}  # fmt: skip


def rate(value: Fraction | None, places: int = 2, signed: bool = False) -> Figure | None:
    return None if value is None else Figure(float(value), decimal(value, places, signed))


def amount(points: Fraction) -> Figure:
    return Figure(plain_amount(points), str(plain_amount(points)))


def points_in_words(points: Fraction) -> str:
    return f"{plain_amount(points)} point{'' if points == 1 else 's'}"


def number(value: Fraction | None) -> float | None:
    """A rate for JSON."""
    return None if value is None else float(value)


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _with_score(match: Summary, side: str) -> str:
    first = side == match.first
    runs, wickets = (match.first_runs, match.first_wickets) if first else (match.second_runs, match.second_wickets)
    return side if runs is None else f"{side} {runs}/{wickets}"


def scoreline(match: Summary, sides: Sequence[str] = ()) -> str:
    """`Rooks 34/8 v Knights 29/8`, in the order they batted unless `sides` gives another."""
    return " v ".join(_with_score(match, side) for side in sides or (match.first, match.second))


def kind_of(match: Summary) -> str:
    """A tag for a match that is not a league one."""
    return "" if match.kind == "league" else f" ({match.kind})"


def one_table(title: str, subtitle: str, table: Table, data: Mapping[str, Any], if_empty: str) -> Report:
    """A report that is one table, or a sentence if that has no rows."""
    blocks: list[Block] = [table] if table.rows else [Text(if_empty), *(Text(note, "small") for note in table.notes)]
    return Report(title, subtitle, blocks, data, in_full(table))


def in_full(table: Table) -> Table:
    """The table with its headings spelled out, for a spreadsheet, which has room for them and no key."""
    columns = [column._replace(heading=_IN_FULL.get(column.heading, column.heading)) for column in table.columns]
    return replace(table, columns=columns)


def without(table: Table, headings: Sequence[str]) -> Table:
    """A table less some of its columns."""
    kept = [index for index, column in enumerate(table.columns) if column.heading not in headings]
    return replace(
        table,
        columns=[table.columns[index] for index in kept],
        rows=[[row[index] for index in kept] for row in table.rows],
    )
