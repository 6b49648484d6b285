"""The templates of the web pages, and the few files that they load."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from cricket_score.files import TEMPLATES
from cricket_score.reports.blocks import Report
from cricket_score.reports.render import html
from cricket_score.settings import Settings

_FOLDER = TEMPLATES / "web"

Menu = Sequence[tuple[str, str]]  # each link's words and address


@cache
def assets() -> dict[str, bytes]:
    """Read once, by name: no request ever names a path on the disk."""
    files = {file.name: file.read_bytes() for file in _FOLDER.iterdir() if file.suffix in (".js", ".css")}
    return files | {"report.css": html.stylesheet().encode("utf-8")}


@cache
def _asset(name: str) -> str:
    """An address that changes with the file, so that browsers may keep it for ever."""
    return f"/static/{name}?{hashlib.sha256(assets()[name]).hexdigest()[:8]}"


@cache
def _templates() -> Environment:
    environment = html.templates_in(_FOLDER)
    environment.globals["asset"] = _asset
    return environment


def render(template: str, **values: object) -> Markup:
    return Markup(_templates().get_template(template).render(values))


def report_page(
    report: Report, look: Settings, menus: Sequence[Menu], links: Mapping[str, str] | None = None, **values: object
) -> Markup:
    return render("report.html", title=report.title, body=html.fragment(report, look, links), menus=menus, **values)
