"""Commands on whole matches."""

from pathlib import Path
from typing import Any

import click

from cricket_score.cli.club_file import club
from cricket_score.cli.options import as_date, game_option, one_number, report_options, which_match
from cricket_score.cli.reporting import deliver, look
from cricket_score.cli.scoring import change
from cricket_score.club import mending
from cricket_score.club.exporting import listed_matches
from cricket_score.match.game import Game
from cricket_score.match.setup import KINDS
from cricket_score.reports.lists import matches_report


@click.group()
def match() -> None:
    """List, edit, void, restore, adjourn or resume matches.

    \b
    Examples:
      cricket-score match list
      cricket-score match void 3
    """


@match.command("list")
@click.option("--season", metavar="NAME", help="Only this season's.")
@game_option
@report_options
def list_(season: str | None, game: Game | None, format: str | None, output: Path | None) -> None:
    """List the club's matches.

    \b
    Example:
      cricket-score match list --season "Spring 2026"
    """
    style = look()
    found = club().read(listed_matches, season, game)
    deliver(matches_report(found, style), format, output, style)


@match.command()
@which_match
@click.option("--date", callback=as_date, metavar="DATE")
@click.option("--season", metavar="NAME", help="Move it to this season. It keeps its own rules.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False))
@click.option("--notes", metavar="TEXT")
@click.option("--umpire", metavar="NAME")
@click.option("--venue", metavar="TEXT")
def edit(named: int | None, number: int | None, **changes: Any) -> None:
    """Change a match's details. "undo" takes the change back.

    \b
    Example:
      cricket-score match edit 3 --date 2026-01-16 --kind friendly
    """
    if all(value is None for value in changes.values()):
        raise click.UsageError("Say what to change, as in --date 2026-01-16.")
    change(mending.edit_details, one_number(named, number), changes)


@match.command()
@which_match
def void(named: int | None, number: int | None) -> None:
    """Make a match count nowhere. It is kept, and can be restored.

    \b
    Example:
      cricket-score match void 3
    """
    change(mending.set_void, one_number(named, number), True)


@match.command()
@which_match
def restore(named: int | None, number: int | None) -> None:
    """Make a void match count again.

    \b
    Example:
      cricket-score match restore 3
    """
    change(mending.set_void, one_number(named, number), False)


@match.command()
@which_match
def adjourn(named: int | None, number: int | None) -> None:
    """Put a match aside, and say who is in, who bowls and what is needed.

    \b
    Example:
      cricket-score match adjourn 3
    """
    change(mending.adjourn, one_number(named, number))


@match.command()
@which_match
def resume(named: int | None, number: int | None) -> None:
    """Carry on with an adjourned match.

    \b
    Example:
      cricket-score match resume 3
    """
    change(mending.resume, one_number(named, number))
