"""Breaking text into lines, by any measure of width. Nothing is ever left out."""

import re
import unicodedata
from collections.abc import Callable, Iterator

Measure = Callable[[str], float]

_WORD = re.compile(" *[^ ]+")
_VIRAMA = 9  # the combining class of the sign that joins two Indic consonants


def wrapped(text: str, width: float, measure: Measure) -> list[str]:
    if "\n" in text:
        return [line for part in text.split("\n") for line in wrapped(part, width, measure)]
    if measure(text) <= width:
        return [text]
    lines = [""]
    used = 0.0
    for word in _WORD.findall(text):
        for piece in [word] if measure(word.lstrip(" ")) <= width else _pieces(word, width, measure):
            if lines[-1] and used + measure(piece) > width:
                lines.append("")
                used = 0
            kept = piece if lines[-1] else piece.lstrip(" ")
            lines[-1] += kept
            used += measure(kept)
    return lines


def widest_word(text: str, measure: Measure) -> float:
    return max(map(measure, text.replace("\n", " ").split(" ")))


def _pieces(word: str, width: float, measure: Measure) -> Iterator[str]:
    """A word too wide for a line, broken after its hyphens, or else between letters."""
    for part in re.split("(?<=-)", word):
        if measure(part) <= width:
            yield part
            continue
        piece = ""
        for letter in _letters(part):
            if piece.strip() and measure(piece + letter) > width:
                yield piece
                piece = ""
            piece += letter
        yield piece


def _letters(word: str) -> list[str]:
    letters: list[str] = []
    for char in word:
        if letters and (clings(char) or unicodedata.combining(letters[-1][-1]) == _VIRAMA):
            letters[-1] += char
        else:
            letters.append(char)
    return letters


def clings(char: str) -> bool:
    """Whether this is an accent, a vowel sign or a joiner, which belongs with the letter before it."""
    return unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf")
