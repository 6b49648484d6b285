"""Asking who is playing."""

import re

from sqlmodel import Session

from cricket_score import names
from cricket_score.cli.console.interpreter import COMMANDS, PREFIX
from cricket_score.club.choosing import numbered
from cricket_score.club.seasons import first_game
from cricket_score.club.starting import NewMatch
from cricket_score.games import GAMES
from cricket_score.store.matches import with_status
from cricket_score.store.seasons import find_season

_MOST_LISTED = 6
_VERSUS = re.compile(r" vs?\.? ", re.IGNORECASE)


class SidesQuestion:
    def __init__(self, session: Session, wanted: NewMatch) -> None:
        season = find_season(session, wanted.season) if wanted.season else None
        self.game = wanted.game or (season.game if season else first_game(session))
        self.first = ""
        self.adjourned = [numbered(session, number) for number in with_status(session, "adjourned")[-_MOST_LISTED:]]
        self._wanted = wanted

    def next_game(self) -> None:
        games = list(GAMES.values())
        self.game = games[(games.index(self.game) + 1) % len(games)]

    def is_command(self, line: str) -> bool:
        """So that the question never swallows `undo` or `quit`. "Match Makers v Rooks" is still two sides."""
        line = names.tidy(line)
        prefix, verb = PREFIX.match(line), line.partition(" ")[0].lower()
        return bool(prefix and prefix[0]) or verb == "new" or (verb in COMMANDS and not _VERSUS.search(line))

    def take(self, line: str) -> NewMatch | None:
        """The match to start, once both sides are named."""
        sides = [names.checked(side, "side's name") for side in _VERSUS.split(names.tidy(line), maxsplit=1)]
        if len(sides) == 1 and not self.first:
            self.first = sides[0]
            return None
        first, second = [self.first, *sides][-2:]
        return self._wanted._replace(sides=(first, second), game=self.game)
