"""Commands that look after the club's file."""

from pathlib import Path

import click

from cricket_score.cli.club_file import club
from cricket_score.cli.options import FILE
from cricket_score.cli.saying import say
from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.store import backups, restoring, verifying

_MOST_NAMED = 20


def _matches(count: int) -> str:
    return counted(count, "match", "matches")


def _existing() -> Path:
    path = club().path
    if not path.exists():
        raise Refused(f"There is no club file at {path}. The first match or import makes one.\n{backups.advice(path)}")
    return path


@click.command()
@click.argument("file", type=FILE)
def backup(file: Path) -> None:
    """Copy the whole club to FILE. It is safe while a match is being scored.

    An earlier backup of this club is written over; any other file is not.

    \b
    Example:
      cricket-score backup E:/club-backup.db
    """
    count = restoring.back_up(_existing(), file.expanduser())
    say(f"Wrote {file}: the whole club, with {_matches(count)}.")


@click.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Put the backup FILE in place of the club's file, which is kept.

    The backup is checked first. The automatic ones are in a folder beside the club's file.

    \b
    Example:
      cricket-score restore E:/club-backup.db
    """
    restored = restoring.restore(club().path, file.expanduser())
    say(f"Restored {file}. The club now has {_matches(restored.matches)}.")
    if restored.rebuilt:
        say("Some of its summaries differed from their entries, and have been rebuilt.")
    if restored.kept:
        say(f"The file it replaced is kept as {restored.kept}")


@click.command()
@click.option("--rebuild", is_flag=True, help="Take a backup, then work out every summary afresh from the entries.")
def verify(rebuild: bool) -> None:
    """Check the club's file, and replay every match against the summary that tables are made from.

    \b
    Examples:
      cricket-score verify
      cricket-score verify --rebuild
    """
    path = _existing()
    if rebuild:
        club().write_after_backup("rebuild", verifying.rebuild)
        say(f"Rebuilt the summaries, after a backup in {backups.folder(path)}")
    # On a copy, so that nobody has to wait to score while a big club is replayed.
    found = club().rehearse(verifying.verify)
    if faults := found.broken + found.stale:
        more = [f"... and {len(faults) - _MOST_NAMED:,} more."] if len(faults) > _MOST_NAMED else []
        lines = [
            "\n  ".join([f"The club's file {path} has {counted(len(faults), 'fault')}:", *faults[:_MOST_NAMED], *more])
        ]
        if found.broken:
            lines.append(f"Only a backup can mend what was entered. {backups.advice(path)}")
        else:
            lines.append('If the entries are right, "cricket-score verify --rebuild" mends the rest from them.')
        raise Refused("\n".join(lines))
    say(
        f"The club's file {path} is sound.",
        f"Replayed {_matches(found.matches)} and {counted(found.entries, 'entry', 'entries')}: every summary agrees.",
    )
