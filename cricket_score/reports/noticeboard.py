"""The season at a glance, on one page for the club's wall."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from cricket_score.english import counted, joined
from cricket_score.league.knockout import Bracket
from cricket_score.league.round_robin import Fixture, sides_of, unplayed
from cricket_score.league.standings import Standings
from cricket_score.league.statistics import Leaderboard, leaderboard
from cricket_score.match.commentary import verdict
from cricket_score.match.summary import Figures, Summary, in_order
from cricket_score.reports.blocks import Beside, Block, Cell, Column, Report, Table, Text
from cricket_score.reports.fixtures import pairing
from cricket_score.reports.formatting import iso, kind_of, scoreline, without
from cricket_score.reports.leaders import CELLS, leaders_report
from cricket_score.reports.table import league_table, table_report
from cricket_score.settings import Settings

# What fits one page: for names up to so long, so many sides in the table and so many lines in each other list.
_ROOM = ((20, 24, 6), (32, 16, 5), (50, 10, 3), (80, 6, 2))
_NOTE_CHARACTERS = 600


def noticeboard_report(
    standings: Standings,
    summaries: Sequence[Summary],
    careers: Sequence[Figures],
    fixtures: Sequence[Fixture],
    season: str,
    look: Settings,
    bracket: Bracket | None = None,
    notes: Sequence[str] = (),
) -> Report:
    """`summaries` are all the season's matches, and `notes` are footnotes for the table."""
    named = [*(row.side for row in standings.rows), *(line.player for line in careers), *sides_of(fixtures)]
    named += [side for match in summaries for side in (match.first, match.second)]
    longest = max(map(len, [*named, *(bracket.seeds if bracket else ())]), default=0)
    _, sides, lines = next((room for room in _ROOM if longest <= room[0]), _ROOM[-1])

    latest = in_order(match for match in summaries if match.outcome != "open")[::-1][:lines]
    coming = [(_when(each, look), f"{each.first} v {each.second}") for each in unplayed(fixtures, summaries)]
    coming += [(tie.name, pairing(tie)) for tie in (bracket.ties if bracket else ()) if not tie.winner]
    batting, bowling = (leaderboard(name, careers) for name in ("batting", "bowling"))

    blocks: list[Block] = []
    if bracket and bracket.champion:
        blocks.append(Text(f"{bracket.champion} won the knockout.", "lead"))
    if standings.rows:
        blocks.append(_top(league_table(standings, look, notes), sides))
    if latest:
        blocks.append(_results(latest, look))
    boards = [_leaders(batting, ("Runs", "HS"), lines), _leaders(bowling, ("Wkts", "Best"), lines)]
    if columns := [[board] for board in boards if board.rows]:
        blocks.append(Beside(columns))
    if coming:
        more = [f"And {counted(len(coming) - lines, 'more fixture')}."] if len(coming) > lines else []
        headings = [Column("When", "left"), Column("Sides", "left", grow=1)]
        blocks.append(Table(headings, coming[:lines], "Next fixtures", notes=more))
    data = {
        "season": season,
        "table": table_report(standings, season, look, notes).data["rows"][:sides],
        "results": [
            {"match": each.number, "date": iso(each.date), "sides": [each.first, each.second], "result": verdict(each)}
            for each in latest
        ],
        **{board.name: leaders_report(board, "").data["rows"][:lines] for board in (batting, bowling)},
        "fixtures": [{"when": when, "fixture": pair} for when, pair in coming[:lines]],
    }
    nothing = [Text("Nothing has been played or arranged yet.")]
    return Report(season, "Notice board", blocks or nothing, data, one_page=True)


def _when(fixture: Fixture, look: Settings) -> str:
    day = look.date(fixture.date, short=True) or (f"Round {fixture.round}" if fixture.round else "")
    return joined(day, f"board {fixture.board}" if fixture.board else "")


def _top(table: Table, sides: int) -> Table:
    lengths = accumulate(map(len, table.notes))
    notes = [note for note, length in zip(table.notes, lengths, strict=True) if length <= _NOTE_CHARACTERS]
    if len(table.rows) > sides:
        notes.append(f"The full table has {counted(len(table.rows) - sides, 'more side')}, and its notes.")
    elif len(notes) < len(table.notes):
        notes.append("The full table has more notes.")
    return without(replace(table, title="League table", rows=table.rows[:sides], notes=notes), ("For", "Agst"))


def _results(matches: Sequence[Summary], look: Settings) -> Table:
    rows: list[list[Cell]] = [
        [look.date(match.date, short=True), scoreline(match), verdict(match) + kind_of(match)] for match in matches
    ]
    columns = [Column("Date", "left"), Column("Match", "left", grow=3), Column("Result", "left", grow=2)]
    return Table(columns, rows, "Latest results")


def _leaders(board: Leaderboard, headings: tuple[str, str], lines: int) -> Table:
    columns = [Column("Pos"), Column("Player", "left", grow=1), Column(headings[0], strong=True), Column(headings[1])]
    shown = board.ranked[:lines]
    rows: list[list[Cell]] = [[rank, line.player, *(CELLS[each](line) for each in headings)] for rank, line in shown]
    level = sum(rank == shown[-1][0] for rank, _ in board.ranked[lines:])
    return Table(columns, rows, board.measure.title, notes=[f"And {level:,} more level with the last."] * bool(level))
