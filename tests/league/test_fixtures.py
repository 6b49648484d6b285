from collections import Counter
from itertools import combinations, permutations

import pytest

from cricket_score.errors import Refused
from cricket_score.league.round_robin import Fixture, fill, round_robin, sitting_out, unplayed
from tests.league.seasons import day, result


@pytest.mark.parametrize("size", range(2, 14))
def test_a_round_robin_is_complete_and_fair(size):
    sides = [f"Side {number:02}" for number in range(size)]
    fixtures = round_robin(sides)
    assert sorted(tuple(sorted(each[1:3])) for each in fixtures) == list(combinations(sides, 2))
    assert max(Counter((each.round, side) for each in fixtures for side in each[1:3]).values()) == 1
    assert max(Counter((each.round, each.board) for each in fixtures).values()) == 1
    firsts = Counter(each.first for each in fixtures)
    assert {firsts[side] for side in sides} <= {(size - 1) // 2, size // 2}
    assert sorted(side for byes in sitting_out(fixtures).values() for side in byes) == sides * (size % 2)
    assert sorted(each[1:3] for each in round_robin(sides, double=True)) == list(permutations(sides, 2))


def test_rounds_pass_over_skipped_dates_and_share_too_few_boards():
    fixtures = round_robin("ABCDEF", start=day(1), days=7, boards=2, skip={day(8), day(15), day(23)})
    assert [each.date for each in fixtures[::3]] == [day(number) for number in (1, 22, 29, 36, 43)]
    assert [each.board for each in fixtures[:3]] == ["1", "2", "1"]
    assert {each.date for each in round_robin("ABC", start=day(1), days=0, skip={day(1)})} == {day(2)}


@pytest.mark.parametrize(
    ("sides", "options", "said"),
    [
        (["Ada"], {}, "only Ada"),
        (["Ada", "ADA"], {}, "twice"),
        ([str(number) for number in range(501)], {}, "limit of 500"),
        ("AB", {"boards": 0}, "1 or more"),
        ("AB", {"days": -7}, "days apart"),
        ("ABC", {"start": day(1).replace(9999, 12, 30)}, "end of the calendar"),
    ],
)
def test_an_impossible_programme_is_refused(sides, options, said):
    with pytest.raises(Refused, match=said):
        round_robin(sides, **options)


BOTH = [Fixture(1, "Ada", "Ben", day(1)), Fixture(2, "Ben", "Ada", day(8))]


def filled_by(*matches):
    return [match and match.number for _, match in fill(BOTH, matches)]


def test_a_match_fills_the_fixture_on_its_date_before_any_other_takes_it():
    assert filled_by(result("Ada", "Ben", "9 v 5", number=1, on=8)) == [None, 1]
    assert filled_by(result("Ada", "Ben", number=1), result("Ben", "Ada", number=2, on=1)) == [2, 1]


def test_other_matches_fill_the_earliest_fixture_left():
    matches = [result("Ben", "Ada", number=number, on=on) for number, on in [(1, 30), (2, 20), (3, 40)]]
    assert filled_by(*matches) == [2, 1]
    assert unplayed(BOTH, matches[:1]) == BOTH[1:]


def test_friendlies_knockouts_and_other_sides_fill_nothing():
    others = [result("Ada", "Ben", kind="friendly"), result("Ada", "Ben", kind="knockout"), result("Ada", "Cy")]
    assert filled_by(*others) == [None, None]
