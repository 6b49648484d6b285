"""Reports as their readers get them."""

import io
import json

from pypdf import PdfReader
from rich.console import Console

from cricket_score.reports.render import render, terminal
from cricket_score.settings import Settings

LOOK = Settings()


def lines(report):
    """What an 80-column terminal shows, with the spacing closed up."""
    out = io.StringIO()
    terminal.show(report, Console(file=out, width=80, force_terminal=True, color_system=None, legacy_windows=False))
    return [" ".join(line.split()) for line in out.getvalue().splitlines()]


def text(report):
    return " ".join(lines(report))


def data(report):
    return json.loads(render(report, "json", LOOK).content)


def csv_lines(report):
    return render(report, "csv", LOOK).content.decode("utf-8-sig").splitlines()


def pages(report, look=LOOK):
    return PdfReader(io.BytesIO(render(report, "pdf", look).content)).pages
