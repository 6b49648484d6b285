"""Taking in one file's matches: each is added, skipped or put in place of a stored one."""

from dataclasses import dataclass, field

from sqlmodel import Session

from cricket_score.club.choosing import heading, numbered
from cricket_score.club.mending import mend
from cricket_score.club.programme import Programme
from cricket_score.club.recognising import Known, origin
from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.match.history import Change, logged
from cricket_score.match.summary import summary
from cricket_score.notation.lines import write_entry
from cricket_score.notation.sheets import Headers, Sheet
from cricket_score.store.matches import NewMatches, Stored, set_origin
from cricket_score.store.seasons import Season

_MOST_NAMED = 10  # of the matches added, and of the warnings


@dataclass
class Imported:
    said: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Intake:
    def __init__(self, session: Session, replace: bool, replaceable: int, outcome: Imported) -> None:
        """Matches numbered above `replaceable` came from the same command's other files, so are other games."""
        self._replaceable = replaceable
        self._session, self._replace, self._outcome = session, replace, outcome
        self._new = NewMatches(session)
        self._programmes: dict[int, Programme] = {}
        self._known = Known(session)
        self._added: list[str] = []
        self._doubles: list[str] = []
        self._skipped = self._replaced = self._friendlies = 0
        self._ids_here: set[str] = set()

    def stored(self, uid: str) -> Stored | None:
        if uid not in self._known.by_id:
            return None
        self._new.flush()
        return numbered(self._session, self._known.by_id[uid])

    def take(self, sheet: Sheet, stated: Headers, season: Season) -> None:
        """`stated` is what the file and the options said of the match; `season` is where it would go."""
        sheet = sheet._replace(details=sheet.details._replace(season=season.name))
        stored, repeated = self.stored(sheet.id), sheet.id in self._ids_here
        self._ids_here.add(sheet.id)
        if stored and repeated and not self._known.same_play(sheet.book, stored.book):
            raise Refused('An earlier match in this file has the same id. Delete one of them, or its "id:" line.')
        if stored:
            return self._compare(stored, sheet, stated, self._replace)
        digest = "" if sheet.id else origin(sheet, [text for _, text in stated.rules])
        mending = self._replace and not sheet.id
        if twin := self._known.twin(sheet, digest, season.name if "season" in stated.words else ""):
            if mending and twin.season == season.name:  # it may have been corrected since
                return self._compare(numbered(self._session, twin.number), sheet, stated, True)
            self._skipped += 1
            return None
        same_day = self._known.same_day(sheet)
        if mending and (stored := self._known.earlier_version(sheet, same_day, self._replaceable)):
            set_origin(self._session, stored.number, digest)
            return self._compare(stored, sheet, stated, True)
        number = self._add(sheet, stated, season, digest)
        if same_day and (sheet.details.date or mending):
            self._doubles.append(
                f"Match {number} has the same sides and date as match {same_day[-1].number}. "
                f'If they are one game, type "cricket-score match void {same_day[-1].number}".'
            )
        return None

    def _add(self, sheet: Sheet, stated: Headers, season: Season, digest: str) -> int:
        book, details = sheet.book, sheet.details
        if season.id not in self._programmes:
            self._programmes[season.id] = Programme(self._session, season)
        programme = self._programmes[season.id]
        programme.admit(book.side(0), book.side(1))
        if "kind" not in stated.words:
            details = details._replace(kind=programme.kind(book.side(0), book.side(1))[0])
            self._friendlies += details.kind == "friendly"
        number = self._new.add(sheet._replace(details=details), "import", digest)
        if not details.void:
            programme.add(summary(book, details, number))
        if sheet.id:
            self._known.by_id[sheet.id] = number
        result = commentary.result(book) or "Not finished"
        self._added.append(f"  Match {number}: {commentary.title(book)}, in {season.name}. {result}.")
        return number

    def _compare(self, stored: Stored, sheet: Sheet, stated: Headers, replace: bool) -> None:
        unstated = {
            name: getattr(stored.details, name)
            for name in ("date", "season", "kind", "umpire", "venue", "notes")
            if not (name in stated.words or (name == "date" and stated.date))
        }
        if not sheet.id:  # only an export can say that a match is no longer void
            unstated["void"] = stored.details.void or sheet.details.void
        book, details = sheet.book, sheet.details._replace(**unstated)
        if details == stored.details and self._known.same_play(book, stored.book):
            self._skipped += 1
        elif replace:
            change = Change("replace", 0, len(stored.book.steps), logged(book), 0, book.setup, details)
            reply = mend(self._session, stored, change)
            undo = f'"cricket-score undo --match {stored.number}" takes that back.'
            self._outcome.said += [heading(reply.match), *(f"  {line}" for line in (*reply.said, undo))]
            self._replaced += 1
        else:
            raise Refused(
                f"This conflicts with {heading(stored).replace('Match', 'match', 1)}, which has the same id. "
                f"{_difference(stored, sheet._replace(details=details))}\n"
                f"Stored: {commentary.scoreline(stored.book)}. Here: {commentary.scoreline(book)}.\n"
                'To use this one, import with --replace; to keep both, delete its "id:" line.'
            )

    def finish(self) -> None:
        self._new.flush()
        added = counted(len(self._added), "match", "matches")
        replaced = f", replaced {self._replaced}" if self._replaced else ""
        said = [f"Added {added}{replaced}, skipped {self._skipped:,} already stored."]
        if self._friendlies:
            said.append(
                f"{counted(self._friendlies, 'match fills', 'matches fill')} no fixture, so each is a friendly. "
                'To count one, type "cricket-score match edit N --kind league".'
            )
        self._outcome.said += said + (self._added if len(self._added) <= _MOST_NAMED else [])
        self._outcome.warnings += self._doubles[:_MOST_NAMED]


def _difference(stored: Stored, sheet: Sheet) -> str:
    for name, old, new in zip(sheet.details._fields, stored.details, sheet.details, strict=True):
        if old != new:
            return f'They differ in "{name}:" (stored: {old or "none"}; here: {new or "none"}).'
    if stored.book.setup != sheet.book.setup:
        return "They differ in their sides, players or rules."
    logs = [[write_entry(entry, book.setup) for entry in book.entries] for book in (stored.book, sheet.book)]
    for number, (kept, given) in enumerate(zip(*logs, strict=False), 1):
        if kept != given:
            return f'They differ from entry {number} (stored: "{kept}"; here: "{given}").'
    return f"The stored match has {counted(len(logs[0]), 'entry', 'entries')}, and this one {len(logs[1]):,}."
