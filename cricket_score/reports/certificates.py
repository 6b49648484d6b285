"""Certificates for prize-giving."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from cricket_score.english import counted, decimal, joined
from cricket_score.league import statistics as leaders
from cricket_score.league.knockout import Bracket
from cricket_score.league.standings import Standing, Standings
from cricket_score.match.entries import overs
from cricket_score.match.summary import Figures
from cricket_score.reports.blocks import Certificate, Report, Text
from cricket_score.reports.formatting import points_in_words

_GROUP_BOARDS = ("batting", "bowling")
_Award = tuple[str, str, str]  # what, who and why


def certificates_report(
    standings: Standings,
    careers: Sequence[Figures],
    season: str,
    bracket: Bracket | None = None,
    groups: Mapping[str, Collection[str]] | None = None,
) -> Report:
    """A page for each champion and each board's leader. All who share first place get one.

    `groups` gives each group's members. A group has prizes for runs and wickets, and for the table if its members
    play as sides.
    """
    awards = {"": [*_champions(standings.rows), *_knockout(bracket), *_leaders(careers, leaders.BOARDS)]}
    for group, members in (groups or {}).items():
        awards[group] = [
            *_champions([row for row in standings.rows if row.side in members]),
            *_leaders([line for line in careers if line.player in members], _GROUP_BOARDS),
        ]
    won = [(group, *award) for group, each in awards.items() for award in each]
    pages = [Certificate(award, name, why, joined(group, season)) for group, award, name, why in won]
    rows = [{"award": award, "name": name, "citation": why, "group": group or None} for group, award, name, why in won]
    nothing = [Text("Nobody has won anything yet: no match has been finished.")]
    return Report("Certificates", season, pages or nothing, {"season": season, "rows": rows})


def _champions(rows: Sequence[Standing]) -> Iterator[_Award]:
    rows = [row for row in rows if row.played]
    first = [row for row in rows if row.rank == rows[0].rank]
    for row in first:
        wins = f"{counted(row.won, 'win')} from {counted(row.played, 'match', 'matches')}"
        why = f"{points_in_words(row.points)}, with {wins}"
        yield "Joint league champion" if len(first) > 1 else "League champion", row.side, why


def _knockout(bracket: Bracket | None) -> Iterator[_Award]:
    if bracket and (final := bracket.ties[-1].match) and final.winner:
        yield "Knockout champion", final.winner, f"Winner of the final against {final.opponent(final.winner)}"


def _leaders(careers: Sequence[Figures], boards: Collection[str]) -> Iterator[_Award]:
    for name in boards:
        board = leaders.leaderboard(name, careers)
        first = board.leaders
        for line in first:
            yield board.measure.title + (" (shared)" if len(first) > 1 else ""), line.player, _citation(name, line)


def _citation(board: str, line: Figures) -> str:
    innings = counted(line.innings, "innings", "innings")
    bowled = f"{overs(line.balls_bowled)} over{'' if overs(line.balls_bowled) == '1' else 's'}"
    merit = leaders.BOARDS[board].merit(line)
    match board:
        case "average":
            return f"An average of {decimal(merit, 2)} in {innings}"
        case "strike-rate":
            return f"{decimal(merit, 1)} runs per 100 balls"
        case "highest":
            return f"A score of {line.highest}{' not out' if line.highest_not_out else ''}"
        case "boundaries":
            return f"{counted(line.fours, 'four')} and {counted(line.sixes, 'six', 'sixes')}"
        case "bowling":
            return f"{counted(line.wickets, 'wicket')} in {bowled}"
        case "bowling-average":
            return f"{counted(line.wickets, 'wicket')} at {decimal(-merit, 2)} runs each"
        case "economy":
            return f"{decimal(-merit, 2)} runs an over, in {bowled}"
        case "best-figures":
            return f"{counted(line.best_wickets, 'wicket')} for {counted(line.best_conceded, 'run')} in one match"
    return f"{counted(line.runs, 'run')} in {innings}"
