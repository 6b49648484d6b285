"""A made-up club of any size, as score sheets. The same seed gives the same club."""

import datetime
import random
from collections.abc import Iterator
from pathlib import Path

MATCHES = 10_000
_FIRST = "Ada Ben Cy Di Eve Finn Gita Hal Ivy Jo Kofi Lena Mo Nia Omar Pia Quin Rosa Sam Tariq".split()  # noqa: SIM905
_LAST = ("Abbot", "Brandt", "Chowdhury", "Diaz", "Evans", "Fofana", "Green", "Hughes")
_PLAYERS = [f"{first} {last}" for last in _LAST for first in _FIRST]
TEAMS = {f"Team {number + 1}": _PLAYERS[number * 4 : number * 4 + 4] for number in range(len(_PLAYERS) // 4)}
FIELD = "a1 a3 a5 a7 h2 h4 h6"
_SHOTS = "0 0 . 1 1 2 2 3 4 4 6 wd nb g4 b5 a2 h7 g2 d5 e3 drop:h4 drop:a".split()  # noqa: SIM905
_WICKETS = ("b", "b", "lbw", "hw", "c", "c:h4", "c:a3", "c:h6")
_WICKET_CHANCE = 16 / 55  # so that a match's sixteen wickets take 55 balls


def _innings(dice: random.Random) -> Iterator[list[str]]:
    for _ in range(8):
        balls = []
        while dice.random() > _WICKET_CHANCE:
            balls.append(dice.choice(_SHOTS))
        yield [*balls, dice.choice(_WICKETS)]


def write(path: Path, matches: int = MATCHES, seasons: int = 20, seed: int = 1, on: datetime.date | None = None) -> int:
    """Write the club's matches to one file, and give the number of balls. They are spread out, unless `on` one day."""
    dice, balls = random.Random(seed), 0
    with path.open("w", encoding="utf-8") as file:
        for number in range(matches):
            year = 2001 + number * seasons // matches
            date = on or datetime.date(year, 1, 1) + datetime.timedelta(number * seasons % matches * 364 // matches)
            lines = ["game: cricket-chess", f"id: {dice.getrandbits(128):032x}", f"date: {date}", f"season: {year}"]
            for team in dice.sample(list(TEAMS), 2):
                lines += [f"side: {team}", f"players: {', '.join(TEAMS[team])}"]
            for opening in "", "innings 2":
                turns = list(_innings(dice))
                balls += sum(map(len, turns))
                lines += [opening, f"field {FIELD}", *map(" ".join, turns)]
            file.write("\n".join([*lines, "", ""]))
    return balls
