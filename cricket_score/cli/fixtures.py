"""Commands on a season's programme."""

import datetime
from pathlib import Path

import click
from sqlmodel import Session

from cricket_score.cli.club_file import club
from cricket_score.cli.options import as_date, game_option, report_options, season_option
from cricket_score.cli.reporting import deliver, look, write
from cricket_score.cli.saying import say, warn
from cricket_score.cli.seasonal import filled, one_of, show, tell
from cricket_score.club import drawing
from cricket_score.club.fixtures import schedule
from cricket_score.club.seasons import chosen_season
from cricket_score.match.game import Game
from cricket_score.reports.fixtures import calendar_file
from cricket_score.reports.render import Rendered
from cricket_score.views.league import fixtures_view, knockout_view

_MOST_SHOWN = 60  # fixtures, after a draw


@click.group(invoke_without_command=True)
@season_option
@game_option
@report_options
@click.pass_context
def fixtures(
    ctx: click.Context, season: str | None, game: Game | None, format: str | None, output: Path | None
) -> None:
    """Show the season's fixtures, or draw them. A file ending in .ics is for a phone's calendar.

    \b
    Examples:
      cricket-score fixtures
      cricket-score fixtures -o fixtures.ics
      cricket-score fixtures make --start 2026-01-09
      cricket-score fixtures knockout --top 4
    """
    if ctx.invoked_subcommand:
        if season or game or format or output:
            raise click.UsageError(f'Put the options after "{ctx.invoked_subcommand}".')
    elif output and output.suffix.lower() == ".ics":
        if format:
            raise click.UsageError(f"--format {format} does not fit the name {output.name}. Leave out --format.")
        style = look()

        def calendar(session: Session) -> Rendered:
            chosen = chosen_season(session, season, game)
            return calendar_file(schedule(session, chosen).fixtures, chosen.name, style, datetime.datetime.now())

        content, warnings = club().read(calendar)
        write(content, output)
        warn(*warnings)
    else:
        show(fixtures_view, season, game, format, output)


def _as_dates(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> list[datetime.date | None]:
    return [as_date(ctx, param, text) for text in texts]


@fixtures.command()
@click.argument("sides", nargs=-1, metavar="[SIDE...]")
@click.option("--double", is_flag=True, help="Each pair meets twice, and each side of it bats first once.")
@click.option("--start", callback=as_date, metavar="DATE", help="The day of the first round. Otherwise no dates.")
@click.option("--every", type=int, metavar="DAYS", help="Days between rounds; otherwise 7. With 0, all on one day.")
@click.option("--skip", multiple=True, callback=_as_dates, metavar="DATE", help="A day off; may be repeated.")
@click.option("--boards", type=int, metavar="N", help="How many the club has. Otherwise one for each fixture.")
@click.option("--replace", is_flag=True, help="In place of the season's fixtures. Matches played are kept.")
@click.option("--add", is_flag=True, help="After the season's fixtures.")
@season_option
@game_option
def make(
    sides: tuple[str, ...],
    double: bool,
    start: datetime.date | None,
    every: int | None,
    skip: list[datetime.date],
    boards: int | None,
    replace: bool,
    add: bool,
    season: str | None,
    game: Game | None,
) -> None:
    """Draw a round robin. It is among the sides named, or else the club's teams.

    \b
    Examples:
      cricket-score fixtures make --double --start 2026-01-09 --skip 2026-02-20 --boards 2
      cricket-score fixtures make Ada Ben Cy "Mary Ann"
    """
    if start is None and (skip or every is not None):
        raise click.UsageError("--every and --skip need the day of the first round, as in --start 2026-01-09.")
    draw = drawing.Draw(double, start, 7 if every is None else every, boards, skip, one_of(replace=replace, add=add))
    said = club().write_after_backup("draw" if replace else "", drawing.make_fixtures, season, game, sides, draw)
    report, style = filled(fixtures_view, season, game)
    if len(report.data["rows"]) <= _MOST_SHOWN:
        deliver(report, None, None, style)
        say("")
    tell(said)


@fixtures.command()
@click.argument("sides", nargs=-1, metavar="[SIDE...]")
@click.option("--top", type=int, metavar="N", help=f"How many from the table; otherwise {drawing.USUAL_TOP}.")
@click.option("--replace", is_flag=True, help="In place of the season's knockout. Matches played are kept.")
@season_option
@game_option
def knockout(sides: tuple[str, ...], top: int | None, replace: bool, season: str | None, game: Game | None) -> None:
    """Draw a knockout. It seeds the top of the table, or the sides named, best first, and carries winners on.

    \b
    Examples:
      cricket-score fixtures knockout --top 4
      cricket-score fixtures knockout Ada Ben Cy --season "Summer Cup"
    """
    if sides and top is not None:
        raise click.UsageError("Give --top or the sides, not both.")
    said = club().write_after_backup(
        "draw" if replace else "", drawing.make_knockout, season, game, sides, top, replace
    )
    show(knockout_view, season, game, None, None)
    say("")
    tell(said)


@fixtures.command()
@click.option("--knockout", is_flag=True, help="Take away the knockout instead.")
@season_option
@game_option
def clear(knockout: bool, season: str | None, game: Game | None) -> None:
    """Take away a season's fixtures. Matches played are kept.

    \b
    Example:
      cricket-score fixtures clear
    """
    tell(
        club().write_after_backup(
            "draw", lambda session: drawing.clear(session, chosen_season(session, season, game), knockout)
        )
    )
