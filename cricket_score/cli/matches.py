"""Commands that list and mend matches."""

from typing import Any

import click

from cricket_score.cli.context import all_or_nothing, club, shows_report, takes_season, tell
from cricket_score.cli.options import DATE, examples, match_option, spaced, together, which_match
from cricket_score.club import SeasonRef
from cricket_score.match.history import Action
from cricket_score.match.setup import KINDS, Kind
from cricket_score.reports.blocks import Report
from cricket_score.terminal.words import UsageError, one_number

_entry_number = together(click.argument("entry", type=int, metavar="N"), match_option)


@click.command(epilog=examples("undo --match 2"))
@match_option
def undo(number: int | None) -> None:
    """Take back the last line or correction. Repeat it to go further back."""
    with all_or_nothing():
        tell(club().corrections.undo(number))


@click.command(epilog=examples("redo"))
@match_option
def redo(number: int | None) -> None:
    """Put back what undo took."""
    with all_or_nothing():
        tell(club().corrections.redo(number))


@click.group(invoke_without_command=True, epilog=examples("log", "log edit 7 lbw"))
@match_option
@click.option("--history", is_flag=True, help="Add every line typed, and every correction.")
@shows_report
def log(number: int | None, history: bool) -> Report | None:
    """List a match's entries, numbered, or correct one."""
    return None if click.get_current_context().invoked_subcommand else club().reports.log(number, history)


def _correct(action: Action, number: int | None, entry: int, line: str = "") -> None:
    group = click.get_current_context().parent
    assert group
    with all_or_nothing():
        tell(club().corrections.correct(group.params["number"] if number is None else number, action, entry, line))


@log.command("edit", epilog=examples("log edit 7 drop:h4"))
@_entry_number
@spaced("line", "ENTRY")
def edit_entry(entry: int, line: str, number: int | None) -> None:
    """Put something else in place of entry N."""
    _correct(Action.EDIT, number, entry, line)


@log.command(epilog=examples("log insert 7 wd"))
@_entry_number
@spaced("line", "ENTRY")
def insert(entry: int, line: str, number: int | None) -> None:
    """Put in what was missed, before entry N."""
    _correct(Action.INSERT, number, entry, line)


@log.command(epilog=examples("log delete 7"))
@_entry_number
def delete(entry: int, number: int | None) -> None:
    """Take out entry N."""
    _correct(Action.DELETE, number, entry)


@click.group(epilog=examples("match list", "match void 3"))
def match() -> None:
    """List, edit, void, restore, adjourn or resume matches."""


@match.command("list", epilog=examples('match list --season "Spring 2026"'))
@takes_season("Only this season's.")
@shows_report
def list_matches(season: SeasonRef) -> Report:
    """List the club's matches."""
    return club().reports.matches(season)


@match.command(epilog=examples("match edit 3 --date 2026-01-16 --kind friendly"))
@which_match
@click.option("--date", type=DATE)
@click.option("--season", metavar="NAME", help="Move it to this season. It keeps its own rules.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False))
@click.option("--notes", metavar="TEXT")
@click.option("--umpire", metavar="NAME")
@click.option("--venue", metavar="TEXT")
def edit(named: int | None, number: int | None, kind: str | None, **changes: Any) -> None:
    """Change a match's details. "undo" takes the change back."""
    if kind is None and all(value is None for value in changes.values()):
        raise UsageError("Say what to change, as in --date 2026-01-16.")
    with all_or_nothing():
        tell(club().corrections.edit_details(one_number(named, number), kind=Kind(kind) if kind else None, **changes))


@match.command(epilog=examples("match void 3"))
@which_match
def void(named: int | None, number: int | None) -> None:
    """Make a match count nowhere. It is kept, and can be restored."""
    with all_or_nothing():
        tell(club().corrections.set_void(one_number(named, number), True))


@match.command(epilog=examples("match restore 3"))
@which_match
def restore(named: int | None, number: int | None) -> None:
    """Make a void match count again."""
    with all_or_nothing():
        tell(club().corrections.set_void(one_number(named, number), False))


@match.command(epilog=examples("match adjourn 3"))
@which_match
def adjourn(named: int | None, number: int | None) -> None:
    """Put a match aside, and say who is in, who bowls and what is needed."""
    with all_or_nothing():
        tell(club().corrections.adjourn(one_number(named, number)))


@match.command(epilog=examples("match resume 3"))
@which_match
def resume(named: int | None, number: int | None) -> None:
    """Carry on with an adjourned match."""
    with all_or_nothing():
        tell(club().corrections.resume(one_number(named, number)))
