"""The two entries that come from paper: `batted` and `result`."""

import re

from cricket_score import names
from cricket_score.errors import Refused
from cricket_score.match.entries import OVER, Batted, Score, Totals, overs

_SCORE = re.compile(
    r"(?P<runs>\d{1,6})(?: ?(?:/|-|for) ?(?P<wickets>\d{1,6}))? ?(?P<how>all[ -]?out|ao|declared|dec\.?|d)?"
    r" ?(?:\( ?(?P<overs>\d{1,4})(?:[.,](?P<balls>\d{1,4}))? ?(?:overs?|ovs?)? ?\))?",
    re.ASCII,
)
_CARD = re.compile(r"(?P<runs>\d{1,6}(?: \d{1,6})*)(?P<star> ?\*)?(?: extras?:? (?P<extras>\d{1,6}))?", re.ASCII)


def read_totals(text: str) -> Totals:
    scores = re.split(r" ?\b(?:vs?|versus)\b\.? ?", text)
    if len(scores) != 2:
        raise Refused('A result is two scores, the first innings first, as in "result 34/8 (5.1) v 29/8 (4.3)".')
    return Totals(_read_score(scores[0]), _read_score(scores[1]))


def _read_score(text: str) -> Score:
    found = _SCORE.fullmatch(text)
    if not found:
        raise Refused(
            f'{names.quoted(text)} is not a score. Write it as "34/8", "34 all out" or "40/3 dec", '
            'with any overs after it: "34/8 (5.1)".'
        )
    part = found["balls"] or "0"
    if len(part) > 1 or int(part) >= OVER:
        raise Refused(
            f"{found['overs']}.{part} is not overs and balls: six balls make an over (rule M9). "
            "After the point write the balls, 0 to 5."
        )
    declared = (found["how"] or "").startswith("d")
    wickets = None if found["wickets"] is None else int(found["wickets"])
    if declared and wickets is None:
        raise Refused(f'A declared score needs its wickets, as in "{found["runs"]}/3 dec".')
    balls = None if found["overs"] is None else int(found["overs"]) * OVER + int(part)
    return plain(Score(int(found["runs"]), wickets, balls, bool(found["how"]) and not declared, declared))


def plain(score: Score) -> Score:
    """`34` and `34 all out` are the same score, and must compare so."""
    return score._replace(all_out=False, declared=False) if score.wickets is None else score


def write_score(score: Score) -> str:
    text = str(score.runs) if score.wickets is None else f"{score.runs}/{score.wickets}"
    if score.all_out or score.wickets is None:
        text += " all out"
    elif score.declared:
        text += " dec"
    return text if score.balls is None else f"{text} ({overs(score.balls)})"


def read_card(text: str) -> Batted:
    found = _CARD.fullmatch(" ".join(text.replace(",", " ").split()))
    if not found:
        raise Refused(
            "Give each batter's runs in turn, a * after the last if not out (only one is in at a time, rule M1), "
            'then any extras: "batted 12 0 7 3* extras 4".'
        )
    return Batted(tuple(map(int, found["runs"].split())), bool(found["star"]), int(found["extras"] or 0))


def write_card(card: Batted) -> str:
    return " ".join(map(str, card.runs)) + "*" * card.last_not_out + (f" extras {card.extras}" if card.extras else "")
