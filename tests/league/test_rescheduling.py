import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cricket_score.league.rescheduling import pack, slipped_dates, split_played
from cricket_score.league.round_robin import round_robin
from tests.league.seasons import day, result


def fits(fixtures, rounds):
    """Whether the fixtures can be added to these rounds, each a set of sides, by trying every way."""
    if not fixtures:
        return True
    pair = fixtures[0].pair
    tries = {busy: at for at, busy in enumerate(rounds) if busy.isdisjoint(pair)}
    return any(fits(fixtures[1:], [*rounds[:at], busy | pair, *rounds[at + 1 :]]) for busy, at in tries.items())


def packed(left):
    rounds = pack(left)
    assert sorted(fixture for each in rounds for fixture in each) == sorted(left)
    assert all(len({side for fixture in each for side in fixture.pair}) == 2 * len(each) > 0 for each in rounds)
    return rounds


@settings(max_examples=300)
@given(st.integers(2, 7), st.booleans(), st.integers(0, 14), st.randoms(use_true_random=True))
def test_what_is_left_is_packed_into_the_fewest_rounds(size, double, most, dice):
    drawn = round_robin("ABCDEFG"[:size], double)
    left = dice.sample(drawn, min(most, len(drawn)))
    rounds = packed(left)
    assert not left or not fits(left, [frozenset()] * (len(rounds) - 1))


@pytest.mark.parametrize("size", range(6, 41, 2))
def test_a_bigger_league_needs_only_as_many_rounds_as_its_busiest_side(size):
    sides = [f"Side {number}" for number in range(size)]
    earlier = round_robin(random.Random(size).sample(sides, size))
    played = {fixture.pair for fixture in earlier if fixture.round <= size // 3}
    left = [fixture for fixture in round_robin(sides) if fixture.pair not in played]
    assert len(packed(left)) == max(Counter(side for fixture in left for side in fixture.pair).values())


def slips(fixtures, number):
    return {(old - day(0)).days: (new - day(0)).days for old, new in slipped_dates(fixtures, day(number)).items()}


def test_later_nights_slip_by_one_and_a_holiday_stays_free():
    assert slips(round_robin("ABCDEF", start=day(1), skip={day(22)}), 8) == {8: 15, 15: 29, 29: 36, 36: 43}
    assert slips(round_robin("ABCD", start=day(1), days=14), 29) == {29: 43}
    assert slips(round_robin("ABCD", start=day(1), days=1), 1) == {1: 2, 2: 3, 3: 4}
    assert slips(round_robin("ABCD", start=day(1), days=0), 1) == {1: 8}


def test_a_day_that_one_fixture_was_moved_to_is_not_a_club_night():
    fixtures = round_robin("ABCD", start=day(1))
    fixtures[2] = fixtures[2]._replace(date=day(5))
    assert slips(fixtures, 1) == {1: 8, 8: 15, 15: 22}
    assert slips(fixtures, 5) == {5: 8}


def test_after_one_meeting_of_two_the_other_side_bats_first():
    for first, second in ("AB", "BA"):
        played, left = split_played(round_robin("AB", double=True), [], [result(first, second, "9 v 5", on=3)])
        assert [(each.first, each.date) for each in played] == [(first, day(3))]
        assert [each.first for each in left] == [second]
