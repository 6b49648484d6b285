"""Sending a report to the terminal, a pipe or a file."""

import sys
from pathlib import Path

import click

from cricket_score.cli.club_file import club
from cricket_score.cli.saying import say, warn
from cricket_score.errors import Refused
from cricket_score.files import save
from cricket_score.reports.blocks import Report
from cricket_score.reports.render import FORMATS, format_of, render
from cricket_score.settings import Settings
from cricket_score.store import settings


def look() -> Settings:
    return club().read(settings.look)


def deliver(report: Report, format: str | None, output: Path | None, style: Settings) -> None:
    if output:
        extension = output.suffix[1:].lower()
        if format == "text" or (format and extension in FORMATS and extension != format):
            raise click.UsageError(f"--format {format} does not fit the name {output.name}. Leave out --format.")
        format = format or format_of(output)
    elif format in ("pdf", "xlsx") and sys.stdout.isatty():
        raise click.UsageError(f"A terminal cannot show that. Name a file, as in -o report.{format}.")
    if format is None or format == "text":
        from rich.console import Console

        from cricket_score.reports.render.terminal import show

        show(report, Console())
        return
    content, warnings = render(report, format, style)
    write(content, output)
    warn(*warnings)


def write(content: bytes, output: Path | None) -> None:
    """To a file, or with None to standard output, whatever encoding the terminal has."""
    if output is None:
        click.echo(content, nl=False)
        return
    output = output.expanduser()
    if output.resolve() == club().path:
        raise Refused(f"{output} is the club's own file. Choose another name.")
    save(output, content)
    say(f"Wrote {output}.")
