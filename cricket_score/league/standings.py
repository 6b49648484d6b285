"""The league table (L1 to L6), in exact fractions."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeAlias

from cricket_score import names
from cricket_score.league.points import DEFAULT_POINTS, Adjustment, Points, default_tiebreak
from cricket_score.match.entries import OVER
from cricket_score.match.setup import Kind
from cricket_score.match.summary import Summary, in_order

FORM = 5  # how many results make a side's form

Value: TypeAlias = Fraction | int | None


class Standing(NamedTuple):
    side: str
    played: int
    won: int
    lost: int
    tied: int
    no_result: int
    points: Fraction  # with any added or docked
    runs_for: int
    runs_against: int
    quotient: Fraction | None
    nrr: Fraction | None
    form: str  # W, L, T or N for each of its last results, the latest last
    rank: int = 0
    head_to_head: Fraction | None = None  # its points in the mini-table, if it came to one
    ahead_on: str | None = None  # "points" or the tiebreak that puts it above the next side; None if nothing does

    def value(self, criterion: str) -> Value:
        """Give what it has in "points" or a tiebreak."""
        return {
            "points": self.points,
            "wins": self.won,
            "quotient": self.quotient,
            "nrr": self.nrr,
            "run-difference": self.runs_for - self.runs_against,
            "head-to-head": self.head_to_head,
        }[criterion]


class Standings(NamedTuple):
    """A table, with what went into it."""

    rows: list[Standing]
    points: Points
    tiebreak: tuple[str, ...]
    adjustments: list[Adjustment]  # those that count
    matches: list[Summary]  # those that count, oldest first
    open: int
    without_balls: int  # matches left out of net run rate for want of a count of balls (L6)
    as_of: datetime.date | None
    undated: int  # matches and adjustments left out because `as_of` cannot place them


class _Tally:
    """One side's running totals. Whole numbers only: adding fractions match by match is many times slower."""

    __slots__ = ("against", "bowled", "counted", "faced", "lost", "results", "runs", "taken", "timed", "timed_against")

    def __init__(self) -> None:
        self.results: list[str] = []
        self.counted = False
        self.runs = self.against = self.lost = self.taken = 0
        self.timed = self.timed_against = self.faced = self.bowled = 0  # in matches whose balls are known


def standings(
    summaries: Iterable[Summary],
    points: Points = DEFAULT_POINTS,
    tiebreak: Sequence[str] = default_tiebreak(has_overs=False),
    adjustments: Iterable[Adjustment] = (),
    sides: Iterable[str] = (),
    as_of: datetime.date | None = None,
) -> Standings:
    """Work out the table from a season's league matches. `sides` get a row without playing.

    With `as_of`, only matches and adjustments dated on or before that day count.
    """
    league = [match for match in summaries if match.kind == Kind.LEAGUE]
    changes = sorted(adjustments, key=lambda each: (each.date or datetime.date.min, each.side, each.reason))
    everyone = {*sides, *(each.side for each in changes)}
    everyone |= {match.first for match in league} | {match.second for match in league}
    undated = 0
    if as_of:
        undated = sum(not match.date for match in league) + sum(not each.date for each in changes)
        league = [match for match in league if match.date and match.date <= as_of]
        changes = [each for each in changes if each.date and each.date <= as_of]
    finished = in_order([match for match in league if match.outcome != "open"])
    tallies = {side: _Tally() for side in sorted(everyone, key=lambda side: (names.key(side), side))}
    without_balls = _add_up(finished, tallies)
    extra: defaultdict[str, Fraction] = defaultdict(Fraction)
    for change in changes:
        extra[change.side] += change.points
    rows = [_standing(side, tally, points, extra[side]) for side, tally in tallies.items()]
    rows = _ranked(rows, ("points", *tiebreak), finished, points)
    still_open = len(league) - len(finished)
    return Standings(rows, points, tuple(tiebreak), changes, finished, still_open, without_balls, as_of, undated)


def _add_up(matches: list[Summary], tallies: dict[str, _Tally]) -> int:
    """Add each match to its sides' tallies, and count those that net run rate has to leave out."""
    without_balls = 0
    for match in matches:
        one, other = tallies[match.first], tallies[match.second]
        one.results.append(match.letter(match.first))
        other.results.append(match.letter(match.second))
        if not match.played_out:
            continue
        runs, reply = match.first_runs or 0, match.second_runs or 0
        one.counted = other.counted = True
        one.runs += runs
        one.against += reply
        one.lost += match.first_wickets
        one.taken += match.second_wickets
        other.runs += reply
        other.against += runs
        other.lost += match.second_wickets
        other.taken += match.first_wickets
        faced, bowled = match.first_charged, match.second_charged
        if faced is None or bowled is None:
            without_balls += 1
            continue
        one.timed += runs
        one.timed_against += reply
        one.faced += faced
        one.bowled += bowled
        other.timed += reply
        other.timed_against += runs
        other.faced += bowled
        other.bowled += faced
    return without_balls


def _earned(results: Counter[str], points: Points) -> Fraction:
    """Add up the points for some results (rule L2)."""
    return sum((worth * results[result] for result, worth in zip("WTNL", points, strict=True)), Fraction())


def _standing(side: str, tally: _Tally, points: Points, extra: Fraction) -> Standing:
    results = Counter(tally.results)
    quotient = nrr = None
    if tally.counted:
        quotient = Fraction(tally.runs * (tally.taken or 1), (tally.lost or 1) * (tally.against or 1))
    if tally.faced and tally.bowled:
        nrr = Fraction(tally.timed * OVER, tally.faced) - Fraction(tally.timed_against * OVER, tally.bowled)
    return Standing(
        side=side,
        played=len(tally.results),
        won=results["W"],
        lost=results["L"],
        tied=results["T"],
        no_result=results["N"],
        points=_earned(results, points) + extra,
        runs_for=tally.runs,
        runs_against=tally.against,
        quotient=quotient,
        nrr=nrr,
        form="".join(tally.results[-FORM:]),
    )


def _ranked(rows: list[Standing], criteria: Sequence[str], matches: list[Summary], points: Points) -> list[Standing]:
    """Put the rows in order and rank them (rule L3). Each criterion splits those that the ones before left level."""
    groups = [rows]
    ahead_on: dict[int, str] = {}  # by the place of the side just above each split
    for criterion in criteria:
        if criterion == "head-to-head":
            groups = _with_mini_tables(groups, matches, points)
        groups = [part for group in groups for part in _split(group, criterion)]
        place = 0
        for group in groups[:-1]:
            place += len(group)
            ahead_on.setdefault(place, criterion)
    table: list[Standing] = []
    for group in groups:
        rank = len(table) + 1
        table += [row._replace(rank=rank, ahead_on=ahead_on.get(place)) for place, row in enumerate(group, rank)]
    return table


def _split(group: list[Standing], criterion: str) -> list[list[Standing]]:
    def merit(row: Standing) -> tuple[bool, Fraction | int]:
        value = row.value(criterion)
        return value is not None, value or 0

    return [list(level) for _, level in groupby(sorted(group, key=merit, reverse=True), merit)]


def _with_mini_tables(groups: list[list[Standing]], matches: list[Summary], points: Points) -> list[list[Standing]]:
    """Give each side that is level with others its points from matches against just those others."""
    group_of = {row.side: index for index, group in enumerate(groups) if len(group) > 1 for row in group}
    if not group_of:
        return groups
    results: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for match in matches:
        if match.first in group_of and group_of[match.first] == group_of.get(match.second):
            for side in match.first, match.second:
                results[side][match.letter(side)] += 1
    return [
        [row._replace(head_to_head=_earned(results[row.side], points)) for row in group] if len(group) > 1 else group
        for group in groups
    ]


def ranks(values: Iterable[object]) -> Iterator[int]:
    """Rank values that are already in order. Equal values share one: 1, 1, 3."""
    rank, previous = 0, object()
    for place, value in enumerate(values, 1):
        if value != previous:
            rank, previous = place, value
        yield rank
