"""A report as a PDF for a mono printer.

Pages are laid out here, not by reportlab's paragraphs, which read names as markup and cannot mix scripts.
"""

import io
from dataclasses import replace
from threading import Lock
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from cricket_score.errors import Refused
from cricket_score.reports.blocks import Report
from cricket_score.reports.render.checks import opened_logo
from cricket_score.reports.render.pdf.fonts import main_font
from cricket_score.reports.render.pdf.pages import pages
from cricket_score.reports.render.pdf.painter import Painter
from cricket_score.reports.render.pdf.typesetter import Typesetter
from cricket_score.reports.render.text import text_of
from cricket_score.settings import Settings

rl_config.useA85 = 0  # spelling streams out in ASCII is slow, and makes the file a quarter larger

_ONE_AT_A_TIME = Lock()  # documents share reportlab's fonts, which are not safe between threads


def document(report: Report, look: Settings) -> tuple[bytes, tuple[str, ...]]:
    """The file, and a warning for anything that could not be printed."""
    logo, warnings = None, []
    try:
        logo = ImageReader(opened_logo(look.logo)) if look.logo else None
    except Refused as refusal:
        warnings.append(f"Printed without the logo. {refusal}")
        look = replace(look, logo=b"")
    paper = LETTER if look.paper == "letter" else A4
    out = io.BytesIO()
    with _ONE_AT_A_TIME:
        setter = Typesetter(look.font)
        font: Any = main_font(False).name  # or reportlab lists Helvetica, which is not embedded
        canvas = Canvas(out, paper, pageCompression=1, initialFontName=font, lang="en-GB")
        canvas.setTitle(text_of(report.title))
        canvas.setAuthor(text_of(look.club))
        canvas.setSubject(text_of(report.subtitle))
        canvas.setCreator("cricket-score")
        for page in pages(report, look, setter, paper):
            canvas.translate(0, paper[1])
            canvas.setLineJoin(1)
            Painter(canvas, setter, logo).paint([page])
            canvas.showPage()
        canvas.save()
    return out.getvalue(), (*warnings, *setter.warnings())
