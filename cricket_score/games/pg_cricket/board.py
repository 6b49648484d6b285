"""The 36 positions, and the eleven men on them (P2). A position is its distance, then its direction."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from cricket_score import names
from cricket_score.english import counted, listed
from cricket_score.errors import Refused
from cricket_score.match.diagram import Caption, Diagram, Spot, flagged
from cricket_score.match.entries import Move, Placing, SetField
from cricket_score.match.game import Ground, IllegalField

FACES = range(1, 7)
POSITIONS = tuple(f"{distance}{direction}" for direction in FACES for distance in FACES)
FIELDERS = 11
_WIDTH = 0.062  # of a position, as a share of the drawing
_DICE = re.compile(r"r?(\d)[-–—]?g?(\d)|g(\d)[-–—]?r(\d)", re.ASCII)


def digits(word: str) -> str | None:
    """`35`, from any way of writing two dice."""
    found = _DICE.fullmatch(word)
    if not found:
        return None
    return found[1] + found[2] if found[1] else found[4] + found[3]


def read_places(text: str) -> tuple[str, ...]:
    """Words that are no position are kept, so that `check` can name them among the other offences."""
    return tuple(digits(word) or word for word in text.replace(",", " ").split())


def place(entry: Placing, ground: Ground) -> Ground:
    match entry:
        case SetField(places):
            return Ground(tuple((position, "") for position in places))
        case Move(start, end):
            return Ground(tuple((end if at == start else at, "") for at in ground.places))
    return ground


def free_positions(taken: Sequence[str]) -> tuple[str, ...]:
    return tuple(position for position in POSITIONS if position not in taken)


def check(entry: Placing, ground: Ground) -> None:
    if isinstance(entry, Move) and entry.start not in ground.places:
        where = f"They are on {listed(ground.places)}." if ground.field else 'Set the eleven first, with "field".'
        raise Refused(f"No fielder stands on {names.quoted(entry.start)} (rule P2). {where}")
    after = place(entry, ground)
    men = Counter(after.places)
    offences = []
    if isinstance(entry, SetField) and len(entry.places) != FIELDERS:
        short = FIELDERS - len(entry.places)
        mend = f"Add {short}" if short > 0 else f"Leave out {-short}"
        offences.append(f"The field has {counted(len(entry.places), 'man', 'men')}, not eleven (rule P2). {mend}.")
    for position, count in men.items():
        if position not in POSITIONS:
            offences.append(
                f"There is no position {names.quoted(position)} (rule P2). "
                "Type the distance and then the direction, each 1 to 6."
            )
        elif count > 1:
            free = sorted(free_positions(after.places), key=lambda other: other[1] != position[1])[:3]
            offences.append(f"{count} men stand on {position} (rule P2). Free positions: {', '.join(free) or 'none'}.")
    if offences:
        raise IllegalField(offences, flagged(diagram(after, {}), offence=[at for at in men if men[at] > 1]))


def _point(distance: float, direction: int) -> tuple[float, float]:
    """Direction 1 is straight up, and the rest follow clockwise."""
    angle, radius = math.radians(60 * (direction - 1)), 0.012 + 0.068 * distance
    return 0.5 + radius * math.sin(angle), 0.5 - radius * math.cos(angle)


def diagram(ground: Ground, shots: Mapping[str, int]) -> Diagram:
    taken = ground.places

    def spot(position: str) -> Spot:
        distance, direction = map(int, position)
        return Spot(
            position,
            direction - 1,
            6 - distance,
            *_point(distance, direction),
            label="F" if position in taken else "",
            shots=shots.get(position, 0),
            note=position,
        )

    return Diagram(
        "round",
        _WIDTH,
        tuple(map(spot, POSITIONS)),
        columns=tuple(f"g{direction}" for direction in FACES),
        rows=tuple(f"r{distance}" for distance in reversed(FACES)),
        captions=tuple(Caption(*_point(6.85, direction), str(direction)) for direction in FACES),
        lines=(
            *((0.5, 0.5, *_point(6, direction)) for direction in FACES),
            *((*_point(6, direction), *_point(6, direction + 1)) for direction in FACES),
        ),
        description=f"Fielders on {listed(taken)}." if taken else "No field is set.",
    )
