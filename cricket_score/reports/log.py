"""A match's entries, its history, and its balls as one tidy table."""

import datetime
from collections.abc import Iterable, Sequence

from cricket_score.match import commentary
from cricket_score.match.entries import overs
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details
from cricket_score.notation.lines import write_entry
from cricket_score.reports.blocks import Cell, Column, Report, Table, Text

_BALL_COLUMNS = (
    "match", "date", "season", "game", "kind", "innings", "side", "entry", "ball", "batter", "player", "bowler",
    "code", "runs", "wides", "no_balls", "out", "spot", "total", "wickets",
)  # fmt: skip


def log_report(
    book: Scorebook, number: int, history: Sequence[tuple[datetime.datetime, str, str]] | None = None
) -> Report:
    """`history` is each revision's time, action and words."""
    rows: list[list[Cell]] = []
    data = []
    for at, step in enumerate(book.steps, 1):
        entry, score, was = write_entry(step.entry, book.setup), step.score, step.before.now
        batter, player, bowler = (was.batter, was.striker, was.bowler) if step.delivery else (None, None, None)
        bowled = overs(score.balls) if step.delivery else None
        standing = f"{score.runs}/{score.wickets}"
        rows.append([at, entry, step.innings, bowled, batter, player, bowler, standing])
        data.append(
            {"number": at, "entry": entry, "innings": step.innings, "batter": batter, "player": player}
            | {"bowler": bowler, "runs": score.runs, "wickets": score.wickets}
        )
    columns = [
        Column("Entry"),
        Column("Typed", "left", grow=2),
        Column("Inns"),
        Column("Over", spare=True),
        Column(book.setup.game.batter_heading, "left"),
        Column("Player", "left", grow=1),
        Column("Bowler", "left", grow=1, spare=True),
        Column("Score"),
    ]
    table = Table(columns, rows)
    blocks: list[Table | Text] = [table if rows else Text("Nothing has been entered yet.")]
    extra = {}
    if history is not None:
        lines = [[f"{made.astimezone():%Y-%m-%d %H:%M:%S}", words] for made, _, words in history]
        blocks.append(Table([Column("When", "left"), Column("What", "left", grow=1)], lines, "History"))
        extra["history"] = [{"time": made.isoformat(), "action": act, "words": words} for made, act, words in history]
    title = f"Match {number}: {commentary.title(book)}"
    return Report(title, commentary.scoreline(book), blocks, {"match": number, "rows": data, **extra}, table)


def balls_report(matches: Iterable[tuple[int, Scorebook, Details]]) -> Report:
    """A row for each delivery, for a spreadsheet."""
    rows: list[tuple[str | int | None, ...]] = []
    for number, book, details in matches:
        date = details.date.isoformat() if details.date else None
        match = number, date, details.season, book.setup.game.name, details.kind
        for at, step in enumerate(book.steps, 1):
            if delivery := step.delivery:
                was, score = step.before.now, step.score
                who = book.side(was.side), at, score.balls, was.batter, was.striker, was.bowler
                extras = int(delivery.extra == "wide"), int(delivery.extra == "no-ball")
                what = write_entry(step.entry, book.setup), delivery.runs, *extras, delivery.out, delivery.spot or None
                rows.append((*match, step.innings, *who, *what, score.runs, score.wickets))
    table = Table([Column(heading, "left") for heading in _BALL_COLUMNS], rows)
    data = {"rows": [dict(zip(_BALL_COLUMNS, row, strict=True)) for row in rows]}
    return Report("Ball by ball", blocks=[table], data=data, table=table)
