"""Leaderboards, the rating and the records."""

from collections.abc import Sequence
from dataclasses import replace

from cricket_score.english import counted
from cricket_score.league.rating import START, Rated, Ratings
from cricket_score.league.records import TITLES, Feat, Record
from cricket_score.league.statistics import STATISTICS, Leaderboard, usual_columns
from cricket_score.match.summary import Figures
from cricket_score.reports import formatting
from cricket_score.reports.blocks import Block, Cell, Column, Report, Table, Text
from cricket_score.reports.formatting import (
    RANK,
    for_spreadsheet,
    iso_date,
    one_table,
    statistic_cell,
    statistic_column,
)
from cricket_score.settings import Settings

_MOST_HOLDERS = 3  # shown for one record; a win by every wicket may be shared by hundreds


def leaders_report(board: Leaderboard, subtitle: str) -> Report:
    """Report a leaderboard. `subtitle` says whose figures they are: a season, a group, all time."""
    ranking, minimum, skill = board.ranking, board.ranking.minimum, board.ranking.statistic.skill
    lines: list[tuple[int | None, Figures]] = [*board.ranked, *((None, line) for line in board.apart)]
    notes = [f"Minimum: {minimum} (rule L8)."] if minimum else []
    notes += formatting.paper_notes(board.paper_innings)
    data = {
        "board": board.name,
        "minimum": minimum.least if minimum else None,
        "rows": [
            {"rank": rank, "player": line.player, **formatting.statistics_data(skill, line)} for rank, line in lines
        ],
        "notes": notes,
    }
    shown = [STATISTICS[name] for name in ranking.columns] or usual_columns(skill)
    columns = [RANK, Column("Player", "left", grow=1)]
    for each in shown:
        ranks = each is ranking.statistic
        columns.append(statistic_column(each, strong=ranks, spare=each.spare and not ranks and not ranking.columns))
    rows = [[rank, line.player, *(statistic_cell(each, line) for each in shown)] for rank, line in lines]
    key = [formatting.statistics_key(skill)] if lines and not ranking.columns else []
    table = Table(columns, rows, notes=notes + key)
    blocks = _ranked_then_apart(table, len(board.ranked), ranking.apart_title)
    return Report(ranking.title, subtitle, blocks, data, for_spreadsheet(table))


def rating_report(ratings: Ratings, subtitle: str) -> Report:
    """Report the players' or the sides' ratings."""
    lines: list[tuple[int | None, Rated]] = [*ratings.ranked, *((None, row) for row in ratings.apart)]
    who = "player" if ratings.of_players else "side"
    notes = [
        f"Minimum: {counted(ratings.minimum, 'match', 'matches')} played to the end (rule L8).",
        f"Everyone starts at {START}. A win counts for more against a stronger side, and a rating also creeps up "
        "as more matches make it surer.",
    ]
    table = Table(
        [RANK, Column(who.title(), "left", grow=1), Column("Rating", strong=True), *formatting.PLAYED_WON_LOST_TIED],
        [[rank, *row] for rank, row in lines],
        notes=notes,
    )
    rows = [
        {"rank": rank, who: name, "rating": rating, "played": played, "won": won, "lost": lost, "tied": tied}
        for rank, (name, rating, played, won, lost, tied) in lines
    ]
    data = {"board": "rating", "minimum": ratings.minimum, "rows": rows, "notes": notes}
    blocks = _ranked_then_apart(table, len(ratings.ranked), "Below the minimum")
    return Report("Rating", subtitle, blocks, data, for_spreadsheet(table))


def _ranked_then_apart(table: Table, ranked: int, apart_title: str) -> list[Block]:
    """Split a table into its first `ranked` rows, any others under their own title, and its notes."""
    bare = replace(table, notes=())
    empty = "Nobody has reached the minimum yet." if table.rows else "Nobody is on this board yet."
    blocks: list[Block] = [replace(bare, rows=table.rows[:ranked]) if ranked else Text(empty)]
    if table.rows[ranked:]:
        blocks.append(replace(bare, rows=table.rows[ranked:], title=apart_title))
    return [*blocks, *(Text(note, "small") for note in table.notes)]


def records_report(records: Sequence[Record], subtitle: str, settings: Settings) -> Report:
    """Report the club's records. `subtitle` names the game, and the season if they are not for all time."""
    shown = [(record.name, feat) for record in records for feat in record.feats[:_MOST_HOLDERS]]
    columns = [
        Column("Record", "left"),
        Column("Best", strong=True),
        Column("Held by", "left", grow=2),
        Column("Match", "left", grow=3),
        Column("Date"),
    ]
    rows: list[list[Cell]] = [
        [TITLES[name], feat.text, feat.holder, _match_of(feat), settings.date(feat.match.date, short=True)]
        for name, feat in shown
    ]
    notes = ["From league and knockout matches. A score is one batter's; * is not out."] if rows else []
    if any(len(record.feats) > _MOST_HOLDERS for record in records):
        notes.append(f"Where more share a record, the first {_MOST_HOLDERS} to reach it are shown.")
    data = [
        {
            "record": name,
            "value": feat.value,
            "text": feat.text,
            "holder": feat.holder,
            "match": feat.match.number,
            "date": iso_date(feat.match.date),
        }
        for name, feat in shown
    ]
    table = Table(columns, rows, notes=notes)
    return one_table("Club records", subtitle, table, {"rows": data}, "No records have been set yet.")


def _match_of(feat: Feat) -> str:
    """Name the match of a feat: a side's by its opponent, and a player's by both sides."""
    match = feat.match
    if feat.holder in (match.first, match.second):
        return f"v {match.opponent(feat.holder)}"
    return f"{match.first} v {match.second}"
