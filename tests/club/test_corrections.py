import pytest

from cricket_score import read_sheets
from cricket_score.club import Club, Stale


def scores(club):
    return [(innings["runs"], innings["wickets"]) for innings in club.json("card")["innings"]]


def log(club):
    return [row["entry"] for row in club.json("log")["rows"]]


@pytest.fixture
def match(club):
    club("new Ada Ben --rule batters=2 --rule chase=stop")
    return club


def test_m12_undoing_the_winning_ball_reopens_the_match_and_redo_wins_it_again(match):
    match.each("ball 4 b, b", "ball 4", "ball 1")
    assert "After:  Ada 4/2 (0.3), Ben 4/0 (0.1)." in match("undo")
    assert match.json("card")["status"] == "open"
    assert "Ben won by 2 wickets" in match("redo")


def test_m12_undo_goes_back_across_the_break_to_exactly_what_stood(match):
    match.each("field a1 a3 a5 a7 h2 h4 h6", "enter bowl Q around", "ball 4 b")
    before = match.json("card"), match("field")
    match.each("ball lbw", "ball 1 2", "undo", "undo")
    assert (match.json("card"), match("field")) == before


def test_m12_a_new_entry_clears_redo(match):
    match.each("ball 4", "undo", "ball 1")
    assert "nothing to redo" in match.refused("redo")
    match("undo")
    assert "nothing to undo" in match.refused("undo")


def test_m13_a_false_wicket_noticed_ten_balls_later(club):
    club.each('new Rooks Ben --players "Ada, Cy"', "ball 4 lbw", "ball" + " 1" * 10)
    reply = club("log edit 2 0")
    assert "Before: Rooks 14/1 (2)." in reply
    assert "After:  Rooks 14/0 (2)." in reply
    assert [(turn["player"], turn["runs"]) for turn in club.json("card")["innings"][0]["batting"]] == [("Ada", 14)]
    assert 'edit of entry 2 from "lbw" to "0"' in club("log --history")


def test_m13_a_deleted_first_innings_wicket_pulls_no_ball_in_and_the_export_imports(match):
    match.each("ball 4 lbw 2 lbw", "ball 1 lbw", "log delete 2")
    assert log(match) == ["4", "2", "lbw", "declare", "1", "lbw"]
    assert scores(match) == [(6, 1), (1, 1)]
    assert read_sheets(match("export"))[0].card()["innings"] == match.json("card")["innings"]
    assert "M13" in match.refused("log delete 4")
    match("log insert 4 hw")
    assert log(match) == ["4", "2", "lbw", "hw", "1", "lbw"]


def test_m13_a_first_innings_with_nothing_left_in_it_stays_closed(club):
    club.each("new Ada Ben --rule batters=1", "ball lbw", "ball 4", "log delete 1")
    assert scores(club) == [(0, 0), (4, 0)]
    assert read_sheets(club("export"))[0].card()["innings"] == club.json("card")["innings"]


def test_m13_the_first_innings_reopens_if_the_second_has_had_no_delivery(match):
    match.each("ball lbw lbw", "field a1 a3 a5 a7 h2 h4 h6", "enter join Eve for Ben")
    assert "was for the second innings" in match("log delete 1")
    assert (log(match), scores(match)) == (["lbw", "join Eve for Ben"], [(0, 1)])


def test_m13_an_insert_joins_the_innings_of_the_entry_it_goes_before(match):
    match.each("ball 6 lbw lbw", "ball 1", "log insert 4 2")
    assert scores(match) == [(6, 2), (3, 0)]


@pytest.mark.parametrize(
    ("correction", "named"),
    [
        ("edit 2 hw", 'entry 4, "1"'),
        ("edit 1 field b1 b3 b5 b7 g2 g4 g6", 'entry 3, "c:h4"'),
        ("edit 2 0", 'entry 7, "1"'),
    ],
)
def test_m13_a_correction_that_would_spoil_a_later_entry_names_it(match, correction, named):
    match.each("field a1 a3 a5 a7 h2 h4 h6", "ball 6 c:h4 1 lbw", "ball 4 1")
    assert named in match.refused(f"log {correction}")


def test_a_corrected_field_judges_the_dice_again(club):
    club.each("new Ada Ben --game pg-cricket", "field 31 61 32 62 33 63 34 64 35 65 46", "ball 11")
    club("log edit 1 field 41 61 32 62 33 63 34 64 35 65 46")
    assert scores(club) == [(3, 0)]


@pytest.mark.parametrize("entry", [0, 2, 10**30])
def test_an_entry_that_is_not_in_the_log(match, entry):
    match("ball 4")
    assert "has 1 entry" in match.refused(f"log delete {entry}")


def test_a_correction_is_refused_if_another_scorer_has_changed_the_match(match):
    mine = Club(match.path)
    seen = mine.matches.enter(1, "4").value.version
    match("ball 6")
    with pytest.raises(Stale):
        mine.corrections.undo(1, seen=seen)
    assert mine.matches.enter(1, "1").value.book.state.now.runs == 11


def test_details_and_voiding_can_be_undone(match):
    match.each("ball 4", "match edit 1 --date '9 Jan 2026' --kind friendly", "match void 1")
    assert "void" in match.refused("ball 1")
    match("undo")
    assert [(row["date"], row["status"]) for row in match.json("match list")["rows"]] == [("2026-01-09", "open")]
    assert "kind from league to friendly" in match("undo")
    assert scores(match) == [(4, 0)]


def test_an_adjourned_match_is_open_but_not_in_play(match):
    match.each("ball 4 lbw lbw", "ball 1")
    reply = match("match adjourn")
    assert "Ben (king) is in on 1; Ada (king from f7) bowls." in reply
    assert "Ben needs 4 to win" in reply
    assert "match resume 1" in match.refused("ball 1")
    assert "Match 2" in match.each("new Cy Di", "ball 1", "enter abandon")
    assert 'Undone: "1"' in match.each("match resume", "undo")


def test_m3_redo_cannot_bring_back_a_player_who_has_since_been_merged_with_an_opponent(match):
    match.each("enter join Benny for Ada", "undo", "player merge Benny Ben")
    assert "M3" in match.refused("redo")
