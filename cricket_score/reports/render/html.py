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
from cricket_score.reports.render.drawing import Box, Disc, Drawing, Line, Pen, Words, board_drawing, chart_drawing
from cricket_score.reports.render.text import naming_column, split_by_direction, text_of, texts, wrapped
from cricket_score.settings import Settings

_FOLDER = TEMPLATES / "reports"
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_PIXELS = 1.6  # to a point, unless the page is narrower
_AS_TEXT = str.maketrans({"♟": "♟\ufe0e"})  # or phones draw the pawn as an emoji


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
    environment.filters.update(words=_words, plain=text_of, kind=lambda block: type(block).__name__)
    environment.globals.update(board_svg=board_svg, chart_svg=chart_svg, texts=texts, naming_column=naming_column)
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


def chart_svg(chart: Chart) -> Markup:
    """Draw a chart as SVG."""
    summary = chart.summary or f"{chart.y_label} against {chart.x_label}"
    return _svg(chart_drawing(chart, 220, _wrap), "chart", chart.title, summary)


def _wrap(text: str, size: float, width: float) -> list[str]:
    """Wrap a chart's key. The reader's font is not known, so letters are taken to be wide."""
    return wrapped(text, width, lambda part: size * sum(0.62 if char < "\u2e80" else 1 for char in part))


def _svg(drawing: Drawing, kind: str, title: str, description: str) -> Markup:
    return Markup(
        '<svg class="{}" role="img" aria-label="{}" viewBox="0 0 {:.0f} {:.0f}" width="{:.0f}"'
        ' height="{:.0f}" stroke-linejoin="round">{}</svg>'
    ).format(
        kind,
        text_of(f"{title}: {description}" if title else description),
        drawing.width,
        drawing.height,
        drawing.width * _PIXELS,
        drawing.height * _PIXELS,
        Markup().join(map(_element, drawing.shapes)),
    )


def _element(shape: Line | Box | Disc | Words) -> Markup:
    match shape:
        case Line(points, pen):
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            return Markup(f'<polyline points="{path}" {_paint(pen, None)}/>')
        case Box(x, y, width, height, outline, fill):
            place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
            return Markup(f"<rect {place} {_paint(outline, fill)}/>")
        case Disc(x, y, radius, outline, fill):
            return Markup(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {_paint(outline, fill)}/>')
        case Words(x, y, text, size, anchor, bold, grey):
            place = f'x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" text-anchor="{_ANCHORS[anchor]}"'
            weight = ' font-weight="bold"' if bold else ""
            opening = Markup(f"<text {place}{weight} {_paint(None, grey)}>")
            return opening + text_of(text).translate(_AS_TEXT) + Markup("</text>")


def _paint(pen: Pen | None, fill: float | None) -> str:
    """Write the attributes for a shape's outline and fill."""
    paint = f'fill="{"none" if fill is None else _colour(fill)}"'
    if pen:
        paint += f' stroke="{_colour(pen.grey)}" stroke-width="{pen.width:.2f}"'
    if pen and pen.dashes:
        paint += f' stroke-dasharray="{" ".join(f"{dash:.1f}" for dash in pen.dashes)}"'
    return paint


def _colour(grey: float) -> str:
    return "#" + f"{round(grey * 255):02x}" * 3
