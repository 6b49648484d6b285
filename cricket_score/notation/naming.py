"""Reading the names in an entry: a whole name first, then a piece or keyword, then a name's beginning."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from cricket_score import names
from cricket_score.errors import Refused, choices, listed

T = TypeVar("T")


def whole(text: str, known: Sequence[str]) -> str | None:
    wanted = names.key(text)
    return next((name for name in known if names.key(name) == wanted), None)


def begun(text: str, known: Sequence[str]) -> str | None:
    """The one name that begins so; refuses if several do."""
    wanted = names.key(text)
    found = [name for name in known if wanted and names.key(name).startswith(wanted)]
    if len(found) > 1:
        raise Refused(f"{names.quoted(text)} may be {listed(found, 'or')}. Type more of the name.")
    return found[0] if found else None


def named(text: str, known: Sequence[str], what: str) -> str:
    name = whole(text, known) or begun(text, known)
    if name is None:
        raise _unknown(text, known, what)
    return name


def _unknown(text: str, known: Sequence[str], what: str) -> Refused:
    problem = f"This match has no {what} called {names.quoted(text)}" if text else f"Name a {what}"
    late = ' A late arrival needs "join NAME for SIDE" first.' if what == "player" else ""
    return Refused(f"{problem} (rule M3). {choices(text, known)}{late}")


def players_and_words(text: str, known: Sequence[str], keyword: Callable[[str], T | None]) -> Iterator[str | T]:
    """Each player named in the text, and whatever `keyword` makes of the other words."""
    for part in text.split(","):
        words = part.split()
        while words:
            size, found = _leading(words, known, keyword)
            yield found
            del words[:size]


def _leading(words: list[str], known: Sequence[str], keyword: Callable[[str], T | None]) -> tuple[int, str | T]:
    longest = min(len(words), max(len(name.split()) for name in known))
    spans = [(size, " ".join(words[:size])) for size in range(longest, 0, -1)]
    for size, span in spans:
        if name := whole(span, known):
            return size, name
    if (meaning := keyword(words[0].lower())) is not None:
        return 1, meaning
    for size, span in spans:
        if name := begun(span, known):
            return size, name
    raise _unknown(" ".join(words), known, "player")
