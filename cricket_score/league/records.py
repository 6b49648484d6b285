"""The club's bests in one game, and saying when one falls."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cricket_score.english import counted, listed
from cricket_score.match.summary import Figures, Summary, in_order

TITLES = {
    "highest-score": "Highest score",
    "most-runs": "Most runs in a match",
    "most-sixes": "Most sixes in a match",
    "best-bowling": "Best bowling",
    "highest-total": "Highest total",
    "lowest-total": "Lowest total",
    "win-by-runs": "Biggest win by runs",
    "win-by-wickets": "Biggest win by wickets",
    "highest-chase": "Highest target reached",
}


class Feat(NamedTuple):
    value: int  # runs, sixes or wickets
    text: str  # 16*, 4/11, 34/8
    holder: str
    match: Summary


class Record(NamedTuple):
    name: str  # a key of TITLES
    feats: list[Feat]  # all that share it, the earliest first


# A record's name, a merit of which more is better, and what makes up a Feat.
_Claim = tuple[str, tuple[int, int], int, str, str]


def highest_text(line: Figures) -> str:
    return f"{line.highest}{'*' if line.highest_not_out else ''}"


def best_text(line: Figures) -> str:
    return f"{line.best_wickets}/{line.best_conceded}"


def _of_player(line: Figures) -> Iterator[_Claim]:
    if line.runs:
        yield "highest-score", (line.highest, 0), line.highest, highest_text(line), line.player
        yield "most-runs", (line.runs, 0), line.runs, str(line.runs), line.player
    if line.sixes:
        yield "most-sixes", (line.sixes, 0), line.sixes, str(line.sixes), line.player
    if line.best_wickets:
        yield "best-bowling", (line.best_wickets, -line.best_conceded), line.best_wickets, best_text(line), line.player


def _of_sides(match: Summary) -> Iterator[_Claim]:
    for side, runs, wickets in (
        (match.first, match.first_runs, match.first_wickets),
        (match.second, match.second_runs, match.second_wickets),
    ):
        if runs:
            yield "highest-total", (runs, 0), runs, f"{runs}/{wickets}", side
        if runs is not None and match.played_out:
            yield "lowest-total", (-runs, 0), runs, f"{runs}/{wickets}", side
    if match.winner and match.margin and match.by in ("runs", "wickets"):
        yield f"win-by-{match.by}", (match.margin, 0), match.margin, counted(match.margin, match.by[:-1]), match.winner
        if match.winner == match.second:
            # The target, not the score: a side that is ahead may bat on (M6).
            target = (match.first_runs or 0) + 1
            yield "highest-chase", (target, 0), target, str(target), match.winner


_Bests = dict[str, tuple[tuple[int, int], list[Feat]]]


def _bests(matches: Iterable[Summary], performances: Iterable[tuple[int, Figures]]) -> _Bests:
    lines: dict[int, dict[str, Figures]] = {}
    for number, line in performances:
        lines.setdefault(number, {})[line.player] = line
    bests: _Bests = {}
    for match in in_order({match.number: match for match in matches}.values()):
        players = (claim for _, line in sorted(lines.get(match.number, {}).items()) for claim in _of_player(line))
        for name, merit, value, text, holder in (*players, *_of_sides(match)):
            if name not in bests or merit > bests[name][0]:
                bests[name] = merit, []
            if merit == bests[name][0]:
                bests[name][1].append(Feat(value, text, holder, match))
    return bests


def records(summaries: Iterable[Summary], performances: Iterable[tuple[int, Figures]]) -> list[Record]:
    """The records set in finished league and knockout matches.

    `performances` pair a match's number with one player's figures in it, and count only if that match is among
    `summaries`. It is enough to pass the best few by each measure; repeats do no harm.
    """
    bests = _bests((match for match in summaries if match.counts_for_players), performances)
    return [Record(name, bests[name][1]) for name in TITLES if name in bests]


def fallen(
    summary: Summary,
    figures: Sequence[Figures],
    earlier_summaries: Iterable[Summary],
    earlier_performances: Iterable[tuple[int, Figures]],
) -> list[str]:
    """A sentence for each record that this match beats. Setting the first, or equalling one, is not news."""
    if summary.kind == "friendly":
        return []
    others = (match for match in earlier_summaries if match.counts_for_players and match.number != summary.number)
    old = _bests(others, earlier_performances)
    new = _bests([summary], ((summary.number, line) for line in figures))
    return [
        f"Club record! {title}: {_held(new[name][1])}, beating {_held(old[name][1][:1])}."
        for name, title in TITLES.items()
        if name in new and name in old and new[name][0] > old[name][0]
    ]


def _held(feats: list[Feat]) -> str:
    return f"{feats[0].text} by {listed(feat.holder for feat in feats)}"
