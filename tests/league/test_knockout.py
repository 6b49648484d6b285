import pytest

from cricket_score.errors import Refused
from cricket_score.league.knockout import bracket
from tests.league.seasons import result

SEEDS = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"]


def cup(first, second, *lines, number=0):
    return result(first, second, *lines, kind="knockout", number=number)


def test_the_top_seeds_have_the_byes():
    drawn = bracket(SEEDS)
    assert drawn.byes == ("Ada", "Ben")
    assert [(tie.name, tie.first.side, tie.second.side) for tie in drawn.ties] == [
        ("Quarter-final 1", "Di", "Ed"),
        ("Quarter-final 2", "Cy", "Flo"),
        ("Semi-final 1", "Ada", None),
        ("Semi-final 2", "Ben", None),
        ("Final", None, None),
    ]
    assert drawn.ready == drawn.ties[:2]


@pytest.mark.parametrize("size", [2, 3, 5, 8, 17])
def test_if_the_better_seed_always_wins_the_top_two_meet_in_the_final(size):
    seeds = [f"Seed {number:02}" for number in range(size)]
    played = []
    while ready := bracket(seeds, played).ready:
        played += [cup(*sorted(tie.sides, reverse=True), "5 v 9") for tie in ready]
    done = bracket(seeds, played)
    assert (len(played), done.ties[-1].sides, done.champion) == (size - 1, tuple(seeds[:2]), seeds[0])
    assert len({tie.name for tie in done.ties}) == size - 1


@pytest.mark.parametrize("undecided", ["5 v 5", "abandon"])
def test_a_tie_or_no_result_waits_for_a_replay(undecided):
    played = [cup("Ada", "Ben", undecided, number=1)]
    waiting = bracket(SEEDS[:2], played)
    assert (waiting.champion, len(waiting.ready)) == (None, 1)
    assert bracket(SEEDS[:2], [*played, cup("Ben", "Ada", "4", number=2)]).ready == []
    assert bracket(SEEDS[:2], [*played, cup("Ben", "Ada", "9 v 5", number=2)]).champion == "Ben"


def test_an_award_decides_a_tie_and_a_league_match_does_not():
    assert bracket(SEEDS[:2], [cup("Ada", "Ben", "5 v 5", "award Ben")]).champion == "Ben"
    assert bracket(SEEDS[:2], [result("Ada", "Ben", "9 v 5")]).champion is None


def test_one_side_is_too_few():
    with pytest.raises(Refused, match="two sides or more"):
        bracket(["Ada"])
