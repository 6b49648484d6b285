"""From a key at the console to the ball saved and drawn, through a real pseudo-terminal (so not on Windows).

Run it with `python benchmarks/console.py`.
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median

BALLS = 500
SAMPLE = 40  # balls in each median
DRAWN = b"\x1b[?25h"  # the cursor is shown again as the last thing in a frame
# For each game, a field, and keys that score without taking a wicket against it.
GAMES = {
    "cricket-chess": ("a1 a3 a5 a7 h2 h4 h6", ("1", "4", "0", "2", "6")),
    "pg-cricket": ("31 61 32 62 33 63 34 64 35 65 46", ("11", "42", "56", "23")),
}


def _frame(console, least: int) -> None:
    """Waits for a frame that changes something: the console also redraws, to no effect, once a second."""
    console.expect_exact(DRAWN)
    while len(console.before) < least:
        console.expect_exact(DRAWN)


def _match(folder: Path, game: str) -> list[float]:
    """Milliseconds for each ball, with the odds line on."""
    import pexpect

    field, keys = GAMES[game]
    command = [sys.executable, "-m", "cricket_score", "--db", str(folder / f"{game}.db")]
    for words in ["new", "Ada", "Ben", "--game", game], ["field", *field.split()]:
        subprocess.run([*command, *words], check=True, capture_output=True)
    environment = os.environ | {"TERM": "xterm-256color"}
    times = []
    with pexpect.spawn(command[0], [*command[1:], "play"], env=environment, dimensions=(24, 80)) as console:
        console.delaybeforesend = console.delayafterread = None
        _frame(console, 500)
        for ball in islice(cycle(keys), BALLS + SAMPLE // 2):
            for die in ball[:-1]:
                console.send(die)
                _frame(console, 50)
            start = time.perf_counter()
            console.send(ball[-1])
            _frame(console, 50)
            times.append(1000 * (time.perf_counter() - start))
    card = subprocess.run([*command, "card", "--format", "json"], check=True, capture_output=True).stdout
    if json.loads(card)["innings"][0]["balls"] != len(times):
        raise RuntimeError("A ball that was drawn was not saved.")
    return times


def _bare_commit(folder: Path) -> float:
    """One row, as durably as the club's file keeps it."""
    times = []
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("CREATE TABLE ball (code)")
        for _ in range(SAMPLE):
            start = time.perf_counter()
            connection.execute("INSERT INTO ball VALUES ('4')")
            times.append(1000 * (time.perf_counter() - start))
    return median(times)


def measure() -> dict:
    """Medians, in milliseconds."""
    with tempfile.TemporaryDirectory() as name:
        folder, figures = Path(name), {}
        for game in GAMES:
            times = _match(folder, game)
            figures[f"{game}, first balls"] = median(times[:SAMPLE])
            figures[f"{game}, around the {BALLS}th ball"] = median(times[-SAMPLE:])
        return figures | {"a bare durable SQLite commit": _bare_commit(folder)}


if __name__ == "__main__":
    for what, milliseconds in measure().items():
        print(f"{what:42}{milliseconds:6.1f} ms")
