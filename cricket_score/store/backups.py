"""Automatic backups, in a folder beside the club's file."""

import datetime
from contextlib import suppress
from pathlib import Path

from cricket_score.files import save
from cricket_score.store import connecting

# Counted by occasion, so that a run of imports cannot push out the daily ones. Somebody who restores every
# backup in turn must still have the file they began with.
KEPT = {"daily": 14, "restore": 50}
KEPT_OTHERS = 5


def folder(club: Path) -> Path:
    return club.with_name(club.name + "-backups")


def listing(club: Path, occasion: str = "*") -> list[Path]:
    """Oldest first."""
    try:
        return sorted(folder(club).glob(f"????-??-??-*-{occasion}.db"))
    except OSError:
        return []


def advice(club: Path) -> str:
    """The way back from a file that cannot be used."""
    # One taken before a rebuild is of a file that was in doubt already.
    if kept := [backup for backup in listing(club) if not backup.stem.endswith("-rebuild")]:
        command = f'cricket-score --db "{club}" restore "{kept[-1]}"'
        return f"The latest backup is {kept[-1].name}. To bring it back, type:\n  {command}"
    return 'No automatic backup is beside it. Check --db, or bring back your own with "cricket-score restore FILE".'


def stamp() -> str:
    return f"{datetime.datetime.now():%Y-%m-%d-%H%M%S.%f}"


def keep(club: Path, name: str, content: bytes) -> Path:
    folder(club).mkdir(exist_ok=True)
    save(folder(club) / name, content)
    connecting.sync_folder(folder(club))
    return folder(club) / name


def take(club: Path, occasion: str) -> Path:
    with connecting.frozen(club) as source:
        return keep(club, f"{stamp()}-{occasion}.db", source.serialize())


def rotate(club: Path, occasion: str, newest: Path) -> None:
    """Drops the oldest, but never the one just taken: an old laptop's clock may have been reset."""
    others = [backup for backup in listing(club, occasion) if backup != newest]
    for old in others[: 1 - KEPT.get(occasion, KEPT_OTHERS)]:
        with suppress(OSError):
            old.unlink()


def daily_is_due(club: Path) -> bool:
    today = datetime.date.today().isoformat()
    return not any(backup.name.startswith(today) for backup in listing(club, "daily"))
