"""Commands that show how the league stands."""

import datetime
from pathlib import Path

import click

from cricket_score.cli.options import as_date, game_option, report_options, season_option
from cricket_score.cli.seasonal import show
from cricket_score.match.game import Game
from cricket_score.views.league import grid_view, leaders_view, records_view, table_view


@click.command()
@season_option
@game_option
@click.option("--on", callback=as_date, metavar="DATE", help="As it stood at the end of that day.")
@click.option("--grid", is_flag=True, help="Show how each side did against each other.")
@report_options
def table(
    season: str | None, game: Game | None, on: datetime.date | None, grid: bool, format: str | None, output: Path | None
) -> None:
    """Show the league table.

    \b
    Examples:
      cricket-score table
      cricket-score table --season "Spring 2026" --on 2026-02-06 -o table.pdf
      cricket-score table --grid
    """
    show(grid_view if grid else table_view, season, game, format, output, on=on)


@click.command()
@click.argument("board", nargs=-1, metavar="[BOARD]")
@season_option
@game_option
@click.option("--all-time", is_flag=True, help="Over every season of the game.")
@click.option("--group", metavar="NAME", help="Only this group's players, such as juniors.")
@click.option("--minimum", type=int, metavar="N", help="In place of the board's own, for one ranked by a rate.")
@report_options
def leaders(
    board: tuple[str, ...],
    season: str | None,
    game: Game | None,
    all_time: bool,
    group: str | None,
    minimum: int | None,
    format: str | None,
    output: Path | None,
) -> None:
    """Show a leaderboard: batting, unless another is named.

    \b
    With the bat:   batting, average, strike-rate, highest, boundaries
    With the ball:  bowling, bowling-average, economy, best-figures
    By results:     rating

    \b
    Examples:
      cricket-score leaders bowling
      cricket-score leaders average --group juniors --minimum 5
      cricket-score leaders batting --all-time -o runs.pdf
    """
    if all_time and season:
        raise click.UsageError("Give --season or --all-time, not both.")
    name = "-".join(board).lower() or "batting"
    show(leaders_view, season, game, format, output, board=name, all_time=all_time, group=group, minimum=minimum)


@click.command()
@click.option("--season", metavar="NAME", help="Otherwise all time.")
@game_option
@report_options
def records(season: str | None, game: Game | None, format: str | None, output: Path | None) -> None:
    """Show the club's bests in one game.

    \b
    Examples:
      cricket-score records
      cricket-score records --season "Spring 2026" -o records.pdf
    """
    show(records_view, season, game, format, output, all_time=not season)
