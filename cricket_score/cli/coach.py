"""Commands that ask the coach."""

from pathlib import Path

import click
from sqlmodel import Session

from cricket_score.cli.club_file import club
from cricket_score.cli.options import game_option, match_option, report_options
from cricket_score.cli.reporting import deliver, look
from cricket_score.club import choosing, coaching
from cricket_score.coach.odds import odds as work_out_odds
from cricket_score.match.game import Game
from cricket_score.reports.blocks import Report
from cricket_score.reports.coach import advice_report, odds_report


@click.command()
@click.argument("name", nargs=-1, metavar="[PLAYER]")
@match_option
@game_option
@report_options
def advise(
    name: tuple[str, ...], number: int | None, game: Game | None, format: str | None, output: Path | None
) -> None:
    """Find the legal field that concedes least to the batter who is in, or to a named player.

    With --game and no match of that game, it uses the latest season's rules.

    \b
    Examples:
      cricket-score advise
      cricket-score advise Ada --game cricket-chess
    """

    def report(session: Session) -> Report:
        book, about = coaching.setting(session, number, game)
        return advice_report(
            book, coaching.advice(session, book, coaching.batter(session, book, " ".join(name))), about
        )

    deliver(club().read(report), format, output, look())


@click.command()
@match_option
@report_options
def odds(number: int | None, format: str | None, output: Path | None) -> None:
    """Show each side's chance of winning, and a tie's, if the present field stays.

    \b
    Example:
      cricket-score odds --match 2
    """
    stored = club().read(choosing.chosen, number)
    chances = work_out_odds(stored.book, club().read(coaching.club_balls, stored.book.setup.game, stored.number))
    deliver(odds_report(stored.book, chances, f"Match {stored.number}"), format, output, look())
