"""The console's and the phones' own benchmarks, against their targets. Both are always in elapsed time."""

import os
from collections.abc import Iterator

from tools.benchmarks.commands import Clubs
from tools.benchmarks.timing import Row, at_most


def console(clubs: Clubs) -> Iterator[Row]:
    if os.name == "nt":
        yield Row("Console", "not measured: it needs a pseudo-terminal")
        return
    from tools.benchmarks.console import measure

    figures = measure()
    for name, milliseconds in figures.items():
        when, _, what = name.partition(": ")
        if "commit" not in what:
            commit = figures[f"{when}: bare SQLite commit"]
            yield at_most(f"Console, {name}", milliseconds, 16, "ms", f"a bare commit takes {commit:.1f} ms")


def phones(clubs: Clubs) -> Iterator[Row]:
    from tools.benchmarks.phones import measure, measure_drawing

    figures = measure()
    job = f"Phones, {figures['scorers']} scorers: a tap reaches all {figures['viewers']} viewers, 95th percentile"
    yield at_most(job, figures["p95_ms"], 100, "ms", f"median {figures['median_ms']:.0f} ms")
    yield Row("Phones: taps lost", f"{figures['lost']} of {figures['taps']}", "0", not figures["lost"])
    if (drawing := measure_drawing()) is None:
        yield Row("Phones: a tap is drawn", "not measured: it needs Chromium")
        return
    for network, drawn in drawing.items():
        job = f"Phones: a tap is drawn, network {network}, 95th percentile"
        yield at_most(job, drawn["p95_ms"], 50, "ms", f"median {drawn['median_ms']:.0f} ms")
