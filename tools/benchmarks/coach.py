"""Advice and odds in a program that is already running, with the big club's record."""

import random
import shutil
from collections.abc import Iterator
from functools import partial
from statistics import mean, median

from cricket_score.club import coaching, scoring
from cricket_score.club.starting import NewMatch, start
from cricket_score.coach.odds import odds
from cricket_score.games import GAMES
from cricket_score.match.chances import Counts
from cricket_score.match.game import Game
from cricket_score.match.scorebook import Scorebook
from cricket_score.store.database import Database
from tools.benchmarks import big_club
from tools.benchmarks.commands import Clubs
from tools.benchmarks.timing import Row, at_most

_BALLS = {
    "cricket-chess": ("0", "1", "2", "4", "g4", "h7", "wd", "b", "lbw"),
    "pg-cricket": [f"{red}{green}" for red in range(1, 7) for green in range(1, 7)],
}


def _match(club: Database, game: Game) -> Iterator[tuple[int, Scorebook]]:
    """Scores a match between two of the club's teams, giving it before each ball."""
    dice, (first, second, *_) = random.Random(1), big_club.TEAMS
    players = [", ".join(big_club.TEAMS[team]) for team in (first, second)]
    match = club.write(start, NewMatch((first, second), players, game)).match
    while not match.book.state.result:
        if not match.book.state.now.ground.field:
            match = club.write(scoring.enter, match.number, f"field {' '.join(game.default_field)}").match
        yield match.number, match.book
        match = club.write(scoring.enter, match.number, dice.choice(_BALLS[game.name])).match


def _odds(club: Database, records: dict[int, Counts], number: int, book: Scorebook) -> None:
    """As the console and the phones do it: the club's record is read at a match's first ball, and kept."""
    if number not in records:
        records[number] = club.read(coaching.club_balls, book.setup.game, number)
    odds(book, records[number])


def measure(clubs: Clubs) -> Iterator[Row]:
    club = Database(shutil.copy(clubs.big(20), clubs.folder / "coached.db"))
    for game in GAMES.values():
        advice, chances, records = [], [], {}
        for number, book in _match(club, game):
            chances.append(clubs.watch.call(partial(_odds, club, records, number, book)) * 1000)
            advice.append(clubs.watch.call(partial(club.read, coaching.advice, book)) * 1000)
        yield at_most(f"`advise`, {game.name}", median(advice), 100, "ms", f"slowest {max(advice):.0f} ms")
        yield at_most(f"`odds` a ball, {game.name}", mean(chances), 5, "ms", f"slowest {max(chances):.0f} ms")
