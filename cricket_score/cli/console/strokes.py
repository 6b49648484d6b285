"""Digits that scored at once and then turn out to be a match's number, as the 2 of `2: 4 1` does."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from cricket_score.cli.console.desk import Desk
from cricket_score.club import choosing, mending
from cricket_score.club.reply import Reply, Stale
from cricket_score.match.history import Done

_TOGETHER = 1.5  # seconds between the digits of one number; balls are further apart
_MOST_DIGITS = 6


class Stroke(NamedTuple):
    digits: str
    when: float
    scored: Done | None  # None if it was refused, or is one die waiting for the other


def match_number(strokes: Sequence[Stroke], desk: Desk) -> Sequence[Stroke]:
    """Of digits typed with nothing between them, the last few that a colon makes a match's number.

    A 1 and then `2:` may be a single and match 2, or match 12. The pause before the 2 tells, and so does which
    of them is in play.
    """
    together = 1
    while together < len(strokes) and strokes[-together].when - strokes[-together - 1].when < _TOGETHER:
        together += 1

    def likelihood(length: int) -> tuple[bool, ...]:
        typed = digits(strokes[-length:])
        number = 0 if typed.startswith("0") else int(typed)
        playing, exists = number in desk.playing, 0 < number <= desk.match_count
        return playing and length >= together, exists and length == together, playing, exists, length == together

    return strokes[-max(range(1, min(len(strokes), _MOST_DIGITS) + 1), key=likelihood) :]


def digits(strokes: Sequence[Stroke]) -> str:
    return "".join(stroke.digits for stroke in strokes)


def take_back(session: Session, number: int, balls: Sequence[Done]) -> Reply:
    """Undoes these balls and no others, all or none."""
    if choosing.numbered(session, number).history.done[-len(balls) :] != list(balls):
        raise Stale(
            f"Another scorer has changed match {number}, so the digits before the colon still count as balls. "
            'Find them with "log", and take them out with "log delete N".'
        )
    return [mending.undo(session, number) for _ in balls][-1]
