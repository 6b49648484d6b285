"""The codes for deliveries, and what each scores (C5 to C10)."""

import re
from functools import lru_cache

from cricket_score import names
from cricket_score.english import counted, listed
from cricket_score.errors import Refused
from cricket_score.games.cricket_chess import board
from cricket_score.games.cricket_chess.guide import GUIDE
from cricket_score.match.game import Delivery, Ground

_PLAIN = {
    "0": Delivery("dot ball", "·"),
    "1": Delivery("1 run", "1", 1),
    "2": Delivery("2 runs", "2", 2),
    "3": Delivery("3 runs, on the border", "3", 3),
    "4": Delivery("FOUR, off the board", "4", 4),
    "6": Delivery("SIX, off the table", "6", 6),
    "wd": Delivery("wide, 1 extra", "+", extra="wide"),
    "nb": Delivery("no-ball, 1 extra", "○", extra="no-ball"),
    "b": Delivery("bowled", "W", out="bowled"),
    "lbw": Delivery("LBW", "W", out="lbw"),
    "hw": Delivery("hit wicket", "W", out="hit wicket"),
    "c": Delivery("caught", "W", out="caught"),
}
_SPELLINGS = {
    **{code: code for code in (*_PLAIN, *board.SQUARES, "drop")},
    **{word: line.typed.partition(":")[0] for line in GUIDE for word in line.also},
}
_TWO_WORDS = re.compile(r"\b(no|hit) (ball|wicket)\b")


def read_balls(text: str) -> list[str]:
    # Dots need no spaces between them, and a word processor makes one character of three.
    text = text.replace("…", "...").replace("..", ". .").replace("..", ". .")
    if " ball" in text or " wicket" in text:
        text = _TWO_WORDS.sub(r"\1-\2", text)
    text = text.replace(" :", ":").replace(": ", ":")
    codes, faults = [], []
    for part in text.split(","):
        words = part.split()[::-1]
        while words:
            word = words.pop()
            if words and words[-1] in board.SQUARES and _SPELLINGS.get(word) in ("c", "drop"):
                word += ":" + words.pop()
            try:
                codes.append(_code(word, words[-1] if words else ""))
            except Refused as fault:
                faults.append(str(fault))
    if faults:
        raise Refused("\n".join(list(dict.fromkeys(faults))[:10]))
    return codes


@lru_cache(maxsize=4096)
def _code(word: str, following: str) -> str:
    if word in ("b", "c") and word + following in board.SQUARES:
        raise Refused(
            f'"{word} {following}" may be the square {word}{following}, or {_PLAIN[word].words} and then '
            f'{following} (rules C5, C7). Type "{word}{following}" for the square, or "{word}, {following}".'
        )
    how, colon, where = word.partition(":")
    code = _SPELLINGS.get(how)
    if code == "drop" and not where:
        raise Refused('A drop needs its fielder, whose file gives the runs (rule C6). Type "drop:h4" or "drop:h".')
    if code and not colon:
        return code
    if code in ("c", "drop") and (where in board.SQUARES or where in board.FILE_RUNS):
        return f"{code}:{where}"
    raise Refused(_why_not(word))


def _why_not(word: str) -> str:
    wickets = '"b", "lbw", "hw" or "c"'
    if word == "w":
        return f'"w" may be a wide or a wicket (rules C5, C8). Type "wd" for a wide, or {wickets} for a wicket.'
    if word in ("out", "wicket"):
        return f'"{word}" does not say how the batter was out (rule C5). Type {wickets}.'
    if word in board.FILE_RUNS:
        return (
            f'"{word}" may be a shot that stopped on file {word}, or a catch or drop there (rules C6, C7). For the '
            f'shot type its square ("{word}4") or its runs ("{board.FILE_RUNS[word]}"); for a fielder, "c:SQUARE" '
            'or "drop:SQUARE".'
        )
    if word.isdigit():
        return (
            f"No delivery scores {names.quoted(word)} (rule C7). Type 0, 1, 2, 3, 4 or 6, with a space between balls."
        )
    return (
        f"{names.quoted(word)} is not a code (rules C5 to C9). "
        "Type runs (0 1 2 3 4 6), a square (g4), b, lbw, hw, c, c:h4, drop:h4, nb or wd."
    )


@lru_cache(maxsize=4096)
def check(code: str, ground: Ground) -> None:
    """C10."""
    how, _, where = code.partition(":")
    if not where or _fielders(where, ground):
        return
    place = where if where in board.SQUARES else f"file {where}"
    shot = f' For a catch and then a shot to {where}, type "c, {where}".' if (how, place) == ("c", where) else ""
    if ground.field:
        raise Refused(f"No fielder stands on {place} (rule C10). Name {listed(ground.places, 'or')}.{shot}")
    if where[0] not in board.FIELDING_FILES:
        raise Refused(f"No fielder can stand on {place} (rule C10). Name one on file a, b, g or h.{shot}")


def _fielders(where: str, ground: Ground) -> list[tuple[str, str]]:
    return [(square, piece) for square, piece in ground.field if square.startswith(where)]


@lru_cache(maxsize=4096)
def judge(code: str, ground: Ground) -> Delivery:
    if code in _PLAIN:
        return _PLAIN[code]
    how, _, where = code.rpartition(":")
    runs = board.FILE_RUNS[where[0]]
    spot = where if where in board.SQUARES else ""
    if not how:
        return Delivery(f"{counted(runs, 'run') if runs else 'no run'}, to {spot}", str(runs or "·"), runs, spot=spot)
    piece = dict(ground.field).get(spot, "")
    by = (f"by the {board.PIECES[piece]} " if piece in board.PIECES else "") + f"on {spot or 'file ' + where}"
    if how == "c":
        return Delivery(
            f"caught {by}", "W", out="caught", spot=spot, fielder=f"by {piece} on {where}" if piece else f"on {where}"
        )
    return Delivery(f"dropped {by}, {counted(runs, 'run')}", f"{runs}d", runs, spot=spot)
