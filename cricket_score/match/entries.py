"""What an umpire can record. A match is a list of these; a side is 0 or 1, in the order they were named."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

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


@dataclass(frozen=True, slots=True)
class Ball:
    code: str  # in the game's one plain spelling


@dataclass(frozen=True, slots=True)
class Toss:
    side: int
    bats: bool


@dataclass(frozen=True, slots=True)
class SetField:
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Move:
    start: str
    end: str


@dataclass(frozen=True, slots=True)
class Bowl:
    player: str = ""
    piece: str = ""
    square: str = ""


@dataclass(frozen=True, slots=True)
class Bat:
    player: str = ""
    batter: str = ""


@dataclass(frozen=True, slots=True)
class Join:
    player: str
    side: int


@dataclass(frozen=True, slots=True)
class Leave:
    player: str


@dataclass(frozen=True, slots=True)
class Declare:
    pass


@dataclass(frozen=True, slots=True)
class Abandon:
    pass


@dataclass(frozen=True, slots=True)
class Concede:
    side: int


@dataclass(frozen=True, slots=True)
class Award:
    side: int


@dataclass(frozen=True, slots=True)
class Batted:
    """An innings from a paper card."""

    runs: tuple[int, ...]
    last_not_out: bool = False
    extras: int = 0


@dataclass(frozen=True, slots=True)
class Totals:
    """A match from its two totals: the `result` entry."""

    first: Score
    second: Score


Placing: TypeAlias = SetField | Move | Bowl
Entry: TypeAlias = Ball | Toss | Placing | Bat | Join | Leave | Declare | Abandon | Concede | Award | Batted | Totals
