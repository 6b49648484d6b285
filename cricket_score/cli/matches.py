"""Commands that list and mend matches."""

import datetime
import json
from typing import Any

import click

from cricket_score.cli.context import (
    all_or_nothing,
    asking,
    club,
    shows_report,
    takes_match,
    takes_season,
    tell,
    which_match,
)
from cricket_score.cli.options import DATE, examples, reply_format_option, spaced, together
from cricket_score.club import SeasonRef, scoring_path
from cricket_score.match.history import Action
from cricket_score.match.setup import KINDS, Kind
from cricket_score.reports.blocks import Report
from cricket_score.terminal.output import say
from cricket_score.terminal.words import check_one_edit, one_number

_entry_number = together(click.argument("entry", type=int, metavar="N"), takes_match)


@click.command(epilog=examples("undo --match 2"))
@takes_match
def undo(number: int | None) -> None:
    """Take back the last line or correction. Repeat it to go further back."""
    with all_or_nothing():
        tell(club().corrections.undo(number))


@click.command(epilog=examples("redo"))
@takes_match
def redo(number: int | None) -> None:
    """Put back what undo took."""
    with all_or_nothing():
        tell(club().corrections.redo(number))


@click.group(invoke_without_command=True, epilog=examples("log", "log edit 7 lbw"))
@takes_match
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
    """List, edit, void, restore, adjourn, resume, take back or link to matches."""


@match.command("list", epilog=examples('match list --season "Spring 2026"'))
@takes_season("Only this season's.")
@click.option("--player", metavar="NAME", help="Only this player's, or this team's.")
@click.option("--date", type=DATE, help="Only this day's.")
@shows_report
def list_matches(season: SeasonRef, player: str | None, date: datetime.date | None) -> Report:
    """List the club's matches."""
    return asking(lambda: club().reports.matches(season, player, date))


@match.command(epilog=examples("match edit 3 --date 2026-01-16 --kind friendly", "match edit 3 --swap Ben Bea"))
@which_match
@click.option("--date", type=DATE, help="The day it was played.")
@click.option("--season", metavar="NAME", help="Move it to this season. It keeps its own rules.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="Only a league match counts in the table.")
@click.option("--notes", metavar="TEXT", help="Anything else to keep with it.")
@click.option("--umpire", metavar="NAME", help="Who umpired.")
@click.option("--venue", metavar="TEXT", help="Where it was played.")
@click.option("--swap", nargs=2, metavar="OLD NEW", help="Put the right child in place of the wrong one.")
def edit(named: int | None, number: int | None, kind: str | None, swap: tuple[str, str] | None, **changes: Any) -> None:
    """Change a match's details, or one of its players. "undo" takes the change back."""
    number, corrections = one_number(named, number), club().corrections
    check_one_edit(bool(swap), kind is not None or any(value is not None for value in changes.values()))
    with all_or_nothing():
        if swap:
            tell(asking(lambda: corrections.swap_player(number, *swap)))
        else:
            tell(corrections.edit_details(number, kind=Kind(kind) if kind else None, **changes))


@match.command(epilog=examples("match link 3", "match link 3 --revoke"))
@which_match
@click.option("--revoke", is_flag=True, help="End the link, so that no phone can use it.")
@reply_format_option
def link(named: int | None, number: int | None, revoke: bool, format: str | None) -> None:
    """Print the link that lets a phone score a match. It goes after the address that "serve" shows."""
    match = club().matches.current(one_number(named, number), writing=True)
    token = club().phones.link_for_match(match.number).token
    path = None if revoke else scoring_path(match.book.setup.game, token)
    if revoke:
        club().phones.revoke(token)
    if format == "json":
        say(json.dumps({"match": match.number, "path": path}))
    else:
        say(path or f"No link scores match {match.number} now.")


@match.command("take-back", epilog=examples("match take-back 3"))
@which_match
def take_back(named: int | None, number: int | None) -> None:
    """Take back a match that has no ball and no paper score. It is then in no list."""
    with all_or_nothing():
        tell(club().pairings.take_back(one_number(named, number)))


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
