"""PG-Cricket: three dice and a board."""

import re
from collections.abc import Mapping

from cricket_score import names
from cricket_score.errors import Refused
from cricket_score.games.pg_cricket import board, guide
from cricket_score.games.pg_cricket.coach import DiceCoach
from cricket_score.match.chances import Counts
from cricket_score.match.diagram import Diagram
from cricket_score.match.entries import Placing
from cricket_score.match.game import MOST_WORDS_REFUSED, Delivery, Die, Game, Ground
from cricket_score.match.house_rules import HouseRule, Rules, number, shared_rules

_MOST_RUNS = 99
_VERDICT = re.compile(r"=(\d\d?)", re.ASCII)
_read_runs = number(0, _MOST_RUNS)


def _read_rings(value: str) -> str | None:
    """Read the runs for each of the six distances."""
    rings = [_read_runs(ring) for ring in value.split(",")]
    return ",".join(map(str, rings)) if len(rings) == 6 and None not in rings else None


class PGCricket(Game):
    """The game of PG-Cricket. `Game` says what each attribute and method is for."""

    name = "pg-cricket"
    title = "PG-Cricket"
    setting_up = guide.SETTING_UP
    laws = guide.LAWS
    house_rules = (
        *shared_rules(board.FIELDERS),
        HouseRule("ring-runs", "1,2,3,4,5,6", f"six numbers from 0 to {_MOST_RUNS}, as in 1,2,3,4,5,6",
                  _read_rings, "Runs for stopping at each distance."),
        HouseRule("boundary-runs", lambda rules: rules["ring-runs"].rpartition(",")[2], f"0 to {_MOST_RUNS}",
                  _read_runs, "Runs for a ball that falls short of distance 6 and rolls there."),
    )  # fmt: skip
    batters = tuple(str(man) for man in range(1, board.FIELDERS + 1))
    batter_heading = "No."
    fielders = board.FIELDERS
    places = board.POSITIONS
    default_field = board.DEFAULT_FIELD
    coach = DiceCoach()
    keeps_markers = True
    zones_key = "Each position is its distance (the red die), then its direction (the green)."
    pad = guide.PAD
    guide = guide.GUIDE
    landing_key = "Numbers count the balls that fell on each position, before rolling on."

    def read_balls(self, text: str) -> list[str]:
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
            distinct = list(dict.fromkeys(faults))
            raise Refused("\n".join(distinct[:MOST_WORDS_REFUSED]))
        return codes

    def read_places(self, text: str, ground: Ground) -> tuple[str, ...]:
        return board.read_places(text)

    def scores_at_once(self, typed: str) -> bool:
        return board.digits(typed) is not None and typed[0].isdigit()

    def batter_name(self, batter: str) -> str:
        return f"number {batter}"

    def check_ball(self, code: str, ground: Ground) -> None:
        board.check_ball(code, ground)

    def judge(self, code: str, ground: Ground, rules: Rules) -> Delivery:
        return board.judge(code, ground, rules)

    def check_placing(self, entry: Placing, ground: Ground, rules: Rules) -> None:
        board.check_placing(entry, ground)

    def place(self, entry: Placing, ground: Ground) -> Ground:
        return board.place(entry, ground)

    def diagram(self, ground: Ground, rules: Rules, shots: Mapping[str, int] | None = None) -> Diagram:
        return board.diagram(ground, shots or {})

    def toss(self, die: Die) -> tuple[int, str]:
        """Roll the white die for each captain until one is higher (rule P1)."""
        while True:
            first, second = die(), die()
            if first != second:
                winner = 0 if first > second else 1
                return winner, f"The white die shows {first} against {second}."

    def landings(self, counts: Counts) -> Counts:
        return {position: counts[position] for position in board.POSITIONS if counts.get(position)}

    def roll(self, die: Die) -> str:
        return f"{die()}{die()}"

    def dispute(self, die: Die) -> str:
        """Roll all three dice until the white agrees with just one of the others (rule P8)."""
        while True:
            red, green, white = die(), die(), die()
            if red != green and white in (red, green):
                winner = "bowler" if white == red else "batter"
                return f"Red {red}, green {green}, white {white}: the dispute goes to the {winner} (rule P8)."
