"""Reading what a page sends: its secret, and its JSON."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from cricket_score.errors import Refused

Body = TypeVar("Body", bound=BaseModel)


def secret_of(request: Request) -> str:
    """Give the secret that a request carries. It comes in a header, never in an address."""
    return request.headers.get("authorization", "").removeprefix("Bearer ")


async def read_body(request: Request, model: type[Body]) -> Body:
    """Read a request's JSON. Anything but an object is a bad request; an object with wrong values is refused."""
    words = "That is not a request that this server's pages send. Reload the page."
    try:
        return model.model_validate(await request.json())
    except ValidationError as error:
        raise (Refused(words) if error.errors()[0]["loc"] else HTTPException(400, words)) from None
    except (ValueError, RecursionError, ClientDisconnect):
        raise HTTPException(400, words) from None
