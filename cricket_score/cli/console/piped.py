"""The console a line at a time, for pipes and for terminals that cannot be drawn on. It never asks a question."""

import io
import sys
from collections.abc import Iterator

import click

from cricket_score import limits
from cricket_score.cli.console import interpreter
from cricket_score.cli.console.desk import Answer, Desk
from cricket_score.cli.saying import refuse, say, warn
from cricket_score.club import choosing
from cricket_score.errors import Refused
from cricket_score.match import commentary


def show(answer: Answer) -> None:
    if answer.report:
        answer.report()
    if stored := answer.match:
        say(choosing.heading(stored), *answer.said, *commentary.situation(stored.book))
    else:
        say(*answer.said)
    warn(*answer.warnings)
    sys.stdout.flush()


def read_lines(desk: Desk) -> bool:
    """Runs every line of standard input. True if none was refused."""
    typed, all_taken = sys.stdin.isatty(), True
    for number, line in enumerate(_lines("> " * typed), 1):
        try:
            answer = interpreter.run(desk, line)
            show(answer)
        except Refused as refusal:
            all_taken = False
            refuse(refusal.at("REFUSED:" if typed else f"Input line {number}:"))
            click.echo("\a" * typed, nl=False)
            continue
        if answer.wish == "quit":
            break
        if typed and answer.match and answer.match.status == "finished":
            say('Type "pdf" to save the scorecard.')
    return all_taken


def _lines(prompt: str) -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape", newline=None)  # a bad byte spoils only its own line
    most = limits.LINE_CHARACTERS + 1
    while True:
        click.echo(prompt, nl=False)
        line = rest = sys.stdin.readline(most)
        if not line:
            return
        while rest and not rest.endswith("\n"):  # enough is kept to be refused as too long
            rest = sys.stdin.readline(most)
        yield line.removesuffix("\n")
