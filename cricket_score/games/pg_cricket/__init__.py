"""PG-Cricket: three dice and a board."""

from collections.abc import Mapping, Sequence

from cricket_score.games.pg_cricket import balls, board, guide
from cricket_score.match.chances import BallModel, Counts, Evidence, FieldModel
from cricket_score.match.diagram import Diagram
from cricket_score.match.entries import Placing
from cricket_score.match.game import Delivery, Die, Game, Ground
from cricket_score.match.house_rules import HouseRule, Rules, number, shared_rules

_read_runs = number(0, balls.MOST_RUNS)


def _read_rings(value: str) -> str | None:
    rings = [_read_runs(ring) for ring in value.split(",")]
    return ",".join(map(str, rings)) if len(rings) == 6 and None not in rings else None


class PGCricket(Game):
    name = "pg-cricket"
    title = "PG-Cricket"
    setting_up = guide.SETTING_UP
    laws = guide.LAWS
    house_rules = (
        *shared_rules(board.FIELDERS),
        HouseRule("ring-runs", "1,2,3,4,5,6", f"six numbers from 0 to {balls.MOST_RUNS}, as in 1,2,3,4,5,6",
                  _read_rings, "Runs for stopping at each distance."),
        HouseRule("boundary-runs", lambda rules: rules["ring-runs"].rpartition(",")[2], f"0 to {balls.MOST_RUNS}",
                  _read_runs, "Runs for a ball that falls short of distance 6 and rolls there."),
    )  # fmt: skip
    batters = tuple(str(man) for man in range(1, board.FIELDERS + 1))
    batter_heading = "No."
    fielders = board.FIELDERS
    places = board.POSITIONS
    default_field = ("31", "61", "32", "62", "33", "63", "34", "64", "35", "65", "46")
    opening = Ground()
    has_extras = False
    keeps_markers = True
    zones_key = "Each position is its distance (the red die), then its direction (the green)."
    pad = guide.PAD
    guide = guide.GUIDE
    landing_key = "Numbers count the balls that fell on each position, before rolling on."
    symbols = "· no run, W wicket"

    def read_balls(self, text: str) -> list[str]:
        return balls.read_balls(text)

    def read_places(self, text: str, ground: Ground) -> tuple[str, ...]:
        return board.read_places(text)

    def read_batter(self, word: str, waiting: Sequence[str]) -> str | None:
        return word if word in self.batters else None

    def is_code(self, word: str) -> bool:
        return word in self.batters or word in board.POSITIONS

    def scores_at_once(self, typed: str) -> bool:
        return board.digits(typed) is not None and typed[0].isdigit()

    def batter_name(self, batter: str) -> str:
        return f"number {batter}"

    def check_ball(self, code: str, ground: Ground) -> None:
        balls.check(code, ground)

    def judge(self, code: str, ground: Ground, rules: Rules) -> Delivery:
        return balls.judge(code, ground, rules)

    def check_placing(self, entry: Placing, ground: Ground, rules: Rules) -> None:
        board.check(entry, ground)

    def place(self, entry: Placing, ground: Ground) -> Ground:
        return board.place(entry, ground)

    def free_places(self, taken: Sequence[str], ground: Ground, rules: Rules) -> tuple[str, ...]:
        return board.free_positions(taken)

    def diagram(self, ground: Ground, rules: Rules, shots: Mapping[str, int] | None = None) -> Diagram:
        return board.diagram(ground, shots or {})

    def zones(self, rules: Rules) -> Diagram:
        return self.diagram(self.opening, rules)

    def toss(self, die: Die) -> tuple[int, str]:
        """P1."""
        while True:
            first, second = die(), die()
            if first != second:
                return int(second > first), f"The white die shows {first} against {second}."

    def field_model(self, evidence: Evidence, ground: Ground, rules: Rules) -> FieldModel:
        from cricket_score.games.pg_cricket import advice

        return advice.field_model(evidence, rules)

    def ball_model(self, club: Counts, ground: Ground, rules: Rules) -> BallModel:
        from cricket_score.games.pg_cricket import advice

        return advice.ball_model(club, ground, rules, self.default_field)

    def landings(self, counts: Counts) -> Counts:
        return {position: counts[position] for position in board.POSITIONS if counts.get(position)}

    def roll(self, die: Die) -> str:
        return f"{die()}{die()}"

    def dispute(self, die: Die) -> str:
        """P8."""
        while True:
            red, green, white = die(), die(), die()
            if (white == red) != (white == green):
                winner = "bowler" if white == red else "batter"
                return f"Red {red}, green {green}, white {white}: the dispute goes to the {winner} (rule P8)."
