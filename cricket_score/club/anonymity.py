"""Making a player anonymous for good."""

from pathlib import Path

from sqlmodel import Session

from cricket_score.club.people import known, one_of_kind
from cricket_score.club.said import Said
from cricket_score.english import listed
from cricket_score.errors import Refused
from cricket_score.store.database import Database
from cricket_score.store.directory import directory
from cricket_score.store.erasing import Erasure, compact, mentions
from cricket_score.store.people import is_anonymous
from cricket_score.store.seasons import seasons


def names_to_erase(session: Session, name: str) -> list[str]:
    """The player's name, then those merged into it."""
    club, number = directory(session), one_of_kind(session, name, "player")
    if is_anonymous(session, number):
        raise Refused(f"{club.name(number)} is anonymous already.")
    return [club.spelling[alias] for alias in club.aliases(number)]


def anonymise(database: Database, name: str) -> Said:
    said = database.write(_erase, name, database.path)
    compact(database.path)
    return said


def _erase(session: Session, name: str, club_file: Path) -> Said:
    """The backups go first, so that after a power cut the name can still be given, and the job done again."""
    names_to_erase(session, name)
    erasure = Erasure(session, known(session, name))
    failed = erasure.from_backups(club_file)
    erasure.from_club(session)
    warnings = [f"{file} could not be rewritten, and may still hold the name. Delete it." for file in failed]
    others = [*directory(session).spelling.values(), *(season.name for season in seasons(session))]
    if alike := list(filter(mentions(erasure.spellings).search, others)):
        warnings.append(f"The name is also part of {listed(alike)}, which has been left as it is.")
    lines = [
        f"That player is now {erasure.stand_in}, here and in the automatic backups. Every score is kept.",
        "Backups that you made yourself, exports, published pages and printouts still have the name.",
    ]
    return Said(lines, warnings)
