"""What a game must provide, and the rules that every game shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from cricket_score.errors import Refused
from cricket_score.match.chances import Counts, GameCoach
from cricket_score.match.diagram import Diagram
from cricket_score.match.entries import Bowl, Placing
from cricket_score.match.house_rules import HouseRule, Rules

Die: TypeAlias = Callable[[], int]  # rolls 1 to 6
MOST_WORDS_REFUSED = 10  # of one line; any more are left for the next try


class Ground(NamedTuple):
    """Where the fielding side's men stand."""

    field: tuple[tuple[str, str], ...] = ()  # each fielder's place and piece; empty until a field is set
    bowler: str = ""  # the piece that bowls, in a game that has one
    bowling_from: str = ""

    @property
    def places(self) -> tuple[str, ...]:
        """Where the fielders stand."""
        return tuple(place for place, _ in self.field)


class Delivery(NamedTuple):
    """What came of one delivery."""

    words: str
    symbol: str  # as in a scorebook
    runs: int = 0  # the batter's
    extra: Literal["", "wide", "no-ball"] = ""  # one run, and not a ball (rule M9)
    out: str | None = None
    spot: str = ""  # where it stopped, if that was recorded
    fielder: str = ""  # who caught it and where: "by KN on h4"

    @property
    def total(self) -> int:
        """The runs that it adds to the side's score: the batter's, and any extra."""
        return self.runs + 1 if self.extra else self.runs


class Code(NamedTuple):
    """A line of the umpire's guide."""

    typed: str
    happened: str  # short enough for the console's key
    meaning: str
    rule: str
    also: tuple[str, ...] = ()
    on_paper: bool = True  # false for what only the product can do


class Button(NamedTuple):
    """A button on the phone, and the code that it enters."""

    label: str
    code: str


class Pad(NamedTuple):
    """How a ball is scored by tapping."""

    groups: tuple[tuple[str, tuple[Button, ...]], ...]  # a heading and its buttons
    zones: tuple[Button, ...] = ()  # the rings round the board, from the inside out
    dice: tuple[str, ...] = ()  # the dice to tap; their digits, joined, are the code


class Rule(NamedTuple):
    """A numbered rule, as the printed rules give it."""

    number: str
    given: bool  # by the game's published description; otherwise it is a ruling
    text: str
    ruling: str = ""  # what is added to a given rule


class IllegalField(Refused):
    """A refusal that comes with the board, its offenders marked."""

    def __init__(self, offences: Sequence[str], diagram: Diagram) -> None:
        super().__init__("\n".join(offences))
        self.offences = tuple(offences)
        self.diagram = diagram


SHARED_LAWS = (
    Rule("M1", True, "Each side bats once, one batter at a time, until all are out. Most runs wins."),
    Rule("M2", False, "The side named first bats first, unless a toss before the first ball says otherwise."),
    Rule("M3", False, "A batter is a piece or a numbered man; a player is a person. A side is one player or a "
         "team, and nobody plays for both sides."),
    Rule("M4", False, "Each new batter goes to the player who has waited longest. Until its first delivery, "
         '"bat" may name another player or bring a later batter up.'),
    Rule("M5", False, 'Players bowl an over each in turn; "bowl" puts another on for the rest of the over. '
         "Every wicket, wide and no-ball goes to the bowler's figures."),
    Rule("M6", False, "Once the second side is ahead it may declare and win, or bat on. (PG-Cricket's own "
         "rules say so.)"),
    Rule("M7", False, "The first side may declare after any delivery. The second may not while level or behind."),
    Rule("M8", False, "A second side that wins with batters left wins by that many wickets; any other win is by "
         'runs. Level scores tie. "abandon" is a no result, "concede" a loss, and "award" gives a side an '
         "unfinished match or a tie. After that a finished match takes only corrections."),
    Rule("M9", False, "A ball is a delivery that is not a wide or a no-ball, and six make an over. A player "
         "has batted once any delivery has been bowled to them."),
    Rule("M10", False, "Each innings starts with no field set."),
    Rule("M11", False, "A player who joins has the next turn. One who leaves while batting is not out, and the "
         "next player carries on with that batter. A side's last player cannot leave."),
    Rule("M12", False, '"undo" takes back the last line or correction, and then the one before. A new entry '
         'clears "redo".'),
    Rule("M13", False, "A correction never moves a ball into the other innings. A first innings left short "
         'stays closed, with a "declare", once the second has had a delivery. A correction that would make a '
         "later entry illegal is refused."),
    Rule("M14", False, "A match keeps the rules it began with, whatever changes later."),
)  # fmt: skip


class Game(ABC):
    """One game's own rules. A new game states four attributes and writes `read_balls` and `judge`.

    The rest have defaults that suit a game with no board, no fielders and no coach.
    """

    name: str  # as typed
    title: str
    batters: tuple[str, ...]  # in their usual order
    house_rules: tuple[HouseRule, ...]  # `shared_rules`, then any of its own

    has_extras: bool = False
    coach: GameCoach | None = None  # without one there is no advice and there are no odds

    # The field
    fielders: int = 0
    places: tuple[str, ...] = ()  # everywhere a fielder may ever stand
    default_field: tuple[str, ...] = ()  # a sound field, legal under any house rules
    opening: Ground = Ground()  # how each innings starts
    keeps_markers: bool = False  # whether the board shows where the batter's balls stopped until the batter is out

    # Words and buttons
    setting_up: str = ""
    laws: tuple[Rule, ...] = ()
    guide: tuple[Code, ...] = ()
    pad: Pad = Pad(groups=())
    batter_heading: str = "Batter"  # what the column of batters is called
    symbols: str = "· no run, W wicket"  # the key to the scorebook symbols
    zones_key: str = ""  # explains the board that `zones` draws
    grading: str = ""  # explains `grade`
    landing_key: str = ""  # what the numbers on a shot map count

    # Balls

    @abstractmethod
    def read_balls(self, text: str) -> list[str]:
        """Read the codes on a tidy, lower-case line, or refuse it."""

    @abstractmethod
    def judge(self, code: str, ground: Ground, rules: Rules) -> Delivery:
        """Say what came of a ball. This never refuses, so that a stored match can always be replayed."""

    def check_ball(self, code: str, ground: Ground) -> None:
        """Refuse a ball that cannot have happened to this field."""
        return None

    def scores_at_once(self, typed: str) -> bool:
        """Say whether these keys, at the console's empty prompt, need no Enter."""
        return False

    def taps(self, spot: str, ground: Ground) -> tuple[Button, ...]:
        """List what a tap on a spot of the board may mean."""
        return ()

    # Batters and bowlers

    def read_batter(self, word: str, waiting: Sequence[str]) -> str | None:
        """Find the batter that a lower-case word names, preferring those in `waiting`."""
        return next((batter for batter in self.batters if batter.lower() == word), None)

    def read_bowling(self, word: str, ground: Ground) -> Bowl | None:
        """Find the piece or square that a lower-case word of a `bowl` entry names."""
        return None

    def is_code(self, word: str) -> bool:
        """Say whether a lower-case word stands for a batter or a place, and so cannot be a player's name."""
        return word in self.places or any(batter.lower() == word for batter in self.batters)

    def batter_name(self, batter: str) -> str:
        """Put a batter into words: `queen's rook`."""
        return batter

    # The field and the board

    def read_places(self, text: str, ground: Ground) -> tuple[str, ...]:
        """Read the places on a tidy, lower-case line, whether or not they make a legal field."""
        raise Refused(f"{self.title} has no fielders to place. Leave this line out.")

    def check_placing(self, entry: Placing, ground: Ground, rules: Rules) -> None:
        """Refuse a change to the field that breaks a rule, naming every offence."""
        return None

    def place(self, entry: Placing, ground: Ground) -> Ground:
        """Make a change to the field. Like `judge`, this never refuses."""
        return ground

    def free_places(self, taken: Sequence[str], ground: Ground, rules: Rules) -> tuple[str, ...]:
        """List where one more fielder may stand."""
        return tuple(place for place in self.places if place not in taken)

    def diagram(self, ground: Ground, rules: Rules, shots: Mapping[str, int] | None = None) -> Diagram:
        """Describe the board with its men, and how many `shots` stopped on each spot."""
        return Diagram(shape="square", size=0, spots=(), columns=(), rows=())

    def zones(self, rules: Rules) -> Diagram:
        """Describe the board as the printed rules show it: set up, with what each spot is worth or is called."""
        return self.diagram(self.opening, rules)

    def landings(self, counts: Counts) -> Counts:
        """Count how many of these balls landed on each spot that had any."""
        return {}

    # Chance and opinion

    def toss(self, die: Die) -> tuple[int, str]:
        """Toss up, and give the side that wins and how it fell."""
        side = die() % 2
        return side, f"The coin shows {'tails' if side else 'heads'}."

    def roll(self, die: Die) -> str:
        """Roll a ball for the players, and give its code."""
        raise Refused(f"{self.title} has no dice to roll. Type what happened on the board.")

    def dispute(self, die: Die) -> str:
        """Settle a dispute by the dice, and say how it went."""
        raise Refused(f"{self.title} has no dice to settle a dispute. The umpire decides.")

    def grade(self, runs: int) -> str:
        """Say in a word what the game thinks of a completed innings' total, if it has a view."""
        return ""
