"""The laptop's own page, which hands out scoring links and takes them back. It needs the terminal's secret."""

import secrets
from collections.abc import Callable, Sequence
from functools import lru_cache

import segno
from markupsafe import Markup
from pydantic import BaseModel, ConfigDict
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cricket_score.club import Club, NewMatch, SeasonRef
from cricket_score.games import GAMES, find_game
from cricket_score.match import commentary
from cricket_score.match.setup import Status
from cricket_score.notation.sheets import read_players
from cricket_score.publish import pages
from cricket_score.web.live import Feed
from cricket_score.web.requests import read_body, secret_of


class _Sent(BaseModel):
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
    """Route what whoever sits at the laptop may do."""

    async def read(request: Request) -> _Sent:
        if not secrets.compare_digest(secret_of(request).encode(), secret.encode()):
            raise HTTPException(403, "Open the desk by the address that the laptop showed when the server started.")
        return await read_body(request, _Sent)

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
