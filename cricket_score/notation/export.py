"""Writing a match as a score sheet that reads back as the same match."""

from collections.abc import Iterator

from cricket_score.match.entries import Ball, Declare
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.state import Innings
from cricket_score.notation.lines import write_entry
from cricket_score.notation.sheets import Sheet

_BALLS_A_LINE = 24
_PLAYERS_A_LINE = 20  # of the longest names, this many fit the limit on a line


def write_sheet(sheet: Sheet) -> str:
    setup, details = sheet.book.setup, sheet.details
    headers = [
        ("game", setup.game.name),
        ("id", sheet.id),
        ("date", details.date.isoformat() if details.date else ""),
        *((header, getattr(details, header)) for header in ("season", "kind", "umpire", "venue", "notes")),
        ("void", "yes" if details.void else ""),
        ("rules", str(setup.rules)),
    ]
    for side in setup.sides:
        headers.append(("side", side.name))
        if side.players != (side.name,):
            for start in range(0, len(side.players), _PLAYERS_A_LINE):
                headers.append(("players", ", ".join(side.players[start : start + _PLAYERS_A_LINE])))
    lines = [f"{header}: {value}" for header, value in headers if value]
    return "\n".join([*lines, "", *_entries(sheet.book)]).rstrip("\n") + "\n"


def _total(innings: Innings) -> list[str]:
    return [f"total {innings.runs}/{innings.wickets}"] if innings.batting else []


def _entries(book: Scorebook) -> Iterator[str]:
    """A line for each batter's balls."""
    balls: list[str] = []
    for step, following in zip(book.steps, [*book.steps[1:], None], strict=False):
        ends_first = step.innings < len(step.after.innings) and not step.after.now.begun
        text = write_entry(step.entry, book.setup)
        if step.delivery:
            # A wicket ends the line, so "b" or "c" is never followed by a digit or a square.
            balls.append(text)
            more = following and isinstance(following.entry, Ball) and not ends_first
            if step.delivery.out or not more or len(balls) == _BALLS_A_LINE:
                yield " ".join(balls)
                balls = []
        elif ends_first and isinstance(step.entry, Declare):
            yield from (*_total(step.score), text, "", "innings 2")
            continue
        else:
            yield text
        if ends_first:
            yield from (*_total(step.score), "", "innings 2")
    yield from _total(book.state.now)
