"""How a match ended: what a row's words claim, weighed against its scores."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations

from cricket_score.english import counted
from cricket_score.errors import Refused
from cricket_score.match.entries import Score
from cricket_score.names import key, quoted
from cricket_score.notation.scores import fold
from cricket_score.spreadsheets.headings import VOCABULARY
from cricket_score.spreadsheets.table import Outcome

# Once the sides' names are swapped for these marks, W stands for the winner's and L for the loser's.
_MARKS = "\ue000\ue001"
_PATTERNS = [
    (kind, re.compile("|".join(phrases).format_map(VOCABULARY["parts"]).replace("W", won).replace("L", lost)), winner)
    for kind, phrases in VOCABULARY["endings"].items()
    for winner, (won, lost) in enumerate(permutations(_MARKS))
]
_MARGIN = re.compile(r"\bby (\d{1,6}|one|two|three|four|five|six|seven|eight|nine|ten) ?(r|w)[a-z]*\b.*")
_WORD = re.compile(rf"[^\W_]+|[{_MARKS}]")
_VENUES = {"home": 0, "away": 1}
_POINTS = {"1-0": 0, "0-1": 1}


@dataclass
class Claims:
    """What the words in a row say about its match. Sides are 0 and 1, as `sides` has them."""

    sides: tuple[str, str]
    venues: bool  # the sides are home and away, in that order
    kinds: set[str] = field(default_factory=set)
    winners: set[int] = field(default_factory=set)
    by_runs: int | None = None
    by_wickets: bool = False

    def seats(self) -> dict[str, int]:
        """Map what each side may be called to its number."""
        return (_VENUES if self.venues else {}) | {fold(key(side)): n for n, side in enumerate(self.sides)}

    def add_words(self, text: str) -> None:
        """Take in a result or a winner."""
        seats, said = self.seats(), fold(key(text))
        if (named := (_POINTS | seats).get(said)) is not None:
            self.winners.add(named)
            return
        if margin := _MARGIN.search(said):
            said = said[: margin.start()]
            self.by_wickets = margin[2] == "w"
            self.by_runs = int(margin[1]) if margin[1].isdigit() and not self.by_wickets else None
        # As it stands first, so that a side called No does not spoil "no result".
        understood = _match_phrase(said) or _match_phrase(_mark_sides(said, seats))
        if not understood:
            raise Refused(
                f"{quoted(text)} does not say how {self.sides[0]} v {self.sides[1]} ended. Write the "
                f'winner\'s whole name, "tie", "no result", "postponed" or "{self.sides[0]} conceded".'
            )
        kind, winner = understood
        self.kinds |= {kind} - {""}
        if winner is not None:
            self.winners.add(winner)

    def add_score_words(self, text: str, seat: int) -> bool:
        """Take in a word that stands in place of a score, such as w/o. False if it is not one."""
        if text[0].isdigit():
            return False
        words = " ".join(_WORD.findall(text.lower()))
        if re.fullmatch(VOCABULARY["parts"]["gave_up"], words):
            self.winners.add(1 - seat)
        if words and (understood := _match_phrase(words)):
            self.kinds |= {understood[0]} - {""}
            return True
        return words in ("dnb", "did not bat")

    def settle(self, scores: tuple[Score, Score] | None) -> tuple[Outcome, int | None]:
        """Decide the outcome and the winner, or refuse a row that contradicts itself."""
        kinds = self.kinds - {"awarded", "played"}
        if len(kinds) > 1 or len(self.winners) > 1:
            raise Refused("The result and the winner contradict each other. Mend one of them.")
        winner = next(iter(self.winners), None)
        if "no result" in kinds:
            if winner is not None:
                raise Refused('A no result has no winner (rule M8). Leave the winner out, or write "conceded".')
            return "no result", None
        if "conceded" in kinds or ("awarded" in self.kinds and not kinds and not scores):
            if winner is None:
                raise Refused(
                    "The match was conceded, but the row does not say who won. Name the side in a "
                    f'"winner" column, or write a result such as "{self.sides[0]} conceded".'
                )
            return "conceded", winner
        if not scores:
            raise Refused('Both scores are needed, unless the result is "no result" or "conceded".')
        return self._played(scores[0].runs, scores[1].runs, winner)

    def _played(self, first: int, second: int, winner: int | None) -> tuple[Outcome, int | None]:
        """Decide a match by its runs, and refuse words that disagree (rule M8)."""
        totals = f"{self.sides[0]} made {counted(first, 'run')} and {self.sides[1]} {second:,} (rule M8)"
        if first == second:
            if winner is not None and not self.kinds & {"tie", "awarded"}:
                raise Refused(
                    f"The winner is given as {self.sides[winner]}, but {totals}. "
                    'If a play-off settled the tie, write "tie" as the result. If not, mend the scores.'
                )
            return "tie", winner
        if "tie" in self.kinds:
            raise Refused(f"The result is given as a tie, but {totals}. Mend the result or the scores.")
        ahead = int(second > first)
        if winner not in (None, ahead):
            raise Refused(
                f"The winner is given as {self.sides[1 - ahead]}, which contradicts the scores: {totals}. "
                "Mend the winner or the scores."
            )
        return "scores", ahead


def _mark_sides(text: str, seats: dict[str, int]) -> str:
    """Swap each side's name in a text for its mark."""
    for name in sorted(seats, key=len, reverse=True):  # Rooks B before Rooks
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", _MARKS[seats[name]], text) if name in text else text
    return text


@lru_cache(maxsize=1024)
def _match_phrase(text: str) -> tuple[str, int | None] | None:
    """Find the kind of ending that a text states, and the winner if it names one."""
    words = " ".join(_WORD.findall(text)).removeprefix("match ").removesuffix(" the match")
    for kind, pattern, winner in _PATTERNS:
        if pattern.fullmatch(words):
            names_winner = kind not in ("no result", "unplayed") and any(mark in words for mark in _MARKS)
            return kind, winner if names_winner else None
    return None
