"""What the full screen does with keys and lines. It knows nothing of the terminal."""

import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cricket_score.cli.console import interpreter, news, strokes
from cricket_score.cli.console.desk import Answer, Desk
from cricket_score.cli.console.interpreter import COMMANDS
from cricket_score.cli.console.missed import Missed
from cricket_score.cli.console.news import Note
from cricket_score.cli.console.placing import Placing
from cricket_score.cli.console.sides import SidesQuestion
from cricket_score.cli.console.strokes import Stroke
from cricket_score.club.choosing import heading
from cricket_score.club.starting import NewMatch
from cricket_score.errors import Refused
from cricket_score.match import commentary
from cricket_score.names import quoted
from cricket_score.notation.lines import VERBS
from cricket_score.store.database import StoreTrouble


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()


def _verb(line: str) -> str:
    return interpreter.PREFIX.sub("", line.strip(), count=1).partition(" ")[0].lower()


class Umpire:
    def __init__(self, desk: Desk, opening: Answer) -> None:
        self.desk = desk
        self.notes: deque[Note] = deque(maxlen=30)
        self.page: Note | None = None  # the latest note or report, shown in place of the board if it needs the room
        self.scrolled = 0
        self.covers = self.scrolls = False  # what the frame last made of the page
        self.history: list[str] = []
        self.recalled = 0  # how far back in it
        self.placing: Placing | None = None
        self.question: SidesQuestion | None = None
        self.missed = Missed()
        self.bells = 0  # one for news, two for trouble; the terminal rings them
        self.leaving = False
        self._strokes: list[Stroke] = []
        self._parted = False
        self._show(opening)

    def tell(self, note: Note) -> None:
        self.notes.append(note)
        self.page, self.scrolled = note, 0
        self.bells = max(self.bells, ("plain", "event", "trouble").index(note.tone))

    def typed(self, line: str, key: str) -> str:
        """Takes a character typed at the end of a line, and gives the line that is left."""
        stored = None if self.question else self.desk.match
        if not line and key in " ,":
            self._parted = True
            return ""
        if stored is None:
            return line + key
        if key == ":" and self._strokes and (not line or _is_number(line)):
            return self._reopen(line)
        if stored.book.setup.game.scores_at_once(line + key):
            earlier = [] if self._parted else self._strokes
            answer = self.enter(line + key)
            scored = answer.match.history.done[-1] if answer and answer.match else None
            self._strokes = [*earlier, Stroke(line + key, time.monotonic(), scored)] if _is_number(line + key) else []
            self._parted = False
            return ""
        if not _is_number(line + key) or self._parted:
            self._strokes = []
        return line + key

    def _reopen(self, waiting: str) -> str:
        """The colon shows that the last digits were no balls."""
        assert self.desk.match
        typed = [*self._strokes, *([Stroke(waiting, time.monotonic(), None)] if waiting else [])]
        number, self._strokes = strokes.match_number(typed, self.desk), []
        digits, shown = strokes.digits(number), self.desk.match.number
        if balls := [stroke.scored for stroke in number if stroke.scored]:
            try:
                self.desk.change(strokes.take_back, shown, balls)
            except Refused as refusal:
                self.tell(news.refusal(refusal))
                self.tell(Note([f"The {digits} is still scored on match {shown}: take it out."], "trouble"))
                return f"{digits}:"
        if answered := len(number) - bool(waiting):
            for _ in range(min(answered, len(self.notes))):
                self.notes.pop()
            self.missed.withdraw(answered - len(balls))
            self.tell(Note([f"{'Taken back: ' * bool(balls)}{digits} is a match's number, and was not scored."]))
        return f"{digits}:"

    def enter(self, line: str) -> Answer | None:
        """Runs a whole line. An empty one only closes a page."""
        self._strokes, self.page = [], None
        if not line.strip():
            return None
        answer = self.attempt(partial(self._run, line), line)
        if answer and answer.match and answer.said:
            self.missed.move_on()
        return answer

    def _run(self, line: str) -> Answer:
        if self.question and not self.question.is_command(line):
            wanted = self.question.take(line)
            return interpreter.begin(self.desk, wanted) if wanted else Answer()
        if not self.desk.match and _is_number(line.strip()):
            line += ":"
        return interpreter.run(self.desk, line)

    def attempt(self, action: Callable[[], Answer | None], line: str = "") -> Answer | None:
        try:
            if answer := action():
                self._show(answer)
        except Refused as refusal:
            self.tell(news.refusal(refusal))
            unsaved = isinstance(refusal, StoreTrouble)
            if line and (unsaved or (self.desk.match and not self.question and _verb(line) not in COMMANDS)):
                self.missed.add(line, unsaved)
            return None
        return answer

    def _show(self, answer: Answer) -> None:
        note = news.reply(answer, self.desk)
        stored = self.desk.match
        if answer.wish == "quit":
            self.leaving = True
        elif answer.wish == "sides":
            self.ask_sides(NewMatch(("", "")))
        elif answer.wish == "field" and stored and stored.status == "open":
            self.placing = Placing(stored.book)
        elif answer.report or (note.lines and not answer.match):
            self.page = Note([*note.lines, *(news.printed(answer.report) if answer.report else ())])
            self.scrolled = sys.maxsize if answer.wish == "latest" else 0
        elif answer.match:
            self.question = None if stored else self.question
            self.tell(note if note.lines else Note([f"{heading(answer.match)}."]))

    def undo(self) -> None:
        self._step("undo", self.desk.trail.done)

    def redo(self) -> None:
        self._step("redo", self.desk.trail.undone)

    def _step(self, verb: str, trail: list[int]) -> None:
        self.enter(f"{trail[-1]}: {verb}" if trail else verb)

    def switch(self) -> None:
        """To the next match in play; or, while the sides are being asked for, to the next game."""
        if self.question:
            self.question.next_game()
            return
        self.catch_up()
        shown = self.desk.match.number if self.desk.match else 0
        if others := sorted(set(self.desk.playing) - {shown}, key=lambda number: (number < shown, number)):
            self.enter(f"{others[0]}:")
        else:
            self.tell(Note(['No other match is in play. "new" starts one.']))

    def finish_placing(self) -> None:
        assert self.placing
        placing, fielders = self.placing, self.placing.game.fielders
        if placing.placed < fielders:
            self.tell(
                Note([f"Only {placing.placed} of {fielders} are placed. Place the rest, or press Esc."], "trouble")
            )
        elif self.enter(placing.line):
            self.placing = None

    def remind(self, line: str) -> None:
        """Points out a ball left without its Enter: the digits after it would pile up behind it, unscored."""
        if self.desk.match and not self.question and _verb(line) not in ("", *COMMANDS, *VERBS):
            self.tell(Note([f"NOT SCORED YET: {quoted(line)} is waiting. Finish it, or press Esc."], "trouble"))

    def ask_sides(self, wanted: NewMatch) -> None:
        self.question = self.desk.club.read(SidesQuestion, wanted)

    def dismiss(self) -> None:
        """Esc. Missed entries are cleared last, so that closing something else cannot hide them."""
        if not (self.placing or self.covers or self.question):
            self.missed = Missed()
        self._strokes, self.page, self.placing, self.covers = [], None, None, False
        if self.question and self.question.first:
            self.question.first = ""
        elif self.desk.match or self.desk.playing:
            self.question = None

    def catch_up(self) -> None:
        with suppress(Refused):  # trouble with the file is announced when an entry meets it
            if self.desk.catch_up() and (stored := self.desk.match):
                standing = commentary.scoreline(stored.book)
                self.notes.append(Note([f"Another scorer has changed this match: {standing}."]))
