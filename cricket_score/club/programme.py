"""Where a new match belongs in its season: a fixture, a knockout tie, or neither."""

from collections import Counter

from sqlmodel import Session

from cricket_score import limits, names
from cricket_score.errors import Refused
from cricket_score.league.knockout import bracket
from cricket_score.match.summary import Summary
from cricket_score.store.directory import directory
from cricket_score.store.fixtures import fixtures, seeds
from cricket_score.store.rulings import withdrawals
from cricket_score.store.seasons import Season
from cricket_score.store.summaries import side_ids, summaries


class Programme:
    """Read once, and kept up to date by `add`, so that an import of many matches stays quick."""

    def __init__(self, session: Session, season: Season) -> None:
        self._season, self._club = season, directory(session)
        self._seeds = seeds(session, season.id)
        pairs = [(first, second) for _, first, second, _, _ in fixtures(session, season.id)]
        self._has_fixtures = bool(pairs)
        self._unfilled = Counter(self._pair(*pair) for pair in pairs)
        self._sides = {names.key(self._club.name(side)) for side in side_ids(session, season.id)}
        self._sides.update(*self._unfilled)
        self._withdrawn = {names.key(each.side): each.side for each in withdrawals(session, season.id)}
        self._knockouts: list[Summary] = []
        for match in summaries(session, [season.id]) if pairs or self._seeds else ():
            self.add(match)

    def _pair(self, first: str, second: str) -> frozenset[str]:
        return frozenset(names.key(self._club.spelled(side)) for side in (first, second))

    def admit(self, first: str, second: str) -> None:
        self._sides |= self._pair(first, second)
        if len(self._sides) > limits.SEASON_SIDES:
            raise Refused(
                f"{self._season.name} would be past the limit of {limits.SEASON_SIDES} sides. Start another season."
            )

    def kind(self, first: str, second: str) -> tuple[str, str]:
        """The kind of a match between these sides unless somebody says otherwise, and why, if that needs saying."""
        pair = self._pair(first, second)
        if len(set(self._seeds)) == len(self._seeds) > 1:
            for tie in bracket(self._seeds, self._knockouts).ready:
                if tie.sides and self._pair(*tie.sides) == pair:
                    return "knockout", f"It is the knockout's {tie.name}."
        if gone := sorted(pair & self._withdrawn.keys()):
            return "friendly", f"{self._withdrawn[gone[0]]} has withdrawn from the season, so it is a friendly."
        if self._unfilled[pair] > 0:
            return "league", "It fills their fixture."
        if self._has_fixtures:
            return "friendly", f"{self._season.name} has no fixture left for these sides, so it is a friendly."
        return "league", ""

    def add(self, match: Summary) -> None:
        if match.kind == "league":
            self._unfilled[self._pair(match.first, match.second)] -= 1
        elif match.kind == "knockout":
            spelled = self._club.spelled
            winner = match.winner and spelled(match.winner)
            self._knockouts.append(
                match._replace(first=spelled(match.first), second=spelled(match.second), winner=winner)
            )
