"""What the server asks of the club's file: its scoring links, and what has changed lately."""

import datetime
import secrets
from typing import NamedTuple

from sqlalchemy import delete, update
from sqlmodel import Session, col, select

from cricket_score.store import matches
from cricket_score.store.club_tables import Link
from cricket_score.store.directory import directory
from cricket_score.store.summaries import COUNTED, involves
from cricket_score.store.tables import Revision, SummaryRow


class Grant(NamedTuple):
    """What a link may score: a match, or else a fixture that nobody has started."""

    token: str
    number: int | None
    season_id: int | None = None
    sides: tuple[str, str] = ("", "")


def _grant(session: Session, link: Link) -> Grant:
    """A fixture's link follows it into its match, whoever started that, and stays there if it is made void."""
    if link.season_id is None or link.first_id is None or link.second_id is None:
        return Grant(link.token, link.match_id)
    query = select(SummaryRow.match_id).where(
        SummaryRow.season_id == link.season_id,
        col(SummaryRow.kind).in_(COUNTED),
        SummaryRow.match_id > link.after,
        involves(session, link.first_id),
        involves(session, link.second_id),
    )
    if number := session.exec(query.order_by(col(SummaryRow.match_id))).first():
        return Grant(link.token, number)
    club = directory(session)
    return Grant(link.token, None, link.season_id, (club.name(link.first_id), club.name(link.second_id)))


def find(session: Session, token: str) -> Grant | None:
    link = session.get(Link, token)
    return None if link is None else _grant(session, link)


def grants(session: Session) -> list[Grant]:
    return [_grant(session, link) for link in session.exec(select(Link)).all()]


def add(session: Session, wanted: Grant) -> None:
    """Makes a link, with a new token, to what `wanted` names."""
    link = Link(token=secrets.token_urlsafe(16), match_id=wanted.number)
    if wanted.number is None:
        link.season_id, link.after = wanted.season_id, matches.count(session)
        link.first_id, link.second_id = map(directory(session).add, wanted.sides)
    session.add(link)
    session.flush()


def pin(session: Session, grant: Grant) -> None:
    """Ties a fixture's link to the match it has found, so that no change to that match's details can part them."""
    loose = update(Link).where(col(Link.token) == grant.token, col(Link.match_id).is_(None))
    session.connection().execute(loose.values(match_id=grant.number, season_id=None, first_id=None, second_id=None))


def remove(session: Session, token: str) -> None:
    session.connection().execute(delete(Link).where(col(Link.token) == token))


def made(session: Session, version: int) -> datetime.datetime:
    return datetime.datetime.fromisoformat(session.exec(select(Revision.made).where(Revision.id == version)).one())


def requests_since(session: Session, number: int, version: int) -> list[str] | None:
    """The request of each later revision of a match; None if it never had that version, as after a restore."""
    query = select(Revision.id, Revision.request).where(Revision.match_id == number, Revision.id >= version)
    rows = session.exec(query.order_by(col(Revision.id))).all()
    return [request for _, request in rows[1:]] if rows and rows[0][0] == version else None


def revised_since(session: Session, version: int) -> dict[int, int]:
    """Each match that has changed since a version, with its version now."""
    query = select(Revision.match_id, Revision.id).where(Revision.id > version).order_by(col(Revision.id))
    return dict(session.exec(query).all())


def lately_finished(session: Session, since: datetime.datetime, most: int) -> list[int]:
    """Matches whose scoring ended after a moment, the latest first. Imports are left out."""
    recent = select(Revision.match_id, Revision.made, Revision.action).order_by(col(Revision.id).desc()).limit(2000)
    latest = recent.subquery()
    query = select(latest.c.match_id, latest.c.made).join(SummaryRow, col(SummaryRow.match_id) == latest.c.match_id)
    rows = session.exec(
        query.where(
            SummaryRow.status == "finished",
            latest.c.action == "enter",
            latest.c.made > since.isoformat(timespec="seconds"),
        ).order_by(latest.c.made.desc())
    )
    return list(dict.fromkeys(number for number, _ in rows))[:most]
