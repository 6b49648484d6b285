"""Which matches count, and putting matches and ranked things in order."""

import datetime
from collections.abc import Iterable, Iterator

from cricket_score.match.summary import Summary


def in_order(summaries: Iterable[Summary]) -> list[Summary]:
    """By date and then number. A match with no date counts as older than any with one."""
    earliest = datetime.date.min
    return sorted(summaries, key=lambda match: (match.date or earliest, match.number))


def ranks(values: Iterable[object]) -> Iterator[int]:
    """Ranks for values already in order. Equal values share one: 1, 1, 3."""
    rank, previous = 0, object()
    for place, value in enumerate(values, 1):
        if value != previous:
            rank, previous = place, value
        yield rank


def counts_for_players(match: Summary) -> bool:
    """Whether leaderboards and records take a match (L1)."""
    return match.kind != "friendly" and match.outcome != "open"
