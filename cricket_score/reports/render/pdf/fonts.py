"""Fonts: those that are shipped, and finding another on this computer for a letter that they lack."""

import os
import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

_FOLDER = Path(__file__).parent.parent / "fonts"
_SCRIPTS = {
    "Arabic": re.compile("[\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc]"),
    "Devanagari": re.compile("[\u0900-\u097f\ua8e0-\ua8ff]"),
    "Bengali": re.compile("[\u0980-\u09ff]"),
    "Tamil": re.compile("[\u0b80-\u0bff]"),
}
_NOT_PLAIN = re.compile("bold|italic|oblique|light|thin|black|condensed|serif|mono", re.IGNORECASE)
_NOT_LETTERS = re.compile("lastresort|color", re.IGNORECASE)  # these claim letters that they have no outline for


class Glyph(NamedTuple):
    """A shaped glyph: the character that draws it, and where, in ems from the start of its run."""

    char: str
    x: float
    rise: float


class Font:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.name = f"font-{os.fsencode(path).hex()}"
        pdfmetrics.registerFont(TTFont(self.name, str(path)))
        registered: Any = pdfmetrics.getFont(self.name)  # an earlier copy, if this face was known already
        self._face = registered.face
        self._face.makeSubset([0, 32])  # fails now, and not while saving, if it cannot be embedded
        self._widths: dict[int, float] = dict(self._face.charWidths)
        self._letters = {code for code, glyph in self._face.charToGlyph.items() if glyph}

    def has(self, char: str) -> bool:
        return ord(char) in self._letters

    def width(self, text: str) -> float:
        """Of text that needs no shaping, in ems."""
        return sum(self._widths[ord(char)] for char in text) / 1000

    def shaped(self, text: str, from_right: bool) -> tuple[list[Glyph], float]:
        """Letters joined and reordered as their script requires, and the width of them all."""
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if from_right else "ltr"
        uharfbuzz.shape(self._shaper, buffer, {})
        em = self._shaper.face.upem
        glyphs, x = [], 0
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(self._char_for(info.codepoint), (x + place.x_offset) / em, place.y_offset / em))
            x += place.x_advance
        return glyphs, x / em

    @cached_property
    def _shaper(self) -> Any:
        return _shaper(self._path)

    def _char_for(self, glyph: int) -> str:
        """reportlab draws characters, so a joined form that has none is lent one from the private area."""
        face = self._face
        codes = face.glyphToChar.setdefault(glyph, [])
        if not codes or codes[0] > 0xFFFF:
            code = next(code for code in count(0xE000) if code not in face.charToGlyph)
            codes.insert(0, code)
            face.charToGlyph[code] = glyph
            face.charWidths[code] = self._shaper.get_glyph_h_advance(glyph) * 1000 / self._shaper.face.upem
        return chr(codes[0])


@cache
def main_font(bold: bool) -> Font:
    return Font(_FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))


def fonts_for(char: str, bold: bool, chosen: str) -> Iterator[Font]:
    """The fonts that might have a letter, best first. Each is loaded only if those before it will not do."""
    for script, letters in _SCRIPTS.items():
        if letters.match(char):
            yield _script_font(script, bold)
    yield main_font(bold)
    yield main_font(False)
    if chosen and (font := outside_font(Path(chosen))):
        yield font
    for path, shaper in _installed():
        if shaper.get_nominal_glyph(ord(char)) and (font := outside_font(path)):
            yield font


@cache
def outside_font(path: Path) -> Font | None:
    """A font that is not one of ours, if it can be embedded."""
    try:
        if not path.is_file() or "glyf" not in _shaper(path).face.table_tags:
            return None
        return Font(path)
    except Exception:  # a damaged font fails in reportlab in any number of ways
        return None


def system_folders() -> list[Path]:
    windows = [("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")]
    mac = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    linux = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
    folders = [Path(os.environ[name], rest) for name, rest in windows if name in os.environ]
    return folders + [Path(os.path.expanduser(folder)) for folder in mac + linux]  # noqa: PTH111 (never raises)


@cache
def _installed() -> list[tuple[Path, Any]]:
    paths = [
        Path(folder, name)
        for top in system_folders()
        for folder, _, names in os.walk(top)
        for name in names
        if name.lower().endswith((".ttf", ".ttc")) and not _NOT_LETTERS.search(name)
    ]
    found = []
    for path in sorted(paths, key=lambda path: (len(_NOT_PLAIN.findall(path.name)), path)):
        try:
            found.append((path, _shaper(path)))
        except (uharfbuzz.HarfBuzzError, OSError, ValueError):
            continue
    return found


@cache
def _script_font(script: str, bold: bool) -> Font:
    return Font(_FOLDER / f"NotoSans{script}-{'Bold' if bold else 'Regular'}.ttf")


def _shaper(path: Path) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path))))
