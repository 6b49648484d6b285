"""Commands on seasons, their points and their fixtures."""

import datetime
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import click

from cricket_score import names
from cricket_score.cli import options
from cricket_score.cli.context import club, shows_report, takes_season, tell
from cricket_score.cli.main import printer
from cricket_score.cli.options import DATE, examples, spaced, together
from cricket_score.club import SeasonRef
from cricket_score.club.fixtures import USUAL_TOP
from cricket_score.club.seasons import Terms
from cricket_score.errors import Refused
from cricket_score.league.points import TIEBREAKS, read_amount, read_stated_points, read_tiebreak
from cricket_score.match.game import Game
from cricket_score.reports.blocks import Report
from cricket_score.terminal.output import say
from cricket_score.terminal.words import UsageError, one_of, split_names

_MOST_SHOWN = 60  # fixtures, after a draw

_terms_options = together(
    options.rule_option,
    click.option("--points", metavar="win=2,tie=1,no-result=1,loss=0", help="Points for each result."),
    click.option("--tiebreak", metavar="LIST", help=f"What separates level sides, in order: {', '.join(TIEBREAKS)}."),
)
_adjusting_options = together(
    click.argument("side"),
    click.argument("points"),
    click.option("--reason", required=True, metavar="TEXT", help="Shown under the table."),
    click.option("--date", type=DATE, help="Otherwise today."),
    takes_season(),
)


def _terms(rules: Sequence[str], points: str | None, tiebreak: str | None) -> Terms:
    """Read the options that `season new` and `season edit` share."""
    order = None if tiebreak is None else () if names.key(tiebreak) == "default" else read_tiebreak(tiebreak)
    return Terms(rules, {} if points is None else read_stated_points(points), order)


@click.group("season", epilog=examples('season new "Spring 2026" --rule overs=5', "season list"))
def season_group() -> None:
    """Start or change a season; add or dock points."""


@season_group.command(epilog=examples("season new Spring --rule overs=5", "season new Dice Cup --game pg-cricket"))
@spaced("name", "NAME")
@options.game_option
@_terms_options
def new(name: str, game: Game | None, **terms: Any) -> None:
    """Start a season. New matches of its game join it from now on."""
    tell(club().seasons.start(name, game, _terms(**terms)))


@season_group.command(epilog=examples('season edit "Spring 2026" --points win=3 --tiebreak head-to-head,nrr'))
@spaced("named", "[NAME]", required=False)
@takes_season()
@click.option("--name", metavar="NAME", help="A new name for it.")
@click.option("--latest", is_flag=True, help="Make it the one that new matches join and reports show.")
@_terms_options
def edit(named: str, season: SeasonRef, name: str | None, latest: bool, **terms: Any) -> None:
    """Change a season's name, rules, points or tiebreak.

    The table follows at once. Matches already begun keep their rules. "--tiebreak default" goes back to the usual.
    """
    if not latest and all(value in (None, ()) for value in (name, *terms.values())):
        raise UsageError("Say what to change, as in --points win=3.")
    tell(club().seasons.edit(_named_once(named, season), _terms(**terms), name, latest))


def _named_once(named: str, season: SeasonRef) -> SeasonRef:
    if named and season.name:
        raise UsageError("Name the season once. To rename it, use --name.")
    return season._replace(name=named or season.name)


@season_group.command("list", epilog=examples("season list"))
@shows_report
def list_seasons() -> Report:
    """List the club's seasons, oldest first."""
    return club().reports.seasons()


def _amount(text: str) -> Fraction:
    if (amount := read_amount(text)) <= 0:
        raise Refused(f"The points to add or dock cannot be {text}. Give a number above 0.")
    return amount


@season_group.command("add-points", epilog=examples('season add-points Rooks 1 --reason "fair play"'))
@_adjusting_options
def add_points(side: str, points: str, reason: str, date: datetime.date | None, season: SeasonRef) -> None:
    """Give a side extra points."""
    tell(club().seasons.adjust_points(season, side, _amount(points), reason, date))


@season_group.command("dock-points", epilog=examples('season dock-points Rooks 2 --reason "late start"'))
@_adjusting_options
def dock_points(side: str, points: str, reason: str, date: datetime.date | None, season: SeasonRef) -> None:
    """Take points from a side."""
    tell(club().seasons.adjust_points(season, side, -_amount(points), reason, date))


@season_group.command("cancel-points", epilog=examples("season cancel-points Rooks"))
@click.argument("side")
@click.option("--reason", metavar="TEXT", help="Which one, if not the side's latest.")
@takes_season()
def cancel_points(side: str, reason: str | None, season: SeasonRef) -> None:
    """Take back points that were added or docked."""
    tell(club().seasons.cancel_points(season, side, reason))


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
