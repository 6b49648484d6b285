"""Commands that list and mend matches."""

from typing import Any

import click

from cricket_score.cli.context import all_or_nothing, club, shows_report, takes_season, tell
from cricket_score.cli.options import DATE, match_option, spaced, together, which_match
from cricket_score.club import SeasonRef
from cricket_score.match.history import Action
from cricket_score.match.setup import KINDS, Kind
from cricket_score.reports.blocks import Report
from cricket_score.terminal.words import UsageError, one_number

_entry_number = together(click.argument("entry", type=int, metavar="N"), match_option)


@click.command()
@match_option
def undo(number: int | None) -> None:
    """Take back the last line or correction. Repeat it to go further back.

    \b
    Example:
      cricket-score undo --match 2
    """
    with all_or_nothing():
        tell(club().corrections.undo(number))


@click.command()
@match_option
def redo(number: int | None) -> None:
    """Put back what undo took.

    \b
    Example:
      cricket-score redo
    """
    with all_or_nothing():
        tell(club().corrections.redo(number))


@click.group(invoke_without_command=True)
@match_option
@click.option("--history", is_flag=True, help="Add every line typed, and every correction.")
@shows_report
def log(number: int | None, history: bool) -> Report | None:
    """List a match's entries, numbered, or correct one.

    \b
    Examples:
      cricket-score log
      cricket-score log edit 7 lbw
    """
    return None if click.get_current_context().invoked_subcommand else club().reports.log(number, history)


def _correct(action: Action, number: int | None, entry: int, line: str = "") -> None:
    group = click.get_current_context().parent
    assert group
    with all_or_nothing():
        tell(club().corrections.correct(group.params["number"] if number is None else number, action, entry, line))


@log.command("edit")
@_entry_number
@spaced("line", "ENTRY")
def edit_entry(entry: int, line: str, number: int | None) -> None:
    """Put something else in place of entry N.

    \b
    Example:
      cricket-score log edit 7 drop:h4
    """
    _correct(Action.EDIT, number, entry, line)


@log.command()
@_entry_number
@spaced("line", "ENTRY")
def insert(entry: int, line: str, number: int | None) -> None:
    """Put in what was missed, before entry N.

    \b
    Example:
      cricket-score log insert 7 wd
    """
    _correct(Action.INSERT, number, entry, line)


@log.command()
@_entry_number
def delete(entry: int, number: int | None) -> None:
    """Take out entry N.

    \b
    Example:
      cricket-score log delete 7
    """
    _correct(Action.DELETE, number, entry)


@click.group()
def match() -> None:
    """List, edit, void, restore, adjourn or resume matches.

    \b
    Examples:
      cricket-score match list
      cricket-score match void 3
    """


@match.command("list")
@takes_season("Only this season's.")
@shows_report
def list_matches(season: SeasonRef) -> Report:
    """List the club's matches.

    \b
    Example:
      cricket-score match list --season "Spring 2026"
    """
    return club().reports.matches(season)


@match.command()
@which_match
@click.option("--date", type=DATE)
@click.option("--season", metavar="NAME", help="Move it to this season. It keeps its own rules.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False))
@click.option("--notes", metavar="TEXT")
@click.option("--umpire", metavar="NAME")
@click.option("--venue", metavar="TEXT")
def edit(named: int | None, number: int | None, kind: str | None, **changes: Any) -> None:
    """Change a match's details. "undo" takes the change back.

    \b
    Example:
      cricket-score match edit 3 --date 2026-01-16 --kind friendly
    """
    if kind is None and all(value is None for value in changes.values()):
        raise UsageError("Say what to change, as in --date 2026-01-16.")
    with all_or_nothing():
        tell(club().corrections.edit_details(one_number(named, number), kind=Kind(kind) if kind else None, **changes))


@match.command()
@which_match
def void(named: int | None, number: int | None) -> None:
    """Make a match count nowhere. It is kept, and can be restored.

    \b
    Example:
      cricket-score match void 3
    """
    with all_or_nothing():
        tell(club().corrections.set_void(one_number(named, number), True))


@match.command()
@which_match
def restore(named: int | None, number: int | None) -> None:
    """Make a void match count again.

    \b
    Example:
      cricket-score match restore 3
    """
    with all_or_nothing():
        tell(club().corrections.set_void(one_number(named, number), False))


@match.command()
@which_match
def adjourn(named: int | None, number: int | None) -> None:
    """Put a match aside, and say who is in, who bowls and what is needed.

    \b
    Example:
      cricket-score match adjourn 3
    """
    with all_or_nothing():
        tell(club().corrections.adjourn(one_number(named, number)))


@match.command()
@which_match
def resume(named: int | None, number: int | None) -> None:
    """Carry on with an adjourned match.

    \b
    Example:
      cricket-score match resume 3
    """
    with all_or_nothing():
        tell(club().corrections.resume(one_number(named, number)))
