"""Timing whole processes against F, the time that the product's libraries take to import."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

FLOOR = (sys.executable, "-c", "import click, rich.console, sqlmodel")


class Row(NamedTuple):
    job: str
    figure: str
    target: str = ""
    met: bool | None = None


def at_most(job: str, value: float, most: float, unit: str, detail: str = "") -> Row:
    return Row(job, f"{value:.3g} {unit}" + (f" ({detail})" if detail else ""), f"{most:g} {unit}", value <= most)


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None  # at its peak; Windows does not tell


def command(club: Path, *words: str | Path) -> list[str]:
    return [sys.executable, "-m", "cricket_score", "--db", str(club), *map(str, words)]


class Stopwatch(NamedTuple):
    rounds: int
    cpu: bool  # processor time, which other work disturbs less, but which leaves out waiting for the disk

    def run(self, arguments: Sequence[str]) -> Cost:
        start = time.perf_counter()
        process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace")
        with process.stderr:
            complaint = process.stderr.read()
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            seconds = usage.ru_utime + usage.ru_stime if self.cpu else time.perf_counter() - start
            cost = Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
        else:
            process.wait()
            cost = Cost(time.perf_counter() - start, None)
        if process.returncode:
            raise SystemExit(f"{' '.join(arguments)} failed:\n{complaint}")
        return cost

    def medians(self, jobs: Mapping[str, Sequence[str]]) -> dict[str, float]:
        """Each round runs F and then every job, so a busy spell slows them alike. The first only warms up."""
        jobs = {"F": FLOOR, **jobs}
        rounds = [{name: self.run(job).seconds for name, job in jobs.items()} for _ in range(self.rounds + 1)]
        return {name: median(times[name] for times in rounds[1:]) for name in jobs}

    def call(self, job: Callable[[], object]) -> float:
        """The seconds that a job takes in this process."""
        clock = time.process_time if self.cpu else time.perf_counter
        start = clock()
        job()
        return clock() - start
