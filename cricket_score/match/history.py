"""Every change to a match, and taking changes back (M12).

Adding, inserting, editing and deleting are all one operation, a splice of the entries. Nothing is ever
erased: an undo is one more revision, and the match is whatever its revisions fold to.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cricket_score.match.entries import Entry
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details, Setup


class Logged(NamedTuple):
    innings: int
    entry: Entry


class Change(NamedTuple):
    # start, import, enter, edit, insert, delete, replace, details, void, restore, undo, redo, adjourn or resume
    action: str
    at: int = 0
    remove: int = 0
    add: Sequence[Logged] = ()
    typed: int = 0  # of a correction's `add`, how many were typed; the rest followed from them
    setup: Setup | None = None
    details: Details | None = None


class Done(NamedTuple):
    """A change, and the change that takes it back."""

    change: Change
    reverse: Change


def logged(book: Scorebook, start: int = 0) -> list[Logged]:
    return [Logged(len(before.innings), entry) for entry, before, _, _ in book.steps[start:]]


class History:
    def __init__(self, first: Change) -> None:
        assert first.setup and first.details
        self.setup = first.setup
        self.details = first.details
        self.log = list(first.add)
        self.adjourned = False
        self.done: list[Done] = []
        self.undone: list[Done] = []

    def copy(self) -> "History":
        twin = History(Change("start", add=self.log, setup=self.setup, details=self.details))
        twin.adjourned, twin.done, twin.undone = self.adjourned, self.done.copy(), self.undone.copy()
        return twin

    def fold(self, change: Change) -> Change:
        """Takes in the next revision, and gives what it did to the match."""
        match change.action:
            case "adjourn" | "resume":  # a pause is not part of the score, so undo passes over it
                self.adjourned = change.action == "adjourn"
                return change._replace(at=len(self.log))
            case "undo":
                self.undone.append(self.done.pop())
                change = self.undone[-1].reverse
                self._make(change)
            case "redo":
                self.done.append(self.undone.pop())
                change = self.done[-1].change
                self._make(change)
            case _:
                self.done.append(Done(change, self._make(change)))
                self.undone.clear()
        return change

    def _make(self, change: Change) -> Change:
        span = slice(change.at, change.at + change.remove)
        setup, details = change.setup and self.setup, change.details and self.details
        reverse = Change(change.action, change.at, len(change.add), self.log[span], 0, setup, details)
        self.log[span] = change.add
        self.setup, self.details = change.setup or self.setup, change.details or self.details
        return reverse

    def scorebook(self) -> Scorebook:
        return Scorebook(self.setup, (line.entry for line in self.log))
