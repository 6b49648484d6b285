"""Scorers that are killed, and scorers that crowd each other. CRICKET_SCORE_KILLS=200 is the full trial."""

import os
import random
import shutil
import time
from collections import Counter
from pathlib import Path

from tests.running import Club
from tests.store.harm import cut_off_while_writing, entries, journal
from tests.store.processes import CONTEXT, Scorer

KILLS = int(os.environ.get("CRICKET_SCORE_KILLS", "12"))
LINE, LAST_BALL = ["1", "2", "4"], "FOUR, off the board"
ENDLESS = "1 2 4\n" * 5000


def test_a_killed_scorer_keeps_every_acknowledged_line_and_no_half_line(club):
    dice, mid_write = random.Random(1), 0
    for match in range(1, KILLS + 1):
        club("new Ada Ben")
        scorer = Scorer(club, f"play --match {match}", typed=ENDLESS)
        scorer.wait_for(LAST_BALL)
        time.sleep(dice.uniform(0, 0.05))
        scorer.kill()
        mid_write += journal(club.path).exists()
        acknowledged = scorer.said.count(LAST_BALL)
        assert entries(club, match) in (LINE * acknowledged, LINE * (acknowledged + 1))
    assert "is sound" in club("verify")
    print(f"{KILLS} kills, {mid_write} in the middle of a write")


def test_a_write_that_was_cut_off_is_rolled_back(playing):
    before = playing.path.read_bytes()
    cut_off_while_writing(playing.path)
    assert playing.path.read_bytes() != before
    assert entries(playing) == ["1", "4", "b"]
    assert playing.path.read_bytes() == before


def test_a_new_club_ignores_the_journal_of_a_deleted_one(playing):
    cut_off_while_writing(playing.path)
    playing.path.unlink()
    playing.each("new Cy Di", "ball 6")
    assert entries(playing) == ["6"]
    assert "is sound" in playing("verify")


def test_eight_writers_on_one_match_lose_and_double_nothing(club):
    club("new Ada Ben")
    barrier, squares = CONTEXT.Barrier(8), [f"g{rank}" for rank in range(1, 9)]
    scorers = [Scorer(club, *[f"ball {square}"] * 6, barrier=barrier) for square in squares[:4]]
    scorers += [Scorer(club, "play", typed=f"{square}\n" * 6, barrier=barrier) for square in squares[4:]]
    assert [(scorer.finish(), scorer.complaints) for scorer in scorers] == [(0, "")] * 8
    assert Counter(entries(club)) == dict.fromkeys(squares, 6)
    assert "is sound" in club("verify")


def test_eight_racing_to_make_the_file_each_get_their_match(club):
    barrier = CONTEXT.Barrier(8)
    scorers = [Scorer(club, f"new Home{board} Away{board}", barrier=barrier) for board in range(8)]
    assert [(scorer.finish(), scorer.complaints) for scorer in scorers] == [(0, "")] * 8
    stored = {f"Match {row['match']}: {' v '.join(row['sides'])}" for row in club.json("match list")["rows"]}
    assert stored == {scorer.said.splitlines()[0] for scorer in scorers}
    assert len(stored) == 8


def test_a_backup_taken_mid_match_has_every_line_acknowledged_before_it(club):
    club("new Ada Ben")
    scorer = Scorer(club, "play", typed=ENDLESS)
    try:
        scorer.wait_for(LAST_BALL)
        acknowledged = scorer.said.count(LAST_BALL)
        club("backup copy.db")
    finally:
        scorer.kill()
    copy = Club(Path("copy.db"))
    kept = entries(copy)
    assert kept == LINE * (len(kept) // 3)
    assert len(kept) >= 3 * acknowledged
    assert "is sound" in copy("verify")


def test_a_restore_under_a_running_console_loses_no_line(club):
    club.each("new Ada Ben", "ball 6", "backup six.db", "undo")
    scorer = Scorer(club, "play", typed=ENDLESS)
    try:
        scorer.wait_for(LAST_BALL)
        kept = Club(Path(club("restore six.db").split("kept as ")[1].strip()))
        scorer.wait_for("Ada 13/0 (0.4)")  # it has carried on from the restored six
    finally:
        scorer.kill()
    first, *after = entries(club)
    assert first == "6"
    assert (len(entries(kept)) + len(after)) / 3 - scorer.said.count(LAST_BALL) in (0, 1)
    assert "is sound" in club("verify")


def test_a_plain_copy_of_the_file_between_balls_is_the_whole_club(playing):
    assert entries(Club(Path(shutil.copy(playing.path, "stick.db")))) == ["1", "4", "b"]
