"""What the club's record, and a batter's, say about the next delivery."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from cricket_score.english import counted
from cricket_score.games.cricket_chess import balls, board
from cricket_score.match.chances import BallChances, BallModel, Counts, Evidence
from cricket_score.match.game import Ground

# Sixty made-up deliveries that every club starts from: 60 runs for 14 wickets, or 34 an innings (C11).
PRIOR = {"b": 10, "c": 4, "wd": 5, "0": 16, "1": 9, "drop:b": 1, "2": 6, "drop:a": 1, "3": 3, "4": 4, "6": 1}
_LEAN_DELIVERIES = 20  # the club's mix of deliveries counts as this many of the batter's own
_LEAN_SHOTS = 6  # and where its shots go as this many, for each of the two scores
_SPILL = 1 / 8  # of a shot, to the rank above and to the rank below: nobody hits one square every time
_SQUARES_WORTH = {
    runs: [square for square in board.FIELDING_SQUARES if board.FILE_RUNS[square[0]] == runs] for runs in (1, 2)
}
_NO_FIELD = Ground()


class Habits(NamedTuple):
    """A batter's average delivery, before any fielder gets in the way."""

    shots: dict[str, float]  # the chance of a shot to each square where a fielder may stand
    runs: float  # from all other deliveries
    wickets: float
    held: float  # the share of shots into a fielder that are caught


def ball_model(club: Counts) -> BallModel:
    wickets, extras, runs = 0, 0, Counter[int]()
    for code, count in _with_prior(club).items():
        delivery = balls.judge(code, _NO_FIELD)
        if delivery.out:
            wickets += count
        elif delivery.extra:
            extras += count
        else:
            runs[delivery.runs] += count
    total = wickets + extras + runs.total()
    scores = tuple((score, runs[score] / total) for score in sorted(runs))
    start = f"{sum(PRIOR.values())} made-up deliveries whose typical total is 30 to 40"
    recorded = counted(sum(club.values()), "delivery", "deliveries")
    source = (
        f"the club's record of {recorded}, added to {start}" if any(club.values()) else f"{start}, for want of a record"
    )
    basis = f"The chances on a ball are estimated from {source}.", "They are the same for every player and field."
    return BallModel(BallChances(wickets / total, extras / total, scores), basis)


def landings(counts: Counts) -> Counter[str]:
    """A catch or a drop counts as a shot to its fielder's square."""
    squares = Counter[str]()
    for code, count in counts.items():
        if spot := balls.judge(code, _NO_FIELD).spot:
            squares[spot] += count
    return +squares


def habits(evidence: Evidence) -> Habits:
    others = Counter(evidence.club) - Counter(evidence.batter)
    mix = _leaning(evidence.batter, _leaning(_with_prior(others)), _LEAN_DELIVERIES)
    reaching = dict.fromkeys(_SQUARES_WORTH, 0.0)
    runs = wickets = 0.0
    for code, chance in mix.items():
        delivery, where = balls.judge(code, _NO_FIELD), code.partition(":")[2]
        worth = board.FILE_RUNS[where[0]] if where else delivery.runs
        if code == "c":  # on which file, nobody said
            reaching = {score: so_far + chance / len(reaching) for score, so_far in reaching.items()}
        elif worth in reaching:
            reaching[worth] += chance
        else:
            runs += chance * (delivery.runs + bool(delivery.extra))
            wickets += chance * bool(delivery.out)

    own, rest, shots = landings(evidence.batter), landings(others), {}
    for worth, squares in _SQUARES_WORTH.items():
        club = _leaning(_spilled(rest, squares), _leaning(dict.fromkeys(squares, 1)), len(squares))
        for square, share in _leaning(_spilled(own, squares), club, _LEAN_SHOTS).items():
            shots[square] = share * reaching[worth]

    fielded = Counter[str]()
    for code, count in _with_prior(others + Counter(evidence.batter)).items():
        fielded[code.partition(":")[0]] += count
    return Habits(shots, runs, wickets, fielded["c"] / (fielded["c"] + fielded["drop"]))


def _with_prior(counts: Counts) -> Counter[str]:
    return Counter(counts) + Counter(PRIOR)


def _leaning(counts: Mapping[str, float], on: Mapping[str, float] | None = None, weight: int = 0) -> dict[str, float]:
    """Counts as shares, after adding `weight` more that are shared out as in `on`."""
    on, total = on or {}, sum(counts.values()) + weight
    return {key: (counts.get(key, 0) + weight * on.get(key, 0)) / total for key in sorted({*counts, *on})}


def _spilled(landed: Counter[str], squares: list[str]) -> dict[str, float]:
    spread = defaultdict[str, float](float)
    for square in squares:
        for step, share in (-1, _SPILL), (0, 1 - 2 * _SPILL), (1, _SPILL):
            near = f"{square[0]}{int(square[1]) + step}"
            spread[near if near in board.SQUARES else square] += landed[square] * share
    return spread
