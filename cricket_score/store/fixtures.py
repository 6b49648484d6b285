"""A season's fixtures and knockout seeds as stored. Which match fills each is worked out, never stored."""

import datetime
from collections.abc import Iterable, Sequence

from sqlalchemy import delete, insert
from sqlmodel import Session, col, select

from cricket_score.store.club_tables import FixtureRow, Seed, Withdrawal
from cricket_score.store.directory import directory

Pairing = tuple[int | None, str, str, datetime.date | None, str]  # round, first, second, date, board


def fixtures(session: Session, season_id: int) -> list[Pairing]:
    """All but those of sides that withdrew and had their matches made void."""
    club = directory(session)
    voided = select(Withdrawal.side_id).where(Withdrawal.season_id == season_id, Withdrawal.how == "void")
    gone = set(map(club.name, session.exec(voided)))
    query = select(FixtureRow).where(FixtureRow.season_id == season_id).order_by(col(FixtureRow.id))
    return [
        (row.round, first, second, row.date, row.board)
        for row in session.exec(query)
        for first, second in [(club.name(row.first_id), club.name(row.second_id))]
        if first != second and first not in gone and second not in gone
    ]


def add_fixtures(session: Session, season_id: int, pairings: Iterable[Pairing]) -> None:
    add = directory(session).add
    rows = [
        {
            "season_id": season_id,
            "round": round,
            "first_id": add(one),
            "second_id": add(other),
            "date": date,
            "board": board,
        }
        for round, one, other, date, board, *_ in pairings
    ]
    if rows:
        session.connection().execute(insert(FixtureRow), rows)


def move_fixture(session: Session, season_id: int, pairing: Pairing) -> bool:
    """Gives a new date and board to the fixture of that round and those sides, if there is just one."""
    round, first, second, date, board = pairing
    name = directory(session).name
    rows = session.exec(select(FixtureRow).where(FixtureRow.season_id == season_id, FixtureRow.round == round))
    found = [row for row in rows if (name(row.first_id), name(row.second_id)) == (first, second)]
    if len(found) == 1:
        found[0].date, found[0].board = date, board or found[0].board
    return len(found) == 1


def seeds(session: Session, season_id: int) -> list[str]:
    query = select(Seed.side_id).where(Seed.season_id == season_id).order_by(col(Seed.place))
    return [directory(session).name(side) for side in session.exec(query)]


def clear_fixtures(session: Session, season_id: int) -> int:
    """Gives how many there were."""
    return session.connection().execute(delete(FixtureRow).where(col(FixtureRow.season_id) == season_id)).rowcount


def save_seeds(session: Session, season_id: int, sides: Sequence[str]) -> None:
    session.connection().execute(delete(Seed).where(col(Seed.season_id) == season_id))
    add = directory(session).add
    session.add_all([Seed(season_id=season_id, place=place, side_id=add(side)) for place, side in enumerate(sides, 1)])
    session.flush()


def seasons_playing(session: Session, day: datetime.date) -> set[int]:
    return set(session.exec(select(FixtureRow.season_id).where(FixtureRow.date == day).distinct()))
