"""Leaving out of a copy of the club the free text that may name a child."""

from sqlalchemy import update
from sqlmodel import Session

from cricket_score.store.tables import AdjustmentRow


def drop_reasons(session: Session) -> None:
    session.connection().execute(update(AdjustmentRow).values(reason=""))
