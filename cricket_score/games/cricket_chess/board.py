"""The chessboard and its pieces (C1, C2, C7)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from cricket_score.match.diagram import Caption, Diagram, Spot
from cricket_score.match.game import Ground

FILES = "abcdefgh"
SQUARES = frozenset(file + rank for file in FILES for rank in "12345678")
FILE_RUNS = dict(zip(FILES, (2, 1, 0, 0, 0, 0, 1, 2), strict=True))
FIELDING_FILES = "abgh"
FIELDING_SQUARES = tuple(sorted(square for square in SQUARES if square[0] in FIELDING_FILES))
BOWLING_SQUARES = {"over": "f7", "around": "c7", "round": "c7"}

PIECES = {
    "K": "king",
    "Q": "queen",
    "QR": "queen's rook",
    "KR": "king's rook",
    "QB": "queen's bishop",
    "KB": "king's bishop",
    "QN": "queen's knight",
    "KN": "king's knight",
}
_KINDS = {"rook": "R", "bishop": "B", "knight": "N"}
# Every word for a piece, with the pieces it may mean.
PIECE_WORDS: dict[str, tuple[str, ...]] = {
    **{piece.lower(): (piece,) for piece in PIECES},
    "king": ("K",),
    "queen": ("Q",),
    **{word: ("Q" + letter, "K" + letter) for kind, letter in _KINDS.items() for word in (kind, letter.lower())},
}
_PICTURES = dict(zip("KQRBN", "♚♛♜♝♞", strict=True))
_WIDTH = 0.1  # of a square; the tenth left on each side holds the letters, numbers and wickets


def first_free(word: str, free: Sequence[str]) -> str | None:
    """The piece that a word names: of two, the first that is free."""
    pieces = PIECE_WORDS.get(word)
    return next((piece for piece in free if piece in pieces), pieces[0]) if pieces else None


@lru_cache(maxsize=4096)
def distance(one: str, other: str) -> int:
    """In king's moves: squares at 1 touch."""
    return max(abs(ord(one[0]) - ord(other[0])), abs(ord(one[1]) - ord(other[1])))


def diagram(ground: Ground, shots: Mapping[str, int]) -> Diagram:
    men = {ground.bowling_from: ground.bowler, **dict(ground.field)}

    def spot(column: int, row: int) -> Spot:
        square = FILES[column] + str(8 - row)
        piece = men.get(square, "")
        return Spot(
            square,
            column,
            row,
            _centre(column),
            _centre(row),
            dark=(column + row) % 2 == 1,
            label=piece,
            symbol=_PICTURES.get(piece[-1:], ""),
            shots=shots.get(square, 0),
        )

    fielders = ", ".join(f"{PIECES.get(piece, 'a fielder')} on {square}" for square, piece in ground.field)
    return Diagram(
        "square",
        _WIDTH,
        tuple(spot(column, row) for row in range(8) for column in range(8)),
        columns=tuple(FILES),
        rows=tuple("87654321"),
        captions=(
            *(Caption(_centre(column), 0.975, file) for column, file in enumerate(FILES)),
            *(Caption(0.06, _centre(row), str(8 - row)) for row in range(8)),
            Caption(0.5, 0.07, "♟♟♟"),
            Caption(0.5, 0.925, "♟♟♟"),
        ),
        description=f"The {PIECES[ground.bowler]} bowls from {ground.bowling_from}. "
        + (f"Fielders: {fielders}." if fielders else "No field is set."),
    )


def _centre(index: int) -> float:
    return _WIDTH * (index + 1.5)
