"""What a game must provide, and the rules that every game shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from cricket_score.errors import Refused
from cricket_score.match.chances import BallModel, Counts, Evidence, FieldModel
from cricket_score.match.diagram import Diagram
from cricket_score.match.entries import Bowl, Placing
from cricket_score.match.house_rules import HouseRule, Rules

Die: TypeAlias = Callable[[], int]  # rolls 1 to 6


class Ground(NamedTuple):
    """Where the fielding side's men stand."""

    field: tuple[tuple[str, str], ...] = ()  # each fielder's place and piece; empty until a field is set
    bowler: str = ""  # the piece that bowls, in a game that has one
    bowling_from: str = ""

    @property
    def places(self) -> tuple[str, ...]:
        return tuple(place for place, _ in self.field)


class Delivery(NamedTuple):
    """What came of one delivery."""

    words: str
    symbol: str  # as in a scorebook
    runs: int = 0  # the batter's
    extra: Literal["", "wide", "no-ball"] = ""  # one run, and not a ball (M9)
    out: str | None = None
    spot: str = ""  # where it stopped, if that was recorded
    fielder: str = ""  # who caught it and where: "by KN on h4"


class Code(NamedTuple):
    """A line of the umpire's guide."""

    typed: str
    happened: str  # short enough for the console's key
    meaning: str
    rule: str
    also: tuple[str, ...] = ()
    on_paper: bool = True  # false for what only the product can do


class Button(NamedTuple):
    label: str
    code: str


class Pad(NamedTuple):
    """How a ball is scored by tapping."""

    groups: tuple[tuple[str, tuple[Button, ...]], ...]  # a heading and its buttons
    zones: tuple[Button, ...] = ()  # the rings round the board, from the inside out
    dice: tuple[str, ...] = ()  # the dice to tap; their digits, joined, are the code


class Rule(NamedTuple):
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


class Game(ABC):
    name: str  # as typed
    title: str
    setting_up: str
    laws: tuple[Rule, ...]
    house_rules: tuple[HouseRule, ...]
    batters: tuple[str, ...]  # in their usual order
    batter_heading: str  # what the column of batters is called
    fielders: int
    places: tuple[str, ...]  # everywhere a fielder may ever stand
    default_field: tuple[str, ...]  # a sound field, legal under any house rules
    opening: Ground
    has_extras: bool
    keeps_markers: bool  # whether the board shows where the batter's balls stopped until the batter is out
    guide: tuple[Code, ...]
    symbols: str  # the key to the scorebook symbols
    pad: Pad
    zones_key: str  # explains the board that `zones` draws
    grading: str = ""  # explains `grade`
    landing_key: str  # what the numbers on a shot map count

    @abstractmethod
    def read_balls(self, text: str) -> list[str]:
        """The codes on a tidy, lower-case line."""

    @abstractmethod
    def read_places(self, text: str, ground: Ground) -> tuple[str, ...]:
        """The places on a tidy, lower-case line, whether or not they make a legal field."""

    @abstractmethod
    def read_batter(self, word: str, waiting: Sequence[str]) -> str | None:
        """The batter that a lower-case word names, preferring those in `waiting`."""

    def read_bowling(self, word: str, ground: Ground) -> Bowl | None:
        """The piece or square that a lower-case word of a `bowl` entry names."""
        return None

    @abstractmethod
    def is_code(self, word: str) -> bool:
        """Whether a lower-case word stands for a batter or a place, and so cannot be a player's name."""

    @abstractmethod
    def scores_at_once(self, typed: str) -> bool:
        """Whether these keys, at the console's empty prompt, need no Enter."""

    @abstractmethod
    def batter_name(self, batter: str) -> str:
        """A batter in words: `queen's rook`."""

    @abstractmethod
    def check_ball(self, code: str, ground: Ground) -> None:
        """Refuses a ball that cannot have happened to this field."""

    @abstractmethod
    def judge(self, code: str, ground: Ground, rules: Rules) -> Delivery:
        """Never refuses."""

    @abstractmethod
    def check_placing(self, entry: Placing, ground: Ground, rules: Rules) -> None:
        """Refuses a change to the field that breaks a rule, naming every offence."""

    @abstractmethod
    def place(self, entry: Placing, ground: Ground) -> Ground:
        """Never refuses."""

    @abstractmethod
    def free_places(self, taken: Sequence[str], ground: Ground, rules: Rules) -> tuple[str, ...]:
        """Where one more fielder may stand."""

    @abstractmethod
    def diagram(self, ground: Ground, rules: Rules, shots: Mapping[str, int] | None = None) -> Diagram: ...

    @abstractmethod
    def zones(self, rules: Rules) -> Diagram:
        """The board as the printed rules show it: set up, with what each spot is worth or is called."""

    @abstractmethod
    def toss(self, die: Die) -> tuple[int, str]:
        """The side that wins a toss, and how it fell."""

    @abstractmethod
    def field_model(self, evidence: Evidence, ground: Ground, rules: Rules) -> FieldModel:
        """What each legal field would concede to one batter, with the bowler where `ground` has them."""

    @abstractmethod
    def ball_model(self, club: Counts, ground: Ground, rules: Rules) -> BallModel:
        """The chances on a delivery. It is asked for after every ball, so must be quick."""

    @abstractmethod
    def landings(self, counts: Counts) -> Counts:
        """How many of these balls landed on each spot that had any."""

    def taps(self, spot: str, ground: Ground) -> tuple[Button, ...]:
        """What a tap on a spot of the board may mean."""
        return ()

    def roll(self, die: Die) -> str:
        """The code of a ball that the product rolls."""
        raise Refused(f"{self.title} has no dice to roll. Type what happened on the board.")

    def dispute(self, die: Die) -> str:
        """How a dispute was settled, in words."""
        raise Refused(f"{self.title} has no dice to settle a dispute. The umpire decides.")

    def grade(self, runs: int) -> str:
        """What the game thinks of a completed innings' total, if it has a view."""
        return ""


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
