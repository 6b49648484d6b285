"""Gathering what is wrong with a file, to report it all at once."""

from cricket_score import names
from cricket_score.errors import Refused

MOST_FAULTS = 50


class TooManyFaults(Refused):
    """Reading has stopped; this holds the faults so far."""


class Faults:
    """Collects a file's refusals, to raise them together."""

    def __init__(self, source: str = "") -> None:
        self._source = f"{names.printable(source)}, " if source else ""
        self._found: list[tuple[int, str]] = []

    def __len__(self) -> int:
        return len(self._found)

    def add(self, line: int, text: str, refusal: Refused, where: str = "") -> None:
        place = f"{self._source}{where or f'line {line}'}:" + (f" {names.quoted(text)}" if text else "")
        self._found.append((line, str(refusal.at(place))))
        if len(self._found) >= MOST_FAULTS:
            raise TooManyFaults(f"{self}\nStopped after {MOST_FAULTS} faults; there may be more.")

    def __str__(self) -> str:
        return "\n".join(words for _, words in sorted(self._found, key=lambda fault: fault[0]))

    def refuse(self) -> None:
        """Raises them all, if there are any."""
        if self._found:
            raise Refused(str(self))
