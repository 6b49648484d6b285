"""What a user could do about a refusal or a note.

A remedy is data. The command line and the console turn it into a command (see `hints`), and a page into a button.
"""

from dataclasses import dataclass
from pathlib import Path


class Remedy:
    """The base of every remedy. One with nothing to carry is a plain class."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))


# Matches


class ListMatches(Remedy):
    """Look at the list of matches."""


class StartMatch(Remedy):
    """Start a match."""


@dataclass(frozen=True)
class ChooseMatch(Remedy):
    """Say which match is meant."""

    example: int


class ShowLog(Remedy):
    """Look at a match's numbered entries."""


class CorrectEntries(Remedy):
    """Undo or edit a match's entries."""


class InsertEntry(Remedy):
    """Put an entry earlier in the log."""


@dataclass(frozen=True)
class DeleteEntries(Remedy):
    """Take out entries that cannot be undone."""

    number: int


@dataclass(frozen=True)
class UndoChange(Remedy):
    """Take back a match's last change."""

    number: int


@dataclass(frozen=True)
class VoidDuplicate(Remedy):
    """Make a match void, if it is a second copy of another."""

    number: int


@dataclass(frozen=True)
class RestoreMatch(Remedy):
    """Make a void match count again."""

    number: int


@dataclass(frozen=True)
class ResumeMatch(Remedy):
    """Carry on with an adjourned match."""

    number: int


@dataclass(frozen=True)
class CountInTable(Remedy):
    """Make a friendly a league match."""

    number: int


@dataclass(frozen=True)
class MakeFriendly(Remedy):
    """Take a match out of the table."""

    number: int


# Seasons and fixtures


@dataclass(frozen=True)
class StartSeason(Remedy):
    """Start a season of a game."""

    game: str


@dataclass(frozen=True)
class EditSeason(Remedy):
    """Change the season that has that name."""

    season: str


@dataclass(frozen=True)
class MakeLatest(Remedy):
    """Make a season the one that new matches join."""

    season: str


class ShowTable(Remedy):
    """Look at the table and its footnotes."""


@dataclass(frozen=True)
class CancelPoints(Remedy):
    """Take back points that were added or docked."""

    side: str


class ShowFixtures(Remedy):
    """Look at the fixtures."""


class NameSides(Remedy):
    """Name the sides to draw, or add teams."""


class NameSeeds(Remedy):
    """Name a knockout's sides, best first."""


@dataclass(frozen=True)
class ReplaceOrAddFixtures(Remedy):
    """Say what becomes of the fixtures that a season has."""

    season: str


@dataclass(frozen=True)
class ReplaceFixtures(Remedy):
    """Draw a season's fixtures afresh."""

    season: str


@dataclass(frozen=True)
class ReplaceKnockout(Remedy):
    """Draw a season's knockout afresh."""

    season: str


@dataclass(frozen=True)
class ChooseWithdrawal(Remedy):
    """Say what becomes of the matches of a side that withdraws."""

    side: str


@dataclass(frozen=True)
class Reinstate(Remedy):
    """Take back a withdrawal."""

    side: str


# Players and teams


@dataclass(frozen=True)
class Merge(Remedy):
    """Make two names one player or team."""

    role: str
    old: str
    into: str


@dataclass(frozen=True)
class Unmerge(Remedy):
    """Take back a merge."""

    role: str
    name: str


class AddTeam(Remedy):
    """Give a team its players."""


class EditTeam(Remedy):
    """Change a team's players."""


class MakeGroup(Remedy):
    """Put players in a group."""


# Files


class ReplaceOnImport(Remedy):
    """Import again, putting the file's matches in place of the stored ones."""


class SetDateOrder(Remedy):
    """Say whether a file's dates have the day or the month first."""


@dataclass(frozen=True)
class SetWicketsFirst(Remedy):
    """Say whether a file's scores have the wickets before the runs."""

    on: bool


class NameEncoding(Remedy):
    """Say which encoding a text file is in."""


class OpenAsClub(Remedy):
    """Open or restore a file as a club, and not as text."""


class ChooseFont(Remedy):
    """Name a font that has the missing letters."""


class ChooseClubFile(Remedy):
    """Keep the club's file somewhere else."""


@dataclass(frozen=True)
class RestoreBackup(Remedy):
    """Bring back an automatic backup, or with None one of the user's own."""

    club: Path
    backup: Path | None


class VerifyClub(Remedy):
    """Check the club's file."""


class RebuildSummaries(Remedy):
    """Work out every summary afresh from the entries."""


@dataclass(frozen=True)
class ChoosePort(Remedy):
    """Serve on another port."""

    example: int
