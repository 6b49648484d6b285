"""Which season is meant, and starting one."""

import datetime
from collections.abc import Sequence

from sqlmodel import Session

from cricket_score import names
from cricket_score.english import choices
from cricket_score.errors import Refused
from cricket_score.games import DEFAULT_GAME
from cricket_score.league import points as scheme
from cricket_score.match.game import Game
from cricket_score.match.house_rules import read_rules
from cricket_score.notation.sheets import checked_season
from cricket_score.store.seasons import Season, began, find_season, put_before, save_season, seasons


def first_game(session: Session) -> Game:
    known = seasons(session)
    return min(known, key=lambda season: season.id).game if known else DEFAULT_GAME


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


def shown_season(session: Session, name: str | None, game: Game | None = None) -> Season:
    """As `chosen_season`, for a report: with no season yet it is an empty one, which is not stored."""
    game_meant = game or first_game(session)
    if name or _latest(session, game_meant):
        return chosen_season(session, name, game)
    return Season(0, "", game_meant, {}, scheme.write_points(scheme.DEFAULT_POINTS), "")


def latest_seasons(session: Session) -> list[Season]:
    """One for each game that the club plays."""
    return list({season.game.name: season for season in seasons(session)}.values())


def tiebreak_of(season: Season) -> tuple[str, ...]:
    if season.tiebreak:
        return scheme.read_tiebreak(season.tiebreak)
    return scheme.default_tiebreak(has_overs=season.rules.overs is not None)


def season_to_join(
    session: Session, name: str | None, game: Game | None, said: list[str], date: datetime.date | None = None
) -> Season:
    """The season for a new match or fixture, made with the default rules if it does not exist yet.

    A season made for a match of some `date` goes before those that began later, so that history does not take over.
    """
    season = find_season(session, name) if name else _latest(session, game or first_game(session))
    if season:
        return _of_game(season, game)
    game = game or first_game(session)
    others = [season for season in seasons(session) if season.game is game]
    season = new_season(session, name or f"{game.title} {datetime.date.today().year}", game)
    said.append(f"Started the season {season.name}, with the default rules.")
    if later := next((other for other in others if date and date < (began(session, other) or date)), None):
        put_before(session, season, later)
        said.append(f"{others[-1].name} is still the latest.")
    elif others:
        said.append(
            f"New matches join it from now on. To go back to {others[-1].name}, type: "
            f'cricket-score season edit "{others[-1].name}" --latest'
        )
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


def edit_season(
    session: Session,
    season: Season,
    name: str | None,
    rules: Sequence[str],
    points: str | None,
    tiebreak: str | None,
    latest: bool,
) -> Season:
    """What is left out stays as it was, down to single rules and the points for single results."""
    if latest:
        put_before(session, season, None)
    if name is not None:
        season = season._replace(name=checked_season(name))
        if (other := find_season(session, season.name)) and other.id != season.id:
            raise Refused(f"There is a season called {other.name} already. Choose another name.")
    if points is not None:
        season = season._replace(
            points=scheme.write_points(scheme.read_points(points, scheme.read_points(season.points)))
        )
    if tiebreak is not None:
        order = () if names.key(tiebreak) == "default" else scheme.read_tiebreak(tiebreak)
        season = season._replace(tiebreak=",".join(order))
    stated = season.stated_rules | read_rules(season.game.house_rules, rules)
    return save_season(session, season._replace(stated_rules=stated))
