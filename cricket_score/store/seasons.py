"""Seasons as stored."""

import datetime
from typing import NamedTuple

from sqlmodel import Session, col, func, select

from cricket_score import names
from cricket_score.games import GAMES
from cricket_score.match.game import Game
from cricket_score.match.house_rules import Rules, in_force, read_rules
from cricket_score.store.tables import SeasonRow, SummaryRow


class Season(NamedTuple):
    id: int
    name: str
    game: Game
    stated_rules: dict[str, str]
    points: str  # as `league.scheme` writes and reads them
    tiebreak: str  # empty for the default

    @property
    def rules(self) -> Rules:
        return in_force(self.game.house_rules, self.stated_rules)


def seasons(session: Session) -> list[Season]:
    """Oldest first."""
    if "seasons" not in session.info:
        session.info["seasons"] = [
            Season(row.id, row.name, game, read_rules(game.house_rules, [row.rules]), row.points, row.tiebreak)
            for row in session.exec(select(SeasonRow).order_by(col(SeasonRow.place)))
            for game in [GAMES[row.game]]
        ]
    found: list[Season] = session.info["seasons"]
    return found


def find_season(session: Session, name: str) -> Season | None:
    return next((season for season in seasons(session) if names.key(season.name) == names.key(name)), None)


def season_ids(session: Session, game: Game) -> list[int]:
    return [season.id for season in seasons(session) if season.game is game]


def save_season(session: Session, season: Season) -> Season:
    """Stores a season, as a new one if its `id` is 0."""
    order = [other.id for other in seasons(session)]
    row = SeasonRow(
        id=season.id or max(order, default=0) + 1,
        place=order.index(season.id) if season.id else len(order),
        name=season.name,
        key=names.key(season.name),
        game=season.game.name,
        rules=" ".join(f"{key}={value}" for key, value in season.stated_rules.items()),
        points=season.points,
        tiebreak=season.tiebreak,
    )
    session.merge(row)
    session.flush()
    session.info.pop("seasons", None)
    return season._replace(id=row.id)


def put_before(session: Session, season: Season, other: Season | None) -> None:
    """With None, makes it the latest."""
    order = [each.id for each in seasons(session) if each.id != season.id]
    order.insert(order.index(other.id) if other else len(order), season.id)
    for row in session.exec(select(SeasonRow)):
        row.place = order.index(row.id)
    session.flush()
    session.info.pop("seasons", None)


def began(session: Session, season: Season) -> datetime.date | None:
    """The date of its first match."""
    return session.exec(select(func.min(SummaryRow.date)).where(SummaryRow.season_id == season.id)).one()
