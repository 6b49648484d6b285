"""A report as a web page that loads nothing from anywhere, or as part of a larger page."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from cricket_score.look import Look
from cricket_score.reports.blocks import Report
from cricket_score.reports.render import cells, direction
from cricket_score.reports.render.svg import board_svg, chart_svg
from cricket_score.shipped import TEMPLATES

__all__ = ["board_svg", "fragment", "page", "stylesheet"]

_FOLDER = TEMPLATES / "reports"


def page(report: Report, look: Look) -> str:
    template = _templates().get_template("page.html")
    return template.render(report=report, look=look, body=fragment(report, look), css=Markup(stylesheet()))


def fragment(report: Report, look: Look, links: Mapping[str, str] | None = None) -> Markup:
    """One `article`, styled by `stylesheet()`. A cell whose text is in `links` leads to that address."""
    kind = "png" if look.logo.startswith(b"\x89PNG") else "jpeg"
    logo = f"data:image/{kind};base64,{b64encode(look.logo).decode('ascii')}" if look.logo else ""
    template = _templates().get_template("report.html")
    return Markup(template.render(report=report, look=look, logo=logo, links=links or {}))


@cache
def stylesheet() -> str:
    """Every rule is for `.report` or inside it, so it can join another page's styles."""
    return (_FOLDER / "report.css").read_text(encoding="utf-8")


def templates_in(folder: Path) -> Environment:
    """Templates that escape whatever they are given."""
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
    environment.filters.update(words=_words, plain=cells.text_of, kind=lambda block: type(block).__name__)
    environment.globals.update(
        board_svg=board_svg, chart_svg=chart_svg, texts=cells.texts, naming_column=cells.naming_column
    )
    return environment


def _words(text: str) -> Markup:
    if text.isascii() and text.isprintable():
        return escape(text)
    pieces = direction.split(cells.text_of(text))
    marked = Markup().join(Markup("<bdi>%s</bdi>") % piece if at % 2 else piece for at, piece in enumerate(pieces))
    return marked.replace("\n", Markup("<br>"))
