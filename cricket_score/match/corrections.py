"""Editing, inserting and deleting entries, without ever moving a ball into the other innings (M13)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cricket_score.errors import Refused
from cricket_score.match.entries import Ball, Bat, Batted, Declare, Entry, Placing
from cricket_score.match.scorebook import Scorebook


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
