"""Leaderboards, the rating and the records."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from cricket_score.english import counted
from cricket_score.league import statistics as leaders
from cricket_score.league.rating import START, Rated, Ratings
from cricket_score.league.records import TITLES, Feat, Record, best_text, highest_text
from cricket_score.league.statistics import Leaderboard, if_timed
from cricket_score.match.entries import overs
from cricket_score.match.summary import Figures
from cricket_score.reports.blocks import Block, Cell, Column, Figure, Report, Table, Text
from cricket_score.reports.formatting import in_full, iso, number, one_table, rate
from cricket_score.settings import Settings

CELLS: dict[str, Callable[[Figures], Cell]] = {
    "Inns": lambda line: line.innings,
    "NO": lambda line: line.not_out,
    "Runs": lambda line: line.runs,
    "Balls": lambda line: if_timed(line, line.balls),
    "HS": lambda line: Figure(line.highest, highest_text(line)) if line.innings else None,
    "Avg": lambda line: rate(leaders.average(line)),
    "SR": lambda line: rate(leaders.strike_rate(line), 1),
    "4s": lambda line: if_timed(line, line.fours),
    "6s": lambda line: if_timed(line, line.sixes),
    "Ducks": lambda line: line.ducks,
    "Total": lambda line: line.fours + line.sixes,
    "Overs": lambda line: overs(line.balls_bowled),
    "Conceded": lambda line: line.conceded,
    "Wkts": lambda line: line.wickets,
    "Best": lambda line: best_text(line) if line.spells else None,
    "Bowl avg": lambda line: rate(leaders.bowling_average(line)),
    "Econ": lambda line: rate(leaders.economy(line)),
}
BATTING = ("Inns", "NO", "Runs", "HS", "Avg", "Balls", "SR", "4s", "6s", "Ducks")
BOWLING = ("Overs", "Conceded", "Wkts", "Best", "Bowl avg", "Econ")
BATTING_KEY = "NO and * not out, HS highest score, Avg runs per dismissal, SR runs per 100 balls."
BOWLING_KEY = "Best is wickets/runs in one match, Bowl avg runs per wicket, Econ runs per over."

# The column that each board is ranked by.
_RANKED_BY = {
    "batting": "Runs",
    "average": "Avg",
    "strike-rate": "SR",
    "highest": "HS",
    "boundaries": "Total",
    "bowling": "Wkts",
    "bowling-average": "Bowl avg",
    "economy": "Econ",
    "best-figures": "Best",
}
_OWN_COLUMNS = {"boundaries": ("Inns", "Runs", "4s", "6s", "Total")}


def figure_columns(headings: Sequence[str], strong: str = "") -> list[Column]:
    spare = ("4s", "6s", "Ducks") if "Ducks" in headings else ()
    return [Column(heading, strong=heading == strong, spare=heading in spare) for heading in headings]


def paper_note(innings: int) -> list[str]:
    words = f"Balls, strike rates, boundaries and bowling leave out {counted(innings, 'innings', 'innings')} "
    return [words + "from paper cards, which record only runs (rule L7)."] if innings else []


def batting_data(line: Figures) -> dict[str, Any]:
    return {
        "innings": line.innings,
        "not_out": line.not_out,
        "runs": line.runs,
        "balls": if_timed(line, line.balls),
        "highest": line.highest,
        "highest_not_out": line.highest_not_out,
        "average": number(leaders.average(line)),
        "strike_rate": number(leaders.strike_rate(line)),
        "fours": if_timed(line, line.fours),
        "sixes": if_timed(line, line.sixes),
        "ducks": line.ducks,
    }


def bowling_data(line: Figures) -> dict[str, Any]:
    return {
        "balls": line.balls_bowled,
        "runs": line.conceded,
        "wickets": line.wickets,
        "average": number(leaders.bowling_average(line)),
        "economy": number(leaders.economy(line)),
        "best_wickets": line.best_wickets,
        "best_runs": line.best_conceded,
    }


def leaders_report(board: Leaderboard, subtitle: str) -> Report:
    """`subtitle` says whose figures they are: a season, a group, all time. Those listed apart have no rank."""
    measure, bar = board.measure, board.measure.minimum
    headings = _OWN_COLUMNS.get(board.name, BOWLING if measure.bowling else BATTING)
    lines: list[tuple[int | None, Figures]] = [*board.ranked, *((None, line) for line in board.apart)]
    notes = [f"Minimum: {bar} (rule L8)."] if bar else []
    notes += paper_note(board.paper_innings)
    describe = bowling_data if measure.bowling else batting_data
    data = {
        "board": board.name,
        "minimum": bar.least if bar else None,
        "rows": [{"rank": rank, "player": line.player, **describe(line)} for rank, line in lines],
        "notes": notes,
    }
    key = [] if board.name in _OWN_COLUMNS or not lines else [BOWLING_KEY if measure.bowling else BATTING_KEY]
    table = Table(
        [Column("Pos"), Column("Player", "left", grow=1), *figure_columns(headings, _RANKED_BY[board.name])],
        [[rank, line.player, *(CELLS[heading](line) for heading in headings)] for rank, line in lines],
        notes=notes + key,
    )
    apart = "Below the minimum" + (", or never out" if board.name == "average" else "")
    return Report(measure.title, subtitle, _parted(table, len(board.ranked), apart), data, in_full(table))


def rating_report(ratings: Ratings, subtitle: str) -> Report:
    lines: list[tuple[int | None, Rated]] = [*ratings.ranked, *((None, row) for row in ratings.apart)]
    who = "player" if ratings.of_players else "side"
    notes = [
        f"Minimum: {counted(ratings.minimum, 'match', 'matches')} played to the end (rule L8).",
        f"Everyone starts at {START}. A win counts for more against a stronger side, and a rating also creeps up "
        "as more matches make it surer.",
    ]
    table = Table(
        [Column("Pos"), Column(who.title(), "left", grow=1), Column("Rating", strong=True), *map(Column, "PWLT")],
        [[rank, *row] for rank, row in lines],
        notes=notes,
    )
    rows = [{"rank": rank, **dict(zip((who, *Rated._fields[1:]), row, strict=True))} for rank, row in lines]
    data = {"board": "rating", "minimum": ratings.minimum, "rows": rows, "notes": notes}
    return Report("Rating", subtitle, _parted(table, len(ratings.ranked), "Below the minimum"), data, in_full(table))


def _parted(table: Table, ranked: int, apart: str) -> list[Block]:
    """The ranked rows, then any others under their own title, then the notes."""
    bare = replace(table, notes=())
    empty = "Nobody has reached the minimum yet." if table.rows else "Nobody is on this board yet."
    blocks: list[Block] = [replace(bare, rows=table.rows[:ranked]) if ranked else Text(empty)]
    if table.rows[ranked:]:
        blocks.append(replace(bare, rows=table.rows[ranked:], title=apart))
    return [*blocks, *(Text(note, "small") for note in table.notes)]


_HOLDERS = 3  # a win by every wicket may be shared by hundreds


def records_report(records: Sequence[Record], subtitle: str, look: Settings) -> Report:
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
        return f"v {match.opponent(feat.holder)}"
    return f"{match.first} v {match.second}"
