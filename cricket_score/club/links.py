"""Who may score from a phone: whoever holds a match's link, until the laptop revokes it."""

import datetime

from sqlmodel import Session

from cricket_score.club import fixtures
from cricket_score.club.choosing import numbered
from cricket_score.club.starting import NewMatch, start
from cricket_score.errors import Refused
from cricket_score.store import links, matches
from cricket_score.store.links import Grant
from cricket_score.store.seasons import Season, seasons

# A finished match can be mended from its phone for the rest of the night, but not next week.
ONE_NIGHT = datetime.timedelta(hours=8)


class NoLink(Refused):
    def __init__(self) -> None:
        super().__init__("This link does not score any match now. Scan the match's code on the laptop's desk page.")


def _lapsed(session: Session, grant: Grant) -> bool:
    if grant.number is None or (stored := numbered(session, grant.number)).status == "open":
        return False
    return datetime.datetime.now(datetime.UTC) - links.made(session, stored.version) > ONE_NIGHT


def granted(session: Session, token: str) -> Grant:
    grant = links.find(session, token)
    if grant is None or _lapsed(session, grant):
        raise NoLink
    return grant


def match_to_score(session: Session, token: str) -> int:
    """Its number. From now on, the link is that match's alone."""
    grant = granted(session, token)
    if grant.number is None:
        raise Refused("The match has not been started. Start it first.")
    links.pin(session, grant)
    return grant.number


def season_of(session: Session, grant: Grant) -> Season:
    return next(season for season in seasons(session) if season.id == grant.season_id)


def _aim(grant: Grant) -> object:
    return grant.number or (grant.season_id, frozenset(grant.sides))


def _tonight(session: Session) -> list[Grant]:
    due = fixtures.tonight(session, datetime.date.today())
    return [Grant("", None, season.id, (fixture.first, fixture.second)) for season, fixture in due]


def on_offer(session: Session) -> list[Grant]:
    """Matches in play, tonight's fixtures, then other matches with a link. One that has no link has no token."""
    wanted = [*(Grant("", number) for number in matches.with_status(session, "open")), *_tonight(session)]
    offered = {_aim(grant): grant for grant in wanted}
    for grant in links.grants(session):
        if _aim(grant) in offered or (grant.number and not _lapsed(session, grant)):
            offered[_aim(grant)] = grant
    return list(offered.values())


def issue(session: Session) -> list[Grant]:
    """Gives a link to everything on offer, and forgets the links to anything else."""
    offered = on_offer(session)
    aims = set(map(_aim, offered))
    for grant in links.grants(session):
        if _aim(grant) not in aims:
            links.remove(session, grant.token)
    for grant in offered:
        if not grant.token:
            links.add(session, grant)
    return on_offer(session)


def revoke(session: Session, token: str) -> None:
    """Ends a link, and any other to the same match."""
    if revoked := links.find(session, token):
        for grant in links.grants(session):
            if _aim(grant) == _aim(revoked):
                links.remove(session, grant.token)


def start_fixture(session: Session, token: str) -> None:
    """Does nothing if it has been started, so a phone may ask twice."""
    grant = granted(session, token)
    if grant.number is None:
        if _aim(grant) not in map(_aim, _tonight(session)):
            raise NoLink
        start(session, NewMatch(grant.sides, season=season_of(session, grant).name))
    match_to_score(session, token)
