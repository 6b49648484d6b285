"""Leaving out of a copy of the club whatever may name a child, or mark a player as one."""

from sqlalchemy import update
from sqlmodel import Session

from cricket_score.store.club_tables import AdjustmentRow
from cricket_score.store.tables import Name


def drop_reasons_and_groups(session: Session) -> None:
    session.connection().execute(update(AdjustmentRow).values(reason=""))
    session.connection().execute(update(Name).values(group=""))
