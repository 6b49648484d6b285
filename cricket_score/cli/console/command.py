"""`play`."""

import os
import sys
from contextlib import suppress
from typing import Any

import click

from cricket_score.cli.club_file import club
from cricket_score.cli.console import interpreter, piped
from cricket_score.cli.console.desk import Answer, Desk
from cricket_score.cli.options import new_match_options
from cricket_score.cli.saying import say
from cricket_score.cli.scoring import all_or_nothing
from cricket_score.cli.starting import new_match
from cricket_score.store import matches


@click.command()
@click.argument("sides", nargs=-1, metavar="[SIDE SIDE]")
@click.option("--match", "number", type=int, metavar="N", help="A stored match. Otherwise the one in play.")
@new_match_options
@click.pass_context
def play(ctx: click.Context, /, sides: tuple[str, ...], number: int | None, **options: Any) -> None:
    """Score at the umpire's console: a new match, or with no sides the one in play.

    A digit scores at once, "-" undoes, and "help" explains the rest. From a pipe it takes a line at a time.

    \b
    Examples:
      cricket-score play Ada Ben
      cricket-score play Red Rooks v Blue Knights --game pg-cricket
      cricket-score play --match 2
    """
    full_screen = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    new = bool(sides or any(options.values()))
    if new and number is not None:
        raise click.UsageError("--match carries on with a stored match, so it takes no sides or other options.")
    wanted = new_match(sides or (("", "") if full_screen or not new else ()), **options)
    desk, opening = Desk(club()), Answer()
    desk.catch_up()
    if sides:
        with all_or_nothing():
            opening = interpreter.begin(desk, wanted)
    elif not new and (number := _carried_on(desk, number, full_screen)) is not None:
        opening = Answer(match=desk.turn_to(number))

    if full_screen:
        from cricket_score.cli.console.application import run
        from cricket_score.cli.console.umpire import Umpire

        umpire = Umpire(desk, opening)
        if not desk.match and (new or not desk.playing):
            umpire.ask_sides(wanted)
        with suppress(EOFError, KeyboardInterrupt, OSError):  # the window has gone, and every ball is saved
            run(umpire)
            piped.show(Answer(match=desk.match))
            say(*(['Saved. Carry on with "cricket-score play".'] if desk.playing else []))
    elif sys.stdin.isatty():
        piped.show(opening)
        say(*([] if desk.match else desk.listing()), 'Type an entry and Enter, "new Ada v Ben", "help" or "quit".')
        with suppress(KeyboardInterrupt, OSError):
            piped.read_lines(desk)
    else:
        piped.show(opening if sides else Answer())
        ctx.exit(0 if piped.read_lines(desk) else 1)


def _carried_on(desk: Desk, number: int | None, can_ask: bool) -> int | None:
    """The match to open on, if only one can be meant."""
    if number is not None:
        return number
    if desk.playing:
        return next(iter(desk.playing)) if len(desk.playing) == 1 else None
    last = None if can_ask else desk.club.read(matches.last_touched)
    return last[0] if last else None
