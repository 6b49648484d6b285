"""An innings' total, and how scores and overs are written."""

from typing import NamedTuple

OVER = 6


class Score(NamedTuple):
    """A total as a paper result gives it."""

    runs: int
    wickets: int | None = None  # None: all out, with however many batters the match has
    balls: int | None = None
    all_out: bool = False  # said outright, as when a side is all out with a batter absent
    declared: bool = False


def overs(balls: int) -> str:
    """22 balls are `3.4` overs (M9)."""
    whole, part = divmod(balls, OVER)
    return f"{whole}.{part}" if part else str(whole)
