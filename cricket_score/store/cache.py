"""The rows that keep tables and leaderboards from replaying balls."""

from collections import defaultdict
from operator import attrgetter
from typing import Any

from cricket_score.match.entries import Ball
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details
from cricket_score.match.summary import Summary, figures, summary
from cricket_score.store.records import dumps
from cricket_score.store.seats import Seats
from cricket_score.store.tables import FigureRow

Row = dict[str, Any]

RESULT_COLUMNS = ("outcome", *Summary._fields[Summary._fields.index("by") : -2])
FIGURE_COLUMNS = tuple(
    name for name in FigureRow.model_fields if name not in ("name_id", "match_id", "batted_first", "codes")
)
_figure_values = attrgetter(*FIGURE_COLUMNS)


def status(book: Scorebook, details: Details, adjourned: bool) -> str:
    return "void" if details.void else "finished" if book.state.result else "adjourned" if adjourned else "open"


def summary_row(number: int, book: Scorebook, details: Details, adjourned: bool, season: int, seats: Seats) -> Row:
    brief = summary(book, details)
    return {
        "match_id": number,
        "season_id": season,
        "date": details.date,
        "kind": details.kind,
        "status": status(book, details, adjourned),
        "first_id": seats.name_id(brief.first),
        "second_id": seats.name_id(brief.second),
        "swapped": book.state.innings[0].side == 1,
        "winner_id": seats.name_id(brief.winner) if brief.winner else None,
    } | {name: getattr(brief, name) for name in RESULT_COLUMNS}


def figure_rows(number: int, book: Scorebook, seats: Seats) -> list[Row]:
    codes: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for step in book.steps:
        if type(entry := step.entry) is Ball:
            counts = codes[step.before.innings[-1].striker]
            counts[entry.code] = counts.get(entry.code, 0) + 1
    sides, first = dict(book.state.players), book.state.innings[0].side
    return [
        {
            "name_id": seats.name_id(line.player),
            "match_id": number,
            "batted_first": sides[line.player] == first,
            "codes": dumps(codes[line.player]),
        }
        | dict(zip(FIGURE_COLUMNS, _figure_values(line), strict=True))
        for line in figures(book)
    ]
