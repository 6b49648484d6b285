import pytest

from cricket_score.errors import Refused
from cricket_score.match.entries import Bat, Bowl, Join
from cricket_score.match.setup import Side
from cricket_score.notation.lines import read_line, write_entry
from tests.playing import play, refusal

AWKWARD = (
    Side("All for One", ("Zoë O'Brien", "Sam", "Sam K", "Dot")),
    Side("One", ("Bishop", "Ed Bishop", "Edna", "K Smith", "Smith")),
)


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("bowl bishop", Bowl("Bishop")),
        ("bowl B", Bowl(piece="QB")),
        ("bowl ed bishop Q around", Bowl("Ed Bishop", "Q", "c7")),
        ("bowl edn", Bowl("Edna")),
        ("bowl K Smith", Bowl("K Smith")),
        ("bowl K, Smith", Bowl("Smith", "K")),
        ("bat sam k", Bat("Sam K")),
        ("bat K sam", Bat("Sam", "K")),
        ("BAT  ZOE\u0308  o’brien", Bat("Zoë O'Brien")),
        ("bat Dot", Bat("Dot")),
        ("join Sa for One", Join("Sa", 1)),
        ("join Eve for All for One", Join("Eve", 0)),
        ("join Eve for All, for One", Join("Eve for All", 1)),
    ],
)
def test_a_whole_name_comes_before_a_piece_and_a_piece_before_a_beginning(line, entry):
    book = play(sides=AWKWARD)
    assert read_line(line, book) == [entry]
    assert read_line(write_entry(entry, book.setup), book) == [entry]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("bowl Ed", "Ed Bishop or Edna"),
        ("bowl Ednq", "Did you mean Edna"),
        ("bowl Q KR", "not both"),
        ("bowl", "Say who"),
        ("join Q for One", "code of a piece"),
        ("join c7 for One", "code of a piece"),
        ("join Eve", "which side"),
        ("join " + "x" * 81 + " for One", "80"),
        ("join E\x1b[2Jve for One", r"\x1b"),
        ("declare now", "stands alone"),
        ("1 " * 1001, "2,000"),
    ],
)
def test_refusals(line, why):
    words = refusal(line, sides=AWKWARD)
    assert why in words
    assert "\x1b" not in words


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ("wickets=3", "batters, overs"),
        ("batters=25", "1 to 24"),
        ("chase=maybe", "on or stop"),
        ("ring-runs=1", "not a house rule of this game"),
    ],
)
def test_a_bad_house_rule_is_refused_with_the_choices(rules, why):
    with pytest.raises(Refused, match=why):
        play(rules=rules)
