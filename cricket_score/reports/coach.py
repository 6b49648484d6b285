"""The coach's pages: the advised field, the odds, a match's analysis and a player's shot map."""

from typing import Any, NamedTuple

from cricket_score.coach.advice import Advice
from cricket_score.coach.odds import Odds, Swing, odds_line, percent, swings, turning_ball
from cricket_score.english import counted, listed
from cricket_score.match import commentary
from cricket_score.match.chances import Counts
from cricket_score.match.entries import OVER
from cricket_score.match.game import Game
from cricket_score.match.house_rules import in_force
from cricket_score.match.scorebook import Scorebook, Step
from cricket_score.reports.blocks import (
    Beside,
    Block,
    Board,
    Chart,
    Column,
    Figure,
    NewPage,
    Report,
    Series,
    Table,
    Text,
)

_BIGGEST_SWINGS = 5


class Analysis(NamedTuple):
    blocks: list[Block]
    data: dict[str, Any]  # its JSON form


def advice_lines(advice: Advice) -> list[str]:
    """What the advised field costs, then any moves to get there: short enough for the console."""
    best = f"{advice.expected_runs:.2f} runs a wicket"
    if advice.present_runs is None:
        return [f"The best field concedes {best}."]
    if not advice.moves:
        return [f"No field does better than the present one, which concedes {best}."]
    if f"{advice.present_runs:.2f}" == f"{advice.expected_runs:.2f}":
        return [f"The present field concedes {best}, and the best is too little better to be worth a move."]
    moves = listed(f"{start} to {end}" for start, end in advice.moves)
    return [
        f"The best field concedes {best}, and the present one {advice.present_runs:.2f}.",
        f"It takes {counted(len(advice.moves), 'move')}: {moves}.",
    ]


def advice_report(book: Scorebook, advice: Advice, subtitle: str = "") -> Report:
    """`subtitle` names the match, if there is one."""
    game, rules = book.setup.game, book.setup.rules
    cost, *moves = advice_lines(advice)
    blocks: list[Block] = [Text(cost, "lead"), *map(Text, moves)]
    if book.state.result:
        blocks.append(Text("The match is over, so this is a field for next time."))
    elif advice.moves or advice.present_runs is None:
        blocks.append(Text(advice.line, label="To set it, enter:"))
    grounds = [("Present field", book.state.now.ground)] if advice.moves else []
    grounds.append(("Best field", advice.ground))
    blocks.append(Beside([[Board(game.diagram(ground, rules), title, width=80)] for title, ground in grounds]))
    blocks.append(_small_print(advice.basis))
    data = {
        "player": advice.player or None,
        "field": list(advice.field),
        "expected_runs": advice.expected_runs,
        "present_runs": advice.present_runs,
        "moves": [{"from": start, "to": end} for start, end in advice.moves],
        "entry": advice.line,
        "basis": list(advice.basis),
    }
    title = f"The best field against {advice.player}" if advice.player else "The best field"
    return Report(title, subtitle or game.title, blocks, data)


def odds_report(book: Scorebook, odds: Odds, subtitle: str = "") -> Report:
    blocks: list[Block] = [Text(odds_line(book, odds), "lead"), Text(f"{commentary.scoreline(book)}.")]
    if chase := commentary.chase(book):
        blocks.append(Text(chase))
    blocks.append(_small_print(odds.basis))
    data = {**_chances(book, odds), "basis": list(odds.basis)}
    return Report(commentary.title(book), subtitle or book.setup.game.title, blocks, data)


def _small_print(basis: tuple[str, ...]) -> Text:
    return Text(" ".join(basis), "small", "How it is worked out.")


def _chances(book: Scorebook, odds: Odds) -> dict[str, Any]:
    return {
        "win": {book.side(side): chance if odds.known else None for side, chance in enumerate(odds.win)},
        "tie": odds.tie if odds.known else None,
    }


def analysis_blocks(book: Scorebook, club_counts: Counts) -> Analysis:
    """A page for the end of a scorecard: the odds through the match, and the ball that turned it."""
    through = swings(book, club_counts)
    turning = turning_ball(book, through)
    data = {
        "odds": [
            {"number": each.number, "innings": each.step.innings, **_chances(book, each.after)} for each in through
        ],
        "turning_ball": turning.number if turning else None,
    }
    blocks: list[Block] = [NewPage("How the match turned", commentary.title(book))]
    if not through:
        scored = any(step.delivery for step in book.steps)
        why = "The innings are too long to work out" if scored else "No ball of this match is recorded"
        return Analysis([*blocks, Text(f"{why}, so there are no odds to follow.")], data)
    blocks += [Text(_turn(book, turning), "lead"), _chart(book, through)]
    if turning:
        blocks.append(_biggest(book, through))
    if any(innings.source != "balls" for innings in book.state.innings):
        blocks.append(Text("One innings came from a paper card, so only the other is followed.", "small"))
    blocks.append(_small_print(through[0].before.basis))
    return Analysis(blocks, data)


def _over(step: Step) -> str:
    """The over and its ball, as commentators count them: the first over's last is 0.6."""
    whole, part = divmod(step.before.now.balls, OVER)
    return f"{whole}.{part + 1}"


def _happened(step: Step) -> str:
    assert step.delivery
    return f"{step.before.now.bowler} to {step.before.now.striker}: {step.delivery.words}"


def _turn(book: Scorebook, swing: Swing | None) -> str:
    if swing is None:
        return "No one ball turned this match."
    side = int(swing.gain(1) > 0)
    opening = "The ball that turned it" if book.state.result else "The biggest swing so far"
    # A ball that ties the match ends both sides' chances, so the news is the other side's loss.
    if swing.after.win[side] <= swing.before.win[side]:
        side = 1 - side
    return (
        f"{opening} was {_over(swing.step)} of the {('first', 'second')[swing.step.innings - 1]} innings. "
        f"{_happened(swing.step)}. The chance of a win for {book.side(side)} went from "
        f"{percent(swing.before.win[side])} to {percent(swing.after.win[side])}."
    )


def _chart(book: Scorebook, through: list[Swing]) -> Chart:
    side = book.state.innings[0].side
    series = []
    for number, innings in enumerate(book.state.innings, 1):
        own = [(at, swing) for at, swing in enumerate(through, 1) if swing.step.innings == number]
        if own:
            points = [(at, 100 * swing.after.win[side]) for at, swing in own]
            wickets = [
                point for point, (_, swing) in zip(points, own, strict=True)
                if swing.step.delivery and swing.step.delivery.out
            ]  # fmt: skip
            start = (own[0][0] - 1, 100 * own[0][1].before.win[side])
            series.append(Series(f"{book.side(innings.side)} batting (rings are wickets)", [start, *points], wickets))
    chances = [through[0].before.win[side], *(swing.after.win[side] for swing in through)]
    summary = (
        f"It began at {percent(chances[0])}, was {percent(min(chances))} at its lowest and {percent(max(chances))} "
        f"at its highest, and was {percent(chances[-1])} after the last ball."
    )
    return Chart(f"The chance of a win for {book.side(side)}", "Deliveries", "Per cent", series, summary, 100, 85)


def _biggest(book: Scorebook, through: list[Swing]) -> Table:
    side = book.state.innings[0].side
    biggest = sorted(through, key=lambda swing: -abs(swing.gain(side)))[:_BIGGEST_SWINGS]
    return Table(
        (
            Column("Batting", "left", grow=1),
            Column("Over"),
            Column("Ball", "left", grow=3),
            Column("Score"),
            Column("Before"),
            Column("After"),
        ),
        [
            (
                book.side(swing.step.score.side),
                _over(swing.step),
                _happened(swing.step),
                f"{swing.step.score.runs}/{swing.step.score.wickets}",
                *(Figure(odds.win[side], percent(odds.win[side])) for odds in (swing.before, swing.after)),
            )
            for swing in sorted(biggest, key=lambda swing: swing.number)
        ],
        "The biggest swings",
        notes=[f"Before and after are the chance of a win for {book.side(side)}."],
    )


def shot_map(game: Game, counts: Counts) -> Board | None:
    """Where a player's balls landed; None if none has a recorded place."""
    landed = game.landings(counts)
    if not landed:
        return None
    diagram = game.diagram(game.opening, in_force(game.house_rules, {}), landed)
    most = sorted(landed, key=lambda spot: (-landed[spot], spot))
    description = f"Shots: {listed(f'{landed[spot]} on {spot}' for spot in most)}."
    key = f"{game.landing_key} {counted(sum(landed.values()), 'ball')} in all."
    spots = tuple(spot._replace(note="") for spot in diagram.spots)  # a position's number would look like a count
    return Board(diagram._replace(spots=spots, description=description), "Shot map", key, width=70)
