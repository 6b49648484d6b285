"""What a console knows of the club, and its one way of changing it."""

from collections.abc import Callable, Sequence
from typing import Concatenate, Literal, NamedTuple, ParamSpec

from sqlmodel import Session

from cricket_score.cli.console.trail import Trail
from cricket_score.club import choosing, coaching
from cricket_score.club.reply import Reply, Stale
from cricket_score.coach.odds import odds, odds_line
from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.match.chances import Counts
from cricket_score.settings import Settings
from cricket_score.store import matches, settings
from cricket_score.store.database import Database, StoreTrouble
from cricket_score.store.directory import directory
from cricket_score.store.matches import Stored

P = ParamSpec("P")
_MOST_BOARDS = 30


class Answer(NamedTuple):
    """What came of a line, for either kind of console to show in its own way."""

    said: Sequence[str] = ()
    warnings: Sequence[str] = ()
    match: Stored | None = None  # the one changed, or turned to
    report: Callable[[], object] | None = None  # prints to standard output
    wish: Literal["", "quit", "field", "sides", "latest"] = ""  # "latest": show the end of the report first


class Desk:
    def __init__(self, club: Database) -> None:
        self.club = club
        self.match: Stored | None = None  # the one being scored; only the umpire changes which
        self.playing: dict[int, Stored] = {}
        self.match_count = 0
        self.names: Sequence[str] = ()  # the club's, for completion
        self.look = Settings()
        # Each match as it was when the umpire last dealt with it. Catching up does not count: eyes on the board
        # may have missed it, and an undo would then take back somebody else's ball.
        self._seen: dict[int, Stored] = {}
        self.trail = Trail()
        self._touched: tuple[int, int] | None = None
        self._club_balls: Counts | None = None
        self._odds = (0, "")

    def needed(self, number: int | None) -> int:
        """The match that a line is for: the one it names, else the one being scored."""
        if number is not None:
            return number
        if self.match:
            return self.match.number
        self.catch_up()
        if self.playing:
            example = next(iter(self.playing))
            say = f'Say which is meant: "{example}:" before an entry or on a line of its own, or --match {example}.'
            raise Refused(
                "\n".join([f"{counted(len(self.playing), 'match', 'matches')} in play. {say}", *self.listing()])
            )
        last = f' Or type "{self._touched[0]}:" to go back to the last one.' if self._touched else ""
        raise Refused(f'No match is in play. Start one, as in "new Ada v Ben".{last}')

    def listing(self) -> Sequence[str]:
        return choosing.listing(self.playing.values())

    def look_at(self, number: int) -> Stored:
        return self._dealt_with(self.club.read(choosing.numbered, number))

    def turn_to(self, number: int) -> Stored:
        self.match, self._club_balls, self.trail = self.look_at(number), None, Trail()
        return self.match

    def change(self, job: Callable[Concatenate[Session, P], Reply], /, *args: P.args, **kwargs: P.kwargs) -> Answer:
        """Nothing is known to the desk, and so nothing is shown, until it is on the disk."""
        try:
            reply = self.club.write(job, *args, **kwargs)
        except StoreTrouble as trouble:
            raise trouble.at("NOT SAVED, so it does not count:") from None
        if before := self._seen.get(reply.match.number):
            self.trail.follow(before.number, len(reply.match.history.done) - len(before.history.done))
        warnings = [*reply.warnings, *self.club.warnings]
        self.club.warnings.clear()
        return Answer(reply.said, warnings, self._dealt_with(reply.match))

    def correct(self, job: Callable[..., Reply], number: int, *args: object) -> Answer:
        """A change that is refused if another scorer has changed the match meanwhile."""
        seen = self._seen.get(number)
        try:
            return self.change(job, number, *args, seen=seen and seen.version)
        except Stale as stale:
            raise Stale(f"{stale}\nIt stands at {commentary.scoreline(self.look_at(number).book)}.") from None

    def catch_up(self) -> bool:
        """Takes in what others have done. True if they have changed the match being scored."""
        before = self.match
        self.club.read(self._catch_up)
        return bool(before and self.match and before.version != self.match.version)

    def _catch_up(self, session: Session) -> None:
        self.look, touched = settings.look(session), matches.last_touched(session)
        if touched != self._touched or not touched:
            self.names = directory(session).everyone()
            self.playing = {stored.number: stored for stored in choosing.in_play(session, _MOST_BOARDS)}
            self._seen = self.playing | self._seen
            self.match = self.match and choosing.numbered(session, self.match.number)
            self.match_count, self._touched = matches.count(session), touched

    def _dealt_with(self, stored: Stored) -> Stored:
        number = stored.number
        self._seen[number], self.match_count = stored, max(self.match_count, number)
        if self.match and self.match.number == number:
            self.match = stored
        self.playing.pop(number, None)
        if stored.status == "open":
            self.playing = dict(sorted({**self.playing, number: stored}.items()))
        return stored

    def odds(self) -> str:
        """The scoreboard's line, or nothing."""
        stored = self.match
        if not (stored and self.look.odds and stored.status == "open"):
            return ""
        if self._odds[0] != stored.version:
            if self._club_balls is None:
                try:
                    self._club_balls = self.club.read(coaching.club_balls, stored.book.setup.game, stored.number)
                except StoreTrouble:  # the next entry will say so, loudly
                    return ""
            self._odds = stored.version, odds_line(stored.book, odds(stored.book, self._club_balls))
        return self._odds[1]
