from fractions import Fraction

import pytest

from cricket_score.errors import Refused
from cricket_score.league.points import plain_amount, read_amount, read_points, read_tiebreak, write_points


def test_l2_points_not_named_keep_their_value():
    assert read_points("win=3") == (3, 1, 1, 0)
    assert read_points("loss=-1", base=read_points("win=3")) == (3, 1, 1, -1)


def test_l2_halves_are_read_as_chess_players_write_them_and_written_back_exactly():
    points = read_points(" Win = 1, tie=½  No Result=1/2,loss=0.25")
    assert write_points(points) == "win=1,tie=0.5,no-result=0.5,loss=0.25"
    assert read_points(write_points(points)) == points
    assert read_amount("−1½") == Fraction(-3, 2)
    assert [type(plain_amount(each)) for each in points[:2]] == [int, float]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("draw=1", "win, tie, no-result and loss"),
        ("win=2,win=3", "twice"),
        ("2,1,0", "win=2,tie=1"),
        ("tie=0,5", "cannot be read"),
        ("win=1e9", "not a number of points"),
        ("win=1/0", "not a number of points"),
        ("", "No points"),
    ],
)
def test_bad_points_are_refused(text, said):
    with pytest.raises(Refused, match=said):
        read_points(text)


def test_l3_a_tiebreak_is_read_in_order():
    assert read_tiebreak("Head-to-Head, run_difference") == ("head-to-head", "run-difference")


@pytest.mark.parametrize(("text", "said"), [("wins,luck", "wins, quotient, nrr"), ("nrr,nrr", "twice"), ("", "wins")])
def test_l3_a_bad_tiebreak_is_refused(text, said):
    with pytest.raises(Refused, match=said):
        read_tiebreak(text)
