"""Corrections to a stored match (M12, M13). Each shows the score before and after, and can be undone.

With `seen`, each is refused if the match has changed since that version.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.changes import last_change
from cricket_score.club.choosing import chosen
from cricket_score.club.newcomers import near_name_warnings
from cricket_score.club.programme import Programme
from cricket_score.club.reply import Reply, Stale
from cricket_score.club.seasons import chosen_season
from cricket_score.english import counted, listed
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.match.history import Change, corrected, logged
from cricket_score.notation.lines import read_line, write_entry
from cricket_score.store.matches import Stored, revise, with_status


def _fresh(session: Session, number: int | None, seen: int | None) -> Stored:
    stored = chosen(session, number, writing=True)
    if seen is not None and seen != stored.version:
        raise Stale(
            f"Another scorer has changed match {stored.number} since you last saw it. "
            "Look at how it stands now, then try again if that is still right."
        )
    return stored


def _standing(stored: Stored) -> str:
    result = commentary.result(stored.book)
    return commentary.scoreline(stored.book) + (f". {result}" if result else "") + " (void)" * stored.details.void


def mend(session: Session, stored: Stored, change: Change, notes: Sequence[str] = (), request: str = "") -> Reply:
    after = revise(session, stored, change, request)
    said = [f"{last_change(after.history, change)}.", *notes]
    return Reply(after, [*said, f"Before: {_standing(stored)}.", f"After:  {_standing(after)}."])


def undo(session: Session, number: int | None, seen: int | None = None, request: str = "") -> Reply:
    stored = _fresh(session, number, seen)
    if not stored.history.done:
        advice = ' Its entries were not typed here: use "log delete N" or "match void".' if stored.book.steps else ""
        raise Refused(f"Match {stored.number} has nothing to undo (rule M12).{advice}")
    return mend(session, stored, Change("undo"), request=request)


def redo(session: Session, number: int | None, seen: int | None = None, request: str = "") -> Reply:
    stored = _fresh(session, number, seen)
    if not stored.history.undone:
        raise Refused(f'Match {stored.number} has nothing to redo: "redo" follows an "undo" (rule M12).')
    return mend(session, stored, Change("redo"), request=request)


def correct(
    session: Session, number: int | None, action: str, entry: int, line: str = "", seen: int | None = None
) -> Reply:
    """`action` is edit, insert or delete, and `entry` a number in the log."""
    stored = _fresh(session, number, seen)
    old, at, remove = stored.book, entry - 1, int(action != "insert")
    try:
        if not 0 <= at <= len(old.steps) - remove:
            raise Refused(f'The log has {counted(len(old.steps), "entry", "entries")}. "log" shows their numbers.')
        typed = [] if action == "delete" else read_line(line, old.up_to(at))
        book, notes = corrected(old, at, remove, typed, lambda entry: write_entry(entry, old.setup))
        if action == "delete" and book.entries == old.entries:
            raise Refused(
                "The first innings stays closed once the second has had a delivery (rule M13). "
                "Insert its missing balls before this entry, or replace the whole sheet."
            )
    except Refused as refusal:
        typing = f" {names.quoted(line)}" if line else ""
        raise refusal.at(f"Match {stored.number}, log {action} {entry}{typing}:") from None
    # Only the stretch that differs is stored.
    gone, come = stored.history.log[at:], logged(book, at)
    while len(gone) > remove and len(come) > len(typed) and gone[-1] == come[-1]:
        del gone[-1], come[-1]
    reply = mend(session, stored, Change(action, at, len(gone), come, len(typed)), notes)
    return reply._replace(warnings=near_name_warnings(session))


def edit_details(session: Session, number: int | None, changes: Mapping[str, Any], seen: int | None = None) -> Reply:
    """`changes` are fields of `Details`; None leaves one as it is. The match keeps its rules (M14)."""
    stored = _fresh(session, number, seen)
    changes = {name: value for name, value in changes.items() if value is not None}
    for name in {"umpire", "venue", "notes"} & set(changes):
        changes[name] = names.checked_text(changes[name], name)
    if "season" in changes:
        season = chosen_season(session, changes["season"], stored.book.setup.game)
        Programme(session, season).admit(stored.book.side(0), stored.book.side(1))
        changes["season"] = season.name
    details = stored.details._replace(**changes)
    if details == stored.details:
        return Reply(stored, ["The match is like that already, so nothing has changed."])
    return mend(session, stored, Change("details", len(stored.book.steps), details=details))


def set_void(session: Session, number: int | None, void: bool, seen: int | None = None) -> Reply:
    stored = _fresh(session, number, seen)
    if stored.details.void == void:
        raise Refused(f"Match {stored.number} is {'void already' if void else 'not void'}.")
    change = Change("void" if void else "restore", len(stored.book.steps), details=stored.details._replace(void=void))
    note = f'It counts nowhere until "match restore {stored.number}".' if void else "It counts again."
    return mend(session, stored, change, [note])


def adjourn(session: Session, number: int | None) -> Reply:
    stored = chosen(session, number, writing=True)
    if stored.status != "open":
        raise Refused(f"Match {stored.number} is {stored.status}. Only a match in play can be adjourned.")
    said = f'Adjourned. Carry on with "cricket-score match resume {stored.number}".'
    return Reply(revise(session, stored, Change("adjourn")), [said, *_field(stored)])


def resume(session: Session, number: int | None) -> Reply:
    if number is None and (waiting := with_status(session, "adjourned")):
        if len(waiting) > 1:
            raise Refused(f'Matches {listed(waiting)} are adjourned. Say which, as in "match resume {waiting[0]}".')
        number = waiting[0]
    stored = chosen(session, number, writing=True)
    if stored.status != "adjourned":
        raise Refused(f'Match {stored.number} is {stored.status}, not adjourned. "match list" shows which are.')
    return Reply(revise(session, stored, Change("resume")), ["Resumed.", *_field(stored)])


def _field(stored: Stored) -> list[str]:
    """So that the board can be set up again next week."""
    return [stored.book.diagram().description] if stored.book.state.now.ground.field else []
