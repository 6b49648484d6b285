"""Everything that a scorer or a secretary can do. Every face of the product goes through `Club`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from cricket_score.club.backups import Backups
from cricket_score.club.base import LATEST, Outcome, SeasonRef, Stale
from cricket_score.club.boards import Boards
from cricket_score.club.coach import Coach
from cricket_score.club.corrections import Corrections
from cricket_score.club.exports import Exports
from cricket_score.club.fixtures import Fixtures
from cricket_score.club.imports import ImportOptions, Imports
from cricket_score.club.matches import Matches, NewMatch
from cricket_score.club.nights import Nights
from cricket_score.club.pairings import Pairings
from cricket_score.club.people import People, Register, Role
from cricket_score.club.phones import NoLink, Phones, Tap
from cricket_score.club.printouts import Printouts
from cricket_score.club.renames import Renames
from cricket_score.club.reports import Reports
from cricket_score.club.seasons import Seasons
from cricket_score.club.settings import ClubSettings
from cricket_score.club.typed_names import answering
from cricket_score.club.withdrawals import Withdrawals
from cricket_score.errors import Note
from cricket_score.spreadsheets import COLUMN_MEANINGS
from cricket_score.store.database import Database
from cricket_score.store.errors import StoreError
from cricket_score.store.links import Link, scoring_path
from cricket_score.store.matches import StoredMatch
from cricket_score.store.seasons import Leaving, Season

__all__ = [
    "COLUMN_MEANINGS", "LATEST", "Club", "ImportOptions", "Leaving", "Link", "NewMatch", "NoLink", "Outcome",
    "Register", "Role", "Season", "SeasonRef", "Stale", "StoreError", "StoredMatch", "Tap", "answering", "scoring_path",
]  # fmt: skip


class Club:
    """One club's file, and every operation on it: `club.matches.enter(3, "4 1 wd")`.

    Each call is one transaction, which happens whole or is `Refused`. One `Club` may serve many threads all day.
    """

    def __init__(self, path: Path, warn: Callable[[Note], None] = lambda note: None) -> None:
        """`warn` is told at once of trouble that stops nothing, such as a daily backup that failed."""
        self._database = database = Database(path, warn)
        self.path = database.path
        self.matches = Matches(self, database)
        self.corrections = Corrections(self, database)
        self.coach = Coach(self, database)
        self.phones = Phones(self, database)
        self.nights = Nights(self, database)
        self.boards = Boards(self, database)
        self.pairings = Pairings(self, database)
        self.people = People(self, database)
        self.renames = Renames(self, database)
        self.seasons = Seasons(self, database)
        self.fixtures = Fixtures(self, database)
        self.withdrawals = Withdrawals(self, database)
        self.reports = Reports(self, database)
        self.printouts = Printouts(self, database)
        self.imports = Imports(self, database)
        self.exports = Exports(self, database)
        self.settings = ClubSettings(self, database)
        self.backups = Backups(self, database)

    def snapshot(self) -> AbstractContextManager[None]:
        """Make every read in a `with` block see the club at one moment. Scorers wait meanwhile, so be brief."""
        return self._database.read()

    def dry_run(self) -> AbstractContextManager[None]:
        """Make every call in a `with` block work on a copy in memory, which holds up nobody and is thrown away."""
        return self._database.dry_run()
