"""Certificates for prize-giving."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from cricket_score.english import counted, joined
from cricket_score.league.knockout import Bracket
from cricket_score.league.standings import Standing, Standings
from cricket_score.league.statistics import BOARDS, leaderboard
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
    """Make a certificate for each champion and each board's leader. All who share first place get one.

    `groups` gives each group's members. A group has prizes for runs and wickets, and for the table if its members
    play as sides.
    """
    awards = {"": list(_league_awards(standings.rows))}
    if bracket and (final := bracket.ties[-1].match) and final.winner:
        why = f"Winner of the final against {final.opponent(final.winner)}"
        awards[""].append(("Knockout champion", final.winner, why))
    awards[""] += _leaders_awards(careers, BOARDS)
    for group, members in (groups or {}).items():
        awards[group] = [
            *_league_awards([row for row in standings.rows if row.side in members]),
            *_leaders_awards([line for line in careers if line.player in members], _GROUP_BOARDS),
        ]
    won = [(group, *award) for group, each in awards.items() for award in each]
    pages = [Certificate(award, name, why, joined(group, season)) for group, award, name, why in won]
    rows = [{"award": award, "name": name, "citation": why, "group": group or None} for group, award, name, why in won]
    nothing = [Text("Nobody has won anything yet.")]
    return Report("Certificates", season, pages or nothing, {"season": season, "rows": rows})


def _league_awards(rows: Sequence[Standing]) -> Iterator[_Award]:
    rows = [row for row in rows if row.played]
    first = [row for row in rows if row.rank == rows[0].rank]
    for row in first:
        wins = f"{counted(row.won, 'win')} from {counted(row.played, 'match', 'matches')}"
        why = f"{points_in_words(row.points)}, with {wins}"
        yield "Joint league champion" if len(first) > 1 else "League champion", row.side, why


def _leaders_awards(careers: Sequence[Figures], boards: Collection[str]) -> Iterator[_Award]:
    for name in boards:
        board = leaderboard(name, careers)
        first = board.leaders
        title = f"{board.ranking.title} (shared)" if len(first) > 1 else board.ranking.title
        for line in first:
            yield title, line.player, board.ranking.citation(line)
