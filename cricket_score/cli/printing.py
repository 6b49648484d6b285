"""Commands that make paper for club night."""

import datetime
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cricket_score.cli.options import as_date, game_option, report_options, season_option, together
from cricket_score.cli.reporting import deliver
from cricket_score.cli.seasonal import filled
from cricket_score.match.game import Game
from cricket_score.reports.blocks import Report
from cricket_score.views import printing

_paper_options = together(season_option, game_option, report_options)


@click.group("print")
def print_() -> None:
    """Make paper for club night. Each writes a PDF in this folder, unless -o or --format says otherwise.

    \b
    Examples:
      cricket-score print blank
      cricket-score print noticeboard -o wall.pdf
      cricket-score print rules --format text
    """


def _print(
    view: Callable[..., Report],
    name: str,
    season: str | None,
    game: Game | None,
    format: str | None,
    output: Path | None,
    **options: Any,
) -> None:
    report, look = filled(view, season, game, **options)
    if output is None and format is None:
        output = Path(f"{name}-{game.name}.pdf" if game else f"{name}.pdf")
    deliver(report, format, output, look)


@print_.command()
@click.option("--date", callback=as_date, metavar="DATE", help="Whose fixtures; otherwise today's.")
@click.option("--no-names", is_flag=True, help="One sheet for any match, whatever the fixtures.")
@_paper_options
def blank(date: datetime.date | None, no_names: bool, **options: Any) -> None:
    """Score sheets to fill in by hand. There is one for each of the day's fixtures, or else of the next round's.

    \b
    Examples:
      cricket-score print blank
      cricket-score print blank --no-names --game pg-cricket
    """
    _print(printing.blank_view, "score-sheets", day=None if no_names else date or datetime.date.today(), **options)


@print_.command()
@_paper_options
def rules(**options: Any) -> None:
    """A game's rules on one page. It has the codes, and the season's house rules.

    \b
    Example:
      cricket-score print rules --game pg-cricket
    """
    _print(printing.rules_view, "rules", **options)


@print_.command()
@_paper_options
def noticeboard(**options: Any) -> None:
    """The season on one page. It has the table, latest results, leaders and next fixtures.

    \b
    Example:
      cricket-score print noticeboard
    """
    _print(printing.noticeboard_view, "noticeboard", **options)


@print_.command()
@_paper_options
def certificates(**options: Any) -> None:
    """Certificates for prize-giving. There is one for each champion and each board's leader, by group too.

    \b
    Example:
      cricket-score print certificates --season "Spring 2026"
    """
    _print(printing.certificates_view, "certificates", **options)
