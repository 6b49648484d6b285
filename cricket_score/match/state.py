"""How a match stands after some entries. It holds no history: that is the scorebook's."""

from typing import Literal, NamedTuple

from cricket_score.match.entries import Toss
from cricket_score.match.game import Ground
from cricket_score.match.setup import Setup

Ending = Literal["", "all out", "overs", "declared", "target", "closed"]


class Batting(NamedTuple):
    """One player's turn with one batter. Counts that a paper card did not record are None."""

    batter: str
    player: str
    runs: int = 0
    balls: int | None = 0
    fours: int | None = 0
    sixes: int | None = 0
    out: str | None = None
    bowler: str | None = None
    fielder: str = ""


class Bowling(NamedTuple):
    player: str
    balls: int = 0
    runs: int = 0
    wickets: int = 0
    wides: int = 0
    no_balls: int = 0


class Fall(NamedTuple):
    runs: int | None  # None if a paper card has extras, which may have come at any time
    balls: int | None


class Innings(NamedTuple):
    side: int
    order: tuple[str, ...]  # the batters; the one in is at the index `wickets`
    ground: Ground
    to_bat: tuple[str, ...]  # the players present, whoever has waited longest first (M4)
    to_bowl: tuple[str, ...]  # the same for the other side (M5)
    runs: int = 0
    wickets: int = 0
    balls: int = 0
    wides: int = 0
    no_balls: int = 0
    batting: tuple[Batting, ...] = ()
    bowling: tuple[Bowling, ...] = ()
    fall: tuple[Fall, ...] = ()
    named_striker: str = ""  # by `bat` or by a delivery; otherwise it is the next in `to_bat`
    settled: bool = False  # whether this turn has had a delivery, and so is the last line of `batting`
    named_bowler: str = ""
    ending: Ending = ""
    source: Literal["balls", "batted", "result"] = "balls"
    balls_known: bool = True

    @property
    def striker(self) -> str:
        return self.named_striker or self.to_bat[0]

    @property
    def bowler(self) -> str:
        return self.named_bowler or self.to_bowl[0]

    @property
    def batter(self) -> str:
        return self.order[self.wickets % len(self.order)]

    @property
    def begun(self) -> bool:
        """Whether it has had a delivery, or came from paper."""
        return bool(self.batting) or self.source != "balls"

    @property
    def extras(self) -> int:
        return self.runs - sum(turn.runs for turn in self.batting)


class Result(NamedTuple):
    kind: Literal["win", "tie", "no result"]
    winner: int | None = None
    by: Literal["runs", "wickets", "concession", "award"] | None = None
    margin: int | None = None
    played_out: bool = True  # whether its runs count in the table (L6)


class State(NamedTuple):
    innings: tuple[Innings, ...]  # those begun; the second begins as the first ends
    players: tuple[tuple[str, int], ...]  # all who have been present, each with their side
    present: tuple[tuple[str, ...], ...]  # for each side, in the order they start an innings' turns
    toss: Toss | None = None
    result: Result | None = None

    @property
    def now(self) -> Innings:
        return self.innings[-1]

    @property
    def needed(self) -> int | None:
        """Runs that the second side still needs to be ahead; 0 or less once it is."""
        return self.innings[0].runs + 1 - self.innings[1].runs if len(self.innings) == 2 else None


def new_innings(setup: Setup, side: int, present: tuple[tuple[str, ...], ...]) -> Innings:
    batters = setup.game.batters
    rounds = -(-setup.rules.batters // len(batters))
    return Innings(side, batters * rounds, setup.game.opening, present[side], present[1 - side])


def opening_state(setup: Setup) -> State:
    present = tuple(side.players for side in setup.sides)
    return State(
        (new_innings(setup, 0, present),),
        tuple((player, number) for number, side in enumerate(setup.sides) for player in side.players),
        present,
    )


def waiting_batters(setup: Setup, innings: Innings) -> tuple[str, ...]:
    """The batter who is in, and those still to come: the rest of this time round, and any due to bat again."""
    size = len(setup.game.batters)
    end = max(setup.rules.batters, (innings.wickets // size + 1) * size)
    return tuple(dict.fromkeys(innings.order[innings.wickets : end]))
