"""From a state and an entry to the next state.

Nothing here refuses: `check` does that when an entry is made, so a stricter rule cannot lock an old match.
"""

from typing import assert_never

from cricket_score.match import innings as change
from cricket_score.match.entries import (
    Abandon,
    Award,
    Ball,
    Bat,
    Batted,
    Bowl,
    Concede,
    Declare,
    Entry,
    Join,
    Leave,
    Move,
    SetField,
    Toss,
    Totals,
)  # fmt: skip
from cricket_score.match.game import Delivery
from cricket_score.match.setup import Setup
from cricket_score.match.state import Innings, Result, State, new_innings


def apply(setup: Setup, state: State, entry: Entry) -> tuple[State, Delivery | None]:
    """The next state, and for a ball what came of it."""
    if isinstance(entry, Ball):
        now = state.innings[-1]
        delivery = setup.game.judge(entry.code, now.ground, setup.rules)
        return _with(setup, state, change.delivered(now, delivery, setup.rules, state.needed)), delivery
    now, rules = state.now, setup.rules
    match entry:
        case Toss(side, bats):
            if (side == now.side) != bats:
                now = new_innings(setup, 1 - now.side, state.present)._replace(ground=now.ground)
            state = _with(setup, state._replace(toss=entry), now)
        case SetField() | Move():
            state = _with(setup, state, now._replace(ground=setup.game.place(entry, now.ground)))
        case Bowl(player):
            ground = setup.game.place(entry, now.ground)
            state = _with(setup, state, now._replace(ground=ground, named_bowler=player or now.named_bowler))
        case Bat():
            state = _with(setup, state, change.sent_in(now, entry))
        case Join(player, side):
            if (player, side) not in state.players:
                state = state._replace(players=(*state.players, (player, side)))
            present = tuple((player, *here) if at == side else here for at, here in enumerate(state.present))
            state = _with(setup, state._replace(present=present), change.joined(now, player, side))
        case Leave(player):
            present = tuple(change.without(here, player) for here in state.present)
            state = _with(setup, state._replace(present=present), change.left(now, player))
        case Declare():
            state = _with(setup, state, now._replace(ending="declared"))
        case Batted():
            state = _with(setup, state, change.from_card(now, entry, rules))
        case Totals(first, second):
            for score in first, second:
                state = _with(setup, state, change.from_score(state.now, score, rules))
        case Abandon():
            state = state._replace(result=Result("no result", played_out=False))
        case Concede(side):
            state = state._replace(result=Result("win", 1 - side, "concession", played_out=False))
        case Award(side):
            state = state._replace(result=Result("win", side, "award", played_out=state.result is not None))
        case _:
            assert_never(entry)
    return state, None


def _with(setup: Setup, state: State, now: Innings) -> State:
    """The state with its current innings changed, and the break or the result if that ended it (M1)."""
    innings, result = (*state.innings[:-1], now), state.result
    if now.ending and len(innings) == 1:
        innings = (now, new_innings(setup, 1 - now.side, state.present))
    elif now.ending:
        result = _decided(innings[0], now, setup.rules.batters)
    return State(innings, state.players, state.present, state.toss, result)


def _decided(first: Innings, second: Innings, batters: int) -> Result:
    """M8."""
    if first.runs == second.runs:
        return Result("tie")
    if first.runs > second.runs:
        return Result("win", first.side, "runs", first.runs - second.runs)
    if second.ending == "all out":
        return Result("win", second.side, "runs", second.runs - first.runs)
    return Result("win", second.side, "wickets", batters - second.wickets)
