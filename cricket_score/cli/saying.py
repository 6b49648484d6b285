"""Plain lines on the terminal. Whatever passes through here cannot drive it."""

import os
from typing import TextIO

import click

from cricket_score.errors import Note, Refused
from cricket_score.names import printable


def say(*lines: str, err: bool = False) -> None:
    if lines:
        click.echo(printable("\n".join(lines)), err=err)


def warn(*warnings: str | Note) -> None:
    from cricket_score.hints import for_command_line

    texts = (each if isinstance(each, str) else each.describe(for_command_line) for each in warnings)
    say(*(f"Warning: {text}" for text in texts), err=True)


def shows_pictures(stream: TextIO) -> bool:
    """Whether chess pieces are likely to show. The old Windows console and Linux's own have no glyphs for them."""
    if os.environ.get("TERM") in ("linux", "dumb", "vt100") or (os.name == "nt" and "WT_SESSION" not in os.environ):
        return False
    return (stream.encoding or "").lower().startswith("utf")


def refuse(refusal: Refused) -> None:
    from cricket_score.hints import for_command_line

    say(refusal.describe(for_command_line), err=True)
    if diagram := getattr(refusal, "diagram", None):
        from cricket_score.reports.render.text_board import board_key, board_lines

        # Letters, not pictures: whoever mends the field types them.
        say("", *board_lines(diagram, pictures=False), board_key(diagram), err=True)
