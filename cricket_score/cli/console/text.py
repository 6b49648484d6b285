"""Styled rows of an exact width."""

from collections.abc import Iterable
from typing import TypeAlias

from prompt_toolkit.utils import get_cwidth

from cricket_score.reports.render.text import text_of, wrapped

Row: TypeAlias = list[tuple[str, str]]  # each piece's style and text


def span(text: str) -> int:
    return len(text) if text.isascii() else get_cwidth(text)


def clip(text: str, width: int) -> str:
    """Text that cannot drive the terminal or overrun its place."""
    text = text_of(text).replace("\n", " ")
    if span(text) <= width:
        return text
    text = text[: max(width, 0)]
    while text and span(text) > width - 2:
        text = text[:-1]
    return (text + "..")[: max(width, 0)]


def pad(text: str, width: int) -> str:
    text = clip(text, width)
    return text + " " * (width - span(text))


def apart(left: str, right: str, width: int) -> str:
    """The left gives way to the right."""
    right = clip(right, width // 2)
    return pad(left, width - span(right)) + right


def flowed(lines: Iterable[str], width: int) -> list[str]:
    return [row for line in lines for row in wrapped(text_of(line), max(width, 2), span)]
