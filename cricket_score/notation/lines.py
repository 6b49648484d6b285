"""One line of the entry language, read and written."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar, assert_never

from cricket_score import limits, names
from cricket_score.english import choices, listed
from cricket_score.errors import Refused
from cricket_score.games import checked_player
from cricket_score.match.entries import (
    Abandon,
    Award,
    Ball,
    Bat,
    Batted,
    Bowl,
    Concede,
    Declare,
    Entry,
    Join,
    Leave,
    Move,
    SetField,
    Toss,
    Totals,
)
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Setup
from cricket_score.match.state import waiting_batters
from cricket_score.notation import scores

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


_COMMENT = re.compile(r"^#.*| #( .*|$)")
_CHOICES = {"bat": True, "bats": True, "field": False, "fields": False, "bowl": False, "bowls": False}
_LIVE_ONLY = ("roll", "dispute", "undo", "redo")
_ball = lru_cache(maxsize=1024)(Ball)  # there are few codes, and a frozen dataclass is slow to make


def clean(line: str) -> str:
    """A line without its comment or odd spacing."""
    if len(line) > limits.LINE_CHARACTERS:
        raise Refused(f"The line is past the limit of {limits.LINE_CHARACTERS:,} characters. Split it.")
    line = names.tidy(line)
    return _COMMENT.sub("", line) if "#" in line else line


def read_line(line: str, book: Scorebook) -> list[Entry]:
    """The entries on a line, as read at the end of a scorebook. They are not yet checked against the rules."""
    line = clean(line)
    verb, _, rest = line.partition(" ")
    verb = verb.lower()
    if reader := _READERS.get(verb.removesuffix(":")):
        return [reader(rest, book)]
    if verb in _LIVE_ONLY:
        raise Refused(f'"{verb}" is typed by itself, and only while scoring. Here, write what happened.')
    try:
        codes = book.setup.game.read_balls(line.lower())
    except Refused as refusal:
        near = get_close_matches(verb, _READERS, n=1, cutoff=0.75)
        if near and names.quoted(verb) in str(refusal):
            raise Refused(f'{names.quoted(verb)} is not an entry or a code. Did you mean "{near[0]}"?') from None
        raise
    if not codes:
        raise Refused("There is nothing to record. Type a ball's code, or another entry.")
    return [*map(_ball, codes)]


def _side(text: str, book: Scorebook) -> int:
    sides = [side.name for side in book.setup.sides]
    return sides.index(named(text, sides, "side"))


def _players(book: Scorebook) -> list[str]:
    return [player for player, _ in book.state.players]


def _toss(text: str, book: Scorebook) -> Entry:
    side, _, choice = text.rpartition(" ")
    if choice.lower() not in _CHOICES:
        raise Refused(f'Say who won the toss and what they chose (rule M2): "toss {book.side(0)} bat" or "... field".')
    return Toss(_side(side, book), _CHOICES[choice.lower()])


def _field(text: str, book: Scorebook) -> Entry:
    return SetField(book.setup.game.read_places(text.lower(), book.state.now.ground))


def _move(text: str, book: Scorebook) -> Entry:
    game = book.setup.game
    places = game.read_places(text.lower().replace(" to ", " "), book.state.now.ground)
    if len(places) != 2:
        start, end = game.default_field[0], next(p for p in game.places if p not in game.default_field)
        raise Refused(f'Say where the fielder is and where to, as in "move {start} {end}".')
    return Move(*places)


def _merged(parts: Iterable[tuple[str, ...]], verb: str) -> list[str]:
    """Several partial `bat` or `bowl` entries as one, each thing named once."""
    columns = [[value for value in column if value] for column in zip(*parts, strict=True)]
    if not columns:
        raise Refused(f'Say who is to {verb}, as in "{verb} Ada".')
    for values in columns:
        if len(values) > 1:
            raise Refused(f'"{verb}" takes {values[0]} or {values[1]}, not both. Leave one out.')
    return ["".join(values) for values in columns]


def _bowl(text: str, book: Scorebook) -> Entry:
    game, ground = book.setup.game, book.state.now.ground
    found = players_and_words(text, _players(book), lambda word: game.read_bowling(word, ground))
    return Bowl(*_merged((astuple(Bowl(part) if isinstance(part, str) else part) for part in found), "bowl"))


def _bat(text: str, book: Scorebook) -> Entry:
    waiting = waiting_batters(book.setup, book.state.now)

    def batter(word: str) -> Bat | None:
        found = book.setup.game.read_batter(word, waiting)
        return Bat(batter=found) if found else None

    found = players_and_words(text, _players(book), batter)
    return Bat(*_merged((astuple(Bat(part) if isinstance(part, str) else part) for part in found), "bat"))


def _join(text: str, book: Scorebook) -> Entry:
    splits = [(text[: word.start()], text[word.end() :]) for word in re.finditer(r"(?i),? for ", text)]
    if not splits:
        raise Refused(f'Say who joins which side (rule M11), as in "join Eve for {book.side(0)}".')
    # A name or a side may itself hold the word "for"; a comma before the right one settles it.
    sides = [side.name for side in book.setup.sides]
    fitting = [split for split in splits if "," not in "".join(split) and whole(split[1], sides)]
    player, side = fitting[0] if fitting else splits[-1]
    return Join(whole(player, _players(book)) or checked_player(player), _side(side, book))


def _alone(entry: Entry, verb: str) -> Callable[[str, Scorebook], Entry]:
    def read(text: str, book: Scorebook) -> Entry:
        if text:
            raise Refused(f'"{verb}" stands alone on its line. Leave out {names.quoted(text)}.')
        return entry

    return read


_READERS: dict[str, Callable[[str, Scorebook], Entry]] = {
    "toss": _toss,
    "field": _field,
    "move": _move,
    "bowl": _bowl,
    "bat": _bat,
    "join": _join,
    "leave": lambda text, book: Leave(named(text, _players(book), "player")),
    "declare": _alone(Declare(), "declare"),
    "abandon": _alone(Abandon(), "abandon"),
    "concede": lambda text, book: Concede(_side(text, book)),
    "award": lambda text, book: Award(_side(text, book)),
    "batted": lambda text, book: scores.read_card(text.lower()),
    "result": lambda text, book: scores.read_totals(text.lower()),
}
VERBS = tuple(_READERS)


def write_entry(entry: Entry, setup: Setup) -> str:
    """The line that `read_line` reads back as this entry."""
    match entry:
        case Ball(code):
            return code
        case Toss(side, bats):
            return f"toss {setup.sides[side].name} {'bat' if bats else 'field'}"
        case SetField(places):
            return f"field {' '.join(places)}"
        case Move(start, end):
            return f"move {start} {end}"
        # Commas keep "Sam" with the king apart from a player called "Sam K".
        case Bowl(player, piece, square):
            return "bowl " + (", " if player else " ").join(filter(None, (piece, player, square)))
        case Bat(player, batter):
            return "bat " + ", ".join(filter(None, (batter, player)))
        case Join(player, side):
            comma = "," if "for" in f"{player} {setup.sides[side].name}".lower().split() else ""
            return f"join {player}{comma} for {setup.sides[side].name}"
        case Leave(player):
            return f"leave {player}"
        case Declare():
            return "declare"
        case Abandon():
            return "abandon"
        case Concede(side):
            return f"concede {setup.sides[side].name}"
        case Award(side):
            return f"award {setup.sides[side].name}"
        case Batted():
            return f"batted {scores.write_card(entry)}"
        case Totals(first, second):
            return f"result {scores.write_score(first)} v {scores.write_score(second)}"
        case _:
            assert_never(entry)
