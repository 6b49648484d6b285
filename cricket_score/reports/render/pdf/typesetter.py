"""Text as runs of one font and one direction. It is measured and drawn from the same runs."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cricket_score.english import listed
from cricket_score.names import printable
from cricket_score.reports.render.pdf.fonts import Font, Glyph, fonts_for, main_font, outside_font
from cricket_score.reports.render.text import clings, runs, text_of, wrapped

# Latin, Greek, Cyrillic, punctuation and symbols: set letter by letter, so that they copy out as they went in.
_UNSHAPED = re.compile(
    "[ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u2190-\u27bf]*"
)
_REMEDY = "`cricket-score settings font FILE`"


class Run(NamedTuple):
    font: Font
    text: str
    width: float  # in ems
    glyphs: list[Glyph] | None = None  # if it was shaped
    from_right: bool = False


class Typesetter:
    """Sets the text of one document, and remembers the letters that no font had."""

    def __init__(self, chosen_font: str = "") -> None:
        self._chosen = chosen_font
        self._missing: dict[str, None] = {}
        self.runs = cache(self._runs)
        self._ems = cache(lambda text, bold: sum(run.width for run in self.runs(text, bold)))
        self._font_for = cache(self._first_font)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return float(self._ems(text, bold)) * size

    def wrap(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        return wrapped(text_of(text), width + 0.01, lambda part: self.width(part, size, bold))

    def warnings(self) -> list[str]:
        if not self._missing:
            return []
        letters = [f"{printable(char)} (U+{ord(char):04X})" for char in self._missing]
        if len(letters) > 20:
            letters[20:] = [f"{len(letters) - 20} more"]
        found = [f"No font here can print {listed(letters)}. Name a TrueType font that can with {_REMEDY}."]
        if self._chosen and outside_font(Path(self._chosen)) is None:
            found.append(printable(f"The club's font, {self._chosen}, is missing or cannot be read."))
        return found

    def _runs(self, text: str, bold: bool) -> list[Run]:
        main = main_font(bold)
        if text.isascii() and text.isprintable():
            return [Run(main, text, main.width(text))]
        found: list[Run] = []
        for piece, from_right in runs(unicodedata.normalize("NFC", text_of(text).replace("\n", " "))):
            parts = self._by_font(piece, bold)
            for font, part in reversed(parts) if from_right else parts:
                if not from_right and _UNSHAPED.fullmatch(part) and all(map(font.has, part)):
                    found.append(Run(font, part, font.width(part)))
                else:
                    glyphs, width = font.shaped(part, from_right)
                    found.append(Run(font, part, width, glyphs, from_right))
        return found

    def _by_font(self, text: str, bold: bool) -> list[tuple[Font, str]]:
        parts: list[tuple[Font, str]] = []
        for char in text:
            last = parts[-1][0] if parts else None
            unseen = unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f"
            if unseen or (last and clings(char) and last.has(char)):
                font = last or main_font(bold)
            else:
                font = self._font_for(char, bold)
            if font is last:
                parts[-1] = (font, parts[-1][1] + char)
            else:
                parts.append((font, char))
        return parts

    def _first_font(self, char: str, bold: bool) -> Font:
        for font in fonts_for(char, bold, self._chosen):
            if font.has(char):
                return font
        self._missing[char] = None
        return main_font(bold)
