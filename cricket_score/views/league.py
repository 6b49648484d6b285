"""A season's reports, filled from the club's file.

Each imports its own report when it is asked for, so that `table` does not wait for the others to load.
"""

import datetime

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.people import known
from cricket_score.english import choices, joined
from cricket_score.errors import Refused
from cricket_score.reports.blocks import Report
from cricket_score.settings import Settings
from cricket_score.store import rosters, rulings, summaries
from cricket_score.store.seasons import Season, season_ids

_WITHDRAWN = {"void": "its league matches are void", "concede": "conceded the matches it had left"}


def withdrawal_notes(session: Session, season: Season) -> list[str]:
    notes = []
    for side, how, _ in rulings.withdrawals(session, season.id):
        theirs = summaries.involves(session, known(session, side))
        if how == "void" and summaries.listing(session, theirs, *summaries.counts([season.id], ["league"])):
            notes.append(f"{side} withdrew, but has league matches that were added or restored since, and they count.")
        else:
            notes.append(f"{side} withdrew, and {_WITHDRAWN[how]}.")
    return notes


def table_view(session: Session, season: Season, look: Settings, on: datetime.date | None = None) -> Report:
    from cricket_score.club.standings import table
    from cricket_score.reports.table import table_report

    return table_report(table(session, season, on), season.name, look, withdrawal_notes(session, season))


def grid_view(session: Session, season: Season, look: Settings, on: datetime.date | None = None) -> Report:
    from dataclasses import replace

    from cricket_score.club.standings import table
    from cricket_score.reports.table import grid_report

    report = grid_report(table(session, season, on), season.name)
    return replace(report, subtitle=joined(season.name, f"as it stood on {look.date(on)}" if on else ""))


def fixtures_view(session: Session, season: Season, look: Settings) -> Report:
    from cricket_score.club.fixtures import schedule
    from cricket_score.reports.fixtures import fixtures_report

    filled, knockout = schedule(session, season)
    return fixtures_report(filled, season.name, look, knockout)


def knockout_view(session: Session, season: Season, look: Settings) -> Report:
    from cricket_score.club.fixtures import schedule
    from cricket_score.reports.fixtures import fixtures_report

    return fixtures_report([], season.name, look, schedule(session, season).knockout)


def _span(session: Session, season: Season, all_time: bool) -> tuple[list[int], str]:
    """The seasons meant, and their name."""
    if all_time:
        return season_ids(session, season.game), joined(season.game.title, "all time")
    return [season.id], season.name


def leaders_view(
    session: Session,
    season: Season,
    board: str,
    look: Settings,
    all_time: bool = False,
    group: str | None = None,
    minimum: int | None = None,
) -> Report:
    """`board` is one of `league.leaders.BOARDS`, or "rating". All time is every season of this season's game."""
    from cricket_score.league.statistics import BOARDS, leaderboard
    from cricket_score.reports.leaders import leaders_report, rating_report

    ids, subtitle = _span(session, season, all_time)
    members = None
    if group is not None:
        group, members = _group(session, group)
        subtitle = joined(subtitle, group)
    if board == "rating":
        from cricket_score.club.rating import rated

        return rating_report(rated(session, ids, minimum, members), subtitle)
    if board not in BOARDS:
        raise Refused(f"There is no leaderboard {names.quoted(board)}. {choices(board, [*BOARDS, 'rating'])}")
    careers = (line for line in summaries.careers(session, ids) if members is None or line.player in members)
    return leaders_report(leaderboard(board, careers, minimum), subtitle)


def _group(session: Session, name: str) -> tuple[str, set[str]]:
    groups = rosters.groups(session)
    for group, members in groups.items():
        if names.key(group) == names.key(name):
            return group, set(members)
    advice = choices(name, groups) if groups else 'Make one with "player group GROUP PLAYER...".'
    raise Refused(f"The club has no group called {names.quoted(name)}. {advice}")


def records_view(session: Session, season: Season, look: Settings, all_time: bool = True) -> Report:
    from cricket_score.league.records import records
    from cricket_score.reports.leaders import records_report
    from cricket_score.store.performances import contenders

    ids, subtitle = _span(session, season, all_time)
    return records_report(records(*contenders(session, ids)), subtitle, look)
