"""Automatic backups, in a folder beside the club's file."""

import datetime
from contextlib import closing, suppress
from pathlib import Path

from cricket_score.store import connecting

KEPT = {"daily": 14}
KEPT_OTHERS = 5  # for each other occasion, so that a run of imports cannot push out the daily ones


def folder(club: Path) -> Path:
    return club.with_name(club.name + "-backups")


def listing(club: Path, occasion: str = "*") -> list[Path]:
    """Oldest first."""
    try:
        return sorted(folder(club).glob(f"????-??-??-*-{occasion}.db"))
    except OSError:
        return []


def take(club: Path, occasion: str) -> Path:
    folder(club).mkdir(exist_ok=True)
    target = folder(club) / f"{datetime.datetime.now():%Y-%m-%d-%H%M%S.%f}-{occasion}.db"
    with closing(connecting.connect(club)) as source:
        connecting.copy(source, target)
    return target


def rotate(club: Path, occasion: str, newest: Path) -> None:
    """Drops the oldest, but never the one just taken: an old laptop's clock may have been reset."""
    others = [backup for backup in listing(club, occasion) if backup != newest]
    for old in others[: 1 - KEPT.get(occasion, KEPT_OTHERS)]:
        with suppress(OSError):
            old.unlink()


def daily_is_due(club: Path) -> bool:
    today = datetime.date.today().isoformat()
    return not any(backup.name.startswith(today) for backup in listing(club, "daily"))
