"""First name and initial, for pages that anybody in the world may read."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from sqlmodel import Session

from cricket_score import names
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Side
from cricket_score.store import people, rosters
from cricket_score.store.directory import directory

_BETWEEN_WORDS = re.compile(r"[\s._/(\u30fb\u00b7]+")
_LONG_WORD = re.compile(r"[^\W\d_]{2,}")


def shortened(name: str) -> str:
    """`Ada L.`, from Ada Lovelace. A number, as in `Player 2`, is no surname."""
    first, *rest = [word for word in _BETWEEN_WORDS.split(name) if word] or [name]
    initials = [letter for word in rest if (letter := next(filter(str.isalpha, word), ""))]
    return f"{first} {initials[-1].upper()}." if initials else name


def told_apart(players: Sequence[str], taken: Collection[str]) -> dict[str, str]:
    """Those who shorten alike are numbered in the order given, since more letters would spell the surname."""
    alike = defaultdict[str, list[str]](list)
    for player in players:
        alike[names.key(shortened(player))].append(player)
    used, short = set(map(names.key, taken)), {}
    for key, group in alike.items():
        if len(group) == 1 and key not in used:
            short[group[0]] = shortened(group[0])
    used.update(alike)
    for player in players:
        count = 0
        while player not in short:
            count += 1
            if names.key(numbered := f"{shortened(player)} ({count})") not in used:
                used.add(names.key(numbered))
                short[player] = numbered
    return short


def _teams(session: Session, books: Iterable[Scorebook]) -> set[str]:
    """A side that might be a person counts as one: a shortened team does less harm than a child's surname."""
    teams, persons = people.team_names(session), set[str]()
    sides = [Side(*team) for team in rosters.teams(session).items()]
    for book in books:
        sides += (side for side in book.setup.sides if side.players != (side.name,))
        persons.update(player for player, side in book.state.players if player != book.side(side))
    for name, players in sides:
        teams.add(name)
        persons.update(players)
        if len(players) == 1 and names.key(name).startswith(names.key(players[0]) + " "):  # Ada Lovelace, as "Ada"
            persons.add(name)
    return teams - persons


def giving_away(titles: Iterable[str], players: Iterable[str]) -> list[str]:
    """The titles, such as teams' names, that hold a player's surname."""
    surnames = {words[-1] for player in players if len(words := _LONG_WORD.findall(names.key(player))) > 1}
    return [title for title in titles if surnames.intersection(_LONG_WORD.findall(names.key(title)))]


def shorten_everyone(session: Session, books: Iterable[Scorebook]) -> dict[str, str]:
    """Renames every player, so use it only on a copy of the club. Gives each spelling's new one, by its key."""
    club, teams = directory(session), _teams(session, books)
    short = told_apart([name for name in club.everyone() if name not in teams], teams)
    current = {number: short[club.name(number)] for number in club.spelling if club.name(number) in short}
    # A name merged away still shows in a match that has both; it goes by the name that it was merged into.
    merged = {number: name for number, name in current.items() if club.root(number) != number}
    renamed = current | {number: f"{name} [{number}]" for number, name in merged.items()}
    for number in renamed:  # names must be unique at every step, and no real one has a comma
        people.respell(session, number, f",{number}")
    for number, name in renamed.items():
        people.respell(session, number, name)
    return {names.key(club.spelling[number]): name for number, name in current.items()}
