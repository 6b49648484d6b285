"""What the secretary's commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from sqlmodel import Session

from cricket_score.cli.club_file import club
from cricket_score.cli.reporting import deliver
from cricket_score.cli.saying import say, warn
from cricket_score.club.said import Said
from cricket_score.club.seasons import shown_season
from cricket_score.match.game import Game
from cricket_score.reports.blocks import Report
from cricket_score.settings import Settings
from cricket_score.store import settings


def filled(
    view: Callable[..., Report], season: str | None, game: Game | None, **options: Any
) -> tuple[Report, Settings]:
    """A view of the season that the options mean, and the look to print it in."""

    def job(session: Session) -> tuple[Report, Settings]:
        look = settings.look(session)
        return view(session, shown_season(session, season, game), look=look, **options), look

    return club().read(job)


def show(
    view: Callable[..., Report],
    season: str | None,
    game: Game | None,
    format: str | None,
    output: Path | None,
    **options: Any,
) -> None:
    report, look = filled(view, season, game, **options)
    deliver(report, format, output, look)


def tell(said: Said) -> None:
    say(*said.lines)
    warn(*said.warnings)


def one_of(**flags: bool) -> str | None:
    """Which of some flags that rule each other out was given."""
    given = [name for name, on in flags.items() if on]
    if len(given) > 1:
        raise click.UsageError(f"Give --{given[0]} or --{given[1]}, not both.")
    return given[0] if given else None
