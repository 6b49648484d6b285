"""What the club's record can tell the coach."""

from collections import Counter

from sqlmodel import Session, col

from cricket_score.club.choosing import chosen, heading
from cricket_score.club.people import known
from cricket_score.club.seasons import shown_season
from cricket_score.coach.advice import Advice, advise
from cricket_score.match.chances import Evidence
from cricket_score.match.game import Game
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Setup, Side
from cricket_score.notation.lines import begun
from cricket_score.store import matches
from cricket_score.store.directory import directory
from cricket_score.store.seasons import season_ids
from cricket_score.store.summaries import ball_counts
from cricket_score.store.tables import FigureRow

RECENT_MATCHES = 200  # enough for any estimate here, and it keeps the coach as quick in a club's twentieth year


def club_balls(session: Session, game: Game, but_match: int = 0) -> Counter[str]:
    """The odds leave out the match they are asked about, so that its own balls do not change the model."""
    return ball_counts(session, season_ids(session, game), RECENT_MATCHES, col(FigureRow.match_id) != but_match)


def players_balls(session: Session, game: Game, player: str) -> Counter[str]:
    club = directory(session)
    number = club.find(player)
    theirs = col(FigureRow.name_id).in_([] if number is None else club.aliases(number))
    return ball_counts(session, season_ids(session, game), RECENT_MATCHES, theirs)


def advice(session: Session, book: Scorebook, player: str = "") -> Advice:
    """Against a named player, or else whoever is in."""
    player = player or ("" if book.state.result else book.state.now.striker)
    theirs = players_balls(session, book.setup.game, player)
    return advise(book, Evidence(club_balls(session, book.setup.game) | theirs, theirs), player)


def setting(session: Session, number: int | None, game: Game | None) -> tuple[Scorebook, str]:
    """The match to advise on and its heading; with none of that game, an unplayed one under the season's rules."""
    if number is not None or matches.last_touched(session):
        stored = chosen(session, number)
        if number is not None or game in (None, stored.book.setup.game):
            return stored.book, heading(stored)
    season, nobody = shown_season(session, None, game), Side("", ("",))
    return Scorebook(Setup(season.game, season.rules, (nobody, nobody))), ""


def batter(session: Session, book: Scorebook, name: str) -> str:
    """The player meant: one of the club's, or the beginning of a name in this match."""
    club = directory(session)
    if name and club.find(name) is None:
        return begun(name, [player for player, _ in book.state.players]) or club.name(known(session, name))
    return club.spelled(name)


def best_field(session: Session, book: Scorebook, name: str) -> tuple[str, str]:
    """The entry that sets the advised field, and what to tell the captain."""
    best = advice(session, book, batter(session, book, name))
    moves = f" Move {', '.join(f'{start} to {end}' for start, end in best.moves)}." if best.moves else ""
    return best.line, f"It should concede about {best.expected_runs:.2f} runs a wicket to {best.player}.{moves}"
