"""Blocks, one under another, as strips."""

from collections.abc import Sequence

from cricket_score.reports.blocks import Beside, Blanks, Block, Board, Chart, Heading, Table, Text
from cricket_score.reports.render.drawing import MM, Line, Moved, Pen, Shape, board_drawing, chart_drawing
from cricket_score.reports.render.pdf.strips import Frame, Strip, Style, spaced, stacked
from cricket_score.reports.render.pdf.tables import narrowest, table_strips

_GUTTER = 14


def flow(blocks: Sequence[Block], frame: Frame) -> list[Strip]:
    strips: list[Strip] = []
    previous: Block | None = None
    for block in blocks:
        strips += spaced(_strips(block, frame), frame.size * _space(previous, block))
        previous = block
    return strips


def _space(previous: Block | None, block: Block) -> float:
    """Ems between two blocks."""
    if isinstance(previous, Heading):
        return 0.25
    if isinstance(block, Text):
        return 0.7 if block.tone == "lead" else 0.4
    return 0.6 if isinstance(block, Table) and not block.title else 1


def _strips(block: Block, frame: Frame) -> list[Strip]:
    match block:
        case Table():
            return table_strips(block, frame)
        case Heading():
            return _heading(block, frame)
        case Text():
            return _text(block, frame)
        case Board():
            drawing = board_drawing(block.diagram, min(block.width * MM, frame.width, frame.height * 0.8))
            picture = Strip(drawing.height, drawing.shapes, keep=bool(block.key))
            return [*frame.caption(block.title), picture, *frame.small_print(block.key)]
        case Chart():
            drawing = chart_drawing(block, frame.width, frame.setter.wrap)
            scale = min(1, frame.height * 0.8 / drawing.height)
            return [
                *frame.caption(block.title),
                Strip(drawing.height * scale, [Moved(0, 0, drawing.shapes, scale)]),
            ]
        case Blanks() if block.labels:
            return [_blanks(block, frame)]
        case Beside() if block.columns:
            return _beside(block, frame)
    return []


def _heading(block: Heading, frame: Frame) -> list[Strip]:
    style = Style(frame.size * 1.3, bold=True)
    taken = min(frame.setter.width(block.aside, style.size, True), frame.width * 0.6)
    left = frame._replace(width=frame.width - taken - _GUTTER * bool(taken)).text(block.text, style)
    right = frame._replace(width=taken).text(block.aside, style._replace(anchor="right"))
    return [_abreast([(0, stacked(left)), (frame.width - taken, stacked(right))])._replace(keep=True)]


def _text(block: Text, frame: Frame) -> list[Strip]:
    style = {
        "plain": Style(frame.size),
        "lead": Style(frame.size * 1.35, bold=True),
        "small": Style(frame.size * 0.86, grey=0.15),
    }[block.tone]
    label = frame.text(block.label, style._replace(bold=True), keep=True)
    indent = frame.setter.width(f"{block.label} ", style.size, True)
    if not block.text or len(label) != 1 or indent > frame.width * 0.6:
        return label + frame.text(block.text, style)
    first, *later = block.text.split("\n")
    opening = frame.setter.wrap(first, style.size, frame.width - indent, style.bold)[0]
    if not first.startswith(opening):  # it was tidied as it was set, so the rest cannot be told from it
        return label + frame.text(block.text, style)
    rest = "\n".join(filter(None, [first.removeprefix(opening).lstrip(), *later]))
    return [Strip(label[0].height, [*label[0].shapes, style.line(opening, indent)]), *frame.text(rest, style)]


def _blanks(block: Blanks, frame: Frame) -> Strip:
    width = (frame.width + _GUTTER) / len(block.labels) - _GUTTER
    labels = [stacked(frame._replace(width=width * 0.7).text(text, Style(frame.size))) for text in block.labels]
    height = max(label.height for label in labels) + frame.size
    shapes: list[Shape] = []
    for number, (text, label) in enumerate(zip(block.labels, labels, strict=True)):
        x = number * (width + _GUTTER)
        start = x + min(frame.setter.width(text, frame.size), width * 0.7) + 4
        shapes += [
            Moved(x, height - label.height, label.shapes),
            Line([(start, height - 1), (x + width, height - 1)], Pen(0.4)),
        ]
    return Strip(height, shapes)


def _beside(block: Beside, frame: Frame) -> list[Strip]:
    shares = block.shares or [1] * len(block.columns)
    unit = (frame.width - _GUTTER * (len(shares) - 1)) / sum(shares)
    placed: list[tuple[float, Strip]] = []
    x = 0.0
    for blocks, share in zip(block.columns, shares, strict=False):
        inner = frame._replace(width=unit * share)
        column = stacked(flow(blocks, inner))
        too_wide = any(isinstance(each, Table) and narrowest(each, inner) > inner.width for each in blocks)
        if too_wide or column.height > frame.height * 0.9:
            return flow([each for blocks in block.columns for each in blocks], frame)
        placed.append((x, column))
        x += inner.width + _GUTTER
    return [_abreast(placed)]


def _abreast(placed: Sequence[tuple[float, Strip]]) -> Strip:
    return Strip(max(strip.height for _, strip in placed), [Moved(x, 0, strip.shapes) for x, strip in placed])
