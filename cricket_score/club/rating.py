"""The rating, from the club's matches."""

from collections.abc import Collection

from sqlmodel import Session

from cricket_score import names
from cricket_score.league.rating import Ratings, ratings
from cricket_score.store import performances, rosters
from cricket_score.store.summaries import COUNTED, summaries


def rated(session: Session, season_ids: Collection[int], minimum: int | None, only: Collection[str] | None) -> Ratings:
    """Rates players. A club that has only its teams' totals gets the teams rated instead."""
    matches, lineups = summaries(session, season_ids, COUNTED), performances.lineups(session, season_ids)
    teams = rosters.team_keys(session)
    for match in matches:
        for side, players in zip((match.first, match.second), lineups.setdefault(match.number, ([], [])), strict=True):
            if players and players != [side]:
                teams.add(names.key(side))
    for match in matches:  # a `result` names no player, but a side that is no team is its own (M3)
        for side, players in zip((match.first, match.second), lineups[match.number], strict=True):
            if not players and names.key(side) not in teams:
                players.append(side)
    only_teams = bool(matches) and not any(map(all, lineups.values()))
    return ratings(matches, None if only_teams else lineups, minimum, only)
