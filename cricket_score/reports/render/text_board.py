"""A board in plain text, three columns to a spot. Every mark is a character, so none needs colour."""

from cricket_score.match.diagram import Diagram, Spot

_MARKS = {"offence": "!", "free": "+", "barred": "x"}
_MEANINGS = {"offence": "breaks a rule", "free": "free", "barred": "not allowed"}


def board_lines(diagram: Diagram, pictures: bool) -> list[str]:
    """Draw a board's rows and then its columns' headings, all of one width. They are ASCII unless `pictures`."""
    spots = {(spot.column, spot.row): _spot(spot, pictures) for spot in diagram.spots}
    margin = max(map(len, diagram.rows), default=0)
    lines = [
        f"{heading:>{margin}} " + "".join(spots.get((column, row), "   ") for column in range(len(diagram.columns)))
        for row, heading in enumerate(diagram.rows)
    ]
    return [*lines, " " * (margin + 1) + "".join(f"{heading:^3}" for heading in diagram.columns)]


def board_key(diagram: Diagram) -> str:
    """Say what the marks on a board mean, or nothing if it has none."""
    flags = {spot.flag for spot in diagram.spots}
    meanings = [f"{mark} {_MEANINGS[flag]}" for flag, mark in _MARKS.items() if flag in flags]
    if any(spot.shots for spot in diagram.spots):
        meanings.append("numbers count shots")
    return ", ".join(meanings)


def _spot(spot: Spot, pictures: bool) -> str:
    """Draw one spot: who stands there, its count of shots and its mark, as far as they fit."""
    mark = _MARKS.get(spot.flag, "")
    if who := (pictures and spot.symbol) or spot.label:
        if spot.shots and not mark:
            mark = str(spot.shots) if spot.shots < 10 else "*"
        return f"{who:>2}{mark:1}"
    if spot.shots:
        return f"{spot.shots:>2}{mark:1}" if spot.shots < 100 else "99+"
    return f" {mark or ('·' if pictures else '.')} "
