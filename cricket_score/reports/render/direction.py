"""Right-to-left names among English words.

Unicode's own ordering lets a name capture the figures after it, so that "NAME 34, NAME 12" is jumbled.
Each name is set apart instead, as HTML's `bdi` does.
"""

import re

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_NAME = re.compile(f"([{_LETTERS}](?:[- .'\u200c\u200d]*[{_LETTERS}])*)")
_PART_OF_A_NAME = re.compile(r"(?:[ \d]|\([ \d]*\))*")
_NUMBER = re.compile(r"(\d+)")


def split(text: str) -> list[str]:
    """The text in pieces; every second one, from the second, is read from the right."""
    pieces = _NAME.split(text)
    if len(pieces) > 1 and not pieces[0] and _PART_OF_A_NAME.fullmatch("".join(pieces[::2])):
        return ["", text, ""]  # a name alone keeps its own numbers and brackets
    return pieces


def runs(text: str) -> list[tuple[str, bool]]:
    """The pieces of a line from left to right, each with whether it is read from the right."""
    found: list[tuple[str, bool]] = []
    for index, piece in enumerate(split(text)):
        if index % 2:
            found += reversed([(part, at % 2 == 0) for at, part in enumerate(_NUMBER.split(piece))])
        else:
            found.append((piece, False))
    return [run for run in found if run[0]]
