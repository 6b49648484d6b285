"""Backups that somebody asks for, and bringing one back."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.files import save
from cricket_score.store import backups, connecting, trouble, verifying
from cricket_score.store.connecting import Foreign, Unfit
from cricket_score.store.database import driver, in_memory


class Restored(NamedTuple):
    matches: int
    rebuilt: bool  # whether the backup's summaries had to be worked out afresh
    kept: Path | None  # the file that was replaced


def _match_ids(connection: sqlite3.Connection) -> set[str]:
    """In plain SQL, since the file may be of any format so far."""
    return {uid for (uid,) in connection.execute('SELECT uid FROM "match"')}


def _refuse_own_file(club: Path, other: Path) -> None:
    if other.resolve() in (club, *connecting.companions(club)) or (
        other.exists() and club.exists() and other.samefile(club)
    ):
        raise Refused(f"{other} is the club's own file. Name another.")


def back_up(club: Path, target: Path) -> int:
    """Copies the club as of one moment, and gives its number of matches."""
    with trouble.explaining(club):
        _refuse_own_file(club, target)
        with connecting.frozen(club) as source:
            content, held = source.serialize(), _match_ids(source)
        if target.is_file() and target.stat().st_size:
            _check_superseded(target, held)
        save(target, content)
        connecting.sync_folder(target.parent)
    return len(held)


def _check_superseded(target: Path, held: set[str]) -> None:
    """Only an earlier backup of this club may be written over."""
    try:
        with trouble.diagnosing(target), connecting.frozen(target) as earlier:
            only_there = _match_ids(earlier) - held
    except Unfit:
        raise Refused(f"{target} exists, and is not a backup that can be replaced. Choose another name.") from None
    if only_there:
        lost = counted(len(only_there), "match", "matches")
        raise Refused(f"{target} holds {lost} that this club does not, so it is kept. Choose another name.")


def restore(club: Path, backup: Path) -> Restored:
    """The backup is checked and brought up to date in memory, before the club's file is touched."""
    try:
        with trouble.diagnosing(backup):
            _refuse_own_file(club, backup)
            with in_memory(backup) as session:
                memory, found = driver(session), verifying.verify(session)
                if found.broken:
                    raise Unfit(f"is damaged ({found.broken[0].removesuffix('.')})")
                if found.stale:
                    verifying.rebuild(session)
                session.commit()
                with trouble.explaining(club):
                    return Restored(found.matches, bool(found.stale), _replace(club, memory))
    except Unfit as unfit:
        others = [str(other) for other in backups.listing(club) if other != backup.resolve()][-3:]
        offer = ["The latest automatic backups are:", *others[::-1]] if others else ["Name another."]
        raise Refused(f"The backup {backup} {unfit}. Nothing was changed. " + "\n  ".join(offer)) from unfit


def _replace(club: Path, memory: sqlite3.Connection) -> Path | None:
    """Gives where the old file is kept."""
    trouble.check_writable(club)
    if club.is_file() and club.stat().st_size:
        try:
            with trouble.diagnosing(club):
                return _replace_in_place(club, memory)
        except Foreign:
            raise
        except Unfit:
            pass
    return _replace_unusable(club, memory)


def _replace_in_place(club: Path, memory: sqlite3.Connection) -> Path:
    """As one transaction, so a console or server that is running waits, then sees the restored club."""
    with connecting.alone(club) as file:
        if not connecting.format_version(file):
            raise Unfit("is empty")
        connecting.check_length(file, club)
        connecting.check_pages(file, thorough=True)
        kept = backups.keep(club, f"{backups.stamp()}-restore.db", file.serialize())
        memory.backup(file)
    backups.rotate(club, "restore", kept)
    return kept


def _replace_unusable(club: Path, memory: sqlite3.Connection) -> Path | None:
    """What is set aside is named so that it is never rotated away, nor offered as a backup."""
    name = f"set-aside-{backups.stamp()}.db"
    kept = backups.keep(club, name, club.read_bytes()) if club.is_file() else None
    # A journal left beside the new file would be played into it.
    for left, place in zip(connecting.companions(club), connecting.companions(Path(name)), strict=True):
        with suppress(FileNotFoundError):
            backups.keep(club, place.name, left.read_bytes())
            left.unlink()
    save(club, memory.serialize())
    connecting.sync_folder(club.parent)
    return kept
