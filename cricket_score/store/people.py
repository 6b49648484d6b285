"""Changing the club's names. Matches point at names by number, so none of this rewrites one."""

from collections.abc import Collection

from sqlalchemy import case, intersect, update
from sqlmodel import Session, col, select

from cricket_score import names
from cricket_score.store.club_tables import Member
from cricket_score.store.directory import directory, forget_directory
from cricket_score.store.tables import FigureRow, Name, Seat, SummaryRow


def _change(session: Session, number: int, **values: object) -> None:
    session.connection().execute(update(Name).where(col(Name.id) == number).values(**values))
    forget_directory(session)


def respell(session: Session, number: int, name: str, anonymous: bool = False) -> None:
    _change(session, number, name=name, key=names.key(name), anonymous=anonymous)


def set_merged(session: Session, number: int, into: int | None) -> None:
    _change(session, number, merged_into=into)


def is_anonymous(session: Session, number: int) -> bool:
    return session.exec(select(Name.anonymous).where(Name.id == number)).one()


def merged_names(session: Session) -> dict[str, list[str]]:
    """For each player or side that has any, the names merged into theirs."""
    club, found = directory(session), dict[str, list[str]]()
    for number, name in club.spelling.items():
        if club.root(number) != number:
            found.setdefault(club.name(number), []).append(name)
    return found


def team_names(session: Session) -> set[str]:
    """The sides that have a roster, or that somebody else has played for and that have never batted or bowled."""
    side = case((col(FigureRow.batted_first), SummaryRow.first_id), else_=SummaryRow.second_id)
    played = select(FigureRow.name_id, side).join(SummaryRow, col(SummaryRow.match_id) == FigureRow.match_id)
    name, pairs = directory(session).name, session.exec(played.distinct()).all()
    fielded = {name(team) for _, team in pairs} - {name(player) for player, _ in pairs}
    return fielded | set(map(name, session.exec(select(Member.team_id).distinct())))


def shared_matches(session: Session, some: Collection[int], others: Collection[int]) -> list[int]:
    """The matches that have ever named one of `some` and one of `others`."""
    both = intersect(*(select(Seat.match_id).where(col(Seat.name_id).in_(each)) for each in (some, others)))
    return sorted(session.connection().scalars(both))
