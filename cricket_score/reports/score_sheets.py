"""Score sheets to fill in with a pencil. Each line of one is a line to type."""

from collections.abc import Sequence
from itertools import cycle

from cricket_score.english import joined
from cricket_score.match.game import Game
from cricket_score.match.house_rules import Rules
from cricket_score.match.setup import Side
from cricket_score.reports.blocks import Blanks, Block, Cell, Column, Heading, NewPage, Report, Table, Text
from cricket_score.reports.rules import house_rules

_ROOM = 150  # millimetres for the batters' rows of both innings
_NOBODY = Side("", ())


def blank_sheets(game: Game, rules: Rules, pairings: Sequence[tuple[Side, Side, str]], subtitle: str = "") -> Report:
    """Make a score sheet for each pairing (its two sides and its board), or with none a sheet with no names."""
    pages = [_page(game, rules, *pairing, subtitle) for pairing in pairings or [(_NOBODY, _NOBODY, "")]]
    first, *blocks = (block for page in pages for block in page)
    assert isinstance(first, NewPage)
    data = {"game": game.name, "rows": [{"sides": [one.name, other.name]} for one, other, _ in pairings]}
    return Report(first.title, first.subtitle, blocks, data, one_page=True)


def _page(game: Game, rules: Rules, first: Side, second: Side, board: str, subtitle: str) -> list[Block]:
    where = f"Board {board}" if board else ""
    about = [game.title if first.name else "", subtitle, where, house_rules(game, rules)]
    title = f"{first.name} v {second.name}" if first.name else f"{game.title} score sheet"
    codes = "  ".join(f"[{line.typed}]\u00a0{line.happened}." for line in game.guide if line.on_paper)
    extras = " extras 4" if game.has_extras else ""
    return [
        NewPage(title, joined(*about)),
        Blanks(["Toss won by", "Chose to (bat or field)", "Date"]),
        *_innings(game, rules, first),
        *_innings(game, rules, second),
        Text(codes, "small", "Codes:"),
        Text(
            "start the match, type the toss, then take the innings in the order they were played. "
            f'Type each line of balls as it stands, or just the Runs column: "batted 12 0 7 3*{extras}" '
            '(* for not out). For the totals alone: "result 34/8 (5.1) v 29/8 (4.3)".',
            "small",
            "To type it in,",
        ),
        Blanks(["Winner", "Umpire"]),
    ]


def _innings(game: Game, rules: Rules, side: Side) -> list[Block]:
    columns = [
        Column(game.batter_heading, "left"),
        Column("Player", "left", grow=2),
        Column("Balls: a code for each, with spaces between", "left", grow=7),
        Column("Runs", "centre", grow=1),
    ]
    turns = zip(range(rules.batters), cycle(game.batters), cycle(side.players or ("",)), strict=False)
    rows: list[list[Cell]] = [[batter, player, None, None] for _, batter, player in turns]
    closing = ["Extras", "Total"] if game.has_extras else ["Total"]
    if rules.overs:
        closing.append("Overs")  # net run rate needs them
    rows += ([None, word, None, None] for word in closing)
    height = max(5.5, min(9, _ROOM / 2 / len(rows)))
    return [
        Heading(side.name or "Side: " + "_" * 30, "batted  ☐ first  ☐ second"),
        Table(columns, rows, ruled=True, write_in=height),
    ]
