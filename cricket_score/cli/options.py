"""Options that several commands share."""

import datetime
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from cricket_score.games import GAMES, find_game
from cricket_score.match.game import Game
from cricket_score.reports.render import FORMATS

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(path_type=Path, readable=False)  # the command says what is wrong with a path, in its own words


def _game(ctx: click.Context, param: click.Parameter, name: str | None) -> Game | None:
    return None if name is None else find_game(name)


def as_date(ctx: click.Context, param: click.Parameter, text: str | None) -> datetime.date | None:
    """The callback of an option that takes a date."""
    if text is None:
        return None
    from cricket_score.dates import read_date

    return datetime.date.today() if text.lower() == "today" else read_date(text)


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


match_option = click.option(
    "--match", "number", type=int, metavar="N", help="Otherwise the one in play, or the last one touched."
)
season_option = click.option("--season", metavar="NAME", help="Otherwise the latest.")
game_option = click.option("--game", callback=_game, metavar="|".join(GAMES), help="Which game.")
rule_option = click.option("--rule", "rules", multiple=True, metavar="KEY=VALUE", help="A house rule; may be repeated.")
output_option = click.option(
    "-o", "--output", type=FILE, metavar="FILE", help="Write a file; its extension picks the format."
)
# These two reach a command as `format` and `output`, for `reporting.deliver`.
report_options = together(
    click.option("--format", type=click.Choice(["text", *FORMATS], case_sensitive=False), help="How to write it."),
    output_option,
)
# With the sides, these make a `NewMatch`: see `starting.new_match`.
new_match_options = together(
    game_option,
    click.option(
        "--players", multiple=True, metavar='"ADA, BEN"', help="A side's players in order; once for each side."
    ),
    season_option,
    click.option("--date", callback=as_date, metavar="DATE", help="Otherwise today."),
    rule_option,
    click.option("--friendly", is_flag=True, help="Count it in no table or leaderboard."),
    click.option("--league", is_flag=True, help="Count it in the table, even outside the fixtures."),
    click.option("--umpire", default="", metavar="NAME", help="Printed on the card."),
)


def two_sides(words: Sequence[str]) -> tuple[str, str]:
    """`Ada Ben`, or `Red Rooks v Blue Knights`."""
    if len(words) == 1:
        words = words[0].split()
    elif len(words) == 2:
        return words[0], words[1]
    splits = [at for at in range(1, len(words) - 1) if words[at].lower() in ("v", "vs", "v.", "vs.")]
    if len(splits) != 1:
        raise click.UsageError('Name two sides, as in "Ada Ben" or "Red Rooks v Blue Knights".')
    return " ".join(words[: splits[0]]), " ".join(words[splits[0] + 1 :])


which_match = together(click.argument("named", type=int, required=False, metavar="[N]"), match_option)


def one_number(named: int | None, number: int | None) -> int | None:
    if None not in (named, number) and named != number:
        raise click.UsageError(f"Name match {named} or match {number}, not both.")
    return number if named is None else named
