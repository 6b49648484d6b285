"""Every change to a match, and taking changes back (M12).

Adding, inserting, editing and deleting are all one operation, a splice of the entries. Nothing is ever
erased: an undo is one more revision, and the match is whatever its revisions fold to.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from cricket_score.errors import Refused
from cricket_score.match.entries import Ball, Bat, Batted, Declare, Entry, Placing
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details, Setup


class Logged(NamedTuple):
    innings: int
    entry: Entry


class Action(StrEnum):
    """What a revision does. The values are stored, so they never change."""

    START = "start"
    IMPORT = "import"
    ENTER = "enter"
    EDIT = "edit"
    INSERT = "insert"
    DELETE = "delete"
    REPLACE = "replace"
    DETAILS = "details"
    VOID = "void"
    RESTORE = "restore"
    UNDO = "undo"
    REDO = "redo"
    ADJOURN = "adjourn"
    RESUME = "resume"


class Change(NamedTuple):
    """One revision: `remove` entries at the index `at` give way to `add`, with any new setup or details."""

    action: Action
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
        twin = History(Change(Action.START, add=self.log, setup=self.setup, details=self.details))
        twin.adjourned, twin.done, twin.undone = self.adjourned, self.done.copy(), self.undone.copy()
        return twin

    def fold(self, change: Change) -> Change:
        """Takes in the next revision, and gives what it did to the match."""
        match change.action:
            case Action.ADJOURN | Action.RESUME:  # a pause is not part of the score, so undo passes over it
                self.adjourned = change.action == Action.ADJOURN
                return change._replace(at=len(self.log))
            case Action.UNDO:
                self.undone.append(self.done.pop())
                change = self.undone[-1].reverse
                self._make(change)
            case Action.REDO:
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


class Corrected(NamedTuple):
    book: Scorebook
    notes: list[str]  # what else had to change


def corrected(
    book: Scorebook, at: int, remove: int, line: Sequence[Entry], written: Callable[[Entry], str]
) -> Corrected:
    """A new scorebook with `line` in place of `remove` entries at the index `at`."""
    new = book.up_to(at)
    new.enter(line)
    notes = []
    later = book.steps[at + remove :]
    second_begun = any(step.innings == 2 and isinstance(step.entry, Ball | Batted) for step in later)
    for number, step in enumerate(later, at + remove + 1):
        entry, innings = step.entry, len(new.state.innings)
        if step.innings > innings and second_begun:
            new.record(Declare())
            notes.append('The first innings is now short, so the log shows a "declare" to keep it closed.')
        elif step.innings > innings and isinstance(entry, Placing | Bat):
            notes.append(f'"{written(entry)}" was for the second innings, which has not begun now, so it goes.')
            continue
        elif step.innings == 1 and isinstance(entry, Declare):
            if innings == 2:
                notes.append('The first innings is complete now, so its "declare" goes.')
                continue
            if second_begun:  # even with no ball left in it, the first innings stays closed
                new.record(entry)
                continue
        try:
            ended = step.innings < innings or (new.state.result and isinstance(entry, Ball))
            if ended and isinstance(entry, Ball | Batted | Placing | Bat):
                raise Refused("It would come after the end of its innings. Delete it first, if it is wrong.")
            new.enter([entry])
        except Refused as refusal:
            raise refusal.at(f'That would make entry {number}, "{written(entry)}", illegal (rule M13):') from None
    return Corrected(new, notes)
