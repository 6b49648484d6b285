"""What an umpire can record. A match is a list of these; a side is 0 or 1, in the order they were named."""

from dataclasses import dataclass
from typing import TypeAlias

from cricket_score.match.score import Score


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
