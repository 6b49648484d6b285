"""What the full screen has to tell the umpire."""

import io
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Literal, NamedTuple

from cricket_score.cli.console.desk import Answer, Desk
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.reports.render.text_board import board_key, board_lines
from cricket_score.store.database import StoreTrouble

Tone = Literal["plain", "event", "trouble"]
_EVENTS = ("WICKET!", "INNINGS BREAK", "TARGET PASSED", "RESULT:")
_TURNING_POINT = re.compile(f" (?={'|'.join(_EVENTS[1:])})")  # each starts a row
_MOST_APART = 3  # more sentences than this run on as a paragraph, to fit the screen


class Note(NamedTuple):
    lines: Sequence[str]
    tone: Tone = "plain"


def reply(answer: Answer, desk: Desk) -> Note:
    said, stored = list(answer.said), answer.match
    if stored and said:
        shown = desk.match is not None and desk.match.number == stored.number
        if stored.status == "finished":
            said.append(f"RESULT: {commentary.result(stored.book)}.")
        if not shown:
            standing = commentary.situation(stored.book)
            said.append(" ".join(standing if stored.status == "adjourned" else standing[:1]))
        if not shown or len(desk.playing) > 1:
            said[0] = f"Match {stored.number}: {said[0]}"
        if len(said) > _MOST_APART:
            said = [" ".join(said)]
        said = [_TURNING_POINT.sub("\n", line) for line in said]
    event = answer.warnings or (stored and any(word in line for line in said for word in _EVENTS))
    return Note([*said, *(f"Warning: {warning}" for warning in answer.warnings)], "event" if event else "plain")


def refusal(refused: Refused) -> Note:
    first, *rest = (line.strip() for line in str(refused).splitlines())
    if first.endswith(":") and rest:
        first += " " + rest.pop(0)
    if diagram := getattr(refused, "diagram", None):
        rest += ["", *board_lines(diagram, pictures=False), board_key(diagram)]
    return Note([first if isinstance(refused, StoreTrouble) else f"REFUSED. {first}", *rest], "trouble")


class _Page(io.TextIOWrapper):
    def isatty(self) -> bool:
        """So that a report is laid out for the window's width."""
        return True


def printed(report: Callable[[], object]) -> list[str]:
    """The lines that a command prints."""
    held = io.BytesIO()
    page = _Page(held, sys.stdout.encoding, "backslashreplace", write_through=True)
    with redirect_stdout(page), redirect_stderr(page):
        report()
    return re.sub("\x1b\\[[0-9;]*m", "", held.getvalue().decode(page.encoding, "replace")).splitlines()
