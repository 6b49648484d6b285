import pytest

from cricket_score.league.rating import ratings
from cricket_score.league.statistics import BOARDS, leaderboard
from cricket_score.match.summary import Figures
from cricket_score.reports.leaders import leaders_report, rating_report
from tests.league.seasons import result
from tests.league.shown import csv_lines, data, lines, text
from tests.playing import only

CAREERS = [
    Figures("Ada", innings=4, not_out=1, runs=31, timed_runs=31, balls=20, highest=16, highest_not_out=True),
    Figures("Ben", innings=2, paper_innings=2, runs=40, highest=30),
    Figures("Cy", spells=1, balls_bowled=9, conceded=12),
]


def report(name, careers=CAREERS):
    return leaders_report(leaderboard(name, careers), "Spring")


def test_l7_what_paper_did_not_record_is_null_and_noted():
    row = {"player": "Ben", "innings": 2, "not_out": 0, "runs": 40, "balls": None, "highest": 30, "average": 20}
    row["strike_rate"] = None
    assert only(row, data(report("batting"))["rows"][0]) == row
    assert "2 Ada 4 1 31 16* 10.33 20 155.0 0 0 0" in lines(report("batting"))
    assert "leave out 2 innings from paper cards" in text(report("batting"))


def test_bowling_lists_everyone_who_has_bowled():
    row = {"player": "Cy", "balls": 9, "runs": 12, "wickets": 0, "average": None, "economy": 8}
    assert only([row], data(report("bowling"))["rows"]) == [row]


def test_l8_the_minimum_is_stated_and_those_below_it_have_no_rank():
    made = report("average")
    assert "Minimum: 3 innings (rule L8)." in lines(made)
    assert text(made).index("Ada") < text(made).index("Below the minimum") < text(made).index("Ben")
    assert [line.split(",")[:2] for line in csv_lines(made)] == [["Rank", "Player"], ["1", "Ada"], ["", "Ben"]]


@pytest.mark.parametrize("name", BOARDS)
def test_an_empty_board_gets_a_sentence(name):
    assert "Nobody is on this board yet." in lines(report(name, []))


def test_the_rating_names_sides_or_players():
    matches = [result("Rooks", "Pawns", "9 v 5", number=1)]
    assert "Nobody has reached the minimum yet." in lines(rating_report(ratings(matches), ""))
    assert data(rating_report(ratings(matches), ""))["rows"][0]["side"] == "Rooks"
    row = data(rating_report(ratings(matches, {1: (["Ada"], ["Ben"])}, 1), ""))["rows"][0]
    assert (row["rank"], row["player"], row["played"], row["won"]) == (1, "Ada", 1, 1)
