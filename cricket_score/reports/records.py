"""The club's records."""

from collections.abc import Sequence

from cricket_score.league.records import TITLES, Feat, Record
from cricket_score.look import Look
from cricket_score.reports.blocks import Cell, Column, Report, Table
from cricket_score.reports.league_words import iso, one_table, opponent

_HOLDERS = 3  # a win by every wicket may be shared by hundreds


def records_report(records: Sequence[Record], subtitle: str, look: Look) -> Report:
    """`subtitle` names the game, and the season if they are not for all time."""
    shown = [(record.name, feat) for record in records for feat in record.feats[:_HOLDERS]]
    columns = [
        Column("Record", "left"),
        Column("Best", strong=True),
        Column("Held by", "left", grow=2),
        Column("Match", "left", grow=3),
        Column("Date"),
    ]
    rows: list[list[Cell]] = [
        [TITLES[name], feat.text, feat.holder, _where(feat), look.date(feat.match.date, short=True)]
        for name, feat in shown
    ]
    notes = ["From league and knockout matches. A score is one batter's; * is not out."] if rows else []
    if any(len(record.feats) > _HOLDERS for record in records):
        notes.append(f"Where more than {_HOLDERS} share a record, the first {_HOLDERS} to reach it are shown.")
    data = [
        {
            "record": name,
            "value": feat.value,
            "text": feat.text,
            "holder": feat.holder,
            "match": feat.match.number,
            "date": iso(feat.match.date),
        }
        for name, feat in shown
    ]
    table = Table(columns, rows, notes=notes)
    return one_table("Club records", subtitle, table, {"rows": data}, "No records have been set yet.")


def _where(feat: Feat) -> str:
    match = feat.match
    if feat.holder in (match.first, match.second):
        return f"v {opponent(match, feat.holder)}"
    return f"{match.first} v {match.second}"
