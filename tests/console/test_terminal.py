"""The console in a real pseudo-terminal."""

import os
import re
import time

import pytest

pexpect = pytest.importorskip("pexpect", reason="Windows has no pseudo-terminals")
pyte = pytest.importorskip("pyte")


class Terminal:
    def __init__(self, club, words, environment):
        self.screen, self.raw = pyte.Screen(80, 24), ""
        self._stream = pyte.Stream(self.screen)
        plain = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
        environment = plain | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment
        program, *arguments = *club.command, "play", *words.split()
        self.process = pexpect.spawn(program, arguments, env=environment, encoding="utf-8", dimensions=(24, 80))
        self.process.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def press(self, keys, awaited):
        self.process.send(keys)
        deadline = time.monotonic() + 30
        while awaited not in self.text:
            assert time.monotonic() < deadline, f"No {awaited!r} in:\n{self.text}"
            if self.process.expect([r"(?s).+", pexpect.TIMEOUT], timeout=1) == 0:
                self.raw += self.process.after
                self._stream.feed(self.process.after)

    def leave(self, keys):
        self.process.send(keys)
        self.raw += self.process.read()
        assert "Traceback" not in self.raw
        return self.process.wait()


@pytest.fixture
def terminal(club):
    opened = []

    def play(words="", **environment):
        opened.append(Terminal(club, words, environment))
        return opened[-1]

    yield play
    for each in opened:
        each.process.close(force=True)


def test_a_whole_match_of_cricket_chess_from_nothing(club, terminal, tmp_path):
    console = terminal()
    console.press("", "Who is playing?")
    console.press("Ada\rBen\r", "Toss?")
    console.press("toss Ben field\rfield a1 a3 a5 a7 h2 h4 h6\r1 4 wd\r", "Ada 6/0 (0.2)")
    console.press("", "♛")  # the board may come a moment after the score
    assert "\a" not in console.raw
    console.press("c:h4\r", "WICKET! Ada (king) is out for 5")
    console.press("b\r" * 7, "INNINGS BREAK")
    assert "\a" in console.raw
    console.press("6\r1", "TARGET PASSED")
    console.press("lbw\r" * 8, "RESULT: Ben won by 1 run")
    console.press("-", "Ben 7/7")
    console.press("declare\r\rpdf\r", "Wrote")
    assert console.leave("quit\r") == 0
    assert club.json("card")["result"] == {"kind": "win", "winner": "Ben", "by": "wickets", "margin": 1}
    assert (tmp_path / "match-1-Ada-v-Ben.pdf").read_bytes().startswith(b"%PDF")


def test_a_whole_match_of_pg_cricket_without_colour(club, terminal):
    console = terminal("Ada Ben --game pg-cricket", NO_COLOR="1")
    console.press("", "Toss?")
    console.press("field 31 61 32 62 33 63 34 64 35 65 46\r56", "fell on 56 and rolled to 66, 6 runs")
    console.press("31" * 11, "INNINGS BREAK")
    console.press("field last\r", "REFUSED")
    console.press("field best\r=4\r" + "out\r" * 11, "RESULT: Ada won by 2 runs")
    assert console.leave("\x04") == 0
    assert [(each["runs"], each["wickets"]) for each in club.json("card")["innings"]] == [(6, 11), (4, 11)]
    styles = {part for codes in re.findall(r"\x1b\[([0-9;]*)m", console.raw) for part in codes.split(";")}
    assert styles <= {"0", "1", "7"}


def test_another_scorer_a_failed_save_a_resize_and_ctrl_c(club, terminal, entries):
    club("new Ada Ben")
    console = terminal(TERM="linux")
    console.press("", "Toss?")
    console.press("1", "Ada 1/0")
    club("ball 6")
    console.press("-", "REFUSED. Another scorer")
    console.press("", "Ada 7/0")
    club.path.chmod(0o444)
    console.raw = ""
    console.press("4", 'NOT SAVED: "4"')
    assert "Ada 7/0" in console.text
    club.path.chmod(0o644)
    console.press("2", 'NOT SAVED, 1 entry ago: "4"')
    assert "\a" in console.raw
    assert console.raw.isascii()
    console.screen.resize(10, 40)
    console.process.setwinsize(10, 40)
    console.press("3", "Ada 12/0")
    assert console.leave("1wd\x03") == 0
    assert entries() == ["1", "6", "2", "3", "1"]


def test_closing_the_window_loses_nothing(terminal, entries):
    console = terminal("Ada Ben")
    console.press("", "Toss?")
    console.press("46", "Ada 10/0")
    console.process.close()
    assert entries() == ["4", "6"]


def test_a_dumb_terminal_gets_lines(terminal, entries):
    console = terminal(TERM="dumb")
    console.press("", "> ")
    console.press("new Ada v Ben\r4 1\r", "Ada 5/0")
    assert console.leave("\x03") == 0
    assert "\x1b" not in console.raw
    assert entries() == ["4", "1"]
