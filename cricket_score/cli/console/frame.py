"""The whole screen above the prompt, as rows that fit the window."""

from cricket_score.cli.console import panels
from cricket_score.cli.console.news import Note
from cricket_score.cli.console.placing import Placing
from cricket_score.cli.console.text import Row, apart, flowed, pad, span
from cricket_score.cli.console.umpire import Umpire
from cricket_score.club.choosing import heading
from cricket_score.games import GAMES
from cricket_score.match.scorebook import Scorebook
from cricket_score.reports.render.text_board import board_key

_LEAST_NEWS = 2  # rows; a window too low for these and the board goes without the board


def frame(umpire: Umpire, width: int, height: int, pictures: bool) -> list[Row]:
    desk, stored = umpire.desk, None if umpire.question else umpire.desk.match
    if stored:
        status = f"{stored.status.upper()}  " * (stored.status in ("adjourned", "void"))
        title = apart(f" {heading(stored)}", f"  {status}{stored.book.setup.game.title} ", width)
        top = [[("class:title", title)], *panels.score(stored.book, desk.odds(), width)]
        middle = _placing(umpire.placing, width, pictures) if umpire.placing else _board(stored.book, width, pictures)
        middle += panels.in_play(desk, width)
    else:
        top = [[("class:title", pad(f" {desk.look.club or 'cricket-score'}", width))]]
        middle = [[("", line)] for line in flowed(_welcome(umpire), width)]
    bottom = _standing(umpire, width)[: height // 4]
    spare = height - len(bottom) - _LEAST_NEWS
    if len(top) + len(middle) > spare:
        top, middle = ([], middle[: max(spare, 0)]) if umpire.placing or not stored else (top[: max(spare, 2)], [])
    room = height - len(top) - len(middle) - len(bottom)
    page = _rows(umpire.page, width) if umpire.page else []
    umpire.covers, umpire.scrolls = len(page) > room, False
    if umpire.covers:
        return [*top, *_page(umpire, page, width, room + len(middle)), *bottom]
    return [*top, *middle, *_feed(umpire, width, room), *bottom]


def _board(book: Scorebook, width: int, pictures: bool) -> list[Row]:
    game, ground = book.setup.game, book.state.now.ground
    board = panels.board(book.diagram(), pictures)
    at = _width(board[0]) + 2
    key = [[("", "Type this, when this happens:")], *panels.key(game.guide, width - at, len(board) - 1)]
    if not ground.field:
        hint = 'No field is set: "field", "field last", "field best"'
    else:
        hint = "F is a fielder; numbers count this batter's markers" if game.keeps_markers else '"help" lists the rest'
    return panels.beside(board, [*key, [("", hint)]][: len(board)], at)


def _placing(placing: Placing, width: int, pictures: bool) -> list[Row]:
    diagram = placing.diagram()
    board = panels.board(diagram, pictures, placing.cursor)
    words: list[Row] = [
        [("bold", f"Set the field: {placing.placed} of {placing.game.fielders} placed")],
        [("", f"On {placing.cursor.name}: {placing.here}")],
        [("", board_key(diagram))],
    ]
    return panels.beside(board, words, _width(board[0]) + 2)


def _width(row: Row) -> int:
    return sum(span(text) for _, text in row)


def _welcome(umpire: Umpire) -> list[str]:
    desk, question = umpire.desk, umpire.question
    if not question:
        return ["", " Which match? Type its number and Enter.", "", *desk.listing(), "", ' "new" starts another.', ""]
    games = "   ".join(f"({'*' if game is question.game else ' '}) {game.title}" for game in GAMES.values())
    ask = 'Type a player or a team and Enter, or both at once: "Ada v Ben".'
    lines = ["", " Who is playing?", "", f" {f'{question.first} against whom?' if question.first else ask}", ""]
    lines += [f" {games}    Tab changes the game.", ""]
    return lines + [f' {heading(each)} is adjourned: "match resume {each.number}".' for each in question.adjourned]


def _standing(umpire: Umpire, width: int) -> list[Row]:
    """Reminders and offers. None is a question, so none can swallow the next key."""
    rows: list[Row] = []
    stored = umpire.desk.match
    if missed := umpire.missed.words():
        rows.append([("class:trouble", apart(f" {missed}", " Esc clears this ", width))])
    if stored and not umpire.question and not umpire.placing:
        offer = {
            "finished": 'Type "pdf" to save the scorecard, "new" for another match, or - to undo.',
            "adjourned": 'Adjourned. Type "match resume" to carry on.',
            "void": 'This match counts nowhere. Type "match restore" to bring it back.',
            "open": "" if stored.book.steps else 'Toss? Type "toss", or "toss SIDE bat" or "... field". Or just score.',
        }[stored.status]
        rows += [[("class:offer", f" {line}")] for line in flowed([offer] * bool(offer), width - 1)]
    return rows


def _rows(note: Note, width: int, latest: bool = True) -> list[Row]:
    if note.tone == "plain":
        return [[("", line)] for line in flowed(note.lines, width)]
    style = f"class:{note.tone}" if latest else "bold"
    return [[(style, pad(line, width))] for line in flowed(note.lines, width)]


def _feed(umpire: Umpire, width: int, height: int) -> list[Row]:
    """The latest news, at the bottom."""
    rows = _rows(umpire.page, width) if umpire.page else []
    for note in reversed(umpire.notes):
        if note is not umpire.page:
            more = _rows(note, width, latest=not rows)
            if rows and len(more) + len(rows) >= height:  # a row is left to set it off from the board
                break
            rows = more + rows
    return ([[]] * height + rows)[len(rows) :]


def _page(umpire: Umpire, rows: list[Row], width: int, height: int) -> list[Row]:
    height = max(height - 1, 1)
    start = umpire.scrolled = max(0, min(umpire.scrolled, len(rows) - height))
    umpire.scrolls = len(rows) > height
    shown = rows[start : start + height]
    where = f"Lines {start + 1} to {start + len(shown)} of {len(rows)}. Up and Down scroll. " * umpire.scrolls
    return [*shown, *[[]] * (height - len(shown)), [("class:listed", pad(f" {where}Esc shows the board.", width))]]
