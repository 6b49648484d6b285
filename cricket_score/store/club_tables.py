"""The tables that scoring a ball does not need, and so need not wait to load. See `tables` for the rest."""

import datetime

from sqlalchemy import CheckConstraint
from sqlmodel import Field, SQLModel

from cricket_score.store import tables

METADATA = tables.Name.metadata  # of every table, here and there


class Member(SQLModel, table=True):
    """A place on a team's roster."""

    team_id: int = Field(foreign_key="name.id", primary_key=True)
    player_id: int = Field(foreign_key="name.id", primary_key=True)
    position: int


class FixtureRow(SQLModel, table=True):
    __tablename__ = "fixture"
    __table_args__ = (CheckConstraint("first_id != second_id"),)
    id: int = Field(default=None, primary_key=True)
    season_id: int = Field(foreign_key="season.id", index=True)
    round: int | None
    first_id: int = Field(foreign_key="name.id")
    second_id: int = Field(foreign_key="name.id")
    date: datetime.date | None
    board: str = ""


class Seed(SQLModel, table=True):
    """A side's place in a season's knockout, 1 the best."""

    season_id: int = Field(foreign_key="season.id", primary_key=True)
    place: int = Field(primary_key=True)
    side_id: int = Field(foreign_key="name.id")


class AdjustmentRow(SQLModel, table=True):
    __tablename__ = "adjustment"
    id: int = Field(default=None, primary_key=True)
    season_id: int = Field(foreign_key="season.id")
    side_id: int = Field(foreign_key="name.id")
    points: str  # an exact fraction
    reason: str
    date: datetime.date


class Withdrawal(SQLModel, table=True):
    __table_args__ = (CheckConstraint("how IN ('void', 'concede')"),)
    season_id: int = Field(foreign_key="season.id", primary_key=True)
    side_id: int = Field(foreign_key="name.id", primary_key=True)
    how: str
    matches: str  # JSON: the numbers of the matches it changed, so that it can be reversed


class Link(SQLModel, table=True):
    """The secret that lets a phone score one match, or start and score one fixture."""

    __table_args__ = (CheckConstraint("(match_id IS NULL) != (season_id IS NULL)"),)
    token: str = Field(primary_key=True)
    match_id: int | None = Field(default=None, foreign_key="match.id")
    season_id: int | None = Field(default=None, foreign_key="season.id")
    first_id: int | None = Field(default=None, foreign_key="name.id")
    second_id: int | None = Field(default=None, foreign_key="name.id")
    after: int = 0  # how many matches the club had when it was made: a fixture's match is a later one


class Setting(SQLModel, table=True):
    key: str = Field(primary_key=True)
    value: bytes
