"""Commands that start and change a season."""

import datetime
from pathlib import Path
from typing import Any

import click
from sqlmodel import Session

from cricket_score.cli.club_file import club
from cricket_score.cli.options import as_date, game_option, report_options, rule_option, season_option, together
from cricket_score.cli.reporting import deliver, look
from cricket_score.cli.saying import say
from cricket_score.club import standings
from cricket_score.club.seasons import chosen_season, edit_season, new_season, tiebreak_of
from cricket_score.errors import Refused
from cricket_score.league.points import TIEBREAKS, Adjustment, read_amount
from cricket_score.match.game import Game
from cricket_score.reports.formatting import points_in_words
from cricket_score.store.seasons import Season
from cricket_score.views.club import seasons_view

_scheme_options = together(
    rule_option,
    click.option("--points", metavar="win=2,tie=1,no-result=1,loss=0", help="Points for each result."),
    click.option("--tiebreak", metavar="LIST", help=f"What separates level sides, in order: {', '.join(TIEBREAKS)}."),
)
_adjusting_options = together(
    click.argument("side"),
    click.argument("points"),
    click.option("--reason", required=True, metavar="TEXT", help="Shown under the table."),
    click.option("--date", callback=as_date, metavar="DATE", help="Otherwise today."),
    season_option,
    game_option,
)


@click.group()
def season() -> None:
    """Start or change a season; add or dock points.

    \b
    Examples:
      cricket-score season new "Spring 2026" --rule overs=5
      cricket-score season dock-points Rooks 2 --reason "late start"
    """


def _terms(season: Season) -> list[str]:
    return [
        f"Rules: {season.rules}.",
        f"Points: {season.points.replace(',', ', ')}.",
        f"Level sides go by: {', '.join(tiebreak_of(season))}.",
    ]


@season.command()
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@game_option
@_scheme_options
def new(
    name: tuple[str, ...], game: Game | None, rules: tuple[str, ...], points: str | None, tiebreak: str | None
) -> None:
    """Start a season. New matches of its game join it from now on.

    \b
    Examples:
      cricket-score season new "Spring 2026" --rule overs=5 --points win=3
      cricket-score season new "Dice Cup" --game pg-cricket --tiebreak head-to-head,wins
    """
    made = club().write(new_season, " ".join(name), game, rules, points, tiebreak)
    say(f"Started {made.name}, a season of {made.game.name}.", *_terms(made))


@season.command()
@click.argument("named", nargs=-1, metavar="[NAME]")
@season_option
@game_option
@click.option("--name", metavar="NAME", help="A new name for it.")
@click.option("--latest", is_flag=True, help="Make it the one that new matches join and reports show.")
@_scheme_options
def edit(
    named: tuple[str, ...],
    season: str | None,
    game: Game | None,
    name: str | None,
    latest: bool,
    rules: tuple[str, ...],
    points: str | None,
    tiebreak: str | None,
) -> None:
    """Change a season's name, rules, points or tiebreak.

    The table follows at once. Matches already begun keep their rules. "--tiebreak default" goes back to the usual.

    \b
    Example:
      cricket-score season edit "Spring 2026" --points win=3 --tiebreak head-to-head,nrr
    """
    if named and season:
        raise click.UsageError("Name the season once. To rename it, use --name.")
    if not (rules or latest) and name is points is tiebreak is None:
        raise click.UsageError("Say what to change, as in --points win=3.")
    which = " ".join(named) or season
    changed = club().write(
        lambda session: edit_season(session, chosen_season(session, which, game), name, rules, points, tiebreak, latest)
    )
    kept = ["Matches already begun keep the rules they began with (rule M14)."] if rules else []
    say(f"Changed {changed.name}.", *["It is now the latest."] * latest, *_terms(changed), *kept)


@season.command("list")
@report_options
def list_(format: str | None, output: Path | None) -> None:
    """List the club's seasons, oldest first.

    \b
    Example:
      cricket-score season list
    """
    deliver(club().read(seasons_view), format, output, look())


def _in_words(change: Adjustment) -> str:
    way = "docked from" if change.points < 0 else "added to"
    return f"{points_in_words(abs(change.points))} {way} {change.side} ({change.reason})"


def _adjust(
    sign: int, side: str, points: str, reason: str, date: datetime.date | None, season: str | None, game: Game | None
) -> None:
    if (amount := read_amount(points)) <= 0:
        raise Refused(f"The points to add or dock cannot be {points}. Give a number above 0.")

    def job(session: Session) -> str:
        chosen = chosen_season(session, season, game)
        return f"{chosen.name}: {_in_words(standings.adjust(session, chosen, side, sign * amount, reason, date))}."

    say(club().write(job), '"season cancel-points" takes that back.')


@season.command("add-points")
@_adjusting_options
def add_points(**given: Any) -> None:
    """Give a side extra points.

    \b
    Example:
      cricket-score season add-points Rooks 1 --reason "fair play"
    """
    _adjust(1, **given)


@season.command("dock-points")
@_adjusting_options
def dock_points(**given: Any) -> None:
    """Take points from a side.

    \b
    Example:
      cricket-score season dock-points Rooks 2 --reason "late start"
    """
    _adjust(-1, **given)


@season.command("cancel-points")
@click.argument("side")
@click.option("--reason", metavar="TEXT", help="Which one, if not the side's latest.")
@season_option
@game_option
def cancel_points(side: str, reason: str | None, season: str | None, game: Game | None) -> None:
    """Take back points that were added or docked.

    \b
    Example:
      cricket-score season cancel-points Rooks
    """
    change = club().write(
        lambda session: standings.cancel_adjustment(session, chosen_season(session, season, game), side, reason)
    )
    say(f"Cancelled: {_in_words(change)}.")
