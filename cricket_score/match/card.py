"""A match's scorecard as plain data: the public JSON."""

from typing import Any

from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details
from cricket_score.match.state import Innings


def card(book: Scorebook, details: Details) -> dict[str, Any]:
    result = book.state.result
    return {
        "game": book.setup.game.name,
        "date": details.date.isoformat() if details.date else None,
        "sides": [side.name for side in book.setup.sides],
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
