"""Shapes onto a reportlab canvas. The origin is moved to the top left, so every `y` is negated."""

from collections.abc import Iterable
from typing import NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from cricket_score.reports.render.drawing import Box, Disc, Line, Logo, Moved, Pen, Shape, Words
from cricket_score.reports.render.pdf.typesetter import Run, Typesetter

_BEFORE = {"left": 0, "centre": 0.5, "right": 1}


class Painter(NamedTuple):
    canvas: Canvas
    setter: Typesetter
    logo: ImageReader | None

    def paint(self, shapes: Iterable[Shape]) -> None:
        canvas = self.canvas
        for shape in shapes:
            match shape:
                case Words():
                    self._words(shape)
                case Line(points, pen):
                    self._take(pen, None)
                    path = canvas.beginPath()
                    for index, (x, y) in enumerate(points):
                        (path.lineTo if index else path.moveTo)(x, -y)
                    canvas.drawPath(path)
                case Box(x, y, width, height, outline, fill):
                    canvas.rect(x, -y - height, width, height, *self._take(outline, fill))
                case Disc(x, y, radius, outline, fill):
                    canvas.circle(x, -y, radius, *self._take(outline, fill))
                case Logo(x, y, width, height) if self.logo:
                    canvas.drawImage(self.logo, x, -y - height, width, height, preserveAspectRatio=True)
                case Moved(x, y, inner, scale):
                    canvas.saveState()
                    canvas.transform(scale, 0, 0, scale, x, -y)
                    self.paint(inner)
                    canvas.restoreState()

    def _take(self, pen: Pen | None, fill: float | None) -> tuple[int, int]:
        if pen:
            self.canvas.setLineWidth(pen.width)
            self.canvas.setStrokeGray(pen.grey)
            self.canvas.setDash(list(pen.dashes))
        if fill is not None:
            self.canvas.setFillGray(fill)
        return int(pen is not None), int(fill is not None)

    def _words(self, words: Words) -> None:
        x = words.x - _BEFORE[words.anchor] * self.setter.width(words.text, words.size, words.bold)
        self.canvas.setFillGray(words.grey)
        for run in self.setter.runs(words.text, words.bold):
            self._run(run, x, -words.y, words.size)
            x += run.width * words.size

    def _run(self, run: Run, x: float, y: float, size: float) -> None:
        text = self.canvas.beginText(x, y)
        text.setFont(run.font.name, size)
        if run.glyphs is None:
            text.textLine(run.text)
            self.canvas.drawText(text)
            return
        for glyph in run.glyphs:
            text.setTextOrigin(x + glyph.x * size, y + glyph.rise * size)
            text.textLine(glyph.char)
        # Joined glyphs do not spell the name, so it is also given for searching and copying, in drawn order.
        spelling = (run.text[::-1] if run.from_right else run.text).encode("utf-16-be").hex()
        self.canvas.addLiteral(f"/Span <</ActualText <feff{spelling}>>> BDC")
        self.canvas.drawText(text)
        self.canvas.addLiteral("EMC")
