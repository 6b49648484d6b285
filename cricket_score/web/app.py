"""The routes put together, and how each kind of refusal is answered."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from cricket_score.club.links import NoLink
from cricket_score.errors import Refused
from cricket_score.names import printable
from cricket_score.store.database import Database, StoreTrouble
from cricket_score.web import pages
from cricket_score.web.desk import Desk
from cricket_score.web.feed import Feed
from cricket_score.web.guard import Guard
from cricket_score.web.umpiring import Umpiring
from cricket_score.web.watching import Watching, live_menus


def application(
    database: Database,
    feed: Feed,
    secret: str,
    addresses: Callable[[], Sequence[str]],
    names: Collection[str],
    warn: Callable[[str], None],
) -> ASGIApp:
    """`addresses` are the scoreboard's, for links. `warn` tells whoever is at the laptop."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(feed.watch())
        yield
        watching.cancel()

    told = set[str]()

    async def store_trouble(request: Request, trouble: Exception) -> Response:
        # Its words name the laptop's folders, which are no business of a viewer's.
        if str(trouble) not in told:
            told.add(str(trouble))
            warn(str(trouble))
        return _answer(request, 503, "The laptop cannot use the club's file just now. Its terminal says why.")

    routes = [
        *Watching(database, feed).routes,
        *Umpiring(database, feed).routes,
        *Desk(database, feed, secret, addresses).routes,
        Route("/static/{name}", _asset),
    ]
    handlers = {StoreTrouble: store_trouble, Refused: _refused, HTTPException: _refused}
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)
    app.router.redirect_slashes = False
    return Guard(app, names)


async def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in pages.assets():
        raise HTTPException(404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(pages.assets()[name], headers={"cache-control": "max-age=31536000, immutable"}, media_type=kind)


async def _refused(request: Request, refusal: Exception) -> Response:
    if isinstance(refusal, HTTPException):
        words = "There is no such page." if refusal.detail == "Not Found" else refusal.detail
        return _answer(request, refusal.status_code, words)
    return _answer(request, 403 if isinstance(refusal, NoLink) else 422, str(refusal))


def _answer(request: Request, status: int, words: str) -> Response:
    if request.method == "POST":
        return JSONResponse({"error": printable(words)}, status)
    return HTMLResponse(pages.render("refusal.html", words=printable(words), menus=live_menus()), status)
