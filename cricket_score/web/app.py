"""The routes put together, and how each kind of refusal is answered."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from cricket_score.club import Club, NoLink, StoreError
from cricket_score.errors import Note, Refused
from cricket_score.names import printable
from cricket_score.publish import pages
from cricket_score.web.live import Feed
from cricket_score.web.middleware import Guard
from cricket_score.web.routes import desk_routes, live_menus, public_routes, scoring_routes

_REPEAT_SECONDS = 300  # before the same trouble with the file is told again


def application(
    club: Club,
    feed: Feed,
    secret: str,
    addresses: Callable[[], Sequence[str]],
    names: Collection[str],
    warn: Callable[[Note], None],
) -> ASGIApp:
    """Make the application. `addresses` are the scoreboard's, and `warn` tells whoever is at the laptop."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(feed.watch())
        yield
        watching.cancel()

    told_at: dict[str, float] = {}

    async def store_error(request: Request, trouble: Exception) -> Response:
        # Its words name the laptop's folders, which are no business of a viewer's.
        assert isinstance(trouble, StoreError)
        if time.monotonic() > told_at.get(trouble.fact, -_REPEAT_SECONDS) + _REPEAT_SECONDS:
            told_at[trouble.fact] = time.monotonic()
            warn(Note(trouble.fact, trouble.remedy))
        return _answer(request, 503, "The laptop cannot use the club's file just now. Its terminal says why.")

    routes = [
        *public_routes(club, feed),
        *scoring_routes(club, feed),
        *desk_routes(club, feed, secret, addresses),
        Route("/static/{name}", _asset),
    ]
    handlers = {StoreError: store_error, Refused: _refused, HTTPException: _refused}
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)
    app.router.redirect_slashes = False
    return Guard(app, names)


async def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in pages.ASSETS:
        raise HTTPException(404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(pages.ASSETS[name], headers={"cache-control": "max-age=31536000, immutable"}, media_type=kind)


async def _refused(request: Request, refusal: Exception) -> Response:
    """Answer a refusal with its status and its words."""
    if isinstance(refusal, HTTPException):
        words = "There is no such page." if refusal.detail == "Not Found" else refusal.detail
        return _answer(request, refusal.status_code, words)
    return _answer(request, 403 if isinstance(refusal, NoLink) else 422, str(refusal))


def _answer(request: Request, status: int, words: str) -> Response:
    if request.method == "POST":
        return JSONResponse({"error": printable(words)}, status)
    return HTMLResponse(pages.render("refusal.html", words=printable(words), menus=live_menus()), status)
