"""What is known of a match before its first entry."""

import datetime
from typing import NamedTuple

from cricket_score import limits, names
from cricket_score.errors import Refused
from cricket_score.match.game import Game
from cricket_score.match.rules import Rules

KINDS = ("league", "knockout", "friendly")


class Side(NamedTuple):
    name: str
    players: tuple[str, ...]  # those there at the start; a side of one is its own player (M3)


class Setup(NamedTuple):
    """Everything that scoring depends on."""

    game: Game
    rules: Rules
    sides: tuple[Side, Side]


class Details(NamedTuple):
    """Everything that it does not."""

    date: datetime.date | None = None
    season: str = ""
    kind: str = "league"
    umpire: str = ""
    venue: str = ""
    notes: str = ""
    void: bool = False


def check_size(side: str, players: int) -> None:
    if players > limits.SIDE_PLAYERS:
        raise Refused(f"{side} would be past the limit of {limits.SIDE_PLAYERS} players on a side. Name fewer.")


def check_sides(first: Side, second: Side) -> None:
    """M3."""
    if names.key(first.name) == names.key(second.name):
        raise Refused(f"{first.name} cannot play {second.name}: they are the same side (rule M3). Name another.")
    for side in first, second:
        check_size(side.name, len(side.players))
        seen = set()
        for player in side.players:
            if names.key(player) in seen:
                raise Refused(
                    f"{player} is listed twice for {side.name} (rule M3). "
                    "If there are two, add an initial to tell them apart."
                )
            seen.add(names.key(player))
    theirs = {names.key(name) for name in (second.name, *second.players)}
    for name in (first.name, *first.players):
        if names.key(name) in theirs:
            raise Refused(f"{name} cannot play for both sides (rule M3). If there are two, add an initial.")
