"""What deliveries, paper cards and changes of player do to an innings (M4, M5, M9, M11)."""

from functools import lru_cache

from cricket_score.match.entries import Bat, Batted
from cricket_score.match.game import Delivery
from cricket_score.match.rules import Rules
from cricket_score.match.score import OVER, Score
from cricket_score.match.state import Batting, Bowling, Ending, Fall, Innings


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


def delivered(innings: Innings, delivery: Delivery, rules: Rules, needed: int | None) -> Innings:
    """This runs for every ball ever replayed, so it builds its tuples by position, which is much the quickest."""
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
        _batting(innings, delivery, striker, bowler),
        _bowling(innings.bowling, delivery, bowler),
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


def from_card(innings: Innings, card: Batted, rules: Rules) -> Innings:
    for number, runs in enumerate(card.runs, 1):
        out = not (card.last_not_out and number == len(card.runs))
        total = innings.runs + runs
        turn = Batting(innings.batter, innings.striker, runs, None, None, None, "out" if out else None)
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
        ending="all out" if innings.wickets >= rules.batters else "declared",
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
