"""Cricket chess: a coin flicked across a chessboard."""

from collections.abc import Mapping, Sequence

from cricket_score.games.cricket_chess import balls, board, field, guide
from cricket_score.match.chances import BallModel, Counts, Evidence, FieldModel
from cricket_score.match.diagram import Diagram
from cricket_score.match.entries import Bowl, Placing, SetField
from cricket_score.match.game import Button, Delivery, Die, Game, Ground
from cricket_score.match.house_rules import HouseRule, Rules, one_of, shared_rules

_GRADES = ((50, "good"), (30, "decent"), (0, "poor"))  # C11; each word holds until the next begins


class CricketChess(Game):
    name = "cricket-chess"
    title = "Cricket chess"
    setting_up = guide.SETTING_UP
    laws = guide.LAWS
    house_rules = (
        *shared_rules(len(board.PIECES)),
        HouseRule(
            "bowler-adjacent",
            "yes",
            "yes or no",
            one_of("yes", "no"),
            "With no, no fielder may touch the bowler.",
        ),
    )
    batters = tuple(board.PIECES)
    batter_heading = "Piece"
    fielders = field.FIELDERS
    places = board.FIELDING_SQUARES
    default_field = ("a1", "a3", "a5", "a7", "h2", "h4", "h6")
    opening = Ground(bowler="K", bowling_from="f7")
    has_extras = True
    keeps_markers = False
    zones_key = "One legal field, and each square's runs. The border is 3, off the board 4, off the table 6."
    grading = "For a full innings, 20 is a poor total, 30 to 40 decent and 50 good."
    pad = guide.PAD
    guide = guide.GUIDE
    landing_key = "Numbers count the shots that stopped, or met a fielder, on each square."
    symbols = "· no run, + wide, ○ no-ball, d dropped, W wicket"

    def read_balls(self, text: str) -> list[str]:
        return balls.read_balls(text)

    def read_places(self, text: str, ground: Ground) -> tuple[str, ...]:
        return field.read_places(text, ground)

    def read_batter(self, word: str, waiting: Sequence[str]) -> str | None:
        return board.first_free(word, waiting)

    def read_bowling(self, word: str, ground: Ground) -> Bowl | None:
        square = board.BOWLING_SQUARES.get(word, word)
        if square in board.SQUARES:
            return Bowl(square=square)
        piece = board.first_free(word, [piece for piece in board.PIECES if piece != ground.bowler])
        return Bowl(piece=piece) if piece else None

    def is_code(self, word: str) -> bool:
        return word in board.SQUARES or word.upper() in board.PIECES

    def scores_at_once(self, typed: str) -> bool:
        return len(typed) == 1 and typed in ".0123456789"

    def batter_name(self, batter: str) -> str:
        return board.PIECES[batter]

    def check_ball(self, code: str, ground: Ground) -> None:
        balls.check(code, ground)

    def judge(self, code: str, ground: Ground, rules: Rules) -> Delivery:
        return balls.judge(code, ground)

    def check_placing(self, entry: Placing, ground: Ground, rules: Rules) -> None:
        field.check(entry, ground, rules)

    def place(self, entry: Placing, ground: Ground) -> Ground:
        return field.place(entry, ground)

    def free_places(self, taken: Sequence[str], ground: Ground, rules: Rules) -> tuple[str, ...]:
        return field.free_squares(taken, ground, rules)

    def diagram(self, ground: Ground, rules: Rules, shots: Mapping[str, int] | None = None) -> Diagram:
        return board.diagram(ground, shots or {})

    def zones(self, rules: Rules) -> Diagram:
        drawn = self.diagram(self.place(SetField(self.default_field), self.opening), rules)
        spots = (spot._replace(note=str(board.FILE_RUNS[spot.name[0]])) for spot in drawn.spots)
        return drawn._replace(spots=tuple(spots))

    def toss(self, die: Die) -> tuple[int, str]:
        side = die() % 2
        return side, f"The coin shows {('heads', 'tails')[side]}."

    def field_model(self, evidence: Evidence, ground: Ground, rules: Rules) -> FieldModel:
        from cricket_score.games.cricket_chess import advice

        return advice.field_model(evidence, ground, rules)

    def ball_model(self, club: Counts, ground: Ground, rules: Rules) -> BallModel:
        from cricket_score.games.cricket_chess import record

        return record.ball_model(club)

    def landings(self, counts: Counts) -> Counts:
        from cricket_score.games.cricket_chess import record

        return record.landings(counts)

    def taps(self, spot: str, ground: Ground) -> tuple[Button, ...]:
        stopped = Button(f"Stopped on {spot}", spot)
        if spot not in ground.places:
            return (stopped,)
        return Button("Caught", f"c:{spot}"), Button("Dropped", f"drop:{spot}"), stopped

    def grade(self, runs: int) -> str:
        return next(word for least, word in _GRADES if runs >= least)
