import random
from collections import Counter

import pytest

from cricket_score.coach.advice import Evidence, advise
from cricket_score.games.cricket_chess.board import SQUARES
from cricket_score.match.entries import Move
from cricket_score.notation.lines import read_line
from tests.playing import FIELD, PG_FIELD, play

NOTHING = Evidence({}, {})


def random_field(book, dice):
    game, rules = book.setup.game, book.setup.rules
    taken = []
    while len(taken) < game.fielders:
        free = game.free_places(taken, book.state.now.ground, rules)
        taken = [*taken, dice.choice(free)] if free else []
    return f"field {' '.join(taken)}"


@pytest.mark.parametrize(
    ("game", "rules", "lines"),
    [
        ("cricket-chess", "", ["bowl QB"]),
        ("cricket-chess", "bowler-adjacent=no", []),
        ("cricket-chess", "bowler-adjacent=no", ["bowl c7"]),
        ("pg-cricket", "", []),
        ("pg-cricket", "ring-runs=9,0,4,99,1,3 boundary-runs=7", []),
    ],
)
def test_every_advised_field_is_legal_and_leaves_nothing_to_improve(game, rules, lines):
    dice = random.Random(3)
    for _ in range(6):
        book = play(*lines, game=game, rules=rules)
        codes = sorted(SQUARES) if game == "cricket-chess" else book.setup.game.places
        shots = Counter(dice.choices(dice.sample(codes, 9), k=80))
        book.enter(read_line(random_field(book, dice), book))
        before = dict(book.state.now.ground.field)
        advice = advise(book, Evidence(shots, shots), "Ada")
        assert advice.expected_runs <= advice.present_runs

        book.enter(read_line(advice.line, book))
        assert book.state.now.ground == advice.ground
        moved = dict(advice.moves)
        assert dict(advice.ground.field) == {moved.get(place, place): piece for place, piece in before.items()}
        assert len(moved) == len(set(advice.field) - set(before))
        again = advise(book, Evidence(shots, shots), "Ada")
        assert (again.moves, again.present_runs) == ((), advice.expected_runs)


def test_of_equally_good_fields_the_nearest_is_advised():
    book = play("field 41 32 62 33 63 34 64 35 65 36 16", game="pg-cricket")
    advice = advise(book, NOTHING, "Ada")
    assert advice.moves == (("16", "66"),)
    book.enter([Move(*advice.moves[0])])


def test_with_no_field_there_is_nothing_to_move():
    advice = advise(play(game="pg-cricket"), NOTHING, "Zed")
    assert (advice.present_runs, advice.moves, advice.line) == (None, (), PG_FIELD)


def test_a_finished_match_has_no_present_field():
    assert advise(play(FIELD, "abandon"), NOTHING, "Ada").present_runs is None
