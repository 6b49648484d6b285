"""What a user could do about a refusal or a note.

A remedy is data. The command line and the console turn it into a command (see `hints`), and a page into a button.
"""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import dataclass_transform


@dataclass_transform()
class Remedy:
    """The base of every remedy, which makes each a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


# Matches


class ListMatches(Remedy):
    """Look at the list of matches."""


class StartMatch(Remedy):
    """Start a match."""


class ChooseMatch(Remedy):
    """Say which match is meant."""

    example: int


class ShowLog(Remedy):
    """Look at a match's numbered entries."""


class CorrectEntries(Remedy):
    """Undo or edit a match's entries."""


class InsertEntry(Remedy):
    """Put an entry earlier in the log."""


class DeleteEntries(Remedy):
    """Take out entries that cannot be undone."""

    number: int


class DeleteEntry(Remedy):
    """Take one entry out of a match."""

    number: int
    entry: int


class UndoChange(Remedy):
    """Take back a match's last change."""

    number: int


class VoidDuplicate(Remedy):
    """Make a match void, if it is a second copy of another."""

    number: int


class RestoreMatch(Remedy):
    """Make a void match count again."""

    number: int


class ResumeMatch(Remedy):
    """Carry on with an adjourned match."""

    number: int


class CountInTable(Remedy):
    """Make a friendly a league match."""

    number: int


class MakeFriendly(Remedy):
    """Take a match out of the table."""

    number: int


class AdjournMatch(Remedy):
    """Finish a match, or put it aside."""

    number: int


class VoidMatch(Remedy):
    """Make a match count nowhere."""

    number: int


class SwapPlayer(Remedy):
    """Mend a match that names the wrong child."""

    number: int


# A club night


class ShowNight(Remedy):
    """Look at who is here and at which board."""


class ChooseNight(Remedy):
    """Say which night is meant."""


class CheckIn(Remedy):
    """Check players in."""


class CheckInAsNew(Remedy):
    """Check in again, adding the unknown names as players."""


class PairPlayers(Remedy):
    """Pair those who wait."""


class PairAgain(Remedy):
    """Take back the last pairing, and pair afresh."""

    boards: int | None


class JoinSide(Remedy):
    """Have a player who waits join a side in play."""

    number: int
    player: str
    side: str


class EndMatch(Remedy):
    """End a match whose side would have nobody left: concede it, abandon it or, if it has not begun, take it back."""

    number: int
    side: str
    has_begun: bool


class TypeInPaper(Remedy):
    """Type in the paper of a match that has been put aside, or resume it."""

    number: int
    example: str  # a paper card that its rules allow


class ScoreBoard(Remedy):
    """Score the match on a board, ball by ball or from its paper."""

    example: str  # a paper card that its rules allow


class PrintCards(Remedy):
    """Print a night's cards."""

    date: datetime.date


# Seasons and fixtures


class ChooseSystem(Remedy):
    """Start a season for whoever turns up."""


class ReopenSeason(Remedy):
    """Start another season, or reopen one that has ended."""

    season: str


class EndSeason(Remedy):
    """End a season, so that it is no longer the default."""

    season: str


class ClearFixtures(Remedy):
    """Take away a season's fixtures or knockout."""


class StartSeason(Remedy):
    """Start a season of a game."""

    game: str


class EditSeason(Remedy):
    """Change the season that has that name."""

    season: str


class MakeLatest(Remedy):
    """Make a season the one that new matches join."""

    season: str


class ShowTable(Remedy):
    """Look at the table and its footnotes."""


class CancelPoints(Remedy):
    """Take back points that were added or docked."""

    side: str


class ShowFixtures(Remedy):
    """Look at the fixtures."""


class NameSides(Remedy):
    """Name the sides to draw, or add teams."""


class NameSeeds(Remedy):
    """Name a knockout's sides, best first."""


class ReplaceOrAddFixtures(Remedy):
    """Say what becomes of the fixtures that a season has."""

    season: str


class ReplaceFixtures(Remedy):
    """Draw a season's fixtures afresh."""

    season: str


class ReplaceKnockout(Remedy):
    """Draw a season's knockout afresh."""

    season: str


class ChooseWithdrawal(Remedy):
    """Say what becomes of the matches of a side that withdraws."""

    side: str


class Reinstate(Remedy):
    """Take back a withdrawal."""

    side: str


# Players and teams


class ChoosePlayer(Remedy):
    """Say which of several players a name means."""

    typed: str
    candidates: tuple[str, ...]


class AddPlayer(Remedy):
    """Put a player on the register."""

    name: str


class Merge(Remedy):
    """Make two names one player or team."""

    role: str
    old: str
    into: str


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


class SetWicketsFirst(Remedy):
    """Say whether a file's scores have the wickets before the runs."""

    on: bool


class SetYear(Remedy):
    """Give the year of a file's dates that have none."""


class NameColumn(Remedy):
    """Say what a spreadsheet's column holds, or that it is to be ignored."""

    heading: str  # or "column C", if it has none of its own
    meaning: str = ""  # the likeliest, if there is one


class NameEncoding(Remedy):
    """Say which encoding a text file is in."""


class OpenAsClub(Remedy):
    """Open or restore a file as a club, and not as text."""


class ChooseFont(Remedy):
    """Name a font that has the missing letters."""


class ChooseClubFile(Remedy):
    """Keep the club's file somewhere else."""


class RestoreBackup(Remedy):
    """Bring back an automatic backup, or with None one of the user's own."""

    club: Path
    backup: Path | None


class VerifyClub(Remedy):
    """Check the club's file."""


class RebuildSummaries(Remedy):
    """Work out every summary afresh from the entries."""


class ChoosePort(Remedy):
    """Serve on another port."""

    example: int
