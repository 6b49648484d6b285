"""Telling whether an imported match is one the club has already."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Collection
from hashlib import sha256

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.choosing import numbered
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.summary import Summary, summary
from cricket_score.notation.sheets import Sheet
from cricket_score.store import matches, records
from cricket_score.store.directory import directory
from cricket_score.store.matches import Stored
from cricket_score.store.summaries import listing


def _content(book: Scorebook, key: Callable[[str], str]) -> list[object]:
    entries = [records.entry_record(step.entry, key) for step in book.steps]
    return [book.setup.game.name, records.sides_record(book.setup, key), entries]


def origin(sheet: Sheet, stated_rules: Collection[str]) -> str:
    """A digest of a match as its file gave it. It is stored, so what goes into it must never change."""
    rules = sorted(names.key(text) for text in stated_rules)
    content = [str(sheet.details.date), rules, *_content(sheet.book, names.key)]
    return sha256(records.dumps(content).encode("utf-8")).hexdigest()[:32]


class Known:
    """The matches stored before this file. Each answers for one match of the file, so its repeats are kept."""

    def __init__(self, session: Session) -> None:
        self._session, self._club = session, directory(session)
        self._taken: set[int] = set()
        self.by_id: dict[str, int] = {}
        self._origins: dict[int, str] = {}
        for number, uid, digest in matches.identities(session):
            self.by_id[uid], self._origins[number] = number, digest
        self._by_origin: defaultdict[str, list[Summary]] = defaultdict(list)
        self._by_meeting: defaultdict[object, list[Summary]] = defaultdict(list)
        self._void = set()
        for match, _, status in listing(session):
            self._by_origin[self._origins[match.number]].append(match)
            self._by_meeting[self._meeting(match.date, match.first, match.second)].append(match)
            if status == "void":
                self._void.add(match.number)

    def _key(self, name: str) -> str:
        return names.key(self._club.spelled(name))

    def _meeting(self, date: datetime.date | None, first: str, second: str) -> object:
        return date, frozenset((self._key(first), self._key(second)))

    def same_play(self, one: Scorebook, other: Scorebook) -> bool:
        return one.setup.rules == other.setup.rules and _content(one, self._key) == _content(other, self._key)

    def _free(self, candidates: list[Summary], season: str) -> list[Summary]:
        return [match for match in candidates if match.number not in self._taken and season in ("", match.season)]

    def _meetings(self, sheet: Sheet, season: str) -> list[Summary]:
        meeting = self._meeting(sheet.details.date, sheet.book.side(0), sheet.book.side(1))
        return self._free(self._by_meeting.get(meeting, []), season)

    def twin(self, sheet: Sheet, digest: str, season: str) -> Summary | None:
        """A match imported from the same words, or that now has the same content; in `season`, if one is named.

        A sheet with an id has a twin only in a match whose own file had none, as when two laptops import one file.
        """
        found = next(iter(self._free(self._by_origin.get(digest, []), season)), None) if digest else None
        meetings = [match for match in self._meetings(sheet, season) if not sheet.id or self._origins[match.number]]
        if found is None and meetings:
            brief = summary(sheet.book, sheet.details)
            alike = (m for m in meetings if (m.first_runs, m.second_runs) == (brief.first_runs, brief.second_runs))
            found = next((m for m in alike if self.same_play(sheet.book, numbered(self._session, m.number).book)), None)
        if found:
            self._taken.add(found.number)
        return found

    def same_day(self, sheet: Sheet) -> list[Summary]:
        """Other matches between these sides in this season, on this date or with none."""
        return [match for match in self._meetings(sheet, sheet.details.season) if match.number not in self._void]

    def earlier_version(self, sheet: Sheet, same_day: list[Summary], up_to: int) -> Stored | None:
        """The one match that a sheet with no id can be a mended copy of, among those numbered `up_to`."""
        first = self._key(sheet.book.side(sheet.book.state.innings[0].side))
        likely = [m for m in same_day if m.number <= up_to and self._origins[m.number] and self._key(m.first) == first]
        if len(likely) != 1:
            return None
        stored = numbered(self._session, likely[0].number)
        if _has_batters(stored.book) and not _has_batters(sheet.book):  # totals must not wipe out the balls
            return None
        self._taken.add(stored.number)
        return stored


def _has_batters(book: Scorebook) -> bool:
    return any(innings.batting for innings in book.state.innings)
