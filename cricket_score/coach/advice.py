"""The field that concedes the fewest runs a wicket, and how to get there."""

from math import dist
from typing import NamedTuple

from cricket_score.match.chances import Evidence
from cricket_score.match.entries import SetField
from cricket_score.match.game import Ground
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Setup

__all__ = ["Advice", "Evidence", "advise"]


class Advice(NamedTuple):
    player: str  # may be empty: any batter
    field: tuple[str, ...]
    expected_runs: float  # a wicket
    present_runs: float | None  # None with no field set
    moves: tuple[tuple[str, str], ...]  # from and to; none if no field is set, or it is a best one already
    line: str  # the one entry that sets it
    basis: tuple[str, ...]
    ground: Ground  # as that entry leaves it


def advise(book: Scorebook, evidence: Evidence, player: str) -> Advice:
    """Of equally good fields, the one nearest the present. A finished match has no present field."""
    game, rules = book.setup.game, book.setup.rules
    ground = game.opening if book.state.result else book.state.now.ground
    model = game.field_model(evidence, ground, rules)
    field = tuple(sorted(model.best(ground.places or game.default_field), key=game.places.index))
    moves = _moves(book.setup, ground, field)
    pieces = {dict(moves).get(place, place): piece for place, piece in ground.field}
    entry = SetField(tuple(pieces.get(place, "") + place for place in field))
    return Advice(
        player,
        field,
        model.cost(field),
        model.cost(ground.places) if ground.field else None,
        moves,
        f"field {' '.join(entry.places)}",
        model.basis,
        game.place(entry, ground),
    )


def _moves(setup: Setup, ground: Ground, field: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """The shortest first, but any that must wait for another to make room comes after it."""
    game, rules = setup.game, setup.rules
    points = {spot.name: (spot.x, spot.y) for spot in game.diagram(ground, rules).spots}
    standing, moves = list(ground.places), []
    while leaving := [place for place in standing if place not in field]:
        free = {start: game.free_places([at for at in standing if at != start], ground, rules) for start in leaving}
        _, _, start, end = min(
            (end not in free[start], round(dist(points[start], points[end]), 9), start, end)
            for start in leaving
            for end in field
            if end not in standing
        )
        standing[standing.index(start)] = end
        moves.append((start, end))
    return tuple(moves)
