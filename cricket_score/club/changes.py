"""A revision in words, for replies and for `log --history`."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from cricket_score.english import counted
from cricket_score.match.history import Change, Done, History, Logged
from cricket_score.match.setup import Details, Setup
from cricket_score.notation.lines import write_entry
from cricket_score.store.matches import revisions


class Revised(NamedTuple):
    made: datetime.datetime
    action: str
    words: str


def described(done: Done, setup: Setup) -> str:
    """A phrase, such as `edit of entry 7 from "b" to "0"`."""
    change, reverse = done

    def written(lines: Sequence[Logged]) -> str:
        return '"' + ", ".join(write_entry(line.entry, setup) for line in lines) + '"'

    number, typed = change.at + 1, change.add[: change.typed]
    match change.action:
        case "enter":
            return written(change.add)
        case "edit":
            return f"edit of entry {number} from {written(reverse.add[:1])} to {written(typed)}"
        case "insert":
            return f"insert of {written(typed)} at entry {number}"
        case "delete":
            return f"delete of entry {number}, {written(reverse.add[:1])}"
        case "replace":
            return f"replacement of the whole match by an import of {counted(len(change.add), 'entry', 'entries')}"
        case "void" | "restore":
            return {"void": "voiding", "restore": "restoring"}[change.action] + " of the match"
    assert change.details and reverse.details
    return "change of " + ", ".join(
        f"{name} from {old or 'none'} to {new or 'none'}"
        for name, old, new in zip(Details._fields, reverse.details, change.details, strict=True)
        if old != new
    )


def history(session: Session, number: int) -> list[Revised]:
    (made, first), *rest = revisions(session, number)
    folded = History(first)
    entries = counted(len(first.add), "entry", "entries")
    lines = [Revised(made, first.action, f"Imported, with {entries}" if first.action == "import" else "Started")]
    for made, change in rest:
        folded.fold(change)
        lines.append(Revised(made, change.action, last_change(folded, change)))
    return lines


def last_change(folded: History, change: Change) -> str:
    """The revision that has just been folded in."""
    match change.action:
        case "adjourn" | "resume":
            return {"adjourn": "Adjourned", "resume": "Resumed"}[change.action]
        case "undo":
            return f"Undone: {described(folded.undone[-1], folded.setup)}"
        case "redo":
            return f"Redone: {described(folded.done[-1], folded.setup)}"
        case "enter":
            return f"Entered {described(folded.done[-1], folded.setup)}"
    return f"Corrected: {described(folded.done[-1], folded.setup)}"
