"""Reading what tables, leaderboards and the coach need, without replaying a ball."""

import json
from collections import Counter
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Integer, case, or_, select, type_coerce
from sqlmodel import Session, col, func

from cricket_score.match.setup import KINDS
from cricket_score.match.summary import Figures, Listed, Summary, added
from cricket_score.store.cache import FIGURE_COLUMNS, RESULT_COLUMNS
from cricket_score.store.directory import directory
from cricket_score.store.seasons import seasons
from cricket_score.store.tables import FigureRow, SummaryRow

COUNTED = ("league", "knockout")  # the kinds of match that leaderboards count (L1)
_SUMMED = FIGURE_COLUMNS[: FIGURE_COLUMNS.index("highest")]
_MOST_RUNS = 10**8  # more than any bowler can concede; it packs best figures into one number
SPELL = case((col(FigureRow.spells) > 0, (col(FigureRow.wickets) + 1) * _MOST_RUNS - 1 - col(FigureRow.conceded)))


def counts(season_ids: Collection[int], kinds: Collection[str]) -> list[ColumnElement[bool]]:
    """Picks the matches of these seasons and kinds that are not void."""
    return [
        col(SummaryRow.season_id).in_(season_ids),
        col(SummaryRow.kind).in_(kinds),
        col(SummaryRow.status) != "void",
    ]


def for_players(season_ids: Collection[int]) -> list[ColumnElement[bool]]:
    """Picks the matches that leaderboards and records count (L1)."""
    return [*counts(season_ids, COUNTED), col(SummaryRow.status) == "finished"]


def among(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """Picks the figures of the matches that meet the conditions.

    Adding 0 keeps SQLite off the index by match. Reading straight through, a player at a time, is far quicker.
    """
    return (col(FigureRow.match_id) + 0).in_(select(col(SummaryRow.match_id)).where(*conditions))


def listing(session: Session, *conditions: ColumnElement[bool]) -> list[Listed]:
    """The matches that meet the conditions, void or not, by number."""
    club = directory(session)
    name: dict[int | None, Any] = {None: None, **{number: club.name(number) for number in club.spelling}}
    season_names = {season.id: season.name for season in seasons(session)}
    head = ("match_id", "date", "season_id", "kind", "first_id", "second_id", "winner_id", "swapped", "status")
    query = select(*(getattr(SummaryRow, column) for column in (*head, *RESULT_COLUMNS)))
    rows = session.connection().execute(query.where(*conditions).order_by(col(SummaryRow.match_id))).all()
    return [
        Listed(
            Summary(number, date, season_names[season], kind, name[first], name[second], outcome, name[winner], *rest),
            (name[second], name[first]) if swapped else (name[first], name[second]),
            status,
        )
        for number, date, season, kind, first, second, winner, swapped, status, outcome, *rest in rows
    ]


def summaries(session: Session, season_ids: Collection[int], kinds: Collection[str] = KINDS) -> list[Summary]:
    return [line.summary for line in listing(session, *counts(season_ids, kinds))]


def involves(session: Session, side_id: int) -> ColumnElement[bool]:
    aliases = directory(session).aliases(side_id)
    return or_(col(SummaryRow.first_id).in_(aliases), col(SummaryRow.second_id).in_(aliases))


def side_ids(session: Session, season_id: int) -> set[int]:
    """Every side that has a match in a season."""
    query = select(col(SummaryRow.first_id), col(SummaryRow.second_id)).where(*counts([season_id], KINDS))
    club = directory(session)
    return {club.root(side) for pair in session.connection().execute(query.distinct()) for side in pair}


def careers(session: Session, season_ids: Collection[int]) -> list[Figures]:
    """Each player's figures over the finished league and knockout matches of these seasons."""
    highest = col(FigureRow.highest) * 2 + type_coerce(FigureRow.highest_not_out, Integer)
    sums = (func.sum(getattr(FigureRow, column)) for column in _SUMMED)
    query = (
        select(col(FigureRow.name_id), func.max(highest), func.max(SPELL), func.count(), *sums)
        .where(among(*for_players(season_ids)))
        .group_by(col(FigureRow.name_id))
    )
    club = directory(session)
    totals: dict[str, Figures] = {}
    merged = set()
    for name_id, top, spell, *counted in session.connection().execute(query):
        wickets, saved = divmod(_MOST_RUNS - 1 if spell is None else spell, _MOST_RUNS)
        line = Figures._make((club.name(name_id), *counted, top // 2, bool(top % 2), wickets, _MOST_RUNS - 1 - saved))
        if line.player in totals:
            line = added(totals[line.player], line)
            merged.add(club.root(name_id))
        totals[line.player] = line
    for name_id in merged:
        # Two names in one match bowled one spell between them, so a merged player's best is found match by match.
        theirs = col(FigureRow.name_id).in_(club.aliases(name_id)), among(*for_players(season_ids))
        spells = select(func.sum(FigureRow.wickets), -func.sum(FigureRow.conceded), func.max(FigureRow.spells))
        by_match = session.connection().execute(spells.where(*theirs).group_by(col(FigureRow.match_id))).all()
        wickets, saved = max(((wickets, saved) for wickets, saved, bowled in by_match if bowled), default=(0, 0))
        name = club.name(name_id)
        totals[name] = totals[name]._replace(matches=len(by_match), best_wickets=wickets, best_conceded=-saved)
    return list(totals.values())


def ball_counts(
    session: Session, season_ids: Collection[int], matches: int, *conditions: ColumnElement[bool]
) -> Counter[str]:
    """How often each code came up, in the latest so many matches whose figures meet the conditions."""
    rows = (
        select(col(FigureRow.match_id))
        .join(SummaryRow, col(SummaryRow.match_id) == FigureRow.match_id)
        .where(*counts(season_ids, KINDS), *conditions)
    )
    latest = rows.distinct().order_by(col(FigureRow.match_id).desc()).limit(matches)
    query = select(col(FigureRow.codes)).where(col(FigureRow.match_id).in_(latest), *conditions)
    codes = Counter[str]()
    for text in session.connection().scalars(query):
        codes.update(json.loads(text))
    return codes
