"""The scoring page and what it asks of the server. Its link's secret comes in a header, never in an address."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cricket_score.club import links
from cricket_score.club.reply import Stale
from cricket_score.games import GAMES
from cricket_score.names import printable
from cricket_score.store.database import Database
from cricket_score.web import pages, phone
from cricket_score.web.asking import secret_of, sent
from cricket_score.web.feed import Feed
from cricket_score.web.taps import MOST_TAPS, Recorder, read_taps


class Umpiring:
    def __init__(self, database: Database, feed: Feed) -> None:
        self._database, self._feed = database, feed
        self._recorder = Recorder(database)
        self.routes = [
            Route("/score/{game}", self._page),
            Route("/phone/taps", self._taps, methods=["POST"]),
            Route("/phone/start", self._start, methods=["POST"]),
            Route("/phone/advice", self._advice, methods=["POST"]),
        ]

    async def _page(self, request: Request) -> Response:
        """The same for every match of a game, so a browser may keep it and open it again with the wifi down."""
        if (game := GAMES.get(request.path_params["game"])) is None:
            raise HTTPException(404)
        headers = {"cache-control": f"max-age={links.ONE_NIGHT.seconds}"}
        return HTMLResponse(pages.render("score.html", most_taps=MOST_TAPS, **phone.pad(game)), headers=headers)

    async def _taps(self, request: Request) -> Response:
        """With no taps, this is how a phone asks for the score."""
        token, taps = secret_of(request), read_taps((await sent(request)).get("taps"))
        try:
            done, said, stored, refusal = await run_in_threadpool(self._recorder.record, token, taps)
        finally:
            if taps:
                self._feed.poke()
        if stored:
            standing = phone.match_standing(stored)
        else:
            standing = await run_in_threadpool(self._database.read, phone.standing, token)
        reply: dict[str, Any] = {"done": done, "said": said, "match": standing}
        if refusal is None:
            return JSONResponse(reply)
        return JSONResponse(reply | {"error": printable(str(refusal))}, 409 if isinstance(refusal, Stale) else 422)

    async def _start(self, request: Request) -> Response:
        await run_in_threadpool(self._database.write, links.start_fixture, secret_of(request))
        self._feed.poke()
        return JSONResponse({})

    async def _advice(self, request: Request) -> Response:
        return JSONResponse(await run_in_threadpool(self._database.read, phone.advised, secret_of(request)))
