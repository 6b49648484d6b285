"""Entries that did not count, kept in sight for an umpire who was watching the board."""

import time

from cricket_score.english import counted
from cricket_score.names import quoted

# A refusal is shown for at least this many more entries, and this long. A failed save is shown until Esc.
_ENTRIES = 6
_SECONDS = 20


class Missed:
    def __init__(self) -> None:
        self._refused: list[str] = []
        self._unsaved: list[str] = []
        self._since = 0
        self._when = 0.0

    def add(self, line: str, unsaved: bool) -> None:
        (self._unsaved if unsaved else self._refused).append(line)
        if unsaved or not self._unsaved:
            self._since, self._when = 0, time.monotonic()

    def withdraw(self, count: int) -> None:
        """The last so many refusals were of digits that turned out to be a match's number."""
        del self._refused[max(len(self._refused) - count, 0) :]

    def move_on(self) -> None:
        self._since += 1
        if self._since > _ENTRIES and time.monotonic() - self._when >= _SECONDS:
            self._refused.clear()

    def words(self) -> str:
        """Nothing for a lone refusal that is still the latest news."""
        if not (self._unsaved or len(self._refused) > (not self._since)):
            return ""
        ago = f", {counted(self._since, 'entry', 'entries')} ago" * bool(self._since)
        lines = ", ".join(quoted(line, 30) for line in (self._unsaved or self._refused)[-12:])
        return f"{'NOT SAVED' if self._unsaved else 'REFUSED'}{ago}: {lines}"
