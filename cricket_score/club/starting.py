"""Starting a match."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.choosing import numbered
from cricket_score.club.newcomers import near_name_warnings
from cricket_score.club.programme import Programme
from cricket_score.club.reply import Reply
from cricket_score.club.seasons import season_to_join
from cricket_score.english import listed
from cricket_score.games import checked_player
from cricket_score.match.game import Game
from cricket_score.match.house_rules import in_force, read_rules
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Details, Setup, Side, check_sides
from cricket_score.notation.sheets import Sheet, read_players
from cricket_score.store.directory import directory
from cricket_score.store.matches import NewMatches
from cricket_score.store.rosters import roster


class NewMatch(NamedTuple):
    """As typed. Whatever is left out comes from the club: its rosters, its latest season, its fixtures."""

    sides: tuple[str, str]
    players: Sequence[str] = ()  # "Ada, Ben", for each side in turn
    game: Game | None = None
    season: str | None = None
    date: datetime.date | None = None
    rules: Sequence[str] = ()
    kind: str | None = None
    umpire: str = ""


def _side(session: Session, name: str, players: str) -> Side:
    spelled = directory(session).spelled
    name = spelled(names.checked(name, "side's name"))
    return Side(name, tuple(map(spelled, read_players(players))) or roster(session, name) or (checked_player(name),))


def start(session: Session, new: NewMatch) -> Reply:
    notes: list[str] = []
    season = season_to_join(session, new.season, new.game, notes, new.date)
    game, own_rules = season.game, read_rules(season.game.house_rules, new.rules)
    first, second = (_side(session, *side) for side in zip(new.sides, [*new.players, "", ""], strict=False))
    check_sides(first, second)
    programme = Programme(session, season)
    programme.admit(first.name, second.name)
    kind, why = (new.kind, "") if new.kind else programme.kind(first.name, second.name)
    stated = season.stated_rules | own_rules
    book = Scorebook(Setup(game, in_force(game.house_rules, stated), (first, second)))
    umpire = names.checked_text(new.umpire, "umpire")
    added = NewMatches(session)
    number = added.add(Sheet(book, Details(new.date or datetime.date.today(), season.name, kind, umpire)))
    added.flush()

    if kind == "friendly" and why:
        why += f' To count it, type "cricket-score match edit {number} --kind league".'
    said = [*notes, f"New {kind} match of {game.name}, in {season.name}. {why}".strip()]
    if stated:
        said.append(f"House rules: {' '.join(f'{key}={value}' for key, value in stated.items())}.")
    said += [f"{side.name}: {listed(side.players)}." for side in (first, second) if side.players != (side.name,)]
    together = [name for side in (first, second) for name in (side.name, *side.players)]
    return Reply(numbered(session, number), said, near_name_warnings(session, together))
