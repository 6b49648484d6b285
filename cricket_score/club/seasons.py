"""Which season is meant, and starting one."""

import datetime
from collections.abc import Sequence

from sqlmodel import Session

from cricket_score import names
from cricket_score.errors import Refused, choices
from cricket_score.games import DEFAULT_GAME
from cricket_score.league import scheme
from cricket_score.match.game import Game
from cricket_score.match.rules import read_rules
from cricket_score.notation.headers import checked_season
from cricket_score.store.seasons import Season, find_season, save_season, seasons


def first_game(session: Session) -> Game:
    known = seasons(session)
    return known[0].game if known else DEFAULT_GAME


def _latest(session: Session, game: Game) -> Season | None:
    return next((season for season in reversed(seasons(session)) if season.game is game), None)


def _of_game(season: Season, game: Game | None) -> Season:
    if game and game is not season.game:
        raise Refused(
            f"{season.name} is a season of {season.game.name}, not {game.name}, and a season has one game "
            "(rule L1). Name another season."
        )
    return season


def chosen_season(session: Session, name: str | None, game: Game | None = None) -> Season:
    """The season that a command means: the one named, else the latest of the game, else of the club's first game."""
    if name:
        if season := find_season(session, name):
            return _of_game(season, game)
        known = (season.name for season in seasons(session))
        raise Refused(f"There is no season called {names.quoted(name)}. {choices(name, known)}")
    if season := _latest(session, game or first_game(session)):
        return season
    option = f" --game {game.name}" if game else ""
    raise Refused(f'There is no season yet. Start one with "cricket-score season new NAME{option}", or play a match.')


def season_to_join(session: Session, name: str | None, game: Game | None, said: list[str]) -> Season:
    """The season for a new match or fixture, made with the default rules if it does not exist yet."""
    season = find_season(session, name) if name else _latest(session, game or first_game(session))
    if season:
        return _of_game(season, game)
    game = game or first_game(session)
    others = [season.name for season in seasons(session) if season.game is game]
    season = new_season(session, name or f"{game.title} {datetime.date.today().year}", game)
    before = f" (The season before it is {others[-1]}.)" if others else ""
    said.append(f"Started the season {season.name}, with the default rules.{before}")
    return season


def new_season(
    session: Session,
    name: str,
    game: Game | None = None,
    rules: Sequence[str] = (),
    points: str | None = None,
    tiebreak: str | None = None,
) -> Season:
    name, game = checked_season(name), game or first_game(session)
    if known := find_season(session, name):
        raise Refused(f'There is a season called {known.name} already. Choose another name, or use "season edit".')
    season = Season(
        0,
        name,
        game,
        read_rules(game.house_rules, rules),
        scheme.write_points(scheme.DEFAULT_POINTS if points is None else scheme.read_points(points)),
        "" if tiebreak is None else ",".join(scheme.read_tiebreak(tiebreak)),
    )
    return save_season(session, season)
