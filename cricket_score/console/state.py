"""What a console knows of the club: the match being scored, the others in play, and what it has changed itself."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from cricket_score.club import Club, Outcome, Stale, StoredMatch, StoreError
from cricket_score.club.matches import score_lines
from cricket_score.coach.odds import odds_line
from cricket_score.english import counted
from cricket_score.errors import Note, Refused
from cricket_score.match import commentary
from cricket_score.match.setup import Status
from cricket_score.reports.blocks import Report
from cricket_score.settings import Settings

_MOST_BOARDS = 30


class View(NamedTuple):
    """What the console should show after a line, besides the outcome's notes."""

    match: StoredMatch | None = None  # the one changed, or turned to
    report: Report | None = None
    format: str | None = None  # of the report, if it is not to be plain text
    next_action: Literal["", "quit", "place field", "ask sides", "scroll to end"] = ""


Reply: TypeAlias = Outcome[View]


class UndoTargets:
    """Which match the undo and redo keys are for: straight after `2: 4 1`, it is match 2."""

    def __init__(self) -> None:
        self.done: list[int] = []  # the match of each change made at this console
        self.undone: list[int] = []

    def follow(self, number: int, steps: int) -> None:
        """Take note that a match's list of things to undo has grown by so many steps, or shrunk."""
        if steps > 0:
            self.done.append(number)
            is_redo = self.undone[-1:] == [number]
            self.undone = self.undone[:-1] if is_redo else []
        for _ in range(-steps):
            self.undone.append(number)
            if number in self.done:
                del self.done[max(at for at, each in enumerate(self.done) if each == number)]


class ConsoleState:
    """One console's knowledge of the club. Nothing is known here, and so nothing is shown, until it is on the disk."""

    def __init__(self, path: Path) -> None:
        self._warnings: list[Note] = []
        self.club = Club(path, self._warnings.append)
        self.match: StoredMatch | None = None  # the one being scored; only the umpire changes which
        self.playing: dict[int, StoredMatch] = {}
        self.match_count = 0
        self.names: Sequence[str] = ()  # the club's, for completion
        self.settings = Settings()
        self.undo_targets = UndoTargets()
        # Each match as it was when the umpire last dealt with it. Catching up does not count: eyes on the board
        # may have missed it, and an undo would then take back somebody else's ball.
        self._seen: dict[int, StoredMatch] = {}
        self._last_changed: tuple[int, int] | None = None
        self._odds = (0, "")  # a version of the match, and its line

    def meant(self, number: int | None) -> int:
        """Give the match that a line is for: the one it names, else the one being scored."""
        if number is not None:
            return number
        if self.match:
            return self.match.number
        self.catch_up()
        if self.playing:
            example, in_play = next(iter(self.playing)), counted(len(self.playing), "match", "matches")
            how = f'Say which is meant: "{example}:" before an entry or on a line of its own, or --match {example}.'
            raise Refused("\n".join([f"{in_play} in play. {how}", *score_lines(self.playing.values())]))
        last = f' Or type "{self._last_changed[0]}:" to go back to the last one.' if self._last_changed else ""
        raise Refused(f'No match is in play. Start one, as in "new Ada v Ben".{last}')

    def look_at(self, number: int) -> StoredMatch:
        """Read a match afresh, and count it as seen."""
        return self._saw(self.club.matches.get(number))

    def turn_to(self, number: int) -> StoredMatch:
        """Make a match the one being scored."""
        self.match, self.undo_targets = self.look_at(number), UndoTargets()
        return self.match

    def change(self, operation: Callable[[], Outcome[object]]) -> Reply:
        """Make a change to the club, and take in what it did."""
        try:
            value, notes, warnings = operation()
        except StoreError as error:
            raise error.at("NOT SAVED, so it does not count:") from None
        warnings = [*warnings, *self._warnings]
        self._warnings.clear()
        if not isinstance(value, StoredMatch):
            self.catch_up(everything=True)
            return Outcome(View(), notes, warnings)
        if before := self._seen.get(value.number):
            self.undo_targets.follow(value.number, len(value.history.done) - len(before.history.done))
        return Outcome(View(self._saw(value)), notes, warnings)

    def correct(self, number: int, operation: Callable[[int | None], Outcome[StoredMatch]]) -> Reply:
        """Make a correction, which is given the version last seen here and refuses if the match has changed since."""
        seen = self._seen.get(number)
        try:
            return self.change(lambda: operation(seen.version if seen else None))
        except Stale as stale:
            raise Stale(f"{stale}\nIt stands at {commentary.scoreline(self.look_at(number).book)}.") from None

    def catch_up(self, everything: bool = False) -> bool:
        """Take in what others have done, and tell whether they have changed the match being scored."""
        before, club = self.match, self.club
        with club.snapshot():
            self.settings, last_changed = club.settings.get(), club.matches.last_changed()
            if everything or last_changed != self._last_changed or not last_changed:
                self.names = club.people.everyone()
                self.playing = {match.number: match for match in club.matches.latest(Status.OPEN, _MOST_BOARDS)}
                self._seen = self.playing | self._seen
                self.match = self.match and club.matches.get(self.match.number)
                self.match_count, self._last_changed = club.matches.count(), last_changed
        return bool(before and self.match and before.version != self.match.version)

    def odds(self) -> str:
        """Give the scoreboard's line of odds, or nothing."""
        match = self.match
        if not (match and self.settings.odds and match.status is Status.OPEN):
            return ""
        if self._odds[0] != match.version:
            try:
                self._odds = match.version, odds_line(match.book, self.club.coach.odds(match))
            except StoreError:  # the next entry will say so, loudly
                return ""
        return self._odds[1]

    def _saw(self, match: StoredMatch) -> StoredMatch:
        number = match.number
        self._seen[number], self.match_count = match, max(self.match_count, number)
        if self.match and self.match.number == number:
            self.match = match
        self.playing.pop(number, None)
        if match.status is Status.OPEN:
            self.playing = dict(sorted({**self.playing, number: match}.items()))
        return match
