"""A match as plain data: the summary and figures that tables add up, and the public scorecard."""

import datetime
from collections.abc import Iterable
from typing import Any, NamedTuple

from cricket_score.match.entries import OVER
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details, Kind, Status
from cricket_score.match.state import Innings

DISMISSALS = ("bowled", "lbw", "caught", "hit wicket")


class Summary(NamedTuple):
    """Flat, so that ten thousand are read and added up quickly. `first` batted first."""

    number: int
    date: datetime.date | None
    season: str
    kind: Kind
    first: str
    second: str
    outcome: str  # open, win, tie or no result
    winner: str | None
    by: str | None  # runs, wickets, concession or award
    margin: int | None
    played_out: bool  # whether its runs count in the table (L6)
    first_runs: int | None  # None if the innings never had a delivery
    first_wickets: int
    first_balls: int | None  # None if paper did not record them
    first_charged: int | None  # the balls that net run rate counts (L5)
    second_runs: int | None
    second_wickets: int
    second_balls: int | None
    second_charged: int | None
    first_players: tuple[str, ...] = ()  # all who were in the side at any time
    second_players: tuple[str, ...] = ()

    @property
    def counts_for_players(self) -> bool:
        """Whether leaderboards and records take this match (rule L1)."""
        return self.kind != Kind.FRIENDLY and self.outcome != "open"

    def opponent(self, side: str) -> str:
        """Give the other side."""
        return self.second if side == self.first else self.first

    def letter(self, side: str) -> str:
        """Say how this finished match went for one of its sides: W, L, T or N."""
        if self.winner is not None:
            return "W" if self.winner == side else "L"
        return "T" if self.outcome == "tie" else "N"


def in_order(summaries: Iterable[Summary]) -> list[Summary]:
    """Sort matches by date and then number. A match with no date counts as older than any with one."""
    earliest = datetime.date.min
    return sorted(summaries, key=lambda match: (match.date or earliest, match.number))


class Listed(NamedTuple):
    summary: Summary
    sides: tuple[str, str]  # in the order named
    status: Status


class Figures(NamedTuple):
    """One player's figures, in one match or added up over many."""

    player: str
    matches: int = 0
    innings: int = 0
    not_out: int = 0
    runs: int = 0
    paper_innings: int = 0  # those whose balls are not known
    timed_runs: int = 0  # in the other innings (L7)
    balls: int = 0
    fours: int = 0
    sixes: int = 0
    ducks: int = 0
    bowled: int = 0  # these four: how often out in each way
    lbw: int = 0
    caught: int = 0
    hit_wicket: int = 0
    spells: int = 0  # matches bowled in
    balls_bowled: int = 0
    conceded: int = 0
    wickets: int = 0
    highest: int = 0  # from here on they are bests, not sums
    highest_not_out: bool = False
    best_wickets: int = 0
    best_conceded: int = 0


def _total(book: Scorebook, index: int) -> tuple[int | None, int, int | None, int | None]:
    both, limit = book.state.innings, book.setup.rules.overs
    if index >= len(both) or not (both[index].begun or both[index].ending):
        return None, 0, None, None
    innings = both[index]
    balls = charged = innings.balls if innings.balls_known else None
    if limit and balls is not None and (innings.ending == "all out" or (innings.ending, index) == ("declared", 0)):
        charged = limit * OVER
    return innings.runs, innings.wickets, balls, charged


def summary(book: Scorebook, details: Details, number: int = 0) -> Summary:
    result, first = book.state.result, book.state.innings[0].side
    return Summary(
        number,
        details.date,
        details.season,
        details.kind,
        book.side(first),
        book.side(1 - first),
        result.kind if result else "open",
        book.side(result.winner) if result and result.winner is not None else None,
        result.by if result else None,
        result.margin if result else None,
        bool(result and result.played_out),
        *_total(book, 0),
        *_total(book, 1),
        book.players(first),
        book.players(1 - first),
    )


def figures(book: Scorebook) -> list[Figures]:
    """A line for each player who batted or bowled."""
    lines = (_figures(player, book.state.innings) for side in (0, 1) for player in book.players(side))
    return [line for line in lines if line.innings or line.spells]


def _figures(player: str, both: tuple[Innings, ...]) -> Figures:
    turns = [turn for innings in both for turn in innings.batting if turn.player == player]
    spell = next((spell for innings in both for spell in innings.bowling if spell.player == player), None)
    runs = timed_runs = faced = fours = sixes = ducks = paper_innings = 0
    for turn in turns:
        runs += turn.runs
        ducks += bool(turn.out and not turn.runs)
        if turn.balls is None:
            paper_innings += 1
        else:
            timed_runs += turn.runs
            faced += turn.balls
            fours += turn.fours or 0
            sixes += turn.sixes or 0
    outs = [turn.out for turn in turns]
    highest, not_out = max(((turn.runs, turn.out is None) for turn in turns), default=(0, False))
    balls, conceded, wickets = (spell.balls, spell.runs, spell.wickets) if spell else (0, 0, 0)
    bowled, lbw, caught, hit_wicket = map(outs.count, DISMISSALS)
    return Figures(
        player=player,
        matches=1,
        innings=len(turns),
        not_out=outs.count(None),
        runs=runs,
        paper_innings=paper_innings,
        timed_runs=timed_runs,
        balls=faced,
        fours=fours,
        sixes=sixes,
        ducks=ducks,
        bowled=bowled,
        lbw=lbw,
        caught=caught,
        hit_wicket=hit_wicket,
        spells=int(spell is not None),
        balls_bowled=balls,
        conceded=conceded,
        wickets=wickets,
        highest=highest,
        highest_not_out=not_out,
        best_wickets=wickets,
        best_conceded=conceded,
    )


def added(one: Figures, other: Figures) -> Figures:
    """Two lines of figures as one, under the first's name."""
    bests = Figures._fields.index("highest")
    sums = [getattr(one, name) + getattr(other, name) for name in Figures._fields[1:bests]]
    highest = max((line.highest, line.highest_not_out) for line in (one, other))
    best = max(one, other, key=lambda line: (line.spells > 0, line.best_wickets, -line.best_conceded))
    return Figures._make((one.player, *sums, *highest, best.best_wickets, best.best_conceded))


def card(book: Scorebook, details: Details) -> dict[str, Any]:
    result = book.state.result
    return {
        "game": book.setup.game.name,
        "date": details.date.isoformat() if details.date else None,
        "sides": [book.side(0), book.side(1)],
        "status": "finished" if result else "open",
        "result": result
        and {
            "kind": result.kind,
            "winner": None if result.winner is None else book.side(result.winner),
            "by": result.by,
            "margin": result.margin,
        },
        "innings": [_innings(book, innings) for innings in book.state.innings],
    }


def _innings(book: Scorebook, innings: Innings) -> dict[str, Any]:
    by_ball = innings.source == "balls"
    return {
        "side": book.side(innings.side),
        "runs": innings.runs,
        "wickets": innings.wickets,
        "balls": innings.balls if innings.balls_known else None,
        "wides": innings.wides if by_ball else None,
        "no_balls": innings.no_balls if by_ball else None,
        "extras": None if innings.source == "result" else innings.extras,
        "fall": [fall.runs for fall in innings.fall],
        "batting": [
            {
                key: getattr(turn, key)
                for key in ("batter", "player", "runs", "balls", "fours", "sixes", "out", "bowler")
            }
            for turn in innings.batting
        ],
        "bowling": [
            {key: getattr(spell, key) for key in ("player", "balls", "runs", "wickets")} for spell in innings.bowling
        ],
    }
