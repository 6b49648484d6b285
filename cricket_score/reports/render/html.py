"""A report as a web page that loads nothing from anywhere, or as part of a larger page."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from cricket_score.files import TEMPLATES
from cricket_score.match.diagram import Diagram
from cricket_score.reports.blocks import Chart, Report
from cricket_score.reports.render.drawing import Drawing, board_drawing, chart_drawing
from cricket_score.reports.render.text import naming_column, split_by_direction, text_of, texts, wrapped
from cricket_score.settings import Settings

_FOLDER = TEMPLATES / "reports"


def page(report: Report, settings: Settings) -> str:
    """Write a report as a whole web page."""
    template = _templates().get_template("page.html")
    return template.render(report=report, settings=settings, body=fragment(report, settings), css=Markup(stylesheet()))


def fragment(report: Report, settings: Settings, links: Mapping[str, str] | None = None) -> Markup:
    """Write a report as one `article`, styled by `stylesheet()`. A cell whose text is in `links` leads there."""
    kind = "png" if settings.logo.startswith(b"\x89PNG") else "jpeg"
    logo = f"data:image/{kind};base64,{b64encode(settings.logo).decode('ascii')}" if settings.logo else ""
    template = _templates().get_template("report.html")
    return Markup(template.render(report=report, settings=settings, logo=logo, links=links or {}))


@cache
def stylesheet() -> str:
    """Give the reports' CSS. Every rule is for `.report` or inside it, so it can join another page's styles."""
    return (_FOLDER / "report.css").read_text(encoding="utf-8")


def templates_in(folder: Path) -> Environment:
    """Load a folder's templates, set to escape whatever they are given."""
    return Environment(
        loader=FileSystemLoader(folder, encoding="utf-8"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


@cache
def _templates() -> Environment:
    environment = templates_in(_FOLDER)
    environment.filters.update(words=_words, plain=text_of, colour=_colour, kind=lambda block: type(block).__name__)
    environment.globals.update(board_svg=board_svg, chart_svg=_chart_svg, texts=texts, naming_column=naming_column)
    return environment


def _words(text: str) -> Markup:
    """Escape text, keeping its line breaks and setting apart each name that is read from the right."""
    if text.isascii() and text.isprintable():
        return escape(text)
    pieces = split_by_direction(text_of(text))
    marked = Markup().join(Markup("<bdi>%s</bdi>") % piece if at % 2 else piece for at, piece in enumerate(pieces))
    return marked.replace("\n", Markup("<br>"))


def board_svg(diagram: Diagram, title: str = "") -> Markup:
    """Draw a board as SVG."""
    return _svg(board_drawing(diagram, 180), "board", title, diagram.description or "The board")


def _chart_svg(chart: Chart) -> Markup:
    summary = chart.summary or f"{chart.y_label} against {chart.x_label}"
    return _svg(chart_drawing(chart, 220, _wrap), "chart", chart.title, summary)


def _wrap(text: str, size: float, width: float) -> list[str]:
    """Wrap a chart's key. The reader's font is not known, so letters are taken to be wide."""
    return wrapped(text, width, lambda part: size * sum(0.62 if char < "\u2e80" else 1 for char in part))


def _svg(drawing: Drawing, kind: str, title: str, description: str) -> Markup:
    label = f"{title}: {description}" if title else description
    return Markup(_templates().get_template("drawing.svg").render(drawing=drawing, kind=kind, label=label))


def _colour(grey: float) -> str:
    return "#" + f"{round(grey * 255):02x}" * 3
