"""First name and initial, for pages that anybody in the world may read."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from sqlmodel import Session

from cricket_score import names
from cricket_score.club.choosing import numbered
from cricket_score.match.scorebook import Scorebook
from cricket_score.match.setup import Side
from cricket_score.store import people, rosters
from cricket_score.store.directory import directory
from cricket_score.store.discretion import begins_with, named_after_a_player
from cricket_score.store.seasons import save_season, seasons

_BETWEEN_WORDS = re.compile(r"[\s._/(\u30fb\u00b7]+")
_LONG_WORD = re.compile(r"[^\W\d_]{2,}")
_WORD = re.compile(r"([^\W_]+)")
_SUFFIX = re.compile(r"(jn?r|sn?r|ii|iii|iv|\d+(st|nd|rd|th))\)?", re.IGNORECASE)
_SUFFIX_OR_SURNAME = re.compile(r"(junior|senior)\)?", re.IGNORECASE)


def _words(name: str) -> list[str]:
    """Without a suffix such as Jr, or a number as in `Player 2`: neither is a surname."""
    first, *rest = [word for word in _BETWEEN_WORDS.split(name) if word] or [name]
    rest = [word for word in rest if any(map(str.isalpha, word)) and not _SUFFIX.fullmatch(word)]
    if len(rest) > 1 and _SUFFIX_OR_SURNAME.fullmatch(rest[-1]):
        rest.pop()
    return [first, *rest]


def shortened(name: str) -> str:
    """`Ada L.`, from Ada Lovelace."""
    first, *rest = _words(name)
    return f"{first} {next(filter(str.isalpha, rest[-1])).upper()}." if rest else name


def within_titles(players: Mapping[str, str]) -> Callable[[str], str]:
    """What shortens each player's whole name inside a title, such as a team's name, whatever the punctuation."""

    def keys(name: str) -> tuple[str, ...]:
        return tuple(map(names.key, _WORD.findall(name)))

    surnamed = {player: short for player, short in players.items() if len(_words(player)) > 1}
    wanted = {keys(" ".join(_words(player))): shortened(short) for player, short in surnamed.items()}
    wanted |= {keys(player): short for player, short in surnamed.items()}

    def shorten(title: str) -> str:
        lead, *rest = _WORD.split(title)  # then each word, and what follows it
        while rest:
            words = tuple(map(names.key, rest[::2]))
            if count := next((count for count in range(len(words), 1, -1) if words[:count] in wanted), 0):
                lead += wanted[words[:count]] + rest[2 * count - 1].removeprefix(".")
            else:
                lead += rest[0] + rest[1]
            del rest[: 2 * (count or 1)]
        return lead

    return shorten


def told_apart(
    players: Sequence[str], taken: Collection[str], shorten: Callable[[str], str] = shortened
) -> dict[str, str]:
    """Those who shorten alike are numbered in the order given, since more letters would spell the surname."""
    alike = defaultdict[str, list[str]](list)
    for player in players:
        alike[names.key(shorten(player))].append(player)
    used, short = set(map(names.key, taken)), {}
    for key, group in alike.items():
        if len(group) == 1 and key not in used:
            short[group[0]] = shorten(group[0])
    used.update(alike)
    for player in players:
        count = 0
        while player not in short:
            count += 1
            if names.key(label := f"{shorten(player)} ({count})") not in used:
                used.add(names.key(label))
                short[player] = label
    return short


def _teams(session: Session, books: Iterable[Scorebook]) -> set[str]:
    """A side that might be a person counts as one: a shortened team does less harm than a child's surname."""
    teams, persons = people.team_names(session), set[str]()
    sides = [Side(*team) for team in rosters.teams(session).items()]
    for book in (*books, *(numbered(session, number).book for number in named_after_a_player(session))):
        sides += (side for side in book.setup.sides if side.players != (side.name,))
        persons.update(player for player, side in book.state.players if player != book.side(side))
    for name, players in sides:
        teams.add(name)
        persons.update(players)
        if len(players) == 1 and begins_with(name, players[0]):  # Ada Lovelace, as "Ada"
            persons.add(name)
    return teams - persons


def giving_away(titles: Iterable[str], players: Iterable[str]) -> list[str]:
    """The titles, such as teams' names, that hold a player's surname."""
    spelled = (_LONG_WORD.findall(names.key(" ".join(_words(player)))) for player in players)
    surnames = {words[-1] for words in spelled if len(words) > 1}
    return [title for title in titles if surnames.intersection(_LONG_WORD.findall(names.key(title)))]


def shorten_everyone(session: Session, books: Iterable[Scorebook]) -> dict[str, str]:
    """Renames every player, and the teams and seasons named after one, so use it only on a copy of the club.

    Gives each player's new name, by the key of each old spelling.
    """
    club, teams = directory(session), _teams(session, books)
    short = told_apart([name for name in club.everyone() if name not in teams], teams)
    players = {
        names.key(old): short[new] for number, old in club.spelling.items() if (new := club.name(number)) in short
    }
    shorten = within_titles(players)
    short |= told_apart([name for name in club.everyone() if name in teams], short.values(), shorten)
    _rename_seasons(session, shorten)
    current = {number: short[club.name(number)] for number in club.spelling}
    # A name merged away still shows in a match that has both; it goes by the name that it was merged into.
    merged = {number: name for number, name in current.items() if club.root(number) != number}
    renamed = current | {number: f"{name} [{number}]" for number, name in merged.items()}
    for number in renamed:  # names must be unique at every step, and no real one has a comma
        people.respell(session, number, f",{number}")
    for number, name in renamed.items():
        people.respell(session, number, name)
    return players


def _rename_seasons(session: Session, shorten: Callable[[str], str]) -> None:
    short = told_apart([season.name for season in seasons(session)], (), shorten)
    changed = [season for season in seasons(session) if short[season.name] != season.name]
    for season in changed:  # as with players, names must be unique at every step
        save_season(session, season._replace(name=f",{season.id}"))
    for season in changed:
        save_season(session, season._replace(name=short[season.name]))
