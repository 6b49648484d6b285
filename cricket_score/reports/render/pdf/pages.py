"""A report as pages of shapes: its parts, the heading of each, and the page numbers."""

from collections.abc import Iterator
from typing import NamedTuple

from cricket_score.reports.blocks import Block, Certificate, NewPage, Report
from cricket_score.reports.render.drawing import MM, Line, Logo, Moved, Pen, Shape
from cricket_score.reports.render.pdf.certificate import certificate_shapes
from cricket_score.reports.render.pdf.flow import flow
from cricket_score.reports.render.pdf.strips import Frame, Strip, Style, paged, spaced, stacked
from cricket_score.reports.render.pdf.typesetter import Typesetter
from cricket_score.settings import Settings

_MARGIN = 13 * MM
_FOOT = 8
_SIZE = 10
# The sizes of type, and then the scales of the whole page, tried in turn for a part that should fit one page.
_SQUEEZES = ((_SIZE, 1), (9.3, 1), (8.7, 1), (8.3, 1), (8, 1), (8, 0.93), (8, 0.86), (8, 0.8))


class _Part(NamedTuple):
    opening: NewPage
    blocks: list[Block]


def pages(report: Report, look: Settings, setter: Typesetter, paper: tuple[float, float]) -> list[Moved]:
    frame = Frame(setter, paper[0] - 2 * _MARGIN, paper[1] - 2 * _MARGIN - _FOOT, _SIZE)
    made: list[tuple[list[Shape], str | None]] = []  # with the title for its foot; a certificate has no foot
    for part in _parts(report):
        if isinstance(part, Certificate):
            made.append((certificate_shapes(part, look, frame), None))
        else:
            title = part.opening.title or report.title
            made += [([page], title) for page in _part_pages(part, look, frame, report.one_page)]
    for number, (shapes, running) in enumerate(made, 1):
        if running is not None and len(made) > 1:
            shapes += _foot(running, f"Page {number} of {len(made)}", frame)
    return [Moved(_MARGIN, _MARGIN, shapes) for shapes, _ in made]


def _parts(report: Report) -> list[_Part | Certificate]:
    first = _Part(NewPage(report.title, report.subtitle), [])
    parts: list[_Part | Certificate] = [first]
    for block in report.blocks:
        if isinstance(block, Certificate):
            parts.append(block)
        elif isinstance(block, NewPage):
            parts.append(_Part(block, []))
        elif isinstance(parts[-1], Certificate):
            parts.append(_Part(NewPage(), [block]))
        else:
            parts[-1].blocks.append(block)
    return [part for part in parts if isinstance(part, Certificate) or part.blocks] or [first]


def _part_pages(part: _Part, look: Settings, frame: Frame, one_page: bool) -> Iterator[Moved]:
    def laid_out(size: float, scale: float) -> list[list[Strip]]:
        room = Frame(frame.setter, frame.width / scale, frame.height / scale, size)
        return paged([*_masthead(part.opening, look, room), *spaced(flow(part.blocks, room), size * 0.8)], room.height)

    for size, scale in _SQUEEZES if one_page else ():
        sheets = laid_out(size, scale)
        if len(sheets) == 1:
            yield Moved(0, 0, stacked(sheets[0]).shapes, scale)
            return
        if len(sheets) > 3:
            break
    for sheet in laid_out(9 if one_page else _SIZE, 1):
        yield Moved(0, 0, stacked(sheet).shapes)


def _masthead(opening: NewPage, look: Settings, frame: Frame) -> list[Strip]:
    if not opening.title:
        return []
    logo = Logo(frame.width - 62, 0, 62, 44)
    beside = frame._replace(width=logo.x - 8) if look.logo else frame
    fitting = beside.width / max(frame.setter.width(opening.title, 1, True), 1)
    words = stacked(
        [
            *beside.text(look.club, Style(frame.size * 1.05, bold=True, grey=0.3)),
            *beside.text(opening.title, Style(max(13, min(frame.size * 2.1, fitting)), bold=True)),
            *beside.text(opening.subtitle, Style(frame.size, grey=0.15), space=1),
        ]
    )
    height = max(words.height, logo.height if look.logo else 0) + 4
    rule = Line([(0, height), (frame.width, height)], Pen(1.5))
    return [Strip(height + 1, [Moved(0, height - 4 - words.height, words.shapes), logo, rule])]


def _foot(title: str, number: str, frame: Frame) -> list[Shape]:
    style, top = Style(7, grey=0.25), frame.height + _FOOT - 2
    shapes: list[Shape] = [style._replace(anchor="right").line(number, frame.width, top)]
    if frame.setter.width(title, style.size) < frame.width - 90:
        shapes.append(style.line(title, 0, top))
    return shapes
