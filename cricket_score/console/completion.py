"""Finishing a half-typed name, code or word."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from cricket_score.console.commands import COMMANDS, LOG_ACTIONS, MATCH_ACTIONS, PREFIX
from cricket_score.console.help import topics
from cricket_score.console.state import ConsoleState
from cricket_score.games import GAMES
from cricket_score.match.scorebook import Scorebook
from cricket_score.names import key
from cricket_score.notation.lines import VERBS


class Completion(NamedTuple):
    """The ways in which a line might go on."""

    start: int  # where in the line the half-typed part begins
    choices: Sequence[str]

    def finish(self, line: str) -> str:
        """Finish the line, as far as the choices agree."""
        if len(self.choices) == 1:
            return line[: self.start] + self.choices[0] + " "
        letters = zip(*self.choices, strict=False)
        agreed = "".join(same[0] for same in takewhile(lambda each: len(set(each)) == 1, letters))
        return line[: self.start] + agreed if len(agreed) > len(line) - self.start else line


def complete(line: str, state: ConsoleState, naming_sides: bool = False) -> Completion:
    """Find what the half-typed end of a line may be."""
    prefix = PREFIX.match(line)
    assert prefix
    match = state.playing.get(int(prefix[1])) if prefix[1] else state.match
    words = line[prefix.end() :].lower().split(" ")
    known = state.names if naming_sides else _words(words[:-1], match.book if match else None, state.names)
    choices = list(dict.fromkeys(known))
    # A name may hold spaces, so the half-typed part may be several words: the longest that fits wins.
    starts = [prefix.end(), *(at + 1 for at in range(prefix.end(), len(line)) if line[at] == " ")]
    for start in starts[-8:]:
        typed = key(line[start:])
        if line[start:].endswith(" "):
            typed += " "
        if found := [word for word in choices if key(word).startswith(typed)]:
            return Completion(start, found)
    return Completion(len(line), [])


def _words(before: Sequence[str], book: Scorebook | None, club_names: Sequence[str]) -> Iterable[str]:
    """List what may come after these words."""
    match before:
        case ["help" | "?", *_]:
            return topics([book.setup.game] if book else list(GAMES.values()))
        case ["new", *_, "--game"]:
            return GAMES
        case ["new", *_]:
            return [*club_names, "--game", "--players", "--rule", "--season", "--friendly"]
        case ["match"]:
            return MATCH_ACTIONS
        case ["log"]:
            return [*LOG_ACTIONS, "--history"]
        case ["log", "edit" | "insert", _, *entry]:
            return _words(entry, book, club_names)
        case []:
            return [*(_codes(book) if book else ()), *VERBS, *filter(str.isalpha, COMMANDS)]
    return _in_match(before, book, club_names) if book else ()


def _in_match(before: Sequence[str], book: Scorebook, club_names: Sequence[str]) -> Iterable[str]:
    state, sides = book.state, [book.side(0), book.side(1)]
    batting, fielding = state.present[state.now.side], state.present[1 - state.now.side]
    match before:
        case ["toss", _, *_]:
            return ["bat", "field", *sides]
        case ["toss" | "concede" | "award", *_]:
            return sides
        case ["join", *rest]:
            return sides if "for" in rest else [*club_names, "for"]
        case ["bat", *_] | ["advise", *_] | ["field", "best", *_]:
            return batting
        case ["bowl", *_]:
            return fielding
        case ["leave", *_]:
            return [*batting, *fielding]
        case ["field"]:
            return ["last", "best"]
        case ["move"]:
            return state.now.ground.places
    return () if before[0] in (*VERBS, *COMMANDS) else _codes(book)


def _codes(book: Scorebook) -> Iterable[str]:
    for code in book.setup.game.guide:
        how, colon, _ = code.typed.partition(":")
        yield from (word for word in (how, *code.also) if word[0].isalpha() and not word[-1].isdigit())
        if colon:
            yield from (f"{how}:{place}" for place in book.state.now.ground.places)
