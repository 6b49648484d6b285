import pytest

from cricket_score.match.highlights import highlights
from tests.playing import TEAMS, play


def best(*lines, **options):
    return [highlight.words for highlight in highlights(play(*lines, **options))]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], []),
        (["0 0 wd"], []),
        (["result 20 v 10"], []),
        (["4 6 4 1"], ["Ada scored 15 not out, with a six and 2 fours"]),
        (["batted 1 9 v 12*"], ["Ben scored 12 not out", "Ada scored 9 runs in one turn"]),
        (["6 6 6 b"], ["Ada hit 3 sixes in a row", "Ben took 1 wicket"]),
        (["1 b b b"], ["Ben took a hat-trick: 3 wickets in 3 balls", "Ada scored 1 run in one turn"]),
        (["b b wd b"], ["Ben took 3 wickets"]),
    ],
)
def test_each_side_has_its_own_best_moment_if_it_has_any(lines, words):
    assert best(*lines) == words


def test_a_hat_trick_is_one_bowlers_even_across_overs():
    assert "hat-trick" not in best("0 0 0 0 b b b", sides=TEAMS)[0]
    assert "Di took a hat-trick" in best("0 0 0 0 b b", "0 " * 12, "b", sides=TEAMS)[0]


@pytest.mark.parametrize(("chase", "won_it"), [("0 0 0 0 2 1", True), ("0 0 0 0 3 1", False), ("0 0 0 0 1 1", False)])
def test_only_runs_that_win_off_the_last_ball_are_called_so(chase, won_it):
    assert ("last ball" in best("0 0 0 0 0 2", chase, rules="overs=1")[0]) == won_it
