"""A match in words: what an entry recorded, and how things stand."""

from typing import assert_never

from cricket_score.errors import counted, listed
from cricket_score.match.entries import (
    Abandon,
    Award,
    Ball,
    Bat,
    Batted,
    Bowl,
    Concede,
    Declare,
    Join,
    Leave,
    Move,
    SetField,
    Toss,
    Totals,
)  # fmt: skip
from cricket_score.match.score import OVER, overs
from cricket_score.match.scorebook import Scorebook, Step
from cricket_score.match.state import Innings, State


def title(book: Scorebook) -> str:
    return f"{book.side(0)} v {book.side(1)}"


def total(innings: Innings) -> str:
    """`34/8 (5.1)`."""
    declared = " dec" if innings.ending == "declared" and innings.source != "batted" else ""
    bowled = f" ({overs(innings.balls)})" if innings.balls_known else ""
    return f"{innings.runs}/{innings.wickets}{declared}{bowled}"


def scoreline(book: Scorebook) -> str:
    """Both totals, so far."""
    return ", ".join(f"{book.side(innings.side)} {total(innings)}" for innings in book.state.innings)


def verdict(kind: str, winner: str | None, loser: str, by: str | None, margin: int | None) -> str:
    """A result in words, without a full stop."""
    if by == "concession":
        return f"{winner} won: {loser} conceded"
    if by == "award":
        return f"Awarded to {winner}"
    if by:
        return f"{winner} won by {counted(margin or 0, by.removesuffix('s'))}"
    return {"tie": "Match tied", "no result": "No result", "open": "Not finished"}[kind]


def result(book: Scorebook) -> str:
    """The result in words, or nothing while the match is open."""
    ended = book.state.result
    if ended is None:
        return ""
    winner = ended.winner or 0
    words = verdict(ended.kind, book.side(winner), book.side(1 - winner), ended.by, ended.margin)
    return f"Match tied; {book.side(winner)} won the play-off" if ended.by == "award" and ended.played_out else words


def toss(book: Scorebook, won: Toss | None) -> str:
    return f"{book.side(won.side)} won the toss and chose to {'bat' if won.bats else 'field'}." if won else ""


def striker(book: Scorebook, innings: Innings) -> str:
    """`Ada (queen)`."""
    return f"{innings.striker} ({book.setup.game.batter_name(innings.batter)})"


def bowler(book: Scorebook, innings: Innings) -> str:
    """`Ben (king from f7)`."""
    piece, square = innings.ground.bowler, innings.ground.bowling_from
    return innings.bowler + (f" ({book.setup.game.batter_name(piece)} from {square})" if piece else "")


def chase(book: Scorebook) -> str:
    """What the second side needs, or nothing if there is no chase on."""
    state, rules = book.state, book.setup.rules
    if state.needed is None or state.result:
        return ""
    side = book.side(state.now.side)
    if state.needed <= 0:
        return f'Target passed: {side} ahead by {1 - state.needed}, and may "declare" or bat on.'
    left = counted(rules.batters - state.now.wickets, "wicket")
    if rules.overs:
        left += " and " + counted(rules.overs * OVER - state.now.balls, "ball")
    return f"{side} need {state.needed} to win, with {left} left."


def situation(book: Scorebook) -> list[str]:
    """The score, then the result or who is in, who bowls and what is needed."""
    now = book.state.now
    if book.state.result:
        return [f"{scoreline(book)}.", f"{result(book)}."]
    runs = f" on {now.batting[-1].runs}" if now.settled else ""
    players = f"{striker(book, now)} is in{runs}; {bowler(book, now)} bowls."
    return [line for line in (f"{scoreline(book)}.", players, chase(book)) if line]


def recorded(book: Scorebook, step: Step) -> str:
    """What one entry recorded."""
    entry, was, now = step.entry, step.before.now, step.score
    match entry:
        case Ball():
            assert step.delivery
            if step.delivery.out:
                runs = now.batting[-1].runs
                return f"WICKET! {striker(book, was)} is out for {runs}: {step.delivery.words}. Bowler: {was.bowler}."
            return f"{was.striker}: {step.delivery.words}."
        case Toss():
            return toss(book, entry)
        case SetField():
            return f"Field set: {' '.join(piece + place for place, piece in now.ground.field)}."
        case Move(start, end):
            return f"Fielder moved from {start} to {end}."
        case Bowl():
            return f"{bowler(book, now)} to bowl."
        case Bat():
            return f"{striker(book, now)} to bat."
        case Join(player, side):
            return f"{player} joins {book.side(side)}."
        case Leave(player):
            return f"{player} leaves" + (", not out." if was.settled and was.striker == player else ".")
        case Declare():
            return f"{book.side(was.side)} declared."
        case Abandon():
            return "Match abandoned."
        case Concede(side):
            return f"{book.side(side)} conceded."
        case Award(side):
            return f"Match awarded to {book.side(side)}."
        case Batted():
            scores = (f"{turn.player} {turn.runs}{'' if turn.out else ' not out'}" for turn in now.batting)
            extras = [counted(entry.extras, "extra")] if entry.extras else []
            return f"From the card of {book.side(was.side)}: {listed([*scores, *extras])}."
        case Totals():
            return "Result recorded from the totals."
        case _:
            assert_never(entry)


def _turning_points(book: Scorebook, step: Step) -> list[str]:
    before, after = step.before, step.after
    if after.result:
        return []
    if len(after.innings) > step.innings:
        first = f"{book.side(step.score.side)} {total(step.score)}"
        return [f"INNINGS BREAK: {first}. {book.side(after.now.side)} bat next; the target is {after.needed}."]
    news = ["TARGET PASSED."] if _ahead(after) and not _ahead(before) else []
    if step.delivery and not step.delivery.extra and after.now.balls % OVER == 0:
        changed = f" {after.now.bowler} bowls next." if after.now.bowler != before.now.bowler else ""
        news.append(f"End of over {after.now.balls // OVER}.{changed}")
    if step.delivery and step.delivery.out:
        news.append(f"{striker(book, after.now)} bats next.")
    return news


def _ahead(state: State) -> bool:
    return state.needed is not None and state.needed <= 0


def announce(book: Scorebook, since: int) -> list[str]:
    """A line for each entry from the index `since` on, with whatever it set off."""
    return [" ".join([recorded(book, step), *_turning_points(book, step)]) for step in book.steps[since:]]
