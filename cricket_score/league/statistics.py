"""Leaderboards (L7, L8), from one line of added-up figures for each player."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from cricket_score import names
from cricket_score.english import choices, counted, listed
from cricket_score.errors import Refused
from cricket_score.league.standings import ranks
from cricket_score.match.entries import OVER
from cricket_score.match.summary import Figures


def _rate(amount: int, per: int) -> Fraction | None:
    return Fraction(amount, per) if per else None


def average(line: Figures) -> Fraction | None:
    return _rate(line.runs, line.innings - line.not_out)


def strike_rate(line: Figures) -> Fraction | None:
    return _rate(100 * line.timed_runs, line.balls)


def bowling_average(line: Figures) -> Fraction | None:
    return _rate(line.conceded, line.wickets)


def economy(line: Figures) -> Fraction | None:
    return _rate(OVER * line.conceded, line.balls_bowled)


def if_timed(line: Figures, count: int) -> int | None:
    """A count of balls or boundaries, or None if every innings came from paper, which records neither."""
    return None if line.innings and line.innings == line.paper_innings else count


class Minimum(NamedTuple):
    least: int
    field: str  # of Figures
    one: str
    many: str

    def __str__(self) -> str:
        return counted(self.least, self.one, self.many)


class Measure(NamedTuple):
    """What a board ranks by."""

    title: str
    bowling: bool
    merit: Callable[[Figures], Any]  # more is better; None if there is nothing to rank by
    minimum: Minimum | None = None  # a board with one lists those below it, or with no rate, apart (L8)
    then: Callable[[Figures], int] = lambda line: 0  # orders those who share a rank; less comes first


def _fewest(rate: Callable[[Figures], Fraction | None]) -> Callable[[Figures], Fraction | None]:
    return lambda line: None if (value := rate(line)) is None else -value


BOARDS = {
    "batting": Measure("Most runs", False, lambda line: line.runs),
    "average": Measure("Best batting average", False, average, Minimum(3, "innings", "innings", "innings")),
    "strike-rate": Measure("Best strike rate", False, strike_rate, Minimum(18, "balls", "ball faced", "balls faced")),
    "highest": Measure("Highest score", False, lambda line: line.highest, then=lambda line: -line.highest_not_out),
    "boundaries": Measure(
        "Most boundaries", False, lambda line: line.fours + line.sixes or None, then=lambda line: -line.sixes
    ),
    "bowling": Measure("Most wickets", True, lambda line: line.wickets, then=lambda line: line.conceded),
    "bowling-average": Measure(
        "Best bowling average", True, _fewest(bowling_average), Minimum(3, "wickets", "wicket", "wickets")
    ),
    "economy": Measure(
        "Best economy", True, _fewest(economy), Minimum(18, "balls_bowled", "ball bowled", "balls bowled")
    ),
    "best-figures": Measure(
        "Best bowling figures",
        True,
        lambda line: (line.best_wickets, -line.best_conceded) if line.best_wickets else None,
    ),
}


class Leaderboard(NamedTuple):
    name: str
    measure: Measure  # with the minimum that was used
    ranked: list[tuple[int, Figures]]  # each with its rank
    apart: list[Figures]
    paper_innings: int  # which have no balls, boundaries or bowling (L7)

    @property
    def leaders(self) -> list[Figures]:
        """Those ranked first. Nobody leads with no runs or no wickets, except in economy."""
        first = (line for rank, line in self.ranked if rank == 1)
        return [line for line in first if self.name == "economy" or self._has_any(line)]

    def _has_any(self, line: Figures) -> bool:
        return bool(line.wickets if self.measure.bowling else line.runs)


def leaderboard(name: str, careers: Iterable[Figures], minimum: int | None = None) -> Leaderboard:
    """One of `BOARDS`. `minimum` replaces the board's own, in the same unit."""
    measure = _measure(name, minimum)
    careers = list(careers)
    lines = [line for line in careers if (line.spells if measure.bowling else line.innings)]
    lines.sort(key=lambda line: (measure.then(line), names.key(line.player)))
    merits = [(measure.merit(line), line) for line in lines]
    rated = sorted((each for each in merits if each[0] is not None), key=lambda each: each[0], reverse=True)
    apart = []
    if bar := measure.minimum:
        apart = [line for _, line in rated if getattr(line, bar.field) < bar.least]
        apart += [line for merit, line in merits if merit is None]
        rated = [(merit, line) for merit, line in rated if getattr(line, bar.field) >= bar.least]
    ranked = list(zip(ranks(merit for merit, _ in rated), (line for _, line in rated), strict=True))
    return Leaderboard(name, measure, ranked, apart, sum(line.paper_innings for line in careers))


def check_minimum(minimum: int) -> None:
    if minimum < 0:
        raise Refused(f"A minimum cannot be {minimum} (rule L8). Give 0 or more.")


def _measure(name: str, minimum: int | None) -> Measure:
    if name not in BOARDS:
        raise Refused(f"There is no leaderboard {names.quoted(name)}. {choices(name, BOARDS)}")
    measure = BOARDS[name]
    if minimum is None:
        return measure
    if measure.minimum is None:
        rates = listed((each for each, board in BOARDS.items() if board.minimum), "or")
        raise Refused(f"The {name} board is not ranked by a rate, so it has no minimum (rule L8). Try {rates}.")
    check_minimum(minimum)
    return measure._replace(minimum=measure.minimum._replace(least=minimum))
