"""Whether a logo or a font will print, asked when the club chooses it."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from cricket_score.errors import Refused
from cricket_score.names import printable

if TYPE_CHECKING:
    from PIL.Image import Image

LOGO_BYTES = 5 * 1024 * 1024
LOGO_PIXELS = 25_000_000


def check_logo(content: bytes) -> None:
    """Refuse a logo that is too big, or is not a sound PNG or JPEG."""
    open_logo(content)


def open_logo(content: bytes) -> "Image":
    """Read a logo as a picture that is upright, on white and no finer than a printer needs."""
    from PIL import Image, ImageOps

    too_big = Refused(f"The logo is past the limit of {LOGO_BYTES // 2**20} MB or {LOGO_PIXELS:,} pixels. Shrink it.")
    if len(content) > LOGO_BYTES:
        raise too_big
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG"])
            if picture.width * picture.height > LOGO_PIXELS:
                raise too_big
            picture.thumbnail((500, 500))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_big from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refused("The logo is not a PNG or JPEG picture, or is damaged. Save it again as one.") from error
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")


def check_font(path: Path) -> None:
    """Refuse a font file that a PDF cannot embed."""
    from cricket_score.reports.render.pdf.fonts import outside_font

    if not path.is_file():
        raise Refused(printable(f"There is no font file {path}. Check its name and folder."))
    if outside_font(path) is None:
        raise Refused(printable(f"{path} is not a TrueType font that a PDF can hold. Choose another .ttf file."))
