"""A season's programme as it stands, and what is to be played next."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from cricket_score.club.seasons import latest_seasons
from cricket_score.league.knockout import Bracket, bracket
from cricket_score.league.round_robin import Filled, Fixture, fill, when
from cricket_score.match.summary import Summary
from cricket_score.store import fixtures as stored
from cricket_score.store.seasons import Season, seasons
from cricket_score.store.summaries import COUNTED, summaries


class Schedule(NamedTuple):
    filled: list[Filled]  # soonest first
    knockout: Bracket | None

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for fixture, _ in self.filled]

    @property
    def unplayed(self) -> list[Fixture]:
        return [fixture for fixture, match in self.filled if match is None]

    @property
    def ready_ties(self) -> list[Fixture]:
        """With no round, date or board."""
        return [Fixture(None, *tie.sides) for tie in (self.knockout.ready if self.knockout else ()) if tie.sides]


def schedule(session: Session, season: Season, matches: Sequence[Summary] | None = None) -> Schedule:
    """`matches` saves reading the season's again, for a caller that has them."""
    fixtures = sorted((Fixture(*row) for row in stored.fixtures(session, season.id)), key=when)
    seeds = stored.seeds(session, season.id)
    if matches is None:
        matches = summaries(session, [season.id], COUNTED) if fixtures or seeds else []
    return Schedule(fill(fixtures, matches), bracket(seeds, matches) if seeds else None)


def tonight(session: Session, day: datetime.date, only: Season | None = None) -> list[tuple[Season, Fixture]]:
    """The day's unplayed fixtures, and the knockout ties that are ready. With no such fixture, the next round.

    Ties and the next round come from each game's latest season, unless `only` names a season.
    """
    current = {season.id for season in ([only] if only else latest_seasons(session))}
    dated = stored.seasons_playing(session, day)
    wanted = [only] if only else [season for season in seasons(session) if season.id in current | dated]
    plans = [(season, schedule(session, season)) for season in wanted]
    # While the day's last matches are in play, next week's must not be offered in their place.
    club_night = any(
        fixture.date == day and (match is None or match.outcome == "open")
        for _, plan in plans
        for fixture, match in plan.filled
    )
    found = []
    for season, plan in plans:
        if club_night:
            due = [*(fixture for fixture in plan.unplayed if fixture.date == day), *plan.ready_ties]
        else:
            due = plan.ready_ties or (_next_round(plan.unplayed, day) if season.id in current else [])
        found += [(season, fixture) for fixture in due]
    return found


def _next_round(unplayed: list[Fixture], day: datetime.date) -> list[Fixture]:
    """A fixture left over from an earlier week comes up only when nothing lies ahead."""
    ahead = [fixture for fixture in unplayed if not fixture.date or fixture.date >= day] or unplayed
    return [fixture for fixture in ahead if when(fixture) == when(ahead[0])]
