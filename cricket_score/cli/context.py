"""What every command on a club shares: opening it, saying which season, and showing what comes back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from cricket_score.cli.main import printer
from cricket_score.cli.options import format_option, game_option, output_option
from cricket_score.club import Club, Outcome, SeasonRef, StoredMatch
from cricket_score.errors import Refused
from cricket_score.reports.blocks import Report
from cricket_score.terminal.words import UsageError

Command = Callable[..., Any]


def club_path() -> Path:
    """Give the place of the club's file: the one that --db names, or else one in the user's data folder."""
    named: Path | None = click.get_current_context().find_root().params["db"]
    if named:
        return named
    folder = user_data_path("cricket-score", appauthor=False)
    with suppress(OSError):  # the first write says what is wrong
        folder.mkdir(parents=True, exist_ok=True)
    return folder / "club.db"


def club() -> Club:
    """Give the club that this command works on."""
    root = click.get_current_context().find_root()
    if not isinstance(root.obj, Club):
        root.obj = Club(club_path(), printer.warn)
    return root.obj  # type: ignore[no-any-return, unused-ignore]


def tell(outcome: Outcome[object]) -> None:
    """Print what came of a change."""
    match = outcome.value if isinstance(outcome.value, StoredMatch) else None
    printer.tell(outcome.notes, outcome.warnings, match)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """End a refusal by saying that nothing was saved, where part of a line might be thought to have counted."""
    try:
        yield
    except UsageError:
        raise
    except Refused as refusal:
        printer.refuse(refusal, "Nothing was saved.")
        click.get_current_context().exit(1)


def takes_season(help: str = "Otherwise the latest.") -> Callable[[Command], Command]:
    """Give a command --season and --game, which reach it as one `season`."""

    def decorate(command: Command) -> Command:
        @click.option("--season", metavar="NAME", help=help)
        @game_option
        @wraps(command)
        def run(**options: Any) -> Any:
            season = SeasonRef(options.pop("season"), options.pop("game"))
            return command(season=season, **options)

        return run

    return decorate


def shows_report(command: Callable[..., Report | None]) -> Command:
    """Give a command --format and --output, and deliver the report that it returns."""

    @format_option
    @output_option
    @wraps(command)
    def run(format: str | None, output: Path | None, **options: Any) -> None:
        if report := command(**options):
            printer.deliver(club(), report, format, output)

    return run
