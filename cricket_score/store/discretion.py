"""Leaving out of a copy of the club whatever may name a child, or mark a player as one."""

from sqlalchemy import case, func, update
from sqlmodel import Session, col, select

from cricket_score import names
from cricket_score.store.club_tables import AdjustmentRow
from cricket_score.store.directory import directory
from cricket_score.store.tables import FigureRow, Name, SummaryRow

_SAME_MATCH = col(SummaryRow.match_id) == FigureRow.match_id


def drop_reasons_and_groups(session: Session) -> None:
    session.connection().execute(update(AdjustmentRow).values(reason=""))
    session.connection().execute(update(Name).values(group=""))


def named_after_a_player(session: Session) -> set[int]:
    """A match, from any season, of each side whose name begins with that of somebody who played for it."""
    side = case((col(FigureRow.batted_first), SummaryRow.first_id), else_=SummaryRow.second_id)
    query = select(side, FigureRow.name_id, func.max(FigureRow.match_id)).select_from(FigureRow)
    rows = session.exec(query.join(SummaryRow, _SAME_MATCH).group_by(side, col(FigureRow.name_id)))
    name = directory(session).name
    return {number for team, player, number in rows if begins_with(name(team), name(player))}


def begins_with(side: str, player: str) -> bool:
    return names.key(side).startswith(names.key(player) + " ")
