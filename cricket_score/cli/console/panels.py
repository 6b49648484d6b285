"""The parts of the scoreboard."""

from collections.abc import Sequence
from itertools import zip_longest

from cricket_score.cli.console.desk import Desk
from cricket_score.cli.console.text import Row, clip, flowed, pad, span
from cricket_score.english import counted
from cricket_score.match import commentary
from cricket_score.match.diagram import Diagram, Spot
from cricket_score.match.entries import overs
from cricket_score.match.game import Code, Delivery
from cricket_score.match.scorebook import Scorebook
from cricket_score.reports.render.text_board import board_lines

_LABEL = 9  # the width of "Batting  "
_SPOT = 3  # columns, as `board_lines` draws one
_WIDEST_KEY = 56
_LISTED_ROWS = 2


def score(book: Scorebook, odds: str, width: int) -> list[Row]:
    """Always five rows, so that nothing below them jumps about."""
    now, name = book.state.now, max(8, width // 4)
    first, *second = (f"{clip(book.side(each.side), name)} {commentary.total(each)}" for each in book.state.innings)
    if book.state.result:
        rows: list[Row] = [[("bold", f" {each}")] for each in (first, *second)]
        rows += [[], [("class:event", pad(f" RESULT: {_shortened(commentary.result(book), book, width)}.", width))]]
        return rows + [[]] * (5 - len(rows))
    target = f"Target {book.state.innings[0].runs + 1}   {first} " if second else "First innings "
    current = f" {second[0] if second else first} "
    spell = next((spell for spell in now.bowling if spell.player == now.bowler), None)
    figures = f"{spell.wickets} for {spell.runs} ({overs(spell.balls)})" if spell else ""
    runs = f"{turn.runs} off {counted(turn.balls or 0, 'ball')}:" if now.settled and (turn := now.batting[-1]) else ""
    batter = f"{_shortened(commentary.striker(book, now), book, width)}  {runs} "
    room = width - _LABEL - 1 - span(batter)
    return [
        [("class:score", current), ("", _right(target, width - span(current)))],
        [("", " Batting  "), ("bold", batter), ("", _latest(book.batters_balls(), room))],
        [("", f" Bowling  {_shortened(commentary.bowler(book, now), book, width)}  {figures}")],
        [("bold", f" {_shortened(commentary.chase(book), book, width)}")],
        [("", f" {_shortened(odds, book, width)}")],
    ]


def _right(text: str, width: int) -> str:
    text = clip(text, width)
    return " " * (width - span(text)) + text


def _shortened(text: str, book: Scorebook, width: int) -> str:
    """Long names give way, so that the figures after them stay in sight."""
    most = max(8, width // 4)
    long = [name for name in (book.side(0), book.side(1), *dict(book.state.players)) if span(name) > most]
    for name in sorted(long, key=len, reverse=True):
        text = text.replace(name, clip(name, most))
    return text


def _latest(balls: Sequence[Delivery], width: int) -> str:
    """As many of the last balls as fit, written as they are typed."""
    marks = [{"wide": "wd", "no-ball": "nb"}.get(ball.extra, ball.symbol.replace("·", ".")) for ball in balls[-width:]]
    text = " ".join(marks)
    return text if len(text) <= width else "< " + text[len(text) - width + 2 :].partition(" ")[2]


def board(diagram: Diagram, pictures: bool, cursor: Spot | None = None) -> list[Row]:
    *lines, headings = board_lines(diagram, pictures)
    margin = len(headings) - _SPOT * len(diagram.columns)
    rows: list[Row] = [[("", line[:margin])] for line in lines]
    for spot in sorted(diagram.spots, key=lambda spot: spot.column):
        start = margin + _SPOT * spot.column
        text = lines[spot.row][start : start + _SPOT]
        style = "class:dark" if spot.dark else "class:light"
        if cursor and cursor.name == spot.name:
            text, style = f"[{text.strip()}]" if len(text.strip()) == 1 else f">{text.strip()}", "class:cursor"
        rows[spot.row].append((style + " bold" * bool(spot.label), text))
    return [*rows, [("", headings)]]


def key(guide: Sequence[Code], width: int, height: int) -> list[Row]:
    """What to type for what happened: in one column, or in two if it is too long for that."""
    half = len(guide) if len(guide) <= height else -(-len(guide) // 2)
    left, right = guide[:half], guide[half:]
    codes = max(len(code.typed) for code in left)
    words_at = min(width, _WIDEST_KEY) - max((len(code.happened) for code in right), default=0)
    rows: list[Row] = []
    for one, other in zip_longest(left, right):
        row = [("class:code", f"{one.typed:>{codes}}"), ("", f" {one.happened}")]
        gap = words_at - codes - 1 - len(one.happened) - (len(other.typed) + 1 if other else 0)
        if gap < 1:
            return [[("", line)] for line in flowed([" ".join(code.typed for code in guide), '"help codes"'], width)]
        rows.append([*row, ("class:code", " " * gap + other.typed), ("", f" {other.happened}")] if other else row)
    return rows


def beside(left: Sequence[Row], right: Sequence[Row], at: int) -> list[Row]:
    nothing: Row = []
    return [
        [*one, ("", " " * (at - sum(span(text) for _, text in one))), *other]
        for one, other in zip_longest(left, right, fillvalue=nothing)
    ]


def in_play(desk: Desk, width: int) -> list[Row]:
    """Every match in play, unless the only one is on the board. With many, only their numbers and scores fit."""
    shown = desk.match.number if desk.match else None
    if not set(desk.playing) - {shown}:
        return []
    across = max(-(-len(desk.playing) // _LISTED_ROWS), min(len(desk.playing), width // 26), 1)
    across = min(across, max(width // 11, 1))
    cell, cells = width // across, []
    for number, stored in desk.playing.items():
        now = stored.book.state.now
        mark, runs = f"{'>' if number == shown else ' '}{number}: ", f"{now.runs}/{now.wickets}"
        room = cell - len(mark) - len(runs) - 2
        title = clip(commentary.title(stored.book), room) + " " if room > 5 else ""
        cells.append(("class:listed" + " bold" * (number == shown), pad(mark + title + runs, cell)))
    return [cells[at : at + across] for at in range(0, len(cells), across)]
