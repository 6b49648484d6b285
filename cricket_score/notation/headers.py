"""The headers of a score sheet."""

import datetime
import re
from dataclasses import dataclass, field

from cricket_score import limits, names
from cricket_score.dates import read_date
from cricket_score.errors import Refused, listed
from cricket_score.games import checked_player, find_game
from cricket_score.match.game import Game
from cricket_score.match.setup import KINDS, Details, check_size

HEADERS = (
    "game",
    "id",
    "date",
    "season",
    "kind",
    "umpire",
    "venue",
    "notes",
    "void",
    "rules",
    "side",
    "players",
)
_ID = re.compile(r"[\w.-]{1,80}", re.ASCII)


def read_players(text: str) -> tuple[str, ...]:
    """`Ada, Ben`."""
    return tuple(checked_player(name) for name in text.split(",") if name.strip())


@dataclass
class Headers:
    """What a sheet says of its match. What it leaves out, the club's season may supply."""

    game: Game | None = None
    id: str = ""
    date: datetime.date | None = None
    words: dict[str, str] = field(default_factory=dict)  # season, kind, umpire, venue, notes, void
    rules: list[tuple[int, str]] = field(default_factory=list)  # with their lines; the game decides their sense
    sides: list[tuple[int, str, tuple[str, ...]]] = field(default_factory=list)  # line, name, players
    _seen: set[str] = field(default_factory=set)

    def read(self, number: int, header: str, value: str, date_order: str | None) -> None:
        if header in self._seen and header not in ("rules", "side", "players"):
            raise Refused(f'This match has a "{header}:" line already. Start another match with a "game:" line.')
        self._seen.add(header)
        if header == "side":
            self._read_side(number, value)
        elif not value:  # a starter sheet's line, left as it was
            return
        elif header == "players":
            if not self.sides:
                raise Refused('"players:" goes under the "side:" that they play for. Move it there.')
            line, side, players = self.sides[-1]
            players += read_players(value)
            check_size(side, len(players))
            self.sides[-1] = (line, side, players)
        elif header == "game":
            self.game = find_game(value)
        elif header == "date":
            self.date = read_date(value, date_order)
        elif header == "rules":
            self.rules.append((number, value))
        elif header == "id":
            if not _ID.fullmatch(value):
                raise Refused("An id is up to 80 letters, digits and dashes. Leave it as exported, or delete the line.")
            self.id = value.lower()
        elif header in ("kind", "void"):
            allowed = KINDS if header == "kind" else ("yes", "no")
            if value.lower() not in allowed:
                raise Refused(f'"{header}:" may be {listed(allowed, "or")}.')
            self.words[header] = value.lower()
        else:
            self.words[header] = checked_season(value) if header == "season" else names.checked_text(value, header)

    def _read_side(self, number: int, value: str) -> None:
        if len(self.sides) == 2:
            raise Refused('This match has two sides already. Start another match with a "game:" line.')
        self.sides.append((number, "", ()))  # so that a bad name is not also reported as a missing side
        self.sides[-1] = (number, names.checked(value, "side's name"), ())

    def details(self) -> Details:
        season, kind, umpire, venue, notes, void = (
            self.words.get(header, "") for header in ("season", "kind", "umpire", "venue", "notes", "void")
        )
        return Details(self.date, season, kind or "league", umpire, venue, notes, void == "yes")


def checked_season(name: str) -> str:
    """A season's name may have a comma, as in `Spring, 2026`."""
    name = names.checked_text(name, "season's name", limits.NAME_CHARACTERS)
    if not name:
        raise Refused("The season's name is empty. Type one.")
    return name
