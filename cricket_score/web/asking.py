"""Reading what the scoring page and the desk send."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request


def secret_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


async def sent(request: Request) -> dict[str, Any]:
    try:
        body = await request.json()
    except (ValueError, RecursionError, ClientDisconnect):
        body = None
    if not isinstance(body, dict):
        raise HTTPException(400, "That is not a request that this server's pages send. Reload the page.")
    return body
