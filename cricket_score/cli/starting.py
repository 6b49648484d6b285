"""Starting a match from the command line."""

import datetime
from collections.abc import Sequence
from typing import Any

import click

from cricket_score.cli.options import new_match_options, two_sides
from cricket_score.cli.scoring import change
from cricket_score.club.starting import NewMatch, start
from cricket_score.match.game import Game


def new_match(
    words: Sequence[str],
    game: Game | None,
    players: Sequence[str],
    season: str | None,
    date: datetime.date | None,
    rules: Sequence[str],
    friendly: bool,
    league: bool,
    umpire: str,
) -> NewMatch:
    if len(players) > 2:
        raise click.UsageError('Give --players once for each side, with commas between names: --players "Ada, Ben".')
    if friendly and league:
        raise click.UsageError("A match is --friendly or --league, not both.")
    kind = "friendly" if friendly else "league" if league else None
    return NewMatch(two_sides(words), players, game, season, date, rules, kind, umpire)


@click.command()
@click.argument("sides", nargs=-1, required=True, metavar="SIDE SIDE")
@new_match_options
def new(sides: tuple[str, ...], **options: Any) -> None:
    """Start a match. The side named first bats first, unless a toss says otherwise.

    A side is one player, a team from the club's roster, or the names given with --players.

    \b
    Examples:
      cricket-score new Ada Ben
      cricket-score new Red Rooks v Blue Knights --players "Ada, Cy" --players "Ben, Di"
      cricket-score new Ada Ben --game pg-cricket --rule batters=5
    """
    change(start, new_match(sides, **options))
