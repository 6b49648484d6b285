"""Telling whether an imported match is one that the club has already."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Collection
from hashlib import sha256

from cricket_score import names
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Status
from cricket_score.match.summary import Summary, summary
from cricket_score.notation.sheets import Sheet
from cricket_score.store import codec
from cricket_score.store.database import Store
from cricket_score.store.matches import StoredMatch


def origin(sheet: Sheet, stated_rules: Collection[str]) -> str:
    """Make a digest of a match as its file gave it. It is stored, so what goes into it must never change."""
    rules = sorted(names.key(text) for text in stated_rules)
    content = [str(sheet.details.date), rules, *_content(sheet.book, names.key)]
    return sha256(codec.dumps(content).encode("utf-8")).hexdigest()[:32]


class DuplicateFinder:
    """The matches stored before a file. A stored match is the duplicate of at most one imported match."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._claimed: set[int] = set()
        self._void: set[int] = set()
        self._origins: dict[int, str] = {}
        self.by_uid: dict[str, int] = {}
        for number, uid, digest in store.matches.identities():
            self.by_uid[uid], self._origins[number] = number, digest
        self._by_origin: defaultdict[str, list[Summary]] = defaultdict(list)
        self._by_meeting: defaultdict[object, list[Summary]] = defaultdict(list)
        for match, _, status in store.queries.listing():
            self._by_origin[self._origins[match.number]].append(match)
            self._by_meeting[self._meeting(match.date, match.first, match.second)].append(match)
            if status is Status.VOID:
                self._void.add(match.number)

    def find_duplicate(self, sheet: Sheet, digest: str, season: str) -> StoredMatch | None:
        """Find a match imported from the same words, or that now has the same content; in `season`, if one is named.

        A sheet with an id duplicates only a match whose own file had none, as when two laptops import one file.
        """
        same_words = self._unclaimed(self._by_origin.get(digest, []), season) if digest else []
        if same_words:
            return self._claim(self._load(same_words[0]))
        meetings = [match for match in self._meetings(sheet, season) if not sheet.id or self._origins[match.number]]
        totals = _totals(summary(sheet.book, sheet.details)) if meetings else None
        alike = (self._load(match) for match in meetings if _totals(match) == totals)
        return next((self._claim(match) for match in alike if self.is_same_play(sheet.book, match.book)), None)

    def same_day(self, sheet: Sheet) -> list[Summary]:
        """List other matches between these sides in this season, on this date or likewise with none."""
        return [match for match in self._meetings(sheet, sheet.details.season) if match.number not in self._void]

    def find_earlier_version(self, sheet: Sheet, up_to: int) -> StoredMatch | None:
        """Find the one match, of those numbered `up_to`, that a sheet with no id can be a mended copy of."""
        first = self._key(sheet.book.side(sheet.book.state.innings[0].side))
        imported = (match for match in self.same_day(sheet) if match.number <= up_to and self._origins[match.number])
        likely = [match for match in imported if self._key(match.first) == first]
        if len(likely) != 1:
            return None
        match = self._load(likely[0])
        if _has_batters(match.book) and not _has_batters(sheet.book):  # totals must not wipe out the balls
            return None
        return self._claim(match)

    def is_same_play(self, one: Scorebook, other: Scorebook) -> bool:
        """Tell whether two scorebooks have the same rules, people and entries."""
        return one.setup.rules == other.setup.rules and self._content(one) == self._content(other)

    def _content(self, book: Scorebook) -> list[object]:
        return _content(book, lambda label: self._key(book.setup.player(label)))

    def _key(self, name: str) -> str:
        return names.key(self._store.names.spelled(name))

    def _meeting(self, date: datetime.date | None, first: str, second: str) -> object:
        return date, frozenset((self._key(first), self._key(second)))

    def _meetings(self, sheet: Sheet, season: str) -> list[Summary]:
        meeting = self._meeting(sheet.details.date, sheet.book.side(0), sheet.book.side(1))
        return self._unclaimed(self._by_meeting.get(meeting, []), season)

    def _unclaimed(self, candidates: list[Summary], season: str) -> list[Summary]:
        return [match for match in candidates if match.number not in self._claimed and season in ("", match.season)]

    def _load(self, match: Summary) -> StoredMatch:
        stored = self._store.matches.load(match.number)
        assert stored
        return stored

    def _claim(self, match: StoredMatch) -> StoredMatch:
        self._claimed.add(match.number)
        return match


def _content(book: Scorebook, key: Callable[[str], str]) -> list[object]:
    entries = [codec.entry_record(step.entry, key) for step in book.steps]
    return [book.setup.game.name, codec.sides_record(book.setup, key), entries]


def _totals(match: Summary) -> tuple[int | None, int | None]:
    return match.first_runs, match.second_runs


def _has_batters(book: Scorebook) -> bool:
    return any(innings.batting for innings in book.state.innings)
