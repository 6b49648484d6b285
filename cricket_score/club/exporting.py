"""Taking many matches out of the club's file."""

from collections.abc import Iterator

from sqlmodel import Session, col

from cricket_score.club.choosing import numbered
from cricket_score.club.seasons import chosen_season
from cricket_score.errors import Refused
from cricket_score.match.game import Game
from cricket_score.match.summary import Listed
from cricket_score.store.matches import Stored
from cricket_score.store.seasons import seasons
from cricket_score.store.summaries import listing
from cricket_score.store.tables import SummaryRow


def listed_matches(session: Session, season: str | None = None, game: Game | None = None) -> list[Listed]:
    """Those of a season, or of a game, or all; void ones too."""
    wanted = [chosen_season(session, season, game)] if season else seasons(session)
    return listing(session, col(SummaryRow.season_id).in_([each.id for each in wanted if game in (None, each.game)]))


def every_match(session: Session, season: str | None) -> Iterator[Stored]:
    """One at a time, since a big club's scorebooks would fill the memory."""
    found = listed_matches(session, season)
    if not found:
        raise Refused(f"{season or 'The club'} has no match to export.")
    return (numbered(session, line.summary.number) for line in found)
