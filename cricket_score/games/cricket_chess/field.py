"""Where the bowler and the seven fielders may stand (C2 to C4)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from cricket_score import names
from cricket_score.english import counted, listed
from cricket_score.errors import Refused
from cricket_score.games.cricket_chess import board
from cricket_score.match.diagram import flagged
from cricket_score.match.entries import Bowl, Move, Placing, SetField
from cricket_score.match.game import Ground, IllegalField
from cricket_score.match.house_rules import Rules

FIELDERS = 7
_PLACE = re.compile(r"([a-z]*?)[:@-]?([a-h][1-8])")
_UNREAD = "?"
_Offence = tuple[str, tuple[str, ...]]  # in words, and the squares at fault; the last is the one to move


def read_places(text: str, ground: Ground) -> tuple[str, ...]:
    """Squares, each with its piece if one was named: `Qa1`. Other words are marked, for `check` to name."""
    words = text.replace(",", " ").split()
    found = [_PLACE.fullmatch(word) for word in words]
    taken = {ground.bowler} | {place[1].upper() for place in found if place}
    named = []
    for word, place in zip(words, found, strict=True):
        if not place or (place[1] and place[1] not in board.PIECE_WORDS):
            named.append(_UNREAD + word)
            continue
        piece = board.first_free(place[1], [piece for piece in board.PIECES if piece not in taken]) or ""
        taken.add(piece)
        named.append(piece + place[2])
    return tuple(named)


def place(entry: Placing, ground: Ground) -> Ground:
    match entry:
        case SetField(places):
            taken = {ground.bowler} | {named[:-2] for named in places}
            spare = (piece for piece in board.PIECES if piece not in taken)
            return ground._replace(field=tuple((named[-2:], named[:-2] or next(spare, "?")) for named in places))
        case Move(start, end):
            return ground._replace(field=tuple((end if at == start else at, who) for at, who in ground.field))
        case Bowl(_, piece, square):
            field = tuple((at, ground.bowler if who == piece else who) for at, who in ground.field)
            return Ground(field, piece or ground.bowler, square or ground.bowling_from)


def free_squares(taken: Sequence[str], ground: Ground, rules: Rules) -> tuple[str, ...]:
    near = [*taken, ground.bowling_from] if rules["bowler-adjacent"] == "no" else taken
    return tuple(
        square for square in board.FIELDING_SQUARES if all(board.distance(square, other) > 1 for other in near)
    )


def square_offences(squares: Sequence[str], bowling_from: str, rules: Rules) -> Iterator[_Offence]:
    for square, men in Counter(squares).items():
        if men > 1:
            yield f"{men} fielders stand on {square} (rule C3).", (square,)
        if square[0] not in board.FIELDING_FILES:
            yield f"{square} is not on file a, b, g or h (rule C3).", (square,)
        elif rules["bowler-adjacent"] == "no" and board.distance(square, bowling_from) == 1:
            yield (
                f"{square} touches the bowler on {bowling_from} (rule C4, with bowler-adjacent=no).",
                (square,),
            )
    for one, other in combinations(dict.fromkeys(squares), 2):
        if board.distance(one, other) == 1:
            how = "along a side" if one[0] == other[0] or one[1] == other[1] else "at a corner"
            yield f"{one} and {other} touch {how} (rule C4).", (one, other)


def _piece_offences(places: Sequence[str], ground: Ground) -> Iterator[_Offence]:
    for piece, times in Counter(named[:-2] for named in places if named[:-2]).items():
        squares = tuple(named[-2:] for named in places if named[:-2] == piece)
        name = board.PIECES[piece]
        if piece == ground.bowler:
            yield (
                f'The {name} is bowling, so cannot field (rule C2). Name another, or "bowl" another first.',
                squares,
            )
        elif times > 1:
            has = f"two {name.split()[-1]}s" if len(piece) == 2 else f"one {name}"
            yield (
                f"The {name} cannot stand on {listed(squares)}: a side has {has} (rule C3). Name another.",
                squares,
            )


def check(entry: Placing, ground: Ground, rules: Rules) -> None:
    if isinstance(entry, Bowl) and entry.square not in ("", *board.BOWLING_SQUARES.values()):
        raise Refused(f'Nobody bowls from {entry.square} (rule C2). Type "bowl f7" (over) or "bowl c7" (around).')
    typed = entry.places if isinstance(entry, SetField) else (entry.start, entry.end) if isinstance(entry, Move) else ()
    offences = [
        f"{names.quoted(word[1:])} is not a square (rule C3). Type a file and a rank, as in a1, or with a piece, Qa1."
        for word in typed
        if word.startswith(_UNREAD)
    ][:10]
    if isinstance(entry, SetField):
        entry = SetField(tuple(word for word in typed if not word.startswith(_UNREAD)))
    if isinstance(entry, Move):
        if offences:
            raise Refused("\n".join(offences))
        if not ground.field:
            raise Refused('No field is set, so nobody can move (rule C10). Type one: "field a1 a3 a5 a7 h2 h4 h6".')
        if entry.start not in ground.places:
            raise Refused(f"No fielder stands on {entry.start} (rule C3). They are on {listed(ground.places)}.")
        if entry.end not in board.SQUARES:
            raise Refused('A move takes two squares and no piece, as in "move a3 b3".')
    after = place(entry, ground)
    squares = list(after.places)
    if isinstance(entry, Move):  # the one who moved is the one to move again
        squares.sort(key=lambda square: square == entry.end)
    at_fault, suggested = set[str](), set[str]()

    def offer(taken: Sequence[str], near: str) -> str:
        free = sorted(free_squares(taken, after, rules), key=lambda square: board.distance(square, near))[:3]
        suggested.update(free)
        return ", ".join(free) or "none, until others move"

    if isinstance(entry, SetField):
        count = f"The field has {counted(len(typed), 'fielder')}, not seven (rule C3)."
        if len(typed) > FIELDERS:
            offences.append(f"{count} Leave out {len(typed) - FIELDERS}.")
        elif len(typed) < FIELDERS:
            offences.append(f"{count} Free squares: {offer(squares, squares[-1] if squares else 'a1')}.")
        for words, culprits in _piece_offences(entry.places, ground):
            offences.append(words)
            at_fault.update(culprits)
    for words, culprits in square_offences(squares, after.bowling_from, rules):
        others = squares.copy()
        others.remove(culprits[-1])
        offences.append(f"{words} Free squares near {culprits[-1]}: {offer(others, culprits[-1])}.")
        at_fault.update(culprits)
    if offences:
        raise IllegalField(offences, flagged(board.diagram(after, {}), free=suggested, offence=at_fault))
