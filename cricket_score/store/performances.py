"""Players' figures match by match: for a career, the rating and the records."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, case, select
from sqlmodel import Session, col, func

from cricket_score.match.summary import Figures, Summary, added
from cricket_score.store.cache import FIGURE_COLUMNS
from cricket_score.store.directory import directory
from cricket_score.store.summaries import SPELL, among, for_players, listing
from cricket_score.store.tables import FigureRow, Seat, SummaryRow

_CONTENDERS = 4  # for each record: one more than are shown, so that a report can tell that others share it


def _figures(session: Session, condition: ColumnElement[bool]) -> dict[tuple[int, str], tuple[bool, Figures]]:
    """By match and player: whether their side batted first, and their figures."""
    club = directory(session)
    columns = (getattr(FigureRow, name) for name in ("match_id", "name_id", "batted_first", *FIGURE_COLUMNS))
    found: dict[tuple[int, str], tuple[bool, Figures]] = {}
    for number, name_id, first, *counted in session.connection().execute(select(*columns).where(condition)):
        line = Figures(club.name(name_id), 1, *counted)
        line = line._replace(best_wickets=line.wickets, best_conceded=line.conceded)
        if earlier := found.get((number, line.player)):  # two names of one match, since merged
            line = added(earlier[1], line)._replace(matches=1)
            line = line._replace(best_wickets=line.wickets, best_conceded=line.conceded)
        found[number, line.player] = first, line
    return found


def appearances(session: Session, name_id: int) -> list[tuple[Summary, str, Figures]]:
    """Each match, not void, in which somebody batted, bowled or was a side; with their side and their figures."""
    club = directory(session)
    name, aliases = club.name(name_id), club.aliases(name_id)
    figures = _figures(session, col(FigureRow.name_id).in_(aliases))
    seated = col(SummaryRow.match_id).in_(select(col(Seat.match_id)).where(col(Seat.name_id).in_(aliases)))
    found = []
    for match, sides, _ in listing(session, seated, col(SummaryRow.status) != "void"):
        if (match.number, name) in figures:
            first, line = figures[match.number, name]
            found.append((match, match.first if first else match.second, line))
        elif name in sides:
            found.append((match, name, Figures(name)))
    return found


def lineups(session: Session, season_ids: Collection[int]) -> dict[int, tuple[list[str], list[str]]]:
    """By match, who batted or bowled for the side that batted first, and for the other."""
    club = directory(session)
    query = select(col(FigureRow.match_id), col(FigureRow.name_id), col(FigureRow.batted_first))
    query = query.where(among(*for_players(season_ids))).order_by(col(FigureRow.name_id))
    found: dict[int, tuple[list[str], list[str]]] = {}
    for number, name_id, first in session.connection().execute(query):
        team = found.setdefault(number, ([], []))[not first]
        if club.name(name_id) not in team:
            team.append(club.name(name_id))
    return found


def contenders(
    session: Session, season_ids: Collection[int], but_match: int = 0
) -> tuple[list[Summary], list[tuple[int, Figures]]]:
    """The few matches that may hold a record, and their players' figures."""
    counting = *for_players(season_ids), col(SummaryRow.match_id) != but_match
    matches = select(col(SummaryRow.match_id)).where(*counting)
    measures: list[Any] = [col(FigureRow.highest), col(FigureRow.runs), col(FigureRow.sixes), SPELL]
    tops = session.connection().execute(select(*map(func.max, measures)).where(among(*counting))).one()
    first, second, margin = col(SummaryRow.first_runs), col(SummaryRow.second_runs), col(SummaryRow.margin)
    decided = col(SummaryRow.by).in_(("runs", "wickets"))
    chased = col(SummaryRow.winner_id) == SummaryRow.second_id
    bests: list[Any] = [
        *(
            matches.where(col(SummaryRow.match_id).in_(select(col(FigureRow.match_id)).where(measure == top)))
            for measure, top in zip(measures, tops, strict=True)
            if top
        ),
        matches.order_by(func.max(func.coalesce(first, 0), func.coalesce(second, 0)).desc()),
        matches.where(col(SummaryRow.played_out)).order_by(case((second < first, second), else_=first)),
        *(matches.where(col(SummaryRow.by) == by).order_by(margin.desc()) for by in ("runs", "wickets")),
        matches.where(decided, chased).order_by(first.desc()),
    ]
    earliest = col(SummaryRow.date), col(SummaryRow.match_id)
    numbers = {
        number for best in bests for number in session.connection().scalars(best.order_by(*earliest).limit(_CONTENDERS))
    }
    figures = _figures(session, col(FigureRow.match_id).in_(numbers))
    found = [line.summary for line in listing(session, col(SummaryRow.match_id).in_(numbers))]
    return found, [(number, line) for (number, _), (_, line) in figures.items()]
