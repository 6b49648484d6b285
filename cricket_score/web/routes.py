"""The server's routes: the pages that anybody may see and the desk."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar
from urllib.parse import urlencode

import segno
from markupsafe import Markup
from pydantic import BaseModel, ConfigDict
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cricket_score.club import Club, NewMatch, SeasonRef, StoreError
from cricket_score.errors import Refused
from cricket_score.games import GAMES, find_game
from cricket_score.match import commentary
from cricket_score.match.setup import Status
from cricket_score.notation.sheets import read_players
from cricket_score.publish import pages
from cricket_score.web.live import Feed
from cricket_score.web.requests import read_body, secret_of

T = TypeVar("T")


def live_menus(
    page: str = "", season: str = "", offered: Sequence[str] = pages.SEASON_PAGES
) -> list[list[tuple[str, str]]]:
    """Make the menus of a page on the server."""
    main, *rest = pages.menus(page, offered, lambda name: _address(name, season))
    return [[("Scores", "/"), *main], *rest]


def public_routes(club: Club, feed: Feed) -> list[Route]:
    """Route the scoreboard, the season's pages and the cards. None of them writes, or knows of a link."""
    turn = asyncio.Lock()

    async def in_turn(work: Callable[[], T]) -> T:
        """Make one report at a time, so that a crowd of readers cannot hold up the scorers."""
        async with turn:
            try:
                return await run_in_threadpool(work)
            except StoreError:
                raise
            except Refused as refusal:
                raise HTTPException(404, str(refusal)) from None

    def menus_of(page: str = "", name: str = "") -> list[list[tuple[str, str]]]:
        """Make the menus of a season's page. A league's always offer fixtures, since a long list is slow to read."""
        season = club.seasons.find(SeasonRef(name))
        return live_menus(
            page, name, pages.pages_of(club, season) if season and not season.is_league else pages.SEASON_PAGES
        )

    async def scoreboard(request: Request) -> Response:
        tiles = await feed.tiles()
        settings = await run_in_threadpool(club.settings.get)
        menus = await run_in_threadpool(menus_of)
        return HTMLResponse(pages.render("scoreboard.html", tiles=tiles, club=settings.club, menus=menus))

    async def events(request: Request) -> Response:
        await feed.tiles()
        return EventSourceResponse(feed.events())

    async def season_page(request: Request) -> Response:
        page, name = request.path_params["page"], request.query_params.get("name", "")
        if page not in pages.SEASON_PAGES:
            raise HTTPException(404)

        def make() -> str:
            season, menus = club.seasons.get(SeasonRef(name)), menus_of(page, name)
            if others := [other.name for other in club.seasons.latest() if other.id != season.id]:
                menus.append([(other, _address(page, other)) for other in others])
            numbers = [each.summary.number for each in pages.season_matches(club, season)] if page == "cards" else []
            cards = {pages.card_label(number): f"/card/{number}" for number in numbers}
            return pages.report_page(pages.season_page(club, season, page), club.settings.get(), menus, cards)

        return HTMLResponse(await in_turn(make))

    async def card(request: Request) -> Response:
        number = _number(request)

        def make() -> str:
            menus = menus_of("", club.matches.get(number).details.season)
            return pages.report_page(club.printouts.card(number), club.settings.get(), menus, pdf=f"/card/{number}.pdf")

        return HTMLResponse(await in_turn(make))

    async def pdf(request: Request) -> Response:
        number, reports = _number(request), club.reports
        content, _ = await in_turn(lambda: reports.render(club.printouts.card(number), "pdf"))
        headers = {
            "content-disposition": f'inline; filename="card-{number}.pdf"',
            "content-security-policy": "frame-ancestors 'none'",  # a stricter one stops some browsers' PDF viewers
        }
        return Response(content, headers=headers, media_type="application/pdf")

    return [
        Route("/", scoreboard),
        Route("/events", events),
        Route("/season/{page}", season_page),
        Route("/card/{number}.pdf", pdf),
        Route("/card/{number}", card),
    ]


def _address(page: str, season: str) -> str:
    return f"/season/{page}?{urlencode({'name': season})}" if season else f"/season/{page}"


def _number(request: Request) -> int:
    text: str = request.path_params["number"]
    if not (text.isascii() and text.isdigit() and len(text) < 12):
        raise HTTPException(404)
    return int(text)


class _DeskForm(BaseModel):
    """Whatever the desk's page sends; each route reads its own part."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    address: str | None = ""
    token: str = ""
    first: str = ""
    second: str = ""
    ours: str = ""  # the first side's players
    theirs: str = ""
    game: str = ""


def desk_routes(club: Club, feed: Feed, secret: str, addresses: Callable[[], Sequence[str]]) -> list[Route]:
    """Route the laptop's own page, which hands out scoring links and takes them back. It needs the `secret`."""

    async def read(request: Request) -> _DeskForm:
        if not secrets.compare_digest(secret_of(request).encode(), secret.encode()):
            raise HTTPException(403, "Open the desk by the address that the laptop showed when the server started.")
        return await read_body(request, _DeskForm)

    async def page(request: Request) -> Response:
        return HTMLResponse(pages.render("desk.html", games=GAMES.values()))

    async def links(request: Request) -> Response:
        sent = await read(request)
        return JSONResponse({"html": await run_in_threadpool(_listing, club, addresses, sent.address)})

    async def revoke(request: Request) -> Response:
        await run_in_threadpool(club.phones.revoke, (await read(request)).token)
        return JSONResponse({"said": ["That link scores no more. The new code hands the board over."]})

    async def start(request: Request) -> Response:
        sent = await read(request)
        season = SeasonRef(game=find_game(sent.game) if sent.game else None)
        new = NewMatch((sent.first, sent.second), (read_players(sent.ours), read_players(sent.theirs)), season)
        _, notes, warnings = await run_in_threadpool(club.matches.start, new)
        feed.poke()
        return JSONResponse({"said": [note.text for note in (*notes, *warnings)]})

    return [
        Route("/desk", page),
        Route("/desk/links", links, methods=["POST"]),
        Route("/desk/revoke", revoke, methods=["POST"]),
        Route("/desk/new", start, methods=["POST"]),
    ]


def _listing(club: Club, find_addresses: Callable[[], Sequence[str]], chosen: str | None) -> Markup:
    """Draw each board's link and QR code, for the chosen one of the laptop's addresses."""
    addresses = find_addresses()  # the laptop may have joined another network since the last look
    address = chosen if chosen and chosen in addresses else addresses[0]
    links, boards = club.phones.links(), []
    with club.snapshot():
        for link in links:
            if link.number is None:
                season = club.phones.season_of(link)
                game, title, group, about = season.game, " v ".join(link.sides), "Fixtures", season.name
            else:
                match = club.matches.get(link.number)
                game, about = match.book.setup.game, match.details.season
                title = commentary.heading(match.number, match.book)
                group = "In play" if match.status is Status.OPEN else match.status.capitalize()
            url = f"{address}score/{game.name}#{link.token}"
            boards.append({"token": link.token, "link": url, "title": title, "group": group, "about": about})
    return pages.render("links.html", boards=boards, address=address, addresses=addresses, qr=qr_code)


@lru_cache(maxsize=256)
def qr_code(address: str, label: str) -> Markup:
    """Draw an address as a QR code for a page."""
    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True, svgclass="qr", light="#fff", title=label))
