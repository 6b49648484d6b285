"""What the secretary has ruled on a season: points added or docked, and sides withdrawn."""

import datetime
import json
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import delete
from sqlmodel import Session, col, select

from cricket_score.store.club_tables import AdjustmentRow, Withdrawal
from cricket_score.store.directory import directory


class Withdrawn(NamedTuple):
    side: str
    how: str  # void or concede
    changed: dict[str, list[int]]  # the matches that it "voided", "conceded" while open, and "added"


def adjustments(session: Session, season_id: int) -> dict[int, tuple[str, Fraction, str, datetime.date]]:
    """Each one's side, points, reason and date, by its number, in the order they were made."""
    query = select(AdjustmentRow).where(AdjustmentRow.season_id == season_id).order_by(col(AdjustmentRow.id))
    return {
        row.id: (directory(session).name(row.side_id), Fraction(row.points), row.reason, row.date)
        for row in session.exec(query)
    }


def add_adjustment(
    session: Session, season_id: int, side: str, points: Fraction, reason: str, date: datetime.date
) -> None:
    side_id = directory(session).add(side)
    session.add(AdjustmentRow(season_id=season_id, side_id=side_id, points=str(points), reason=reason, date=date))
    session.flush()


def drop_adjustment(session: Session, number: int) -> None:
    session.connection().execute(delete(AdjustmentRow).where(col(AdjustmentRow.id) == number))


def withdrawals(session: Session, season_id: int) -> list[Withdrawn]:
    query = select(Withdrawal.side_id, Withdrawal.how, Withdrawal.matches).where(Withdrawal.season_id == season_id)
    return [
        Withdrawn(directory(session).name(side), how, json.loads(changed)) for side, how, changed in session.exec(query)
    ]


def add_withdrawal(session: Session, season_id: int, withdrawn: Withdrawn) -> None:
    side, how, changed = withdrawn
    side_id = directory(session).add(side)
    session.add(Withdrawal(season_id=season_id, side_id=side_id, how=how, matches=json.dumps(changed)))
    session.flush()


def drop_withdrawal(session: Session, season_id: int, side: str) -> None:
    club = directory(session)
    theirs = col(Withdrawal.side_id).in_(club.aliases(club.add(side)))
    session.connection().execute(delete(Withdrawal).where(col(Withdrawal.season_id) == season_id, theirs))
