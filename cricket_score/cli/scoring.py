"""Commands that log a match's entries."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec

import click
from sqlmodel import Session

from cricket_score.cli.club_file import club
from cricket_score.cli.options import match_option
from cricket_score.cli.saying import say, warn
from cricket_score.club import choosing, scoring
from cricket_score.club.reply import Reply
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.match.scorebook import Scorebook
from cricket_score.reports.render.text_board import board_key, board_lines

P = ParamSpec("P")


@contextmanager
def all_or_nothing() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        outer = Refused("Nothing was saved.", faults=[refusal])
        outer.__dict__["diagram"] = getattr(refusal, "diagram", None)
        raise outer from None


def change(job: Callable[Concatenate[Session, P], Reply], /, *args: P.args, **kwargs: P.kwargs) -> Reply:
    """Makes a change to a match, then says what was recorded and how the match stands."""
    with all_or_nothing():
        reply = club().write(job, *args, **kwargs)
    say(choosing.heading(reply.match), *reply.said, *commentary.situation(reply.match.book))
    warn(*reply.warnings)
    return reply


def overview() -> None:
    playing = club().read(choosing.in_play)
    for stored in playing:
        say(choosing.heading(stored), *(f"  {line}" for line in commentary.situation(stored.book)))
    say(
        "" if playing else "No match is in play.\n",
        "What to type next:",
        *(["  cricket-score play            carry on scoring"] if playing else []),
        "  cricket-score play Ada Ben    score a new match",
        "  cricket-score table           see the league",
        "  cricket-score demo            try it on a made-up club",
        "  cricket-score --help          list every command",
        "",
        f"The club's file is {club().path}",
    )


@click.command()
@click.argument("codes", nargs=-1, required=True, metavar="CODE...")
@match_option
def ball(codes: tuple[str, ...], number: int | None) -> None:
    """Log one ball or several, all or none. "print rules" shows what each code means.

    \b
    Examples:
      cricket-score ball 1 . 4 wd g4 c:h4
      cricket-score ball 35 =4 out --match 2
    """
    change(scoring.enter, number, " ".join(codes))


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="ENTRY")
@match_option
def enter(words: tuple[str, ...], number: int | None) -> None:
    """Log any entry.

    \b
    Examples:
      cricket-score enter toss Ada bat      (or "toss" alone, to have it tossed)
      cricket-score enter move a3 b3
      cricket-score enter bowl Q Ada around (or: bat Q Ada)
      cricket-score enter join Eve for Rooks (or: leave Di)
      cricket-score enter declare           (or: abandon, concede SIDE, award SIDE)
      cricket-score enter "batted 12 0 7 3* extras 4"
      cricket-score enter "result 34/8 (5.1) v 29/8 (4.3)"
    """
    change(scoring.enter, number, " ".join(words))


@click.command()
@click.argument("squares", nargs=-1, metavar="[SQUARE...]")
@match_option
def field(squares: tuple[str, ...], number: int | None) -> None:
    """Set the whole field, or with no squares show it.

    \b
    Examples:
      cricket-score field a1 a3 a5 a7 h2 h4 h6
      cricket-score field
    """
    if squares:
        _draw(change(scoring.enter, number, " ".join(("field", *squares))).match.book)
    else:
        stored = club().read(choosing.chosen, number)
        say(choosing.heading(stored), stored.book.diagram().description)
        _draw(stored.book)


def _draw(book: Scorebook) -> None:
    diagram = book.diagram()
    say("", *board_lines(diagram, pictures=False), *filter(None, [board_key(diagram)]))
