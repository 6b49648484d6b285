"""Random entries and corrections, through the club's file, against two plain lists."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from cricket_score import Refused, read_sheets
from cricket_score.club import Club, NewMatch
from cricket_score.match.history import Action
from cricket_score.notation.lines import write_entry
from cricket_score.notation.sheets import Sheet, write_sheet

RUNS = {"1": 1, "4": 4, "wd": 1, "lbw": 0, "declare": 0}
BALLS = st.sampled_from(["1", "4", "wd", "lbw", "lbw"])
WICKETS = 2


def closed(innings):
    return innings.count("lbw") == WICKETS or "declare" in innings


def settled(first, second):
    """The two innings as M13 leaves them, or None if a ball would come after the end of one."""
    if first.count("lbw") >= WICKETS:
        first = [entry for entry in first if entry != "declare"]
    if second and not closed(first):
        first = [*first, "declare"]
    if closed(first[:-1]) or closed(second[:-1]) or first.count("lbw") > WICKETS or second.count("lbw") > WICKETS:
        return None
    return None if (first, second) == (["declare"], []) else (first, second)


class Scoring(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.club = Club(Path(self.folder.name, "club.db"))
        self.match = self.club.matches.start(NewMatch(("Ada", "Ben"), rules=["batters=2"])).value
        self.past, self.future = [([], [])], []

    def teardown(self):
        self.folder.cleanup()

    def attempt(self, job, *arguments):
        try:
            self.match = job(1, *arguments).value
        except Refused:
            return False
        return True

    def expect(self, after, job, *arguments):
        assert self.attempt(job, *arguments) == (after is not None)
        if after:
            self.past.append(after)
            self.future = []

    @rule(balls=st.lists(BALLS, min_size=1, max_size=4))
    def bowl(self, balls):
        for ball in balls:
            first, second = self.past[-1]
            after = settled(first, [*second, ball]) if closed(first) else settled([*first, ball], second)
            self.expect(after, self.club.matches.enter, ball)

    @rule(action=st.sampled_from(["edit", "insert", "delete"]), at=st.integers(0, 40), ball=BALLS)
    def correct(self, action, at, ball):
        first, second = map(list, self.past[-1])
        if not first:
            return
        at %= len(first) + len(second)
        innings, index = (first, at) if at < len(first) else (second, at - len(first))
        innings[index : index + (action != "insert")] = [] if action == "delete" else [ball]
        # Emptying the second innings leaves a closed first as it was, even one with no ball.
        after = (first, second) if innings is second and not second else settled(first, second)
        if action == "delete" and after == self.past[-1]:
            after = None
        self.expect(after, self.club.corrections.correct, Action(action), at + 1, "" if action == "delete" else ball)

    @rule()
    def undo(self):
        assert self.attempt(self.club.corrections.undo) == (len(self.past) > 1)
        if len(self.past) > 1:
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        assert self.attempt(self.club.corrections.redo) == bool(self.future)
        if self.future:
            self.past.append(self.future.pop())

    @invariant()
    def agrees(self):
        book = self.match.book
        lists = self.past[-1]
        logged = [(step.innings, write_entry(step.entry, book.setup)) for step in book.steps]
        assert logged == [(number, entry) for number, innings in enumerate(lists, 1) for entry in innings]
        totals = [(sum(map(RUNS.get, innings)), innings.count("lbw")) for innings in lists[: 1 + closed(lists[0])]]
        [exported] = read_sheets(write_sheet(Sheet(book, self.match.details)))
        assert [(innings["runs"], innings["wickets"]) for innings in exported.card()["innings"]] == totals
        assert bool(book.state.result) == closed(lists[1])

    @rule()
    def reopen(self):
        self.club = Club(self.club.path)
        self.match = self.club.matches.get(1)


TestScoring = Scoring.TestCase
TestScoring.settings = settings(max_examples=25, stateful_step_count=30)
