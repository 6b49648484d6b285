"""Shortening names to a first name and an initial, for pages that anybody in the world may read."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from cricket_score import names
from cricket_score.club import Club
from cricket_score.club.exports import KnownNames
from cricket_score.match.setup import Details

_BETWEEN_WORDS = re.compile(r"[\s._/(\u30fb\u00b7]+")
_LONG_WORD = re.compile(r"[^\W\d_]{2,}")
_WORD = re.compile(r"([^\W_]+)")
_SUFFIX = re.compile(r"(jn?r|sn?r|ii|iii|iv|\d+(st|nd|rd|th))\)?", re.IGNORECASE)
_SUFFIX_OR_SURNAME = re.compile(r"(junior|senior)\)?", re.IGNORECASE)
_SEVERAL = re.compile(r" ?(?:[,;&+]|\band\b) ?")


class Redaction:
    """Shortens every player's name in a dry run of the club, and the teams and seasons named after one."""

    def __init__(self, club: Club) -> None:
        known = club.exports.known_names()
        teams = _surely_teams(known)
        short = told_apart([name for name in known.ids if name not in teams], teams)
        self._players = {names.key(old): short[name] for old, name in known.spellings.items() if name in short}
        shorten = _title_shortener(self._players)
        team_names = told_apart([name for name in known.ids if name in teams], short.values(), shorten)
        seasons = told_apart([season.name for season in club.seasons.all()], (), shorten)
        club.exports.disguise(short | team_names, seasons)
        self.club_name = shorten(club.settings.get().club)
        self.revealing_titles = _with_surnames([self.club_name, *seasons.values(), *team_names.values()], self._players)

    def shortens(self, side: str) -> bool:
        """Tell whether a side is taken for one player, and so loses part of its name."""
        return names.key(side) in self._players and shortened(side) != side

    def details(self, details: Details) -> Details:
        """Shorten a match's umpires, and drop its free text, which can name anybody in any spelling."""
        umpires = (shortened(name) for name in _SEVERAL.split(details.umpire) if name)
        return details._replace(umpire=", ".join(umpires), venue="", notes="")


def _surely_teams(known: KnownNames) -> set[str]:
    """Leave out any team that might be a person: a shortened team does less harm than a child's surname."""
    people = {player for players in known.rosters.values() for player in players}
    for side, players in (*known.lineups, *known.rosters.items()):
        if players != (side,):
            people.update(players)
        if len(players) == 1 and names.key(side).startswith(names.key(players[0]) + " "):  # Ada Lovelace, as "Ada"
            people.add(side)
    return known.teams - people


def _words(name: str) -> list[str]:
    """Split a name into words, without a suffix such as Jr or a number as in `Player 2`: neither is a surname."""
    first, *rest = [word for word in _BETWEEN_WORDS.split(name) if word] or [name]
    rest = [word for word in rest if any(map(str.isalpha, word)) and not _SUFFIX.fullmatch(word)]
    if len(rest) > 1 and _SUFFIX_OR_SURNAME.fullmatch(rest[-1]):
        rest.pop()
    return [first, *rest]


def shortened(name: str) -> str:
    """Shorten Ada Lovelace to `Ada L.`"""
    first, *rest = _words(name)
    return f"{first} {next(filter(str.isalpha, rest[-1])).upper()}." if rest else name


def _title_shortener(players: Mapping[str, str]) -> Callable[[str], str]:
    """Make a function that shortens each player's whole name inside a title, whatever the punctuation."""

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
            del rest[: 2 * max(count, 1)]
        return lead

    return shorten


def told_apart(
    players: Sequence[str], taken: Collection[str], shorten: Callable[[str], str] = shortened
) -> dict[str, str]:
    """Shorten names, numbering those that come out alike: more letters would spell the surname."""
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


def _with_surnames(titles: Iterable[str], players: Iterable[str]) -> list[str]:
    """List the titles, such as teams' names, that hold a player's surname."""
    spelled = (_LONG_WORD.findall(names.key(" ".join(_words(player)))) for player in players)
    surnames = {words[-1] for words in spelled if len(words) > 1}
    return [title for title in titles if surnames.intersection(_LONG_WORD.findall(names.key(title)))]
