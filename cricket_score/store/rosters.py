"""Who plays for each team."""

from collections.abc import Sequence

from sqlalchemy import delete, update
from sqlmodel import Session, col, select

from cricket_score import names
from cricket_score.store.club_tables import Member
from cricket_score.store.directory import directory
from cricket_score.store.tables import Name


def roster(session: Session, team: str) -> tuple[str, ...]:
    """In batting order; empty if the club has no such team."""
    club = directory(session)
    number = club.find(team)
    if number is None:
        return ()
    query = select(Member.player_id).where(col(Member.team_id).in_(club.aliases(number)))
    ordered = query.order_by(col(Member.team_id) != club.root(number), col(Member.team_id), col(Member.position))
    return tuple(dict.fromkeys(map(club.name, session.exec(ordered))))


def save_roster(session: Session, team: str, players: Sequence[str]) -> None:
    club = directory(session)
    number = club.root(club.add(team))
    session.connection().execute(delete(Member).where(col(Member.team_id).in_(club.aliases(number))))
    for position, player in enumerate(dict.fromkeys(map(club.add, players))):
        session.add(Member(team_id=number, player_id=player, position=position))
    session.flush()


def _team_names(session: Session) -> list[str]:
    return sorted(set(map(directory(session).name, session.exec(select(Member.team_id).distinct()))), key=names.key)


def teams(session: Session) -> dict[str, tuple[str, ...]]:
    return {team: roster(session, team) for team in _team_names(session)}


def team_keys(session: Session) -> set[str]:
    return set(map(names.key, _team_names(session)))


def set_group(session: Session, player: str, group: str) -> None:
    """Groups are kept in lower case, so that Junior and junior are one."""
    club = directory(session)
    number = club.root(club.add(player))
    changed = [number] if group else club.aliases(number)
    session.connection().execute(update(Name).where(col(Name.id).in_(changed)).values(group=group.lower()))


def groups(session: Session) -> dict[str, list[str]]:
    """Each group's players. One with no group of their own has that of a name merged into theirs."""
    club = directory(session)
    query = select(Name.id, Name.group).where(Name.group != "").order_by(col(Name.merged_into).is_(None))
    group_of = {club.name(number): group for number, group in session.exec(query)}
    found: dict[str, list[str]] = {group: [] for group in sorted(set(group_of.values()))}
    for player in sorted(group_of, key=names.key):
        found[group_of[player]].append(player)
    return found
