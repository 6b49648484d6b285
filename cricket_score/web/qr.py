"""An address as a QR code, for a page or a terminal."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup
from reportlab.graphics.barcode.qrencoder import QRCode, QRErrorCorrectLevel

_MARGIN = 4  # the light border that a camera needs


@lru_cache(maxsize=256)
def modules(text: str) -> list[list[bool]]:
    """Rows of squares, True for dark, with the margin."""
    code: Any = QRCode(None, QRErrorCorrectLevel.M)
    code.addData(text)
    code.make()
    size = code.getModuleCount()
    span = range(-_MARGIN, size + _MARGIN)
    return [[0 <= x < size and 0 <= y < size and bool(code.isDark(y, x)) for x in span] for y in span]


def svg(text: str, label: str) -> Markup:
    rows = modules(text)
    path = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return Markup(
        '<svg class="qr" role="img" aria-label="{0}" viewBox="0 0 {1} {1}" shape-rendering="crispEdges">'
        '<rect width="{1}" height="{1}" fill="#fff"/><path d="{2}"/></svg>'
    ).format(label, len(rows), path)


def lines(text: str) -> list[str]:
    """Two rows to a line, to be printed black on white."""
    rows = modules(text)
    pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=False)
    return ["".join(" ▀▄█"[top + 2 * bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]
