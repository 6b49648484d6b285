"""What deliveries, paper cards and changes of player do to an innings (M4, M5, M9, M11)."""

from cricket_score.match.entries import Bat, Batted
from cricket_score.match.game import Delivery
from cricket_score.match.rules import Rules
from cricket_score.match.score import OVER, Score
from cricket_score.match.state import Batting, Bowling, Ending, Fall, Innings


def without(queue: tuple[str, ...], player: str) -> tuple[str, ...]:
    return tuple(other for other in queue if other != player)


def _served(queue: tuple[str, ...], player: str) -> tuple[str, ...]:
    return queue if queue[-1] == player else (*without(queue, player), player)


def _batting(innings: Innings, delivery: Delivery) -> tuple[Batting, ...]:
    if innings.settled:
        earlier, turn = innings.batting[:-1], innings.batting[-1]
    else:
        earlier, turn = innings.batting, Batting(innings.batter, innings.striker)
    turn = Batting(
        turn.batter,
        turn.player,
        turn.runs + delivery.runs,
        (turn.balls or 0) + (not delivery.extra),
        (turn.fours or 0) + (delivery.runs == 4),
        (turn.sixes or 0) + (delivery.runs == 6),
        delivery.out,
        innings.bowler if delivery.out else None,
        delivery.fielder if delivery.out else "",
    )
    return (*earlier, turn)


def _bowling(innings: Innings, delivery: Delivery) -> tuple[Bowling, ...]:
    bowler, spells = innings.bowler, innings.bowling
    at = next((at for at, spell in enumerate(spells) if spell.player == bowler), len(spells))
    spell = spells[at] if at < len(spells) else Bowling(bowler)
    spell = Bowling(
        bowler,
        spell.balls + (not delivery.extra),
        spell.runs + delivery.runs + bool(delivery.extra),
        spell.wickets + bool(delivery.out),
        spell.wides + (delivery.extra == "wide"),
        spell.no_balls + (delivery.extra == "no-ball"),
    )
    return (*spells[:at], spell, *spells[at + 1 :])


def delivered(innings: Innings, delivery: Delivery, rules: Rules, needed: int | None) -> Innings:
    striker, bowler, out = innings.striker, innings.bowler, bool(delivery.out)
    scored = delivery.runs + bool(delivery.extra)
    runs, wickets, balls = innings.runs + scored, innings.wickets + out, innings.balls + (not delivery.extra)
    over_ended = not delivery.extra and balls % OVER == 0
    ending: Ending = ""
    if wickets >= rules.batters:
        ending = "all out"
    elif needed is not None and scored >= needed and rules["chase"] == "stop":
        ending = "target"
    elif over_ended and balls // OVER == rules.overs:
        ending = "overs"
    return Innings(
        side=innings.side,
        order=innings.order,
        ground=innings.ground,
        to_bat=_served(innings.to_bat, striker),
        to_bowl=_served(innings.to_bowl, bowler),
        runs=runs,
        wickets=wickets,
        balls=balls,
        wides=innings.wides + (delivery.extra == "wide"),
        no_balls=innings.no_balls + (delivery.extra == "no-ball"),
        batting=_batting(innings, delivery),
        bowling=_bowling(innings, delivery),
        fall=(*innings.fall, Fall(runs, balls)) if out else innings.fall,
        named_striker="" if out else striker,
        settled=not out,
        named_bowler="" if over_ended and rules["bowlers"] == "rotate" else bowler,
        ending=ending,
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
