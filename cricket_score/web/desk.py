"""The laptop's own page, which hands out scoring links and takes them back. It needs the terminal's secret."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from sqlmodel import Session
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cricket_score.club import links
from cricket_score.club.choosing import heading, numbered
from cricket_score.club.starting import NewMatch, start
from cricket_score.games import GAMES, find_game
from cricket_score.store.database import Database
from cricket_score.store.links import Grant
from cricket_score.web import pages, qr
from cricket_score.web.asking import secret_of, sent
from cricket_score.web.feed import Feed


class Desk:
    def __init__(self, database: Database, feed: Feed, secret: str, addresses: Callable[[], Sequence[str]]) -> None:
        self._database, self._feed, self._secret, self._addresses = database, feed, secret, addresses
        self.routes = [
            Route("/desk", self._page),
            Route("/desk/links", self._links, methods=["POST"]),
            Route("/desk/revoke", self._revoke, methods=["POST"]),
            Route("/desk/new", self._new, methods=["POST"]),
        ]

    async def _asked(self, request: Request, *keys: str) -> list[str]:
        if not secrets.compare_digest(secret_of(request).encode(), self._secret.encode()):
            raise HTTPException(403, 'Open the desk by the address that "cricket-score serve" printed this time.')
        body = await sent(request)
        return [str(body.get(key, "")) for key in keys]

    async def _page(self, request: Request) -> Response:
        return HTMLResponse(pages.render("desk.html", games=GAMES.values()))

    async def _links(self, request: Request) -> Response:
        [address] = await self._asked(request, "address")
        return JSONResponse(await run_in_threadpool(self._listing, address))

    async def _revoke(self, request: Request) -> Response:
        [token] = await self._asked(request, "token")
        await run_in_threadpool(self._database.write, links.revoke, token.encode("ascii", "replace").decode())
        return JSONResponse({"said": ["That link scores no more. The new code hands the board over."]})

    async def _new(self, request: Request) -> Response:
        first, second, ours, theirs, game = await self._asked(request, "first", "second", "ours", "theirs", "game")
        new = NewMatch((first, second), (ours, theirs), find_game(game) if game else None)
        reply = await run_in_threadpool(self._database.write, start, new)
        self._feed.poke()
        return JSONResponse({"said": [*reply.said, *reply.warnings]})

    def _listing(self, address: str) -> dict[str, Any]:
        addresses = self._addresses()  # the laptop may have joined another network since the last look
        address = address if address in addresses else addresses[0]
        grants = self._database.read(links.on_offer)
        if not all(grant.token for grant in grants):
            grants = self._database.write(links.issue)
        boards = self._database.read(lambda session: [_board(session, grant, address) for grant in grants])
        html = pages.render("links.html", boards=boards, address=address, addresses=addresses, qr=qr.svg)
        return {"html": html}


def _board(session: Session, grant: Grant, address: str) -> dict[str, str]:
    if grant.number is None:
        season = links.season_of(session, grant)
        game, title, group, about = season.game, " v ".join(grant.sides), "Fixtures", season.name
    else:
        stored = numbered(session, grant.number)
        game, title, about = stored.book.setup.game, heading(stored), stored.details.season
        group = "In play" if stored.status == "open" else stored.status.capitalize()
    link = f"{address}score/{game.name}#{grant.token}"
    return {"token": grant.token, "link": link, "title": title, "group": group, "about": about}
