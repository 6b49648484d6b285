"""Plain lists of what the club has: matches, seasons, teams, players and settings."""

from collections.abc import Iterable
from typing import Any

from cricket_score.match.commentary import verdict
from cricket_score.match.summary import Listed, Summary
from cricket_score.reports.blocks import Cell, Column, Report, Table
from cricket_score.reports.formatting import iso, kind_of, one_table, scoreline, without
from cricket_score.settings import MEANINGS, Settings


def matches_report(matches: Iterable[Listed], look: Settings, subtitle: str = "") -> Report:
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
    words = {"open": "In play", "adjourned": "Adjourned", "void": "Void"}.get(status) or verdict(match)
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
        "result": None if match.outcome == "open" else verdict(match),
    }


def settings_report(look: Settings) -> Report:
    columns = [Column("Setting", "left", strong=True), Column("Value", "left", 1), Column("Meaning", "left", 2)]
    table = Table(columns, [[key, look.value(key) or "not set", meaning] for key, meaning in MEANINGS.items()])
    rows = [{"setting": key, "value": look.value(key)} for key in MEANINGS]
    return Report("Settings", "", [table], {"rows": rows}, table)
