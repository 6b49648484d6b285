"""A match's scorecard: its result, each innings' batting and bowling, and pictures of the play."""

from collections.abc import Iterator

from cricket_score.english import counted, joined
from cricket_score.league.statistics import STATISTICS
from cricket_score.match import commentary
from cricket_score.match.entries import Join, Leave, overs
from cricket_score.match.scorebook import Scorebook, shots
from cricket_score.match.setup import Details, Kind
from cricket_score.match.state import Batting, Innings
from cricket_score.match.summary import Figures, card
from cricket_score.reports import blocks
from cricket_score.reports.blocks import Beside, Block, Cell, Column, Report, Table, Text
from cricket_score.reports.formatting import statistic_cell
from cricket_score.reports.rules import house_rules
from cricket_score.settings import Settings


def scorecard(book: Scorebook, details: Details, settings: Settings, number: int | None = None) -> Report:
    """Report a match, finished or not, on one page. `number` is its number in the club, if it has one."""
    game, state = book.setup.game, book.state
    about = [
        game.title,
        settings.date(details.date),
        details.season,
        "" if details.kind == Kind.LEAGUE else details.kind.title(),
        f"Match {number}" if number else "",
        details.venue,
    ]
    lead = commentary.result(book) or f"Not finished. {commentary.chase(book)}".strip()
    if details.void:
        lead = f"VOID: this match counts nowhere. {lead}"
    parts: list[Block] = [Text(lead, "lead")]
    if preamble := " ".join(_preamble(book, details)):
        parts.append(Text(preamble))
    shown = [(at, innings) for at, innings in enumerate(state.innings, 1) if innings.begun or innings.ending]
    for at, innings in shown:
        parts += _innings(book, at, innings)
    if book.balls(1) or book.balls(2):
        parts += [_pictures(book), Text(f"{game.symbols}. {game.grading}".strip(), "small", "Ball by ball:")]
    parts.append(blocks.Blanks([f"Umpire ({details.umpire})" if details.umpire else "Umpire", "Date"]))
    data = card(book, details) | ({"match": number} if number else {})
    return Report(commentary.title(book), joined(*about), parts, data, one_page=True)


def _preamble(book: Scorebook, details: Details) -> Iterator[str]:
    """Give a sentence each for the toss, the house rules, players who came or went, and the notes."""
    if book.state.toss:
        yield commentary.toss(book, book.state.toss)
    if house := house_rules(book.setup.game, book.setup.rules):
        yield f"House rules: {house}."
    for step in book.steps:
        if isinstance(step.entry, Join | Leave):
            what = f"joined {book.side(step.entry.side)}" if isinstance(step.entry, Join) else "left"
            player = book.setup.player(step.entry.player)
            yield f"{player} {what} at {step.score.runs}/{step.score.wickets} in innings {step.innings}."
    if details.notes:
        yield f"Notes: {details.notes}"


def _innings(book: Scorebook, at: int, innings: Innings) -> list[Block]:
    """Give the blocks of innings 1 or 2, with as much as was recorded of it."""
    stopped_on_winning = at == 2 and innings.ending in ("target", "declared")
    grade = book.setup.game.grade(innings.runs) if innings.ending and not stopped_on_winning else ""
    total = commentary.total(innings) + (f", a {grade} total" if grade else "")
    parts: list[Block] = [blocks.Heading(book.side(innings.side), total)]
    if innings.source == "result":
        return [*parts, Text("From a paper result: only the total is known.", "small")]
    parts.append(_batting_table(book, at, innings))
    falls = [
        f"{wicket}–{fall.runs}" + ("" if fall.balls is None else f"\u00a0({overs(fall.balls)})")
        for wicket, fall in enumerate(innings.fall, 1)
        if fall.runs is not None
    ]
    fall_of_wickets = [Text(", ".join(falls), "plain", "Fall of wickets:")] if falls else []
    if innings.source == "batted":
        return [*parts, *fall_of_wickets, Text("From a paper card: only the runs of each turn are known.", "small")]
    return [*parts, Beside([[_bowling_table(book, innings)], fall_of_wickets], (3, 2))]


def _how_out(turn: Batting) -> str:
    if not turn.bowler:
        return turn.out or "not out"
    if turn.out == "bowled":
        return f"bowled by {turn.bowler}"
    return f"{turn.out} {turn.fielder}".strip() + f", b {turn.bowler}"


def _batting_table(book: Scorebook, at: int, innings: Innings) -> Table:
    game = book.setup.game
    columns = [
        Column(game.batter_heading, "left"),
        Column("Player", "left", grow=2),
        Column("How out", "left", grow=4),
        Column("Runs", strong=True),
        Column("Balls"),
        Column("4s"),
        Column("6s"),
        Column("Ball by ball", "left", grow=4),
    ]
    symbols = [" ".join(delivery.symbol for delivery in turn) for turn in book.turns(at)]
    rows: list[list[Cell]] = [
        [turn.batter, turn.player, _how_out(turn), turn.runs, turn.balls, turn.fours, turn.sixes, balls]
        for turn, balls in zip(innings.batting, symbols or ["" for _ in innings.batting], strict=True)
    ]
    by_ball = innings.source == "balls"
    kinds = f"{counted(innings.wides, 'wide')}, {counted(innings.no_balls, 'no-ball')}" if by_ball else ""
    ending = "all out" if innings.ending == "all out" else f"for {counted(innings.wickets, 'wicket')}"
    totals: list[list[Cell]] = []
    if game.has_extras:
        totals.append([None, "Extras", kinds, innings.extras, None, None, None, None])
    totals.append([None, "Total", ending, innings.runs, innings.balls if by_ball else None, None, None, None])
    kept = len(columns) if by_ball else 4  # a paper card has nothing after the runs
    return Table(columns[:kept], [row[:kept] for row in rows], totals=[row[:kept] for row in totals])


def _bowling_table(book: Scorebook, innings: Innings) -> Table:
    shown = [STATISTICS[name] for name in ("overs", "conceded", "wickets", "economy")]
    has_extras = book.setup.game.has_extras
    headings = ["Overs", "Runs", "Wkts", "Econ", *(["Wd", "Nb"] if has_extras else [])]
    rows = []
    for spell in innings.bowling:
        line = Figures(
            spell.player,
            balls_bowled=spell.balls,
            conceded=spell.runs,
            timed_conceded=spell.runs,
            wickets=spell.wickets,
        )
        extras = [spell.wides, spell.no_balls] if has_extras else []
        rows.append([spell.player, *(statistic_cell(each, line) for each in shown), *extras])
    return Table([Column("Bowler", "left", grow=1), *map(Column, headings)], rows)


def _pictures(book: Scorebook) -> Beside:
    """Set each innings' board beside the chart of runs against balls."""
    setup = book.setup
    boards: list[list[Block]] = []
    worms = []
    for at, innings in enumerate(book.state.innings, 1):
        steps = book.balls(at)
        markers = setup.game.keeps_markers and not innings.ending and not book.state.result
        landed = shots(book.batters_balls() if markers else (step.delivery for step in steps))
        if innings.ground.field or landed:
            diagram = setup.game.diagram(innings.ground, setup.rules, landed)
            numbers = "Numbers count this batter's markers." if markers else "Numbers count shots."
            key = ["The last field." if innings.ground.field else "", numbers if landed else ""]
            boards.append(
                [blocks.Board(diagram, f"{book.side(innings.side)} batting", " ".join(key).strip(), width=52)]
            )
        if steps:
            points = [(step.score.balls, step.score.runs) for step in steps]
            wickets = [point for point, step in zip(points, steps, strict=True) if step.delivery and step.delivery.out]
            worms.append(blocks.Series(book.side(innings.side), [(0, 0), *points], wickets))
    worm = blocks.Chart("Runs worm (rings are wickets)", "Balls", "Runs", worms, height=48)
    return Beside([*boards, [worm]], shares=[*(2 for _ in boards), 3])
