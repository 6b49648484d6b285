"""Commands that show and correct a match's entries."""

from pathlib import Path

import click

from cricket_score.cli.club_file import club
from cricket_score.cli.options import match_option, report_options
from cricket_score.cli.reporting import deliver, look
from cricket_score.cli.scoring import change
from cricket_score.club import changes, choosing, mending
from cricket_score.reports.log import log_report


@click.command()
@match_option
def undo(number: int | None) -> None:
    """Take back the last line or correction. Repeat it to go further back.

    \b
    Example:
      cricket-score undo --match 2
    """
    change(mending.undo, number)


@click.command()
@match_option
def redo(number: int | None) -> None:
    """Put back what undo took.

    \b
    Example:
      cricket-score redo
    """
    change(mending.redo, number)


@click.group(invoke_without_command=True)
@match_option
@click.option("--history", is_flag=True, help="Add every line typed, and every correction.")
@report_options
@click.pass_context
def log(ctx: click.Context, number: int | None, history: bool, format: str | None, output: Path | None) -> None:
    """List a match's entries, numbered, or correct one.

    \b
    Examples:
      cricket-score log
      cricket-score log edit 7 lbw
    """
    if ctx.invoked_subcommand is None:
        stored = club().read(choosing.chosen, number)
        revised = club().read(changes.history, stored.number) if history else None
        deliver(log_report(stored.book, stored.number, revised), format, output, look())


def _correct(action: str, number: int | None, entry: int, words: tuple[str, ...] = ()) -> None:
    parent = click.get_current_context().parent
    assert parent
    change(mending.correct, parent.params["number"] if number is None else number, action, entry, " ".join(words))


@log.command()
@click.argument("entry", type=int, metavar="N")
@click.argument("words", nargs=-1, required=True, metavar="ENTRY")
@match_option
def edit(entry: int, words: tuple[str, ...], number: int | None) -> None:
    """Put something else in place of entry N.

    \b
    Example:
      cricket-score log edit 7 drop:h4
    """
    _correct("edit", number, entry, words)


@log.command()
@click.argument("entry", type=int, metavar="N")
@click.argument("words", nargs=-1, required=True, metavar="ENTRY")
@match_option
def insert(entry: int, words: tuple[str, ...], number: int | None) -> None:
    """Put in what was missed, before entry N.

    \b
    Example:
      cricket-score log insert 7 wd
    """
    _correct("insert", number, entry, words)


@log.command()
@click.argument("entry", type=int, metavar="N")
@match_option
def delete(entry: int, number: int | None) -> None:
    """Take out entry N.

    \b
    Example:
      cricket-score log delete 7
    """
    _correct("delete", number, entry)
