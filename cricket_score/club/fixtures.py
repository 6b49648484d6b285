"""A league season's fixtures and knockout: drawing them, and finding what is to be played next."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from cricket_score import limits, names, remedies
from cricket_score.club.base import LATEST, Operations, Outcome, SeasonRef, checking, reads, writes
from cricket_score.club.classify import SideLimit
from cricket_score.english import counted, listed
from cricket_score.errors import Note, Refused
from cricket_score.league import round_robin
from cricket_score.league.knockout import Bracket, bracket
from cricket_score.league.round_robin import Filled, Fixture, calendar_uid, check_entrants, when
from cricket_score.match.setup import Kind
from cricket_score.store.backups import Occasion
from cricket_score.store.queries import COUNTED
from cricket_score.store.seasons import Season

USUAL_TOP = 4


class Schedule(NamedTuple):
    """A season's fixtures, each with the match that fills it, and its knockout."""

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
        """The knockout ties that want a match, as fixtures with no round, date or board."""
        return [Fixture(None, *tie.sides) for tie in (self.knockout.ready if self.knockout else ()) if tie.sides]


class Fixtures(Operations):
    @reads
    def schedule(self, season: Season) -> Schedule:
        """Give a season's fixtures and knockout as they stand."""
        fixtures, seeds = sorted(self._store.seasons.fixtures(season), key=when), self._store.seasons.seeds(season)
        matches = self._store.queries.summaries([season.id], COUNTED) if fixtures or seeds else []
        return Schedule(round_robin.fill(fixtures, matches), bracket(seeds, matches) if seeds else None)

    @reads
    def due(self, day: datetime.date, only: Season | None = None) -> list[tuple[Season, Fixture]]:
        """List a day's unplayed fixtures, and the knockout ties that are ready. With no such fixture, the next round.

        Ties and the next round come from each game's latest season, unless `only` names a season.
        """
        current = {season.id for season in ([only] if only else self._club.seasons.latest())}
        dated = self._store.seasons.playing_on(day)
        wanted = [only] if only else [season for season in self._store.seasons.all if season.id in current | dated]
        plans = [(season, self.schedule(season)) for season in wanted]
        # While the day's last matches are in play, next week's must not be offered in their place.
        is_club_night = any(
            fixture.date == day and (match is None or match.outcome == "open")
            for _, plan in plans
            for fixture, match in plan.filled
        )
        found = []
        for season, plan in plans:
            if is_club_night:
                due = [*(fixture for fixture in plan.unplayed if fixture.date == day), *plan.ready_ties]
            else:
                due = plan.ready_ties or (_next_round(plan.unplayed, day) if season.id in current else [])
            found += [(season, fixture) for fixture in due]
        return found

    @writes
    def draw(
        self,
        wanted: SeasonRef = LATEST,
        sides: Sequence[str] = (),
        *,
        double: bool = False,
        start: datetime.date | None = None,
        days: int = 7,
        boards: int | None = None,
        skip: Collection[datetime.date] = (),
        existing: Literal["replace", "add"] | None = None,
    ) -> Outcome[list[int]]:
        """Draw a round robin among some sides, or else the club's teams, and give the new fixtures' ids.

        If the season has fixtures already, `existing` must say what becomes of them.
        """
        if existing == "replace":
            self._database.back_up(Occasion.DRAW)
        seasons = self._store.seasons
        season, started, _ = self._club.seasons.get_or_start(wanted)
        notes, old = list(started), seasons.fixtures(season)
        if old and not existing:
            fact = f"{season.name} has {counted(len(old), 'fixture')} already."
            raise Refused(fact, field="existing", remedy=remedies.ReplaceOrAddFixtures(season.name))
        sides = self._entrants(season, sides) or self._usual_sides(season, old)
        drawn = round_robin.round_robin(sides, double, start, days, boards, skip)
        rounds = drawn[-1].round or 0
        if existing == "add":
            last = max((fixture.round or 0 for fixture in old), default=0)
            drawn = [fixture._replace(round=last + (fixture.round or 0)) for fixture in drawn]
        elif existing == "replace" and (dropped := seasons.clear_fixtures(season)):
            notes.append(Note(f"Took away the {counted(dropped, 'fixture')} drawn before."))
        self.admit(season, sides)
        ids = self.add(season, drawn, replaced=old if existing == "replace" else ())
        notes.append(Note(f"Drew {counted(len(drawn), 'fixture')} in {counted(rounds, 'round')}, for {season.name}."))
        return Outcome(ids, notes, [*self._club.people.similar_name_warnings(sides), *self._outside_warnings(season)])

    @writes
    def admit(self, season: Season, sides: Collection[str]) -> None:
        """Refuse sides whose matches could not be started, or that the season has no room for."""
        with checking("sides"):
            for side in sides:
                try:
                    self._club.people.usual_players(side)
                except Refused as refusal:
                    raise Refused(refusal.fact, remedy=remedies.AddTeam()) from None
            SideLimit(self._store, season).admit(sides)

    @writes
    def add(self, season: Season, fixtures: Sequence[Fixture], replaced: Sequence[Fixture] = ()) -> list[int]:
        """Store fixtures of sides that have been admitted. They take over the calendar events of any `replaced`."""
        stored = self._store.seasons.fixtures(season, hidden=True)
        if len(stored) + len(fixtures) > limits.SEASON_FIXTURES:
            raise Refused(
                f"{season.name} would be past the limit of {limits.SEASON_FIXTURES:,} fixtures. Start another season."
            )
        used = {fixture.uid for fixture in (*stored, *replaced)}
        spare = defaultdict[frozenset[str], list[str]](list)
        for fixture in replaced:
            spare[fixture.pair].append(fixture.uid)
        meetings = Counter[frozenset[str]]()

        def uid(fixture: Fixture) -> str:
            if spare.get(fixture.pair):
                return spare[fixture.pair].pop(0)
            while True:
                meetings[fixture.pair] += 1
                new = calendar_uid(season.name, fixture.first, fixture.second, meetings[fixture.pair])
                if new not in used:
                    return new

        return self._store.seasons.add_fixtures(season, (fixture._replace(uid=uid(fixture)) for fixture in fixtures))

    @writes
    def draw_knockout(
        self, wanted: SeasonRef = LATEST, sides: Sequence[str] = (), top: int | None = None, replace: bool = False
    ) -> Outcome[list[str]]:
        """Draw a knockout of some sides, best first, or else of the top of the table. Give the seeds."""
        if replace:
            self._database.back_up(Occasion.DRAW)
        season, notes, _ = self._club.seasons.get_or_start(wanted)
        if (old := self._store.seasons.seeds(season)) and not replace:
            fact = f"{season.name} has a knockout already, of {listed(old)}."
            raise Refused(fact, field="replace", remedy=remedies.ReplaceKnockout(season.name))
        seeds, warnings = (self._entrants(season, sides), []) if sides else self._top_of_table(season, top)
        check_entrants(seeds, "A knockout")
        self.admit(season, set(seeds) - self._store.queries.sides(season.id))
        self._store.seasons.save_seeds(season, seeds)
        if strays := bracket(seeds, self._store.queries.summaries([season.id], [Kind.KNOCKOUT])).strays:
            numbers = listed(each.number for each in strays)
            warnings.append(Note(f"These knockout matches fill none of its ties: {numbers}."))
        drew = Note(f"Drew a knockout of {len(seeds)} sides for {season.name}. Start each tie as any other match.")
        return Outcome(seeds, [*notes, drew], [*warnings, *self._club.people.similar_name_warnings(seeds)])

    @writes
    def clear(self, wanted: SeasonRef = LATEST, knockout: bool = False) -> Outcome[Season]:
        """Take away a season's fixtures, or else its knockout. Every match played is kept."""
        self._database.back_up(Occasion.DRAW)
        seasons, season = self._store.seasons, self._club.seasons.get(wanted)
        if knockout and seasons.seeds(season):
            seasons.save_seeds(season, [])
            what = "the knockout"
        elif not knockout and (dropped := seasons.clear_fixtures(season)):
            what = counted(dropped, "fixture")
        else:
            raise Refused(
                f"{season.name} has no {'knockout' if knockout else 'fixtures'}.", remedy=remedies.ShowFixtures()
            )
        return Outcome(season, [Note(f"Took away {what} from {season.name}. Every match played is kept.")])

    def _withdrawn(self, season: Season) -> set[str]:
        return {each.side for each in self._store.seasons.withdrawals(season)}

    def _entrants(self, season: Season, given: Sequence[str]) -> list[str]:
        """Spell the sides named for a draw as the club does, refusing any that has withdrawn."""
        with checking("sides"):
            sides = [self._store.names.spelled(names.checked(name, "side's name")) for name in given]
            if gone := sorted(self._withdrawn(season) & set(sides)):
                fact = f"{gone[0]} has withdrawn from {season.name}. Leave it out."
                raise Refused(fact, remedy=remedies.Reinstate(gone[0]))
        return sides

    def _usual_sides(self, season: Season, old: Sequence[Fixture]) -> list[str]:
        """List the club's teams, unless the season's fixtures so far are among others."""
        teams, before, gone = list(self._store.names.rosters), round_robin.sides_of(old), self._withdrawn(season)
        usual = before if before and set(before).isdisjoint(teams) else teams
        if sides := [side for side in usual if side not in gone]:
            return sides
        raise Refused("The club has no teams.", field="sides", remedy=remedies.NameSides())

    def _outside_warnings(self, season: Season) -> list[Note]:
        """Warn of league matches that fill no fixture."""
        league = self._store.queries.summaries([season.id], [Kind.LEAGUE])
        filling = {match.number for _, match in self.schedule(season).filled if match} if league else set()
        if not (others := [match.number for match in league if match.number not in filling]):
            return []
        fill_none = counted(len(others), "league match fills", "league matches fill")
        return [Note(f"{fill_none} no fixture, and will still count in the table.", remedies.MakeFriendly(others[0]))]

    def _top_of_table(self, season: Season, top: int | None) -> tuple[list[str], list[Note]]:
        """Take seeds from the table, warning if it is unfinished or cannot separate the last two."""
        table, gone = self._club.seasons.table(season), self._withdrawn(season)
        rows = [row for row in table.rows if row.side not in gone]
        if top is not None and top < 2:
            raise Refused(f"A knockout needs two sides or more, not {top}. Two make a final alone.", field="top")
        if len(rows) < (top or 2):
            there = f": {listed(row.side for row in rows)}" if rows else ""
            fact = f"That knockout needs {top or 2} sides, and the table of {season.name} has {len(rows)}{there}."
            raise Refused(fact, field="top", remedy=remedies.NameSeeds())
        top, warnings = top or min(USUAL_TOP, len(rows)), []
        if left := len(self.schedule(season).unplayed) + table.open:
            unfinished = counted(left, "league match is", "league matches are")
            warnings.append(Note(f"{unfinished} still to be played or finished. The seeds will not follow the table."))
        if top < len(rows) and rows[top].rank == rows[top - 1].rank:
            level = f"{rows[top - 1].side} is in and {rows[top].side} is out by name alone: the table has them level."
            warnings.append(Note(level, remedies.ReplaceKnockout(season.name)))
        return [row.side for row in rows[:top]], warnings


def _next_round(unplayed: list[Fixture], day: datetime.date) -> list[Fixture]:
    """Pick the next round. A fixture left over from an earlier week comes up only when nothing lies ahead."""
    ahead = [fixture for fixture in unplayed if not fixture.date or fixture.date >= day] or unplayed
    return [fixture for fixture in ahead if when(fixture) == when(ahead[0])]
