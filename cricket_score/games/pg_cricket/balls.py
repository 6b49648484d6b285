"""What the dice, or the captains' own verdict, make of a ball (P3 to P6)."""

import re
from collections.abc import Container
from functools import lru_cache

from cricket_score import names
from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.games.pg_cricket import board
from cricket_score.match.game import Delivery, Ground
from cricket_score.match.house_rules import Rules

MOST_RUNS = 99
_VERDICT = re.compile(r"=(\d\d?)", re.ASCII)


def read_balls(text: str) -> list[str]:
    codes, faults = [], []
    for word in text.replace(",", " ").replace("= ", "=").split():
        if (dice := board.digits(word)) and dice in board.POSITIONS:
            codes.append(dice)
        elif verdict := _VERDICT.fullmatch(word):
            codes.append(f"={int(verdict[1])}")
        elif word == "out":
            codes.append(word)
        else:
            faults.append(
                f"{names.quoted(word)} is not a ball (rule P3). Type both dice, each 1 to 6 and red first "
                '("35"), or your own verdict: "=4" for runs, "out" for a catch.'
            )
    if faults:
        raise Refused("\n".join(list(dict.fromkeys(faults))[:10]))
    return codes


def check(code: str, ground: Ground) -> None:
    if code in board.POSITIONS and not ground.field:
        raise Refused(
            'Dice are judged only once a field is entered (rule P3). Type "field" and eleven positions, '
            'or your own verdict: "=4" for runs, "out" for a catch.'
        )


def rolls_to(fell: int, fielded: Container[int]) -> int:
    """The distance where a ball stops, given the distances that have a fielder in its direction (P5)."""
    stop = fell
    while stop < 6 and stop + 1 not in fielded:
        stop += 1
    return stop


def runs_for(fell: int, stop: int, rules: Rules) -> int:
    """P6."""
    return int(rules["boundary-runs"] if fell < stop == 6 else rules["ring-runs"].split(",")[stop - 1])


@lru_cache(maxsize=4096)
def judge(code: str, ground: Ground, rules: Rules) -> Delivery:
    if code == "out":
        return Delivery("caught", "W", out="caught")
    if code.startswith("="):
        runs = int(code[1:])
        return Delivery(counted(runs, "run"), str(runs or "·"), runs)
    if code in ground.places:
        return Delivery(f"fell on {code}, caught", "W", out="caught", fielder=f"on {code}")
    fell, direction = int(code[0]), code[1]
    stop = rolls_to(fell, {int(position[0]) for position in ground.places if position[1] == direction})
    runs = runs_for(fell, stop, rules)
    path = "and stayed there" if stop == fell else f"and rolled to {stop}{direction}"
    return Delivery(f"fell on {code} {path}, {counted(runs, 'run')}", str(runs or "·"), runs, spot=f"{stop}{direction}")
