"""The pages that anybody may see. Nothing here writes, or knows of a link."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlencode

from sqlmodel import Session
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from cricket_score.club.choosing import numbered
from cricket_score.club.seasons import chosen_season, latest_seasons
from cricket_score.errors import Refused
from cricket_score.reports.blocks import Report
from cricket_score.reports.render import render as render_file
from cricket_score.reports.scorecard import scorecard
from cricket_score.settings import Settings
from cricket_score.store import settings
from cricket_score.store.database import Database, StoreTrouble
from cricket_score.web import pages, season_pages
from cricket_score.web.feed import Feed

T = TypeVar("T")


def live_menus(page: str = "", season: str = "") -> list[list[tuple[str, str]]]:
    main, *rest = season_pages.menus(page, lambda name: _address(name, season))
    return [[("Scores", "/"), *main], *rest]


def _address(page: str, season: str) -> str:
    return f"/season/{page}" + (f"?{urlencode({'name': season})}" if season else "")


class Watching:
    def __init__(self, database: Database, feed: Feed) -> None:
        self._database, self._feed = database, feed
        self._turn = asyncio.Lock()
        self.routes = [
            Route("/", self._scoreboard),
            Route("/events", self._events),
            Route("/season/{page}", self._season),
            Route("/card/{number}.pdf", self._pdf),
            Route("/card/{number}", self._card),
        ]

    async def _slowly(self, work: Callable[[], T]) -> T:
        """One report at a time, so that a crowd of readers cannot hold up the scorers."""
        async with self._turn:
            try:
                return await run_in_threadpool(work)
            except StoreTrouble:
                raise
            except Refused as refusal:
                raise HTTPException(404, str(refusal)) from None

    async def _scoreboard(self, request: Request) -> Response:
        tiles = await self._feed.tiles()
        look = await run_in_threadpool(self._database.read, settings.look)
        return HTMLResponse(pages.render("scoreboard.html", tiles=tiles, club=look.club, menus=live_menus()))

    async def _events(self, request: Request) -> Response:
        await self._feed.tiles()
        return EventSourceResponse(self._feed.events())

    async def _season(self, request: Request) -> Response:
        page, name = request.path_params["page"], request.query_params.get("name", "")
        if page not in season_pages.PAGES:
            raise HTTPException(404)
        return HTMLResponse(await self._slowly(lambda: self._database.read(_season_page, page, name)))

    async def _card(self, request: Request) -> Response:
        number = _number(request)

        def page() -> str:
            report, look, season = self._database.read(_card, number)
            return pages.report_page(report, look, live_menus("", season), pdf=f"/card/{number}.pdf")

        return HTMLResponse(await self._slowly(page))

    async def _pdf(self, request: Request) -> Response:
        number = _number(request)

        def document() -> bytes:
            report, look, _ = self._database.read(_card, number)
            return render_file(report, "pdf", look).content

        headers = {
            "content-disposition": f'inline; filename="card-{number}.pdf"',
            "content-security-policy": "frame-ancestors 'none'",  # a stricter one stops some browsers' PDF viewers
        }
        return Response(await self._slowly(document), headers=headers, media_type="application/pdf")


def _number(request: Request) -> int:
    text: str = request.path_params["number"]
    if not (text.isascii() and text.isdigit() and len(text) < 12):
        raise HTTPException(404)
    return int(text)


def _card(session: Session, number: int) -> tuple[Report, Settings, str]:
    stored, look = numbered(session, number), settings.look(session)
    return scorecard(stored.book, stored.details, look, number), look, stored.details.season


def _season_page(session: Session, page: str, name: str) -> str:
    season, look = chosen_season(session, name), settings.look(session)
    menus = live_menus(page, name)
    if others := [other.name for other in latest_seasons(session) if other.id != season.id]:
        menus.append([(other, _address(page, other)) for other in others])
    matches = season_pages.season_matches(session, season) if page == "cards" else []
    cards = {season_pages.card_label(match.summary.number): f"/card/{match.summary.number}" for match in matches}
    return pages.report_page(season_pages.season_page(session, season, page, look), look, menus, cards)
