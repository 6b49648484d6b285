"""A season's pages, the same on the laptop's server and on the published site."""

from collections.abc import Callable
from dataclasses import replace

from sqlmodel import Session

from cricket_score.league.statistics import BOARDS
from cricket_score.match.setup import KINDS
from cricket_score.match.summary import Listed
from cricket_score.reports.blocks import Report, Table
from cricket_score.reports.lists import matches_report
from cricket_score.settings import Settings
from cricket_score.store.seasons import Season
from cricket_score.store.summaries import counts, listing
from cricket_score.views.league import fixtures_view, leaders_view, table_view

MENU = {"table": "Table", "fixtures": "Fixtures", "batting": "Leaders", "cards": "Cards"}
PAGES = tuple(dict.fromkeys([*MENU, *BOARDS]))


def menus(page: str, address: Callable[[str], str]) -> list[list[tuple[str, str]]]:
    main = [(words, address(name)) for name, words in MENU.items()]
    return [main, [(board.title, address(name)) for name, board in BOARDS.items()]] if page in BOARDS else [main]


def season_matches(session: Session, season: Season) -> list[Listed]:
    """The latest first, and none that is void."""
    return listing(session, *counts([season.id], KINDS))[::-1]


def card_label(number: object) -> str:
    """The words that lead to a card. A bare number would turn every like number on a page into a link."""
    return f"Card {number}"


def season_page(session: Session, season: Season, page: str, look: Settings) -> Report:
    if page in BOARDS:
        return leaders_view(session, season, page, look)
    return {"table": table_view, "fixtures": fixtures_view, "cards": _cards}[page](session, season, look)


def _cards(session: Session, season: Season, look: Settings) -> Report:
    report = matches_report(season_matches(session, season), look, season.name)
    blocks = [
        replace(block, rows=[[card_label(number), *rest] for number, *rest in block.rows])
        if isinstance(block, Table)
        else block
        for block in report.blocks
    ]
    return replace(report, blocks=blocks)
