"""Plain lists of what the club has: seasons, teams and players."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.seasons import tiebreak_of
from cricket_score.league.points import plain_amount, read_points
from cricket_score.reports.blocks import Cell, Column, Report, Table
from cricket_score.reports.formatting import one_table
from cricket_score.store import people, rosters
from cricket_score.store.directory import directory
from cricket_score.store.seasons import seasons


def _cell(value: Any) -> Cell:
    if isinstance(value, dict):
        return ", ".join(f"{key}={each}" for key, each in value.items())
    return ", ".join(value) if isinstance(value, list) else value


def _listing(title: str, keys: Sequence[str], rows: Sequence[Sequence[Any]], if_empty: str) -> Report:
    columns = [Column(key.replace("_", " ").capitalize(), "left", grow=1, strong=key == keys[0]) for key in keys]
    table = Table(columns, [list(map(_cell, row)) for row in rows])
    return one_table(title, "", table, {"rows": [dict(zip(keys, row, strict=True)) for row in rows]}, if_empty)


def seasons_view(session: Session) -> Report:
    rows = [
        (
            season.name,
            season.game.name,
            season.stated_rules,
            {key.replace("_", "-"): plain_amount(each) for key, each in read_points(season.points)._asdict().items()},
            list(tiebreak_of(season)),
        )
        for season in seasons(session)
    ]
    empty = 'There is no season yet. Start one with "season new NAME".'
    return _listing("Seasons", ("season", "game", "rules", "points", "tiebreak"), rows, empty)


def teams_view(session: Session) -> Report:
    rows = [(team, list(players)) for team, players in rosters.teams(session).items()]
    empty = 'There is no team yet. Add one with "team add NAME --players ...", or import a roster.'
    return _listing("Teams", ("team", "players"), rows, empty)


def players_view(session: Session) -> Report:
    club, teams_of = directory(session), dict[str, list[str]]()
    for team, players in rosters.teams(session).items():
        for player in players:
            teams_of.setdefault(player, []).append(team)
    group_of = {player: group for group, players in rosters.groups(session).items() for player in players}
    merged = people.merged_names(session)
    rows = [
        (player, teams_of.get(player, []), group_of.get(player), merged.get(player, []))
        for player in sorted(set(club.everyone()) - people.team_names(session), key=names.key)
    ]
    return _listing("Players", ("player", "teams", "group", "other_names"), rows, "There is no player yet.")
