"""A season's programme: drawing it, and finding which match fills which fixture."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple, TypeAlias

from cricket_score import limits, names
from cricket_score.errors import Refused
from cricket_score.match.summary import Summary, in_order


class Fixture(NamedTuple):
    round: int | None
    first: str  # down to bat first
    second: str
    date: datetime.date | None = None
    board: str = ""
    id: int = 0  # once it is stored
    uid: str = ""  # what a calendar knows it by, whatever its date or its sides' names become


Filled: TypeAlias = tuple[Fixture, Summary | None]


def check_entrants(sides: Sequence[str], what: str) -> None:
    """Refuses sides that cannot make up `what`, such as "A knockout"."""
    if len(sides) < 2:
        there = f"is only {sides[0]}" if sides else "are none"
        raise Refused(f"{what} needs two sides or more, and there {there}. Name more sides.")
    if len(sides) > limits.SEASON_SIDES:
        raise Refused(f"{len(sides):,} sides are past the limit of {limits.SEASON_SIDES} in a season. Split them up.")
    seen = set()
    for side in sides:
        if names.key(side) in seen:
            raise Refused(f"{side} is named twice. Name each side once.")
        seen.add(names.key(side))


def round_robin(
    sides: Sequence[str],
    double: bool = False,
    start: datetime.date | None = None,
    days: int = 7,
    boards: int | None = None,
    skip: Collection[datetime.date] = (),
) -> list[Fixture]:
    """Each side meets each other once, or twice with the other batting first. No side plays twice in a round.

    Rounds are `days` apart, passing over the dates in `skip`. With too few `boards`, a round's fixtures take
    their turns on them in the order listed; with None there is a board for each.
    """
    check_entrants(sides, "A round robin")
    if boards is not None and boards < 1:
        raise Refused(f"Fixtures cannot be played on {boards} boards. Give 1 or more.")
    if not 0 <= days <= 366:
        raise Refused(f"Rounds cannot be {days} days apart. Give 0 (all on one day) to 366.")
    rounds = list(_pairings(sides))
    if double:
        rounds += [[(second, first) for first, second in pairs] for pairs in rounds]
    dates = _dates(start, days, skip) if start else repeat(None)
    return [
        Fixture(number, first, second, date, str(index % (boards or len(pairs)) + 1))
        for number, (pairs, date) in enumerate(zip(rounds, dates, strict=False), 1)
        for index, (first, second) in enumerate(pairs)
    ]


def _pairings(sides: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """The circle method. The side opposite nobody has the bye, or meets the one side left out of the circle."""
    size = len(sides) - 1 + len(sides) % 2
    for turn in range(size):
        pairs = []
        for step in range(1, size // 2 + 1):
            one, other = sides[(turn + step) % size], sides[(turn - step) % size]
            pairs.append((one, other) if step % 2 else (other, one))
        if size < len(sides):
            # Its place in the list moves, or the side outside the circle would always have the same board.
            pair = (sides[-1], sides[turn]) if turn % 2 else (sides[turn], sides[-1])
            pairs.insert(turn % (len(pairs) + 1), pair)
        yield pairs


def _dates(day: datetime.date, days: int, skip: Collection[datetime.date]) -> Iterator[datetime.date]:
    while True:
        if day not in skip:
            yield day
        if day.year >= datetime.MAXYEAR - 1:
            raise Refused("These rounds would run off the end of the calendar. Start sooner, or put them closer.")
        day += datetime.timedelta(days or int(day in skip))


def sides_of(fixtures: Iterable[Fixture]) -> list[str]:
    return sorted({side for fixture in fixtures for side in (fixture.first, fixture.second)}, key=names.key)


def sitting_out(fixtures: Sequence[Fixture]) -> dict[int, list[str]]:
    """For each numbered round, the programme's sides that have no fixture in it."""
    playing: defaultdict[int, set[str]] = defaultdict(set)
    for fixture in fixtures:
        if fixture.round is not None:
            playing[fixture.round] |= {fixture.first, fixture.second}
    everyone = sides_of(fixtures)
    return {number: [side for side in everyone if side not in sides] for number, sides in playing.items()}


def fill(fixtures: Sequence[Fixture], summaries: Iterable[Summary]) -> list[Filled]:
    """Each fixture, in the order given, with the league match that fills it.

    A match takes a fixture of its two sides on its own date. The rest, earliest first, take the earliest left.
    """
    free: defaultdict[frozenset[str], list[int]] = defaultdict(list)
    for index, fixture in sorted(enumerate(fixtures), key=lambda each: when(each[1])):
        free[frozenset((fixture.first, fixture.second))].append(index)
    found: dict[int, Summary] = {}
    left = []
    for match in in_order(match for match in summaries if match.kind == "league"):
        places = free[frozenset((match.first, match.second))]
        same_day = next((index for index in places if match.date and fixtures[index].date == match.date), None)
        if same_day is None:
            left.append((match, places))
        else:
            places.remove(same_day)
            found[same_day] = match
    for match, places in left:
        if places:
            found[places.pop(0)] = match
    return [(fixture, found.get(index)) for index, fixture in enumerate(fixtures)]


def when(fixture: Fixture) -> tuple[datetime.date, int]:
    """A sort key: by date and then round, with the undated last."""
    return fixture.date or datetime.date.max, fixture.round or 0


def unplayed(fixtures: Sequence[Fixture], summaries: Iterable[Summary]) -> list[Fixture]:
    """The fixtures that no match has filled, soonest first."""
    return sorted((fixture for fixture, match in fill(fixtures, summaries) if match is None), key=when)
