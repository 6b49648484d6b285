"""Scores and overs as they are written in cells."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cricket_score.dates import MONTHS, readings
from cricket_score.errors import Refused
from cricket_score.match.entries import OVER, Score
from cricket_score.names import quoted

MOST_WICKETS = 24
_USUAL_WICKETS = 11

_ALL_OUT = r"all[ -]?out|a[./]?o\.?"
_LENGTH = r"(?P<length>\d{1,5}(?:[.,]\d+)?)(?:/\d+)? ?(?:(?P<balls>balls?|b)|overs?|ovs?\.?|o)?"
_SCORE = re.compile(
    r"(?P<left>\d{1,6})(?:[.,]0+)?(?: runs?)?"
    r"(?: ?(?P<mark>[-/\\]|for|f) ?(?P<right>\d{1,6}|none)(?: ?(?:wickets?|wkts?))?)?\*?"
    r"(?:,? ?(?:\(|\[|in |off |from |after )(?:in |off )?" + _LENGTH + r" ?[)\]]?)?",
    re.ASCII,
)
_ENDING = re.compile(rf"\(?(?<![a-z])(?:({_ALL_OUT})|declared|decl?\.?|d)(?![a-z])\)?")
_OVERS = re.compile(_LENGTH, re.ASCII)
_BOTH = re.compile(r" (?:v|vs|versus|to|-)\.? |; ?|, ")
_RUNS_EACH = re.compile(r"(\d+) ?[-:v] ?(\d+)")
_WORDS = re.compile(r"[a-z]+")
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}
_PLAIN = str.maketrans(dict.fromkeys("–—−‑‐", "-") | dict.fromkeys("⁄∕", "/") | _FULL_WIDTH)
_CHESS_POINTS = {("1", "0"), ("0", "1")}


def plain(text: str) -> str:
    """Lower case, with one kind of dash, stroke and digit."""
    return text.lower() if text.isascii() else text.lower().translate(_PLAIN)


def read_score(text: str, wickets: str, overs: str, balls: str, wickets_first: bool) -> Score:
    """One innings, from its score and any columns of wickets, overs and balls."""
    score = _score(text, wickets_first)
    if wickets and re.fullmatch(_ALL_OUT + "|all", plain(wickets)):
        score = score._replace(all_out=True)
    elif wickets:
        count = _score(wickets, False)
        if count.wickets is not None or count.balls is not None or count.runs > MOST_WICKETS:
            raise Refused(f"{quoted(wickets)} is not a number of wickets from 0 to {MOST_WICKETS}. Mend it.")
        if score.wickets not in (None, count.runs):
            raise Refused(f"The score {quoted(text)} disagrees with the {count.runs} wickets beside it.")
        said = score.all_out or count.all_out
        score = Score(score.runs, count.runs, score.balls, said, score.declared or count.declared)
    lengths = {score.balls, _length(overs, False), _length(balls, True)} - {None}
    if len(lengths) > 1:
        raise Refused(f"The overs or balls given for {quoted(text)} disagree. Mend one, or leave it out.")
    if score.declared and score.wickets is None:
        raise Refused(f"The declared score {quoted(text)} needs its wickets, as in 40/3 dec.")
    # With no wickets given, a score means all out whether or not it says so.
    all_out = score.all_out and score.wickets is not None
    return Score(score.runs, score.wickets, next(iter(lengths), None), all_out, score.declared)


def both_scores(text: str) -> tuple[str, str] | None:
    """The halves of `34/8 v 29/8` or `34-29`. A chess player's 1-0 is not runs."""
    text = plain(text)
    runs = _RUNS_EACH.fullmatch(text)
    halves = runs.groups() if runs else tuple(_BOTH.split(text))
    if len(halves) == 2 and all(half[:1].isdigit() for half in halves) and halves not in _CHESS_POINTS:
        return halves[0], halves[1]
    return None


def as_written(text: str) -> tuple[int, int] | None:
    """The two numbers of a score such as 8/20, which does not itself say which is the runs."""
    found = _SCORE.match(plain(text))
    if found and found["mark"] in ("/", "-") and found["right"].isdigit():
        return int(found["left"]), int(found["right"])
    return None


def refuse_if_wickets_first(scores: Iterable[tuple[str, str]]) -> None:
    """8/20 could be twenty wickets, but a whole file of such scores, each with its place, could hardly be."""
    odd = None
    for where, text in scores:
        if pair := as_written(text):
            if pair[0] > _USUAL_WICKETS:
                return
            odd = odd or (pair[1] > _USUAL_WICKETS and (where, text))
    if odd:
        raise Refused(
            f"{odd[0]}: Scores such as {quoted(odd[1])} read as wickets/runs, as Australians write them. "
            'If they are, import with --wickets-first. If the runs come first, write them as "8 for 12".'
        )


def refuse_if_date(text: str) -> None:
    """Refuse what is left of 12/8 once a spreadsheet has taken it for a date or a time."""
    words = _WORDS.findall(text.lower())
    named = len(words) == 1 and words[0] in MONTHS and re.fullmatch(r"\d+[-./ ]+\w+\.?|\w+[-./]\d+", text)
    if named or readings(text) or re.fullmatch(r"[2-5]\d{4}(\.0+)?|(.* )?\d+:\d\d:\d\d", text):
        raise Refused(
            f"{quoted(text)} should be a score, but a spreadsheet has turned it into a date, as it does with "
            "12/8. Format the column as Text and type the score again, or write it as 12 for 8."
        )


@lru_cache(maxsize=4096)
def _score(text: str, wickets_first: bool) -> Score:
    bare = plain(text).removeprefix("'")
    if not re.fullmatch(r"\d{1,4}(/\d+)?", bare) and not re.fullmatch(r"\d+ dec\.?|.*\(.*", bare):
        refuse_if_date(text)
    if ending := _ENDING.search(bare):
        bare = " ".join(f"{bare[: ending.start()]} {bare[ending.end() :]}".split())
    found = _SCORE.fullmatch(bare)
    if not found:
        raise Refused(f"{quoted(text)} is not a score. Write it as 34/8, 34 for 8, 34 all out or 34/8 (5.1).")
    runs, wickets = int(found["left"]), None
    if found["right"]:
        wickets = 0 if found["right"] == "none" else int(found["right"])
        if wickets_first:
            runs, wickets = wickets, runs
        if wickets > MOST_WICKETS:
            other = "leave out --wickets-first" if wickets_first else "import with --wickets-first"
            order = "runs/wickets" if wickets_first else "wickets/runs, as Australians write it"
            remedy = f"If it is {order}, {other}." if runs <= MOST_WICKETS else "Mend it."
            raise Refused(f"{quoted(text)} would be {wickets} wickets; the most is {MOST_WICKETS}. {remedy}")
    balls = _length(found["length"] or "", bool(found["balls"]))
    return Score(runs, wickets, balls, bool(ending and ending[1]), bool(ending and not ending[1]))


@lru_cache(maxsize=4096)
def _length(text: str, in_balls: bool) -> int | None:
    if not text:
        return None
    if found := _OVERS.fullmatch(plain(text).strip("()'")):
        whole, _, part = found["length"].replace(",", ".").partition(".")
        part = part.rstrip("0") or "0"
        if in_balls or found["balls"]:
            if part == "0":
                return int(whole)
        elif len(part) == 1 and int(part) < OVER:
            return int(whole) * OVER + int(part)
    if in_balls:
        raise Refused(f"{quoted(text)} is not a number of balls. Write a whole number.")
    if readings(text):
        raise Refused(f"A spreadsheet has turned overs into the date {quoted(text)}. Format them as Text.")
    raise Refused(
        f"{quoted(text)} is not overs and balls (rule M9). After the point come the balls, 0 to 5: "
        "five overs and one ball is 5.1."
    )
