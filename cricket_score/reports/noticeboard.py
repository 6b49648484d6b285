"""The season at a glance, on one page for the club's wall."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from cricket_score.english import counted, joined
from cricket_score.league.knockout import Bracket
from cricket_score.league.round_robin import Fixture, sides_of, unplayed
from cricket_score.league.standings import Standings
from cricket_score.league.statistics import STATISTICS, Leaderboard, leaderboard
from cricket_score.match.commentary import verdict
from cricket_score.match.summary import Figures, Summary, in_order
from cricket_score.reports import formatting
from cricket_score.reports.blocks import Beside, Block, Cell, Column, Report, Table, Text
from cricket_score.reports.fixtures import pairing
from cricket_score.reports.formatting import RANK, iso_date, kind_tag, scoreline, statistic_cell, statistic_column
from cricket_score.reports.leaders import leaders_report
from cricket_score.reports.table import league_table, table_report
from cricket_score.settings import Settings


class _Room(NamedTuple):
    """What fits one page, when no name has more than `longest_name` characters."""

    longest_name: int
    sides: int  # in the league table
    lines: int  # in each other list


_ROOMS = (_Room(20, 24, 6), _Room(32, 16, 5), _Room(50, 10, 3), _Room(80, 6, 2))
_NOTE_CHARACTERS = 600


def noticeboard_report(
    standings: Standings,
    summaries: Sequence[Summary],
    careers: Sequence[Figures],
    fixtures: Sequence[Fixture],
    season: str,
    settings: Settings,
    bracket: Bracket | None = None,
    notes: Sequence[str] = (),
) -> Report:
    """Fit the top of the table, the latest results, the leaders and the next fixtures on one page.

    `summaries` are all the season's matches, and `notes` are footnotes for the table.
    """
    named = [*(row.side for row in standings.rows), *(line.player for line in careers), *sides_of(fixtures)]
    named += [side for match in summaries for side in (match.first, match.second)]
    longest = max(map(len, [*named, *(bracket.seeds if bracket else ())]), default=0)
    _, sides, lines = next((room for room in _ROOMS if longest <= room.longest_name), _ROOMS[-1])

    finished = in_order(match for match in summaries if match.outcome != "open")
    latest = list(reversed(finished[-lines:]))
    coming = [(_when(each, settings), f"{each.first} v {each.second}") for each in unplayed(fixtures, summaries)]
    coming += [(tie.name, pairing(tie)) for tie in (bracket.ties if bracket else ()) if not tie.winner]
    batting, bowling = (leaderboard(name, careers) for name in ("batting", "bowling"))

    blocks: list[Block] = []
    if bracket and bracket.champion:
        blocks.append(Text(f"{bracket.champion} won the knockout.", "lead"))
    if standings.rows:
        blocks.append(_top_of_table(league_table(standings, settings, notes), sides))
    if latest:
        blocks.append(_latest_results(latest, settings))
    boards = [_leaders(batting, "highest", lines), _leaders(bowling, "best", lines)]
    if columns := [[board] for board in boards if board.rows]:
        blocks.append(Beside(columns))
    if coming:
        more = [f"And {counted(len(coming) - lines, 'more fixture')}."] if len(coming) > lines else []
        headings = [Column("When", "left"), Column("Sides", "left", grow=1)]
        blocks.append(Table(headings, coming[:lines], "Next fixtures", notes=more))
    results = [
        {"match": each.number, "date": iso_date(each.date), "sides": [each.first, each.second], "result": verdict(each)}
        for each in latest
    ]
    data = {
        "season": season,
        "table": table_report(standings, season, settings, notes).data["rows"][:sides],
        "results": results,
        **{board.name: leaders_report(board, "").data["rows"][:lines] for board in (batting, bowling)},
        "fixtures": [{"when": when, "fixture": pair} for when, pair in coming[:lines]],
    }
    nothing = [Text("Nothing has been played or arranged yet.")]
    return Report(season, "Notice board", blocks or nothing, data, one_page=True)


def _when(fixture: Fixture, settings: Settings) -> str:
    """Say when and where a fixture is played: its date or round, and its board."""
    day = settings.date(fixture.date, short=True) or (f"Round {fixture.round}" if fixture.round else "")
    return joined(day, f"board {fixture.board}" if fixture.board else "")


def _top_of_table(table: Table, sides: int) -> Table:
    """Cut the league table and its notes down to what fits, and say what is left out."""
    lengths = accumulate(map(len, table.notes))
    notes = [note for note, length in zip(table.notes, lengths, strict=True) if length <= _NOTE_CHARACTERS]
    if len(table.rows) > sides:
        notes.append(f"The full table has {counted(len(table.rows) - sides, 'more side')}, and its notes.")
    elif len(notes) < len(table.notes):
        notes.append("The full table has more notes.")
    return formatting.without_columns(
        replace(table, title="League table", rows=table.rows[:sides], notes=notes), ("For", "Agst")
    )


def _latest_results(matches: Sequence[Summary], settings: Settings) -> Table:
    rows: list[list[Cell]] = [
        [settings.date(match.date, short=True), scoreline(match), verdict(match) + kind_tag(match)] for match in matches
    ]
    columns = [Column("Date", "left"), Column("Match", "left", grow=3), Column("Result", "left", grow=2)]
    return Table(columns, rows, "Latest results")


def _leaders(board: Leaderboard, also: str, lines: int) -> Table:
    """Make a table of a board's first few players, with the statistic that it ranks by and `also` one more."""
    main, other = board.ranking.statistic, STATISTICS[also]
    columns = [RANK, Column("Player", "left", grow=1), statistic_column(main, strong=True), statistic_column(other)]
    shown = board.ranked[:lines]
    rows = [[rank, line.player, statistic_cell(main, line), statistic_cell(other, line)] for rank, line in shown]
    level = sum(rank == shown[-1][0] for rank, _ in board.ranked[lines:])
    notes = [f"And {level:,} more level with the last."] if level else []
    return Table(columns, rows, board.ranking.title, notes=notes)
