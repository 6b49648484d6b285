"""From a state and an entry to the next state.

Nothing here refuses: `check` does that when an entry is made, so a stricter rule cannot lock an old match.
"""

from functools import lru_cache
from typing import assert_never

from cricket_score.match.entries import (
    OVER,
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
    Score,
    SetField,
    Toss,
    Totals,
)
from cricket_score.match.game import Delivery
from cricket_score.match.house_rules import Rules
from cricket_score.match.setup import Setup
from cricket_score.match.state import Batting, Bowling, Ending, Fall, Innings, Result, State, new_innings


def without(queue: tuple[str, ...], player: str) -> tuple[str, ...]:
    return tuple(other for other in queue if other != player)


@lru_cache(maxsize=4096)
def _served(queue: tuple[str, ...], player: str) -> tuple[str, ...]:
    return queue if queue[-1] == player else (*without(queue, player), player)


def _batting(innings: Innings, delivery: Delivery, striker: str, bowler: str) -> tuple[Batting, ...]:
    if innings.settled:
        earlier = innings.batting[:-1]
        batter, player, runs, balls, fours, sixes, _, _, _ = innings.batting[-1]
    else:
        earlier, batter, player, runs, balls, fours, sixes = innings.batting, innings.batter, striker, 0, 0, 0, 0
    hit, out = delivery.runs, delivery.out
    turn = Batting(
        batter,
        player,
        runs + hit,
        (balls or 0) + (not delivery.extra),
        (fours or 0) + (hit == 4),
        (sixes or 0) + (hit == 6),
        out,
        bowler if out else None,
        delivery.fielder if out else "",
    )
    return (*earlier, turn)


def _bowling(spells: tuple[Bowling, ...], delivery: Delivery, bowler: str) -> tuple[Bowling, ...]:
    at = 0
    for spell in spells:
        if spell.player == bowler:
            break
        at += 1
    else:
        spell = Bowling(bowler)
    _, balls, runs, wickets, wides, no_balls = spell
    if extra := delivery.extra:
        runs, wides, no_balls = runs + 1, wides + (extra == "wide"), no_balls + (extra == "no-ball")
    spell = Bowling(bowler, balls + (not extra), runs + delivery.runs, wickets + bool(delivery.out), wides, no_balls)
    return (*spells[:at], spell, *spells[at + 1 :])


def delivered(setup: Setup, innings: Innings, delivery: Delivery, needed: int | None) -> Innings:
    """This runs for every ball ever replayed, so it builds its tuples by position, which is much the quickest."""
    rules = setup.rules
    striker, bowler, out, extra = innings.striker, innings.bowler, bool(delivery.out), delivery.extra
    scored = delivery.runs + bool(extra)
    runs, wickets, balls = innings.runs + scored, innings.wickets + out, innings.balls + (not extra)
    over_ended = not extra and balls % OVER == 0
    ending: Ending = ""
    if wickets >= rules.batters:
        ending = "all out"
    elif needed is not None and scored >= needed and rules["chase"] == "stop":
        ending = "target"
    elif over_ended and balls // OVER == rules.overs:
        ending = "overs"
    named_striker, settled = "" if out else striker, not out
    named_bowler = "" if over_ended and rules["bowlers"] == "rotate" else bowler
    return Innings(
        innings.side,
        innings.order,
        innings.ground,
        _served(innings.to_bat, striker),
        _served(innings.to_bowl, bowler),
        runs,
        wickets,
        balls,
        innings.wides + (extra == "wide"),
        innings.no_balls + (extra == "no-ball"),
        _batting(innings, delivery, setup.player(striker), setup.player(bowler)),
        _bowling(innings.bowling, delivery, setup.player(bowler)),
        (*innings.fall, Fall(runs, balls)) if out else innings.fall,
        named_striker,
        settled,
        named_bowler,
        ending,
    )


def sent_in(innings: Innings, entry: Bat) -> Innings:
    order, at = innings.order, innings.wickets
    if entry.batter in order[at:]:
        later = order.index(entry.batter, at)
        order = (*order[:at], entry.batter, *order[at:later], *order[later + 1 :])
    return innings._replace(order=order, named_striker=entry.player or innings.named_striker)


def joined(innings: Innings, player: str, side: int) -> Innings:
    if side == innings.side:
        return innings._replace(to_bat=(player, *innings.to_bat))
    return innings._replace(to_bowl=(player, *innings.to_bowl))


def left(innings: Innings, player: str) -> Innings:
    if player == innings.named_striker:
        innings = innings._replace(named_striker="", settled=False)
    if player == innings.named_bowler:
        innings = innings._replace(named_bowler="")
    return innings._replace(to_bat=without(innings.to_bat, player), to_bowl=without(innings.to_bowl, player))


def from_card(setup: Setup, innings: Innings, card: Batted) -> Innings:
    for number, runs in enumerate(card.runs, 1):
        out = not (card.last_not_out and number == len(card.runs))
        total = innings.runs + runs
        turn = Batting(innings.batter, setup.player(innings.striker), runs, None, None, None, "out" if out else None)
        innings = innings._replace(
            runs=total,
            wickets=innings.wickets + out,
            batting=(*innings.batting, turn),
            fall=(*innings.fall, Fall(None if card.extras else total, None)) if out else innings.fall,
            to_bat=_served(innings.to_bat, innings.striker),
            named_striker="",
        )
    return innings._replace(
        runs=innings.runs + card.extras,
        ending="all out" if innings.wickets >= setup.rules.batters else "declared",
        source="batted",
        balls_known=False,
    )


def from_score(innings: Innings, score: Score, rules: Rules) -> Innings:
    wickets = rules.batters if score.wickets is None else score.wickets
    all_out = score.all_out or wickets >= rules.batters
    return innings._replace(
        runs=score.runs,
        wickets=wickets,
        balls=score.balls or 0,
        ending="all out" if all_out else "declared" if score.declared else "closed",
        source="result",
        balls_known=score.balls is not None,
    )


def apply(setup: Setup, state: State, entry: Entry) -> tuple[State, Delivery | None]:
    """The next state, and for a ball what came of it."""
    if isinstance(entry, Ball):
        now = state.innings[-1]
        delivery = setup.game.judge(entry.code, now.ground, setup.rules)
        return _with(setup, state, delivered(setup, now, delivery, state.needed)), delivery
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
            state = _with(setup, state, sent_in(now, entry))
        case Join(player, side):
            if (player, side) not in state.players:
                state = state._replace(players=(*state.players, (player, side)))
            present = tuple((player, *here) if at == side else here for at, here in enumerate(state.present))
            state = _with(setup, state._replace(present=present), joined(now, player, side))
        case Leave(player):
            present = tuple(without(here, player) for here in state.present)
            state = _with(setup, state._replace(present=present), left(now, player))
        case Declare():
            state = _with(setup, state, now._replace(ending="declared"))
        case Batted():
            state = _with(setup, state, from_card(setup, now, entry))
        case Totals(first, second):
            for score in first, second:
                state = _with(setup, state, from_score(state.now, score, rules))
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
