"""What a field costs, and the chances on a ball, from the dice. A ball never leaves its direction (P5)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from cricket_score.games.pg_cricket import balls, board
from cricket_score.games.pg_cricket.dice import Dice, judged
from cricket_score.match.chances import BallChances, BallModel, Counts, Evidence, FieldModel, Posting
from cricket_score.match.game import Ground
from cricket_score.match.house_rules import Rules

_EXACT = "Every legal field was weighed, under these house rules. The figures are exact for such dice."


def field_model(evidence: Evidence, rules: Rules) -> FieldModel:
    dice, basis = judged(evidence)
    return FieldModel(_sectors(dice, rules), (*basis, _EXACT))


def ball_model(club: Counts, ground: Ground, rules: Rules, usual: Sequence[str]) -> BallModel:
    """`usual` settles which of several best fields stands in when none is set."""
    dice, basis = judged(Evidence(club, {}))
    chances = _chances(dice, ground.places or _best(dice, rules, usual), rules)
    field = "The present field is taken to stay. An innings with no field set is taken to have the best one."
    return BallModel(chances, (field, *basis))


def _sectors(dice: Dice, rules: Rules) -> list[list[Posting]]:
    ways = []
    for men in range(len(board.FACES) + 1):
        for fielded in combinations(board.FACES, men):
            runs = sum(
                weight * balls.runs_for(fell, balls.rolls_to(fell, fielded), rules)
                for fell, weight in enumerate(dice.red, 1)
                if fell not in fielded
            )
            ways.append((fielded, runs, sum(dice.red[distance - 1] for distance in fielded)))
    return [
        [
            Posting(tuple(f"{distance}{direction}" for distance in fielded), weight * runs, weight * wickets)
            for fielded, runs, wickets in ways
        ]
        for direction, weight in enumerate(dice.green, 1)
    ]


@lru_cache(maxsize=32)
def _best(dice: Dice, rules: Rules, usual: Sequence[str]) -> tuple[str, ...]:
    return FieldModel(_sectors(dice, rules)).best(usual)


@lru_cache(maxsize=256)
def _chances(dice: Dice, field: tuple[str, ...], rules: Rules) -> BallChances:
    ground = Ground(tuple((position, "") for position in field))
    wickets, runs = 0, Counter[int]()
    for position in board.POSITIONS:
        weight = dice.red[int(position[0]) - 1] * dice.green[int(position[1]) - 1]
        delivery = balls.judge(position, ground, rules)
        if delivery.out:
            wickets += weight
        else:
            runs[delivery.runs] += weight
    total = wickets + runs.total()
    return BallChances(wickets / total, 0, tuple((score, runs[score] / total) for score in sorted(runs)))
