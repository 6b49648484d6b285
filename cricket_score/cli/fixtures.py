"""Commands on a league's fixtures and knockout."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import click

from cricket_score.cli import options
from cricket_score.cli.context import club, takes_season, tell
from cricket_score.cli.main import printer
from cricket_score.cli.options import DATE, examples
from cricket_score.club import SeasonRef
from cricket_score.club.fixtures import USUAL_TOP
from cricket_score.terminal.output import say
from cricket_score.terminal.words import UsageError, one_of, split_names

_MOST_SHOWN = 60  # fixtures, after a draw


@click.group(invoke_without_command=True, epilog=examples("fixtures", "fixtures -o fixtures.ics", "fixtures make"))
@takes_season()
@options.format_option
@options.output_option
def fixtures(season: SeasonRef, format: str | None, output: Path | None) -> None:
    """Show the season's fixtures, or draw them. A file ending in .ics is for a phone's calendar."""
    if subcommand := click.get_current_context().invoked_subcommand:
        if any(season) or format or output:
            raise UsageError(f'Put the options after "{subcommand}".')
    elif output and output.suffix.lower() == ".ics":
        if format:
            raise UsageError(f"--format {format} does not fit the name {output.name}. Leave out --format.")
        content, warnings = club().reports.calendar(season)
        tell(club().reports.save_content(content, output)._replace(warnings=warnings))
    else:
        printer.deliver(club(), club().reports.fixtures(season), format, output)


@fixtures.command(epilog=examples("fixtures make --double --start 2026-01-09", 'fixtures make Ada Ben "Mary Ann"'))
@click.argument("sides", nargs=-1, metavar="[SIDE...]")
@click.option("--double", is_flag=True, help="Each pair meets twice, and each side of it bats first once.")
@click.option("--start", type=DATE, help="The day of the first round. Otherwise no dates.")
@click.option("--every", type=int, metavar="DAYS", help="Days between rounds; otherwise 7. With 0, all on one day.")
@click.option("--skip", multiple=True, type=DATE, help="A day off; may be repeated.")
@click.option("--boards", type=int, metavar="N", help="How many the club has. Otherwise one for each fixture.")
@click.option("--replace", is_flag=True, help="In place of the season's fixtures. Matches played are kept.")
@click.option("--add", is_flag=True, help="After the season's fixtures.")
@takes_season()
def make(sides: Sequence[str], every: int | None, replace: bool, add: bool, season: SeasonRef, **draw: Any) -> None:
    """Draw a round robin. It is among the sides named, or else the club's teams."""
    if draw["start"] is None and (draw["skip"] or every is not None):
        raise UsageError("--every and --skip need the day of the first round, as in --start 2026-01-09.")
    one_of(replace=replace, add=add)
    existing: Literal["replace", "add"] | None = "replace" if replace else "add" if add else None
    days = 7 if every is None else every
    outcome = club().fixtures.draw(season, split_names(sides), days=days, existing=existing, **draw)
    report = club().reports.fixtures(season) if len(outcome.value) <= _MOST_SHOWN else None
    if report and len(report.data["rows"]) <= _MOST_SHOWN:
        printer.deliver(club(), report, None, None)
        say("")
    tell(outcome)


@fixtures.command(epilog=examples("fixtures knockout --top 4", 'fixtures knockout Ada Ben Cy --season "Summer Cup"'))
@click.argument("sides", nargs=-1, metavar="[SIDE...]")
@click.option("--top", type=int, metavar="N", help=f"How many from the table; otherwise {USUAL_TOP}.")
@click.option("--replace", is_flag=True, help="In place of the season's knockout. Matches played are kept.")
@takes_season()
def knockout(sides: Sequence[str], top: int | None, replace: bool, season: SeasonRef) -> None:
    """Draw a knockout. It seeds the top of the table, or the sides named, best first, and carries winners on."""
    if sides and top is not None:
        raise UsageError("Give --top or the sides, not both.")
    outcome = club().fixtures.draw_knockout(season, split_names(sides), top, replace)
    printer.deliver(club(), club().reports.fixtures(season, knockout_only=True), None, None)
    say("")
    tell(outcome)


@fixtures.command(epilog=examples("fixtures clear"))
@click.option("--knockout", is_flag=True, help="Take away the knockout instead.")
@takes_season()
def clear(knockout: bool, season: SeasonRef) -> None:
    """Take away a season's fixtures. Matches played are kept."""
    tell(club().fixtures.clear(season, knockout))
