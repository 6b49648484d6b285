"""Whether the recorded rolls are real evidence against fair dice."""

from math import lgamma, log
from typing import NamedTuple

from cricket_score.english import counted
from cricket_score.games.pg_cricket import board
from cricket_score.match.chances import Counts, Evidence

FAIR = (1,) * len(board.FACES)
_LEAN = 5  # a suspect die starts with this many imagined rolls of each face
# A fair die's Bayes factor ever reaches this with a chance of at most 1 in 300, however often it is looked at
# (Ville's inequality). Three dice are tested, which makes 1 in 100.
_PROOF = 300
_TEST = (
    f"A die counts as uneven only once its rolls are {_PROOF} times likelier from an uneven die than from a fair "
    "one. Fair dice fail that test less than 1 time in 100, even if you ask after every ball."
)


class Dice(NamedTuple):
    """How likely each face is, as whole numbers in proportion."""

    red: tuple[int, ...]
    green: tuple[int, ...]


def judged(evidence: Evidence) -> tuple[Dice, tuple[str, ...]]:
    """The dice to reckon with, and why. The batter rolls the green die (P3), so their own rolls come first."""
    (red, green), (_, own) = _rolls(evidence.club), _rolls(evidence.batter)
    findings = []

    def weights(*suspects: tuple[str, list[int]]) -> tuple[int, ...]:
        for die, rolls in suspects:
            if _uneven(rolls):
                most = max(rolls)
                findings.append(
                    f"{die} looks uneven: {rolls.index(most) + 1} came up {most:,} times in {sum(rolls):,} rolls. "
                    "Its chances are estimated from those rolls."
                )
                return tuple(count + _LEAN for count in rolls)
        return FAIR

    dice = Dice(weights(("The red die", red)), weights(("This batter's green die", own), ("The green die", green)))
    if not any(red) and not findings:
        return dice, ("The dice count as fair: there are no recorded rolls to say otherwise.",)
    fair = f"The dice count as fair: the record of {counted(sum(red), 'roll')} is no real evidence otherwise."
    return dice, (*(findings or [fair]), _TEST)


def _rolls(counts: Counts) -> tuple[list[int], list[int]]:
    red, green = [0] * len(FAIR), [0] * len(FAIR)
    for position in board.POSITIONS:
        count = counts.get(position, 0)
        red[int(position[0]) - 1] += count
        green[int(position[1]) - 1] += count
    return red, green


def _uneven(rolls: list[int]) -> bool:
    faces, total = len(rolls), sum(rolls)
    if_uneven = sum(lgamma(count + _LEAN) - lgamma(_LEAN) for count in rolls)
    if_uneven -= lgamma(total + faces * _LEAN) - lgamma(faces * _LEAN)
    return if_uneven + total * log(faces) >= log(_PROOF)
