"""The drop-in system, for a weekly club: nobody sits out, and the table is by points a match (rules N2 and N9)."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from math import ceil

from cricket_score.league import individual
from cricket_score.league.individual import Lineups, Pairing, SeasonSoFar, Turnout
from cricket_score.league.standings import Standings, System, ranked

# What a pairing should avoid, the worst first. A mismatch costs up to 100.
_MET_TONIGHT = 10**11
_SAME_WAY_TONIGHT = 10**9  # partners again, or opponents again
_ALONE_AGAIN = 10**7
_MET_LATELY = (9 * 10**4, 3 * 10**4, 10**4)  # on the last night, the one before, and the one before that
_ALONE_LATELY = 1
_EFFORT = 3000  # over the square of the number of players, how many fresh starts the search has
_MOST_PASSES = 4


def table(season: SeasonSoFar, as_of: datetime.date | None = None) -> Standings:
    """Rank players by points a match, then matches played, then run difference."""
    tallied, _ = individual.tally(season._replace(byes=()), System.DROP_IN, as_of)
    least = least_matches(tallied)
    rows = [row._replace(average=row.points / max(row.played, least)) for row in tallied.rows]
    return ranked(tallied._replace(rows=rows), ("average", "played", "run-difference"))


def least_matches(standings: Standings) -> int:
    """Give how many matches everybody counts as having played, so that one lucky night does not top the table."""
    played = Counter(player for match in standings.matches for player in match.first_players + match.second_players)
    return ceil(max(played.values(), default=0) / 2)


def pair(season: SeasonSoFar, turnout: Turnout) -> Pairing:
    """Fill as many free boards as can be, with sides of nearly one size, mixing the players as well as possible."""
    wanted = len(turnout.players) // 2
    boards = wanted if turnout.free_boards is None else min(wanted, turnout.free_boards)
    if not boards:
        return Pairing([])
    costs = _Costs(season, turnout.date)
    # If the boards cannot hold everybody, those who have played most tonight wait.
    players = sorted(turnout.players, key=costs.played_tonight.__getitem__)[: 2 * boards * turnout.batters]
    starts = 1 if len(players) == 2 * boards else max(1, min(12, _EFFORT // len(players) ** 2))
    seeds = ((season.name, len(season.matches), start) for start in range(starts))
    found = (_improve(individual.by_lot(players, seed), boards, costs) for seed in seeds)
    return Pairing(min(found, key=lambda matches: sum(costs.of(*match) for match in matches)))


class _Costs:
    """How unwelcome a match would be, given who has played with whom."""

    def __init__(self, season: SeasonSoFar, date: datetime.date) -> None:
        self.played_tonight = Counter[str]()
        self._partners: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._opponents: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._alone, self._outnumbered = Counter[str](), Counter[str]()
        earlier = sorted({match.date for match in season.matches if match.date and match.date < date}, reverse=True)
        weights = {**dict(zip(earlier, _MET_LATELY, strict=False)), date: _MET_TONIGHT}
        for match in season.matches:
            if match.date in weights:
                self._remember(match.first_players, match.second_players, weights[match.date])
                self._remember(match.second_players, match.first_players, weights[match.date])
        rows = table(season).rows
        self._strength = {row.side: 1 - (row.rank - 0.5) / len(rows) for row in rows}

    def _remember(self, ours: Sequence[str], theirs: Sequence[str], weight: int) -> None:
        is_tonight = weight == _MET_TONIGHT
        again = _SAME_WAY_TONIGHT if is_tonight else weight // 10
        for player in ours:
            for same_way, other_way, others in (
                (self._partners, self._opponents, ours),
                (self._opponents, self._partners, theirs),
            ):
                same_way[player].update(dict.fromkeys(others, weight + again))
                other_way[player].update(dict.fromkeys(others, weight))
        if is_tonight:
            self.played_tonight.update(ours)
        if len(ours) == 1:
            self._alone[ours[0]] += _ALONE_AGAIN if is_tonight else _ALONE_LATELY
            if len(theirs) > 1:
                self._outnumbered[ours[0]] += _ALONE_AGAIN if is_tonight else _ALONE_LATELY

    def of(self, first: Sequence[str], second: Sequence[str]) -> int:
        """Give the cost of a match between two sides."""
        cost = sum(self._opponents[one].get(other, 0) for one, other in product(first, second))
        for side, against in (first, second), (second, first):
            cost += sum(self._partners[one].get(other, 0) for one, other in combinations(side, 2))
            if len(side) == 1:
                cost += self._alone[side[0]] + (self._outnumbered[side[0]] if len(against) > 1 else 0)
        ours, theirs = (sum(self._strength.get(each, 0.5) for each in side) / len(side) for side in (first, second))
        return cost + round(100 * (ours - theirs) ** 2)


def _improve(players: Sequence[str], boards: int, costs: _Costs) -> list[Lineups]:
    """Deal players into sides. Then match the sides and swap players, by turns, until neither helps."""
    sides = [list(players[first :: 2 * boards]) for first in range(2 * boards)]
    for _ in range(_MOST_PASSES):
        matches = individual.cheapest_pairs([tuple(side) for side in sides], costs.of)
        sides = [list(side) for match in matches for side in match]
        if len(players) == 2 * boards or not _swap_players(sides, costs):  # for singles, the matching is exact
            break
    return [(tuple(first), tuple(second)) for first, second in zip(sides[::2], sides[1::2], strict=True)]


def _swap_players(sides: list[list[str]], costs: _Costs) -> bool:
    """Swap any two players whose swap lowers the cost, and tell whether any did. Sides 0 and 1 meet, and so on."""

    def cost(board: int) -> int:
        return costs.of(sides[2 * board], sides[2 * board + 1])

    current, improved = [cost(board) for board in range(len(sides) // 2)], False
    places = [(number, at) for number, side in enumerate(sides) for at in range(len(side))]
    for (one, here), (other, there) in combinations(places, 2):
        if one == other:
            continue
        sides[one][here], sides[other][there] = sides[other][there], sides[one][here]
        changed = {board: cost(board) for board in {one // 2, other // 2}}
        if sum(changed.values()) < sum(current[board] for board in changed):
            improved = True
            for board, each in changed.items():
                current[board] = each
        else:
            sides[one][here], sides[other][there] = sides[other][there], sides[one][here]
    return improved
