"""A season's table, and adding or docking points."""

import datetime
from collections.abc import Sequence
from fractions import Fraction

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.seasons import tiebreak_of
from cricket_score.english import choices
from cricket_score.errors import Refused
from cricket_score.league.points import Adjustment, read_points
from cricket_score.league.standings import Standings, standings
from cricket_score.match.summary import Summary
from cricket_score.store import rulings
from cricket_score.store.directory import directory
from cricket_score.store.fixtures import fixtures, seeds
from cricket_score.store.seasons import Season
from cricket_score.store.summaries import side_ids, summaries


def table(
    session: Session, season: Season, on: datetime.date | None = None, matches: Sequence[Summary] | None = None
) -> Standings:
    """`matches` saves reading the season's again, for a caller that has them."""
    struck_out = {each.side for each in rulings.withdrawals(session, season.id) if each.how == "void"}
    changes = map(Adjustment._make, rulings.adjustments(session, season.id).values())
    return standings(
        summaries(session, [season.id], ["league"]) if matches is None else matches,
        read_points(season.points),
        tiebreak_of(season),
        [change for change in changes if change.side not in struck_out],
        _drawn(session, season),
        on,
    )


def _drawn(session: Session, season: Season) -> set[str]:
    return {side for _, first, second, _, _ in fixtures(session, season.id) for side in (first, second)}


def side_in(session: Session, season: Season, name: str) -> str:
    """The club's spelling of a side that takes part in a season, or that did."""
    club = directory(session)
    sides = {*map(club.name, side_ids(session, season.id)), *_drawn(session, season), *seeds(session, season.id)}
    sides |= {each.side for each in rulings.withdrawals(session, season.id)}
    sides |= {side for side, *_ in rulings.adjustments(session, season.id).values()}
    if (side := club.spelled(name)) not in sides:
        raise Refused(f"{season.name} has no side called {names.quoted(name)}. {choices(name, sorted(sides))}")
    return side


def adjust(
    session: Session, season: Season, side: str, points: Fraction, reason: str, date: datetime.date | None
) -> Adjustment:
    side, reason = side_in(session, season, side), names.checked_text(reason, "reason", 200)
    if not reason:
        raise Refused('The reason is empty. Give one for the table\'s footnote, as in --reason "late start".')
    date = date or datetime.date.today()
    rulings.add_adjustment(session, season.id, side, points, reason, date)
    return Adjustment(side, points, reason, date)


def cancel_adjustment(session: Session, season: Season, side: str, reason: str | None) -> Adjustment:
    """Takes back a side's latest change of points, or its latest with this reason."""
    side = side_in(session, season, side)
    theirs = {
        number: Adjustment(*row) for number, row in rulings.adjustments(session, season.id).items() if row[0] == side
    }
    for number, change in reversed(theirs.items()):
        if reason is None or names.key(reason) == names.key(change.reason):
            rulings.drop_adjustment(session, number)
            return change
    if theirs and reason is not None:
        given = choices(reason, (change.reason for change in theirs.values()))
        raise Refused(f"{side} has no change of points for {names.quoted(reason)}. {given}")
    raise Refused(f'{side} has had no points added or docked in {season.name}. "table" shows who has.')
