"""A certificate: a framed page to itself."""

from cricket_score.reports.blocks import Certificate
from cricket_score.reports.render.drawing import Box, Line, Logo, Moved, Pen, Shape
from cricket_score.reports.render.pdf.strips import Frame, Strip, Style, stacked
from cricket_score.settings import Settings

_INSET = 45


def certificate_shapes(block: Certificate, look: Settings, frame: Frame) -> list[Shape]:
    inner = frame._replace(width=frame.width - 2 * _INSET)
    middle = inner.width / 2

    def centred(text: str, size: float, space: float, bold: bool = False) -> list[Strip]:
        # A long name is set smaller before it is wrapped.
        fitting = inner.width / max(frame.setter.width(text, 1, bold), 1)
        return inner.text(text, Style(max(size * 0.7, min(size, fitting)), bold, anchor="centre"), space)

    emblem = [Strip(80, [Logo(middle - 90, 0, 180, 80)])] if look.logo else centred("♜ ♞ ♛ ♞ ♜", 36, 0)
    words = stacked(
        [
            *emblem,
            *centred(look.club, 16, 16, bold=True),
            *centred(block.award, 32, 50, bold=True),
            *centred("awarded to", 13, 30),
            *centred(block.name, 40, 22, bold=True),
            Strip(1, [Line([(middle - 130, 0), (middle + 130, 0)], Pen(1))], 12),
            *centred(block.citation, 16, 26),
            *centred(block.occasion, 14, 14),
        ]
    )
    room = frame.height - 3.5 * _INSET
    scale = min(1, room / words.height)
    shapes: list[Shape] = [
        Box(0, 0, frame.width, frame.height, Pen(4)),
        Box(7, 7, frame.width - 14, frame.height - 14, Pen(0.8)),
        Moved(frame.width / 2 - middle * scale, _INSET + (room - words.height * scale) / 2, words.shapes, scale),
    ]
    y = frame.height - 1.6 * _INSET
    for label, x in (("Signed", frame.width * 0.29), ("Date", frame.width * 0.71)):
        shapes += [Line([(x - 80, y), (x + 80, y)]), Style(10, anchor="centre").line(label, x, y + 3)]
    return shapes
