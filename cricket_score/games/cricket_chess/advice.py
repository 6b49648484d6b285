"""What a field costs against one batter. No shot crosses both wings, so each is weighed by itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from cricket_score.english import counted
from cricket_score.games.cricket_chess import board, field, record
from cricket_score.match.chances import Evidence, FieldModel, Posting
from cricket_score.match.game import Ground
from cricket_score.match.house_rules import Rules

_WINGS = ("ba", "gh")  # each from the middle of the board outwards
_ON_THE_SPOT = 3 / 4
_ON_THE_WAY = 1 / 3
_UNIT = 10**12  # deliveries, so that runs and wickets can be whole numbers


def field_model(evidence: Evidence, ground: Ground, rules: Rules) -> FieldModel:
    habits = record.habits(evidence)
    free = field.free_squares((), ground, rules)
    sectors = [[_posting((), habits.runs, habits.wickets)]]
    for wing in _WINGS:
        squares = [file + rank for file in wing for rank in "12345678"]
        shots = [(square, habits.shots[square]) for square in squares]
        placings = _placings([square for square in squares if square in free])
        sectors.append([_weighed(places, shots, habits.held) for places in placings])
    model = (
        "A shot runs straight from the batter's wicket, at rank 1. A fielder cuts off 3 in 4 of those that would stop "
        f"on that square and 1 in 3 of those that cross it, and catches {habits.held:.0%} of them. "
        "Shots for 3, 4 and 6 have no recorded direction, so no field stops them."
    )
    return FieldModel(sectors, (_rests_on(evidence), model, "Every legal field was weighed, but this is an estimate."))


def _rests_on(evidence: Evidence) -> str:
    own = record.landings(evidence.batter).total()
    others = record.landings(Counter(evidence.club) - Counter(evidence.batter)).total()
    if own and others:
        return f"It rests on {counted(own, 'shot')} by this batter, and leans on {others:,} by the rest of the club."
    if own:
        return f"It rests on {counted(own, 'shot')} by this batter, and leans on an even spread of shots."
    if others:
        return f"This batter has no shots on record, so it rests on {counted(others, 'shot')} by the rest of the club."
    return (
        "There are no shots on record, so this is a sound field against an even spread of them. "
        'To record one, score a ball by its square: "g4" in place of "1".'
    )


def _placings(squares: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Every choice of squares of which no two touch (C4)."""
    yield ()
    for at, square in enumerate(squares):
        for rest in _placings([other for other in squares[at + 1 :] if board.distance(square, other) > 1]):
            yield (square, *rest)


@cache
def _path(target: str) -> tuple[tuple[str, float], ...]:
    """The squares where a shot may be cut off, in the order it meets them, each with the chance of that."""
    wing = next(wing for wing in _WINGS if target[0] in wing)
    # In squares from the middle of the wicket: the wing's files begin 2 and 3 across.
    across, up = wing.index(target[0]) + 2.5, int(target[1]) - 0.5
    crossed = [
        f"{file}{rank}"
        for edge, file in enumerate(wing, 2)
        for rank in range(1, 9)
        if max(edge * up, (rank - 1) * across) < min(min(edge + 1, across) * up, rank * across)
    ]
    return tuple((square, _ON_THE_SPOT if square == target else _ON_THE_WAY) for square in crossed)


def _weighed(places: tuple[str, ...], shots: Sequence[tuple[str, float]], held: float) -> Posting:
    runs = wickets = 0.0
    for target, chance in shots:
        for square, stops in _path(target):
            if square in places:
                cut_off = chance * stops
                wickets += cut_off * held
                runs += cut_off * (1 - held) * board.FILE_RUNS[square[0]]  # C6
                chance -= cut_off
        runs += chance * board.FILE_RUNS[target[0]]
    return _posting(places, runs, wickets)


def _posting(places: tuple[str, ...], runs: float, wickets: float) -> Posting:
    # Rounding up keeps a wicket possible, however long a batter has lasted.
    return Posting(places, round(runs * _UNIT), max(round(wickets * _UNIT), wickets > 0))
