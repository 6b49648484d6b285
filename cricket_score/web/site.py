"""A season as a static site: one flat folder, with relative links and no script."""

import html
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.choosing import numbered
from cricket_score.club.seasons import chosen_season
from cricket_score.match.game import Game
from cricket_score.match.setup import Details
from cricket_score.reports.blocks import Column, Report, Table
from cricket_score.reports.formatting import one_table
from cricket_score.reports.render import render
from cricket_score.reports.scorecard import scorecard
from cricket_score.store import settings
from cricket_score.store.directory import directory
from cricket_score.store.discretion import drop_reasons_and_groups
from cricket_score.store.fixtures import fixtures
from cricket_score.store.matches import Stored
from cricket_score.store.seasons import seasons
from cricket_score.views.player import player_view
from cricket_score.web import pages, season_pages
from cricket_score.web.short_names import giving_away, shorten_everyone, shortened, within_titles

_SEVERAL = re.compile(r" ?(?:[,;&+]|\band\b) ?")


class Site(NamedTuple):
    season: str
    files: dict[str, bytes]
    shortened_sides: list[str]  # as the club spells them, for the publisher to check
    warnings: list[str]


def _address(page: str) -> str:
    return "index.html" if page == "table" else f"{page}.html"


def build(session: Session, name: str | None, game: Game | None, full_names: bool) -> Site:
    """Renames the players unless `full_names`, so it is for `Database.rehearse`."""
    season, look = chosen_season(session, name, game), settings.look(session)
    title = season.name
    numbers = [match.summary.number for match in season_pages.season_matches(session, season)]
    matches = [numbered(session, number) for number in numbers]
    sides = dict.fromkeys(side.name for stored in matches for side in stored.book.setup.sides)
    sides |= dict.fromkeys(side for _, one, other, _, _ in fixtures(session, season.id) for side in (one, other))
    short: dict[str, str] = {}
    warnings: list[str] = []
    if not full_names:
        short = shorten_everyone(session, (stored.book for stored in matches))
        drop_reasons_and_groups(session)
        season = next(renamed for renamed in seasons(session) if renamed.id == season.id)
        look = replace(look, club=within_titles(short)(look.club))
        matches = [numbered(session, number) for number in numbers]

    players = _players(session, matches)
    links = {**players, **{season_pages.card_label(number): f"card-{number}.html" for number in numbers}}
    files = {"site.css": pages.assets()["site.css"], "report.css": pages.assets()["report.css"]}

    def add(file: str, report: Report, page: str = "", pdf: str = "") -> None:
        main, *rest = season_pages.menus(page, _address)
        menus = [[*main, ("Players", "players.html")], *rest]
        # `asset` makes each stylesheet's address its bare name.
        files[file] = pages.report_page(report, look, menus, links, pdf=pdf, asset=str).encode("utf-8")

    for page in season_pages.PAGES:
        add(_address(page), season_pages.season_page(session, season, page, look), page)
    roll = Table([Column("Player", "left", grow=1)], [[player] for player in players])
    add("players.html", one_table("Players", season.name, roll, {}, "Nobody has batted or bowled yet."))
    for player, file in players.items():
        add(file, player_view(session, player, look))
    for stored in matches:
        details = stored.details if full_names else _discreet(stored.details, short)
        card, pdf = scorecard(stored.book, details, look, stored.number), f"card-{stored.number}.pdf"
        add(f"card-{stored.number}.html", card, pdf=pdf)
        files[pdf], said = render(card, "pdf", look)
        warnings += said
    warnings += _surnames_shown(session, look.club, short, files)
    changed = [side for side in sides if names.key(side) in short and shortened(side) != side]
    return Site(title, files, changed, list(dict.fromkeys(warnings)))


def _surnames_shown(session: Session, club: str, short: Mapping[str, str], files: Mapping[str, bytes]) -> list[str]:
    """Reads the finished pages, since a career reaches into every season."""
    players = set(short.values())
    teams = (name for name in directory(session).everyone() if name not in players)
    titles = giving_away([club, *(season.name for season in seasons(session)), *teams], short)
    texts = [html.unescape(page.decode("utf-8")) for file, page in files.items() if titles and file.endswith(".html")]
    shown = (title for title in titles if title == club or any(title in text for text in texts))
    return [f"{title} is published whole, and holds a player's surname." for title in shown]


def _players(session: Session, matches: list[Stored]) -> dict[str, str]:
    """Each one's page, named by number: that is safe on any disk, and gives nothing away."""
    club = directory(session)
    innings = [each for stored in matches for each in stored.book.state.innings]
    played = {club.spelled(line.player) for each in innings for line in each.batting}
    played |= {club.spelled(line.player) for each in innings for line in each.bowling}
    return {player: f"player-{club.find(player)}.html" for player in sorted(played, key=names.key)}


def _discreet(details: Details, short: Mapping[str, str]) -> Details:
    """Free text can name anybody, in any spelling, so it goes whole."""
    umpires = (short.get(names.key(name)) or shortened(name) for name in _SEVERAL.split(details.umpire) if name)
    return details._replace(umpire=", ".join(umpires), venue="", notes="")
