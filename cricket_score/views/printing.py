"""Paper for club night, filled from the club's file."""

import datetime

from sqlmodel import Session

from cricket_score.club.fixtures import schedule, tonight
from cricket_score.club.standings import table
from cricket_score.english import joined
from cricket_score.match.setup import Side
from cricket_score.reports.blocks import Report
from cricket_score.reports.certificates import certificates_report
from cricket_score.reports.noticeboard import noticeboard_report
from cricket_score.reports.rules import rules_page
from cricket_score.reports.score_sheets import blank_sheets
from cricket_score.settings import Settings
from cricket_score.store import rosters
from cricket_score.store.seasons import Season
from cricket_score.store.summaries import careers, summaries
from cricket_score.views.league import withdrawal_notes


def blank_view(session: Session, season: Season, look: Settings, day: datetime.date | None) -> Report:
    """A sheet for each fixture of the day, or else of the next round. With no day, or no fixture, one unnamed."""
    due = [fixture for _, fixture in tonight(session, day, season)] if day else []

    def side(name: str) -> Side:
        return Side(name, rosters.roster(session, name) or (name,))

    pairings = [(side(fixture.first), side(fixture.second), fixture.board) for fixture in due]
    when = joined(f"round {due[0].round}" if due[0].round else "", look.date(due[0].date)) if due else ""
    return blank_sheets(season.game, season.rules, pairings, joined(season.name, when))


def rules_view(session: Session, season: Season, look: Settings) -> Report:
    return rules_page(season.game, season.rules, season.name)


def noticeboard_view(session: Session, season: Season, look: Settings) -> Report:
    matches = summaries(session, [season.id])
    plan = schedule(session, season, matches)
    return noticeboard_report(
        table(session, season, matches=matches),
        matches,
        careers(session, [season.id]),
        plan.fixtures,
        season.name or season.game.title,
        look,
        plan.knockout,
        withdrawal_notes(session, season),
    )


def certificates_view(session: Session, season: Season, look: Settings) -> Report:
    groups = {group[:1].upper() + group[1:]: players for group, players in rosters.groups(session).items()}
    figures, knockout = careers(session, [season.id]), schedule(session, season).knockout
    return certificates_report(table(session, season), figures, season.name, knockout, groups)
