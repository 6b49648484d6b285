"""What one column's heading means."""

import re
from functools import lru_cache
from typing import NamedTuple


class Heading(NamedTuple):
    field: str
    seat: int | None = None  # 0 for the first side and 1 for the second, where the heading says
    by: str = ""  # how it says so: by batting "order", by "venue", or by a mere "label" such as Team 1


def _table(**spellings: str) -> dict[str, str]:
    return {spelling.strip(): field for field, text in spellings.items() for spelling in text.split(",")}


_WHOLE = _table(
    date="date, dates, day, when, played, played on, date played, match date, game date, fixture date,"
    "date time, date and time, date of match, start date, datum, fecha",
    result="result, results, outcome, match result, game result, status, result type, res",
    winner="winner, winners, won by, winning team, winning side, match winner, who won, victor",
    notes="notes, note, comments, comment, remarks, remark",
    round="round, rd, rnd, week, wk, round no, round number, week no, week number, matchday, match day",
    board="board, bd, table, board no, board number, table no, table number, pitch",
    pairing="match, fixture, fixtures, game, teams, sides, pairing, matchup, match up",
    forename="first name, firstname, forename, forenames, given name, christian name, first names",
    surname="surname, last name, lastname, family name, second name, last",
    group="group, age group, category, section, class, year group, year, form, grade",
    players="players, members, names, squad",
)
_FIELDS = _table(
    score="score, scores, runs, run, total, r",
    wickets="wickets, wicket, wkts, wkt, wks, w, outs",
    overs="overs, over, ovs, ov, o",
    balls="balls",
    team="team, side, club, house",
    player="player, member, pupil, student, child",
)
_SEATS = {
    word: (seat, by)
    for by, pair in {
        "order": ("first 1st", "second 2nd chasing"),
        "venue": ("home host hosts", "away visitor visitors visiting guest guests"),
        "label": ("1 a one white for", "2 b two black opponent opponents opposition against"),
    }.items()
    for seat, words in enumerate(pair)
    for word in words.split()
}
_FILLERS = set("the of s name full bat bats batted batting innings inns inn lost faced scored final".split())  # noqa: SIM905
_ASIDE = re.compile(r"\(.*\)|\[.*\]")
_WORD = re.compile(r"1st|2nd|\d+|[^\W\d_]+")


@lru_cache(maxsize=4096)
def meaning(text: str) -> Heading | None:
    """The meaning of a heading, or None unless every word of it is understood."""
    if len(text) > 60:
        return None
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text)
    spellings = (text, spaced, _ASIDE.sub(" ", text), _ASIDE.sub(" ", spaced))
    return next(filter(None, (_meaning(_WORD.findall(each.lower())) for each in spellings)), None)


def _meaning(words: list[str]) -> Heading | None:
    if field := _WHOLE.get(" ".join(words)):
        return Heading(field)
    if len(words) == 2 and words[0] == "player" and words[1].isdigit() and words[1] not in _SEATS:
        return Heading("player", None, "label")
    if len(words) == 1 and (joined := _split(words[0])):
        words = joined
    if not all(word in _FIELDS or word in _SEATS or word in _FILLERS for word in words):
        return None
    seats = {_SEATS[word] for word in words if word in _SEATS}
    if {"innings", "inns", "inn"} & set(words):
        seats = {(seat, "order") for seat, _ in seats}
        words = [*words, "score"] if not {"team", "side"} & set(words) else words
    fields = {_FIELDS[word] for word in words if word in _FIELDS}
    if len(seats) > 1 or (words in (["a"], ["b"], ["1"], ["2"], ["for"])):
        return None
    if {"score", "wickets"} <= fields and {"runs", "r"} & set(words):
        fields = {"score"}  # Runs/Wkts
    field = next((each for each in ("overs", "balls", "wickets", "score", "player", "team") if each in fields), "")
    if seats:
        return Heading(field or "team", *seats.pop())
    return Heading(field or "player") if field or "name" in words else None


def _split(word: str) -> list[str]:
    """`hometeam` and `teama` as two words."""
    for cut in range(1, len(word)):
        pair = {word[:cut], word[cut:]}
        if pair & _SEATS.keys() and any(len(each) > 3 and each in _FIELDS for each in pair):
            return [word[:cut], word[cut:]]
    return []
