"""Advice and odds in a program that is already running, with the big club's record."""

import random
import shutil
from collections.abc import Iterator
from functools import partial
from statistics import mean, median

from cricket_score.club import Club, NewMatch, SeasonRef, StoredMatch
from cricket_score.games import GAMES
from cricket_score.match.game import Game
from tools.benchmarks import big_club
from tools.benchmarks.commands import Clubs
from tools.benchmarks.timing import Row, at_most

_BALLS = {
    "cricket-chess": ("0", "1", "2", "4", "g4", "h7", "wd", "b", "lbw"),
    "pg-cricket": [f"{red}{green}" for red in range(1, 7) for green in range(1, 7)],
}


def _match(club: Club, game: Game) -> Iterator[StoredMatch]:
    """Score a match between two of the club's teams, giving it before each ball."""
    dice, (first, second, *_) = random.Random(1), big_club.TEAMS
    players = [big_club.TEAMS[team] for team in (first, second)]
    match = club.matches.start(NewMatch((first, second), players, SeasonRef(game=game))).value
    while not match.book.state.result:
        if not match.book.state.now.ground.field:
            match = club.matches.enter(match.number, f"field {' '.join(game.default_field)}").value
        yield match
        match = club.matches.enter(match.number, dice.choice(_BALLS[game.name])).value


def measure(clubs: Clubs) -> Iterator[Row]:
    club = Club(shutil.copy(clubs.big(20), clubs.folder / "coached.db"))
    for game in GAMES.values():
        advice, chances = [], []
        for match in _match(club, game):
            chances.append(clubs.watch.call(partial(club.coach.odds, match)) * 1000)
            advice.append(clubs.watch.call(partial(club.coach.advise, match.book)) * 1000)
        yield at_most(f"`advise`, {game.name}", median(advice), 100, "ms", f"slowest {max(advice):.0f} ms")
        yield at_most(f"`odds` a ball, {game.name}", mean(chances), 5, "ms", f"slowest {max(chances):.0f} ms")
